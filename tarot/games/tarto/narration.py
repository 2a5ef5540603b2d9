"""A game of Tarto told in text, with every hand open."""

from collections.abc import Callable, Iterable, Iterator

from tarot.cards import Card
from tarot.games.tarto.actions import END, Stack, Table
from tarot.games.tarto.state import State

_Name = Callable[[Card], str]


def narrate(state: State, name: _Name) -> str:
    """Tell the game of *state* so far."""
    parts = [_opening(state, name), _turns(state, name), _stacks(state, name), _ending(state)]
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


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
