"""The rules of French Tarot as a variant: options that can deal."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final, final

from tarot._engine.dealing import check_deal, shuffle_and_deal
from tarot._engine.options import Presets
from tarot.cards import PACK
from tarot.chance import Seed
from tarot.game import Deal
from tarot.games.french import actions
from tarot.games.french.options import (
    Calling,
    FirstLead,
    Handfuls,
    LastExcuse,
    LeadBan,
    Options,
    PetitSec,
    Slams,
    TrumpDiscard,
)
from tarot.games.french.stages import begin
from tarot.games.french.state import State, wrap
from tarot.games.french.view import View

if TYPE_CHECKING:
    from random import Random

_PRESETS: Final[dict[str, dict[str, Any]]] = {
    "fft": {},
    "no-announcements": {
        "handfuls": Handfuls.NONE,
        "slams": Slams.NONE,
        "last_excuse": LastExcuse.NEVER_LOST,
    },
    "booklet": {
        "petit_sec": PetitSec.PLAYED,
        "call": Calling.KING_ONLY,
        "lead_ban": LeadBan.NONE,
        "trump_discard": TrumpDiscard.FREE,
        "first_lead": FirstLead.TAKER,
        "last_excuse": LastExcuse.TO_WINNER,
    },
}


@final
class Rules(Options, Presets):
    """French Tarot at one table: the :class:`Options`, and the means to play under them.

    >>> Rules(players=5).deal(seed=7).legal_moves()[:2]
    (Pass.PASS, Contract.PETITE)
    """

    __slots__ = ()

    _PRESETS = _PRESETS

    @property
    def name(self) -> str:
        """The name in the registry, such as ``"french-4"``."""
        return f"french-{self.players}"

    def deal(
        self, *, seed: Seed | None = None, dealer: int | None = None, rng: "Random | None" = None
    ) -> State:
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise.

        A *seed* gives the same cards for good, whoever deals, so a void deal needs a new one. An
        *rng* repeats only within a release. With neither, the system's entropy is used.
        """
        deal = shuffle_and_deal(PACK, self.players, self.hand_size, seed, rng, dealer)
        return wrap(begin(self, deal))

    def start(self, deal: Deal) -> State:
        """Begin with these cards. The deal's stock is the dog."""
        check_deal(deal, PACK, self.players, self.hand_size)
        return wrap(begin(self, deal))

    def all_moves(self) -> tuple[actions.Move, ...]:
        """Return every move under these rules: an action space.

        The order is: pass, the contracts, calls, discards, ``no-slam``, ``slam``, cards, handfuls,
        shows, misères; moves that name a card are in pack order.
        """
        return actions.all_moves(self)

    def parse_move(self, text: str) -> actions.Move:
        """Invert ``str(move)``, whatever the letter case and spacing."""
        return actions.VOCABULARY.parse(text)

    def view_from_data(self, data: Mapping[str, Any]) -> View:
        """Invert :meth:`View.to_data`. The view keeps the options that it was sent with."""
        from tarot.games.french.view_data import from_data

        return from_data(self, data)
