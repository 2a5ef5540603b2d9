"""Königrufen, as its players tell it."""

from collections.abc import Iterator
from typing import Any, Final, final

import attrs

from tarot.games import koenigrufen
from tarot.games.koenigrufen import Bonus, Carry, Contract, Pledge, Side, Tally
from tarot.games.koenigrufen.scoring import carry_after
from tarot.messages import Message, counted, invalid
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact, Kind, missing
from tarot.scorepad.scoring import Scored, Scorer, Shape, first_possible, lone
from tarot.scorepad.told import Told

_THIRDS: Final = koenigrufen.card_thirds(koenigrufen.PACK.cards)
_BONUSES: Final = {bonus: facts.bonus(bonus) for bonus in Bonus if bonus is not Bonus.GAME}
# Counts that win, and counts that lose, under every option.
_WON: Final = range(_THIRDS // 2 + 2, _THIRDS + 1)
_LOST: Final = range(_THIRDS // 2 - 1, -1, -1)


@final
class Koenigrufen(Scorer[koenigrufen.Rules]):
    """The score depends only on who won, so no count is needed."""

    tally_type = Tally

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """One against three, two against two, and a Trischaken in which some are not paid."""
        return lone(4), (1, 1, -1, -1), (2, 0, -1, -1), (1, 0, 0, -1)

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(Contract), facts.TAKER_OR_FOREHAND, facts.PARTNER, facts.MADE)
        yield from (attrs.evolve(facts.POINTS, parts=3), facts.TRICKS)
        yield Fact("given_up", Kind.FLAG, Message("whether the taker gave up without playing"))
        yield from _BONUSES.values()
        yield from facts.pledges(_BONUSES, koenigrufen.Kontra)
        yield from (
            facts.LOSERS,
            facts.NO_TRICKS,
            facts.MAJORITY,
            attrs.evolve(facts.PILES, parts=3),
        )
        if self.rules.doubled_rounds:
            yield Fact("mond_caught", Kind.FLAG, Message("whether the Sküs took the Mond"))

    def _score_told(self, told: Told, carry: Carry | None) -> Scored:
        contract, given_up = Contract(told.contract()), told.flag("given_up")
        taker, partner = told.sides(calls=contract.calls and not given_up)
        terms: dict[str, Any] = {"contract": contract, "taker": taker, "partner": partner}

        def score(**count: Any) -> Scored:
            return self._score_tally(Tally(**terms, **count), carry, told)

        if contract is Contract.TRISCHAKEN and not given_up:
            if "piles" in told:
                return score(piles=told.shares("piles", _THIRDS))
            return score(piles=told.losers_piles(_THIRDS, _WON[0] - 1))
        if contract is Contract.BESSERRUFER and not told.claims("announced"):
            raise missing(self.facts["announced"])
        pledges = told.pledges(self.facts["announced"].words * given_up, holder="king-ultimo")
        terms["pledges"] = tuple([Pledge(Bonus(word), seat, by) for word, seat, by in pledges])
        if given_up:
            return score(given_up=True)
        if contract.tricks is not None:
            _check_doublers_are_named(told)
            tricks = told.number("tricks")
            return score(tricks=contract.tricks + (not told.made()) if tricks is None else tricks)

        sides = {bonus: told.side(fact.name) for bonus, fact in _BONUSES.items()}
        for side in Side:
            terms[side.value] = tuple([bonus for bonus in sides if sides[bonus] is side])
        if (thirds := told.number("points")) is not None:
            if thirds > _THIRDS:
                raise invalid("points must be from 0 to {most}", most=_THIRDS // 3)
            return score(thirds=thirds)
        if (valat := sides[Bonus.VALAT]) is not None:
            counts = range(_THIRDS, 0, -3) if valat is Side.ATTACK else range(0, _THIRDS, 3)
        elif any(word == "valat" for word, _, _ in pledges):
            counts = _WON  # The lost Valat takes the place of the game.
        else:
            counts = _WON if told.made() else _LOST
        return first_possible(counts, lambda thirds: score(thirds=thirds), told)

    def _score_tally(self, tally: Tally, carry: Carry | None, told: Told) -> Scored:
        if carry is not None:
            if carry.doubled_deals and not tally.doubled_round:
                tally = attrs.evolve(tally, doubled_round=True)
            carry = carry_after(carry, tally.contract, told.flag("mond_caught"))
        score = koenigrufen.score(tally, self.rules)
        return Scored(score.scores, score, score.made, carry, score.money)

    def _notices(self, carry: Carry | None) -> Iterator[str]:
        if carry is not None and (deals := carry.doubled_deals):
            yield counted(
                "{count} more deal counts double", "{count} more deals count double", deals
            )


def _check_doublers_are_named(told: Told) -> None:
    if any(not isinstance(claim.who, int) for claim in told.claims("doubled")):
        raise invalid("each defender doubles a piccolo or a bettel for himself: name those who did")
