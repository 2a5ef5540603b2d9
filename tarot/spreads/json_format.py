"""A reading as JSON values, and back."""

import functools
import json
from collections.abc import Callable
from typing import Final, TypeVar

from tarot import names
from tarot._support import json_data
from tarot._support.json_data import Data
from tarot.cards import Card
from tarot.errors import FormatError
from tarot.names import Naming, Numbering
from tarot.spreads import keywords, meanings, pack, phrases, spread
from tarot.spreads.drawn import Drawn, Laid
from tarot.spreads.spread import Kind, Spread
from tarot.spreads.text import check_length, find_date, language_code

_LaidT = TypeVar("_LaidT", bound=Laid)

_VERSION: Final = 2

_REQUIRED: Final = ("format", "version", "naming", "spread", "cards")
_OPTIONAL: Final = (
    *("question", "language", "significator", "sum_numbering", "keywords"),
    *("date", "notes", "clarifiers", "excluded", "majors_only", "reversal_share"),
    *("meanings", "phrases"),
)
# Written for programs that lack this library. A later release may word them better.
_WORDS: Final = ("label", "name", "keywords", "asks", "meaning", "yes_no", "astrology")


def to_data(reading: Laid, topic: str | None = None) -> Data:
    """Return *reading* in the oldest version that holds it; with a *topic*, with its meanings."""
    naming, significator, cards = reading.naming, reading.significator, list(reading)
    added: Data = {
        "date": reading.date and reading.date.isoformat(),
        "notes": reading.notes,
        "clarifiers": [
            {"position": drawn.number, **_write_card(drawn, topic)}
            for drawn in cards
            if drawn.clarifier
        ],
        "excluded": json_data.to_data(reading.excluded),
        "majors_only": reading.majors_only,
        "meanings": reading.meanings.to_data(),
        "phrases": dict(reading.phrases),
    }
    added = {key: value for key, value in added.items() if value}
    if reading.reversal_share != pack.usual_share(drawn.reversed for drawn in cards):
        added["reversal_share"] = reading.reversal_share
    is_new = added or topic or any(position.asks for position in reading.spread.positions)
    return {
        "format": "tarot-reading",
        "version": _VERSION if is_new else 1,
        **{key: added.pop(key) for key in ("date", "notes") if key in added},
        "question": reading.question,
        "language": reading.language,
        "naming": naming.key if naming in names.NAMINGS else json_data.to_data(naming),
        "sum_numbering": reading.sum_numbering.value,
        "significator": significator and _write_card(significator, topic),
        "cards": [_write_card(drawn, topic) for drawn in cards if not drawn.clarifier],
        **added,
        "spread": spread.to_data(reading.spread),
        "keywords": reading.keywords.to_data(),
    }


def from_data(data: object, make: Callable[..., _LaidT]) -> _LaidT:
    """Invert :func:`to_data`, with the constructor of a reading."""
    json_data.check_header(data, "reading", _VERSION)
    entries = json_data.read_object(data, "", _REQUIRED, _OPTIONAL)
    settings = _read_settings(entries)
    layout = _read_spread(json.dumps(entries["spread"]))
    listed = json_data.read_list(entries["cards"], "cards")
    laid = [_read_card(item, f"cards[{index}]") for index, item in enumerate(listed)]

    computed = _computed_entries(layout, len(laid))
    drawn = [pair for index, pair in enumerate(laid) if index not in computed]
    clarified = []
    for index, item in enumerate(json_data.read_list(entries.get("clarifiers", []), "clarifiers")):
        drawn.append(_read_card(item, place := f"clarifiers[{index}]", "position"))
        position = json_data.read_object(item, place)["position"]
        clarified.append(json_data.from_data(int, position, f"{place}.position"))
    with json_data.at("cards"):
        reading = make(
            spread=layout,
            cards=tuple(card for card, _ in drawn),
            reversals=tuple(upside_down for _, upside_down in drawn),
            clarified=tuple(clarified),
            **settings,
        )
    for index, expected in enumerate(reading if computed else ()):
        found = laid[index : index + 1]
        if not expected.clarifier and found != [(expected.card, expected.reversed)]:
            cause = f"the computed card must be {expected.card}, upright"
            raise FormatError(cause, f"cards[{index}]")
    return reading


@functools.lru_cache(maxsize=64)
def _read_spread(text: str) -> Spread:
    """Read a spread once, though a journal has it in every reading."""
    return spread.from_data(json.loads(text), "spread")


def _read_settings(entries: Data) -> Data:
    """Return the arguments of a reading other than its spread and its cards."""
    settings: Data = {}
    with json_data.at("naming"):
        given = entries["naming"]
        by_key = isinstance(given, str)
        naming = names.get(given) if by_key else json_data.from_data(Naming, given, "naming")
    with json_data.at("language"):
        settings["language"] = language_code(entries.get("language", naming.language))
    if entries.get("significator") is not None:
        settings["chosen"], upside_down = _read_card(entries["significator"], "significator")
        if upside_down:
            raise FormatError("a significator always lies upright", "significator.reversed")
    for key, read in _READERS.items():
        if key in entries:
            with json_data.at(key):
                settings[key] = read(entries[key], key)
    return settings | {"naming": naming}


def _read_text(data: object, place: str) -> str:
    text: str = json_data.from_data(str, data, place)
    check_length(place, text)
    return text


_READERS: Final[dict[str, Callable[[object, str], object]]] = {
    "question": _read_text,
    "notes": _read_text,
    "date": lambda data, place: find_date(json_data.from_data(str | None, data, place)),
    "sum_numbering": functools.partial(json_data.from_data, Numbering),
    "excluded": functools.partial(json_data.from_data, tuple[Card, ...]),
    "majors_only": functools.partial(json_data.from_data, bool),
    "reversal_share": lambda data, place: pack.find_share(json_data.from_data(float, data, place)),
    "keywords": keywords.from_data,
    "meanings": meanings.from_data,
    "phrases": lambda data, place: phrases.checked(json_data.read_object(data, place)),
}


def _computed_entries(layout: Spread, count: int) -> set[int]:
    """Return where the computed cards come in a list of *count*, which skips empty positions."""
    extra = count - sum(not position.optional for position in layout.dealt)
    empty = [index for index, position in enumerate(layout.dealt) if position.optional]
    del empty[: max(extra, 0)]
    filled = [position for index, position in enumerate(layout.dealt) if index not in empty]
    return {index for index, position in enumerate(filled) if position.kind is Kind.COMPUTED}


def _write_card(drawn: Drawn, topic: str | None) -> Data:
    data: Data = {
        "card": str(drawn.card),
        "reversed": drawn.reversed,
        "label": drawn.label,
        "name": drawn.name,
        "keywords": list(drawn.keywords),
    }
    if topic is not None:
        data |= {
            "asks": drawn.asks,
            "meaning": drawn.meaning(topic),
            "yes_no": drawn.yes_no,
            "astrology": drawn.astrology,
        }
    return data


def _read_card(data: object, place: str, *required: str) -> tuple[Card, bool]:
    entries = json_data.read_object(data, place, ("card", "reversed", *required), _WORDS)
    return (
        json_data.from_data(Card, entries["card"], f"{place}.card"),
        json_data.from_data(bool, entries["reversed"], f"{place}.reversed"),
    )
