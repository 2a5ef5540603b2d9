"""A view of Tarto as numbers."""

from typing import final

from tarot._observing.core.observer import Observer
from tarot._observing.core.tarto import Plan
from tarot.cards import PACK
from tarot.envs.encoding import Encoding
from tarot.envs.fields import CARDS, Field, Layout, Parts, mark, places
from tarot.games.tarto import END, MAJORS, Rules, View


@final
class TartoEncoding(Encoding):
    """The observations of Tarto."""

    ENTRY = "<u2"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, _layout(rules))
        self._plan = Plan(rules.players, self.start, self.blank(PACK), END)

    def fill(self, parts: Parts, view: View) -> None:
        """Write *view* into *parts*, which start as zeros."""
        place = places(view.seat, self.players)
        _table(parts, view, place)
        _turns(parts, view, place)

    def observer(self, seat: int) -> Observer:
        """Return what follows a new game for *seat*."""
        return self._plan.observer(seat)


def _layout(rules: Rules) -> Layout:
    seats, stock = rules.players, rules.stock_size
    # Once the stock is out, a game goes on only while every round has a play.
    turns = stock + (CARDS + 1) * seats + 1
    fields = (
        Field("dealer", (seats,), "The seat that dealt"),
        Field("turn", (seats,), "The seat to move"),
        Field("hand", (CARDS,), "The observer's cards"),
        Field("hand_sizes", (seats,), "How many cards each seat holds", rules.hand_size + stock),
        Field("unseen", (CARDS,), "The cards in other hands or the stock"),
        Field("stock_size", (1,), "How many cards are still to be drawn", stock),
        Field("stacks", (seats, CARDS), "The majors and minors in each seat's stacks"),
        Field("onto", (CARDS,), "The major under a minor, as its value plus 1", len(MAJORS)),
        Field("played", (seats, CARDS), "Every card that each seat has played"),
        Field("turn_number", (1,), "This turn's number, from 1; each end adds 1", turns),
        Field("turn_played", (CARDS,), "The turn in which a card was played", turns),
        Field("turn_drawn", (CARDS,), "The turn in which the observer drew a card", stock),
        Field("idle", (1,), "Turns since the last with a draw or a play", seats + 1),
    )
    return Layout(fields)


def _table(parts: Parts, view: View, place: list[int]) -> None:
    parts["dealer"][place[view.dealer]] = 1
    if view.turn is not None:
        parts["turn"][place[view.turn]] = 1
    mark(parts["hand"], view.hand)
    mark(parts["unseen"], PACK - view.hand - view.played)
    parts["hand_sizes"][place] = view.hand_sizes
    parts["stock_size"][0] = view.stock_size
    for pile in view.stacks:
        mark(parts["stacks"][place[pile.owner]], (pile.major, *pile.minors))
        for minor in pile.minors:
            parts["onto"][minor.value] = pile.major.value + 1


def _turns(parts: Parts, view: View, place: list[int]) -> None:
    turn, last_play = 1, 0
    for seat, move in view.history:
        if move is END:
            turn += 1
        else:
            parts["played"][place[seat], move.card.value] = 1
            parts["turn_played"][move.card.value] = last_play = turn
    last_draw = view.rules.stock_size - view.stock_size
    parts["turn_number"][0] = turn
    parts["idle"][0] = turn - max(last_draw, last_play)
    own_first_turn = len(place) - place[view.dealer]
    for count, card in enumerate(view.draws):
        parts["turn_drawn"][card.value] = own_first_turn + count * len(place)
