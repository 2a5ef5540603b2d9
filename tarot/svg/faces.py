"""The faces for readings: a frame, a numeral, a picture and a name."""

from typing import Final

from tarot.cards import Card, Rank
from tarot.names import Naming
from tarot.svg import signs
from tarot.svg.emblems import EMBLEMS
from tarot.svg.lettering import wrap, write
from tarot.svg.shapes import BRONZE, GOLD, INK, PAPER, box, element, pair, put, star

WIDTH: Final = 200
HEIGHT: Final = 346

_GAME_GROUND: Final = "#fffaf0"
# Upside down each reads as another, so a bar marks its foot.
_TWO_WAYS: Final = ("IX", "XI", "6", "9")
_NAME_WIDTH: Final = 186
_NAME_HEIGHT: Final = 40


def face(card: Card, naming: Naming, printed: str | None = None) -> str:
    """Draw *card* upright, with its centre at the origin. A trump may have a *printed* number."""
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
            box(-14, -140, 28, 3, INK, 1) if numeral in _TWO_WAYS else "",
            _name(naming.name(card)),
        )
    )


def _subject(card: Card, naming: Naming) -> tuple[str, str, str]:
    """Return the colour of the ground, what stands on it, and the numeral."""
    if card.suit is None or card.rank is None:
        ground, parts = EMBLEMS[naming.numbering.pictures[card.value]]
        return ground, "".join(parts), naming.numeral(card)
    if naming.wording.by_number:
        ground, sign = _GAME_GROUND, signs.GAME_SUITS[card.suit]
    else:
        ground, sign = signs.latin(card.suit, naming.suit_name(card.suit))
    is_pip = card.rank.value <= Rank.TEN.value
    numeral = naming.wording.numerals.write(card.rank.value) if is_pip else ""
    return ground, signs.suit_card(card.rank, sign), numeral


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
