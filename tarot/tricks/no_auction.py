"""The views and states of games in which the dealer takes the talon, and the sides are fixed."""

import functools
from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeAlias, cast

from tarot._engine.base import CarryT
from tarot._engine.layout import Row, teams_row
from tarot.cards import Card, CardSet
from tarot.game import MoveT
from tarot.messages import Voice
from tarot.tricks.core.no_auction import FixedSides
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import (
    GameT,
    RulesT,
    SampleT,
    ScoreT,
    SeenT,
    TallyT,
    TrickState,
    TrickView,
)
from tarot.tricks.moves import Vocabulary
from tarot.tricks.narration import tricks_won
from tarot.tricks.packs import Pack
from tarot.tricks.types import DISCARDS, Discard

Move: TypeAlias = Discard | Card


@functools.cache
def all_moves(pack: Pack, never_discarded: CardSet) -> tuple[Move, ...]:
    """Return the discards and then the cards, each in the order of the full pack."""
    return (*(DISCARDS[card] for card in pack.cards if card not in never_discarded), *pack.cards)


def vocabulary(game: str, pack: Pack) -> Vocabulary[Move]:
    """Return the moves that can be written in a *game* that has only discards and cards."""
    examples = "a card (HK, T20, EX) or discard H2"
    return Vocabulary(game, lambda: (*DISCARDS.values(), *pack.cards), examples)


class View(
    TrickView[MoveT, GameT, SampleT, None, TallyT, ScoreT],
    Generic[MoveT, GameT, SampleT, TallyT, ScoreT],
):
    """What one seat knows: its own cards, and what the table has seen."""

    _POLICY: ClassVar[PlayPolicy]
    _NEVER_DISCARDED: ClassVar[CardSet]

    def _policy(self) -> PlayPolicy:
        return self._POLICY

    def _learn(self, known: Knowledge) -> None:
        known.bar(known.discard(self.dealer), self._NEVER_DISCARDED)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from teams_row(cast("Any", self.rules).sides, say)
        yield from tricks_won(self, say)


class State(TrickState[MoveT, RulesT, SeenT, CarryT, None, TallyT, ScoreT]):
    """A moment in a deal, with every card known. It never changes."""

    __slots__ = ()

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What each side has to count so far: its tricks, its discard, and the Fool once played."""
        game = cast("FixedSides[object, object]", self._position.game)
        return tuple(game.piles(self._position))

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        if self.turn is None:
            yield from self.deal.cards
        elif seat == self.deal.dealer:
            yield from self.deal.stock
        for declaration in self._position.setup.declarations:
            yield from declaration.shown
