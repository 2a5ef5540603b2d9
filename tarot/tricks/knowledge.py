"""Where a view allows each hidden card to be."""

from collections.abc import Callable, Iterable
from typing import Any, final

from tarot._engine.core import card_set
from tarot.cards import CardSet
from tarot.cards.card import CARDS
from tarot.tricks.core.cards import Cards, mask_of
from tarot.tricks.core.placing import Limit, Placing
from tarot.tricks.core.policy import PlayPolicy, ruled_out
from tarot.tricks.protocols import TrickView


class Places:
    """The *hidden* cards, and places of these *sizes* with what each may hold."""

    def __init__(self, hidden: CardSet, sizes: list[int]) -> None:
        self.hidden = hidden
        self.sizes = sizes
        self.allowed = [hidden.bits] * len(sizes)
        """The bits of the cards that each place may hold."""
        self._limits: list[Limit] = []

    def confine(self, cards: CardSet, *places: int) -> None:
        """Note that any of *cards* that is still hidden is in one of these *places*."""
        for place in range(len(self.allowed)):
            if place not in places:
                self.bar(place, cards)

    def bar(self, place: int, cards: CardSet) -> None:
        """Note that *place* has none of *cards*."""
        self.allowed[place] &= ~cards.bits

    def limit(self, places: Iterable[int], cards: CardSet, least: int, most: int) -> None:
        """Note that these *places* have from *least* to *most* of *cards* between them."""
        self._limits.append(Limit(mask_of(places), cards.bits & self.hidden.bits, least, most))

    def placing(self) -> Placing:
        """Return the layouts that all this allows."""
        return Placing(self.hidden.bits, self.sizes, self.allowed, self._limits)


@final
class Knowledge(Places):
    """The places are each seat's hand, each seat's face-down discard, and the unseen talon.

    A hand's place is its seat's number. A sample in which a move would have been illegal is thrown
    back, so a game need state only what would throw back many. But it must state whatever the
    table has learnt in another way: that the deal was not void, say, or that a discard that stayed
    face down was no trump.
    """

    def __init__(self, view: TrickView[Any], policy: Callable[[], PlayPolicy]) -> None:
        self._players = players = view.rules.players
        talon = list(zip(view.talon, view.drawn_by, strict=True))
        gone = [discard.bits for discard in view.discards]
        for seat, card in view.plays:
            gone[seat] |= 1 << card._value_
        self.gone = list(map(card_set, gone))
        """What each seat has parted with in this seat's sight."""
        self._played = [all_ - some for all_, some in zip(self.gone, view.discards, strict=True)]
        self.not_drawn = CardSet(filter(None, view.talon))
        """The cards that cannot be among the talon's unseen ones."""
        self.early = [0] * players
        """How many of each seat's discards it made before it drew."""
        self.conditions: list[Callable[[Cards], bool]] = []
        """Further tests of a sample's cards as dealt, for what is seldom false."""
        self.tests: list[Callable[[list[int]], object]] = []
        """Likewise, tests of the bits of the cards in each place."""
        hidden = view.rules.pack.cards - CardSet(c for c, by in talon if c and by is None)
        for cards in self.gone:
            hidden -= cards
        face_down = [0] * players
        for seat, move in view.history:
            face_down[seat] += move is None
        super().__init__(hidden, [*view.hand_sizes, *face_down, talon.count((None, None))])

        for seat, hand in enumerate(view.open_hands):
            if (known := view.hand if seat == view.seat else hand) is not None:
                self.confine(known, seat)
                self.allowed[seat] &= known.bits
        for seat, shown in enumerate(view.shown):
            if shown:
                self.confine(shown, seat, self.discard(seat))
        for drawn, by in talon:
            if drawn is not None and by is not None:
                self.confine(CardSet([drawn]), by, self.discard(by))
        if view.plays:
            hands = self.allowed[:players]
            ruled_out(policy(), view.plays, players, hands)
            self.allowed[:players] = hands

    def discard(self, seat: int) -> int:
        """Return the place of what *seat* has discarded face down."""
        return self._players + seat

    @property
    def talon(self) -> int:
        """The place of the talon's cards that nobody has taken and this seat has not seen."""
        return 2 * self._players

    def dealt(self, seat: int, cards: CardSet) -> None:
        """Note that *seat* had all of *cards* before it drew from the talon."""
        self.confine(cards, seat, self.discard(seat))
        self.not_drawn |= cards

    def held(self, seat: int, cards: CardSet, least: int, most: int = len(CARDS)) -> None:
        """Note that *seat* took from *least* to *most* of *cards* into the play."""
        played = len(self._played[seat] & cards)
        if least > played or most < len(cards):
            self.limit([seat], cards, least - played, most - played)

    def require(self, seat: int, test: Callable[[int, int], object]) -> None:
        """Note a *test* that *seat* passes, on the bits of its hand before play and its discard.

        A layout that fails is thrown back, so it should seldom be false.
        """
        played, place = self._played[seat].bits, self.discard(seat)
        face_up = self.gone[seat].bits - played
        self.tests.append(lambda layout: test(layout[seat] | played, layout[place] | face_up))
