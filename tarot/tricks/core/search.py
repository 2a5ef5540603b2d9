"""Random playouts and an exact search, for any trick game. They build no states. Compiled."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import TRUMP_BITS
from tarot.tricks.core.masks import (
    NONE,
    Masks,
    Seats,
    among,
    any_of,
    card_at,
    common,
    count,
    first,
    has,
    less,
    nth,
    only,
    or_else,
    same,
    size,
    union,
    whole_suit,
    with_card,
    without_first,
)
from tarot.tricks.core.public import SetupT
from tarot.tricks.core.table import Table

# Marsaglia's multiply-with-carry generator. It stays below 2**63, so both builds agree.
_MULTIPLIER: Final = 2051013963
_WORD: Final = 0xFFFFFFFF
SEEDS: Final = (_MULTIPLIER << 32) - 1
_BEYOND_ANY_SCORE: Final = 1 << 61
_MOST_BOUNDS: Final = 500_000


def next_seed(seed: i64) -> i64:
    """Return the seed that follows one in 1..SEEDS - 1."""
    return _MULTIPLIER * (seed & _WORD) + (seed >> 32)


def below(limit: i64, seed: i64) -> i64:
    """Return the number from 0 to *limit* - 1 that *seed* draws."""
    return (seed & _WORD) * limit >> 32


def _random_card(cards: Masks, seed: i64) -> i64:
    """Return the random one of *cards* that *seed* picks."""
    in_trumps = size(cards[0])
    place = below(in_trumps + size(cards[1]), seed)
    # This chooses between the two masks by arithmetic, since a test would be mispredicted.
    in_suits = in_trumps - place - 1 >> 63
    mask = cards[0] & ~in_suits | cards[1] & in_suits
    return nth(mask, place - (in_trumps & in_suits)) + (TRUMP_BITS & in_suits)


def play_out(start: Table[SetupT], times: i64, seed: i64, totals: list[int]) -> None:
    """Add to *totals* the scores of *times* playouts, with uniformly random moves."""
    for _ in range(times):
        table = start.copy()
        while table.turn != NONE:
            seed = next_seed(seed)
            if table.stage is None:
                table.play_card(_random_card(table.playable, seed))
                continue
            cards, words = count(table.playable), table.words()
            place = below(cards + len(words), seed)
            if place < cards:
                table.play_card(card_at(table.playable, place))
            else:
                table.say(words[place - cards])
        scores = table.scores()
        assert scores is not None
        for seat in range(table.players):
            totals[seat] += scores[seat]


@final
class Search:
    """Alpha-beta search on the score of *seat*. Its *allies* maximise it, and the rest minimise it.

    *allow* returns how many more moves the search may try, or raises when the budget is spent.
    """

    def __init__(self, seat: i64, allies: Seats, allow: Callable[[], int]) -> None:
        self._seat: Final = seat
        self._allies: Final = allies
        self._allow: Final = allow
        self._allowed: i64 = 0
        # Killer moves: the reply that last caused a cutoff, by trick and previous card.
        self._answers: Final[dict[int, int]] = {}
        # The transposition table: a lower and an upper bound for positions between tricks.
        self._bounds: Final[dict[object, tuple[i64, i64]]] = {}

    def after_card(self, table: Table[SetupT], card: i64) -> int:
        """Return the seat's score if *card* is played, and then everyone plays best."""
        return self._value(self._played(table, card), card, -_BEYOND_ANY_SCORE, _BEYOND_ANY_SCORE)

    def _played(self, table: Table[SetupT], card: i64) -> Table[SetupT]:
        """Return a copy of *table* after *card*, and after any forced cards that follow."""
        after = self._branch(table)
        after.play_card(card)
        while after.size and after.stage is None and any_of(after.playable):
            card = first(after.playable)
            if not same(after.playable, only(card)):
                break
            after.play_card(card)
        return after

    def _branch(self, table: Table[SetupT]) -> Table[SetupT]:
        if not self._allowed:
            self._allowed = self._allow()
        self._allowed -= 1
        return table.copy()

    def _value(self, table: Table[SetupT], last: i64, low: i64, high: i64) -> i64:
        """Return the score, or a bound if outside *low* to *high*. *last* is the previous card."""
        if table.turn == NONE:
            scores = table.scores()
            assert scores is not None
            return scores[self._seat]
        standing = None if table.size or table.stage is not None else table.game.standing(table)
        if standing is None:
            return self._best(table, last, low, high)
        key: object = (table.in_hands(), table.turn, standing)
        least, most = self._bounds.get(key, (-_BEYOND_ANY_SCORE, _BEYOND_ANY_SCORE))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        value = self._best(table, last, low, high)
        if len(self._bounds) == _MOST_BOUNDS:
            self._bounds.clear()
        self._bounds[key] = value if value > low else least, value if value < high else most
        return value

    def _best(self, table: Table[SetupT], last: i64, low: i64, high: i64) -> i64:
        """Do the work of :meth:`_value`, by trying each move."""
        raises = among(table.turn, self._allies)
        best: i64 = -_BEYOND_ANY_SCORE if raises else _BEYOND_ANY_SCORE
        cards, key = table.playable, int((table.number * 8 + table.size) * 128 + last)
        card: i64 = self._answers.get(key, NONE)
        words, said = table.words(), 0
        while low < high and (any_of(cards) or said < len(words)):
            if any_of(cards):
                if card == NONE or not has(cards, card):
                    card = _likeliest(table, cards, among(table.best_seat, self._allies) != raises)
                cards = less(cards, _equals(table, card))
                value = self._value(self._played(table, card), card, low, high)
            else:
                after = self._branch(table)
                after.say(words[said])
                value, said = self._value(after, last, low, high), said + 1
            if raises:
                best, low = max(best, value), max(low, value)
            else:
                best, high = min(best, value), min(high, value)
        if low >= high:
            self._answers[key] = card
        return best


def _likeliest(table: Table[SetupT], cards: Masks, losing: bool) -> i64:
    """Return the card to try next. If the side is *losing* the trick, prefer one that wins it."""
    if losing and table.best != NONE:
        return first(or_else(table.policy.beating(cards, table.best), cards))
    return card_at(cards, count(cards) - 1)


def _equals(table: Table[SetupT], card: i64) -> Masks:
    """Return *card* and its equals: blanks of one hand with no other live card between them."""
    found, blanks = only(card), common(table.game.blanks._masks, table.playable)
    if not has(blanks, card):
        return found
    strength, suit = table.policy.strength, whole_suit(card)
    weaker: i64 = -1
    stronger: i64 = 256
    others = common(less(union(table.in_hands(), table.tabled), blanks), suit)
    while any_of(others):
        rank: i64 = strength[first(others)]
        if rank < strength[card]:
            weaker = max(weaker, rank)
        else:
            stronger = min(stronger, rank)
        others = without_first(others)
    blanks = common(blanks, suit)
    while any_of(blanks):
        if weaker < strength[first(blanks)] < stronger:
            found = with_card(found, first(blanks))
        blanks = without_first(blanks)
    return found
