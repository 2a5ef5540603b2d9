"""What the auction, the call, the talon and the announcements have settled."""

from collections.abc import Iterable

import attrs

from tarot.cards import Card, CardSet
from tarot.games.koenigrufen.contracts import Contract, Pledge
from tarot.games.koenigrufen.options import HALF, PLAYERS, TALON_SIZE
from tarot.games.koenigrufen.sides import Suspects
from tarot.tricks import stages


@attrs.frozen(kw_only=True, eq=False)
class Setup(stages.Setup):
    """A deal before its first card. Until the auction ends, the contract is the highest bid."""

    contract: Contract | None = None
    taker: int | None = None
    called: Card | None = None
    partner: int | None = None
    suspects: Suspects = ()
    """Who may be the partner, by what the whole table has seen; empty until there are sides."""
    shown: bool = False
    """Whether the talon has been turned up."""
    pledges: tuple[Pledge, ...] = ()

    @property
    def declared(self) -> tuple[Contract, int]:
        """The contract and the taker, once there has been a bid."""
        assert self.contract is not None
        assert self.taker is not None
        return self.contract, self.taker

    @property
    def halves(self) -> tuple[CardSet, CardSet]:
        """The talon as it was dealt."""
        return CardSet(self.deal.stock[:HALF]), CardSet(self.deal.stock[HALF:])

    def turned(self, tricks: int) -> int:
        """Return how much of the talon all have seen: both halves, or nothing."""
        return TALON_SIZE if self.shown else 0

    def open_hands(self, tricks: int) -> Iterable[int]:
        """Return all the seats after the first trick of an ouvert game."""
        return range(PLAYERS) if tricks and self.declared[0].ouvert else ()
