"""Laying out the text of a deal: labelled rows, columns and paragraphs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, TypeAlias

from tarot.game import Deal
from tarot.messages import Voice
from tarot.messages import columns as columns

Row: TypeAlias = tuple[str, str]

LABEL: Final = 10


def title(state: Any, say: Voice) -> str:
    """Return the first line of a narration."""
    game = state.rules._title(say)
    return say("{game}. Dealer: {player}", game=game, player=say.players[state.deal.dealer])


def hand_rows(deal: Deal, say: Voice) -> list[Row]:
    """Return each seat's hand as dealt."""
    return [(say("Seat {seat}", seat=n), say.cards(hand)) for n, hand in enumerate(deal.hands)]


def block(label: str, lines: Iterable[str]) -> Iterator[Row]:
    """Yield a row for each line, with the *label* on the first only."""
    return (("" if index else label, line) for index, line in enumerate(lines))


def row_lines(rows: Iterable[Row], width: int = LABEL) -> list[str]:
    """Return labelled rows as lines, in two columns."""
    return [f"{label:{width - 1}} {text}" for label, text in rows]


def paragraphs(*parts: Iterable[str]) -> str:
    """Join the parts that have any lines, with a blank line between."""
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def teams_row(sides: Sequence[Sequence[int]], say: Voice) -> Iterator[Row]:
    """Yield who plays with whom, if the *sides* are two pairs."""
    if [len(side) for side in sides] == [2, 2]:
        a, b, c, d = (say.players[seat] for side in sides for seat in side)
        yield say("Teams"), say("{a} and {b} against {c} and {d}", a=a, b=b, c=c, d=d)


def ending(view: Any, say: Voice) -> list[str]:
    """Return the working of the score, once the deal is over."""
    return str(view._working(say) or "").splitlines()
