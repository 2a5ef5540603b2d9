"""A game of Tarto told in text: with every hand open, or as one seat sees it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tarot.cards import Card
from tarot.games.tarto.actions import END, Stack, Table
from tarot.games.tarto.state import State
from tarot.games.tarto.view import View

_Name = Callable[[Card], str]


def narrate(state: State, name: _Name) -> str:
    """Tell the game of *state* so far."""
    parts = [_opening(state, name), _turns(state, name), _stacks(state, name), _ending(state)]
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def describe(view: View, name: _Name, players: Sequence[str]) -> str:
    """Tell what *view* sees on the table."""
    lines = []
    if len(view.rules.sides) < view.rules.players:
        teams = (" and ".join(players[seat] for seat in side) for side in view.rules.sides)
        lines.append(f"{'Teams':10}{' against '.join(teams)}")
    stacks = []
    for pile in sorted(view.stacks, key=lambda pile: pile.owner):
        major = f"{name(pile.major)} ({view.rules.attribution(pile.major)})"
        minors = f" + {_list(pile.minors, name)}" if pile.minors else ""
        stacks.append(f"{players[pile.owner]}: {major}{minors}")
    lines += _block("Stacks", stacks or ["none yet"])
    lines += _block("Played", _latest_turns(view, name, players))
    if (score := view.score) is None:
        held = ", ".join(f"{players[seat]}: {size}" for seat, size in enumerate(view.hand_sizes))
        lines.append(f"{'Cards':10}{held}, stock: {view.stock_size}")
        if view.draws:
            lines.append(f"{'Last draw':10}{name(view.draws[-1])}")
        return "\n".join(lines)
    width = max(map(len, players))
    lines += ["", "All passed." if view.went_out is None else f"Out: {players[view.went_out]}."]
    lines.append(f"{'':{width}}  Stacked  Held  Points")
    for seat, points in enumerate(score.points):
        counts = f"{score.stacked[seat]:7}  {score.held[seat]:4}  {points:6}"
        lines.append(f"{players[seat]:{width}}  {counts}")
    return "\n".join(lines)


def _block(label: str, rows: Iterable[str]) -> list[str]:
    return [f"{'' if index else label:10}{row}" for index, row in enumerate(rows)]


def _latest_turns(view: View, name: _Name, players: Sequence[str]) -> list[str]:
    """Return what has been played since this seat last ended a turn."""
    turns: dict[int, list[str]] = {}
    for seat, move in reversed(view.history):
        if move is END and (seat == view.seat or seat in turns):
            break
        plays = turns.setdefault(seat, [])
        if isinstance(move, Table):
            plays.insert(0, name(move.card))
        elif isinstance(move, Stack):
            plays.insert(0, f"{name(move.card)} on {name(move.onto)}")
    return [f"{players[seat]}: {', '.join(turns[seat]) or 'pass'}" for seat in reversed(turns)]


def _list(cards: Iterable[Card], name: _Name) -> str:
    names = [name(card) for card in cards]
    return (", " if any(" " in each for each in names) else " ").join(names)


def _opening(state: State, name: _Name) -> Iterator[str]:
    yield f"{state.rules.name}, dealt by seat {state.deal.dealer}"
    for seat, hand in enumerate(state.deal.hands):
        yield f"Seat {seat}   {_list(hand, name)}"


def _turns(state: State, name: _Name) -> Iterator[str]:
    turns: list[list[str]] = [[]]
    for _, move in state.history:
        if isinstance(move, Table):
            turns[-1].append(f"tables {name(move.card)}")
        elif isinstance(move, Stack):
            turns[-1].append(f"{name(move.card)} on {name(move.onto)}")
        else:
            turns[-1] = turns[-1] or ["passes"]
            turns.append([])
    if state.turn is None and state.history[-1][1] is END:
        turns.pop()
    draws = [name(card) for card in state.deal.stock[: len(turns)]]
    draws += ["-"] * (len(turns) - len(draws))
    width = max(map(len, ("Draws", *draws)))
    yield f"Turn  Seat  {'Draws':{width}}  Plays"
    for number, (drawn, plays) in enumerate(zip(draws, turns, strict=True), 1):
        seat = (state.deal.dealer + number) % state.rules.players
        yield f"{number:4}  {seat:4}  {drawn:{width}}  {', '.join(plays)}".rstrip()


def _stacks(state: State, name: _Name) -> Iterator[str]:
    for pile in sorted(state.stacks, key=lambda pile: pile.owner):
        major = f"{name(pile.major)} ({state.rules.attribution(pile.major)})"
        minors = f": {_list(pile.minors, name)}" if pile.minors else ""
        yield f"Seat {pile.owner}   {major}{minors}"


def _ending(state: State) -> Iterator[str]:
    if (score := state.score) is None:
        return
    ending = "All passed" if state.went_out is None else f"Seat {state.went_out} went out"
    yield f"{ending}: {state.result}."
    yield "Seat  Stacked  Held  Points"
    for seat, points in enumerate(score.points):
        yield f"{seat:4}  {score.stacked[seat]:7}  {score.held[seat]:4}  {points:6}"
