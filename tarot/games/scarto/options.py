"""The pack and the table of Scarto."""

from typing import Final

import attrs

from tarot.tricks.options import FixedTable
from tarot.tricks.piedmont import piedmontese

PLAYERS: Final = 3
HAND_SIZE: Final = 25

PACK: Final = piedmontese(fool=4)


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Scarto. There is nothing to choose."""

    _TABLE = "Scarto", PLAYERS, PACK, HAND_SIZE

    players: int = PLAYERS
    """Always 3."""
