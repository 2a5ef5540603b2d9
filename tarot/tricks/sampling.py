"""Full states that fit a view: a deal built from a layout of the hidden cards, and replayed."""

from random import Random
from typing import TYPE_CHECKING, Any, Final, final

from tarot import chance
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError
from tarot.game import Deal
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.layouts import Layouts
from tarot.tricks.types import DISCARDS

if TYPE_CHECKING:
    from tarot.tricks.view import TrickView

# A real view seldom needs two tries, so this many only delays the refusal of an edited one.
_MOST_TRIES: Final = 500


@final
class Sampler:
    """Draws states for one view. It keeps no reference to the view, which keeps one to it."""

    def __init__(self, view: "TrickView[Any, Any, Any]") -> None:
        self._known = Knowledge(view)
        view._learn(self._known)
        self._layouts = Layouts(self._known)

    def sample(self, view: "TrickView[Any, Any, Any]", rng: Random) -> Any:
        """Return a state whose view is *view*."""
        chance.generator(rng)
        for _ in range(_MOST_TRIES if self._layouts.count else 0):
            if (state := self.attempt(view, rng)) is not None:
                return state
        raise InvalidValueError("no deal fits this view: it has been edited")

    def attempt(self, view: "TrickView[Any, Any, Any]", rng: Random) -> Any:
        """Return the state of one random layout, or None if it does not give *view*."""
        layout = list(map(CardSet.from_bits, self._layouts.draw(rng)))
        if (deal := self._deal(view, layout, rng)) is None:
            return None
        seats = range(view.rules.players)
        face_down = [_shuffled(layout[self._known.discard(seat)], rng) for seat in seats]
        state = view.rules._begin(deal, getattr(view, "carry", None))
        moment = state._moment
        for seat, move in view.history:
            if moment.turn != seat:
                return None
            moment = moment.play(DISCARDS[face_down[seat].pop()] if move is None else move)
            if moment is None:
                return None
        state = state._at(moment)
        return state if state.view(view.seat) == view else None

    def _deal(
        self, view: "TrickView[Any, Any, Any]", layout: list[CardSet], rng: Random
    ) -> Deal | None:
        known, talon = self._known, list(zip(view.talon, view.drawn_by, strict=True))
        held = [
            layout[seat] | layout[known.discard(seat)] | gone
            for seat, gone in enumerate(known.gone)
        ]
        unseen: dict[int | None, list[Card]] = {None: _shuffled(layout[known.talon], rng)}
        for seat, cards in enumerate(held):
            if count := talon.count((None, seat)):
                unseen[seat] = _shuffled(cards - known.not_drawn, rng)
                if len(unseen[seat]) < count:
                    return None
        stock = [unseen[by].pop() if card is None else card for card, by in talon]
        hands = [cards - CardSet(stock) for cards in held]
        if any(len(hand) != view.rules.hand_size for hand in hands):
            return None
        return Deal(hands=hands, stock=stock, dealer=view.dealer)


def _shuffled(cards: CardSet, rng: Random) -> list[Card]:
    order = list(cards)
    rng.shuffle(order)
    return order
