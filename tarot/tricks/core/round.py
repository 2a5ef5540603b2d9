"""The turn and the pledges in a round of announcements. Compiled.

Who may say what is for each game to decide.
"""

from typing import Any, Final, final

_pledges: Final[dict[tuple[Any, ...], Any]] = {}
_MOST_PLEDGES: Final = 4096


def pledged(kind: Any, bonus: Any, seat: int, doubled_by: tuple[int, ...] = ()) -> Any:
    """Return a pledge of a game's *kind*. They are kept, since their checks cost several moves."""
    key: tuple[Any, ...] = (bonus, seat, doubled_by)
    pledge = _pledges.get(key)
    if pledge is None:
        if len(_pledges) == _MOST_PLEDGES:
            _pledges.clear()
        pledge = _pledges[key] = kind(bonus, seat, doubled_by)
    return pledge


def speakers_with(pledge: Any, seat: int) -> tuple[int, ...]:
    """Return who has announced and doubled *pledge*, and then *seat*."""
    return (pledge.seat, *pledge.doubled_by, seat)


@final
class Round:
    """A round in progress. It never changes. A turn is any number of moves, and then a pass."""

    __slots__ = ("players", "pledges", "quiet", "spoke", "turn", "turns")

    def __init__(
        self,
        players: int,
        turn: int,
        pledges: tuple[Any, ...],
        turns: int = 0,
        quiet: int = 0,
        spoke: bool = False,
    ) -> None:
        self.players: Final = players
        self.turn: Final = turn
        self.pledges: Final = pledges
        # The turns that have ended, how many of the latest were nothing but a pass, and whether
        # the seat on turn has said something in this one.
        self.turns: Final = turns
        self.quiet: Final = quiet
        self.spoke: Final = spoke

    @property
    def over(self) -> bool:
        """Whether everyone has had a turn, and all the others have passed since the last word."""
        return self.turns >= self.players and self.quiet >= self.players - 1

    def index(self, bonus: Any) -> int:
        """Return the place of the first pledge of *bonus*, or -1 if it has none."""
        for place in range(len(self.pledges)):
            if self.pledges[place].bonus is bonus:
                return place
        return -1

    def after_word(self, *pledges: Any) -> "Round":
        """Return the round once the seat has spoken, making these *pledges* if any."""
        return Round(self.players, self.turn, self.pledges + pledges, self.turns, 0, True)

    def after_double(self, index: int) -> "Round":
        """Return the round once the seat has doubled the pledge at *index*."""
        pledges = list(self.pledges)
        old = pledges[index]
        pledges[index] = pledged(type(old), old.bonus, old.seat, (*old.doubled_by, self.turn))
        return Round(self.players, self.turn, tuple(pledges), self.turns, 0, True)

    def after_pass(self) -> "Round":
        """Return the round once the seat has ended its turn."""
        turn, quiet = (self.turn + 1) % self.players, 0 if self.spoke else self.quiet + 1
        return Round(self.players, turn, self.pledges, self.turns + 1, quiet)
