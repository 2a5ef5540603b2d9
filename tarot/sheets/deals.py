"""One deal, given the strongest check that its row allows."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from tarot.errors import InvalidValueError, clip, quote
from tarot.games.french import (
    Contract,
    Outcome,
    Score,
    Tally,
)
from tarot.messages import Message, cause_of, counted, figure, spaced
from tarot.sheets.counts import exact_scores, is_counted, is_reachable
from tarot.sheets.report import Check
from tarot.sheets.rows import Row, Scores
from tarot.sheets.seatings import Club, Seating, at_least, seatings


class Reading(NamedTuple):
    """One account of a deal, and the scores that it gives."""

    seating: Seating
    value: int
    scores: Scores
    facts: Tally | Outcome | None = None
    score: Score | None = None


class Finding(NamedTuple):
    """What a check made of a deal. A wrong score has no *code* yet: naming the slip is slow."""

    row: Row
    found: Scores
    check: Check
    wrong: bool = False
    reading: Reading | None = None
    """The right account, if the row settles one."""
    code: str = ""
    cause: str = ""

    @property
    def scores(self) -> dict[str, float]:
        """The scores that count."""
        if self.check is Check.PASSED:
            return {}
        if self.reading is not None and (self.wrong or not self.found):
            return dict(self.reading.scores)
        return {name: figure for name, figure in self.found.items() if figure or not self.wrong}

    @property
    def written_value(self) -> int | None:
        """The value that the scores found stand for, if they are in the reading's shares."""
        if self.reading is None:
            return None
        seating, found = self.reading.seating, self.found
        return next(
            (v for v in seating.values(found) if not misses(seating.scores(v), found)), None
        )


def judge(row: Row, found: Scores, club: Club) -> Finding:
    """Compare the scores *found* for a deal with what its facts allow."""
    scored, excess = any(found.values()), sum(found.values())
    told = row.contract or row.taker or row.value or row.taker_score
    if not scored and (row.passed or row.is_fine or not told):
        return Finding(row, found, Check.PASSED)
    if row.is_round or row.is_fine:
        return _by_sum(row, found)
    if row.passed and excess:
        return _fault(
            row, found, Check.PASSED, "passed-deal", Message("it was passed, and nobody scores")
        )
    if row.passed:
        cause = Message("the deal was passed, but its scores sum to zero and could be a fine")
        return _fault(row, found, Check.SUM, "passed-deal", cause)
    if row.taker is not None and row.taker == row.partner:
        return _fault(
            row, found, Check.NONE, "impossible", Message("the taker cannot be his own partner")
        )
    possible = seatings(row, found, club)
    first = next(possible, None)
    if first is None:
        return _fault(row, found, Check.NONE, "table-size", _no_table(row, found, club))
    possible = itertools.chain([first], possible)

    if not found:
        if len(list(itertools.islice(possible, 2))) > 1:
            template = "no taker is named" if row.taker is None else "no partner is named"
            return _fault(row, found, Check.NONE, "incomplete", Message(template))
        found, possible = _implied(row, first), iter([first])
    if is_counted(row):
        return _exact(row, found, possible, club)
    if not any(found.values()):
        cause = Message("it has neither scores nor a count (points and oudlers, or a margin)")
        return _fault(row, found, Check.NONE, "incomplete", cause)
    return _by_shape(row, found, possible, club)


def _fault(row: Row, found: Scores, check: Check, code: str, cause: str) -> Finding:
    return Finding(row, found, check, True, None, code, cause)


def _by_sum(row: Row, found: Scores) -> Finding:
    """Check a round or a fine, of which no formula gives the scores."""
    if excess := sum(found.values()):
        cause = not_zero(excess, row.remark if row.is_round else "")
        return _fault(row, found, Check.SUM, "not-zero-sum", cause)
    if row.is_fine:
        return _fault(
            row, found, Check.SUM, "house-rules", Message("this is a fine or a house bonus")
        )
    return Finding(row, found, Check.SUM)


def not_zero(excess: float, label: str = "") -> str:
    """Say that scores do not sum to zero, with the *label* of their round."""
    template = (
        "the scores of {label} sum to {excess}, not to zero"
        if label
        else "the scores sum to {excess}, not to zero"
    )
    return Message(template, label=quote(label), excess=figure(excess))


def _no_table(row: Row, found: Scores, club: Club) -> str:
    players = at_least(row, found, club.roster)
    template = (
        "it has {count} players ({names}), and a deal with a partner has 5"
        if row.partner
        else "it has {count} players ({names}), and a deal has 3, 4 or 5"
    )
    return Message(template, count=len(players), names=", ".join(map(clip, players[:9])))


def _implied(row: Row, seating: Seating) -> Scores:
    """Spread a lone figure, the deal's value or the taker's score, over the table."""
    taker = seating.players[seating.taker]
    if row.value is not None:
        return seating.scores(int(row.value))
    if row.taker_score is None:
        return {}
    share = seating._replace(miseres=()).scores(2)[taker] / 2
    value = round((row.taker_score - seating.scores(0)[taker]) / share)
    return seating.scores(value) | {taker: row.taker_score}


def _exact(row: Row, found: Scores, possible: Iterator[Seating], club: Club) -> Finding:
    check = Check.EXACT if found else Check.SCORED
    readings, errors = [], []
    for seating in possible:
        try:
            for count, score in exact_scores(row, seating):
                scores: dict[str, float] = dict(zip(seating.players, score.scores, strict=True))
                reading = Reading(seating, score.value, scores, count, score)
                if not found and row.made is None and isinstance(count, Outcome):
                    cause = Message("nothing says whether the contract was made or failed")
                    return _fault(row, found, Check.NONE, "incomplete", cause)
                if scores == found:  # A long sheet need not keep them twice.
                    return Finding(row, found, check, False, reading._replace(scores=found))
                if not found or not misses(scores, found):
                    return Finding(row, found, check, False, reading)
                readings.append(reading)
        except InvalidValueError as error:
            errors.append(error)
    if not readings:
        return _fault(row, found, check, "impossible", cause_of(errors[0]))

    def distance(reading: Reading) -> tuple[float, ...]:
        # The shape shows who took, even where the value is wrong.
        shape = min(len(misses(each.scores, found)) for each in _shapes(reading.seating, found))
        gaps = misses(reading.scores, found)
        return *_oddness(reading.seating, club, shape), len(gaps), sum(map(abs, gaps))

    best = _closest([(distance(reading), reading) for reading in readings])
    return Finding(row, found, check, True, best[0] if len(best) == 1 else None)


def _shapes(seating: Seating, found: Scores) -> list[Reading]:
    return [
        Reading(seating, value, seating.scores(value)) for value in seating.values(found) or [0]
    ]


def _oddness(seating: Seating, club: Club, wrong_scores: int) -> tuple[int, ...]:
    return wrong_scores, len(seating.players) != club.usual_size, len(seating.miseres)


def _closest(ranked: list[tuple[tuple[float, ...], Reading]]) -> list[Reading]:
    """Return the nearest readings that differ in their scores."""
    least = min(distance for distance, _ in ranked)
    nearest = (reading for distance, reading in ranked if distance == least)
    return list({frozenset(reading.scores.items()): reading for reading in nearest}.values())


def _by_shape(row: Row, found: Scores, possible: Iterator[Seating], club: Club) -> Finding:
    facts = (row.contract, row.points, row.margin, row.made)
    check = Check.SHAPE if facts == (None,) * len(facts) else Check.REACHABLE

    def reachable(reading: Reading) -> bool:
        return check is Check.SHAPE or is_reachable(row, reading.seating, reading.value)

    ranked: list[tuple[tuple[float, ...], Reading]] = []
    try:
        for seating in possible:
            for reading in _shapes(seating, found):
                wrong_scores = len(misses(reading.scores, found))
                if not wrong_scores and reachable(reading):
                    return Finding(row, found, check, False, reading)
                ranked.append((_oddness(seating, club, wrong_scores), reading))
        best = _closest(ranked)
        if not misses(best[0].scores, found):
            return _fault(row, found, check, "unreachable", _unreachable(row, best[0].value))
        best = [reading for reading in best if reachable(reading)]
    except InvalidValueError as error:
        return _fault(row, found, check, "impossible", cause_of(error))
    # Most of the table must agree on the value for the rest to be put right.
    sure = len(best) == 1 and len(misses(best[0].scores, found)) * 2 <= len(best[0].scores)
    return Finding(row, found, check, True, best[0] if sure else None)


def _unreachable(row: Row, value: int) -> str:
    deal = contract_name(row.contract)
    if row.made is not None:
        deal = Message("made {contract}" if row.made else "failed {contract}", contract=deal)
    if row.points is not None:
        deal = Message("{deal} of {points:g} points", deal=deal, points=row.points)
    if row.oudlers is not None:
        deal = counted(
            "{deal} with {count} oudler", "{deal} with {count} oudlers", row.oudlers, deal=deal
        )
    return Message("no {deal} is worth {value:+}", deal=deal, value=value)


def misses(expected: Scores, found: Scores) -> list[float]:
    """Return how far out each wrong score is. An equal split may be written with its halves."""
    gaps = [found.get(name, 0) - expected.get(name, 0) for name in {**expected, **found}]
    wrong = [gap for gap in gaps if gap]
    return [] if sorted(wrong) == [-0.5, 0.5] and len(expected) == 5 else wrong


@functools.cache
def contract_name(contract: Contract | None) -> str:
    """Return a contract as a sentence has it."""
    return Message("deal") if contract is None else spaced(contract.value)
