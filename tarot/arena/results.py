"""The results of duels and round robins. Sums are of integers, so are exact in any order."""

import math
import operator
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import Final, NotRequired, TypedDict, cast, final

import attrs

from tarot._support import files, markup
from tarot.messages import Voice, columns
from tarot.records import Record

# The 97.5% point of Student's t: a table for a few deals, and else a series in 1 / (deals - 1).
_STUDENT_TABLE: Final = {2: 12.7062, 3: 4.3027, 4: 3.1824, 5: 2.7764, 6: 2.5706}
_STUDENT_SERIES: Final = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534)


class Role(StrEnum):
    """The candidate's part in one game. Each member equals, and is shown as, its text."""

    ATTACK = "attack"
    """The taker or the taker's partner."""
    DEFENCE = "defence"
    """A defender."""
    NEITHER = "neither"
    """The game was void, or had no sides."""

    __repr__ = str.__repr__


class PartData(TypedDict):
    """A :class:`Part` as JSON values."""

    games: int
    gain: float


class DealResultData(TypedDict):
    """A :class:`DealResult` as JSON values."""

    number: int
    gain: float
    void: bool
    scores: list[int]
    baseline_scores: list[int]
    roles: list[str | None]


class ResultData(TypedDict):
    """A :class:`Result` as JSON values. Those of a round robin also name their two bots."""

    mean: float
    interval: list[float | None]
    deals: int
    played: int
    void: int
    attack: PartData | None
    defence: PartData | None
    neither: PartData | None
    seed: str
    by_deal: NotRequired[list[DealResultData]]
    candidate: NotRequired[str]
    baseline: NotRequired[str]


class RatingData(TypedDict):
    """A :class:`Rating` as JSON values."""

    name: str
    mean: float
    interval: list[float | None]


class StandingsData(TypedDict):
    """:class:`Standings` as JSON values."""

    deals: int
    seed: str
    ratings: list[RatingData]
    results: list[ResultData]


@final
@attrs.frozen(kw_only=True)
class Part:
    """The games in which the candidate had one role."""

    games: int
    """How many there were. A deal gives one game for each seat."""
    gain: float
    """What they add to :attr:`Result.mean`."""


@final
@attrs.frozen(kw_only=True)
class DealResult:
    """One deal of a duel. Item *n* of each tuple is for the game with the candidate in seat *n*."""

    number: int
    """Its place in the series, from 1. Its cards are those of ``chance.derive(seed, number)``."""
    scores: tuple[int, ...]
    """What the candidate scored."""
    baseline_scores: tuple[int, ...]
    """What the baseline scored in that seat, in the game without the candidate."""
    roles: tuple[Role | None, ...]
    """The candidate's roles; ``None`` in a game that has no taker."""
    void: bool
    """Whether every game of it was void."""
    records: tuple[Record, ...] = attrs.field(default=(), repr=False)
    """The candidate's games, if records were kept."""
    baseline_record: Record | None = attrs.field(default=None, repr=False)
    """The game without the candidate, if records were kept."""

    @property
    def gains(self) -> tuple[int, ...]:
        """The candidate's scores minus the baseline's."""
        return tuple(map(operator.sub, self.scores, self.baseline_scores))

    @property
    def gain(self) -> float:
        """The mean of :attr:`gains`. :attr:`Result.mean` is the mean of this over the deals."""
        return sum(self.gains) / len(self.scores)

    def to_data(self) -> DealResultData:
        """Return all but the records as JSON values."""
        return {
            "number": self.number,
            "gain": self.gain,
            "void": self.void,
            "scores": list(self.scores),
            "baseline_scores": list(self.baseline_scores),
            "roles": [role and str(role) for role in self.roles],
        }


@final
@attrs.frozen(kw_only=True)
class Result:
    """The result of a :func:`duel`. Print it, or show it in a notebook.

    The gains of the three parts add up to the mean. The parts are ``None`` in a game whose views
    have no ``side_of``.
    """

    mean: float
    """The points a deal that the candidate gains over the baseline, in the same seat."""
    interval: tuple[float, float]
    """The 95% bounds of the mean; infinite after a single deal."""
    deals: int
    """How many deals there were, void ones included."""
    void: int
    """How many of them were void wherever the candidate sat, and without it."""
    attack: Part | None
    """The candidate's games as the taker or the taker's partner."""
    defence: Part | None
    """The candidate's games as a defender."""
    neither: Part | None
    """The candidate's void games, where it gains whatever the baseline lost by playing on."""
    by_deal: tuple[DealResult, ...] = attrs.field(default=(), repr=False)
    """Each deal in turn, if the duel was told to keep them."""
    seed: str = ""
    """The seed that repeats the duel. It is printed too, unless the caller chose it."""
    _fresh: bool = attrs.field(default=False, eq=False, repr=False)

    @property
    def played(self) -> int:
        """How many deals were not :attr:`void`."""
        return self.deals - self.void

    def to_data(self) -> ResultData:
        """Return the result as JSON values, with ``None`` for an infinite bound."""
        data = attrs.asdict(self, filter=lambda field, _: field.name not in ("by_deal", "_fresh"))
        data |= {"interval": _interval_data(self.interval), "played": self.played}
        if self.by_deal:
            data["by_deal"] = [each.to_data() for each in self.by_deal]
        return cast("ResultData", data)

    def describe(self, *, language: str = "en") -> str:
        """Return the figures in words."""
        say = Voice(language)
        parts = [f"  {role:8}{gain:>9}  {games}" for role, gain, games in self._parts(say)]
        return "\n".join([self._headline(say), *parts, *self._notes(say)])

    def __str__(self) -> str:
        return self.describe()

    def _repr_html_(self) -> str:
        say = Voice()
        rows = [["Role", "Gain", ""], *self._parts(say)] if self.attack else []
        return markup.html_table(rows, "<>>", caption=self._headline(say), notes=self._notes(say))

    def _headline(self, say: Voice) -> str:
        template = "{mean:+.2f} points a deal (95% interval {low:+.2f} to {high:+.2f})"
        return say(template, mean=self.mean, low=self.interval[0], high=self.interval[1])

    def _parts(self, say: Voice) -> list[list[str]]:
        roles = say("attack"), say("defence"), say("neither")
        return [
            [
                role,
                say.number(f"{part.gain:+.2f}"),
                say.counted("from {count:,} game", "from {count:,} games", part.games),
            ]
            for role, part in zip(roles, (self.attack, self.defence, self.neither), strict=True)
            if part is not None
        ]

    def _notes(self, say: Voice) -> list[str]:
        deals = say.counted("{count:,} deal", "{count:,} deals", self.deals)
        template = "{deals}: {played:,} played, {void:,} void"
        count = say(template, deals=deals, played=self.played, void=self.void)
        return [count, say("Seed: {seed}", seed=self.seed)] if self._fresh else [count]


@final
@attrs.frozen(kw_only=True)
class Rating:
    """One bot's strength in a round robin."""

    name: str
    """The bot's name among the entrants."""
    mean: float
    """The points a deal by which the bot is above the average entrant."""
    interval: tuple[float, float]
    """The 95% bounds of the mean; infinite after a single deal."""


@final
@attrs.frozen(kw_only=True)
class Standings:
    """The result of a :func:`round_robin`. Print it, or show it in a notebook."""

    ratings: tuple[Rating, ...]
    """Every bot, the best first. Their means add up to zero."""
    results: Mapping[tuple[str, str], Result] = attrs.field(hash=False)
    """The result of each duel, by the names of its candidate and its baseline."""
    deals: int
    """How many deals each pair played."""
    seed: str = ""
    """The seed that repeats the round robin. It is printed too, unless the caller chose it."""
    _fresh: bool = attrs.field(default=False, eq=False, repr=False)

    def to_data(self) -> StandingsData:
        """Return the standings as JSON values, with ``None`` for an infinite bound."""
        return {
            "deals": self.deals,
            "seed": self.seed,
            "ratings": [
                {"name": each.name, "mean": each.mean, "interval": _interval_data(each.interval)}
                for each in self.ratings
            ],
            "results": [
                cast("ResultData", {"candidate": first, "baseline": second, **result.to_data()})
                for (first, second), result in self.results.items()
            ],
        }

    def describe(self, *, language: str = "en") -> str:
        """Return the ratings as a table."""
        rows = self._rows(say := Voice(language))
        return "\n".join([*columns(rows, "<".ljust(len(rows[0]), ">")), *self._notes(say)])

    def __str__(self) -> str:
        return self.describe()

    def _repr_html_(self) -> str:
        return markup.html_table(self._rows(Voice()), "<", notes=self._notes(Voice()))

    def _rows(self, say: Voice) -> list[list[str]]:
        ranks = range(1, len(self.ratings) + 1)
        rows = [["", say("Rating"), say("95% interval")]]
        rows[0] += (say("over {rank}", rank=rank) for rank in ranks)
        for rank, each in zip(ranks, self.ratings, strict=True):
            duels = [self.results.get((each.name, other.name)) for other in self.ratings]
            gains = [say.number(f"{duel.mean:+.2f}") if duel else "-" for duel in duels]
            bounds = say("{low:+.2f} to {high:+.2f}", low=each.interval[0], high=each.interval[1])
            name = f"{rank}. {files.shown(each.name)}"
            rows.append([name, say.number(f"{each.mean:+.2f}"), bounds, *gains])
        return rows

    def _notes(self, say: Voice) -> list[str]:
        deals = say.counted("{count:,} deal", "{count:,} deals", self.deals)
        unit = say("Points a deal, from {deals}", deals=deals)
        return [unit, say("Seed: {seed}", seed=self.seed)] if self._fresh else [unit]


@final
class RunningMean:
    """The mean over deals of (an integer / *divisor*), with its 95% interval."""

    def __init__(self, divisor: int) -> None:
        self._divisor = divisor
        self.deals = self._sum = self._squares = 0

    def add(self, number: int) -> None:
        """Count one deal."""
        self.deals += 1
        self._sum += number
        self._squares += number**2

    @property
    def mean(self) -> float:
        """The mean so far."""
        return self._sum / (self.deals * self._divisor)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% bounds of the mean."""
        deals, margin = self.deals, math.inf
        if deals > 1:
            variance = (deals * self._squares - self._sum**2) / (deals * (deals - 1))
            margin = _student(deals) * math.sqrt(variance / deals) / self._divisor
        return self.mean - margin, self.mean + margin


@final
class Totals:
    """The running totals of a duel. It keeps each deal's result only if *by_deal*."""

    def __init__(self, players: int, *, by_deal: bool) -> None:
        self._players = players
        # The seats of a deal share its cards, so only whole deals are independent samples.
        self._mean = RunningMean(players)
        self._void = 0
        self._games: Counter[Role | None] = Counter()
        self._gains: Counter[Role | None] = Counter()
        self._by_deal: list[DealResult] | None = [] if by_deal else None

    def add(self, deal: DealResult) -> None:
        """Count one *deal*."""
        self._mean.add(sum(deal.gains))
        self._void += deal.void
        for role, gain in zip(deal.roles, deal.gains, strict=True):
            self._games[role] += 1
            self._gains[role] += gain
        if self._by_deal is not None:
            self._by_deal.append(deal)

    def result(self, seed: str, *, fresh: bool) -> Result:
        """Return the result so far. The *seed* is *fresh* if the caller did not choose it."""
        games, sided = self._mean.deals * self._players, any(self._games[role] for role in Role)
        attack, defence, neither = (
            Part(games=self._games[role], gain=self._gains[role] / games) if sided else None
            for role in Role
        )
        return Result(
            mean=self._mean.mean,
            interval=self._mean.interval,
            deals=self._mean.deals,
            void=self._void,
            attack=attack,
            defence=defence,
            neither=neither,
            by_deal=tuple(self._by_deal or ()),
            seed=seed,
            fresh=fresh,
        )


def _interval_data(interval: tuple[float, float]) -> list[float | None]:
    return [bound if math.isfinite(bound) else None for bound in interval]


def _student(deals: int) -> float:
    series: float = sum(term / (deals - 1) ** n for n, term in enumerate(_STUDENT_SERIES))
    return _STUDENT_TABLE.get(deals, series)
