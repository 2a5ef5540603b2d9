"""Why scores differ from the formula's: a slip, or a bonus that is not recorded."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

import attrs

from tarot.games import french
from tarot.games.french import (
    Handful,
    MiserePayment,
    Options,
    Score,
    Side,
    Tally,
    scoring,
)
from tarot.games.french.tally import PACK_POINTS, SIDE_NAMES, Terms
from tarot.messages import Message, counted, figure, joined, sentence, spaced
from tarot.sheets import deals
from tarot.sheets.deals import Finding, Reading, contract_name, misses
from tarot.sheets.rows import Fact, Row, Scores
from tarot.sheets.seatings import Club, Seating
from tarot.sheets.settings import argument

UNSETTLED: Final = ("misere", "unrecorded-bonus")
"""The codes of scores that may be right by a house rule, and so are never corrected."""

# Every bonus and fine that clubs are known to play is a multiple of this.
BONUS_UNIT: Final = 5
EACH_PAYS: Final = (MiserePayment.EACH_PAYS, MiserePayment.EACH_PAYS_MULTIPLIED)

# A code, what was done, and the value that doing so gives.
_Slip = tuple[str, str, int]

_BONUSES: Final = {
    "petit-au-bout": Message("petit au bout"),
    "handful": Message("the handful"),
    "slam": Message("the slam"),
    "slam-announced": Message("the slam's announcement"),
    "misere": Message("the misère"),
    "petit-chelem": Message("the petit chelem"),
}


def name_slip(finding: Finding, club: Club) -> tuple[str, str]:
    """Return the code and the cause of a wrong score."""
    found, reading = finding.found, finding.reading
    if finding.code:
        return finding.code, finding.cause
    if reading is not None and (value := finding.written_value) is not None:
        return _name_value_slip(finding.row, reading, value)
    if reading is not None and (slip := _share_slip(reading, found)):
        return slip
    if total := sum(found.values()):
        code, cause = "not-zero-sum", deals.not_zero(total)
    elif misere := _hidden_misere(finding, club):
        return "misere", misere
    elif reading is not None and _could_be_paid(gaps := _gaps(reading, found)):
        paid = _listed((name, gap) for name, gap in gaps.items() if gap)
        return "unrecorded-bonus", Message(
            "the scores are out by {paid}, which could be a bonus or a fine", paid=paid
        )
    else:
        code, cause = (
            "wrong-shape",
            Message("the scores are not in the shares of taker and defenders"),
        )
    if reading is None:
        return code, Message("{cause}, and the sheet does not settle which is wrong", cause=cause)
    changes = [
        Message(
            "{name} should have {right}, not {found}",
            name=name,
            right=figure(right),
            found=figure(found.get(name, 0)),
        )
        for name in {**found, **reading.scores}
        if (right := reading.scores.get(name, 0)) != found.get(name, 0)
    ]
    return code, joined(": ", (cause, joined("; ", changes)))


def _name_value_slip(row: Row, reading: Reading, value: int) -> tuple[str, str]:
    """Explain scores that are in the right shares, of the wrong *value*."""
    fitting: dict[str, str] = {}
    for code, cause, given in _value_slips(row, reading):
        if given == value:
            fitting.setdefault(code, cause)
    if fitting:  # Two slips can give the same figure.
        return next(iter(fitting)), joined("; or else ", list(fitting.values())[:2])
    cause = Message("scored as worth {used:+}, not {value:+}", used=value, value=reading.value)
    if (value - reading.value) % BONUS_UNIT:
        return "wrong-score", cause
    return "unrecorded-bonus", Message(
        "{cause}, which could be a misère or another house bonus", cause=cause
    )


def _listed(figures: Iterable[tuple[str, float]]) -> str:
    return joined(", ", (joined(" ", (label, figure(value))) for label, value in figures))


def _gaps(reading: Reading, found: Scores) -> dict[str, float]:
    right = reading.scores
    return {name: found.get(name, 0) - right.get(name, 0) for name in {**found, **right}}


def _could_be_paid(gaps: Scores) -> bool:
    """Say whether these sums are round, or are one player's settlement with all the others."""
    paid = [gap for gap in gaps.values() if gap]
    all_round = not any(gap % BONUS_UNIT for gap in paid)
    return all_round or (len(paid) > 2 and max(Counter(paid).values()) == len(paid) - 1)


def _hidden_misere(finding: Finding, club: Club) -> str:
    """Say who would have had to be paid a misère for the scores to be right, if anyone."""
    if club.rules.misere is not MiserePayment.NONE or Fact.MISERES not in finding.row.unrecorded:
        return ""
    for payment in EACH_PAYS:
        house = club._replace(rules=attrs.evolve(club.rules, misere=payment))
        again = deals.judge(finding.row, finding.found, house)
        if again.reading is not None and not again.wrong:
            seating = again.reading.seating
            declarers = joined(" and ", (seating.players[seat] for seat in seating.miseres))
            return Message(
                "the scores fit a misère for {declarers}, paid by each other player. "
                "That is a house rule: {example}",
                declarers=declarers,
                example=argument("rules", {"misere": payment.value}),
            )
    return ""


def _share_slip(reading: Reading, found: Scores) -> tuple[str, str] | None:
    seating, value = reading.seating, reading.value
    names = seating.players
    taker = names[seating.taker]
    halved = {**reading.scores, taker: reading.scores[taker] - 2 * value}
    if seating.rules.has_call and seating.partner is None and not misses(halved, found):
        return "lone-taker", Message(
            "{taker} was alone, and is paid twice the value, not four times", taker=taker
        )
    for other in _other_seatings(seating):
        if misses(other.scores(value), found):
            continue
        if other.taker != seating.taker:
            return "wrong-taker", Message(
                "the taker's share went to {other}, not to {taker}",
                other=names[other.taker],
                taker=taker,
            )
        if other.partner is None:
            return "partner-share", Message("scored as if {taker} had had no partner", taker=taker)
        if seating.partner is None:
            return "lone-taker", Message(
                "{taker} was alone, but {other} is paid as partner",
                taker=taker,
                other=names[other.partner],
            )
        return "partner-share", (
            Message(
                "the partner's share went to {other}, a defender, and not to {partner}",
                other=names[other.partner],
                partner=names[seating.partner],
            )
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
        cause = Message(
            "scored as a {used}, not a {contract}", used=contract_name(contract), contract=played
        )
        yield "wrong-multiplier", cause, value(attrs.evolve(terms, contract=contract))
    yield (
        "base-left-out",
        Message("the contract's base was left out"),
        score.value - score.items[0].value,
    )
    if isinstance(count, Tally):
        yield from _count_slips(count, terms, rules)
    for times in range(1, 17):
        other = attrs.evolve(rules, multipliers=(times,) * len(rules.contracts), bases=None)
        cause = Message(
            "the {contract} was multiplied by {used}, not {times}",
            contract=played,
            used=times,
            times=rules.multiplier(terms.contract),
        )
        yield "wrong-multiplier", cause, value(rules=other)
    yield "signs-reversed", Message("the signs are the wrong way round"), -score.value
    margin = score.items[1].value
    yield "margin-sign", Message("the margin was taken off, not added"), score.value - 2 * margin
    if Fact.PETIT_AU_BOUT in row.unrecorded:
        for side in Side:
            if terms.slam is not side.other:
                cause = Message(
                    "it fits petit au bout for {side}, which the sheet does not record",
                    side=SIDE_NAMES[side],
                )
                yield "unrecorded-bonus", cause, value(attrs.evolve(terms, petit_au_bout=side))
    if Fact.HANDFULS in row.unrecorded:
        for handful in Handful:
            cause = Message(
                "it fits a {size} handful, which the sheet does not record",
                size=spaced(handful.value),
            )
            yield "unrecorded-bonus", cause, score.value + sign * rules.handful_value(handful)


def _bonus_slips(score: Score, multiplier: int) -> Iterator[_Slip]:
    for item in score.items:
        if (bonus := _BONUSES.get(item.name)) is None:
            continue
        without = score.value - item.value
        petit = item.name == "petit-au-bout"
        code = "petit-au-bout-sign" if petit else "wrong-bonus"
        yield (
            code,
            Message("{bonus} was counted for the wrong side", bonus=bonus),
            without - item.value,
        )
        yield "wrong-bonus", Message("{bonus} was left out", bonus=bonus), without
        if petit:
            yield (
                "wrong-bonus",
                Message("{bonus} was not multiplied", bonus=bonus),
                without + item.value // multiplier,
            )
        else:
            yield (
                "wrong-bonus",
                Message("{bonus} was multiplied", bonus=bonus),
                without + item.value * multiplier,
            )


def _count_slips(tally: Tally, terms: Terms, rules: Options) -> Iterator[_Slip]:
    def value(points: float, oudlers: int) -> int:
        return scoring.work_out(terms, *scoring.result(points, oudlers), None, rules).value

    for oudlers in range(4):
        cause = Message(
            "scored against {used}, the target for {oudlers}, not {target}",
            used=french.target(oudlers),
            oudlers=_oudlers(oudlers),
            target=french.target(tally.oudlers),
        )
        yield "wrong-target", cause, value(tally.points, oudlers)
    flipped = PACK_POINTS - tally.points
    cause = Message("the defence's points and oudlers were scored as the attack's")
    yield "wrong-side", cause, value(flipped, 3 - tally.oudlers)
    cause = Message("the defence's points were scored as the attack's")
    yield "wrong-side", cause, value(flipped, tally.oudlers)
    if tally.points % 1:
        for points in (tally.points - 0.5, tally.points + 0.5):
            yield (
                "half-point",
                Message("the half point goes to the winners"),
                value(points, tally.oudlers),
            )


def working(reading: Reading) -> str:
    """Show how the right score comes about."""
    count, score = reading.facts, reading.score
    if count is None or score is None:
        return Message("The other scores put the deal's value at {value:+}.", value=reading.value)
    result = Message(
        "made by {margin}" if score.made else "failed by {margin}", margin=score.margin
    )
    if isinstance(count, Tally):
        result = Message(
            "{points:g} points with {oudlers} need {target}, {result}",
            points=count.points,
            oudlers=_oudlers(count.oudlers),
            target=score.target,
            result=result,
        )
    return sentence(
        Message(
            "{contract} (x{times}): {result}; {items}; value {value}",
            contract=contract_name(count.contract),
            times=reading.seating.rules.multiplier(count.contract),
            result=result,
            items=_listed((spaced(item.name), item.value) for item in score.items),
            value=figure(score.value),
        )
    )


def _oudlers(count: int) -> str:
    return counted("{count} oudler", "{count} oudlers", count)


def contradictions(finding: Finding) -> list[str]:
    """Return the ways in which a row's other cells disagree with its count or its scores."""
    row, reading = finding.row, finding.reading
    causes = list(row.contradictions)
    if reading is None:
        return causes
    if isinstance(reading.facts, Tally) and (score := reading.score) is not None:
        if row.made not in (None, score.made):
            causes.append(
                Message(
                    "it is marked as made, and was not"
                    if row.made
                    else "it is marked as failed, and was not"
                )
            )
        elif row.margin not in (None, score.margin):
            causes.append(
                Message(
                    "the margin is written as {written}, and is {margin}",
                    written=row.margin,
                    margin=score.margin,
                )
            )
    if (row.scores or row.running) and not finding.wrong:
        taker = reading.seating.players[reading.seating.taker]
        for what, written, right in (
            (Message("the deal's value"), row.value, reading.value),
            (Message("the taker's score"), row.taker_score, reading.scores[taker]),
        ):
            if written is not None and abs(written) != abs(right):
                causes.append(
                    Message(
                        "{what} is written as {written:.12g}, and is {right:.12g}",
                        what=what,
                        written=written,
                        right=right,
                    )
                )
    return causes
