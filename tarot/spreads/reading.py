"""A reading, with all that can be done to it, and its JSON format."""

import functools
import json
import os
import re
from typing import TYPE_CHECKING, Final, Literal, TypedDict, final

import attrs

from tarot import chance, names
from tarot._support import documents, files, json_data
from tarot._support.checks import check_count
from tarot._support.json_data import JsonObject
from tarot.cards import Card
from tarot.errors import FormatError, InvalidValueError
from tarot.messages import Message
from tarot.names import Naming, Numbering
from tarot.spreads import narration, pack
from tarot.spreads import spread as layouts
from tarot.spreads.language import Language, check_spoken, choose_words, find_naming
from tarot.spreads.meanings import Keywords, Leaning, Meanings, read_table
from tarot.spreads.narration import Summary, summarise
from tarot.spreads.picture import to_png, to_svg
from tarot.spreads.spread import Kind, Position, Spread, number_of
from tarot.spreads.table import BaseReading, Drawn, check_length, chosen_topic
from tarot.spreads.text import check_argument, check_phrases, find_date, language_code

if TYPE_CHECKING:
    from random import Random

_VERSION: Final = 2


@final
@attrs.frozen(kw_only=True, repr=False)
class Reading(BaseReading):
    """Cards in a spread, from :func:`draw` or :func:`enter`.

    Iterating or indexing gives each :class:`Drawn` card in dealing order, computed cards included,
    and then any clarifiers. The significator is not among them. ``str`` gives the reading in brief.
    """

    def at(self, position: Position | int | str) -> tuple[Drawn, ...]:
        """Return the card at a *position*, given by number or label, and then its clarifiers."""
        number = number_of(self.spread, position)
        return tuple(drawn for drawn in self if drawn.number == number)

    def clarify(
        self,
        position: Position | int | str,
        card: str | Card | tuple[Card, bool] | None = None,
        *,
        seed: chance.Seed | None = None,
        rng: "Random | None" = None,
        reversals: bool | float | None = None,
    ) -> "Reading":
        """Return a new reading with one more card for a *position*, given by number or label.

        Give the *card* if it was laid by hand. Otherwise it is drawn from the rest of the reading's
        pack, so it is never an excluded card or one on the table. *seed*, *rng* and *reversals* are
        as in :func:`draw`, but *reversals* defaults to :attr:`reversal_share`.

        >>> from tarot import spreads
        >>> spreads.draw("three-card", seed=7).clarify(2, "the star")
        <Reading 'three-card': S4 T3 T19 2a=T17>
        """
        number, count = number_of(self.spread, position), len(self.clarified) + 1
        if card is None:
            share = self.reversal_share if reversals is None else pack.find_share(reversals)
            seed, majors = pack.settle_seed(seed, rng), self.majors_only or self.spread.majors_only
            gone = (self.chosen, *self.excluded, *(drawn.card for drawn in self))
            top = pack.shuffled(seed, f"clarifier-{count}", 1, self.naming.numbering, majors, gone)
            if not top:
                raise InvalidValueError("no card is left in the pack for a clarifier")
            laid = top[0], pack.draw_reversals(seed, f"clarifier-{count}-reversal", 1, share)[0]
        elif (seed, rng, reversals) != (None, None, None):
            raise InvalidValueError("seed, rng and reversals are for a shuffle, not a given card")
        else:
            with pack.about(f"the clarifier of position {number}"):
                laid = pack.read_card(card, self.naming)
        return attrs.evolve(
            self,
            cards=(*self.cards, laid[0]),
            reversals=(*self.reversals, laid[1]),
            clarified=(*self.clarified, number),
        )

    def summary(self) -> Summary:
        """Return what readers look for: many majors, a ruling suit, repeated numbers, reversals."""
        return summarise(self)

    def with_notes(self, notes: str) -> "Reading":
        """Return the same reading with these *notes*, which replace any earlier ones."""
        return attrs.evolve(self, notes=notes)

    def describe(
        self, topic: str = "general", *, width: int | None = 80, astrology: bool = False
    ) -> str:
        """Return the reading in full: what each position asks, each meaning, and the summary.

        Lines have at most *width* characters; with ``None``, a paragraph is one line. With
        *astrology*, each card has its element, planet and sign too.
        """
        if width is not None:
            width = check_count("width", width)
        check_argument("astrology", astrology, bool)
        return narration.in_full(self, topic, width, astrology)

    def shown_in(self, naming: Naming | str, *, language: str | None = None) -> "Reading":
        """Return the same pictures under another naming, and by default in its language."""
        naming = find_naming(naming)
        convert = functools.partial(self.naming.numbering.convert, to=naming.numbering)
        code = language_code(naming.language if language is None else language)
        if code != self.language:
            check_spoken(code, self.spread, naming)
        return attrs.evolve(
            self,
            naming=naming,
            language=code,
            phrases=self.phrases if code == self.language else {},
            excluded=pack.find_excluded(map(convert, self.excluded), naming),
            cards=tuple(map(convert, self.cards)),
            chosen=self.chosen and convert(self.chosen),
        )

    def in_language(self, language: Language | str) -> "Reading":
        """Return the same pictures with the names, labels and meanings of another *language*."""
        check_argument("language", language, Language | str)
        # Only a Language's naming has reversal words. Its keywords and meanings are dropped too.
        own = (None, None) if self.naming.wording.reversal_words else (self.keywords, self.meanings)
        words = choose_words(self.spread, None, self.naming.numbering, language, *own)
        return attrs.evolve(self, **words._asdict())

    def to_json(self, *, meanings: bool | str = False) -> str:
        """Return the reading as JSON, with its whole spread and any words of your own.

        With *meanings* (true, or a topic), each card's meaning is written too, for other programs.
        """
        text = files.dump_json(to_data(self, chosen_topic(self, meanings))) + "\n"
        files.check_size(len(text.encode()), documents.MOST_BYTES, "reading")
        return text

    @classmethod
    def from_json(cls, content: str | bytes) -> "Reading":
        """Invert :meth:`to_json`."""
        text = documents.text_of(content, "reading")
        if _is_a_journal(text):
            raise FormatError(
                Message("this is a journal: read it with Journal, or choose an --entry")
            )
        return from_data(files.load_json(text))

    def write(self, path: files.FilePath) -> None:
        """Save the reading as JSON, unless *path* ends in ``.svg``, ``.png`` or ``.txt``.

        Only JSON can be read back. A failure leaves the old file whole. A journal is never
        replaced.
        """
        with files.naming(path):
            if os.path.isfile(path) and os.access(path, os.R_OK):
                with open(path, encoding="utf-8", errors="replace") as file:
                    if _is_a_journal(file.read(100)):
                        raise FormatError(Message("this is a journal: add to it with Journal.add"))
        match os.path.splitext(path)[1].lower():
            case ".svg":
                files.write(path, to_svg(self))
            case ".png":
                files.write(path, to_png(self))
            case ".txt":
                files.write(path, files.printable(narration.for_a_terminal(str(self))) + "\n")
            case _:
                files.write(path, self.to_json())

    @classmethod
    def read(cls, path: files.FilePath) -> "Reading":
        """Open a file that :meth:`write` saved."""
        return documents.read(path, "reading", cls.from_json)

    def __str__(self) -> str:
        return narration.brief(self)

    def __repr__(self) -> str:
        cards = " ".join(
            f"{f'{d.mark}=' * bool(d.clarifier)}{d.card}{'(r)' * d.reversed}" for d in self
        )
        return f"<Reading {self.spread.name!r}: {cards}>"

    def _repr_svg_(self) -> str:
        return to_svg(self)


def _is_a_journal(text: str) -> bool:
    return re.match(r'\ufeff?\s*\{\s*"format":\s*"tarot-journal"', text) is not None


class CardData(TypedDict, total=False):
    """A card in a reading's JSON. The keys after *reversed* are only for other programs."""

    position: int | None  # Only a clarifier has it.
    card: str
    reversed: bool
    label: str
    name: str
    keywords: list[str]
    asks: str
    meaning: str
    yes_no: Leaning
    astrology: str


class ReadingData(TypedDict):
    """A reading's JSON. Version 1 lacks some of these keys."""

    format: Literal["tarot-reading"]
    version: int
    date: str | None
    notes: str
    question: str
    language: str
    naming: str | JsonObject
    sum_numbering: str
    significator: CardData | None
    cards: list[CardData]
    clarifiers: list[CardData]
    excluded: list[str]
    majors_only: bool
    reversal_share: float
    spread: JsonObject
    keywords: dict[str, dict[str, list[str]]]
    meanings: dict[str, dict[str, dict[str, str | list[str]]]]
    phrases: dict[str, str]


def to_data(reading: Reading, topic: str | None = None) -> ReadingData:
    """Return *reading* as JSON values. With a *topic*, each card has its meaning too."""
    naming, significator = reading.naming, reading.significator
    return {
        "format": "tarot-reading",
        "version": _VERSION,
        "date": None if reading.date is None else reading.date.isoformat(),
        "notes": reading.notes,
        "question": reading.question,
        "language": reading.language,
        "naming": naming.key if naming in names.NAMINGS else json_data.to_object(naming),
        "sum_numbering": reading.sum_numbering.value,
        "significator": None if significator is None else _card_data(significator, topic),
        "cards": [_card_data(drawn, topic) for drawn in reading if not drawn.clarifier],
        "clarifiers": [_card_data(drawn, topic) for drawn in reading if drawn.clarifier],
        "excluded": [str(card) for card in reading.excluded],
        "majors_only": reading.majors_only,
        "reversal_share": reading.reversal_share,
        "spread": layouts.to_data(reading.spread),
        "keywords": reading.keywords.to_data(),
        "meanings": reading.meanings.to_data(),
        "phrases": dict(reading.phrases),
    }


def _card_data(drawn: Drawn, topic: str | None) -> CardData:
    data: CardData = {"position": drawn.number} if drawn.clarifier else {}
    data |= {"card": str(drawn.card), "reversed": drawn.reversed}
    data |= {"label": drawn.label, "name": drawn.name, "keywords": list(drawn.keywords)}
    if topic is not None:
        data |= {"asks": drawn.asks, "meaning": drawn.meaning(topic)}
        data |= {"yes_no": drawn.yes_no, "astrology": drawn.astrology}
    return data


def from_data(data: object) -> Reading:
    """Invert :func:`to_data`, for any version of the format."""
    json_data.check_header(data, "reading", _VERSION)
    entries = json_data.read_object(
        data, "", ("naming", "spread", "cards"), ReadingData.__annotations__
    )
    read, at = json_data.from_data, json_data.at
    with at("naming"):
        given = entries["naming"]
        naming = names.get(given) if isinstance(given, str) else read(Naming, given, "naming")
    with at("language"):
        language = language_code(read(str, entries.get("language", naming.language), "language"))
    with at("date"):
        date = find_date(read(str | None, entries.get("date"), "date"))
    with at("phrases"):
        phrases = check_phrases(json_data.read_object(entries.get("phrases", {}), "phrases"))
    spread = _read_spread(json.dumps(entries["spread"]))

    listed = json_data.read_list(entries["cards"], "cards")
    on_table = [_read_card(item, f"cards[{index}]") for index, item in enumerate(listed)]
    computed = _computed_indices(spread, len(on_table))
    drawn = [pair for index, pair in enumerate(on_table) if index not in computed]
    clarified = []
    for index, item in enumerate(json_data.read_list(entries.get("clarifiers", []), "clarifiers")):
        drawn.append(_read_card(item, place := f"clarifiers[{index}]", "position"))
        clarified.append(
            read(int, json_data.read_object(item, place)["position"], f"{place}.position")
        )
    reversals = tuple(upside_down for _, upside_down in drawn)
    with at("reversal_share"):
        share = entries.get("reversal_share", pack.usual_share(reversals))
        share = pack.find_share(read(float, share, "reversal_share"))

    with at("cards"):
        reading = Reading(
            spread=spread,
            cards=tuple(card for card, _ in drawn),
            reversals=reversals,
            chosen=_read_significator(entries.get("significator")),
            naming=naming,
            language=language,
            question=_read_text(entries, "question"),
            keywords=read_table(Keywords(), entries.get("keywords", {}), "keywords"),
            sum_numbering=read(
                Numbering, entries.get("sum_numbering", "marseille"), "sum_numbering"
            ),
            meanings=read_table(Meanings(), entries.get("meanings", {}), "meanings"),
            phrases=phrases,
            date=date,
            notes=_read_text(entries, "notes"),
            clarified=tuple(clarified),
            excluded=read(tuple[Card, ...], entries.get("excluded", []), "excluded"),
            majors_only=read(bool, entries.get("majors_only", False), "majors_only"),
            reversal_share=share,
        )
    for index, expected in enumerate(reading if computed else ()):
        found = on_table[index : index + 1]
        if not expected.clarifier and found != [(expected.card, expected.reversed)]:
            cause = Message("the computed card must be {code}, upright", code=str(expected.card))
            raise FormatError(cause, f"cards[{index}]")
    return reading


@functools.lru_cache(maxsize=64)
def _read_spread(text: str) -> Spread:
    """Read a spread from JSON. It is cached, because a journal repeats it in every reading."""
    return layouts.from_data(json.loads(text), "spread")


def _read_text(entries: JsonObject, key: str) -> str:
    with json_data.at(key):
        check_length(key, text := json_data.from_data(str, entries.get(key, ""), key))
    return text


def _read_card(data: object, place: str, *required: str) -> tuple[Card, bool]:
    optional = [key for key in CardData.__annotations__ if key != "position"]
    entries = json_data.read_object(data, place, ("card", "reversed", *required), optional)
    card = json_data.from_data(Card, entries["card"], f"{place}.card")
    return card, json_data.from_data(bool, entries["reversed"], f"{place}.reversed")


def _read_significator(data: object) -> Card | None:
    card, upside_down = (None, False) if data is None else _read_card(data, "significator")
    if upside_down:
        raise FormatError(Message("a significator always lies upright"), "significator.reversed")
    return card


def _computed_indices(spread: Spread, count: int) -> set[int]:
    """Return the indices of the computed cards among *count* cards. Empty positions have none."""
    extra = count - sum(not position.optional for position in spread.dealt)
    empty = [index for index, position in enumerate(spread.dealt) if position.optional]
    del empty[: max(extra, 0)]
    filled = [position for index, position in enumerate(spread.dealt) if index not in empty]
    return {index for index, position in enumerate(filled) if position.kind is Kind.COMPUTED}
