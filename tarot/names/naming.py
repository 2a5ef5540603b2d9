"""A naming: a wording with a numbering."""

from typing import final

import attrs

from tarot._support.checks import check_fields
from tarot.cards import PACK, Card, CardSet, Rank, Suit
from tarot.errors import InvalidValueError, wrong_type
from tarot.names import parser
from tarot.names.arcana import Arcanum, Numbering, check_card
from tarot.names.lexicon import words
from tarot.names.wording import SUITS, Wording


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Naming:
    """What one pack calls its cards, and how it numbers its pictures.

    Make your own from a :class:`Wording`, or from one of ours with ``attrs.evolve``.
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
            if (twin := named.setdefault(typed, card)) is not card:
                raise InvalidValueError(f"{twin} and {card} would both be called {name!r}")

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
        """Return what this pack calls *suit*: hearts are cups, say."""
        if not isinstance(suit, Suit):
            raise wrong_type("suit", "a Suit", suit)
        return self.wording.suits[SUITS.index(suit)]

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
        """Read a card's name: in any naming's words, and this one's numbers and abbreviations.

        Case, accents and articles do not matter. A typo raises :class:`UnknownCardError` with
        suggestions, and a name that fits several cards :class:`AmbiguousCardError`, unless only
        one of them is *among* those given (a hand, say).
        """
        return parser.parse(self, text, among)

    def parse_drawn(self, text: str) -> tuple[Card, bool]:
        """Read a name as :meth:`parse` does, and whether it is marked as reversed."""
        return parser.parse_drawn(self, text)

    def __repr__(self) -> str:
        return f"<Naming {self.key!r}, numbered as {self.numbering.value}>"
