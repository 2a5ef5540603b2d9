"""The saved games: a folder of match files, each named for its level and a random code."""

import re
import secrets
from pathlib import Path
from typing import cast

from offer import LEVELS, GameMatch

from tarot import FormatError, GameRules, matches

_NAME = re.compile(f"({'|'.join(LEVELS)}|random|heuristic|search|learned|expert)-[0-9a-f]{{12}}")


def level_of(game: str) -> str:
    return game.partition("-")[0]


class Saves:
    """Reading a file replays every move, so a match is kept in memory until its file changes."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._known: dict[str, tuple[object, GameMatch]] = {}

    def __contains__(self, game: str) -> bool:
        return bool(_NAME.fullmatch(game)) and self._path(game).is_file()

    def names(self) -> list[str]:
        """Return every game's name, the latest played first."""
        games = [path.stem for path in self._folder.glob("*.json") if path.stem in self]
        return sorted(games, key=self.saved_at, reverse=True)

    def saved_at(self, game: str) -> float:
        return self._path(game).stat().st_mtime

    def read(self, game: str) -> GameMatch:
        stamp = self._stamp(game)
        known, match = self._known.get(game, (None, None))
        if match is None or known != stamp:
            found = matches.read(self._path(game)).allow_takebacks()  # This table is for practice.
            if not isinstance(found.rules, GameRules) or len(found.players) != found.rules.players:
                raise FormatError(f"{game} is not a match that this table can seat")
            match = cast("GameMatch", found)
            self._known[game] = stamp, match
        return match

    def write(self, game: str, match: GameMatch) -> None:
        matches.write(self._path(game), match)
        self._known[game] = self._stamp(game), match

    def add(self, level: str, match: GameMatch) -> str:
        """Save a new game, and return its name."""
        self.write(game := f"{level}-{secrets.token_hex(6)}", match)
        return game

    def _path(self, game: str) -> Path:
        return self._folder / f"{game}.json"

    def _stamp(self, game: str) -> object:
        status = self._path(game).stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
