"""The lines of moves in a record's text, written and read. Compiled."""

import re
from collections.abc import Mapping
from typing import Final

from tarot._support.core import text_of
from tarot.cards import Card
from tarot.errors import quote
from tarot.messages import invalid

_CARD: Final[object] = Card
_MOVE: Final = r"(?:seat )?([0-9]{1,3})(?: ?: ?| )(.+)"
_MOVES_A_LINE: Final = 6
_SEATS: Final = {str(seat): seat for seat in range(8)}


def move_lines(
    moves: tuple[tuple[int, object], ...], comments: Mapping[int, str], players: int
) -> list[str]:
    """Put each trick, and each run of other moves, on a line of its own."""
    notes = dict(comments)
    lines = _comment_lines(notes[0]) if 0 in notes else []
    labels = [f"{seat}: " for seat in range(players)]
    line: list[str] = []
    in_trick = False
    run = 0
    for index in range(len(moves)):
        step = moves[index]
        is_card = type(step[1]) is _CARD
        if run == (players if in_trick else _MOVES_A_LINE) or in_trick != is_card:
            if line:
                lines.append(", ".join(line))
            line, run = [], 0
        in_trick, run = is_card, run + 1
        line.append(labels[step[0]] + text_of(step[1]))
        if index + 1 in notes:
            first, *others = _comment_lines(notes[index + 1])
            lines += [f"{', '.join(line)}  {first}", *others]
            line = []
    if line:
        lines.append(", ".join(line))
    return lines


def _comment_lines(comment: str) -> list[str]:
    return [f"# {line}".rstrip() for line in comment.split("\n")]


def bare(line: str) -> str:
    """Return *line* in lower case, with single spaces and no comment."""
    return " ".join(line.partition("#")[0].lower().split())


def moves_on(line: str, number: int) -> list[tuple[int, int, str]]:
    """Return each move of a :func:`bare` *line*, as the line's *number*, its seat and its text."""
    moves: list[tuple[int, int, str]] = []
    for each in line.replace(";", ",").split(","):
        part = each.strip()
        seat, _, text = part.partition(": ")
        if text and seat in _SEATS:  # The library's own form needs no pattern.
            moves.append((number, _SEATS[seat], text))
        elif move := re.fullmatch(_MOVE, part):
            moves.append((number, int(move[1]), move[2]))
        elif part:
            template = (
                "cannot read {text}: expected a move with its seat ('2: garde'), "
                "or variant, option, carry, tag, dealer, hand or stock and a colon"
            )
            raise invalid(template, text=quote(part))
    return moves
