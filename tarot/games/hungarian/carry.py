"""What one deal of Hungarian Tarokk leaves to the next: the doubled rounds."""

from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot.errors import InvalidValueError, quote

# No table gets near it. It keeps the scores of bots that always pass within 64 bits.
MOST_ROUNDS: Final = 32


@final
@attrs.frozen(kw_only=True)
class Carry:
    """The doubled rounds in force.

    >>> Carry(doubled=(1, 4)).factor
    4
    """

    doubled: tuple[int, ...] = ()
    """For each round, how many deals it has still to run, this one included."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if len(self.doubled) > MOST_ROUNDS:
            raise InvalidValueError(f"at most {MOST_ROUNDS} doubled rounds can overlap")
        if min(self.doubled, default=1) < 1:
            raise InvalidValueError(
                f"a doubled round has at least 1 deal to run, not {quote(min(self.doubled))}"
            )

    @property
    def factor(self) -> int:
        """What the rounds multiply this deal's scores by."""
        return 1 << len(self.doubled)


def after_void(carry: Carry, deals: int) -> Carry:
    """Start a round of so many *deals*. The same player deals again, so no round has moved on."""
    return Carry(doubled=(*carry.doubled, deals)[-MOST_ROUNDS:]) if deals else carry


def after_score(carry: Carry) -> Carry:
    """Take one deal off each round."""
    return Carry(doubled=tuple(left - 1 for left in carry.doubled if left > 1))
