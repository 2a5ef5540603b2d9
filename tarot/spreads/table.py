"""The cards of a reading as they lie on the table, and the checks that they can lie so."""

import datetime
import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, final, overload

import attrs

from tarot import names
from tarot._support.checks import check_fields
from tarot.cards import Card, Rank
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.names import Arcanum, Correspondence, Element, Naming, Numbering, Planet, Sign, lexicon
from tarot.spreads import pack
from tarot.spreads.language import Words
from tarot.spreads.meanings import (
    GENERAL,
    NO_KEYWORDS,
    Keywords,
    Leaning,
    Meanings,
    builtin_leaning,
)
from tarot.spreads.spread import Kind, Position, Spread, question_of
from tarot.spreads.text import find_date, language_code, nearest

_LONGEST: Final = {"question": 2000, "notes": 20_000}
_WEIGHTS: Final = {"yes": 1, "maybe": 0, "no": -1}
# The Golden Dawn gives the mutable sign to the horseman, who is the top court card in Thoth.
_THOTH_COURTS: Final = {Rank.KING: Rank.KNIGHT, Rank.KNIGHT: Rank.KING}


@final
@attrs.frozen(kw_only=True)
class Drawn:
    """One card of a reading, in its position."""

    position: Position
    """Its position in the spread. A clarifier has the position of the card that it clarifies."""
    card: Card
    """The card. A trump is numbered as in the reading's naming."""
    reversed: bool
    """Whether it lies upside down."""
    name: str
    """Its name, in the reading's naming."""
    keywords: tuple[str, ...]
    """Its keywords, upright or reversed as it lies."""
    label: str
    """The position's label, in the reading's language. For a clarifier, it adds "(clarifier)"."""
    number: int | None
    """The position's number, from 1; ``None`` for the significator."""
    clarifier: int = 0
    """1 for the first clarifier of its position, 2 for the second; 0 for any other card."""
    _words: Words = attrs.field(eq=False, repr=False)

    @_words.default
    def _outside_a_reading(self) -> Words:
        return Words(Spread("card", ["Card"]), names.RWS, "en")

    def meaning(self, topic: str = GENERAL) -> str:
        """Return its meaning in a sentence or two, upright or reversed as it lies.

        *topic* is ``"general"``, ``"love"``, ``"work"`` or one of your own. If the card has no text
        on your topic, you get its general meaning.
        """
        return self._words.meaning(self.picture, self.reversed, topic)

    @property
    def yes_no(self) -> Leaning:
        """Its leaning as it lies: ``"yes"``, ``"no"`` or ``"maybe"``, in every language."""
        own = self._words.meanings.yes_no(self.picture, reversed=self.reversed)
        return own or builtin_leaning(self.picture, self.reversed)

    @property
    def asks(self) -> str:
        """Its position's question, in the reading's language; empty if it has none."""
        words = self._words
        return question_of(words.spread, self.position, words.language, words.phrases)

    @property
    def mark(self) -> str:
        """Its number in a list: ``"2"``, ``"2a"`` for a clarifier, ``"*"`` for the significator."""
        letters, left = "", self.clarifier
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("a") + letter) + letters
        return "*" if self.number is None else f"{self.number}{letters}"

    @property
    def arcanum(self) -> Arcanum | None:
        """The picture on a major, whatever its number; ``None`` for a suit card."""
        return self._words.naming.arcanum(self.card)

    @property
    def is_major(self) -> bool:
        """Whether it is one of the 21 trumps or the Fool."""
        return self.card.suit is None

    @property
    def picture(self) -> Arcanum | Card:
        """Its :attr:`arcanum`, or else its card: the same under either numbering."""
        return self.arcanum or self.card

    @property
    def card_number(self) -> int | None:
        """A major's number in the reading's numbering, or 1 to 10; ``None`` for a court card."""
        if (rank := self.card.rank) is None:
            return self.card.number
        return rank.value if rank.value <= Rank.TEN.value else None

    @property
    def element(self) -> Element | None:
        """Its element in the Golden Dawn's table; ``None`` for the major of a planet."""
        return self._correspondence().element

    @property
    def sign(self) -> Sign | None:
        """Its sign in the Golden Dawn's table, if it has one."""
        return self._correspondence().sign

    @property
    def planet(self) -> Planet | None:
        """Its planet in the Golden Dawn's table, if it has one."""
        return self._correspondence().planet

    @property
    def decan(self) -> int | None:
        """For the twos to tens, which third of its :attr:`sign` the card stands for: 1, 2 or 3."""
        return self._correspondence().decan

    @property
    def astrology(self) -> str:
        """Its element, planet and sign, in the reading's language: ``"Fire, Mars in Aries"``."""
        say, found = self._words.say, self._correspondence()
        element, planet, sign = (
            term and say(f"astrology.{term}") for term in (found.element, found.planet, found.sign)
        )
        ruler = say("astrology.decan", planet=planet, sign=sign) if found.decan else planet or sign
        return ", ".join(filter(None, (element, ruler)))

    @property
    def _name_and_side(self) -> str:
        return f"{self.name}, {self._words.reversed_word}" if self.reversed else self.name

    def _correspondence(self) -> Correspondence:
        suit, rank = self.card.suit, self.card.rank
        courts = map(lexicon.words, self._words.naming.wording.ranks[10:])
        if suit and rank and rank in _THOTH_COURTS and lexicon.has_thoth_courts(courts):
            return names.correspondence(Card.of(suit, _THOTH_COURTS[rank]))
        return names.correspondence(self.picture)


@attrs.frozen(kw_only=True, repr=False)
class BaseReading:
    """A reading's fields and cards. ``Reading`` adds its text, its picture and its files."""

    spread: Spread
    """The layout."""
    cards: tuple[Card, ...]
    """The cards that came from the pack, clarifiers last: no computed card, no significator."""
    reversals: tuple[bool, ...]
    """For each of :attr:`cards`, whether it is reversed."""
    chosen: Card | None = None
    """The significator's card."""
    naming: Naming = names.RWS
    """What the cards are called, and which picture each trump bears."""
    language: str = attrs.field(converter=language_code)
    """The language of the title, the labels and the meanings; by default, the naming's."""
    question: str = ""
    """What was asked, if anything: up to 2,000 characters."""
    keywords: Keywords = attrs.field(factory=Keywords)
    """The keywords that replace the built-in ones."""
    sum_numbering: Numbering = Numbering.MARSEILLE
    """The numbering in which a computed card adds up the others, whatever the naming."""
    meanings: Meanings = attrs.field(factory=Meanings)
    """The meanings that replace the built-in ones, or add topics to them."""
    phrases: Mapping[str, str] = attrs.field(factory=dict, hash=False)
    """The sentences that came with a :class:`Language` of your own."""
    date: datetime.date | None = attrs.field(default=None, converter=find_date)
    """The day of the reading, if it was given one."""
    notes: str = ""
    """The reader's notes: up to 20,000 characters."""
    clarified: tuple[int, ...] = ()
    """For each clarifier, the number of the position that it clarifies."""
    excluded: tuple[Card, ...] = ()
    """The cards that were left out of the pack."""
    majors_only: bool = attrs.field(default=False, eq=False)
    """Whether the suit cards were left out, though the spread takes them."""
    reversal_share: float = attrs.field(eq=False)
    """The chance of a reversal. For entered cards: 0.5 if any is reversed, or else 0."""

    @language.default
    def _language_of_naming(self) -> str:
        return self.naming.language if isinstance(self.naming, Naming) else "en"

    @reversal_share.default
    def _usual_share(self) -> float:
        return pack.usual_share(self.reversals if isinstance(self.reversals, tuple | list) else ())

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_length("question", self.question)
        check_length("notes", self.notes)
        pack.find_share(self.reversal_share)
        check_card_count(self.spread, self._spread_cards)
        if len(self.reversals) != len(self.cards):
            raise InvalidValueError("reversals must have one entry for each card")
        if self.chosen is None and any(
            position.kind is Kind.CHOSEN and not position.optional
            for position in self.spread.positions
        ):
            raise InvalidValueError(f"{quote(self.spread.name)} needs a significator")
        for number in self.clarified:
            if number not in self._filled:
                raise InvalidValueError(f"position {quote(number)} has no card to clarify")
        for index, card in enumerate(self.cards):
            check_next_card(self, self.cards[:index], card)

    @property
    def _spread_cards(self) -> int:
        """How many of the cards are not clarifiers."""
        return max(0, len(self.cards) - len(self.clarified))

    @functools.cached_property
    def _filled(self) -> dict[int, int | None]:
        """For each filled position's number, its card's index in cards; ``None`` if computed."""
        filled: dict[int, int | None] = {}
        taken = 0
        for number, position in enumerate(self.spread.dealt, 1):
            if position.kind is Kind.COMPUTED:
                filled[number] = None
            elif taken < self._spread_cards:
                filled[number], taken = taken, taken + 1
        return filled

    @property
    def title(self) -> str:
        """The spread's title, in the reading's language."""
        return self.spread.title.get(self.language)

    @property
    def reversed_word(self) -> str:
        """The word for "reversed" in the reading's language."""
        return self._words.reversed_word

    @property
    def significator(self) -> Drawn | None:
        """The card that was chosen to stand for the person or the matter, if one was."""
        if self.chosen is None:
            return None
        return self._drawn(self.spread.aside, None, self.chosen, False)

    @property
    def topics(self) -> tuple[str, ...]:
        """The topics that :meth:`Drawn.meaning` takes: general, love, work, then your own."""
        return self._words.topics

    @property
    def yes_no(self) -> Leaning:
        """``"yes"`` or ``"no"`` if more cards lean that way than the other; else ``"maybe"``."""
        balance = sum(_WEIGHTS[drawn.yes_no] for drawn in self)
        return "yes" if balance > 0 else "no" if balance < 0 else "maybe"

    @property
    def answer(self) -> str:
        """For the spread ``yes-no``, :attr:`yes_no` as a sentence; for any other, empty."""
        asked = self.spread.name == "yes-no"
        return self._words.say(f"answer.{self.yes_no}") if asked else ""

    @functools.cached_property
    def _table(self) -> tuple[Drawn, ...]:
        table, dealt, taken = [], self.spread.dealt, 0
        for number, index in self._filled.items():
            if index is None:
                pictures = filter(None, map(self.naming.arcanum, self.cards[:taken]))
                card, upside_down = (
                    self.naming.card(pack.synthesis(pictures, self.sum_numbering)),
                    False,
                )
            else:
                card, upside_down, taken = self.cards[index], self.reversals[index], index + 1
            table.append(self._drawn(dealt[number - 1], number, card, upside_down))
        for index, number in enumerate(self.clarified):
            card, upside_down = self.cards[taken + index], self.reversals[taken + index]
            clarifier = self.clarified[: index + 1].count(number)
            table.append(self._drawn(dealt[number - 1], number, card, upside_down, clarifier))
        return tuple(table)

    @functools.cached_property
    def _keywords(self) -> Keywords:
        builtin = Keywords.builtin(nearest(self.language))
        return builtin if self.keywords == NO_KEYWORDS else builtin | self.keywords

    @functools.cached_property
    def _words(self) -> Words:
        own = self.keywords, self.meanings, self.phrases
        return Words(self.spread, self.naming, self.language, *own)

    def _drawn(
        self,
        position: Position,
        number: int | None,
        card: Card,
        upside_down: bool,
        clarifier: int = 0,
    ) -> Drawn:
        label = position.label.get(self.language)
        return Drawn(
            position=position,
            card=card,
            reversed=upside_down,
            name=self.naming.name(card),
            keywords=self._keywords.of(self.naming.arcanum(card) or card, reversed=upside_down),
            label=self._words.say("reading.clarifier", label=label) if clarifier else label,
            number=number,
            clarifier=clarifier,
            words=self._words,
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


def in_listed_order(reading: BaseReading) -> list[Drawn]:
    """Return the significator, then each position's card followed by its clarifiers."""
    return sorted(in_laid_order(reading), key=lambda drawn: drawn.number or 0)


def in_laid_order(reading: BaseReading) -> list[Drawn]:
    """Return the significator, then the cards in dealing order."""
    return [drawn for drawn in (reading.significator, *reading) if drawn is not None]


def from_the_pack(reading: BaseReading) -> list[Drawn]:
    """Return the cards that were drawn: clarifiers too, but no computed card or significator."""
    return [drawn for drawn in reading if drawn.clarifier or drawn.position.kind is Kind.DRAWN]


def chosen_topic(reading: BaseReading, meanings: bool | str) -> str | None:
    """Return the topic that a ``meanings=`` argument asks for: false, true for general, or text."""
    if isinstance(meanings, bool):
        return GENERAL if meanings else None
    if not isinstance(meanings, str):
        raise wrong_type("meanings", "true, false or a topic", meanings)
    return reading._words.find_topic(meanings)


def check_length(field: str, text: str) -> None:
    """Raise if a reading's question or notes are too long."""
    if len(text) > _LONGEST[field]:
        raise InvalidValueError(
            f"the {field} can have at most {_LONGEST[field]:,} characters, not {len(text):,}"
        )


def position_name(spread: Spread, index: int) -> str:
    """Name, for a message, the position of the card that is drawn at *index*."""
    numbered = [pair for pair in enumerate(spread.dealt, 1) if pair[1].kind is Kind.DRAWN]
    number, position = numbered[index]
    return f"position {number} ({quote(str(position))})"


def check_next_card(reading: BaseReading, laid: Sequence[Card], card: Card) -> None:
    """Raise unless *card* may be the next in *reading*, after the cards already *laid*."""
    spread = reading.spread

    def where(index: int) -> str:
        if index < reading._spread_cards:
            return position_name(spread, index)
        return f"a clarifier of position {reading.clarified[index - reading._spread_cards]}"

    if card is reading.chosen:
        fault = "is the significator, which has left the pack"
    elif card in laid:
        fault = f"is already at {where(laid.index(card))}"
    elif card in reading.excluded:
        fault = "is excluded from the pack"
    elif card.suit is not None and (spread.majors_only or reading.majors_only):
        fault = f"is a suit card, and {quote(spread.name)} takes only majors"
    else:
        return
    raise InvalidValueError(f"{where(len(laid))}: {reading.naming.name(card)} {fault}")


def check_card_count(spread: Spread, count: int) -> None:
    """Raise unless *spread* can be laid with *count* cards from the pack."""
    drawn = spread.drawn
    most, least = len(drawn), sum(not position.optional for position in drawn)
    if least <= count <= most:
        return
    wanted = f"{most} card{'s' * (most > 1)}" if least == most else f"{least} to {most} cards"
    if count < least:
        detail = f": nothing is at {position_name(spread, count)}"
    else:
        detail = ": a computed card is not entered" if drawn != spread.dealt else ""
    raise InvalidValueError(f"{quote(spread.name)} takes {wanted}, not {count}{detail}")
