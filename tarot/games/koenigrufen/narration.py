"""The lines that Königrufen adds to the telling of a deal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tarot.games.koenigrufen.actions import FOURTH_KING
from tarot.games.koenigrufen.contracts import Contract, Kontra
from tarot.games.koenigrufen.options import HALF
from tarot.games.koenigrufen.tally import PACK_THIRDS, TARGET
from tarot.tricks.narration import Name, Row, listed, pledge_rows
from tarot.tricks.types import Phase

if TYPE_CHECKING:
    from tarot.games.koenigrufen.view import View


def rows(view: "View", name: Name, players: Sequence[str]) -> Iterator[Row]:
    """Yield what has been settled, and at the end the count and the money."""
    if view.contract is None or view.taker is None:
        return
    yield "Contract", f"{view.contract} by {players[view.taker]}"
    if view.contract.calls and view.phase is not Phase.CALL:
        yield "Called", _call(view, name, players)
    if view.phase is Phase.TALON:
        yield "1st half", listed(filter(None, view.talon[:HALF]), name)
        yield "2nd half", listed(filter(None, view.talon[HALF:]), name)
    elif view.contract.draws == HALF and view.taker in view.drawn_by:
        first = view.drawn_by.index(view.taker)
        yield "Taken", listed(filter(None, view.talon[first : first + HALF]), name)
    speakers = players
    if view.contract.negative and view.phase is Phase.ANNOUNCE:
        # A rekontra names its defender by his seat.
        speakers = [
            who if who == f"seat {n}" else f"{who} (seat {n})" for n, who in enumerate(players)
        ]
    yield from pledge_rows(view.pledges, Kontra, speakers)
    if view.tricks:
        won = [trick.winner for trick in view.tricks]
        yield "Tricks", _each(players, map(won.count, range(len(players))))
    yield from _ending(view, players)


def _call(view: "View", name: Name, players: Sequence[str]) -> str:
    words = ["the fourth king"] if (view.taker, FOURTH_KING) in view.history else []
    if view.called is not None:
        words.append(name(view.called))
    if view.partner is not None:
        words.append(f"partner: {players[view.partner]}")
    elif view.suspects == (None,):
        words.append("in the talon")
    return ", ".join(words)


def _ending(view: "View", players: Sequence[str]) -> Iterator[Row]:
    tally, score = view.tally, view.score
    if tally is None or score is None:
        return
    if tally.piles is not None:
        yield "Points", _each(players, map(_points, tally.piles))
    if tally.thirds is not None:
        counts = _points(tally.thirds), _points(PACK_THIRDS - tally.thirds)
        yield "Points", f"{_each(('attack', 'defence'), counts)}, needed: {_points(TARGET)}"
    if tally.contract is not Contract.TRISCHAKEN:
        yield "Money", _each(players, (f"{gain:+}" for gain in score.money))


def _points(thirds: int) -> str:
    points, odd = divmod(thirds, 3)
    return f"{points} {odd}/3" if odd else str(points)


def _each(names: Iterable[str], values: Iterable[object]) -> str:
    return ", ".join(f"{who}: {value}" for who, value in zip(names, values, strict=True))
