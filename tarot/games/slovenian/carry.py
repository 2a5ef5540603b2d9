"""What one deal leaves to the next."""

from typing import Final, final

import attrs

from tarot._engine.carry import BY_SEAT
from tarot._support.checks import check_digits, check_fields
from tarot.errors import InvalidValueError
from tarot.games.slovenian.options import Options
from tarot.games.slovenian.scoring import Score
from tarot.games.slovenian.tally import check_radelci

UNUSED_RADELC: Final = -100


@final
@attrs.frozen(kw_only=True)
class Carry:
    """The scoresheet between two deals, as far as the next one depends on it."""

    radelci: tuple[int, ...] = attrs.field(metadata=BY_SEAT)
    """How many radelci each seat has yet to cancel."""
    totals: tuple[int, ...] = attrs.field(metadata=BY_SEAT)
    """Each seat's running score."""
    compulsory_klop: bool = False
    """Whether the next deal is a klop unless someone bids solo brez or higher."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        for number in self.radelci + self.totals:
            check_digits("each number of a carry", number, 150)


def check_under(carry: Carry, rules: Options) -> None:
    """Raise if *carry* has something that *rules* do without."""
    check_radelci(carry.radelci, rules)
    if carry.compulsory_klop and not rules.compulsory_klop:
        raise InvalidValueError("these rules force no klop: see the option 'compulsory_klop'")


def after(carry: Carry, score: Score | None, rules: Options) -> Carry:
    """Return the carry once a deal has this *score*, or none because a hand had no trump."""
    if score is None:
        return attrs.evolve(carry, compulsory_klop=rules.compulsory_klop)
    totals = tuple(map(sum, zip(carry.totals, score.scores, strict=True)))
    # A total must come to 0: everyone starts there, and a defender can stay there for long.
    zeroed = any(old and not new for old, new in zip(carry.totals, totals, strict=True))
    return Carry(
        radelci=score.radelci, totals=totals, compulsory_klop=zeroed and rules.compulsory_klop
    )
