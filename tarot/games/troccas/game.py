"""Troccas in play: the dealer takes two cards and discards, and then two play against two."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, final

import attrs

from tarot._engine.core import Node
from tarot._engine.layout import Row, teams_row
from tarot.cards import Card, CardSet
from tarot.games.troccas import moves, names, scoring
from tarot.games.troccas.moves import Move
from tarot.games.troccas.options import HONOURS, PACK, Options, Trickless
from tarot.games.troccas.scoring import Score, Tally
from tarot.messages import Voice
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.partners import dealers_sides
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode
from tarot.tricks.game import TrickRulesBase, TrickStateBase
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.moves import Bars
from tarot.tricks.names import SWISS
from tarot.tricks.narration import tricks_won
from tarot.tricks.stages import Discarding, Setup, open_play
from tarot.tricks.talon_view import TalonView
from tarot.tricks.types import Side


class _Discarding(Discarding[Setup]):
    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.discard_bars(mover.hand, setup.rules)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        return open_play(setup, cards, moves.POLICY, setup.forehand)


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(TalonView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (*TalonView._DERIVED, "sides")

    tally: Tally | None
    """The count, once the last trick is played."""

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side. The dealer's is called the attack."""
        return dealers_sides(self.dealer)

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally)

    def _policy(self) -> PlayPolicy:
        return moves.POLICY

    def _learn(self, known: Knowledge) -> None:
        known.bar(known.discard(self.dealer), HONOURS)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from teams_row(self.rules.sides, say)
        yield from tricks_won(self, say)


@final
class State(TrickStateBase["Rules", Move, View, None, Setup, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    _VIEW = View

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side. The dealer's is called the attack."""
        return dealers_sides(self._setup.dealer)

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What seats 0 and 2, and seats 1 and 3, have to count so far, the scart included."""
        tricks, discards = self._tricks, self.discards
        piles = [tricks.pile(a, b) | discards[a] | discards[b] for a, b in self.rules.sides]
        if self.turn is None and self.rules.trickless is Trickless.GIVES_UP:
            won = [tricks.won(*side) for side in self.rules.sides]
            if not all(won):
                return tuple(PACK.cards if count else CardSet() for count in won)
        return tuple(piles)

    def _count(self) -> tuple[Tally, Score]:
        tally = Tally(points=tuple(map(scoring.card_points, self.piles)))
        return tally, scoring.score(tally)

    def _shown_by_the_rules(self, seat: int | None) -> Iterable[Card]:
        if self.turn is None:
            return self.deal.cards
        return self.deal.stock if seat == self.deal.dealer else ()


@final
class Rules(Options, TrickRulesBase[Move, State, View, None]):
    """Troccas at one table.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"tujetsch": {}}
    _STATE = State
    _PRINTING = SWISS
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"troccas"``."""
        return "troccas"

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the discards, then the cards, each in the order of the full pack."""
        return moves.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Troccas call *card*."""
        return names.card_name(card)

    def _open(self, cards: Cards, carry: None) -> TrickNode:
        return _Discarding().by_dealer(Setup(self, cards.dealt.dealer, carry), cards)
