"""What a move loses against the adviser's favourite, measured on fresh samples."""

import math
import statistics
from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple, Protocol, final, runtime_checkable

from tarot import play_all
from tarot.bots.learned import Expert, decision_at
from tarot.game import MoveT, State, View
from tarot.messages import Message
from tarot.review.reasons import reasons
from tarot.tricks import TrickState

_RANKINGS: Final = 6
# A loss is worth attention above this share of what is at stake: about one French card point.
_ATTENTION: Final = 0.03
_LEAST_LOSS: Final = 0.2


@runtime_checkable
class Adviser(Protocol):
    """A bot that ranks moves, such as :class:`~tarot.bots.Expert` or ``Search``."""

    def rank(self, view: View[MoveT], rng: Random, /) -> Sequence[tuple[MoveT, float]]:
        """Return each legal move with the points that it promises, best first."""


class Verdict(NamedTuple):
    """The mean *loss* of a move, with the half width of its 95% interval."""

    loss: float
    error: float
    stake: float
    reasons: Sequence[Message] = ()

    @classmethod
    def of(cls, better: Sequence[float], played: Sequence[float], errors: float) -> "Verdict":
        """Return the verdict on paired values. Its error = *errors* * the standard error."""
        gains = [one - other for one, other in zip(better, played, strict=True)]
        error = errors * statistics.stdev(gains) / math.sqrt(len(gains))
        stake = math.sqrt(statistics.fmean(value * value for value in (*better, *played)))
        return cls(statistics.fmean(gains), error, stake)

    @property
    def is_mistake(self) -> bool:
        """Whether loss - error is large enough to matter."""
        return self.loss >= _LEAST_LOSS and self.loss - self.error > _ATTENTION * self.stake


@final
class ByRankings:
    """Judges by any *bot*: its rankings are repeated, to learn their error."""

    def __init__(self, bot: Adviser, rng: Random) -> None:
        self._bot, self._rng = bot, rng

    def favourite(self, view: View) -> object:
        """Return the move to measure others against."""
        return self._bot.rank(view, self._rng)[0][0]

    def verdict(self, state: State, better: list[object], played: list[object]) -> Verdict:
        """Compare two lines of moves from *state*, by the first moves in which they differ."""
        shared = [move for move in better if move in played]
        view = play_all(state, shared).view(state.turn)
        moves = [
            next(move for move in line if move not in shared) for line in (better, played[::-1])
        ]
        rankings = [dict(self._bot.rank(view, self._rng)) for _ in range(_RANKINGS)]
        good, bad = ([ranking[move] for ranking in rankings] for move in moves)
        return Verdict.of(good, bad, 2.6)  # Student's t, for six rankings.


@final
class ByPlayouts:
    """Judges as the *expert* ranks: its networks play both moves out, in the same deals."""

    def __init__(self, expert: Expert, rng: Random) -> None:
        self._expert, self._rng = expert, rng

    def favourite(self, view: View) -> object:
        """Return the move to measure others against. For a card, the search gives it at once."""
        decision = decision_at(view, self._expert.weights, self._rng)
        if decision.is_about_cards:
            return decision.by_search(self._expert.samples)
        return self._expert.rank(view, self._rng)[0][0]

    def verdict(self, state: State, better: list[object], played: list[object]) -> Verdict:
        """Compare two lines of moves from *state*, on what the seat on turn knows."""
        seat = state.turn
        assert seat is not None
        decision = decision_at(state.view(seat), self._expert.weights, self._rng)
        ends: list[list[TrickState]] = [[], []]
        for count in (1 + self._expert.samples, 2 * self._expert.samples):
            for kept, more in zip(ends, decision.playouts([better, played], count), strict=True):
                kept += more
            good, bad = ([_lead(end, seat) for end in each] for each in ends)
            verdict = Verdict.of(good, bad, 2)
            if verdict.loss <= verdict.error / 4:  # More deals would hardly make it a mistake.
                break
        if not verdict.is_mistake:
            return verdict
        gains = [one - other for one, other in zip(good, bad, strict=True)]
        return verdict._replace(reasons=reasons(seat, ends[0], ends[1], gains))


def _lead(end: State, seat: int) -> float:
    """Return the score of *seat* minus the average score."""
    assert end.scores is not None
    return end.scores[seat] - statistics.fmean(end.scores)
