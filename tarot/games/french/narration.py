"""A deal of French Tarot told in text, with every hand open."""

from collections.abc import Callable, Iterable, Iterator

from tarot.cards import Card
from tarot.games.french.scoring import Score
from tarot.games.french.state import State
from tarot.games.french.tally import Tally
from tarot.games.french.view import View

_Name = Callable[[Card], str]


def narrate(state: State, name: _Name) -> str:
    """Tell the deal of *state* so far."""
    view = state.view(None)
    parts = [_opening(state, view, name), _tricks(view, name), _ending(state)]
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def _list(cards: Iterable[Card], name: _Name) -> str:
    names = [name(card) for card in cards]
    return (", " if any(" " in each for each in names) else " ").join(names)


def _opening(state: State, view: View, name: _Name) -> Iterator[str]:
    yield f"{state.rules.name}, dealt by seat {view.dealer}"
    for seat, hand in enumerate(state.deal.hands):
        yield f"Seat {seat}   {_list(hand, name)}"
    yield f"Dog      {_list(state.deal.stock, name)}"
    if view.bids:
        yield "Auction  " + ", ".join(f"seat {seat} {bid}" for seat, bid in view.bids)
    if view.called is not None:
        ally = "the taker is alone" if state.partner is None else f"held by seat {state.partner}"
        yield f"Call     {name(view.called)}: {ally}"
    if state.discard:
        yield f"Discard  {_list(state.discard, name)}"
    if view.slam_announced:
        yield f"Slam     announced by seat {view.taker}"
    for shown in view.handfuls:
        yield f"Handful  seat {shown.seat}, {shown.handful.value}: {_list(shown.cards, name)}"
    for seat, misere in view.miseres:
        yield f"Misere   seat {seat}, no {misere.value}"


def _tricks(view: View, name: _Name) -> Iterator[str]:
    if not view.plays:
        return
    width = max(3, *(len(name(card)) for card in view.played))
    rows: list[tuple[int | None, tuple[Card, ...], str]] = [
        (trick.leader, trick.cards, f"seat {trick.winner}") for trick in view.tricks
    ]
    if view.trick:
        rows.append((view.leader, view.trick, ""))
    yield f"Trick  Led by  {'Cards':{(width + 2) * view.rules.players}}Won by"
    for number, (leader, cards, winner) in enumerate(rows, 1):
        played = "".join(f"{name(card):{width}}  " for card in cards)
        yield f"{number:5}  seat {leader}  {played}{winner}".rstrip()


def _ending(state: State) -> Iterator[str]:
    tally, score = state.tally, state.score
    if tally is not None and score is not None:
        yield from _working(tally, score)
    elif state.void:
        yield f"Void: {state.result}."


def _working(tally: Tally, score: Score) -> Iterator[str]:
    partner = "" if tally.partner is None else f" with seat {tally.partner}"
    oudlers = f"{tally.oudlers} oudler{'' if tally.oudlers == 1 else 's'}"
    yield (
        f"Seat {tally.taker}{partner}, {tally.contract}: {tally.points:g} points and {oudlers}, "
        f"needing {score.target}. {'Made' if score.made else 'Failed'} by {score.margin}."
    )
    for item in score.items:
        yield f"  {item.name:15}{item.value:+6}"
    yield f"  {'value':15}{score.value:+6}"
    if any(score.payments):
        yield "Misere payments: " + " ".join(f"{payment:+}" for payment in score.payments)
