"""Check a French Tarot scoresheet: which deals are wrong, why, and the right totals."""

import argparse
import json
import sys

from tarot import sheets
from tarot._support import files
from tarot.cli import shared
from tarot.errors import InvalidValueError, TarotError, quote
from tarot.games import french
from tarot.sheets.writing import check_not_the_input


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file", metavar="FILE", help="CSV, TSV, a pipe table, .xlsx, .xls or .ods; - for stdin"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--write", metavar="FILE", help="save a corrected sheet: .csv or .xlsx")
    parser.add_argument("--chart", metavar="FILE", help="draw the running totals as SVG")
    shared.add_rules(parser)
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADER=MEANING",
        help="what a column holds, by header or number from 1; may be repeated. Meanings: "
        + ", ".join(map(str, sheets.Column)),
    )
    parser.add_argument("--players", metavar="A,B,C", help="everyone, if the sheet does not say")
    parser.add_argument(
        "--running",
        action=argparse.BooleanOptionalAction,
        help="whether the players' figures are running totals (default: worked out)",
    )


def run(arguments: argparse.Namespace) -> int:
    """Check the file, and return 1 if it has a fault."""
    try:
        report = _check(arguments)
    except TarotError as error:
        if arguments.json:
            print(json.dumps({"error": str(error)}))
        raise
    print(json.dumps(report.to_data(), indent=1) if arguments.json else report)
    return 0 if report.clean else 1


def _check(arguments: argparse.Namespace) -> sheets.Report:
    house = arguments.preset is not None or arguments.option
    report = sheets.check(
        sys.stdin.buffer if arguments.file == "-" else arguments.file,
        rules=shared.house_rules(french.Rules(), arguments) if house else None,
        columns=dict(map(_column, arguments.column)),
        players=[name for part in (arguments.players or "").split(",") if (name := part.strip())],
        running=arguments.running,
    )
    if arguments.chart is not None:
        check_not_the_input(arguments.chart, report)
    if arguments.write is not None:
        sheets.write(arguments.write, report)
    if arguments.chart is not None:
        files.write(arguments.chart, sheets.to_svg(report))
    return report


def _column(argument: str) -> tuple[str | int, str]:
    header, equals, meaning = argument.rpartition("=")
    if not equals:
        raise InvalidValueError(f"write --column HEADER=MEANING, not {quote(argument)}")
    number = header.isdecimal() and len(header) < 4
    return int(header) if number else header, meaning.strip().lower()
