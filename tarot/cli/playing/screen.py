"""What the person is shown. A deal is drawn from a view, so that no hidden card can appear."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

from tarot import SUIT_CARDS, Card, IllegalMoveError, Suit, View
from tarot._engine.optional import Describes
from tarot.cli.playing.words import Words, verb_of
from tarot.events import cards_in
from tarot.matches import Match

_MARGIN: Final = 10
_GLUE: Final = "\0"


def heading(text: str) -> str:
    """Return a rule across the screen, with *text* in it."""
    return f"\n{f'-- {text} ':-<{min(_width(), 72)}}"


def table(view: View[Any], players: Sequence[str], words: Words) -> Iterator[str]:
    """Describe the table as its game does, or failing that by the view's data."""
    if isinstance(view, Describes):
        # No name is cut in two: its own spaces are hidden from the wrapper.
        glued = [player.replace(" ", _GLUE) for player in players]
        text = view.describe(lambda card: words.name(card).replace(" ", _GLUE), glued)
        for player in glued:  # Nor is a player parted from his card.
            text = text.replace(f"{player}: ", f"{player}:{_GLUE}")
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
        yield from (part.replace(_GLUE, " ") for part in wrapper.wrap(line) or [""])


def menu(view: View[Any], words: Words) -> list[object]:
    """Return the legal moves in the order of their numbers: those shown in the hand first."""
    in_hand = _in_hand(view)
    moves = [in_hand[card] for card in words.order if card in in_hand]
    return moves + [move for move in view.legal_moves() if move not in moves]


def choices(view: View[Any], words: Words) -> Iterator[str]:
    """Show the hand by suit, and every legal move with its number."""
    numbers = {move: number for number, move in enumerate(menu(view, words), 1)}
    in_hand = _in_hand(view)
    named = {card for move in numbers for card in cards_in(move)}

    def marked(card: Card) -> str:
        if card in in_hand:
            return f"[{numbers[in_hand[card]]}] {words.name(card)}"
        return f"*{words.name(card)}" if card in named else words.name(card)

    groups = [("Trumps", view.hand - SUIT_CARDS)]
    groups += [(words.suit_name(suit).capitalize(), view.hand.of_suit(suit)) for suit in Suit]
    for label, cards in groups:
        if cards:
            ranked = (marked(card) for card in words.order if card in cards)
            yield from _fill(f"{label:{_MARGIN}}", ranked, "  ")
    listed = [move for move in numbers if move not in in_hand.values()]
    if listed:
        items = (f"[{numbers[move]}] {words.move(move)}" for move in listed)
        yield from _fill(f"{'Or' if in_hand else 'Moves':{_MARGIN}}", items, "  ")


def prompt(view: View[Any]) -> str:
    """Return the question, which names the kind of move if there is only one."""
    verbs = {verb_of(move) for move in view.legal_moves()}
    if len(verbs) == 1 and cards_in(view.legal_moves()[0]):
        return f"Card to {verbs.pop() or 'play'}> "
    return "Your move> "


def chosen(who: str, moves: Sequence[object], words: Words) -> str:
    """Say which *moves* were made, with the verb once if they share it."""
    texts, verb = [words.move(move) for move in moves], verb_of(moves[0])
    if all(verb_of(move) == verb and cards_in(move) for move in moves):
        texts[1:] = [text.removeprefix(f"{verb} ") for text in texts[1:]]
    return paragraph(f"{who} chose: {', '.join(texts)}")


def refusal(error: IllegalMoveError, words: Words) -> str:
    """Give the rule that a move breaks."""
    if error.move == "undo":
        return paragraph(f"Cannot undo: {error.explain()}.")
    play = "" if verb_of(error.move) and cards_in(error.move) else "play "
    rule = error.explain(naming=None if words.in_codes else words)
    return paragraph(f"Cannot {play}{words.move(error.move)}: {rule}.")


def paragraph(text: str) -> str:
    """Wrap *text* between words, on a terminal."""
    return textwrap.fill(text, _width(), break_on_hyphens=False) if sys.stdout.isatty() else text


def standings(match: Match[Any], scores: dict[str, int]) -> Iterator[str]:
    """Tabulate a deal's *scores* beside the totals, the leader first."""
    width = max(map(len, match.players)) + 4
    yield f"{'':{width}}  This deal    Total"
    for line in match.standings:
        player = f"{line.rank:2}. {line.name}"
        yield f"{player:{width}}  {signed(scores[line.name]):>9}  {signed(line.score):>7}"


def settlement(match: Match[Any]) -> Iterator[str]:
    """Tell what the end of the match has added to the totals, if anything."""
    if due := [f"{player} {signed(score)}" for player, score in match.settlement.items() if score]:
        text = f"The totals include what is settled at the end: {', '.join(due)}."
        yield from textwrap.wrap(text, _width())


def result(match: Match[Any]) -> str:
    """Name the winner of a finished match."""
    best = max(match.totals.values())
    winners = [player for player, total in match.totals.items() if total == best]
    one_team = any(set(winners) == set(team) for team in match.teams)
    label = "Winner" if len(winners) == 1 else "Winners" if one_team else "Joint winners"
    named = " and ".join(filter(None, (", ".join(winners[:-1]), winners[-1])))
    return f"{label}: {named}, with {signed(best)}."


def signed(score: int) -> str:
    """Return *score* with its sign, unless it is 0."""
    return f"{score:+}" if score else "0"


def _in_hand(view: View[Any]) -> dict[Card, object]:
    """Return the moves that amount to picking a card from the hand."""
    moves = view.legal_moves()
    one_kind = len({verb_of(move) for move in moves}) == 1
    picks = [move for move in moves if one_kind or isinstance(move, Card)]
    if all(len(cards := cards_in(move)) == 1 and cards[0] in view.hand for move in picks):
        return {cards_in(move)[0]: move for move in picks}
    return {}


def _fill(line: str, items: Iterable[str], gap: str, indent: int = _MARGIN) -> Iterator[str]:
    """Wrap between *items*, so that no name is cut in two."""
    width = _width()
    for index, item in enumerate(items):
        if index and len(line + gap + item) > width:
            yield line
            line = " " * indent + item
        else:
            line += gap + item if index else item
    yield line


def _width() -> int:
    return max(shutil.get_terminal_size().columns - 1, 20)
