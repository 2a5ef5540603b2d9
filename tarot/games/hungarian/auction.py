"""The auction, with its binding conventions: holds, cue bids and the yielded game."""

from typing import Final, NamedTuple, final

from tarot.cards import Card, CardSet
from tarot.games.hungarian.options import CONTRACTS, HOLD, PLAYERS, Bid, Contract, Options
from tarot.messages import Either, Refusal
from tarot.tricks.core.cards import TRULL, has_any
from tarot.tricks.types import PASS

BIDS: Final[tuple[Bid, ...]] = (PASS, HOLD, *CONTRACTS)
# The card that a jump bid promises, by the number of steps above the lowest legal bid.
_CUES: Final = {1: Card.TRUMP_19, 2: Card.TRUMP_18}

_YIELDABLE: Final = [Contract.HAROM, Contract.KETTO]
_SKIZ, _XXI, _XX = Card.EXCUSE, Card.TRUMP_21, Card.TRUMP_20
_HIGH_HONOURS: Final = CardSet([_SKIZ, _XXI])


class Promise(NamedTuple):
    """A card that a seat has shown by a cue bid, or the XX by yielding."""

    seat: int
    card: Card


@final
class Auction(NamedTuple):
    """What the table has heard of an auction. It knows no hand. Seats count from forehand."""

    turn: int = 0
    bids: tuple[tuple[int, Contract], ...] = ()
    """Each bid with its seat. A hold repeats the bid before it."""
    passed: tuple[int, ...] = ()
    promise: Promise | None = None
    unproved: bool = False
    """Whether the only bid is a három after three passes, which needs no honour."""
    over: bool = False
    """Whether all have passed, or all but a bidder, or a solo has been held."""
    raising: bool = False
    """Whether a lone bidder is to say if he raises."""
    lone_raise: bool = False
    cue_needs_high_honour: bool = False

    @property
    def _ended(self) -> bool:
        if not self.bids:
            return len(self.passed) == PLAYERS
        return len(self.passed) == PLAYERS - 1 or (self._held and self._top is Contract.SZOLO)

    @property
    def taker(self) -> int | None:
        """The seat that has won the auction."""
        return self.bids[-1][0] if self.bids and self.over else None

    @property
    def accepted(self) -> Promise | None:
        """The promise, if another seat has won the auction and so must call that card."""
        if self.promise is None or self.taker in (None, self.promise.seat):
            return None
        return self.promise

    @property
    def promised(self) -> Card | None:
        """The card that the taker must call."""
        return None if self.accepted is None else self.accepted.card

    @property
    def cue_bidder(self) -> int | None:
        """The seat that has made a cue bid."""
        return None if self.promise is None or self.promise.card is _XX else self.promise.seat

    def legal(self, hand: CardSet) -> tuple[Bid, ...]:
        """Return what the seat on turn may say with *hand*."""
        return tuple(bid for bid in BIDS if self.objection(bid, hand) is None)

    def objection(self, bid: Bid, hand: CardSet) -> Refusal | None:
        """Return the rule that forbids *bid* to the seat on turn, if one does."""
        if bid is PASS:
            if self._would_yield and not (_XX in hand and has_any(hand, _HIGH_HONOURS)):
                sentence = "to pass now yields the game, and for that you need {card}, and {honour}"
                return Refusal("cannot-yield", sentence, card=_XX, honour=Either((_XXI, _SKIZ)))
            return None
        if not has_any(hand, TRULL) and not self._last_chance:
            return Refusal("no-honour", "you need an honour to bid")
        if not has_any(hand, TRULL) and bid is not Contract.HAROM:
            return Refusal("no-honour", "you need an honour to bid, except to try három")
        if bid is HOLD:
            if self._may_hold:
                return None
            sentence = "you may hold only if you have bid, and a bid is held only once"
            return Refusal("cannot-hold", sentence)
        if (top := self._top) is not None and bid.base <= top.base:
            return Refusal("bid-too-low", "a new bid must be higher than {highest}", highest=top)
        if (card := self._cue(bid)) is not None and card not in hand:
            sentence = "this jump is a cue bid, which promises {card}"
            return Refusal("false-cue-bid", sentence, card=card)
        if card is not None and self.cue_needs_high_honour and not has_any(hand, _HIGH_HONOURS):
            sentence = "this jump is a cue bid, for which you need {honour}"
            return Refusal("false-cue-bid", sentence, honour=Either((_XXI, _SKIZ)))
        return None

    def after(self, bid: Bid) -> "Auction":
        """Return the auction once the seat on turn has said *bid*."""
        if self.raising:
            raised = ((self.turn, bid),) if isinstance(bid, Contract) else ()
            return self._replace(bids=self.bids + raised, raising=False, over=True)
        bids, passed, unproved = self.bids, self.passed, self.unproved
        shown: Card | None = None
        if bid is PASS:
            passed, shown = (*passed, self.turn), _XX if self._would_yield else None
        elif bid is HOLD:
            bids = (*bids, (self.turn, bids[-1][1]))
        else:
            bids, shown = (*bids, (self.turn, bid)), self._cue(bid)
            unproved = self._last_chance and bid is Contract.HAROM
        others = [(self.turn + step) % PLAYERS for step in range(1, PLAYERS)]
        auction = self._replace(
            turn=next((seat for seat in others if seat not in passed), self.turn),
            bids=bids,
            passed=passed,
            promise=self.promise if shown is None else Promise(self.turn, shown),
            unproved=unproved,
        )
        # Only a három can be raised. Any other lone bid is a cue bid, a solo or the last word.
        lone = bid is PASS and [said for _, said in bids] == [Contract.HAROM]
        if self.lone_raise and lone and auction._ended:
            return auction._replace(raising=True)
        return auction._replace(over=auction._ended)

    @property
    def _top(self) -> Contract | None:
        return self.bids[-1][1] if self.bids else None

    @property
    def _held(self) -> bool:
        return len(self.bids) > 1 and self.bids[-2][1] is self._top

    @property
    def _may_hold(self) -> bool:
        overbid = not self._held and not self.raising
        return overbid and any(seat == self.turn for seat, _ in self.bids)

    @property
    def _last_chance(self) -> bool:
        return len(self.passed) == PLAYERS - 1

    @property
    def _would_yield(self) -> bool:
        # After három, kettő and two passes, the seat on turn must be the one that bid három.
        return len(self.passed) == PLAYERS - 2 and [bid for _, bid in self.bids] == _YIELDABLE

    def _cue(self, bid: Contract) -> Card | None:
        if self.promise is not None or self._last_chance:
            return None
        least = 1 if self._top is None else self._top.base + (not self._may_hold)
        return _CUES.get(bid.base - least)  # An opening solo is three steps, and shows nothing.


def open_auction(rules: Options) -> Auction:
    """Return the auction before forehand has spoken."""
    return Auction(lone_raise=rules.lone_raise, cue_needs_high_honour=rules.cue_needs_high_honour)
