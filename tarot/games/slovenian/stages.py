"""A deal of Slovenian Tarok: its stages up to the first trick, and its count."""

import functools
from collections.abc import Iterable
from typing import Any, Final, final

from tarot._engine.core import Node, card_set, unchecked
from tarot.cards import Card, CardSet
from tarot.cards.core import ALL_TRUMP_BITS
from tarot.games.slovenian import moves
from tarot.games.slovenian.auction import Auction, Bid, open_auction
from tarot.games.slovenian.core.announcing import Talk, held_back, open_talk
from tarot.games.slovenian.moves import TAKES, Take
from tarot.games.slovenian.options import (
    BEGGARS,
    FOR_POINTS,
    MOND,
    PACK,
    PAGAT,
    SKIS,
    TALON_SIZE,
    VALATS,
    Contract,
    Options,
    Pledge,
    calls_king,
)
from tarot.games.slovenian.scoring import Carry, Tally, card_points
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.partners import Partnership, partner_of, sides_of
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.core.tricks import Tricks
from tarot.tricks.moves import Bars
from tarot.tricks.packs import KINGS, TRULL, TRUMPS_AND_FOOL
from tarot.tricks.stages import (
    TIME_TO_BID,
    Announcing,
    Calling,
    Discarding,
    Stage,
    open_play,
    thrown_in,
    time_to,
)
from tarot.tricks.stages import Setup as BaseSetup
from tarot.tricks.types import PASS, Pass, Phase, Side


@final
class Setup(BaseSetup):
    """What the table knows to be settled."""

    rules: Options
    carry: Carry
    contract: Contract | None = None
    taker: int | None = None
    called: Card | None = None
    partnership: Partnership | None = None
    """Who may be the partner, before the announcements."""
    talk: Talk | None = None

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """The game and the announced bonuses, with their doubles."""
        return () if self.talk is None else self.talk.round.pledges

    @property
    def played_for(self) -> Contract:
        """The contract, once the auction is over."""
        assert self.contract is not None
        return self.contract


def trumpless(cards: Cards) -> list[int]:
    """Return the seats whose hands make the deal void."""
    return cards.lacking(ALL_TRUMP_BITS)


def begin(rules: Options, cards: Cards, carry: Carry) -> TrickNode:
    """Return the first node of a deal."""
    setup = Setup(rules, cards.dealt.dealer, carry)
    if seats := trumpless(cards):
        return thrown_in(setup, cards.opening(seats))
    first = open_auction(rules, carry.compulsory_klop)
    return Turn(_bidding(first), setup.after(setup.forehand, first.turn), setup, cards)


class _Bidding(Stage[Setup]):
    phase = Phase.AUCTION
    kinds = (Pass, Contract)
    prompt = TIME_TO_BID
    inferred = True

    def __init__(self, so_far: Auction) -> None:
        self.so_far = so_far
        self.bids = so_far.legal()
        self.next: dict[Bid, _Bidding] = {}

    def objection(self, setup: Setup, mover: Mover, move: Bid) -> Refusal | None:
        return self.so_far.objection(move)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Bid, ...]:
        return self.bids

    def after(self, setup: Setup, cards: Cards, seat: int, move: Bid) -> Node:
        if (stage := self.next.get(move)) is None:
            stage = self.next[move] = _bidding(self.so_far.after(move))
        if (contract := stage.so_far.contract) is None:
            return Turn(stage, (setup.forehand + stage.so_far.turn) % setup.players, setup, cards)
        if contract is Contract.KLOP:
            return _first_trick(setup.replace(contract=contract), cards)
        if calls_king(contract, setup.players):
            anyone = tuple([partner_of(seat, each) for each in range(setup.players)])
            partnership = Partnership(seat, anyone, own_call=True)
            setup = setup.replace(contract=contract, taker=seat, partnership=partnership)
            return Turn(_Calling(), seat, setup, cards)
        setup = setup.replace(contract=contract, taker=seat, partnership=Partnership(seat))
        return (_to_talon if contract.exchange else _to_announcements)(setup, cards, seat)


# An auction is a small automaton, so each of its states is made once.
_bidding: Final = functools.cache(_Bidding)


class _Calling(Calling[Setup]):
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return [(PACK.cards - KINGS, Refusal("must-call-king", "only a king may be called"))]

    def called(self, setup: Setup, cards: Cards, seat: int, card: Card) -> Node:
        # The talon is turned next, so a king that lies there is no secret.
        partnership = Partnership(seat) if card in cards.talon else setup.partnership
        return _to_talon(setup.replace(called=card, partnership=partnership), cards, seat)


def _to_talon(setup: Setup, cards: Cards, taker: int) -> Node:
    return Turn(_Taking(), taker, setup, cards.turning(range(TALON_SIZE)))


class _Taking(Stage[Setup]):
    phase = Phase.TALON
    kinds = (Take,)
    prompt = time_to(
        "it is time to take a packet of the talon, as in '{example}'", example=TAKES[0]
    )
    inferred = True

    def candidates(self, setup: Setup, mover: Mover) -> Iterable[Take]:
        return TAKES

    def objection(self, setup: Setup, mover: Mover, move: Take) -> Refusal | None:
        if move.packet <= (packets := TALON_SIZE // setup.played_for.exchange):
            return None
        return Refusal("no-such-packet", "the talon is in {packets} packets", packets=packets)

    def after(self, setup: Setup, cards: Cards, seat: int, move: Take) -> Node:
        size = setup.played_for.exchange
        places = range((move.packet - 1) * size, move.packet * size)
        return Turn(_Discarding(), seat, setup, cards.drawing(seat, places))


class _Discarding(Discarding[Setup]):
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.discard_bars(mover.hand, setup.rules)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return card in TRUMPS_AND_FOOL

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        if setup.rules.colour_raise and setup.called is None:
            return Turn(_Raising(), seat, setup, cards)
        return _to_announcements(setup, cards, seat)


class _Raising(Stage[Setup]):
    phase = Phase.CONFIRM
    kinds = (Pass, Contract)
    prompt = time_to("it is time to raise to barvni-valat, or pass")
    inferred = True

    def candidates(self, setup: Setup, mover: Mover) -> Iterable[Bid]:
        return PASS, Contract.BARVNI_VALAT

    def objection(self, setup: Setup, mover: Mover, move: Bid) -> Refusal | None:
        if move in self.candidates(setup, mover):
            return None
        return Refusal("cannot-raise", "after the exchange, the only raise is to barvni-valat")

    def after(self, setup: Setup, cards: Cards, seat: int, move: Bid) -> Node:
        return _to_announcements(
            setup if move is PASS else setup.replace(contract=move), cards, seat
        )


def _to_announcements(setup: Setup, cards: Cards, taker: int) -> Node:
    if not setup.rules.announcements:
        return _first_trick(setup, cards)
    assert setup.partnership is not None
    talk = open_talk(setup.played_for, setup.players, setup.called, setup.partnership)
    return Turn(_Announcing(talk), taker, setup.replace(talk=talk), cards)


class _Announcing(Announcing[Setup]):
    kinds = (Pass, Announce, Double)
    inferred = True

    def done(self, setup: Setup, cards: Cards) -> Node:
        return _first_trick(setup, cards)


def _first_trick(setup: Setup, cards: Cards) -> Node:
    contract, taker = setup.played_for, setup.taker
    held = held_back(setup.pledges, setup.called)
    policy = moves.policy_of(contract, setup.rules.trula_trick, held)
    if taker is None or contract.exchange:
        return open_play(setup, cards, policy, setup.forehand, gifts=taker is None)
    watched = [taker] if contract in BEGGARS else []
    if contract in VALATS:
        watched = [seat for seat in range(setup.players) if seat != taker]
    ouvert = [taker] if contract is Contract.ODPRTI_BERAC else []
    return open_play(setup, cards, policy, taker, watched=watched, ouvert=ouvert)


def partner(setup: Setup, cards: Cards) -> int | None:
    """Return the seat that holds the called king, unless that is the taker's."""
    return None if setup.taker is None else partner_of(setup.taker, cards.holder(setup.called))


def piles(setup: Setup, cards: Cards, tricks: Tricks) -> list[CardSet]:
    """Return what each seat has to count."""
    found = [tricks.pile(seat).bits for seat in range(setup.players)]
    if setup.taker is None:
        for winner, gift in zip(tricks.winners, cards.talon, strict=False):
            found[winner] |= 1 << gift._value_
    else:
        found[setup.taker] |= cards.discard_of(setup.taker).bits
    if setup.called in cards.talon and (winner_of_king := tricks.wins(setup.called)) is not None:
        found[winner_of_king] |= _left_in_talon(cards).bits
    return list(map(card_set, found))


def count(setup: Setup, cards: Cards, tricks: Tricks) -> Tally:
    """Return the tally of a deal that has been played."""
    contract, taker, ally = setup.played_for, setup.taker, partner(setup, cards)
    facts: dict[str, Any] = {
        "contract": contract,
        "taker": taker,
        "partner": ally,
        "pledges": setup.pledges,
        "radelci": setup.carry.radelci,
    }
    if taker is None:
        facts["klop"] = tuple(map(card_points, piles(setup, cards, tricks)))
    elif contract not in FOR_POINTS:
        # Play stops at the first trick that goes wrong, so the last one tells.
        facts["made"] = (tricks.winners[-1] == taker) != (contract in BEGGARS)
    else:
        sides, taken = sides_of(setup.players, taker, ally), piles(setup, cards, tricks)
        won = {Side.ATTACK: 0, Side.DEFENCE: 0}
        for side, pile in zip(sides, taken, strict=True):
            won[side] |= pile.bits
        facts["points"] = card_points(card_set(won[Side.ATTACK]))
        if (number := tricks.number_of(SKIS)) is not None:
            facts["mond_lost"] = tricks.player_of(MOND, number)
        if contract.exchange:
            if MOND in _left_in_talon(cards) and MOND not in taken[taker]:
                facts["mond_lost"] = taker
            if setup.rules.talon_bonuses and won[Side.DEFENCE]:
                won[Side.DEFENCE] = PACK.cards.bits ^ won[Side.ATTACK]
            facts |= _feats(tricks, sides, won, setup.called)
    tally: Tally = unchecked(Tally, facts)
    return tally


def _left_in_talon(cards: Cards) -> CardSet:
    return CardSet([c for c, by in zip(cards.talon, cards.drawn_by, strict=True) if by is None])


def _feats(
    tricks: Tricks, sides: tuple[Side, ...], won: dict[Side, int], called: Card | None
) -> dict[str, Side | None]:
    pagat_ultimo, winners = None, sides[tricks.winners[-1]]
    if (seat := tricks.player_of(PAGAT, tricks.last)) is not None:
        pagat_ultimo = sides[seat] if seat == tricks.winners[-1] else sides[seat].other
    return {
        "trula": next((side for side, pile in won.items() if card_set(pile) >= TRULL), None),
        "kralji": next((side for side, pile in won.items() if card_set(pile) >= KINGS), None),
        "kralj_ultimo": winners if tricks.number_of(called) == tricks.last else None,
        "pagat_ultimo": pagat_ultimo,
        "valat": winners if all(sides[seat] is winners for seat in tricks.winners) else None,
    }
