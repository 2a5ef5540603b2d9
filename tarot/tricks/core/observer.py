"""One seat's observation of a trick game, built from its sight. One byte per entry. Compiled."""

from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import CARD, Position
from tarot._engine.observing.core import CARDS, Encoder, Observer, place_of
from tarot.tricks.core.masks import (
    NONE,
    Masks,
    any_of,
    first,
    has,
    less,
    masks_of,
    no_cards,
    without_first,
)
from tarot.tricks.core.partners import ATTACK, DEFENCE
from tarot.tricks.core.policy import Taken
from tarot.tricks.core.public import AnySetup, Seen, Sight
from tarot.tricks.core.table import Game, Table
from tarot.tricks.types import Phase, Show

MOST_SAID: Final = 9
_ABSENT: Final = -1
_SHOW: Final[type[Show]] = Show


@final
class TrickEncoder(Encoder):
    """The layout of a trick game's observations.

    *start* is the offset of each field, and *blank* is the observation before the deal. *words*
    gives, for each move that is counted, the offset of the observer's count and the stride to the
    next seat's. *phases* are the columns of the field ``phase``.
    """

    def __init__(
        self,
        rules: Any,
        start: dict[str, int],
        blank: bytes,
        words: dict[object, tuple[int, int]],
        phases: tuple[Phase, ...],
    ) -> None:
        moves: tuple[object, ...] = rules.all_moves()
        super().__init__(rules.players, moves)
        self.game: Final[Game[AnySetup]] = rules._game
        self.blank: Final = blank
        self.word_entries: Final = [words[move][0] if move in words else _ABSENT for move in moves]
        self.word_distances: Final = [words[move][1] if move in words else 0 for move in moves]
        self.phases: Final = phases
        in_trick = rules._FACTS.state._VIEW._IN_TRICK
        self.in_trick: Final = bytes([phase in in_trick for phase in phases])
        self.contracts: Final[tuple[object, ...]] = rules._FACTS.contracts
        self.holdings: Final[tuple[object, ...]] = rules._FACTS.holdings
        self.counted: Final[bool] = rules._FACTS.counted
        self._cards: Final = [move._value_ if type(move) is CARD else NONE for move in moves]
        self._card_actions: Final = [
            self._cards.index(card) if card in self._cards else NONE for card in range(CARDS)
        ]
        self.dealer: Final[i64] = start["dealer"]
        self.turn: Final[i64] = start["turn"]
        self.phase: Final[i64] = start["phase"]
        self.hand: Final[i64] = start["hand"]
        self.hand_sizes: Final[i64] = start["hand_sizes"]
        self.unseen: Final[i64] = start["unseen"]
        self.sides: Final[i64] = start["sides"]
        self.leader: Final[i64] = start["leader"]
        self.trick: Final[i64] = start["trick"]
        self.played: Final[i64] = start["played"]
        self.trick_played: Final[i64] = start["trick_played"]
        self.led: Final[i64] = start["led"]
        self.won: Final[i64] = start["won"]
        self.taker: Final[i64] = start.get("taker", _ABSENT)
        self.contract: Final[i64] = start.get("contract", _ABSENT)
        self.called: Final[i64] = start.get("called", _ABSENT)
        self.declared: Final[i64] = start.get("declared", _ABSENT)
        self.shown: Final[i64] = start.get("shown", _ABSENT)
        self.open_hands: Final[i64] = start.get("open_hands", _ABSENT)
        self.drawn_by: Final[i64] = start.get("drawn_by", _ABSENT)
        # French Tarot has a dog, in no order, and one discard.
        self.has_dog: Final[bool] = "dog" in start
        self.talon: Final[i64] = start["dog" if self.has_dog else "talon"]
        self.discards: Final[i64] = start["discard" if self.has_dog else "discards"]

    def observer(self, seat: i64) -> Observer:
        """Return an observer of a new deal for *seat*. A spectator counts from seat 0."""
        return TrickObserver(self, max(seat, i64(0)))

    def detached(self, position: Position) -> Position:
        """Return a copy of the table."""
        assert isinstance(position, Table)
        return position.copy()

    def advance(self, position: Position, action: i64) -> Position:
        """Make a legal move on the table itself."""
        assert isinstance(position, Table)
        card: i64 = self._cards[action]
        if card == NONE:
            position.say(self.moves[action])
        else:
            position.play_card(card)
        return position

    def mark_legal(self, mask: bytearray, start: i64, position: Position) -> None:
        """Mark the legal moves, without building the table's list of them."""
        assert isinstance(position, Table)
        cards = position.playable
        while any_of(cards):
            mask[start + self._card_actions[first(cards)]] = 1
            cards = without_first(cards)
        if position.stage is not None:
            self.mark(mask, start, position.words())


@final
class TrickObserver(Observer):
    """Updates the observation of one *seat* from each new sight. Seats are relative to it."""

    def __init__(self, fields: TrickEncoder, seat: i64) -> None:
        self._fields: Final = fields
        self._seat: Final = seat
        self._players: Final = fields.players
        self._row: Final = bytearray(fields.blank)
        # How far it has read the log, the exchange and the tricks.
        self._setup: AnySetup | None = None
        self._declarations: i64 = 0
        self._discarders: Final[list[int]] = []
        self._seen: Seen | None = None
        self._drawers: i64 = 0
        self._drawn: i64 = 0
        self._talon_places: i64 = 0
        self._known_discards: i64 = 0
        self._number: i64 = 0
        self._size: i64 = 0
        self._hand = no_cards()
        self._open = False  # Whether it has seen a hand lie open.
        # The cards that can reveal the call or the sides, and whether one has just been played.
        self._telling = no_cards()
        self._told = False
        # The entry that is set in each one-hot field.
        self._turn: i64 = _ABSENT
        self._leader: i64 = _ABSENT
        self._taker: i64 = _ABSENT
        self._contract: i64 = _ABSENT
        self._called: i64 = _ABSENT
        self._phase: i64 = 0

    def look(self, sight: Position) -> bytearray:
        """Return the entries of *sight*."""
        assert isinstance(sight, Sight)
        setup: AnySetup = sight.setup
        self._told = setup is not self._setup or sight.seen is not self._seen
        if setup is not self._setup:
            self._note_draws(setup)
            self._hear(setup)
            self._note_declarations(setup)
        if sight.seen is not self._seen:
            self._note_exchange(sight.seen)
        if (last := sight.last) is not None and sight.number != self._number:
            self._gather(last)
        while self._size < sight.size:
            self._see(sight.leader, sight.card_at(self._size))
        self._note_hands(sight)
        if self._told or sight.turn == NONE:
            self._note_contract(sight)
        self._note_turn(sight)
        return self._row

    def _place(self, seat: i64) -> i64:
        return place_of(seat, self._seat, self._players)

    def _show(self, start: i64, cards: Masks) -> None:
        """Mark *cards* in the field at *start*. They are no longer unseen."""
        row, unseen = self._row, self._fields.unseen
        while any_of(cards):
            card = first(cards)
            row[start + card], row[unseen + card] = 1, 0
            cards = without_first(cards)

    def _add(self, entry: i64, number: i64) -> None:
        old: i64 = self._row[entry]  # Compiled, += on an entry would make objects.
        self._row[entry] = old + number

    def _clear(self, start: i64, cards: Masks) -> None:
        while any_of(cards):
            self._row[start + first(cards)] = 0
            cards = without_first(cards)

    def _moved(self, old: i64, start: i64, column: i64) -> i64:
        """Move a one-hot field's 1 from the entry *old* to *column*, and return the new entry."""
        new = i64(_ABSENT) if column == NONE or start == _ABSENT else start + column
        if new != old:
            if old != _ABSENT:
                self._row[old] = 0
            if new != _ABSENT:
                self._row[new] = 1
        return new

    # What the table has heard.

    def _hear(self, setup: AnySetup) -> None:
        """Read the log up to *setup*."""
        if (previous := setup.previous) is not self._setup and previous is not None:
            self._hear(previous)
        fields, row, move = self._fields, self._row, setup.move
        self._setup = setup
        if setup.mover == NONE:
            row[fields.dealer + self._place(setup.dealer)] = 1
            return
        place = self._place(setup.mover)
        if move is None:
            self._discarders.append(place)
            self._add(fields.hand_sizes + place, -1)
        elif type(move) is _SHOW:
            card: i64 = move.card._value_
            row[fields.shown + place * CARDS + card], row[fields.unseen + card] = 1, 0
        else:
            action = fields.action_of(move)
            entry, distance = i64(fields.word_entries[action]), i64(fields.word_distances[action])
            if entry != _ABSENT and row[entry + place * distance] < MOST_SAID:
                self._add(entry + place * distance, 1)

    def _note_draws(self, setup: AnySetup) -> None:
        if setup.drawers == self._drawers:
            return
        fields, row = self._fields, self._row
        size: i64 = fields.game.talon_size
        for index in range(size):
            if (drawer := setup.drawer(index)) is not None and not self._drawn >> index & 1:
                self._drawn |= 1 << index
                self._add(fields.hand_sizes + self._place(drawer), 1)
                if fields.drawn_by != _ABSENT:
                    row[fields.drawn_by + self._place(drawer) * size + index] = 1
        self._drawers = setup.drawers

    def _note_declarations(self, setup: AnySetup) -> None:
        fields = self._fields
        while self._declarations < len(setup.declarations):
            declaration = setup.declarations[self._declarations]
            self._declarations += 1
            place = self._place(declaration.seat)
            self._show(fields.shown + place * CARDS, masks_of(setup.shown_by(declaration)))
            if fields.declared != _ABSENT:
                column = place * len(fields.holdings) + fields.holdings.index(declaration.holding)
                self._row[fields.declared + column] = declaration.count if fields.counted else 1

    def _note_contract(self, sight: Sight[AnySetup]) -> None:
        fields, row, game = self._fields, self._row, self._fields.game
        setup: AnySetup = sight.setup
        taker, contract, called = setup.taker, setup.contract, game.known_call(sight)
        self._taker = self._moved(
            self._taker, fields.taker, i64(NONE) if taker is None else self._place(taker)
        )
        self._contract = self._moved(
            self._contract,
            fields.contract,
            i64(NONE) if contract is None else _index(fields.contracts, contract),
        )
        self._called = self._moved(
            self._called, fields.called, i64(NONE) if called is None else i64(called._value_)
        )
        sides = game.known_sides(sight)
        for seat in range(self._players):
            entry = fields.sides + 2 * self._place(seat)
            row[entry], row[entry + 1] = i64(sides[seat] is ATTACK), i64(sides[seat] is DEFENCE)
        self._telling = masks_of(game.telling(sight))
        self._clear(fields.unseen, masks_of(game.inferred(sight)))
        if fields.has_dog and sight.count is not None and setup.drawers:
            self._show(fields.discards, masks_of(game.pack - sight.played()))

    def _note_turn(self, sight: Sight[AnySetup]) -> None:
        fields, row = self._fields, self._row
        if fields.phases[self._phase] is not sight.phase:
            row[fields.phase + self._phase] = 0
            self._phase = _index(fields.phases, sight.phase)
        row[fields.phase + self._phase] = 1
        turn = i64(NONE) if sight.turn == NONE else self._place(sight.turn)
        leader = self._place(sight.leader) if fields.in_trick[self._phase] else i64(NONE)
        self._turn = self._moved(self._turn, fields.turn, turn)
        self._leader = self._moved(self._leader, fields.leader, leader)

    # The cards that this seat has seen.

    def _note_exchange(self, seen: Seen) -> None:
        fields, row = self._fields, self._row
        self._seen = seen
        if seen.places != self._talon_places:
            self._talon_places = seen.places
            for index in range(i64(len(seen.talon))):
                if (turned := seen.talon[index]) is not None:
                    card: i64 = turned._value_
                    row[fields.talon + card] = i64(1) if fields.has_dog else index + 1
                    row[fields.unseen + card] = 0
        for index in range(i64(len(seen.discards))):
            if (move := seen.discards[index]) is not None and not self._known_discards >> index & 1:
                self._known_discards |= 1 << index
                card = i64(move.card._value_)
                place = i64(0) if fields.has_dog else i64(self._discarders[index])
                row[fields.discards + place * CARDS + card], row[fields.unseen + card] = 1, 0

    def _note_hands(self, sight: Sight[AnySetup]) -> None:
        fields = self._fields
        self._show(fields.hand, less(sight.held, self._hand))
        self._clear(fields.hand, less(self._hand, sight.held))
        self._hand = sight.held
        if fields.open_hands != _ABSENT:
            for seat in range(i64(len(sight.open_hands))):
                if (hand := sight.open_hands[seat]) is not None:
                    self._show(fields.open_hands + self._place(seat) * CARDS, masks_of(hand))
                    self._open = True

    def _see(self, leader: i64, card: i64) -> None:
        """Take in the next *card* of the trick that *leader* has led."""
        fields, row, place = self._fields, self._row, self._place_after(leader, self._size)
        row[fields.trick + place * CARDS + card] = 1
        row[fields.played + place * CARDS + card] = 1
        row[fields.trick_played + card] = self._number + 1
        if self._size == 0:
            row[fields.led + card] = 1
        row[fields.unseen + card] = 0
        self._add(fields.hand_sizes + place, -1)
        if self._open:
            row[fields.open_hands + place * CARDS + card] = 0
        if has(self._telling, card):
            self._told = True
        self._size += 1

    def _gather(self, trick: Taken) -> None:
        """Take in the finished tricks up to this one."""
        if (previous := trick.previous) is not None and trick.number != self._number:
            self._gather(previous)
        while self._size < self._players:
            self._see(trick.leader, trick.card_at(self._size))
        fields, row = self._fields, self._row
        won = fields.won + self._place(trick.winner) * CARDS
        for count in range(self._players):
            card, place = trick.card_at(count), self._place_after(trick.leader, count)
            row[fields.trick + place * CARDS + card], row[won + card] = 0, 1
        self._number, self._size = self._number + 1, 0

    def _place_after(self, leader: i64, count: i64) -> i64:
        place = self._place(leader) + count
        return place if place < self._players else place - self._players


def _index(terms: tuple[object, ...], term: object) -> i64:
    """Return the index of *term*, by identity. ``tuple.index`` would call each ``__eq__``."""
    place: i64 = 0
    while terms[place] is not term:
        place += 1
    return place
