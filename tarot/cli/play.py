"""The ``play`` command: show the table, read a line, and let the bots answer."""

import argparse
import contextlib
import functools
import os
import signal
import string
import sys
from random import Random
from typing import Final

import attrs

from tarot import State, bots, chance, review, variants
from tarot._engine import adapter
from tarot._engine.base import GameView
from tarot._support import files
from tarot.bots.learned import has_weights
from tarot.cli import outputs, screen, shared
from tarot.cli.move_text import MoveText, play_line, verb_of
from tarot.cli.saves import PERSON, Game, SaveFile, called
from tarot.errors import FormatError, IllegalMoveError, ParseError
from tarot.events import cards_in
from tarot.matches import Match, Played
from tarot.matches.ledger import MOST_DEALS
from tarot.messages import ENGLISH, Message, Voice, invalid, translations

_HINTS: Final = 5
# Their translations can be typed too. In the catalogue, the slash marks them as commands.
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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    shared.add_variant(parser)
    shared.add_rules(parser)
    add("--deals", type=shared.count, metavar="N", help="how many deals (default: 4)")
    add("--target", type=shared.count, metavar="N", help="play to this total (Ottocento: 800)")
    template = "{bots}, or a file from tarot train (default: the best installed)"
    add("--bots", type=_level, metavar="BOT", help=Message(template, bots=", ".join(bots.names())))
    add("--seed", metavar="SEED", help="a number or any text (default: a new one, told at the end)")
    add("--save", metavar="FILE", help="keep the game in this new file")
    add("--resume", metavar="FILE", help="carry on with a saved game")
    outputs.add_force(parser)
    shared.add_naming(parser, shared.OWN)
    shared.add_language(parser, default=None)


def run(arguments: argparse.Namespace) -> int:
    """Play until the match ends or the person stops."""
    save, resume = arguments.save, arguments.resume
    if not (save and resume and files.is_same(save, resume)):
        outputs.check({"--save": save}, [], force=arguments.force)
    file = SaveFile()
    game = _start(arguments) if resume is None else _resume(arguments, file)
    if arguments.bots is not None:
        game = attrs.evolve(game, bots=arguments.bots)
    if arguments.naming is not None:
        game = attrs.evolve(game, naming=shared.naming_key(arguments.naming))
    # Errors from here on are told in the game's language too.
    arguments.language = arguments.language or game.language
    game = attrs.evolve(game, language=arguments.language)
    _check_level(game.bots, game.match)
    rules = game.match.rules
    if arguments.bots is None and has_weights(rules) and "expert" not in bots.names(rules):
        say, command = Voice(arguments.language), 'python -m pip install ".[bots]"'
        print(say('For stronger bots, install the "bots" extra: {command}', command=command))
    session = Session(game, file)
    if save is not None:
        file.write(game, save, force=arguments.force)
    return session.run()


def _start(arguments: argparse.Namespace) -> Game:
    rules = shared.house_rules(shared.variant_of(arguments), arguments)
    others = [f"Bot {letter}" for letter in string.ascii_uppercase[: rules.players - 1]]
    seed = chance.fresh()[:16] if arguments.seed is None else arguments.seed
    own = adapter.target(rules)
    deals = arguments.deals or (None if arguments.target or own is not None else 4)
    players, target = [PERSON, *others], own if arguments.target is None else arguments.target
    match = Match.start(rules, players, deals=deals, target=target, seed=seed, takebacks=True)
    level = arguments.bots or _best_level(match)
    return Game(match=match, bots=level, naming=None, language=ENGLISH)


def _resume(arguments: argparse.Namespace, file: SaveFile) -> Game:
    terms = {
        "--variant": arguments.variant,
        "--deals": arguments.deals,
        "--target": arguments.target,
        "--seed": arguments.seed,
        "--preset": arguments.preset,
        "--option": arguments.option or None,
    }
    if given := [flag for flag, value in terms.items() if value is not None]:
        raise invalid("{flag} does not go with --resume: the game has its own", flag=given[0])
    return file.read(arguments.resume)


class Session:
    """One sitting at a game."""

    def __init__(self, game: Game, file: SaveFile) -> None:
        self.game, self.file = game, file
        self.words = MoveText(game.match.rules, game.naming, game.language)
        self.voice = self.words.voice
        self._commands = {typed[1:]: each[1:] for typed, each in translations(_COMMANDS)}
        self.terminal = shared.Terminal()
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
            finished = len(self.match.played)
            if self.match.turn == PERSON:
                self._take_turn()
            elif (bot := self.match.turn) is not None:
                self._update(self.match.play(_bot_move(self.game.bots, self.match), by=bot))
            if ended := self.match.played[finished:]:
                self._between_deals(ended)
        self.say("", *screen.notes(self.match, self.words))
        self.say(screen.result(self.match, self.voice))
        self.say(self.voice("The seed was {seed}", seed=self.match.seed))

    def _update(self, match: Match) -> None:
        self.game = attrs.evolve(self.game, match=match)

    def _take_turn(self) -> None:
        self._show_table()
        while (state := self.match.state) is not None:
            view = self.match.view(PERSON)
            line = self.terminal.ask("> ")
            if self._run_command(line):
                continue
            try:
                if self._command(line) == "undo":
                    self._update(self.match.undo(by=PERSON))
                    return
                if self._command(line) == "claim":
                    self._update(self.match.claim(by=PERSON))
                    return
                if line:
                    after = play_line(state, line, screen.menu(view, self.words), self.words)
                else:
                    after = self._choose_for_person(state)
            except IllegalMoveError as error:
                self.say(screen.refusal(view, error, self.words))
            except ParseError as error:
                self.say(screen.not_understood(error, self.words))
            else:
                self._update(self.match.advance(after))
                made = [move for _, move in after.history[len(state.history) :]]
                self.say(screen.chosen(view, made, self.words, typed=bool(line)))
                return

    def _choose_for_person(self, state: State) -> State:
        """Make one move, or the whole of a choice that goes card by card, such as a discard."""
        level = self.game.bots if self.game.bots != "random" else _best_level(self.match)
        seat = state.turn
        while True:
            move = _bot_move(level, self.match.advance(state))
            state = state.play(move)
            verbs = {verb_of(each) for each in state.legal_moves()}
            goes_on = state.turn == seat and verbs == {verb_of(move)}
            if not (goes_on and verb_of(move) and cards_in(move)):
                return state

    def _command(self, word: str) -> str:
        return self._commands.get(word.lower(), word.lower())

    def _run_command(self, line: str) -> bool:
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
                self.say(
                    screen.totals(self.match, self.voice), *screen.notes(self.match, self.words)
                )
            case "save", path:
                if self._save(os.path.expanduser(path)):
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
            only = self.words.label(view, menu[0])
            self.say(self.voice("There is only one move: [1] {move}", move=only))
            return
        self.say(self.voice("Best first, with the score that the computer expects:"))
        for move, score in _ranked_moves(self.game.bots, self.match)[:_HINTS]:
            expected = self.voice.number(f"{score:+8.1f}")
            self.say(f"{expected}  [{menu.index(move) + 1}] {self.words.label(view, move)}")

    def _show_table(self) -> None:
        match, view = self.match, self.match.view(PERSON)
        self.words.players = [called(player, self.voice) for player in match.seats]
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

    def _between_deals(self, ended: tuple[Played, ...]) -> None:
        for played in ended:
            self._show_end(played)
        if (path := self.file.path) is not None:
            self._save("")
            if self.file.path != path:
                sentence = "{path} has changed or cannot be written."
                self.say(self.voice(sentence, path=path), self._how_to_resume())
        # Pause, or the next deal would push the score off the screen.
        if self.terminal.interactive and not self.match.over:
            while self._run_command(self.terminal.ask(self.voice("Enter for the next deal> "))):
                pass

    def _show_end(self, played: Played) -> None:
        counted = self.match.deals_played
        sentence = "To be dealt again" if played.state.void else "End of deal {number}"
        self.say(screen.heading(self.voice(sentence, number=counted)))
        self.say(*screen.table(played.view(PERSON), played.seats, self.words))
        if not played.state.void:
            self.say("", *screen.standings(self.match, played.scores, self.voice))

    def _save(self, path: str) -> bool:
        """Save at *path*, or in the usual place if it is empty, and return whether that worked."""
        try:
            with self.terminal.undisturbed():
                if path:
                    self.file.write(self.game, path)
                else:
                    self.file.keep(self.game)
        except FormatError as error:
            self.say(self.voice("Not saved: {cause}", cause=error.explain(self.game.language)))
            return False
        return True

    def _how_to_resume(self) -> str:
        path = self.file.path or ""
        argument = shared.as_typed(os.path.join(".", path) if path.startswith("-") else path)
        tarot = "python -m tarot" if sys.argv[0].endswith("__main__.py") else "tarot"
        command = f"{tarot} play --resume {argument}"
        sentence = "Saved in {path}\nTo resume: {command}"
        return self.voice(sentence, path=os.path.abspath(path), command=command)

    def _leave(self) -> None:
        """Save an unfinished game, and say where if the terminal is still there."""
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


def _level(given: str) -> str:
    """Return a bot's name, or the absolute path of its weights, for a saved game to keep."""
    return os.path.abspath(given) if given.endswith(".npz") else given


@functools.lru_cache(maxsize=1)
def _trained(path: str) -> bots.Expert:
    return bots.Expert(weights=bots.load(path).weights)


def _bot(level: str) -> bots.GeneralBot:
    return _trained(level) if level.endswith(".npz") else bots.get(level)


def _bot_move(level: str, match: Match) -> object:
    """Return what the bot of that *level* would do for the player on turn."""
    return _bot(level)(match.view(match.turn), _generator(match))


def _ranked_moves(level: str, match: Match) -> list[tuple[object, float]]:
    """Return the moves of the player on turn with their expected scores, best first."""
    view = match.view(match.turn)
    best = _trained(level) if level.endswith(".npz") else review.adviser(view)
    return list(best.rank(view, _generator(match)))


def _check_level(level: str, match: Match) -> None:
    """Raise unless there is a bot of that *level* for this game."""
    _bot(level)
    if level not in ("random", "search") and not match.over:  # Those play anything.
        state, rng = match.rules.deal(seed=0), Random(0)
        while state.turn is not None and len(moves := state.legal_moves()) < 2:
            state = state.play(moves[0])
        if state.turn is not None:
            _bot(level)(state.view(state.turn), rng)


def _best_level(match: Match) -> str:
    """Return the best bot that is installed for this game."""
    return bots.names(match.rules)[-1]


def _generator(match: Match) -> Random:
    """Seed the bots from the position, so that a resumed game goes on as it would have."""
    moves = 0 if match.state is None else len(match.state.history)
    return Random(chance.digest(chance.derive(match.seed, len(match.played), moves), "bots"))
