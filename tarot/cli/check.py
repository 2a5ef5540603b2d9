"""Check scoresheets: which deals are wrong, the right totals, a season's standings."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Final

import attrs

from tarot import sheets, variants
from tarot._support import files
from tarot._support.documents import write_value
from tarot._support.json_data import JsonObject
from tarot.cli import outputs, shared
from tarot.errors import FileError, FormatError, TarotError, clip, quote
from tarot.games import french
from tarot.messages import Message, Voice, cause_of, invalid, joined
from tarot.sheets import pipeline
from tarot.sheets.pipeline import NoSheetError
from tarot.sheets.reader import Hints
from tarot.sheets.report import noted, summary
from tarot.sheets.writing import check_ending

_TEXT_ENDINGS: Final = (".csv", ".tsv", ".txt", ".md", ".json", ".jsonl")
_ENDINGS: Final = (*_TEXT_ENDINGS, ".xlsx", ".xlsm", ".xls", ".ods")
_FLAGS: Final = {"columns": "--column", "aliases": "--alias", "options": "--option"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file",
        nargs="+",
        metavar="FILE",
        help="CSV, TSV, a pipe table, JSON, .xlsx, .xls or .ods; a folder of them; - for stdin",
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--write", metavar="FILE", help="save a corrected sheet: .csv or .xlsx")
    parser.add_argument("--chart", metavar="FILE", help="draw the running totals as SVG")
    outputs.add_force(parser)
    parser.add_argument(
        "--variant", metavar="NAME", help="the game (default: a title's, or else French Tarot)"
    )
    shared.add_rules(parser)
    shared.add_language(parser)
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADER=MEANING",
        help=Message(
            "what a column holds, by header or number from 1; may be repeated. Meanings: {all}",
            all=", ".join(map(str, sheets.Column)),
        ),
    )
    parser.add_argument("--players", metavar="A,B,C", help="everyone, if the sheet does not say")
    parser.add_argument(
        "--running",
        action=argparse.BooleanOptionalAction,
        help="whether the players' figures are running totals (default: worked out)",
    )
    parser.add_argument(
        "--alias",
        action="append",
        default=[],
        metavar="OTHER=NAME",
        help="another spelling of a player's name; may be repeated",
    )
    season = parser.add_argument_group("a season: several files, a folder, or any of these")
    season.add_argument("--standings", action="store_true", help="rank one file's evenings")
    season.add_argument(
        "--by-place", type=_scale, metavar="10,8,6", help="points for each place in an evening"
    )
    season.add_argument(
        "--best", type=shared.count, metavar="N", help="count each player's best N evenings"
    )


def _scale(text: str) -> tuple[float, ...]:
    points = [each.strip() for each in text.split(",")]
    if not all(re.fullmatch(r"-?[0-9]{1,9}(\.5)?", each) for each in points):
        raise invalid("expected numbers with commas between, not {text}", text=quote(text))
    return tuple(float(each) if "." in each else int(each) for each in points)


def run(arguments: argparse.Namespace) -> int:
    """Check the files, and return 1 if one has a fault, or 2 if one cannot be read."""
    say = Voice(arguments.language)
    say.spell_argument = _as_flag
    try:
        paths = arguments.file
        ranked = arguments.standings or arguments.by_place or arguments.best
        if ranked or len(paths) > 1 or os.path.isdir(paths[0]):
            return _check_season(arguments, say)
        return _check_sheet(arguments, say)
    except TarotError as error:
        if arguments.json:
            print(json.dumps(_data(error, say)))
        if type(error) in (FormatError, NoSheetError):
            raise FormatError(_explained(error, say)) from None
        raise


def _explained(error: TarotError, say: Voice) -> str:
    """Return what an *error* says, with flags for the arguments that it asks for."""
    if not isinstance(error, FormatError):
        return say.again(cause_of(error))
    return ": ".join(map(say.again, filter(None, (error.source, error.place, error.cause))))


def _data(result: sheets.Report | TarotError, say: Voice) -> JsonObject:
    if isinstance(result, TarotError):
        return {"error": _explained(result, say)}
    return result._data(say)


def _as_flag(name: str, value: object) -> str:
    """Write an argument of ``sheets.check`` as the flag that stands for it."""
    if name == "running":
        return "--running" if value else "--no-running"
    if not isinstance(value, Mapping):
        return f"--{name} {value or 'A,B,C'}"
    pairs = (
        f"{key}={write_value(each).replace(' ', ',') if name == 'options' else each}"
        for key, each in value.items()
    )
    return " ".join(f"{_FLAGS[name]} {shared.as_typed(files.shown(clip(each)))}" for each in pairs)


def _check_sheet(arguments: argparse.Namespace, say: Voice) -> int:
    _check_outputs(arguments, arguments.file)
    report = _check_file(arguments.file[0], _hints(arguments))
    _save(arguments, report)
    print(json.dumps(report._data(say), indent=1) if arguments.json else report._text(say))
    return 0 if report.clean else 1


def _check_season(arguments: argparse.Namespace, say: Voice) -> int:
    paths, notes = _sheets_in(arguments.file)
    _check_outputs(arguments, paths)
    hints = _hints(arguments)._replace(columns_optional=len(paths) > 1)
    results: dict[str, sheets.Report | FormatError] = {}
    for path in paths:
        try:
            results[path] = _check_file(path, hints)
        except FormatError as error:
            if isinstance(error, NoSheetError) and path not in arguments.file:
                notes.append(Message("Not read: {path}, which has no scores.", path=path))
            else:
                results[path] = error
    reports = [each for each in results.values() if isinstance(each, sheets.Report)]
    errors = [each for each in results.values() if isinstance(each, FormatError)]
    if not reports:
        causes = "\n".join(_explained(each, say) for each in errors)
        raise FormatError(causes or say("no scoresheet was found"))
    if errors:
        unread = ", ".join(path for path, each in results.items() if each in errors)
        template = "The standings leave out what could not be read: {unread}."
        notes.append(Message(template, unread=unread))
    by_place = arguments.by_place or ()
    season = sheets.season(reports, aliases=hints.aliases, by_place=by_place, best=arguments.best)
    season = attrs.evolve(season, notes=(*notes, *season.notes))
    if not errors:
        _save(arguments, season)

    clean = not errors and not season.problems and all(report.clean for report in reports)
    if arguments.json:
        each_sheet = [{"file": path, **_data(each, say)} for path, each in results.items()]
        print(json.dumps({**season._data(say), "clean": clean, "sheets": each_sheet}, indent=1))
    else:
        print(*_summaries(results, say), "", season._text(say), sep="\n")
    for refusal in errors:
        shared.complain(_explained(refusal, say))
    if errors and (arguments.write or arguments.chart):
        shared.complain(say("nothing was written, as the season is not complete"))
    return 2 if errors else 0 if clean else 1


def _summaries(results: dict[str, sheets.Report | FormatError], say: Voice) -> Iterator[str]:
    for path, report in results.items():
        if isinstance(report, sheets.Report):
            yield files.shown(say.again(joined(": ", (path, summary(report, say)))))
            yield from noted(report.notes, say, indent="  ")
            yield from (f"\n{problem._text(say)}\n" for problem in report.problems)
        else:
            yield files.shown(say("{path}: cannot be read.", path=path))


def _sheets_in(named: list[str]) -> tuple[list[str], list[str]]:
    """Return the files named and those in the folders, each once, and notes on what is left out."""
    paths: dict[str, str] = {}
    notes: list[str] = []
    for path in named:
        if path == "-" or not os.path.isdir(path):
            paths.setdefault(os.path.realpath(path), path)
            continue
        with files.naming(path):
            # Spreadsheet programs keep hidden files and lock files beside an open workbook.
            names = sorted(name for name in os.listdir(path) if not name.startswith((".", "~$")))
        for inside in (os.path.join(path, name) for name in names):
            if inside.lower().endswith(_ENDINGS) and os.path.isfile(inside):
                paths.setdefault(os.path.realpath(inside), inside)
            else:
                kind = Message("a folder" if os.path.isdir(inside) else "not named as a scoresheet")
                notes.append(Message("Not read: {path}, which is {kind}.", path=inside, kind=kind))
    return list(paths.values()), notes


def _check_file(path: str, hints: Hints) -> sheets.Report:
    if path == "-" and sys.stdin is None:
        raise FileError(Message("standard input is closed"))
    return pipeline.check(sys.stdin.buffer if path == "-" else path, hints)


def _hints(arguments: argparse.Namespace) -> Hints:
    rules = None if arguments.variant is None else variants.get(arguments.variant)
    if rules is not None and not isinstance(rules, french.Rules):
        rules = shared.house_rules(rules, arguments)
    elif arguments.preset is not None or arguments.option:
        preset = french.Rules.preset("fft" if arguments.preset is None else arguments.preset)
        rules = sheets.house_rules(preset, **shared.options(arguments))
    stated = (_pair("--column HEADER=MEANING", each) for each in arguments.column)
    columns = {
        int(header) if header.isdecimal() and len(header) < 4 else header: meaning.lower()
        for header, meaning in stated
    }
    players = [name for part in (arguments.players or "").split(",") if (name := part.strip())]
    aliases = dict(_pair("--alias OTHER=NAME", each) for each in arguments.alias)
    return pipeline.hints(rules, columns, players, arguments.running, aliases)


def _pair(form: str, argument: str) -> tuple[str, str]:
    left, equals, right = argument.rpartition("=")
    if not equals or not right.strip():
        raise invalid("write {form}, not {text}", form=form, text=quote(argument))
    return left.strip(), right.strip()


def _check_outputs(arguments: argparse.Namespace, paths: list[str]) -> None:
    if arguments.write is not None:
        check_ending(arguments.write)
        folder = os.path.dirname(os.path.realpath(arguments.write))
        if folder in map(os.path.realpath, arguments.file):
            raise invalid(
                "--write {path} is in the folder that is checked, and would be counted "
                "with the season next time: name a file outside it",
                path=arguments.write,
            )
    checked = Message("the sheet that was checked")
    inputs = [(checked, sys.stdin if path == "-" else path) for path in paths]
    written = {"--write": arguments.write, "--chart": arguments.chart}
    outputs.check(written, inputs, force=arguments.force, picture="chart")


def _save(arguments: argparse.Namespace, scores: sheets.Report | sheets.Season) -> None:
    if arguments.write is not None:
        sheets.write(arguments.write, scores, language=arguments.language)
    if arguments.chart is not None:
        files.write(arguments.chart, sheets.to_svg(scores, language=arguments.language))
