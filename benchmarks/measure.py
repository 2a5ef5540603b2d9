"""Timing beside a peer: short rounds, interleaved, in CPU time, with the collector on."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

# Does one short round of work, and returns how many units (moves, say) that was.
Round = Callable[[], int]


class Ratio(NamedTuple):
    """Our rate over the peer's, taken round by round."""

    ours: float
    theirs: float
    median: float
    low: float
    high: float

    def __str__(self) -> str:
        return (
            f"{self.median:.2f}x (quartiles {self.low:.2f} to {self.high:.2f}; "
            f"{self.ours:,.0f} against {self.theirs:,.0f} a second)"
        )


def rate(work: Round) -> float:
    start = time.process_time()
    units = work()
    return units / (time.process_time() - start)


def compare(ours: Round, theirs: Round, rounds: int = 41) -> Ratio:
    ours(), theirs()
    pairs = [(rate(ours), rate(theirs)) for _ in range(rounds)]
    low, median, high = statistics.quantiles([a / b for a, b in pairs], n=4)
    return Ratio(*map(statistics.median, zip(*pairs, strict=True)), median, low, high)
