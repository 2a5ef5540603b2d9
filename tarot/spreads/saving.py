"""A reading written in the form that a file's name asks for."""

import os

from tarot._support import files
from tarot.spreads.picture import Deck, to_png, to_svg
from tarot.spreads.reading import Reading


def write(
    path: files.FilePath, reading: Reading, deck: Deck | None = None, width: int | None = None
) -> None:
    """Save *reading*; *deck* and *width* are for pictures."""
    match os.path.splitext(files.path_text(path))[1].lower():
        case ".svg":
            files.write(path, to_svg(reading, deck=deck))
        case ".png":
            files.write(path, to_png(reading, deck=deck, width=width))
        case ".txt":
            files.write(path, files.printable(to_text(reading)) + "\n")
        case _:
            files.write(path, reading.to_json())


def to_text(reading: Reading) -> str:
    """Return the lines of *reading*, with nothing in them that a terminal would obey."""
    return "\n".join(map(files.shown, str(reading).split("\n")))
