"""A deal of Scarto up to its first trick: the dealer takes the talon, and discards."""

from typing import TYPE_CHECKING

from tarot._engine.core import Log
from tarot.game import Deal
from tarot.games.scarto import moves
from tarot.games.scarto.options import TALON_SIZE
from tarot.tricks.moments import Stage
from tarot.tricks.stages import Moment, Setup, open_play
from tarot.tricks.types import DISCARDS, Discard, Phase

if TYPE_CHECKING:
    from tarot.games.scarto.rules import Rules


def begin(rules: "Rules", deal: Deal) -> Moment:
    """Return the first moment of a deal."""
    setup = Setup(rules=rules, deal=deal, drawn_by=(deal.dealer,) * TALON_SIZE)
    return _Discarding(setup, None, deal.dealer)


class _Discarding(Stage[Setup]):
    __slots__ = ()
    phase = Phase.DISCARD

    def _list_moves(self) -> tuple[Discard, ...]:
        cards = moves.discardable(self.setup.hand(self.turn), discarded=self.setup.discards)
        return tuple(DISCARDS[card] for card in cards)

    def _after(self, move: Discard, log: Log) -> Moment:
        setup = self.setup.discarding(move.card)
        if len(setup.discards) < TALON_SIZE:
            return _Discarding(setup, log, self.turn)
        return open_play(setup, log, moves.PLAY, setup.forehand)
