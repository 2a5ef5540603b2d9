"""Keep the score of an evening's deals."""

import argparse
import datetime
import os
import textwrap
from collections.abc import Callable
from typing import Final

from tarot import scorepad, variants
from tarot._support import files
from tarot.cli import shared
from tarot.errors import FormatError, ParseError, TarotError, quote
from tarot.messages import Message, Voice, capital, invalid
from tarot.scorepad import MissingFactError, Scorepad
from tarot.scorepad.facts import Words, fold, spellings
from tarot.scorepad.notation import TypedDeal, read_amounts
from tarot.scorepad.pad import KIND, MOST_BYTES

# Their translations can be typed too. The slash gives each its own entry in the catalogue.
_COMMANDS: Final = (
    Message("/help"),
    Message("/show"),
    Message("/explain"),
    Message("/undo"),
    Message("/correct"),
    Message("/remove"),
    Message("/adjust"),
    Message("/kitty"),
    Message("/settle"),
    Message("/quit"),
)
_HELP: Final = """\
Type a deal: its contract, the taker, any partner, then the facts below in any
order. You are asked for what is missing. Also: won 5 or +5, lost 5 or -5, alone,
out NAME for who sits out, and # before a remark.
  show                  the whole pad
  explain [N]           how the last line, or line N, was scored
  undo                  take back the last change
  correct N DEAL        type line N again
  remove N              strike out line N
  adjust NAME -20 ...   a fine, or any other points
  kitty NAME -20 ...    the same, paid into the kitty, or out of it with +20
  settle                at the end of the evening, charge the unused radelci
  quit                  stop. Every change is saved at once"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", metavar="FILE", help="the pad: a new file, or one to carry on with")
    # With nargs="*", argparse would take no names after an option.
    parser.add_argument(
        "players", nargs="+", metavar="NAME", help="only for a new pad: the players, in order"
    ).required = False
    parser.add_argument(
        "--variant", metavar="NAME", help="the game (default: French Tarot for 3, 4 or 5 players)"
    )
    parser.add_argument(
        "--date", type=datetime.date.fromisoformat, metavar="YYYY-MM-DD", help="(default: today)"
    )
    shared.add_rules(parser)
    shared.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    """Take lines until the person stops."""
    keeper = _Keeper(arguments.file, arguments.language)
    terms = arguments.players, arguments.variant, arguments.preset, arguments.option, arguments.date
    if not os.path.lexists(arguments.file):
        keeper.save(_new_pad(arguments))
    elif any(terms):
        template = "{path} exists already: give its name alone to carry on, or name another file"
        raise invalid(template, path=arguments.file)
    else:
        keeper.load()
    return keeper.run()


def _new_pad(arguments: argparse.Namespace) -> Scorepad:
    if not (players := arguments.players):
        template = "there is no {path}: to start a pad, give the players' names after it"
        raise invalid(template, path=arguments.file)
    variant = variants.get(arguments.variant or f"french-{min(max(len(players), 3), 5)}")
    date = arguments.date or datetime.date.today()
    return Scorepad(shared.house_rules(variant, arguments), players, date=date)


class _Keeper:
    """Reads lines from the terminal into a pad, and saves the pad after every change."""

    pad: Scorepad

    def __init__(self, path: str, language: str) -> None:
        self.path, self.language, self.voice = path, language, Voice(language)
        self.terminal = shared.Terminal()
        self._saved = b""
        self._earlier: list[Scorepad] = []
        typed = spellings(tuple(map(str, _COMMANDS)))
        self._commands = {word[1:]: command[1:] for word, command in typed.items()}

    def load(self) -> None:
        """Carry on with the file as it is now."""
        with files.naming(self.path):
            content = self._on_disk()
            self.pad, self._saved, self._earlier = Scorepad.from_json(content), content, []

    def run(self) -> int:
        """Obey each line, and return the exit status."""
        say, voice = self.terminal.say, self.voice
        template = "{game}, kept in {path}. Type help for help."
        say(voice(template, game=self.pad.rules.name, path=self.path))
        self._show(last=5)
        with self.terminal.guarded():
            try:
                while self._obey(self.terminal.ask("> ").removeprefix("\ufeff")):
                    pass
            except (EOFError, KeyboardInterrupt):
                say("")
        say(voice("Saved in {path}.", path=self.path))
        return 0 if self.terminal.signal is None else 128 + self.terminal.signal

    def _obey(self, line: str) -> bool:
        """Carry out *line*, and say whether to go on."""
        first, _, rest = line.replace("\t", " ").partition(" ")
        # In a game with no contract, a deal starts with a player's name.
        command = None if first in self.pad.players else self._commands.get(fold(first).lstrip("/"))
        try:
            if command is None and line.partition("#")[0]:
                self._deal(line, self.pad.add, shown=1)
            elif command is not None and command != "quit":
                self._command(command, rest.strip())
        except TarotError as error:
            # Stop if the input is a file or a pipe: later lines would be scored without this one.
            if not self.terminal.interactive:
                raise
            why = shared.explained(error, self.language)
            self.terminal.say(self.voice("Nothing is changed: {why}", why=why))
        return command != "quit"

    def _command(self, command: str, rest: str) -> None:
        pad, (number, _, deal) = self.pad, rest.partition(" ")
        if rest and command in ("show", "undo", "settle"):
            raise ParseError(Message("nothing can follow this command: {rest}", rest=quote(rest)))
        match command:
            case "help":
                self._help()
            case "show":
                self._show()
            case "explain":
                line = pad.lines[self._number(rest or str(len(pad.lines))) - 1]
                self.terminal.say(line.explain(self.language))
            case "undo":
                self.save(self._earlier[-1] if self._earlier else pad.undo())
                del self._earlier[-1:]
                self._show(last=3)
            case "correct":
                wrong = self._number(number)
                self._deal(deal, lambda **told: pad.correct(wrong, **told), shown=None)
            case "settle":
                self._change(pad.settle(), last=1)
            case "remove":
                self._change(pad.remove(self._number(rest)), last=None)
            case _:
                amounts, note = read_amounts(rest, pad.players)
                self._change(pad.adjust(amounts, note=note, kitty=command == "kitty"), last=1)

    def _number(self, text: str) -> int:
        if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(self.pad.lines)):
            raise invalid("there is no line {number}", number=quote(text))
        return int(text)

    def _deal(self, line: str, add: Callable[..., Scorepad], *, shown: int | None) -> None:
        """Add the deal of *line*, asking for what is missing, and print the last *shown* lines."""
        typed = TypedDeal(self.pad.facts, self.pad.players)
        typed.read(line)
        while True:
            try:
                pad = add(**typed.told)
                break
            except MissingFactError as error:
                if not self.terminal.interactive:
                    raise
                self._ask(typed, error.fact)
        self._change(pad, last=shown)

    def _ask(self, typed: TypedDeal, fact: scorepad.Fact) -> None:
        """Ask for a *fact* until the answer is understood. An empty one drops the deal."""
        meaning = self.voice.again(fact.meaning)
        usual = self._next_out() if fact.name == "sitting_out" else []
        question = self.voice("{question}?", question=capital(meaning))
        offer = f" [{files.shown(', '.join(usual))}]" if usual else ""
        while answer := self.terminal.ask(f"  {question}{offer} "):
            try:
                return typed.read(answer, fact)
            except ParseError as error:
                self.terminal.say(f"  {shared.explained(error, self.language)}")
        if not usual:
            raise invalid("the deal is dropped")
        typed.told["sitting_out"] = usual
        return None

    def _next_out(self) -> list[str]:
        """Return the players after those who sat out last, or the same after a void deal."""
        players = self.pad.players
        last = next((line for line in reversed(self.pad.lines) if line.is_deal), None)
        if last is None:
            return []
        step = 0 if last.void else 1
        return [players[(players.index(name) + step) % len(players)] for name in last.sitting_out]

    def _change(self, pad: Scorepad, last: int | None) -> None:
        before = self.pad
        self.save(pad)
        if pad is not before:
            self._earlier.append(before)
        self._show(last)

    def save(self, pad: Scorepad) -> None:
        """Write *pad*, unless another program has changed the file since it was last seen."""
        content = pad.to_json().encode()
        with self.terminal.undisturbed(), files.naming(self.path):
            if os.path.lexists(self.path) and self._on_disk() != self._saved:
                self.load()
                self._show(last=5)
                raise FormatError(Message("another program has changed it: check, and type again"))
            files.write(self.path, content)
            self.pad, self._saved = pad, content

    def _on_disk(self) -> bytes:
        return files.read_bytes(self.path, MOST_BYTES, KIND)

    def _show(self, last: int | None = None) -> None:
        self.terminal.say(self.pad.describe(language=self.language, last=last))

    def _help(self) -> None:
        voice = self.voice
        wrapper = textwrap.TextWrapper(80, subsequent_indent=" " * 24, break_on_hyphens=False)
        self.terminal.say(voice(_HELP), voice("The facts of {game}:", game=self.pad.rules.name))
        for fact in self.pad.facts.values():
            text = voice.again(fact.meaning)
            if words := (*fact.words, *fact.levels):
                text = voice("{player}: {value}", player=text, value=Words(words))
            wrapper.initial_indent = f"  {str(voice.word(fact)).replace('_', '-'):21} "
            self.terminal.say(wrapper.fill(text))
