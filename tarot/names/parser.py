"""A naming, and its parser, which finds every card that a text could mean and never guesses."""

import difflib
import re
from collections.abc import Iterable, Iterator
from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot.cards import PACK, Card, CardSet, Rank, Suit
from tarot.errors import InvalidValueError, ParseError, quote, wrong_type
from tarot.names.arcana import Arcanum, Numbering, check_card
from tarot.names.lexicon import (
    NUMBER_MARKS,
    NUMBERS,
    ORIENTATIONS,
    ROMAN,
    TRUMP_WORDS,
    Words,
    lexicon,
    run_together,
    words,
)
from tarot.names.wording import Wording

_LONGEST_TEXT: Final = 200

_LAST_TRUMP: Final = 21
_MOST_ALTERNATIVES: Final = 4
_NUMBERED_COURTS: Final[dict[Words, Rank]] = {(str(rank.value),): rank for rank in tuple(Rank)[10:]}
_NOT_ONE_CARD: Final[dict[Words, str]] = {
    ("petite",): "is a bid: the card is the Petit",
    ("joker",): "is not a tarot card: the nearest is the Fool, or Excuse",
    **{
        (word,): "could be the Excuse, the 1 or the 21 of trumps"
        for word in ("bout", "bouts", "oudler", "oudlers")
    },
}


def glyph(card: Card) -> str:
    """Return Unicode's character for *card*. For a trump it shows the number, not a picture.

    >>> import unicodedata
    >>> unicodedata.name(glyph(Card.KNIGHT_OF_HEARTS))
    'PLAYING CARD KNIGHT OF HEARTS'
    """
    check_card(card)
    if card.suit is None or card.rank is None:
        return chr(0x1F0E0 + card.value)
    return chr(0x1F0A0 + 16 * tuple(Suit).index(card.suit) + card.rank.value)


_GLYPHS: Final[dict[Words, Card]] = {(glyph(card),): card for card in PACK}


class UnknownCardError(ParseError):
    """The text names no card."""

    def __init__(self, message: str, suggestions: tuple[Card, ...] = ()) -> None:
        super().__init__(message, suggestions)
        self.suggestions = suggestions
        """The cards that may have been meant, likeliest first; perhaps none."""

    def __str__(self) -> str:
        return str(self.args[0])


class AmbiguousCardError(ParseError):
    """The text could name several cards."""

    def __init__(self, message: str, candidates: tuple[Card, ...]) -> None:
        super().__init__(message, candidates)
        self.candidates = candidates
        """Those cards, in pack order."""

    def __str__(self) -> str:
        return str(self.args[0])


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Naming:
    """What one pack calls its cards, and how it numbers its pictures.

    Make your own from a :class:`Wording`, or from a built-in naming with ``attrs.evolve``.
    """

    key: str
    """A short name for it, such as ``"rws"``."""
    wording: Wording
    """Its words."""
    numbering: Numbering = Numbering.MARSEILLE
    """Where it puts Justice and Strength."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        named: dict[tuple[str, ...], Card] = {}
        for card in PACK:
            name = self.name(card)
            if not (typed := words(name)):
                raise InvalidValueError(f"the name of {card}, {name!r}, has no word in it")
            if (other := named.setdefault(typed, card)) is not card:
                raise InvalidValueError(f"{other} and {card} would both be called {name!r}")

    @property
    def language(self) -> str:
        """The code of the wording's language."""
        return self.wording.language

    def name(self, card: Card) -> str:
        """Return what this pack calls *card*."""
        check_card(card)
        if card.suit is not None and card.rank is not None:
            return self.wording.suit_card(card.suit, card.rank)
        return self.wording.trump(card.value, self.numbering.pictures[card.value])

    def suit_name(self, suit: Suit) -> str:
        """Return what this pack calls *suit*. In a reading pack, hearts are cups."""
        if not isinstance(suit, Suit):
            raise wrong_type("suit", "a Suit", suit)
        return self.wording.suits[tuple(Suit).index(suit)]

    def rank_name(self, rank: Rank) -> str:
        """Return what this pack calls *rank*."""
        if not isinstance(rank, Rank):
            raise wrong_type("rank", "a Rank", rank)
        return self.wording.ranks[rank.value - 1]

    def numeral(self, card: Card) -> str:
        """Return the number printed on a trump, such as ``"XVI"``; empty if *card* has none."""
        check_card(card)
        return "" if card.number is None else self.wording.numerals.write(card.number)

    def arcanum(self, card: Card) -> Arcanum | None:
        """Return the picture on *card* in this pack; ``None`` for a suit card."""
        return self.numbering.arcanum(card)

    def card(self, arcanum: Arcanum) -> Card:
        """Return the card that has this picture in this pack."""
        return self.numbering.card(arcanum)

    def parse(self, text: str, *, among: CardSet | None = None) -> Card:
        """Read a card's name, in the words of any naming.

        Numbers and abbreviations are read as this naming writes them. Case, accents and articles
        do not matter. A typo raises :class:`UnknownCardError`, with suggestions. A name that fits
        several cards raises :class:`AmbiguousCardError`, unless only one of them is *among* the
        given cards, such as a hand.
        """
        _check_text(text)
        if not isinstance(among, CardSet | None):
            raise wrong_type("among", "a CardSet", among)
        return _Reader(self).one_card(text, words(text), among)

    def parse_drawn(self, text: str) -> tuple[Card, bool]:
        """Read a name as :meth:`parse` does. Return the card, and whether it is marked reversed."""
        _check_text(text)
        reader = _Reader(self)
        # A bare R may be a king or a queen; only in brackets does it mean reversed.
        typed = words(re.sub(r"[(\[]\s*[rR]\s*[)\]]", " reversed ", text))
        if not reader.cards(typed):
            marks = ORIENTATIONS | dict.fromkeys(map(words, self.wording.reversal_words), True)
            for name, mark in _halves(typed):
                if mark in marks:
                    return reader.one_card(text, name), marks[mark]
        return reader.one_card(text, typed), False

    def __repr__(self) -> str:
        return f"<Naming {self.key!r}, numbered as {self.numbering.value}>"


def _check_text(text: str) -> None:
    if not isinstance(text, str):
        raise wrong_type("a card's name", "text", text)
    if len(text) > _LONGEST_TEXT:
        raise UnknownCardError(f"{quote(text)} is over {_LONGEST_TEXT} characters: not a card")


def _cuts(typed: Words) -> Iterator[tuple[Words, Words]]:
    for cut in range(1, len(typed)):
        yield typed[:cut], typed[cut:]


def _halves(typed: Words) -> Iterator[tuple[Words, Words]]:
    """Yield every way to cut *typed* in two, in both orders."""
    for start, end in _cuts(typed):
        yield start, end
        yield end, start


def _number(typed: Words) -> int | None:
    if typed in NUMBERS:
        return NUMBERS[typed]
    if len(typed) != 1:
        return None
    return int(typed[0]) if typed[0].isascii() and typed[0].isdecimal() else ROMAN.get(typed[0])


def _without_number_mark(typed: Words) -> Words:
    """Drop a "#", "No." or "n°" that stands before a number."""
    for before, rest in _cuts(typed):
        for size in (1, 2):
            if before[-size:] in NUMBER_MARKS and _number(rest[:1]) is not None:
                return before[:-size] + rest
    return typed


class _Reader:
    """Looks up typed words in one naming's lexicon."""

    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.known = lexicon(naming.wording, naming.numbering)

    def one_card(self, text: str, typed: Words, among: CardSet | None = None) -> Card:
        """Return the only card that *typed* could name, or raise an error that quotes *text*."""
        if not self.cards(typed):
            typed = _without_number_mark(typed)
        cards = CardSet(self.cards(typed))
        if among is not None and cards & among:
            cards &= among
        if len(cards) == 1:
            return next(iter(cards))
        if cards:
            message = f"{quote(text)} could be {self._either(cards)}: say which"
            raise AmbiguousCardError(message, tuple(cards))
        if reason := self._objection(typed):
            raise UnknownCardError(f"{quote(text)} {reason}")
        close = self._suggestions(typed)
        hint = f": did you mean {self._either(close)}?" if close else ""
        raise UnknownCardError(f"{quote(text)} is not a card{hint}", close)

    def _either(self, cards: Iterable[Card]) -> str:
        *others, last = map(self.naming.name, cards)
        return f"{', '.join(others)} or {last}" if others else last

    def cards(self, typed: Words) -> set[Card]:
        """Return every card that *typed* could name."""
        if exact := self.known.whole_names.get(typed, set()) | self.known.trumps.get(typed, set()):
            return exact
        if typed in _GLYPHS:
            return {_GLYPHS[typed]}
        if typed == ("ex",):
            return {Card.EXCUSE}
        if "/" in typed:
            return self._alternatives(typed)
        if typed[:2] == ("minor", "arcana"):
            typed = typed[2:]
        if (number := _number(typed)) is not None:
            return self._numbered(number, in_digits=typed[0].isdecimal())
        cards: set[Card] = set()
        for one, other in _halves(typed):
            cards |= self._trump(one, other) | self._suit_card(one, other)
            # Two names of one picture: The Pope (Hierophant).
            cards |= self.known.trumps.get(one, set()) & self.known.trumps.get(other, set())
        # Data sets number the courts from 11 to 14, after the suit: pentacles11 is the page.
        if (rank := _NUMBERED_COURTS.get(typed[-1:])) is not None:
            cards |= {Card.of(suit, rank) for suit in self.known.suits.get(typed[:-1], ())}
        # Abbreviations with no space between them: QC, KNW.
        if len(typed) == 1 and len(typed[0]) <= 4:
            for one, other in _halves(tuple(typed[0])):
                cards |= self._suit_card(("".join(one),), ("".join(other),), roman=False)
        if not cards and len(typed) == 1:
            apart = run_together(self.naming.wording).get(typed[0], typed)
            return cards if apart == typed else self.cards(apart)
        return cards

    def _alternatives(self, typed: Words) -> set[Card]:
        """Read names separated by slashes. Return the cards common to all, or else every card."""
        parts = [tuple(part.split()) for part in " ".join(typed).split("/")]
        if len(parts) > _MOST_ALTERNATIVES:
            return set()
        first, last = parts[0], parts[-1]
        # The slash may be between single words: Page/Princess of Cups, Ace of Coins/Pentacles.
        completed = (parts, [p if p is last else p + last[1:] for p in parts])
        for names in (*completed, [p if p is first else first[:-1] + p for p in parts]):
            if all(parts) and all(found := [self.cards(name) for name in names]):
                return set.intersection(*found) or set.union(*found)
        return set()

    def _numbered(self, number: int, *, in_digits: bool) -> set[Card]:
        cards = {Card(number)} if number <= _LAST_TRUMP else set()
        # At a game table, a bare 7 may as well be a suit card.
        if in_digits and self.naming.wording.by_number and 1 <= number <= Rank.TEN.value:
            cards |= {Card.of(suit, Rank(number)) for suit in Suit}
        return cards

    def _trump(self, numeral: Words, rest: Words) -> set[Card]:
        number = _number(numeral)
        if number is None and (ranks := self.known.ranks.get(numeral)) and rest in TRUMP_WORDS:
            return {Card(rank.value) for rank in ranks if rank.value <= Rank.TEN.value}
        if number is None or number > _LAST_TRUMP:
            return set()
        if rest in TRUMP_WORDS or " ".join(rest) in self.known.trump_letters:
            return {Card(number)}
        # A name with its number: the name decides, and either numbering will do.
        return {card for card in self.known.trumps.get(rest, ()) if number in self._numbers(card)}

    def _numbers(self, card: Card) -> tuple[int, ...]:
        if self.naming.numbering.arcanum(card) in (Arcanum.JUSTICE, Arcanum.STRENGTH):
            return 8, 11
        return (card.value,)

    def _suits(self, typed: Words) -> set[Suit]:
        return self.known.suits.get(typed) or self.known.suit_letters.get(" ".join(typed), set())

    def _suit_card(self, rank: Words, suit: Words, *, roman: bool = True) -> set[Card]:
        suits, letters = self._suits(suit), " ".join(rank)
        ranks = self.known.ranks.get(rank) or self.known.court_letters.get(letters, set())
        if not ranks and letters == "a":
            ranks = {Rank.ACE}
        if not ranks and roman and ROMAN.get(letters, 99) <= Rank.TEN.value:
            ranks = {Rank(ROMAN[letters])}
        # After a sign such as ♥ the suit is certain, so English and French court letters both work.
        if not ranks and suits and not suit[0].isalnum():
            ranks = self.known.foreign_court_letters.get(letters, set())
        return {Card.of(each_suit, each_rank) for each_suit in suits for each_rank in ranks}

    def _objection(self, typed: Words) -> str | None:
        """Say why *typed* names no card, if the cause is something other than a typo."""
        naming = self.naming
        if not typed:
            return "names no card"
        if typed in _NOT_ONE_CARD:
            return _NOT_ONE_CARD[typed]
        if typed in self.known.suits or typed in TRUMP_WORDS:
            return "is a whole suit: give the rank or the number too"
        if typed in self.known.ranks:
            return "is a rank: give the suit too"
        if _number(typed) is not None:
            return "is not a trump: they run from 1 to 21, and the Fool is 0"
        for one, other in _halves(typed):
            number = _number(one)
            if one in ORIENTATIONS and self.cards(other):
                return "says which way up the card is: parse_drawn reads that"
            if one == ("king",) and self.known.has_no_king and self._suits(other):
                courts = ", ".join(naming.wording.ranks[10:])
                return f"is not in this pack, which has no King: its court cards are {courts}"
            if number is None:
                continue
            if other in TRUMP_WORDS:
                return "is not a trump: they run from 1 to 21"
            if self._suits(other):
                courts = ", ".join(naming.wording.ranks[10:])
                return f"is not a card: the numbers stop at 10, and then come {courts}"
            for card in self.known.trumps.get(other, ()):
                return f"contradicts itself: {naming.name(card)} is number {card.number}"
        return None

    def _suggestions(self, typed: Words) -> tuple[Card, ...]:
        """Return up to three cards whose names, in any wording, are nearly *typed*."""
        scores: dict[Card, float] = {}

        def consider(cards: set[Card], score: float) -> None:
            scores.update({card: max(score, scores.get(card, 0)) for card in cards})

        for name, score in _close(typed, self.known.trumps):
            consider(self.known.trumps[name], score)
        for numeral, rest in _halves(typed):
            if _number(numeral) is not None:
                for name, score in _close(rest, self.known.trumps):
                    consider(self._trump(numeral, name), score)
        for rank, suit in _halves(typed):
            for rank_name, rank_score in _close(rank, self.known.ranks):
                for suit_name, suit_score in _close(suit, self.known.suits):
                    consider(self._suit_card(rank_name, suit_name), (rank_score + suit_score) / 2)
        best = sorted(scores, key=lambda card: (-scores[card], card.value))[:3]
        return tuple(card for card in best if scores[card] >= scores[best[0]] - 0.1)


def _close(typed: Words, table: Iterable[Words]) -> Iterator[tuple[Words, float]]:
    """Yield the names in *table* that are like *typed*, each with its similarity from 0 to 1."""
    matcher = difflib.SequenceMatcher(b=" ".join(typed))
    for name in table:
        matcher.set_seq1(" ".join(name))
        # The first test compares lengths. Without it, "kign" would be close to "Königin".
        if matcher.real_quick_ratio() >= 0.75 and (score := matcher.ratio()) >= 0.7:
            yield name, score
