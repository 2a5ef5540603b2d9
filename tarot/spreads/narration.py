"""A reading in words: the patterns that stand out in it, and its brief and full texts."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, Literal, TypeAlias, final

import attrs

from tarot._support import files
from tarot.cards import Rank, Suit
from tarot.spreads.meanings import SUITS
from tarot.spreads.table import BaseReading, Drawn, from_the_pack, in_listed_order
from tarot.svg.shapes import BREAK

PatternKind: TypeAlias = Literal[
    "many-majors",
    "no-majors",
    "ruling-suit",
    "missing-suit",
    "many-courts",
    "repeated-number",
    "many-reversals",
]

# In a smaller reading, having no major or lacking a suit is too common to mention.
_FEWEST_FOR_NO_MAJORS: Final = 5
_FEWEST_FOR_A_MISSING_SUIT: Final = 7
# A number stands out if it comes twice in up to 10 cards, 3 times in up to 21, or else 4 times.
_MOST_FOR_A_PAIR: Final = 10
_MOST_FOR_THREE: Final = 21


@final
@attrs.frozen(kw_only=True)
class Pattern:
    """One thing that stands out in a reading. Its ``str`` is its text."""

    kind: PatternKind
    """Which pattern it is, as a stable code."""
    text: str
    """What readers make of it, in the reading's language."""
    cards: tuple[Drawn, ...] = attrs.field(default=(), repr=False)
    """The cards that form it; none for ``no-majors`` and ``missing-suit``."""
    suit: Suit | None = None
    """The suit that rules or is missing."""
    number: int | None = None
    """The number that is repeated."""

    def __str__(self) -> str:
        return self.text


@final
@attrs.frozen(kw_only=True)
class Summary:
    """Counts of a reading's cards, and what stands out. ``str`` gives a line for each pattern.

    Clarifiers are counted. A significator and a computed card are not, as they were not drawn.
    """

    total: int
    """How many cards were counted."""
    majors: int
    """How many are majors."""
    suits: Mapping[Suit, int] = attrs.field(hash=False)
    """How many are of each of the four suits."""
    courts: int
    """How many are pages, knights, queens or kings."""
    reversed: int
    """How many are reversed."""
    patterns: tuple[Pattern, ...]
    """What stands out; perhaps nothing. Iterating over the summary gives these."""
    text: str = attrs.field(repr=False)
    """The patterns' texts, or a sentence that says that there are none."""

    def __iter__(self) -> Iterator[Pattern]:
        return iter(self.patterns)

    def __str__(self) -> str:
        return self.text


def summarise(reading: BaseReading) -> Summary:
    """Count the cards of *reading*, and find its patterns."""
    cards = from_the_pack(reading)
    patterns = tuple(_patterns(reading, cards))
    return Summary(
        total=len(cards),
        majors=sum(drawn.is_major for drawn in cards),
        suits={suit: sum(drawn.card.suit is suit for drawn in cards) for suit in Suit},
        courts=sum(drawn.card_number is None for drawn in cards),
        reversed=sum(drawn.reversed for drawn in cards),
        patterns=patterns,
        text="\n".join(map(str, patterns)) or reading._words.say("summary.nothing"),
    )


def _patterns(reading: BaseReading, cards: Sequence[Drawn]) -> Iterator[Pattern]:
    total, say = len(cards), reading._words.say

    def pattern(
        kind: PatternKind,
        among: Sequence[Drawn],
        comment: str = "",
        suit: Suit | None = None,
        number: int | None = None,
    ) -> Pattern:
        name = suit and reading.naming.suit_name(suit)
        text = say(f"summary.{kind}", count=len(among), total=total, suit=name, number=number)
        text = f"{text} {say(comment)}" if comment else text
        return Pattern(kind=kind, text=text, cards=tuple(among), suit=suit, number=number)

    # If only majors could be drawn, the mix of majors and suits means nothing.
    if not (reading.majors_only or reading.spread.majors_only):
        majors = [drawn for drawn in cards if drawn.is_major]
        if len(majors) >= max(2, total / 2):
            yield pattern("many-majors", majors)
        if not majors and total >= _FEWEST_FOR_NO_MAJORS:
            yield pattern("no-majors", ())
        suits = {suit: [drawn for drawn in cards if drawn.card.suit is suit] for suit in Suit}
        first, second, *_ = sorted(suits, key=lambda suit: -len(suits[suit]))
        if _are_many(len(suits[first]), total) and len(suits[first]) > len(suits[second]):
            yield pattern("ruling-suit", suits[first], f"ruling.{SUITS[first]}", first)
        for suit in Suit:
            if not suits[suit] and total >= _FEWEST_FOR_A_MISSING_SUIT:
                yield pattern("missing-suit", (), f"missing.{SUITS[suit]}", suit)
    if _are_many(len(courts := [d for d in cards if d.card_number is None]), total):
        yield pattern("many-courts", courts)
    for number in range(1, Rank.TEN.value + 1):
        alike = [drawn for drawn in cards if not drawn.is_major and drawn.card_number == number]
        if len(alike) >= 2 + (total > _MOST_FOR_A_PAIR) + (total > _MOST_FOR_THREE):
            yield pattern("repeated-number", alike, f"number.{number}", number=number)
    if len(turned := [drawn for drawn in cards if drawn.reversed]) > max(1, total / 2):
        yield pattern("many-reversals", turned)


def _are_many(count: int, total: int) -> bool:
    """Say whether *count* is at least 3 and over a third of *total*, or is 2 out of 2 or 3."""
    return count > total / 3 if count >= 3 else count == 2 and total <= 3


def brief(reading: BaseReading) -> str:
    """Return two lines for each card: its position, then its name and keywords."""
    cards = in_listed_order(reading)
    margin = _margin(cards)
    lines = [*_heading(reading), ""]
    for drawn in cards:
        lines.append(f"{_mark(drawn):>{margin}} {_one_line(drawn.label)}")
        lines.append(f"{'':{margin}} {_name(drawn)}")
    for paragraph in filter(None, (reading.answer, _notes(reading))):
        lines += ["", *map(_one_line, files.lines(paragraph))]
    return "\n".join(lines)


def in_full(reading: BaseReading, topic: str, width: int | None, astrology: bool) -> str:
    """Return a paragraph for each card, then the summary, in lines of at most *width*."""
    cards = in_listed_order(reading)
    margin = _margin(cards)
    lines = [line for text in _heading(reading) for line in wrap(text, width)]
    for drawn in cards:
        lines += ["", *wrap(drawn.label, width, f"{_mark(drawn):>{margin}} ")]
        texts = (
            "" if drawn.clarifier else drawn.asks,
            _name(drawn),
            drawn.astrology if astrology else "",
            *files.lines(drawn.meaning(topic)),
        )
        lines += [line for text in texts for line in wrap(text, width, " " * (margin + 1))]
    patterns = "\n".join(map(str, summarise(reading)))
    for paragraph in filter(None, (reading.answer, patterns, _notes(reading))):
        lines += ["", *(line for text in files.lines(paragraph) for line in wrap(text, width))]
    return "\n".join(lines)


def for_a_terminal(text: str) -> str:
    """Escape the control characters in *text*, but keep its line ends."""
    return "\n".join(map(files.shown, text.split("\n")))


def _heading(reading: BaseReading) -> Iterator[str]:
    for text in (reading.title, str(reading.date or ""), reading.question):
        if text.strip():
            yield _one_line(text)


def _notes(reading: BaseReading) -> str:
    notes = reading.notes.strip()
    return notes and reading._words.say("reading.notes", notes=notes)


def _mark(drawn: Drawn) -> str:
    return drawn.mark if drawn.number is None else f"{drawn.mark}."


def _margin(cards: list[Drawn]) -> int:
    return max(len(_mark(drawn)) for drawn in cards)


def _name(drawn: Drawn) -> str:
    name = drawn._name_and_side
    return _one_line(f"{name} ({', '.join(drawn.keywords)})" if drawn.keywords else name)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def wrap(text: str, width: int | None, lead: str = "") -> list[str]:
    """Break *text* into lines of *width*: the first after *lead*, the others indented to match."""
    if not (shown := files.shown(_one_line(text))):
        return []
    if width is None:
        return [lead + shown]
    # A NUL stands in for each space where a line must not break.
    tied = " ".join(word.replace(" ", "\0") for word in BREAK.split(shown))
    lines = textwrap.wrap(tied, max(1, width - len(lead)), break_on_hyphens=False)
    return [
        (" " * len(lead) if index else lead) + line.replace("\0", " ")
        for index, line in enumerate(lines)
    ]
