"""What the states of the trick games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import attrs

from tarot._engine.carry import start
from tarot._engine.core import unroll
from tarot._support.checks import check_seat
from tarot.cards import Card, CardSet
from tarot.cards.cardset import from_masks
from tarot.errors import IllegalMoveError, wrong_type
from tarot.game import Deal, MoveT, play_all
from tarot.tricks.core.position import Position, advance
from tarot.tricks.moments import Ended, Stage
from tarot.tricks.play import finished_tricks
from tarot.tricks.scoring import Itemised
from tarot.tricks.stages import Moment, SetupT
from tarot.tricks.types import Discard, Phase, Trick

if TYPE_CHECKING:
    from tarot.tricks.rules import TrickRules
    from tarot.tricks.view import TrickView

RulesT = TypeVar("RulesT", bound="TrickRules[Any, Any, Any, Any]")
ViewT = TypeVar("ViewT", bound="TrickView[Any, Any, Any]")


def _identity(moment: Moment) -> object:
    setup = moment.setup
    return setup.rules, setup.deal, setup.carry, unroll(moment.log)


@attrs.frozen(init=False, repr=False, weakref_slot=False, getstate_setstate=False)
class TrickState(ABC, Generic[RulesT, SetupT, MoveT, ViewT]):
    """A moment in a deal, with every card known. It never changes."""

    _moment: Moment = attrs.field(eq=_identity)

    @classmethod
    def _at(cls, moment: Moment) -> Self:
        state = cls()
        object.__setattr__(state, "_moment", moment)
        return state

    @abstractmethod
    def _view(self, **common: Any) -> ViewT:
        """Return the view that has the *common* fields, and the game's own for their seat."""

    @abstractmethod
    def _refuse(self, view: ViewT, move: object) -> IllegalMoveError:
        """Return the error for an illegal *move*, from the view of the seat on turn."""

    @property
    @abstractmethod
    def score(self) -> Itemised | None:
        """The itemised score, once the deal has been played or given up."""

    @property
    @abstractmethod
    def result(self) -> str | None:
        """How the deal ended, in a few words; ``None`` until it has."""

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Return the moves that :meth:`play` accepts, in the order of the rules' ``all_moves``."""
        return self._moment.legal

    def play(self, move: MoveT) -> Self:
        """Return the state after *move*, or raise :class:`~tarot.IllegalMoveError`."""
        state: Self | None = advance(self, self._moment, move)
        if state is None:
            raise self._refuse(self.view(self.turn), move)
        return state

    @property
    def turn(self) -> int | None:
        """The seat to move; ``None`` at the end. One seat may move several times running."""
        return self._moment.turn

    def view(self, seat: int | None) -> ViewT:
        """Return what *seat* knows; ``None`` is a spectator. Once scored, every card is shown."""
        moment, setup, hands = self._moment, self._setup, self.hands
        if seat is not None:
            check_seat("seat", seat, len(hands))
        stock, tricks = setup.deal.stock, moment.number if isinstance(moment, Position) else 0
        drawn_by = setup.drawn_by + (None,) * (len(stock) - len(setup.drawn_by))
        turned = len(stock) if self._scored else setup.turned(tricks)
        open_hands = set(range(len(hands)) if self._scored else setup.open_hands(tricks))
        return self._view(
            rules=setup.rules,
            seat=seat,
            dealer=setup.deal.dealer,
            phase=self.phase,
            turn=self.turn,
            hand=CardSet() if seat is None else hands[seat],
            open_hands=tuple(hand if n in open_hands else None for n, hand in enumerate(hands)),
            talon=tuple(
                card if place < turned or (by is not None and by == seat) else None
                for place, (card, by) in enumerate(zip(stock, drawn_by, strict=True))
            ),
            drawn_by=drawn_by,
            history=self._history_seen_by(seat),
            legal=self.legal_moves() if seat == self.turn else (),
        )

    def _history_seen_by(self, seat: int | None) -> tuple[tuple[int, MoveT | None], ...]:
        face_down = self._setup.discards - self._setup.face_up
        history = unroll(self._moment.log)
        if self._scored or not face_down:
            return history
        return tuple(
            (by, None if by != seat and type(move) is Discard and move.card in face_down else move)
            for by, move in history
        )

    def unseen(self, seat: int | None) -> CardSet:
        """Return the cards whose place nothing has shown to *seat*."""
        return self.view(seat).unseen

    @property
    def _setup(self) -> SetupT:
        setup: SetupT = self._moment.setup
        return setup

    @property
    def _scored(self) -> bool:
        return self.turn is None and not self.void

    @property
    def rules(self) -> RulesT:
        """The rules in force."""
        rules: RulesT = self._moment.setup.rules
        return rules

    @property
    def deal(self) -> Deal:
        """The cards as dealt. Its stock is the talon."""
        return self._setup.deal

    @property
    def history(self) -> tuple[tuple[int, MoveT], ...]:
        """Every move so far, each with the seat that made it."""
        return unroll(self._moment.log)

    @property
    def phase(self) -> Phase:
        """What kind of move is awaited."""
        if isinstance(self._moment, Stage):
            return Phase(self._moment.phase)
        return Phase.OVER if self.turn is None else Phase.PLAY

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""
        moment, seats = self._moment, range(self.rules.players)
        if isinstance(moment, Position):
            return tuple(from_masks(*moment.hand(seat)) for seat in seats)
        return tuple(map(self._setup.hand, seats))

    @property
    def discards(self) -> tuple[CardSet, ...]:
        """What each seat has discarded. A secret."""
        return tuple(map(self._setup.discard_of, range(self.rules.players)))

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress."""
        return self.view(None).trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        if not isinstance(self._moment, Position):
            return ()
        return finished_tricks(self._moment.table.play, self.history, self.rules.players)

    @property
    def void(self) -> bool:
        """Whether the deal is thrown in, to be dealt again."""
        return isinstance(self._moment, Ended) and self._moment.void

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end, and zeros for a void deal."""
        if self.void:
            return (0,) * self.rules.players
        score = self.score
        return None if score is None else score.scores

    def narrate(self, name: Callable[[Card], str] = str) -> str:
        """Tell the deal so far, with every hand open, trick by trick; *name* names the cards."""
        from tarot.tricks.narration import narrate

        if not callable(name):
            raise wrong_type("name", "a function from a card to text", name)
        return narrate(self, name)

    def __reduce__(self) -> tuple[object, ...]:
        played = [move for _, move in self.history]
        return _replay, (self.rules, self.deal, self._setup.carry, played)

    def __repr__(self) -> str:
        waiting = "over" if self.turn is None else f"{self.phase}, seat {self.turn} to move"
        return f"<State of {self.rules.name} after {len(self.history)} moves: {waiting}>"


def _replay(rules: Any, deal: Deal, carry: object, played: list[object]) -> object:
    return play_all(start(rules, deal, carry), played)
