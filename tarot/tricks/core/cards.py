"""Where the cards lie before the first trick, and what each seat has seen of that. Compiled."""

from collections.abc import Iterable
from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import Dealt, card_set
from tarot.cards import Card, CardSet
from tarot.cards.core import TRUMP_BITS, unpack_bits
from tarot.tricks.core.bits import holds


@final
class Cards:
    """The cards of a deal once some have been drawn and discarded. It is secret, and immutable.

    A mask of *places* has a bit for each card of the talon, from the top.
    """

    __slots__ = (
        "_sights",
        "dealt",
        "discarders",
        "discards",
        "drawn_by",
        "face_up",
        "looked",
        "opened",
        "suits",
        "trumps",
        "turned",
    )

    def __init__(
        self,
        dealt: Dealt,
        drawn_by: tuple[int | None, ...],
        discarders: tuple[int, ...],
        discards: tuple[Any, ...],
        trumps: list[int],
        suits: list[int],
    ) -> None:
        self.dealt: Final = dealt
        # The seat that has taken each card of the talon.
        self.drawn_by: Final = drawn_by
        # Each discard's seat, and its move.
        self.discarders: Final = discarders
        self.discards: Final = discards
        # Each seat's hand.
        self.trumps: Final = trumps
        self.suits: Final = suits
        # Bits for the discards that all have seen, the places that all have seen, and the seats
        # whose hands lie open; and the places that each seat has looked at alone.
        self.face_up: i64 = 0
        self.turned: i64 = 0
        self.opened: i64 = 0
        self.looked: tuple[int, ...] = ()
        self._sights: list[Sight | None] | None = None

    @property
    def talon(self) -> tuple[Card, ...]:
        """The talon as dealt, from the top."""
        return self.dealt.stock

    def bits(self, seat: int) -> int:
        """Return the bits of what *seat* holds."""
        return self.trumps[seat] | self.suits[seat] << TRUMP_BITS

    def hand(self, seat: int) -> CardSet:
        """Return what *seat* holds."""
        return card_set(self.bits(seat))

    def discard_of(self, seat: int) -> CardSet:
        """Return what *seat* has discarded."""
        bits = 0
        for index in range(len(self.discarders)):
            if self.discarders[index] == seat:
                bits |= 1 << int(self.discards[index].card._value_)
        return card_set(bits)

    def holder(self, card: Card | None) -> int | None:
        """Return the seat that holds *card*; None if it is in the talon or in a discard."""
        if card is not None:
            value: i64 = card._value_
            for seat in range(len(self.trumps)):
                if holds(self.trumps[seat], self.suits[seat], value):
                    return seat
        return None

    def lacking(self, trumps: int) -> list[int]:
        """Return the seats that hold none of a mask of *trumps*."""
        return [seat for seat in range(len(self.trumps)) if not self.trumps[seat] & trumps]

    def drawing(self, seat: int, places: Iterable[int]) -> "Cards":
        """Return the cards once *seat* has taken these *places* of the talon into its hand."""
        drawn_by, trumps, suits = list(self.drawn_by), self.trumps.copy(), self.suits.copy()
        for place in places:
            drawn_by[place] = seat
            _toggle(trumps, suits, seat, self.dealt.stock[place]._value_)
        after = Cards(self.dealt, tuple(drawn_by), self.discarders, self.discards, trumps, suits)
        return after._seen_like(self)

    def discarding(self, seat: int, discard: Any, face_up: bool) -> "Cards":
        """Return the cards once *seat* has made the move *discard*."""
        trumps, suits = self.trumps.copy(), self.suits.copy()
        _toggle(trumps, suits, seat, discard.card._value_)
        seats, moves = (*self.discarders, seat), (*self.discards, discard)
        after = Cards(self.dealt, self.drawn_by, seats, moves, trumps, suits)._seen_like(self)
        if face_up:
            after.face_up |= 1 << len(self.discards)
        return after

    def turning(self, places: Iterable[int]) -> "Cards":
        """Return the cards once everyone has seen these *places* of the talon."""
        after = self._copy()
        after.turned |= mask_of(places)
        return after

    def looking(self, seat: int, places: Iterable[int]) -> "Cards":
        """Return the cards once *seat* alone has seen these *places* of the talon."""
        after, looked = self._copy(), list(self.looked) or [0] * len(self.trumps)
        looked[seat] |= mask_of(places)
        after.looked = tuple(looked)
        return after

    def opening(self, seats: Iterable[int]) -> "Cards":
        """Return the cards once these *seats* have laid their hands open."""
        after = self._copy()
        after.opened |= mask_of(seats)
        return after

    def turning_discards(self, cards: CardSet) -> "Cards":
        """Return the cards once those of the discards that are in *cards* are face up."""
        after = self._copy()
        for index in range(len(self.discards)):
            if self.discards[index].card in cards:
                after.face_up |= 1 << index
        return after

    def redealt(self, dealt: Dealt, discards: tuple[Any, ...]) -> "Cards":
        """Return another deal at the same point, given all the *discards* that it will have."""
        trumps, suits = dealt.trumps.copy(), dealt.suits.copy()
        for place in range(len(self.drawn_by)):
            drawer = self.drawn_by[place]
            if drawer is not None:
                _toggle(trumps, suits, drawer, dealt.stock[place]._value_)
        made = discards[: len(self.discarders)]
        for index in range(len(made)):
            _toggle(trumps, suits, self.discarders[index], made[index].card._value_)
        return Cards(dealt, self.drawn_by, self.discarders, made, trumps, suits)._seen_like(self)

    def sight(self, seat: int | None, turned: i64, face_up: i64) -> "Sight":
        """Return what *seat* has seen, with further places *turned* and discards *face_up*."""
        sights = self._sights
        if sights is None:
            sights = self._sights = [None] * (len(self.trumps) + 1)
        index = -1 if seat is None else seat
        turned |= self.turned
        if self.looked and seat is not None:
            turned |= self.looked[seat]
        face_up |= self.face_up
        sight = sights[index]
        if sight is None or sight.turned != turned or sight.face_up != face_up:
            sight = sights[index] = Sight(self, index, turned, face_up)
        return sight

    def _copy(self) -> "Cards":
        return Cards(
            self.dealt, self.drawn_by, self.discarders, self.discards, self.trumps, self.suits
        )._seen_like(self)

    def _seen_like(self, other: "Cards") -> "Cards":
        self.face_up, self.turned = other.face_up, other.turned
        self.opened, self.looked = other.opened, other.looked
        return self


def as_dealt(dealt: Dealt) -> Cards:
    """Return the cards before any move."""
    return Cards(dealt, (None,) * len(dealt.stock), (), (), dealt.trumps, dealt.suits)


def mask_of(numbers: Iterable[int]) -> i64:
    """Return a mask with a bit for each of some seats or places."""
    mask: i64 = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def _toggle(trumps: list[int], suits: list[int], seat: int, card: int) -> None:
    if card < TRUMP_BITS:
        trumps[seat] ^= 1 << card
    else:
        suits[seat] ^= 1 << (card - TRUMP_BITS)


@final
class Sight:
    """What one seat has seen of the talon and the discards. A view keeps it, and not the cards."""

    __slots__ = ("discards", "drawn_by", "face_up", "talon", "turned")

    def __init__(self, cards: Cards, seat: int, turned: i64, face_up: i64) -> None:
        self.turned: Final = turned
        self.face_up: Final = face_up
        self.drawn_by: Final = cards.drawn_by
        stock, drawn_by, discards = cards.dealt.stock, cards.drawn_by, cards.discards
        self.talon: Final[tuple[Any, ...]] = tuple(
            [
                stock[n] if turned >> n & 1 or drawn_by[n] == seat else None
                for n in range(len(stock))
            ]
        )
        self.discards: Final[tuple[Any, ...]] = tuple(
            [
                discards[n] if face_up >> n & 1 or cards.discarders[n] == seat else None
                for n in range(len(discards))
            ]
        )


@final
class Mover:
    """The seat on turn and its own cards: all that a stage may use to list or refuse a move."""

    __slots__ = ("_cards", "seat")

    def __init__(self, cards: Cards, seat: int) -> None:
        self._cards: Final = cards
        self.seat: Final = seat

    @property
    def bits(self) -> int:
        """The bits of :attr:`hand`."""
        return self._cards.bits(self.seat)

    @property
    def hand(self) -> CardSet:
        """What it holds before it plays a card."""
        return self._cards.hand(self.seat)

    @property
    def dealt(self) -> CardSet:
        """What it was dealt."""
        return card_set(self._cards.dealt.hand(self.seat))

    @property
    def discard(self) -> CardSet:
        """What it has discarded."""
        return self._cards.discard_of(self.seat)

    def holds(self, card: Card | None) -> bool:
        """Say whether *card* is in its hand."""
        cards, seat = self._cards, self.seat
        return card is not None and holds(cards.trumps[seat], cards.suits[seat], card._value_)

    def discarded(self, card: Card) -> bool:
        """Say whether *card* is in its discard."""
        cards = self._cards
        for index in range(len(cards.discarders)):
            if cards.discarders[index] == self.seat and cards.discards[index].card is card:
                return True
        return False


def less_barred(cards: int, bars: Iterable[Any]) -> int:
    """Return the bits of *cards*, less the set that each of *bars* starts with."""
    for bar in bars:
        cards &= ~int(bar[0].bits)
    return cards


def naming_unbarred(moves: dict[Card, Any], cards: int, bars: Iterable[Any]) -> tuple[Any, ...]:
    """Return the one of *moves* for each of the bits of *cards* that nothing *bars*."""
    return tuple([moves[card] for card in unpack_bits(less_barred(cards, bars))])
