"""A moment in a deal of Königrufen, with every card known."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, final

from tarot._support.checks import check_seat
from tarot.cards import Card, CardSet
from tarot.errors import IllegalMoveError
from tarot.games.koenigrufen import counting, refusals, scoring, sides
from tarot.games.koenigrufen.actions import FOURTH_KING, Move
from tarot.games.koenigrufen.contracts import Contract, Pledge
from tarot.games.koenigrufen.options import HALF, PLAYERS
from tarot.games.koenigrufen.playing import Bound
from tarot.games.koenigrufen.settled import Setup
from tarot.games.koenigrufen.tally import Tally
from tarot.games.koenigrufen.view import View
from tarot.tricks.packs import KINGS, TRUMPS_AND_FOOL
from tarot.tricks.refusals import refuse
from tarot.tricks.state import TrickState
from tarot.tricks.types import Phase, Side, Trick

if TYPE_CHECKING:
    from tarot.games.koenigrufen.rules import Rules  # noqa: F401


@final
class State(TrickState["Rules", Setup, Move, View]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    @property
    def contract(self) -> Contract | None:
        """The contract, once the auction has ended."""
        return None if self.phase is Phase.AUCTION else self._setup.contract

    @property
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended. In Trischaken it is forehand's."""
        return None if self.phase is Phase.AUCTION else self._setup.taker

    @property
    def called(self) -> Card | None:
        """The called king. A secret, if it was called as the fourth."""
        return self._setup.called

    @property
    def partner(self) -> int | None:
        """The seat that was dealt the called king. A secret."""
        return self._setup.partner

    def side_of(self, seat: int) -> Side | None:
        """Return the side of *seat*; ``None`` until the sides are settled, and in Trischaken."""
        check_seat("seat", seat, PLAYERS)
        return sides.known_side(seat, self.taker, (self.partner,) if self._setup.suspects else ())

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """What has been announced and doubled."""
        return self._setup.pledges

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""
        moment = self._moment
        return self._at(moment.position).hands if isinstance(moment, Bound) else super().hands

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        moment = self._moment
        return self._at(moment.position).tricks if isinstance(moment, Bound) else super().tricks

    @property
    def tally(self) -> Tally | None:
        """The count, once the deal has been played or given up."""
        return counting.count(self._setup, self.tricks) if self._scored else None

    @property
    def score(self) -> scoring.Score | None:
        """Both ledgers, item by item. :attr:`scores` is the tournament score, with no doubles."""
        tally = self.tally
        return None if tally is None else scoring.score(tally)

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"dreier made"``; ``None`` until it has."""
        if (tally := self.tally) is None:
            return None
        ends = {None: "played out", True: "made", False: "failed"}
        return (
            f"{self.contract} {'given up' if tally.given_up else ends[scoring.score(tally).made]}"
        )

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        """State again, for :func:`~tarot.testing.check_variant`, the cards that *seat* has seen."""
        if (contract := self.contract) is None or self.phase is Phase.CALL:
            return
        if self.turn is None:
            yield from self.deal.cards
        if contract.ouvert and self.tricks:
            yield from self.deal.cards - CardSet(self.deal.stock)
        if contract.draws == HALF or (contract.draws and seat == self.taker):
            yield from self.deal.stock
        discard = self.discards[self.taker or 0]
        yield from discard - TRUMPS_AND_FOOL if contract.colour else discard & TRUMPS_AND_FOOL

    def _view(self, **common: Any) -> View:
        setup, seat = self._setup, common["seat"]
        played = CardSet([move for _, move in common["history"] if type(move) is Card])
        suspects = setup.suspects
        if suspects and (self._scored or setup.called in played):
            suspects = (setup.partner,)
        called = setup.called
        if (setup.taker, FOURTH_KING) in common["history"] and not self._scored:
            seen = played | common["hand"] | CardSet(filter(None, common["talon"]))
            # The fourth king is known when it is seen, or when the other three are.
            if called not in seen and len(seen & KINGS) < len(KINGS) - 1:
                called = None
        return View(
            contract=self.contract,
            taker=self.taker,
            called=called,
            suspects=sides.suspected_by(seat, setup.partner, suspects),
            pledges=setup.pledges,
            tally=self.tally,
            **common,
        )

    def _refuse(self, view: View, move: object) -> IllegalMoveError:
        return refuse(view, move, refusals.AWAITED, refusals.explain)
