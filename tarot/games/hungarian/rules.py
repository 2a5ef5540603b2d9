"""The rules of Hungarian Tarokk as a variant: options that can deal."""

from typing import Any, ClassVar, final

from tarot.cards import Card
from tarot.errors import InvalidValueError, quote
from tarot.game import Deal
from tarot.games.hungarian import actions, names
from tarot.games.hungarian.actions import Move
from tarot.games.hungarian.carry import Carry
from tarot.games.hungarian.options import Options
from tarot.games.hungarian.stages import begin
from tarot.games.hungarian.state import State
from tarot.games.hungarian.view import View
from tarot.tricks.rules import TrickRules


@final
class Rules(Options, TrickRules[Move, State, View, Carry]):
    """Hungarian Tarokk at one table.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"pagat": {}}
    _VIEW = View
    _VOCABULARY = actions.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"hungarian"``."""
        return "hungarian"

    @property
    def first_carry(self) -> Carry:
        """What the first deal of a match starts with: no doubled round."""
        return Carry()

    @property
    def same_dealer_redeals(self) -> bool:
        """``True``: after a void deal, the same player deals again."""
        return True

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: bids, discards, reports, throw-ins, calls, announcements, cards."""
        return actions.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Hungarian Tarokk call *card*."""
        return names.card_name(card)

    def _begin(self, deal: Deal, carry: Carry) -> State:
        if (left := max(carry.doubled, default=0)) > self.doubled_deals:
            raise InvalidValueError(
                f"a doubled round cannot have {quote(left)} deals to run "
                f"when doubled_deals is {self.doubled_deals}"
            )
        return State._at(begin(self, deal, carry))
