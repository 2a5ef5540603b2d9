"""A reading as SVG or PNG, with the library's faces or a deck's."""

import math
import os
import warnings
from typing import Final, Literal

from tarot._support import extras, files, signature
from tarot._support.checks import check_count
from tarot.errors import InvalidValueError, quote, unknown_name, wrong_type
from tarot.names import Naming
from tarot.spreads.drawn import Drawn, Laid, chosen_topic
from tarot.spreads.picture import scene
from tarot.spreads.picture.legend import THEMES, Style
from tarot.svg.deck import Deck, deck_face
from tarot.svg.faces import reading_face
from tarot.svg.shapes import FONT, HEIGHT, WIDTH, Block

_LONGEST_DEFAULT: Final = 2400
_MOST_PIXELS: Final = 50_000_000
_MOST_EMBEDDED: Final = 100_000_000
# Enough for a screen with two pixels to each of a page's.
_HEIGHT_IN_SVG: Final = math.ceil(2 * HEIGHT * scene.SCREEN_SCALE)


def to_svg(
    reading: Laid,
    *,
    deck: Deck | files.FilePath | None = None,
    theme: Literal["dark", "light"] = "dark",
    legend: bool = True,
    meanings: bool | str = False,
) -> str:
    """Return a picture of *reading*, as SVG that refers to no other file.

    A *deck* supplies the cards' pictures, and those that it lacks get the library's own faces.
    If it is given as a folder's path, a ``UserWarning`` lists them. With *legend* false, the
    cards keep their numbers, and their labels and keywords are left out. With *meanings*, true or
    a topic, the legend has each card's meaning too.
    """
    deck = _checked(reading, deck)
    style = _style(reading, theme, legend, meanings)
    faces = _faces(reading, deck, _HEIGHT_IN_SVG, False)
    return signature.sign_svg(scene.document(scene.compose(reading, faces, style)), "reading")


def to_png(
    reading: Laid,
    *,
    deck: Deck | files.FilePath | None = None,
    width: int | None = None,
    theme: Literal["dark", "light"] = "dark",
    legend: bool = True,
    meanings: bool | str = False,
) -> bytes:
    """Return the picture of :func:`to_svg` as a PNG, *width* pixels wide. Needs the ``png`` extra.

    By default it is as large as its view box, or less if a side would pass 2,400 pixels.
    """
    if width is not None:
        check_count("width", width)
    deck = _checked(reading, deck)
    style = _style(reading, theme, legend, meanings)
    resvg = extras.require("resvg_py", "png")
    fonts = extras.require("font_source_serif_pro", "png").font_files_ttf
    picture = scene.compose(reading, _faces(reading, deck, HEIGHT, False), style)
    if width is None:
        longest = max(picture.width, picture.height)
        width = max(1, int(picture.width * min(longest, _LONGEST_DEFAULT) / longest))
    widest = math.isqrt(int(_MOST_PIXELS * picture.width / picture.height))
    if width > widest:
        raise InvalidValueError(
            f"a PNG has at most {_MOST_PIXELS:,} pixels, so this one can be "
            f"{widest:,} wide, not {quote(width)}"
        )
    if deck is not None:  # Another size of its pictures may suit.
        faces = _faces(reading, deck, math.ceil(HEIGHT * width / picture.width), True)
        picture = scene.compose(reading, faces, style)
    png = bytes(
        resvg.svg_to_bytes(
            svg_string=scene.document(picture),
            width=width,
            dpi=96,  # Without it, a deck's picture sized in mm or inches has no size.
            background=style.theme.table,
            font_files=[fonts["SourceSerifPro"], fonts["SourceSerifProBold"]],
            # For the text in a deck's own SVG pictures.
            font_family=FONT,
            serif_family=FONT,
        )
    )
    return signature.sign_png(png, "reading")


def _style(reading: Laid, theme: str, legend: bool, meanings: bool | str) -> Style:
    if not isinstance(legend, bool):
        raise wrong_type("legend", "true or false", legend)
    if not isinstance(theme, str) or theme not in THEMES:
        raise unknown_name("theme", theme, THEMES)
    if (topic := chosen_topic(reading, meanings)) and not legend:
        raise InvalidValueError("meanings are shown in the legend, and this picture has none")
    return Style(THEMES[theme], legend, topic)


def _checked(reading: Laid, deck: Deck | files.FilePath | None) -> Deck | None:
    """Check both arguments, and load a deck that is given by its path."""
    if not isinstance(reading, Laid):
        raise wrong_type("reading", "a Reading", reading)
    if deck is None or isinstance(deck, Deck):
        return deck
    if not isinstance(deck, str | os.PathLike):
        raise wrong_type("deck", "a Deck or the path of a folder", deck)
    loaded, naming = Deck.load(deck), reading.naming
    laid = {
        naming.numbering.convert(drawn.card, loaded.numbering) for drawn in scene.cards_of(reading)
    }
    if lacking := (*loaded.missing, *(card for card in loaded.excluded if card in laid)):
        listed = (naming.name(loaded.numbering.convert(c, naming.numbering)) for c in lacking)
        warnings.warn(f"{os.fspath(deck)} has no picture of: {', '.join(listed)}", stacklevel=3)
    return loaded


def _faces(reading: Laid, deck: Deck | None, pixels: int, for_png: bool) -> list[Block]:
    """Draw the cards, from the pictures that suit cards so many *pixels* tall."""
    cards = scene.cards_of(reading)
    if len(cards) == 1:
        pixels = math.ceil(pixels * scene.CLOSE_UP)
    faces, room = [], _MOST_EMBEDDED
    for drawn in cards:
        faces.append(_face(drawn, reading.naming, deck, pixels, for_png))
        if (room := room - len(faces[-1].markup)) < 0:
            raise InvalidValueError(
                f"these cards' pictures take over {_MOST_EMBEDDED:,} bytes: use smaller ones"
            )
    return faces


def _face(drawn: Drawn, naming: Naming, deck: Deck | None, pixels: int, for_png: bool) -> Block:
    if deck is not None:
        card = naming.numbering.convert(drawn.card, deck.numbering)
        if (picture := deck_face(deck, card, pixels, for_png=for_png)) is not None:
            return picture
    return Block(reading_face(drawn.card, naming), WIDTH, HEIGHT)
