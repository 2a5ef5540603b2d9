"""The auction. Seats are counted from forehand here, so the lower seat has priority."""

from typing import Final, NamedTuple, Self, TypeAlias, final

from tarot.games.slovenian.options import Contract, Options, TriBid, contracts_for
from tarot.messages import Refusal
from tarot.tricks.types import PASS, Pass

Bid: TypeAlias = Pass | Contract

BIDS: Final[tuple[Bid, ...]] = (PASS, *Contract)


@final
class Auction(NamedTuple):
    """An auction in progress, or over."""

    players: int
    open_to_all: bool
    """Whether anyone may bid tri."""
    compulsory_klop: bool
    turn: int = 1
    passed: frozenset[int] = frozenset()
    highest: Contract | None = None
    bidder: int = 0
    """The seat that holds the highest bid."""
    contract: Contract | None = None
    """What is to be played, once that is settled."""

    @property
    def over(self) -> bool:
        """Whether the seat that spoke last has named the contract."""
        return self.contract is not None

    @property
    def last_word(self) -> bool:
        """Whether all but the seat on turn have passed."""
        return len(self.passed) == self.players - 1

    def legal(self) -> tuple[Bid, ...]:
        """Return what the seat on turn may say."""
        return () if self.over else tuple(bid for bid in BIDS if self.objection(bid) is None)

    def objection(self, bid: Bid, hand: object = None) -> Refusal | None:
        """Return the rule against *bid*, if there is one. Any *hand* may bid the same."""
        highest, unopposed = self.highest, self.last_word and self.highest is None
        if bid is PASS:
            if self.last_word and not (unopposed and self.open_to_all):
                return Refusal(
                    "must-name-contract", "the others have passed, so you must name the contract"
                )
            return None
        if bid not in contracts_for(self.players):
            return Refusal(
                "not-with-three", "three players have no {bid}: the taker is always alone", bid=bid
            )
        if bid is Contract.KLOP and self.open_to_all:
            return Refusal("klop-is-not-bid", "klop is not bid: it is played when all three pass")
        if self.compulsory_klop and Contract.KLOP.level < bid.level < Contract.SOLO_BREZ.level:
            return Refusal(
                "compulsory-klop", "this deal is a klop unless someone bids solo brez or higher"
            )
        if bid in (Contract.KLOP, Contract.TRI) and not (unopposed or self.open_to_all):
            return Refusal(
                "forehand-only", "{bid} is only for forehand, when nobody else has bid", bid=bid
            )
        may_hold = self.turn <= self.bidder
        if highest is None or bid.level >= highest.level + (not may_hold):
            return None
        if may_hold:
            return Refusal("bid-too-low", "you must bid at least {highest}", highest=highest)
        return Refusal("bid-too-low", "you must bid more than {highest}", highest=highest)

    def after(self, bid: Bid) -> Self:
        """Return the auction once the seat on turn has made a legal *bid*."""
        if self.last_word:
            return self._replace(contract=Contract.KLOP if bid is PASS else bid)
        others = ((self.turn + step) % self.players for step in range(1, self.players))
        turn = next(seat for seat in others if seat not in self.passed)
        if bid is PASS:
            return self._replace(turn=turn, passed=self.passed | {self.turn})
        return self._replace(turn=turn, highest=bid, bidder=self.turn)


def open_auction(rules: Options, compulsory_klop: bool) -> Auction:
    """Return the auction before anyone has spoken."""
    open_to_all = rules.players == 3 and rules.tri_bid is TriBid.ANYONE
    turn = 0 if open_to_all and rules.forehand_first else 1
    return Auction(rules.players, open_to_all, compulsory_klop, turn)
