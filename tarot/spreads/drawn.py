"""Cards as they lie on the table: all that a picture needs of a reading."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import final

import attrs

from tarot.cards import Card
from tarot.names import Naming
from tarot.spreads.spread import Position


@final
@attrs.frozen(kw_only=True)
class Drawn:
    """One card of a reading, where it lies."""

    position: Position
    """Its place in the spread."""
    card: Card
    """The card. A trump bears the number that the reading's naming gives its picture."""
    reversed: bool
    """Whether it lies upside down."""
    name: str
    """What the reading's naming calls it."""
    keywords: tuple[str, ...]
    """What it is taken to mean, this way up."""
    label: str
    """The position's label, in the reading's language."""
    number: int | None
    """The position's number, from 1; ``None`` for the significator."""


class Laid(ABC):
    """The base of :class:`Reading`, which pictures are drawn from."""

    __slots__ = ()

    naming: Naming
    question: str

    @property
    @abstractmethod
    def title(self) -> str:
        """The heading."""

    @property
    @abstractmethod
    def reversed_word(self) -> str:
        """What is written after the name of a reversed card."""

    @property
    @abstractmethod
    def significator(self) -> Drawn | None:
        """The card that lies apart, if one does."""

    @abstractmethod
    def __iter__(self) -> Iterator[Drawn]: ...
