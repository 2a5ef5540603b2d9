"""Measure one bot against another, or rate several, on the same cards."""

import argparse
import contextlib
import itertools
import json
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import Literal

from tarot import arena, variants
from tarot._support import files
from tarot.arena.meeting import seed_or_fresh
from tarot.cli import failure, outputs, progress, shared
from tarot.cli.find_bot import CHOICES, add_time_limit, default_bot, seated, source_of
from tarot.errors import InvalidValueError, TarotError, quote
from tarot.messages import Voice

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
        "others", nargs="*", default=[], metavar="OTHER", help="further bots, for a round robin"
    )
    parser.add_argument(
        "--variant", default="french-4", metavar="NAME", help="the game (default: %(default)s)"
    )
    parser.add_argument(
        "--deals", type=shared.count, default=1000, metavar="N", help="default: %(default)s"
    )
    parser.add_argument("--seed", help="a number or any text (default: a new one, printed)")
    parser.add_argument(
        "--jobs", type=shared.count, default=1, metavar="N", help="processes (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--by-deal", action="store_true", help="give each deal's result too")
    add_time_limit(parser)
    parser.add_argument(
        "--save", metavar="FILE", help="if a bot fails, write the record here instead of printing"
    )
    outputs.add_force(parser)
    shared.add_rules(parser)
    shared.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    """Play the duel, and return 1 if a bot fails."""
    try:
        _duel(arguments)
    except arena.BotError as error:
        failure.report(error, arguments.save, as_json=arguments.json)
        return 1
    except TarotError as error:
        if arguments.json:
            print(json.dumps({"error": str(error)}))
        raise
    return 0


def _duel(arguments: argparse.Namespace) -> None:
    rules = shared.house_rules(variants.get(arguments.variant), arguments)
    second = default_bot(rules) if arguments.baseline is None else arguments.baseline
    names = [arguments.candidate, second, *arguments.others]
    deals, seed = arguments.deals, seed_or_fresh(arguments.seed)
    if arguments.others and (twice := [name for name in names if names.count(name) > 1]):
        raise InvalidValueError(f"{quote(twice[0])} is named twice in the round robin")
    keep: Literal["scores", "totals"] = "scores" if arguments.by_deal else "totals"
    found: arena.Result | arena.Standings
    with seated(names, rules, arguments.time_limit) as bots:
        sources = itertools.chain(*map(source_of, names, bots))
        outputs.check({"--save": arguments.save}, sources, force=arguments.force)
        with _workers(arguments.jobs) as pool, progress.meter(deals) as meter:
            if arguments.others:
                entrants = dict(zip(names, bots, strict=True))
                found = arena.round_robin(
                    rules, entrants, deals, seed, pool, progress=meter, keep=keep
                )
            else:
                found = arena.duel(
                    rules, bots[0], bots[1], deals, seed, pool, progress=meter, keep=keep
                )

    if arguments.json:
        who = {"bots": names} if arguments.others else {"candidate": names[0], "baseline": second}
        setting = {**who, "variant": rules.name, "seed": seed}
        print(json.dumps(setting | found.to_data() | {"options": variants.options(rules)}))
        return
    language = arguments.language
    say = Voice(language)
    where = say("at {game}, seed {seed}", game=rules.name, seed=seed)
    if isinstance(found, arena.Standings):
        _print_standings(found, where, language)
    else:
        _print_result(found, names[0], second, where, language)


def _print_result(result: arena.Result, first: str, second: str, where: str, language: str) -> None:
    say = Voice(language)
    print(files.shown(say("{first} against {second}", first=first, second=second) + f" {where}"))
    _print_deals(result, language)
    print(result.describe(language=language))
    low, high = result.interval
    if low > 0 or high < 0:
        template = (
            "{first} scores more than {second}."
            if low > 0
            else "{first} scores less than {second}."
        )
        print(files.shown(say(template, first=first, second=second)))
    else:
        print(say("These deals do not tell them apart."))


def _print_standings(standings: arena.Standings, where: str, language: str) -> None:
    say = Voice(language)
    print(files.shown(say("Round robin {where}", where=where)))
    for (first, second), result in standings.results.items():
        if result.by_deal:
            print(files.shown(say("{first} against {second}", first=first, second=second)))
            _print_deals(result, language)
    print(standings.describe(language=language))


def _print_deals(result: arena.Result, language: str) -> None:
    say = Voice(language)
    for deal in result.by_deal:
        gains = (
            say("void")
            if deal.void
            else shared.by_seat((f"{gain:+}" for gain in deal.gains), language)
        )
        label = say("deal {number}", number=f"{deal.number:<{len(str(result.deals))}}")
        print(f"  {label} {say.number(f'{deal.gain:+9.2f}')}  {gains}")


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
