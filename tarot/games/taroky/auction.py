"""The auction of Taroky: one round, and a second word for a forehand whom all have passed."""

from typing import Final, NamedTuple, TypeAlias

from tarot.cards import CardSet
from tarot.games.taroky.options import PAGAT, PLAYERS, Contract
from tarot.messages import Refusal
from tarot.tricks.types import PASS, Pass

Bid: TypeAlias = Pass | Contract
BIDS: Final[tuple[Bid, ...]] = (PASS, *Contract)


class Auction(NamedTuple):
    """One point of the auction: the bids and passes *said* so far, from forehand's on."""

    said: tuple[Bid, ...] = ()

    @property
    def turn(self) -> int:
        """The seat to speak, counted from forehand."""
        return len(self.said) % PLAYERS

    @property
    def highest(self) -> Contract | None:
        """The last contract that has been bid."""
        return next((bid for bid in reversed(self.said) if isinstance(bid, Contract)), None)

    @property
    def over(self) -> bool:
        """Whether the contract is settled."""
        if len(self.said) == PLAYERS:
            return self.highest is not Contract.FIRST_DUTY
        return len(self.said) > PLAYERS or self.highest is Contract.SOLO

    def after(self, bid: Bid) -> "Auction":
        """Return the auction once the seat on turn has made a legal *bid*."""
        return Auction((*self.said, bid))

    def legal(self, hand: CardSet) -> tuple[Bid, ...]:
        """Return what the seat on turn may say with *hand*; nothing once the auction is over."""
        return tuple(bid for bid in BIDS if not self.over and self.objection(bid, hand) is None)

    def objection(self, bid: Bid, hand: CardSet) -> Refusal | None:
        """Return the rule against *bid*, if there is one."""
        if len(self.said) == PLAYERS:
            if bid in (Contract.FIRST_DUTY, Contract.VARSAVA):
                return None
            return Refusal(
                "must-name-contract", "the others have passed: say první povinnost or Varšava"
            )
        if not isinstance(bid, Contract):
            return None if self.said else Refusal("must-open", "forehand must bid")
        if bid is Contract.VARSAVA:
            sentence = "{bid} is only for forehand, once all have passed his první povinnost"
            return Refusal("after-three-passes", sentence, bid=bid)
        if (held := self.highest) is not None and BIDS.index(bid) <= BIDS.index(held):
            return Refusal("bid-too-low", "you must bid higher than {highest}", highest=held)
        if bid is Contract.SECOND_DUTY and PAGAT not in hand:
            return Refusal("lacks-cards", "for {bid} you must hold {card}", bid=bid, card=PAGAT)
        return None
