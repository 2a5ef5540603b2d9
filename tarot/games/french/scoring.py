"""The score of a deal of French Tarot, from what a scorekeeper writes down. No state."""

import functools
import itertools
from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._engine.layout import ScoreTable
from tarot._support.checks import as_tuple, check_integer, check_type
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.french.core.scoring import Count, Tariff, count_from, verdict
from tarot.games.french.core.scoring import payments as payments
from tarot.games.french.core.scoring import shares as shares
from tarot.games.french.options import GAME_WORDS, PACK, Options
from tarot.games.french.tally import (
    TARGETS,
    Outcome,
    Tally,
    Terms,
    check_margin,
    check_points,
    check_terms,
)
from tarot.messages import Voice, invalid
from tarot.tricks.core.sheet import Sheet, sheet_of

_tariff: Final = functools.lru_cache(maxsize=64)(Tariff)
_NO_SHEET: Final = Sheet(0, False)


@final
@attrs.frozen
class Item:
    """One line of a score."""

    name: str
    """``contract``, ``margin``, ``petit-au-bout``, ``handful``, ``slam``, ``slam-announced``,
    ``misere`` or ``rounding``."""
    value: int
    """What it adds to the deal's value, multiplied, and negative if it goes to the defence."""


_item: Final = functools.lru_cache(maxsize=4096)(Item)


@final
@attrs.frozen(kw_only=True)
class Score(ScoreTable):
    """A deal's score, with its working."""

    _WORDS = GAME_WORDS

    value: int
    """What each defender pays. It can be negative for a made contract: see :attr:`made`."""
    made: bool
    """Whether the attack reached its target."""
    target: int | None
    """The points that the attack needed; ``None`` if only the margin was given."""
    margin: int
    """By how many points the attack beat or missed the target: unsigned, and not rounded."""
    items: tuple[Item, ...]
    """The lines that add up to :attr:`value`."""
    payments: tuple[int, ...]
    """What each seat gains or pays outside the value, for misères that each player pays."""
    scores: tuple[int, ...]
    """Each seat's score, payments included. They sum to zero."""

    def _table(self, say: Voice) -> list[list[str]]:
        verdict = say("Made by {margin}" if self.made else "Failed by {margin}", margin=self.margin)
        needed = "" if self.target is None else say("needing {target}", target=self.target)
        lines = [(say.term(item.name), item.value) for item in self.items]
        lines += [(say("value"), self.value), *zip(say.players, self.scores, strict=True)]
        return [[verdict, needed], *([label, f"{value:+}"] for label, value in lines)]


def card_points(cards: Iterable[Card]) -> float:
    """Return what *cards* are worth; the pack is 91.

    >>> card_points(CardSet.parse("T21 HQ H2"))
    8.5
    """
    listed = as_tuple(cards)
    pile = CardSet(listed)
    if len(pile) < len(listed):
        raise InvalidValueError(f"a card is there twice in {' '.join(map(str, listed))}")
    return PACK.count(pile, 2) / 2


def target(oudlers: int) -> int:
    """Return the points that the attack needs with this many *oudlers*."""
    if not 0 <= check_integer("oudlers", oudlers) < len(TARGETS):
        raise invalid("oudlers must be from 0 to 3, not {oudlers}", oudlers=quote(oudlers))
    return TARGETS[oudlers]


def score(tally: Tally, rules: Options) -> Score:
    """Score a deal from its count. An odd half point goes to the side that won.

    >>> from tarot.games.french import Contract, Rules
    >>> tally = Tally(contract=Contract.PETITE, taker=0, points=35.5, oudlers=3)
    >>> result = score(tally, Rules(players=3))
    >>> result.made, result.margin, result.scores
    (False, 1, (-52, 26, 26))
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    check_terms(tally, rules)
    check_points(tally, rules)
    return score_unchecked(tally, rules)


def score_unchecked(tally: Tally, rules: Options) -> Score:
    """Score a *tally* that was counted from cards, and so needs no checks."""
    return work_out(tally, *result(tally.points, tally.oudlers), target(tally.oudlers), rules)


def result(points: float, oudlers: int) -> tuple[bool, int]:
    """Return whether a count makes the contract, and the margin."""
    return verdict(int(points * 2) - 2 * target(oudlers))


def settle(outcome: Outcome, rules: Options) -> Score:
    """Score a deal from its margin, when the card points are not known.

    >>> from tarot.games.french import Contract, Rules
    >>> settle(Outcome(contract=Contract.GARDE, taker=1, made=False, margin=5), Rules()).scores
    (60, -180, 60, 60)
    """
    if not isinstance(outcome, Outcome):
        raise wrong_type("outcome", "an Outcome", outcome)
    check_type("rules", rules, Options)
    check_terms(outcome, rules)
    check_margin(outcome, rules)
    return work_out(outcome, outcome.made, outcome.margin, None, rules)


def work_out(terms: Terms, made: bool, margin: int, needed: int | None, rules: Options) -> Score:
    """Apply the formula, without checking that such a deal is possible."""
    count = count_from(terms, made, margin, _tariff(rules))
    return _itemised(count, needed, rules)


def score_of(count: Count, rules: Options) -> Score:
    """Return the score of a deal that the engine has counted."""
    return _itemised(count, TARGETS[count.oudlers], rules)


def _itemised(count: Count, needed: int | None, rules: Options) -> Score:
    items: list[tuple[str, int]] = []
    return Score(
        value=count.value(_NO_SHEET, items),
        made=count.made,
        target=needed,
        margin=count.margin,
        items=tuple(itertools.starmap(_item, items)),
        payments=payments(count.miseres, count.contract, rules),
        scores=tuple(sheet_of(count, rules, rules.players, False).totals),
    )
