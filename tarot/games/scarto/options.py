"""The pack and the table of Scarto."""

from typing import Final

import attrs

from tarot._engine.options import options_repr
from tarot._support.checks import check_fields
from tarot.cards import TRUMPS, Card
from tarot.errors import InvalidValueError, quote
from tarot.tricks.packs import COURT_VALUES, Pack

ANGEL: Final = Card.TRUMP_20
BAGATTO: Final = Card.TRUMP_1
FOOL: Final = Card.EXCUSE

PLAYERS: Final = 3
TALON_SIZE: Final = 3

PACK: Final = Pack(
    trumps=(ANGEL, *reversed(TRUMPS - {ANGEL}), FOOL),
    pips=10,
    values={**COURT_VALUES, ANGEL: 5, BAGATTO: 5, FOOL: 4},
)


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """A table of Scarto. There is nothing to choose."""

    players: int = PLAYERS
    """Always 3."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.players != PLAYERS:
            raise InvalidValueError(f"Scarto is for 3 players, not {quote(self.players)}")

    @property
    def pack(self) -> Pack:
        """The cards in use: all 78."""
        return PACK

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return (len(PACK.cards) - TALON_SIZE) // PLAYERS

    def __repr__(self) -> str:
        return options_repr(self)
