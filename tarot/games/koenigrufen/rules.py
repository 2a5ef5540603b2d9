"""The rules of Königrufen as a variant: options that can deal."""

from typing import Any, ClassVar, final

from tarot.cards import Card
from tarot.game import Deal
from tarot.games.koenigrufen import actions, names
from tarot.games.koenigrufen.actions import Move
from tarot.games.koenigrufen.options import Options
from tarot.games.koenigrufen.stages import begin
from tarot.games.koenigrufen.state import State
from tarot.games.koenigrufen.view import View
from tarot.tricks.rules import TrickRules


@final
class Rules(Options, TrickRules[Move, State, View, None]):
    """Königrufen under the Upper Austrian tournament rules.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"upper-austria": {}}
    _VIEW = View
    _VOCABULARY = actions.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"koenigrufen"``."""
        return "koenigrufen"

    @property
    def first_carry(self) -> None:
        """``None``: nothing carries from one deal to the next."""

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move, phase by phase: from the pass and the bids to the cards."""
        return actions.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Königrufen call *card*."""
        return names.card_name(card)

    def _begin(self, deal: Deal, carry: None) -> State:
        return State._at(begin(self, deal))
