"""A deal of Cego: its stages up to the first trick, and its count."""

import functools
from typing import Any, final

from tarot._engine.core import Node, unchecked
from tarot.cards import Card, CardSet
from tarot.games.cego import exchange, moves
from tarot.games.cego.auction import Auction, Bid
from tarot.games.cego.options import BLIND_SIZE, GEISS, HAND_SIZE, PLAYERS, Claim, Contract, Options
from tarot.games.cego.scoring import TRICKS, Tally, card_points
from tarot.messages import Refusal
from tarot.tricks.core.cards import Cards, Mover, naming_unbarred
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.core.tricks import Tricks
from tarot.tricks.moves import Bars, barred_by
from tarot.tricks.stages import TIME_TO_BID, Bidden, Discarding, Stage, open_play, time_to
from tarot.tricks.types import SHOWS, Pass, Phase, Show


@final
class Setup(Bidden[Contract]):
    """What the table knows to be settled."""

    gegensolo: bool = False
    kept: CardSet = CardSet()
    """The cards that the taker has shown."""


def begin(rules: Options, cards: Cards) -> TrickNode:
    """Return the first node of a deal."""
    setup = Setup(rules, cards.dealt.dealer, None)
    stage = _bidding(Auction(rules.ultimo_over_solo, rules.raeuber))
    return Turn(stage, setup.forehand, setup, cards)


class _Bidding(Stage[Setup]):
    phase = Phase.AUCTION
    kinds = (Pass, Contract, Claim)
    prompt = TIME_TO_BID
    inferred = True

    def __init__(self, auction: Auction) -> None:
        self.auction = auction
        self.turn = None if auction.over else auction.turn
        self._next: dict[Bid, _Bidding] = {}

    def legal(self, setup: Setup, mover: Mover) -> tuple[Bid, ...]:
        return self.auction.legal(mover.bits)

    def objection(self, setup: Setup, mover: Mover, move: Bid) -> Refusal | None:
        return self.auction.objection(move, mover.bits)

    def after(self, setup: Setup, cards: Cards, seat: int, move: Bid) -> Node:
        if (stage := self._next.get(move)) is None:
            stage = self._next[move] = _bidding(self.auction.after(move))
        if stage.turn is not None:
            return Turn(stage, (setup.forehand + stage.turn) % PLAYERS, setup, cards)
        won = stage.auction
        taker = setup.after(setup.forehand, won.holder)
        setup = setup.replace(contract=won.contract, taker=taker, gegensolo=won.gegensolo)
        return _exchange(setup, cards)


# There are few points in an auction, so each is made once, and remembers what follows it.
_bidding = functools.cache(_Bidding)


def _exchange(setup: Setup, cards: Cards) -> Node:
    contract, taker = setup.declared
    if not contract.rung:
        return _first_trick(setup, cards)
    stage = _Showing() if len(setup.kept) < contract.shows else _LayingAway()
    return Turn(stage, taker, setup, cards)


class _Showing(Stage[Setup]):
    phase = Phase.SHOW
    kinds = (Show,)
    prompt = time_to(
        "it is time to show a card that you keep, as in '{example}'",
        example=SHOWS[Card.TWO_OF_HEARTS],
    )

    def _bars(self, setup: Setup, mover: Mover) -> Bars:
        return exchange.show_bars(mover.hand, setup.declared[0], setup.kept)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Show, ...]:
        return naming_unbarred(SHOWS, mover.bits, self._bars(setup, mover))

    def objection(self, setup: Setup, mover: Mover, move: Show) -> Refusal | None:
        return barred_by(move.card, self._bars(setup, mover))

    def after(self, setup: Setup, cards: Cards, seat: int, move: Show) -> Node:
        return _exchange(setup.replace(kept=setup.kept | {move.card}), cards)


class _LayingAway(Discarding[Setup]):
    inferred = True

    def keeps(self, setup: Setup) -> int:
        return setup.declared[0].keeps

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return exchange.early_bars(setup.kept)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        if self.keeps(setup) + BLIND_SIZE > HAND_SIZE:
            return _Discarding().by_taker(setup, cards, seat)
        return _first_trick(setup, cards.drawing(seat, range(BLIND_SIZE)))


class _Discarding(Discarding[Setup]):
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return exchange.late_bars(mover.hand, setup.declared[0], setup.kept)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return bool(exchange.trumps_in_order_due(setup.declared[0]))

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        return _first_trick(setup, cards)


def _first_trick(setup: Setup, cards: Cards) -> Node:
    contract, taker = setup.declared
    policy = moves.policy_of(contract, setup.kept.bits)
    if contract in TRICKS:
        return open_play(setup, cards, policy, taker, watched=[taker], spare=TRICKS[contract])
    return open_play(setup, cards, policy, taker)


def count(setup: Setup, cards: Cards, tricks: Tricks) -> Tally:
    """Return the tally of a finished deal."""
    contract, taker = setup.declared
    facts: dict[str, Any] = {"contract": contract, "taker": taker, "gegensolo": setup.gegensolo}
    if contract is Contract.RAEUBER:
        facts["piles"] = tuple([card_points(tricks.pile(seat)) for seat in range(PLAYERS)])
    elif contract is Contract.ULTIMO:
        facts["ultimo"] = tricks.wins(GEISS, HAND_SIZE - 1) == taker
    elif contract in TRICKS:
        facts["tricks"] = tricks.won(taker)
    else:
        own = cards.discard_of(taker) if contract.rung else CardSet(cards.talon)
        facts["points"] = card_points(tricks.pile(taker) | own)
        facts["trickless"] = taker not in tricks.winners
    tally: Tally = unchecked(Tally, facts)
    return tally
