"""The turn and the pledges in a round of announcements. Compiled.

Who may say what is for each game to decide.
"""

from typing import Final, final

from tarot._support.enums import Term
from tarot.tricks.core.masks import NOBODY, Seats, alone, joined


@final
class Pledged:
    """The game or a bonus, with its doubles: the engine's form of a public ``Pledge``."""

    def __init__(
        self, bonus: Term, seat: int, doubled_by: tuple[int, ...] = (), said_at: int = 0
    ) -> None:
        self.bonus: Final = bonus
        self.seat: Final = seat
        self.doubled_by: Final = doubled_by
        # How many turns had ended when it was last announced or doubled.
        self.said_at: Final = said_at
        self.doubles: Final = len(doubled_by)
        # Doubles alternate between the sides. These are the last speaker's seats, and the others.
        self.with_last: Seats = alone(seat)
        self.against_last: Seats = NOBODY
        for each in doubled_by:
            self.with_last, self.against_last = joined(self.against_last, each), self.with_last

    @property
    def factor(self) -> int:
        """What the doubles multiply it by."""
        return 1 << len(self.doubled_by)

    @property
    def last_speaker(self) -> int:
        """The seat that the next double would answer."""
        return self.doubled_by[-1] if self.doubled_by else self.seat


NO_PLEDGES: Final[list[Pledged]] = []


def pledge_of(pledges: list[Pledged], bonus: object) -> Pledged | None:
    """Return the first of *pledges* that is for *bonus*, if there is one."""
    for pledge in pledges:
        if pledge.bonus is bonus:
            return pledge
    return None


@final
class Round:
    """A round in progress. It never changes. A turn is any number of moves, and then a pass."""

    def __init__(
        self,
        players: int,
        turn: int,
        pledges: list[Pledged],
        turns: int = 0,
        quiet: int = 0,
        spoke: bool = False,
    ) -> None:
        self.players: Final = players
        self.turn: Final = turn
        self.pledges: Final = pledges
        # *turns* have ended. The last *quiet* of them were only a pass. *spoke* is whether the
        # seat on turn has said something in the current turn.
        self.turns: Final = turns
        self.quiet: Final = quiet
        self.spoke: Final = spoke

    @property
    def over(self) -> bool:
        """Whether everyone has had a turn, and all but the last speaker have passed since."""
        return self.turns >= self.players and self.quiet >= self.players - 1

    def index(self, bonus: Term) -> int:
        """Return the place of the first pledge of *bonus*, or -1 if it has none."""
        for place in range(len(self.pledges)):
            if self.pledges[place].bonus is bonus:
                return place
        return -1

    def after_word(self) -> "Round":
        """Return the round once the seat has said something other than a pledge or a double."""
        return self._with(self.pledges)

    def after_pledge(self, bonus: Term) -> "Round":
        """Return the round once the seat has announced *bonus*."""
        return self._with(self.pledges + [Pledged(bonus, self.turn, (), self.turns)])  # noqa: RUF005

    def after_double(self, index: int) -> "Round":
        """Return the round once the seat has doubled the pledge at *index*."""
        pledges, old = self.pledges.copy(), self.pledges[index]
        doubled_by = old.doubled_by + (self.turn,)  # noqa: RUF005  Unpacking would make a list.
        pledges[index] = Pledged(old.bonus, old.seat, doubled_by, self.turns)
        return self._with(pledges)

    def after_pass(self) -> "Round":
        """Return the round once the seat has ended its turn."""
        turn, quiet = (self.turn + 1) % self.players, 0 if self.spoke else self.quiet + 1
        return Round(self.players, turn, self.pledges, self.turns + 1, quiet)

    def _with(self, pledges: list[Pledged]) -> "Round":
        return Round(self.players, self.turn, pledges, self.turns, 0, True)
