"""The moves of French Tarot, and their text."""

import functools
from typing import Final, TypeAlias, final

from tarot._support.enums import Term
from tarot.cards import PACK, SUIT_CARDS, Card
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
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard, Pass, WithCard
from tarot.tricks.vocabulary import Vocabulary


@final
class Slam(Term):
    """The taker's answer, once the discard is made, to whether he announces a slam."""

    DECLINE = "no-slam"
    ANNOUNCE = "slam"


@final
class Show(WithCard):
    """Show *card* as part of the handful just declared."""

    __slots__ = ()


Move: TypeAlias = Pass | Contract | Call | Discard | Slam | Handful | Show | Misere | Card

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


def _every_move() -> tuple[Move, ...]:
    words: tuple[Move, ...] = (PASS, *Contract, *Slam, *Handful, *Misere, *PACK)
    return (*words, *CALLS.values(), *DISCARDS.values(), *SHOWS.values())


VOCABULARY: Final = Vocabulary(
    "French Tarot",
    _every_move,
    "a card (HK, T21, EX), pass, a contract (garde-sans), call HK, discard H2, slam, no-slam, "
    "handful simple, show T5 or misere trumps",
)
