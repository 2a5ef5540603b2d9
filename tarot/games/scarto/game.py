"""Scarto in play: the dealer takes the talon and discards, and then each plays for himself."""

from collections.abc import Iterator
from typing import Any, ClassVar, final

import attrs

from tarot._engine.core import Node, unchecked
from tarot._engine.layout import Row
from tarot.cards import Card, CardSet
from tarot.games.scarto import moves, names, scoring
from tarot.games.scarto.moves import Move
from tarot.games.scarto.options import Options
from tarot.games.scarto.scoring import Score, Tally
from tarot.messages import Voice
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode
from tarot.tricks.game import TrickRulesBase, TrickStateBase
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.moves import Bars
from tarot.tricks.names import ITALIAN
from tarot.tricks.narration import tricks_won
from tarot.tricks.stages import Discarding, Setup, open_play
from tarot.tricks.talon_view import TalonView


class _Discarding(Discarding[Setup]):
    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.discard_bars(mover.hand | mover.discard)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        return open_play(setup, cards, moves.POLICY, setup.forehand)


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(TalonView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    tally: Tally | None
    """The count, once the last trick is played."""

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally)

    def _policy(self) -> PlayPolicy:
        return moves.POLICY

    def _learn(self, known: Knowledge) -> None:
        known.bar(known.discard(self.dealer), moves.NEVER_DISCARDED)

    def _rows(self, say: Voice) -> Iterator[Row]:
        return tricks_won(self, say)


@final
class State(TrickStateBase["Rules", Move, View, None, Setup, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    _VIEW = View

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What each seat has to count so far: its tricks, its discard, and the Fool once played."""
        tricks = self._tricks
        return tuple(tricks.pile(seat) | discard for seat, discard in enumerate(self.discards))

    def _count(self) -> tuple[Tally, Score]:
        tally = unchecked(Tally, {"points": tuple(map(scoring.card_points, self.piles))})
        return tally, scoring.score(tally)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        if self.turn is None:
            yield from self.deal.cards
        elif seat == self.deal.dealer:
            yield from self.deal.stock


@final
class Rules(Options, TrickRulesBase[Move, State, View, None]):
    """Scarto at one table.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"parlett": {}}
    _STATE = State
    _PRINTING = ITALIAN
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"scarto"``."""
        return "scarto"

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together: each alone."""
        return (0,), (1,), (2,)

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the discards, then the cards, each in the order of the full pack."""
        return moves.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Scarto call *card*."""
        return names.card_name(card)

    def _open(self, cards: Cards, carry: None) -> TrickNode:
        return _Discarding().by_dealer(Setup(self, cards.dealt.dealer, carry), cards)
