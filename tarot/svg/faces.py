"""The two styles of card face, and the back. Each is drawn with its centre at the origin.

A reading face has a frame, a numeral, a picture and a name. A playing face has an index in its
corner, which can be read in a fan.
"""

from collections.abc import Sequence
from typing import Final

from tarot.cards import Card, Rank, Suit
from tarot.names import Naming
from tarot.svg import artwork
from tarot.svg.shapes import (
    BRONZE,
    GOLD,
    HEIGHT,
    INK,
    NIGHT,
    PAPER,
    PINE,
    RED,
    RUST,
    SLATE,
    WIDTH,
    WINE,
    box,
    disc,
    element,
    hoop,
    measure,
    pair,
    put,
    star,
    wrap,
    write,
)

INDEX: Final = 70
"""The width of the strip down the left of a playing face, which a fan leaves in sight."""

_WHITE: Final = "#fffdf7"
_FRENCH: Final = {Suit.SPADES: INK, Suit.HEARTS: RED, Suit.DIAMONDS: RED, Suit.CLUBS: INK}
_LATIN: Final = {Suit.SPADES: SLATE, Suit.HEARTS: WINE, Suit.DIAMONDS: RUST, Suit.CLUBS: PINE}
_CORNER: Final = (INDEX - WIDTH) / 2, 38 - HEIGHT / 2
_COURTS: Final = ("J", "N", "Q", "K")
_PIPS: Final = 10
_GAME_GROUND: Final = "#fffaf0"
# Upside down, these read as one another, so they are underlined.
_UNDERLINED: Final = ("IX", "XI", "6", "9")
_NAME_WIDTH: Final = 186
_NAME_HEIGHT: Final = 40


def reading_face(card: Card, naming: Naming, printed: str | None = None) -> str:
    """Draw *card* for a reading. For a trump, *printed* replaces the naming's numeral."""
    ground, picture, numeral = _subject(card, naming)
    if printed is not None and card.suit is None:
        numeral = printed
    return "".join(
        (
            element(
                "g",
                box(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, PAPER, 12),
                box(-88, -132, 176, 252, ground, 7),
                element("g", box(-83, -127, 166, 242, "none", 4), stroke=GOLD, stroke_width=1),
                put(0, -6, picture),
                stroke=INK,
                stroke_width=1.3,
                stroke_linejoin="round",
                stroke_linecap="round",
            ),
            pair(star(76, -152, 7, BRONZE)),
            write(numeral, 0, -152, 25, INK, bold=True, centred=True)
            if numeral
            else star(0, -152, 11, BRONZE, 8, 0.45),
            box(-14, -140, 28, 3, INK, 1) if numeral in _UNDERLINED else "",
            _name(naming.name(card)),
        )
    )


def _subject(card: Card, naming: Naming) -> tuple[str, str, str]:
    """Return a card's background colour, its picture and its numeral."""
    if card.suit is None or card.rank is None:
        ground, parts = artwork.EMBLEMS[naming.numbering.pictures[card.value]]
        return ground, "".join(parts), naming.numeral(card)
    if naming.wording.by_number:
        ground, sign = _GAME_GROUND, artwork.FRENCH_SUITS[card.suit]
    else:
        ground, sign = artwork.latin_suit(card.suit, naming.suit_name(card.suit))
    is_pip = card.rank.value <= Rank.TEN.value
    numeral = naming.wording.numerals.write(card.rank.value) if is_pip else ""
    return ground, artwork.suit_card(card.rank, sign), numeral


def _name(name: str) -> str:
    """Write *name* under the picture, as large as will fit."""
    size = 20.0
    while True:
        lines = wrap(name, size, _NAME_WIDTH, bold=True)
        if len(lines) * size * 1.1 <= _NAME_HEIGHT:
            break
        size *= 0.92
    top = 145 - (len(lines) - 1) * size * 0.55
    return "".join(
        write(text, 0, top + row * size * 1.1, size, INK, bold=True, centred=True)
        for row, text in enumerate(lines)
    )


def playing_face(
    card: Card,
    naming: Naming,
    numeral: str,
    courts: Sequence[str],
    caption: Sequence[str],
    *,
    latin: bool,
    pictured: bool,
) -> str:
    """Draw *card* for a game, with *latin* or French suit signs. A *pictured* trump has an emblem.

    *courts* are the game's letters for the court cards, if it has any. The lines of *caption* are
    written sideways, under the index.
    """
    if card.suit is None or card.rank is None:
        ground, colour = "#fbf0d2", NIGHT
        index = _numeral(numeral, colour) if numeral else star(0, 0, 29, colour, 5, 0.45)
        middle = _emblem(card, naming) if pictured else _medallion(numeral)
    else:
        ground, colour = _WHITE, (_LATIN if latin else _FRENCH)[card.suit]
        _, sign = artwork.latin_suit(card.suit, naming.suit_name(card.suit))
        sign = sign if latin else artwork.FRENCH_SUITS[card.suit]
        index = _fitted(_rank(card.rank.value, naming, courts), 58, INDEX - 4, colour)
        index += put(0, 66, _outlined(sign), scale=0.95)
        middle = put(16, -6, _outlined(artwork.suit_card(card.rank, sign)), scale=0.68)
    corner, middle = put(*_CORNER, index), put(14, 0, middle) + _caption(caption, colour)
    return _blank(ground) + middle + corner + put(0, 0, _small(corner), turn=180)


def back() -> str:
    """Draw the back of a card."""
    panel = box(-88, -161, 176, 322, NIGHT, 8) + element(
        "g", box(-79, -152, 158, 304, "none", 5), stroke=GOLD, stroke_width=2
    )
    half = pair(star(52, -122, 12, GOLD)) + star(0, -100, 20, GOLD)
    centre = hoop(0, 0, 56, GOLD, 3) + star(0, 0, 48, GOLD, 8, 0.45) + disc(0, 0, 11, NIGHT)
    return _blank(PAPER) + panel + half + put(0, 0, half, turn=180) + centre


def _caption(lines: Sequence[str], colour: str) -> str:
    """Write *lines* sideways, in the lower half of the index strip."""
    across = (30 * number - 15 * (len(lines) - 1) for number in range(len(lines)))
    parts = [
        put(0, y, _fitted(text, 28, 160, colour)) for y, text in zip(across, lines, strict=True)
    ]
    return put(_CORNER[0], 76, *parts, turn=-90) if parts else ""


def _blank(ground: str) -> str:
    sheet = box(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, ground, 14)
    return element("g", sheet, stroke=INK, stroke_width=2.5)


def _small(corner: str) -> str:
    """Shrink an index toward its own corner."""
    return put(-WIDTH / 2, -HEIGHT / 2, put(WIDTH / 2, HEIGHT / 2, corner), scale=0.55)


def _outlined(parts: str) -> str:
    return element("g", parts, stroke=INK, stroke_width=1.5, stroke_linejoin="round")


def _rank(rank: int, naming: Naming, courts: Sequence[str]) -> str:
    if rank <= _PIPS:
        return str(rank)
    letters = courts or [each.split()[0] for each in naming.wording.court_letters]
    if len(set(letters)) < len(_COURTS):  # Marseille's queen and king share a letter.
        letters = [name[:2] for name in naming.wording.ranks[_PIPS:]]
    return (letters if len(set(letters)) == len(_COURTS) else _COURTS)[rank - _PIPS - 1]


def _fitted(text: str, size: float, width: float, colour: str) -> str:
    size = min(size, size * 1.2 * width / measure(text, size, bold=True))
    return write(text, 0, 0, size, colour, bold=True, centred=True)


def _numeral(text: str, colour: str) -> str:
    """Write a trump's index: across the strip, or down it if it is long."""
    if len(text) <= 2:
        return _fitted(text, 58, INDEX - 8, colour)
    return put(0, -28, write(text, 0, 0, 44, colour, bold=True, centred=False), turn=90)


def _medallion(numeral: str) -> str:
    inside = _fitted(numeral, 44, 62, PAPER) if numeral else star(0, 0, 32, GOLD, 5, 0.45)
    rays = star(0, 0, 58, GOLD, 16, 0.78)
    return put(14, 0, rays, disc(0, 0, 42, NIGHT), inside)


def _emblem(card: Card, naming: Naming) -> str:
    ground, parts = artwork.EMBLEMS[naming.numbering.pictures[card.value]]
    panel = _outlined(box(-88, -126, 176, 252, ground, 9) + "".join(parts))
    return put(16, -6, panel, scale=0.68)
