"""What a game's own pack has printed on it."""

from typing import Final, NamedTuple


class Printing(NamedTuple):
    """The index of each trump from the first up, and whether the suits are swords, cups and so on.

    A trump that has no number has the start of its name.
    """

    trumps: tuple[str, ...]
    latin: bool = False


ARABIC: Final = Printing(tuple(map(str, range(1, 22))))
