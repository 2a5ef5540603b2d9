"""Several sheets, added up."""

from collections import defaultdict
from collections.abc import Iterable

from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.sheets.layout.cells import UnreadableError
from tarot.sheets.layout.people import People
from tarot.sheets.report import Report
from tarot.tournaments import Standing, rank


def standings(reports: Iterable[Report]) -> tuple[Standing[float], ...]:
    """Rank the players by their corrected totals over all the *reports*, highest first.

    Names are matched as within a sheet, whatever their case and accents, and keep the spelling
    first met. Nobody has to be on every sheet.
    """
    given = list(reports) if isinstance(reports, Iterable) else None
    if given is None or not all(isinstance(report, Report) for report in given):
        raise wrong_type("reports", "a list of what sheets.check returns", reports)
    people, totals = People(), defaultdict[str, float](int)
    for report in given:
        try:
            people.meet_together(report.players)
        except UnreadableError as error:
            raise InvalidValueError(f"{quote(report)} needs {error}") from None
        for name, total in report.totals.items():
            totals[people.meet(name)] += total
    return rank(totals)
