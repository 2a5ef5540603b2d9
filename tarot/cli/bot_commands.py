"""The commands that run bots: ``duel``, ``simulate`` and ``train``."""

import argparse
import contextlib
import importlib
import inspect
import itertools
import json
import multiprocessing
import operator
import os
import signal
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import Final

from tarot import State, Variant, arena, bots, chance, records, simulation, variants
from tarot._engine import adapter
from tarot._support.documents import write_value
from tarot.arena.duels import Entrant, Keep, SeededDeal, seed_or_fresh
from tarot.arena.program import TIME_LIMIT
from tarot.bots.learned import rules_in
from tarot.cli import outputs, shared
from tarot.cli.shared import show
from tarot.errors import TarotError, UnknownNameError, quote
from tarot.messages import Message, Voice, cause_of, invalid

_PROGRAM_PREFIX: Final = "exec:"
_MOST_JOBS_ON_WINDOWS: Final = 61


def add_duel_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``tarot duel``."""
    add = parser.add_argument
    add("candidate", metavar="CANDIDATE", help=_bot_help())
    add("baseline", nargs="?", metavar="BASELINE", help="a bot (default: heuristic, or random)")
    add("others", nargs="*", default=[], metavar="OTHER", help="more bots, for a round robin")
    _add_series(parser, deals=1000)
    add("--jobs", type=shared.count, default=1, metavar="N", help="processes (default: 1)")
    add("--json", action="store_true", help="print the result as JSON")
    add("--by-deal", action="store_true", help="give each deal's result too")
    add("--save", metavar="FILE", help="if a bot fails, write the deal's record here")
    outputs.add_force(parser)
    shared.add_language(parser)


def duel(arguments: argparse.Namespace) -> int:
    """Play the duel or the round robin, and return 1 if a bot fails."""
    try:
        _duel(arguments)
    except arena.BotError as error:
        _report_failure(error, arguments, as_json=arguments.json)
        return 1
    except TarotError as error:
        if arguments.json:
            print(json.dumps({"error": str(error)}))
        raise
    return 0


def _duel(arguments: argparse.Namespace) -> None:
    rules = shared.house_rules(shared.variant_of(arguments), arguments)
    baseline = _default_bot(rules) if arguments.baseline is None else arguments.baseline
    names = [arguments.candidate, baseline, *arguments.others]
    deals, seed = arguments.deals, seed_or_fresh(arguments.seed)
    if arguments.others and (twice := [name for name in names if names.count(name) > 1]):
        raise invalid("{bot} is named twice in the round robin", bot=quote(twice[0]))
    keep: Keep = "scores" if arguments.by_deal else "totals"
    found: arena.Result | arena.Standings
    with (
        _loaded(names, rules, arguments) as players,
        _workers(arguments.jobs) as pool,
        _progress_bar(deals) as bar,
    ):
        if arguments.others:
            entrants = dict(zip(names, players, strict=True))
            found = arena.round_robin(rules, entrants, deals, seed, pool, progress=bar, keep=keep)
        else:
            first, second = players
            found = arena.duel(rules, first, second, deals, seed, pool, progress=bar, keep=keep)

    if arguments.json:
        who = {"bots": names} if arguments.others else {"candidate": names[0], "baseline": baseline}
        setting = {**who, "variant": rules.name, "seed": seed}
        print(json.dumps({**setting, **found.to_data(), "options": variants.options(rules)}))
        return
    say = Voice(arguments.language)
    where = say("at {game}, seed {seed}", game=rules.name, seed=seed)
    if isinstance(found, arena.Standings):
        show(say("Round robin {where}", where=where))
        for (first_name, second_name), result in found.results.items():
            if result.by_deal:
                show(say("{first} against {second}", first=first_name, second=second_name))
                _print_deals(result, say)
        print(found.describe(language=arguments.language))
    else:
        show(say("{first} against {second}", first=names[0], second=baseline) + f" {where}")
        _print_deals(found, say)
        print(found.describe(language=arguments.language))
        show(_verdict(found, names[0], baseline, say))


def _verdict(result: arena.Result, first: str, second: str, say: Voice) -> str:
    low, high = result.interval
    if low > 0:
        return say("{first} scores more than {second}.", first=first, second=second)
    if high < 0:
        return say("{first} scores less than {second}.", first=first, second=second)
    return say("These deals do not tell them apart.")


def _print_deals(result: arena.Result, say: Voice) -> None:
    for deal in result.by_deal:
        gains = say("void") if deal.void else shared.by_seat((f"{n:+}" for n in deal.gains), say)
        label = say("deal {number}", number=f"{deal.number:<{len(str(result.deals))}}")
        print(f"  {label} {say.number(f'{deal.gain:+9.2f}')}  {gains}")


def _report_failure(error: arena.BotError, arguments: argparse.Namespace, *, as_json: bool) -> None:
    """Print why a bot failed, and save the deal's record if asked to, or else print it."""
    say = Voice(arguments.language)
    show(*error.traceback.splitlines(), f"tarot: {error}", file=sys.stderr)
    if as_json:
        failure = {"error": str(error), "seat": error.seat, "generator_seed": error.seed}
        print(json.dumps(failure | {"record": json.loads(records.to_json(error.record))}))
    if arguments.save is not None:
        try:
            records.write(arguments.save, error.record)
        except TarotError as refusal:  # The failure may have taken hours to occur: print it.
            cause = shared.explained(refusal, arguments.language)
            shared.complain(say("not saved: {cause}", cause=cause))
        else:
            shared.complain(say("the deal so far is in {path}", path=arguments.save))
            return
    if not as_json:
        print(records.to_text(error.record), end="")


@contextlib.contextmanager
def _progress_bar(deals: int) -> Iterator[Callable[[int], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm  # Slow to import.

    with tqdm(total=deals, unit="", leave=False) as bar:
        yield lambda done: bar.update(done - bar.n)


def _workers(jobs: int) -> contextlib.AbstractContextManager[Executor | None]:
    if jobs == 1:
        return contextlib.nullcontext()
    return ProcessPoolExecutor(
        min(jobs, os.cpu_count() or 1, _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else jobs),
        multiprocessing.get_context("spawn"),  # The progress bar has a thread: forking is unsafe.
        initializer=_start_worker,
    )


def _start_worker() -> None:
    """Make a worker end quietly on Ctrl-C, and end with its parent even if that is killed."""

    def end_with_parent() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


def add_simulate_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``tarot simulate``."""
    add = parser.add_argument
    bot_help = Message("{choices} (default: heuristic, or random)", choices=_bot_help())
    add("--bot", metavar="BOT", help=bot_help)
    _add_series(parser, deals=100)
    add("--show", type=shared.count, metavar="N", help="the deal to show (default: first played)")
    add("--save", metavar="FILE", help="write the deal shown as a record")
    outputs.add_force(parser)
    shared.add_naming(parser)
    shared.add_language(parser)


def simulate(arguments: argparse.Namespace) -> int:
    """Play the deals, and return 1 if a program fails."""
    rules = shared.house_rules(shared.variant_of(arguments), arguments)
    name = _default_bot(rules) if arguments.bot is None else arguments.bot
    if arguments.show is not None and arguments.show > arguments.deals:
        template = "there is no deal {number} in {deals} deals"
        raise invalid(template, number=arguments.show, deals=arguments.deals)
    with _loaded([name], rules, arguments) as (bot,):
        try:
            _simulate(rules, Entrant(name, bot), arguments)
        except arena.BotError as error:
            if not isinstance(bot, arena.Program):
                raise
            _report_failure(error, arguments, as_json=False)
            return 1
    return 0


def _simulate(rules: Variant, entrant: Entrant, arguments: argparse.Namespace) -> None:
    say, deals, seed = Voice(arguments.language), arguments.deals, seed_or_fresh(arguments.seed)
    card_names = shared.card_names(rules, arguments.naming, arguments.language)
    totals, to_show = [0] * rules.players, arguments.show
    results: Counter[str] = Counter()
    for number, state in enumerate(_self_play(rules, entrant, deals, seed), 1):
        totals = [a + b for a, b in zip(totals, state.scores or (), strict=True)]
        ending = adapter.result(state)
        results[say.again(ending) if ending else say("void" if state.void else "played")] += 1
        if to_show is None and (not state.void or number == deals):
            to_show = number
        if number == to_show:
            own_seed = chance.derive(seed, number)
            show(say("Deal {number} (seed {seed})", number=number, seed=own_seed))
            shared.print_deal(state, card_names, arguments.language)
            print()
            if arguments.save is not None:
                records.write(arguments.save, state)

    length = say.counted("{count:,} deal", "{count:,} deals", deals)
    template = "{deals} of {game} with {bot} in every seat, seed {seed}"
    show(say(template, deals=length, game=rules.name, bot=entrant.name, seed=seed))
    width = max(map(len, results))
    for result, times in results.most_common():
        print(f"  {result:{width}}", say.number(f" {times:7,}  {times / deals:6.1%}"))
    if entrant.name == "random":
        print(say("Random players play badly: this shows the rules at work, not good play."))
    gains = shared.by_seat((say.number(f"{total:+,}") for total in totals), say)
    print(say("Totals: {gains}", gains=gains))


def _self_play(rules: Variant, entrant: Entrant, deals: int, seed: str) -> Iterator[State]:
    if entrant.name == "random":  # Random play needs no views, and is much faster without them.
        return simulation.random_deals(rules, deals, seed)
    seats = [entrant] * rules.players
    return (SeededDeal(rules, seed, number).play(seats) for number in range(1, deals + 1))


def _add_series(parser: argparse.ArgumentParser, deals: int) -> None:
    """Add the arguments that ``duel`` and ``simulate`` share."""
    add = parser.add_argument
    shared.add_variant(parser)
    shared.add_rules(parser)
    deals_help = "how many deals, void ones included (default: %(default)s)"
    add("--deals", type=shared.count, default=deals, metavar="N", help=deals_help)
    add("--seed", metavar="SEED", help="a number or any text (default: a new one, printed)")
    limit_help = "for each move of an exec: bot (default: %(default)g)"
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help=limit_help)


def _bot_help() -> str:
    return Message(
        "{bots}, module:function, FILE.npz or exec:COMMAND", bots=", ".join(bots.names())
    )


def _default_bot(rules: Variant) -> str:
    return "heuristic" if "heuristic" in bots.names(rules) else "random"


@contextlib.contextmanager
def _loaded(
    names: list[str], rules: Variant, arguments: argparse.Namespace
) -> Iterator[list[bots.Bot]]:
    """Load the named bots, check that ``--save`` spares their files, and close their programs."""
    found = [_load_bot(name, arguments.time_limit) for name in names]
    able = bots.names(rules)
    if unable := [name for name in names if name.isidentifier() and name not in able]:
        template = "{bot} cannot play {game} here: choose {bots}, or a file from tarot train"
        raise invalid(template, bot=unable[0], game=rules.name, bots=", ".join(able))
    sources = itertools.chain(*map(_files_of, names, found))
    outputs.check({"--save": arguments.save}, sources, force=arguments.force)
    with contextlib.ExitStack() as programs:
        yield [programs.enter_context(b) if isinstance(b, arena.Program) else b for b in found]


def _load_bot(name: str, time_limit: float) -> bots.Bot:
    if name.startswith(_PROGRAM_PREFIX):
        return arena.Program(name.removeprefix(_PROGRAM_PREFIX), seconds=time_limit)
    if name.endswith(".npz"):
        return bots.load(name)
    if ":" in name:
        return _import_bot(name)
    try:
        return bots.get(name)
    except UnknownNameError as error:
        template = "{cause}, or write module:function, FILE.npz or exec:COMMAND"
        raise invalid(template, cause=cause_of(error)) from None


def _import_bot(name: str) -> bots.Bot:
    module, _, function = name.rpartition(":")
    module = module.removesuffix(".py").replace("/", ".").removeprefix("..")
    if not all(part.isidentifier() for part in f"{module}.{function}".split(".")):
        raise invalid("write module:function, such as my_bot:play, not {text}", text=quote(name))
    if os.getcwd() not in sys.path:  # `python -m tarot` puts it there, and `tarot` does not.
        sys.path.insert(0, os.getcwd())
    try:
        imported = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        frames = traceback.extract_tb(error.__traceback__)
        # A syntax error has no such frame, and names its own line.
        if frame := next((each for each in frames if each.name == "<module>"), None):
            cause += f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
        template = "cannot import {module}: {cause}"
        raise invalid(template, module=quote(module), cause=cause) from error
    try:
        bot: bots.Bot = operator.attrgetter(function)(imported)
    except AttributeError:
        template = "the module {module} has no {function}"
        raise invalid(template, module=quote(module), function=quote(function)) from None
    if not callable(bot):
        raise invalid("{bot} must be a function of a view and an rng", bot=name)
    return bot


def _files_of(name: str, bot: bots.Bot) -> list[tuple[str, str | None]]:
    """Return the files of a bot, which no output may replace."""
    source = Message("a bot's source")
    if isinstance(bot, arena.Program):
        return [(source, word) for word in bot.command if os.path.isfile(word)]
    if name.endswith(".npz"):
        return [(Message("a bot's weights"), name)]
    return [(source, getattr(inspect.getmodule(bot), "__file__", None))]


def add_train_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``tarot train``."""
    add = parser.add_argument
    shared.add_variant(parser)
    shared.add_rules(parser)
    add("--minutes", type=_minutes, default=5, metavar="N", help="for each process (default: 5)")
    add("--jobs", type=shared.count, default=1, metavar="N", help="processes (default: 1)")
    add("-o", "--output", metavar="FILE", help="the weights (default: the game's name and .npz)")
    add("--resume", action="store_true", help="train that file further, under its rules")
    outputs.add_force(parser)
    add("--start", metavar="BOT", help="begin from learned, or from FILE.npz of any game")
    add("--seed", default="1", metavar="SEED", help="a number or any text (default: 1)")
    shared.add_language(parser)


def _minutes(text: str) -> float:
    with contextlib.suppress(ValueError):
        if (minutes := float(text)) > 0:
            return minutes
    raise invalid("expected a number above 0, not {text}", text=quote(text))


def train(arguments: argparse.Namespace) -> int:
    """Train a bot, and say how to use it."""
    rules = shared.variant_of(arguments)
    path = f"{rules.name}.npz" if arguments.output is None else arguments.output
    if not path.endswith(".npz"):
        raise invalid("--output must end in .npz, which {path} does not", path=quote(path))
    if arguments.resume:
        stored = rules_in(path)
        if arguments.variant is None or rules.name == stored.name:
            rules = stored
    else:
        inputs = [(Message("the weights of --start"), arguments.start)]
        outputs.check({"--output": path}, inputs, force=arguments.force)
    rules = shared.house_rules(rules, arguments)
    say, start = Voice(language := arguments.language), None
    if arguments.start is not None:
        start = bots.Learned() if arguments.start == "learned" else bots.load(arguments.start)
    try:
        bots.train(
            rules,
            arguments.minutes,
            path,
            resume=arguments.resume,
            replace=arguments.force,
            start=start,
            seed=arguments.seed,
            jobs=arguments.jobs,
            progress=lambda progress: print(progress.describe(language=language), flush=True),
        )
    except KeyboardInterrupt:
        show(say("Stopped. To go on from {path}, add --resume.", path=path))
        raise
    weights, game = shared.as_typed(path), _as_flags(rules)
    show(
        say("Saved in {path}. To measure it, and to play against it:", path=path),
        f"  tarot duel {weights} learned {game}",
        f"  tarot play --bots {weights} {game}",
    )
    return 0


def _as_flags(rules: Variant) -> str:
    """Return the arguments that choose *rules*."""
    defaults = variants.options(variants.get(rules.name))
    flags = [f"--variant {rules.name}"]
    for name, value in variants.options(rules).items():
        if value != defaults.get(name):
            flags.append(f"--option {shared.as_typed(f'{name}={write_value(value)}')}")
    return " ".join(flags)
