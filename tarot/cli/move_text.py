"""Cards and moves as ``tarot play`` shows them, and a typed line as moves."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Final

import attrs

from tarot import PACK, Card, CardSet, State, Suit, Variant, View, names
from tarot._engine import adapter
from tarot._engine.base import GameRules, GameView
from tarot._support.enums import Term
from tarot.cli import shared
from tarot.errors import CardNames, IllegalMoveError, ParseError, TarotError, quote
from tarot.events import CODES, cards_in
from tarot.messages import ENGLISH, Either, Message, Phrase, Voice
from tarot.names.lexicon import fold, words
from tarot.tricks.packs import weakest_first

_LONGEST_LINE: Final = 1000
_LONGEST_NAME: Final = 6  # In words: "X La Roue de la Fortune".
_NUMBER: Final = re.compile(r"\[?([0-9]+)\]?")
_LINKS: Final = (">", "on", "onto")


def verb_of(move: object) -> str:
    """Return a move's text without its cards, such as "discard". A plain card has none."""
    return " ".join(word for word in str(move).lower().split() if word.upper() not in CODES)


class MoveText:
    """Names one game's cards and moves, and reads them back. The default naming is its own."""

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
        """Replace the card codes in a move's text or a view's data by names."""
        if self.in_codes:
            return str(text)
        return re.sub(r"\w+", lambda word: self._known.get(word[0], word[0]), str(text))

    def label(self, view: View, move: object) -> str:
        """Return a move or a card as it is shown. A move can be typed that way too."""
        if not isinstance(view, GameView) or not isinstance(move, Card | Term | Phrase):
            return self.move(move)
        return view._label(move, view.rules._voice(self.language, self.name, self.players))

    def move(self, move: object) -> str:
        """Return the shortest text that can be typed for *move*."""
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
        """Refuse a code that is ambiguous here: C5 is a club, and also short for Five of Cups."""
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


def play_line(state: State, line: str, menu: Sequence[object], words: MoveText) -> State:
    """Return the state after every move on *line*, or raise. Number 1 is ``menu[0]``."""
    if len(line) > _LONGEST_LINE:
        raise ParseError(Message("that line is too long to be a move"))
    start, view = state, state.view(state.turn)
    for move in menu:
        if not isinstance(move, Card) and fold(words.label(view, move)) == fold(line.strip()):
            return state.play(move)
    parts = [typed for part in re.split("[,;]", line) if (typed := part.split())]
    if not parts:
        raise ParseError(Message("{text} is not a move", text=quote(line)))
    for typed in parts:
        # Among words, a number belongs to a name: 7 de pique.
        by_number = all(map(_NUMBER.fullmatch, typed))
        while typed:
            _check_more(start, state, typed)
            if by_number:
                move, typed = _numbered(typed[0], menu), typed[1:]
            else:
                move, typed = _Reader(state, words).move(typed)
            made = state.history[len(start.history) :]
            # One card too many in a discard must not become the opening lead.
            if isinstance(move, Card) and made and not isinstance(made[-1][1], Card):
                sentence = "{card} is one card too many for this line"
                raise ParseError(Message(sentence, card=words.name(move)))
            state = state.play(move)
    return state


def _check_more(start: State, state: State, typed: list[str]) -> None:
    """Raise unless the person may go on from *state* with the words still *typed*."""
    rest = quote(" ".join(typed))
    if state.turn != start.turn:
        raise ParseError(Message("your turn would be over before {text}", text=rest))
    # Accepting or refusing the rest of the line would reveal the new cards.
    if not state.view(state.turn).hand <= start.view(start.turn).hand:
        sentence = "you would take new cards before {text}: type that afterwards"
        raise ParseError(Message(sentence, text=rest))


def _numbered(word: str, menu: Sequence[object]) -> object:
    number = int(word.strip("[]"))
    if not 1 <= number <= len(menu):
        sentence = "{text} is not in the list, which ends at {last}"
        if f"T{number}" in CODES:
            sentence = "{text} is not in the list, which ends at {last} (the trump is T{number})"
        raise ParseError(Message(sentence, text=quote(word), last=len(menu), number=number))
    return menu[number - 1]


class _Reader:
    """Reads one move from the start of a list of words. Its methods also return the rest."""

    def __init__(self, state: State, words: MoveText) -> None:
        self.rules, self.words, self.legal = state.rules, words, state.legal_moves()
        self.links = (*_LINKS, words.voice("on"))
        named = CardSet(card for move in self.legal for card in cards_in(move))
        self.among = state.view(state.turn).hand | named

    def move(self, typed: list[str]) -> tuple[object, list[str]]:
        for text, rest in _prefixes(typed):
            move = self._parse(text)
            if move is not None and not cards_in(move):
                return move, rest
        examples = {verb_of(move): move for move in self.rules.all_moves() if cards_in(move)}
        examples |= {fold(self.words.verb(move)): move for move in examples.values()}
        for text, rest in _prefixes(typed):
            if (example := examples.get(fold(text))) is not None:
                if not rest:
                    raise ParseError(Message("say which card to {verb}", verb=text.lower()))
                return self._with_cards(verb_of(example), len(cards_in(example)), rest)
        try:
            self._card(typed)
        except ParseError:
            # Another package's move text may have any shape.
            move = self._parse(" ".join(typed))
            if move is None or all(word.upper() in CODES for word in typed):
                raise
            return move, []
        return self._with_cards(None, 1, typed)

    def _with_cards(
        self, verb: str | None, size: int, typed: list[str]
    ) -> tuple[object, list[str]]:
        card, typed = self._card(typed)
        cards: tuple[Card, ...] = (card,)
        while typed:
            linked = typed[0].lower() in self.links and len(typed) > 1
            needed = linked or len(cards) < size
            try:
                card, rest = self._card(typed[linked:])
            except ParseError:
                if needed:
                    raise
                break
            if not needed and not _moves_of(self.legal, verb, (*cards, card)):
                break
            cards, typed = (*cards, card), rest
        match _moves_of(self.legal, verb, cards):
            case []:
                return self._nearest(verb, cards), typed
            case [move]:
                return move, typed
            case moves:
                meant = Either(map(self.words.move, moves))
                raise ParseError(Message("that could be {moves}", moves=meant))

    def _nearest(self, verb: str | None, cards: tuple[Card, ...]) -> object:
        """Return the illegal move that was probably meant, so that the game can give its rule."""
        in_play = [verb_of(move) for move in self.legal if cards_in(move)]
        for each in [*in_play, ""] if verb is None else [verb]:
            if (move := self._parse(" ".join([each, *map(str, cards)]).strip())) is not None:
                return move
        for move in _moves_of(self.rules.all_moves(), verb, cards[:1]):
            text = " ".join([verb_of(move), *map(str, cards + cards_in(move)[len(cards) :])])
            if (meant := self._parse(text)) is not None:
                return meant
        named = " ".join(map(str, cards))
        raise IllegalMoveError(named, "not-a-move", Message("no move of this game does that"))

    def _card(self, typed: list[str]) -> tuple[Card, list[str]]:
        if typed[0].upper() in CODES:
            return self.words.card(typed[0], self.among), typed[1:]
        errors = []
        for text, rest in _prefixes(typed):
            if text.split()[-1].upper() in CODES:  # It starts the next move.
                continue
            try:
                return self.words.card(text, self.among), rest
            except ParseError as error:
                errors.append(error)
        raise errors[0]

    def _parse(self, text: str) -> object:
        with contextlib.suppress(TarotError):
            return self.rules.parse_move(text)
        return None


def _prefixes(typed: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Yield each prefix of the words, longest first, with the words after it."""
    for cut in range(min(len(typed), _LONGEST_NAME), 0, -1):
        yield " ".join(typed[:cut]), typed[cut:]


def _moves_of(moves: Sequence[object], verb: str | None, cards: tuple[Card, ...]) -> list[object]:
    """Return the *moves* that have this *verb*, if one is given, and start with these *cards*."""
    return [
        move
        for move in moves
        if verb in (None, verb_of(move)) and cards_in(move)[: len(cards)] == cards
    ]
