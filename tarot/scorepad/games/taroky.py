"""Taroky, as its players tell it."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, final

import attrs

from tarot.games import taroky
from tarot.games.taroky import Bonus, Contract, Declaration, Holding, Pledge, Side, Tally
from tarot.messages import Message
from tarot.scorepad import facts
from tarot.scorepad.facts import Claim, Fact, Kind, words_of
from tarot.scorepad.scoring import Scored, Scorer, Shape, first_possible, lone
from tarot.scorepad.told import Told, disagreement

_THIRDS: Final = taroky.card_thirds(taroky.PACK.cards)
_HALF: Final = taroky.card_points(taroky.PACK.cards) // 2
_BONUSES: Final = (Bonus.PAGAT, Bonus.VALAT)
_VARSAVA_STAKE: Final = 200


@final
class Taroky(Scorer[taroky.Rules]):
    """The game is paid by the point, so it needs the count or the difference."""

    tally_type = Tally

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """Two against two, and one against three. A Varšava may have neither."""
        return (1, 1, -1, -1), lone(4)

    def _allows(self, scores: list[int]) -> bool:
        if any(score % (10 if self.rules.round_up else 5) for score in scores):
            return False
        return super()._allows(scores) or not any(score % _VARSAVA_STAKE for score in scores)

    def _facts(self) -> Iterator[Fact]:
        yield from (
            facts.contract(Contract),
            facts.TAKER_OR_FOREHAND,
            facts.PARTNER,
            facts.POINTS,
            facts.MADE,
            facts.DIFFERENCE,
        )
        yield Fact("stage", Kind.NUMBER, Message("in a preferanc, 2 or 3 if the talon was refused"))
        yield from map(facts.bonus, _BONUSES)
        yield from facts.pledges(_BONUSES, taroky.Flek)
        yield Fact("declared", Kind.CLAIMS, Message("who declared what"), words_of(Holding))
        yield from (facts.LOSERS, facts.NO_TRICKS, attrs.evolve(facts.PILES, parts=3))

    def _score_told(self, told: Told, carry: None) -> Scored:
        contract = Contract(told.contract())
        taker, partner = told.sides(calls=contract in (Contract.FIRST_DUTY, Contract.SECOND_DUTY))
        terms: dict[str, Any] = {"contract": contract, "taker": taker, "partner": partner}
        if contract is Contract.VARSAVA:
            return self._score_tally(Tally(**terms, piles=self._piles(told)), carry, told)
        implied = [Claim("pagat", Side.ATTACK, None)] * (contract is Contract.SECOND_DUTY)
        stage = told.number("stage")
        terms |= {
            "stage": 1 if stage is None else stage,
            "pledges": tuple(
                Pledge(Bonus(word), seat, by) for word, seat, by in told.pledges(implied=implied)
            ),
            "pagat": told.side("pagat"),
            "valat": told.side("valat"),
            "declarations": tuple(
                Declaration(seat, Holding(word)) for word, seat, _ in told.declarers("declared")
            ),
        }
        return first_possible(
            _counts(told), lambda n: self._score_tally(Tally(**terms, points=n), carry, told), told
        )

    def _piles(self, told: Told) -> tuple[int, ...]:
        """Return each seat's thirds in a Varšava."""
        if "piles" not in told:
            return told.losers_piles(_THIRDS, _THIRDS // 2, gap=3)
        counts = told.counts("piles")
        exact = self.rules.varsava_in_thirds or any(count % 3 for count in counts.values())
        if exact or len(counts) < told.players:
            return told.shares("piles", _THIRDS)
        # Whole points stand for a third more or less, and so may add up to 69 or 71.
        whole = told.shares("piles", _THIRDS, slack=3)
        piles = [count and max(count - 1, told.players) for count in whole]
        for seat, count in enumerate(whole):
            if count:
                piles[seat] += max(min(count + 1 - piles[seat], _THIRDS - sum(piles)), 0)
        return tuple(piles)

    def _score_tally(self, tally: Tally, carry: None, told: Told) -> Scored:
        score = taroky.score(tally, self.rules)
        return Scored(score.scores, score, score.made)


def _counts(told: Told) -> Sequence[int]:
    """Return counts of the attack's points that agree with what was told."""
    difference = told.number("difference")
    if "points" in told or (difference is None and "made" not in told):
        points = told.needed("points", "made", "difference")
        if difference is not None and difference != abs(points - _HALF):
            raise disagreement(facts.DIFFERENCE, difference, abs(points - _HALF))
        return (points,)
    gap = told.needed("difference", "points")
    return (_HALF + gap if told.made() else _HALF - gap,)
