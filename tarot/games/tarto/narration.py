"""A game of Tarto told in text: with every hand open, or as one seat sees it."""

import itertools
from typing import Final, Protocol

from tarot._engine.layout import (
    block,
    columns,
    ending,
    hand_rows,
    paragraphs,
    row_lines,
    teams_row,
    title,
)
from tarot.cards import Card
from tarot.game import GameState, GameView
from tarot.games.tarto.moves import END, Move, Stack, Table
from tarot.games.tarto.options import Options
from tarot.games.tarto.scoring import Pile, Score
from tarot.messages import Voice

_NARRATION_LABEL: Final = 9


class _View(GameView[Move], Protocol):
    """What is told of a view, beyond what every game has."""

    @property
    def draws(self) -> tuple[Card, ...]: ...
    @property
    def stock_size(self) -> int: ...
    @property
    def stacks(self) -> tuple[Pile, ...]: ...
    @property
    def score(self) -> Score | None: ...


def narrate(state: GameState[Move], view: _View, rules: Options, say: Voice) -> str:
    """Tell the game of *state* so far. *view* is a spectator's."""
    stacks = [
        (say("Seat {seat}", seat=pile.owner), _stack(pile, "{major}: {minors}", rules, say))
        for pile in sorted(view.stacks, key=lambda pile: pile.owner)
    ]
    return paragraphs(
        [title(state, say), *row_lines(hand_rows(state.deal, say), _NARRATION_LABEL)],
        _turns(state, say),
        row_lines(stacks, _NARRATION_LABEL),
        ending(view, say),
    )


def describe(view: _View, rules: Options, say: Voice) -> str:
    """Tell what *view* sees on the table."""
    rows = list(teams_row(rules.sides, say))
    stacks = [
        say.said(pile.owner, _stack(pile, "{major} + {minors}", rules, say))
        for pile in sorted(view.stacks, key=lambda pile: pile.owner)
    ]
    rows += block(say("Stacks"), stacks or [say("none yet")])
    rows += block(say("Played"), _latest_turns(view, say))
    if view.score is None:
        held = say.by_seat(view.hand_sizes)
        rows.append((say("Cards"), say("{held}, stock: {stock}", held=held, stock=view.stock_size)))
        if view.draws:
            rows.append((say("Last draw"), say.name(view.draws[-1])))
    return paragraphs(row_lines(rows), ending(view, say))


def _stack(pile: Pile, layout: str, rules: Options, say: Voice) -> str:
    major = say("{card} ({kind})", card=pile.major, kind=rules.attribution(pile.major))
    return layout.format(major=major, minors=say.cards(pile.minors)) if pile.minors else major


def _stacking(move: Stack, say: Voice) -> str:
    return say("{card} on {major}", card=move.card, major=move.onto)


def _latest_turns(view: _View, say: Voice) -> list[str]:
    """Return what has been played since this seat last ended a turn."""
    turns: dict[int, list[str]] = {}
    for seat, move in reversed(view.history):
        if move is END and (seat == view.seat or seat in turns):
            break
        plays = turns.setdefault(seat, [])
        if isinstance(move, Table):
            plays.insert(0, say.name(move.card))
        elif isinstance(move, Stack):
            plays.insert(0, _stacking(move, say))
    return [say.said(seat, ", ".join(turns[seat]) or say("pass")) for seat in reversed(turns)]


def _turns(state: GameState[Move], say: Voice) -> list[str]:
    turns: list[list[str]] = [[]]
    for _, move in state.history:
        if isinstance(move, Table):
            turns[-1].append(say("tables {card}", card=move.card))
        elif isinstance(move, Stack):
            turns[-1].append(_stacking(move, say))
        else:
            turns[-1] = turns[-1] or [say("passes")]
            turns.append([])
    if state.turn is None and state.history[-1][1] is END:
        turns.pop()
    draws = itertools.chain(map(say.name, state.deal.stock), itertools.repeat("-"))
    rows = [[say("Turn"), say("Seat"), say("Draws"), say("Plays")]]
    for number, (plays, drawn) in enumerate(zip(turns, draws, strict=False), 1):
        seat = (state.deal.dealer + number) % state.rules.players
        rows.append([str(number), str(seat), drawn, ", ".join(plays)])
    return columns(rows, ">><<")
