"""The events of a trick game: what one view knows and the view before it did not."""

from collections.abc import Iterator
from typing import Any

from tarot import events
from tarot.cards import Card, CardSet


def between(before: Any, view: Any) -> Iterator[events.Event]:
    """Yield what followed the last move of *view*. With no view *before*, what the deal began with.

    Both are views of a trick game. Not every game has a contract, a call or declarations.
    """

    def learnt(*names: str) -> bool:
        now = [getattr(view, name, None) for name in names]
        return now[0] is not None and now != [getattr(before, name, None) for name in names]

    if before is not None and len(view.plays) > len(before.plays) and not view.trick:
        yield from _trick(view)
    if learnt("contract", "taker"):
        yield events.ContractSettled(view.contract, view.taker)
    if learnt("called"):
        yield events.CardCalled(view.called)
    yield from _talon(before, view)
    yield from _shown(before, view)
    for each in getattr(view, "declarations", ())[len(getattr(before, "declarations", ())) :]:
        holding, count = getattr(each, "holding", "combinations"), getattr(each, "count", None)
        yield events.Declared(each.seat, str(holding), count, getattr(each, "shown", CardSet()))
    if learnt("sides") and any(view.sides):
        yield events.SidesRevealed(view.sides)
    if learnt("partner"):
        yield events.PartnerRevealed(view.partner)


def _trick(view: Any) -> Iterator[events.Event]:
    trick = view.tricks[-1]
    yield events.TrickWon(len(view.tricks), trick.leader, trick.cards, trick.winner)
    if (seat := trick.seat_of(Card.EXCUSE)) is not None:
        yield from view._excuse_events(seat)


def _talon(before: Any, view: Any) -> Iterator[events.Event]:
    def news(field: str) -> list[int]:
        now = getattr(view, field)
        then = getattr(before, field, (None,) * len(now))
        return [place for place, value in enumerate(now) if value != then[place]]

    if seen := news("talon"):
        yield events.TalonShown(tuple(view.talon[place] for place in seen), tuple(seen))
    drawn: dict[int, list[Card | None]] = {}
    for place in news("drawn_by"):
        drawn.setdefault(view.drawn_by[place], []).append(view.talon[place])
    for seat, cards in drawn.items():
        yield events.Drew(seat, len(cards), tuple(filter(None, cards)))


def _shown(before: Any, view: Any) -> Iterator[events.Event]:
    if before is None:
        return
    just_named = CardSet(events.cards_in(view.history[-1][1]))
    discards = zip(before._known_discards, view._known_discards, strict=True)
    for seat, (then, now) in enumerate(discards):
        if now != then and (cards := now - then - just_named):
            yield events.DiscardShown(seat, cards)
    for seat, hand in enumerate(view.open_hands):
        if hand and before.open_hands[seat] is None:
            yield events.HandShown(seat, hand)
