"""A user's picture files, checked and embedded."""

import base64
import re
from pathlib import Path
from typing import Final

from tarot._support import files
from tarot.errors import FormatError

RASTER: Final = (".png", ".webp", ".jpeg", ".jpg")
"""The suffixes of the pictures made of pixels, the preferred first."""
SUFFIXES: Final = (*RASTER, ".svg")

MOST_BYTES: Final = 10_000_000


def embed(path: Path) -> str:
    """Return a ``data:`` address that holds the picture at *path*."""
    with files.naming(path):
        content = files.read_bytes(path, MOST_BYTES, "card's picture")
        return f"data:image/{_kind(content)};base64,{base64.b64encode(content).decode()}"


def _kind(content: bytes) -> str:
    """Tell the format from the content: a download often has the wrong suffix, or stops short."""
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        kind, whole = "png", b"IEND" in content
    elif content.startswith(b"\xff\xd8\xff"):
        kind, whole = "jpeg", content.rfind(b"\xff\xd9") > content.rfind(b"\xff\xda")
    elif content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        kind, whole = "webp", len(content) >= 8 + int.from_bytes(content[4:8], "little")
    elif re.search(rb"<(\w+:)?svg[\s/>]", content) and not re.search(rb"(?i)<html", content[:1000]):
        kind, whole = "svg+xml", re.search(rb"svg\s*>|/>\s*\Z", content) is not None
    else:
        raise FormatError("this is not a PNG, JPEG, WebP or SVG picture")
    if not whole:
        raise FormatError("the picture stops short, as if truncated")
    return kind
