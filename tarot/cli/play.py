"""Play a match against the computer."""

import argparse
import string

import attrs

from tarot import bots, chance, variants
from tarot._engine import adapter
from tarot._support import files
from tarot.cli import outputs, shared
from tarot.cli.playing import computer
from tarot.cli.playing.saving import PERSON, Game, SaveFile
from tarot.cli.playing.session import Session
from tarot.errors import InvalidValueError
from tarot.matches import Match
from tarot.messages import ENGLISH, Voice

_AGREED = ("variant", "deals", "target", "seed", "preset", "option")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("--variant", metavar="NAME", help="the game (default: french-4)")
    parser.add_argument("--deals", type=shared.count, metavar="N", help="how many (default: 4)")
    parser.add_argument(
        "--target",
        type=shared.count,
        metavar="N",
        help="play to this total (default: the game's, if any)",
    )
    parser.add_argument(
        "--bots",
        metavar="LEVEL",
        type=computer.level_of,
        help=f"{', '.join(bots.names())}, or a file from train (default: the best installed)",
    )
    parser.add_argument("--seed", help="a number or any text (default: a new one, told at the end)")
    parser.add_argument("--save", metavar="FILE", help="keep the game in this new file")
    parser.add_argument("--resume", metavar="FILE", help="carry on with a saved game")
    outputs.add_force(parser)
    shared.add_rules(parser)
    shared.add_naming(parser, shared.OWN)
    shared.add_language(parser, default=None)


def run(arguments: argparse.Namespace) -> int:
    """Play until the match ends or the person stops."""
    if not (
        arguments.save and arguments.resume and files.is_same(arguments.save, arguments.resume)
    ):
        outputs.check({"--save": arguments.save}, [], force=arguments.force)
    file = SaveFile()
    game = _start(arguments) if arguments.resume is None else _resume(arguments, file)
    if arguments.bots is not None:
        game = attrs.evolve(game, bots=arguments.bots)
    if arguments.naming is not None:
        game = attrs.evolve(game, naming=shared.naming_key(arguments.naming))
    # Errors from here on are told in the game's language too.
    arguments.language = arguments.language or game.language
    game = attrs.evolve(game, language=arguments.language)
    computer.check(game.bots, game.match)
    if arguments.bots is None and computer.lacks_extra(game.match):
        say, command = Voice(arguments.language), 'python -m pip install ".[bots]"'
        print(say('For stronger bots, install the "bots" extra: {command}', command=command))
    session = Session(game, file)
    if arguments.save is not None:
        file.write(game, arguments.save, force=arguments.force)
    return session.run()


def _start(arguments: argparse.Namespace) -> Game:
    variant = variants.get("french-4" if arguments.variant is None else arguments.variant)
    rules = shared.house_rules(variant, arguments)
    others = [f"Bot {letter}" for letter in string.ascii_uppercase[: rules.players - 1]]
    seed = chance.fresh()[:16] if arguments.seed is None else arguments.seed
    own = adapter.target(rules)
    deals = arguments.deals or (None if arguments.target or own is not None else 4)
    players, target = [PERSON, *others], own if arguments.target is None else arguments.target
    match = Match.start(rules, players, deals=deals, target=target, seed=seed, takebacks=True)
    level = arguments.bots or computer.usual_level(match)
    return Game(match=match, bots=level, naming=None, language=ENGLISH)


def _resume(arguments: argparse.Namespace, file: SaveFile) -> Game:
    for option in _AGREED:
        if getattr(arguments, option) not in (None, []):
            raise InvalidValueError(f"--{option} does not go with --resume: the game has its own")
    return file.read(arguments.resume)
