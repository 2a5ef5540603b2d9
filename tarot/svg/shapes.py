"""What every drawing is made of: colours, SVG elements, and text measured without a font.

No element has an id or a class, because several pictures on one page would share them.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import Final, NamedTuple

from tarot._support.markup import clean, escape

# The size of a card, in the units of every drawing.
WIDTH: Final = 200
HEIGHT: Final = 346

TABLE: Final = "#181529"
INK: Final = "#241c38"
PAPER: Final = "#f7eedb"
GOLD: Final = "#e5b350"
BRONZE: Final = "#b27b32"
RED: Final = "#c4402f"
ROSE: Final = "#f0a08c"
SKIN: Final = "#f3d2ac"
SKY: Final = "#94c4d8"
LEAF: Final = "#76ab6c"
MIST: Final = "#b9b3cf"

# Backgrounds for the emblems and the suit signs.
NIGHT: Final = "#2e2c62"
PLUM: Final = "#56305f"
SLATE: Final = "#2f5573"
WINE: Final = "#7c2840"
PINE: Final = "#285c4d"
RUST: Final = "#8c4424"

FONT: Final = "Source Serif Pro"
BREAK: Final = re.compile(r"(?<!«) (?![?!:;»])")
"""A space where a line may break. French keeps the space beside « » ? ! : ; unbroken."""

# Widths in ems, generous enough for DejaVu Serif: the widest font that a viewer is likely to use.
_EMS: Final = {
    **dict.fromkeys("abcdeghknopquvxyz0123456789", 0.64),
    **dict.fromkeys("frst", 0.5),
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZw", 0.87),
    **dict.fromkeys("ijlIJ .,:;'!()-/\N{MIDDLE DOT}\N{RIGHT SINGLE QUOTATION MARK}", 0.37),
}
_OTHER_EMS: Final = 1.05
_BOLD_FACTOR: Final = 1.12


class Block(NamedTuple):
    """Some markup, with its size."""

    markup: str
    width: float
    height: float


def document(block: Block, scale: float, margin: float = 0) -> str:
    """Return *block* as a whole SVG, shown at *scale* pixels to the unit."""
    width, height = block.width + 2 * margin, block.height + 2 * margin
    return element(
        "svg",
        block.markup,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, (-margin, -margin, width, height))),
        width=width * scale,
        height=height * scale,
        style="max-width:100%;height:auto",
        font_family=f"'{FONT}', Georgia, 'Times New Roman', serif",
    )


def number(value: float) -> str:
    """Write a coordinate, with at most three decimals."""
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def element(tag: str, *children: str, **attributes: str | float) -> str:
    """Write an element. Its *children* and *attributes* are not escaped here."""
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def shape(outline: str, fill: str) -> str:
    """Fill a path."""
    return element("path", d=outline, fill=fill)


def line(course: str, colour: str, width: float = 3) -> str:
    """Stroke a path."""
    return element("path", d=course, fill="none", stroke=colour, stroke_width=width)


def disc(x: float, y: float, radius: float, fill: str) -> str:
    """Fill a circle."""
    return element("circle", cx=x, cy=y, r=radius, fill=fill)


def hoop(x: float, y: float, radius: float, colour: str, width: float = 3) -> str:
    """Stroke a circle."""
    return element("circle", cx=x, cy=y, r=radius, fill="none", stroke=colour, stroke_width=width)


def box(x: float, y: float, width: float, height: float, fill: str, corner: float = 2) -> str:
    """Fill a rectangle, given its top left corner."""
    return element("rect", x=x, y=y, width=width, height=height, rx=corner, fill=fill)


def star(x: float, y: float, radius: float, fill: str, points: int = 4, waist: float = 0.4) -> str:
    """Fill a star with a point upwards; its notches are at *waist* times the radius."""
    corners = []
    for step in range(2 * points):
        reach, angle = radius * (waist if step % 2 else 1), math.pi * step / points
        corners.append(f"{x + reach * math.sin(angle):.1f} {y - reach * math.cos(angle):.1f}")
    return shape(f"M{' '.join(corners)}Z", fill)


def put(x: float, y: float, *parts: str, turn: float = 0, scale: float = 1) -> str:
    """Move *parts* from the origin to a point, turned clockwise and scaled."""
    steps = [f"translate({number(x)} {number(y)})"]
    if turn:
        steps.append(f"rotate({number(turn)})")
    if scale != 1:
        steps.append(f"scale({number(scale)})")
    return element("g", *parts, transform=" ".join(steps))


def pair(*parts: str) -> str:
    """Draw *parts*, and their mirror image across the vertical axis."""
    return "".join(parts) + element("g", *parts, transform="scale(-1 1)")


def around(count: int, *parts: str) -> str:
    """Repeat *parts* evenly around the origin."""
    return "".join(put(0, 0, *parts, turn=360 * step / count) for step in range(count))


def measure(text: str, size: float, *, bold: bool = False) -> float:
    """Return a width that *text* will not exceed."""
    return sum(map(_ems, text)) * size * (_BOLD_FACTOR if bold else 1)


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.category(character) == "So":  # Emoji.
        return 1.4
    return _EMS.get(unicodedata.normalize("NFD", character)[0], _OTHER_EMS)


def wrap(text: str, size: float, width: float, *, bold: bool = False) -> list[str]:
    """Break *text* into lines that fit *width*: between words, where that is possible."""
    lines: list[str] = []
    for word in filter(None, BREAK.split(clean(text))):
        if lines and measure(f"{lines[-1]} {word}", size, bold=bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _cut_word(word, size, width, bold)
    return lines


def _cut_word(word: str, size: float, width: float, bold: bool) -> Iterator[str]:
    piece, used = "", 0.0
    for character in word:
        step = measure(character, size, bold=bold)
        if piece and used + step > width:
            yield piece
            piece, used = "", 0.0
        piece, used = piece + character, used + step
    yield piece


def write(
    text: str, x: float, y: float, size: float, colour: str, *, bold: bool, centred: bool
) -> str:
    """Write one line of text, centred vertically on *y*."""
    style = {"font_weight": "bold"} if bold else {}
    if centred:
        style["text_anchor"] = "middle"
    # Renderers disagree on dominant-baseline, so the baseline is worked out here.
    return element("text", escape(text), x=x, y=y + size / 3, font_size=size, fill=colour, **style)
