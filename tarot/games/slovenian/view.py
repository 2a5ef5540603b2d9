"""What one seat knows of a deal of Slovenian Tarok."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, final

import attrs

from tarot._support.checks import check_seat
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError
from tarot.games.slovenian import moves, scoring, sides
from tarot.games.slovenian.actions import Move
from tarot.games.slovenian.announcements import held_back, ultimo_card
from tarot.games.slovenian.cards import PACK, PLAIN
from tarot.games.slovenian.carry import Carry
from tarot.games.slovenian.contracts import Contract, Pledge
from tarot.games.slovenian.options import TrumpDiscard
from tarot.games.slovenian.tally import Tally
from tarot.tricks.core.policy import Play
from tarot.tricks.packs import TRUMPS_AND_FOOL
from tarot.tricks.types import Side
from tarot.tricks.view import TrickView

if TYPE_CHECKING:
    from tarot.games.slovenian.rules import Rules  # noqa: F401
    from tarot.games.slovenian.state import State  # noqa: F401
    from tarot.tricks.knowledge import Knowledge


@final
@attrs.frozen(kw_only=True, repr=False)
class View(TrickView["Rules", Move, "State"]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (*TrickView._DERIVED, "partner")

    carry: Carry
    """What the deal before left to this one."""
    contract: Contract | None
    """What is being played; ``None`` until the auction is over."""
    taker: int | None
    """The seat that won the auction; ``None`` until then, and in klop."""
    called: Card | None
    """The called king."""
    suspects: tuple[int | None, ...]
    """The seats that may be the partner, with ``None`` if the taker may be alone.

    It goes by this seat's hand, the talon, what was said and the fall of the king. It is empty
    until there is a taker.
    """
    pledges: tuple[Pledge, ...]
    """The game and the announced bonuses, with their doubles."""
    tally: Tally | None
    """The count, once the play is over."""

    @property
    def partner(self) -> int | None:
        """The taker's partner, if there is one and this seat knows who."""
        return self.suspects[0] if len(self.suspects) == 1 else None

    @property
    def _holders(self) -> tuple[int, ...]:
        taker = self.taker
        return () if taker is None else tuple(taker if n is None else n for n in self.suspects)

    def side_of(self, seat: int) -> Side | None:
        """Return the side of *seat*; ``None`` while it is unsettled or secret, and in klop."""
        check_seat("seat", seat, self.rules.players)
        return None if self.taker is None else sides.side_of(seat, self.taker, self._holders)

    @cached_property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the play is over."""
        return None if self.tally is None else scoring.score(self.tally, self.rules)

    def _play(self) -> Play:
        if self.contract is None:
            raise InvalidValueError("this view has tricks and no contract: it has been edited")
        return moves.play_of(self.contract, held_back(self.pledges, self.called))

    def _learn(self, known: "Knowledge") -> None:
        if self.taker is None:
            return
        known.bar(known.discard(self.taker), PACK.cards - PLAIN)
        last_resort = self.rules.trump_discard is TrumpDiscard.LAST_RESORT
        if last_resort and self.discards[self.taker] & TRUMPS_AND_FOOL:
            known.bar(self.taker, PLAIN)
        if self.called is not None:
            known.confine(CardSet([self.called]), *self._holders)
        for pledge in self.pledges:
            if (card := ultimo_card(pledge.bonus, self.called)) is not None:
                known.confine(CardSet([card]), pledge.seat)

    def _rows(
        self, name: Callable[[Card], str], players: Sequence[str]
    ) -> Iterator[tuple[str, str]]:
        from tarot.games.slovenian.narration import rows

        return rows(self, name, players)
