"""Troggu, as its players tell it."""

import math
from collections.abc import Iterator
from typing import Final, final

from tarot.games import troggu
from tarot.games.troggu import Contract, Tally
from tarot.messages import Message, invalid
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact, Kind, missing
from tarot.scorepad.scoring import Scored, Scorer, Shape, lone
from tarot.scorepad.told import Told

_PACK: Final = troggu.card_points(troggu.PACK.cards)
_HEAVY: Final = 30


@final
class Troggu(Scorer[troggu.Rules]):
    """The stake depends on who won and how heavily, so no count is needed."""

    tally_type = Tally

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """One against the rest, a Misère with several losers, and a Tapp with a partner."""
        players = self.rules.players
        shapes = [lone(players)]
        for losers in range(2, players // 2 + 1):
            rest, unit = players - losers, math.gcd(losers, players)
            shapes.append((*[rest // unit] * losers, *[-losers // unit] * rest))
        if self.rules.has_call:
            shapes.append((players - 3, 1, *[-1] * (players - 2)))
        return tuple(shapes)

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(Contract), facts.TAKER)
        if self.rules.has_call:
            yield facts.PARTNER
        yield from (facts.MADE, facts.POINTS)
        yield Fact("heavy", Kind.FLAG, Message("whether the side that lost had under 30 points"))
        yield Fact("trickless", Kind.FLAG, Message("whether the side that lost won no trick"))
        yield from (facts.LOSERS, facts.MAJORITY, facts.PILES)

    def _score_told(self, told: Told, carry: None) -> Scored:
        contract = Contract(told.contract())
        if contract is Contract.MISERE:
            return self._score_tally(Tally(contract=contract, piles=self._piles(told)), carry, told)
        taker, partner = told.sides(calls=self.rules.has_call and contract is Contract.TAPP)
        heavy, points = told.flag("heavy"), told.number("points")
        if points is None:
            losers = _HEAVY - heavy
            points = _PACK - losers if told.made("points") else losers
        elif "heavy" in told and heavy != (min(points, _PACK - points) < _HEAVY):
            raise invalid("{fact} does not agree with the count", fact=self.facts["heavy"])
        trickless = told.flag("trickless")
        tally = Tally(
            contract=contract, taker=taker, partner=partner, points=points, trickless=trickless
        )
        return self._score_tally(tally, carry, told)

    def _piles(self, told: Told) -> tuple[int, ...]:
        """Return piles for a Misère. Nobody has the Tapp, so they add up to no fixed sum."""
        seats = range(told.players)
        # Under that option, 58 points are a majority and yet cost nothing.
        if "piles" in told or self.rules.misere_loser is troggu.MisereLoser.OVER_58:
            if len(counts := told.counts("piles")) < told.players:
                raise missing(facts.PILES)
            return tuple([counts[seat] for seat in seats])
        if not (losers := told.seats("losers")):
            raise missing(facts.LOSERS, facts.PILES)
        pile = _PACK // 2 + 1 if told.flag("majority") else 1
        return tuple([pile * (seat in losers) for seat in seats])

    def _score_tally(self, tally: Tally, carry: None, told: Told) -> Scored:
        score = troggu.score(tally, self.rules)
        return Scored(score.scores, score, score.made)
