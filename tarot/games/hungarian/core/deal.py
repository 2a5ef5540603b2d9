"""A deal of Hungarian Tarokk: its stages in their order, its count, and the sides. Compiled."""

from typing import Final, TypeAlias, final

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.games.hungarian import options
from tarot.games.hungarian.auction import BIDS, Auction, open_auction
from tarot.games.hungarian.core import announcing
from tarot.games.hungarian.core.announcing import PASS, ULTIMO, KnownSides, Speaker, Talk, Word
from tarot.games.hungarian.core.scoring import Count
from tarot.games.hungarian.options import PLAYERS, Bid, Carry, Contract, Options, Report, ThrowIn
from tarot.messages import Either, Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core import cards, public, table
from tarot.tricks.core.masks import NONE, all_but, alone, team
from tarot.tricks.core.partners import ATTACK, DEFENCE, Sides, side_of, side_with_all, sides_of
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.stages import TIME_TO_ANNOUNCE, Bidding, Calling, Discarding, time_to
from tarot.tricks.core.table import Game, Stage
from tarot.tricks.types import Discard, Pass, Phase

SKIZ: Final = Card.EXCUSE
XXI: Final = Card.TRUMP_21
XX: Final = Card.TRUMP_20
PAGAT: Final = Card.TRUMP_1
TAROKKS: Final = cards.TRUMPS_AND_FOOL
HONOURS: Final = cards.TRULL
HIGH_HONOURS: Final = CardSet([SKIZ, XXI])
CALLABLE: Final = TAROKKS - HONOURS

POLICY: Final = PlayPolicy(options.PACK.strength)
POLICY_FOR_ULTIMO: Final = PlayPolicy(options.PACK.strength, held=cards.just(PAGAT))

_CONCEDE: Final = ThrowIn.CONCEDE
_ANNUL: Final = ThrowIn.ANNUL
_REPORTS: Final = tuple(Report)
_WORTH: Final = options.PACK._worth
_NO_BIDS: Final = Auction()
_NO_SIDES: Final = KnownSides(0)


@final
class Setup(public.Setup[Options, Contract, Carry]):
    """The public facts of a deal."""

    auction: Auction = _NO_BIDS
    # The card that the taker must call, and the sides that the auction has shown.
    promised: Card | None = None
    sides: KnownSides = _NO_SIDES
    cue_bidder: int | None = None
    # Whether a seat other than the taker has discarded a trump, which frees the call.
    free: bool = False
    talk: Talk | None = None

    def copy(self) -> "Setup":
        new = Setup()
        new.promised, new.sides, new.cue_bidder = self.promised, self.sides, self.cue_bidder
        new.auction, new.free, new.talk = self.auction, self.free, self.talk
        return new


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# The auction.

# The only cards that affect what a hand may bid.
_TELLING: Final = HONOURS | CardSet([XX, Card.TRUMP_19, Card.TRUMP_18])


@final
class Outcome:
    """The result of an *auction* in which someone has bid. Its seats count from forehand."""

    def __init__(self, auction: Auction) -> None:
        self._taker: Final = auction.bids[-1][0]
        self._contract: Final = auction.bids[-1][1]
        self._promiser: Final = None if auction.accepted is None else auction.accepted.seat
        self._promised: Final = auction.promised
        self._cue_bidder: Final = auction.cue_bidder

    def settle(self, setup: Setup) -> int:
        """Write the result into *setup*, and return the taker."""
        taker = setup.taker = setup.after(setup.forehand, self._taker)
        setup.contract, setup.promised = self._contract, self._promised
        if self._cue_bidder is not None:
            setup.cue_bidder = setup.after(setup.forehand, self._cue_bidder)
        if self._promiser is None:
            setup.sides = KnownSides(alone(taker))
        else:
            attack = team(taker, setup.after(setup.forehand, self._promiser))
            setup.sides = KnownSides(attack, all_but(attack, PLAYERS))
        return taker


@final
class _Bidding(Bidding[Setup, Bid]):
    def __init__(self, auction: Auction) -> None:
        super().__init__(auction, BIDS)
        self.auction: Final = auction
        self._outcome: Final = Outcome(auction) if auction.over and auction.bids else None

    def kind_of(self, hand: CardSet) -> int:
        return (hand & _TELLING).bits

    def open(self, table: Table) -> None:
        table.setup.auction = self.auction
        super().open(table)

    def close(self, table: Table, seat: int) -> None:
        table.setup.auction = self.auction
        if self._outcome is None:
            table.throw_in()
            return
        taker, top = self._outcome.settle(table.setup), 0
        for step, drawn in enumerate(table.setup.played_for().draws):
            table.draw(table.setup.after(taker, step), top, drawn)
            top += drawn
        _next_discard(table)


# The discards.

_NO_PROMISED: Final = Refusal(
    "cannot-discard-promised", "you have promised that card, and the taker must call it"
)
_NO_XX: Final = Refusal("cannot-discard-xx", "{card} may never be discarded", card=XX)
_CANNOT_CONCEDE: Final = Refusal("cannot-concede", "only a taker with no honour concedes")
_MUST_CONCEDE: Final = Refusal(
    "must-concede", "you have bid with no honour and drawn none, so you must concede"
)


def bar_discards(choice: cards.Choice, promised: Card | None, rules: Options) -> None:
    """Bar what may not be discarded. *promised* is a card that must be called."""
    choice.bar(cards.KINGS, cards.NO_KINGS)
    choice.bar(HONOURS, cards.NO_HONOURS)
    choice.bar(cards.just(promised), _NO_PROMISED)
    if rules.keep_xx:
        choice.bar(cards.just(XX), _NO_XX)


def _next_discard(table: Table) -> None:
    # The seats discard as they drew: in the same order, and as many cards.
    setup = table.setup
    seat = setup.drawer(setup.discards) if setup.discards < options.TALON_SIZE else None
    if seat is None:
        table.ask(_REPORTING, setup.declarer())
    else:
        table.ask(_DISCARDING, seat)


@final
class _Discarding(Discarding[Setup]):
    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        bar_discards(choice, mover.setup.promised, mover.setup.rules)

    def _must_concede(self, mover: Mover) -> bool:
        return not cards.has_any(mover.hand, HONOURS) and mover.seat == mover.setup.declarer()

    def objection(self, mover: Mover, move: Discard | ThrowIn) -> Refusal | None:
        if self._must_concede(mover):
            return None if move is _CONCEDE else _MUST_CONCEDE
        if move is _ANNUL:
            return time_to("a deal is annulled only after everyone has discarded")
        return _CANNOT_CONCEDE if move is _CONCEDE else super().objection(mover, move)

    def legal(self, mover: Mover) -> tuple[object, ...]:
        return (_CONCEDE,) if self._must_concede(mover) else super().legal(mover)

    def apply(self, table: Table, seat: int, move: Discard | ThrowIn) -> None:
        if move is _CONCEDE or move is _ANNUL:  # Only a concession is legal here.
            table.give_up()
        else:
            super().apply(table, seat, move)

    def done(self, table: Table, seat: int) -> None:
        _next_discard(table)


# The reports of trumps discarded.

_ABOVE_ANNULLING: Final = TAROKKS - CardSet([XXI, PAGAT])


def may_annul(hand: CardSet, discard: CardSet) -> bool:
    """Say whether a seat has four kings, or no trump but the XXI and the pagát."""
    return hand >= cards.KINGS or not cards.has_any(hand | discard, _ABOVE_ANNULLING)


@final
class _Reporting(Stage[Setup, Report | ThrowIn]):
    """Every seat has this turn, so that the turn itself does not betray a hand that could annul."""

    def legal(self, mover: Mover) -> tuple[Report | ThrowIn, ...]:
        report = _REPORTS[cards.count_among(mover.own_discard, TAROKKS)]
        return (report, _ANNUL) if may_annul(mover.hand, mover.own_discard) else (report,)

    def objection(self, mover: Mover, move: Report | ThrowIn) -> Refusal | None:
        if move in (allowed := self.legal(mover)):
            return None
        if move is _ANNUL:
            sentence = "you need four kings, or no trump but {high} and {low}, discards included"
            return Refusal("cannot-annul", sentence, high=XXI, low=PAGAT)
        if move is _CONCEDE:
            return _CANNOT_CONCEDE
        return Refusal("false-report", "you must tell the truth: {report}", report=allowed[0])

    def apply(self, table: Table, seat: int, move: Report | ThrowIn) -> None:
        if move is _ANNUL:
            table.lay_open(seat)
            table.throw_in()
            return
        taker, following = table.setup.declarer(), table.setup.after(seat)
        if move is not _REPORTS[0] and seat == taker:
            table.turn_discards(table.discard_of(seat) & TAROKKS)
        elif move is not _REPORTS[0]:
            table.setup.free = True
        if following == taker:
            table.ask(_CALLING, taker)
        else:
            table.ask(self, following)


# The call.

_NOT_CALLABLE: Final = Refusal("cannot-call", "you must call a trump that is not an honour")
_NOT_DISCARDED: Final = Refusal("cannot-call", "you may not call a card that you have discarded")


def bar_calls(
    choice: cards.Choice,
    hand: CardSet,
    discard: CardSet,
    promised: Card | None,
    free: bool,
    rules: Options,
) -> None:
    """Bar what a taker may not call. The call is *free* if another seat has discarded a trump."""
    if promised is not None:
        if choice.bars_asked(cards.ALL_CARDS - cards.just(promised)):
            sentence = "you must call {card}, as it has been promised"
            choice.refusal = Refusal("must-call-promised", sentence, card=promised)
        return
    choice.bar(cards.ALL_CARDS - CALLABLE, _NOT_CALLABLE)
    choice.bar(discard, _NOT_DISCARDED)
    if free and (XX in hand or not rules.free_call_needs_xx):
        return
    due = cards.highest_trump(CALLABLE - hand - discard) | (hand & cards.just(XX))
    if choice.bars_asked(CALLABLE - due):
        calls = Either(due)
        if free:
            sentence = "only a taker who holds {card} may call freely, so you must call {calls}"
            choice.refusal = Refusal("cannot-call", sentence, calls=calls, card=XX)
        else:
            sentence = "no other seat has discarded a trump, so you must call {calls}"
            choice.refusal = Refusal("cannot-call", sentence, calls=calls)


@final
class _Calling(Calling[Setup]):
    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        setup = mover.setup
        bar_calls(choice, mover.hand, mover.own_discard, setup.promised, setup.free, setup.rules)

    def done(self, table: Table, seat: int) -> None:
        setup = table.setup
        assert setup.called is not None
        setup.talk = announcing.open_talk(seat, setup.sides, setup.called, setup.free)
        table.ask(_ANNOUNCING, seat)


# The announcements.


def _talk(setup: Setup) -> Talk:
    assert setup.talk is not None
    return setup.talk


@final
class _Announcing(Stage[Setup, Word]):
    def _speaker(self, mover: Mover) -> Speaker:
        setup, called = mover.setup, cards.just(mover.setup.called)
        attacks = mover.seat == setup.declarer() or cards.has_any(mover.hand, called)
        side = ATTACK if attacks else DEFENCE
        cued = setup.cue_bidder is not None and mover.seat == setup.cue_bidder
        on_pagat = cued and not cards.has_any(mover.dealt_hand, HIGH_HONOURS)
        return Speaker(side, mover.hand, cards.has_any(mover.own_discard, called), on_pagat)

    def legal(self, mover: Mover) -> tuple[Word, ...]:
        return _talk(mover.setup).legal(self._speaker(mover))

    def objection(self, mover: Mover, move: Word) -> Refusal | None:
        return _talk(mover.setup).objection(move, self._speaker(mover))

    def apply(self, table: Table, seat: int, move: Word) -> None:
        setup = table.setup
        talk = setup.talk = _talk(setup).after(move)
        if move is PASS and talk.round.over:
            side = side_of(table.holder(PAGAT), setup.declarer(), table.partner())
            policy = POLICY_FOR_ULTIMO if talk.announced(ULTIMO, side) else POLICY
            table.open_play(policy, setup.forehand)
        else:
            table.ask(self, talk.round.turn)


_TIME_TO_REPORT: Final = time_to("it is time to say how many trumps you discarded")
_WORDS: Final = (Pass, options.Tarokks, Announce, Double)
_DISCARDING: Final = _Discarding((Discard, ThrowIn))
_REPORTING: Final = _Reporting(Phase.CONFIRM, (Report, ThrowIn), _TIME_TO_REPORT)
_CALLING: Final = _Calling(time_to("it is time to call a partner"))
_ANNOUNCING: Final = _Announcing(Phase.ANNOUNCE, _WORDS, TIME_TO_ANNOUNCE)


@final
class Hungarian(Game[Setup]):
    """Hungarian Tarokk under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup())
        self._first_bid: Final = _Bidding(open_auction(rules))

    def begin(self, table: Table) -> None:
        self._first_bid.open(table)

    def count(self, table: Table) -> Count:
        """Return the facts of a deal that has been played out, or conceded before the call."""
        setup, count = table.setup, Count()
        taker, partner, last = setup.declarer(), table.partner(), table.last
        count.contract, count.taker, count.partner = setup.played_for(), taker, partner
        count.doubled_rounds = len(setup.carry.doubled)
        if last is None:
            return count

        won = table.pile(count.attackers)
        count.all_discards = setup.rules.all_discards and table.holder(setup.called) is None
        # Otherwise even the partner's discard counts for the defence.
        discard = table.all_discards() if count.all_discards else table.discard_of(taker)
        count.points = _WORTH.count(won | discard)
        count.pledges = _talk(setup).round.pledges
        count.volat = side_with_all(table.played(), won)
        count.trull = side_with_all(HONOURS, won)
        count.four_kings = side_with_all(cards.KINGS, won)
        for seat in range(PLAYERS):
            if (tarokks := announcing.tarokks_in(table.hand_before_play(seat))) is not None:
                declared = _talk(setup).declared[seat] is not None
                count.holdings = (*count.holdings, options.Holding(seat, tarokks, declared))

        if (pagat := last.player_of(PAGAT)) is not None:
            if last.won_by(PAGAT):
                count.ultimo = count.side_of(pagat)
            else:
                count.ultimo_lost = count.side_of(pagat)
        trick = table.trick_with(SKIZ)
        if trick is not None and (caught := trick.player_of(XXI)) is not None:
            catcher = count.side_of(trick.player_of(SKIZ))
            if catcher is not count.side_of(caught):
                count.xxi_catch = catcher
        return count

    def sides(self, table: Table) -> Sides:
        """Return each seat's side, as far as it is settled."""
        if table.setup.called is None and (table.turn != NONE or table.void):
            return table.setup.sides.listed()
        return sides_of(PLAYERS, table.setup.declarer(), table.partner())

    def known_sides(self, sight: Sight[Setup]) -> Sides:
        """Return the sides, as far as one seat can tell from its cards and from what was said."""
        setup, seat = sight.setup, sight.seat
        if isinstance(sight.count, Count):
            return sides_of(PLAYERS, setup.declarer(), sight.count.partner)
        if (talk := setup.talk) is None:
            return setup.sides.listed()
        if (holder := sight.holder(setup.called)) is not None:
            return sides_of(PLAYERS, setup.declarer(), holder)
        if seat is None:
            return talk.sides.listed()
        if sight.discarder_of(setup.called) == seat:
            return sides_of(PLAYERS, setup.declarer(), None)
        if seat != setup.declarer():
            return talk.sides.given(seat, DEFENCE, talk.partnered).listed()
        # Only the taker knows that he has not called his own XX.
        in_play = not setup.free or (setup.rules.keep_xx and setup.called is XX)
        return talk.sides.given(seat, ATTACK, in_play).listed()
