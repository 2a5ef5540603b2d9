"""Full states that fit a view.

All that a view tells of another hand is that each card played from it had arrived by then. A seat's
places (its dealt cards, then its draws) open in order and never close, so each played card in turn
has the same number of free places wherever the earlier ones went. Choosing evenly among them thus
makes every deal equally likely, and none is thrown back.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from tarot._engine.core import Dealt, Node, deal_out
from tarot._support import json_data
from tarot.cards import PACK, Card, CardSet
from tarot.errors import FormatError
from tarot.game import GameView, State
from tarot.games.tarto.moves import END
from tarot.games.tarto.options import HAND_SIZE


class Sampler:
    """Deals for one view. A place is an index into the hands and then the stock, end to end.

    A view that no deal fits has been edited, and raises a :class:`FormatError`.
    """

    def __init__(
        self,
        view: GameView[Any],
        draws: tuple[Card, ...],
        begin: Callable[[Dealt], Node],
        state_at: Callable[[Node], State[Any]],
    ) -> None:
        self.begin, self.state_at = begin, state_at
        self.rules, self.dealer, self.history = view.rules, view.dealer, view.history
        self.dealt = view.rules.players * HAND_SIZE
        # Each seat's places in the order of their opening, and its plays, each with the number of
        # places open by then.
        self.places = [list(range(n, n + HAND_SIZE)) for n in range(0, self.dealt, HAND_SIZE)]
        self.plays: list[list[tuple[Card, int]]] = [[] for _ in self.places]
        self._follow_turns()
        self.known = self._own_cards(view, draws)
        self.unseen = list(view.unseen)

    def _follow_turns(self) -> None:
        seat, top, played = (self.dealer + 1) % self.rules.players, self.dealt, set[Card]()
        self.places[seat].append(top)
        for number, (mover, move) in enumerate(self.history):
            where = f"history[{number}]"
            if mover != seat:
                raise FormatError(f"it is seat {seat}'s turn", where)
            assert move is not None
            if move is END:
                seat, top = (seat + 1) % self.rules.players, top + 1
                if top < len(PACK):
                    self.places[seat].append(top)
                continue
            if move.card in played:
                raise FormatError(f"{move.card} is played twice", where)
            if len(self.plays[seat]) == len(self.places[seat]):
                raise FormatError(f"seat {seat} has no card left", where)
            played.add(move.card)
            self.plays[seat].append((move.card, len(self.places[seat])))

    def _own_cards(self, view: GameView[Any], draws: tuple[Card, ...]) -> dict[int, Card]:
        """Place the viewer's cards, which leaves nothing of theirs to chance."""
        places: list[int] = []
        cards = view.hand
        if view.seat is not None:
            places, cards = self.places[view.seat], cards | self._played_by(view.seat)
            self.plays[view.seat] = []
        if both := view.hand & view.played:
            raise FormatError(f"{both} cannot be both in the hand and on the table", "hand")
        if len(cards) != len(places):
            expected = len(view.hand) + len(places) - len(cards)
            raise FormatError(f"expected {expected} cards", "hand")
        dealt = cards - CardSet(draws)
        if len(dealt) != len(places[:HAND_SIZE]) or len(draws) != len(places[HAND_SIZE:]):
            raise FormatError("does not agree with the history and the hand", "draws")
        return dict(zip(places, (*dealt, *draws), strict=True))

    def _played_by(self, seat: int) -> CardSet:
        return CardSet(card for card, _ in self.plays[seat])

    def sample(self, rng: Random) -> Node:
        """Deal at random, and play the view's history."""
        node = self.begin(self._deal(rng))
        for number, (_, move) in enumerate(self.history):
            if (after := node.play(move)) is None:
                with json_data.at(f"history[{number}]"):
                    self.state_at(node).play(move)  # Raises, with the rule.
            assert after is not None
            node = after
        return node

    def _deal(self, rng: Random) -> Dealt:
        layout = dict(self.known)
        for places, plays in zip(self.places, self.plays, strict=True):
            free: list[int] = []
            opened = 0
            for card, open_by_then in plays:
                free += places[opened:open_by_then]
                opened = open_by_then
                layout[free.pop(rng.randrange(len(free)))] = card
        unseen = list(self.unseen)
        rng.shuffle(unseen)
        cards = [layout.get(place) or unseen.pop() for place in range(len(PACK))]
        return deal_out([card._value_ for card in cards], len(self.places), HAND_SIZE, self.dealer)
