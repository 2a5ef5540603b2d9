"""A view of French Tarot as numbers."""

from typing import Any, Final, final

from tarot._observing.core.observer import Observer
from tarot._observing.core.tricks import Plan
from tarot.cards import PACK, Card
from tarot.envs import tricks
from tarot.envs.encoding import Encoding
from tarot.envs.fields import CARDS, Field, Layout, Parts, mark, places
from tarot.games.french import PASS, Contract, Handful, Misere, Phase, Rules, Side, Slam, View
from tarot.games.french.core.count import strongest
from tarot.games.french.moves import shown_by_call
from tarot.tricks.core.partners import sides_of

# Every term has a column, on offer or not, so that the layout depends on the table's size alone.
_PHASES: Final = tuple(Phase)
_CONTRACTS: Final = tuple(Contract)
_BIDS: Final = (PASS, *Contract)
_SIDES: Final = tuple(Side)
_HANDFULS: Final = tuple(Handful)
_MISERES: Final = tuple(Misere)


@final
class FrenchEncoding(Encoding):
    """The observations of French Tarot."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, _layout(rules))
        self._calls = rules.has_call
        start = self.start
        entries: dict[object, tuple[int, int]] = {Slam.ANNOUNCE: (start["slam"], 0)}
        for name, terms in (("bids", _BIDS), ("handfuls", _HANDFULS), ("miseres", _MISERES)):
            entries |= {term: (start[name] + n, len(terms)) for n, term in enumerate(terms)}
        words = {n: entries[move] for n, move in enumerate(self.actions.moves) if move in entries}
        self._plan = Plan(
            rules, self.actions, start, self.blank(PACK), _PHASES, words, self._facts, self._winner
        )
        # The entries for a lone taker, by his place.
        self._alone = [
            tricks.side_entries(start["sides"], 0, sides_of(rules.players, place, None))
            for place in range(rules.players)
        ]

    def fill(self, parts: Parts, view: View) -> None:
        """Write *view* into *parts*, which start as zeros."""
        place = places(view.seat, self.players)
        tricks.fill_table(parts, view, place, _PHASES)
        _contract(parts, view, place)
        _declarations(parts, view, place)
        tricks.fill_play(parts, view, place)

    def observer(self, seat: int) -> Observer:
        """Return what follows a new deal for *seat*."""
        return self._plan.observer(seat)

    def _facts(self, view: View) -> tuple[dict[int, int], int]:
        """Return the entries that only the game can work out, and the card that would add some."""
        setup, start, observer = view._setup, self.start, view.seat or 0
        if setup.contract is None:
            return {}, 0
        place, called = (setup.taker - observer) % self.players, setup.called
        entries = {start["taker"] + place: 1}
        entries[start["contract"] + _CONTRACTS.index(setup.contract)] = 1
        sides = (
            tricks.side_entries(start["sides"], observer, view.sides)
            if self._calls
            else self._alone[place]
        )
        entries |= sides
        if called is not None:
            entries[start["called"] + called._value_] = 1
            for card in shown_by_call(called, view.rules):
                entries[start["unseen"] + card._value_] = 0
        return entries, 0 if called is None or len(sides) == self.players else 1 << called._value_

    def _winner(self, node: Any, number: int) -> int:
        """Return the winner of the last trick, the only one that no lead tells."""
        cards, log = [], node.log
        for _ in range(self.players):
            log, leader, card = log
            cards.append(card)
        seat: int = (leader + strongest(tuple(cards[::-1]))) % self.players
        return self.state(node).tricks[number].winner if card is Card.EXCUSE else seat


def _layout(rules: Rules) -> Layout:
    seats = rules.players
    fields = (
        *tricks.table_fields(rules, _PHASES, rules.dog_size),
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
        *tricks.play_fields(rules, rules.hand_size),
    )
    return Layout(fields)


def _contract(parts: Parts, view: View, place: list[int]) -> None:
    for seat, bid in view.bids:
        parts["bids"][place[seat], _BIDS.index(bid)] = 1
    if view.taker is not None:
        parts["taker"][place[view.taker]] = 1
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
