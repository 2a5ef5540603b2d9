"""The games with no contract, which are told by the count: Scarto, Mitigati, Troccas, Ottocento."""

import operator
from collections.abc import Iterator
from typing import Final, final

from tarot.games import mitigati, ottocento, scarto, troccas
from tarot.messages import Message, invalid
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact, Kind, Words, missing, words_of
from tarot.scorepad.scoring import Scored, Scorer, Shape
from tarot.scorepad.told import Told, wrong_sum

_VOID_ONLY: Final = facts.contract(())
_EACH_PLAYER: Final = Fact("points", Kind.COUNTS, Message("each player's card points"))
_EACH_SIDE: Final = Fact(
    "points", Kind.COUNTS, Message("a side's card points, under the name of one of its players")
)
_PIEDMONT: Final = scarto.card_points(scarto.PACK.cards)
_TROCCAS: Final = troccas.card_points(troccas.PACK.cards)
# With 6 for the last trick.
_OTTOCENTO: Final = ottocento.card_points(ottocento.PACK.cards) + 6
_BAGATTO: Final = {
    mitigati.Bagatto.WON_LAST: Message("who won the last trick with the Bagatto"),
    mitigati.Bagatto.LOST_LAST: Message("who lost the Bagatto in the last trick"),
    mitigati.Bagatto.LOST_EARLY: Message("who lost the Bagatto in an earlier trick"),
}


@final
class Scarto(Scorer[scarto.Rules]):
    """Each writes his own count."""

    tally_type = scarto.Tally

    def _allows(self, scores: list[int]) -> bool:
        return scores[0] >= -_PIEDMONT // 3

    def _facts(self) -> Iterator[Fact]:
        yield from (_VOID_ONLY, _EACH_PLAYER)

    def _score_told(self, told: Told, carry: None) -> Scored:
        return self._score_tally(scarto.Tally(points=told.shares("points", _PIEDMONT)), carry, told)

    def _score_tally(self, tally: scarto.Tally, carry: None, told: Told) -> Scored:
        score = scarto.score(tally)
        return Scored(score.scores, score)


@final
class Mitigati(Scorer[mitigati.Rules]):
    """The game depends only on who is under 26 points."""

    tally_type = mitigati.Tally

    def _facts(self) -> Iterator[Fact]:
        yield from (_VOID_ONLY, _EACH_PLAYER)
        yield Fact("losers", Kind.PLAYERS, Message("who had under 26 points"))
        holdings = words_of(mitigati.Holding)
        yield Fact("declared", Kind.CLAIMS, Message("who declared what"), holdings)
        for fate, meaning in _BAGATTO.items():
            yield Fact(fate.value.replace("-", "_"), Kind.PLAYER, meaning)

    def _score_told(self, told: Told, carry: None) -> Scored:
        if "points" in told or not (losers := told.seats("losers")):
            told.need("points", "losers")
            points = told.shares("points", _PIEDMONT)
        elif winners := [seat for seat in range(told.players) if seat not in losers]:
            points = tuple(
                [_PIEDMONT // len(winners) * (n in winners) for n in range(told.players)]
            )
        else:
            raise invalid("the cards cannot fall that way: give each player's points")
        declarations = []
        for word, seat, count in told.declarers("declared"):
            holding = mitigati.Holding(word)
            if count is None and holding is not mitigati.Holding.MITIGATI:
                raise invalid("tell how many cards were declared as {word}", word=Words([word]))
            cards = 3 if count is None else count
            declarations.append(mitigati.Declaration(seat=seat, holding=holding, count=cards))
        fates = {fate: told.number(fate.value.replace("-", "_")) for fate in _BAGATTO}
        met = [(fate, seat) for fate, seat in fates.items() if seat is not None]
        if len(met) > 1:
            raise invalid("the Bagatto is played only once")
        fate, holder = met[0] if met else (None, None)
        tally = mitigati.Tally(
            points=points, declarations=tuple(declarations), bagatto=fate, bagatto_holder=holder
        )
        return self._score_tally(tally, carry, told)

    def _score_tally(self, tally: mitigati.Tally, carry: None, told: Told) -> Scored:
        score = mitigati.score(tally, self.rules)
        return Scored(score.scores, score)


@final
class Troccas(Scorer[troccas.Rules]):
    """One side's count tells the other's."""

    tally_type = troccas.Tally

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """Two against two."""
        return ((1, 1, -1, -1),)

    def _allows(self, scores: list[int]) -> bool:
        return scores[-1] <= _TROCCAS // 2 and super()._allows(scores)

    def _facts(self) -> Iterator[Fact]:
        yield from (_VOID_ONLY, _EACH_SIDE)

    def _score_told(self, told: Told, carry: None) -> Scored:
        return self._score_tally(troccas.Tally(points=_side_points(told, _TROCCAS)), carry, told)

    def _score_tally(self, tally: troccas.Tally, carry: None, told: Told) -> Scored:
        score = troccas.score(tally)
        return Scored(score.scores, score)


@final
class Ottocento(Scorer[ottocento.Rules]):
    """Each side writes its declarations, its card points and its combinations."""

    tally_type = ottocento.Tally

    @property
    def zero_sum(self) -> bool:
        """``False``: both sides gain."""
        return False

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

    def _score_told(self, told: Told, carry: ottocento.Carry | None) -> Scored:
        counts = told.counts("declared")
        declared = tuple([counts.get(side, 0) + counts.get(side + 2, 0) for side in (0, 1)])
        if told.flag("went_out"):
            told.need("declared")
            return self._score_tally(ottocento.Tally(points=None, declared=declared), carry, told)
        points = _side_points(told, _OTTOCENTO)
        told.need("combinations")
        combinations = tuple([count or 0 for count in _by_side(told, "combinations")])
        tally = ottocento.Tally(points=points, combinations=combinations, declared=declared)
        return self._score_tally(tally, carry, told)

    def _score_tally(
        self, tally: ottocento.Tally, carry: ottocento.Carry | None, told: Told
    ) -> Scored:
        score = ottocento.score(tally)
        if carry is not None:
            carry = ottocento.Carry(totals=tuple(map(operator.add, carry.totals, score.scores)))
        return Scored(score.scores, score, carry=carry)


def _by_side(told: Told, name: str) -> list[int | None]:
    """Return what was told for seats 0 and 2, and for seats 1 and 3."""
    counts = told.counts(name)
    for side in (0, 1):
        if len({counts[seat] for seat in (side, side + 2) if seat in counts}) > 1:
            template = "{fact}: partners sit opposite and share one pile, so give one number for it"
            raise invalid(template, fact=told.facts[name])
    return [counts.get(side, counts.get(side + 2)) for side in (0, 1)]


def _side_points(told: Told, whole: int) -> tuple[int, ...]:
    """Return the two sides' card points, of which one is enough to tell."""
    counts = _by_side(told, "points")
    if not (known := [count for count in counts if count is not None]):
        raise missing(_EACH_SIDE)
    rest = whole - sum(known)
    if rest < 0 or (rest and len(known) == 2):
        raise wrong_sum(_EACH_SIDE, sum(known), whole)
    return tuple([rest if count is None else count for count in counts])
