"""The whole picture: the heading, the cards on the table and the legend, as one SVG."""

import math
from collections.abc import Sequence
from typing import Final

from tarot._support.markup import escape
from tarot.spreads.drawn import Drawn, Laid
from tarot.spreads.picture import layout, legend
from tarot.spreads.picture.layout import BADGE, Place
from tarot.svg.lettering import FONTS
from tarot.svg.painter import Block
from tarot.svg.shapes import BRONZE, GOLD, TABLE, box, element, line, number, put

SCREEN_SCALE: Final = 0.6
"""How many of a page's pixels one unit of the drawing takes."""
CLOSE_UP: Final = 1.8
"""How much larger a card is when it is the only one."""

_MARGIN: Final = 64
_GAP: Final = 56
_MOST_COLUMNS: Final = 6
_PLEASING_SHAPE: Final = 1.4


def cards_of(reading: Laid) -> list[Drawn]:
    """Return all the cards of *reading*, in the order that they were laid down."""
    return [drawn for drawn in (reading.significator, *reading) if drawn is not None]


def compose(reading: Laid, faces: Sequence[Block]) -> Block:
    """Lay *reading* out with a face for each card; unlike other blocks, these are centred."""
    body = _alone(reading, faces[0]) if len(faces) == 1 else _together(reading, faces)
    heading = legend.heading(reading, body.width)
    top = _MARGIN + heading.height + _GAP / 2
    width, height = math.ceil(body.width + 2 * _MARGIN), math.ceil(top + body.height + _MARGIN)
    parts = (
        element("title", escape(reading.title)),
        box(0, 0, width, height, TABLE, 0),
        element("g", box(20, 20, width - 40, height - 40, "none", 14), stroke=BRONZE),
        put(_MARGIN, _MARGIN - 12, heading.markup),
        put(_MARGIN, top, body.markup),
    )
    return Block("\n".join(parts), width, height)


def document(scene: Block) -> str:
    """Wrap a scene as SVG that can stand alone or inside a page."""
    return element(
        "svg",
        f"\n{scene.markup}\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {scene.width} {scene.height}",
        width=scene.width * SCREEN_SCALE,
        height=scene.height * SCREEN_SCALE,
        style="max-width:100%;height:auto",
        font_family=FONTS,
    )


def _alone(reading: Laid, face: Block) -> Block:
    """Show a single card large, with its words under it and no number."""
    turn = Place.of(drawn := cards_of(reading)[0], face.width, face.height).turn
    place = Place(0, 0, face.width * CLOSE_UP, face.height * CLOSE_UP, turn)
    left, top, width, height = layout.bounds([place], [])
    card = put(-left, -top, _title(drawn), face.markup, turn=turn, scale=CLOSE_UP)
    return _below(Block(card, width, height), legend.caption(drawn, reading.reversed_word))


def _together(reading: Laid, faces: Sequence[Block]) -> Block:
    cards = cards_of(reading)
    places = [
        Place.of(drawn, face.width, face.height) for drawn, face in zip(cards, faces, strict=True)
    ]
    entries = []
    for index, (drawn, face) in enumerate(zip(cards, faces, strict=True)):
        covered = any(map(places[index].overlaps, places[index + 1 :]))
        entries.append(legend.entry(drawn, reading.reversed_word, face.markup if covered else None))
    return _arrange(_table(cards, faces, places), entries)


def _table(cards: Sequence[Drawn], faces: Sequence[Block], places: Sequence[Place]) -> Block:
    spots = layout.badges(places)
    laid: list[str] = []
    marks: list[str] = []
    for drawn, face, place, spot in zip(cards, faces, places, spots, strict=True):
        parts = (_title(drawn), _shadow(face), face.markup)
        laid.append(put(place.x, place.y, *parts, turn=place.turn))
        if place.distance(spot) > 2 * BADGE:  # Crowded out: a thread leads back to its card.
            ends = " ".join(map(number, (*spot, *place.nearest(spot))))
            marks.insert(0, line(f"M{ends}", GOLD, 2))
        marks.append(put(*spot, legend.badge(drawn.number)))
    left, top, width, height = layout.bounds(places, spots)
    return Block(put(-left, -top, "\n".join((*laid, *marks))), width, height)


def _title(drawn: Drawn) -> str:
    """Name a card for a screen reader, or for a pointer that rests on it."""
    return element("title", escape(f"{drawn.label}: {drawn.name}"))


def _shadow(face: Block) -> str:
    """Draw the dark rim that sets a card off from one beneath it."""
    width, height = face.width + 4, face.height + 4
    return box(-width / 2, -height / 2, width, height, TABLE, 14)


def _arrange(table: Block, entries: Sequence[Block]) -> Block:
    """Put the legend beside the table or below it, whichever shows larger on a screen."""
    legends = [legend.in_columns(entries, count + 1) for count in range(_MOST_COLUMNS)]
    choices = [join(table, words) for join in (_beside, _below) for words in legends]
    return min(choices, key=lambda block: max(block.width, block.height * _PLEASING_SHAPE))


def _beside(table: Block, words: Block) -> Block:
    height = max(table.height, words.height)
    markup = put(0, (height - table.height) / 2, table.markup)
    # Without a rule, an entry's number would seem to belong to the card on its left.
    markup += put(table.width + _GAP, 0, line(f"M0 0V{number(height)}", BRONZE, 1))
    markup += put(table.width + 2 * _GAP, (height - words.height) / 2, words.markup)
    return Block(markup, table.width + 2 * _GAP + words.width, height)


def _below(table: Block, words: Block) -> Block:
    width = max(table.width, words.width)
    markup = put((width - table.width) / 2, 0, table.markup)
    markup += put((width - words.width) / 2, table.height + _GAP, words.markup)
    return Block(markup, width, table.height + _GAP + words.height)
