"""A score as a table: in rows, in text and in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from tarot._engine.layout import columns
from tarot.messages import Voice
from tarot.words import Words


class ScoreTable(ABC):
    """The base of every game's score."""

    __slots__ = ()

    _WORDS: ClassVar[Words] = Words()

    if TYPE_CHECKING:

        @property
        def scores(self) -> tuple[int, ...]:
            """Each seat's score."""

    def table(
        self, players: Sequence[str] | None = None, *, language: str = "en"
    ) -> list[list[str]]:
        """Return the working as rows of text, the heading first; *players* names the seats."""
        return self._table(
            Voice(language, str, self._WORDS.terms).at_table(len(self.scores), players)
        )

    @abstractmethod
    def _table(self, say: Voice) -> list[list[str]]: ...

    def _lines(self, language: str = "en") -> list[str]:
        rows = self.table(language=language)
        return columns(rows, "<" + ">" * (len(rows[0]) - 1))

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        from tarot._support.markup import escape

        lines = []
        for number, row in enumerate(self.table()):
            tag = "td" if number else "th"
            lines.append("".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row))
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
