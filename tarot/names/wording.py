"""The words of a naming, as plain data."""

import string
from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.cards import Card, Rank, Suit
from tarot.errors import InvalidValueError, quote
from tarot.names.arcana import Arcanum
from tarot.names.symbols import roman

_LONGEST_WORDS: Final = 60


@final
class Numerals(Term):
    """How the trumps' numbers are printed."""

    ARABIC = "arabic"
    ROMAN = "roman"
    """IV and IX, with 0 on the Fool."""
    ADDITIVE = "additive"
    """IIII and VIIII, with no number on the Fool, as in Marseille."""

    def write(self, number: int) -> str:
        """Return the numeral for a trump's *number*, the Fool's being 0."""
        if number == 0:
            return "0" if self is Numerals.ROMAN else ""
        if self is Numerals.ARABIC:
            return str(number)
        return roman(number, additive=self is Numerals.ADDITIVE)


@final
@attrs.frozen(kw_only=True)
class Wording:
    """What the cards are called. Which picture bears which number is a separate matter."""

    language: str = "en"
    """The language's code, which chooses keywords and labels for a reading."""
    trumps: tuple[str, ...]
    """22 names, from the Fool on, in the order of :class:`Arcanum`: Justice before Strength."""
    by_number: bool = False
    """Whether :attr:`trumps` are the names of numbers, as in the game, and not of pictures."""
    suits: tuple[str, ...]
    """For spades (swords), hearts (cups), diamonds (pentacles) and clubs (wands)."""
    ranks: tuple[str, ...]
    """14 names, from the ace to the king."""
    pattern: str = "{rank} of {suit}"
    """How a suit card's name is built."""
    before_vowel: str | None = None
    """The pattern for a suit that starts with a vowel, if it differs."""
    numerals: Numerals = Numerals.ROMAN
    """How the trumps' numbers are printed."""
    suit_letters: tuple[str, ...] = ()
    """The abbreviations for each suit, set apart by spaces if it has several."""
    court_letters: tuple[str, ...] = ()
    """Likewise for the jack, the knight, the queen and the king."""
    trump_letters: str = "T"
    """Likewise, for what goes with a trump's number."""
    reversal_words: tuple[str, ...] = ()
    """Further words for "reversed". A reading in this language writes the first."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        for name, sizes in (
            ("trumps", (22,)),
            ("suits", (4,)),
            ("ranks", (14,)),
            ("suit_letters", (4, 0)),
            ("court_letters", (4, 0)),
        ):
            words = getattr(self, name)
            if len(words) not in sizes:
                raise InvalidValueError(f"{name} needs {sizes[0]} entries, not {len(words)}")
            for word in words:
                _check_words(f"each of {name}", word)
        for word in self.reversal_words:
            _check_words("each of reversal_words", word)
        _check_pattern("pattern", self.pattern)
        if self.before_vowel is not None:
            _check_pattern("before_vowel", self.before_vowel)

    def trump(self, number: int, arcanum: Arcanum) -> str:
        """Return the name of the trump with this number and picture."""
        return self.trumps[number if self.by_number else _ARCANA.index(arcanum)]

    def suit_card(self, suit: Suit, rank: Rank) -> str:
        """Return the name of a suit card."""
        Card.of(suit, rank)  # Refuses anything else.
        word = self.suits[SUITS.index(suit)]
        elided = self.before_vowel if word[0].lower() in "aeiouyàâéèêëîïôù" else None
        return (elided or self.pattern).format(rank=self.ranks[rank.value - 1], suit=word)


SUITS: Final = tuple(Suit)
_ARCANA: Final = tuple(Arcanum)


def _check_words(what: str, words: str) -> None:
    if not words.strip() or len(words) > _LONGEST_WORDS:
        raise InvalidValueError(
            f"{what} must have from 1 to {_LONGEST_WORDS} characters, not {quote(words)}"
        )


def _check_pattern(what: str, pattern: str) -> None:
    _check_words(what, pattern)
    try:
        holes = [part[1:] for part in string.Formatter().parse(pattern) if part[1] is not None]
    except ValueError:
        holes = []
    # Nothing but the two plain holes: a pattern may come from a file.
    if len(holes) != 2 or set(holes) != {("rank", "", None), ("suit", "", None)}:
        raise InvalidValueError(
            f"{what} must have {{rank}} and {{suit}} once each, not {quote(pattern)}"
        )
