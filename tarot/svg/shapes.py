"""The palette, and the few SVG elements that every drawing is made of.

Nothing here has an id or a class: several pictures on one page would share those.
"""

import math
from typing import Final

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

# The grounds that emblems and suit signs stand on.
NIGHT: Final = "#2e2c62"
PLUM: Final = "#56305f"
SLATE: Final = "#2f5573"
WINE: Final = "#7c2840"
PINE: Final = "#285c4d"
RUST: Final = "#8c4424"


def number(value: float) -> str:
    """Write a coordinate, no finer than an eye can tell."""
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def element(tag: str, *children: str, **attributes: str | float) -> str:
    """Write an element. Its *children* and *attributes* must be markup already."""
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
