"""Reading a typed line as one or more moves."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Final

from tarot import Card, CardSet, State
from tarot.cli.playing.words import Words, verb_of
from tarot.errors import IllegalMoveError, ParseError, TarotError, quote
from tarot.events import CODES, cards_in
from tarot.messages import Either, Message
from tarot.names.lexicon import fold

_LONGEST_LINE: Final = 1000
_LONGEST_NAME: Final = 6  # In words: "X La Roue de la Fortune".
_NUMBER: Final = re.compile(r"\[?([0-9]+)\]?")
_LINKS: Final = (">", "on", "onto")


def play_line(state: State, line: str, menu: Sequence[object], words: Words) -> State:
    """Return the state after every move on *line*, or raise. Numbers count through *menu*."""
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
    rest = quote(" ".join(typed))
    if state.turn != start.turn:
        raise ParseError(Message("your turn would be over before {text}", text=rest))
    # Whether the rest is legal would tell what the new cards are.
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
    """Takes one move off the front of a list of words, and gives back the rest."""

    def __init__(self, state: State, words: Words) -> None:
        self.rules, self.words, self.legal = state.rules, words, state.legal_moves()
        self.links = (*_LINKS, words.voice("on"))
        named = CardSet(card for move in self.legal for card in cards_in(move))
        self.among = state.view(state.turn).hand | named

    def move(self, typed: list[str]) -> tuple[object, list[str]]:
        for text, rest in _beginnings(typed):
            move = self._parse(text)
            if move is not None and not cards_in(move):
                return move, rest
        examples = {verb_of(move): move for move in self.rules.all_moves() if cards_in(move)}
        examples |= {fold(self.words.verb(move)): move for move in examples.values()}
        for text, rest in _beginnings(typed):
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
            if not needed and not _naming(self.legal, verb, (*cards, card)):
                break
            cards, typed = (*cards, card), rest
        match _naming(self.legal, verb, cards):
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
        for move in _naming(self.rules.all_moves(), verb, cards[:1]):
            text = " ".join([verb_of(move), *map(str, cards + cards_in(move)[len(cards) :])])
            if (meant := self._parse(text)) is not None:
                return meant
        named = " ".join(map(str, cards))
        raise IllegalMoveError(named, "not-a-move", Message("no move of this game does that"))

    def _card(self, typed: list[str]) -> tuple[Card, list[str]]:
        if typed[0].upper() in CODES:
            return self.words.card(typed[0], self.among), typed[1:]
        errors = []
        for text, rest in _beginnings(typed):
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


def _beginnings(typed: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Yield each opening run of words, longest first, with what follows it."""
    for cut in range(min(len(typed), _LONGEST_NAME), 0, -1):
        yield " ".join(typed[:cut]), typed[cut:]


def _naming(moves: Sequence[object], verb: str | None, cards: tuple[Card, ...]) -> list[object]:
    return [
        move
        for move in moves
        if verb in (None, verb_of(move)) and cards_in(move)[: len(cards)] == cards
    ]
