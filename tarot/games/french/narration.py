"""A deal of French Tarot told in text: with every hand open, or as one seat sees it."""

from collections.abc import Iterator, Sequence

from tarot.cards import CardSet
from tarot.games.french.scoring import Score
from tarot.games.french.stages import Phase
from tarot.games.french.state import State
from tarot.games.french.tally import Tally
from tarot.games.french.view import View
from tarot.tricks.narration import Name, Row, listed, paragraphs, row_lines, trick_rows, trick_table
from tarot.tricks.types import Discard


def narrate(state: State, name: Name) -> str:
    """Tell the deal of *state* so far."""
    view = state.view(None)
    tricks = trick_table(view, name, state.rules.players)
    return paragraphs(_opening(state, view, name), tricks, _ending(state))


def describe(view: View, name: Name, players: Sequence[str]) -> str:
    """Tell what *view* sees on the table."""
    rows = [*_contract_rows(view, name, players), *_play_rows(view, name, players)]
    lines = row_lines(rows)
    if view.tally is not None and view.score is not None:
        lines += ["", *_working(view.tally, view.score, players)]
    elif view.petit_sec is not None:
        lines.append(f"Void: a petit sec for {players[view.petit_sec]}.")
    elif view.void:
        lines.append("Void: all passed.")
    return "\n".join(lines)


def _contract_rows(view: View, name: Name, players: Sequence[str]) -> Iterator[Row]:
    if not view.tricks:
        yield "Dealer", players[view.dealer]
        if view.bids:
            yield "Auction", ", ".join(f"{players[seat]}: {bid}" for seat, bid in view.bids)
    if view.taker is None:
        return
    slam = ", slam announced" if view.slam_announced else ""
    yield "Taker", f"{players[view.taker]}, {view.contract}{slam}"
    if view.called is not None:
        if view.partner is not None:
            ally = f"partner: {players[view.partner]}"
        elif all(view.side_of(seat) for seat in range(view.rules.players)):
            ally = "the taker is alone"
        else:
            ally = "partner not yet known"
        yield "Called", f"{name(view.called)}, {ally}"
    if view.dog:
        yield "Dog", listed(view.dog, name)
    # Not view.discard, which at the end works out the cards that were never turned up.
    seen = CardSet(move.card for _, move in view.history if type(move) is Discard)
    if view.phase is Phase.DISCARD:
        made = sum(move is None or type(move) is Discard for _, move in view.history)
        known = f": {listed(seen, name)}" if seen else ""
        yield "Discard", f"{made} of {len(view.dog)} cards{known}"
    elif seen:
        yield "Discard", listed(seen, name)


def _play_rows(view: View, name: Name, players: Sequence[str]) -> Iterator[Row]:
    for shown in view.handfuls:
        size = f"{shown.handful.value} ({view.rules.handful_size(shown.handful)} trumps)"
        yield "Handful", f"{players[shown.seat]}, {size}: {listed(shown.cards, name)}".rstrip()
    for seat, misere in view.miseres:
        yield "Misere", f"{players[seat]}, no {misere.value}"
    yield from trick_rows(view, name, players)


def _opening(state: State, view: View, name: Name) -> Iterator[str]:
    yield f"{state.rules.name}, dealt by seat {view.dealer}"
    for seat, hand in enumerate(state.deal.hands):
        yield f"Seat {seat}   {listed(hand, name)}"
    yield f"Dog      {listed(state.deal.stock, name)}"
    if view.bids:
        yield "Auction  " + ", ".join(f"seat {seat} {bid}" for seat, bid in view.bids)
    if view.called is not None:
        ally = "the taker is alone" if state.partner is None else f"held by seat {state.partner}"
        yield f"Call     {name(view.called)}: {ally}"
    if state.discard:
        yield f"Discard  {listed(state.discard, name)}"
    if view.slam_announced:
        yield f"Slam     announced by seat {view.taker}"
    for shown in view.handfuls:
        yield f"Handful  seat {shown.seat}, {shown.handful.value}: {listed(shown.cards, name)}"
    for seat, misere in view.miseres:
        yield f"Misere   seat {seat}, no {misere.value}"


def _ending(state: State) -> Iterator[str]:
    tally, score = state.tally, state.score
    if tally is not None and score is not None:
        seats = [f"seat {seat}" for seat in range(state.rules.players)]
        yield from _working(tally, score, seats)
    elif state.void:
        yield f"Void: {state.result}."


def _working(tally: Tally, score: Score, players: Sequence[str]) -> Iterator[str]:
    taker = players[tally.taker][:1].upper() + players[tally.taker][1:]
    partner = "" if tally.partner is None else f" with {players[tally.partner]}"
    oudlers = f"{tally.oudlers} oudler{'' if tally.oudlers == 1 else 's'}"
    yield (
        f"{taker}{partner}, {tally.contract}: {tally.points:g} points and {oudlers}, "
        f"needing {score.target}. {'Made' if score.made else 'Failed'} by {score.margin}."
    )
    for item in score.items:
        yield f"  {item.name:15}{item.value:+6}"
    yield f"  {'value':15}{score.value:+6}"
    if any(score.payments):
        yield "Misere payments: " + " ".join(f"{payment:+}" for payment in score.payments)
