"""A deal of French Tarot: its stages in their order, its count, and the sides. Compiled."""

from typing import Final, TypeAlias, cast, final

from tarot.cards import Card, Rank
from tarot.cards.core import SUIT_CARDS, TRUMPS, CardSet
from tarot.games.french import options
from tarot.games.french.core.play import Policy, keeps_last_excuse
from tarot.games.french.core.scoring import Count, Tariff
from tarot.games.french.options import Contract, Handful, Misere, Options, Slam
from tarot.messages import NOT_IN_HAND, Refusal
from tarot.tricks.core import cards, partners, public, stages, table
from tarot.tricks.core.cards import ALL_CARDS, KINGS, NOTHING, TRUMPS_AND_FOOL, Choice, count_among
from tarot.tricks.core.masks import NONE, among, team
from tarot.tricks.core.public import Sight
from tarot.tricks.core.table import Game, Stage
from tarot.tricks.types import Pass, Phase, Show

OUDLERS: Final = cards.TRULL
COURTS: Final = ALL_CARDS.of_rank(Rank.JACK, Rank.KNIGHT, Rank.QUEEN, Rank.KING)

_EXCUSE: Final = Card.EXCUSE
_PETIT: Final = Card.TRUMP_1
_PASS: Final = Pass.PASS
_GARDE_CONTRE: Final = Contract.GARDE_CONTRE
_ANNOUNCE: Final = Slam.ANNOUNCE
_FORCED: Final = options.TrumpDiscard.FORCED
_TAKER_LEADS: Final = options.FirstLead.TAKER
_WORTH: Final = options.PACK._worth


@final
class Setup(public.Setup[Options, Contract, None]):
    """The public facts of a deal."""

    petit_sec: int | None = None
    # The highest bid so far, and its seat.
    highest: Contract | None = None
    bidder: int = 0
    slam: Slam | None = None
    # Each handful and misère with its seat, and the cards shown so far in the latest handful.
    declared: tuple[tuple[int, Handful | Misere], ...] = ()
    shown: CardSet = NOTHING

    def copy(self) -> "Setup":
        new = Setup()
        new.highest, new.bidder, new.slam = self.highest, self.bidder, self.slam
        new.petit_sec, new.declared, new.shown = self.petit_sec, self.declared, self.shown
        return new

    def agrees(self, other: object) -> bool:
        """Say whether the same seat has a petit sec, or none has, in another deal."""
        return isinstance(other, Setup) and self.petit_sec == other.petit_sec


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


def _go_on(table: Table) -> None:
    cast("French", table.game).prepare(table)


# The auction.


def is_petit_sec(hand: CardSet) -> bool:
    """Say whether *hand* has the Petit, no other trump and no Excuse."""
    return count_among(hand, TRUMPS_AND_FOOL) == 1 and _PETIT in hand


def bids_over(highest: Contract | None, rules: Options) -> tuple[Contract, ...]:
    """Return the contracts that may be bid over *highest*."""
    return rules.contracts if highest is None else rules.contracts[rules.level(highest) + 1 :]


@final
class _Bidding(Stage[Setup, Pass | Contract]):
    """Each seat speaks once, and the dealer last."""

    def __init__(self, rules: Options) -> None:
        super().__init__(Phase.AUCTION, (Pass, Contract), stages.TIME_TO_BID)
        self._bids: Final[dict[Contract | None, tuple[Pass | Contract, ...]]] = {
            highest: (_PASS, *bids_over(highest, rules)) for highest in [None, *rules.contracts]
        }

    def legal(self, mover: Mover) -> tuple[Pass | Contract, ...]:
        return self._bids[mover.setup.highest]

    def objection(self, mover: Mover, move: Pass | Contract) -> Refusal | None:
        if move in self.legal(mover):
            return None
        sentence = "you must bid higher than {highest}, or pass"
        return Refusal("bid-too-low", sentence, highest=mover.setup.highest)

    def apply(self, table: Table, seat: int, move: Pass | Contract) -> None:
        setup = table.setup
        if move is not _PASS:
            setup.highest, setup.bidder = move, seat
        if seat != setup.dealer:
            table.ask(self, setup.after(seat))
        elif setup.highest is None:
            table.throw_in()
        else:
            setup.contract, setup.taker = setup.highest, setup.bidder
            _go_on(table)


# The call.

_KING_FIRST: Final = options.Calling.KING_FIRST
_ANY_CARD: Final = options.Calling.ANY_CARD
_LOWER_COURTS: Final = [ALL_CARDS.of_rank(rank) for rank in (Rank.QUEEN, Rank.KNIGHT, Rank.JACK)]
_CANNOT_CALL: Final = {
    _KING_FIRST: Refusal(
        "cannot-call",
        "you must call a king; a queen needs all four kings in your hand, "
        "a knight all the queens too, and a jack all the knights too",
    ),
    options.Calling.KING_ONLY: Refusal("cannot-call", "you must call a king"),
    _ANY_CARD: Refusal("cannot-call", "you must call a suit card"),
}


def callable_cards(hand: CardSet, rules: Options) -> CardSet:
    """Return the cards that a taker with *hand* may call."""
    if rules.call is _ANY_CARD:
        return SUIT_CARDS
    allowed = KINGS
    for rank in _LOWER_COURTS:
        if rules.call is not _KING_FIRST or count_among(hand, allowed) < len(allowed):
            break
        allowed |= rank
    return allowed


def shown_by_call(called: Card, rules: Options) -> CardSet:
    """Return the cards that the taker must hold in order to call *called*."""
    held = NOTHING
    if rules.call is _KING_FIRST and called in COURTS:
        for courts in (KINGS, *_LOWER_COURTS):
            if called in courts:
                break
            held |= courts
    return held


@final
class _Calling(stages.Calling[Setup]):
    def bar(self, mover: Mover, choice: Choice) -> None:
        rules = mover.setup.rules
        choice.bar(ALL_CARDS - callable_cards(mover.hand, rules), _CANNOT_CALL[rules.call])

    def done(self, table: Table, seat: int) -> None:
        _go_on(table)


# The discard.

# What may always go into the discard.
PLAIN_DISCARDS: Final = SUIT_CARDS - KINGS

_NO_OUDLERS: Final = Refusal("cannot-discard-oudler", "an oudler may never be discarded")
_NO_TRUMPS: Final = Refusal(
    "cannot-discard-trump", "a trump may be discarded only when there are too few other cards"
)


def bar_discards(choice: Choice, hand: CardSet, wanted: int, rules: Options) -> None:
    """Bar what may not be discarded next from *hand*, when *wanted* more cards must go."""
    choice.bar(KINGS, cards.NO_KINGS)
    choice.bar(OUDLERS, _NO_OUDLERS)
    if rules.trump_discard is _FORCED and count_among(hand, PLAIN_DISCARDS) >= wanted:
        choice.bar(TRUMPS, _NO_TRUMPS)


def face_up(discard: CardSet, rules: Options) -> CardSet:
    """Return the part of *discard* that everyone sees: its forced trumps."""
    return discard & TRUMPS if rules.trump_discard is _FORCED else NOTHING


@final
class _Discarding(stages.Discarding[Setup]):
    def __init__(self, rules: Options) -> None:
        super().__init__()
        self._hand_size: Final = rules.hand_size
        self._face_up: Final = face_up(ALL_CARDS, rules)

    def bar(self, mover: Mover, choice: Choice) -> None:
        hand = mover.hand
        bar_discards(choice, hand, len(hand) - self._hand_size, mover.setup.rules)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return card in self._face_up

    def done(self, table: Table, seat: int) -> None:
        _go_on(table)


# The slam.

_TIME_FOR_SLAM: Final = stages.time_to("it is time to say whether you announce a slam")


@final
class _Announcing(Stage[Setup, Slam]):
    def legal(self, mover: Mover) -> tuple[Slam, ...]:
        return self.moves

    def apply(self, table: Table, seat: int, move: Slam) -> None:
        table.setup.slam = move
        _go_on(table)


def first_leader(rules: Options, dealer: int, taker: int, *, slam: bool) -> int:
    """Return the seat that leads to the first trick; *slam* is whether one was announced."""
    return taker if slam or rules.first_lead is _TAKER_LEADS else (dealer + 1) % rules.players


# The first trick: handfuls and misères.

MISERE_LACKS: Final = {Misere.TRUMPS: TRUMPS_AND_FOOL, Misere.COURTS: COURTS}

_ONE_HANDFUL: Final = Refusal("already-declared", "you may declare only one handful")
_DECLARED: Final = Refusal("already-declared", "you have already declared it")
_NOT_A_TRUMP: Final = Refusal("not-a-trump", "a handful is made of trumps")
_SHOWN: Final = Refusal("already-shown", "you have shown it already")
_HAND_FIRST: Final = Refusal(
    "must-show-hand", "you may show a discarded trump only if your hand has too few"
)
_EXCUSE_LAST: Final = Refusal(
    "excuse-hides-trump", "the Excuse may be shown only if no trump stays hidden"
)


def handful_trumps(hand: CardSet, discard: CardSet, rules: Options) -> int:
    """Return how many cards a seat has for a handful. The Excuse and forced trumps count."""
    return count_among(hand, TRUMPS_AND_FOOL) + len(face_up(discard, rules))


def has_misere(hand: CardSet, misere: Misere) -> bool:
    """Say whether *hand* has none of the cards that rule out *misere*."""
    return not cards.has_any(hand, MISERE_LACKS[misere])


def bar_shows(choice: Choice, hand: CardSet, size: int, shown: CardSet, forced: CardSet) -> None:
    """Bar what may not be shown next in a handful of *size*; *forced* are discarded trumps."""
    choice.bar(SUIT_CARDS, _NOT_A_TRUMP)
    choice.bar(shown, _SHOWN)
    if count_among(hand | shown, TRUMPS_AND_FOOL) >= size:
        choice.bar(forced, _HAND_FIRST)
    choice.bar(ALL_CARDS - hand - forced, NOT_IN_HAND)
    if count_among(hand, TRUMPS) >= size:
        choice.bar(cards.just(_EXCUSE), _EXCUSE_LAST)


@final
class _FirstTrick(Stage[Setup, Handful | Misere]):
    """A seat may declare just before its first card."""

    def __init__(self, rules: Options) -> None:
        super().__init__(Phase.PLAY, (Card, Handful, Misere), stages.TIME_TO_PLAY)
        handfuls = list(Handful) if rules.handfuls is options.Handfuls.SHOWN else []
        self._handfuls: Final = [(each, rules.handful_size(each)) for each in handfuls]
        self._miseres: Final = [] if rules.misere is options.MiserePayment.NONE else list(Misere)
        self._showing: Final = {each: _Showing(size, self) for each, size in self._handfuls}

    def legal(self, mover: Mover) -> tuple[Handful | Misere, ...]:
        hand = mover.hand
        trumps = handful_trumps(hand, mover.own_discard, mover.setup.rules)
        offers: tuple[Handful | Misere, ...] = ()
        for handful, size in self._handfuls:
            if trumps >= size and _repeats(mover, handful) is None:
                offers = (*offers, handful)
        for misere in self._miseres:
            if has_misere(hand, misere) and _repeats(mover, misere) is None:
                offers = (*offers, misere)
        return offers

    def objection(self, mover: Mover, move: Handful | Misere) -> Refusal | None:
        if move in self.legal(mover):
            return None
        if (refusal := _repeats(mover, move)) is not None:
            return refusal
        if isinstance(move, Misere):
            return Refusal("no-misere", "you hold {cards}", cards=mover.hand & MISERE_LACKS[move])
        sentence = "you need {trumps} trumps, counting the Excuse as one"
        return Refusal("too-few-trumps", sentence, trumps=mover.setup.rules.handful_size(move))

    def apply(self, table: Table, seat: int, move: Handful | Misere) -> None:
        table.setup.declared = (*table.setup.declared, (seat, move))
        if isinstance(move, Handful):
            table.setup.shown = NOTHING
            table.ask(self._showing[move], seat)

    def after_card(self, table: Table) -> "_FirstTrick | None":
        return None if table.number else self


def _repeats(mover: Mover, move: Handful | Misere) -> Refusal | None:
    for seat, earlier in mover.setup.declared:
        if seat == mover.seat and isinstance(move, Handful) and isinstance(earlier, Handful):
            return _ONE_HANDFUL
        if seat == mover.seat and move is earlier:
            return _DECLARED
    return None


@final
class _Showing(stages.Choosing[Setup, Show]):
    """A seat shows a handful of *size* cards, one at a time, and *then* returns to the trick."""

    def __init__(self, size: int, then: _FirstTrick) -> None:
        prompt = stages.time_to("it is time to finish showing your handful")
        super().__init__(Phase.SHOW, (Show,), prompt, stages.EVERY_SHOW)
        self._size: Final = size
        self._then: Final = then

    def offered(self, mover: Mover) -> CardSet:
        return ALL_CARDS

    def bar(self, mover: Mover, choice: Choice) -> None:
        forced = face_up(mover.own_discard, mover.setup.rules)
        bar_shows(choice, mover.hand, self._size, mover.setup.shown, forced)

    def apply(self, table: Table, seat: int, move: Show) -> None:
        table.setup.shown |= cards.just(move.card)
        if len(table.setup.shown) == self._size:
            table.ask(self._then, seat)


# The count.


def aside(table: Table) -> CardSet:
    """Return the cards out of play that count for the attack: the discard, or an untaken dog."""
    if table.setup.contract is _GARDE_CONTRE:
        return NOTHING
    return table.all_discards() | table.left_in_talon()


def _count_tricks(table: Table, count: Count) -> None:
    """Fill in the points, the oudlers, the slam and petit au bout."""
    last, attack = table.last, count.attackers
    assert last is not None
    won, pile, out_of_play = table.won(attack), table.pile(attack), aside(table)
    count.slam = partners.DEFENCE if won == 0 else partners.ATTACK if won == table.number else None

    if last.excused != NONE:
        side = count.side_of(last.excused)
        won_trick = among(last.winner, attack) == among(last.excused, attack)
        if not keeps_last_excuse(table.setup.rules.last_excuse, won_trick, count.slam is side):
            pile ^= cards.just(_EXCUSE)
    pile |= out_of_play
    # A side that keeps the Excuse gives a low card for it, so each side has whole tricks of cards.
    size = won * int(table.players) + len(out_of_play)
    count.counted(size + 2 * _WORTH.surplus(pile), count_among(pile, OUDLERS))

    # If the Excuse wins the last trick, a Petit in the trick before is au bout.
    petit = table.trick_with(_PETIT)
    if petit is not None and (petit is last or (petit is last.previous and last.won_by(_EXCUSE))):
        count.petit_au_bout = count.side_of(petit.winner)


@final
class French(Game[Setup]):
    """French Tarot under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup())
        self.shows_all = False
        self._last_excuse: Final = rules.last_excuse
        self._tariff: Final = Tariff(rules)
        self._voids_petit_sec: Final = rules.petit_sec is options.PetitSec.VOID
        self._has_call: Final = rules.has_call
        self._calls_first: Final = rules.call_time is options.CallTime.BEFORE_DOG
        self._has_slams: Final = rules.slams is options.Slams.SCORED
        self._bans_lead: Final = rules.lead_ban is options.LeadBan.CALLED_SUIT
        self._bidding: Final = _Bidding(rules)
        self._calling: Final = _Calling(stages.time_to("it is time to call a partner"))
        self._discarding: Final = _Discarding(rules)
        self._announcing: Final = _Announcing(Phase.SLAM, (Slam,), _TIME_FOR_SLAM, tuple(Slam))
        self._first_trick: Final = _FirstTrick(rules)

    def begin(self, table: Table) -> None:
        """Ask forehand to bid, unless a petit sec makes the deal void."""
        seat = table.holder(_PETIT)
        if self._voids_petit_sec and seat is not None and is_petit_sec(table.hand_of(seat)):
            table.setup.petit_sec = seat
            table.throw_in()
        else:
            table.ask(self._bidding, table.setup.forehand)

    def prepare(self, table: Table) -> None:
        """Ask for the first step that the taker has yet to take: call, discard, slam, then play."""
        setup, taker = table.setup, table.setup.declarer()
        must_call = self._has_call and setup.called is None
        dog_waits = must_call and self._calls_first
        if not setup.turned and not dog_waits and setup.played_for().takes_dog:
            table.turn_up(0, self.talon_size)
            table.draw_all(taker)
        if must_call:
            table.ask(self._calling, taker)
        elif setup.turned and not setup.discards:
            table.ask(self._discarding, taker)
        elif self._has_slams and setup.slam is None:
            table.ask(self._announcing, taker)
        else:
            leader = first_leader(setup.rules, setup.dealer, taker, slam=setup.slam is _ANNOUNCE)
            table.open_play(self.policy(taker, table.partner(), setup.called), leader)
            table.ask(self._first_trick, leader)

    def policy(self, taker: int, partner: int | None, called: Card | None) -> Policy:
        """Return the rules of play for these sides and this call."""
        banned_by = called if self._bans_lead else None
        return Policy(self.hand_size, self._last_excuse, team(taker, partner), banned_by)

    def terms(self, table: Table) -> Count:
        """Return the part of the count that is settled before the cards are counted."""
        setup, count = table.setup, Count(self._tariff)
        count.contract, count.taker = setup.played_for(), setup.declarer()
        count.partner, count.slam_announced = table.partner(), setup.slam is _ANNOUNCE
        for seat, move in setup.declared:
            if isinstance(move, Handful):
                count.handfuls = (*count.handfuls, move)
            else:
                count.miseres = (*count.miseres, seat)
        return count

    def count(self, table: Table) -> Count:
        count = self.terms(table)
        _count_tricks(table, count)
        return count

    def talon_as_shown(self, talon: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
        """Return the dog in pack order: it is turned all at once."""
        return tuple(CardSet(cast("tuple[Card, ...]", talon)))

    def sides(self, table: Table) -> partners.Sides:
        """Return each seat's side; None until the auction and the call settle it."""
        taker = table.setup.taker
        if taker is not None and self._has_call and table.setup.called is None:
            return partners.known_sides(self.players, taker, self._anyone(taker))
        return super().sides(table)

    def suspects(self, sight: Sight[Setup]) -> partners.Suspects:
        """Return the seats that may be the taker's partner, as far as one seat knows."""
        taker, called = sight.setup.taker, sight.setup.called
        if taker is None or not self._has_call:
            return partners.ALONE
        if called is None:
            return self._anyone(taker)
        if isinstance(sight.count, Count):
            return (sight.count.partner,)
        if called in sight.seen.talon or sight.discarder_of(called) is not None:
            return partners.ALONE
        return partners.Partnership(taker, self._anyone(taker)).seen_by(sight, called).suspects

    def inferred(self, sight: Sight[Setup]) -> CardSet:
        """Return the cards that a call or a petit sec reveals; at the end, the discard."""
        setup = sight.setup
        if sight.count is not None:
            return self.pack - sight.played()
        if setup.called is not None:
            return shown_by_call(setup.called, setup.rules)
        return NOTHING if setup.petit_sec is None else cards.just(_PETIT)

    def _anyone(self, taker: int) -> partners.Suspects:
        return tuple([partners.partner_of(taker, seat) for seat in range(int(self.players))])
