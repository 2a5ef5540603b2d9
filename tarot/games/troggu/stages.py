"""A deal of Troggu: its stages up to the first trick, and its count."""

from typing import Any, Final, final

from tarot._engine.core import Node, unchecked
from tarot.cards import Card, CardSet
from tarot.games.troggu import moves
from tarot.games.troggu.moves import Bid, Move
from tarot.games.troggu.options import ALONE, PACK, Alone, Contract, MisereLead, Options
from tarot.games.troggu.scoring import TARGET, Tally, card_points
from tarot.messages import Refusal
from tarot.tricks.contracts import CallingSetup
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.core.tricks import Tricks
from tarot.tricks.moves import Bars
from tarot.tricks.packs import KINGS
from tarot.tricks.stages import Bidding, Calling, Discarding, open_play, time_to
from tarot.tricks.types import Call, Pass

# When seven or eight pass, the holder of the first of these that was dealt must play.
FORCING: Final = (Card.EXCUSE, Card.TRUMP_1)


@final
class Setup(CallingSetup[Contract]):
    """What the table knows to be settled."""

    forced_by: Card | None = None


def begin(rules: Options, cards: Cards) -> TrickNode:
    """Return the first node of a deal."""
    setup = Setup(rules, cards.dealt.dealer, None)
    return Turn(_Bidding(), setup.forehand, setup, cards)


class _Bidding(Bidding[Setup, Bid]):
    kinds = (Pass, Contract)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Bid, ...]:
        return moves.bids_after(self.said, setup.players)

    def objection(self, setup: Setup, mover: Mover, move: Bid) -> Refusal | None:
        if move in self.legal(setup, mover):
            return None
        return Refusal("bid-too-low", "only solo overcalls tapp")

    def after(self, setup: Setup, cards: Cards, seat: int, move: Bid) -> Node:
        said = (*self.said, move)
        if move is Contract.SOLO:
            return open_play(setup.replace(contract=move, taker=seat), cards, moves.POLICY, seat)
        if len(said) < setup.players:
            return Turn(_Bidding(said), setup.after(seat), setup, cards)
        if Contract.TAPP in said:
            return _tapp(setup, cards, setup.after(setup.forehand, said.index(Contract.TAPP)))
        for card in FORCING if setup.rules.has_call else ():
            if (holder := cards.holder(card)) is not None:
                return _tapp(setup.replace(forced_by=card), cards, holder)
        leader = setup.dealer if setup.rules.misere_lead is MisereLead.DEALER else setup.forehand
        return open_play(setup.replace(contract=Contract.MISERE), cards, moves.POLICY, leader)


def _tapp(setup: Setup, cards: Cards, taker: int) -> Node:
    setup = setup.replace(contract=Contract.TAPP, taker=taker)
    if setup.rules.has_call:
        return Turn(_Calling(), taker, setup, cards)
    return _Discarding().by_taker(setup, cards, taker)


class _Calling(Calling[Setup]):
    kinds = (Alone, Call)
    prompt = time_to("it is time to call a trump, or to say alone")

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        due = moves.callable_cards(mover.hand)
        sentence = "you may call only {cards}, the highest trump from the 20 down that you lack"
        return ((PACK.cards - due, Refusal("must-call-highest", sentence, cards=due)),)

    def objection(self, setup: Setup, mover: Mover, move: Any) -> Refusal | None:
        return None if move is ALONE else super().objection(setup, mover, move)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Move, ...]:
        return ALONE, *super().legal(setup, mover)

    def after(self, setup: Setup, cards: Cards, seat: int, move: Any) -> Node:
        return self.called(setup, cards, seat, None if move is ALONE else move.card)

    def called(self, setup: Setup, cards: Cards, seat: int, card: Card | None) -> Node:
        return _Discarding().by_taker(setup.replace(called=card), cards, seat)


class _Discarding(Discarding[Setup]):
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        hand = mover.hand
        left = hand.bits.bit_count() - self.keeps(setup)
        return moves.discard_bars(hand, left, mover.discard.bits & KINGS.bits != 0)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        return open_play(setup, cards, moves.POLICY, seat)


def count(setup: Setup, cards: Cards, tricks: Tricks) -> Tally:
    """Return the tally of a finished deal."""
    facts: dict[str, Any] = {"contract": setup.contract, "taker": setup.taker}
    if (taker := setup.taker) is None:
        facts["piles"] = tuple([card_points(tricks.pile(seat)) for seat in range(setup.players)])
    else:
        partner = setup.partner(cards)
        own = CardSet(cards.talon) if setup.contract is Contract.SOLO else cards.discard_of(taker)
        points = card_points(tricks.pile(taker, partner) | own)
        all_or_none = len(tricks.winners) if points >= TARGET else 0
        trickless = tricks.won(taker, partner) == all_or_none
        facts |= {"partner": partner, "points": points, "trickless": trickless}
    tally: Tally = unchecked(Tally, facts)
    return tally
