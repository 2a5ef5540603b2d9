"""Several sheets, added up into a season's standings."""

import itertools
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, final

import attrs

from tarot._support.checks import as_tuple, check_count
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.messages import Message, Voice, cause_of, figure
from tarot.sheets.cells import UnreadableError
from tarot.sheets.players import People, near_duplicates
from tarot.sheets.report import Report, Verdict, noted, table, tidy
from tarot.sheets.rows import Row, check_figure
from tarot.sheets.settings import argument, check_aliases
from tarot.sheets.vocabulary import day
from tarot.tournaments import Standing, rank

_MOST_NOTED: Final = 50


@final
@attrs.frozen(kw_only=True)
class SeasonStanding:
    """One player's line in a season."""

    rank: int
    """From 1, by :attr:`counted`. Those who tie share a rank."""
    name: str
    evenings: int
    """How many the player attended."""
    total: float
    """The sum of all the player's scores."""
    counted: float
    """The scores or the points by place, of every evening or of the best ones."""


@final
@attrs.frozen(kw_only=True, repr=False)
class Season:
    """A season's standings. ``str(season)`` is the table that the command prints."""

    standings: tuple[SeasonStanding, ...]
    evenings: tuple[Row, ...]
    """A round for each evening, with its date and the totals of those who came."""
    notes: tuple[str, ...]
    """Names that were merged or may be one player's, and sheets that may be copies."""
    by_place: tuple[float, ...] = ()
    """The points for first place in an evening, for second, and so on."""
    best: int | None = None
    """How many of each player's evenings count, if not all."""
    sources: tuple[str, ...] = attrs.field(default=(), eq=False)
    """The paths of the files, where there were any."""

    def to_data(self, *, language: str = "en") -> dict[str, Any]:
        """Return the season as JSON values, with its notes in *language*."""
        return {
            "format": "tarot-season",
            "version": 1,
            "standings": [attrs.asdict(line) for line in self.standings],
            "evenings": [{"date": row.date, "scores": dict(row.scores)} for row in self.evenings],
            "notes": list(map(Voice(language).again, self.notes)),
            "by_place": list(self.by_place),
            "best": self.best,
        }

    def describe(self, *, language: str = "en") -> str:
        """Return the notes and the table that the command prints."""
        say = Voice(language)
        header = [say("Player"), say("Evenings"), say("Total")]
        if self.by_place or self.best:
            points = say("points") if self.by_place else ""
            best = say("best {count}", count=self.best) if self.best else ""
            header.append(", ".join(filter(None, (points, best))).capitalize())
        width = len(str(len(self.standings)))
        rows = [[" " * (width + 2) + header[0], *header[1:]]]
        for line in self.standings:
            counts = f"{line.counted:.12g}" if self.by_place else figure(line.counted)
            figures = map(say.number, (str(line.evenings), figure(line.total), counts))
            rows.append([f"{line.rank:{width}}. {line.name}", *figures][: len(header)])
        notes = [*noted(self.notes, say), ""] if self.notes else []
        title = say.counted(
            "Standings after {count:,} evening:",
            "Standings after {count:,} evenings:",
            len(self.evenings),
        )
        return "\n".join([*notes, title, *table(rows)])

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Season of {len(self.evenings)} evenings with {len(self.standings)} players>"


def season(
    reports: Iterable[Report],
    *,
    aliases: Mapping[str, str] | None = None,
    by_place: Iterable[float] = (),
    best: int | None = None,
) -> Season:
    """Rank the players over all the evenings of the *reports*, by their corrected scores.

    Names are matched whatever their case, accents and full stops, and *aliases* maps other
    spellings to the one to use. With *by_place*, an evening's first gets its first number of
    points, and so on; those who tie get the same. With *best*, only so many of each player's
    evenings count.
    """
    given = list(reports) if isinstance(reports, Iterable) else None
    if given is None or not all(isinstance(report, Report) for report in given):
        raise wrong_type("reports", "a list of what sheets.check returns", reports)
    if not isinstance(scale := as_tuple(by_place), tuple):
        raise wrong_type("by_place", "a list of numbers", by_place)
    for points in scale:
        check_figure("each of by_place", points)
    if best is not None:
        check_count("best", best)

    people = People(aliases=check_aliases(aliases))
    spellings = [_meet(people, report) for report in given]
    by_sheet = [
        [row for verdicts in report.evenings if (row := _evening(verdicts, names)).scores]
        for report, names in zip(given, spellings, strict=True)
    ]
    evenings = [row for rows in by_sheet for row in rows]
    return Season(
        standings=_rank(people.names, evenings, scale, best),
        evenings=tuple(evenings),
        notes=(
            *_merged(spellings, aliases or {}),
            *_alike(people.names, evenings),
            *_copies(given, by_sheet),
        ),
        by_place=scale,
        best=best,
        sources=tuple(report.source for report in given if report.source),
    )


def standings(reports: Iterable[Report]) -> tuple[Standing[float], ...]:
    """Rank the players by their totals alone: the short form of :func:`season`."""
    return rank({line.name: line.total for line in season(reports).standings})


def _meet(people: People, report: Report) -> dict[str, str]:
    try:
        return people.meet_together(report.players)
    except UnreadableError as error:
        raise InvalidValueError(
            Message(
                "{sheet} needs {wanted}",
                sheet=report.source or quote(report),
                wanted=cause_of(error),
            )
        ) from None


def _evening(verdicts: tuple[Verdict, ...], names: dict[str, str]) -> Row:
    """Add up one evening. A 0 may stand for an absence, so it is no sign of having come."""
    totals: defaultdict[str, float] = defaultdict(int)
    for verdict in verdicts:
        for name, score in verdict.scores.items():
            if score or name in (verdict.row.taker, verdict.row.partner):
                totals[names[name]] += score
    scores = {name: tidy(total) for name, total in totals.items()}
    return Row(scores=scores, date=day(verdicts[0].row.date), is_round=True, new_evening=True)


def _rank(
    names: tuple[str, ...], evenings: list[Row], by_place: tuple[float, ...], best: int | None
) -> tuple[SeasonStanding, ...]:
    scores: dict[str, list[float]] = {name: [] for name in names}
    points: dict[str, list[float]] = {name: [] for name in names}
    for evening in evenings:
        for line in rank(evening.scores):
            scores[line.name].append(line.score)
            points[line.name].append(sum(by_place[line.rank - 1 : line.rank]))
    results = points if by_place else scores
    counts = {name: tidy(sum(sorted(results[name], reverse=True)[:best])) for name in names}
    totals = {name: tidy(sum(scores[name])) for name in names}
    # Among those who tie, the higher total is listed first.
    ordered = {name: counts[name] for name in sorted(names, key=lambda name: -totals[name])}
    return tuple(
        SeasonStanding(
            rank=line.rank,
            name=line.name,
            evenings=len(scores[line.name]),
            total=totals[line.name],
            counted=line.score,
        )
        for line in rank(ordered)
    )


def _merged(spellings: list[dict[str, str]], aliases: Mapping[str, str]) -> Iterator[str]:
    merged = {written: name for names in spellings for written, name in names.items()}
    for written, name in merged.items():
        if written.casefold() != name.casefold() and written not in aliases:
            yield Message(
                "{written} was counted as {name}.", written=quote(written), name=quote(name)
            )


def _alike(names: tuple[str, ...], evenings: list[Row]) -> Iterator[str]:
    """Yield a note for names that may be one player's. Two who played on one evening are not."""
    pairs = (
        (one, other)
        for one, other in near_duplicates(names)
        if not any(one in row.scores and other in row.scores for row in evenings)
    )
    for one, other in itertools.islice(pairs, _MOST_NOTED):
        yield (
            Message(
                "{one} and {other} were counted as two players. If they are one, give {example}.",
                one=quote(one),
                other=quote(other),
                example=argument("aliases", {other: one}),
            )
        )


def _copies(reports: list[Report], by_sheet: list[list[Row]]) -> Iterator[str]:
    """Yield a note for each sheet with an evening of an earlier one, such as its corrected copy."""
    names = [
        os.path.basename(each.source) or Message("sheet {number}", number=n)
        for n, each in enumerate(reports, 1)
    ]
    seen: dict[object, int] = {}
    for index, evenings in enumerate(by_sheet):
        first = {seen.setdefault(frozenset(row.scores.items()), index) for row in evenings}
        for earlier in sorted(first - {index}):
            yield (
                Message(
                    "{sheet} has an evening with the same scores as {other}. Both were counted.",
                    sheet=quote(names[index]),
                    other=quote(names[earlier]),
                )
            )
