"""The rules of Tarto as a variant: options that can deal."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, final

from tarot._engine.dealing import check_deal, shuffle_and_deal
from tarot.cards import PACK
from tarot.chance import Seed
from tarot.game import Deal
from tarot.games.tarto import actions
from tarot.games.tarto.chart import MAJOR_BITS, chart
from tarot.games.tarto.options import Options, Teams
from tarot.games.tarto.position import begin
from tarot.games.tarto.state import State, wrap
from tarot.games.tarto.view import View

if TYPE_CHECKING:
    from random import Random


@final
class Rules(Options):
    """Tarto at one table: the :class:`Options`, and the means to play under them.

    >>> Rules(players=2).deal(seed=7).legal_moves()[-1]
    End.END
    """

    __slots__ = ()

    @property
    def name(self) -> str:
        """The name in the registry, such as ``"tarto-2"`` or ``"tarto-teams"``."""
        return f"tarto-{self.players if self.teams is Teams.NONE else 'teams'}"

    def deal(
        self, *, seed: Seed | None = None, dealer: int | None = None, rng: "Random | None" = None
    ) -> State:
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise.

        A *seed* gives the same cards for good, whoever deals. An *rng* repeats only within a
        release. With neither, the system's entropy is used.
        """
        deal = shuffle_and_deal(PACK, self.players, self.hand_size, seed, rng, dealer)
        return wrap(begin(self, deal))

    def start(self, deal: Deal) -> State:
        """Begin with these cards. The seat after the dealer draws the stock's first at once."""
        check_deal(deal, PACK, self.players, self.hand_size)
        return wrap(begin(self, deal))

    def all_moves(self) -> tuple[actions.Move, ...]:
        """Return every move under these rules: an action space.

        The order is: ``table`` for each major, ``stack`` for each minor and each major that it
        goes on, then ``end``; cards are in pack order.
        """
        return chart(self).moves(PACK.bits, MAJOR_BITS)

    def parse_move(self, text: str) -> actions.Move:
        """Invert ``str(move)``, whatever the letter case and spacing."""
        return actions.parse_move(text)

    def view_from_data(self, data: Mapping[str, Any]) -> View:
        """Invert :meth:`View.to_data`. The view keeps the options that it was sent with."""
        from tarot._engine.view_data import from_data

        view: View = from_data(View, self, data, View._DERIVED, open_play=True)
        return view
