"""A deal's events for one seat, found by playing it again and comparing that seat's views."""

from collections.abc import Iterator
from typing import Any

from tarot import events


def follow(end: Any, seat: int | None) -> Iterator[events.Event]:
    """Yield the events that *seat* has seen up to the state *end*.

    A view forgets nothing, so every state that fits one gives the same events.
    """
    deal = end.deal
    state = end.rules.start(deal, carry=end.carry_in)
    view = state.view(seat)
    hand = view.hand if seat is None else deal.hands[seat]
    yield events.Dealt(deal.dealer, hand, tuple(map(len, deal.hands)), len(deal.stock))
    yield from view._changes(None)
    for _, move in end.history:
        state = state.play(move)
        before, view = view, state.view(seat)
        yield events.Moved(*view.history[-1])
        yield from view._changes(before)
    if end.void:
        yield events.ThrownIn(end.result)
    elif end.turn is None:
        yield events.Scored(end.result, end.scores, end.score)
