"""A deal up to its first trick: auction, discards, their reports, the call and announcements."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, final

import attrs

from tarot._engine.core import Log
from tarot.game import Deal
from tarot.games.hungarian import moves
from tarot.games.hungarian.announcing import Talk, Word, open_talk, speaker
from tarot.games.hungarian.auction import Auction
from tarot.games.hungarian.carry import Carry
from tarot.games.hungarian.options import HONOURS, PAGAT, PLAYERS, TAROKKS
from tarot.games.hungarian.terms import REPORTS, Bid, Bonus, Report, ThrowIn
from tarot.tricks import stages
from tarot.tricks.moments import Ended, Stage
from tarot.tricks.stages import Moment, open_play
from tarot.tricks.types import CALLS, DISCARDS, Call, Discard, Phase, Side

if TYPE_CHECKING:
    from tarot.games.hungarian.rules import Rules


@final
@attrs.frozen(kw_only=True, eq=False)
class Setup(stages.Setup):
    """What the moves before the first trick have settled so far."""

    auction: Auction
    annulled_by: int | None = None
    talk: Talk | None = None
    partner: int | None = None

    @property
    def taker(self) -> int:
        """The last bidder."""
        return self.auction.bids[-1][0]

    def side_of(self, seat: int | None) -> Side:
        """Return the side of *seat*, once the taker has called."""
        return Side.ATTACK if seat in (self.taker, self.partner) else Side.DEFENCE

    def open_hands(self, tricks: int) -> Iterable[int]:
        """Return the seat that has shown its hand to annul the deal."""
        return () if self.annulled_by is None else (self.annulled_by,)


def begin(rules: "Rules", deal: Deal, carry: Carry) -> Moment:
    """Return the first moment of a deal."""
    auction = Auction(turn=(deal.dealer + 1) % PLAYERS)
    return _Bidding(Setup(rules=rules, deal=deal, carry=carry, auction=auction), None, auction.turn)


class _Bidding(Stage[Setup]):
    __slots__ = ()
    phase = Phase.AUCTION

    def _list_moves(self) -> tuple[Bid, ...]:
        return self.setup.auction.legal(self.setup.hand(self.turn))

    def _after(self, move: Bid, log: Log) -> Moment:
        auction = self.setup.auction.after(move)
        setup = attrs.evolve(self.setup, auction=auction)
        if not auction.over:
            return _Bidding(setup, log, auction.turn)
        if auction.contract is None:
            return Ended(setup, log, void=True)
        draws = enumerate(auction.contract.draws)
        drawn_by = [setup.after(setup.taker, step) for step, count in draws for _ in range(count)]
        return _next_discard(attrs.evolve(setup, drawn_by=tuple(drawn_by)), log)


def _next_discard(setup: Setup, log: Log) -> Moment:
    # The seats discard as they drew: in the same order, and as many cards.
    if (done := len(setup.discards)) < len(setup.drawn_by):
        return _Discarding(setup, log, setup.drawn_by[done] or 0)
    return _Reporting(setup, log, setup.taker)


class _Discarding(Stage[Setup]):
    __slots__ = ()
    phase = Phase.DISCARD

    def _list_moves(self) -> tuple[Discard | ThrowIn, ...]:
        setup, hand = self.setup, self.setup.hand(self.turn)
        if self.turn == setup.taker and not hand & HONOURS:
            return (ThrowIn.CONCEDE,)
        cards = moves.discardable(hand, promised=setup.auction.promised)
        return tuple([DISCARDS[card] for card in cards])

    def _after(self, move: Discard | ThrowIn, log: Log) -> Moment:
        if isinstance(move, ThrowIn):
            return Ended(self.setup, log, void=False)
        return _next_discard(self.setup.discarding(move.card), log)


class _Reporting(Stage[Setup]):
    """Every seat has this turn, so that having it does not betray a hand that could annul."""

    __slots__ = ()
    phase = Phase.CONFIRM

    def _list_moves(self) -> tuple[Report | ThrowIn, ...]:
        discard = self.setup.discard_of(self.turn)
        report = REPORTS[len(discard & TAROKKS)]
        if moves.may_annul(self.setup.hand(self.turn), discarded=discard):
            return report, ThrowIn.ANNUL
        return (report,)

    def _after(self, move: Report | ThrowIn, log: Log) -> Moment:
        setup = self.setup
        if move is ThrowIn.ANNUL:
            return Ended(attrs.evolve(setup, annulled_by=self.turn), log, void=True)
        if self.turn == setup.taker:
            setup = attrs.evolve(setup, face_up=setup.discard_of(self.turn) & TAROKKS)
        seat = setup.after(self.turn)
        return (_Calling if seat == setup.taker else _Reporting)(setup, log, seat)


class _Calling(Stage[Setup]):
    __slots__ = ()
    phase = Phase.CALL

    @property
    def _free(self) -> bool:
        return bool((self.setup.discards - self.setup.face_up) & TAROKKS)

    def _list_moves(self) -> tuple[Call, ...]:
        setup = self.setup
        cards = moves.callable_cards(
            setup.hand(self.turn),
            discarded=setup.discard_of(self.turn),
            promised=setup.auction.promised,
            free=self._free,
        )
        return tuple([CALLS[card] for card in cards])

    def _after(self, move: Call, log: Log) -> Moment:
        setup, holder = self.setup, self.setup.holder(move.card)
        alone = holder == self.turn or move.card in setup.discards
        talk = open_talk(setup.auction, move.card, free=self._free)
        return _Announcing(attrs.evolve(setup, partner=None if alone else holder), log, talk)


class _Announcing(Stage[Setup]):
    __slots__ = ("talk",)
    phase = Phase.ANNOUNCE

    def __init__(self, setup: Setup, log: Log, talk: Talk) -> None:
        self.talk = talk
        super().__init__(attrs.evolve(setup, talk=talk), log, talk.round.turn)

    def _list_moves(self) -> tuple[Word, ...]:
        setup, seat = self.setup, self.turn
        cards = setup.deal.hands[seat], setup.hand(seat), setup.discard_of(seat)
        return self.talk.legal(speaker(setup.auction, self.talk, *cards))

    def _after(self, move: Word, log: Log) -> Moment:
        talk = self.talk.after(move)
        if not talk.round.over:
            return _Announcing(self.setup, log, talk)
        setup = attrs.evolve(self.setup, talk=talk)
        bound = talk.announced(Bonus.PAGATULTIMO, setup.side_of(setup.holder(PAGAT)))
        return open_play(setup, log, moves.PLAY_FOR_ULTIMO if bound else moves.PLAY, setup.forehand)
