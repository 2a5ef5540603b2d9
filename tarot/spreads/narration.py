"""A reading as text: in brief, or in full with its meanings."""

import textwrap
from collections.abc import Iterator

from tarot._support import files
from tarot.spreads.drawn import Drawn, Laid, in_listed_order
from tarot.spreads.phrases import Phrases
from tarot.spreads.summary import summarise
from tarot.svg.shapes import BREAK


def brief(reading: Laid) -> str:
    """Return two lines for each card: its position, then its name and keywords."""
    cards = in_listed_order(reading)
    margin = _margin(cards)
    lines = [*_heading(reading), ""]
    for drawn in cards:
        lines.append(f"{_mark(drawn):>{margin}} {_one_line(drawn.label)}")
        lines.append(f"{'':{margin}} {_name(drawn, reading)}")
    for paragraph in filter(None, (reading.answer, _notes(reading))):
        lines += ["", *map(_one_line, files.lines(paragraph))]
    return "\n".join(lines)


def in_full(reading: Laid, topic: str, width: int | None, astrology: bool) -> str:
    """Return a paragraph for each card, then the summary, in lines of at most *width*."""
    cards = in_listed_order(reading)
    margin = _margin(cards)
    lines = [line for text in _heading(reading) for line in _wrap(text, width)]
    for drawn in cards:
        lines += ["", *_wrap(drawn.label, width, f"{_mark(drawn):>{margin}} ")]
        texts = (
            "" if drawn.clarifier else drawn.asks,
            _name(drawn, reading),
            drawn.astrology if astrology else "",
            *files.lines(drawn.meaning(topic)),
        )
        lines += [line for text in texts for line in _wrap(text, width, " " * (margin + 1))]
    patterns = "\n".join(map(str, summarise(reading)))
    for paragraph in filter(None, (reading.answer, patterns, _notes(reading))):
        lines += ["", *(line for text in files.lines(paragraph) for line in _wrap(text, width))]
    return "\n".join(lines)


def for_a_terminal(text: str) -> str:
    """Return the lines of *text*, with nothing in them that a terminal would obey."""
    return "\n".join(map(files.shown, text.split("\n")))


def _heading(reading: Laid) -> Iterator[str]:
    for text in (reading.title, str(reading.date or ""), reading.question):
        if text.strip():
            yield _one_line(text)


def _notes(reading: Laid) -> str:
    if not (notes := reading.notes.strip()):
        return ""
    return Phrases(reading.language, reading.phrases).say("reading.notes", notes=notes)


def _mark(drawn: Drawn) -> str:
    return drawn.mark if drawn.number is None else f"{drawn.mark}."


def _margin(cards: list[Drawn]) -> int:
    return max(len(_mark(drawn)) for drawn in cards)


def _name(drawn: Drawn, reading: Laid) -> str:
    name = f"{drawn.name}, {reading.reversed_word}" if drawn.reversed else drawn.name
    return _one_line(f"{name} ({', '.join(drawn.keywords)})" if drawn.keywords else name)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _wrap(text: str, width: int | None, lead: str = "") -> list[str]:
    """Break *text* into lines that start after *lead*; none if it is blank."""
    if not (shown := files.shown(_one_line(text))):
        return []
    if width is None:
        return [lead + shown]
    tied = " ".join(word.replace(" ", "\0") for word in BREAK.split(shown))
    lines = textwrap.wrap(tied, max(1, width - len(lead)), break_on_hyphens=False)
    return [
        (" " * len(lead) if index else lead) + line.replace("\0", " ")
        for index, line in enumerate(lines)
    ]
