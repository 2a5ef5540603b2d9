"""What a scorekeeper writes down of a deal of Scarto."""

from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot.errors import InvalidValueError, quote
from tarot.games.scarto.options import PLAYERS

PACK_POINTS: Final = 78


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count at the end of a deal."""

    points: tuple[int, ...]
    """Each seat's card points. They add up to 78."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if len(self.points) != PLAYERS or min(self.points) < 0:
            raise InvalidValueError("points must be three counts, none of them below 0")
        if (total := sum(self.points)) != PACK_POINTS:
            raise InvalidValueError(f"the points add up to {quote(total)}, not {PACK_POINTS}")
