"""What one seat knows of a deal of Königrufen."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, final

import attrs

from tarot._support.checks import check_seat
from tarot.cards import Card
from tarot.games.koenigrufen import moves, scoring, sides
from tarot.games.koenigrufen.actions import Move
from tarot.games.koenigrufen.contracts import Contract, Pledge
from tarot.games.koenigrufen.options import PLAYERS
from tarot.games.koenigrufen.tally import Tally
from tarot.tricks.core.policy import Play
from tarot.tricks.types import Side
from tarot.tricks.view import TrickView

if TYPE_CHECKING:
    from tarot.games.koenigrufen.rules import Rules  # noqa: F401
    from tarot.games.koenigrufen.state import State  # noqa: F401
    from tarot.tricks.knowledge import Knowledge


@final
@attrs.frozen(kw_only=True, repr=False)
class View(TrickView["Rules", Move, "State"]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (*TrickView._DERIVED, "highest_bid", "partner")

    contract: Contract | None
    """The contract, once the auction has ended."""
    taker: int | None
    """The taker's seat, once the auction has ended. In Trischaken it is forehand's."""
    called: Card | None
    """The called king. A fourth king is ``None`` until this seat has seen it or the other three."""
    suspects: tuple[int | None, ...]
    """The seats that may be the partner, with ``None`` if the taker may be alone.

    It goes by this seat's hand, the talon, what was said and the fall of the king. It is empty
    until the sides are settled, and in Trischaken.
    """
    pledges: tuple[Pledge, ...]
    """What has been announced and doubled."""
    tally: Tally | None
    """The count, once the deal has been played or given up."""

    @property
    def highest_bid(self) -> Contract | None:
        """The highest bid so far."""
        return next((move for _, move in self.history[::-1] if isinstance(move, Contract)), None)

    @property
    def partner(self) -> int | None:
        """The taker's partner, if there is one and this seat knows who."""
        return self.suspects[0] if len(self.suspects) == 1 else None

    def side_of(self, seat: int) -> Side | None:
        """Return the side of *seat*; ``None`` while secret or unsettled, and in Trischaken."""
        check_seat("seat", seat, PLAYERS)
        return sides.known_side(seat, self.taker, self.suspects)

    @cached_property
    def score(self) -> scoring.Score | None:
        """Both ledgers, item by item. :attr:`scores` is the tournament score, with no doubles."""
        return None if self.tally is None else scoring.score(self.tally)

    def _play(self) -> Play:
        return moves.play_of(self.contract or Contract.RUFER)

    def _learn(self, known: "Knowledge") -> None:
        from tarot.games.koenigrufen.inference import learn

        learn(self, known)

    def _rows(
        self, name: Callable[[Card], str], players: Sequence[str]
    ) -> Iterable[tuple[str, str]]:
        from tarot.games.koenigrufen.narration import rows

        return rows(self, name, players)
