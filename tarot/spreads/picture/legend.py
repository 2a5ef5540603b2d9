"""The words of a picture: its heading and an entry for each card, in a theme's colours."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

from tarot.spreads.drawn import Drawn, Laid
from tarot.spreads.picture.layout import BADGE
from tarot.svg.shapes import (
    GOLD,
    HEIGHT,
    INK,
    MIST,
    PAPER,
    TABLE,
    WIDTH,
    Block,
    disc,
    put,
    star,
    wrap,
    write,
)

# The words, their size, their colour, and whether they are bold.
_Paragraph: TypeAlias = tuple[str, float, str, bool]

_COLUMN: Final = 660
_INDENT: Final = 2 * BADGE + 16
_LEADING: Final = 1.3
_BETWEEN_ENTRIES: Final = 26
_BETWEEN_COLUMNS: Final = 20
_MINIATURE: Final = 0.55
_GAP: Final[_Paragraph] = ("", 10, "", False)


class Theme(NamedTuple):
    """The colours of all but the cards."""

    table: str
    rim: str
    accent: str
    text: str
    faint: str


THEMES: Final = {
    "dark": Theme(TABLE, TABLE, GOLD, PAPER, MIST),
    "light": Theme("#ffffff", INK, "#7d5212", INK, "#554e6b"),
}


class Style(NamedTuple):
    """How a picture's words are shown."""

    theme: Theme
    legend: bool
    topic: str | None
    """That of the meanings in the legend, if it has them."""


def badge(drawn: Drawn) -> str:
    """Draw a card's number around the origin, on a paler disc if a clarifier; or else a star."""
    if drawn.number is None:
        return disc(0, 0, BADGE, GOLD) + star(0, 0, 15, INK, 5, 0.45)
    size = min(24, 56 // len(drawn.mark)) - 3 * (len(drawn.mark) == 2 and bool(drawn.clarifier))
    mark = write(drawn.mark, 0, 0, size, INK, bold=True, centred=True)
    return disc(0, 0, BADGE, MIST if drawn.clarifier else GOLD) + mark


def heading(reading: Laid, width: float, theme: Theme) -> Block:
    """Write the title, the date, the question and a yes or a no, centred in *width*."""
    paragraphs = (
        (reading.title, 52, theme.accent, True),
        (str(reading.date or ""), 25, theme.faint, False),
        (reading.question, 32, theme.text, False),
        (reading.answer, 32, theme.accent, True),
    )
    return _write(paragraphs, width, centred=True)


def caption(drawn: Drawn, reversed_word: str, style: Style) -> Block:
    """Describe a card that lies alone."""
    return _write(_describe(drawn, reversed_word, style), _COLUMN, centred=True)


def entry(drawn: Drawn, reversed_word: str, style: Style, miniature: str | None) -> Block:
    """Describe one card, with its face in *miniature* if that is given."""
    parts, indent, height = [put(BADGE, BADGE, badge(drawn))], float(_INDENT), 2.0 * BADGE
    if miniature is not None:
        width, height = WIDTH * _MINIATURE, HEIGHT * _MINIATURE
        turn = 180 * drawn.reversed
        parts.append(put(indent + width / 2, height / 2, miniature, turn=turn, scale=_MINIATURE))
        indent += width + 18
    words = _write(_describe(drawn, reversed_word, style), _COLUMN - indent, centred=False)
    parts.append(put(indent, 3, words.markup))
    return Block("".join(parts), _COLUMN, max(height, 3 + words.height))


def in_columns(entries: Sequence[Block], count: int) -> Block:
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


def _describe(drawn: Drawn, reversed_word: str, style: Style) -> Sequence[_Paragraph]:
    theme, topic = style.theme, style.topic
    name = f"{drawn.name}, {reversed_word}" if drawn.reversed else drawn.name
    return (
        (drawn.label, 26, theme.accent, False),
        (name, 31, theme.text, True),
        (", ".join(drawn.keywords), 25, theme.faint, False),
        *(() if topic is None else (_GAP, (drawn.meaning(topic), 26, theme.text, False))),
    )


def _write(paragraphs: Sequence[_Paragraph], width: float, *, centred: bool) -> Block:
    lines, x, y = [], width / 2 if centred else 0, 0.0
    for paragraph in paragraphs:
        text, size, colour, bold = paragraph
        y += size * (paragraph is _GAP)
        for words in wrap(text, size, width, bold=bold):
            middle = y + size * _LEADING / 2
            lines.append(write(words, x, middle, size, colour, bold=bold, centred=centred))
            y += size * _LEADING
    return Block("".join(lines), width, y)
