"""Arguments and output that several commands have."""

import argparse
import contextlib
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from tarot import Card, State, Variant, names, variants
from tarot._engine import adapter
from tarot._engine.base import GameRules
from tarot._support import files, json_data
from tarot._support.values import read_value
from tarot.errors import FormatError, InvalidValueError, TarotError, quote
from tarot.messages import ENGLISH, Text, Voice, cause_of, language_of, languages

OWN: Final = "own"
"""The naming that stands for whatever a game's own players call the cards."""
CODES: Final = "codes"

_VariantT = TypeVar("_VariantT", bound=Variant)


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add the arguments for house rules."""
    parser.add_argument("--preset", metavar="NAME", help="a named set of the game's options")
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as misere=each-pays or multipliers=1,2,4,5; may be repeated",
    )


def house_rules(rules: _VariantT, arguments: argparse.Namespace) -> _VariantT:
    """Return *rules* under the preset and options that :func:`add_rules` read."""
    if arguments.preset is not None:
        rules = adapter.preset(rules, arguments.preset)
    return variants.configure(rules, options(arguments))


def options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return what ``--option`` was given, as plain data."""
    changes: dict[str, Any] = {}
    for option in arguments.option:
        name, equals, text = option.partition("=")
        if not equals:
            raise InvalidValueError(f"write --option NAME=VALUE, not {quote(option)}")
        with json_data.at(f"--option {name}"):
            key, dot, part = name.strip().lower().replace("-", "_").partition(".")
            value = read_value(text)
            if dot:  # One entry of an option that is an object, as in tariff.dreier=5.
                value = json_data.read_object(changes.get(key, {}), "") | {part: value}
            changes[key] = value
    return changes


def add_naming(parser: argparse.ArgumentParser, default: str = CODES) -> None:
    """Add the argument that chooses the cards' names."""
    keys = ", ".join(naming.key for naming in names.NAMINGS)
    parser.add_argument(
        "--naming",
        metavar="NAME",
        help=f"{keys}, {CODES}, or {OWN} for the game's own (default: {default})",
    )


def naming_key(text: str) -> str:
    """Return the usual spelling of what ``--naming`` was given."""
    return key if (key := text.strip().lower()) in (OWN, CODES) else names.get(text).key


def card_names(rules: Variant, key: str | None, language: str = ENGLISH) -> Callable[[Card], str]:
    """Return the function that names the cards of a game, by the *key* given to ``--naming``."""
    if key is None or naming_key(key) == CODES:
        return str
    if naming_key(key) == OWN:
        if isinstance(rules, GameRules):
            return rules.naming(language=language).name
        if (own := adapter.card_name(rules)) is None:
            raise InvalidValueError(f"{rules.name} has no card names of its own: name a naming")
        return own
    naming = names.get(key)
    if (numbering := adapter.numbering(rules)) is not None:
        return lambda card: naming.name(numbering.convert(card, naming.numbering))
    if naming.wording.by_number:
        return naming.name
    # Trumps rank by number, which a picture's name does not tell.
    return lambda card: f"{naming.numeral(card)} {naming.name(card)}".strip()


def count(text: str) -> int:
    """Read an argument that counts from 1."""
    if not text.isdecimal() or not 0 < len(text.lstrip("0")) < 19:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {quote(text)}")
    return int(text)


def as_typed(word: str) -> str:
    """Return a path or another *word* of a command, quoted for this platform's shell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd.exe does not know single quotes, and PowerShell reads a bare comma as a list.
    return word if re.fullmatch(r"[\w+=:./\\-]+", word) else '"' + word.replace('"', '\\"') + '"'


def complain(message: str) -> None:
    """Print a message on standard error, if that can be done."""
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print("tarot:", "\n  ".join(map(files.shown, message.split("\n"))), file=sys.stderr)


def explained(error: TarotError, language: str | None) -> str:
    """Return what an *error* says, in *language* if it has been translated."""
    try:
        language = language_of(language or ENGLISH)
    except TarotError:  # A reading has languages that messages do not.
        language = ENGLISH
    if isinstance(error, FormatError):
        return error.explain(language)
    cause = cause_of(error)
    return cause.explain(language, None) if isinstance(cause, Text) else cause


def _language(code: str) -> str:
    try:
        return language_of(code)
    except TarotError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_language(parser: argparse.ArgumentParser, default: str | None = ENGLISH) -> None:
    """Add the argument that chooses the language."""
    known = ", ".join(languages())
    parser.add_argument(
        "--language", type=_language, default=default, metavar="CODE", help=f"{known} (default: en)"
    )


def by_seat(values: Iterable[str], language: str = ENGLISH) -> str:
    """Return one value for each seat, on a line."""
    say = Voice(language)
    return ", ".join(f"{say('seat {seat}', seat=n)} {value}" for n, value in enumerate(values))


def print_deal(state: State, name: Callable[[Card], str], language: str = ENGLISH) -> None:
    """Print a deal as its game tells it, or failing that as a list of moves."""
    say = Voice(language, name)
    if (narration := adapter.narrate(state, name, language)) is not None:
        print(narration)
    else:
        for seat, move in state.history:
            told = name(move) if isinstance(move, Card) else str(move)
            print(say("{player}: {value}", player=say("seat {seat}", seat=seat), value=told))
    if state.scores is None:
        print(say("Unfinished: seat {seat} to move.", seat=state.turn))
    else:
        gains = by_seat((f"{score:+}" if score else "0" for score in state.scores), language)
        print(say("Scores: {gains}", gains=gains))
