"""Readings as JSON."""

from typing import Final

from tarot import names
from tarot._support import files, json_data
from tarot.cards import Card
from tarot.errors import FormatError
from tarot.names import Naming, Numbering
from tarot.spreads import documents, keywords, spread
from tarot.spreads.reading import Drawn, Reading, check_question
from tarot.spreads.spread import Kind
from tarot.spreads.text import language_code

VERSION: Final = 1

_REQUIRED: Final = ("format", "version", "naming", "spread", "cards")
_OPTIONAL: Final = ("question", "language", "significator", "sum_numbering", "keywords")
# Written for programs that lack this library. A later release may word them better.
_WORDS: Final = ("label", "name", "keywords")


def write(reading: Reading) -> str:
    """Return *reading* as JSON text."""
    naming, significator = reading.naming, reading.significator
    data = {
        "format": "tarot-reading",
        "version": VERSION,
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


def read(content: str | bytes) -> Reading:
    """Invert :func:`write`."""
    data = files.load_json(documents.text_of(content, "reading"))
    json_data.check_header(data, "reading", VERSION)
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


def _computed_entries(layout: spread.Spread, count: int) -> set[int]:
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
