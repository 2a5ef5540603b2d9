"""Placing hidden cards at random where they may lie, without rejection sampling. Compiled.

Each place (a hand, a discard, the talon) has some free slots. Cards are placed one by one, and a
place is chosen with odds in proportion to the ways that the remaining cards can then fill the
remaining slots. That makes every layout equally likely, to the precision of a float.

Where a set of cards is an integer, it is ``CardSet.bits``.
"""

import math
from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from tarot._engine.core import Dealt, shuffle
from tarot.cards import Card
from tarot.cards.card import CARDS
from tarot.cards.core import ALL_TRUMP_BITS, TRUMP_BITS, CardSet, card_set
from tarot.tricks.core.masks import (
    Masks,
    any_of,
    common,
    count,
    first,
    less,
    masks_of,
    no_cards,
    only,
    union,
    with_card,
)
from tarot.tricks.types import DISCARDS, Discard

_CARDS: Final = CARDS
_FACTORIALS: Final = [float(math.factorial(n)) for n in range(len(CARDS) + 1)]


def from_bits(bits: int) -> Masks:
    """Return ``CardSet.bits`` as masks, with no check."""
    return bits & ALL_TRUMP_BITS, bits >> TRUMP_BITS


@final
class Limit:
    """Together, the *places* (a mask) hold from *least* to *most* of *cards*."""

    def __init__(self, places: int, cards: int, least: int, most: int) -> None:
        self.places: Final = places
        self.cards: Final = cards
        self.least: Final = least
        self.most: Final = most
        self.masks: Final = from_bits(cards)


@final
class _Kind:
    """Interchangeable *cards*, with the same possible places (*homes*) and the same *limits*."""

    def __init__(self, cards: Masks, homes: list[int], limits: list[int]) -> None:
        self.cards: Final = cards
        self.homes: Final = homes
        self.limits: Final = limits
        # The limits for which this is the last kind of card.
        self.closes: Final[list[int]] = []
        # key = sum(weight * digit). The digits are each place's room and each limit's count.
        self.weights: Final[list[int]] = []
        # How the key changes when a card is put in each place.
        self.changes: Final[list[int]] = []


@final
class _Step:
    """One *card* to place. *ways* caches, by key, the ways to place it and all later cards."""

    def __init__(self, card: i64, kind: _Kind, ends_kind: bool) -> None:
        self.card: Final = card
        self.kind: Final = kind
        self.ends_kind: Final = ends_kind
        self.ways: Final[dict[int, float]] = {}


@final
class Placing:
    """The layouts of *cards* in places of these *sizes*, each limited to its *allowed* cards.

    It raises ``OverflowError`` if the cache needs *budget* entries. A budget of 0 is no limit.
    """

    def __init__(
        self, cards: int, sizes: list[int], allowed: list[int], limits: list[Limit], budget: int = 0
    ) -> None:
        self._budget: i64 = budget
        self._limits: Final = limits
        self._places: Final = len(sizes)
        self._fixed: Final[list[CardSet]] = []
        # The room in each place, then the count for each limit.
        self._start: Final = sizes + [0] * len(limits)
        self._steps: Final[list[_Step]] = []
        # The cards that can lie anywhere come last, and need no counting.
        self._free: Final[list[int]] = []
        homes = [
            card_set(from_bits(allowed[n] & cards if sizes[n] > 0 else 0))
            for n in range(len(sizes))
        ]
        self._kinds: Final = self._sort(self._fix(from_bits(cards), homes), homes)
        self._weigh()
        for kind in self._kinds:
            values = _values(kind.cards)
            self._steps.extend([_Step(card, kind, card == values[-1]) for card in values])
        self._free_ways: Final = _FACTORIALS[len(self._free)]
        self.count: Final = self._count_layouts()

    def _fix(self, cards: Masks, allowed: list[CardSet]) -> Masks:
        """Place the cards that can lie in only one place, and return the others."""
        once = twice = no_cards()
        for each in allowed:
            once, twice = union(once, masks_of(each)), union(twice, common(once, masks_of(each)))
        for place in range(self._places):
            fixed = less(masks_of(allowed[place]), twice)
            self._fixed.append(card_set(fixed))
            self._start[place] -= int(count(fixed))
            for n in range(len(self._limits)):
                if self._limits[n].places >> place & 1:
                    self._start[self._places + n] += int(
                        count(common(fixed, self._limits[n].masks))
                    )
        return less(cards, less(once, twice))

    def _sort(self, loose: Masks, allowed: list[CardSet]) -> list[_Kind]:
        """Sort the *loose* cards into kinds, in an order that keeps the table small."""
        limits = self._limits
        open_places = [place for place in range(self._places) if self._start[place] > 0]
        ranked: list[tuple[int, int, list[int], list[int], _Kind]] = []
        while any_of(loose):
            card, alike = only(first(loose)), loose
            homes: list[int] = []
            counted: list[int] = []
            # The narrowest limits go first, since a limit that is settled leaves the key.
            narrowest = len(_CARDS)
            for place in open_places:
                if any_of(common(card, masks_of(allowed[place]))):
                    homes.append(place)
                alike = _sorted_with(card, masks_of(allowed[place]), alike)
            for n in range(len(limits)):
                if any_of(common(card, limits[n].masks)):
                    counted.append(n)
                    narrowest = min(narrowest, int(count(limits[n].masks)))
                alike = _sorted_with(card, limits[n].masks, alike)
            if counted or len(homes) < len(open_places):
                ranked.append(
                    (narrowest, count(alike), counted, homes, _Kind(alike, homes, counted))
                )
            else:
                self._free.extend(_values(alike))
            loose = less(loose, alike)
        ranked.sort()
        return [each[4] for each in ranked]

    def _weigh(self) -> None:
        """Set the weights of the keys. Places that all later cards treat alike share a digit."""
        limits, places = self._limits, self._places
        # Sets of open places, each of which is one digit.
        groups = [_set_of([place for place in range(places) if self._start[place] > 0])]
        pending: list[int] = []
        for kind in reversed(self._kinds):
            for n in kind.limits:
                if n not in pending:
                    pending.append(n)
                    kind.closes.append(n)
                    groups = _split(groups, limits[n].places)
            groups = _split(groups, _set_of(kind.homes))
            weights, weight = kind.weights, 1
            weights.extend([0] * len(self._start))
            for group in groups:
                room = 0
                for place in range(places):
                    if group >> place & 1:
                        weights[place] = weight
                        room += self._start[place]
                weight *= room + 1
            for n in pending:
                weights[places + n] = weight
                weight *= int(count(limits[n].masks)) + 1
            for place in range(places):
                change = -weights[place]
                for n in kind.limits:
                    change += weights[places + n] * (limits[n].places >> place & 1)
                kind.changes.append(change)

    def _count_layouts(self) -> float:
        room = self._start[: self._places]
        if min(room) < 0 or sum(room) != len(self._steps) + len(self._free):
            return 0.0
        counted = [n for kind in self._kinds for n in kind.closes]
        for n, limit in enumerate(self._limits):
            if n not in counted and not limit.least <= self._start[self._places + n] <= limit.most:
                return 0.0
        # The ways count each order of the cards within a place, so divide those out.
        ways = self._ways(0, self._start.copy(), self._key(0, self._start))
        for slots in room:
            ways /= _FACTORIALS[slots]
        return ways

    def _put(self, kind: _Kind, place: int, state: list[int], cards: int) -> None:
        """Put a card of *kind* in *place*; with -1 *cards*, take it out again."""
        state[place] -= cards
        for n in kind.limits:
            if self._limits[n].places >> place & 1:
                state[self._places + n] += cards

    def _key(self, index: int, state: list[int]) -> int:
        """Return the key of *state* among the ways of the step at *index*."""
        key = 0
        if index < len(self._steps):
            weights = self._steps[index].kind.weights
            for digit in range(len(state)):
                key += state[digit] * weights[digit]
        return key

    def _ways(self, index: int, state: list[int], key: int) -> float:
        """Return the ways to put the cards from *index* on into the slots that are left."""
        if index == len(self._steps):
            return self._free_ways
        step = self._steps[index]
        known = step.ways.get(key)
        if known is not None:
            return known
        ways = 0.0
        for place in step.kind.homes:
            ways += self._share(index, place, state, key)
        step.ways[key] = ways
        self._budget -= 1
        if not self._budget:
            raise OverflowError("the table is too large")
        return ways

    def _share(self, index: int, place: int, state: list[int], key: int) -> float:
        """Return how many of the ways put the card at *index* in *place*."""
        slots, step = state[place], self._steps[index]
        if not slots:
            return 0.0
        kind = step.kind
        for n in kind.limits:
            limit = self._limits[n]
            held = state[self._places + n] + (limit.places >> place & 1)
            if held > limit.most or (step.ends_kind and held < limit.least and n in kind.closes):
                return 0.0
        if not step.ends_kind:
            key += kind.changes[place]
            known = self._steps[index + 1].ways.get(key)
            if known is not None:
                return float(slots) * known
        self._put(kind, place, state, 1)
        ways = self._ways(index + 1, state, self._key(index + 1, state) if step.ends_kind else key)
        self._put(kind, place, state, -1)
        return float(slots) * ways

    def layout(self, random: Callable[[], float]) -> list[int]:
        """Return :meth:`piles` as integers."""
        return [pile.bits for pile in self.piles(random)]

    def piles(self, random: Callable[[], float]) -> list[CardSet]:
        """Return the cards in each place of a random layout. There must be one."""
        state, piles = self._start.copy(), [card_set(masks_of(each)) for each in self._fixed]
        key = self._key(0, state)
        for index in range(len(self._steps)):
            step, chosen = self._steps[index], 0
            left = random() * self._ways(index, state, key)
            for place in step.kind.homes:
                share = self._share(index, place, state, key)
                if share > 0.0:
                    chosen = place
                    left -= share
                    if left < 0.0:
                        break
            self._put(step.kind, chosen, state, 1)
            key = self._key(index + 1, state) if step.ends_kind else key + step.kind.changes[chosen]
            piles[chosen]._masks = with_card(masks_of(piles[chosen]), step.card)
        free = self._free.copy()
        shuffle(free, random)
        for place in range(self._places):
            for _ in range(state[place]):
                piles[place]._masks = with_card(masks_of(piles[place]), free.pop())
        return piles


def _sorted_with(card: Masks, divider: Masks, cards: Masks) -> Masks:
    """Return those of *cards* that are in the *divider* if *card* is, and else the others."""
    if any_of(common(card, divider)):
        return common(cards, divider)
    return less(cards, divider)


def _set_of(places: list[int]) -> int:
    found = 0
    for place in places:
        found |= 1 << place
    return found


def _split(groups: list[int], places: int) -> list[int]:
    """Cut each group of places in two: those among *places*, and the others."""
    parts: list[int] = []
    for group in groups:
        if group & places:
            parts.append(group & places)
        if group & ~places:
            parts.append(group & ~places)
    return parts


@final
class Redealer:
    """Turns a layout of the hidden cards back into a deal and its discards.

    The places are each seat's hand, each seat's face-down discard, and the unseen talon. *gone* is
    what each seat is known to have played or discarded. *talon* and *discards* have None for a
    hidden card. The unseen talon has no card of *not_drawn*. *early* is how many discards each
    seat made before it drew, which cannot have come from the talon either.
    """

    def __init__(
        self,
        gone: list[CardSet],
        talon: list[tuple[Card | None, int | None]],
        discards: list[tuple[int, Discard | None]],
        not_drawn: CardSet,
        early: list[int],
        dealer: int,
        hand_size: int,
    ) -> None:
        self._gone: Final = gone
        self._talon: Final = talon
        self._discards: Final = discards
        self._not_drawn: Final = not_drawn
        self._early: Final = early
        self._dealer: Final = dealer
        self._hand_size: Final = hand_size

    def redeal(
        self, layout: list[CardSet], random: Callable[[], float]
    ) -> tuple[Dealt, tuple[Discard, ...]] | None:
        """Return the deal and its discards in order; None if the layout makes no deal."""
        players = len(self._gone)
        face_down = [_shuffled(masks_of(layout[players + seat]), random) for seat in range(players)]
        early, not_drawn = self._early.copy(), masks_of(self._not_drawn)
        discards: list[Discard] = []
        for seat, move in self._discards:
            made = DISCARDS[_CARDS[face_down[seat].pop()]] if move is None else move
            discards.append(made)
            if early[seat]:
                early[seat] -= 1
                not_drawn = with_card(not_drawn, made.card._value_)

        # The cards that each seat may have drawn unseen, and last those that nobody drew.
        unseen: list[list[int] | None] = [None] * (players + 1)
        stock: list[Card] = []
        in_stock = no_cards()
        for card, by in self._talon:
            source = players if by is None else by
            if card is None:
                pool = unseen[source]
                if pool is None:
                    cards = masks_of(layout[-1])
                    if by is not None:
                        cards = less(self._ever_held(layout, by), union(not_drawn, in_stock))
                    pool = unseen[source] = _shuffled(cards, random)
                if not pool:
                    return None
                card = _CARDS[pool.pop()]
            stock.append(card)
            in_stock = with_card(in_stock, card._value_)

        trumps: list[int] = []
        suits: list[int] = []
        for seat in range(players):
            hand = less(self._ever_held(layout, seat), in_stock)
            if count(hand) != self._hand_size:
                return None
            trumps.append(hand[0])
            suits.append(hand[1])
        return Dealt(trumps, suits, tuple(stock), self._dealer), tuple(discards)

    def _ever_held(self, layout: list[CardSet], seat: int) -> Masks:
        hidden = union(masks_of(layout[seat]), masks_of(layout[len(self._gone) + seat]))
        return union(hidden, masks_of(self._gone[seat]))


def _values(cards: Masks) -> list[int]:
    values: list[int] = []
    while any_of(cards):
        card = first(cards)
        cards = less(cards, only(card))
        values.append(card)
    return values


def _shuffled(cards: Masks, random: Callable[[], float]) -> list[int]:
    values = _values(cards)
    shuffle(values, random)
    return values
