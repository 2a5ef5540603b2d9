"""The moves of Tarto, and their text."""

import functools
from typing import Final, TypeAlias, final

import attrs

from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.cards import Card
from tarot.errors import ParseError, quote, wrong_type


@final
@attrs.frozen
class Table:
    """Lay the major *card* face up, starting a stack of your own."""

    card: Card

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"table {self.card}"


@final
@attrs.frozen
class Stack:
    """Put the minor *card* on the stack of the major *onto*, whoever owns it."""

    card: Card
    onto: Card

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"stack {self.card} {self.onto}"


@final
class End(Term):
    """The type of :data:`END`."""

    END = "end"


END: Final = End.END

Move: TypeAlias = Table | Stack | End

# Each move is made once, so that `in` finds it by identity.
table: Final = functools.cache(Table)
stack: Final = functools.cache(Stack)


def parse_move(text: str) -> Move:
    """Read a move, legal or not: playing it is what explains why a minor cannot be tabled."""
    if not isinstance(text, str):
        raise wrong_type("a move's text", "text", text)
    match text.lower().split():
        case ["end"]:
            return END
        case ["table", card]:
            return table(Card.parse(card))
        case ["stack", card, onto]:
            return stack(Card.parse(card), Card.parse(onto))
    raise ParseError(f"{quote(text)} is not a move of Tarto: write table T4, stack C2 T4 or end")
