"""Cards and moves in the words of the chosen naming, both ways."""

import itertools
import re
from collections.abc import Sequence

import attrs

from tarot import PACK, Card, CardSet, Suit, Variant, View, names
from tarot._engine import adapter
from tarot._engine.base import GameRules, GameView
from tarot._support.enums import Term
from tarot.cli import shared
from tarot.errors import CardNames, ParseError, quote
from tarot.events import CODES, cards_in
from tarot.messages import ENGLISH, Message, Phrase, Voice
from tarot.names.lexicon import words
from tarot.tricks.packs import weakest_first


def verb_of(move: object) -> str:
    """Return a move's text without its cards: empty for a card played as it is."""
    return " ".join(word for word in str(move).lower().split() if word.upper() not in CODES)


class Words:
    """What the cards of one game are called. With no naming, they have the game's own names."""

    def __init__(self, rules: Variant, naming: str | None, language: str = ENGLISH) -> None:
        ours = rules if isinstance(rules, GameRules) else None
        naming = naming or (shared.CODES if ours is None else shared.OWN)
        self.name = shared.card_names(rules, naming, language)
        self.in_codes, self.language = naming == shared.CODES, language
        self.voice = Voice(language, self.name, ours._FACTS.words.terms if ours else {})
        self._in_codes = Voice(language)
        self.players: Sequence[str] | None = None
        """What the seats of the deal in progress are called."""
        ranked = adapter.card_order(rules)
        self.order: tuple[Card, ...] = tuple(PACK if ranked is None else weakest_first(ranked))
        """The game's cards, as a hand is shown."""
        self._own = naming == shared.OWN
        self._suits: CardNames = names.for_language(language, by_number=True)
        if self._own and ours is not None:
            self._suits = ours.naming(language=language)
        elif not self._own and not self.in_codes:
            self._suits = names.get(naming)
        self._naming = self._suits if isinstance(self._suits, names.Naming) else names.ENGLISH
        # Where the picture counts and not the number, the game has a numbering of its own.
        self._numbering = adapter.numbering(rules) or self._naming.numbering
        if self.in_codes:
            self._naming = attrs.evolve(names.ENGLISH, numbering=self._numbering)
        self._known = {str(card): self.name(card) for card in self.order}

    def suit_name(self, suit: Suit) -> str:
        """Return the name of *suit*."""
        return self._suits.suit_name(suit)

    def with_names(self, text: object) -> str:
        """Put names for the card codes in a move's text or a view's data."""
        if self.in_codes:
            return str(text)
        return re.sub(r"\w+", lambda word: self._known.get(word[0], word[0]), str(text))

    def label(self, view: View, move: object) -> str:
        """Return a move or a card as it is shown. A move can be typed that way too."""
        if not isinstance(view, GameView) or not isinstance(move, Card | Term | Phrase):
            return self.move(move)
        return view._label(move, view.rules._voice(self.language, self.name, self.players))

    def move(self, move: object) -> str:
        """Return the short way to type *move*."""
        if self.language != ENGLISH:
            return str(Voice(self.language, self.name).word(move))
        if self.in_codes or len(cards := cards_in(move)) < 2:
            return self.with_names(move)
        return f"{verb_of(move)} {' > '.join(map(self.name, cards))}".strip()

    def verb(self, move: object) -> str:
        """Return the words that come before a move's cards, in the person's language."""
        told = str(self._in_codes.word(move)).lower().split()
        return " ".join(itertools.takewhile(lambda word: word.upper() not in CODES, told))

    def card(self, text: str, among: CardSet) -> Card:
        """Read a code or a name. *among* are the cards that the person is likely to mean."""
        if (code := CODES.get(text.upper())) is not None:
            self._check_code(text, code, among)
            return code
        if all(word.isdecimal() or word == "#" for word in words(text)):
            sentence = "{text} is neither a number on the screen nor a card"
            raise ParseError(Message(sentence, text=quote(text)))
        return self._named(text, among)

    def _named(self, text: str, among: CardSet) -> Card:
        if self._own and (card := self._by_own_name(text)) is not None:
            return card
        game, pack = self._numbering, self._naming.numbering
        among = CardSet(game.convert(card, pack) for card in among)
        return pack.convert(self._naming.parse(text, among=among), game)

    def _by_own_name(self, text: str) -> Card | None:
        """Return the card that has this name, with or without what is in brackets after it."""
        typed = words(text)
        for card in self.order:
            if typed in (words(name := self.name(card)), words(name.partition("(")[0])):
                return card
        return None

    def _check_code(self, text: str, code: Card, among: CardSet) -> None:
        """Ask rather than play the wrong card: C5 is a club, and also short for Five of Cups."""
        try:
            short = self._named(text, among)
        except ParseError:
            return
        if short is not code and short in among and code in among:
            sentence = (
                "{text} is the code of {code}, and short for {short}: "
                "type the name, or the number on the screen"
            )
            named = {"code": self.name(code), "short": self.name(short)}
            raise ParseError(Message(sentence, text=quote(text), **named))
