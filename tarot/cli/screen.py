"""What ``tarot play`` shows. A deal is described from a view, so no hidden card can appear."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

from tarot import SUIT_CARDS, Card, IllegalMoveError, ParseError, Suit, View
from tarot._engine import adapter
from tarot._engine.base import GameView
from tarot.cli.move_text import MoveText, verb_of
from tarot.cli.saves import called
from tarot.events import cards_in
from tarot.matches import Match
from tarot.messages import ENGLISH, Either, Message, Voice, capital, columns
from tarot.names import AmbiguousCardError, UnknownCardError
from tarot.words import signed

_MARGIN: Final = 10
_NO_BREAK: Final = "\N{NO-BREAK SPACE}"


def heading(text: str) -> str:
    """Return a line across the screen, with *text* in it."""
    return f"\n{f'-- {text} ':-<{min(_width(), 72)}}"


def table(view: View, players: Sequence[str], words: MoveText) -> Iterator[str]:
    """Describe the table as its game does, or failing that by the view's data."""
    # No-break spaces keep each name on one line.
    unbroken = [called(player, words.voice).replace(" ", _NO_BREAK) for player in players]
    text = adapter.describe(
        view, lambda card: words.name(card).replace(" ", _NO_BREAK), unbroken, words.language
    )
    if text is not None:
        for player in unbroken:  # They also keep a player beside his card.
            label = words.voice("{player}: {value}", player=player, value="")
            text = text.replace(label, label.replace(" ", _NO_BREAK))
        lines = text.split("\n")
    else:
        lines = [f"{'Seats':{_MARGIN}}" + ", ".join(f"{n} {who}" for n, who in enumerate(players))]
        for key, value in view.to_data().items():
            if key not in ("seat", "hand") and value not in (None, "", [], {}):
                text = json.dumps(value, ensure_ascii=False).replace('"', "")
                lines.append(f"{key.capitalize():{_MARGIN - 1}} {words.with_names(text)}")
    wrapper = textwrap.TextWrapper(
        _width(),
        subsequent_indent=" " * (_MARGIN + 2),
        break_long_words=False,
        break_on_hyphens=False,
    )
    for line in lines:
        if not line:  # The labelled rows are over.
            wrapper.subsequent_indent = "    "
        yield from (part.replace(_NO_BREAK, " ") for part in wrapper.wrap(line) or [""])


def menu(view: View, words: MoveText) -> list[object]:
    """Return the legal moves in the order of their numbers: those shown in the hand first."""
    in_hand = _in_hand(view)
    moves = [in_hand[card] for card in words.order if card in in_hand]
    return moves + [move for move in view.legal_moves() if move not in moves]


def choices(view: View, words: MoveText) -> Iterator[str]:
    """Show the hand by suit, and every legal move with its number."""
    numbers = {move: number for number, move in enumerate(menu(view, words), 1)}
    in_hand = _in_hand(view)
    named = {card for move in numbers for card in cards_in(move)}

    def marked(card: Card) -> str:
        if card in in_hand:
            return f"[{numbers[in_hand[card]]}] {words.label(view, card)}"
        return "*" * (card in named) + words.label(view, card)

    groups = [(words.voice("Trumps"), view.hand - SUIT_CARDS)]
    groups += [(capital(words.suit_name(suit)), view.hand.of_suit(suit)) for suit in Suit]
    for label, cards in groups:
        if cards:
            ranked = (marked(card) for card in words.order if card in cards)
            yield from _fill(label, ranked)
    listed = [move for move in numbers if move not in in_hand.values()]
    if listed:
        items = (f"[{numbers[move]}] {words.label(view, move)}" for move in listed)
        label = words.voice("Or" if in_hand else "Moves")
        for line in _fill(label, items):
            yield from textwrap.wrap(line, _width(), subsequent_indent=" " * (_MARGIN + 4))


def prompt(view: View, words: MoveText) -> str:
    """Say what the person must do."""
    if isinstance(view, GameView):
        say = view.rules._voice(words.language, words, words.players)
        return textwrap.fill(view._prompt(say), _width())
    return words.voice("Your move")


def chosen(view: View, moves: Sequence[object], words: MoveText, *, typed: bool) -> str:
    """Say which *moves* were made from *view*, with the verb once if they share it."""
    texts = [words.label(view, move) for move in moves]
    if all(verb_of(move) == verb_of(moves[0]) and len(cards_in(move)) == 1 for move in moves):
        texts[1:] = (words.name(cards_in(move)[0]) for move in moves[1:])
    sentence = "You chose: {moves}" if typed else "The computer chose: {moves}"
    return textwrap.fill(words.voice(sentence, moves=", ".join(texts)), _width())


def refusal(view: View, error: IllegalMoveError, words: MoveText) -> str:
    """Say which rule a move breaks."""
    rule = error.explain(words.language, naming=words)
    sentence = '"{move}" is not allowed: {rule}.'
    if error.move == "undo":
        sentence = "Cannot undo: {rule}."
    elif error.move == "claim":
        sentence = "Cannot claim: {rule}."
    elif not verb_of(error.move):
        sentence = "Cannot play {move}: {rule}."
    return paragraph(words.voice(sentence, move=words.label(view, error.move), rule=rule))


def not_understood(error: ParseError, words: MoveText) -> str:
    """Say why a typed line is not a move."""
    say = words.voice
    cause = next((each for each in error.args if isinstance(each, Message)), str(error))
    if words.language != ENGLISH and not isinstance(cause, Message):
        # The parser of names speaks only English.
        cause = say("that is no card and no move")
        if isinstance(error, AmbiguousCardError):
            cause = say("that could be {moves}", moves=Either(error.candidates))
        elif isinstance(error, UnknownCardError) and error.suggestions:
            cause = say("did you mean {cards}?", cards=Either(error.suggestions))
    return paragraph(say("Nothing played: {cause}", cause=cause))


def paragraph(text: str) -> str:
    """Wrap *text* between words, on a terminal."""
    return textwrap.fill(text, _width(), break_on_hyphens=False) if sys.stdout.isatty() else text


def totals(match: Match, say: Voice) -> str:
    """Give the totals on one line, the leader first."""
    return ", ".join(
        say("{player}: {value}", player=called(line.name, say), value=signed(line.score))
        for line in match.standings
    )


def standings(match: Match, scores: Mapping[str, int], say: Voice) -> list[str]:
    """Tabulate a deal's *scores* beside the totals, the leader first."""
    rows = [["", say("This deal"), f"{say('Total'):>7}"]]
    for line in match.standings:
        player = f"{line.rank:2}. {called(line.name, say)}"
        rows.append([player, signed(scores[line.name]), signed(line.score)])
    return columns(rows, "<>>")


def notes(match: Match, words: MoveText) -> Iterator[str]:
    """Tell what is carried from deal to deal, and what it costs at the end."""
    players = [called(player, words.voice) for player in match.players]
    for note in match.notes(language=words.language, players=players):
        yield from textwrap.wrap(note, _width())


def result(match: Match, say: Voice) -> str:
    """Name the winner of a finished match."""
    best = max(match.totals.values())
    winners = [player for player, total in match.totals.items() if total == best]
    one_team = any(set(winners) == set(team) for team in match.teams)
    sentence = "Joint winners: {players}, with {score}."
    if len(winners) == 1:
        sentence = "Winner: {players}, with {score}."
    elif one_team:
        sentence = "Winners: {players}, with {score}."
    named = say.listed(called(player, say) for player in winners)
    return say(sentence, players=named, score=signed(best))


def _in_hand(view: View) -> dict[Card, object]:
    """Return, by card, the moves that can be shown as a card of the hand."""
    moves = view.legal_moves()
    one_kind = len({verb_of(move) for move in moves}) == 1
    picks = [move for move in moves if one_kind or isinstance(move, Card)]
    if all(len(cards := cards_in(move)) == 1 and cards[0] in view.hand for move in picks):
        return {cards_in(move)[0]: move for move in picks}
    return {}


def _fill(label: str, items: Iterable[str]) -> Iterator[str]:
    """Yield *items* after a *label*, with line breaks only between items."""
    line, gap, width = f"{label:{_MARGIN}}", "  ", _width()
    for index, item in enumerate(items):
        if index and len(line + gap + item) > width:
            yield line
            line = " " * _MARGIN + item
        else:
            line += gap + item if index else item
    yield line


def _width() -> int:
    return max(shutil.get_terminal_size().columns - 1, 20)
