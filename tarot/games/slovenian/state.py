"""A moment in a deal of Slovenian Tarok, with every card known."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, final

from tarot._support.checks import check_seat
from tarot.cards import Card, CardSet
from tarot.errors import IllegalMoveError
from tarot.games.slovenian import carry, counting, refusals, scoring, sides
from tarot.games.slovenian.actions import Move
from tarot.games.slovenian.carry import Carry
from tarot.games.slovenian.contracts import Contract, Pledge
from tarot.games.slovenian.stages import Setup
from tarot.games.slovenian.tally import Tally
from tarot.games.slovenian.view import View
from tarot.tricks.packs import TRUMPS_AND_FOOL
from tarot.tricks.refusals import refuse
from tarot.tricks.state import TrickState
from tarot.tricks.types import Phase, Side

if TYPE_CHECKING:
    from tarot.games.slovenian.rules import Rules  # noqa: F401


@final
class State(TrickState["Rules", Setup, Move, View]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    @property
    def contract(self) -> Contract | None:
        """What is being played; ``None`` until the auction is over."""
        return self._setup.contract

    @property
    def taker(self) -> int | None:
        """The seat that won the auction; ``None`` until then, and in klop."""
        return self._setup.taker

    @property
    def called(self) -> Card | None:
        """The called king."""
        return self._setup.called

    @property
    def partner(self) -> int | None:
        """The seat that was dealt the called king, unless that is the taker. A secret."""
        return self._setup.partner

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """The game and the announced bonuses, with their doubles."""
        return self._setup.pledges

    def side_of(self, seat: int) -> Side | None:
        """Return the side of *seat*; ``None`` until the auction and call settle it, and in klop."""
        check_seat("seat", seat, self.rules.players)
        if self.taker is None:
            return None
        # Every seat knows its own side.
        return sides.side_of(seat, self.taker, self._setup.holders_known_to(seat))

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What each seat has to count so far: its tricks, its discard, and talon cards it won."""
        return counting.piles(self._setup, self.tricks)

    @property
    def tally(self) -> Tally | None:
        """The count, once the play is over."""
        return counting.tally(self._setup, self.tricks) if self._scored else None

    @property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the play is over."""
        tally = self.tally
        return None if tally is None else scoring.work_out(tally, self.rules)

    @property
    def result(self) -> str | None:
        """``"klop"``, ``"dva made"``, ``"berač failed"`` and so on, or ``"no trump"`` if void."""
        if (score := self.score) is None:
            return "no trump" if self.void else None
        if score.made is None:
            return str(self.contract)
        return f"{self.contract} {'made' if score.made else 'failed'}"

    @property
    def carry_in(self) -> Carry:
        """What the deal before left to this one."""
        given: Carry = self._setup.carry
        return given

    @property
    def carry_out(self) -> Carry | None:
        """What this deal leaves to the next, even if it is void; ``None`` until the end."""
        return carry.after(self.carry_in, self.score, self.rules) if self.turn is None else None

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        """State again, for :func:`~tarot.testing.check_variant`, the cards that *seat* has seen."""
        contract, stock = self.contract, self.deal.stock
        if self.void:
            yield from (c for hand in self.hands if not hand & TRUMPS_AND_FOOL for c in hand)
        elif self.turn is None:
            yield from self.deal.cards
        elif contract is Contract.KLOP:
            yield from stock[: len(self.tricks)]
        elif contract is Contract.ODPRTI_BERAC and self.tricks:
            yield from self.hands[self.taker or 0]
        elif contract is not None and contract.exchange and self.phase is not Phase.CALL:
            yield from (*stock, *self.discards[self.taker or 0] & TRUMPS_AND_FOOL)

    def _view(self, **common: Any) -> View:
        setup = self._setup
        # Once the king is played, everyone knows what its holder knew.
        plays = (step for step in common["history"] if type(step[1]) is Card)
        knower = next((by for by, card in plays if card is setup.called), common["seat"])
        return View(
            carry=self.carry_in,
            contract=setup.contract,
            taker=setup.taker,
            called=setup.called,
            suspects=tuple(None if n == setup.taker else n for n in setup.holders_known_to(knower)),
            pledges=setup.pledges,
            tally=self.tally,
            **common,
        )

    def _refuse(self, view: View, move: object) -> IllegalMoveError:
        return refuse(view, move, refusals.AWAITED, refusals.explain)
