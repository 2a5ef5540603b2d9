"""Lays out text: a deal in labelled rows and paragraphs, and a score as a table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Final, TypeAlias

from tarot.game import Deal
from tarot.messages import Voice
from tarot.messages import columns as columns
from tarot.words import Words

Row: TypeAlias = tuple[str, str]

LABEL: Final = 10


def title(state: Any, say: Voice) -> str:
    """Return the first line of a narration."""
    game = state.rules._title(say)
    return say("{game}. Dealer: {player}", game=game, player=say.players[state.deal.dealer])


def hand_rows(deal: Deal, say: Voice) -> list[Row]:
    """Return each seat's hand as dealt."""
    return [(say("Seat {seat}", seat=n), say.cards(hand)) for n, hand in enumerate(deal.hands)]


def block(label: str, lines: Iterable[str]) -> Iterator[Row]:
    """Yield a row for each line, with the *label* on the first only."""
    return (("" if index else label, line) for index, line in enumerate(lines))


def row_lines(rows: Iterable[Row], width: int = LABEL) -> list[str]:
    """Return labelled rows as lines, in two columns."""
    return [f"{label:{width - 1}} {text}" for label, text in rows]


def paragraphs(*parts: Iterable[str]) -> str:
    """Join the parts that have any lines, with a blank line between."""
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def teams_row(sides: Sequence[Sequence[int]], say: Voice) -> Iterator[Row]:
    """Yield who plays with whom, if the *sides* are two pairs."""
    if [len(side) for side in sides] == [2, 2]:
        a, b, c, d = (say.players[seat] for side in sides for seat in side)
        yield say("Teams"), say("{a} and {b} against {c} and {d}", a=a, b=b, c=c, d=d)


def ending(view: Any, say: Voice) -> list[str]:
    """Return the working of the score, once the deal is over."""
    return str(view._working(say) or "").splitlines()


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
        from tarot._support.markup import html_table

        return html_table(self.table(), "<")
