"""A deal of French Tarot told in text: with every hand open, or as one seat sees it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tarot.cards import Card, CardSet
from tarot.games.french.actions import Discard
from tarot.games.french.scoring import Score
from tarot.games.french.stages import Phase
from tarot.games.french.state import State
from tarot.games.french.tally import Tally
from tarot.games.french.view import View

_Name = Callable[[Card], str]


def narrate(state: State, name: _Name) -> str:
    """Tell the deal of *state* so far."""
    view = state.view(None)
    parts = [_opening(state, view, name), _tricks(view, name), _ending(state)]
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def describe(view: View, name: _Name, players: Sequence[str]) -> str:
    """Tell what *view* sees on the table."""
    rows = [*_contract_rows(view, name, players), *_play_rows(view, name, players)]
    lines = [f"{label:10}{text}" for label, text in rows]
    if view.tally is not None and view.score is not None:
        lines += ["", *_working(view.tally, view.score, players)]
    elif view.petit_sec is not None:
        lines.append(f"Void: a petit sec for {players[view.petit_sec]}.")
    elif view.void:
        lines.append("Void: all passed.")
    return "\n".join(lines)


def _contract_rows(view: View, name: _Name, players: Sequence[str]) -> Iterator[tuple[str, str]]:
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
        yield "Dog", _list(view.dog, name)
    # Not view.discard, which at the end works out the cards that were never turned up.
    seen = CardSet(move.card for _, move in view.history if type(move) is Discard)
    if view.phase is Phase.DISCARD:
        made = sum(move is None or type(move) is Discard for _, move in view.history)
        known = f": {_list(seen, name)}" if seen else ""
        yield "Discard", f"{made} of {len(view.dog)} cards{known}"
    elif seen:
        yield "Discard", _list(seen, name)


def _play_rows(view: View, name: _Name, players: Sequence[str]) -> Iterator[tuple[str, str]]:
    def played(leader: int, cards: tuple[Card, ...]) -> str:
        return ", ".join(
            f"{players[seat % len(players)]}: {name(card)}"
            for seat, card in enumerate(cards, leader)
        )

    for shown in view.handfuls:
        size = f"{shown.handful.value} ({view.rules.handful_size(shown.handful)} trumps)"
        yield "Handful", f"{players[shown.seat]}, {size}: {_list(shown.cards, name)}".rstrip()
    for seat, misere in view.miseres:
        yield "Misere", f"{players[seat]}, no {misere.value}"
    number = len(view.tricks)
    if number:
        last = view.tricks[-1]
        yield f"Trick {number}", f"{played(last.leader, last.cards)}, won by {players[last.winner]}"
    if view.leader is not None:
        so_far = played(view.leader, view.trick) or f"{players[view.leader]} to lead"
        yield f"Trick {number + 1}", so_far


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
