"""The 78 cards. A card is an identity: its strength, value and name belong elsewhere."""

from enum import Enum
from typing import Final, NoReturn, cast, final

from tarot.errors import InvalidValueError, ParseError, quote, wrong_type


@final
class Suit(Enum):
    """One of the four plain suits. Its value is its letter in a card's code."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    def __repr__(self) -> str:
        return f"Suit.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InvalidValueError(f"a suit's letter is S, H, D or C, not {quote(value)}")


@final
class Rank(Enum):
    """What is printed on a suit card, from 1 to 14. Games disagree on which beats which."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    KNIGHT = 12
    QUEEN = 13
    KING = 14

    def __repr__(self) -> str:
        return f"Rank.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InvalidValueError(f"ranks run from 1 to 14, not {quote(value)}")


class _Pictured:
    """Gives a card its notebook picture. Before Python 3.13, an enum cannot define _repr_svg_."""

    def _repr_svg_(self) -> str:
        from tarot.svg import card

        return card(cast("Card", self))


@final
class Card(_Pictured, Enum):
    """A card of the tarot pack. ``str(card)`` is its code, and its value its place in the pack.

    >>> Card.parse("hk"), str(Card.TRUMP_9), str(Card.KNIGHT_OF_CLUBS)
    (Card.KING_OF_HEARTS, 'T9', 'CN')
    """

    _value_: int

    EXCUSE = 0
    TRUMP_1 = 1
    TRUMP_2 = 2
    TRUMP_3 = 3
    TRUMP_4 = 4
    TRUMP_5 = 5
    TRUMP_6 = 6
    TRUMP_7 = 7
    TRUMP_8 = 8
    TRUMP_9 = 9
    TRUMP_10 = 10
    TRUMP_11 = 11
    TRUMP_12 = 12
    TRUMP_13 = 13
    TRUMP_14 = 14
    TRUMP_15 = 15
    TRUMP_16 = 16
    TRUMP_17 = 17
    TRUMP_18 = 18
    TRUMP_19 = 19
    TRUMP_20 = 20
    TRUMP_21 = 21

    ACE_OF_SPADES = 22
    TWO_OF_SPADES = 23
    THREE_OF_SPADES = 24
    FOUR_OF_SPADES = 25
    FIVE_OF_SPADES = 26
    SIX_OF_SPADES = 27
    SEVEN_OF_SPADES = 28
    EIGHT_OF_SPADES = 29
    NINE_OF_SPADES = 30
    TEN_OF_SPADES = 31
    JACK_OF_SPADES = 32
    KNIGHT_OF_SPADES = 33
    QUEEN_OF_SPADES = 34
    KING_OF_SPADES = 35

    ACE_OF_HEARTS = 36
    TWO_OF_HEARTS = 37
    THREE_OF_HEARTS = 38
    FOUR_OF_HEARTS = 39
    FIVE_OF_HEARTS = 40
    SIX_OF_HEARTS = 41
    SEVEN_OF_HEARTS = 42
    EIGHT_OF_HEARTS = 43
    NINE_OF_HEARTS = 44
    TEN_OF_HEARTS = 45
    JACK_OF_HEARTS = 46
    KNIGHT_OF_HEARTS = 47
    QUEEN_OF_HEARTS = 48
    KING_OF_HEARTS = 49

    ACE_OF_DIAMONDS = 50
    TWO_OF_DIAMONDS = 51
    THREE_OF_DIAMONDS = 52
    FOUR_OF_DIAMONDS = 53
    FIVE_OF_DIAMONDS = 54
    SIX_OF_DIAMONDS = 55
    SEVEN_OF_DIAMONDS = 56
    EIGHT_OF_DIAMONDS = 57
    NINE_OF_DIAMONDS = 58
    TEN_OF_DIAMONDS = 59
    JACK_OF_DIAMONDS = 60
    KNIGHT_OF_DIAMONDS = 61
    QUEEN_OF_DIAMONDS = 62
    KING_OF_DIAMONDS = 63

    ACE_OF_CLUBS = 64
    TWO_OF_CLUBS = 65
    THREE_OF_CLUBS = 66
    FOUR_OF_CLUBS = 67
    FIVE_OF_CLUBS = 68
    SIX_OF_CLUBS = 69
    SEVEN_OF_CLUBS = 70
    EIGHT_OF_CLUBS = 71
    NINE_OF_CLUBS = 72
    TEN_OF_CLUBS = 73
    JACK_OF_CLUBS = 74
    KNIGHT_OF_CLUBS = 75
    QUEEN_OF_CLUBS = 76
    KING_OF_CLUBS = 77

    # Members are singletons, and Enum's own hash runs in Python.
    __hash__ = object.__hash__

    @classmethod
    def parse(cls, code: str) -> "Card":
        """Return the card with this code, in either letter case."""
        if not isinstance(code, str):
            raise wrong_type("a card's code", "text", code)
        card = BY_CODE.get(code.strip().upper())
        if card is None:
            raise ParseError(
                f"{quote(code)} is not a card: write EX, T1 to T21, "
                "or a suit (S, H, D, C) and then a rank (1 to 10, J, N, Q, K)"
            )
        return card

    @classmethod
    def of(cls, suit: Suit, rank: Rank) -> "Card":
        """Return the suit card of this *suit* and *rank*."""
        if not isinstance(suit, Suit) or not isinstance(rank, Rank):
            raise wrong_type("a suit card", "a Suit and a Rank", (suit, rank))
        return BY_CODE[suit.value + _RANK_CODES[rank.value - 1]]

    @property
    def suit(self) -> Suit | None:
        """The suit; ``None`` for a trump or the Excuse."""
        return _FACES[self._value_][0]

    @property
    def rank(self) -> Rank | None:
        """The rank; ``None`` for a trump or the Excuse."""
        return _FACES[self._value_][1]

    @property
    def number(self) -> int | None:
        """A trump's number, 0 for the Excuse, and ``None`` for a suit card."""
        return self._value_ if self._value_ < FIRST_SUIT_CARD else None

    def __str__(self) -> str:
        return CODES[self._value_]

    def __repr__(self) -> str:
        return f"Card.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InvalidValueError(
            f"no card has the value {quote(value)}: values run from 0 to 77, "
            "and Card.parse reads a code"
        )


FIRST_SUIT_CARD: Final = 22
CARDS: Final = tuple(Card)

_RANK_CODES: Final = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K")
CODES: Final = (
    "EX",
    *(f"T{number}" for number in range(1, FIRST_SUIT_CARD)),
    *(suit.value + rank for suit in Suit for rank in _RANK_CODES),
)
_FACES: Final[tuple[tuple[Suit | None, Rank | None], ...]] = (
    *[(None, None)] * FIRST_SUIT_CARD,
    *((suit, rank) for suit in Suit for rank in Rank),
)
BY_CODE: Final = dict(zip(CODES, CARDS, strict=True))


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read codes separated by spaces or commas, keeping their order. No card may come twice.

    >>> parse_cards("H10 T9")
    (Card.TEN_OF_HEARTS, Card.TRUMP_9)
    """
    if not isinstance(text, str):
        raise wrong_type("a list of codes", "text", text)
    cards: dict[Card, None] = {}
    for code in text.replace(",", " ").split():
        card = BY_CODE[upper] if (upper := code.upper()) in BY_CODE else Card.parse(code)
        if card in cards:
            raise ParseError(f"{card} is there twice")
        cards[card] = None
    return tuple(cards)
