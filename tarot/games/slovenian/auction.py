"""The auction. Seats are counted from forehand here, so the lower seat has priority."""

from typing import Self, TypeAlias, final

import attrs

from tarot.games.slovenian.contracts import Contract
from tarot.games.slovenian.options import Options, TriBid
from tarot.tricks.types import PASS, Pass

Bid: TypeAlias = Pass | Contract


@final
@attrs.frozen(eq=False)
class Auction:
    """An auction in progress, or over."""

    rules: Options
    compulsory_klop: bool
    turn: int = 1
    passed: frozenset[int] = frozenset()
    highest: Contract | None = None
    bidder: int = 0
    """The seat that holds the highest bid."""
    contract: Contract | None = None
    """What is to be played, once that is settled."""

    @property
    def _last_word(self) -> bool:
        return len(self.passed) == self.rules.players - 1

    @property
    def _open_to_all(self) -> bool:
        return self.rules.players == 3 and self.rules.tri_bid is TriBid.ANYONE

    def legal(self) -> tuple[Bid, ...]:
        """Return what the seat on turn may say."""
        bids: tuple[Bid, ...] = (PASS, *Contract)
        return tuple(bid for bid in bids if self.objection(bid) is None)

    def objection(self, bid: Bid) -> tuple[str, str] | None:
        """Return the code and the words of the rule against *bid*, if there is one."""
        unopposed = self._last_word and self.highest is None
        if bid is PASS:
            if self._last_word and not (unopposed and self._open_to_all):
                return "must-name-contract", "the others have passed, so you must name the contract"
            return None
        if bid not in self.rules.contracts:
            return "not-with-three", f"three players have no {bid}: the taker is always alone"
        if bid is Contract.KLOP and self._open_to_all:
            return "klop-is-not-bid", "klop is not bid: it is played when all three pass"
        if self.compulsory_klop and Contract.KLOP.level < bid.level < Contract.SOLO_BREZ.level:
            return "compulsory-klop", "this deal is a klop unless someone bids solo-brez or higher"
        if bid in (Contract.KLOP, Contract.TRI) and not (unopposed or self._open_to_all):
            return "forehand-only", f"{bid} is only for forehand, when nobody else has bid"
        if self.highest is not None:
            may_hold = self.turn <= self.bidder
            if bid.level < self.highest.level + (not may_hold):
                least = "at least" if may_hold else "more than"
                return "bid-too-low", f"you must bid {least} {self.highest}"
        return None

    def after(self, bid: Bid) -> Self:
        """Return the auction once the seat on turn has made a legal *bid*."""
        if self._last_word:
            return attrs.evolve(self, contract=Contract.KLOP if bid is PASS else bid)
        players = self.rules.players
        others = ((self.turn + step) % players for step in range(1, players))
        turn = next(seat for seat in others if seat not in self.passed)
        if bid is PASS:
            return attrs.evolve(self, turn=turn, passed=self.passed | {self.turn})
        return attrs.evolve(self, turn=turn, highest=bid, bidder=self.turn)
