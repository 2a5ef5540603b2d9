"""The lines that Slovenian Tarok adds to the description of a table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tarot.games.slovenian.cards import TALON_SIZE
from tarot.games.slovenian.contracts import Bonus, Contract, Kontra
from tarot.tricks.narration import Name, Row, listed, pledge_rows
from tarot.tricks.types import Phase

if TYPE_CHECKING:
    from tarot.games.slovenian.view import View


def rows(view: "View", name: Name, players: Sequence[str]) -> Iterator[Row]:
    """Yield the carry, what has been settled, and the count."""
    if any(view.carry.radelci):
        yield "Radelci", _by_seat(view.carry.radelci, players)
    if view.contract is None:
        if view.void:
            yield "Void", "a hand has no trump"
        elif view.carry.compulsory_klop:
            yield "Klop", "compulsory: the lowest bid is solo-brez"
        return
    yield "Contract", _contract(view, name, players)
    if view.phase is Phase.TALON:
        size = view.contract.exchange
        for packet, first in enumerate(range(0, TALON_SIZE, size), 1):
            yield f"Packet {packet}", listed(filter(None, view.talon[first : first + size]), name)
    if taken := [
        c for c, by in zip(view.talon, view.drawn_by, strict=True) if c and by is not None
    ]:
        yield "Taken", listed(taken, name)
    said = [each for each in view.pledges if each.bonus is not Bonus.IGRA or each.doubled_by]
    yield from pledge_rows(said, Kontra, players)
    if view.tricks:
        won = [trick.winner for trick in view.tricks]
        yield "Tricks", _by_seat(map(won.count, range(len(players))), players)
    if view.tally is not None and view.contract is Contract.KLOP:
        yield "Points", _by_seat(view.tally.klop, players)
    elif view.tally is not None and view.tally.points is not None:
        yield "Points", f"{view.tally.points} for the attack, which needed 36"


def _contract(view: "View", name: Name, players: Sequence[str]) -> str:
    if view.taker is None:
        return str(view.contract)
    text = f"{view.contract} by {players[view.taker]}"
    if view.called is None:
        return text
    text += f", calling {name(view.called)}"
    if len(view.suspects) > 1:
        return text
    return text + (", alone" if view.partner is None else f", with {players[view.partner]}")


def _by_seat(counts: Iterable[int], players: Sequence[str]) -> str:
    return ", ".join(f"{who}: {count}" for who, count in zip(players, counts, strict=True))
