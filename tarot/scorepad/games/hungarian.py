"""Hungarian Tarokk, as its players tell it."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, final

import attrs

from tarot.errors import InvalidValueError
from tarot.games import hungarian
from tarot.games.hungarian import Bonus, Carry, Contract, Holding, Pledge, Side, Tally, Tarokks
from tarot.games.hungarian.scoring import after_score, after_void
from tarot.messages import Message, invalid
from tarot.scorepad import facts
from tarot.scorepad.facts import GAME, Fact, Kind, words_of
from tarot.scorepad.scoring import Scored, Scorer, Shape, first_possible, lone
from tarot.scorepad.told import Told

_PACK: Final = hungarian.card_points(hungarian.PACK.cards)
_BONUSES: Final = {bonus: facts.bonus(bonus) for bonus in Bonus if bonus is not Bonus.JATEK}
# The attack's points when a side has the double game, and when the game is merely won or lost.
_DOUBLE: Final = {Side.ATTACK: range(71, _PACK + 1), Side.DEFENCE: range(_PACK - 71, -1, -1)}
_PLAIN: Final = {True: range(48, 71), False: range(47, _PACK - 71, -1)}
# The fields of a tally, with the fact that tells each.
_FIELDS: Final = {
    "volat": "volat",
    "trull": "trull",
    "four_kings": "negykiraly",
    "xxi_catch": "xxi_fogas",
    "ultimo": "pagatultimo",
    "ultimo_lost": "pagat_beaten",
}


@final
class Hungarian(Scorer[hungarian.Rules]):
    """The score depends on who won and on the double game, so no count is needed."""

    tally_type = Tally

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """Two against two, and one against three. Eight or nine trumps are paid for besides."""
        return (1, 1, -1, -1), lone(4)

    def _allows(self, scores: list[int]) -> bool:
        return True

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(Contract), facts.TAKER, facts.PARTNER, facts.MADE, facts.POINTS)
        yield Fact("given_up", Kind.FLAG, Message("whether the taker gave up without playing"))
        yield from _BONUSES.values()
        yield Fact("pagat_beaten", Kind.SIDE, Message("the side whose pagát lost the last trick"))
        yield from facts.pledges(_BONUSES, hungarian.Kontra)
        hands = words_of(Tarokks)
        yield Fact("declared", Kind.CLAIMS, Message("who declared what"), hands)
        yield Fact("undeclared", Kind.CLAIMS, Message("who had such a hand and kept quiet"), hands)

    def _score_told(self, told: Told, carry: Carry) -> Scored:
        contract, given_up = Contract(told.contract()), told.flag("given_up")
        taker, partner = told.sides(calls=not given_up)
        terms: dict[str, Any] = {"contract": contract, "taker": taker, "partner": partner}
        if given_up:
            return self._score_tally(Tally(**terms, points=None), carry, told)
        terms |= {field: told.side(fact) for field, fact in _FIELDS.items()}
        settled = ["duplajatek"] * ("points" in told) + ["pagatultimo"] * bool(terms["ultimo_lost"])
        if terms["volat"] is not None:
            settled += ["duplajatek", "trull", "negykiraly"]
        told.quiet = [seat for _, seat, _ in told.declarers("undeclared")]
        terms["pledges"] = tuple(
            Pledge(Bonus.JATEK if word == GAME else Bonus(word), seat, by)
            for word, seat, by in told.pledges(settled)
        )
        terms["holdings"] = tuple(
            Holding(seat, Tarokks(word), declared=fact == "declared")
            for fact in ("declared", "undeclared")
            for word, seat, _ in told.declarers(fact)
        )

        def score(points: int) -> Scored:
            try:
                tally = Tally(**terms, points=points)
            except InvalidValueError:
                # The discards change no score, only the counts that are possible.
                if not self.rules.all_discards or partner is not None:
                    raise
                tally = Tally(**terms, points=points, all_discards=True)
            return self._score_tally(tally, carry, told)

        return first_possible(_counts(told, terms["volat"]), score, told)

    def _score_tally(self, tally: Tally, carry: Carry, told: Told) -> Scored:
        if carry.doubled and not tally.doubled_rounds:
            tally = attrs.evolve(tally, doubled_rounds=len(carry.doubled))
        score = hungarian.score(tally)
        return Scored(score.scores, score, score.made, after_score(carry))

    def _after_void(self, carry: Carry) -> Carry:
        return after_void(carry, self.rules.doubled_deals)

    def _notices(self, carry: Carry) -> Iterator[str]:
        if carry.doubled:
            yield Message("the next deal counts {factor} times", factor=carry.factor)


def _counts(told: Told, volat: Side | None) -> Sequence[int]:
    """Return counts of the attack's points that agree with what was told."""
    points, double = told.number("points"), told.side("duplajatek")
    if points is not None:
        counts: Sequence[int] = (points,)
    elif volat is not None:
        counts = _DOUBLE[volat][::-1]
    else:
        counts = _PLAIN[told.made("points")] if double is None else _DOUBLE[double]
    by_count = next((side for side in Side if counts[0] in _DOUBLE[side]), None)
    if "duplajatek" in told and double is not by_count:
        raise invalid("{fact} does not agree with the count", fact=told.facts["duplajatek"])
    return counts
