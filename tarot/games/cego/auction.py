"""The auction: two rounds, and duels up the ladder. Seats are counted from forehand here."""

from enum import IntEnum, auto
from typing import Final, NamedTuple, TypeAlias, final

from tarot.games.cego.options import LADDER, PLAYERS, Claim, Contract
from tarot.messages import Refusal
from tarot.tricks.types import PASS, Pass

Bid: TypeAlias = Pass | Contract | Claim

BIDS: Final[tuple[Bid, ...]] = (PASS, *Contract, *Claim)

_EVERYONE: Final = tuple(range(PLAYERS))


class _Round(IntEnum):
    FIRST = auto()
    AGAINST_SOLO = auto()
    SECOND = auto()
    CHALLENGE = auto()
    ANSWER = auto()
    CHOICE = auto()
    OVER = auto()


# For each round: the bids that are allowed beside a pass, and the refusal of any other.
_OFFERS: Final[dict[_Round, tuple[tuple[Bid, ...], Refusal]]] = {
    _Round.FIRST: (
        (Contract.SOLO, Contract.ULTIMO),
        Refusal("not-in-this-round", "the first round is only for Solo and Ultimo"),
    ),
    _Round.AGAINST_SOLO: (
        (Claim.GEGENSOLO,),
        Refusal("not-in-this-round", "against a Solo, you may only say Gegensolo or pass"),
    ),
    _Round.SECOND: (
        (Contract.BETTEL, Contract.PICCOLO),
        Refusal("not-in-this-round", "the second round is only for Bettel and Piccolo"),
    ),
    _Round.ANSWER: (
        (Claim.SELBER,),
        Refusal("not-in-this-round", "you are challenged: say Selber to keep the rung, or pass"),
    ),
}


@final
class Auction(NamedTuple):
    """An auction in progress, or over."""

    ultimo_over_solo: bool
    raeuber: bool
    round: _Round = _Round.FIRST
    waiting: tuple[int, ...] = _EVERYONE
    """The seats that have yet to speak in this round. On the ladder, challengers in order."""
    contract: Contract | None = None
    """The highest contract so far."""
    holder: int = 0
    gegensolo: bool = False

    @property
    def over(self) -> bool:
        """Whether the holder is to play the contract."""
        return self.round is _Round.OVER

    @property
    def turn(self) -> int:
        """The seat to speak."""
        return self.holder if self.round in (_Round.ANSWER, _Round.CHOICE) else self.waiting[0]

    def contract_of(self, bid: Bid) -> Contract | None:
        """Return the contract that *bid* names or keeps. The bidder must hold the cards for it."""
        if bid is Claim.SELBER:
            return self.contract
        return bid if isinstance(bid, Contract) else None

    def needing_cards(self) -> Contract | None:
        """Return the contract on offer that needs certain cards. There is at most one."""
        offered = () if self.over else (bid for bid in BIDS if self.objection(bid) is None)
        contracts = filter(None, map(self.contract_of, offered))
        return next((each for each in contracts if each.shows or each is Contract.ULTIMO), None)

    def objection(self, bid: Bid, hand: object = None) -> Refusal | None:
        """Return the rule against *bid* from any *hand*. ``core`` checks the cards needed."""
        if self.round is _Round.CHOICE:
            return self._against_choice(bid)
        if bid is PASS:
            return None
        if self.round is _Round.CHALLENGE:
            return self._against_challenge(bid)
        offered, refusal = _OFFERS[self.round]
        if bid not in offered:
            return refusal
        if bid is self.contract:
            return Refusal("bid-too-low", "{bid} has been bid already", bid=bid)
        if bid is Contract.ULTIMO and self.contract is not None and not self.ultimo_over_solo:
            return Refusal("no-ultimo-over-solo", "at this table Ultimo does not overcall Solo")
        return None

    def _against_challenge(self, bid: Bid) -> Refusal | None:
        assert self.contract is not None
        if self.contract is LADDER[-1]:
            return Refusal("not-next-rung", "no rung is above {bid}: pass", bid=self.contract)
        if bid is (rung := LADDER[self.contract.rung]):
            return None
        sentence = "a challenger names the next rung, {bid}, or passes"
        return Refusal("not-next-rung", sentence, bid=rung)

    def _against_choice(self, bid: Bid) -> Refusal | None:
        if bid is Contract.CEGO or (bid is Contract.RAEUBER and self.raeuber):
            return None
        if self.raeuber:
            return Refusal("must-name-contract", "nobody has challenged: say Cego or Räuber")
        return Refusal("must-name-contract", "nobody has challenged, so you must say Cego")

    def after(self, bid: Bid) -> "Auction":
        """Return the auction once the seat on turn has made a legal *bid*."""
        if self.round is _Round.ANSWER:
            duel = self._replace(round=_Round.CHALLENGE)
            return duel if bid is Claim.SELBER else duel._replace(holder=duel.turn)._next()
        if bid is Claim.GEGENSOLO:
            return self._replace(
                round=_Round.CHALLENGE, contract=Contract.CEGO, holder=self.turn, gegensolo=True
            )._next()
        if not isinstance(bid, Contract):
            return self._next()
        if self.round is _Round.CHALLENGE:
            return self._replace(round=_Round.ANSWER, contract=bid)
        held = self._replace(contract=bid, holder=self.turn)
        if bid in (Contract.SOLO, Contract.BETTEL):
            return held._next()
        return held._replace(round=_Round.OVER)

    def _next(self) -> "Auction":
        """Return the auction once the first waiting seat has dropped out or finished speaking."""
        if waiting := self.waiting[1:]:
            return self._replace(waiting=waiting)
        others = tuple((self.holder + step) % PLAYERS for step in range(1, PLAYERS))
        match self.round, self.contract:
            case _Round.FIRST, None:
                return self._replace(round=_Round.SECOND, waiting=_EVERYONE)
            case _Round.FIRST, Contract.SOLO:
                return self._replace(round=_Round.AGAINST_SOLO, waiting=others)
            case _Round.SECOND, None:
                return self._replace(round=_Round.CHALLENGE, waiting=others, contract=Contract.CEGO)
            case _Round.CHALLENGE, Contract.CEGO if not self.gegensolo:
                return self._replace(round=_Round.CHOICE)
        return self._replace(round=_Round.OVER)
