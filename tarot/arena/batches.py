"""Sharing out a series of deals among an executor's workers."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from typing import Final, TypeVar

_T = TypeVar("_T")

_IN_FLIGHT: Final = 256
_LARGEST: Final = 20


def in_order(
    work: Callable[[range], _T], deals: int, executor: Executor | None
) -> Generator[_T, None, None]:
    """Yield the *work* on each batch of the deals numbered from 1.

    Keeping to their order means that the first failure is the same one on every executor.
    """
    size = 1 if executor is None else min(max(deals // _IN_FLIGHT, 1), _LARGEST)
    batches = (range(first, min(first + size, deals + 1)) for first in range(1, deals + 1, size))
    if executor is None:
        yield from map(work, batches)
        return
    pending: deque[Future[_T]] = deque()
    try:
        for batch in batches:
            if len(pending) == _IN_FLIGHT:
                yield pending.popleft().result()
            pending.append(executor.submit(work, batch))
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
