"""The base of the options of a game that has one pack and one size of table."""

from typing import TYPE_CHECKING, Any, ClassVar, cast

from tarot._engine.options import options_repr
from tarot._support.checks import check_fields
from tarot.errors import InvalidValueError, quote
from tarot.tricks.packs import Pack


class FixedTable:
    """A mixin for an attrs class whose first field is ``players``."""

    __slots__ = ()

    # The game's name, its number of players, its pack, and the size of a hand.
    _TABLE: ClassVar[tuple[str, int, Pack, int]]

    if TYPE_CHECKING:

        @property
        def players(self) -> int:
            """The number of seats."""

    def __attrs_post_init__(self) -> None:
        check_fields(cast("Any", self))
        game, seats, _, _ = self._TABLE
        if self.players != seats:
            raise InvalidValueError(f"{game} is for {seats} players, not {quote(self.players)}")

    @property
    def pack(self) -> Pack:
        """The cards in use."""
        return self._TABLE[2]

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return self._TABLE[3]

    def __repr__(self) -> str:
        return options_repr(cast("Any", self))


class FixedTeams(FixedTable):
    """The options of a game with no taker."""

    __slots__ = ()

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together. Three play alone, and four in facing pairs."""
        return ((0, 2), (1, 3)) if self.players == 4 else ((0,), (1,), (2,))
