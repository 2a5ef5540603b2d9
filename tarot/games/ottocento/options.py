"""The Bolognese pack with its names, and the options of a table of Ottocento."""

from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_range, require
from tarot._support.enums import Term
from tarot.cards import Card, CardSet, Suit, parse_cards
from tarot.game import BY_SEAT
from tarot.tricks.core.cards import KINGS
from tarot.tricks.names import PIPS, CardNamer, numbered
from tarot.tricks.options import FixedTeams
from tarot.tricks.packs import COURT_VALUES, Pack
from tarot.words import Printing, Words

PLAYERS: Final = 4

MOORS: Final = CardSet.parse("T2 T3 T4 T5")
TAROCCHI: Final = CardSet.parse("EX T1 T20 T21")
HONOURS: Final = TAROCCHI | KINGS

_LARGEST_TARGET: Final = 100_000


def _suit(suit: Suit) -> tuple[Card, ...]:
    pips = "10 9 8 7 6 1" if suit in (Suit.SPADES, Suit.CLUBS) else "1 6 7 8 9 10"
    return parse_cards(" ".join(suit.name[0] + rank for rank in f"K Q N J {pips}".split()))


PACK: Final = Pack.from_order(
    [(*map(Card, range(21, 5, -1)), MOORS, Card.TRUMP_1, Card.EXCUSE), *map(_suit, Suit)],
    {**COURT_VALUES, **dict.fromkeys(TAROCCHI, 5)},
)

# Only the trumps from 5 to 16 have a printed number.
_NUMBERED: Final = (
    *("Amore", "Carro", "Virtù", "Giustizia", "Forza", "Roda", "Eremita", "Traditore", "Morte"),
    *("Diavolo", "Saetta", "Stella"),
)
NAMES: Final = CardNamer(
    PACK,
    trumps=(
        *("Matto", "Bégato", "Moro A", "Moro B", "Moro C", "Moro D"),
        *numbered(_NUMBERED, range(5, 17)),
        *("Luna", "Sole", "Mondo", "Angelo"),
    ),
    suits=("spade", "coppe", "danari", "bastoni"),
    ranks=("Asso", *PIPS, "Fante", "Cavallo", "Regina", "Re"),
    pattern="{rank} di {suit}",
    courts="F C Rg Re",
)
PRINTING: Final = Printing(
    ("Bég", *["Mor"] * 4, *map(str, range(5, 17)), "Lun", "Sol", "Mon", "Ang"), latin=True
)


class Declare(Term):
    """The type of :data:`DECLARE`."""

    DECLARE = "declare"


DECLARE: Final = Declare.DECLARE


class GoingOut(Term):
    """When a side that has reached the target wins."""

    END_OF_DEAL = "end-of-deal"
    DECLARATION = "declaration"
    """As soon as a declaration reaches the target. Each deal then needs a :class:`Carry`."""


@final
@attrs.frozen(kw_only=True)
class Carry:
    """The totals before a deal, at a table where a declaration can end the match."""

    totals: tuple[int, ...] = attrs.field(default=(0,) * PLAYERS, metadata=BY_SEAT)
    """Each seat's total."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        require(len(self.totals) == PLAYERS, "totals must be four, one for each seat")
        for total in self.totals:
            check_range("a total", total, 10**12)


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTeams):
    """A table of Ottocento."""

    _TABLE = "Ottocento", PLAYERS, PACK, 15

    players: int = PLAYERS
    """Always 4, with partners opposite."""
    target: int = 800
    """The total that wins a match, unless a number of deals is agreed."""
    going_out: GoingOut = GoingOut.END_OF_DEAL

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_range("target", self.target, _LARGEST_TARGET, least=1)


GAME_WORDS: Final = Words(
    title="Ottocento",
    terms={"declared": "declarations"},
    moves={"declare": ("Declare your combinations", "{player} chose to declare")},
    prompts={"declare": "Declare the combinations in your hand, or pass"},
)
