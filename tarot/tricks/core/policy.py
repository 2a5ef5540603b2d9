"""Trick play: the tricks so far, the trick in progress, and the rules of a contract. Compiled.

Following suit, winning a trick and inferring a void are each written here, once for every game and
every tool.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import Position
from tarot.cards import Card
from tarot.cards.card import CODES
from tarot.cards.core import CardSet, card_set
from tarot.tricks.core.cards import card_of
from tarot.tricks.core.masks import (
    FOOL,
    NONE,
    PAGAT,
    Masks,
    Seats,
    alone,
    among,
    any_of,
    common,
    first,
    has,
    is_trump,
    less,
    no_cards,
    only,
    or_else,
    same_suit,
    trumps_in,
    union,
    whole_suit,
    with_card,
)

# The cards of a trick are packed in one word, the first lowest.
_CARD_BITS: Final = 7
_CODES: Final = CODES
_ONE_CARD: Final = (1 << _CARD_BITS) - 1
# Ready-made tuples for a trick of one card, and a cache of those for two cards.
_ALONE: Final[list[tuple[Card, ...]]] = [(card,) for card in Card]
_PAIRS: Final[list[tuple[Card, ...]]] = [()] * (1 << 2 * _CARD_BITS)


def _card_at(order: i64, place: i64) -> i64:
    return order >> _CARD_BITS * place & _ONE_CARD


def _listed(order: i64, size: i64) -> tuple[Card, ...]:
    if size < 2:
        return _ALONE[order] if size else ()
    pair = order & (1 << 2 * _CARD_BITS) - 1
    cards = _PAIRS[pair]
    if not cards:
        cards = _PAIRS[pair] = _ALONE[_card_at(pair, 0)] + _ALONE[_card_at(pair, 1)]
    return cards if size == 2 else cards + _listed(order >> 2 * _CARD_BITS, size - 2)


def _place_of(order: i64, size: i64, card: i64) -> i64:
    for place in range(size):
        if _card_at(order, place) == card:
            return place
    return NONE


@final
class Taken:
    """A finished trick, with a link to the one before. It never changes, and it is public."""

    def __init__(self, trick: "Progress", winner: i64) -> None:
        self.previous: Final = trick.last
        self.players: Final = trick.players
        self.number: Final = trick.number  # From 0.
        self.leader: Final = trick.leader
        self.winner: Final = winner
        self.order: Final = trick.order
        self.cards: Final = trick.tabled
        # The seat that has played the Fool as an excuse, and keeps it; or NONE.
        self.excused: Final[i64] = trick.excused

    def card_at(self, place: i64) -> i64:
        """Return the card at index *place* of the trick."""
        return _card_at(self.order, place)

    def listed(self) -> tuple[Card, ...]:
        """Return the cards in the order played."""
        return _listed(self.order, self.players)

    def player_of(self, card: Card | None) -> int | None:
        """Return the seat that played *card* to this trick, if one did."""
        place: i64 = NONE if card is None else _place_of(self.order, self.players, card._value_)
        return None if place == NONE else int((self.leader + place) % self.players)

    def won_by(self, card: Card | None) -> bool:
        """Say whether the player of *card* won this trick with it."""
        seat = self.player_of(card)
        return seat is not None and seat == self.winner


class Tricks(Position):
    """The cards played so far: the finished tricks, and the trick in progress. All is public."""

    def __init__(self, players: i64, source: "Tricks | None") -> None:
        super().__init__()
        self.players: Final = players
        if source is None:
            self.last: Taken | None = None
            self.number: i64 = 0  # How many tricks are finished.
            self.leader: i64 = 0
            self.size: i64 = 0
            self.order: i64 = 0
        else:
            self.last, self.number, self.leader = source.last, source.number, source.leader
            self.size, self.order = source.size, source.order

    def card_at(self, place: i64) -> i64:
        """Return the card at index *place* of the trick in progress."""
        return _card_at(self.order, place)

    def seat_of(self, card: i64) -> i64:
        """Return the seat that has played *card* to the trick in progress."""
        return (self.leader + _place_of(self.order, self.size, card)) % self.players

    def tabled_cards(self) -> tuple[Card, ...]:
        """Return the cards of the trick in progress, from the leader's on."""
        return _listed(self.order, self.size)

    def cut(self, trick: Taken | None, size: i64) -> None:
        """Go back to the moment when *trick* had *size* cards. None is the trick in progress."""
        if trick is not None:
            self.last, self.number = trick.previous, trick.number
            self.leader, self.order = trick.leader, trick.order
        self.size = size
        self.order &= (1 << _CARD_BITS * size) - 1

    def finished(self) -> list[Taken]:
        """Return the finished tricks, oldest first."""
        found, trick = [], self.last
        while trick is not None:
            found.append(trick)
            trick = trick.previous
        found.reverse()
        return found

    def tricks_data(self) -> list[dict[str, object]]:
        """Return the finished tricks as JSON values."""
        found: list[dict[str, object]] = []
        for trick in self.finished():
            cards = [_CODES[trick.card_at(place)] for place in range(self.players)]
            found.append({"leader": trick.leader, "cards": cards, "winner": trick.winner})
        return found

    def plays(self) -> list[Any]:
        """Return each card played with its seat, oldest first."""
        found: list[Any] = []
        for trick in self.finished():
            self._add_plays(found, trick.leader, trick.order, self.players)
        self._add_plays(found, self.leader, self.order, self.size)
        return found

    def _add_plays(self, found: list[object], leader: i64, order: i64, size: i64) -> None:
        for place in range(size):
            found.append(((leader + place) % self.players, card_of(_card_at(order, place))))

    def played(self) -> CardSet:
        """Return every card played so far."""
        cards, trick = no_cards(), self.last
        while trick is not None:
            cards, trick = union(cards, trick.cards), trick.previous
        for place in range(self.size):
            cards = union(cards, only(self.card_at(place)))
        return card_set(cards)

    def pile(self, seats: Seats) -> CardSet:
        """Return the cards that these *seats* have taken. An excuse stays with its player."""
        cards, trick = no_cards(), self.last
        while trick is not None:
            if trick.excused == NONE:
                if among(trick.winner, seats):
                    cards = union(cards, trick.cards)
            else:
                if among(trick.winner, seats):
                    cards = union(cards, less(trick.cards, only(FOOL)))
                if among(trick.excused, seats):
                    cards = union(cards, only(FOOL))
            trick = trick.previous
        return card_set(cards)

    def piles(self) -> list[CardSet]:
        """Return the :meth:`pile` of each seat."""
        return [self.pile(alone(seat)) for seat in range(self.players)]

    def won(self, seats: Seats) -> int:
        """Return how many tricks these *seats* have won."""
        total: i64 = 0
        trick = self.last
        while trick is not None:
            total += i64(among(trick.winner, seats))
            trick = trick.previous
        return total

    def trick_with(self, card: Card | None) -> Taken | None:
        """Return the finished trick that *card* fell in, if there is one."""
        if card is None:
            return None
        value: i64 = card._value_
        trick = self.last
        while trick is not None and not has(trick.cards, value):
            trick = trick.previous
        return trick

    def player_of(self, card: Card | None) -> int | None:
        """Return the seat that has played *card*, to a finished trick or to this one."""
        if card is not None and _place_of(self.order, self.size, card._value_) != NONE:
            return int(self.seat_of(card._value_))
        trick = self.trick_with(card)
        return None if trick is None else trick.player_of(card)

    def wins(self, card: Card | None) -> int | None:
        """Return the seat that has won a trick with *card*, if one has."""
        trick = self.trick_with(card)
        return int(trick.winner) if trick is not None and trick.won_by(card) else None


class Progress(Tricks):
    """Follows trick play under a *policy*, in place. With a *source*, it starts as a copy."""

    def __init__(self, policy: "PlayPolicy", players: i64, source: "Progress | None") -> None:
        super().__init__(players, source)
        self.policy = policy
        if source is None:
            self.tabled = no_cards()
            # The card that set the trick's suit, and the best so far: NONE until it has a suit.
            self.led: i64 = NONE
            self.best: i64 = NONE
            self.best_seat: i64 = 0
            self.excused: i64 = NONE
        else:
            self.turn, self.tabled, self.led = source.turn, source.tabled, source.led
            self.best, self.best_seat, self.excused = source.best, source.best_seat, source.excused

    def lead_from(self, seat: i64) -> None:
        """Give *seat* the lead to an empty trick."""
        self.turn = self.leader = self.best_seat = seat

    def put(self, card: i64) -> None:
        """Add the card of the seat on turn to the trick."""
        policy = self.policy = self.policy.before(card, self)
        if policy.beats(card, self.best):
            self.best, self.best_seat = card, self.turn
            if self.led == NONE:
                self.led = card
        elif card == FOOL and policy.excuse:
            self.excused = self.turn
        self.tabled = with_card(self.tabled, card)
        self.order |= card << _CARD_BITS * self.size
        self.size += 1
        self.turn = self.turn + 1 if self.turn + 1 < self.players else i64(0)

    def gather(self) -> i64:
        """Give the full trick to its winner, and return that seat. The turn may become NONE."""
        winner = self.policy.winner(self)
        leader = self.policy.next_leader(self, winner)
        self.last = Taken(self, winner)
        self.number += 1
        self.size = self.order = 0
        self.tabled = no_cards()
        self.led = self.best = self.excused = NONE
        self.lead_from(leader)
        return winner

    def follow(self, seat: i64, card: i64) -> None:
        """Take note that *seat* has played *card*, with no check."""
        if not self.size:
            self.lead_from(seat)
        self.put(card)
        if self.size == self.players:
            self.gather()

    def still_possible(self, cards: Masks, card: i64) -> Masks:
        """Return those of *cards* that the seat on turn can hold, given that it plays *card*.

        It cannot hold a card that the rules would have made it play instead.
        """
        played = only(card)
        # The Fool is tested separately, since in many games it never has to be played.
        fool = no_cards()
        if has(self.policy.playable(union(played, only(FOOL)), self), card):
            fool = common(cards, only(FOOL))
        cards = union(less(cards, only(FOOL)), played)
        while True:
            allowed = self.policy.playable(cards, self)
            if has(allowed, card) or not any_of(allowed):
                return union(cards, fool)
            # Rule out the card's own suit first: a lead of the Pagat denies only other trumps.
            cards = less(cards, or_else(common(allowed, whole_suit(card)), allowed))


def following(hand: Masks, led: i64, excuse: bool) -> Masks:
    """Return the cards of *hand* that follow the suit *led*; else its trumps; else all of it.

    The Fool is always among them if it is an *excuse*.
    """
    if led == NONE:
        return hand
    # This runs at every card, so it uses the two masks directly: uncompiled, calls are slow.
    trumps, suits = hand
    free: i64 = trumps & 1 if excuse else i64(0)
    if suited := suits & whole_suit(led)[1]:
        return free, suited
    if trumps != free:
        return trumps, 0
    return hand


def takes_trick(card: i64, best: i64, outranks: bool, excuse: bool, colour: bool) -> bool:
    """Say whether *card* takes a trick that *best* is winning.

    *outranks* is the answer when both are of one suit. See PlayPolicy for *excuse* and *colour*.
    """
    if not is_trump(card):
        return best == NONE or (outranks and same_suit(card, best))
    if card == FOOL and excuse:
        return False
    return best == NONE or (outranks if is_trump(best) else not colour)


class PlayPolicy:
    """How tricks are played in one contract. It never changes. A game adds rules in a subclass.

    *strength* has each card's rank in its suit; of two equal cards, the later wins. With *excuse*,
    the Fool may always be played, never wins, and stays with its player; with *excuse_waits* too,
    it is led only as a last card. With *colour*, trumps do not beat a suit. With *must_beat*, the
    best card must be beaten if it can be. The cards *held* may be played only when no other may.
    """

    def __init__(
        self,
        strength: bytes,
        *,
        excuse: bool = False,
        excuse_waits: bool = False,
        colour: bool = False,
        must_beat: bool = False,
        held: CardSet | None = None,
    ) -> None:
        self.strength: Final = strength
        self.excuse: Final = excuse
        self.excuse_waits: Final = excuse_waits
        self.colour: Final = colour
        self.must_beat: Final = must_beat
        self.held: Final = no_cards() if held is None else held._masks
        self.restricts = False  # A subclass that overrides restrict sets this.
        self.holds_back: Final = any_of(self.held)

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        """Return the cards of *hand* that the seat on turn may play."""
        cards = following(hand, trick.led, self.excuse)
        if self.must_beat and trick.best != NONE:
            cards = or_else(self.beating(cards, trick.best), cards)
        if self.excuse_waits and trick.led == NONE:
            cards = or_else(less(cards, only(FOOL)), cards)
        if self.holds_back:
            cards = or_else(less(cards, self.held), cards)
        return cards

    def restrict(self, allowed: Masks, others: Masks, trick: Progress) -> Masks:
        """Narrow the *allowed* cards by a rule that depends on the cards in the *others*' hands.

        The sampler infers nothing from such a rule: it rejects the samples that break it.
        """
        return allowed

    def beats(self, card: i64, best: i64) -> bool:
        """Say whether *card* takes a trick that *best* is winning."""
        outranks = self.strength[card] >= self.strength[best]
        return takes_trick(card, best, outranks, self.excuse, self.colour)

    def beating(self, cards: Masks, best: i64) -> Masks:
        """Return those of *cards* that beat *best*."""
        found = no_cards()
        while any_of(cards):
            card = first(cards)
            if self.beats(card, best):
                found = union(found, only(card))
            cards = less(cards, only(card))
        return found

    def before(self, card: i64, trick: Progress) -> "PlayPolicy":
        """Return the policy that applies from *card* on, which is about to be played."""
        return self

    def winner(self, trick: Progress) -> i64:
        """Return the seat that takes *trick*, or that holds it so far."""
        return trick.best_seat

    def next_leader(self, trick: Progress, winner: i64) -> i64:
        """Return the seat that leads after this full *trick*, or NONE to end the play."""
        return winner


@final
class NegativePolicy(PlayPolicy):
    """In a contract to lose: beat the best card if you can, and play the Pagat as a last trump."""

    def __init__(self, strength: bytes) -> None:
        super().__init__(strength, must_beat=True)

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        """Return the cards of *hand* that the seat on turn may play."""
        if any_of(less(trumps_in(hand), only(PAGAT))):
            hand = less(hand, only(PAGAT))
        return super().playable(hand, trick)
