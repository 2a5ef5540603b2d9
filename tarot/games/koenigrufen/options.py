"""The pack and the table of Königrufen."""

from typing import Final

import attrs

from tarot._engine.options import options_repr
from tarot._support.checks import check_fields
from tarot.errors import InvalidValueError, quote
from tarot.tricks.packs import Pack, fool_high

PLAYERS: Final = 4
TRICKS: Final = 12
TALON_SIZE: Final = 6
HALF: Final = TALON_SIZE // 2

PACK: Final = fool_high(pips=4)


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """A table of Königrufen. The tournament rules leave nothing to choose."""

    players: int = PLAYERS
    """Always 4. A fifth player deals and sits out, which is for a match to arrange."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.players != PLAYERS:
            raise InvalidValueError(f"Königrufen is for 4 players, not {quote(self.players)}")

    @property
    def pack(self) -> Pack:
        """The cards in use: 54."""
        return PACK

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return TRICKS

    def __repr__(self) -> str:
        return options_repr(self)
