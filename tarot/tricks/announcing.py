"""The round in which players announce bonuses and double each other.

It keeps the turn and what has been said. Who may say what is for each game to decide.
"""

from collections.abc import Callable, Iterable
from typing import Generic, Self, TypeVar, final

import attrs

from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.tricks.types import Phrase


@final
@attrs.frozen
class Announce(Phrase):
    """Promise to win a *bonus*, which is then worth more."""

    bonus: Term

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"announce {self.bonus}"


@final
@attrs.frozen
class Double(Phrase):
    """Double the game or an announced *bonus*; *word* is kontra, or one of the answers to it."""

    word: Term
    bonus: Term

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"{self.word} {self.bonus}"


@attrs.frozen
class Pledge:
    """The game or a bonus, as it stands in the round. A game narrows *bonus* to its own enum."""

    bonus: Term
    seat: int
    """The seat that announced it."""
    doubled_by: tuple[int, ...] = ()
    """The seats that have doubled it, in order."""

    @property
    def factor(self) -> int:
        """What the doubles multiply it by."""
        return 1 << len(self.doubled_by)

    @property
    def last_speaker(self) -> int:
        """The seat that the next double would answer."""
        return self.doubled_by[-1] if self.doubled_by else self.seat


PledgeT = TypeVar("PledgeT", bound=Pledge)


@final
@attrs.frozen(kw_only=True)
class Round(Generic[PledgeT]):
    """A round in progress. A turn is any number of moves, and then a pass."""

    players: int
    turn: int
    pledges: tuple[PledgeT, ...]
    turns: int = 0
    """The turns that have ended."""
    quiet: int = 0
    """How many of the latest were nothing but a pass."""
    spoke: bool = False
    """Whether the seat on turn has said something in this turn."""

    @property
    def over(self) -> bool:
        """Whether everyone has had a turn, and all the others have passed since the last word."""
        return self.turns >= self.players and self.quiet >= self.players - 1

    @property
    def first_turn(self) -> bool:
        """Whether the seat on turn has had no turn before."""
        return self.turns < self.players

    def doubles(self, words: Iterable[Term], may: Callable[[PledgeT], bool]) -> dict[Double, int]:
        """Return the doubles of the pledges that the seat *may* double, each with its index.

        *words* are the game's, from kontra up. Of two pledges with one text, the earlier is meant.
        """
        ladder = tuple(words)
        found: dict[Double, int] = {}
        for index, pledge in enumerate(self.pledges):
            if len(pledge.doubled_by) < len(ladder) and may(pledge):
                found.setdefault(Double(ladder[len(pledge.doubled_by)], pledge.bonus), index)
        return found

    def after_word(self, *pledges: PledgeT) -> Self:
        """Return the round once the seat has spoken, making these *pledges* if any."""
        return attrs.evolve(self, pledges=(*self.pledges, *pledges), spoke=True, quiet=0)

    def after_double(self, index: int) -> Self:
        """Return the round once the seat has doubled the pledge at *index*."""
        pledges = list(self.pledges)
        doubled_by = (*pledges[index].doubled_by, self.turn)
        pledges[index] = attrs.evolve(pledges[index], doubled_by=doubled_by)
        return attrs.evolve(self, pledges=tuple(pledges), spoke=True, quiet=0)

    def after_pass(self) -> Self:
        """Return the round once the seat has ended its turn."""
        return attrs.evolve(
            self,
            turn=(self.turn + 1) % self.players,
            turns=self.turns + 1,
            quiet=0 if self.spoke else self.quiet + 1,
            spoke=False,
        )
