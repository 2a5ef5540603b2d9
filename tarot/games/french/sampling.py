"""Full states that fit a view: where each unseen card may lie, and a deal built from a layout."""

import math
from collections.abc import Iterator
from random import Random
from typing import Any, Final, NamedTuple

from tarot import chance
from tarot.cards import PACK, TRUMPS, Card, CardSet
from tarot.errors import InvalidValueError, TarotError
from tarot.game import Deal, play_all
from tarot.games.french import moves
from tarot.games.french.actions import Move
from tarot.games.french.options import TrumpDiscard
from tarot.games.french.stages import Phase
from tarot.games.french.state import State, wrap
from tarot.games.french.view import ShownHandful, View
from tarot.tricks.core.placing import Placing
from tarot.tricks.moments import Stage
from tarot.tricks.types import DISCARDS

_EXCUSE: Final = CardSet([Card.EXCUSE])
_PETIT: Final = CardSet([Card.TRUMP_1])

# Only a layout that deals someone a petit sec is thrown back; one in twenty fits at the worst.
_MOST_TRIES: Final = 2000
_IMPOSSIBLE: Final = "no deal fits this view: it has been edited"


class _Quota(NamedTuple):
    """A seat in the middle of a discard or a handful holds between so many of these cards."""

    seat: int
    cards: CardSet
    least: int
    most: int


class Knowledge:
    """Where a view allows each hidden card to be. The places are the seats, then the pile.

    The pile is the dog until that is taken, and from then on the face-down part of the discard.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.pile = view.rules.players
        self.dog_taken = bool(view.dog) and view.contract is not None and view.contract.takes_dog
        self.face_down = sum(move is None for _, move in view.history)
        self.discarded = CardSet(
            card for card in view.discard if (view.taker, DISCARDS[card]) in view.history
        )
        self.hidden = PACK - view.played - self.discarded
        self.sizes = [*view.hand_sizes, self.face_down if self.dog_taken else view.rules.dog_size]
        self.allowed = [self.hidden] * len(self.sizes)
        self.quota: _Quota | None = None

        if view.seat is not None:
            self._confine(view.hand, view.seat)
            self.allowed[view.seat] &= view.hand
        if view.petit_sec is not None:
            self._confine(_PETIT, view.petit_sec)
            self.allowed[view.petit_sec] -= moves.TRUMPS_AND_EXCUSE - _PETIT
        if view.taker is not None:
            self._learn_from_taker(view.taker)
        for handful in view.handfuls:
            self._learn_from_handful(handful)
        for seat, misere in view.miseres:
            self.allowed[seat] -= moves.MISERE_LACKS[misere]
        self._learn_from_tricks()

    def _confine(self, cards: CardSet, *places: int) -> None:
        for place in range(len(self.allowed)):
            if place not in places:
                self.allowed[place] -= cards

    def _learn_from_taker(self, taker: int) -> None:
        view, rules = self.view, self.view.rules
        his = (taker, self.pile) if self.dog_taken else (taker,)
        if view.called is not None:
            self._confine(moves.shown_by_call(view.called, rules), *his)
        if not self.dog_taken:
            return
        self._confine(view.dog, *his)
        if rules.trump_discard is TrumpDiscard.FREE:
            self.allowed[self.pile] &= moves.PLAIN_DISCARDS | moves.TRUMP_DISCARDS
            return
        self.allowed[self.pile] &= moves.PLAIN_DISCARDS
        # A forced trump shows that every plain card of his is going into the discard.
        if self.discarded & TRUMPS:
            if left := rules.dog_size - self.face_down - len(self.discarded):
                self.quota = _Quota(taker, moves.PLAIN_DISCARDS, 0, left)
            else:
                self.allowed[taker] -= moves.PLAIN_DISCARDS

    def _learn_from_handful(self, declared: ShownHandful) -> None:
        view, seat, shown = self.view, declared.seat, declared.cards
        size = view.rules.handful_size(declared.handful)
        forced = moves.face_up(self.discarded, view.rules) if seat == view.taker else CardSet()
        self._confine(shown, seat)
        # The Excuse or a discarded trump shows that no trump stays hidden.
        shows_all = bool(shown & (_EXCUSE | forced))
        if view.phase is Phase.SHOW and seat == view.turn:
            most = size - len(shown & forced) if shows_all else len(moves.TRUMPS_AND_EXCUSE)
            self.quota = _Quota(seat, moves.TRUMPS_AND_EXCUSE, max(size - len(forced), 0), most)
        elif shows_all:
            self.allowed[seat] -= moves.TRUMPS_AND_EXCUSE - shown

    def _learn_from_tricks(self) -> None:
        trick: list[Card] = []
        for seat, card in self.view.plays:
            # Whatever the rules would have forced in its place, the seat does not hold.
            if trick and seat != self.view.seat:
                hand = self.allowed[seat] | {card}
                while card not in (forced := moves.playable(hand, trick)):
                    hand -= forced - _EXCUSE
                self.allowed[seat] &= hand
            trick = [*trick, card] if len(trick) + 1 < self.view.rules.players else []

    def placings(self) -> Iterator[tuple[Placing, int]]:
        """Yield sets of layouts that together are all, each with how often it counts a layout."""
        if self.quota is None:
            yield _placing(self.hidden, self.sizes, self.allowed)
            return
        # The seat's hand becomes two places, once for each number that it may hold.
        seat, cards, least, most = self.quota
        allowed = [*self.allowed, self.allowed[seat] & cards]
        allowed[seat] -= cards
        for held in range(least, min(most, self.sizes[seat]) + 1):
            sizes = [*self.sizes, held]
            sizes[seat] -= held
            yield _placing(self.hidden, sizes, allowed)


def _placing(cards: CardSet, sizes: list[int], allowed: list[CardSet]) -> tuple[Placing, int]:
    orders = math.prod(math.factorial(max(size, 0)) for size in sizes)
    return Placing(cards.bits, sizes, [place.bits for place in allowed]), orders


def _follow(state: State, made: list[Move]) -> State:
    """Replay moves that fit the layout. Listing the legal ones would take most of the time."""
    moment: Any = state._moment
    for move in made:
        moment = moment.follow(move) if isinstance(moment, Stage) else moment.play(move)
    return wrap(moment)


class Sampler:
    """Draws states for one view. It keeps no reference to the view, which keeps one to it."""

    def __init__(self, view: View) -> None:
        known = Knowledge(view)
        if known.face_down and not known.dog_taken:
            raise InvalidValueError(_IMPOSSIBLE)
        self._placings = list(known.placings())
        self._layouts = sum(placing.ways // orders for placing, orders in self._placings)
        self._quota_seat = None if known.quota is None else known.quota.seat
        self._dog_taken = known.dog_taken
        # What each seat has parted with in the open.
        self._gone = [0] * view.rules.players
        for seat, card in view.plays:
            self._gone[seat] |= 1 << card._value_
        if view.taker is not None:
            self._gone[view.taker] |= known.discarded.bits
        self._proven = False

    def sample(self, view: View, rng: Random) -> State:
        """Return a state whose view is *view*."""
        chance.generator(rng)
        try:
            state = self._draw(view, rng)
        except TarotError as error:
            raise InvalidValueError(_IMPOSSIBLE) from error
        # A view read from data may be one that no deal gives. One sample tells.
        if not self._proven and state.view(view.seat) != view:
            raise InvalidValueError(_IMPOSSIBLE)
        self._proven = True
        return state

    def _draw(self, view: View, rng: Random) -> State:
        for _ in range(_MOST_TRIES if self._layouts else 0):
            if (state := self.state(view, self._layout(rng), rng)) is not None:
                return state
        raise InvalidValueError(_IMPOSSIBLE)

    def state(self, view: View, layout: list[int], rng: Random) -> State | None:
        """Return the state that has these cards in each place; None if it had a petit sec."""
        *hands, pile = layout
        state = view.rules.start(self._deal(view, hands, pile))
        if state.void and view.petit_sec is None:
            return None
        face_down = list(CardSet.from_bits(pile)) if self._dog_taken else []
        rng.shuffle(face_down)
        made = [DISCARDS[face_down.pop()] if move is None else move for _, move in view.history]
        return _follow(state, made) if self._proven else play_all(state, made)

    def _layout(self, rng: Random) -> list[int]:
        placing, _ = self._placings[0]
        if self._quota_seat is None:
            return placing.layout(rng.randrange(placing.ways))
        number = rng.randrange(self._layouts)
        for placing, orders in self._placings:
            if (number := number - placing.ways // orders) < 0:
                break
        *places, quota = placing.layout(rng.randrange(placing.ways))
        places[self._quota_seat] |= quota
        return places

    def _deal(self, view: View, hands: list[int], pile: int) -> Deal:
        dealt = [hand | gone for hand, gone in zip(hands, self._gone, strict=True)]
        if self._dog_taken and view.taker is not None:
            dealt[view.taker] = (dealt[view.taker] | pile) & ~view.dog.bits
            pile = view.dog.bits
        return Deal(
            hands=map(CardSet.from_bits, dealt), stock=CardSet.from_bits(pile), dealer=view.dealer
        )
