"""A deal of Ottocento: its combinations, its stages, its count and its score. Compiled."""

from typing import Final, TypeAlias, final

from tarot._engine.core import unchecked
from tarot.cards import Card, Rank, Suit
from tarot.cards.core import CardSet
from tarot.games.ottocento.options import HONOURS, MOORS, PACK, TAROCCHI, Carry, Declare, Options
from tarot.messages import Refusal
from tarot.tricks.core import cards, sheet, table
from tarot.tricks.core.cards import KINGS, Choice, count_among, has_any, just
from tarot.tricks.core.no_auction import DeclaringSetup, FixedSides, Grouping
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import TIME_TO_DECLARE, Discarding
from tarot.tricks.core.table import Stage
from tarot.tricks.types import Pass, Phase

PACK_POINTS: Final = 93
_LAST_TRICK: Final = 6

POLICY: Final = PlayPolicy(PACK.strength, excuse=True)
IN_PAIRS: Final = Grouping(PACK._worth, size=2)

Setup: TypeAlias = DeclaringSetup[Options, Carry | None]
Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# Sequences and cricche, in a hand or in a side's pile.

# The contatori, the Matto and the Bégato, are wild cards in a sequence.
_CONTATORI: Final = CardSet.parse("EX T1")
_ANGELO: Final = just(Card.TRUMP_21)
_BELOW_ANGELO: Final = CardSet.parse("T18 T19 T20")
# Each numbered trump from the top, with the cards that count if the sequence breaks off there.
_NUMBERED: Final = [
    (just(Card(value)), CardSet([Card(higher) for higher in range(value + 1, 22)]) | _CONTATORI)
    for value in range(17, 5, -1)
]
_ACES: Final = PACK.cards.of_rank(Rank.ACE)
_LOWER_COURTS: Final = PACK.cards.of_rank(Rank.QUEEN, Rank.KNIGHT, Rank.JACK)
_IN_SUITS: Final = KINGS | _LOWER_COURTS | _ACES
# For each suit: its name, its king, its other courts, and the cards that count in its sequence.
_SUITS: Final = [
    (name, KINGS.of_suit(suit), _LOWER_COURTS.of_suit(suit), _IN_SUITS.of_suit(suit) | _CONTATORI)
    for name, suit in zip(("spade", "coppe", "danari", "bastoni"), Suit, strict=True)
]
_EQUALS: Final = [("mori", MOORS | _CONTATORI), ("assi", _ACES | _CONTATORI)]
# What three of each kind score.
_CRICCHE: Final = [
    ("tarocchi", TAROCCHI, 18),
    ("re", KINGS, 17),
    ("regine", PACK.cards.of_rank(Rank.QUEEN), 14),
    ("cavalli", PACK.cards.of_rank(Rank.KNIGHT), 13),
    ("fanti", PACK.cards.of_rank(Rank.JACK), 12),
]


@final
class Found:
    """A sequence or a cricca. Its cards are those of this *kind* that are held."""

    def __init__(self, name: str, is_sequence: bool, kind: CardSet, points: int) -> None:
        self.name: Final = name
        self.is_sequence: Final = is_sequence
        self.kind: Final = kind
        self.points = points


def _grande(held: CardSet, contatori: int) -> CardSet:
    """Return the cards that count in the trump sequence. A contatore fills a gap of one card."""
    unspent, bridged = contatori - int(count_among(held, _BELOW_ANGELO) == 1), False
    for trump, above in _NUMBERED:
        if has_any(held, trump):
            bridged = False
        elif unspent and not bridged:
            unspent, bridged = unspent - 1, True
        else:
            return above
    return cards.TRUMPS_AND_FOOL


def _sequence(name: str, kind: CardSet, held: CardSet) -> Found:
    return Found(name, True, kind, 5 * (count_among(held, kind) - 1))


def _double_if_three(found: list[Found], first: int) -> None:
    if len(found) - first >= 3:
        for each in found[first:]:
            each.points *= 2


def combinations(held: CardSet) -> list[Found]:
    """Return the sequences and then the cricche among the cards *held*."""
    # A sequence starts with three cards. A contatore may stand for one, but not for the top card.
    contatori, found = count_among(held, _CONTATORI), []
    followers = 1 if contatori else 2
    if has_any(held, _ANGELO) and count_among(held, _BELOW_ANGELO) >= followers:
        found.append(_sequence("grande", _grande(held, contatori), held))
    for name, king, courts, kind in _SUITS:
        if has_any(held, king) and count_among(held, courts) >= followers:
            found.append(_sequence(name, kind, held))
    for name, kind in _EQUALS:
        if count_among(held, kind) - contatori > followers:
            found.append(_sequence(name, kind, held))
    _double_if_three(found, 0)

    sequences = len(found)
    for name, kind, points in _CRICCHE:
        if (count := count_among(held, kind)) >= 3:
            found.append(Found(name, False, kind, points * (count - 2)))
    _double_if_three(found, sequences)
    return found


def combination_points(held: CardSet) -> int:
    """Return what the combinations among the cards *held* score."""
    points = 0
    for each in combinations(held):
        points += each.points
    return points


def counting(held: CardSet) -> CardSet:
    """Return those of the cards *held* that count in some combination."""
    kinds = cards.NOTHING
    for each in combinations(held):
        kinds |= each.kind
    return kinds & held


# The discard and the declarations.

_PASS: Final = Pass.PASS
_WORDS: Final = (_PASS, Declare.DECLARE)
_NONE_HELD: Final = Refusal("lacks-cards", "you have no sequence and no cricca to declare")


def bar_discards(choice: Choice) -> None:
    """Bar the cards worth 5."""
    choice.bar(KINGS, cards.NO_KINGS)
    choice.bar(HONOURS, cards.NO_HONOURS)


@final
class _Discarding(Discarding[Setup]):
    def __init__(self, declaring: "_Declaring") -> None:
        super().__init__()
        self._declaring: Final = declaring

    def bar(self, mover: Mover, choice: Choice) -> None:
        bar_discards(choice)

    def done(self, table: Table, seat: int) -> None:
        table.ask(self._declaring, table.setup.forehand)


@final
class _Declaring(Stage[Setup, Pass | Declare]):
    def __init__(self, declaration: type) -> None:
        super().__init__(Phase.ANNOUNCE, (Pass, Declare), TIME_TO_DECLARE, _WORDS)
        self._declaration: Final = declaration

    def objection(self, mover: Mover, move: Pass | Declare) -> Refusal | None:
        return None if move is _PASS or combinations(mover.hand) else _NONE_HELD

    def apply(self, table: Table, seat: int, move: Pass | Declare) -> None:
        setup = table.setup
        if move is not _PASS:
            facts = {"seat": seat, "shown": counting(table.hand_of(seat))}
            setup.declarations += (unchecked(self._declaration, facts),)
        if move is not _PASS and _goes_out(setup, seat):
            table.give_up()
        elif seat != setup.dealer:
            table.ask(self, setup.after(seat))
        else:
            table.open_play(POLICY, setup.forehand)


def _goes_out(setup: Setup, seat: int) -> bool:
    """Say whether the declarations so far bring the side of *seat* to the match's target."""
    carry = setup.carry
    if carry is None:
        return False
    return carry.totals[seat] + _declared(setup)[seat % 2] >= setup.rules.target


def _declared(setup: Setup) -> tuple[int, ...]:
    """Return what each side has declared so far."""
    points = [0, 0]
    for each in setup.declarations:
        seat: int = each.seat
        points[seat % 2] += combination_points(each.shown)
    return tuple(points)


# The count and the score.


@final
class Count(sheet.Count[object]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    points: tuple[int, ...] | None = None
    combinations: tuple[int, ...] = (0, 0)
    declared: tuple[int, ...] = (0, 0)

    def pay(self, sheet: Sheet, rules: object) -> None:
        """Write each side's figures for both its seats."""
        sheet.write("declared", list(self.declared) * 2)
        if self.points is not None:
            sheet.detail("The pack has 87, and the last trick adds 6")
            sheet.write("points", list(self.points) * 2)
            sheet.write("combinations", list(self.combinations) * 2)


@final
class Ottocento(FixedSides[Options, Carry | None]):
    """Ottocento under some *rules*. *declaration* is the public class of its declarations."""

    def __init__(self, rules: Options, declaration: type) -> None:
        super().__init__(rules, trickless_gives_up=True)
        self._discarding: Final = _Discarding(_Declaring(declaration))

    def begin(self, table: Table) -> None:
        self._discarding.after_drawing(table, table.setup.dealer)

    def count(self, table: Table) -> Count:
        """Return the facts of a deal that has been played out, or ended by a declaration."""
        count = Count()
        count.declared = _declared(table.setup)
        if (last := table.last) is not None:
            piles = self.piles(table)
            points = [IN_PAIRS.count(pile) for pile in piles]
            points[last.winner % 2] += _LAST_TRICK
            count.points = tuple(points)
            count.combinations = tuple([combination_points(pile) for pile in piles])
        return count
