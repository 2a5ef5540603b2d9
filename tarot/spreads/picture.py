"""A reading as SVG or PNG: a heading, the cards on the table, and a legend."""

import math
import os
import warnings
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from tarot._support import extras, files, signature
from tarot._support.checks import check_count
from tarot._support.markup import escape
from tarot.errors import InvalidValueError, quote, unknown_name, wrong_type
from tarot.spreads import layout
from tarot.spreads.layout import BADGE, Place
from tarot.spreads.table import BaseReading, Drawn, chosen_topic, in_laid_order, in_listed_order
from tarot.spreads.text import check_argument
from tarot.svg import shapes
from tarot.svg.deck import Deck, deck_face
from tarot.svg.faces import reading_face
from tarot.svg.shapes import BRONZE, GOLD, HEIGHT, INK, MIST, PAPER, WIDTH, Block, box, element, put

_LONGEST_DEFAULT: Final = 2400
_MOST_PIXELS: Final = 50_000_000
_MOST_EMBEDDED: Final = 100_000_000

_SCREEN_SCALE: Final = 0.6  # A page's pixels for one unit of the drawing.
_HEIGHT_IN_SVG: Final = math.ceil(2 * HEIGHT * _SCREEN_SCALE)  # Sharp on a 2x screen.
_CLOSE_UP: Final = 1.8  # The scale of a card that is the only one.
_MINIATURE: Final = 0.55  # The scale of a card in the legend.
_MARGIN: Final = 64
_GAP: Final = 56
_COLUMN: Final = 660
_MOST_COLUMNS: Final = 6
_BETWEEN_COLUMNS: Final = 20
_BETWEEN_ENTRIES: Final = 26
_LINE_HEIGHT: Final = 1.3
_SCREEN_SHAPE: Final = 1.4  # Width over height.


class _Theme(NamedTuple):
    table: str
    rim: str
    accent: str
    text: str
    faint: str


class _Paragraph(NamedTuple):
    text: str
    size: float
    colour: str
    bold: bool = False
    space_before: float = 0


_THEMES: Final = {
    "dark": _Theme(shapes.TABLE, shapes.TABLE, GOLD, PAPER, MIST),
    "light": _Theme("#ffffff", INK, "#7d5212", INK, "#554e6b"),
}


def to_svg(
    reading: BaseReading,
    *,
    deck: Deck | files.FilePath | None = None,
    theme: Literal["dark", "light"] = "dark",
    legend: bool = True,
    meanings: bool | str = False,
) -> str:
    """Return a picture of *reading*, as SVG that refers to no other file.

    A *deck* supplies the cards' pictures, and a card that it lacks gets the built-in face. If the
    deck is given as a folder's path, a ``UserWarning`` lists those cards.

    With *legend* false, the cards keep their numbers, but their labels and keywords are left out.
    With *meanings* (true, or a topic), the legend has each card's meaning too.
    """
    scene = _Scene(reading, deck, theme, legend, meanings)
    return signature.sign_svg(_document(scene.draw(_HEIGHT_IN_SVG)), "reading")


def to_png(
    reading: BaseReading,
    *,
    deck: Deck | files.FilePath | None = None,
    width: int | None = None,
    theme: Literal["dark", "light"] = "dark",
    legend: bool = True,
    meanings: bool | str = False,
) -> bytes:
    """Return the picture of :func:`to_svg` as a PNG, *width* pixels wide. Needs the ``png`` extra.

    By default it is as large as the SVG's view box, up to 2,400 pixels a side.
    """
    if width is not None:
        check_count("width", width)
    scene = _Scene(reading, deck, theme, legend, meanings)
    resvg = extras.require("resvg_py", "png")
    fonts = extras.require("font_source_serif_pro", "png").font_files_ttf
    picture = scene.draw(HEIGHT)
    if width is None:
        longest = max(picture.width, picture.height)
        width = max(1, int(picture.width * min(longest, _LONGEST_DEFAULT) / longest))
    widest = math.isqrt(int(_MOST_PIXELS * picture.width / picture.height))
    if width > widest:
        raise InvalidValueError(
            f"a PNG has at most {_MOST_PIXELS:,} pixels, so this one can be "
            f"{widest:,} wide, not {quote(width)}"
        )
    if deck is not None:  # Now that the scale is known, choose the size of the deck's pictures.
        picture = scene.draw(math.ceil(HEIGHT * width / picture.width), for_png=True)
    png = resvg.svg_to_bytes(
        svg_string=_document(picture),
        width=width,
        dpi=96,  # Without it, a deck's picture sized in mm or inches has no size.
        background=scene.theme.table,
        font_files=[fonts["SourceSerifPro"], fonts["SourceSerifProBold"]],
        # For the text in a deck's own SVG pictures.
        font_family=shapes.FONT,
        serif_family=shapes.FONT,
    )
    return signature.sign_png(bytes(png), "reading")


def _document(picture: Block) -> str:
    return shapes.document(picture._replace(markup=f"\n{picture.markup}\n"), _SCREEN_SCALE)


class _Scene:
    """Checks the arguments of :func:`to_svg`, and draws the picture."""

    def __init__(
        self,
        reading: BaseReading,
        deck: Deck | files.FilePath | None,
        theme: str,
        legend: bool,
        meanings: bool | str,
    ) -> None:
        if not isinstance(reading, BaseReading):
            raise wrong_type("reading", "a Reading", reading)
        if not isinstance(deck, Deck | str | os.PathLike | None):
            raise wrong_type("deck", "a Deck or the path of a folder", deck)
        if not isinstance(theme, str) or theme not in _THEMES:
            raise unknown_name("theme", theme, _THEMES)
        check_argument("legend", legend, bool)
        self.reading, self.cards = reading, in_laid_order(reading)
        self.theme, self.legend, self.topic = (
            _THEMES[theme],
            legend,
            chosen_topic(reading, meanings),
        )
        if self.topic and not legend:
            raise InvalidValueError("meanings are shown in the legend, and this picture has none")
        self.deck = deck if deck is None or isinstance(deck, Deck) else self._load(deck)

    def _load(self, folder: files.FilePath) -> Deck:
        """Load a deck, and warn of the cards that it lacks."""
        deck, naming = Deck.load(folder), self.reading.naming
        laid = {naming.numbering.convert(drawn.card, deck.numbering) for drawn in self.cards}
        if lacking := (*deck.missing, *(card for card in deck.excluded if card in laid)):
            listed = (naming.name(deck.numbering.convert(c, naming.numbering)) for c in lacking)
            message = f"{os.fspath(folder)} has no picture of: {', '.join(listed)}"
            warnings.warn(message, stacklevel=4)
        return deck

    def draw(self, pixels: int, *, for_png: bool = False) -> Block:
        """Return the whole picture, with a deck's files that suit cards *pixels* tall."""
        reading, theme = self.reading, self.theme
        if len(self.cards) == 1:
            body = self._one_card(*self._faces(math.ceil(pixels * _CLOSE_UP), for_png))
        else:
            body = self._many_cards(self._faces(pixels, for_png))
        if body.width < _COLUMN:  # Leave room for the heading.
            body = Block(put((_COLUMN - body.width) / 2, 0, body.markup), _COLUMN, body.height)
        paragraphs = (
            _Paragraph(reading.title, 52, theme.accent, bold=True),
            _Paragraph(str(reading.date or ""), 25, theme.faint),
            _Paragraph(reading.question, 32, theme.text),
            _Paragraph(reading.answer, 32, theme.accent, bold=True),
        )
        heading = _write(paragraphs, body.width, centred=True)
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

    def _faces(self, pixels: int, for_png: bool) -> list[Block]:
        """Draw each card's face, centred on the origin."""
        deck, naming, faces, room = self.deck, self.reading.naming, [], _MOST_EMBEDDED
        for drawn in self.cards:
            face = None
            if deck is not None:
                card = naming.numbering.convert(drawn.card, deck.numbering)
                face = deck_face(deck, card, pixels, for_png=for_png)
            faces.append(face or Block(reading_face(drawn.card, naming), WIDTH, HEIGHT))
            if (room := room - len(faces[-1].markup)) < 0:
                raise InvalidValueError(
                    f"these cards' pictures take over {_MOST_EMBEDDED:,} bytes: use smaller ones"
                )
        return faces

    def _one_card(self, face: Block) -> Block:
        """Show a single card large, with its words under it and no number."""
        (drawn,) = self.cards
        turn = Place.of(drawn, face.width, face.height).turn
        place = Place(0, 0, face.width * _CLOSE_UP, face.height * _CLOSE_UP, turn)
        left, top, width, height = layout.bounds([place], [])
        card = put(-left, -top, self._card(drawn, face), turn=turn, scale=_CLOSE_UP)
        table = Block(card, width, height)
        return _below(table, self._words(drawn, _COLUMN, centred=True)) if self.legend else table

    def _many_cards(self, faces: Sequence[Block]) -> Block:
        cards = self.cards
        places = [
            Place.of(d, face.width, face.height) for d, face in zip(cards, faces, strict=True)
        ]
        count = sum(not drawn.clarifier for drawn in cards)  # The clarifiers come last.
        spread = layout.tighten_ring(places[:count])
        by_number = dict(zip((drawn.number for drawn in cards), spread, strict=False))
        clarified = [(by_number[drawn.number], drawn.clarifier) for drawn in cards[count:]]
        places = spread + layout.place_clarifiers(spread, places[count:], clarified)
        table = self._table(faces, places)
        if not self.legend:
            return table
        entries = {}
        for index, (drawn, face) in enumerate(zip(cards, faces, strict=True)):
            covered = any(map(places[index].overlaps, places[index + 1 :]))
            entries[drawn.mark] = self._entry(drawn, face if covered else None)
        listed = [entries[drawn.mark] for drawn in in_listed_order(self.reading)]
        # Put the legend beside the table or below it, whichever shows larger on a screen.
        legends = [_in_columns(listed, columns + 1) for columns in range(_MOST_COLUMNS)]
        choices = [join(table, legend) for join in (_beside, _below) for legend in legends]
        return min(choices, key=lambda block: max(block.width, block.height * _SCREEN_SHAPE))

    def _table(self, faces: Sequence[Block], places: Sequence[Place]) -> Block:
        spots = layout.badges(places)
        laid: list[str] = []
        marks: list[str] = []
        for drawn, face, place, spot in zip(self.cards, faces, places, spots, strict=True):
            card, scale = self._card(drawn, face), place.width / face.width
            laid.append(put(place.x, place.y, card, turn=place.turn, scale=scale))
            if place.distance(spot) > 2 * BADGE:  # A line joins a distant badge to its card.
                ends = " ".join(map(shapes.number, (*spot, *place.nearest(spot))))
                marks.insert(0, shapes.line(f"M{ends}", self.theme.accent, 2))
            marks.append(put(*spot, _badge(drawn)))
        left, top, width, height = layout.bounds(places, spots)
        return Block(put(-left, -top, "\n".join((*laid, *marks))), width, height)

    def _card(self, drawn: Drawn, face: Block) -> str:
        """Draw a face with a title for screen readers, and a rim that parts it from those below."""
        width, height = face.width + 4, face.height + 4
        rim = box(-width / 2, -height / 2, width, height, self.theme.rim, 14)
        return element("title", escape(f"{drawn.label}: {drawn.name}")) + rim + face.markup

    def _entry(self, drawn: Drawn, miniature: Block | None) -> Block:
        """Draw a card's entry in the legend, with its face in *miniature* if that is given."""
        parts, indent, height = [put(BADGE, BADGE, _badge(drawn))], 2.0 * BADGE + 16, 2.0 * BADGE
        if miniature is not None:
            width, height = WIDTH * _MINIATURE, HEIGHT * _MINIATURE
            x, turn = indent + width / 2, 180 * drawn.reversed
            parts.append(put(x, height / 2, miniature.markup, turn=turn, scale=_MINIATURE))
            indent += width + 18
        words = self._words(drawn, _COLUMN - indent, centred=False)
        parts.append(put(indent, 3, words.markup))
        return Block("".join(parts), _COLUMN, max(height, 3 + words.height))

    def _words(self, drawn: Drawn, width: float, *, centred: bool) -> Block:
        theme = self.theme
        paragraphs = [
            _Paragraph(drawn.label, 26, theme.accent),
            _Paragraph(drawn._name_and_side, 31, theme.text, bold=True),
            _Paragraph(", ".join(drawn.keywords), 25, theme.faint),
        ]
        if self.topic is not None:
            paragraphs.append(
                _Paragraph(drawn.meaning(self.topic), 26, theme.text, space_before=10)
            )
        return _write(paragraphs, width, centred=centred)


def _badge(drawn: Drawn) -> str:
    """Draw a card's number on a disc, which is paler for a clarifier. A significator has a star."""
    if drawn.number is None:
        return shapes.disc(0, 0, BADGE, GOLD) + shapes.star(0, 0, 15, INK, 5, 0.45)
    size = min(24, 56 // len(drawn.mark)) - 3 * (len(drawn.mark) == 2 and bool(drawn.clarifier))
    mark = shapes.write(drawn.mark, 0, 0, size, INK, bold=True, centred=True)
    return shapes.disc(0, 0, BADGE, MIST if drawn.clarifier else GOLD) + mark


def _write(paragraphs: Sequence[_Paragraph], width: float, *, centred: bool) -> Block:
    lines, x, y = [], width / 2 if centred else 0, 0.0
    for text, size, colour, bold, space_before in paragraphs:
        y += space_before
        for words in shapes.wrap(text, size, width, bold=bold):
            middle = y + size * _LINE_HEIGHT / 2
            lines.append(shapes.write(words, x, middle, size, colour, bold=bold, centred=centred))
            y += size * _LINE_HEIGHT
    return Block("".join(lines), width, y)


def _in_columns(entries: Sequence[Block], count: int) -> Block:
    """Set *entries* in at most *count* columns, to be read down and then across."""
    length = math.ceil(len(entries) / count)
    parts, x, height = [], 0, 0.0
    for start in range(0, len(entries), length):
        y = 0.0
        for block in entries[start : start + length]:
            parts.append(put(x, y, block.markup))
            height = max(height, y + block.height)
            y += block.height + _BETWEEN_ENTRIES
        x += _COLUMN + _BETWEEN_COLUMNS
    return Block("".join(parts), x - _BETWEEN_COLUMNS, height)


def _beside(table: Block, legend: Block) -> Block:
    height = max(table.height, legend.height)
    markup = put(0, (height - table.height) / 2, table.markup)
    # Without this line, an entry's number would seem to belong to the card on its left.
    markup += put(table.width + _GAP, 0, shapes.line(f"M0 0V{shapes.number(height)}", BRONZE, 1))
    markup += put(table.width + 2 * _GAP, (height - legend.height) / 2, legend.markup)
    return Block(markup, table.width + 2 * _GAP + legend.width, height)


def _below(table: Block, legend: Block) -> Block:
    width = max(table.width, legend.width)
    markup = put((width - table.width) / 2, 0, table.markup)
    markup += put((width - legend.width) / 2, table.height + _GAP, legend.markup)
    return Block(markup, width, table.height + _GAP + legend.height)
