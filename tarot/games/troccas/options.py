"""The pack of Troccas, and the options of a table."""

from typing import Final, final

import attrs

from tarot._support.enums import Term
from tarot.cards import TRUMPS, Card
from tarot.tricks.core.partners import PARTNERS_OPPOSITE
from tarot.tricks.options import FixedTable
from tarot.tricks.packs import COURT_VALUES, KINGS, TRULL, Pack

PLAYERS: Final = 4
HAND_SIZE: Final = 19

HONOURS: Final = KINGS | TRULL

PACK: Final = Pack(
    trumps=(*reversed(TRUMPS), Card.EXCUSE),
    pips=10,
    values={**COURT_VALUES, **dict.fromkeys(TRULL, 5)},
)


@final
class TrumpDiscard(Term):
    """When the dealer may discard a trump that is no honour. It is never shown."""

    FREE = "free"
    LAST_RESORT = "last-resort"
    """Only when no suit card may go, as in Piedmont."""


@final
class Trickless(Term):
    """What a side that wins no trick does with its Fool and its discard."""

    KEEPS = "keeps"
    GIVES_UP = "gives-up"
    """It gives up both and scores -36, as in Ottocento."""


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Troccas."""

    _TABLE = "Troccas", PLAYERS, PACK, HAND_SIZE

    players: int = PLAYERS
    """Always 4, with partners opposite."""
    trump_discard: TrumpDiscard = TrumpDiscard.FREE
    trickless: Trickless = Trickless.KEEPS

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together: 0 and 2, and 1 and 3."""
        return PARTNERS_OPPOSITE
