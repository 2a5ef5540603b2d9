"""Claiming the remaining tricks: when a seat is certain of them, and how they are played out."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final, TypeAlias, final

from tarot.cards import Card, CardSet
from tarot.cards.core import TRUMPS, card_set
from tarot.messages import Refusal
from tarot.tricks.core.cards import NOTHING, TRULL, TRUMPS_AND_FOOL, just
from tarot.tricks.core.masks import FOOL, NONE, PAGAT, no_cards, whole_suit
from tarot.tricks.core.placing import Limit, Placing
from tarot.tricks.core.policy import PlayPolicy, Progress
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.core.table import Table
from tarot.tricks.fields import ViewFields

NOT_CERTAIN: Final = Refusal("cannot-claim", "you are not certain to win every remaining trick")

_MOND: Final = 21
_FOOL: Final = just(Card.EXCUSE)
# In this many last tricks, every order of play is searched.
_SEARCHED_TRICKS: Final = 5
_ANY_SCORE: Final = float("inf")
# Counting the layouts of the hidden cards is slow. These limit the hand's length, the number of
# counts for one claim, and the memory of one count.
_COUNTED_TRICKS: Final = 6
_MOST_COUNTS: Final = 4
_MOST_ENTRIES: Final = 60

# Conditions on a hand: each is a set of cards, with the least and the most of them that it holds.
_Holding: TypeAlias = list[tuple[CardSet, int, int]]


@functools.cache
def _suit(card: int) -> CardSet:
    """Return the suit of *card*; for a trump, all the trumps and the Fool."""
    return card_set(whole_suit(card))


def is_certain(view: ViewFields) -> bool:
    """Say whether the seat of *view* is to play a card, and wins every trick from there on."""
    sight, hand, seat = view._position, view.hand, view.seat
    if seat is None or not (legal := [move for move in sight.legal if type(move) is Card]):
        return False
    left = [card for card, by in zip(view.talon, view.drawn_by, strict=True) if card and by is None]
    out = view._pack.cards - view.played - hand - CardSet(left) - view.discards[seat]
    leads, held = hand - CardSet(legal) if sight.size else hand, sum(view.hand_sizes) - len(hand)
    if not (_may_be_certain(leads, out, held, view._pack.strength) and view._wants_tricks()):
        return False
    seats, sides, trick = range(sight.players), view.sides, sight.followed(view._duties())
    may = [view.may_hold(each) for each in seats]
    ours = {seat} | {each for each in seats if sides[each] and sides[each] is sides[seat]}
    # The Excuse can win the last trick for an unbeaten side, and the sides may be a secret.
    if trick.policy.excuse and (
        (Card.EXCUSE in hand and any(each.winner not in ours for each in view.tricks))
        or (trick.excused == trick.leader and len(hand) == 1)
    ):
        return False
    # A partner who has announced a low trump must be left its trick, unless he cannot win it.
    ultimos = view._ultimos()
    announced = view._announced() & TRUMPS if hand - (TRUMPS_AND_FOOL - ultimos) else NOTHING
    friends = [n for n in seats if n != seat and (n in ours or None in (sides[n], sides[seat]))]
    if any(announced & may[each] for each in friends):
        return False
    outlook = _Outlook(trick, hand, ultimos, may, _counter(view._knowledge, len(hand)))
    if not sight.size:
        return outlook.wins_all()
    return any(map(outlook.wins_all, outlook.in_time(CardSet(legal), hand)))


def _may_be_certain(hand: CardSet, out: CardSet, held: int, strength: bytes) -> bool:
    """Rule most hands out quickly. *held* is how many of the cards *out* the other seats hold.

    If a card that is out beats the best of its suit in *hand*, it must be known to be out of play.
    A seat learns that when all the others fail in the suit, or in trumps fail to go higher.
    """
    spare, hand, out = len(out) - held, hand - _FOOL, out - _FOOL
    while hand and spare >= 0:
        suit = _suit(next(iter(hand)).value)
        best = max([strength[card._value_] for card in hand & suit])
        if higher := sum([strength[card._value_] > best for card in out & suit]):
            spare -= higher if suit == TRUMPS_AND_FOOL else len(out & suit)
        hand -= suit
    return spare >= 0


def _counter(known: Knowledge, tricks: int) -> Callable[[int, _Holding], bool]:
    """Return a test of whether a seat can have a holding. Past its limits, the test says yes."""
    counts = iter(range(_MOST_COUNTS if tricks <= _COUNTED_TRICKS else 0))

    def is_possible(seat: int, holding: _Holding) -> bool:
        if next(counts, None) is None:
            return True
        hidden, allowed = known.hidden.bits, [cards.bits for cards in known.allowed]
        limits = [Limit(1 << seat, cards.bits & hidden, *span) for cards, *span in holding]
        try:
            layouts = Placing(hidden, known.sizes, allowed, known.limits + limits, _MOST_ENTRIES)
        except OverflowError:
            return True
        return layouts.count > 0

    return is_possible


@final
class _Outlook:
    """Decides whether the *hand* on turn wins every trick, given what each seat *may* hold.

    The hand keeps its *ultimos* for the tricks that they score in. *is_possible* says whether a
    seat can have a holding.
    """

    def __init__(
        self,
        trick: Progress,
        hand: CardSet,
        ultimos: CardSet,
        may: Sequence[CardSet],
        is_possible: Callable[[int, _Holding], bool],
    ) -> None:
        self._trick, self._hand, self._may, self._is_possible = trick, hand, may, is_possible
        self._seat, self._ultimos = trick.turn, ultimos
        self._others = [seat for seat in range(trick.players) if seat != trick.turn]
        # An excuse wins nothing, but spares its holder one round of a suit.
        self._excused = [n for n in self._others if Card.EXCUSE in may[n] and _is_excuse(trick, n)]

    def wins_all(self, first: Card | None = None) -> bool:
        """Say whether the hand wins every trick: with *first*, then its trumps, then its suits.

        No order does better. A seat with a trump left after all those of the hand has fewer suit
        cards than the hand has, and so would ruff one of them sooner or later.
        """
        start, hand = self._trick, self._hand
        trick = Progress(start.policy, start.players, start)
        # For each seat, the suits that it has had to follow, once for each round.
        rounds: dict[int, list[CardSet]] = {seat: [] for seat in self._others}
        while hand:
            if trick.turn != self._seat:
                return False
            card = first or self._next_lead(hand, trick)
            later = [(trick.turn + n) % trick.players for n in range(1, trick.players - trick.size)]
            trick.put(card.value)
            hand, first = hand - just(card), None
            if trick.led == NONE:  # An Excuse is led. It wins only as the last card of a slam.
                trick.put(_MOND)
                return not hand and trick.policy.winner(trick) == self._seat
            if trick.policy.winner(trick) != self._seat or self._pagat_may_take(card, trick, later):
                return False
            for seat in later:
                if self._may_beat(seat, card, trick, rounds[seat]):
                    return False
                rounds[seat].append(_suit(trick.led))
            trick.gather()
        return True

    def in_time(self, allowed: CardSet, hand: CardSet) -> CardSet:
        """Return the *allowed* cards of *hand*, less those that would lose a bonus by going now."""
        tricks = len(hand - _FOOL if self._trick.policy.excuse else hand)
        early = (card for card in self._ultimos if tricks > (1 if card.suit else card.value))
        return allowed - CardSet(early) or allowed

    def _next_lead(self, hand: CardSet, trick: Progress) -> Card:
        """Return the best trump to lead, or else the best card of a suit. An excuse waits."""
        policy = trick.policy
        allowed = card_set(policy.restrict(policy.playable(hand._masks, trick), no_cards(), trick))
        if Card.EXCUSE in allowed and _is_excuse(trick, trick.turn):
            allowed = allowed - _FOOL or allowed
        allowed = self.in_time(allowed, hand)
        return max(allowed & TRUMPS_AND_FOOL or allowed, key=lambda c: policy.strength[c._value_])

    def _may_beat(self, seat: int, card: Card, trick: Progress, rounds: list[CardSet]) -> bool:
        """Say whether *seat* can have kept a card that beats *card*, through so many *rounds*."""
        excuse = _FOOL if seat in self._excused else NOTHING
        cards, led, most = self._may[seat] - excuse, _suit(trick.led), len(self._hand)
        for suit in dict.fromkeys((_suit(card.value), TRUMPS_AND_FOOL)):
            followers, least = cards & suit | excuse, rounds.count(suit) + 1
            if len(followers) >= least and (
                higher := card_set(trick.policy.beating((cards & suit)._masks, card.value))
            ):
                holding = [(higher, 1, most), (followers, least, most)]
                if suit != led and not rounds:
                    holding.append((led, 0, 0))
                if self._is_possible(seat, holding):
                    return True
        return False

    def _pagat_may_take(self, card: Card, trick: Progress, later: list[int]) -> bool:
        """Say whether *card* may meet the rest of the trull, in a game where the 1 then wins."""
        if card is not Card.EXCUSE:
            return False
        piles = [*(just(each) for each in trick.tabled_cards()), *(self._may[n] for n in later)]
        monds = [n for n, pile in enumerate(piles) if Card.TRUMP_21 in pile]
        pagats = [n for n, pile in enumerate(piles) if Card.TRUMP_1 in pile]
        probe = Progress(trick.policy, trick.players, None)
        for each in (FOOL, _MOND, PAGAT):
            probe.put(each)
        takes = probe.policy.winner(probe) == probe.seat_of(PAGAT)
        return takes and any(mond != pagat for mond in monds for pagat in pagats)


def _is_excuse(trick: Progress, seat: int) -> bool:
    probe = Progress(trick.policy, trick.players, None)
    probe.lead_from(seat)
    return trick.policy.before(FOOL, probe).excuse


@final
class Playout:
    """Plays out the claim of the seat on turn at a *table*, which leads under these *duties*.

    The claimer wins every trick, so the score turns only on what is declared, and on when the
    trull and the *ultimos* fall. Each side times those for its best score, with all hands open.
    """

    def __init__(self, table: Table[Any], duties: PlayPolicy, ultimos: CardSet) -> None:
        sides, seat = table.game.sides(table), table.turn
        self._seat, self._duties, self._ultimos = seat, duties, ultimos
        self._allies = {seat} | {n for n, side in enumerate(sides) if side and side is sides[seat]}
        self._timed = ultimos | TRULL

    def finish(self, table: Table[Any]) -> Table[Any]:
        """Return the table at the end of the deal."""
        while table.turn != NONE and len(table.hand_of(table.turn)) > _SEARCHED_TRICKS:
            tables = [_after(table, move) for move in self._moves(table)]
            choose = max if table.turn in self._allies else min
            table = choose(tables, key=self._advantage) if len(tables) > 1 else tables[0]
        _, end = self._search(table, -_ANY_SCORE, _ANY_SCORE)
        assert end.turn == NONE, "a certain claim always has a card that keeps it certain"
        return end

    def _advantage(self, table: Table[Any]) -> float:
        """Return by how much the claimer's side ends ahead, if each seat makes its usual moves."""
        table = table.copy()
        while (scores := table.scores()) is None:
            table.apply(next(self._moves(table)))
        ours, allies = sum(scores[seat] for seat in self._allies), len(self._allies)
        return ours / allies - (sum(scores) - ours) / (len(scores) - allies)

    def _search(self, table: Table[Any], low: float, high: float) -> tuple[float, Table[Any]]:
        """Return the claimer's advantage after the best play, by alpha-beta, and the last table."""
        if table.turn == NONE:
            return self._advantage(table), table
        raises, best = table.turn in self._allies, table
        for move in self._moves(table):
            value, end = self._search(_after(table, move), low, high)
            if raises and value > low:
                low, best = value, end
            elif not raises and value < high:
                high, best = value, end
            if low >= high:
                break
        return low if raises else high, best

    def _moves(self, table: Table[Any]) -> Iterator[object]:
        """Yield the moves that can lead to different scores, the usual one first."""
        cards, strength = card_set(table.playable), table.policy.strength
        if not cards:  # A handful is being shown.
            yield table.words()[0]
            return
        best_first = sorted(cards, key=lambda card: -strength[card._value_])
        timed = [card for card in best_first if card in self._timed]
        plain = [card for card in best_first if card not in self._timed]
        if table.turn == self._seat:
            yield from self._sure(table, plain, timed)
        elif table.turn in self._allies:
            # A partner keeps his timed cards, and the cards that guard a called king.
            guards = NOTHING if table.setup.called is None else _suit(table.setup.called.value)
            yield from sorted(plain, key=guards.__contains__)[:1] + timed
        else:
            yield from timed[::-1] + plain[-1:]
        yield from table.words()

    def _sure(self, table: Table[Any], plain: list[Card], timed: list[Card]) -> Iterator[Card]:
        """Yield the claimer's cards that leave the claim certain."""
        hands = [table.hand_of(seat) for seat in range(table.players)]
        trick = Progress(table.policy, table.players, table)
        if table.policy.restricts:
            trick.policy = self._duties

        def has(seat: int, holding: _Holding) -> bool:
            return all(least <= len(hands[seat] & cards) <= most for cards, least, most in holding)

        outlook = _Outlook(trick, hands[self._seat], self._ultimos, hands, has)
        # The claimer's suits differ only in which cards they force from the other seats.
        at_stake = not self._timed.isdisjoint(card_set(table.in_hands()) - hands[self._seat])
        tried: list[CardSet] = []
        for card in sorted(plain, key=lambda card: card not in TRUMPS_AND_FOOL):
            fresh = table.size or not tried or (at_stake and _suit(card.value) not in tried)
            if fresh and outlook.wins_all(card):
                tried.append(_suit(card.value))
                yield card
        yield from filter(outlook.wins_all, timed)


def _after(table: Table[Any], move: object) -> Table[Any]:
    after = table.copy()
    after.apply(move)
    return after
