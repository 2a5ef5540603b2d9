"""A deal of Taroky: its stages up to the first trick, and its count."""

import functools
from collections.abc import Iterable
from typing import Any, Final, final

from tarot._engine.core import Node, unchecked
from tarot.cards import Card, CardSet
from tarot.games.taroky import moves
from tarot.games.taroky.declaring import holdings
from tarot.games.taroky.moves import Bid
from tarot.games.taroky.options import (
    DUTIES,
    HALF,
    HAND_SIZE,
    PACK,
    PAGAT,
    PLAYERS,
    TALON_SIZE,
    Bonus,
    Contract,
    Declaration,
    Holding,
    Look,
    Options,
    Pledge,
)
from tarot.games.taroky.scoring import Tally, card_points, card_thirds
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.contracts import CallingSetup
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.partners import ATTACK, DEFENCE, Partnership, partner_of, side_of
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.core.round import Round, pledged
from tarot.tricks.core.talk import Talk, Words
from tarot.tricks.core.tricks import Tricks
from tarot.tricks.moves import Bars
from tarot.tricks.stages import (
    Announcing,
    Bidding,
    Calling,
    Discarding,
    Stage,
    open_play,
    thrown_in,
    time_to,
)
from tarot.tricks.types import CALLS, Pass, Phase

_HALVES: Final = range(HALF), range(HALF, TALON_SIZE)
# What the taker of a duty draws, and then the next two players.
_SHARES: Final = range(4), [4], [5]


@final
class Setup(CallingSetup[Contract]):
    """What the table knows to be settled."""

    stage: int = 1
    declarations: tuple[Declaration, ...] = ()
    talk: Talk | None = None

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """What has been announced and doubled."""
        return () if self.talk is None else self.talk.said

    def partnership(self) -> Partnership:
        """Return what the table knows of the partner."""
        return super().partnership() if self.talk is None else self.talk.partnership


def pagat_announced(pledges: Iterable[Pledge]) -> bool:
    """Say whether one of *pledges* is for the Pagát."""
    return any(pledge.bonus is Bonus.PAGAT for pledge in pledges)


def begin(rules: Options, cards: Cards) -> TrickNode:
    """Return the first node of a deal."""
    setup = Setup(rules, cards.dealt.dealer, None)
    return Turn(_Bidding(), setup.forehand, setup, cards)


class _Bidding(Bidding[Setup, Bid]):
    kinds = (Pass, Contract)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Bid, ...]:
        return moves.bids_after(self.said, mover.holds(PAGAT))

    def objection(self, setup: Setup, mover: Mover, move: Bid) -> Refusal | None:
        return moves.against_bid(move, self.said, mover.holds(PAGAT))

    def after(self, setup: Setup, cards: Cards, seat: int, move: Bid) -> Node:
        if moves.bids_after(said := (*self.said, move)):
            return Turn(_Bidding(said), setup.after(seat), setup, cards)
        contract = moves.highest(said)
        taker = setup.after(setup.forehand, said.index(contract))
        setup = setup.replace(contract=contract, taker=taker)
        if contract is Contract.VARSAVA:
            return open_play(setup, cards, moves.policy_of(contract, False), taker, gifts=True)
        if contract in DUTIES:
            return Turn(_Calling(), taker, setup, cards)
        if contract is Contract.PREFERANC:
            return Turn(_Looking(), taker, setup, cards.looking(taker, _HALVES[0]))
        return _declare(setup, cards)


class _Calling(Calling[Setup]):
    prompt = time_to("it is time to call a trump, as in '{example}'", example=CALLS[Card.TRUMP_19])

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        due = moves.callable_cards(mover.hand, setup.rules)
        refusal = Refusal("must-call-highest", "with your hand you must call {cards}", cards=due)
        return ((PACK.cards - due, refusal),)

    def called(self, setup: Setup, cards: Cards, seat: int, card: Card) -> Node:
        for step, places in enumerate(_SHARES):
            cards = cards.drawing(setup.after(seat, step), places)
        return Turn(_Discarding(), seat, setup.replace(called=card), cards)


class _Looking(Stage[Setup]):
    phase = Phase.TALON
    kinds = (Look,)
    prompt = time_to("it is time to keep or refuse the three cards")
    inferred = True

    def legal(self, setup: Setup, mover: Mover) -> tuple[Look, ...]:
        return Look.KEEP, Look.REFUSE

    def objection(self, setup: Setup, mover: Mover, move: Look) -> None:
        return None

    def after(self, setup: Setup, cards: Cards, seat: int, move: Look) -> Node:
        half = _HALVES[setup.stage - 1]
        if move is Look.REFUSE:
            setup, cards = setup.replace(stage=setup.stage + 1), cards.turning(half)
            if half is _HALVES[0]:
                return Turn(self, seat, setup, cards.looking(seat, _HALVES[1]))
            half = _HALVES[0]
        return Turn(_Discarding(), seat, setup, cards.drawing(seat, half))


class _Discarding(Discarding[Setup]):
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.discard_bars(mover.hand, setup.called)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return card not in moves.FACE_DOWN

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        if cards.bits(following := setup.after(seat)).bit_count() > HAND_SIZE:
            return Turn(self, following, setup, cards)
        return _declare(setup, cards)


_declaration: Final = functools.cache(Declaration)


@functools.cache
def _words(doubles: int) -> Words:
    said = {bonus: words[:doubles] for bonus, words in moves.DOUBLES.items()}
    return Words(Pledge, list(moves.ANNOUNCES), said, {Bonus.PAGAT: PAGAT})


def _declare(setup: Setup, cards: Cards) -> Node:
    """Make every hand's declarations, and open the round of announcements."""
    contract, taker = setup.declared
    made = [_declaration(n, each) for n in range(PLAYERS) for each in holdings(cards.bits(n))]
    pledges = [pledged(Pledge, Bonus.GAME, taker)]
    if contract is Contract.SECOND_DUTY:
        pledges.append(pledged(Pledge, Bonus.PAGAT, taker))
    first = Round(PLAYERS, taker, tuple(pledges))
    # A hand with no trump does not hold the called one.
    cleared = [partner_of(taker, each.seat) for each in made if each.holding is Holding.BARVY]
    known = setup.partnership()
    if cleared and setup.called is not None:
        known = Partnership(taker, tuple([n for n in known.suspects if n not in cleared]), True)
    talk = Talk(_words(len(setup.rules._doubles)), setup.called, known, first)
    return Turn(_Announcing(talk), taker, setup.replace(declarations=tuple(made), talk=talk), cards)


class _Announcing(Announcing[Setup]):
    kinds = (Pass, Announce, Double)

    def done(self, setup: Setup, cards: Cards) -> Node:
        pledges, first_duty = setup.pledges, setup.contract is Contract.FIRST_DUTY
        if first_duty and not pledges and not setup.rules.play_quiet_first_duty:
            return thrown_in(setup, cards)
        policy = moves.policy_of(setup.contract, pagat_announced(pledges))
        return open_play(setup, cards, policy, setup.forehand)


def count(setup: Setup, cards: Cards, tricks: Tricks) -> Tally:
    """Return the tally of a finished deal."""
    contract, taker = setup.declared
    facts: dict[str, Any] = {"contract": contract, "taker": taker, "stage": setup.stage}
    if contract is Contract.VARSAVA:
        piles = [tricks.pile(seat) for seat in range(PLAYERS)]
        for winner, gift in zip(tricks.winners, cards.talon, strict=False):
            piles[winner] |= {gift}
        facts["piles"] = tuple(map(card_thirds, piles))
    else:
        partner = setup.partner(cards)
        discards = cards.discard_of(taker) | (
            CardSet() if partner is None else cards.discard_of(partner)
        )
        pagat = tricks.wins(PAGAT, tricks.last)
        facts |= {
            "partner": partner,
            "points": card_points(tricks.pile(taker, partner) | discards),
            "pagat": None if pagat is None else side_of(pagat, taker, partner),
            "valat": {HAND_SIZE: ATTACK, 0: DEFENCE}.get(tricks.won(taker, partner)),
            "declarations": setup.declarations,
            "pledges": setup.pledges,
        }
    tally: Tally = unchecked(Tally, facts)
    return tally
