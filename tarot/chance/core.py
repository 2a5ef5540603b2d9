"""Turning a large number into an order. Compiled."""

from typing import Any, Final, TypeVar

from mypy_extensions import i64

_T = TypeVar("_T")

# Below this, a product can take one more factor of up to 127 and still fit a machine word.
_ROOM: Final = 1 << 55


def take_by(number: int, left: list[_T], count: i64) -> list[_T]:
    """Take *count* items from *left*, each by ``number, index = divmod(number, len(left))``.

    Dividing a large number is slow, so each division yields a machine word for several items.
    """
    order: list[Any] = [None] * int(count)
    total: i64 = len(left)
    size, last = total, total - count
    while size > last:
        product, end = size, size - 1
        while end > last and product < _ROOM:
            product *= end
            end -= 1
        number, remainder = divmod(number, int(product))
        word: i64 = remainder
        while size > end:
            rest = word // size
            order[total - size] = left.pop(word - rest * size)
            word, size = rest, size - 1
    return order
