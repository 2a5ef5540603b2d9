"""The sides in a game whose taker may call a trump before he draws from the talon. Compiled."""

from typing import Any, Final

from tarot.tricks.core.partners import Partnership, Sides, Suspects, known_sides
from tarot.tricks.core.public import Setup, SetupT, Sight
from tarot.tricks.core.table import Game, Table
from tarot.tricks.types import Phase

_CALL: Final = Phase.CALL


def after_call(setup: Setup[Any, Any]) -> Partnership:
    """Return what the call alone tells: any other seat may be the partner, or nobody."""
    taker = setup.declarer()
    if setup.called is None:
        return Partnership(taker, own_call=True)
    suspects: list[int | None] = [seat for seat in range(setup.players) if seat != taker]
    suspects.append(None)
    return Partnership(taker, tuple(suspects), own_call=True)


class CalledTrump(Game[SetupT]):
    """The partner is whoever holds the called trump once the talon is drawn."""

    def partnership(self, setup: SetupT) -> Partnership:
        """Return what the whole table knows of the partner, from what has been said."""
        return after_call(setup)

    def _has_sides(self, setup: SetupT, phase: object) -> bool:
        settled = setup.taker is not None and phase is not _CALL
        return settled and setup.contract is not self.each_alone

    def sides(self, table: Table[SetupT]) -> Sides:
        """Return each seat's side; None until the call, and where each plays for himself."""
        suspects = (table.partner(),) if self._has_sides(table.setup, table.phase) else ()
        return known_sides(self.players, table.setup.taker, suspects)

    def suspects(self, sight: Sight[SetupT]) -> Suspects:
        """Return the seats that may be the partner, for all that one seat knows."""
        if not self._has_sides(sight.setup, sight.phase):
            return ()
        known, called = self.partnership(sight.setup), sight.setup.called
        if called is None:
            return known.suspects
        if called in sight.seen.talon:
            return known.revealed(sight.setup.drawer(sight.seen.talon.index(called))).suspects
        return known.seen_by(sight, called).suspects
