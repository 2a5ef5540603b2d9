"""A deal of Königrufen up to its announcements: the auction, the call, the talon, the discard."""

from typing import TYPE_CHECKING, Final

import attrs

from tarot._engine.core import Log
from tarot.cards import CardSet
from tarot.game import Deal
from tarot.games.koenigrufen import moves
from tarot.games.koenigrufen.actions import FOURTH_KING, Bid, Forehand, FourthKing, Talon
from tarot.games.koenigrufen.announcing import open_round
from tarot.games.koenigrufen.contracts import Contract
from tarot.games.koenigrufen.options import HALF, PLAYERS, TALON_SIZE
from tarot.games.koenigrufen.playing import open_tricks
from tarot.games.koenigrufen.settled import Setup
from tarot.games.koenigrufen.sides import Suspects
from tarot.tricks.moments import Ended, Stage
from tarot.tricks.stages import Moment
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard, Phase

if TYPE_CHECKING:
    from tarot.games.koenigrufen.rules import Rules

_ALONE: Final[Suspects] = (None,)


def begin(rules: "Rules", deal: Deal) -> Moment:
    """Return the first moment of a deal."""
    setup = Setup(rules=rules, deal=deal)
    return _Auction(setup, None, setup.forehand, ())


class _Auction(Stage[Setup]):
    __slots__ = ("passed",)
    phase = Phase.AUCTION

    def __init__(self, setup: Setup, log: Log, turn: int, passed: tuple[int, ...]) -> None:
        self.passed: Final = passed
        super().__init__(setup, log, turn)

    def _list_moves(self) -> tuple[Bid, ...]:
        hand, highest = self.setup.hand(self.turn), self.setup.contract
        if self.turn != self.setup.forehand:
            return (PASS, *moves.legal_bids(hand, highest))
        if highest is None:
            bids = moves.legal_bids(hand, passes=len(self.passed))
            return bids if self.passed else (Forehand.VORHAND, *bids)
        hold = (Forehand.HOLD,) if moves.can_declare(hand, highest) else ()
        return (PASS, *hold, *moves.legal_bids(hand, highest))

    def _after(self, move: Bid, log: Log) -> Moment:
        setup, passed = self.setup, self.passed
        if move is PASS:
            passed = (*passed, self.turn)
        elif move is Forehand.HOLD:
            setup = attrs.evolve(setup, taker=self.turn)
        elif isinstance(move, Contract):
            setup = attrs.evolve(setup, contract=move, taker=self.turn)
        if setup.contract is not None and len(passed) == PLAYERS - 1:
            return _after_auction(setup, log)
        turn = setup.after(self.turn)
        while turn in passed:
            turn = setup.after(turn)
        return _Auction(setup, log, turn, passed)


def _after_auction(setup: Setup, log: Log) -> Moment:
    contract, taker = setup.declared
    if contract is Contract.TRISCHAKEN:
        return open_tricks(setup, log)
    if contract.calls:
        return _Calling(setup, log, taker)
    return _to_talon(attrs.evolve(setup, suspects=_ALONE), log)


class _Calling(Stage[Setup]):
    __slots__ = ()
    phase = Phase.CALL

    def _list_moves(self) -> tuple[Call | FourthKing, ...]:
        calls = tuple(CALLS[king] for king in moves.callable_cards(self.setup.hand(self.turn)))
        return (*calls, FOURTH_KING) if len(calls) == 1 else calls

    def _after(self, move: Call | FourthKing, log: Log) -> Moment:
        setup = self.setup
        [king] = [move.card] if type(move) is Call else moves.callable_cards(setup.hand(self.turn))
        partner = setup.holder(king)
        suspects: Suspects = tuple(seat for seat in range(PLAYERS) if seat != self.turn)
        if setup.declared[0].solo:
            suspects += _ALONE
        elif partner is None:
            suspects = _ALONE
        return _to_talon(attrs.evolve(setup, called=king, partner=partner, suspects=suspects), log)


def _to_talon(setup: Setup, log: Log) -> Moment:
    contract, taker = setup.declared
    if contract.draws == HALF:
        return _Choosing(attrs.evolve(setup, shown=True), log, taker)
    if contract.draws:
        return _Discarding(attrs.evolve(setup, drawn_by=(taker,) * TALON_SIZE), log, taker)
    return open_round(setup, log)


class _Choosing(Stage[Setup]):
    __slots__ = ()
    phase = Phase.TALON

    def _list_moves(self) -> tuple[Talon, ...]:
        if self.setup.called in self.setup.deal.stock:
            return tuple(Talon)
        return (Talon.FIRST_HALF, Talon.SECOND_HALF)

    def _after(self, move: Talon, log: Log) -> Moment:
        if move is Talon.GIVE_UP:
            return Ended(self.setup, log, void=False)
        taken, left = (self.turn,) * HALF, (None,) * HALF
        drawn_by = taken + left if move is Talon.FIRST_HALF else left + taken
        return _Discarding(attrs.evolve(self.setup, drawn_by=drawn_by), log, self.turn)


class _Discarding(Stage[Setup]):
    __slots__ = ()
    phase = Phase.DISCARD

    def _list_moves(self) -> tuple[Discard, ...]:
        setup = self.setup
        hand, talon = setup.hand(self.turn), CardSet(setup.deal.stock)
        cards = moves.discardable(hand, setup.declared[0], drawn=hand & talon)
        return tuple(DISCARDS[card] for card in cards)

    def _after(self, move: Discard, log: Log) -> Moment:
        contract = self.setup.declared[0]
        setup = self.setup.discarding(move.card, face_up=move.card not in moves.face_down(contract))
        if len(setup.discards) < contract.draws:
            return _Discarding(setup, log, self.turn)
        return open_round(setup, log)
