"""The whole picture: the heading, the cards on the table and the legend, as one SVG."""

import math
from collections.abc import Sequence
from typing import Final

from tarot._support.markup import escape
from tarot.spreads.drawn import Drawn, Laid, in_listed_order
from tarot.spreads.picture import layout, legend
from tarot.spreads.picture.layout import BADGE, Place
from tarot.spreads.picture.legend import Style, Theme
from tarot.svg import shapes
from tarot.svg.shapes import BRONZE, Block, box, element, line, number, put

SCREEN_SCALE: Final = 0.6
"""How many of a page's pixels one unit of the drawing takes."""
CLOSE_UP: Final = 1.8
"""How much larger a card is when it is the only one."""

_MARGIN: Final = 64
_NARROWEST: Final = 660
_GAP: Final = 56
_MOST_COLUMNS: Final = 6
_PLEASING_SHAPE: Final = 1.4


def cards_of(reading: Laid) -> list[Drawn]:
    """Return all the cards of *reading*, in the order that they were laid down."""
    return [drawn for drawn in (reading.significator, *reading) if drawn is not None]


def compose(reading: Laid, faces: Sequence[Block], style: Style) -> Block:
    """Lay *reading* out with a face for each card; unlike other blocks, these are centred."""
    theme = style.theme
    lay = _alone if len(faces) == 1 else _together
    body = _at_least(lay(reading, faces, style), _NARROWEST)
    heading = legend.heading(reading, body.width, theme)
    top = _MARGIN + heading.height + _GAP / 2
    width, height = math.ceil(body.width + 2 * _MARGIN), math.ceil(top + body.height + _MARGIN)
    parts = (
        element("title", escape(reading.title)),
        box(0, 0, width, height, theme.table, 0),
        element("g", box(20, 20, width - 40, height - 40, "none", 14), stroke=BRONZE),
        put(_MARGIN, _MARGIN - 12, heading.markup),
        put(_MARGIN, top, body.markup),
    )
    return Block("\n".join(parts), width, height)


def document(scene: Block) -> str:
    """Wrap a scene as SVG that can stand alone or inside a page."""
    return shapes.document(scene._replace(markup=f"\n{scene.markup}\n"), SCREEN_SCALE)


def _at_least(block: Block, width: float) -> Block:
    """Leave room for a title over a narrow block."""
    if block.width >= width:
        return block
    return Block(put((width - block.width) / 2, 0, block.markup), width, block.height)


def _alone(reading: Laid, faces: Sequence[Block], style: Style) -> Block:
    """Show a single card large, with its words under it and no number."""
    face, theme = faces[0], style.theme
    turn = Place.of(drawn := cards_of(reading)[0], face.width, face.height).turn
    place = Place(0, 0, face.width * CLOSE_UP, face.height * CLOSE_UP, turn)
    left, top, width, height = layout.bounds([place], [])
    card = put(
        -left, -top, _title(drawn), _shadow(face, theme), face.markup, turn=turn, scale=CLOSE_UP
    )
    table = Block(card, width, height)
    return (
        _below(table, legend.caption(drawn, reading.reversed_word, style))
        if style.legend
        else table
    )


def _together(reading: Laid, faces: Sequence[Block], style: Style) -> Block:
    cards = cards_of(reading)
    places = [
        Place.of(drawn, face.width, face.height) for drawn, face in zip(cards, faces, strict=True)
    ]
    own = layout.closed_up(
        [p for p, drawn in zip(places, cards, strict=True) if not drawn.clarifier]
    )
    by_number = dict(zip((drawn.number for drawn in cards), own, strict=False))
    clarifiers = [(by_number[drawn.number], drawn.clarifier) for drawn in cards[len(own) :]]
    places = [*own, *layout.beneath(own, places[len(own) :], clarifiers)]
    table = _table(cards, faces, places, style.theme)
    if not style.legend:
        return table
    entries = {}
    for index, (drawn, face) in enumerate(zip(cards, faces, strict=True)):
        covered = any(map(places[index].overlaps, places[index + 1 :]))
        miniature = face.markup if covered else None
        entries[drawn.mark] = legend.entry(drawn, reading.reversed_word, style, miniature)
    return _arrange(table, [entries[drawn.mark] for drawn in in_listed_order(reading)])


def _table(
    cards: Sequence[Drawn], faces: Sequence[Block], places: Sequence[Place], theme: Theme
) -> Block:
    spots = layout.badges(places)
    laid: list[str] = []
    marks: list[str] = []
    for drawn, face, place, spot in zip(cards, faces, places, spots, strict=True):
        parts = (_title(drawn), _shadow(face, theme), face.markup)
        laid.append(put(place.x, place.y, *parts, turn=place.turn, scale=place.width / face.width))
        if place.distance(spot) > 2 * BADGE:  # Crowded out: a thread leads back to its card.
            ends = " ".join(map(number, (*spot, *place.nearest(spot))))
            marks.insert(0, line(f"M{ends}", theme.accent, 2))
        marks.append(put(*spot, legend.badge(drawn)))
    left, top, width, height = layout.bounds(places, spots)
    return Block(put(-left, -top, "\n".join((*laid, *marks))), width, height)


def _title(drawn: Drawn) -> str:
    """Name a card for a screen reader, or for a pointer that rests on it."""
    return element("title", escape(f"{drawn.label}: {drawn.name}"))


def _shadow(face: Block, theme: Theme) -> str:
    """Draw the dark rim that sets a card off from the table, or from one beneath it."""
    width, height = face.width + 4, face.height + 4
    return box(-width / 2, -height / 2, width, height, theme.rim, 14)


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
