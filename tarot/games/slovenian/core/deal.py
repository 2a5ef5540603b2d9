"""A deal of Slovenian Tarok: its stages in their order, its count, and the sides. Compiled."""

from typing import Any, Final, TypeAlias, final

from tarot.cards import Card
from tarot.cards.core import SUIT_CARDS, CardSet
from tarot.games.slovenian import options
from tarot.games.slovenian.auction import BIDS, Auction, open_auction
from tarot.games.slovenian.core.announcing import GAME, PAGAT, PASS, WORDS, Talk, Words, held_back
from tarot.games.slovenian.core.policy import TarokPolicy
from tarot.games.slovenian.core.scoring import Count
from tarot.games.slovenian.options import (
    TALON_SIZE,
    Contract,
    Options,
    Take,
    TrumpDiscard,
    bonuses,
    calls_king,
)
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core import partners, public, table
from tarot.tricks.core.cards import (
    ALL_CARDS,
    KINGS,
    NO_KINGS,
    NOTHING,
    TRULL,
    TRUMPS_AND_FOOL,
    Choice,
    has_any,
    just,
    whole_points,
)
from tarot.tricks.core.masks import Seats, all_but, alone, among, team
from tarot.tricks.core.public import Sight
from tarot.tricks.core.round import NO_PLEDGES, Pledged, Round
from tarot.tricks.core.stages import TIME_TO_ANNOUNCE, Bidding, Calling, Discarding, time_to
from tarot.tricks.core.table import Game, Stage
from tarot.tricks.types import Pass, Phase, Side

_SKIS: Final = options.SKIS
_MOND: Final = options.MOND
_TAKES: Final = options.TAKES
_WORTH: Final = options.PACK._worth
_BEGGARS: Final = options.BEGGARS
_VALATS: Final = options.VALATS
_KLOP: Final = Contract.KLOP
_OPEN_BEGGAR: Final = Contract.ODPRTI_BERAC
_COLOUR_VALAT: Final = Contract.BARVNI_VALAT
_LAST_RESORT: Final = TrumpDiscard.LAST_RESORT


@final
class Setup(public.Setup[Options, Contract]):
    """What the table knows to be settled."""

    # Who may be the partner, once there is a taker.
    partnership: partners.Partnership | None = None
    talk: Talk | None = None

    def copy(self) -> "Setup":
        new = Setup()
        new.partnership, new.talk = self.partnership, self.talk
        return new

    def pledges(self) -> list[Pledged]:
        """Return the game and the announced bonuses, with their doubles."""
        return NO_PLEDGES if self.talk is None else self.talk.round.pledges


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# The auction and the call.


@final
class _Bidding(Bidding[Setup]):
    def __init__(self, auction: Auction) -> None:
        super().__init__(auction, BIDS)
        self._allowed: Final = auction.legal()
        self._contract: Final = auction.contract
        self._calls: Final = calls_king(auction.contract or _KLOP, auction.players)

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        return self._allowed

    def close(self, table: Table, seat: int) -> None:
        setup = table.setup
        setup.contract = self._contract
        if self._contract is _KLOP:
            _first_trick(table)
        elif self._calls:
            anyone = tuple([partners.partner_of(seat, each) for each in range(setup.players)])
            setup.taker, setup.partnership = seat, partners.Partnership(seat, anyone, own_call=True)
            table.ask(_CALLING, seat)
        else:
            setup.taker, setup.partnership = seat, partners.Partnership(seat)
            if setup.played_for().exchange:
                _turn_the_talon(table, seat)
            else:
                _open_announcements(table, seat)


_NOT_KINGS: Final = ALL_CARDS - KINGS
_ONLY_KINGS: Final = Refusal("must-call-king", "only a king may be called")


@final
class _Calling(Calling[Setup]):
    def bar(self, mover: Mover, choice: Choice) -> None:
        choice.bar(_NOT_KINGS, _ONLY_KINGS)

    def done(self, table: Table, seat: int) -> None:
        # The talon is turned next, so a king that lies there is no secret.
        if table.holder(table.setup.called) is None:
            table.setup.partnership = partners.Partnership(seat)
        _turn_the_talon(table, seat)


# The exchange.


def _turn_the_talon(table: Table, taker: int) -> None:
    table.turn_up(0, TALON_SIZE)
    table.ask(_TAKING, taker)


@final
class _Taking(Stage[Setup]):
    def __init__(self) -> None:
        super().__init__(Phase.TALON, (Take,), time_to("it is time to take a packet of the talon"))

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        return _TAKES[: TALON_SIZE // mover.setup.played_for().exchange]

    def objection(self, mover: Mover, move: Any) -> Refusal | None:
        if move in (takes := self.legal(mover)):
            return None
        return Refusal("no-such-packet", "the talon is in {packets} packets", packets=len(takes))

    def apply(self, table: Table, seat: int, move: Any) -> None:
        size = table.setup.played_for().exchange
        table.draw(seat, (move.packet - 1) * size, size)
        table.ask(_DISCARDING, seat)


_NO_TRULA: Final = Refusal(
    "cannot-discard-trula", "the Škis, the Mond and the Pagat may never be discarded"
)
_NO_TRUMPS: Final = Refusal(
    "cannot-discard-trump", "a trump may be discarded only when no other card may"
)


def bar_discards(choice: Choice, rules: Options) -> None:
    """Bar what may not be discarded next."""
    choice.bar(KINGS, NO_KINGS)
    choice.bar(TRULL, _NO_TRULA)
    if rules.trump_discard is _LAST_RESORT and has_any(choice.left, SUIT_CARDS):
        choice.bar(TRUMPS_AND_FOOL, _NO_TRUMPS)


@final
class _Discarding(Discarding[Setup]):
    def bar(self, mover: Mover, choice: Choice) -> None:
        bar_discards(choice, mover.setup.rules)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return card in TRUMPS_AND_FOOL

    def done(self, table: Table, seat: int) -> None:
        if table.setup.called is None and table.setup.rules.colour_raise:
            table.ask(_RAISING, seat)
        else:
            _open_announcements(table, seat)


@final
class _Raising(Stage[Setup]):
    def __init__(self) -> None:
        prompt = time_to("it is time to raise to barvni valat, or pass")
        super().__init__(Phase.CONFIRM, (Pass, Contract), prompt)

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        return PASS, _COLOUR_VALAT

    def objection(self, mover: Mover, move: Any) -> Refusal | None:
        if move in self.legal(mover):
            return None
        return Refusal("cannot-raise", "after the exchange, the only raise is to barvni valat")

    def apply(self, table: Table, seat: int, move: Any) -> None:
        if move is not PASS:
            table.setup.contract = move
        _open_announcements(table, seat)


# The announcements.

_OFFERED: Final[dict[int, dict[Contract, list[Words]]]] = {
    players: {each: [WORDS[bonus] for bonus in bonuses(each, players)] for each in Contract}
    for players in (3, 4)
}


def _open_announcements(table: Table, taker: int) -> None:
    setup = table.setup
    if not setup.rules.announcements:
        _first_trick(table)
        return
    assert setup.partnership is not None
    offered = _OFFERED[setup.players][setup.played_for()]
    first = Round(setup.players, taker, [Pledged(GAME, taker)])
    setup.talk = Talk(offered, setup.called, setup.partnership, first)
    table.ask(_ANNOUNCING, taker)


def _talk(setup: Setup) -> Talk:
    assert setup.talk is not None
    return setup.talk


@final
class _Announcing(Stage[Setup]):
    def __init__(self) -> None:
        super().__init__(Phase.ANNOUNCE, (Pass, Announce, Double), TIME_TO_ANNOUNCE)

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        return _talk(mover.setup).legal(mover.hand)

    def objection(self, mover: Mover, move: Any) -> Refusal | None:
        return _talk(mover.setup).objection(move, mover.hand, mover.setup.played_for())

    def apply(self, table: Table, seat: int, move: Any) -> None:
        setup = table.setup
        talk = setup.talk = _talk(setup).after(move)
        setup.partnership = talk.partnership
        if move is PASS and talk.round.over:
            _first_trick(table)
        else:
            table.ask(self, talk.round.turn)


_CALLING: Final[Stage[Setup]] = _Calling()
_TAKING: Final[Stage[Setup]] = _Taking()
_DISCARDING: Final[Stage[Setup]] = _Discarding()
_RAISING: Final[Stage[Setup]] = _Raising()
_ANNOUNCING: Final[Stage[Setup]] = _Announcing()


# The play and the count.


def _first_trick(table: Table) -> None:
    setup = table.setup
    contract, taker = setup.played_for(), setup.taker
    ultimo = held_back(setup.pledges(), setup.called)
    policy = TarokPolicy(contract, setup.rules.trula_trick, ultimo)
    if taker is None or contract.exchange:
        setup.gifts = contract is _KLOP
        table.open_play(policy, setup.forehand)
        return
    if contract in _BEGGARS:
        table.stop_after(alone(taker), 0)
    elif contract in _VALATS:
        table.stop_after(all_but(alone(taker), table.players), 0)
    if contract is _OPEN_BEGGAR:
        setup.ouvert = alone(taker)
    table.open_play(policy, taker)


def pile_of(table: Table, seats: Seats) -> CardSet:
    """Return what *seats* have to count: tricks, a discard, and cards of the talon."""
    pile, taker, king = table.pile(seats), table.setup.taker, table.setup.called
    if taker is None:
        trick = table.last
        while trick is not None:
            if trick.number < TALON_SIZE and among(trick.winner, seats):
                pile |= just(table.talon[trick.number])
            trick = trick.previous
    elif among(taker, seats):
        pile |= table.discard_of(taker)
        if king not in table.dealt_to(taker) and table.wins(king) == taker:
            pile |= table.left_in_talon()
    return pile


def _points(pile: CardSet) -> int:
    return whole_points(_WORTH.count(pile, 3))


def _count_for_points(table: Table, count: Count, taker: int) -> None:
    """Fill in the *count* of a contract that is won with 36 points."""
    setup, last, attack = table.setup, table.last, team(taker, count.partner)
    won, lost = pile_of(table, attack), table.pile(all_but(attack, table.players))
    count.points = _points(won)
    exchanged, trick = count.contract.exchange > 0, table.trick_with(_SKIS)
    given_up = table.left_in_talon() - won if exchanged else NOTHING
    if _MOND in given_up:
        count.mond_lost = taker
    elif trick is not None:
        count.mond_lost = trick.player_of(_MOND)
    if setup.rules.skis_penalty:
        if _SKIS in given_up:
            count.skis_lost = taker
        elif trick is not None and not trick.won_by(_SKIS):
            count.skis_lost = trick.player_of(_SKIS)
    if not exchanged:
        return
    if lost and setup.rules.talon_bonuses:
        lost = table.game.pack - won
    count.trula, count.kralji = _side_with(TRULL, won, lost), _side_with(KINGS, won, lost)

    assert last is not None
    winners = partners.ATTACK if among(last.winner, attack) else partners.DEFENCE
    if last.player_of(setup.called) is not None:
        count.kralj_ultimo = winners
    if (seat := last.player_of(PAGAT)) is not None:
        side = partners.side_of(seat, taker, count.partner)
        count.pagat_ultimo = side if last.won_by(PAGAT) else partners.other_side(side)
    if not lost or table.won(attack) == 0:
        count.valat = winners


def _side_with(cards: CardSet, attack: CardSet, defence: CardSet) -> Side | None:
    return partners.ATTACK if cards <= attack else partners.DEFENCE if cards <= defence else None


@final
class Slovenian(Game[Setup]):
    """Slovenian Tarok under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup())
        self._first_bid: Final = _Bidding(open_auction(rules, compulsory_klop=False))
        self._first_bid_in_klop: Final = _Bidding(open_auction(rules, compulsory_klop=True))

    def begin(self, table: Table) -> None:
        """Ask for the first bid, unless a hand has no trump: it is shown, and the deal is void."""
        first = self._first_bid_in_klop if table.setup.carry.compulsory_klop else self._first_bid
        first.open(table)
        for seat in range(self.players):
            if not has_any(table.hand_of(seat), TRUMPS_AND_FOOL):
                table.lay_open(seat)
                table.throw_in()

    def count(self, table: Table) -> Count:
        setup, count = table.setup, Count()
        contract, taker = setup.played_for(), setup.taker
        count.contract, count.taker, count.partner = contract, taker, table.partner()
        count.pledges, count.radelci = setup.pledges(), setup.carry.radelci
        if taker is None:
            piles = [pile_of(table, alone(seat)) for seat in range(self.players)]
            count.klop = tuple([_points(pile) for pile in piles])
        elif contract in _BEGGARS:
            count.made = table.won(alone(taker)) == 0
        elif contract in _VALATS:
            count.made = table.won(alone(taker)) == self.hand_size
        else:
            _count_for_points(table, count, taker)
        return count

    def sides(self, table: Table) -> partners.Sides:
        """Return each seat's side; None until the auction and the call settle it, and in klop."""
        known = table.setup.partnership
        if known is not None and table.setup.called is None:
            return partners.known_sides(self.players, known.taker, known.suspects)
        return super().sides(table)

    def suspects(self, sight: Sight[Setup]) -> partners.Suspects:
        known, called = sight.setup.partnership, sight.setup.called
        if known is None:
            return ()
        return (known if called is None else known.seen_by(sight, called)).suspects
