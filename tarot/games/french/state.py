"""A moment in a deal of French Tarot, with every card known."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final, final

import attrs

from tarot._engine.core import unroll
from tarot._support.checks import check_seat
from tarot.cards import TRUMPS, Card, CardSet
from tarot.errors import wrong_type
from tarot.game import Deal, play_all
from tarot.games.french import moves, scoring
from tarot.games.french.actions import Move, Show, Slam
from tarot.games.french.core import count
from tarot.games.french.core.position import Position, advance
from tarot.games.french.options import CallTime, Contract, Handful, Misere, TrumpDiscard
from tarot.games.french.refusals import refuse
from tarot.games.french.stages import Moment, Phase, Setup, hand_at, petit_sec_seat
from tarot.games.french.tally import Tally
from tarot.games.french.tricks import count_rule, seat_mask
from tarot.games.french.view import View
from tarot.tricks.moments import Ended, Stage
from tarot.tricks.types import Discard, Side, Trick

if TYPE_CHECKING:
    from tarot.games.french.rules import Rules

_SIDES: Final = {1: Side.ATTACK, -1: Side.DEFENCE, 0: None}


def _setup(moment: Moment) -> Setup:
    setup: Setup = moment.table.setup if isinstance(moment, Position) else moment.setup
    return setup


def _identity(moment: Moment) -> object:
    setup = _setup(moment)
    return setup.rules, setup.deal, unroll(moment.log)


@final
@attrs.frozen(init=False, repr=False, weakref_slot=False, getstate_setstate=False)
class State:
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead. Two states are equal when their
    rules, deals and histories are.
    """

    _moment: Moment = attrs.field(eq=_identity)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that :meth:`play` accepts, in the order of :meth:`Rules.all_moves`."""
        return self._moment.legal

    def play(self, move: Move) -> "State":
        """Return the state after *move*, or raise :class:`~tarot.IllegalMoveError`."""
        state: State | None = advance(State, self._moment, move)
        if state is None:
            raise refuse(self.view(self.turn), move)
        return state

    @property
    def turn(self) -> int | None:
        """The seat to move; ``None`` at the end. One seat may move several times running."""
        return self._moment.turn

    def view(self, seat: int | None) -> View:
        """Return what *seat* knows; ``None`` is a spectator."""
        setup, tally = _setup(self._moment), self.tally
        if seat is not None:
            check_seat("seat", seat, setup.rules.players)
        return View(
            rules=setup.rules,
            seat=seat,
            dealer=setup.deal.dealer,
            phase=self.phase,
            turn=self.turn,
            hand=CardSet() if seat is None else hand_at(self._moment, seat),
            dog=CardSet(setup.deal.stock if setup.dog_taken or tally else ()),
            history=self._history_seen_by(seat),
            petit_sec=petit_sec_seat(setup) if self.void else None,
            tally=tally,
            legal=self.legal_moves() if seat == self.turn else (),
        )

    def _history_seen_by(self, seat: int | None) -> tuple[tuple[int, Move | None], ...]:
        setup, history = _setup(self._moment), self.history
        if seat == setup.taker or not setup.discard:
            return history
        shown = moves.face_up(setup.discard, setup.rules)
        return tuple(
            [
                (step[0], None) if type(step[1]) is Discard and step[1].card not in shown else step
                for step in history
            ]
        )

    def unseen(self, seat: int | None) -> CardSet:
        """Return the cards whose place nothing has shown to *seat*."""
        return self.view(seat).unseen

    @property
    def rules(self) -> "Rules":
        """The rules in force."""
        return _setup(self._moment).rules

    @property
    def deal(self) -> Deal:
        """The cards as dealt. Its stock is the dog."""
        return _setup(self._moment).deal

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Every move so far, each with the seat that made it."""
        return unroll(self._moment.log)

    @property
    def phase(self) -> Phase:
        """What kind of move is awaited."""
        if isinstance(self._moment, Stage):
            phase: Phase = self._moment.phase
            return phase
        return Phase.OVER if self.turn is None else Phase.PLAY

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""
        return tuple(hand_at(self._moment, seat) for seat in range(self.rules.players))

    @property
    def contract(self) -> Contract | None:
        """The contract, once the auction has ended in one."""
        return None if self.phase is Phase.AUCTION else _setup(self._moment).contract

    @property
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended in a contract."""
        return None if self.contract is None else _setup(self._moment).taker

    @property
    def called(self) -> Card | None:
        """The called card."""
        return _setup(self._moment).called

    @property
    def partner(self) -> int | None:
        """The seat that was dealt the called card, unless that is the taker's. A secret."""
        setup = _setup(self._moment)
        for seat, hand in enumerate(setup.deal.hands):
            if setup.called in hand and seat != setup.taker:
                return seat
        return None

    def side_of(self, seat: int) -> Side | None:
        """Return the side of *seat*; ``None`` until the auction and the call settle it."""
        check_seat("seat", seat, self.rules.players)
        if seat in (self.taker, self.partner):
            return Side.ATTACK
        settled = self.called if self.rules.has_call else self.taker
        return None if settled is None else Side.DEFENCE

    @property
    def discard(self) -> CardSet:
        """What the taker has discarded. A secret."""
        return _setup(self._moment).discard

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress."""
        return self.view(None).trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return self.view(None).tricks

    @property
    def void(self) -> bool:
        """Whether the deal is thrown in (a petit sec, or all passed). The next seat deals."""
        return isinstance(self._moment, Ended)

    @property
    def tally(self) -> Tally | None:
        """The count, once the last trick is played."""
        setup = _setup(self._moment)
        if self.turn is not None or setup.contract is None:
            return None
        rules, history, partner = setup.rules, self.history, self.partner
        rule, attack = count_rule(rules), seat_mask(setup.taker, partner)
        tricks = count.finished_tricks(history, rules.players, rules.hand_size, rule, attack)
        half_points, oudlers, petit_au_bout, slam = count.count(tricks, rules.players, rule, attack)
        aside = setup.aside()
        return Tally(
            contract=setup.contract,
            taker=setup.taker,
            partner=partner,
            points=half_points / 2 + scoring.card_points(aside),
            oudlers=oudlers + len(aside & moves.OUDLERS),
            petit_au_bout=_SIDES[petit_au_bout],
            handfuls=tuple([move for _, move in history if type(move) is Handful]),
            slam=_SIDES[slam],
            slam_announced=setup.slam is Slam.ANNOUNCE,
            miseres=tuple([seat for seat, move in history if type(move) is Misere]),
        )

    @property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the last trick is played."""
        tally = self.tally
        return None if tally is None else scoring.score(tally, self.rules)

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end, and zeros for a void deal."""
        if self.void:
            return (0,) * self.rules.players
        score = self.score
        return None if score is None else score.scores

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"garde made"``; ``None`` until it has."""
        if self.void:
            return "all passed" if self.history else "petit sec"
        score = self.score
        return None if score is None else f"{self.contract} {'made' if score.made else 'failed'}"

    def narrate(self, name: Callable[[Card], str] = str) -> str:
        """Tell the deal so far, with every hand open, trick by trick; *name* names the cards."""
        from tarot.games.french.narration import narrate

        if not callable(name):
            raise wrong_type("name", "a function from a card to text", name)
        return narrate(self, name)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        """State again, for :func:`~tarot.testing.check_variant`, the cards that *seat* has seen."""
        rules, contract = self.rules, self.contract
        if self.void and not self.history:
            yield Card.TRUMP_1
        waits = self.phase is Phase.CALL and rules.call_time is CallTime.BEFORE_DOG
        if contract is not None and (self.turn is None or (contract.takes_dog and not waits)):
            yield from self.deal.stock
        if rules.trump_discard is TrumpDiscard.FORCED:
            yield from self.discard & TRUMPS
        yield from (move.card for _, move in self.history if isinstance(move, Show))

    def __reduce__(self) -> tuple[object, ...]:
        return _replay, (self.rules, self.deal, [move for _, move in self.history])

    def __repr__(self) -> str:
        waiting = "over" if self.turn is None else f"{self.phase}, seat {self.turn} to move"
        return f"<State of {self.rules.name} after {len(self.history)} moves: {waiting}>"


def _replay(rules: "Rules", deal: Deal, played: list[Move]) -> State:
    return play_all(rules.start(deal), played)


def wrap(moment: Moment) -> State:
    """Return the state at *moment*."""
    state = State()
    object.__setattr__(state, "_moment", moment)
    return state
