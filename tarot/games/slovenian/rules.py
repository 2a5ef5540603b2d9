"""The rules of Slovenian Tarok as a variant: options that can deal."""

from typing import Any, ClassVar, final

from tarot.cards import Card
from tarot.game import Deal
from tarot.games.slovenian import actions, names
from tarot.games.slovenian.actions import Move
from tarot.games.slovenian.carry import UNUSED_RADELC, Carry, check_under
from tarot.games.slovenian.options import Options, Rounding, TriBid, TrumpDiscard
from tarot.games.slovenian.stages import begin
from tarot.games.slovenian.state import State
from tarot.games.slovenian.view import View
from tarot.tricks.rules import TrickRules


@final
class Rules(Options, TrickRules[Move, State, View, Carry]):
    """Slovenian Tarok at one table.

    >>> Rules.preset("no-announcements", players=3).deal(seed=7).phase
    Phase.AUCTION
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {
        "pagat": {},
        "no-announcements": {
            "announcements": False,
            "radelci": False,
            "compulsory_klop": False,
            "colour_raise": False,
            "tri_bid": TriBid.FOREHAND,
            "trump_discard": TrumpDiscard.LAST_RESORT,
            "rounding": Rounding.NEVER,
            "mond_penalty": 20,
        },
    }
    _VIEW = View
    _VOCABULARY = actions.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"slovenian-3"`` or ``"slovenian-4"``."""
        return f"slovenian-{self.players}"

    @property
    def first_carry(self) -> Carry:
        """What the first deal of a match starts with: a clean sheet."""
        return Carry(radelci=(0,) * self.players, totals=(0,) * self.players)

    def settlement(self, carry: Carry) -> tuple[int, ...]:
        """Return what to add to each seat's total when a match ends: -100 for each radelc left.

        >>> Rules(players=3).settlement(Carry(radelci=(2, 0, 1), totals=(40, -15, 90)))
        (-200, 0, -100)
        """
        return tuple(UNUSED_RADELC * count for count in self._carry(carry).radelci)

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: pass, bids, calls, packets, discards, bonuses, doubles and cards."""
        return actions.all_moves(self)

    def card_name(self, card: Card) -> str:
        """Return what players of Slovenian Tarok call *card*."""
        return names.card_name(card)

    def _carry(self, carry: Carry | None) -> Carry:
        carry = super()._carry(carry)
        check_under(carry, self)
        return carry

    def _begin(self, deal: Deal, carry: Carry) -> State:
        # Checked again, since a view read from data brings a carry of its own.
        return State._at(begin(self, deal, self._carry(carry)))
