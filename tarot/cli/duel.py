"""Measure one bot against another, on the same cards."""

import argparse
import contextlib
import json
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Executor, ProcessPoolExecutor

from tarot import arena, records, variants
from tarot._support import files
from tarot.cli import progress, shared
from tarot.cli.find_bot import CHOICES, default_bot, find_bot, source_of
from tarot.errors import TarotError

_MOST_ON_WINDOWS = 61


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("candidate", metavar="CANDIDATE", help=CHOICES)
    parser.add_argument(
        "baseline",
        nargs="?",
        metavar="BASELINE",
        help="the same (default: heuristic, or random in a game that has none)",
    )
    parser.add_argument(
        "--variant", default="french-4", metavar="NAME", help="the game (default: %(default)s)"
    )
    parser.add_argument(
        "--deals", type=shared.count, default=1000, metavar="N", help="default: %(default)s"
    )
    parser.add_argument("--seed", default="1", help="a number or any text (default: %(default)s)")
    parser.add_argument(
        "--jobs", type=shared.count, default=1, metavar="N", help="processes (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--save", metavar="FILE", help="if a bot fails, write the record here instead of printing"
    )
    shared.add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    """Play the duel, and return 1 if a bot fails."""
    try:
        _duel(arguments)
    except arena.BotError as error:
        _report(error, arguments)
        return 1
    except TarotError as error:
        if arguments.json:
            print(json.dumps({"error": str(error)}))
        raise
    return 0


def _duel(arguments: argparse.Namespace) -> None:
    rules = shared.house_rules(variants.get(arguments.variant), arguments)
    first, deals, seed = arguments.candidate, arguments.deals, arguments.seed
    second = default_bot(rules) if arguments.baseline is None else arguments.baseline
    candidate, baseline = find_bot(first), find_bot(second)
    shared.check_outputs({"--save": arguments.save}, map(source_of, (candidate, baseline)))
    with _workers(arguments.jobs) as executor, progress.meter(deals) as meter:
        result = arena.duel(rules, candidate, baseline, deals, seed, executor, progress=meter)

    if arguments.json:
        setting = {"candidate": first, "baseline": second, "variant": rules.name, "seed": seed}
        print(json.dumps(setting | result.to_data() | {"options": variants.options(rules)}))
        return
    print(files.shown(f"{first} against {second} at {rules.name}, seed {seed}"))
    print(result)
    low, high = result.interval
    if low > 0 or high < 0:
        print(f"{first} scores {'more' if low > 0 else 'less'} than {second}.")
    else:
        print("These deals do not tell them apart.")


def _workers(jobs: int) -> contextlib.AbstractContextManager[Executor | None]:
    if jobs == 1:
        return contextlib.nullcontext()
    return ProcessPoolExecutor(
        min(jobs, os.cpu_count() or 1, _MOST_ON_WINDOWS if sys.platform == "win32" else jobs),
        multiprocessing.get_context("spawn"),  # The progress bar has a thread: forking is unsafe.
        initializer=_start_worker,
    )


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # End quietly on an interrupt.
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Watch for the parent's end: if it is killed, it cannot stop its workers."""
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


def _report(error: arena.BotError, arguments: argparse.Namespace) -> None:
    for line in (*error.traceback.splitlines(), f"tarot: {error}"):
        print(files.shown(line), file=sys.stderr)
    if arguments.json:
        record = json.loads(records.to_json(error.record))
        failure = {"error": str(error), "seat": error.seat, "generator_seed": error.seed}
        print(json.dumps(failure | {"record": record}))
    if arguments.save is not None:
        try:
            records.write(arguments.save, error.record)
        except TarotError as refusal:  # The record may have taken hours to come by: print it.
            print(f"tarot: not saved: {files.shown(str(refusal))}", file=sys.stderr)
        else:
            print(f"tarot: the deal so far is in {files.shown(arguments.save)}", file=sys.stderr)
            return
    if not arguments.json:
        print(records.to_text(error.record), end="")
