"""Sicilian tarocchi, as its players tell it."""

from collections.abc import Iterator
from typing import Final, final

from tarot.games import sicilian
from tarot.games.sicilian import Contract, Tally
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact
from tarot.scorepad.scoring import Scored, Scorer
from tarot.scorepad.told import Told, disagreement

# With 5 for the last trick.
_PACK: Final = sicilian.card_points(sicilian.PACK.cards) + 5
_TARGET: Final = _PACK // 2 + 1


@final
class Sicilian(Scorer[sicilian.Rules]):
    """A solo is told by the soloist's points or margin, and a chiamo by everyone's points."""

    tally_type = Tally

    def _allows(self, scores: list[int]) -> bool:
        return max(-scores[0], scores[-1]) <= 2 * _PACK

    def _facts(self) -> Iterator[Fact]:
        yield from (
            facts.contract(Contract),
            facts.TAKER,
            facts.POINTS,
            facts.MADE,
            facts.MARGIN,
            facts.PILES,
        )

    def _score_told(self, told: Told, carry: None) -> Scored:
        contract, (taker, _) = Contract(told.contract()), told.sides()
        if contract is Contract.CHIAMO:
            piles = told.shares("piles", _PACK)
            return self._score_tally(
                Tally(contract=contract, taker=taker, piles=piles), carry, told
            )
        margin = told.number("margin")
        if "points" in told or (margin is None and "made" not in told):
            points = told.needed("points", "made", "margin")
            if margin is not None and margin != abs(points - _TARGET):
                raise disagreement(facts.MARGIN, margin, abs(points - _TARGET))
        else:
            points = _TARGET + told.needed("margin", "points") * (1 if told.made() else -1)
        return self._score_tally(Tally(contract=contract, taker=taker, points=points), carry, told)

    def _score_tally(self, tally: Tally, carry: None, told: Told) -> Scored:
        score = sicilian.score(tally, self.rules)
        return Scored(score.scores, score, score.made)
