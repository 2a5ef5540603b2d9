"""French Tarot, as its players tell it."""

from collections.abc import Iterator
from typing import Any, final

from tarot.games import french
from tarot.messages import Message
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact, Kind, words_of
from tarot.scorepad.scoring import Scored, Scorer, Shape, lone
from tarot.scorepad.told import Told, disagreement

_PAID_APART = (french.MiserePayment.EACH_PAYS, french.MiserePayment.EACH_PAYS_MULTIPLIED)


@final
class French(Scorer[french.Rules]):
    """A deal is told by its points and oudlers, or by its margin."""

    tally_type = french.Tally

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """A lone taker, and with five players a taker and a partner."""
        if not self.rules.has_call:
            return (lone(self.rules.players),)
        equal = self.rules.split is french.Split.EQUAL
        return lone(5), (3, 3, -2, -2, -2) if equal else (2, 1, -1, -1, -1)

    def _allows(self, scores: list[int]) -> bool:
        if self.rules.misere in _PAID_APART or super()._allows(scores):
            return True
        # An odd value cannot be split equally.
        won = scores if scores[0] == scores[2] else scores[::-1]
        equal = self.rules.has_call and self.rules.split is french.Split.EQUAL
        return equal and won[0] == won[2] and abs(won[4] - won[3]) == 1

    def _facts(self) -> Iterator[Fact]:
        rules = self.rules
        yield from (facts.contract(rules.contracts), facts.TAKER)
        if rules.has_call:
            yield facts.PARTNER
        yield Fact("points", Kind.NUMBER, facts.POINTS.meaning, parts=2)
        yield Fact("oudlers", Kind.NUMBER, Message("the attack's oudlers"))
        yield from (facts.MADE, facts.MARGIN)
        yield Fact(
            "petit_au_bout", Kind.SIDE, Message("the side that won the Petit in the last trick")
        )
        yield Fact("handfuls", Kind.WORDS, Message("the handfuls shown"), words_of(french.Handful))
        yield Fact("slam", Kind.SIDE, Message("the side that won every trick, or nobody"))
        yield Fact("slam_announced", Kind.FLAG, Message("whether a slam was announced"))
        yield Fact("miseres", Kind.PLAYERS, Message("who declared a misère, once for each"))

    def _score_told(self, told: Told, carry: None) -> Scored:
        contract = french.Contract(told.contract())
        taker, partner = told.sides(calls=self.rules.has_call)
        if announced := told.flag("slam_announced"):
            told.need("slam")
        terms: dict[str, Any] = {
            "contract": contract,
            "taker": taker,
            "partner": partner,
            "petit_au_bout": told.side("petit_au_bout"),
            "handfuls": tuple(map(french.Handful, told.words("handfuls"))),
            "slam": told.side("slam"),
            "slam_announced": announced,
            "miseres": told.seats("miseres"),
        }
        margin, oudlers = told.number("margin"), told.number("oudlers")
        if "points" not in told and (margin is not None or "made" in told):
            outcome = french.Outcome(
                **terms, margin=told.needed("margin", "points", "oudlers"), made=told.made()
            )
            if oudlers is not None:
                french.target(oudlers)
            score = french.settle(outcome, self.rules)
            return Scored(score.scores, score, score.made)
        points = told.needed("points", "made", "margin") / 2
        if oudlers is None and margin is not None and "made" in told:
            oudlers = _oudlers_for(points, told.made(), margin)
        tally = french.Tally(
            **terms, points=points, oudlers=told.needed("oudlers") if oudlers is None else oudlers
        )
        score = french.score(tally, self.rules)
        if margin is not None and margin != score.margin:
            raise disagreement(facts.MARGIN, margin, score.margin)
        return Scored(score.scores, score, score.made)

    def _score_tally(self, tally: french.Tally, carry: None, told: Told) -> Scored:
        score = french.score(tally, self.rules)
        return Scored(score.scores, score, score.made)


def _oudlers_for(points: float, made: bool, margin: int) -> int:
    """Return the oudlers whose target comes nearest to explaining both *points* and *margin*."""
    target = points - margin if made else points + margin
    return min(range(4), key=lambda oudlers: abs(french.target(oudlers) - target))
