"""A moment in a deal of Hungarian Tarokk, with every card known."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, final

from tarot._support.checks import check_seat
from tarot.cards import Card
from tarot.errors import IllegalMoveError
from tarot.games.hungarian import carry, counting, refusals, scoring
from tarot.games.hungarian.actions import Move
from tarot.games.hungarian.announcing import sides_after
from tarot.games.hungarian.carry import Carry
from tarot.games.hungarian.options import PLAYERS, TAROKKS
from tarot.games.hungarian.stages import Setup
from tarot.games.hungarian.tally import Tally
from tarot.games.hungarian.terms import Contract, Pledge, Report, ThrowIn
from tarot.games.hungarian.view import View
from tarot.tricks import Side
from tarot.tricks.refusals import refuse
from tarot.tricks.state import TrickState

if TYPE_CHECKING:
    from tarot.games.hungarian.rules import Rules  # noqa: F401


@final
class State(TrickState["Rules", Setup, Move, View]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    @property
    def taker(self) -> int | None:
        """The seat that has won the auction."""
        return self._setup.auction.taker

    @property
    def contract(self) -> Contract | None:
        """The bid that has won the auction."""
        return self._setup.auction.contract

    @property
    def called(self) -> Card | None:
        """The card that the taker has called."""
        talk = self._setup.talk
        return None if talk is None else talk.called

    @property
    def partner(self) -> int | None:
        """The seat with the called card; ``None`` before the call or if the taker is alone."""
        return self._setup.partner

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """From the call on, the game and then what has been announced, each with its doubles."""
        talk = self._setup.talk
        return () if talk is None else talk.round.pledges

    def side_of(self, seat: int) -> Side | None:
        """Return the side that *seat* is on, or ``None`` if that is not settled."""
        check_seat("seat", seat, PLAYERS)
        if self.called is None and not self._scored:
            return sides_after(self._setup.auction)[seat]
        return self._setup.side_of(seat)

    @property
    def carry_in(self) -> Carry:
        """The doubled rounds in force in this deal."""
        given: Carry = self._setup.carry
        return given

    @property
    def carry_out(self) -> Carry | None:
        """The doubled rounds in force in the next deal; ``None`` until this one is over."""
        if self.void:
            return carry.after_void(self.carry_in, self.rules.doubled_deals)
        return carry.after_score(self.carry_in) if self._scored else None

    @property
    def tally(self) -> Tally | None:
        """The count, once the deal has been played or conceded."""
        return counting.count(self._setup, self.tricks) if self._scored else None

    @property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the deal has been played or conceded."""
        tally = self.tally
        return None if tally is None else scoring.score(tally)

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"ketto made"``; ``None`` until it has."""
        if self.void:
            return "all passed" if self.taker is None else "annulled"
        if (score := self.score) is None:
            return None
        ending = "conceded" if self.called is None else "made" if score.made else "failed"
        return f"{self.contract} {ending}"

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        """State again, for :func:`~tarot.testing.check_variant`, the cards that *seat* has seen."""
        if self.turn is None and not self.void:
            yield from self.deal.cards
        if seat is not None:
            yield from self.hands[seat] | self.discards[seat]
        for by, move in self.history:
            if move is ThrowIn.ANNUL:
                yield from self.hands[by]
            elif isinstance(move, Report) and by == self.taker:
                yield from self.discards[by] & TAROKKS

    def _view(self, **common: Any) -> View:
        return View(carry=self.carry_in, tally=self.tally, **common)

    def _refuse(self, view: View, move: object) -> IllegalMoveError:
        return refuse(view, move, refusals.AWAITED, refusals.explain)
