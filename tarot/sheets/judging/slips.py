"""Naming the slip behind a wrong score, and showing the working."""

import itertools
from collections.abc import Iterator
from typing import Final

import attrs

from tarot.games import french
from tarot.games.french import Handful, MiserePayment, Options, Score, Side, Tally, scoring
from tarot.games.french.tally import PACK_POINTS, Terms
from tarot.sheets.judging import deal
from tarot.sheets.judging.counts import contract_name
from tarot.sheets.judging.deal import Finding, Reading
from tarot.sheets.judging.seating import Club, Seating, misses
from tarot.sheets.printing import figure
from tarot.sheets.rows import Fact, Row, Scores

# A code, what was done, and the value that doing so gives.
_Slip = tuple[str, str, int]

_BONUSES: Final = {
    "petit-au-bout": "petit au bout",
    "handful": "the handful",
    "slam": "the slam",
    "slam-announced": "the slam's announcement",
    "misere": "the misère",
}


def name_slip(finding: Finding, club: Club) -> tuple[str, str]:
    """Return the code and the cause of a wrong score."""
    found, reading = finding.found, finding.reading
    if reading is not None:
        seating = reading.seating
        shaped = [v for v in seating.values(found) if not misses(seating.scores(v), found)]
        if shaped:
            fitting: dict[str, str] = {}
            for code, cause, value in _value_slips(finding.row, reading):
                if value == shaped[0]:
                    fitting.setdefault(code, cause)
            # Two slips can give the same figure.
            for code in fitting:
                return code, "; or else ".join(list(fitting.values())[:2])
            cause = f"scored as worth {shaped[0]:+}, not {reading.value:+}"
            if _fits_takers_misere(finding, seating, shaped[0] - reading.value):
                cause += ", unless the taker was paid a misère (the option misere=each-pays)"
            return "wrong-score", cause
    if declarers := hidden_miseres(finding, club):
        return "misere", (
            f"the scores fit a misère for {' and '.join(declarers)}, paid by each other player. "
            "That is a house rule (the option misere=each-pays), so they are kept as written"
        )
    if reading is not None and (slip := _share_slip(reading, found)):
        return slip
    if total := sum(found.values()):
        code, cause = "not-zero-sum", f"the scores sum to {figure(total)}, not to zero"
    else:
        code, cause = "wrong-shape", "the scores are not in the shares of taker and defenders"
    if reading is None:
        return code, f"{cause}, and the sheet does not settle which is wrong"
    changes = [
        f"{name} should have {figure(right)}, not {figure(found.get(name, 0))}"
        for name in {**found, **reading.scores}
        if (right := reading.scores.get(name, 0)) != found.get(name, 0)
    ]
    return code, f"{cause}: {'; '.join(changes)}"


def _fits_takers_misere(finding: Finding, seating: Seating, excess: int) -> bool:
    unrecorded = Fact.MISERES in finding.row.unrecorded
    return unrecorded and seating.partner is None and excess == seating.rules.misere_value


def hidden_miseres(finding: Finding, club: Club) -> list[str]:
    """Return who would have had to be paid a misère for the scores to be right."""
    if club.rules.misere is not MiserePayment.NONE or Fact.MISERES not in finding.row.unrecorded:
        return []
    if sum(finding.found.values()):
        return []
    rules = attrs.evolve(club.rules, misere=MiserePayment.EACH_PAYS)
    again = deal.judge(finding.row, finding.found, club._replace(rules=rules))
    if again.wrong or again.reading is None:
        return []
    seating = again.reading.seating
    # Paid to a lone taker, it looks like any other ten points too many.
    if seating.partner is None and set(seating.miseres) == {seating.taker}:
        return []
    return [seating.players[seat] for seat in seating.miseres]


def _share_slip(reading: Reading, found: Scores) -> tuple[str, str] | None:
    seating, value = reading.seating, reading.value
    names = seating.players
    taker = names[seating.taker]
    halved = reading.scores | {taker: reading.scores[taker] - 2 * value}
    if seating.rules.has_call and seating.partner is None and not misses(halved, found):
        return "lone-taker", f"{taker} was alone, and is paid twice the value, not four times"
    for other in _other_seatings(seating):
        if misses(other.scores(value), found):
            continue
        if other.taker != seating.taker:
            return "wrong-taker", f"the taker's share went to {names[other.taker]}, not to {taker}"
        if other.partner is None:
            return "partner-share", f"scored as if {taker} had had no partner"
        if seating.partner is None:
            return "lone-taker", f"{taker} was alone, but {names[other.partner]} is paid as partner"
        return "partner-share", (
            f"the partner's share went to {names[other.partner]}, a defender, "
            f"and not to {names[seating.partner]}"
        )
    return None


def _other_seatings(seating: Seating) -> Iterator[Seating]:
    seats = range(len(seating.players))
    for taker, partner in itertools.product(seats, (None, *seats)):
        if taker != partner and (partner is None or seating.rules.has_call):
            yield seating._replace(taker=taker, partner=partner)


def _value_slips(row: Row, reading: Reading) -> Iterator[_Slip]:
    """Yield the usual slips, commonest first."""
    count, score, rules = reading.facts, reading.score, reading.seating.rules
    if count is None or score is None:
        return
    terms = Terms(**{field.name: getattr(count, field.name) for field in attrs.fields(Terms)})
    played = contract_name(terms.contract)
    sign = 1 if score.made else -1

    def value(terms: Terms = terms, rules: Options = rules) -> int:
        return scoring.work_out(terms, score.made, score.margin, None, rules).value

    yield from _bonus_slips(score, rules.multiplier(terms.contract))
    for contract in rules.contracts:
        cause = f"scored as a {contract_name(contract)}, not a {played}"
        yield "wrong-multiplier", cause, value(attrs.evolve(terms, contract=contract))
    yield "base-left-out", "the contract's base was left out", score.value - score.items[0].value
    if isinstance(count, Tally):
        yield from _count_slips(count, terms, rules)
    for times in range(1, 17):
        other = attrs.evolve(rules, multipliers=(times,) * len(rules.contracts), bases=None)
        cause = f"the {played} was multiplied by {times}, not {rules.multiplier(terms.contract)}"
        yield "wrong-multiplier", cause, value(rules=other)
    yield "signs-reversed", "the signs are the wrong way round", -score.value
    margin = score.items[1].value
    yield "margin-sign", "the margin was taken off, not added", score.value - 2 * margin
    if Fact.PETIT_AU_BOUT in row.unrecorded:
        for side in Side:
            if terms.slam is not side.other:
                cause = f"it fits petit au bout for the {side}, which the sheet does not record"
                yield "unrecorded-bonus", cause, value(attrs.evolve(terms, petit_au_bout=side))
    if Fact.HANDFULS in row.unrecorded:
        for handful in Handful:
            cause = f"it fits a {handful.value} handful, which the sheet does not record"
            yield "unrecorded-bonus", cause, score.value + sign * rules.handful_value(handful)


def _bonus_slips(score: Score, multiplier: int) -> Iterator[_Slip]:
    for item in score.items:
        if (bonus := _BONUSES.get(item.name)) is None:
            continue
        without = score.value - item.value
        petit = item.name == "petit-au-bout"
        code = "petit-au-bout-sign" if petit else "wrong-bonus"
        yield code, f"{bonus} was counted for the wrong side", without - item.value
        yield "wrong-bonus", f"{bonus} was left out", without
        if petit:
            yield "wrong-bonus", f"{bonus} was not multiplied", without + item.value // multiplier
        else:
            yield "wrong-bonus", f"{bonus} was multiplied", without + item.value * multiplier


def _count_slips(tally: Tally, terms: Terms, rules: Options) -> Iterator[_Slip]:
    def value(points: float, oudlers: int) -> int:
        return scoring.work_out(terms, *scoring.result(points, oudlers), None, rules).value

    for oudlers in range(4):
        cause = (
            f"scored against {french.target(oudlers)}, the target for {_oudlers(oudlers)}, "
            f"not {french.target(tally.oudlers)}"
        )
        yield "wrong-target", cause, value(tally.points, oudlers)
    flipped = PACK_POINTS - tally.points
    cause = "the defence's points and oudlers were scored as the attack's"
    yield "wrong-side", cause, value(flipped, 3 - tally.oudlers)
    cause = "the defence's points were scored as the attack's"
    yield "wrong-side", cause, value(flipped, tally.oudlers)
    if tally.points % 1:
        for points in (tally.points - 0.5, tally.points + 0.5):
            yield "half-point", "the half point goes to the winners", value(points, tally.oudlers)


def _oudlers(number: int) -> str:
    return f"{number} oudler{'s' * (number != 1)}"


def working(reading: Reading) -> str:
    """Show how the right score comes about."""
    count, score = reading.facts, reading.score
    if count is None or score is None:
        return f"The other scores put the deal's value at {reading.value:+}."
    result = f"{'made' if score.made else 'failed'} by {score.margin}"
    if isinstance(count, Tally):
        result = (
            f"{count.points:g} points with {_oudlers(count.oudlers)} need {score.target}, {result}"
        )
    items = ", ".join(f"{item.name.replace('-', ' ')} {figure(item.value)}" for item in score.items)
    times = reading.seating.rules.multiplier(count.contract)
    return (
        f"{contract_name(count.contract).capitalize()} (x{times}): {result}; "
        f"{items}; value {figure(score.value)}."
    )


def contradictions(finding: Finding) -> list[str]:
    """Return the ways in which a row's other cells disagree with its count or its scores."""
    row, reading = finding.row, finding.reading
    causes = list(row.contradictions)
    if reading is None:
        return causes
    if isinstance(reading.facts, Tally) and (score := reading.score) is not None:
        if row.made not in (None, score.made):
            causes.append(f"it is marked as {'made' if row.made else 'failed'}, and was not")
        elif row.margin not in (None, score.margin):
            causes.append(f"the margin is written as {row.margin}, and is {score.margin}")
    if (row.scores or row.running) and not finding.wrong:
        taker = reading.seating.players[reading.seating.taker]
        for what, written, right in (
            ("deal's value", row.value, reading.value),
            ("taker's score", row.taker_score, reading.scores[taker]),
        ):
            if written is not None and abs(written) != abs(right):
                causes.append(f"the {what} is written as {written:.12g}, and is {right:.12g}")
    return causes
