"""The pack of Mitigati, what can be declared, and the options of a table."""

from typing import Final, final

import attrs

from tarot._support.checks import check_range
from tarot._support.enums import Term
from tarot.cards import CardSet
from tarot.tricks.options import FixedTable
from tarot.tricks.packs import KINGS
from tarot.tricks.piedmont import ANGEL, BAGATTO, FOOL, piedmontese

PLAYERS: Final = 3
HAND_SIZE: Final = 25

PACK: Final = piedmontese(fool=5)
MITIGATI: Final = CardSet([ANGEL, BAGATTO, FOOL])
HONOURS: Final = KINGS | MITIGATI

_LARGEST_VALUE: Final = 1_000_000


@final
class Holding(Term):
    """What can be declared."""

    ONORI = "onori"
    """Three or more honours. Only their number is told."""
    TRIONFI = "trionfi"
    """Ten or more trumps, the Fool included. They are shown."""
    MITIGATI = "mitigati"
    """The Angel, the Bagatto and the Fool."""


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Mitigati."""

    _TABLE = "Mitigati", PLAYERS, PACK, HAND_SIZE

    players: int = PLAYERS
    """Always 3."""
    mitigati_value: int = 10
    """What each opponent pays for Mitigati. Some places paid 30."""
    bagatto_last: int = 30
    """What each opponent pays when the Bagatto wins the last trick. The other reading is 15."""
    stake: int = 10
    """What a player under 26 points pays to each who is not."""
    optional_declarations: bool = False
    """Whether each declares what he likes, in a turn of his own."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        for name in ("mitigati_value", "bagatto_last", "stake"):
            check_range(name, getattr(self, name), _LARGEST_VALUE, least=1)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together: each alone."""
        return (0,), (1,), (2,)
