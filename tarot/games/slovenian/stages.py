"""A deal of Slovenian Tarok up to its first trick."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, final

import attrs

from tarot._engine.core import Log
from tarot.cards import Card
from tarot.game import Deal
from tarot.games.slovenian import moves, sides
from tarot.games.slovenian.actions import KING_CALLS, TAKES, Move, Take
from tarot.games.slovenian.announcements import Speaker, held_back
from tarot.games.slovenian.auction import Auction, Bid
from tarot.games.slovenian.cards import TALON_SIZE
from tarot.games.slovenian.carry import Carry
from tarot.games.slovenian.contracts import BEGGARS, VALATS, Bonus, Contract, Pledge, calls_king
from tarot.tricks import stages
from tarot.tricks.announcing import Announce, Double, Round
from tarot.tricks.moments import Ended, Stage
from tarot.tricks.packs import TRUMPS_AND_FOOL
from tarot.tricks.stages import Moment, open_play
from tarot.tricks.types import DISCARDS, PASS, Call, Discard, Pass, Phase

if TYPE_CHECKING:
    from tarot.games.slovenian.rules import Rules


@final
@attrs.frozen(kw_only=True, eq=False)
class Setup(stages.Setup):
    """What has been settled before the first trick."""

    rules: "Rules"
    contract: Contract | None = None
    taker: int | None = None
    called: Card | None = None
    partner: int | None = None
    holders: tuple[int, ...] = ()
    """The seats that may have the called king, for all that a spectator knows: see sides."""
    talon_up: bool = False
    pledges: tuple[Pledge, ...] = ()

    def holders_known_to(self, seat: int | None) -> tuple[int, ...]:
        """Return the seats that may have the called king, for all that *seat* knows."""
        if self.called is None or self.taker is None:
            return self.holders
        holder = self.taker if self.partner is None else self.partner
        return sides.known_to(seat, holder, self.holders)

    def trumpless(self) -> list[int]:
        """Return the seats that were dealt no trump."""
        return [seat for seat, hand in enumerate(self.deal.hands) if not hand & TRUMPS_AND_FOOL]

    def turned(self, tricks: int) -> int:
        """Return how many cards from the top of the talon all have seen after so many *tricks*."""
        if self.contract is Contract.KLOP:
            return min(tricks, TALON_SIZE)
        return TALON_SIZE if self.talon_up else 0

    def open_hands(self, tricks: int) -> Iterable[int]:
        """Return the seats whose hands lie open after so many *tricks*."""
        if self.taker is None:
            return self.trumpless()
        return [self.taker] if tricks and self.contract is Contract.ODPRTI_BERAC else []


def begin(rules: "Rules", deal: Deal, carry: Carry) -> Moment:
    """Return the first moment of a deal."""
    setup = Setup(rules=rules, deal=deal, carry=carry)
    if setup.trumpless():
        return Ended(setup, None, void=True)
    return _Bidding(setup, None, Auction(rules, carry.compulsory_klop))


class _Bidding(Stage[Setup]):
    __slots__ = ("auction",)
    phase = Phase.AUCTION

    def __init__(self, setup: Setup, log: Log, auction: Auction) -> None:
        self.auction = auction
        super().__init__(setup, log, setup.after(setup.forehand, auction.turn))

    def _list_moves(self) -> tuple[Bid, ...]:
        return self.auction.legal()

    def _after(self, move: Bid, log: Log) -> Moment:
        auction, taker, players = self.auction.after(move), self.turn, self.setup.rules.players
        if (contract := auction.contract) is None:
            return _Bidding(self.setup, log, auction)
        setup = attrs.evolve(self.setup, contract=contract)
        if contract is Contract.KLOP:
            return _first_trick(setup, log, contract)
        if calls_king(contract, players):
            setup = attrs.evolve(setup, taker=taker, holders=tuple(range(players)))
            return _Calling(setup, log, taker, contract)
        setup = attrs.evolve(setup, taker=taker, holders=(taker,), talon_up=contract.exchange > 0)
        return (_Taking if contract.exchange else _announcements)(setup, log, taker, contract)


class _TakersTurn(Stage[Setup]):
    """A choice that the taker makes before the announcements."""

    __slots__ = ("contract",)

    def __init__(self, setup: Setup, log: Log, taker: int, contract: Contract) -> None:
        self.contract = contract
        super().__init__(setup, log, taker)


class _Calling(_TakersTurn):
    __slots__ = ()
    phase = Phase.CALL

    def _list_moves(self) -> tuple[Call, ...]:
        return KING_CALLS

    def _after(self, move: Call, log: Log) -> Moment:
        holder = self.setup.holder(move.card)
        setup = attrs.evolve(
            self.setup,
            called=move.card,
            partner=None if holder == self.turn else holder,
            holders=(self.turn,) if holder is None else self.setup.holders,
            talon_up=True,
        )
        return _Taking(setup, log, self.turn, self.contract)


class _Taking(_TakersTurn):
    __slots__ = ()
    phase = Phase.TALON

    def _list_moves(self) -> tuple[Take, ...]:
        return TAKES[: TALON_SIZE // self.contract.exchange]

    def _after(self, move: Take, log: Log) -> Moment:
        packets = (place // self.contract.exchange + 1 for place in range(TALON_SIZE))
        drawn_by = tuple(self.turn if packet == move.packet else None for packet in packets)
        setup = attrs.evolve(self.setup, drawn_by=drawn_by)
        return _Discarding(setup, log, self.turn, self.contract)


class _Discarding(_TakersTurn):
    __slots__ = ()
    phase = Phase.DISCARD

    def _list_moves(self) -> tuple[Discard, ...]:
        cards = moves.discardable(self.setup.hand(self.turn), self.setup.rules)
        return tuple(DISCARDS[card] for card in cards)

    def _after(self, move: Discard, log: Log) -> Moment:
        setup = self.setup.discarding(move.card, face_up=move.card in TRUMPS_AND_FOOL)
        if len(setup.discards) < self.contract.exchange:
            return _Discarding(setup, log, self.turn, self.contract)
        may_raise = setup.rules.colour_raise and setup.called is None
        return (_Raising if may_raise else _announcements)(setup, log, self.turn, self.contract)


class _Raising(_TakersTurn):
    __slots__ = ()
    phase = Phase.CONFIRM

    def _list_moves(self) -> tuple[Bid, ...]:
        return PASS, Contract.BARVNI_VALAT

    def _after(self, move: Bid, log: Log) -> Moment:
        contract = self.contract if move is PASS else move
        return _announcements(attrs.evolve(self.setup, contract=contract), log, self.turn, contract)


def _announcements(setup: Setup, log: Log, taker: int, contract: Contract) -> Moment:
    if not setup.rules.announcements:
        return _first_trick(setup, log, contract)
    talk = Round(players=setup.rules.players, turn=taker, pledges=(Pledge(Bonus.IGRA, taker),))
    return _Announcing(attrs.evolve(setup, pledges=talk.pledges), log, talk)


class _Announcing(Stage[Setup]):
    __slots__ = ("speaker", "talk")
    phase = Phase.ANNOUNCE

    def __init__(self, setup: Setup, log: Log, talk: Round[Pledge]) -> None:
        assert setup.contract is not None
        assert setup.taker is not None
        self.talk = talk
        self.speaker = Speaker(
            seat=talk.turn,
            hand=setup.hand(talk.turn),
            players=talk.players,
            contract=setup.contract,
            taker=setup.taker,
            called=setup.called,
            holders=setup.holders_known_to(talk.turn),
            pledges=talk.pledges,
        )
        super().__init__(setup, log, talk.turn)

    def _list_moves(self) -> tuple[Move, ...]:
        return PASS, *self.speaker.legal()

    def _after(self, move: Pass | Announce | Double, log: Log) -> Moment:
        setup, seat, holders = self.setup, self.turn, self.setup.holders
        if move is PASS:
            if (talk := self.talk.after_pass()).over:
                return _first_trick(setup, log, self.speaker.contract)
            return _Announcing(setup, log, talk)
        bonus = Bonus(move.bonus)
        if isinstance(move, Announce):
            talk = self.talk.after_word(Pledge(bonus, seat))
            if bonus is Bonus.KRALJ_ULTIMO:
                holders = (seat,)
        else:
            pledge = self.speaker.pledges[bonus]
            talk = self.talk.after_double(setup.pledges.index(pledge))
            holders = sides.after_double(seat, pledge.last_speaker, self.speaker.taker, holders)
        return _Announcing(attrs.evolve(setup, pledges=talk.pledges, holders=holders), log, talk)


def _first_trick(setup: Setup, log: Log, contract: Contract) -> Moment:
    play, taker = moves.play_of(contract, held_back(setup.pledges, setup.called)), setup.taker
    if taker is None or contract.exchange:
        return open_play(setup, log, play, setup.forehand)
    watched = [taker] if contract in BEGGARS else []
    if contract in VALATS:
        watched = [seat for seat in range(setup.rules.players) if seat != taker]
    return open_play(setup, log, play, taker, watched=watched)
