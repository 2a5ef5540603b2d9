"""Cego, as its players tell it."""

from collections.abc import Iterator
from typing import Any, Final, final

from tarot._support.checks import check_range
from tarot.games import cego
from tarot.games.cego import Contract, Tally
from tarot.messages import Message
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact, Kind, missing
from tarot.scorepad.scoring import Scored, Scorer, Shape, lone
from tarot.scorepad.told import Told, disagreement

_PACK: Final = cego.card_points(cego.PACK.cards)
_STEP: Final = 5
_MOST_STEPS: Final = 8
_TRICKS: Final = {Contract.PICCOLO: 1, Contract.BETTEL: 0}


@final
class Cego(Scorer[cego.Rules]):
    """A deal for points is told by the count, or by the steps that it was won or lost by."""

    tally_type = Tally

    @property
    def zero_sum(self) -> bool:
        """Whether each opponent pays, and not only the taker writes."""
        return self.rules.ledger is cego.Ledger.EACH_PAYS

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """One against three, and a Räuber with several losers."""
        if self.zero_sum:
            return lone(4), (1, 1, -1, -1)
        return (1, 0, 0, 0), (1, 1, 0, 0), (1, 1, 1, 0)

    def _allows(self, scores: list[int]) -> bool:
        return not any(score % 10 for score in scores) and super()._allows(scores)

    def _facts(self) -> Iterator[Fact]:
        contracts = [c for c in Contract if self.rules.raeuber or c is not Contract.RAEUBER]
        yield from (facts.contract(contracts), facts.TAKER_OR_FOREHAND, facts.POINTS, facts.MADE)
        yield Fact("steps", Kind.NUMBER, Message("by how many steps of five it was won or lost"))
        yield Fact("trickless", Kind.FLAG, Message("whether the taker won no trick"))
        yield Fact("gegensolo", Kind.FLAG, Message("whether the blind was taken against a solo"))
        yield from (facts.TRICKS, facts.LOSERS, facts.PILES)

    def _score_told(self, told: Told, carry: None) -> Scored:
        contract, (taker, _) = Contract(told.contract()), told.sides()
        count: dict[str, Any]
        steps = None
        if contract is Contract.RAEUBER:
            count = {"piles": _piles(told)}
        elif contract is Contract.ULTIMO:
            count = {"ultimo": told.made()}
        elif contract in _TRICKS:
            tricks = told.number("tricks")
            count = {"tricks": _TRICKS[contract] + (not told.made()) if tricks is None else tricks}
        else:
            steps = told.number("steps")
            count = {name: told.flag(name) for name in ("trickless", "gegensolo")}
            count["points"] = _points(told)
        score = cego.score(Tally(contract=contract, taker=taker, **count), self.rules)
        if steps is not None and steps != score.steps:
            raise disagreement(self.facts["steps"], steps, score.steps or 0)
        return Scored(score.scores, score, score.made)

    def _score_tally(self, tally: Tally, carry: None, told: Told) -> Scored:
        score = cego.score(tally, self.rules)
        return Scored(score.scores, score, score.made)


def _points(told: Told) -> int:
    if "points" not in told and told.flag("trickless"):
        return 0
    if "points" in told or ("steps" not in told and "made" not in told):
        return told.needed("points", "made", "steps")
    check_range("steps", steps := told.needed("steps", "points"), _MOST_STEPS, least=1)
    losers = (_MOST_STEPS - steps) * _STEP
    return _PACK - losers if told.made() else losers


def _piles(told: Told) -> tuple[int, ...]:
    """Return piles for a Räuber. Nobody has the blind, so they add up to no fixed sum."""
    seats = range(told.players)
    if "piles" in told:
        if len(counts := told.counts("piles")) < told.players:
            raise missing(facts.PILES)
        return tuple([counts[seat] for seat in seats])
    if not (losers := told.seats("losers")):
        raise missing(facts.LOSERS, facts.PILES)
    return tuple([int(seat in losers) for seat in seats])
