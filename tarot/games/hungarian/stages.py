"""A deal of Hungarian Tarokk: its stages up to the first trick, and its count."""

import functools
from typing import Any, Final, final

from tarot._engine.core import Node, card_set, unchecked
from tarot.cards import Card, CardSet
from tarot.games.hungarian import moves
from tarot.games.hungarian.auction import Auction, open_auction, telling_cards
from tarot.games.hungarian.core.announcing import Talk, open_talk, tarokks_in
from tarot.games.hungarian.moves import Move
from tarot.games.hungarian.options import (
    HONOURS,
    PAGAT,
    PLAYERS,
    REPORTS,
    SKIZ,
    TALON_SIZE,
    TAROKKS,
    XX,
    XXI,
    Bid,
    Bonus,
    Contract,
    Hold,
    Options,
    Report,
    Tarokks,
    ThrowIn,
)
from tarot.games.hungarian.scoring import Carry, Holding, Tally, card_points
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.partners import partner_of, side_of, sides_of
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.core.tricks import Tricks
from tarot.tricks.moves import Bars
from tarot.tricks.packs import KINGS
from tarot.tricks.stages import (
    TIME_TO_BID,
    Announcing,
    Calling,
    Discarding,
    Stage,
    given_up,
    open_play,
    thrown_in,
    time_to,
)
from tarot.tricks.stages import Setup as BaseSetup
from tarot.tricks.types import CALLS, DISCARDS, Discard, Pass, Phase, Side


@final
class Setup(BaseSetup):
    """What the table knows to be settled."""

    carry: Carry
    auction: Auction = Auction(turn=0)
    """The auction, once it is over."""
    free: bool = False
    """Whether a seat other than the taker has discarded a trump."""
    talk: Talk | None = None

    @property
    def taker(self) -> int:
        """The last bidder."""
        return self.auction.bids[-1][0]


def partner(setup: Setup, cards: Cards) -> int | None:
    """Return the seat that has the called card, unless that is the taker's or it is discarded."""
    return None if setup.talk is None else partner_of(setup.taker, cards.holder(setup.talk.called))


def begin(rules: Options, cards: Cards, carry: Carry) -> TrickNode:
    """Return the first node of a deal."""
    setup = Setup(rules, cards.dealt.dealer, carry)
    return Turn(_bidding(open_auction(rules, setup.forehand)), setup.forehand, setup, cards)


class _Bidding(Stage[Setup]):
    phase = Phase.AUCTION
    kinds = (Pass, Hold, Contract)
    prompt = TIME_TO_BID

    def __init__(self, so_far: Auction) -> None:
        self.so_far = so_far
        self.bids: dict[int, tuple[Bid, ...]] = {}
        self.next: dict[Bid, _Bidding] = {}

    def objection(self, setup: Setup, mover: Mover, move: Bid) -> Refusal | None:
        allowed = move in self.legal(setup, mover)  # Remembered, and so quicker for a sample.
        return None if allowed else self.so_far.objection(move, mover.hand)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Bid, ...]:
        if (bids := self.bids.get(cards := telling_cards(mover.bits))) is None:
            bids = self.bids[cards] = self.so_far.legal(card_set(cards))
        return bids

    def after(self, setup: Setup, cards: Cards, seat: int, move: Bid) -> Node:
        if (stage := self.next.get(move)) is None:
            stage = self.next[move] = _bidding(self.so_far.after(move))
        if not (so_far := stage.so_far).over:
            return Turn(stage, so_far.turn, setup, cards)
        setup = setup.replace(auction=so_far)
        if not so_far.bids:
            return thrown_in(setup, cards)
        top, (taker, contract) = 0, so_far.bids[-1]
        for step, drawn in enumerate(contract.draws):
            cards = cards.drawing((taker + step) % PLAYERS, range(top, top + drawn))
            top += drawn
        bars = moves.discard_bars(so_far.promised, setup.rules)
        return _next_discard(setup, cards, _Discarding(bars))


# An auction is a small automaton, so each of its states is made once.
_bidding: Final = functools.cache(_Bidding)


def _next_discard(setup: Setup, cards: Cards, stage: "_Discarding") -> Node:
    # The seats discard as they drew: in the same order, and as many cards.
    if (done := len(cards.discards)) < TALON_SIZE:
        return Turn(stage, cards.drawn_by[done], setup, cards)
    return Turn(_Reporting(), setup.taker, setup, cards)


_CANNOT_CONCEDE: Final = Refusal("cannot-concede", "only a taker with no honour concedes")


class _Discarding(Discarding[Setup]):
    kinds = (Discard, ThrowIn)
    prompt = time_to(
        "it is time to discard, as in '{example}'", example=DISCARDS[Card.JACK_OF_HEARTS]
    )
    inferred = True

    def __init__(self, barred: Bars) -> None:
        self.barred = barred

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return self.barred

    def _must_concede(self, setup: Setup, mover: Mover) -> bool:
        return not mover.bits & HONOURS.bits and mover.seat == setup.taker

    def objection(self, setup: Setup, mover: Mover, move: Any) -> Refusal | None:
        if self._must_concede(setup, mover):
            sentence = "you have bid with no honour and drawn none, so you must concede"
            return None if move is ThrowIn.CONCEDE else Refusal("must-concede", sentence)
        if move is ThrowIn.ANNUL:
            return time_to("a deal is annulled only after everyone has discarded")
        return _CANNOT_CONCEDE if move is ThrowIn.CONCEDE else super().objection(setup, mover, move)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Move, ...]:
        return (
            (ThrowIn.CONCEDE,) if self._must_concede(setup, mover) else super().legal(setup, mover)
        )

    def after(self, setup: Setup, cards: Cards, seat: int, move: Any) -> Node:
        if type(move) is ThrowIn:
            return given_up(setup, cards)
        return super().after(setup, cards, seat, move)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        return _next_discard(setup, cards, self)


class _Reporting(Stage[Setup]):
    """Every seat has this turn, so that having it does not betray a hand that could annul."""

    phase = Phase.CONFIRM
    kinds = (Report, ThrowIn)
    prompt = time_to("it is time to say how many trumps you discarded: 'tiszta' or 'skart 1'")
    inferred = True

    def objection(self, setup: Setup, mover: Mover, move: Report | ThrowIn) -> Refusal | None:
        if move in (allowed := self.legal(setup, mover)):
            return None
        if isinstance(move, Report):
            return Refusal("false-report", "your discard makes it {report}", report=allowed[0])
        if move is ThrowIn.CONCEDE:
            return _CANNOT_CONCEDE
        sentence = "it takes four kings, or no trump but {high} and {low} in hand and discard"
        return Refusal("cannot-annul", sentence, high=XXI, low=PAGAT)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Report | ThrowIn, ...]:
        discard = mover.discard.bits
        report = REPORTS[(discard & TAROKKS.bits).bit_count()]
        return (report, ThrowIn.ANNUL) if moves.can_annul(mover.bits, discard) else (report,)

    def after(self, setup: Setup, cards: Cards, seat: int, move: Report | ThrowIn) -> Node:
        if type(move) is ThrowIn:
            return thrown_in(setup, cards.opening([seat]))
        taker, following = setup.taker, setup.after(seat)
        if move is not REPORTS[0] and seat == taker:
            cards = cards.turning_discards(cards.discard_of(seat) & TAROKKS)
        elif move is not REPORTS[0]:
            setup = setup.replace(free=True)
        return Turn(_Calling() if following == taker else self, following, setup, cards)


class _Calling(Calling[Setup]):
    prompt = time_to("it is time to call a partner, as in '{example}'", example=CALLS[XX])

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        promised = setup.auction.promised
        return moves.call_bars(mover.hand, mover.discard, promised, setup.free, setup.rules)

    def called(self, setup: Setup, cards: Cards, seat: int, card: Card) -> Node:
        talk = open_talk(setup.auction, card, free=setup.free)
        return Turn(_Announcing(talk), seat, setup.replace(talk=talk), cards)


class _Announcing(Announcing[Setup]):
    kinds = (Pass, Tarokks, Announce, Double)

    def done(self, setup: Setup, cards: Cards) -> Node:
        assert setup.talk is not None
        side = side_of(cards.holder(PAGAT), setup.taker, partner(setup, cards))
        bound = setup.talk.announced(Bonus.PAGATULTIMO, side)
        return open_play(
            setup, cards, moves.POLICY_FOR_ULTIMO if bound else moves.POLICY, setup.forehand
        )


def count(setup: Setup, cards: Cards, tricks: Tricks) -> Tally:
    """Return the tally of a deal that has been played out, or conceded before the call."""
    taker, contract = setup.auction.bids[-1]
    rounds, ally = len(setup.carry.doubled), partner(setup, cards)
    if setup.talk is None:
        return Tally(contract=contract, taker=taker, points=None, doubled_rounds=rounds)

    sides, won = sides_of(PLAYERS, taker, ally), tricks.pile(taker, ally)
    all_discards = setup.rules.all_discards and cards.holder(setup.talk.called) is None
    # Otherwise even the partner's discard counts for the defence.
    discard = (
        CardSet(move.card for move in cards.discards) if all_discards else cards.discard_of(taker)
    )
    facts: dict[str, Any] = {
        "contract": contract,
        "taker": taker,
        "partner": ally,
        "points": card_points(won | discard),
        "all_discards": all_discards,
        "pledges": setup.talk.round.pledges,
        "volat": _took_all(tricks.pile(*range(PLAYERS)), won),
        "trull": _took_all(HONOURS, won),
        "four_kings": _took_all(KINGS, won),
        "holdings": tuple(
            [
                Holding(seat, tarokks, setup.talk.declared[seat] is not None)
                for seat, tarokks in enumerate(map(tarokks_in, cards.trumps))
                if tarokks is not None
            ]
        ),
        "doubled_rounds": rounds,
    }
    if (pagat := tricks.player_of(PAGAT, tricks.last)) is not None:
        facts["ultimo" if pagat == tricks.winners[-1] else "ultimo_lost"] = sides[pagat]
    skiz, caught = tricks.player_of(SKIZ), tricks.player_of(XXI, tricks.number_of(SKIZ))
    if skiz is not None and caught is not None and sides[skiz] is not sides[caught]:
        facts["xxi_catch"] = sides[skiz]
    tally: Tally = unchecked(Tally, facts)
    return tally


def _took_all(cards: CardSet, won: CardSet) -> Side | None:
    if (taken := cards.bits & won.bits) == cards.bits:
        return Side.ATTACK
    return None if taken else Side.DEFENCE
