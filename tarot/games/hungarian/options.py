"""The pack and the table of Hungarian Tarokk."""

from typing import Final

import attrs

from tarot._engine.options import options_repr
from tarot._support.checks import check_fields
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, quote
from tarot.tricks.packs import TRULL, TRUMPS_AND_FOOL, Pack, fool_high

SKIZ: Final = Card.EXCUSE
XXI: Final = Card.TRUMP_21
XX: Final = Card.TRUMP_20
PAGAT: Final = Card.TRUMP_1

TAROKKS: Final = TRUMPS_AND_FOOL
HONOURS: Final = TRULL
HIGH_HONOURS: Final = CardSet([SKIZ, XXI])

PLAYERS: Final = 4
HAND_SIZE: Final = 9
TALON_SIZE: Final = 6

PACK: Final = fool_high(pips=1)


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """A table of Hungarian Tarokk."""

    players: int = PLAYERS
    """Always 4. A fifth at the table deals and sits out."""
    doubled_deals: int = PLAYERS
    """The length of the doubled round after a void deal: 4, 5 at a table of five, or 0 for none."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.players != PLAYERS:
            raise InvalidValueError(f"Hungarian Tarokk is for 4 players, not {quote(self.players)}")
        if self.doubled_deals not in (0, 4, 5):
            raise InvalidValueError(
                f"doubled_deals must be 4, 5 or 0, not {quote(self.doubled_deals)}"
            )

    @property
    def pack(self) -> Pack:
        """The cards in use: 42."""
        return PACK

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return HAND_SIZE

    def __repr__(self) -> str:
        return options_repr(self)
