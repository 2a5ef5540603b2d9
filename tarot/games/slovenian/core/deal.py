"""A deal of Slovenian Tarok: its stages in their order, its count, and the sides. Compiled."""

from typing import Final, TypeAlias, final

from mypy_extensions import i64

from tarot.cards import Card
from tarot.cards.core import SUIT_CARDS, CardSet
from tarot.games.slovenian import options
from tarot.games.slovenian.core.scoring import KRALJ_ULTIMO, PAGAT_ULTIMO, VALAT, Count
from tarot.games.slovenian.options import TALON_SIZE, Bid, Bonus, Carry, Contract, Options, Take
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce
from tarot.tricks.core import cards, partners, table
from tarot.tricks.core.cards import KINGS, NOTHING, TRULL, TRUMPS_AND_FOOL, Choice, has_any, just
from tarot.tricks.core.masks import (
    FOOL,
    PAGAT,
    Masks,
    Seats,
    all_but,
    alone,
    among,
    has,
    is_trump,
    only,
    team,
)
from tarot.tricks.core.partners import ATTACK, DEFENCE, other_side, side_of
from tarot.tricks.core.policy import PlayPolicy, Progress, following
from tarot.tricks.core.public import Sight
from tarot.tricks.core.round import NO_PLEDGES, Pledged
from tarot.tricks.core.stages import Bidding, Calling, Discarding, time_to
from tarot.tricks.core.table import Game, Stage
from tarot.tricks.core.talk import Announcing, Talk, Topic, Word
from tarot.tricks.types import Pass, Phase, Side

_PASS: Final = Pass.PASS
_ANNOUNCE: Final[type[Announce]] = Announce
_PAGAT: Final = options.PAGAT
_SKIS: Final = options.SKIS
_MOND: Final = options.MOND
_TAKES: Final = options.TAKES
_WORTH: Final = options.PACK._worth
_BEGGARS: Final = options.BEGGARS
_VALATS: Final = options.VALATS
_KLOP: Final = Contract.KLOP
_OPEN_BEGGAR: Final = Contract.ODPRTI_BERAC
_COLOUR_VALAT: Final = Contract.BARVNI_VALAT
_LAST_RESORT: Final = options.TrumpDiscard.LAST_RESORT


@final
class Setup(Talk[Options, Contract, Carry]):
    """The public facts of a deal."""

    def copy(self) -> "Setup":
        new = Setup()
        self.copy_talk(new)
        return new

    def pledges(self) -> list[Pledged]:
        """Return the game and the announced bonuses, with their doubles."""
        return NO_PLEDGES if self.round is None else self.round.pledges


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# The auction and the call.


@final
class _Bidding(Bidding[Setup, Bid]):
    def __init__(self, auction: options.Auction) -> None:
        super().__init__(auction, options.BIDS)
        self._allowed: Final = auction.legal()
        self._contract: Final = auction.contract
        self._calls: Final = options.calls_king(auction.contract or _KLOP, auction.players)

    def legal(self, mover: Mover) -> tuple[Bid, ...]:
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


_NOT_KINGS: Final = cards.ALL_CARDS - KINGS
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
class _Taking(Stage[Setup, Take]):
    def legal(self, mover: Mover) -> tuple[Take, ...]:
        return _TAKES[: TALON_SIZE // mover.setup.played_for().exchange]

    def objection(self, mover: Mover, move: Take) -> Refusal | None:
        if move in (takes := self.legal(mover)):
            return None
        return Refusal("no-such-packet", "the talon is in {packets} packets", packets=len(takes))

    def apply(self, table: Table, seat: int, move: Take) -> None:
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
    choice.bar(KINGS, cards.NO_KINGS)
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
class _Raising(Stage[Setup, Bid]):
    def legal(self, mover: Mover) -> tuple[Bid, ...]:
        return _PASS, _COLOUR_VALAT

    def objection(self, mover: Mover, move: Bid) -> Refusal | None:
        if move in self.legal(mover):
            return None
        return Refusal("cannot-raise", "after the exchange, the only raise is to barvni valat")

    def apply(self, table: Table, seat: int, move: Bid) -> None:
        if move is not _PASS:
            table.setup.contract = move
        _open_announcements(table, seat)


# The announcements.

TOPICS: Final = {bonus: Topic(bonus, tuple(options.Kontra)) for bonus in Bonus}

_AFTER_VALAT: Final = Refusal(
    "valat-announced", "a valat has been announced, and nothing else counts"
)
_SIDE_UNKNOWN: Final = Refusal(
    "side-unknown", "you may double only a player who is surely an opponent"
)
_OWN_SIDE: Final[dict[object, Refusal]] = {
    bonus: Refusal("own-side", "the last word on {bonus} was your own side's", bonus=bonus)
    for bonus in Bonus
}


def _needs(card: Card) -> Refusal:
    bonus = PAGAT_ULTIMO if card is _PAGAT else KRALJ_ULTIMO
    sentence = "only the holder of {card} may announce {bonus}"
    return Refusal("needs-the-card", sentence, card=card, bonus=bonus)


_NEEDS: Final = {card: _needs(card) for card in KINGS | just(_PAGAT)}


def ultimo_card(bonus: object, called: Card | None) -> Card | None:
    """Return the card that *bonus* is about, if it is an ultimo."""
    return _PAGAT if bonus is PAGAT_ULTIMO else called if bonus is KRALJ_ULTIMO else None


def held_back(pledges: list[Pledged], called: Card | None) -> CardSet:
    """Return the cards that are announced for the last trick. A valat cancels those ultimos."""
    held = NOTHING
    for pledge in pledges:
        if pledge.bonus is VALAT:
            return NOTHING
        held |= just(ultimo_card(pledge.bonus, called))
    return held


def _set_aside(setup: Setup, bonus: object) -> bool:
    """Say whether an announced valat has replaced *bonus*. Such a valat is the last pledge."""
    return setup.so_far().pledges[-1].bonus is VALAT and bonus is not VALAT


@final
class _Announcing(Announcing[Setup]):
    """The round in one contract. A player may double only someone who is surely an opponent."""

    def __init__(self, contract: Contract, players: int) -> None:
        self._bonuses: Final = options.bonuses(contract, players)
        offered = [TOPICS[bonus] for bonus in self._bonuses]
        super().__init__(list(TOPICS.values()), offered, timed=False)

    def against_announcing(self, mover: Mover, hand: CardSet, topic: Topic) -> Refusal | None:
        if _set_aside(mover.setup, topic.bonus):
            return _AFTER_VALAT
        if mover.setup.index(topic) >= 0:
            return topic.already_announced
        card = ultimo_card(topic.bonus, mover.setup.called)
        return None if card is None or card in hand else _NEEDS[card]

    def against_doubling(self, mover: Mover, hand: CardSet, pledge: Pledged) -> Refusal | None:
        if _set_aside(mover.setup, pledge.bonus):
            return _AFTER_VALAT
        known, speakers = mover.setup.known(), (pledge.last_speaker, mover.seat)
        holds = self.has_called_card(mover, hand)
        if not known.lets_double(speakers, holds=holds, surely=False):
            return _OWN_SIDE[pledge.bonus]
        return None if known.lets_double(speakers, holds=holds, surely=True) else _SIDE_UNKNOWN

    def objection(self, mover: Mover, move: Word) -> Refusal | None:
        if move is not _PASS and _set_aside(mover.setup, move.bonus):
            return _AFTER_VALAT
        if isinstance(move, Announce) and move.bonus not in self._bonuses:
            sentence = "there is no {bonus} to announce in this {contract}"
            contract = mover.setup.contract
            return Refusal("no-such-bonus", sentence, bonus=move.bonus, contract=contract)
        return super().objection(mover, move)

    def apply(self, table: Table, seat: int, move: Word) -> None:
        super().apply(table, seat, move)
        if type(move) is _ANNOUNCE and move.bonus is KRALJ_ULTIMO:
            table.setup.partnership = table.setup.known().revealed(seat)

    def double(self, setup: Setup, seat: int, index: int) -> None:
        round = setup.so_far()
        speakers = round.pledges[index].last_speaker, seat
        setup.round = round.after_double(index)
        setup.partnership = setup.known().after_double(speakers, surely=True)

    def done(self, table: Table) -> None:
        _first_trick(table)


def _open_announcements(table: Table, taker: int) -> None:
    setup = table.setup
    if setup.rules.announcements:
        stage = _ANNOUNCING[setup.players][setup.played_for()]
        setup.open_round(setup.known(), [stage.game])
        table.ask(stage, taker)
    else:
        _first_trick(table)


_TIME_TO_TAKE: Final = time_to("it is time to take a packet of the talon")
_TIME_TO_RAISE: Final = time_to("it is time to raise to barvni valat, or pass")
_CALLING: Final = _Calling()
_TAKING: Final = _Taking(Phase.TALON, (Take,), _TIME_TO_TAKE)
_DISCARDING: Final = _Discarding()
_RAISING: Final = _Raising(Phase.CONFIRM, (Pass, Contract), _TIME_TO_RAISE)
_ANNOUNCING: Final = {
    players: {contract: _Announcing(contract, players) for contract in Contract}
    for players in (3, 4)
}


# The play.

_MOND_VALUE: Final = 21
_ONLY_PAGAT: Final = CardSet.parse("T1")
_STRENGTH: Final = options.PACK.strength
_NEGATIVE: Final = options.NEGATIVE
_ANY_ORDER: Final = options.TrulaTrick.ANY_ORDER
_IN_ORDER: Final = options.TrulaTrick.IN_ORDER


@final
class TarokPolicy(PlayPolicy):
    """Trick play in *contract*. The Pagat takes a trick that also has the Škis and the Mond."""

    def __init__(self, contract: Contract, trula: options.TrulaTrick, ultimo: CardSet) -> None:
        negative = contract in _NEGATIVE
        held = ultimo | _ONLY_PAGAT if negative else ultimo
        super().__init__(_STRENGTH, colour=contract is _COLOUR_VALAT, must_beat=negative, held=held)
        self._trula: Final = trula

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        # Only the Pagat beats the Škis with the Mond, but its holder must still follow suit.
        needs_pagat = self.must_beat and self._has_skis_and_mond(trick)
        if needs_pagat and has(following(hand, trick.led, False), PAGAT):
            return only(PAGAT)
        return super().playable(hand, trick)

    def winner(self, trick: Progress) -> i64:
        return trick.seat_of(PAGAT) if self._pagat_takes(trick) else trick.best_seat

    def _has_skis_and_mond(self, trick: Progress) -> bool:
        if not (has(trick.tabled, FOOL) and has(trick.tabled, _MOND_VALUE)):
            return False
        return self._trula is not _IN_ORDER or _before(trick, _MOND_VALUE, FOOL)

    def _pagat_takes(self, trick: Progress) -> bool:
        if not (has(trick.tabled, PAGAT) and self._has_skis_and_mond(trick)):
            return False
        if self.colour and not is_trump(trick.led):
            return False
        last = _before(trick, FOOL, PAGAT) and _before(trick, _MOND_VALUE, PAGAT)
        return last or self._trula is _ANY_ORDER


def _before(trick: Progress, one: i64, other: i64) -> bool:
    """Say whether *one* card of the trick was played before the *other*."""
    place: i64 = 0
    while trick.card_at(place) != one and trick.card_at(place) != other:
        place += 1
    return trick.card_at(place) == one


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


# The count.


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
    return cards.whole_points(_WORTH.count(pile, 3))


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
    winners = ATTACK if among(last.winner, attack) else DEFENCE
    if last.player_of(setup.called) is not None:
        count.kralj_ultimo = winners
    if (seat := last.player_of(_PAGAT)) is not None:
        side = side_of(seat, taker, count.partner)
        count.pagat_ultimo = side if last.won_by(_PAGAT) else other_side(side)
    if not lost or table.won(attack) == 0:
        count.valat = winners


def _side_with(wanted: CardSet, attack: CardSet, defence: CardSet) -> Side | None:
    return ATTACK if wanted <= attack else DEFENCE if wanted <= defence else None


@final
class Slovenian(Game[Setup]):
    """Slovenian Tarok under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup())
        self._first_bid: Final = _Bidding(options.open_auction(rules, compulsory_klop=False))
        self._first_bid_in_klop: Final = _Bidding(options.open_auction(rules, compulsory_klop=True))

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
