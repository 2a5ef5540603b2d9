"""Cards and moves in the words of the chosen naming, both ways."""

import argparse
import re
from typing import Any, Final

import attrs

from tarot import PACK, Card, CardSet, Suit, Variant, names
from tarot.cli import shared
from tarot.errors import ParseError, quote
from tarot.names.lexicon import words

CODES: Final = {str(card): card for card in PACK}


def cards_in(move: object) -> tuple[Card, ...]:
    """Return the cards that a move's text names, in order."""
    return tuple(CODES[word] for word in str(move).upper().split() if word in CODES)


def verb_of(move: object) -> str:
    """Return a move's text without its cards: empty for a card played as it is."""
    return " ".join(word for word in str(move).lower().split() if word.upper() not in CODES)


class Words:
    """What the cards of one game are called. With no naming, they go by their codes."""

    def __init__(self, rules: Variant[Any], naming: str | None) -> None:
        self.name = shared.card_names(rules, argparse.Namespace(naming=naming))
        self.in_codes = naming is None
        self._naming = names.ENGLISH if naming is None else names.get(naming)
        # Where the picture counts and not the number, the game has a numbering of its own.
        self._numbering = getattr(rules, "numbering", self._naming.numbering)
        if naming is None:
            self._naming = attrs.evolve(self._naming, numbering=self._numbering)
        self._known = {code: self.name(card) for code, card in CODES.items()}
        self._known |= {suit.name.lower(): self.suit(suit) for suit in Suit}

    def suit(self, suit: Suit) -> str:
        """Return the name of *suit*."""
        return self._naming.suit_name(suit)

    def translate(self, text: object) -> str:
        """Put names for the codes and suits in a move, or in a sentence of the library's."""
        if self.in_codes:
            return str(text)
        return re.sub(r"\w+", lambda word: self._known.get(word[0], word[0]), str(text))

    def move(self, move: object) -> str:
        """Return *move* as it is shown, which can also be typed."""
        if self.in_codes or len(cards := cards_in(move)) < 2:
            return self.translate(move)
        return f"{verb_of(move)} {' > '.join(map(self.name, cards))}".strip()

    def card(self, text: str, among: CardSet) -> Card:
        """Read a code or a name. *among* are the cards that the person is likely to mean."""
        if (code := CODES.get(text.upper())) is not None:
            self._check_code(text, code, among)
            return code
        if all(word.isdecimal() or word == "#" for word in words(text)):
            raise ParseError(f"{quote(text)} is neither a number on the screen nor a card")
        return self._named(text, among)

    def _named(self, text: str, among: CardSet) -> Card:
        game, pack = self._numbering, self._naming.numbering
        among = CardSet(game.convert(card, pack) for card in among)
        return pack.convert(self._naming.parse(text, among=among), game)

    def _check_code(self, text: str, code: Card, among: CardSet) -> None:
        """Ask rather than play the wrong card: C5 is a club, and also short for Five of Cups."""
        try:
            short = self._named(text, among)
        except ParseError:
            return
        if short is not code and short in among and code in among:
            raise ParseError(
                f"{quote(text)} is the code of {self.name(code)}, and short for "
                f"{self.name(short)}: type the name, or the number on the screen"
            )
