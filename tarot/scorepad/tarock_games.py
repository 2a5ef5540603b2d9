"""The scorers of the games with announcements: Königrufen, Slovenian, Hungarian and Taroky."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Final, final

import attrs

from tarot.errors import InvalidValueError
from tarot.game import Side
from tarot.games import hungarian, koenigrufen, slovenian, taroky
from tarot.games.hungarian import scoring as hungarian_scoring
from tarot.games.koenigrufen import scoring as koenigrufen_scoring
from tarot.games.slovenian import scoring as slovenian_scoring
from tarot.messages import Message, counted, invalid
from tarot.scorepad import facts
from tarot.scorepad.facts import GAME, VOID, Claim, Fact, Kind, words_of
from tarot.scorepad.scoring import TWO_AGAINST_TWO, Scored, Scorer, Told, lone

# The card points of the 54-card pack. Königrufen and Taroky count them in thirds.
_PACK: Final = slovenian.card_points(slovenian.PACK.cards)
_HALF: Final = _PACK // 2
_THIRDS: Final = 3 * _PACK
_PILES_IN_THIRDS: Final = attrs.evolve(facts.PILES, parts=3)
_GIVEN_UP: Final = Fact("given_up", Kind.FLAG, Message("whether the taker gave up without playing"))


@final
class Koenigrufen(Scorer[koenigrufen.Rules, koenigrufen.Tally, koenigrufen.Carry | None]):
    """The score depends only on who won, so no count is needed."""

    _RULES, tally_type = koenigrufen.Rules, koenigrufen.Tally
    # The last two are of a Trischaken in which some players are not paid.
    shapes = lone(4), TWO_AGAINST_TWO, (2, 0, -1, -1), (1, 0, 0, -1)

    _BONUSES: Final = facts.bonuses(koenigrufen.Bonus, koenigrufen.Bonus.GAME)
    # The attack's thirds that win, and those that lose, under every option.
    _WON: Final = range(_THIRDS // 2 + 2, _THIRDS + 1)
    _LOST: Final = range(_THIRDS // 2 - 1, -1, -1)

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(koenigrufen.Contract), facts.TAKER_OR_FOREHAND, facts.PARTNER)
        yield from (facts.MADE, attrs.evolve(facts.POINTS, parts=3), facts.TRICKS, _GIVEN_UP)
        yield from self._BONUSES.values()
        yield from facts.pledges(self._BONUSES, koenigrufen.Kontra)
        yield from (facts.LOSERS, facts.NO_TRICKS, facts.MAJORITY, _PILES_IN_THIRDS)
        if self.rules.doubled_rounds:
            yield Fact("mond_caught", Kind.FLAG, Message("whether the Sküs took the Mond"))

    def _score_told(self, told: Told) -> Scored:
        contract, given_up = koenigrufen.Contract(told.contract()), told.flag("given_up")
        taker, partner = told.sides(calls=contract.calls and not given_up)
        tally = functools.partial(
            koenigrufen.Tally, contract=contract, taker=taker, partner=partner
        )
        if contract is koenigrufen.Contract.TRISCHAKEN and not given_up:
            if "piles" in told:
                return self._score_tally(tally(piles=told.shares("piles", _THIRDS)), told)
            return self._score_tally(
                tally(piles=told.losers_piles(_THIRDS, self._WON[0] - 1)), told
            )
        if contract is koenigrufen.Contract.BESSERRUFER and not told.claims("announced"):
            raise told.missing("announced")
        said = told.pledges(self.facts["announced"].words * given_up, holder="king-ultimo")
        pledges = tuple([koenigrufen.Pledge(koenigrufen.Bonus(w), n, by) for w, n, by in said])
        if given_up:
            return self._score_tally(tally(pledges=pledges, given_up=True), told)
        if contract.tricks is not None:
            if any(not isinstance(claim.who, int) for claim in told.claims("doubled")):
                raise invalid(
                    "each defender doubles a piccolo or a bettel for himself: name those who did"
                )
            tricks = told.tricks(contract.tricks)
            return self._score_tally(tally(pledges=pledges, tricks=tricks), told)
        sides = {bonus: told.side(fact.name) for bonus, fact in self._BONUSES.items()}
        attack, defence = (tuple([b for b in sides if sides[b] is side]) for side in Side)
        return self._score_first(
            self._counts(told, valat_announced=any(word == "valat" for word, _, _ in said)),
            lambda thirds: tally(pledges=pledges, attack=attack, defence=defence, thirds=thirds),
            told,
        )

    def _counts(self, told: Told, *, valat_announced: bool) -> Sequence[int]:
        """Return counts of the attack's thirds that agree with what was told."""
        if (thirds := told.number("points")) is not None:
            if thirds > _THIRDS:
                raise invalid("points must be from 0 to {most}", most=_PACK)
            return (thirds,)
        if (valat := told.side("valat")) is not None:
            return range(_THIRDS, 0, -3) if valat is Side.ATTACK else range(0, _THIRDS, 3)
        # A lost Valat takes the place of the game, so any count will do.
        return self._WON if valat_announced or told.made() else self._LOST

    def _score_tally(
        self, tally: koenigrufen.Tally, told: Told[koenigrufen.Carry | None]
    ) -> Scored:
        if (carry := told.carry) is not None:
            if carry.doubled_deals and not tally.doubled_round:
                tally = attrs.evolve(tally, doubled_round=True)
            carry = koenigrufen_scoring.carry_after(carry, tally.contract, told.flag("mond_caught"))
        score = koenigrufen.score(tally, self.rules)
        return Scored(score.scores, score, score.made, carry, score.money)

    def _notices(self, carry: koenigrufen.Carry | None) -> Iterator[str]:
        if carry is not None and (deals := carry.doubled_deals):
            yield counted(
                "{count} more deal counts double", "{count} more deals count double", deals
            )


@final
class Slovenian(Scorer[slovenian.Rules, slovenian.Tally, slovenian.Carry]):
    """Only the attack writes a score, and radelci carry over."""

    _RULES, tally_type = slovenian.Rules, slovenian.Tally
    zero_sum = False

    _BONUSES: Final = facts.bonuses(slovenian.Bonus, slovenian.Bonus.IGRA)
    _PLEDGED: Final = {GAME: slovenian.Bonus.IGRA} | {each.value: each for each in _BONUSES}
    _CALLING: Final = (slovenian.Contract.TRI, slovenian.Contract.DVA, slovenian.Contract.ENA)

    def __init__(self, rules: slovenian.Rules) -> None:
        super().__init__(rules)
        # A klop or a lost Mond has none of these shapes.
        self.shapes = ((1, 0, 0),) if rules.players == 3 else ((1, 0, 0, 0), (1, 1, 0, 0))
        if rules.players == 4 and rules.radelc_taker_only:
            self.shapes += ((2, 1, 0, 0),)
        rounded = rules.players == 4 and rules.rounding is slovenian.Rounding.WITH_FOUR
        self._step = 5 if rounded else 1  # The difference is rounded to a multiple of this.

    @functools.cached_property
    def _mond(self) -> int:
        """What a player writes for losing the Mond."""
        tally = slovenian.Tally(contract=slovenian.Contract.ENA, taker=0, points=_HALF, mond_lost=1)
        return slovenian.score(tally, self.rules).scores[1]

    def _allows(self, scores: list[int]) -> bool:
        if all(score % slovenian.Contract.KLOP.worth == 0 for score in scores):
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
        yield from (facts.MADE, facts.DIFFERENCE, facts.POINTS, *self._BONUSES.values())
        yield from facts.pledges(self._BONUSES, slovenian.Kontra)
        yield Fact("mond_lost", Kind.PLAYER, Message("who lost the Mond"))
        if self.rules.skis_penalty:
            yield Fact("skis_lost", Kind.PLAYER, Message("who lost the Škis"))
        yield from (facts.PILES, facts.NO_TRICKS)
        yield Fact("full", Kind.PLAYER, Message("who took over half the points in a klop"))

    def _score_told(self, told: Told[slovenian.Carry]) -> Scored:
        contract, radelci = slovenian.Contract(told.contract()), told.carry.radelci
        if contract is slovenian.Contract.KLOP:
            told.number("taker")  # Forehand may be named, and that changes nothing.
            klop = slovenian.Tally(contract=contract, radelci=radelci, klop=self._klop(told))
            return self._score_tally(klop, told)
        taker, partner = told.sides(calls=self.rules.players == 4 and contract in self._CALLING)
        # A valat cancels the other announcements, so who made those need not be told.
        announced = "valat" in [claim.word for claim in told.claims("announced")]
        valat = told.side("valat")
        cancelled = [b.value for b in self._BONUSES if b.value != "valat" and (announced or valat)]
        tally = functools.partial(
            slovenian.Tally,
            contract=contract,
            radelci=radelci,
            taker=taker,
            partner=partner,
            pledges=tuple(
                slovenian.Pledge(self._PLEDGED[word], seat, by)
                for word, seat, by in told.pledges(cancelled, holder="kralj-ultimo")
            ),
            trula=told.side("trula"),
            kralji=told.side("kralji"),
            kralj_ultimo=told.side("kralj_ultimo"),
            pagat_ultimo=told.side("pagat_ultimo"),
            valat=valat,
            mond_lost=told.number("mond_lost"),
            skis_lost=told.number("skis_lost"),
        )
        if not contract.exchange and contract is not slovenian.Contract.SOLO_BREZ:
            return self._score_tally(tally(made=told.made()), told)
        counts = self._counts(told, contract, valat_announced=announced)
        return self._score_first(counts, lambda points: tally(points=points), told)

    def _counts(
        self, told: Told, contract: slovenian.Contract, *, valat_announced: bool
    ) -> Sequence[int]:
        """Return counts of the attack's points that agree with what was told."""
        points, difference = told.number("points"), told.number("difference")
        # A difference that is a multiple of five may have been rounded.
        rounded = difference is not None and self._step > 1 and difference % self._step == 0
        offsets = (0, 1, -1, 2, -2) if rounded else (0,)
        if points is not None:
            if difference is not None and abs(points - _HALF) - difference not in offsets:
                told.agrees("difference", abs(points - _HALF))
            return (points,)
        if (valat := told.side("valat")) is not None:
            return range(_PACK, -1, -1) if valat is Side.ATTACK else range(_PACK)
        if valat_announced:
            return range(_HALF, _PACK)
        made = told.made("points")
        if contract is slovenian.Contract.SOLO_BREZ:
            return (_HALF + made,)
        gaps = [told.needed("difference", "points") + offset for offset in offsets]
        return [_HALF + (gap if made else -gap) for gap in gaps if gap >= made]

    def _klop(self, told: Told) -> tuple[int, ...]:
        """Return each seat's points. They do not matter once a player is full or has no trick."""
        if "piles" in told or (told.number("full") is None and not told.seats("no_tricks")):
            told.need("piles", "full", "no_tricks")
            told.every_pile()  # Each is rounded to a whole point, so none follows from the others.
            return told.shares("piles", _PACK, slack=1)
        if (full := told.number("full")) is not None:
            return told.possible_piles([full], _PACK, range(_HALF + 1, _PACK + 1))
        return told.possible_piles([], _PACK, [_HALF], gap=0)

    def _score_tally(self, tally: slovenian.Tally, told: Told[slovenian.Carry]) -> Scored:
        if tally.radelci != (carry := told.carry).radelci:
            if any(tally.radelci):
                raise InvalidValueError(
                    f"the tally has the radelci {tally.radelci}, and the pad {carry.radelci}: "
                    "leave them out of the tally"
                )
            tally = attrs.evolve(tally, radelci=carry.radelci)
        score = slovenian.score(tally, self.rules)
        after = slovenian_scoring.carry_after(carry, score, self.rules)
        return Scored._of(score, score.made, after)

    def _after_void(self, carry: slovenian.Carry) -> slovenian.Carry:
        return slovenian_scoring.carry_after(carry, None, self.rules)

    def _with_totals(self, carry: slovenian.Carry, totals: tuple[int, ...]) -> slovenian.Carry:
        return carry if carry.totals == totals else attrs.evolve(carry, totals=totals)

    def _check_contract(self, contract: str | None, carry: slovenian.Carry) -> None:
        if carry.compulsory_klop and contract not in (None, VOID):
            lowest, highest = slovenian.Contract.KLOP.level, slovenian.Contract.SOLO_BREZ.level
            if lowest < slovenian.Contract(contract).level < highest:
                raise invalid(
                    "this deal must be a klop, or solo brez or higher. "
                    "A table with no such rule needs the option compulsory_klop=false"
                ).because("compulsory-klop")

    def _notices(self, carry: slovenian.Carry) -> Iterator[str]:
        if carry.compulsory_klop:
            yield Message("the next deal is a klop, unless someone bids solo brez or higher")


@final
class Hungarian(Scorer[hungarian.Rules, hungarian.Tally, hungarian.Carry]):
    """The score depends on who won and on the double game, so no count is needed."""

    _RULES, tally_type = hungarian.Rules, hungarian.Tally
    shapes = TWO_AGAINST_TWO, lone(4)

    _BONUSES: Final = facts.bonuses(hungarian.Bonus, hungarian.Bonus.JATEK)
    _PLEDGED: Final = {GAME: hungarian.Bonus.JATEK} | {each.value: each for each in _BONUSES}
    _POINTS: Final = hungarian.card_points(hungarian.PACK.cards)
    # The attack's points when a side has the double game, and when the game is only won or lost.
    _DOUBLE: Final = {
        Side.ATTACK: range(71, _POINTS + 1),
        Side.DEFENCE: range(_POINTS - 71, -1, -1),
    }
    _PLAIN: Final = {True: range(48, 71), False: range(47, _POINTS - 71, -1)}

    def _allows(self, scores: list[int]) -> bool:
        return True  # Payments for eight or nine trumps can give any shape.

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(hungarian.Contract), facts.TAKER, facts.PARTNER, facts.MADE)
        yield from (facts.POINTS, _GIVEN_UP, *self._BONUSES.values())
        yield Fact("pagat_beaten", Kind.SIDE, Message("the side whose pagát lost the last trick"))
        yield from facts.pledges(self._BONUSES, hungarian.Kontra)
        hands = words_of(hungarian.Tarokks)
        yield facts.declared(hungarian.Tarokks)
        yield Fact("undeclared", Kind.CLAIMS, Message("who had such a hand and kept quiet"), hands)

    def _score_told(self, told: Told) -> Scored:
        contract, given_up = hungarian.Contract(told.contract()), told.flag("given_up")
        taker, partner = told.sides(calls=not given_up)
        if given_up:
            conceded = hungarian.Tally(contract=contract, taker=taker, partner=partner, points=None)
            return self._score_tally(conceded, told)
        volat, beaten = told.side("volat"), told.side("pagat_beaten")
        settled = ["duplajatek"] * ("points" in told) + ["pagatultimo"] * bool(beaten)
        if volat is not None:
            settled += ["duplajatek", "trull", "negykiraly"]
        told.quiet = [seat for _, seat, _ in told.declarations("undeclared")]
        tally = functools.partial(
            hungarian.Tally,
            contract=contract,
            taker=taker,
            partner=partner,
            volat=volat,
            trull=told.side("trull"),
            four_kings=told.side("negykiraly"),
            xxi_catch=told.side("xxi_fogas"),
            ultimo=told.side("pagatultimo"),
            ultimo_lost=beaten,
            pledges=tuple(
                hungarian.Pledge(self._PLEDGED[word], seat, by)
                for word, seat, by in told.pledges(settled)
            ),
            holdings=tuple(
                hungarian.Holding(seat, hungarian.Tarokks(word), declared=fact == "declared")
                for fact in ("declared", "undeclared")
                for word, seat, _ in told.declarations(fact)
            ),
        )

        def with_points(points: int) -> hungarian.Tally:
            try:
                return tally(points=points)
            except InvalidValueError:
                # Whose discards count changes no score, only which counts are possible.
                if not self.rules.all_discards or partner is not None:
                    raise
                return tally(points=points, all_discards=True)

        return self._score_first(self._counts(told, volat), with_points, told)

    def _counts(self, told: Told, volat: Side | None) -> Sequence[int]:
        """Return counts of the attack's points that agree with what was told."""
        points, double = told.number("points"), told.side("duplajatek")
        if points is not None:
            counts: Sequence[int] = (points,)
        elif volat is not None:
            counts = self._DOUBLE[volat][::-1]
        else:
            counts = self._PLAIN[told.made("points")] if double is None else self._DOUBLE[double]
        by_count = next((side for side in Side if counts[0] in self._DOUBLE[side]), None)
        if "duplajatek" in told and double is not by_count:
            raise told.contradiction("duplajatek")
        return counts

    def _score_tally(self, tally: hungarian.Tally, told: Told[hungarian.Carry]) -> Scored:
        if told.carry.doubled and not tally.doubled_rounds:
            tally = attrs.evolve(tally, doubled_rounds=len(told.carry.doubled))
        score = hungarian.score(tally)
        return Scored._of(score, score.made, hungarian_scoring.after_score(told.carry))

    def _after_void(self, carry: hungarian.Carry) -> hungarian.Carry:
        return hungarian_scoring.after_void(carry, self.rules.doubled_deals)

    def _notices(self, carry: hungarian.Carry) -> Iterator[str]:
        if carry.doubled:
            yield Message("the next deal counts {factor} times", factor=carry.factor)


@final
class Taroky(Scorer[taroky.Rules, taroky.Tally]):
    """The game is paid by the point, so it needs the count or the difference."""

    _RULES, tally_type = taroky.Rules, taroky.Tally
    shapes = TWO_AGAINST_TWO, lone(4)

    _BONUSES: Final = (taroky.Bonus.PAGAT, taroky.Bonus.VALAT)
    _VARSAVA_STAKE: Final = 200

    def _allows(self, scores: list[int]) -> bool:
        if any(score % (10 if self.rules.round_up else 5) for score in scores):
            return False
        # A Varšava may have neither shape.
        return super()._allows(scores) or not any(score % self._VARSAVA_STAKE for score in scores)

    def _facts(self) -> Iterator[Fact]:
        yield from (facts.contract(taroky.Contract), facts.TAKER_OR_FOREHAND, facts.PARTNER)
        yield from (facts.POINTS, facts.MADE, facts.DIFFERENCE)
        yield Fact("stage", Kind.NUMBER, Message("in a preferanc, 2 or 3 if the talon was refused"))
        yield from facts.bonuses(self._BONUSES).values()
        yield from facts.pledges(self._BONUSES, taroky.Flek)
        yield from (facts.declared(taroky.Holding), facts.LOSERS, facts.NO_TRICKS, _PILES_IN_THIRDS)

    def _score_told(self, told: Told) -> Scored:
        contract = taroky.Contract(told.contract())
        second_duty = contract is taroky.Contract.SECOND_DUTY
        taker, partner = told.sides(calls=second_duty or contract is taroky.Contract.FIRST_DUTY)
        tally = functools.partial(taroky.Tally, contract=contract, taker=taker, partner=partner)
        if contract is taroky.Contract.VARSAVA:
            return self._score_tally(tally(piles=self._piles(told)), told)
        implied, stage = [Claim("pagat", Side.ATTACK, None)] * second_duty, told.number("stage")
        played = tally(
            stage=1 if stage is None else stage,
            pledges=tuple(
                taroky.Pledge(taroky.Bonus(word), seat, by)
                for word, seat, by in told.pledges(implied=implied)
            ),
            pagat=told.side("pagat"),
            valat=told.side("valat"),
            declarations=tuple(
                taroky.Declaration(seat, taroky.Holding(word))
                for word, seat, _ in told.declarations("declared")
            ),
            points=told.points("difference", _HALF),
        )
        return self._score_tally(played, told)

    def _piles(self, told: Told) -> tuple[int, ...]:
        """Return each seat's thirds in a Varšava."""
        if "piles" not in told:
            return told.losers_piles(_THIRDS, _THIRDS // 2, gap=3)
        counts = told.counts("piles")
        exact = self.rules.varsava_in_thirds or any(count % 3 for count in counts.values())
        if exact or len(counts) < told.players:
            return told.shares("piles", _THIRDS)
        # A whole point may be rounded from a third more or less, so the sum may be 69 or 71.
        whole = told.shares("piles", _THIRDS, slack=3)
        piles = [count and max(count - 1, told.players) for count in whole]
        for seat, count in enumerate(whole):
            if count:
                piles[seat] += max(min(count + 1 - piles[seat], _THIRDS - sum(piles)), 0)
        return tuple(piles)

    def _score_tally(self, tally: taroky.Tally, told: Told) -> Scored:
        score = taroky.score(tally, self.rules)
        return Scored._of(score, score.made)


SCORERS: Final[tuple[type[Scorer], ...]] = (Koenigrufen, Slovenian, Hungarian, Taroky)
