"""A reading: cards laid in a spread, with their names and keywords, and its files."""

import functools
import os
from collections.abc import Iterator, Sequence
from typing import Any, Final, final, overload

import attrs

from tarot import names
from tarot._support import documents, files, json_data
from tarot._support.checks import check_fields
from tarot.cards import Card
from tarot.errors import FormatError, InvalidValueError, quote, wrong_type
from tarot.names import Naming, Numbering
from tarot.spreads import keywords, spread
from tarot.spreads.arithmetic import synthesis
from tarot.spreads.drawn import Drawn, Laid
from tarot.spreads.keywords import Keywords
from tarot.spreads.language import BY_LANGUAGE, REVERSED, Language, choose_words, find_naming
from tarot.spreads.picture import to_png, to_svg
from tarot.spreads.spread import Kind, Position, Spread
from tarot.spreads.text import language_code

_LONGEST_QUESTION: Final = 2000
_VERSION: Final = 1

_REQUIRED: Final = ("format", "version", "naming", "spread", "cards")
_OPTIONAL: Final = ("question", "language", "significator", "sum_numbering", "keywords")
# Written for programs that lack this library. A later release may word them better.
_WORDS: Final = ("label", "name", "keywords")


@final
@attrs.frozen(kw_only=True, repr=False)
class Reading(Laid):
    """Cards in a spread, from :func:`draw` or :func:`enter`.

    Iterating, indexing and ``len`` give each :class:`Drawn` in dealing order, computed cards
    included and the significator left out. ``str`` gives the whole reading as text.
    """

    spread: Spread
    """The layout."""
    cards: tuple[Card, ...]
    """The cards that came from the pack, in order: no computed card and no significator."""
    reversals: tuple[bool, ...]
    """For each of :attr:`cards`, whether it is reversed."""
    chosen: Card | None = None
    """The significator's card."""
    naming: Naming = names.RWS
    """What the cards are called, and which picture each trump bears."""
    language: str = attrs.field(converter=language_code)
    """The language of the title, the labels and the keywords; by default, the naming's."""
    question: str = ""
    """What was asked, if anything."""
    keywords: Keywords = attrs.field(factory=Keywords)
    """The keywords that replace the library's."""
    sum_numbering: Numbering = Numbering.MARSEILLE
    """The numbers that a computed card adds up, whatever naming shows them."""

    @language.default
    def _language_of_naming(self) -> str:
        return self.naming.language if isinstance(self.naming, Naming) else "en"

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_question(self.question)
        check_count(self.spread, len(self.cards))
        if len(self.reversals) != len(self.cards):
            raise InvalidValueError("reversals must have one entry for each card")
        if self.chosen is None and any(
            position.kind is Kind.CHOSEN and not position.optional
            for position in self.spread.positions
        ):
            raise InvalidValueError(f"{quote(self.spread.name)} needs a significator")
        for index, card in enumerate(self.cards):
            check_next(self, self.cards[:index], card)

    @property
    def title(self) -> str:
        """The spread's title, in the reading's language."""
        return self.spread.title.get(self.language)

    @property
    def reversed_word(self) -> str:
        """How the reading's language says that a card is reversed."""
        own = self.naming.wording.reversal_words
        speaks_it = own and language_code(self.naming.language) == self.language
        return own[0] if speaks_it else REVERSED.get(self.language)

    @property
    def significator(self) -> Drawn | None:
        """The card that was chosen to stand for the person or the matter, if one was."""
        if self.chosen is None:
            return None
        return self._describe(self.spread.aside, None, self.chosen, False)

    def shown_in(self, naming: Naming | str, *, language: str | None = None) -> "Reading":
        """Return the same pictures under another naming, and by default in its language."""
        naming = find_naming(naming)
        convert = functools.partial(self.naming.numbering.convert, to=naming.numbering)
        return attrs.evolve(
            self,
            naming=naming,
            language=naming.language if language is None else language,
            cards=tuple(map(convert, self.cards)),
            chosen=self.chosen and convert(self.chosen),
        )

    def in_language(self, language: Language | str) -> "Reading":
        """Return the same pictures with the names, labels and keywords of another *language*."""
        if not isinstance(language, Language | str):
            raise wrong_type("language", "a code or a Language", language)
        # Keywords that came with a Language go with it. The reader's own stay.
        own = None if self.naming.wording.reversal_words else self.keywords
        words = choose_words(self.spread, BY_LANGUAGE, self.naming.numbering, language, own)
        return attrs.evolve(self, **words._asdict())

    def to_json(self) -> str:
        """Return JSON that holds the cards, the whole spread and all else that the reading has."""
        return _to_json(self)

    @classmethod
    def from_json(cls, content: str | bytes) -> "Reading":
        """Invert :meth:`to_json`."""
        return _from_json(content)

    def write(self, path: files.FilePath) -> None:
        """Save the reading as JSON, unless *path* ends in ``.svg``, ``.png`` or ``.txt``.

        Only JSON can be read back. A failure leaves the old file whole.
        """
        save(path, self)

    @classmethod
    def read(cls, path: files.FilePath) -> "Reading":
        """Open a file that :meth:`write` saved."""
        return documents.read(path, "reading", cls.from_json)

    @functools.cached_property
    def _table(self) -> tuple[Drawn, ...]:
        table = []
        taken = 0
        for number, position in enumerate(self.spread.dealt, 1):
            if position.kind is Kind.COMPUTED:
                pictures = filter(None, map(self.naming.arcanum, self.cards[:taken]))
                card = self.naming.card(synthesis(pictures, self.sum_numbering))
                table.append(self._describe(position, number, card, False))
            elif taken < len(self.cards):
                card, upside_down = self.cards[taken], self.reversals[taken]
                table.append(self._describe(position, number, card, upside_down))
                taken += 1
        return tuple(table)

    @functools.cached_property
    def _meanings(self) -> Keywords:
        return Keywords.builtin(self.language) | self.keywords

    def _describe(
        self, position: Position, number: int | None, card: Card, upside_down: bool
    ) -> Drawn:
        return Drawn(
            position=position,
            card=card,
            reversed=upside_down,
            name=self.naming.name(card),
            keywords=self._meanings.of(self.naming.arcanum(card) or card, reversed=upside_down),
            label=position.label.get(self.language),
            number=number,
        )

    def __iter__(self) -> Iterator[Drawn]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    @overload
    def __getitem__(self, index: int) -> Drawn: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Drawn, ...]: ...
    def __getitem__(self, index: int | slice) -> Drawn | tuple[Drawn, ...]:
        return self._table[index]

    def __str__(self) -> str:
        lines = [_one_line(text) for text in (self.title, self.question) if text.strip()]
        lines.append("")
        width = len(f"{self[-1].number}.")
        for drawn in filter(None, (self.significator, *self)):
            mark = "*" if drawn.number is None else f"{drawn.number}."
            name = f"{drawn.name}, {self.reversed_word}" if drawn.reversed else drawn.name
            meaning = f" ({', '.join(drawn.keywords)})" if drawn.keywords else ""
            lines.append(f"{mark:>{width}} {_one_line(drawn.label)}")
            lines.append(f"{'':{width}} {_one_line(name + meaning)}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        cards = " ".join(f"{drawn.card}{'(r)' * drawn.reversed}" for drawn in self)
        return f"<Reading {self.spread.name!r}: {cards}>"

    def _repr_svg_(self) -> str:
        return to_svg(self)


def entry(spread: Spread, index: int) -> str:
    """Say, for a message, where the card drawn at *index* goes."""
    numbered = [pair for pair in enumerate(spread.dealt, 1) if pair[1].kind is Kind.DRAWN]
    number, position = numbered[index]
    return f"position {number} ({quote(str(position))})"


def check_next(reading: Reading, laid: Sequence[Card], card: Card) -> None:
    """Raise unless *card* may follow those *laid*, with *reading*'s spread and significator."""
    spread = reading.spread
    if card is reading.chosen:
        fault = "is the significator, which has left the pack"
    elif card in laid:
        fault = f"is already at {entry(spread, laid.index(card))}"
    elif spread.majors_only and card.suit is not None:
        fault = f"is a suit card, and {quote(spread.name)} takes only majors"
    else:
        return
    raise InvalidValueError(f"{entry(spread, len(laid))}: {reading.naming.name(card)} {fault}")


def check_count(spread: Spread, count: int) -> None:
    """Raise unless *spread* can be laid with *count* cards from the pack."""
    drawn = spread.drawn
    most, least = len(drawn), sum(not position.optional for position in drawn)
    if least <= count <= most:
        return
    wanted = f"{most} card{'s' * (most > 1)}" if least == most else f"{least} to {most} cards"
    if count < least:
        detail = f": nothing is at {entry(spread, count)}"
    else:
        detail = ": a computed card is not entered" if drawn != spread.dealt else ""
    raise InvalidValueError(f"{quote(spread.name)} takes {wanted}, not {count}{detail}")


def check_question(question: str) -> None:
    """Raise if *question* is too long."""
    if len(question) > _LONGEST_QUESTION:
        raise InvalidValueError(
            f"a question has at most {_LONGEST_QUESTION:,} characters, not {len(question):,}"
        )


def _one_line(text: str) -> str:
    return " ".join(text.split())


def save(path: files.FilePath, reading: Reading, width: int | None = None, **picture: Any) -> None:
    """Save *reading*; the other arguments are for pictures."""
    match os.path.splitext(files.path_text(path))[1].lower():
        case ".svg":
            files.write(path, to_svg(reading, **picture))
        case ".png":
            files.write(path, to_png(reading, width=width, **picture))
        case ".txt":
            files.write(path, files.printable(to_text(reading)) + "\n")
        case _:
            files.write(path, reading.to_json())


def to_text(reading: Reading) -> str:
    """Return the lines of *reading*, with nothing in them that a terminal would obey."""
    return "\n".join(map(files.shown, str(reading).split("\n")))


def _to_json(reading: Reading) -> str:
    naming, significator = reading.naming, reading.significator
    data = {
        "format": "tarot-reading",
        "version": _VERSION,
        "question": reading.question,
        "language": reading.language,
        "naming": naming.key if naming in names.NAMINGS else json_data.to_data(naming),
        "sum_numbering": reading.sum_numbering.value,
        "significator": significator and _write_card(significator),
        "cards": [_write_card(drawn) for drawn in reading],
        "spread": spread.to_data(reading.spread),
        "keywords": reading.keywords.to_data(),
    }
    text = files.dump_json(data) + "\n"
    files.check_size(len(text.encode()), documents.MOST_BYTES, "reading")
    return text


def _from_json(content: str | bytes) -> Reading:
    data = files.load_json(documents.text_of(content, "reading"))
    json_data.check_header(data, "reading", _VERSION)
    entries = json_data.read_object(data, "", _REQUIRED, _OPTIONAL)
    settings = _read_settings(entries)
    layout = spread.from_data(entries["spread"], "spread")
    listed = json_data.read_list(entries["cards"], "cards")
    laid = [_read_card(item, f"cards[{index}]") for index, item in enumerate(listed)]

    computed = _computed_entries(layout, len(laid))
    drawn = [pair for index, pair in enumerate(laid) if index not in computed]
    with json_data.at("cards"):
        reading = Reading(
            spread=layout,
            cards=tuple(card for card, _ in drawn),
            reversals=tuple(upside_down for _, upside_down in drawn),
            **settings,
        )
    for index, expected in enumerate(reading):
        if laid[index : index + 1] != [(expected.card, expected.reversed)]:
            cause = f"the computed card must be {expected.card}, upright"
            raise FormatError(cause, f"cards[{index}]")
    return reading


def _read_settings(entries: json_data.Data) -> json_data.Data:
    """Return the arguments of a :class:`Reading` other than its spread and its cards."""
    settings: json_data.Data = {}
    with json_data.at("naming"):
        given = entries["naming"]
        by_key = isinstance(given, str)
        naming = names.get(given) if by_key else json_data.from_data(Naming, given, "naming")
    with json_data.at("language"):
        settings["language"] = language_code(entries.get("language", naming.language))
    question = json_data.from_data(str, entries.get("question", ""), "question")
    with json_data.at("question"):
        check_question(question)
    if entries.get("significator") is not None:
        settings["chosen"], upside_down = _read_card(entries["significator"], "significator")
        if upside_down:
            raise FormatError("a significator always lies upright", "significator.reversed")
    numbering = entries.get("sum_numbering", "marseille")
    return settings | {
        "naming": naming,
        "question": question,
        "sum_numbering": json_data.from_data(Numbering, numbering, "sum_numbering"),
        "keywords": keywords.from_data(entries.get("keywords", {}), "keywords"),
    }


def _computed_entries(layout: Spread, count: int) -> set[int]:
    """Return where the computed cards come in a list of *count*, which skips empty positions."""
    extra = count - sum(not position.optional for position in layout.dealt)
    empty = [index for index, position in enumerate(layout.dealt) if position.optional]
    del empty[: max(extra, 0)]
    filled = [position for index, position in enumerate(layout.dealt) if index not in empty]
    return {index for index, position in enumerate(filled) if position.kind is Kind.COMPUTED}


def _write_card(drawn: Drawn) -> json_data.Data:
    return {key: json_data.to_data(getattr(drawn, key)) for key in ("card", "reversed", *_WORDS)}


def _read_card(data: object, place: str) -> tuple[Card, bool]:
    entries = json_data.read_object(data, place, ("card", "reversed"), _WORDS)
    return (
        json_data.from_data(Card, entries["card"], f"{place}.card"),
        json_data.from_data(bool, entries["reversed"], f"{place}.reversed"),
    )
