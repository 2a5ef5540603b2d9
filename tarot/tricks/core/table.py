"""The one position of every trick game, and what a game gives it: stages and a count. Compiled.

A :class:`Table` changes in place. A state's ``play`` is a copy and then :meth:`Table.apply`;
rollouts, searches and batches apply moves with no copy.
"""

from typing import Any, Final, Generic, TypeVar, cast, final

from mypy_extensions import i64

from tarot._engine.core import CARD, Dealt, Position, wrapped
from tarot.cards import Card
from tarot.cards.core import COMPILED, CardSet, card_set, unpack
from tarot.messages import Phrase, Refusal
from tarot.tricks.core import TableRules
from tarot.tricks.core.cards import NOTHING, just
from tarot.tricks.core.masks import (
    NOBODY,
    NONE,
    Masks,
    Seats,
    alone,
    among,
    card_at,
    has,
    less,
    no_cards,
    only,
    same,
    union,
    with_card,
)
from tarot.tricks.core.partners import ALONE, Sides, Suspects, known_sides, partner_of
from tarot.tricks.core.policy import PlayPolicy, Progress
from tarot.tricks.core.public import Seen, SetupT, Sight, history, seen_of
from tarot.tricks.core.sheet import Count, sheet_of
from tarot.tricks.types import Discard, Phase

MoveT = TypeVar("MoveT")

_DISCARD: Final[type[Discard]] = Discard
_PLAY: Final = Phase.PLAY
_OVER: Final = Phase.OVER
_NO_PLAY: Final = PlayPolicy(b"")
_EVERY: Final = -1


class Stage(Generic[SetupT, MoveT]):
    """A kind of turn other than playing a card to a trick. It never changes, and holds no secret.

    *kinds* are the types of its moves, and *prompt* is the refusal of a move of another type. By
    default, its legal moves are those of *moves* that meet no objection. With Card among the
    kinds, the stage comes during trick play, and the playable cards are legal too.
    """

    def __init__(
        self, phase: Phase, kinds: tuple[type, ...], prompt: Refusal, moves: tuple[MoveT, ...] = ()
    ) -> None:
        self.phase: Final = phase
        self.kinds: Final = kinds
        self.prompt: Final = prompt
        self.moves: Final = moves
        self.with_cards: Final[bool] = CARD in kinds

    def objection(self, mover: "Mover[SetupT]", move: MoveT) -> Refusal | None:
        """Return the rule against *move*, if there is one."""
        return None

    def legal(self, mover: "Mover[SetupT]") -> tuple[object, ...]:
        """Return the moves of the seat on turn, in the order of ``all_moves``."""
        return tuple([move for move in self.moves if self.objection(mover, move) is None])

    def apply(self, table: "Table[SetupT]", seat: int, move: MoveT) -> None:
        """Make a legal *move*. *seat* stays on turn, unless this method asks another seat."""

    def after_card(self, table: "Table[SetupT]") -> "Stage[SetupT, MoveT] | None":
        """Return the stage that follows a card played in this one; None is plain trick play."""
        return None


class Mover(Progress, Generic[SetupT]):
    """A table as the seat on turn sees it: all that a stage may use to list or refuse a move."""

    def __init__(
        self, players: i64, dealt: Dealt, setup: SetupT, source: "Mover[SetupT] | None"
    ) -> None:
        super().__init__(_NO_PLAY if source is None else source.policy, players, source)
        self._dealt: Final = dealt
        self.setup = setup
        if source is None:
            # _held is the cards in hands plus the cards played, and _fallen the cards played.
            self._held = no_cards()
            self._fallen = no_cards()
            self._discarded = no_cards()
            # Each card's seat is stored in binary, with one set of cards for each digit.
            self._ones = no_cards()
            self._twos = no_cards()
            self._fours = no_cards()
        else:
            self._held, self._fallen = source._held, source._fallen
            self._discarded = source._discarded
            self._ones, self._twos, self._fours = source._ones, source._twos, source._fours

    @property
    def seat(self) -> int:
        """The seat on turn."""
        return self.turn

    @property
    def hand(self) -> CardSet:
        """The hand of the seat on turn."""
        return card_set(self._of_seat(self.turn, less(self._held, self._fallen)))

    @property
    def dealt_hand(self) -> CardSet:
        """What the seat on turn was dealt."""
        return card_set((self._dealt.trumps[self.turn], self._dealt.suits[self.turn]))

    @property
    def own_discard(self) -> CardSet:
        """What the seat on turn has discarded."""
        return card_set(self._of_seat(self.turn, self._discarded))

    def _of_seat(self, seat: i64, cards: Masks) -> Masks:
        """Return those of *cards* that have been in the hand of *seat*."""
        ones, twos, fours = (seat & 1) - 1, (seat >> 1 & 1) - 1, (seat >> 2) - 1
        return (
            cards[0] & (self._ones[0] ^ ones) & (self._twos[0] ^ twos) & (self._fours[0] ^ fours),
            cards[1] & (self._ones[1] ^ ones) & (self._twos[1] ^ twos) & (self._fours[1] ^ fours),
        )


class Game(Generic[SetupT]):
    """A game under some *rules*: how a deal starts, how it is counted, and who is on which side.

    Each deal starts with a copy of the *blank* setup. The contract *each_alone* has no sides.
    """

    def __init__(self, rules: TableRules, blank: SetupT, each_alone: object = None) -> None:
        self.rules: Final = rules
        self.blank: Final = blank
        self.each_alone: Final = each_alone
        self.players: Final[i64] = rules.players
        self.hand_size: Final[int] = rules.hand_size
        self.pack: Final[CardSet] = rules.pack.cards
        self.talon_size: Final[int] = len(self.pack) - rules.players * self.hand_size
        self.nothing_seen: Final = Seen(0, (None,) * self.talon_size, ())
        # Whether a scored deal shows its discards and hands, beside its talon.
        self.shows_all = True
        # Cards of equal value that no rule of play or bonus names. A search tries fewer of them.
        self.blanks = NOTHING

    def begin(self, table: "Table[SetupT]") -> None:
        """Ask for the first move, or throw the deal in."""

    def count(self, table: "Table[SetupT]") -> Count[Any]:
        """Return the facts of a deal that has been played or given up."""
        raise AssertionError("each game has its own count")

    def sides(self, table: "Table[SetupT]") -> Sides:
        """Return each seat's side; None until it is settled, and where each plays for himself."""
        suspects = () if table.setup.contract is self.each_alone else (table.partner(),)
        return known_sides(self.players, table.setup.taker, suspects)

    def suspects(self, sight: Sight[SetupT]) -> Suspects:
        """Return the seats that may be the taker's partner, as far as one seat knows."""
        return () if sight.setup.contract is self.each_alone else ALONE

    def known_sides(self, sight: Sight[SetupT]) -> Sides:
        """Return the sides, as far as one seat can tell them."""
        return known_sides(self.players, sight.setup.taker, self.suspects(sight))

    def known_call(self, sight: Sight[SetupT]) -> Card | None:
        """Return the called card, if one seat knows which it is."""
        return sight.setup.called

    def telling(self, sight: Sight[SetupT]) -> CardSet:
        """Return the cards that, when played, can reveal the call or the sides."""
        return just(sight.setup.called)

    def inferred(self, sight: Sight[SetupT]) -> CardSet:
        """Return the cards that one seat has not seen, but can locate from the rules."""
        return NOTHING

    def standing(self, table: "Table[SetupT]") -> object:
        """Return a key that sums up how the finished tricks affect the score and the play.

        A search treats positions with equal hands and equal keys as one. None turns that off.
        """
        return None

    def talon_as_shown(self, talon: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
        """Return the cards of the talon in the order that players see them in."""
        return talon

    def start(self, dealt: Dealt, carry: object) -> "Table[SetupT]":
        """Return the table before the first move. Its legal moves are not listed yet."""
        setup = cast("SetupT", self.blank.copy())
        setup.rules, setup.carry = self.rules, carry
        setup.dealer, setup.players = dealt.dealer, self.players
        table = Table(self, dealt, setup, None)
        for seat in range(self.players):
            table.give(seat, (dealt.trumps[seat], dealt.suits[seat]))
        self.begin(table)
        table.settle()
        return table


@final
class Discarded:
    """One discard, with a link to the one before. It is a secret."""

    def __init__(self, previous: "Discarded | None", seat: i64, move: Discard) -> None:
        self.previous: Final = previous
        self.seat: Final = seat
        self.move: Final = move


@final
class Table(Mover[SetupT]):
    """A position, with every card known. With a *source*, it starts as a copy of that one.

    The objects that it refers to never change, so a copy shares them and is cheap.
    """

    def __init__(
        self, game: Game[SetupT], dealt: Dealt, setup: SetupT, source: "Table[SetupT] | None"
    ) -> None:
        super().__init__(game.players, dealt, setup, source)
        self.game: Final = game
        if source is None:
            # None in plain trick play, and at the end.
            self.stage: Stage[SetupT, Any] | None = None
            self.void = False
            self._last_discard: Discarded | None = None
            # The cards that may be played now.
            self.playable = no_cards()
            # Play stops when the watched seats win more than _spare further tricks.
            self._watched: Seats = NOBODY
            self._spare: i64 = 0
            # What each seat, and last a spectator, was last shown. Copies share it.
            self._seen: list[Seen | None] | None = None
        else:
            self.stage, self.void, self._seen = source.stage, source.void, source._seen
            self._last_discard, self.playable = source._last_discard, source.playable
            self._watched, self._spare = source._watched, source._spare

    # Queries for a game's rules.

    @property
    def talon(self) -> tuple[Card, ...]:
        """The talon as dealt, from the top."""
        return self._dealt.stock

    def hand_of(self, seat: i64) -> CardSet:
        """Return what *seat* holds now."""
        return card_set(self._of_seat(seat, less(self._held, self._fallen)))

    def hand_before_play(self, seat: i64) -> CardSet:
        """Return what *seat* holds, with what it has played."""
        return card_set(self._of_seat(seat, self._held))

    def dealt_to(self, seat: i64) -> CardSet:
        """Return what *seat* was dealt."""
        return card_set((self._dealt.trumps[seat], self._dealt.suits[seat]))

    def discard_of(self, seat: i64) -> CardSet:
        """Return what *seat* has discarded."""
        return card_set(self._of_seat(seat, self._discarded))

    def in_hands(self) -> Masks:
        """Return the cards that are still to be played."""
        return less(self._held, self._fallen)

    def all_discards(self) -> CardSet:
        """Return what all the seats have discarded."""
        return card_set(self._discarded)

    def left_in_talon(self) -> CardSet:
        """Return the cards of the talon that nobody has taken."""
        return card_set(less(self.game.pack._masks, union(self._held, self._discarded)))

    def holder(self, card: Card | None) -> int | None:
        """Return the seat that holds *card* or has played it; None if it is out of play."""
        value: i64 = NONE if card is None else card._value_
        if value == NONE or not has(self._held, value):
            return None
        ones, twos, fours = has(self._ones, value), has(self._twos, value), has(self._fours, value)
        return int(ones) + 2 * int(twos) + 4 * int(fours)

    def partner(self) -> int | None:
        """Return the seat that has the called card, unless that is the taker's."""
        taker = self.setup.taker
        return None if taker is None else partner_of(taker, self.holder(self.setup.called))

    # Actions for a game's rules.

    def ask(self, stage: Stage[SetupT, MoveT], seat: i64) -> None:
        """Give *seat* a turn in *stage*."""
        self.stage, self.turn = stage, seat

    def draw(self, seat: i64, first: i64, count: i64) -> None:
        """Move *count* cards of the talon into the hand of *seat*, from the place *first* on."""
        for place in range(first, first + count):
            self.setup.note_draw(seat, place)
            self.give(seat, only(self._dealt.stock[place]._value_))

    def draw_all(self, seat: i64) -> None:
        """Move the whole talon into the hand of *seat*."""
        self.draw(seat, 0, len(self._dealt.stock))

    def turn_up(self, first: i64, count: i64) -> None:
        """Show everyone *count* cards of the talon, from the place *first* on."""
        self.setup.turned |= (1 << count) - 1 << first

    def look_at(self, seat: i64, first: i64, count: i64) -> None:
        """Show *seat* alone *count* cards of the talon, from the place *first* on."""
        looked = list(self.setup.looked) or [0] * int(self.players)
        looked[seat] |= int((1 << count) - 1 << first)
        self.setup.looked = tuple(looked)

    def discard(self, seat: i64, move: Discard, face_up: bool) -> None:
        """Make the discard *move* of *seat*."""
        card, setup = only(move.card._value_), self.setup
        self._held, self._discarded = less(self._held, card), union(self._discarded, card)
        self._last_discard = Discarded(self._last_discard, seat, move)
        setup.face_up |= i64(face_up) << setup.discards
        setup.discards += 1

    def turn_discards(self, cards: CardSet) -> None:
        """Show everyone those of the discards that are among *cards*."""
        index, discard = self.setup.discards, self._last_discard
        while discard is not None:
            index -= 1
            self.setup.face_up |= i64(discard.move.card in cards) << index
            discard = discard.previous

    def lay_open(self, seat: i64) -> None:
        """Show everyone the hand of *seat*."""
        self.setup.opened |= alone(seat)

    def open_play(self, policy: PlayPolicy, leader: i64) -> None:
        """Start trick play."""
        self.stage, self.policy = None, policy
        self.lead_from(leader)

    def stop_after(self, watched: Seats, spare: i64) -> None:
        """End the play as soon as the *watched* seats have won more than *spare* tricks."""
        self._watched, self._spare = watched, spare

    def give_up(self) -> None:
        """End a deal that is paid for without being played."""
        self.stage, self.turn = None, NONE

    def throw_in(self) -> None:
        """End a void deal."""
        self.give_up()
        self.void = True

    # The engine.

    @property
    def dealt(self) -> Dealt:
        """The cards as dealt."""
        return self._dealt

    @property
    def phase(self) -> Phase:
        """What kind of move is awaited."""
        if self.stage is not None:
            return self.stage.phase
        return _OVER if self.turn == NONE else _PLAY

    @property
    def in_play(self) -> bool:
        """Whether trick play has started."""
        return self.policy is not _NO_PLAY

    def copy(self) -> "Table[SetupT]":
        """Return an independent copy. Its legal moves are not listed yet."""
        return Table(self.game, self._dealt, self.setup, self)

    def give(self, seat: i64, cards: Masks) -> None:
        """Put *cards*, which nobody has held, into the hand of *seat*."""
        self._held = union(self._held, cards)
        if seat & 1:
            self._ones = union(self._ones, cards)
        if seat & 2:
            self._twos = union(self._twos, cards)
        if seat & 4:
            self._fours = union(self._fours, cards)

    def words(self) -> tuple[object, ...]:
        """Return the legal moves other than the :attr:`playable` cards."""
        return () if self.stage is None else self.stage.legal(self)

    def list_moves(self) -> None:
        """Fill in :attr:`legal`."""
        cards = unpack(self.playable[0], self.playable[1])
        self.legal = cards if self.stage is None else cards + self.words()

    def after(self, move: object) -> Position | None:
        """Return a copy that has made *move* and listed its moves; None if it is not legal."""
        place = _place_of(move, self.legal)
        if place == NONE:
            return None
        table = self.copy()
        if COMPILED and type(move) is CARD:
            # The playable cards come first, and finding one by index is faster than move._value_.
            table.play_card(card_at(self.playable, place))
        else:
            table.apply(self.legal[place])
        table.list_moves()
        return table

    def after_all(self, history: tuple[Any, ...]) -> Position | None:
        """Return a copy that has made these moves; None if one is illegal or out of turn."""
        table = self.copy()
        for each in history:
            step: tuple[Any, ...] = each
            seat: i64 = step[0]
            if seat != table.turn or not table.tries(step[1]):
                return None
        table.list_moves()
        return table

    def outline(self) -> list[object]:
        """Return the hands as dealt, the discards, the other moves and the tricks."""
        found: list[object] = [*self._dealt.trumps, *self._dealt.suits, *self._discarded]
        found += [setup.move for setup in self.setup.chain()]
        found += [trick.order for trick in self.finished()]
        found += [self.order, self.size]
        return found

    def seen_by(self, seat: i64) -> Position | None:
        """Return the :meth:`sight` of *seat*, or None if there is no such seat."""
        return self.sight(seat) if seat < self.players else None

    def apply(self, move: object) -> None:
        """Make a legal *move*."""
        if type(move) is CARD:
            self.play_card(move._value_)
        else:
            self.say(move)

    def play_card(self, card: i64) -> None:
        """Play a legal *card* to the trick."""
        self._fallen = with_card(self._fallen, card)
        self.put(card)
        if self.size == self.players:
            if among(self.gather(), self._watched):
                self._spare -= 1
            if self._spare < 0 or same(self._fallen, self._held):
                self.turn = NONE
        if self.stage is not None:
            self.stage = self.stage.after_card(self)
        self._find_playable()

    def say(self, move: object) -> None:
        """Make a legal *move* that is not a card played."""
        stage, seat = self.stage, self.turn
        assert stage is not None
        cards_before = self.number * self.players + self.size
        logged = None if type(move) is _DISCARD else move
        setup = cast("SetupT", self.setup.followed_by(seat, logged, cards_before))
        before, self.setup = self.setup, setup
        stage.apply(self, seat, move)
        if self._seen is not None and self.setup.moves_cards_from(before):
            self._seen = None
        self.settle()

    def settle(self) -> None:
        """Update the phase and the playable cards, after dealing or after :meth:`say`."""
        self.setup.phase = self.phase
        if self.stage is None or self.stage.with_cards:
            self._find_playable()
        else:
            self.playable = no_cards()

    def _find_playable(self) -> None:
        if self.turn == NONE:
            self.playable = no_cards()
            return
        in_hands, policy = less(self._held, self._fallen), self.policy
        hand = self._of_seat(self.turn, in_hands)
        self.playable = policy.playable(hand, self)
        if policy.restricts:
            self.playable = policy.restrict(self.playable, less(in_hands, hand), self)

    def tries(self, move: object) -> bool:
        """Make *move* if it is legal, and say whether it was."""
        if type(move) is CARD:
            card: i64 = move._value_
            if not has(self.playable, card):
                return False
            self.play_card(card)
            return True
        words = self.words()
        place = _place_of(move, words)
        if place != NONE:
            self.say(words[place])
        return place != NONE

    def objection(self, move: object) -> Refusal | None:
        """Return the stage's rule against a *move* of one of its kinds."""
        return None if self.stage is None else self.stage.objection(self, move)

    def discards(self) -> tuple[Discard, ...]:
        """Return the moves that have discarded, oldest first."""
        moves, discard = [], self._last_discard
        while discard is not None:
            moves.append(discard.move)
            discard = discard.previous
        moves.reverse()
        return tuple(moves)

    def history(self) -> list[Any]:
        """Return every move with its seat."""
        return history(self, self.setup, self.discards())

    def count(self) -> Count[Any] | None:
        """Return the game's count, once the deal has been played or given up."""
        return self.game.count(self) if self.turn == NONE and not self.void else None

    def scores(self) -> list[int] | None:
        """Return each seat's score; None until the end, and zeros for a void deal."""
        if self.turn != NONE:
            return None
        if self.void:
            return [0] * int(self.players)
        return sheet_of(self.game.count(self), self.game.rules, self.players, False).totals

    def sight(self, seat: i64) -> Sight[SetupT]:
        """Return what *seat* knows; NONE is a spectator. The legal moves are those listed."""
        hand, legal = no_cards(), self.legal if seat == self.turn else ()
        if seat != NONE:
            hand = self._of_seat(seat, less(self._held, self._fallen))
        setup, count = self.setup, self.count()
        opened = setup.open_seats(self.number)
        if count is None:
            seen = self._seen_by(seat)
        else:
            # A scored deal shows its talon.
            face_up: i64 = _EVERY if self.game.shows_all else setup.face_up
            seen = self._show(seat, _EVERY, face_up)
            opened = _EVERY if self.game.shows_all else opened
        sight = Sight(self, setup, seat, self.turn, self.phase, hand, seen, legal)
        sight.count = count
        if opened:
            hands = [self.hand_of(n) if among(n, opened) else None for n in range(self.players)]
            sight.open_hands = tuple(hands)
        return sight

    def _seen_by(self, seat: i64) -> Seen:
        setup, game = self.setup, self.game
        places = setup.seen_places(seat, game.talon_size, self.number)
        if not places and not setup.discards:
            return game.nothing_seen
        kept = self._seen
        if kept is None:
            kept = self._seen = [None] * int(self.players + 1)
        seen = kept[seat]
        if seen is None or seen.places != places:
            seen = kept[seat] = self._show(seat, places, setup.face_up)
        return seen

    def _show(self, seat: i64, places: i64, face_up: i64) -> Seen:
        moves: list[Discard | None] = [None] * int(self.setup.discards)
        index, discard = self.setup.discards, self._last_discard
        while discard is not None:
            index -= 1
            if discard.seat == seat or face_up >> index & 1:
                moves[index] = discard.move
            discard = discard.previous
        talon = self.game.nothing_seen.talon
        if places:
            talon = self.game.talon_as_shown(seen_of(self._dealt.stock, places))
        return Seen(places, talon, tuple(moves))


def _place_of(move: object, legal: tuple[object, ...]) -> i64:
    """Return where *move* is among the *legal* ones, or NONE."""
    place: i64 = 0
    for allowed in legal:
        if allowed is move:
            return place
        place += 1  # noqa: SIM113
    # Only the library's own moves are compared: another object's __eq__ could do anything.
    for place in range(len(legal) if isinstance(move, Phrase) else 0):
        if type(legal[place]) is type(move) and legal[place] == move:
            return place
    return NONE


def state_of(kind: type, table: Table[SetupT]) -> Any:
    """Return a state of this *kind* around *table*, which must never change again."""
    table.list_moves()
    return wrapped(kind, table)
