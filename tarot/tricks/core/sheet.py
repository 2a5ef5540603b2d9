"""Scoring: one formula gives the totals, and on demand the lines that add up to them. Compiled."""

from collections.abc import Iterable
from typing import Final, Generic, TypeVar, final

from mypy_extensions import i64

from tarot.tricks.core.masks import NOBODY, Seats, among, how_many
from tarot.tricks.core.round import Pledged
from tarot.words import Teller

RulesT = TypeVar("RulesT")


@final
class Sheet:
    """The score of each seat. If *itemised*, the sheet keeps each line too.

    A formula multiplies by calling the sheet, and says what each line is for. With a *teller*,
    those steps become the explanation of the score. Without one, they cost almost nothing.
    """

    def __init__(self, players: i64, itemised: bool, teller: Teller | None = None) -> None:
        self.players: Final = players
        self.teller: Final = teller
        self._totals: Final = [0] * int(players)
        # Most lines are between the same two sides, so they are summed in two numbers: the score
        # of each seat of one side, and the score of each other seat.
        self._side: Seats = NOBODY
        self._ours = self._theirs = 0
        # Each line's name and gains, whether it was announced, and what doubles multiplied it by.
        self.lines: Final[list[tuple[object, list[int], bool, int]] | None] = (
            [] if itemised else None
        )

    @property
    def totals(self) -> list[int]:
        """What each seat has scored so far."""
        self._add_up()
        return self._totals

    def _add_up(self) -> None:
        if self._ours or self._theirs:
            for seat in range(self.players):
                total: int = self._totals[seat]
                gain = self._ours if among(seat, self._side) else self._theirs
                self._totals[seat] = total + gain
            self._ours = self._theirs = 0

    def times(self, value: int, factor: int, why: object) -> int:
        """Return *value* times *factor*, as a step of the next line. *why* names the factor."""
        if self.teller is not None:
            self.teller.times(value, factor, why)
        return value * factor

    def doubled(self, value: int, factor: int, pledge: Pledged | None) -> int:
        """Return *value* times *factor*, which comes from the valid doubles of *pledge*."""
        if self.teller is not None:
            self.teller.doubled(value, factor, 1 if pledge is None else pledge.factor)
        return value * factor

    def start(self, number: int, why: object) -> None:
        """Note that the next line is worked out from *number*, which *why* names."""
        if self.teller is not None:
            self.teller.start(number, why)

    def rounded(self, exact: int, value: int) -> int:
        """Return *value*, which is *exact* after rounding, as a step towards the next line."""
        if self.teller is not None and value != exact:
            self.teller.becomes("rounded to {value}", value)
        return value

    def took(self, seats: Seats, points: int, whole: int, needed: int) -> None:
        """Note that *seats* took *points* out of the *whole* pack, and how many they *needed*."""
        if self.teller is not None:
            self.teller.took(seats, points, whole, needed)

    def most_points(self, piles: Iterable[object], losers: Seats) -> None:
        """Note each seat's points, and that the next line is paid by those who have the most."""
        if self.teller is not None:
            self.teller.piles(piles)
            self.teller.detail("{players} took the most points", losers)

    def fact(self, template: str, seats: Seats = NOBODY) -> None:
        """Note a sentence about the deal, in which ``{players}`` stands for *seats*."""
        if self.teller is not None:
            self.teller.fact(template, seats)

    def detail(self, template: str, seats: Seats = NOBODY) -> None:
        """Note what the next line is for, in words in which ``{players}`` stands for *seats*."""
        if self.teller is not None:
            self.teller.detail(template, seats)

    def whose(self, side: Seats, made: bool, announcer: int = -1) -> None:
        """Note that the next line is for what *side* has made or failed, and who announced it."""
        if self.teller is not None:
            self.teller.whose(side, made, announcer)

    def pay(
        self, name: object, value: int, side: Seats, announced: bool = False, factor: int = 1
    ) -> None:
        """Write a line in which each other seat pays *value*, and the seats of *side* share it."""
        seats = int(how_many(side))
        share = value * (int(self.players) - seats) // seats
        self.split(name, side, share, -value, announced, factor)

    def give(
        self, name: object, value: int, side: Seats, announced: bool = False, factor: int = 1
    ) -> None:
        """Write a line in which each seat of *side* scores *value*, and the others nothing."""
        self.split(name, side, value, 0, announced, factor)

    def split(
        self,
        name: object,
        side: Seats,
        value: int,
        others: int,
        announced: bool = False,
        factor: int = 1,
    ) -> None:
        """Write a line in which each seat of *side* scores *value*, and the rest *others*."""
        if self.lines is not None or self.teller is not None:
            gains = [value if among(seat, side) else others for seat in range(self.players)]
            self._keep(name, gains, announced, factor)
        if side != self._side:
            self._add_up()
        self._side, self._ours, self._theirs = side, self._ours + value, self._theirs + others

    def write(
        self, name: object, gains: list[int], announced: bool = False, factor: int = 1
    ) -> None:
        """Write a line with these *gains*, one for each seat."""
        self._keep(name, gains, announced, factor)
        self.add(gains)

    def add(self, gains: list[int]) -> None:
        """Add to the totals, with no line."""
        for seat in range(self.players):
            self._totals[seat] += gains[seat]

    def _keep(self, name: object, gains: list[int], announced: bool, factor: int) -> None:
        if self.lines is not None:
            self.lines.append((name, gains, announced, factor))
        if self.teller is not None:
            self.teller.line(name, gains)


class Count(Generic[RulesT]):
    """The facts that a deal is scored by, and the game's formula.

    A subclass has the fields of the game's public ``Tally``, under the same names, and the two
    are converted field by field. A pledge is a :class:`~tarot.tricks.core.round.Pledged` here.
    """

    def pay(self, sheet: Sheet, rules: RulesT) -> None:
        """Write the deal's score."""
        raise AssertionError("each game has its own formula")


def sheet_of(count: Count[RulesT], rules: RulesT, players: i64, itemised: bool) -> Sheet:
    """Return the sheet of a deal."""
    sheet = Sheet(players, itemised)
    count.pay(sheet, rules)
    return sheet
