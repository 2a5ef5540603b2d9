"""A moment in a deal of Scarto, with every card known."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, final

from tarot.cards import Card, CardSet
from tarot.errors import IllegalMoveError
from tarot.games.scarto import refusals, scoring
from tarot.games.scarto.actions import Move
from tarot.games.scarto.options import FOOL
from tarot.games.scarto.tally import Tally
from tarot.games.scarto.view import View
from tarot.tricks.play import won_by
from tarot.tricks.refusals import refuse
from tarot.tricks.stages import Setup
from tarot.tricks.state import TrickState

if TYPE_CHECKING:
    from tarot.games.scarto.rules import Rules  # noqa: F401


@final
class State(TrickState["Rules", Setup, Move, View]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What each seat has to count so far: its tricks, its discard, and the Fool once played."""
        tricks, piles = self.tricks, list(self.discards)
        for seat in range(self.rules.players):
            piles[seat] |= won_by(tricks, seat) - {FOOL}
        for trick in tricks:
            if (owner := trick.seat_of(FOOL)) is not None:
                piles[owner] |= {FOOL}
        return tuple(piles)

    @property
    def tally(self) -> Tally | None:
        """The count, once the last trick is played."""
        return Tally(points=tuple(map(scoring.card_points, self.piles))) if self._scored else None

    @property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the last trick is played."""
        tally = self.tally
        return None if tally is None else scoring.score(tally)

    @property
    def result(self) -> str | None:
        """``"played out"`` once the deal is over, as it can end in no other way."""
        return "played out" if self._scored else None

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        """State again, for :func:`~tarot.testing.check_variant`, the cards that *seat* has seen."""
        if self.turn is None:
            yield from self.deal.cards
        elif seat == self.deal.dealer:
            yield from self.deal.stock

    def _view(self, **common: Any) -> View:
        return View(tally=self.tally, **common)

    def _refuse(self, view: View, move: object) -> IllegalMoveError:
        return refuse(view, move, refusals.AWAITED, refusals.explain)
