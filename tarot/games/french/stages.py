"""A deal of French Tarot: its stages around trick play, in their order, and its count."""

import functools
from typing import Any, ClassVar, Final, cast, final

from tarot._engine.core import Log, Node, plays_in, unchecked, unroll
from tarot.cards import PACK, TRUMPS, Card, CardSet
from tarot.games.french import moves
from tarot.games.french.core import count as counting
from tarot.games.french.core import rule
from tarot.games.french.core.position import Position, first_position
from tarot.games.french.moves import MISERE_LACKS, OUDLERS, PETIT_ALONE, Move, Slam
from tarot.games.french.options import (
    CallTime,
    Contract,
    FirstLead,
    Handful,
    LastExcuse,
    LeadBan,
    Misere,
    MiserePayment,
    Options,
    PetitSec,
    Slams,
)
from tarot.games.french.tally import Tally
from tarot.messages import Refusal
from tarot.tricks import stages
from tarot.tricks.core.cards import Cards, Mover, naming_unbarred
from tarot.tricks.core.partners import partner_of
from tarot.tricks.core.position import DealContext, TrickNode, Turn
from tarot.tricks.moves import Bars, barred_by
from tarot.tricks.stages import (
    TIME_TO_BID,
    TIME_TO_PLAY,
    Discarding,
    PlayStage,
    Stage,
    thrown_in,
    time_to,
)
from tarot.tricks.stages import Setup as BaseSetup
from tarot.tricks.types import CALLS, PASS, SHOWS, AnyPhase, Pass, Show, Side, Trick

_RULES: Final = {
    LastExcuse.CHANGES_SIDES: rule.CHANGES_SIDES,
    LastExcuse.TO_WINNER: rule.TO_WINNER,
    LastExcuse.NEVER_LOST: rule.NEVER_LOST,
}
_SLAMS: Final = tuple(Slam)
_SIDES: Final = {1: Side.ATTACK, -1: Side.DEFENCE, 0: None}


@final
class Phase(AnyPhase):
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


@final
class Setup(BaseSetup):
    """What the table knows to be settled."""

    rules: Options
    contract: Contract | None = None
    taker: int = -1
    called: Card | None = None
    slam: Slam | None = None
    petit_sec: int | None = None


def petit_sec_seat(cards: Cards, rules: Options) -> int | None:
    """Return the seat whose hand, as dealt, makes the deal void."""
    if PETIT_ALONE.bits in cards.trumps and rules.petit_sec is PetitSec.VOID:
        return cards.trumps.index(PETIT_ALONE.bits)
    return None


def first_leader(rules: Options, dealer: int, taker: int, *, slam: bool) -> int:
    """Return the seat that leads to the first trick; *slam* is whether one was announced."""
    return taker if slam or rules.first_lead is FirstLead.TAKER else (dealer + 1) % rules.players


def begin(rules: Options, cards: Cards) -> TrickNode:
    """Return the first node of a deal."""
    setup = Setup(rules, cards.dealt.dealer, None)
    if (seat := petit_sec_seat(cards, rules)) is not None:
        return thrown_in(setup.replace(petit_sec=seat), cards)
    return Turn(_Bidding(None, -1), setup.forehand, setup, cards)


@functools.cache
def _bids(highest: Contract | None, contracts: tuple[Contract, ...]) -> tuple[Move, ...]:
    return (PASS, *moves.legal_bids(highest, Options(contracts=contracts)))


class _Bidding(Stage[Setup]):
    phase = Phase.AUCTION
    kinds = (Pass, Contract)
    prompt = TIME_TO_BID
    inferred = True

    def __init__(self, highest: Contract | None, bidder: int) -> None:
        self.highest = highest
        self.bidder = bidder

    def objection(self, setup: Setup, mover: Mover, move: Pass | Contract) -> Refusal | None:
        if move in self.legal(setup, mover):
            return None
        sentence = "you must bid higher than {highest}, or pass"
        return Refusal("bid-too-low", sentence, highest=self.highest)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Move, ...]:
        return _bids(self.highest, setup.rules.contracts)

    def after(self, setup: Setup, cards: Cards, seat: int, move: Pass | Contract) -> Node:
        stage = self if move is PASS else _Bidding(move, seat)
        if seat != setup.dealer:
            return Turn(stage, setup.after(seat), setup, cards)
        if stage.highest is None:
            return thrown_in(setup, cards)
        return _prepare(setup.replace(contract=stage.highest, taker=stage.bidder), cards)


def _prepare(setup: Setup, cards: Cards) -> Node:
    """Return the first step that the taker has yet to take: call, discard, slam, then play."""
    rules, taker, dog = setup.rules, setup.taker, range(len(cards.drawn_by))
    must_call = setup.called is None and rules.has_call
    if must_call and rules.call_time is CallTime.BEFORE_DOG:
        return Turn(_Calling(), taker, setup, cards)
    if not cards.turned and setup.contract is not None and setup.contract.takes_dog:
        cards = cards.turning(dog).drawing(taker, dog)
    if must_call:
        return Turn(_Calling(), taker, setup, cards)
    if cards.turned and not cards.discards:
        return Turn(_Discarding(), taker, setup, cards)
    if setup.slam is None and rules.slams is Slams.SCORED:
        return Turn(_Announcing(), taker, setup, cards)
    return _first_trick(setup, cards)


class _Calling(stages.Calling[Setup]):
    phase = Phase.CALL
    prompt = time_to(
        "it is time to call a partner, as in '{example}'", example=CALLS[Card.KING_OF_HEARTS]
    )
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.call_bars(mover.hand, setup.rules)

    def called(self, setup: Setup, cards: Cards, seat: int, card: Card) -> Node:
        return _prepare(setup.replace(called=card), cards)


class _Discarding(Discarding[Setup]):
    phase = Phase.DISCARD
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.discard_bars(mover.hand, setup.rules)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return card in TRUMPS and card in moves.face_up(TRUMPS, setup.rules)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        return _prepare(setup, cards)


class _Announcing(Stage[Setup]):
    phase = Phase.SLAM
    kinds = (Slam,)
    prompt = time_to("it is time to say 'slam' or 'no-slam'")
    inferred = True

    def legal(self, setup: Setup, mover: Mover) -> tuple[Slam, ...]:
        return _SLAMS

    def objection(self, setup: Setup, mover: Mover, move: Slam) -> None:
        """Allow either answer."""

    def after(self, setup: Setup, cards: Cards, seat: int, move: Slam) -> Node:
        return _first_trick(setup.replace(slam=move), cards)


def _first_trick(setup: Setup, cards: Cards) -> Node:
    rules = setup.rules
    leader = first_leader(rules, setup.dealer, setup.taker, slam=setup.slam is Slam.ANNOUNCE)
    banned_by = setup.called if rules.lead_ban is LeadBan.CALLED_SUIT else None
    position = first_position(DealContext(setup, cards), leader, banned_by)
    # Most deals have nothing to declare, and go straight to the compiled position.
    trumps = max(map(int.bit_count, cards.trumps)) + int(cards.face_up).bit_count()
    if trumps < rules.handful_size(Handful.SIMPLE) and rules.misere is MiserePayment.NONE:
        return position
    return FirstTrick().around(setup, position)


class FirstTrick(PlayStage[Setup]):
    """A seat may declare just before its first card. It has *declared* these so far."""

    phase = Phase.PLAY
    kinds: ClassVar[tuple[type, ...]] = (Card, Handful, Misere)
    prompt = TIME_TO_PLAY

    def __init__(self, declared: tuple[Handful | Misere, ...] = ()) -> None:
        self.declared = declared

    def legal(self, setup: Setup, mover: Mover) -> tuple[Move, ...]:
        """Return what the seat may declare."""
        hand, rules = mover.hand, setup.rules
        handfuls = moves.legal_handfuls(hand, rules, discarded=mover.discard)
        offers = handfuls + moves.legal_miseres(hand, rules)
        return tuple([offer for offer in offers if self._repeats(offer) is None])

    def objection(self, setup: Setup, mover: Mover, move: Any) -> Refusal | None:
        """Return the rule against a declaration."""
        if move in self.legal(setup, mover):
            return None
        if (refusal := self._repeats(move)) is not None:
            return refusal
        if isinstance(move, Misere):
            return Refusal("no-misere", "you hold {cards}", cards=mover.hand & MISERE_LACKS[move])
        sentence = "it takes {trumps} trumps, the Excuse counting as one"
        return Refusal("too-few-trumps", sentence, trumps=setup.rules.handful_size(move))

    def _repeats(self, move: Handful | Misere) -> Refusal | None:
        if isinstance(move, Handful) and any(isinstance(each, Handful) for each in self.declared):
            return Refusal("already-declared", "you may declare only one handful")
        if move in self.declared:
            return Refusal("already-declared", "you have declared it already")
        return None

    def after_in_play(self, setup: Setup, position: Position, move: Any) -> Node:
        """Return what follows a card or a declaration."""
        if isinstance(move, Handful):
            return _Showing((*self.declared, move), move, CardSet()).around(setup, position)
        if isinstance(move, Misere):
            return FirstTrick((*self.declared, move)).around(setup, position)
        played = cast("Position", position.play(move))
        return FirstTrick().around(setup, played) if played.trick_size() else played


class _Showing(PlayStage[Setup]):
    phase = Phase.SHOW
    kinds = (Show,)
    prompt = time_to(
        "it is time to finish showing your handful, as in '{example}'", example=SHOWS[Card.TRUMP_5]
    )

    def __init__(
        self, declared: tuple[Handful | Misere, ...], handful: Handful, shown: CardSet
    ) -> None:
        self.declared = declared
        self.handful = handful
        self.shown = shown

    def _bars(self, setup: Setup, mover: Mover) -> Bars:
        size, forced = (
            setup.rules.handful_size(self.handful),
            moves.face_up(mover.discard, setup.rules),
        )
        return moves.show_bars(mover.hand, size, self.shown, forced)

    def objection(self, setup: Setup, mover: Mover, move: Show) -> Refusal | None:
        return barred_by(move.card, self._bars(setup, mover))

    def legal(self, setup: Setup, mover: Mover) -> tuple[Move, ...]:
        return naming_unbarred(SHOWS, PACK.bits, self._bars(setup, mover))

    def after_in_play(self, setup: Setup, position: Position, move: Show) -> Node:
        shown = self.shown | CardSet([move.card])
        if len(shown) < setup.rules.handful_size(self.handful):
            return _Showing(self.declared, self.handful, shown).around(setup, position)
        return FirstTrick(self.declared).around(setup, position)


def trick_play(node: Any) -> Position | None:
    """Return the position at *node*, if a card may be played there."""
    if type(node) is Turn and type(node.stage) is FirstTrick:
        node = node.position
    return node if type(node) is Position and node.turn is not None else None


def count_rule(rules: Options) -> int:
    """Return the compiled core's number for the rule on a last-trick Excuse."""
    return _RULES[rules.last_excuse]


def seat_mask(*seats: int | None) -> int:
    """Return a side as the compiled core takes it."""
    return sum(1 << seat for seat in seats if seat is not None)


def finished_tricks(plays: list[Any], rules: Options, attack: int) -> tuple[Trick, ...]:
    """Gather the whole tricks of *plays*. Only the deal's last depends on who is *attack*."""
    played = counting.finished_tricks(
        plays, rules.players, rules.hand_size, count_rule(rules), attack
    )
    return tuple(Trick(*trick) for trick in played)


def partner(setup: Setup, cards: Cards) -> int | None:
    """Return the seat that was dealt the called card, unless that is the taker's."""
    return partner_of(setup.taker, cards.holder(setup.called))


def aside(setup: Setup, cards: Cards) -> CardSet:
    """Return the cards out of play that count for the attack."""
    if setup.contract is Contract.GARDE_CONTRE:
        return CardSet()
    return cards.discard_of(setup.taker) if cards.discards else CardSet(cards.talon)


def count(setup: Setup, cards: Cards, log: Log) -> Tally:
    """Return the tally of a deal that has been played."""
    rules, ally, pile = setup.rules, partner(setup, cards), aside(setup, cards)
    excuse, attack = count_rule(rules), seat_mask(setup.taker, ally)
    plays = plays_in(log)
    tricks = counting.finished_tricks(plays, rules.players, rules.hand_size, excuse, attack)
    half_points, oudlers, petit_au_bout, slam = counting.count(
        tricks, rules.players, excuse, attack
    )
    said = unroll(plays[rules.players - 1], cards.discards)  # Up to the end of the first trick.
    facts = {
        "contract": setup.contract,
        "taker": setup.taker,
        "partner": ally,
        "points": (half_points + counting.half_points(pile.bits)) / 2,
        "oudlers": oudlers + (pile.bits & OUDLERS.bits).bit_count(),
        "petit_au_bout": _SIDES[petit_au_bout],
        "handfuls": tuple([move for _, move in said if type(move) is Handful]),
        "slam": _SIDES[slam],
        "slam_announced": setup.slam is Slam.ANNOUNCE,
        "miseres": tuple([seat for seat, move in said if type(move) is Misere]),
    }
    tally: Tally = unchecked(Tally, facts)
    return tally
