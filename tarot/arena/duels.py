"""A duel of two bots, and a round robin: each bot in a duel against every other."""

import itertools
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any, Literal, final

import attrs

from tarot import chance
from tarot._support import files
from tarot.arena.meeting import Meeting, Player
from tarot.arena.result import Result, Series, Totals, bounds_to_data
from tarot.bots import Bot
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import MoveT, Variant, ViewT
from tarot.messages import Voice


def duel(
    rules: Variant[MoveT, Any, ViewT],
    candidate: Bot[ViewT, MoveT],
    baseline: Bot[ViewT, MoveT],
    deals: int = 1000,
    seed: chance.Seed | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
    keep: Literal["totals", "scores", "records"] = "totals",
) -> Result:
    """Measure what *candidate* gains over *baseline* in the same seat, with the same cards.

    With no *seed*, one is drawn that no bot can guess, and kept as :attr:`Result.seed`.
    Any *executor* gives the same result, and is left open. *progress* is called in this thread
    with the number of deals finished so far. A bot that fails raises a :class:`BotError`.
    To have :attr:`Result.by_deal`, *keep* each deal's ``"scores"``, or its ``"records"`` too.

    A seat has the same generator in every game of a deal, so a bot gains nothing over itself:

    >>> from tarot import bots, variants
    >>> duel(variants.get("tarto-2"), bots.get("random"), bots.get("random"), deals=5).interval
    (0.0, 0.0)
    """
    players = Player("the candidate", candidate), Player("the baseline", baseline)
    meeting = Meeting(rules, players, ((0, 1),), seed, keep)
    totals = Totals(rules.players, by_deal=keep != "totals")
    for (result,) in meeting.play(deals, executor, progress):
        totals.add(result)
    return totals.result(meeting.seed, fresh=seed is None)


@final
@attrs.frozen(kw_only=True)
class Rating:
    """One bot's strength in a round robin."""

    name: str
    """What the bot was entered as."""
    mean: float
    """The points a deal by which it is above the average of the bots entered."""
    interval: tuple[float, float]
    """The 95% bounds of the mean; infinite after a single deal."""


@final
@attrs.frozen(kw_only=True)
class Standings:
    """What :func:`round_robin` found. ``str`` gives it as a table."""

    ratings: tuple[Rating, ...]
    """Every bot, the best first. Their means add up to zero."""
    results: Mapping[tuple[str, str], Result] = attrs.field(hash=False)
    """What :func:`duel` gives for each candidate and baseline, by their names."""
    deals: int
    """How many deals each pair played."""
    seed: str = ""
    """The seed that repeats the round robin. ``str`` tells it too, unless the caller chose it."""
    _fresh: bool = attrs.field(default=False, eq=False, repr=False)

    def to_data(self) -> dict[str, Any]:
        """Return the standings as JSON values, with ``None`` for an infinite bound."""
        return {
            "deals": self.deals,
            "seed": self.seed,
            "ratings": [
                {"name": each.name, "mean": each.mean, "interval": bounds_to_data(each.interval)}
                for each in self.ratings
            ],
            "results": [
                {"candidate": candidate, "baseline": baseline} | result.to_data()
                for (candidate, baseline), result in self.results.items()
            ],
        }

    def describe(self, *, language: str = "en") -> str:
        """Return the ratings as a table."""
        say = Voice(language)
        names = [each.name for each in self.ratings]
        rows = [[say("Rating"), say("95% interval")]]
        rows[0] += (say("over {rank}", rank=n) for n in range(1, len(names) + 1))
        for each in self.ratings:
            results = [self.results.get((each.name, other)) for other in names]
            gains = ["-" if result is None else f"{result.mean:+.2f}" for result in results]
            bounds = say("{low:+.2f} to {high:+.2f}", low=each.interval[0], high=each.interval[1])
            rows.append([say.number(f"{each.mean:+.2f}"), bounds, *map(say.number, gains)])
        titles = ["", *(f"{n}. {files.shown(name)}" for n, name in enumerate(names, 1))]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([title.ljust(max(map(len, titles))), *map(str.rjust, row, widths)])
            for title, row in zip(titles, rows, strict=True)
        ]
        deals = say.counted("{count:,} deal", "{count:,} deals", self.deals)
        lines.append(say("Points a deal, from {deals}", deals=deals))
        if self._fresh:
            lines.append(say("Seed: {seed}", seed=self.seed))
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.describe()


def round_robin(
    rules: Variant[MoveT, Any, ViewT],
    entrants: Mapping[str, Bot[ViewT, MoveT]],
    deals: int = 1000,
    seed: chance.Seed | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
    keep: Literal["totals", "scores", "records"] = "totals",
) -> Standings:
    """Play a :func:`duel` each way between every two *entrants*, which are bots by name.

    A bot's lead over another is half of its gain over that one less that one's gain over it. The
    ratings are the numbers whose differences fit those leads best, by least squares.
    """
    if not isinstance(entrants, Mapping) or not all(isinstance(name, str) for name in entrants):
        raise wrong_type("entrants", "a mapping of names to bots", entrants)
    if len(entrants) < 2:
        raise InvalidValueError(f"a round robin needs at least 2 bots, not {len(entrants)}")
    names = list(entrants)
    pairs = tuple(itertools.permutations(range(len(names)), 2))
    meeting = Meeting(rules, tuple(itertools.starmap(Player, entrants.items())), pairs, seed, keep)
    totals = [Totals(rules.players, by_deal=keep != "totals") for _ in pairs]
    # Every pair plays the same cards, so a rating is a mean over deals, like a duel's.
    leads = [Series(2 * len(names) * rules.players) for _ in names]
    for results in meeting.play(deals, executor, progress):
        balances = [0] * len(names)
        for (candidate, baseline), total, result in zip(pairs, totals, results, strict=True):
            total.add(result)
            balances[candidate] += sum(result.gains)
            balances[baseline] -= sum(result.gains)
        for lead, balance in zip(leads, balances, strict=True):
            lead.add(balance)
    ratings = [
        Rating(name=name, mean=lead.mean, interval=lead.interval)
        for name, lead in zip(names, leads, strict=True)
    ]
    return Standings(
        ratings=tuple(sorted(ratings, key=lambda rating: -rating.mean)),
        results={
            (names[candidate], names[baseline]): total.result(meeting.seed, fresh=seed is None)
            for (candidate, baseline), total in zip(pairs, totals, strict=True)
        },
        deals=deals,
        seed=meeting.seed,
        fresh=seed is None,
    )
