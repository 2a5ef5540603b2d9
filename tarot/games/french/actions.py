"""The moves of French Tarot, and their text."""

import functools
from typing import Final, TypeAlias, final

import attrs

from tarot._terms import Term
from tarot.cards import PACK, SUIT_CARDS, Card
from tarot.errors import ParseError, quote, wrong_type
from tarot.games.french import moves
from tarot.games.french.options import (
    Contract,
    Handful,
    Handfuls,
    Misere,
    MiserePayment,
    Options,
    Slams,
)


@final
class Pass(Term):
    """The type of :data:`PASS`."""

    PASS = "pass"


PASS: Final = Pass.PASS


@final
class Slam(Term):
    """The taker's answer, once the discard is made, to whether he announces a slam."""

    DECLINE = "no-slam"
    ANNOUNCE = "slam"


@attrs.frozen
class _WithCard:
    card: Card

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.card, Card):
            raise wrong_type("card", "a Card", self.card)

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.card}"


@final
class Call(_WithCard):
    """Call the holder of *card* as partner."""

    __slots__ = ()


@final
class Discard(_WithCard):
    """Put *card* into the discard."""

    __slots__ = ()


@final
class Show(_WithCard):
    """Show *card* as part of the handful just declared."""

    __slots__ = ()


Move: TypeAlias = Pass | Contract | Call | Discard | Slam | Handful | Show | Misere | Card

# Made once, so that listing moves allocates nothing and `in` finds them by identity.
CALLS: Final = {card: Call(card) for card in PACK}
DISCARDS: Final = {card: Discard(card) for card in PACK}
SHOWS: Final = {card: Show(card) for card in PACK}


@functools.lru_cache(maxsize=64)
def all_moves(rules: Options) -> tuple[Move, ...]:
    """Return every move that can be legal under *rules*, in the order of legal moves."""
    handfuls = rules.handfuls is Handfuls.SHOWN
    return (
        PASS,
        *rules.contracts,
        *(CALLS[card] for card in moves.callable_cards(SUIT_CARDS, rules)),
        *(DISCARDS[card] for card in moves.PLAIN_DISCARDS | moves.TRUMP_DISCARDS),
        *(Slam if rules.slams is Slams.SCORED else ()),
        *PACK,
        *(Handful if handfuls else ()),
        *(SHOWS[card] for card in moves.TRUMPS_AND_EXCUSE if handfuls),
        *(Misere if rules.misere is not MiserePayment.NONE else ()),
    )


def parse_move(text: str) -> Move:
    """Read a move, legal or not: playing it is what explains why a king cannot be discarded."""
    if not isinstance(text, str):
        raise wrong_type("a move's text", "text", text)
    move = _by_text().get(_normal(text))
    if move is None:
        raise ParseError(
            f"{quote(text)} is not a move of French Tarot: write a card (HK, T21, EX), pass, "
            "a contract (garde-sans), call HK, discard H2, slam, no-slam, handful simple, "
            "show T5 or misere trumps"
        )
    return move


@functools.cache
def _by_text() -> dict[str, Move]:
    words: tuple[Move, ...] = (PASS, *Contract, *Slam, *Handful, *Misere, *PACK)
    every = (*words, *CALLS.values(), *DISCARDS.values(), *SHOWS.values())
    return {_normal(str(move)): move for move in every}


def _normal(text: str) -> str:
    return " ".join(text.lower().replace("-", " ").replace("_", " ").replace("è", "e").split())
