"""Add up several sheets or score pads into a season's standings."""

import itertools
import os
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Final, final

import attrs

from tarot._support.checks import as_tuple, check_count
from tarot._support.json_data import JsonObject
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.messages import Message, Voice, cause_of, figure
from tarot.scorepad import Scorepad
from tarot.sheets import report as reporting
from tarot.sheets import words
from tarot.sheets.report import Check, Code, Problem, Remedy, Report, Verdict
from tarot.sheets.rows import Row, added, check_figure, summed, tidy
from tarot.sheets.words import People, evening_keys, near_duplicates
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
    """How many evenings the player attended."""
    total: float
    """The sum of all the player's scores."""
    counted: float
    """What the rank is based on: scores or points by place, over all evenings or the best."""


@final
@attrs.frozen(kw_only=True, repr=False)
class Season:
    """A season's standings. ``str(season)`` is the table that the command prints."""

    standings: tuple[SeasonStanding, ...]
    evenings: tuple[Row, ...]
    """A row for each evening, with its date and the totals of those who came."""
    notes: tuple[str, ...]
    """Names that were merged or may be one player's, and copies that were counted once."""
    by_place: tuple[float, ...] = ()
    """The points for first place in an evening, for second, and so on."""
    best: int | None = None
    """How many of each player's evenings count, if not all."""
    sources: tuple[str, ...] = attrs.field(default=(), eq=False)
    """The paths of the files, where there were any."""
    problems: tuple[Problem, ...] = ()
    """The evenings that were counted, though they may be copies of others."""

    def to_data(self, *, language: str = "en") -> JsonObject:
        """Return the season as JSON values, with its notes in *language*."""
        return self._data(Voice(language))

    def _data(self, say: Voice) -> JsonObject:
        return {
            "format": "tarot-season",
            "version": 1,
            "standings": [attrs.asdict(line) for line in self.standings],
            "evenings": [{"date": row.date, "scores": dict(row.scores)} for row in self.evenings],
            "notes": list(map(say.again, self.notes)),
            "problems": [problem._data(say) for problem in self.problems],
            "by_place": list(self.by_place),
            "best": self.best,
        }

    def describe(self, *, language: str = "en") -> str:
        """Return the notes and the table that the command prints."""
        return self._text(Voice(language))

    def _text(self, say: Voice) -> str:
        notes = [*reporting.noted(self.notes, say), *(each._text(say) for each in self.problems)]
        standings = [self._title(say), *reporting.table(self._rows(say))]
        return "\n".join([*notes, "", *standings] if notes else standings)

    def _repr_html_(self) -> str:
        say = Voice()
        return reporting.as_html(self._title(say), self._rows(say), self.problems, self.notes)

    def _title(self, say: Voice) -> str:
        count = len(self.evenings)
        return say.counted(
            "Standings after {count:,} evening:", "Standings after {count:,} evenings:", count
        )

    def _rows(self, say: Voice) -> list[list[str]]:
        width = len(str(len(self.standings)))
        rows = [[" " * (width + 2) + say("Player"), say("Evenings"), say("Total")]]
        if self.by_place or self.best:
            points = say("points") if self.by_place else ""
            best = say("best {count}", count=self.best) if self.best else ""
            rows[0].append(", ".join(filter(None, (points, best))).capitalize())
        for line in self.standings:
            counts = f"{line.counted:.12g}" if self.by_place else figure(line.counted)
            figures = map(say.number, (str(line.evenings), figure(line.total), counts))
            rows.append([f"{line.rank:{width}}. {line.name}", *figures][: len(rows[0])])
        return rows

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Season of {len(self.evenings)} evenings with {len(self.standings)} players>"


def season(
    reports: Iterable[Report | Scorepad],
    *,
    aliases: Mapping[str, str] | None = None,
    by_place: Iterable[float] = (),
    best: int | None = None,
) -> Season:
    """Rank the players over all the evenings of the *reports*, by their corrected scores.

    A score pad is one evening. Sheets with the same date are one evening, and a copy counts once.

    Names are matched whatever their case, accents and full stops. *aliases* maps other spellings
    to the one to use. *by_place* lists the points for first place in an evening, for second, and
    so on; players who tie all get the higher place's points. With *best*, only that many of each
    player's evenings count.
    """
    given = list(reports) if isinstance(reports, Iterable) else None
    if given is None or not all(isinstance(each, Report | Scorepad) for each in given):
        wanted = "a list of score pads, or of what sheets.check returns"
        raise wrong_type("reports", wanted, reports)
    if not isinstance(scale := as_tuple(by_place), tuple):
        raise wrong_type("by_place", "a list of numbers", by_place)
    for points in scale:
        check_figure("each of by_place", points)
    if best is not None:
        check_count("best", best)

    checked = [each if isinstance(each, Report) else _as_report(each) for each in given]
    people = People(aliases=aliases)
    spellings = [_add_players(people, report) for report in checked]
    evenings, notes, problems = _evenings(checked, spellings)
    games = dict.fromkeys(reporting.family(report.rules) for report in checked)
    if len(games) > 1:
        notes.append(Message("Different games were added up: {games}.", games=", ".join(games)))
    return Season(
        standings=_rank(people.names, evenings, scale, best),
        evenings=tuple(evenings),
        notes=(*_merged(spellings, aliases or {}), *_alike(people.names, evenings), *notes),
        by_place=scale,
        best=best,
        sources=tuple(report.source for report in checked if report.source),
        problems=tuple(problems),
    )


def standings(reports: Iterable[Report | Scorepad]) -> tuple[Standing[float], ...]:
    """Rank the players by their totals alone: the short form of :func:`season`."""
    return rank({line.name: line.total for line in season(reports).standings})


def _as_report(pad: Scorepad) -> Report:
    """Return a pad's lines as the deals of one evening."""
    verdicts = []
    for line in pad.lines:
        row, scores = Row(players=line.seats, date=str(pad.date or "")), line.scores
        verdicts.append(Verdict(deal=line.number, row=row, check=Check.SCORED, scores={**scores}))
    totals: dict[str, float] = {**pad.totals}
    return Report(
        totals=totals, written_totals=totals, problems=(), verdicts=tuple(verdicts), rules=pad.rules
    )


def _add_players(people: People, report: Report) -> dict[str, str]:
    try:
        return people.add_all(report.players)
    except words.UnreadableError as error:
        sheet = report.source or quote(report)
        cause = Message("{sheet} needs {wanted}", sheet=sheet, wanted=cause_of(error))
        raise InvalidValueError(cause) from None


def _evenings(
    reports: list[Report], spellings: list[dict[str, str]]
) -> tuple[list[Row], list[str], list[Problem]]:
    """Return a row for each evening, notes on copies left out, and problems for possible copies."""
    sittings = [(n, deals) for n, report in enumerate(reports) for deals in report.evenings]
    written = [words.without_time(deals[0].row.date) for _, deals in sittings]
    dates = [date if date and words.day(date) else "" for date in written]
    keys = list(evening_keys([(date, True) for date in dates]))
    evenings: dict[Hashable, Row] = {}
    seen: dict[Hashable, int] = {}  # Which sitting first had each numbered deal, or these totals.
    notes: list[str] = []
    problems = []
    for index, (sheet, verdicts) in enumerate(sittings):
        deals = [_scores(verdict, spellings[sheet]) for verdict in verdicts]
        if not (totals := summed(deals)):
            continue
        marks = [_gains(each) for each in deals if any(each.values())]
        owners = Counter(seen.setdefault(mark, index) for mark in enumerate(marks))
        same = seen.setdefault(_gains(totals), index) != index and any(totals.values())
        other = seen[_gains(totals)] if same else max(owners, key=owners.__getitem__, default=index)
        dated = dates[index] and dates[other]
        if sittings[other][0] != sheet and not (dated and keys[index] != keys[other]):
            names = {"sheet": _name(reports, sheet), "other": _name(reports, sittings[other][0])}
            if same and (dated or len(marks) > 1):
                template = "{sheet} has the same scores as {other}. They were counted once."
                notes.append(Message(template, **names))
                continue
            if same or 2 * owners[other] > max(len(marks), 2):
                template = "{sheet} may be a copy of {other}. Both were counted: remove any copy."
                problems.append(
                    Problem(code=Code.DUPLICATE, explanation=Message(template, **names))
                )
        first = evenings.get(keys[index], Row(date=written[index], is_round=True, new_evening=True))
        evenings[keys[index]] = attrs.evolve(first, scores=added(first.scores, totals))
    return list(evenings.values()), list(dict.fromkeys(notes)), problems


def _scores(verdict: Verdict, names: dict[str, str]) -> dict[str, float]:
    """Return a deal's scores. A 0 may be an absence, so it counts only beside a role."""
    came = {verdict.row.taker, verdict.row.partner, *verdict.row.players}
    return {names[name]: score for name, score in verdict.scores.items() if score or name in came}


def _gains(scores: dict[str, float]) -> Hashable:
    return frozenset((name, score) for name, score in scores.items() if score)


def _name(reports: list[Report], index: int) -> str:
    source = os.path.basename(reports[index].source)
    return quote(source) if source else Message("sheet {number}", number=index + 1)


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
            template = "{written} was counted as {name}."
            yield Message(template, written=quote(written), name=quote(name))


def _alike(names: tuple[str, ...], evenings: list[Row]) -> Iterator[str]:
    """Yield a note for similar names that may be one player, unless both played on one evening."""
    pairs = (
        (one, other)
        for one, other in near_duplicates(names)
        if not any(one in row.scores and other in row.scores for row in evenings)
    )
    template = "{one} and {other} were counted as two players. If they are one, give {example}."
    for one, other in itertools.islice(pairs, _MOST_NOTED):
        remedy = Remedy("aliases", {other: one})
        yield Message(template, one=quote(one), other=quote(other), example=remedy)
