"""The finished tricks of a deal, gathered from its cards for counting. Compiled."""

from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import card_set
from tarot.cards import Card, CardSet
from tarot.cards.card import CARDS
from tarot.cards.core import TRUMP_BITS
from tarot.tricks.core.policy import FOOL, NONE, PlayPolicy, add
from tarot.tricks.types import Trick


@final
class Tricks:
    """Whole tricks, from *plays* that each end in a seat and a card. They are numbered from 0."""

    __slots__ = ("_cards", "_order", "_piles", "_players", "leaders", "winners")

    def __init__(self, policy: PlayPolicy, plays: list[Any], players: i64) -> None:
        self._players: Final = players
        self._cards: Final[list[Any]] = []
        # Each card's place in the order of play.
        self._order: Final = [NONE] * len(CARDS)
        self._piles: Final = [0] * players
        self.leaders: Final[list[int]] = []
        self.winners: Final[list[int]] = []
        for number in range(len(plays) // players):
            policy = self._gather(policy, plays, number * players)

    def _gather(self, policy: PlayPolicy, plays: list[Any], first: i64) -> PlayPolicy:
        players = self._players
        number: i64 = len(self.winners)
        leader: i64 = plays[first][-2]
        led: i64 = NONE
        best: i64 = NONE
        tabled: i64 = 0
        suits: i64 = 0
        for place in range(players):
            step: tuple[Any, ...] = plays[first + place]
            played = step[-1]
            card: i64 = played._value_
            self._cards.append(played)
            self._order[card] = first + place
            if policy.hooks:
                policy = policy.before((leader + place) % players, card, led, number)
            led, best, tabled = add(policy, card, led, best, tabled)
            if card >= TRUMP_BITS:
                suits |= 1 << (card - TRUMP_BITS)
        seizing = policy.seizing(led, tabled)
        winner: i64 = (leader + self._order[best if seizing == NONE else seizing]) % players
        if policy.hooks:
            winner = policy.winner(leader, winner, best, number)
        if policy.excuse and tabled & 1:
            self._piles[(leader + self._order[FOOL]) % players] |= 1
            tabled ^= 1
        self._piles[winner] |= int(tabled) | int(suits) << TRUMP_BITS
        self.leaders.append(leader)
        self.winners.append(winner)
        return policy

    def pile(self, *seats: int | None) -> CardSet:
        """Return the cards that these *seats* have taken. An excuse stays with its player."""
        bits = 0
        for seat in seats:
            if seat is not None:
                bits |= self._piles[seat]
        return card_set(bits)

    def won(self, *seats: int | None) -> int:
        """Return how many tricks these *seats* have won."""
        return len([winner for winner in self.winners if winner in seats])

    def number_of(self, card: Card | None) -> int | None:
        """Return the trick that *card* fell in."""
        place = NONE if card is None else self._order[card._value_]
        return None if place == NONE else place // len(self._piles)

    def player_of(self, card: Card | None, number: int | None = None) -> int | None:
        """Return the seat that played *card*; with a *number*, only if to that trick."""
        fell = self.number_of(card)
        if card is None or fell is None or (number is not None and number != fell):
            return None
        return (self.leaders[fell] + self._order[card._value_]) % len(self._piles)

    def wins(self, card: Card | None, number: int | None = None) -> int | None:
        """Return the seat that won a trick with *card*; with a *number*, only if that trick."""
        seat, fell = self.player_of(card, number), self.number_of(card)
        return seat if fell is not None and self.winners[fell] == seat else None

    @property
    def last(self) -> int:
        """The number of the last trick."""
        return len(self.winners) - 1

    def listed(self) -> tuple[Trick, ...]:
        """Return the tricks as public values."""
        size = len(self._piles)
        return tuple(
            [
                Trick(
                    self.leaders[n], tuple(self._cards[n * size : (n + 1) * size]), self.winners[n]
                )
                for n in range(len(self.winners))
            ]
        )
