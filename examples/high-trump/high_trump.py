"""Two seats hold five trumps each and play one. The higher wins."""

from collections.abc import Mapping
from random import Random
from typing import Any, Self

import attrs

from tarot import TRUMPS, Card, CardSet, Deal, IllegalMoveError, chance

History = tuple[tuple[int, Card], ...]  # Each move, with its seat.


@attrs.frozen(kw_only=True)
class Rules:
    stake: int = 1  # Each field is an option, and is stored in records.

    name = "high-trump"
    players = 2

    def deal(
        self,
        *,
        seed: chance.Seed | None = None,
        dealer: int | None = None,
        rng: Random | None = None,
    ) -> "State":
        cards = chance.shuffled(TRUMPS, seed) if rng is None else rng.sample(list(TRUMPS), 21)
        hands = CardSet(cards[:5]), CardSet(cards[5:10])
        dealer = 1 if dealer is None else dealer
        return self.start(Deal(hands=hands, stock=cards[10:], dealer=dealer))

    def start(self, deal: Deal) -> "State":
        return State(self, deal, ())

    def all_moves(self) -> tuple[Card, ...]:
        return tuple(TRUMPS)

    def parse_move(self, text: str) -> Card:
        return Card.parse(text)

    def view_from_data(self, data: Mapping[str, Any]) -> "View":
        history = tuple((seat, Card.parse(code)) for seat, code in data["history"])
        return View(self, data["seat"], data["dealer"], CardSet.parse(data["hand"]), history)


@attrs.frozen
class View:
    rules: Rules
    seat: int | None
    dealer: int
    hand: CardSet
    history: History

    @property
    def turn(self) -> int | None:
        return (self.dealer + 1 + len(self.history)) % 2 if len(self.history) < 2 else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        if self.turn is not None:
            return None
        played, stake = dict(self.history), self.rules.stake
        return (stake, -stake) if played[0].value > played[1].value else (-stake, stake)

    def legal_moves(self) -> tuple[Card, ...]:
        return tuple(self.hand) if self.seat == self.turn else ()

    def to_data(self) -> dict[str, Any]:
        history = [[seat, str(card)] for seat, card in self.history]
        hand = str(self.hand)
        return {"seat": self.seat, "dealer": self.dealer, "hand": hand, "history": history}

    def sample(self, rng: Random) -> "State":
        known = [[card for by, card in self.history if by == seat] for seat in (0, 1)]
        if self.seat is not None:
            known[self.seat] += self.hand
        rest = list(TRUMPS - CardSet(known[0] + known[1]))
        rng.shuffle(rest)
        hands = [CardSet(cards + [rest.pop() for _ in range(5 - len(cards))]) for cards in known]
        return State(self.rules, Deal(hands=hands, stock=rest, dealer=self.dealer), self.history)


@attrs.frozen
class State:
    rules: Rules
    deal: Deal
    history: History

    void = False

    @property
    def turn(self) -> int | None:
        return self.view(None).turn

    @property
    def scores(self) -> tuple[int, ...] | None:
        return self.view(None).scores

    def legal_moves(self) -> tuple[Card, ...]:
        return self.view(self.turn).legal_moves()

    def play(self, move: Card) -> Self:
        if self.turn is None:
            raise IllegalMoveError(move, "game-over", "the deal is over")
        if move not in self.legal_moves():
            raise IllegalMoveError(move, "not-in-hand", "you do not hold that card")
        return attrs.evolve(self, history=(*self.history, (self.turn, move)))

    def view(self, seat: int | None) -> View:
        played = CardSet(card for _, card in self.history)
        hand = CardSet() if seat is None else self.deal.hands[seat] - played
        return View(self.rules, seat, self.deal.dealer, hand, self.history)
