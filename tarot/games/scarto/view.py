"""What one seat knows of a deal of Scarto."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, final

import attrs

from tarot.cards import Card
from tarot.games.scarto import moves, scoring
from tarot.games.scarto.actions import Move
from tarot.games.scarto.tally import Tally
from tarot.tricks.core.policy import Play
from tarot.tricks.view import TrickView

if TYPE_CHECKING:
    from tarot.games.scarto.rules import Rules  # noqa: F401
    from tarot.games.scarto.state import State  # noqa: F401
    from tarot.tricks.knowledge import Knowledge


@final
@attrs.frozen(kw_only=True, repr=False)
class View(TrickView["Rules", Move, "State"]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    tally: Tally | None
    """The count, once the last trick is played."""

    @cached_property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the last trick is played."""
        return None if self.tally is None else scoring.score(self.tally)

    def _play(self) -> Play:
        return moves.PLAY

    def _learn(self, known: "Knowledge") -> None:
        known.bar(known.discard(self.dealer), moves.NEVER_DISCARDED)

    def _rows(
        self, name: Callable[[Card], str], players: Sequence[str]
    ) -> Iterator[tuple[str, str]]:
        if self.tricks:
            won = [trick.winner for trick in self.tricks]
            yield "Tricks", ", ".join(f"{who}: {won.count(n)}" for n, who in enumerate(players))
