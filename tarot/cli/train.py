"""Train a bot for a trick game by self-play."""

import argparse
import math

from tarot import Variant, bots, variants
from tarot._support import files
from tarot._support.values import write_value
from tarot.bots.learned import rules_in
from tarot.cli import outputs, shared
from tarot.errors import InvalidValueError, quote
from tarot.messages import Voice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("--variant", metavar="NAME", help="the game (default: french-4)")
    parser.add_argument(
        "--minutes", type=_minutes, default=5, metavar="N", help="of each processor (default: 5)"
    )
    parser.add_argument(
        "--jobs", type=shared.count, default=1, metavar="N", help="processors (default: 1)"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: the game's name and .npz")
    parser.add_argument(
        "--resume", action="store_true", help="train that file further, under its rules"
    )
    outputs.add_force(parser)
    parser.add_argument(
        "--start", metavar="FROM", help="begin from learned, or from FILE.npz of any game"
    )
    parser.add_argument("--seed", default="1", help="a number or any text (default: %(default)s)")
    shared.add_rules(parser)
    shared.add_language(parser)


def _minutes(text: str) -> float:
    try:
        minutes = float(text)
    except ValueError:
        minutes = math.nan
    if not minutes > 0:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not {quote(text)}")
    return minutes


def _start(given: str | None) -> bots.Learned | None:
    if given is None:
        return None
    return bots.Learned() if given == "learned" else bots.load(given)


def run(arguments: argparse.Namespace) -> int:
    """Train, and say how to use the result."""
    rules = variants.get("french-4" if arguments.variant is None else arguments.variant)
    path = f"{rules.name}.npz" if arguments.output is None else arguments.output
    if not path.endswith(".npz"):
        raise InvalidValueError(f"--output must end in .npz, which {quote(path)} does not")
    if arguments.resume:
        stored = rules_in(path)
        if arguments.variant is None or rules.name == stored.name:
            rules = stored
    else:
        inputs = [("the weights of --start", arguments.start)]
        outputs.check({"--output": path}, inputs, force=arguments.force)
    rules = shared.house_rules(rules, arguments)
    say = Voice(language := arguments.language)
    try:
        bots.train(
            rules,
            arguments.minutes,
            path,
            resume=arguments.resume,
            replace=arguments.force,
            start=_start(arguments.start),
            seed=arguments.seed,
            jobs=arguments.jobs,
            progress=lambda progress: print(progress.describe(language=language), flush=True),
        )
    except KeyboardInterrupt:
        print(files.shown(say("Stopped. To go on from {path}, add --resume.", path=path)))
        raise
    print(files.shown(say("Saved in {path}. To measure it, and to play against it:", path=path)))
    weights, game = shared.as_typed(path), _as_flags(rules)
    print(files.shown(f"  tarot duel {weights} learned {game}"))
    print(files.shown(f"  tarot play --bots {weights} {game}"))
    return 0


def _as_flags(rules: Variant) -> str:
    """Return the arguments that choose *rules*."""
    usual = variants.options(variants.get(rules.name))
    changes = (
        f"{name}={write_value(value)}"
        for name, value in variants.options(rules).items()
        if value != usual.get(name)
    )
    flags = (f"--option {shared.as_typed(change)}" for change in changes)
    return " ".join([f"--variant {rules.name}", *flags])
