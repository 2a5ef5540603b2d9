"""Progress through a series of deals, shown on a terminal and nowhere else."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from tarot._support.extras import require
from tarot.errors import MissingExtraError


def meter(deals: int) -> contextlib.AbstractContextManager[Callable[[int], object] | None]:
    """Return a block that gives a function of the deals finished, and leaves the line clear."""
    if not sys.stderr.isatty():
        return contextlib.nullcontext()
    try:
        require("tqdm", "progress")
    except MissingExtraError:
        return _counter(deals)
    return _bar(deals)


@contextlib.contextmanager
def _bar(deals: int) -> Iterator[Callable[[int], object]]:
    with require("tqdm", "progress").tqdm(total=deals, unit=" deals", leave=False) as bar:
        yield lambda done: bar.update(done - bar.n)


@contextlib.contextmanager
def _counter(deals: int) -> Iterator[Callable[[int], object]]:
    def line(done: int) -> str:
        return f"{done:,} of {deals:,} deals"

    def show(done: int) -> None:
        print(f"\r{line(done)}", end="", file=sys.stderr, flush=True)

    show(0)
    try:
        yield show
    finally:
        width = len(f"{line(deals)}^C")  # The terminal echoes an interrupt after the count.
        print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)
