"""The scorers of Cego, Troggu, Sicilian tarocchi and the four games with no auction."""

import functools
import math
import operator
from collections.abc import Iterator
from typing import Final, final

from tarot.errors import InvalidValueError
from tarot.games import cego, mitigati, ottocento, scarto, sicilian, troccas, troggu
from tarot.messages import Message, invalid
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact, Kind, Words
from tarot.scorepad.scoring import (
    IMPOSSIBLE_PILES,
    TWO_AGAINST_TWO,
    Scored,
    Scorer,
    Told,
    lone,
    wrong_sum,
)

_VOID_ONLY: Final = facts.contract(())
_EACH_PLAYER: Final = Fact("points", Kind.COUNTS, Message("each player's card points"))
_EACH_SIDE: Final = Fact(
    "points", Kind.COUNTS, Message("a side's card points, under the name of one of its players")
)


@final
class Cego(Scorer[cego.Rules, cego.Tally]):
    """A deal for points is told by the count, or by the steps that it was won or lost by."""

    _RULES, tally_type = cego.Rules, cego.Tally

    _PACK: Final = cego.card_points(cego.PACK.cards)
    _STEP: Final = 5
    _MOST_STEPS: Final = 8

    def __init__(self, rules: cego.Rules) -> None:
        super().__init__(rules)
        self.zero_sum = rules.ledger is cego.Ledger.EACH_PAYS
        # A Räuber can have several losers.
        written_alone = (1, 0, 0, 0), (1, 1, 0, 0), (1, 1, 1, 0)
        self.shapes = (lone(4), TWO_AGAINST_TWO) if self.zero_sum else written_alone

    def _allows(self, scores: list[int]) -> bool:
        return not any(score % 10 for score in scores) and super()._allows(scores)

    def _facts(self) -> Iterator[Fact]:
        allowed = [c for c in cego.Contract if self.rules.raeuber or c is not cego.Contract.RAEUBER]
        yield from (facts.contract(allowed), facts.TAKER_OR_FOREHAND, facts.POINTS, facts.MADE)
        yield Fact("steps", Kind.NUMBER, Message("by how many steps of five it was won or lost"))
        yield Fact("trickless", Kind.FLAG, Message("whether the taker won no trick"))
        yield Fact("gegensolo", Kind.FLAG, Message("whether the blind was taken against a solo"))
        yield from (facts.TRICKS, facts.LOSERS, facts.PILES)

    def _score_told(self, told: Told) -> Scored:
        contract = cego.Contract(told.contract())
        tally = functools.partial(cego.Tally, contract=contract, taker=told.sides()[0])
        match contract:
            case cego.Contract.RAEUBER:
                piles = told.every_pile() if "piles" in told else _losers_with(1, told)
                return self._score_tally(tally(piles=piles), told)
            case cego.Contract.ULTIMO:
                return self._score_tally(tally(ultimo=told.made()), told)
            case cego.Contract.PICCOLO:
                return self._score_tally(tally(tricks=told.tricks(1)), told)
            case cego.Contract.BETTEL:
                return self._score_tally(tally(tricks=told.tricks(0)), told)
        trickless, gegensolo = told.flag("trickless"), told.flag("gegensolo")
        counted = tally(points=self._points(told), trickless=trickless, gegensolo=gegensolo)
        score = cego.score(counted, self.rules)
        told.agrees("steps", score.steps or 0)
        return Scored._of(score, score.made)

    def _points(self, told: Told) -> int:
        if "points" not in told and told.flag("trickless"):
            return 0
        if "points" in told or ("steps" not in told and "made" not in told):
            return told.needed("points", "made", "steps")
        if not 1 <= (steps := told.needed("steps", "points")) <= self._MOST_STEPS:
            raise invalid("steps must be from 1 to {most}", most=self._MOST_STEPS)
        losers = (self._MOST_STEPS - steps) * self._STEP
        return self._PACK - losers if told.made() else losers

    def _score_tally(self, tally: cego.Tally, told: Told) -> Scored:
        score = cego.score(tally, self.rules)
        return Scored._of(score, score.made)


@final
class Troggu(Scorer[troggu.Rules, troggu.Tally]):
    """The stake depends on who won and how heavily, so no count is needed."""

    _RULES, tally_type = troggu.Rules, troggu.Tally

    _PACK: Final = troggu.card_points(troggu.PACK.cards)
    _HEAVY: Final = 30

    def __init__(self, rules: troggu.Rules) -> None:
        super().__init__(rules)
        players = rules.players
        self.shapes = (lone(players),)
        for losers in range(2, players // 2 + 1):  # A Misère can have several losers.
            rest, unit = players - losers, math.gcd(losers, players)
            self.shapes += ((*[rest // unit] * losers, *[-losers // unit] * rest),)
        if rules.has_call:
            self.shapes += ((players - 3, 1, *[-1] * (players - 2)),)

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(troggu.Contract), facts.TAKER)
        if self.rules.has_call:
            yield facts.PARTNER
        yield from (facts.MADE, facts.POINTS)
        yield Fact("heavy", Kind.FLAG, Message("whether the side that lost had under 30 points"))
        yield Fact("trickless", Kind.FLAG, Message("whether the side that lost won no trick"))
        yield from (facts.LOSERS, facts.MAJORITY, facts.PILES)

    def _score_told(self, told: Told) -> Scored:
        contract = troggu.Contract(told.contract())
        if contract is troggu.Contract.MISERE:
            return self._score_tally(troggu.Tally(contract=contract, piles=self._piles(told)), told)
        taker, partner = told.sides(calls=self.rules.has_call and contract is troggu.Contract.TAPP)
        heavy, points = told.flag("heavy"), told.number("points")
        if points is None:
            losers = self._HEAVY - heavy
            points = self._PACK - losers if told.made("points") else losers
        elif "heavy" in told and heavy != (min(points, self._PACK - points) < self._HEAVY):
            raise told.contradiction("heavy")
        trickless = told.flag("trickless")
        tally = troggu.Tally(
            contract=contract, taker=taker, partner=partner, points=points, trickless=trickless
        )
        return self._score_tally(tally, told)

    def _piles(self, told: Told) -> tuple[int, ...]:
        # Under OVER_58, exactly 58 points are a majority but cost nothing, so a count is needed.
        if "piles" in told or self.rules.misere_loser is troggu.MisereLoser.OVER_58:
            return told.every_pile()
        return _losers_with(self._PACK // 2 + 1 if told.flag("majority") else 1, told)

    def _score_tally(self, tally: troggu.Tally, told: Told) -> Scored:
        score = troggu.score(tally, self.rules)
        return Scored._of(score, score.made)


def _losers_with(points: int, told: Told) -> tuple[int, ...]:
    """Make up piles in which only the losers have *points*. Nobody has the talon's points."""
    losers = told.losers()
    return tuple([points * (seat in losers) for seat in range(told.players)])


@final
class Sicilian(Scorer[sicilian.Rules, sicilian.Tally]):
    """A solo is told by the soloist's points or margin, and a chiamo by everyone's points."""

    _RULES, tally_type = sicilian.Rules, sicilian.Tally

    _PACK: Final = sicilian.card_points(sicilian.PACK.cards) + 5  # With 5 for the last trick.

    def _allows(self, scores: list[int]) -> bool:
        return max(-scores[0], scores[-1]) <= 2 * self._PACK

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(sicilian.Contract), facts.TAKER, facts.POINTS, facts.MADE)
        yield from (facts.MARGIN, facts.PILES)

    def _score_told(self, told: Told) -> Scored:
        contract = sicilian.Contract(told.contract())
        tally = functools.partial(sicilian.Tally, contract=contract, taker=told.sides()[0])
        if contract is sicilian.Contract.CHIAMO:
            return self._score_tally(tally(piles=told.shares("piles", self._PACK)), told)
        return self._score_tally(tally(points=told.points("margin", self._PACK // 2 + 1)), told)

    def _score_tally(self, tally: sicilian.Tally, told: Told) -> Scored:
        score = sicilian.score(tally, self.rules)
        return Scored._of(score, score.made)


@final
class Scarto(Scorer[scarto.Rules, scarto.Tally]):
    """Each player writes his own count."""

    _RULES, tally_type = scarto.Rules, scarto.Tally

    _PACK: Final = scarto.card_points(scarto.PACK.cards)

    def _allows(self, scores: list[int]) -> bool:
        return scores[0] >= -self._PACK // 3

    def _facts(self) -> Iterator[Fact]:
        yield from (_VOID_ONLY, _EACH_PLAYER)

    def _score_told(self, told: Told) -> Scored:
        return self._score_tally(scarto.Tally(points=told.shares("points", self._PACK)), told)

    def _score_tally(self, tally: scarto.Tally, told: Told) -> Scored:
        return Scored._of(scarto.score(tally))


@final
class Mitigati(Scorer[mitigati.Rules, mitigati.Tally]):
    """The game depends only on who is under 26 points."""

    _RULES, tally_type = mitigati.Rules, mitigati.Tally

    _PACK: Final = Scarto._PACK
    _BAGATTO: Final = {
        mitigati.Bagatto.WON_LAST: Message("who won the last trick with the Bagatto"),
        mitigati.Bagatto.LOST_LAST: Message("who lost the Bagatto in the last trick"),
        mitigati.Bagatto.LOST_EARLY: Message("who lost the Bagatto in an earlier trick"),
    }

    def _facts(self) -> Iterator[Fact]:
        yield from (_VOID_ONLY, _EACH_PLAYER)
        yield Fact("losers", Kind.PLAYERS, Message("who had under 26 points"))
        yield facts.declared(mitigati.Holding)
        for fate, meaning in self._BAGATTO.items():
            yield Fact(facts.name_of(fate), Kind.PLAYER, meaning)

    def _score_told(self, told: Told) -> Scored:
        points, declarations = self._points(told), []
        for word, seat, count in told.declarations("declared"):
            holding = mitigati.Holding(word)
            if count is None and holding is not mitigati.Holding.MITIGATI:
                raise invalid("tell how many cards were declared as {word}", word=Words([word]))
            cards = 3 if count is None else count
            declarations.append(mitigati.Declaration(seat=seat, holding=holding, count=cards))
        fates = {fate: told.number(facts.name_of(fate)) for fate in self._BAGATTO}
        met = [(fate, seat) for fate, seat in fates.items() if seat is not None]
        if len(met) > 1:
            raise invalid("the Bagatto is played only once")
        fate, holder = met[0] if met else (None, None)
        tally = mitigati.Tally(
            points=points, declarations=tuple(declarations), bagatto=fate, bagatto_holder=holder
        )
        return self._score_tally(tally, told)

    def _points(self, told: Told) -> tuple[int, ...]:
        if "points" in told or not (losers := told.seats("losers")):
            told.need("points", "losers")
            return told.shares("points", self._PACK)
        if not (winners := [seat for seat in range(told.players) if seat not in losers]):
            raise InvalidValueError(IMPOSSIBLE_PILES)
        return tuple([self._PACK // len(winners) * (n in winners) for n in range(told.players)])

    def _score_tally(self, tally: mitigati.Tally, told: Told) -> Scored:
        return Scored._of(mitigati.score(tally, self.rules))


@final
class Troccas(Scorer[troccas.Rules, troccas.Tally]):
    """One side's count is enough, since the other side has the rest."""

    _RULES, tally_type = troccas.Rules, troccas.Tally
    shapes = (TWO_AGAINST_TWO,)

    _PACK: Final = troccas.card_points(troccas.PACK.cards)

    def _allows(self, scores: list[int]) -> bool:
        return scores[-1] <= self._PACK // 2 and super()._allows(scores)

    def _facts(self) -> Iterator[Fact]:
        yield from (_VOID_ONLY, _EACH_SIDE)

    def _score_told(self, told: Told) -> Scored:
        return self._score_tally(troccas.Tally(points=_side_points(told, self._PACK)), told)

    def _score_tally(self, tally: troccas.Tally, told: Told) -> Scored:
        return Scored._of(troccas.score(tally))


@final
class Ottocento(Scorer[ottocento.Rules, ottocento.Tally, ottocento.Carry | None]):
    """Each side writes its declarations, its card points and its combinations."""

    _RULES, tally_type = ottocento.Rules, ottocento.Tally
    zero_sum = False

    _PACK: Final = ottocento.card_points(ottocento.PACK.cards) + 6  # With 6 for the last trick.

    def _allows(self, scores: list[int]) -> bool:
        return 0 <= scores[0] == scores[1] and scores[2] == scores[3]

    def _facts(self) -> Iterator[Fact]:
        yield from (_VOID_ONLY, _EACH_SIDE)
        yield Fact(
            "combinations", Kind.COUNTS, Message("what each side's pile scores in combinations")
        )
        yield Fact("declared", Kind.COUNTS, Message("what each player's declaration scored"))
        if self.rules.going_out is ottocento.GoingOut.DECLARATION:
            yield Fact("went_out", Kind.FLAG, Message("whether a declaration ended the match"))

    def _score_told(self, told: Told) -> Scored:
        counts = told.counts("declared")
        declared = tuple([counts.get(side, 0) + counts.get(side + 2, 0) for side in (0, 1)])
        if told.flag("went_out"):
            told.need("declared")
            return self._score_tally(ottocento.Tally(points=None, declared=declared), told)
        points = _side_points(told, self._PACK)
        told.need("combinations")
        combinations = tuple([count or 0 for count in _by_side(told, "combinations")])
        tally = ottocento.Tally(points=points, combinations=combinations, declared=declared)
        return self._score_tally(tally, told)

    def _score_tally(self, tally: ottocento.Tally, told: Told[ottocento.Carry | None]) -> Scored:
        score = ottocento.score(tally)
        if (carry := told.carry) is not None:
            carry = ottocento.Carry(totals=tuple(map(operator.add, carry.totals, score.scores)))
        return Scored._of(score, carry=carry)


def _by_side(told: Told, name: str) -> list[int | None]:
    """Return what was told for seats 0 and 2, and for seats 1 and 3."""
    counts = told.counts(name)
    for side in (0, 1):
        if len({counts[seat] for seat in (side, side + 2) if seat in counts}) > 1:
            template = "{fact}: partners sit opposite and share one pile, so give one number for it"
            raise invalid(template, fact=told.facts[name])
    return [counts.get(side, counts.get(side + 2)) for side in (0, 1)]


def _side_points(told: Told, whole: int) -> tuple[int, ...]:
    """Return the two sides' card points. One side's may be left out."""
    counts = _by_side(told, "points")
    if not (known := [count for count in counts if count is not None]):
        raise told.missing("points")
    rest = whole - sum(known)
    if rest < 0 or (rest and len(known) == 2):
        raise wrong_sum(sum(known), whole)
    return tuple([rest if count is None else count for count in counts])


SCORERS: Final[tuple[type[Scorer], ...]] = (
    Cego,
    Troggu,
    Sicilian,
    Scarto,
    Mitigati,
    Troccas,
    Ottocento,
)
