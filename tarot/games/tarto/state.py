"""A moment in a game of Tarto, with every card known."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final, final

import attrs

from tarot._engine.core import unroll
from tarot._support.checks import check_seat
from tarot.cards import Card, CardSet
from tarot.errors import wrong_type
from tarot.game import Deal, play_all
from tarot.games.tarto.actions import END, Move
from tarot.games.tarto.position import Position
from tarot.games.tarto.refusals import refuse
from tarot.games.tarto.scoring import Score
from tarot.games.tarto.view import Pile, View

if TYPE_CHECKING:
    from tarot.games.tarto.rules import Rules


def _identity(position: Position) -> object:
    return position.setup.rules, position.setup.deal, unroll(position.log)


@final
@attrs.frozen(init=False, repr=False, weakref_slot=False, getstate_setstate=False)
class State:
    """A moment in a game, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead. Two states are equal when their
    rules, deals and histories are.
    """

    _position: Position = attrs.field(eq=_identity)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that :meth:`play` accepts, in the order of :meth:`Rules.all_moves`."""
        return self._position.legal_moves()

    def play(self, move: Move) -> "State":
        """Return the state after *move*, or raise :class:`~tarot.IllegalMoveError`."""
        position = self._position.after(move)
        if position is None:
            raise refuse(self.view(self.turn), move)
        return wrap(position)

    @property
    def turn(self) -> int | None:
        """The seat to move, which has drawn and goes on until it says ``end``; or ``None``."""
        return self._position.turn

    def view(self, seat: int | None) -> View:
        """Return what *seat* knows; ``None`` is a spectator."""
        position, rules, deal = self._position, self.rules, self.deal
        hand = CardSet()
        draws: tuple[Card, ...] = ()
        if seat is not None:
            check_seat("seat", seat, rules.players)
            hand = CardSet.from_bits(position.hands[seat])
            first = (seat - deal.dealer - 1) % rules.players
            draws = deal.stock[first : position.drawn : rules.players]
        return View(
            rules=rules,
            seat=seat,
            dealer=deal.dealer,
            turn=position.turn,
            hand=hand,
            draws=draws,
            hand_sizes=tuple([cards.bit_count() for cards in position.hands]),
            stock_size=len(deal.stock) - position.drawn,
            history=self.history,
            legal=self.legal_moves() if seat == position.turn else (),
        )

    def unseen(self, seat: int | None) -> CardSet:
        """Return the cards whose place nothing has shown to *seat*: other hands and the stock."""
        return self.view(seat).unseen

    @property
    def rules(self) -> "Rules":
        """The rules in force."""
        return self._position.setup.rules

    @property
    def deal(self) -> Deal:
        """The cards as dealt, before the first draw."""
        return self._position.setup.deal

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Every move so far, each with the seat that made it. A draw is not a move."""
        return unroll(self._position.log)

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""
        return tuple(map(CardSet.from_bits, self._position.hands))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, top card first."""
        return self.deal.stock[self._position.drawn :]

    @property
    def stacks(self) -> tuple[Pile, ...]:
        """The stacks on the table, oldest first."""
        return self.view(None).stacks

    @property
    def went_out(self) -> int | None:
        """The seat that ended the game by playing its last card."""
        return self.view(None).went_out

    @property
    def void(self) -> bool:
        """Always false: Tarto is never dealt again."""
        return False

    @property
    def score(self) -> Score | None:
        """The itemised score; ``None`` until the end."""
        return self.view(None).score if self.turn is None else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end. Partners both have their team's total."""
        score = self.score
        return None if score is None else score.scores

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Every seat with the top score; ``None`` until the end."""
        score = self.score
        return None if score is None else score.winners

    @property
    def result(self) -> str | None:
        """``"seat 1 won"``, ``"seats 0 and 2 won"`` or ``"shared win"``; ``None`` until the end."""
        winners = self.winners
        if winners is None:
            return None
        if winners not in self.rules.sides:
            return "shared win"
        return f"seat{'s' if len(winners) > 1 else ''} {' and '.join(map(str, winners))} won"

    def narrate(self, name: Callable[[Card], str] = str) -> str:
        """Tell the game so far, with every hand open, turn by turn; *name* names the cards."""
        from tarot.games.tarto.narration import narrate

        if not callable(name):
            raise wrong_type("name", "a function from a card to text", name)
        return narrate(self, name)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        """State again, for :func:`~tarot.testing.check_variant`, the cards that *seat* has seen."""
        yield from (move.card for _, move in self.history if move is not END)
        if seat is not None:
            yield from self.hands[seat]

    def __reduce__(self) -> tuple[object, ...]:
        return _replay, (self.rules, self.deal, [move for _, move in self.history])

    def __repr__(self) -> str:
        waiting = "over" if self.turn is None else f"seat {self.turn} to move"
        return f"<State of {self.rules.name} after {len(self.history)} moves: {waiting}>"


_set_position: Final[Callable[[State, Position], None]] = vars(State)["_position"].__set__


def _replay(rules: "Rules", deal: Deal, played: list[Move]) -> State:
    return play_all(rules.start(deal), played)


def wrap(position: Position) -> State:
    """Return the state at *position*."""
    state = State()
    _set_position(state, position)
    return state
