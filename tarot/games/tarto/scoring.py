"""Scoring for Tarto, from a count of the cards. No state."""

from collections.abc import Sequence
from typing import final

import attrs

from tarot._engine.layout import ScoreTable
from tarot._support.checks import as_tuple, check_count, check_type
from tarot.cards import PACK, Card
from tarot.errors import InvalidValueError, wrong_type
from tarot.games.tarto.core.board import points_and_scores
from tarot.games.tarto.options import Options
from tarot.messages import Voice


@final
@attrs.frozen
class Pile:
    """A stack on the table."""

    major: Card
    owner: int
    """The seat that tabled the major, and scores every card here."""
    minors: tuple[Card, ...]
    """What has been stacked on it, oldest first."""


@final
@attrs.frozen(kw_only=True)
class Score(ScoreTable):
    """The count of a game, from :func:`score`."""

    stacked: tuple[int, ...]
    """The cards in each seat's own stacks, majors included."""
    held: tuple[int, ...]
    """The cards left in each seat's hand."""
    points: tuple[int, ...]
    """What each seat made by itself: :attr:`stacked` less :attr:`held`."""
    scores: tuple[int, ...]
    """Each seat's score: its own points, and its partner's if it has one."""
    winners: tuple[int, ...]
    """Every seat with the top score."""

    def _table(self, say: Voice) -> list[list[str]]:
        counts = zip(say.players, self.stacked, self.held, self.points, strict=True)
        rows = [["", say("Stacked"), say("Held"), say("Points")]]
        rows += ([*map(str, row)] for row in counts)
        if self.scores == self.points:
            return rows
        teams = [say("Teams"), *map(str, self.scores)]
        return [[*row, cell] for row, cell in zip(rows, teams, strict=True)]


def score(stacked: Sequence[int], held: Sequence[int], rules: Options) -> Score:
    """Score a game from the number of cards in each seat's stacks, and in its hand.

    Going out earns nothing, and a tie is a shared win.

    >>> count = score(stacked=(4, 9, 7), held=(0, 3, 1), rules=Options(players=3))
    >>> count.scores, count.winners
    ((4, 6, 6), (1, 2))
    """
    check_type("rules", rules, Options)
    stacked, held = _counts("stacked", stacked, rules), _counts("held", held, rules)
    if sum(stacked) + sum(held) > len(PACK):
        raise InvalidValueError(f"stacked and held come to more than the pack's {len(PACK)} cards")
    points, scores = map(tuple, points_and_scores(list(stacked), list(held), rules.sides))
    winners = tuple(seat for seat, total in enumerate(scores) if total == max(scores))
    return Score(stacked=stacked, held=held, points=points, scores=scores, winners=winners)


def _counts(what: str, given: Sequence[int], rules: Options) -> tuple[int, ...]:
    counts = as_tuple(given)
    if not isinstance(counts, tuple):
        raise wrong_type(what, "a number of cards for each seat", given)
    if len(counts) != rules.players:
        raise InvalidValueError(f"{what} has {len(counts)} numbers for {rules.players} players")
    return tuple(check_count(f"each of {what}", count, least=0) for count in counts)
