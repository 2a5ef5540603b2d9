"""Slovenian Tarok, as its players tell it."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Final, final

import attrs

from tarot.errors import InvalidValueError
from tarot.games import slovenian
from tarot.games.slovenian import Bonus, Carry, Contract, Pledge, Side, Tally
from tarot.games.slovenian.scoring import carry_after
from tarot.messages import Message
from tarot.scorepad import facts
from tarot.scorepad.facts import GAME, Fact, Kind, missing
from tarot.scorepad.scoring import Scored, Scorer, Shape, first_possible
from tarot.scorepad.told import Told, disagreement

_PACK: Final = slovenian.card_points(slovenian.PACK.cards)
_HALF: Final = _PACK // 2
_BONUSES: Final = {bonus: facts.bonus(bonus) for bonus in Bonus if bonus is not Bonus.IGRA}
_CALLING: Final = (Contract.TRI, Contract.DVA, Contract.ENA)


@final
class Slovenian(Scorer[slovenian.Rules]):
    """Only the attack writes a score, and radelci carry over."""

    tally_type = Tally
    _SHOWN = ("radelci",)

    @property
    def zero_sum(self) -> bool:
        """``False``: the defence writes nothing."""
        return False

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """A taker, alone or with a partner. A klop or a lost Mond has none of them."""
        if self.rules.players == 3:
            return ((1, 0, 0),)
        doubled_taker = ((2, 1, 0, 0),) if self.rules.radelc_taker_only else ()
        return (1, 0, 0, 0), (1, 1, 0, 0), *doubled_taker

    @property
    def _step(self) -> int:
        """What the difference is rounded to."""
        rounded = self.rules.players == 4 and self.rules.rounding is slovenian.Rounding.WITH_FOUR
        return 5 if rounded else 1

    @functools.cached_property
    def _mond(self) -> int:
        """What a player writes for losing the Mond."""
        tally = Tally(contract=Contract.ENA, taker=0, points=_HALF, mond_lost=1)
        return slovenian.score(tally, self.rules).scores[1]

    def _allows(self, scores: list[int]) -> bool:
        if all(score % Contract.KLOP.worth == 0 for score in scores):
            return True
        # In a klop each writes his own points, which may be rounded, and doubled by a radelc.
        most = (_PACK + 2 * len(scores)) * (1 + self.rules.radelci_in_klop)
        if scores[-1] <= 0 and _PACK - 2 * len(scores) <= -sum(scores) <= most:
            return all(score % self._step == 0 for score in scores)
        losers, penalty = (None, *range(len(scores))), self.rules.skis_penalty
        for mond, skis in itertools.product(losers, losers if penalty else [None]):
            game = sorted(
                score - self._mond * (seat == mond) + penalty * (seat == skis)
                for seat, score in enumerate(scores)
            )
            if all(score % self._step == 0 for score in game) and super()._allows(game):
                return True
        return False

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(self.rules.contracts), facts.TAKER)
        if self.rules.players == 4:
            yield facts.PARTNER
        yield from (facts.MADE, facts.DIFFERENCE, facts.POINTS)
        yield from _BONUSES.values()
        yield from facts.pledges(_BONUSES, slovenian.Kontra)
        yield Fact("mond_lost", Kind.PLAYER, Message("who lost the Mond"))
        if self.rules.skis_penalty:
            yield Fact("skis_lost", Kind.PLAYER, Message("who lost the Škis"))
        yield from (facts.PILES, facts.NO_TRICKS)
        yield Fact("full", Kind.PLAYER, Message("who took over half the points in a klop"))

    def _score_told(self, told: Told, carry: Carry) -> Scored:
        contract = Contract(told.contract())
        terms: dict[str, Any] = {"contract": contract, "radelci": carry.radelci}

        def score(**count: Any) -> Scored:
            return self._score_tally(Tally(**terms, **count), carry, told)

        if contract is Contract.KLOP:
            told.number("taker")  # Forehand chooses a klop, and that changes nothing.
            return score(klop=_klop(told))
        calls = self.rules.players == 4 and contract in _CALLING
        terms["taker"], terms["partner"] = told.sides(calls=calls)
        # A valat sets the other announcements aside, so what became of them does not matter.
        announced = "valat" in [claim.word for claim in told.claims("announced")]
        valat = told.side("valat")
        aside = [b.value for b in _BONUSES if b is not Bonus.VALAT and (announced or valat)]
        terms["pledges"] = tuple(
            Pledge(Bonus.IGRA if word == GAME else Bonus(word), seat, by)
            for word, seat, by in told.pledges(aside, holder="kralj-ultimo")
        )
        terms |= {fact.name: told.side(fact.name) for fact in _BONUSES.values()}
        terms |= {lost: told.number(lost) for lost in ("mond_lost", "skis_lost")}
        if not contract.exchange and contract is not Contract.SOLO_BREZ:
            return score(made=told.made())
        counts = self._counts(told, contract, valat, announced)
        return first_possible(counts, lambda points: score(points=points), told)

    def _counts(
        self, told: Told, contract: Contract, valat: Side | None, announced: bool
    ) -> Sequence[int]:
        """Return counts of the attack's points that agree with what was told."""
        points, difference = told.number("points"), told.number("difference")
        # A difference that is told in fives may have been rounded.
        rounded = difference is not None and self._step > 1 and difference % self._step == 0
        offsets = (0, 1, -1, 2, -2) if rounded else (0,)
        if points is not None:
            if difference is not None and abs(points - _HALF) - difference not in offsets:
                raise disagreement(facts.DIFFERENCE, difference, abs(points - _HALF))
            return (points,)
        if valat is not None:
            return range(_PACK, -1, -1) if valat is Side.ATTACK else range(_PACK)
        if announced:
            return range(_HALF, _PACK)
        made = told.made("points")
        if contract is Contract.SOLO_BREZ:
            return (_HALF + made,)
        gaps = [told.needed("difference", "points") + offset for offset in offsets]
        return [_HALF + (gap if made else -gap) for gap in gaps if gap >= made]

    def _score_tally(self, tally: Tally, carry: Carry, told: Told) -> Scored:
        if tally.radelci != carry.radelci:
            if any(tally.radelci):
                raise InvalidValueError(
                    f"the tally has the radelci {tally.radelci}, and the pad {carry.radelci}: "
                    "leave them out of the tally"
                )
            tally = attrs.evolve(tally, radelci=carry.radelci)
        score = slovenian.score(tally, self.rules)
        return Scored(score.scores, score, score.made, carry_after(carry, score, self.rules))

    def _after_void(self, carry: Carry) -> Carry:
        return carry_after(carry, None, self.rules)

    def _with_totals(self, carry: Carry, totals: tuple[int, ...]) -> Carry:
        return carry if carry.totals == totals else attrs.evolve(carry, totals=totals)

    def _notices(self, carry: Carry) -> Iterator[str]:
        if carry.compulsory_klop:
            yield Message("the next deal is a klop, unless someone bids solo brez or higher")


def _klop(told: Told) -> tuple[int, ...]:
    """Return each seat's points. They do not matter once a player is full or has no trick."""
    if "piles" in told or (told.number("full") is None and not told.seats("no_tricks")):
        told.need("piles", "full", "no_tricks")
        # Each pile is counted to the nearest point, so the last cannot be had by subtraction.
        if len(told.counts("piles")) < told.players:
            raise missing(facts.PILES)
        return told.shares("piles", _PACK, slack=1)
    if (full := told.number("full")) is not None:
        return told.possible_piles([full], _PACK, range(_HALF + 1, _PACK + 1))
    return told.possible_piles([], _PACK, [_HALF], gap=0)
