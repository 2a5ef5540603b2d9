"""Check French Tarot scoresheets as people keep them, and write sheets and charts."""

from tarot.sheets.chart import to_svg
from tarot.sheets.checking import check, read
from tarot.sheets.judging.sheet import judge
from tarot.sheets.layout.recognise import Sheet
from tarot.sheets.layout.vocabulary import Column
from tarot.sheets.report import Check, Problem, Report, Verdict
from tarot.sheets.rows import Fact, Row, Total
from tarot.sheets.season import standings
from tarot.sheets.writing import to_table, write

__all__ = [
    "Check",
    "Column",
    "Fact",
    "Problem",
    "Report",
    "Row",
    "Sheet",
    "Total",
    "Verdict",
    "check",
    "judge",
    "read",
    "standings",
    "to_svg",
    "to_table",
    "write",
]
