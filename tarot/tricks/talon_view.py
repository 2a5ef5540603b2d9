"""The fields that the views of every trick game but French Tarot start with.

French Tarot's stored views have fields of their own, and it starts sooner without this class.
"""

from typing import ClassVar

import attrs

from tarot._engine.core import card_set
from tarot.cards import Card, CardSet
from tarot.game import MoveT
from tarot.tricks.game import RulesT, ScoreT, StateT, TrickViewBase
from tarot.tricks.stages import SetupT
from tarot.tricks.types import Phase


@attrs.frozen(kw_only=True, repr=False, slots=False)
class TalonView(TrickViewBase[RulesT, MoveT, StateT, SetupT, ScoreT]):
    """What one seat knows: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (
        *("hand_sizes", "discards", "leader", "trick", "tricks", "void", "score", "scores"),
    )

    rules: RulesT
    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    dealer: int
    phase: Phase
    turn: int | None
    """The seat to move; ``None`` at the end."""
    hand: CardSet
    """The cards that this seat holds now."""
    open_hands: tuple[CardSet | None, ...]
    """Each seat's hand if it lies open for all to see, and else ``None``."""
    talon: tuple[Card | None, ...]
    """The talon as dealt, from the top. ``None`` is a card that this seat has not seen."""
    drawn_by: tuple[int | None, ...]
    """The seat that has taken each card of the talon."""
    history: tuple[tuple[int, MoveT | None], ...]
    """Every move so far with its seat. ``None`` is a card that another seat discarded face down."""
    _legal: tuple[MoveT, ...]

    def _find_open_hands(self) -> tuple[CardSet | None, ...]:
        if self._open is None:
            return (None,) * self._setup.players
        return tuple(None if bits is None else card_set(bits) for bits in self._open)

    def _find_talon(self) -> tuple[Card | None, ...]:
        return self._sight.talon

    def _find_drawn_by(self) -> tuple[int | None, ...]:
        return self._sight.drawn_by
