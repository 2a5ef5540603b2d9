"""A deal of Cego: the cards that a bid needs, the exchange, the play and the score. Compiled."""

from typing import Final, TypeAlias, final

from mypy_extensions import i64

from tarot.cards import Card, Suit
from tarot.cards.core import SUIT_CARDS, CardSet
from tarot.games.cego import options
from tarot.games.cego.auction import BIDS, Auction, Bid
from tarot.games.cego.options import PLAYERS, Contract, Ledger, Options
from tarot.messages import Message, Refusal
from tarot.tricks.core import masks, public, sheet, table
from tarot.tricks.core.cards import ALL_CARDS, NOTHING, TRUMPS_AND_FOOL, Choice, count_among, just
from tarot.tricks.core.masks import NONE, PAGAT, Masks, Seats, alone, common, has, only, same_suit
from tarot.tricks.core.policy import PlayPolicy, Progress
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import EVERY_SHOW, Bidding, Choosing, Discarding, time_to
from tarot.tricks.core.table import Game
from tarot.tricks.types import Phase, Show
from tarot.words import Teller

PACK_POINTS: Final = 79
TARGET: Final = 40

GEISS: Final = Card.TRUMP_1
_RAEUBER: Final = Contract.RAEUBER
_ZWEI_LEERE: Final = Contract.ZWEI_LEERE
_ZWEI_VERSCHIEDENE: Final = Contract.ZWEI_VERSCHIEDENE
_KLEINER_MANN: Final = Contract.KLEINER_MANN
_ULTIMO: Final = Contract.ULTIMO
_TAKER_ONLY: Final = Ledger.TAKER_ONLY
_STRENGTH: Final = options.PACK.strength
_WORTH: Final = options.PACK._worth
_BLANKS: Final = options.BLANKS

SUITS: Final = [options.PACK.cards.of_suit(suit) for suit in Suit]
NEED_GEISS: Final = (_KLEINER_MANN, _ULTIMO)
# The tricks that make a Piccolo and a Bettel.
TRICKS: Final = {Contract.PICCOLO: 1, Contract.BETTEL: 0}


@final
class Setup(public.Setup[Options, Contract, None]):
    """The public facts of a deal."""

    gegensolo: bool = False
    # The cards that the taker has shown.
    kept: CardSet = NOTHING

    def copy(self) -> "Setup":
        new = Setup()
        new.gegensolo, new.kept = self.gegensolo, self.kept
        return new


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# The auction.


def suffices(cards: CardSet, contract: Contract) -> bool:
    """Say whether *cards* include what *contract* needs. A court may stand in for a blank."""
    if contract is _KLEINER_MANN or contract is _ULTIMO:
        return GEISS in cards
    longest = suits = 0
    for suit in SUITS:
        length = count_among(cards, suit)
        longest, suits = max(longest, length), suits + int(length > 0)
    return (suits if contract is _ZWEI_VERSCHIEDENE else longest) >= contract.shows


def against_bid(auction: Auction, bid: Bid, hand: CardSet) -> Refusal | None:
    """Return the rule against a *bid* from *hand*, if there is one."""
    refusal, contract = auction.objection(bid), auction.contract_of(bid)
    if refusal is not None or contract is None or suffices(hand, contract):
        return refusal
    if contract in NEED_GEISS:
        return Refusal("lacks-cards", "for {bid} you must hold {card}", bid=contract, card=GEISS)
    if contract is _ZWEI_VERSCHIEDENE:
        return Refusal("lacks-cards", "for {bid} you must hold cards of two suits", bid=contract)
    if contract is _ZWEI_LEERE:
        return Refusal("lacks-cards", "for {bid} you must hold two cards of one suit", bid=contract)
    return Refusal("lacks-cards", "for {bid} you must hold a suit card", bid=contract)


def bids_of(auction: Auction, hand: CardSet) -> tuple[Bid, ...]:
    """Return what the seat on turn may say with *hand*."""
    if auction.over:
        return ()
    return tuple([bid for bid in BIDS if against_bid(auction, bid, hand) is None])


@final
class _Bidding(Bidding[Setup, Bid]):
    def __init__(self, auction: Auction) -> None:
        super().__init__(auction, BIDS)
        self.auction: Final = auction
        self._contract: Final = auction.contract
        self._holder: Final = auction.holder
        self._gegensolo: Final = auction.gegensolo
        self._needing_cards: Final = auction.needing_cards()
        self._with_the_cards: Final = bids_of(auction, ALL_CARDS)
        self._without: Final = bids_of(auction, NOTHING)

    def legal(self, mover: Mover) -> tuple[Bid, ...]:
        if self._needing_cards is None or suffices(mover.hand, self._needing_cards):
            return self._with_the_cards
        return self._without

    def objection(self, mover: Mover, move: Bid) -> Refusal | None:
        return against_bid(self.auction, move, mover.hand)

    def close(self, table: Table, seat: int) -> None:
        setup = table.setup
        taker = setup.taker = setup.after(setup.forehand, self._holder)
        setup.contract, setup.gegensolo = self._contract, self._gegensolo
        if not setup.played_for().rung:
            _first_trick(table, taker)
        elif setup.played_for().shows:
            table.ask(_SHOWING, taker)
        else:
            table.ask(_LAYING_AWAY, taker)


# The exchange with the blind.

_ONLY_GEISS: Final = Refusal("must-show-geiss", "the card to show and keep is {card}", card=GEISS)
_NOT_TWICE: Final = Refusal("already-shown", "you have shown that card already")
_NO_TRUMPS: Final = Refusal("must-show-blank", "you must show a suit card, not a trump")
_NO_COURTS: Final = Refusal(
    "must-show-blank", "you may show a court card only if you lack the pip cards"
)
_ONE_SUIT: Final = Refusal("must-show-one-suit", "you must show two blanks of one suit")
_TWO_SUITS: Final = Refusal("must-show-two-suits", "you must show two blanks of different suits")
_KEEP_SHOWN: Final = Refusal("cannot-discard-shown", "a card that you have shown must be kept")
_LOWEST: Final = Refusal("must-discard-trump", "you must discard your lowest trump, face up")
_HIGHEST: Final = Refusal("must-discard-trump", "you must discard your highest trump, face up")
_TRUMPS_DOWN: Final = [card for card in options.PACK.order if card in TRUMPS_AND_FOOL]
_TRUMPS_UP: Final = _TRUMPS_DOWN[::-1]
_NONE_DUE: Final[list[Card]] = []


def _suits_of(cards: CardSet) -> CardSet:
    """Return the whole of each suit that has one of *cards*."""
    found = NOTHING
    for suit in SUITS:
        if count_among(cards, suit):
            found |= suit
    return found


def bar_shows(choice: Choice, contract: Contract, shown: CardSet) -> None:
    """Bar what may not be shown next from a hand, which still has the cards *shown* so far."""
    if contract is _KLEINER_MANN:
        choice.bar(ALL_CARDS - just(GEISS), _ONLY_GEISS)
        return
    hand = choice.left
    choice.bar(shown, _NOT_TWICE)
    choice.bar(TRUMPS_AND_FOOL, _NO_TRUMPS)
    if suffices(hand & _BLANKS, contract):
        hand &= _BLANKS
        choice.bar(SUIT_CARDS - _BLANKS, _NO_COURTS)
    if contract is _ZWEI_VERSCHIEDENE:
        choice.bar(_suits_of(shown), _TWO_SUITS)
    elif contract is _ZWEI_LEERE:
        for suit in SUITS:
            if count_among(hand, suit) < 2 or not shown <= suit:
                choice.bar(suit, _ONE_SUIT)


def trumps_in_order_due(contract: Contract) -> list[Card]:
    """List the trumps so that the first one held must be discarded. Empty if none must be."""
    if contract is _ZWEI_LEERE:
        return _TRUMPS_UP
    return _TRUMPS_DOWN if contract is _ZWEI_VERSCHIEDENE else _NONE_DUE


def bar_discards(choice: Choice, contract: Contract, shown: CardSet, drawn: bool) -> None:
    """Bar what may not be discarded next from a hand; with *drawn*, the blind is in it."""
    if drawn:
        hand = choice.left
        for trump in trumps_in_order_due(contract):
            if trump in hand:
                choice.bar(hand - just(trump), _LOWEST if contract is _ZWEI_LEERE else _HIGHEST)
                return
    choice.bar(shown, _KEEP_SHOWN)


@final
class _Showing(Choosing[Setup, Show]):
    def bar(self, mover: Mover, choice: Choice) -> None:
        bar_shows(choice, mover.setup.played_for(), mover.setup.kept)

    def apply(self, table: Table, seat: int, move: Show) -> None:
        table.setup.kept |= just(move.card)
        if len(table.setup.kept) == table.setup.played_for().shows:
            table.ask(_LAYING_AWAY, seat)


@final
class _LayingAway(Discarding[Setup]):
    """The taker discards all but the cards that he keeps, and then takes the blind."""

    def bar(self, mover: Mover, choice: Choice) -> None:
        bar_discards(choice, mover.setup.played_for(), mover.setup.kept, False)

    def keeps(self, table: Table) -> int:
        return table.setup.played_for().keeps

    def done(self, table: Table, seat: int) -> None:
        table.draw_all(seat)
        if len(table.hand_of(seat)) > table.game.hand_size:
            table.ask(_DISCARDING, seat)
        else:
            _first_trick(table, seat)


@final
class _Discarding(Discarding[Setup]):
    def bar(self, mover: Mover, choice: Choice) -> None:
        bar_discards(choice, mover.setup.played_for(), mover.setup.kept, True)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return len(trumps_in_order_due(setup.played_for())) > 0

    def done(self, table: Table, seat: int) -> None:
        _first_trick(table, seat)


_TIME_TO_SHOW: Final = time_to("it is time to show a card that you keep")
_SHOWING: Final = _Showing(Phase.SHOW, (Show,), _TIME_TO_SHOW, EVERY_SHOW)
_LAYING_AWAY: Final = _LayingAway()
_DISCARDING: Final = _Discarding()


# The play.


@final
class _UltimoPolicy(PlayPolicy):
    def next_leader(self, trick: Progress, winner: i64) -> i64:
        """End the play with the trick in which the 1 falls."""
        return i64(NONE) if has(trick.tabled, PAGAT) else winner


@final
class LeadPolicy(PlayPolicy):
    """Compulsory leads: the taker leads one of the cards *due* to each of the first *leads* tricks.

    A suit card led in this way is *powerless*: it ranks below the rest of its suit. The 1 needs no
    such rule, since it is the lowest trump and some defender always has a trump.
    """

    def __init__(self, leads: i64, due: Masks, powerless: Masks) -> None:
        super().__init__(_STRENGTH)
        self._leads: Final = leads
        self._due: Final = due
        self._powerless: Final = powerless

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        return common(hand, self._due) if self._is_due(trick) else super().playable(hand, trick)

    def before(self, card: i64, trick: Progress) -> PlayPolicy:
        if self._is_due(trick) and not masks.is_trump(card):
            return LeadPolicy(self._leads, self._due, only(card))
        return self

    def beats(self, card: i64, best: i64) -> bool:
        if best != NONE and same_suit(card, best):
            if has(self._powerless, card):
                return False
            if has(self._powerless, best):
                return True
        return super().beats(card, best)

    def winner(self, trick: Progress) -> i64:
        """Return the next seat if nobody could follow or trump a powerless lead."""
        return (trick.leader + 1) % PLAYERS if has(self._powerless, trick.best) else trick.best_seat

    def next_leader(self, trick: Progress, winner: i64) -> i64:
        """Return the taker again while he owes a lead."""
        return trick.leader if trick.number + 1 < self._leads else winner

    def _is_due(self, trick: Progress) -> bool:
        return trick.size == 0 and trick.number < self._leads


PLAIN: Final = PlayPolicy(_STRENGTH)
_FOR_ULTIMO: Final[PlayPolicy] = _UltimoPolicy(_STRENGTH)
# In these contracts the shown cards themselves must be led. In the rest, their suit is enough.
EXACT_LEADS: Final = (_ZWEI_VERSCHIEDENE, _KLEINER_MANN)


def policy_of(contract: Contract, shown: CardSet) -> PlayPolicy:
    """Return the rules of trick play in *contract*, whose taker has *shown* these cards."""
    if not contract.shows:
        return _FOR_ULTIMO if contract is _ULTIMO else PLAIN
    due = shown if contract in EXACT_LEADS else _suits_of(shown)
    return LeadPolicy(contract.shows, due._masks, masks.no_cards())


def _first_trick(table: Table, taker: int) -> None:
    contract = table.setup.played_for()
    if contract in TRICKS:
        table.stop_after(alone(taker), TRICKS[contract])
    table.open_play(policy_of(contract, table.setup.kept), taker)


# The score.

_FIXED: Final = {_RAEUBER: 40, _ULTIMO: 80, Contract.PICCOLO: 40, Contract.BETTEL: 30}
_STEP: Final = 5


def points_of(pile: CardSet) -> int:
    """Count a pile in pairs: each pair counts its values - 1."""
    return _WORTH.count(pile, 2) // 2


@final
class Count(sheet.Count[Options]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    contract: Contract
    taker: int
    points: int | None = None
    trickless: bool = False
    gegensolo: bool = False
    tricks: int | None = None
    ultimo: bool | None = None
    piles: tuple[int, ...] | None = None

    def made(self) -> bool:
        """Say whether the taker has won, outside Räuber."""
        if self.points is not None:
            return self.points >= TARGET and not self.trickless
        return bool(self.ultimo) if self.tricks is None else self.tricks == TRICKS[self.contract]

    def steps(self) -> int | None:
        """Return (40 - the losers' points) / 5, rounded up."""
        if self.points is None:
            return None
        losers = PACK_POINTS - self.points if self.made() else 0 if self.trickless else self.points
        return (TARGET - losers + _STEP - 1) // _STEP

    def value(self, sheet: Sheet) -> int:
        """Return what the deal is worth to each opponent."""
        if (steps := self.steps()) is None:
            # A forehand who loses his own Räuber pays double.
            double = self.piles is not None and self._losers(self.piles) == alone(self.taker)
            return sheet.times(_FIXED[self.contract], 2 if double else 1, "forehand lost")
        solo = 2 if self.made() else 1
        factor = self.contract.rung + int(self.gegensolo) or solo
        why: object = self.contract
        sheet.start(steps, "steps" if steps > 1 else "step")
        if self.gegensolo and sheet.teller is not None:
            why = Message("{contract}, plus 1 as a Gegensolo", contract=why)
        exact = sheet.times(sheet.times(steps, _STEP, "for each step"), factor, why)
        return sheet.rounded(exact, exact + -exact % 10)

    def _tell(self, teller: Teller, side: Seats) -> None:
        teller.whose(side, self.made())
        if self.points is not None:
            teller.took(side, self.points, PACK_POINTS, TARGET)
            if self.trickless:
                teller.fact("{players} won no trick, which counts as no points.", side)
            teller.fact("The steps are (40 - the losers' points) / 5, rounded up.")
        elif self.tricks is not None:
            teller.tricks(side, self.tricks, TRICKS[self.contract])
        else:
            teller.fact("{players} had to win the last trick with {card}.", side, card=GEISS)

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write the one line of a deal."""
        side = alone(self.taker) if self.piles is None else self._losers(self.piles)
        if self.piles is not None:
            sheet.most_points(self.piles, side)
        elif sheet.teller is not None:
            self._tell(sheet.teller, side)
        gain = self.value(sheet) * (1 if self.piles is None and self.made() else -1)
        if rules.ledger is _TAKER_ONLY:
            sheet.give(self.contract, gain, side)
        else:
            seats = int(masks.how_many(side))
            sheet.split(self.contract, side, gain * (PLAYERS - seats), -gain * seats)

    def _losers(self, piles: tuple[int, ...]) -> Seats:
        """Return the seats with the most points in Räuber. If forehand is one, he alone loses."""
        most = max(piles)
        return alone(self.taker) if piles[self.taker] == most else masks.seats_with(piles, most)


@final
class Cego(Game[Setup]):
    """Cego under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup(), each_alone=_RAEUBER)
        self._first_bid: Final = _Bidding(Auction(rules.ultimo_over_solo, rules.raeuber))

    def begin(self, table: Table) -> None:
        self._first_bid.open(table)

    def count(self, table: Table) -> Count:
        contract, taker, count = table.setup.played_for(), table.setup.declarer(), Count()
        count.contract, count.taker, count.gegensolo = contract, taker, table.setup.gegensolo
        if contract is _RAEUBER:
            count.piles = tuple([points_of(pile) for pile in table.piles()])
        elif contract is _ULTIMO:
            count.ultimo = table.number == self.hand_size and table.wins(GEISS) is not None
        elif contract in TRICKS:
            count.tricks = table.won(alone(taker))
        else:
            won = table.pile(alone(taker))
            count.points = points_of(won | table.discard_of(taker) | table.left_in_talon())
            count.trickless = not won
        return count
