"""A trick game in the networks' terms: its cards by suit, its words, and its deals."""

import functools
import math
from collections.abc import Sequence
from random import Random
from typing import Final, final

import attrs

from tarot.bots.learning.core import table
from tarot.bots.learning.core.table import SUITS, Game, Table
from tarot.cards import Card, CardSet, Suit
from tarot.errors import InvalidValueError
from tarot.game import Deal, Variant, check_rules
from tarot.tricks.announcing import Double
from tarot.tricks.core.masks import NONE
from tarot.tricks.fields import contract_made
from tarot.tricks.game import TrickRules, TrickState
from tarot.tricks.types import WithCard


def word_for(move: object) -> str:
    """Return the networks' word for a move that is not a card. Like moves share one word."""
    if isinstance(move, WithCard):
        return type(move).__name__.lower()
    return f"double {move.bonus}" if isinstance(move, Double) else str(move)


@final
@attrs.frozen
class Lexicon:
    """The *words* and the *contracts* that some networks know."""

    words: tuple[str, ...]
    contracts: tuple[str, ...]
    equals_once: bool = True
    """Whether the networks are offered only the lowest of equal cards in sequence."""

    @functools.cached_property
    def wagers(self) -> list[int]:
        """The numbers of the announcements and the doubles."""
        return [n for n, word in enumerate(self.words) if word.startswith(("announce ", "double "))]

    @classmethod
    def of(cls, rules: TrickRules) -> "Lexicon":
        """Return all the words and contracts of *rules*."""
        said = [move for move in rules.all_moves() if not isinstance(move, Card)]
        contracts = tuple(map(str, rules._FACTS.contracts))
        return cls(tuple(dict.fromkeys(map(word_for, said))), contracts)


def _has_excuse(rules: TrickRules) -> bool:
    """Say whether the Fool is an excuse in some deal, and not a trump."""
    rng = Random(0)
    state = rules.deal(rng=rng)
    while not state.trick:
        moves = state.legal_moves()
        state = state.play(rng.choice(moves)) if moves else rules.deal(rng=rng)
    return state._position.policy.excuse is True


@final
class Learnable:
    """A trick game under some *rules*, in the terms of a *lexicon*."""

    def __init__(self, rules: TrickRules, lexicon: Lexicon) -> None:
        self.rules, self.lexicon = rules, lexicon
        self._contracts = {name: index for index, name in enumerate(lexicon.contracts)}
        self.tokens = self._tokens()
        excuse, order = _has_excuse(rules), rules.pack.order
        cards = [card for card in order if not (card is Card.EXCUSE and excuse)]
        self.game = Game(
            rules.players,
            rules.hand_size,
            [bytes(card.value for card in cards if card.suit is suit) for suit in (None, *Suit)],
            bytes(
                rules.pack._worth.surplus(CardSet([card])) if card in order else 0 for card in Card
            ),
            self.tokens,
            len(lexicon.words),
            {each: self._contracts.get(str(each), NONE) for each in rules._FACTS.contracts},
            len(lexicon.contracts),
            lexicon.equals_once,
        )

    def _tokens(self) -> dict[object, int]:
        """Return each move's number. A house-rule move reuses the previous move's number."""
        numbers = {word: index for index, word in enumerate(self.lexicon.words)}
        tokens: dict[object, int] = {}
        before: object = None
        for move in self.rules.all_moves():
            if not isinstance(move, Card) and word_for(move) in numbers:
                before = type(move) if isinstance(move, WithCard) else move
                tokens[before] = numbers[word_for(move)]
            elif type(move) is type(before):
                tokens[move] = tokens[before]
                self._contracts[str(move)] = self._contracts.get(str(before), NONE)
        return tokens

    def deal(self, rng: Random) -> Table:
        """Return a new deal that is not thrown in at once."""
        while (state := self.rules.deal(rng=rng)).turn is None:
            pass
        return table.begin(self.game, state._position)

    def stacked_deal(self, rng: Random, seat: int, tilt: float) -> Table:
        """Return a deal in which *seat* has a strong hand, or for a negative *tilt* a weak one.

        Its cards are drawn with odds of exp(tilt * strength). The others fall at random.
        """
        # A random liking for each suit gives long suits and voids too.
        liking = [0.0, *(rng.gauss(0, 0.3) for _ in range(SUITS - 1)), 0.0]

        def key(card: Card) -> float:
            strength = self._strength(card.value) + liking[self.game.suit_of(card.value)]
            return math.log(rng.expovariate(1) or 1) - tilt * strength

        cards, size = sorted(self.rules.pack.cards, key=key), self.rules.hand_size
        rest = rng.sample(cards[size:], len(cards) - size)
        hands = [CardSet(rest[n * size : (n + 1) * size]) for n in range(self.rules.players - 1)]
        hands.insert(seat, CardSet(cards[:size]))
        stock = tuple(rest[(len(hands) - 1) * size :])
        deal = Deal(hands=tuple(hands), stock=stock, dealer=len(hands) - 1)
        return table.begin(self.game, self.rules.start(deal)._position)

    def _strength(self, card: int) -> float:
        """Return from 1 to 2 for a trump, 1.5 for a king or an excuse, and less for the others."""
        facts = self.game.cards[card]
        if facts.suit.index == SUITS:
            return 1.5
        height = 1 - facts.rank / (len(facts.suit.run) - 1)
        return 0.4 * height + 1.1 * height**6 if facts.suit.index else 1 + height

    def follow(self, state: TrickState) -> Table:
        """Return the table of a *state*."""
        return table.follow(self.game, state._position)

    def state(self, at: Table) -> TrickState:
        """Return the state of a table."""
        return self.rules._state(at.now.copy())

    def is_made(self, at: Table) -> bool | None:
        """Say whether the contract of a finished deal was made; None if it had none to make."""
        return contract_made(self.state(at).score) if self.lexicon.contracts else None

    def scores(self, at: Table) -> Sequence[int]:
        """Return the scores of a deal that is over."""
        scores = at.now.scores()
        assert scores is not None
        return scores


_learnable: Final = functools.lru_cache(maxsize=64)(Learnable)


def learnable(rules: Variant, lexicon: Lexicon | None = None) -> Learnable:
    """Return *rules* in the terms of *lexicon*, or else in their own."""
    check_rules(rules)
    if not isinstance(rules, TrickRules):
        raise InvalidValueError(f"{rules.name} is not one of the library's trick games")
    return _learnable(rules, lexicon or Lexicon.of(rules))
