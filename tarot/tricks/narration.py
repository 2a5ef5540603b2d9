"""A deal told in text: with every hand open, or as one seat sees it."""

import itertools
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.errors import wrong_type
from tarot.tricks.announcing import Pledge
from tarot.tricks.scoring import Itemised
from tarot.tricks.types import Discard, Trick, WithCard

if TYPE_CHECKING:
    from tarot.tricks.state import TrickState
    from tarot.tricks.view import TrickView

Name: TypeAlias = Callable[[Card], str]
Row: TypeAlias = tuple[str, str]

_LABEL = 10


class _Table(Protocol):
    @property
    def tricks(self) -> tuple[Trick, ...]: ...
    @property
    def trick(self) -> tuple[Card, ...]: ...
    @property
    def leader(self) -> int | None: ...
    @property
    def played(self) -> CardSet: ...


def seat_names(name: Name, players: Sequence[str] | None, seats: int) -> Sequence[str]:
    """Check the arguments of a view's ``describe``, and return a name for each seat."""
    if not callable(name):
        raise wrong_type("name", "a function from a card to text", name)
    if players is None:
        return [f"seat {seat}" for seat in range(seats)]
    if not isinstance(players, list | tuple) or len(players) != seats:
        raise wrong_type("players", "a list with a name for each seat", players)
    return players


def listed(cards: Iterable[Card], name: Name) -> str:
    """Return the names of *cards* on one line."""
    names = [name(card) for card in cards]
    return (", " if any(" " in each for each in names) else " ").join(names)


def pledge_rows(
    pledges: Iterable[Pledge], words: Iterable[Term], players: Sequence[str]
) -> Iterator[Row]:
    """Yield a line for each pledge, with its doubles."""
    ladder = tuple(words)
    for pledge in pledges:
        doubles = zip(pledge.doubled_by, ladder, strict=False)
        said = [(pledge.seat, pledge.bonus), *doubles]
        yield "Announced", ", ".join(f"{players[seat]}: {word}" for seat, word in said)


def trick_rows(view: _Table, name: Name, players: Sequence[str]) -> Iterator[Row]:
    """Yield the last trick and the one in progress."""

    def played(leader: int, cards: tuple[Card, ...]) -> str:
        return ", ".join(
            f"{players[seat % len(players)]}: {name(card)}"
            for seat, card in enumerate(cards, leader)
        )

    number = len(view.tricks)
    if number:
        last = view.tricks[-1]
        yield f"Trick {number}", f"{played(last.leader, last.cards)}, won by {players[last.winner]}"
    if view.leader is not None:
        so_far = played(view.leader, view.trick) or f"{players[view.leader]} to lead"
        yield f"Trick {number + 1}", so_far


def trick_table(view: _Table, name: Name, players: int) -> Iterator[str]:
    """Yield every trick so far, in columns."""
    if not view.played:
        return
    width = max(3, *(len(name(card)) for card in view.played))
    rows: list[tuple[int | None, tuple[Card, ...], str]] = [
        (trick.leader, trick.cards, f"seat {trick.winner}") for trick in view.tricks
    ]
    if view.trick:
        rows.append((view.leader, view.trick, ""))
    yield f"Trick  Led by  {'Cards':{(width + 2) * players}}Won by"
    for number, (leader, cards, winner) in enumerate(rows, 1):
        played = "".join(f"{name(card):{width}}  " for card in cards)
        yield f"{number:5}  seat {leader}  {played}{winner}".rstrip()


def describe(view: "TrickView[Any, Any, Any]", name: Name, players: Sequence[str]) -> str:
    """Tell what *view* sees on the table."""
    rows: list[Row] = []
    if not view.tricks:
        rows += [("Dealer", players[view.dealer]), *_said(view.history, name, players)]
    if seen := [card for card in view.talon if card is not None]:
        rows.append(("Talon", listed(seen, name)))
    rows += _piles("Discard", view.discards, name, players)
    if view.turn is not None or view.void:
        rows += _piles("Open hand", view.open_hands, name, players)
    rows += [*view._rows(name, players), *trick_rows(view, name, players)]
    return paragraphs(row_lines(rows), _ending(view.score, view.void, players))


def narrate(state: "TrickState[Any, Any, Any, Any]", name: Name) -> str:
    """Tell the deal of *state* so far."""
    view, seats = state.view(None), seat_names(name, None, state.rules.players)
    rows = [(f"Seat {seat}", listed(hand, name)) for seat, hand in enumerate(state.deal.hands)]
    rows += [("Talon", listed(state.deal.stock, name)), *_said(state.history, name, seats)]
    rows += [*_piles("Discard", state.discards, name, seats), *view._rows(name, seats)]
    return paragraphs(
        [f"{state.rules.name}, dealt by seat {view.dealer}", *row_lines(rows)],
        trick_table(view, name, len(seats)),
        _ending(view.score, view.void, seats),
    )


def paragraphs(*parts: Iterable[str]) -> str:
    """Join the parts that have any lines, with a blank line between."""
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def row_lines(rows: Iterable[Row]) -> list[str]:
    """Return labelled rows as lines, in two columns."""
    return [f"{label:{_LABEL}}{text}" for label, text in rows]


def _said(history: Iterable[tuple[int, Any]], name: Name, players: Sequence[str]) -> Iterator[Row]:
    words = [step for step in history if not isinstance(step[1], Card | Discard | None)]
    turns = [
        f"{players[seat]}: {', '.join(_word(move, name) for _, move in moves)}"
        for seat, moves in itertools.groupby(words, key=lambda step: step[0])
    ]
    # A turn stays on one line: its own spaces are hidden from the wrapper.
    text = "; ".join(turn.replace(" ", "\0") for turn in turns)
    lines = textwrap.wrap(text, 79 - _LABEL, break_long_words=False, break_on_hyphens=False)
    for number, line in enumerate(lines):
        yield "" if number else "Said", line.replace("\0", " ")


def _word(move: object, name: Name) -> str:
    if isinstance(move, WithCard):
        return str(move).replace(str(move.card), name(move.card))
    return str(move)


def _piles(
    label: str, piles: Iterable[CardSet | None], name: Name, players: Sequence[str]
) -> Iterator[Row]:
    for player, pile in zip(players, piles, strict=True):
        if pile:
            yield label, f"{player}: {listed(pile, name)}"


def _ending(score: Itemised | None, void: bool, players: Sequence[str]) -> Iterator[str]:
    if void:
        yield "Void: the cards are dealt again."
    if score is None:
        return
    rows = [("", list(players))]
    for item in score.items:
        notes = (", announced" if item.announced else "") + f" x{item.factor}" * (item.factor > 1)
        rows.append((item.name + notes, [f"{gain:+}" if gain else "" for gain in item.scores]))
    rows.append(("score", [f"{gain:+}" for gain in score.scores]))
    first = max(len(label) for label, _ in rows)
    widths = [max(len(cells[seat]) for _, cells in rows) + 2 for seat in range(len(players))]
    for label, cells in rows:
        columns = "".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        yield f"{label:{first}}{columns}".rstrip()
