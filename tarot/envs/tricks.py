"""A view of a trick game as numbers. French Tarot shares its first and last fields."""

import importlib
from typing import Any, Final, final

from tarot._observing.core.observer import Observer
from tarot._observing.core.tricks import MOST_SAID, Plan
from tarot.cards import PACK, Card, Rank
from tarot.envs.encoding import Encoding
from tarot.envs.fields import CARDS, Field, Layout, Parts, mark, places
from tarot.tricks.types import AnyPhase, Phase, Show, Side, WithCard

_PHASES: Final = tuple(Phase)
_KINGS: Final = PACK.of_rank(Rank.KING).bits


def table_fields(rules: Any, phases: tuple[AnyPhase, ...], talon: int) -> tuple[Field, ...]:
    """Return the fields that :func:`fill_table` writes, but for the leader."""
    seats = rules.players
    return (
        Field("dealer", (seats,), "The seat that dealt"),
        Field("turn", (seats,), "The seat to move"),
        Field("phase", (len(phases),), ", ".join(map(str, phases))),
        Field("hand", (CARDS,), "The observer's cards"),
        Field("hand_sizes", (seats,), "How many cards each seat holds", rules.hand_size + talon),
        Field("unseen", (CARDS,), "The cards whose place nothing has shown"),
    )


def play_fields(rules: Any, tricks: int) -> tuple[Field, ...]:
    """Return the leader, and the fields that :func:`fill_play` writes."""
    seats = rules.players
    return (
        Field("leader", (seats,), "The leader of the trick in progress"),
        Field("trick", (seats, CARDS), "Each seat's card in that trick"),
        Field("played", (seats, CARDS), "Every card that each seat has played"),
        Field("trick_played", (CARDS,), "The trick that a card was played to, from 1", tricks),
        Field("led", (CARDS,), "The first card of every trick"),
        Field("won", (seats, CARDS), "The cards played to tricks that each seat won"),
    )


def fill_table(parts: Parts, view: Any, place: list[int], phases: tuple[AnyPhase, ...]) -> None:
    """Write whose turn it is, and the observer's cards."""
    for name, seat in {"dealer": view.dealer, "turn": view.turn, "leader": view.leader}.items():
        if seat is not None:
            parts[name][place[seat]] = 1
    parts["phase"][phases.index(view.phase)] = 1
    parts["hand_sizes"][place] = view.hand_sizes
    mark(parts["hand"], view.hand)
    mark(parts["unseen"], view.unseen)


def fill_play(parts: Parts, view: Any, place: list[int]) -> None:
    """Write the tricks."""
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


def side_entries(start: int, observer: int, sides: tuple[Side | None, ...]) -> dict[int, int]:
    """Return the entries of the field of *sides*, which has its *start* there."""
    players, defence = len(sides), Side.DEFENCE
    return {
        start + (seat - observer) % players * 2 + (side is defence): 1
        for seat, side in enumerate(sides)
        if side is not None
    }


@final
class TrickEncoding(Encoding):
    """The observations of a trick game. It has a field only if its views have that fact."""

    def __init__(self, rules: Any) -> None:
        kind, moves = rules._STATE._VIEW, rules.all_moves()
        package = importlib.import_module(kind.__module__.rpartition(".")[0])
        self._declares = hasattr(kind, "declarations")
        self._contracts = tuple(getattr(package, "Contract", ()))
        self._holdings = tuple(getattr(package, "Holding", ())) if self._declares else ()
        self._calls = hasattr(kind, "called")
        # A taker may call "the fourth king", which the other three then name.
        self._unnamed = _KINGS if hasattr(package, "FourthKing") else 0
        self._words = tuple(move for move in moves if not isinstance(move, Card | WithCard))
        shows = self._declares or any(isinstance(move, Show) for move in moves)
        super().__init__(rules, self._layout(rules, shows))
        words = {
            self.actions.of(word): (self.start["said"] + column, len(self._words))
            for column, word in enumerate(self._words)
        }
        blank = self.blank(rules.pack.cards)
        self._plan = Plan(
            rules, self.actions, self.start, blank, _PHASES, words, self._facts, self._winner
        )

    def _layout(self, rules: Any, shows: bool) -> Layout:
        seats, cards = rules.players, len(rules.pack.cards)
        talon = cards - seats * rules.hand_size
        said = "How often each seat has made each move that names no card"
        declared = f"Each seat's {', '.join(map(str, self._holdings))}"
        fields = (
            *table_fields(rules, _PHASES, talon),
            Field("said", (seats, len(self._words)), said, MOST_SAID),
            Field("taker", (seats if self._contracts else 0,), "The taker"),
            Field("contract", (len(self._contracts),), ", ".join(map(str, self._contracts))),
            Field("called", (CARDS if self._calls else 0,), "The called card"),
            Field("sides", (seats, 2), "attack, defence; neither while unknown"),
            Field("talon", (CARDS,), "A seen card's place in the talon, from 1", talon),
            Field("drawn_by", (seats, talon), "The places of the talon that each seat took"),
            Field("discards", (seats, CARDS), "The known part of each seat's discard"),
            Field("declared", (seats, len(self._holdings)), declared, rules.hand_size),
            Field("shown", (seats, CARDS if shows else 0), "The cards that each seat has shown"),
            Field("open_hands", (seats, CARDS), "The hands that lie open"),
            *play_fields(rules, cards // seats),
        )
        return Layout(tuple(field for field in fields if field.size))

    def fill(self, parts: Parts, view: Any) -> None:
        """Write *view* into *parts*, which start as zeros, but for its facts."""
        place = places(view.seat, self.players)
        fill_table(parts, view, place, _PHASES)
        fill_play(parts, view, place)
        for seat, move in view.history:
            if move is not None and not isinstance(move, Card | WithCard):
                entry = place[seat], self._words.index(move)
                parts["said"][entry] = min(parts["said"][entry] + 1, MOST_SAID)
        for index, (card, drawer) in enumerate(zip(view.talon, view.drawn_by, strict=True)):
            if card is not None:
                parts["talon"][card.value] = index + 1
            if drawer is not None:
                parts["drawn_by"][place[drawer], index] = 1
        for seat, row in enumerate(place):
            mark(parts["discards"][row], view.discards[seat])
            mark(parts["open_hands"][row], view.open_hands[seat] or ())
            if view.shown[seat]:
                mark(parts["shown"][row], view.shown[seat])

    def encode(self, view: Any) -> Any:
        """Return the array of *view*, from nothing but the view."""
        array = super().encode(view)
        for entry, value in self._facts(view)[0].items():
            array[entry] = value
        return array

    def observer(self, seat: int) -> Observer:
        """Return what follows a new deal for *seat*."""
        return self._plan.observer(seat)

    def _facts(self, view: Any) -> tuple[dict[int, int], int]:
        """Return the entries that only the game can work out, and the cards that may add some."""
        start, observer, players = self.start, view.seat or 0, self.players
        entries, telling = side_entries(start["sides"], observer, sides := view.sides), 0
        if self._contracts:
            if (taker := view.taker) is not None:
                entries[start["taker"] + (taker - observer) % players] = 1
                telling = self._unnamed
            if (contract := view.contract) is not None:
                entries[start["contract"] + self._contracts.index(contract)] = 1
        if self._calls and (called := view.called) is not None:
            entries[start["called"] + called._value_] = 1
            telling = 1 << called._value_ if None in sides else 0
        for each in view.declarations if self._declares else ():
            place = (each.seat - observer) % players
            if self._holdings:
                column = place * len(self._holdings) + self._holdings.index(each.holding)
                entries[start["declared"] + column] = getattr(each, "count", 1)
            for card in getattr(each, "shown", ()):
                entries[start["shown"] + place * CARDS + card._value_] = 1
                entries[start["unseen"] + card._value_] = 0
        return entries, telling

    def _winner(self, node: Any, number: int) -> int:
        seat: int = self.state(node)._tricks.winners[number]
        return seat
