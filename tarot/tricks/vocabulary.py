"""Reading the text of a move."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic, final

from tarot.errors import ParseError, quote, wrong_type
from tarot.game import MoveT


@final
class Vocabulary(Generic[MoveT]):
    """Every move that can be written in a *game*, legal or not.

    Playing a move is what explains why, say, a king cannot be discarded.
    """

    def __init__(self, game: str, moves: Callable[[], Iterable[MoveT]], examples: str) -> None:
        self.game = game
        self._moves = moves
        self._examples = examples

    @cached_property
    def _by_text(self) -> dict[str, MoveT]:
        return {_normal(str(move)): move for move in self._moves()}

    def parse(self, text: str) -> MoveT:
        """Invert ``str(move)``, whatever the letter case, spacing and accents."""
        if not isinstance(text, str):
            raise wrong_type("a move's text", "text", text)
        move = self._by_text.get(_normal(text))
        if move is None:
            raise ParseError(f"{quote(text)} is not a move of {self.game}: write {self._examples}")
        return move

    def __contains__(self, move: object) -> bool:
        return self._by_text.get(_normal(str(move))) == move


def _normal(text: str) -> str:
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.lower().replace("-", " ").replace("_", " ").split())
