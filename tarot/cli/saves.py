"""The games that ``tarot play`` saves. A save never replaces another game's file."""

import contextlib
import itertools
import json
import os
import tempfile
from collections.abc import Iterator
from typing import Final

import attrs

from tarot import matches
from tarot._support import files, json_data
from tarot.errors import FormatError
from tarot.messages import ENGLISH, Message, Voice, language_of

PERSON: Final = "You"

# Version 2 adds the language.
_VERSION: Final = 2
_MOST_BYTES: Final = 32 * 1024 * 1024
_KIND: Final = "game"


def called(player: str, say: Voice) -> str:
    """Return a player's name as it is shown."""
    return say("You") if player == PERSON else player


@attrs.frozen(kw_only=True)
class Game:
    """A match against the computer, with the settings that it is resumed with."""

    match: matches.Match
    bots: str
    naming: str | None
    language: str


class SaveFile:
    """Where one game is kept. It has no path until it is first read or written."""

    def __init__(self) -> None:
        self.path: str | None = None
        self._content = b""

    def read(self, path: str) -> Game:
        """Return the game at *path*, and keep it there from now on."""
        with files.naming(path):
            content = files.read_bytes(path, _MOST_BYTES, _KIND)
            game = _parse(content)
        self.path, self._content = path, content
        return game

    def write(self, game: Game, path: str, *, force: bool = False) -> None:
        """Save at *path*. Without *force*, it must be free or hold this game as last seen."""
        content = _dump(game)
        with files.naming(path):
            if not force and os.path.lexists(path) and not self._holds_this_game(path):
                raise FormatError(
                    Message("the file exists and is not this game's save: name another file")
                )
            with contextlib.ExitStack() as undo:
                if not os.path.lexists(path):
                    open(path, "x").close()  # Of two games that stop at once, one gets the name.
                    undo.callback(os.remove, path)
                files.write(path, content)
                undo.pop_all()
        self.path, self._content = path, content

    def keep(self, game: Game) -> None:
        """Save in the usual place or, if that fails, under a new name wherever one can be made."""
        _dump(game)  # If the game is at fault, no other place will do better.
        for path in self._places():
            with contextlib.suppress(FormatError):
                self.write(game, path)
                return
        raise FormatError(Message("the game cannot be saved: no folder can be written to"))

    def _places(self) -> Iterator[str]:
        if self.path is not None:
            yield self.path
        yield _free_name("")
        yield _free_name(os.path.expanduser("~"))
        yield _free_name(tempfile.gettempdir())

    def _holds_this_game(self, path: str) -> bool:
        return (
            self.path is not None
            and os.path.isfile(path)
            and files.read_bytes(path, _MOST_BYTES, _KIND) == self._content
        )


def _free_name(folder: str) -> str:
    """Return the first of tarot-game.json, tarot-game-2.json... that is not in *folder*."""
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (os.path.join(folder, f"tarot-game{ending}.json") for ending in endings)
    return next(path for path in paths if not os.path.lexists(path))


def _dump(game: Game) -> bytes:
    data = {
        "format": f"tarot-{_KIND}",
        "version": _VERSION,
        "bots": game.bots,
        "naming": game.naming,
        "language": game.language,
        "match": json.loads(matches.to_json(game.match)),
    }
    return f"{files.dump_json(data)}\n".encode()


def _parse(content: bytes) -> Game:
    data = files.load_document(content, _MOST_BYTES, _KIND, _VERSION)
    if data["version"] == 1:
        data = {"language": ENGLISH, **data}
    keys = ("format", "version", "bots", "naming", "language", "match")
    entries = json_data.read_object(data, "", keys, ())
    with json_data.at("language"):
        language = language_of(json_data.from_data(str, entries["language"], ""))
    match = matches.from_json(json.dumps(entries["match"]))
    if PERSON not in match.players or len(match.players) != match.rules.players:
        raise FormatError(Message("there must be a player for each seat, and one called 'You'"))
    naming = entries["naming"]
    return Game(
        match=match.allow_takebacks(),  # A game against the computer is practice.
        language=language,
        bots=json_data.from_data(str, entries["bots"], "bots"),
        naming=None if naming is None else json_data.from_data(str, naming, "naming"),
    )
