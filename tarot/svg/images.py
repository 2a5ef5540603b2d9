"""A user's picture files, checked and embedded."""

import base64
import io
import re
import zlib
from pathlib import Path
from typing import Final

from tarot._support import extras, files
from tarot.errors import FormatError

RASTER: Final = (".png", ".webp", ".jpeg", ".jpg")
"""The suffixes of the pictures made of pixels, the preferred first."""
SUFFIXES: Final = (*RASTER, ".svg")

MOST_BYTES: Final = 10_000_000

_ORIENTATION: Final = 0x0112


def embed(path: Path) -> str:
    """Return a ``data:`` address that holds the picture at *path*."""
    with files.naming(path):
        return _address(files.read_bytes(path, MOST_BYTES, "card's picture"))


def embed_upright(path: Path) -> str:
    """Do as :func:`embed`, for a renderer that ignores EXIF and shows damage as a blank."""
    with files.naming(path):
        content = files.read_bytes(path, MOST_BYTES, "card's picture")
        return _address(content if _kind(content) == "svg+xml" else _upright(content))


def _address(content: bytes) -> str:
    return f"data:image/{_kind(content)};base64,{base64.b64encode(content).decode()}"


def _upright(content: bytes) -> bytes:
    image, operations = (extras.require(f"PIL.{name}", "png") for name in ("Image", "ImageOps"))
    try:
        with image.open(io.BytesIO(content)) as picture:
            picture.load()
            if picture.getexif().get(_ORIENTATION, 1) == 1:
                return content
            turned, kind = io.BytesIO(), "JPEG" if picture.format == "MPO" else picture.format
            operations.exif_transpose(picture).save(turned, kind, quality=95)
    except (OSError, SyntaxError, ValueError, image.DecompressionBombError) as error:
        raise FormatError(f"the picture cannot be read ({error})") from error
    return turned.getvalue()


def _png_is_whole(content: bytes) -> bool:
    """Check each chunk's sum: a renderer shows a damaged picture as a blank, with no error."""
    start = 8
    while (end := start + 8 + int.from_bytes(content[start : start + 4])) + 4 <= len(content):
        if zlib.crc32(content[start + 4 : end]) != int.from_bytes(content[end : end + 4]):
            raise FormatError("the picture is damaged: a checksum in it is wrong")
        if content[start + 4 : start + 8] == b"IEND":
            return True
        start = end + 4
    return False


def _kind(content: bytes) -> str:
    """Tell the format from the content: a download often has the wrong suffix, or stops short."""
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        kind, whole = "png", _png_is_whole(content)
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
