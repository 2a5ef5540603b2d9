"""What several commands share: arguments, languages, and the terminal."""

import argparse
import contextlib
import gettext
import io
import os
import re
import shlex
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Final, TextIO, TypeVar

from tarot import Card, State, Variant, names, variants
from tarot._engine import adapter
from tarot._engine.base import GameRules
from tarot._support import files, json_data
from tarot._support.documents import read_value
from tarot.errors import FormatError, TarotError, quote
from tarot.messages import (
    DOMAIN,
    ENGLISH,
    LOCALE,
    Message,
    Text,
    Voice,
    cause_of,
    invalid,
    joined,
    language_of,
    languages,
)

OWN: Final = "own"
"""The value of ``--naming`` for the names that a game's own players use."""
CODES: Final = "codes"

_STOP_SIGNALS: Final = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")

_VariantT = TypeVar("_VariantT", bound=Variant)


def add_variant(parser: argparse.ArgumentParser) -> None:
    """Add the argument that chooses the game."""
    parser.add_argument("--variant", metavar="NAME", help="the game (default: french-4)")


def variant_of(arguments: argparse.Namespace) -> Variant:
    """Return the game of ``--variant``, with its default options."""
    name: str = "french-4" if arguments.variant is None else arguments.variant
    return variants.get(name)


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


def options(arguments: argparse.Namespace) -> dict[str, object]:
    """Return what ``--option`` was given, as plain data."""
    changes: dict[str, object] = {}
    for option in arguments.option:
        name, equals, text = option.partition("=")
        if not equals:
            raise invalid("write --option NAME=VALUE, not {text}", text=quote(option))
        with json_data.at(f"--option {name}"):
            key, dot, part = name.strip().lower().replace("-", "_").partition(".")
            value = read_value(text)
            if dot:  # One entry of an option that is an object, as in tariff.dreier=5.
                value = json_data.read_object(changes.get(key, {}), "") | {part: value}
            changes[key] = value
    return changes


def add_naming(parser: argparse.ArgumentParser, default: str = CODES) -> None:
    """Add the argument that chooses the cards' names."""
    keys = ", ".join([*(naming.key for naming in names.NAMINGS), CODES])
    template = "the cards' names: {keys}, or own for the game's own (default: {default})"
    parser.add_argument(
        "--naming", metavar="NAME", help=Message(template, keys=keys, default=default)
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
            raise invalid("{game} has no card names of its own: choose a naming", game=rules.name)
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
        raise invalid("expected a whole number from 1, not {text}", text=quote(text))
    return int(text)


def as_typed(word: str) -> str:
    """Return a path or another *word* of a command, quoted for this platform's shell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd.exe does not know single quotes, and PowerShell reads a bare comma as a list.
    return word if re.fullmatch(r"[\w+=:./\\-]+", word) else '"' + word.replace('"', '\\"') + '"'


def show(*lines: str, file: TextIO | None = None) -> None:
    """Print *lines* that may quote a user's text, with control characters escaped."""
    for line in lines:
        print(files.shown(line), file=file)


def complain(message: str) -> None:
    """Print a message on standard error, if that can be done."""
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print("tarot:", "\n  ".join(map(files.shown, message.split("\n"))), file=sys.stderr)


def explained(error: TarotError | OSError, language: str | None) -> str:
    """Return what an *error* says, in *language* if it has been translated."""
    say = Voice(_installed(language))
    if isinstance(error, FormatError):
        return say.again(joined(": ", (error.source, error.place, error.cause)))
    if isinstance(error, TarotError):
        return say.again(cause_of(error))
    if sys.stdout is None:
        return say("standard output is closed")
    cause = say.text(error.strerror or str(error))
    return say("cannot write the output or read the input: {cause}", cause=cause)


def language_in(arguments: argparse.Namespace) -> str:
    """Return the language of the help and the errors of a command with these *arguments*."""
    if arguments.language is None and arguments.language_of_naming is not None:
        with contextlib.suppress(TarotError):
            return _installed(names.get(arguments.language_of_naming).language)
    return _installed(arguments.language)


def _installed(language: str | None) -> str:
    """Return *language*, or English if it has no catalogue: readings have more languages."""
    with contextlib.suppress(TarotError):
        return language_of(language or ENGLISH)
    return ENGLISH


@contextlib.contextmanager
def argparse_in(language: str) -> Iterator[None]:
    """Make argparse take its own words, such as "usage", from our catalogue in this block."""
    with contextlib.ExitStack() as restore:
        if language != ENGLISH:
            restore.callback(gettext.textdomain, gettext.textdomain())
            restore.callback(os.environ.update, LANGUAGE=os.environ.get("LANGUAGE", ""))
            gettext.bindtextdomain(gettext.textdomain(DOMAIN), LOCALE)
            os.environ["LANGUAGE"] = language
        yield


def translate(parser: argparse.ArgumentParser, language: str) -> None:
    """Put the help of *parser*, and the errors of its ``type`` functions, in *language*.

    Commands write their help in English. Help that has variable parts is a :class:`Message`.
    """
    say = Voice(language)

    def translated(text: str | None) -> str | None:
        return text and (say.again(text) if isinstance(text, Text) else say.text(text))

    for group in (parser, *parser._action_groups):
        group.description = translated(group.description)
    for group in parser._action_groups[2:]:  # argparse translates its own two.
        group.title = translated(group.title)
    actions = list(parser._actions)
    for action in actions:
        if isinstance(action, argparse._SubParsersAction):
            actions += action._choices_actions
        action.help = translated(action.help)
        if isinstance(action.metavar, str) and re.search("[A-Z]{2}", action.metavar):
            action.metavar = say.text(action.metavar)
        if callable(action.type):
            action.type = _with_errors_in(say, action.type)


def _with_errors_in(say: Voice, convert: Callable[[str], object]) -> Callable[[str], object]:
    def converted(text: str) -> object:
        try:
            return convert(text)
        except (TarotError, argparse.ArgumentTypeError) as error:
            raise argparse.ArgumentTypeError(say.again(cause_of(error))) from None
        except ValueError:
            cause = say("{text} is not a valid value", text=quote(text))
            raise argparse.ArgumentTypeError(cause) from None

    return converted


def add_language(parser: argparse.ArgumentParser, default: str | None = ENGLISH) -> None:
    """Add the argument that chooses the language."""
    known = Message("{choices} (default: {default})", choices=", ".join(languages()), default="en")
    parser.add_argument("--language", type=language_of, default=default, metavar="CODE", help=known)


def by_seat(values: Iterable[str], say: Voice) -> str:
    """Return one value for each seat, on a line."""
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
        gains = by_seat((f"{score:+}" if score else "0" for score in state.scores), say)
        print(say("Scores: {gains}", gains=gains))


class Terminal:
    """The standard streams, and the first signal that asked the program to stop."""

    def __init__(self) -> None:
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        self.signal: int | None = None
        self._holding = False
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self.interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Importing it gives input() its arrow keys.

    def say(self, *lines: str) -> None:
        """Print *lines* at once, with their control characters escaped, except line breaks."""
        for line in lines:
            show(*line.split("\n"))
        sys.stdout.flush()

    def ask(self, prompt: str) -> str:
        """Return a line, or raise ``EOFError``."""
        if sys.stdin is None:
            raise EOFError
        line = input(prompt).strip()
        if not self.interactive:  # Nothing has echoed it.
            self.say(line)
        return line

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Make the first stop signal raise ``KeyboardInterrupt``, and ignore the rest."""
        with contextlib.ExitStack() as restore:
            if threading.current_thread() is threading.main_thread():
                for number in (each for each in signal.Signals if each.name in _STOP_SIGNALS):
                    restore.callback(signal.signal, number, signal.signal(number, self._stop))
            yield

    @contextlib.contextmanager
    def undisturbed(self) -> Iterator[None]:
        """Delay a signal until the block has ended, so that it cannot spoil a save."""
        before, self._holding = self.signal, True
        try:
            yield
        finally:
            self._holding = False
        if self.signal != before:
            raise KeyboardInterrupt

    def hold(self) -> None:
        """Let no signal interrupt from now on."""
        self._holding = True

    def _stop(self, number: int, _frame: FrameType | None) -> None:
        if self.signal is None:
            self.signal = number
            if not self._holding:
                raise KeyboardInterrupt
