"""The conversation: show the table, take a line, let the bots answer."""

import contextlib
import os
import signal
import sys
from typing import Any, Final

import attrs

from tarot import State, bots, variants
from tarot._engine.base import GameView
from tarot.cli import shared
from tarot.cli.playing import computer, entry, screen
from tarot.cli.playing.saving import PERSON, Game, SaveFile
from tarot.cli.playing.terminal import Terminal
from tarot.cli.playing.words import Words, verb_of
from tarot.errors import FormatError, IllegalMoveError, ParseError
from tarot.events import cards_in
from tarot.matches import Match, Played
from tarot.matches.ledger import MOST_DEALS
from tarot.messages import Message, translations

_HINTS: Final = 5
# Their translations can be typed too. The slash tells them from the same words in a deal.
_COMMANDS: Final = (
    Message("/help"),
    Message("/hint"),
    Message("/undo"),
    Message("/claim"),
    Message("/show"),
    Message("/score"),
    Message("/save"),
    Message("/quit"),
)
_HELP: Final = """\
Legal moves have a [number]; a * marks a card that one of them uses. Type:
  3            the move with that number. A number alone is never a card
  T5           a card, by its code or its name, or a move as it is listed
  1 4 7        several moves at once, such as a discard: all are made, or none
  Enter        let the computer choose
  hint         the best moves, by the computer's estimate
  undo         take back your last move in this deal
  claim        the remaining tricks, when they are certain
  show         the table and your hand again
  score        the totals so far
  save [FILE]  save, and play on
  quit         save and stop, as Ctrl-C and Ctrl-D do
Codes: T1 to T21 are the trumps and EX the Excuse. S, H, D and C are the suits,
followed by 1 to 10, J, N (the knight), Q or K."""


class Session:
    """One sitting at a game."""

    def __init__(self, game: Game, file: SaveFile) -> None:
        self.game, self.file = game, file
        self.words = Words(game.match.rules, game.naming, game.language)
        self.voice = self.words.voice
        self._commands = {typed[1:]: each[1:] for typed, each in translations(_COMMANDS)}
        self.terminal = Terminal()
        self.say = self.terminal.say

    @property
    def match(self) -> Match:
        """The match as it stands."""
        return self.game.match

    def run(self) -> int:
        """Play, and return the exit status. However it stops, an unfinished game is saved."""
        with self.terminal.guarded():
            try:
                try:
                    self._play()
                finally:
                    self.terminal.hold()
            except EOFError:
                self._leave()
            except (KeyboardInterrupt, OSError):  # The latter when the terminal has gone.
                self._leave()
                return 128 + (self.terminal.signal or signal.SIGINT)
            except Exception:
                self._leave()
                raise
        return 0

    def _play(self) -> None:
        match = self.match
        length = self.voice.counted("{count} deal", "{count} deals", match.deals)
        if match.target is not None:
            sentence = (
                "to {target:,} or for {deals}" if match.deals < MOST_DEALS else "to {target:,}"
            )
            length = self.voice(sentence, target=match.target, deals=length)
        language, level = self.game.language, self.game.bots
        game = variants.title(match.rules.name, language=language)
        level = bots.title(level, language=language) if level in bots.names() else level
        sentence = "{game}, {length}. Opponents: {level}."
        self.say(self.voice(sentence, game=game, length=length, level=level))
        if match.over:
            for last in match.played[-1:]:
                self._show_end(last)
        else:
            sentence = "Type a number or a card; Enter lets the computer choose. Try help."
            self.say(self.voice(sentence))
        while not self.match.over:
            filed = len(self.match.played)
            if self.match.turn == PERSON:
                self._take_turn()
            elif (bot := self.match.turn) is not None:
                self._reach(self.match.play(computer.choose(self.game.bots, self.match), by=bot))
            if ended := self.match.played[filed:]:
                self._between_deals(ended)
        self.say("", *screen.notes(self.match, self.words))
        self.say(screen.result(self.match, self.voice))
        self.say(self.voice("The seed was {seed}", seed=self.match.seed))

    def _reach(self, match: Match) -> None:
        self.game = attrs.evolve(self.game, match=match)

    def _take_turn(self) -> None:
        self._show_table()
        while (state := self.match.state) is not None:
            view = self.match.view(PERSON)
            line = self.terminal.ask("> ")
            if self._obey(line):
                continue
            try:
                if self._command(line) == "undo":
                    self._reach(self.match.undo(by=PERSON))
                    return
                if self._command(line) == "claim":
                    self._reach(self.match.claim(by=PERSON))
                    return
                if line:
                    after = entry.play_line(state, line, screen.menu(view, self.words), self.words)
                else:
                    after = self._choose_for_person(state)
            except IllegalMoveError as error:
                self.say(screen.refusal(view, error, self.words))
            except ParseError as error:
                self.say(screen.not_understood(error, self.words))
            else:
                self._reach(self.match.advance(after))
                made = [move for _, move in after.history[len(state.history) :]]
                self.say(screen.chosen(view, made, self.words, typed=bool(line)))
                return

    def _choose_for_person(self, state: State) -> State:
        """Make one move, or the whole of a choice that goes card by card, such as a discard."""
        level = self.game.bots if self.game.bots != "random" else computer.usual_level(self.match)
        seat = state.turn
        while True:
            move = computer.choose(level, self.match.advance(state))
            state = state.play(move)
            verbs = {verb_of(each) for each in state.legal_moves()}
            goes_on = state.turn == seat and verbs == {verb_of(move)}
            if not (goes_on and verb_of(move) and cards_in(move)):
                return state

    def _command(self, word: str) -> str:
        return self._commands.get(word.lower(), word.lower())

    def _obey(self, line: str) -> bool:
        """Carry out *line* if it is a command, and return whether it was."""
        command, _, rest = line.partition(" ")
        match self._command(command), rest.strip():
            case "help" | "?", "":
                self.say(self.voice.text(_HELP))
            case "hint", "":
                self._hint()
            case "show", "":
                self._show_table()
            case "score", "":
                totals = (
                    self.voice(
                        "{player}: {value}",
                        player=screen.called(line.name, self.voice),
                        value=screen.signed(line.score),
                    )
                    for line in self.match.standings
                )
                self.say(", ".join(totals), *screen.notes(self.match, self.words))
            case "save", path:
                try:
                    self._save(os.path.expanduser(path))
                except FormatError as error:
                    self.say(self.voice("Not saved: {cause}", cause=error))
                else:
                    self.say(self._how_to_resume())
            case "quit" | "exit" | "q", "":
                raise EOFError
            case _:
                return False
        return True

    def _hint(self) -> None:
        if self.match.turn != PERSON:
            self.say(self.voice("It is not your turn yet."))
            return
        menu = screen.menu(view := self.match.view(PERSON), self.words)
        if len(menu) == 1:
            self.say(
                self.voice(
                    "There is only one move: [1] {move}", move=self.words.label(view, menu[0])
                )
            )
            return
        self.say(self.voice("Best first, with the score that the computer expects:"))
        for move, score in computer.rank(self.game.bots, self.match)[:_HINTS]:
            expected = self.voice.number(f"{score:+8.1f}")
            self.say(f"{expected}  [{menu.index(move) + 1}] {self.words.label(view, move)}")

    def _show_table(self) -> None:
        match, view = self.match, self.match.view(PERSON)
        self.words.players = [screen.called(player, self.voice) for player in match.seats]
        counted = match.target is None or match.deals < MOST_DEALS
        sentence = "Deal {number} of {deals}" if counted else "Deal {number}"
        title = self.voice(sentence, number=match.deals_played + 1, deals=match.deals)
        if match.target is not None:
            title += ", " + self.voice("to {target:,}", target=match.target)
        self.say(screen.heading(title))
        self.say(*screen.table(view, match.seats, self.words), "")
        self.say(*screen.choices(view, self.words))
        if match.turn == PERSON:
            self.say(screen.prompt(view, self.words))
            if isinstance(view, GameView) and len(view.hand) > 1 and view.can_claim:
                self.say(self.voice("The remaining tricks are yours: you may type claim."))

    def _between_deals(self, ended: tuple[Played[Any], ...]) -> None:
        for played in ended:
            self._show_end(played)
        if (path := self.file.path) is not None:
            try:
                self._save("")
            except FormatError as error:
                self.say(self.voice("Not saved: {cause}", cause=error))
            if self.file.path != path:
                sentence = "{path} has changed or cannot be written."
                self.say(self.voice(sentence, path=path), self._how_to_resume())
        # Else the next deal would push the score off the screen.
        if self.terminal.interactive and not self.match.over:
            while self._obey(self.terminal.ask(self.voice("Enter for the next deal> "))):
                pass

    def _show_end(self, played: Played[Any]) -> None:
        counted = self.match.deals_played
        sentence = "To be dealt again" if played.state.void else "End of deal {number}"
        self.say(screen.heading(self.voice(sentence, number=counted)))
        self.say(*screen.table(played.view(PERSON), played.seats, self.words))
        if not played.state.void:
            self.say("", *screen.standings(self.match, played.scores, self.voice))

    def _save(self, path: str) -> None:
        with self.terminal.undisturbed():
            if path:
                self.file.write(self.game, path)
            else:
                self.file.keep(self.game)

    def _how_to_resume(self) -> str:
        path = self.file.path or ""
        argument = shared.as_typed(os.path.join(".", path) if path.startswith("-") else path)
        tarot = "python -m tarot" if sys.argv[0].endswith("__main__.py") else "tarot"
        command = f"{tarot} play --resume {argument}"
        sentence = "Saved in {path}\nTo resume: {command}"
        return self.voice(sentence, path=os.path.abspath(path), command=command)

    def _leave(self) -> None:
        """Save first, for there may be no terminal left to tell."""
        if self.match.over and self.file.path is None:
            return
        self.file.keep(self.game)
        try:
            self.say("", self._how_to_resume())
        except OSError:
            with contextlib.suppress(OSError):
                # Keep Python from flushing again on exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                print(self._how_to_resume(), file=sys.stderr)
