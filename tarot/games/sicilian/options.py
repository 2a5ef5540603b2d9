"""The Sicilian pack with its names, what can be bid, and the options of a table."""

from typing import Final

import attrs

from tarot._support.enums import Term
from tarot.cards import TRUMPS, Card, CardSet, Rank, Suit
from tarot.tricks.core.cards import KINGS
from tarot.tricks.names import PIPS, CardNamer, numbered
from tarot.tricks.options import FixedTable
from tarot.tricks.packs import COURT_VALUES, Pack
from tarot.words import Printing, Words

PLAYERS: Final = 3

# Giove, the Picciotti and the Fuggitivo count 10. The other top trumps (Arie) count 5.
_TENS: Final = CardSet.parse("T21 T2 EX")
_FIVES: Final = CardSet.parse("T17 T18 T19 T20")
HONOURS: Final = _TENS | _FIVES | KINGS


def _suit(suit: Suit) -> list[Card]:
    lowest = 4 if suit is Suit.DIAMONDS else 5
    return [Card.of(suit, rank) for rank in reversed(Rank) if rank.value >= lowest]


PACK: Final = Pack.from_order(
    [(*reversed(TRUMPS), Card.EXCUSE), *map(_suit, Suit)],
    {**COURT_VALUES, **dict.fromkeys(_TENS, 10), **dict.fromkeys(_FIVES, 5)},
)

# A trump's printed number is one less than its code.
_PICTURES: Final = (
    *("Picciotti", "Imperatrice", "Imperatore", "Costanza", "Temperanza", "Fortezza", "Giustizia"),
    *("Amore", "Carro", "Ruota", "Appeso", "Tempo", "Morte", "Vascello", "Torre", "Stella"),
    *("Luna", "Sole", "Palla", "Giove"),
)
NAMES: Final = CardNamer(
    PACK,
    trumps=("Fuggitivo", "Miseria", *numbered(_PICTURES, range(1, 21))),
    suits=("spade", "coppe", "oro", "mazze"),
    ranks=("Asso", *PIPS, "Donna", "Cavallo", "Regina", "Re"),
    pattern="{rank} di {suit}",
    courts="D C Rg Re",
)
PRINTING: Final = Printing(("Mis", *map(str, range(1, 21))), latin=True)


class Contract(Term):
    """A contract, and the move that bids it."""

    CHIAMO = "chiamo"
    """Each plays for himself."""
    SOLO = "solo"
    """One plays against the other two."""


class Claim(Term):
    """What the first player may say once his chiamo is overcalled."""

    SOLO_IO = "solo-io"
    """Take over the solo."""


class DiscardRule(Term):
    """What the taker may discard. It is never a card worth 5 or 10."""

    FREE = "free"
    BLANKS = "blanks"
    """Only cards worth 1, while he has one."""
    LAST_RESORT = "last-resort"
    """A trump only when no suit card may go."""


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Sicilian tarocchi."""

    _TABLE = "Sicilian tarocchi", PLAYERS, PACK, 20

    players: int = PLAYERS
    """Always 3."""
    discard: DiscardRule = DiscardRule.FREE
    double_cappotto: bool = False
    """Whether the scores are doubled when a soloist wins every trick."""


GAME_WORDS: Final = Words(
    title="Sicilian Tarocchi",
    talon="Monte",
    moves={
        "chiamo": ("Chiamo: each plays alone", "{player} said chiamo"),
        "solo-io": ("Solo io: take the solo yourself", "{player} said solo io"),
    },
)
