"""What is found in a deck's folder, whichever way it is laid out."""

import math
from pathlib import Path
from typing import Final

import attrs

from tarot.cards import Card
from tarot.names import Numbering

ANY_HEIGHT: Final = math.inf
"""Stands for the height of a picture that scales, or that is the only one of its card."""


@attrs.frozen(kw_only=True)
class Contents:
    """The files of a deck, by card and then by height in pixels."""

    numbering: Numbering
    files: dict[Card, dict[float, Path]]
    name: str
    aspect_ratio: float | None = None
    excluded: frozenset[Card] = frozenset()
    ignored: tuple[str, ...] = ()


def files_in(folder: Path) -> list[Path]:
    """List the files of *folder* in a fixed order, but not the hidden ones that systems leave."""
    if not folder.is_dir():
        return []
    return sorted(path for path in folder.iterdir() if path.name[0] != "." and path.is_file())
