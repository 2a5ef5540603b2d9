"""The states and views of games in which a taker plays a contract, alone or with a called card."""

from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

import attrs

from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.game import GameScore, MoveT
from tarot.messages import Message
from tarot.tricks.core.cards import Cards
from tarot.tricks.core.partners import (
    ALONE,
    Partnership,
    Suspects,
    known_partner,
    known_sides,
    partner_of,
)
from tarot.tricks.game import RulesT, StateT, TallyT, TrickStateBase, ViewT, made_or_failed
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.stages import Bidden, ContractT
from tarot.tricks.talon_view import TalonView
from tarot.tricks.types import Phase, Side


class _Score(GameScore, Protocol):
    @property
    def made(self) -> bool | None: ...


_SetupT = TypeVar("_SetupT", bound=Bidden[Any])
_ScoreT = TypeVar("_ScoreT", bound=_Score)


@attrs.frozen(kw_only=True, repr=False, slots=False)
class ContractView(TalonView[RulesT, MoveT, StateT, _SetupT, _ScoreT]):
    """What one seat knows. A game adds the field ``contract``, of its own enum."""

    _DERIVED: ClassVar[tuple[str, ...]] = (*TalonView._DERIVED, "sides")
    # The contract in which each plays for himself.
    _NO_SIDES: ClassVar[Term]

    taker: int | None
    """The taker's seat, once the auction has ended."""

    if TYPE_CHECKING:
        contract: Any

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` while secret or unsettled, and where each plays alone."""
        suspects = () if self.contract is self._NO_SIDES else self._suspects()
        return known_sides(self.rules.players, self.taker, suspects)

    def _suspects(self) -> Suspects:
        return ALONE


class ContractState(
    TrickStateBase[RulesT, MoveT, ViewT, None, _SetupT, TallyT, _ScoreT],
    Generic[RulesT, MoveT, ViewT, ContractT, _SetupT, TallyT, _ScoreT],
):
    """A moment in a deal, with every card known. It never changes."""

    __slots__ = ()

    _VIEW: ClassVar[type[ContractView[Any, Any, Any, Any, Any]]]

    @property
    def contract(self) -> ContractT | None:
        """The contract, once the auction has ended."""
        return self._setup.contract

    @property
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended."""
        return self._setup.taker

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` until it is settled, and where each plays alone."""
        suspects = () if self.contract is self._VIEW._NO_SIDES else self._suspects()
        return known_sides(self.rules.players, self.taker, suspects)

    def _suspects(self) -> Suspects:
        return ALONE

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"solo made"``; ``None`` until it has."""
        if self.void:
            return Message("thrown in")
        score = self.score
        return None if score is None else made_or_failed(self.contract, score.made)


class CallingSetup(Bidden[ContractT]):
    """The setup of a game whose taker may call a trump before he draws."""

    called: Card | None = None

    def partner(self, cards: Cards) -> int | None:
        """Return the seat that holds the called card after the draw, unless that is the taker's."""
        return None if self.taker is None else partner_of(self.taker, cards.holder(self.called))

    def partnership(self) -> Partnership:
        """Return what the table knows of the partner."""
        taker = self.declared[1]
        others = () if self.called is None else [n for n in range(self.players) if n != taker]
        return Partnership(taker, (*others, None), own_call=True)


_CallingT = TypeVar("_CallingT", bound=CallingSetup[Any])


@attrs.frozen(kw_only=True, repr=False, slots=False)
class CallingView(ContractView[RulesT, MoveT, StateT, _CallingT, _ScoreT]):
    """What one seat knows of a game with a called trump."""

    _DERIVED: ClassVar[tuple[str, ...]] = (*ContractView._DERIVED, "partner")

    called: Card | None
    """The called trump, if there is one."""
    suspects: tuple[int | None, ...]
    """The seats that may be the partner, with ``None`` if the taker may be alone.

    It is empty until the sides are settled, and where each plays for himself.
    """

    @property
    def partner(self) -> int | None:
        """The taker's partner, if there is one and this seat knows who."""
        return known_partner(self.suspects)

    def _suspects(self) -> Suspects:
        return self.suspects

    def _find_suspects(self) -> Suspects:
        if self.taker is None or self.contract is self._NO_SIDES or self.phase is Phase.CALL:
            return ()
        known = self._setup.partnership()
        if self.called is None:
            return known.suspects
        if self.called in self.talon:
            return known.revealed(self.drawn_by[self.talon.index(self.called)]).suspects
        return known.seen_by(self.seat, self.hand, self.plays, self.called).suspects

    def _learn_call(self, known: Knowledge, order: tuple[Card, ...]) -> None:
        """Note that the taker was dealt the trumps in *order* that come before the called one."""
        if (called := self.called) is not None and (taker := self.taker) is not None:
            known.dealt(taker, CardSet(order[: order.index(called)]))
            seats = [taker if seat is None else seat for seat in self.suspects]
            known.confine(CardSet([called]), *seats, known.discard(taker))


class CallingState(ContractState[RulesT, MoveT, ViewT, ContractT, _CallingT, TallyT, _ScoreT]):
    """A moment in a deal of a game with a called trump."""

    __slots__ = ()

    @property
    def called(self) -> Card | None:
        """The called trump, if there is one."""
        return self._setup.called

    @property
    def partner(self) -> int | None:
        """The seat that holds the called trump, unless it is the taker's. A secret."""
        return self._setup.partner(self._cards)

    def _suspects(self) -> Suspects:
        return () if self.phase is Phase.CALL else (self.partner,)
