"""Games with no auction: the dealer takes the talon, and each side counts its pile. Compiled."""

from collections.abc import Callable
from typing import Any, Final, TypeAlias, final

from mypy_extensions import i64

from tarot.cards.core import CardSet
from tarot.tricks.core import TableRules
from tarot.tricks.core.cards import NOTHING, Choice, Worth
from tarot.tricks.core.masks import FOOL, NOBODY, Seats, has, joined
from tarot.tricks.core.partners import Sides, sides_of
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import CarryT, RulesT, Setup, Sight
from tarot.tricks.core.sheet import Count, Sheet
from tarot.tricks.core.stages import Discarding
from tarot.tricks.core.table import Game, Mover, Table


@final
class DeclaringSetup(Setup[RulesT, None, CarryT]):
    """The setup of a game whose declarations each have the cards that were ``shown``."""

    def copy(self) -> "DeclaringSetup[RulesT, CarryT]":
        """Return a new setup of this class."""
        return DeclaringSetup()

    def shown_by(self, declaration: Any) -> CardSet:
        """Return the cards that *declaration* shows to the table."""
        cards: CardSet = declaration.shown
        return cards


_Setup: TypeAlias = DeclaringSetup[object, None]


class FixedSides(Game[DeclaringSetup[RulesT, CarryT]]):
    """A game in which each seat plays alone, or with four players partners sit opposite.

    With *trickless_gives_up*, a side that ends with no trick gives up its discard and the Fool.
    """

    def __init__(self, rules: TableRules, trickless_gives_up: bool = False) -> None:
        super().__init__(rules, DeclaringSetup())
        self._gives_up: Final = trickless_gives_up
        self._teams: Final[i64] = 2 if rules.players == 4 else rules.players

    def piles(self, table: Table[DeclaringSetup[RulesT, CarryT]]) -> list[CardSet]:
        """Return what each side has to count so far: its tricks, its discard and its Fool."""
        piles, ended = [], table.number == self.hand_size
        for side in range(self._teams):
            seats: Seats = NOBODY
            discard = NOTHING
            for seat in range(side, self.players):
                if seat % self._teams == side:
                    seats, discard = joined(seats, seat), discard | table.discard_of(seat)
            if self._gives_up and ended and table.won(seats) == self.hand_size:
                return [self.pack if each == side else NOTHING for each in range(self._teams)]
            piles.append(table.pile(seats) | discard)
        return piles

    def sides(self, table: Table[DeclaringSetup[RulesT, CarryT]]) -> Sides:
        """Return the sides. Between two pairs, the dealer's is called the attack."""
        return self._sides(table.setup.dealer)

    def known_sides(self, sight: Sight[DeclaringSetup[RulesT, CarryT]]) -> Sides:
        """Return the sides, which are no secret."""
        return self._sides(sight.setup.dealer)

    def _sides(self, dealer: int) -> Sides:
        if self._teams == 2:
            return sides_of(4, dealer, (dealer + 2) % 4)
        return (None,) * int(self.players)


@final
class Grouping:
    """Counts a pile in groups of *size*. The Fool joins no group, and adds a *fool_bonus*."""

    def __init__(self, worth: Worth, size: int, fool_bonus: int = 0) -> None:
        self._worth: Final = worth
        self._size: Final = size
        self._fool_bonus: Final = fool_bonus

    def count(self, pile: CardSet) -> int:
        """Return the card points of *pile*."""
        bonus = self._fool_bonus if has(pile._masks, FOOL) else 0
        return self._worth.count_with_excuse(pile, self._size) + bonus


@final
class Shares(Count[object]):
    """Each side's card *points*. A seat scores its side's points - the average of the sides."""

    points: tuple[int, ...] = ()

    def pay(self, sheet: Sheet, rules: object) -> None:
        """Write the points, and then the par."""
        sides, players = len(self.points), int(sheet.players)
        sheet.write("points", [self.points[seat % sides] for seat in range(players)])
        if sheet.teller is not None:
            sentence = "An equal share of the {whole} card points in the pack"
            sheet.teller.detail(sentence, whole=sum(self.points))
        sheet.write("par", [-sum(self.points) // sides] * players)


@final
class AgainstPar(FixedSides[object, None]):
    """The dealer discards cards that *bar* allows, forehand leads, and only card points score."""

    def __init__(
        self,
        rules: TableRules,
        policy: PlayPolicy,
        bar: Callable[[Choice, CardSet], None],
        grouping: Grouping,
        trickless_gives_up: bool = False,
    ) -> None:
        super().__init__(rules, trickless_gives_up)
        self._discarding: Final = _DealerDiscards(policy, bar)
        self._grouping: Final = grouping

    def begin(self, table: Table[_Setup]) -> None:
        """Give the dealer the talon."""
        self._discarding.after_drawing(table, table.setup.dealer)

    def count(self, table: Table[_Setup]) -> Shares:
        """Count each side's pile."""
        shares = Shares()
        shares.points = tuple([self._grouping.count(pile) for pile in self.piles(table)])
        return shares


@final
class _DealerDiscards(Discarding[_Setup]):
    def __init__(self, policy: PlayPolicy, bar: Callable[[Choice, CardSet], None]) -> None:
        super().__init__()
        self._policy: Final = policy
        self._bar: Final = bar

    def bar(self, mover: Mover[_Setup], choice: Choice) -> None:
        self._bar(choice, mover.hand | mover.own_discard)

    def done(self, table: Table[_Setup], seat: int) -> None:
        table.open_play(self._policy, table.setup.forehand)
