"""The rules of Scarto as a variant: options that can deal."""

from typing import Any, ClassVar, final

from tarot.cards import Card
from tarot.game import Deal
from tarot.games.scarto import actions, names
from tarot.games.scarto.actions import Move
from tarot.games.scarto.options import Options
from tarot.games.scarto.stages import begin
from tarot.games.scarto.state import State
from tarot.games.scarto.view import View
from tarot.tricks.rules import TrickRules


@final
class Rules(Options, TrickRules[Move, State, View, None]):
    """Scarto at one table.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"parlett": {}}
    _VIEW = View
    _VOCABULARY = actions.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"scarto"``."""
        return "scarto"

    @property
    def first_carry(self) -> None:
        """``None``: nothing carries from one deal to the next."""

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the discards, then the cards, each in the order of the full pack."""
        return actions.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Scarto call *card*."""
        return names.card_name(card)

    def _begin(self, deal: Deal, carry: None) -> State:
        return State._at(begin(self, deal))
