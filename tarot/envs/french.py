"""A view of French Tarot as numbers."""

from typing import Final

from tarot.envs.fields import CARDS, Field, Layout, Parts, mark, places
from tarot.games.french import PASS, Contract, Handful, Misere, Phase, Rules, Side, View

# Every term has a column, on offer or not, so that the layout depends on the table's size alone.
_PHASES: Final = tuple(Phase)
_CONTRACTS: Final = tuple(Contract)
_BIDS: Final = (PASS, *Contract)
_SIDES: Final = tuple(Side)
_HANDFULS: Final = tuple(Handful)
_MISERES: Final = tuple(Misere)


def layout(rules: Rules) -> Layout:
    """Return the fields that :func:`fill` writes."""
    seats, tricks = rules.players, rules.hand_size
    fields = (
        Field("dealer", (seats,), "The seat that dealt"),
        Field("turn", (seats,), "The seat to move"),
        Field("phase", (len(_PHASES),), "auction, call, discard, slam, play, show, over"),
        Field("hand", (CARDS,), "The observer's cards"),
        Field("hand_sizes", (seats,), "How many cards each seat holds", tricks + rules.dog_size),
        Field("unseen", (CARDS,), "The cards whose place nothing has shown"),
        Field("bids", (seats, len(_BIDS)), "Each seat's bid: pass, then as in contract"),
        Field("taker", (seats,), "The taker, once the auction is over"),
        Field("contract", (len(_CONTRACTS),), "petite, pousse, garde, garde-sans, garde-contre"),
        Field("called", (CARDS,), "The called card"),
        Field("sides", (seats, len(_SIDES)), "attack, defence; neither while unknown"),
        Field("dog", (CARDS,), "The dog, once turned up"),
        Field("discard", (CARDS,), "The known part of the discard"),
        Field("slam", (1,), "Whether a slam is announced"),
        Field("handfuls", (seats, len(_HANDFULS)), "Who declared a simple, double, triple"),
        Field("shown", (seats, CARDS), "The cards of each seat's handful"),
        Field("miseres", (seats, len(_MISERES)), "Who declared no trumps, no courts"),
        Field("leader", (seats,), "The leader of the trick in progress"),
        Field("trick", (seats, CARDS), "Each seat's card in that trick"),
        Field("played", (seats, CARDS), "Every card that each seat has played"),
        Field("trick_played", (CARDS,), "The trick that a card was played to, from 1", tricks),
        Field("led", (CARDS,), "The first card of every trick"),
        Field("won", (seats, CARDS), "The cards played to tricks that each seat won"),
    )
    return Layout(fields)


def fill(parts: Parts, view: View) -> None:
    """Write *view* into *parts*, which start as zeros."""
    place = places(view.seat, view.rules.players)
    _table(parts, view, place)
    _contract(parts, view, place)
    _declarations(parts, view, place)
    _tricks(parts, view, place)


def _table(parts: Parts, view: View, place: list[int]) -> None:
    roles = {"dealer": view.dealer, "turn": view.turn, "taker": view.taker, "leader": view.leader}
    for name, seat in roles.items():
        if seat is not None:
            parts[name][place[seat]] = 1
    parts["phase"][_PHASES.index(view.phase)] = 1
    parts["hand_sizes"][place] = view.hand_sizes
    mark(parts["hand"], view.hand)
    mark(parts["unseen"], view.unseen)


def _contract(parts: Parts, view: View, place: list[int]) -> None:
    for seat, bid in view.bids:
        parts["bids"][place[seat], _BIDS.index(bid)] = 1
    if view.contract is not None:
        parts["contract"][_CONTRACTS.index(view.contract)] = 1
    if view.called is not None:
        parts["called"][view.called.value] = 1
    for seat, row in enumerate(place):
        if (side := view.side_of(seat)) is not None:
            parts["sides"][row, _SIDES.index(side)] = 1
    mark(parts["dog"], view.dog)
    mark(parts["discard"], view.discard)


def _declarations(parts: Parts, view: View, place: list[int]) -> None:
    parts["slam"][0] = view.slam_announced
    for shown in view.handfuls:
        parts["handfuls"][place[shown.seat], _HANDFULS.index(shown.handful)] = 1
        mark(parts["shown"][place[shown.seat]], shown.cards)
    for seat, misere in view.miseres:
        parts["miseres"][place[seat], _MISERES.index(misere)] = 1


def _tricks(parts: Parts, view: View, place: list[int]) -> None:
    tricks = view.tricks
    for count, (seat, card) in enumerate(view.plays):
        number, position = divmod(count, len(place))
        column = card.value
        parts["played"][place[seat], column] = 1
        parts["trick_played"][column] = number + 1
        parts["led"][column] = position == 0
        if number < len(tricks):
            parts["won"][place[tricks[number].winner], column] = 1
        else:
            parts["trick"][place[seat], column] = 1
