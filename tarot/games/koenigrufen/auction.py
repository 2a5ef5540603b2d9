"""The auction of Königrufen. Its seats count from forehand, who is 0."""

from typing import Final, final

import attrs

from tarot.cards import CardSet
from tarot.games.koenigrufen.options import BIRD_OF, BIRDS, PLAYERS, Bid, Contract, Forehand
from tarot.messages import Refusal
from tarot.tricks.core.cards import KINGS, has_any
from tarot.tricks.types import PASS

BIDS: Final[tuple[Bid, ...]] = (PASS, *Forehand, *Contract)
FOREHAND: Final = 0


def against_declaring(contract: Contract, hand: CardSet) -> Refusal | None:
    """Return what *hand* lacks for *contract*, if anything."""
    if contract.calls and hand >= KINGS:
        return Refusal("four-kings", "with all four kings you have none to call")
    if contract is Contract.BESSERRUFER and not has_any(hand, BIRDS):
        return Refusal(
            "needs-bird",
            "a Besserrufer needs a bird: {pagat}, {uhu}, {kakadu} or {quapil}",
            **{str(bonus): bird for bonus, bird in BIRD_OF.items()},
        )
    return None


@final
@attrs.frozen
class Auction:
    """One point of the auction. The *holder* has bid or held the *highest* contract."""

    turn: int = FOREHAND
    highest: Contract | None = None
    holder: int = FOREHAND
    passed: frozenset[int] = frozenset()

    @property
    def over(self) -> bool:
        """Whether there is a contract, and all but its holder have passed."""
        return self.highest is not None and len(self.passed) == PLAYERS - 1

    def after(self, bid: Bid) -> "Auction":
        """Return the auction once the seat on turn has made a legal *bid*."""
        passed = self.passed | {self.turn} if bid is PASS else self.passed
        turn = (self.turn + 1) % PLAYERS
        while turn in passed:
            turn = (turn + 1) % PLAYERS
        highest = bid if isinstance(bid, Contract) else self.highest
        return Auction(turn, highest, self.holder if bid is PASS else self.turn, passed)

    def objection(self, bid: Bid, hand: CardSet) -> Refusal | None:
        """Return the rule against *bid* by the seat on turn, if there is one."""
        highest = self.highest
        # With nothing bid, forehand speaks first, and again once the three others have passed.
        opens = self.turn == FOREHAND and highest is None and not self.passed
        is_left = self.turn == FOREHAND and highest is None and not opens
        if bid is PASS:
            if opens:
                return Refusal("must-open", "forehand must open with Vorhand or with a contract")
            sentence = "the others have passed, so forehand must name a contract"
            return Refusal("must-declare", sentence) if is_left else None
        if bid is Forehand.VORHAND or bid is Contract.SECHSERDREIER:
            sentence = "{bid} can only be forehand's first word"
            return None if opens else Refusal("first-word-only", sentence, bid=bid)
        if bid is Forehand.HOLD:
            if self.turn != FOREHAND:
                return Refusal("forehand-only", "only forehand may hold a bid")
            if highest is None:
                return Refusal("nothing-to-hold", "there is no bid to hold")
            return against_declaring(highest, hand)
        if bid in (Contract.TRISCHAKEN, Contract.RUFER) and not is_left:
            sentence = "{bid} is only for forehand, once all have passed"
            return Refusal("after-three-passes", sentence, bid=bid)
        if (refusal := against_declaring(bid, hand)) is not None:
            return refusal
        if highest is not None and BIDS.index(bid) <= BIDS.index(highest):
            return Refusal("bid-too-low", "you must bid higher than {highest}", highest=highest)
        return None
