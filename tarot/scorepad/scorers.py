"""Finding a game's scorer, and the scorer of French Tarot."""

import functools
from collections.abc import Hashable, Iterator
from typing import Final, TypedDict, cast, final

from tarot.errors import InvalidValueError
from tarot.game import Side, Variant, check_rules
from tarot.games import french
from tarot.messages import Message
from tarot.scorepad import facts
from tarot.scorepad.facts import Fact, Kind, words_of
from tarot.scorepad.scoring import Scored, Scorer, Told, lone

_PAID_APART: Final = (french.MiserePayment.EACH_PAYS, french.MiserePayment.EACH_PAYS_MULTIPLIED)


def scorer(rules: Variant) -> Scorer:
    """Return the scorer for *rules*, which must be those of a built-in trick game.

    >>> from tarot import variants
    >>> dreier = {"contract": "dreier", "taker": 1, "made": True}
    >>> scorer(variants.get("koenigrufen")).score(dreier).scores
    (-4, 12, -4, -4)
    """
    check_rules(rules)
    for kind in _scorer_types():
        if isinstance(rules, kind._RULES):
            return _kept(kind, cast("Hashable", rules))
    raise InvalidValueError(
        f"there is no score pad for {rules.name}: only the built-in trick games have one"
    )


def _scorer_types() -> Iterator[type[Scorer]]:
    """Yield each game's scorer. A module of scorers, with its games, is imported when reached."""
    yield French
    from tarot.scorepad import tarock_games

    yield from tarock_games.SCORERS
    from tarot.scorepad import other_games

    yield from other_games.SCORERS


@functools.lru_cache(maxsize=64)
def _kept(kind: type[Scorer], rules: Hashable) -> Scorer:
    return kind(cast("Variant", rules))


class _FrenchTerms(TypedDict):
    """The fields that a French ``Tally`` and an ``Outcome`` share."""

    contract: french.Contract
    taker: int
    partner: int | None
    petit_au_bout: Side | None
    handfuls: tuple[french.Handful, ...]
    slam: Side | None
    slam_announced: bool
    miseres: tuple[int, ...]


@final
class French(Scorer[french.Rules, french.Tally]):
    """A deal is told by its points and oudlers, or by its margin."""

    _RULES, tally_type = french.Rules, french.Tally

    def __init__(self, rules: french.Rules) -> None:
        super().__init__(rules)
        self.shapes = (lone(rules.players),)
        if rules.has_call:
            equal = rules.split is french.Split.EQUAL
            self.shapes += ((3, 3, -2, -2, -2) if equal else (2, 1, -1, -1, -1),)

    def _allows(self, scores: list[int]) -> bool:
        if self.rules.misere in _PAID_APART or super()._allows(scores):
            return True
        # An odd value cannot be split equally.
        won = scores if scores[0] == scores[2] else scores[::-1]
        equal = self.rules.has_call and self.rules.split is french.Split.EQUAL
        return equal and won[0] == won[2] and abs(won[4] - won[3]) == 1

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(self.rules.contracts), facts.TAKER)
        if self.rules.has_call:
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

    def _score_told(self, told: Told) -> Scored:
        contract = french.Contract(told.contract())
        taker, partner = told.sides(calls=self.rules.has_call)
        if told.flag("slam_announced"):
            told.need("slam")
        terms = _FrenchTerms(
            contract=contract,
            taker=taker,
            partner=partner,
            petit_au_bout=told.side("petit_au_bout"),
            handfuls=tuple(map(french.Handful, told.words("handfuls"))),
            slam=told.side("slam"),
            slam_announced=told.flag("slam_announced"),
            miseres=told.seats("miseres"),
        )
        margin, oudlers = told.number("margin"), told.number("oudlers")
        if "points" not in told and (margin is not None or "made" in told):
            margin = told.needed("margin", "points", "oudlers")
            outcome = french.Outcome(**terms, margin=margin, made=told.made())
            if oudlers is not None:
                french.target(oudlers)  # It refuses more than three.
            score = french.settle(outcome, self.rules)
            return Scored._of(score, score.made)
        points = told.needed("points", "made", "margin") / 2
        if oudlers is None and margin is not None and "made" in told:
            target = points - margin if told.made() else points + margin
            oudlers = min(range(4), key=lambda count: abs(french.target(count) - target))
        if oudlers is None:
            raise told.missing("oudlers")
        score = french.score(french.Tally(**terms, points=points, oudlers=oudlers), self.rules)
        told.agrees("margin", score.margin)
        return Scored._of(score, score.made)

    def _score_tally(self, tally: french.Tally, told: Told) -> Scored:
        score = french.score(tally, self.rules)
        return Scored._of(score, score.made)
