"""Random deals in which given seats hold given cards. Each such deal is equally likely.

>>> from tarot import TRUMPS, variants
>>> from tarot.deals import Order, holds
>>> from tarot.games.french import OUDLERS
>>> order = Order(variants.get("french-4"), holds(0, OUDLERS), holds(0, TRUMPS, 13))
>>> hand = order.deal(seed=7).hands[0]
>>> hand >= OUDLERS, len(hand & TRUMPS)
(True, 13)
"""

import math
from collections.abc import Iterable
from random import Random
from typing import Final, Generic, final

import attrs

from tarot import chance
from tarot._support.checks import check_count, check_seat, plain
from tarot.cards import PACK, Card, CardSet, Suit
from tarot.errors import BudgetError, InvalidValueError, wrong_type
from tarot.game import Deal, MoveT, StateT, Variant, check_rules
from tarot.tricks.core.placing import Limit, Placing

__all__ = ["STOCK", "Demand", "Order", "holds"]

STOCK: Final = -1
"""In place of a seat: the dog, the talon or the pile to draw from."""

_MOST_DEMANDS: Final = 100
_MOST_ENTRIES: Final = 500_000


@final
@attrs.frozen
class Demand:
    """From :func:`holds`: some *seats* have from *least* to *most* of *cards* between them."""

    seats: tuple[int, ...]
    cards: CardSet
    least: int
    most: int | None
    """``None`` is no limit."""

    def __str__(self) -> str:
        who = " and ".join("the stock" if n == STOCK else f"seat {n}" for n in self.seats)
        if self.most is None:
            return f"{who}: at least {self.least} of {self.cards}"
        count = self.least if self.least == self.most else f"{self.least} to {self.most}"
        return f"{who}: {count} of {self.cards}"


def holds(
    seat: int | Iterable[int],
    cards: Iterable[Card] | Card | Suit | str,
    count: int | None = None,
    *,
    least: int | None = None,
    most: int | None = None,
) -> Demand:
    """Demand that a seat, or several between them, be dealt all of *cards*, or some *count*.

    *cards* may be a suit, or text such as ``"T21 T1 EX"``. *least* and *most* give a range.
    """
    seats = tuple(map(plain, seat if isinstance(seat, Iterable) else (seat,)))
    if not seats or any(type(each) is not int for each in seats):
        raise wrong_type("seat", "a seat number, STOCK, or several of those", seat)
    if isinstance(cards, str | Card):
        cards = CardSet.parse(str(cards))
    wanted = PACK.of_suit(cards) if isinstance(cards, Suit) else CardSet(cards)
    count, least, most = (
        None if number is None else check_count(name, number, 0)
        for name, number in (("count", count), ("least", least), ("most", most))
    )
    if least is None and most is None:
        least = most = len(wanted) if count is None else count
    elif count is not None:
        raise InvalidValueError("give a count or a range, not both")
    return Demand(tuple(sorted(set(seats))), wanted, least or 0, most)


def _needs_too_many_cards(limits: list[Limit]) -> bool:
    """Say whether demands that no one card can meet together need more cards than a set has.

    An example is 11 trumps for each of two seats. Counting finds that too, but slowly.
    """
    for cards in {limit.cards for limit in limits}:
        apart: list[Limit] = []
        for limit in sorted(limits, key=lambda each: -each.least):
            shares = any(limit.cards & each.cards and limit.places & each.places for each in apart)
            if not shares and not limit.cards & ~cards:
                apart.append(limit)
        if sum(limit.least for limit in apart) > cards.bit_count():
            return True
    return False


@final
class Order(Generic[StateT]):
    """The deals of a variant that meet all the *demands*. Reuse it: making one counts them all.

    Demands that no deal meets raise :class:`~tarot.InvalidValueError`. Demands that overlap too
    much to be counted raise :class:`~tarot.BudgetError`.
    """

    def __init__(self, rules: Variant[MoveT, StateT], *demands: Demand) -> None:
        check_rules(rules)
        if len(demands) > _MOST_DEMANDS:
            raise InvalidValueError(f"an order has at most {_MOST_DEMANDS} demands")
        pattern = rules.deal(seed=0).deal
        self._rules, self._pack = rules, pattern.cards
        self._sizes = [*map(len, pattern.hands), len(pattern.stock)]
        limits = [self._limit(demand) for demand in demands]
        for demand, limit in zip(demands, limits, strict=True):
            if not self._count([limit]).count:
                raise InvalidValueError(f"no deal of {rules.name} gives {demand}")
        placing = None if _needs_too_many_cards(limits) else self._count(limits)
        if placing is None or not placing.count:
            listed = "; ".join(map(str, demands))
            raise InvalidValueError(f"no deal of {rules.name} gives all of these: {listed}")
        self._placing: Placing = placing

    @property
    def probability(self) -> float:
        """The share of all deals that meet the demands."""
        deals = math.factorial(len(self._pack)) // math.prod(map(math.factorial, self._sizes))
        return self._placing.count / deals

    def deal(self, *, seed: chance.Seed | None = None, dealer: int | None = None) -> StateT:
        """Return one of the deals at random. The last seat deals unless *dealer* is given."""
        seed = chance.fresh() if seed is None else seed
        layout = self._placing.layout(Random(chance.digest(seed, "order")).random)
        *hands, stock = map(CardSet.from_bits, layout)
        dealer = len(hands) - 1 if dealer is None else dealer
        deal = Deal(hands=hands, stock=chance.shuffled(stock, seed, "stock"), dealer=dealer)
        return self._rules.start(deal)

    def _limit(self, demand: Demand) -> Limit:
        if not isinstance(demand, Demand):
            raise wrong_type("each demand", "from deals.holds", demand)
        players = len(self._sizes) - 1
        for seat in set(demand.seats) - {STOCK}:
            check_seat("the seat of a demand", seat, players)
        cards = demand.cards & self._pack
        if demand.least > len(cards) and (foreign := demand.cards - cards):
            raise InvalidValueError(f"not in this game's pack: {foreign}")
        places = sum(1 << (players if seat == STOCK else seat) for seat in demand.seats)
        most = len(cards) if demand.most is None else min(demand.most, len(cards))
        return Limit(places, cards.bits, min(demand.least, len(cards) + 1), most)

    def _count(self, limits: list[Limit]) -> Placing:
        """Count the layouts. A demand for all or none of its cards needs no count, only a mask."""
        allowed, counted = [self._pack.bits] * len(self._sizes), []
        for limit in limits:
            every = limit.least == limit.most == limit.cards.bit_count()
            if not every and (limit.least or limit.most):
                counted.append(limit)
                continue
            for place in range(len(allowed)):
                if bool(limit.places >> place & 1) != every:
                    allowed[place] &= ~limit.cards
        try:
            return Placing(self._pack.bits, self._sizes.copy(), allowed, counted, _MOST_ENTRIES)
        except OverflowError:
            raise BudgetError(
                "these demands are too entangled to count: drop some ranges, and test the deals"
            ) from None
