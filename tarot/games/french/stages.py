"""The stages of a deal around trick play, and the order that they come in.

Each stage lists its moves with the functions of ``moves`` and accepts only those. Trick play itself
is a compiled ``Position``, which answers the same calls.
"""

from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeAlias, final

from tarot._engine.core import Log
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.cards.cardset import from_masks, to_masks
from tarot.game import Deal
from tarot.games.french import moves
from tarot.games.french.actions import SHOWS, Move, Slam
from tarot.games.french.core.position import Position, Table, first_position
from tarot.games.french.options import (
    CallTime,
    Contract,
    FirstLead,
    Handful,
    LeadBan,
    Misere,
    PetitSec,
    Slams,
)
from tarot.tricks.moments import Ended, Stage
from tarot.tricks.types import CALLS, DISCARDS, PASS

if TYPE_CHECKING:
    from tarot.games.french.rules import Rules

_NONE: Final = CardSet()


@final
class Phase(Term):
    """What kind of move is awaited."""

    AUCTION = "auction"
    CALL = "call"
    DISCARD = "discard"
    SLAM = "slam"
    PLAY = "play"
    """A card; beside a seat's first, a handful or a misère too."""
    SHOW = "show"
    """The next card of a handful."""
    OVER = "over"


class Setup(NamedTuple):
    """What the moves before the first trick have settled so far."""

    rules: "Rules"
    deal: Deal
    contract: Contract | None = None
    taker: int = -1
    called: Card | None = None
    dog_taken: bool = False
    discard: CardSet = _NONE
    slam: Slam | None = None

    def hand(self, seat: int) -> CardSet:
        """Return what *seat* holds before it plays a card."""
        if seat == self.taker and self.dog_taken:
            return (self.deal.hands[seat] | CardSet(self.deal.stock)) - self.discard
        return self.deal.hands[seat]

    def discard_of(self, seat: int) -> CardSet:
        """Return what *seat* has discarded."""
        return self.discard if seat == self.taker else _NONE

    def aside(self) -> CardSet:
        """Return the cards out of play that count for the attack."""
        if self.contract is Contract.GARDE_CONTRE:
            return _NONE
        return self.discard if self.dog_taken else CardSet(self.deal.stock)

    def after(self, seat: int) -> int:
        """Return the seat that comes after *seat*."""
        return (seat + 1) % self.rules.players


Moment: TypeAlias = Stage[Setup] | Position | Ended


def begin(rules: "Rules", deal: Deal) -> Moment:
    """Return the first moment of a deal."""
    setup = Setup(rules, deal)
    if petit_sec_seat(setup) is not None:
        return Ended(setup, None, void=True)
    return _Auction(setup, None, setup.after(deal.dealer))


def petit_sec_seat(setup: Setup) -> int | None:
    """Return the seat whose hand, as dealt, makes the deal void."""
    if setup.rules.petit_sec is PetitSec.VOID:
        for seat, hand in enumerate(setup.deal.hands):
            if Card.TRUMP_1 in hand and moves.is_petit_sec(hand):
                return seat
    return None


def trick_play(moment: Moment) -> Position | None:
    """Return the position at *moment*, if a card may be played there."""
    if isinstance(moment, Position):
        return None if moment.turn is None else moment
    return moment.position if type(moment) is _FirstTrick else None


def hand_at(moment: Moment, seat: int) -> CardSet:
    """Return what *seat* holds at *moment*."""
    if isinstance(moment, _FirstTrick):
        moment = moment.position
    if isinstance(moment, Position):
        return from_masks(*moment.hand(seat))
    setup: Setup = moment.setup
    return setup.hand(seat)


def _prepare(setup: Setup, log: Log) -> Moment:
    """Return the first step that the taker has yet to take: call, discard, slam, then play."""
    rules, taker = setup.rules, setup.taker
    must_call = rules.has_call and setup.called is None
    if must_call and rules.call_time is CallTime.BEFORE_DOG:
        return _Calling(setup, log, taker)
    if not setup.dog_taken and setup.contract is not None and setup.contract.takes_dog:
        setup = setup._replace(dog_taken=True)
    if must_call:
        return _Calling(setup, log, taker)
    if setup.dog_taken and len(setup.discard) < rules.dog_size:
        return _Discarding(setup, log, taker)
    if setup.slam is None and rules.slams is Slams.SCORED:
        return _Announcing(setup, log, taker)
    return _open_play(setup, log)


def _open_play(setup: Setup, log: Log) -> Moment:
    rules = setup.rules
    taker_leads = setup.slam is Slam.ANNOUNCE or rules.first_lead is FirstLead.TAKER
    leader = setup.taker if taker_leads else setup.after(setup.deal.dealer)
    hands = [setup.hand(seat) for seat in range(rules.players)]
    trumps, suits = zip(*map(to_masks, hands), strict=True)
    banned_by = setup.called if rules.lead_ban is LeadBan.CALLED_SUIT else None
    position = first_position(Table(setup, list(trumps), list(suits)), log, leader, banned_by)
    offers = {
        seat: offer
        for seat, hand in enumerate(hands)
        if (
            offer := moves.legal_handfuls(hand, rules, discarded=setup.discard_of(seat))
            + moves.legal_miseres(hand, rules)
        )
    }
    return _FirstTrick(position, offers) if offers else position


class _Auction(Stage[Setup]):
    __slots__ = ()
    phase = Phase.AUCTION

    def _list_moves(self) -> tuple[Move, ...]:
        return (PASS, *moves.legal_bids(self.setup.contract, self.setup.rules))

    def _after(self, move: Any, log: Log) -> Moment:
        seat = self.turn
        setup = self.setup if move is PASS else self.setup._replace(contract=move, taker=seat)
        if seat != setup.deal.dealer:
            return _Auction(setup, log, setup.after(seat))
        return Ended(setup, log, void=True) if setup.contract is None else _prepare(setup, log)


class _Calling(Stage[Setup]):
    __slots__ = ()
    phase = Phase.CALL

    def _list_moves(self) -> tuple[Move, ...]:
        setup = self.setup
        cards = moves.callable_cards(setup.hand(setup.taker), setup.rules)
        return tuple(map(CALLS.__getitem__, cards))

    def _after(self, move: Any, log: Log) -> Moment:
        return _prepare(self.setup._replace(called=move.card), log)


class _Discarding(Stage[Setup]):
    __slots__ = ()
    phase = Phase.DISCARD

    def _list_moves(self) -> tuple[Move, ...]:
        setup = self.setup
        cards = moves.discardable(setup.hand(setup.taker), setup.rules, discarded=setup.discard)
        return tuple(map(DISCARDS.__getitem__, cards))

    def _after(self, move: Any, log: Log) -> Moment:
        return _prepare(self.setup._replace(discard=self.setup.discard | {move.card}), log)


class _Announcing(Stage[Setup]):
    __slots__ = ()
    phase = Phase.SLAM

    def _list_moves(self) -> tuple[Move, ...]:
        return tuple(Slam)

    def _after(self, move: Any, log: Log) -> Moment:
        return _prepare(self.setup._replace(slam=move), log)


_Offers: TypeAlias = dict[int, tuple[Handful | Misere, ...]]


class _FirstTrick(Stage[Setup]):
    """Trick play while a seat that has yet to play has something that it could declare."""

    __slots__ = ("offers", "position")
    phase = Phase.PLAY

    def __init__(self, position: Position, offers: _Offers) -> None:
        assert position.turn is not None
        self.position: Final = position
        self.offers: Final = offers
        super().__init__(position.table.setup, position.log, position.turn)

    def _list_moves(self) -> tuple[Move, ...]:
        return (*self.position.legal, *self.offers.get(self.turn, ()))

    def _after(self, move: Any, log: Log) -> Moment:
        seat = self.turn
        if played := self.position.play(move):
            offers = {other: offer for other, offer in self.offers.items() if other != seat}
            return _FirstTrick(played, offers) if offers else played
        position = self.position.with_log(log)
        if isinstance(move, Handful):
            left = tuple(other for other in self.offers[seat] if isinstance(other, Misere))
            return _Showing(position, self.offers | {seat: left}, move, _NONE)
        left_over = tuple(other for other in self.offers[seat] if other is not move)
        return _FirstTrick(position, self.offers | {seat: left_over})


class _Showing(_FirstTrick):
    __slots__ = ("handful", "shown")
    phase = Phase.SHOW

    def __init__(
        self, position: Position, offers: _Offers, handful: Handful, shown: CardSet
    ) -> None:
        self.handful: Final = handful
        self.shown: Final = shown
        super().__init__(position, offers)

    def _list_moves(self) -> tuple[Move, ...]:
        setup, seat = self.setup, self.turn
        cards = moves.showable(
            setup.hand(seat),
            self.handful,
            setup.rules,
            shown=self.shown,
            discarded=setup.discard_of(seat),
        )
        return tuple(map(SHOWS.__getitem__, cards))

    def _after(self, move: Any, log: Log) -> Moment:
        position, shown = self.position.with_log(log), self.shown | {move.card}
        if len(shown) < self.setup.rules.handful_size(self.handful):
            return _Showing(position, self.offers, self.handful, shown)
        return _FirstTrick(position, self.offers)
