"""Spreads: where the cards lie and what each position stands for; and the built-in spreads."""

import datetime
import functools
import math
from collections.abc import Iterable, Mapping
from typing import Final, cast, final

import attrs

from tarot._support import documents, files, json_data
from tarot._support.checks import as_tuple, check_fields, check_range, plain
from tarot._support.enums import Term
from tarot._support.json_data import JsonObject
from tarot.errors import (
    FormatError,
    InvalidValueError,
    UnknownNameError,
    quote,
    unknown_name,
    wrong_type,
)
from tarot.messages import Message, invalid
from tarot.names.lexicon import fold, words
from tarot.spreads.text import (
    DATA,
    Text,
    as_text,
    check_argument,
    check_words,
    in_six_languages,
    language_code,
    phrase,
    slug,
)

MAJORS: Final = 22

_MOST_POSITIONS: Final = 78
_FARTHEST: Final = 100
_LONGEST_NAME: Final = 60
_LONGEST_SINGLE_ROW: Final = 7
# In card widths: the steps between cards in rows, and the significator's distance from the spread.
_ACROSS, _DOWN, _ASIDE = 1.2, 2.1, 1.8
# What other programs' files call these keys.
_SYNONYMS: Final = {
    "positions": ("labels",),
    "label": ("name", "title"),
    "asks": ("question", "description", "meaning"),
}

_NAMES: Final = (
    "one-card",
    "three-card",
    "situation-action-outcome",
    "mind-body-spirit",
    "self-love",
    "five-card-cross",
    "tirage-en-croix",
    "celtic-cross",
    "horseshoe",
    "astrological-houses",
    "year-ahead",
    "tree-of-life",
    "three-rows-of-seven",
    "pentagram",
    "hexagram",
    "week-ahead",
    "two-paths",
    "relationship",
    "yes-no",
)
_ALIASES: Final = {"romany": "three-rows-of-seven", "yes-or-no": "yes-no"}

# The title and the labels of a spread that is only a number of cards. A # stands for the number.
NUMBERED_TITLE: Final = in_six_languages(
    "# cards", "# cartes", "# carte", "# cartas", "# Karten", "# cartas"
)
NUMBERED_LABEL: Final = in_six_languages(
    "Card #", "Carte #", "Carta #", "Carta #", "Karte #", "Carta #"
)
_SIGNIFICATOR: Final = in_six_languages(
    "Significator", "Significateur", "Significatore", "Significador", "Signifikator", "Significador"
)
_MONTHS: Final = (
    "January February March April May June July August September October November December",
    "Janvier Février Mars Avril Mai Juin Juillet Août Septembre Octobre Novembre Décembre",
    "Gennaio Febbraio Marzo Aprile Maggio Giugno Luglio Agosto Settembre Ottobre Novembre Dicembre",
    "Enero Febrero Marzo Abril Mayo Junio Julio Agosto Septiembre Octubre Noviembre Diciembre",
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "Janeiro Fevereiro Março Abril Maio Junho Julho Agosto Setembro Outubro Novembro Dezembro",
)
_DAYS: Final = (
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "Lundi Mardi Mercredi Jeudi Vendredi Samedi Dimanche",
    "Lunedì Martedì Mercoledì Giovedì Venerdì Sabato Domenica",
    "Lunes Martes Miércoles Jueves Viernes Sábado Domingo",
    "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    "Segunda-feira Terça-feira Quarta-feira Quinta-feira Sexta-feira Sábado Domingo",
)


@final
class Kind(Term):
    """How a position gets its card."""

    DRAWN = "drawn"
    """From the shuffled pack."""
    CHOSEN = "chosen"
    """By the reader, before the shuffle: the significator."""
    COMPUTED = "computed"
    """From the numbers of the cards drawn before it, as :func:`synthesis` does."""


def _optional_text(given: Text | str | Mapping[str, str] | None) -> Text | None:
    return None if given is None else as_text(given)


@final
@attrs.frozen
class Position:
    """A place on the table. Its ``str`` is its label."""

    label: Text = attrs.field(converter=as_text)
    """What it stands for. Give plain text, or a mapping from languages to text."""
    x: float
    """The card's centre, in card widths to the right."""
    y: float
    """The card's centre, in card widths down. A card is 1.73 widths tall."""
    rotation: float = attrs.field(default=0, kw_only=True)
    """In degrees, clockwise: 90 for a crossing card."""
    kind: Kind = attrs.field(default=Kind.DRAWN, kw_only=True)
    """How it gets its card."""
    optional: bool = attrs.field(default=False, kw_only=True)
    """Whether a reading may leave it empty."""
    asks: Text | None = attrs.field(default=None, converter=_optional_text, kw_only=True)
    """The position's question. For a built-in spread, use :meth:`Spread.asks` instead."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_range("x", self.x, _FARTHEST, -_FARTHEST)
        check_range("y", self.y, _FARTHEST, -_FARTHEST)
        check_range("rotation", self.rotation, 360, -360)
        if self.optional and self.kind is Kind.COMPUTED:
            raise invalid("a computed position cannot be optional")

    def __str__(self) -> str:
        return str(self.label)


def _positions(
    positions: Iterable[Position] | Iterable[Text | str | Mapping[str, str]],
) -> tuple[Position, ...]:
    given = as_tuple(positions)
    if not isinstance(given, tuple) or all(isinstance(each, Position) for each in given):
        return cast("tuple[Position, ...]", given)  # check_fields refuses what is not a tuple.
    labels = [each for each in given if not isinstance(each, Position)]
    if len(labels) < len(given):
        raise wrong_type("positions", "all Positions, or all labels", positions)
    centres = _in_rows(len(labels))
    return tuple(Position(label, x, y) for label, (x, y) in zip(labels, centres, strict=True))


def _check_size(count: int) -> None:
    if count > _MOST_POSITIONS:
        raise invalid(
            "a spread has at most {most} positions, not {count}", most=_MOST_POSITIONS, count=count
        )


def _in_rows(count: int) -> list[tuple[float, float]]:
    """Return the centres of *count* cards in even rows, with a shorter last row centred."""
    _check_size(count)
    widest = count if count <= _LONGEST_SINGLE_ROW else math.ceil(math.sqrt(2.2 * count))
    length = math.ceil(count / math.ceil(count / widest))
    centres = []
    for index in range(count):
        row, column = divmod(index, length)
        lacking = max(0, (row + 1) * length - count)
        centres.append((round((column + lacking / 2) * _ACROSS, 6), round(row * _DOWN, 6)))
    return centres


@final
@attrs.frozen(repr=False, cache_hash=True)
class Spread:
    """A layout of cards. Give it positions, or labels alone to have them laid out in rows.

    >>> pair = Spread("pair", [Position("Keep", 0, 0), Position("Let go", 1.2, 0)])
    >>> pair == Spread("pair", ["Keep", "Let go"])
    True
    """

    name: str = attrs.field()
    """A short name for programs, such as ``"celtic-cross"``."""
    positions: tuple[Position, ...] = attrs.field(converter=_positions)
    """In dealing order. The significator's position, if any, may be anywhere in the list."""
    title: Text = attrs.field(converter=as_text, kw_only=True)
    """A name for people; by default, :attr:`name`."""
    majors_only: bool = attrs.field(default=False, kw_only=True)
    """Whether it is drawn from the 22 majors alone."""

    @title.default
    def _name_as_title(self) -> str:
        return check_words("name", self.name, _LONGEST_NAME)

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_words("name", self.name, _LONGEST_NAME)
        _check_size(len(self.positions))
        if len(self.positions) - len(self.dealt) > 1:
            raise invalid("only one position can be chosen: it is the significator's")
        if not self.dealt or self.dealt[0].kind is not Kind.DRAWN or self.dealt[0].optional:
            raise invalid("a spread must start with a drawn position, not optional")
        optional = [position.optional for position in self.drawn]
        if optional != sorted(optional):
            raise invalid("optional positions must be drawn after all the others")
        if self.majors_only and len(self.drawn) > MAJORS:
            template = "{majors} majors cannot fill {count} positions"
            raise invalid(template, majors=MAJORS, count=len(self.drawn))
        if not self.majors_only and self.dealt != self.drawn:
            raise invalid("a computed position needs majors_only: it adds up numbers")

    @functools.cached_property
    def dealt(self) -> tuple[Position, ...]:
        """The positions that are numbered, from 1: all but the significator's."""
        return tuple(place for place in self.positions if place.kind is not Kind.CHOSEN)

    @functools.cached_property
    def drawn(self) -> tuple[Position, ...]:
        """The positions that take a card from the pack, optional ones included."""
        return tuple(place for place in self.positions if place.kind is Kind.DRAWN)

    @property
    def aside(self) -> Position:
        """Where a significator lies: the chosen position, or else a free place at the top left."""
        for position in self.positions:
            if position.kind is Kind.CHOSEN:
                return position
        left, top = min(p.x for p in self.positions), min(p.y for p in self.positions)
        place = Position(_SIGNIFICATOR, left, top, kind=Kind.CHOSEN, optional=True)
        # Set x after its check: beside a spread at the limit, this place is past the limit.
        object.__setattr__(place, "x", round(left - _ASIDE, 6))
        return place

    def asks(self, language: str = "en") -> tuple[str, ...]:
        """Return the question of each position in :attr:`dealt`; empty where there is none."""
        code = language_code(language)
        return tuple(question_of(self, position, code, {}) for position in self.dealt)

    def relabelled(self, labels: Iterable[Text | str | Mapping[str, str]]) -> "Spread":
        """Return the same layout with other *labels*, one for each position in :attr:`dealt`."""
        given = as_tuple(labels)
        if not isinstance(given, tuple):
            raise wrong_type("labels", "a list", labels)
        if len(given) != len(self.dealt):
            raise InvalidValueError(
                f"{quote(self.name)} needs {len(self.dealt)} labels, not {len(given)}"
            )
        left = iter(given)
        positions = [
            place if place.kind is Kind.CHOSEN else attrs.evolve(place, label=next(left), asks=None)
            for place in self.positions
        ]
        return attrs.evolve(self, positions=positions)

    @classmethod
    def parse(cls, content: str | bytes) -> "Spread":
        """Read a spread from TOML or JSON."""
        return from_data(documents.load(content, "spread"), "")

    @classmethod
    def read(cls, path: files.FilePath) -> "Spread":
        """Read a spread from a TOML or JSON file."""
        return documents.read(path, "spread", cls.parse)

    def to_json(self) -> str:
        """Return JSON that :meth:`parse` reads."""
        return files.dump_json(to_data(self)) + "\n"

    def __repr__(self) -> str:
        return f"<Spread {self.name!r}>"


def question_of(
    spread: Spread, position: Position, language: str, phrases: Mapping[str, str]
) -> str:
    """Return a *position*'s own question, or else the phrase for its label in this *spread*."""
    if position.asks is not None:
        return position.asks.get(language)
    if position.kind is Kind.CHOSEN:
        return phrase("reading.significator", language, phrases)
    for_label = phrase(f"asks.{spread.name}.{position.label}", language, phrases)
    return for_label or phrase(f"asks.{spread.name}.*", language, phrases)


def number_of(spread: Spread, key: object) -> int:
    """Return the number of a position. *key* is the position, its number or its label."""
    if isinstance(key := plain(key), bool) or not isinstance(key, Position | int | str):
        raise wrong_type("a position", "a Position, its number or its label", key)
    dealt = spread.dealt
    found = [number for number, position in enumerate(dealt, 1) if _is_meant(key, number, position)]
    if not found:
        choices = ", ".join(quote(str(position).partition(":")[0]) for position in spread.drawn)
        raise UnknownNameError(
            f"{quote(spread.name)} has no position {quote(key)}: "
            f"give a number from 1 to {len(dealt)}, or one of {choices}"
        )
    if len(found) > 1:
        raise InvalidValueError(
            f"{quote(key)} could be position {' or '.join(map(str, found))}: give its number"
        )
    return found[0]


def _is_meant(key: Position | int | str, number: int, position: Position) -> bool:
    if not isinstance(key, str):
        return key in (number, position)
    labels = [label for _, label in position.label.translations]
    forms = (str(number), *labels, *(label.partition(":")[0] for label in labels))
    return words(key) in map(words, forms)


def has_room(spread: Spread) -> bool:
    """Say whether the significator's place can be added to *spread* within the limits."""
    return len(spread.positions) < _MOST_POSITIONS and spread.aside.x >= -_FARTHEST


def to_data(spread: Spread) -> JsonObject:
    """Return a spread as JSON values, without the fields that are at their defaults."""
    return {
        "name": spread.name,
        "title": spread.title.to_data(),
        **({"majors_only": True} if spread.majors_only else {}),
        "positions": [_position_data(position) for position in spread.positions],
    }


def _position_data(position: Position) -> JsonObject:
    optional: JsonObject = {
        "rotation": position.rotation,
        "kind": None if position.kind is Kind.DRAWN else position.kind.value,
        "optional": position.optional,
        "asks": position.asks and position.asks.to_data(),
    }
    required: JsonObject = {"label": position.label.to_data(), "x": position.x, "y": position.y}
    return required | {key: value for key, value in optional.items() if value}


def from_data(data: object, place: str) -> Spread:
    """Invert :func:`to_data`."""
    entries = _without_synonyms(data, place, "positions")
    if isinstance(entries.get("description"), str):  # A remark, since JSON has no comments.
        del entries["description"]
    json_data.read_object(entries, place, ("name", "positions"), ("title", "majors_only"))
    at = functools.partial(json_data.within, place)
    name = json_data.from_data(str, entries["name"], at("name"))
    with json_data.at(at("name")):
        check_words("name", name, _LONGEST_NAME)
    title = _read_text(entries.get("title", name), at("title"))
    majors_only = json_data.from_data(bool, entries.get("majors_only", False), at("majors_only"))
    with json_data.at(at("positions")):
        positions = _read_positions(entries["positions"], at("positions"))
        return Spread(name, positions, title=title, majors_only=majors_only)


def _without_synonyms(data: object, place: str, *keys: str) -> JsonObject:
    """Return a JSON object in which a synonym of one of *keys* is renamed to that key."""
    entries = json_data.read_object(data, place)
    for key in keys:
        for synonym in _SYNONYMS[key]:
            if synonym in entries and key not in entries:
                entries[key] = entries.pop(synonym)
    return entries


def _read_positions(data: object, place: str) -> list[Position]:
    listed = []
    for index, entry in enumerate(json_data.read_list(data, place)):
        if not isinstance(entry, str | Mapping):
            cause = Message("expected a label or an object, found {found}", found=quote(entry))
            raise FormatError(cause, f"{place}[{index}]")
        entry = {"label": entry} if isinstance(entry, str) else entry
        listed.append(_without_synonyms(entry, place, "label", "asks"))
    if listed and not any("x" in entry or "y" in entry for entry in listed):
        for fields, (x, y) in zip(listed, _in_rows(len(listed)), strict=True):
            fields.update(x=x, y=y)
    return [_read_position(entry, f"{place}[{index}]") for index, entry in enumerate(listed)]


def _read_position(data: JsonObject, place: str) -> Position:
    json_data.read_object(
        data, place, ("label", "x", "y"), ("rotation", "kind", "optional", "asks")
    )
    with json_data.at(place):
        return Position(
            _read_text(data["label"], f"{place}.label"),
            json_data.from_data(float, data["x"], f"{place}.x"),
            json_data.from_data(float, data["y"], f"{place}.y"),
            rotation=json_data.from_data(float, data.get("rotation", 0), f"{place}.rotation"),
            kind=json_data.from_data(Kind, data.get("kind", "drawn"), f"{place}.kind"),
            optional=json_data.from_data(bool, data.get("optional", False), f"{place}.optional"),
            asks=_read_text(data["asks"], f"{place}.asks") if "asks" in data else None,
        )


def _read_text(data: object, place: str) -> Text:
    if not isinstance(data, str | Mapping):
        template = "expected text, or text for each language, found {found}"
        raise FormatError(Message(template, found=quote(data)), place)
    with json_data.at(place):
        return Text(data)


def names() -> tuple[str, ...]:
    """Return the names of the built-in spreads."""
    return _NAMES


def get(name: str) -> Spread:
    """Return a built-in spread. Letter case does not matter, and a space is a hyphen.

    >>> get("Celtic Cross"), get("romany")
    (<Spread 'celtic-cross'>, <Spread 'three-rows-of-seven'>)
    """
    check_argument("a spread's name", name, str)
    key = _ALIASES.get(slug(name), slug(name))
    if key not in _NAMES:
        raise unknown_name("spread", name, (*_NAMES, "romany"))
    return _load(key)


def find_spread(spread: Spread | str | int) -> Spread:
    """Return the spread that is given as itself, by its name, or as a number of cards."""
    if isinstance(spread := plain(spread), bool) or not isinstance(spread, Spread | str | int):
        raise wrong_type("spread", "a Spread, the name of one, or a number of cards", spread)
    if isinstance(spread, int):
        if not 1 <= spread <= _MOST_POSITIONS:
            raise InvalidValueError(f"draw from 1 to {_MOST_POSITIONS} cards, not {quote(spread)}")
        return _numbered(spread)
    return get(spread) if isinstance(spread, str) else spread


@functools.cache
def _numbered(count: int) -> Spread:
    def filled(text: Text, number: int) -> dict[str, str]:
        return {code: words.replace("#", str(number)) for code, words in text.translations}

    if count == 1:
        return get("one-card")
    labels = [filled(NUMBERED_LABEL, number) for number in range(1, count + 1)]
    return Spread(f"{count}-cards", labels, title=filled(NUMBERED_TITLE, count))


@functools.cache
def _load(name: str) -> Spread:
    return Spread.read(DATA / "spreads" / f"{name}.toml")


@functools.cache
def daily() -> Spread:
    """Return the spread of a card of the day."""
    title = in_six_languages(
        "Card of the day",
        "Carte du jour",
        "Carta del giorno",
        "Carta del día",
        "Tageskarte",
        "Carta do dia",
    )
    label = in_six_languages(
        "The day's theme",
        "Le thème du jour",
        "Il tema del giorno",
        "El tema del día",
        "Das Thema des Tages",
        "O tema do dia",
    )
    return attrs.evolve(get("one-card").relabelled([label]), title=title)


def year_ahead(first: int | str | datetime.date = 1) -> Spread:
    """Return ``year-ahead`` with its months named. *first* is a month's number or name, or a date.

    >>> [str(position) for position in year_ahead("novembre").positions[:3]]
    ['November', 'December', 'January']
    """
    spread = get("year-ahead")
    month = first.month if isinstance(first, datetime.date) else first
    return spread.relabelled([*_starting(_MONTHS, month, "month"), spread.positions[-1].label])


def week_ahead(first: int | str | datetime.date = 1) -> Spread:
    """Return ``week-ahead`` with its days named. *first* is a day's number or name, or a date.

    Monday is 1 and Sunday 7, as in ``date.isoweekday()``.
    """
    day = first.isoweekday() if isinstance(first, datetime.date) else first
    return get("week-ahead").relabelled(_starting(_DAYS, day, "day"))


@functools.cache
def _as_texts(lists: tuple[str, ...]) -> tuple[Text, ...]:
    return tuple(map(in_six_languages, *map(str.split, lists)))


def _starting(lists: tuple[str, ...], first: int | str, unit: str) -> tuple[Text, ...]:
    """Return the months or the days from *first* on. *lists* has their names in each language."""
    if isinstance(first, bool) or not isinstance(first, int | str):
        raise wrong_type(f"the first {unit}", "a number, a name or a date", first)
    cycle = _as_texts(lists)
    wanted = fold(first).strip().lstrip("0") if isinstance(first, str) else first
    for index, text in enumerate(cycle):
        if wanted in (index + 1, str(index + 1), *(fold(name) for _, name in text.translations)):
            return cycle[index:] + cycle[:index]
    raise UnknownNameError(
        f"unknown {unit} {quote(first)}: give its name in a built-in language, "
        f"or a number from 1 ({cycle[0]}) to {len(cycle)}"
    )
