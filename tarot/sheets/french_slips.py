"""Explain wrong scores in French Tarot: as a usual slip, an unwritten bonus or a house scheme."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

import attrs

from tarot.errors import TarotError
from tarot.games.french import Contract, Handful, MiserePayment, Options, Rounding, Side, scoring
from tarot.games.french.tally import PACK_POINTS, SIDE_NAMES, TARGETS, Terms
from tarot.messages import Message, counted, figure, joined, sentence, spaced
from tarot.sheets.french_deals import Candidate, Club, contract_name, judge, written_value
from tarot.sheets.game import Finding, Scheme, shape_fault
from tarot.sheets.report import Check, Code, Remedy
from tarot.sheets.rows import Fact, Row, Scores, change, house_rules, mismatches, petit_chelem_value

# A slip's code, its description, and the deal's value if the slip is made.
_Slip = tuple[Code, str, int]
# Findings, each with the number of the sheet's deals that it stands for.
_Sample = list[tuple[Finding, float]]

# Every bonus and fine that clubs are known to play is a multiple of this.
_BONUS_UNIT: Final = 5
_FEWEST_EXPLAINED: Final = 3
_SAMPLE: Final = 40
_EACH_PAYS: Final = ("each-pays", "each-pays-multiplied")
_BONUSES: Final = {
    "petit-au-bout": Message("petit au bout"),
    "handful": Message("the handful"),
    "slam": Message("the slam"),
    "slam-announced": Message("the slam's announcement"),
    "misere": Message("the misère"),
    "petit-chelem": Message("the petit chelem"),
}


def name_slip(finding: Finding, club: Club) -> tuple[Code, str]:
    """Return the code and the cause of a wrong score."""
    found = finding.found
    best = finding.candidate if isinstance(finding.candidate, Candidate) else None
    if best and (value := written_value(finding)) is not None:
        return _name_value_slip(finding.row, best, value)
    if best and (slip := _share_slip(best, found)):
        return slip
    if not sum(found.values()) and (misere := _unwritten_misere(finding, club)):
        return Code.MISERE, misere
    gaps = change(best.scores, {**dict.fromkeys(best.scores, 0), **found}) if best else {}
    if _could_be_a_bonus([gap for gap in gaps.values() if gap]):
        template = "the scores are out by {paid}, which could be a bonus or a fine"
        paid = _listed((name, gap) for name, gap in gaps.items() if gap)
        return Code.UNRECORDED_BONUS, Message(template, paid=paid)
    return shape_fault(found, finding.right)


def _could_be_a_bonus(gaps: list[float]) -> bool:
    """Say whether *gaps* cancel out, and are round sums or one player's payment to the others."""
    if not gaps or sum(gaps) != 0:
        return False
    one_with_all = 1 < max(Counter(gaps).values()) == len(gaps) - 1
    return one_with_all or not any(gap % _BONUS_UNIT for gap in gaps)


def _name_value_slip(row: Row, best: Candidate, value: int) -> tuple[Code, str]:
    """Explain scores that are in the right proportions, but for the wrong *value*."""
    fitting: dict[Code, str] = {}
    for code, cause, given in _value_slips(row, best):
        if given == value:
            fitting.setdefault(code, cause)
    if fitting:  # Two slips can give the same value.
        return next(iter(fitting)), joined("; or else ", list(fitting.values())[:2])
    cause = Message("scored as worth {used:+}, not {value:+}", used=value, value=best.value)
    if (value - best.value) % _BONUS_UNIT:
        return Code.WRONG_SCORE, cause
    template = "{cause}, which could be a misère or another house bonus"
    return Code.UNRECORDED_BONUS, Message(template, cause=cause)


def _listed(figures: Iterable[tuple[str, float]]) -> str:
    return joined(", ", (joined(" ", (label, figure(value))) for label, value in figures))


def _unwritten_misere(finding: Finding, club: Club) -> str:
    """Describe the misère that would make the scores right, or return "" if there is none."""
    if club.rules.misere is not MiserePayment.NONE or Fact.MISERES not in finding.row.unrecorded:
        return ""
    template = (
        "the scores fit a misère for {declarers}, paid by each other player. "
        "That is a house rule: {example}"
    )
    for payment in _EACH_PAYS:
        house = club._replace(rules=house_rules(club.rules, misere=payment))
        again = judge(finding.row, finding.found, house)
        if isinstance(best := again.candidate, Candidate) and not again.wrong:
            names = joined(" and ", (best.seating.players[seat] for seat in best.seating.miseres))
            return Message(
                template, declarers=names, example=Remedy("options", {"misere": payment})
            )
    return ""


def _share_slip(best: Candidate, found: Scores) -> tuple[Code, str] | None:
    """Explain scores that have the right value, shared out among the wrong players."""
    seating, value, names = best.seating, best.value, best.seating.players
    taker, alone = names[0], seating.rules.has_call and seating.partner is None
    if alone and not mismatches({**best.scores, taker: best.scores[taker] - 2 * value}, found):
        template = "{taker} was alone, but is paid twice the value, not four times"
        return Code.LONE_TAKER, Message(template, taker=taker)
    pairs = () if sum(found.values()) else itertools.permutations(names, 2)
    partners = (None, 1) if seating.rules.has_call else (None,)
    for (first, second), partner in itertools.product(pairs, partners):
        players = tuple(dict.fromkeys((first, second, *names)))
        miseres = tuple(players.index(names[seat]) for seat in seating.miseres)
        as_scored = seating._replace(players=players, partner=partner, miseres=miseres)
        if mismatches(as_scored.scores(value), found):
            continue
        if first != taker:
            template = "the taker's share went to {other}, not to {taker}"
            return Code.WRONG_TAKER, Message(template, other=first, taker=taker)
        if partner is None:
            template = "scored as if {taker} had had no partner"
            return Code.PARTNER_SHARE, Message(template, taker=taker)
        if alone:
            template = "{taker} was alone, but {other} is paid as partner"
            return Code.LONE_TAKER, Message(template, taker=taker, other=second)
        template = "the partner's share went to {other}, a defender, and not to {partner}"
        return Code.PARTNER_SHARE, Message(template, other=second, partner=names[1])
    return None


def _value_slips(row: Row, best: Candidate) -> Iterator[_Slip]:
    """Yield the usual slips in working out a deal's value, commonest first."""
    if best.counted is None:
        return
    terms, score, rules = best.counted[0].terms(), best.counted[1], best.seating.rules
    played, times = contract_name(terms.contract), rules.multiplier(terms.contract)

    def value(terms: Terms = terms, rules: Options = rules) -> int:
        return scoring.work_out(terms, score.made, score.margin, None, rules).value

    for item in (each for each in score.items if each.name in _BONUSES):
        yield from _bonus_slips(item.name, item.value, score.value - item.value, times)
    template = "scored as a {used}, not a {contract}"
    for contract in rules.contracts:
        cause = Message(template, used=contract_name(contract), contract=played)
        yield Code.WRONG_MULTIPLIER, cause, value(attrs.evolve(terms, contract=contract))
    base, margin = (item.value for item in score.items[:2])
    yield Code.BASE_LEFT_OUT, Message("the contract's base was left out"), score.value - base
    if row.points is not None and row.oudlers is not None:
        yield from _count_slips(row.points, row.oudlers, terms, rules)
    template = "the {contract} was multiplied by {used}, not {times}"
    for used in range(1, 17):
        other = attrs.evolve(rules, multipliers=(used,) * len(rules.contracts), bases=None)
        cause = Message(template, contract=played, used=used, times=times)
        yield Code.WRONG_MULTIPLIER, cause, value(rules=other)
    yield Code.SIGNS_REVERSED, Message("the signs are the wrong way round"), -score.value
    yield Code.MARGIN_SIGN, Message("the margin was taken off, not added"), score.value - 2 * margin
    template = "it fits petit au bout for {side}, which the sheet does not record"
    for side in Side:
        if Fact.PETIT_AU_BOUT in row.unrecorded and terms.slam is not side.other:
            cause = Message(template, side=SIDE_NAMES[side])
            yield Code.UNRECORDED_BONUS, cause, value(attrs.evolve(terms, petit_au_bout=side))
    template = "it fits a {size} handful, which the sheet does not record"
    for handful in Handful if Fact.HANDFULS in row.unrecorded else ():
        more = attrs.evolve(terms, handfuls=(*terms.handfuls, handful))
        yield Code.UNRECORDED_BONUS, Message(template, size=spaced(handful.value)), value(more)


def _bonus_slips(name: str, worth: int, without: int, multiplier: int) -> Iterator[_Slip]:
    """Yield the slips in counting a bonus. *without* is the deal's value less its *worth*."""
    bonus, petit = _BONUSES[name], name == "petit-au-bout"
    cause = Message("{bonus} was counted for the wrong side", bonus=bonus)
    yield Code.PETIT_AU_BOUT_SIGN if petit else Code.WRONG_BONUS, cause, without - worth
    yield Code.WRONG_BONUS, Message("{bonus} was left out", bonus=bonus), without
    template = "{bonus} was not multiplied" if petit else "{bonus} was multiplied"
    paid = worth // multiplier if petit else worth * multiplier
    yield Code.WRONG_BONUS, Message(template, bonus=bonus), without + paid


def _count_slips(points: float, oudlers: int, terms: Terms, rules: Options) -> Iterator[_Slip]:
    def value(points: float, oudlers: int = oudlers) -> int:
        return scoring.work_out(terms, *scoring.result(points, oudlers), None, rules).value

    template = "scored against {used}, the target for {oudlers}, not {target}"
    for other, used in enumerate(TARGETS):
        cause = Message(template, used=used, oudlers=_oudlers(other), target=TARGETS[oudlers])
        yield Code.WRONG_TARGET, cause, value(points, other)
    cause = Message("the defence's points and oudlers were scored as the attack's")
    yield Code.WRONG_SIDE, cause, value(PACK_POINTS - points, 3 - oudlers)
    cause = Message("the defence's points were scored as the attack's")
    yield Code.WRONG_SIDE, cause, value(PACK_POINTS - points)
    for rounded in (points - 0.5, points + 0.5) if points % 1 else ():
        yield Code.HALF_POINT, Message("the half point goes to the winners"), value(rounded)


def working(row: Row, best: Candidate) -> str:
    """Show how the right score comes about."""
    if best.counted is None:
        return Message("The other scores put the deal's value at {value:+}.", value=best.value)
    facts, score = best.counted
    result = Message(
        "made by {margin}" if score.made else "failed by {margin}", margin=score.margin
    )
    if row.points is not None and row.oudlers is not None:
        template = "{points:g} points with {oudlers} need {target}, {result}"
        count = {"points": row.points, "oudlers": _oudlers(row.oudlers), "target": score.target}
        result = Message(template, result=result, **count)
    steps = Message(
        "{contract} (x{times}): {result}; {items}; value {value}",
        contract=contract_name(facts.contract),
        times=best.seating.rules.multiplier(facts.contract),
        result=result,
        items=_listed((spaced(item.name), item.value) for item in score.items),
        value=figure(score.value),
    )
    return sentence(steps)


def _oudlers(count: int) -> str:
    return counted("{count} oudler", "{count} oudlers", count)


def _scale(written: str, flat: bool) -> Scheme:
    """Return the scheme with these multipliers, or these *flat* bases. Five include a pousse."""
    numbers = list(map(int, written.split("/")))
    options: dict[str, object] = {}
    if len(numbers) == len(Contract):
        options["contracts"] = list(map(str, Contract))
        written = Message("{scale} with a pousse", scale=written)
    if not flat:
        options["multipliers"] = numbers
        return Scheme(Message("multipliers {scale}", scale=written), options)
    options |= {"multipliers": [1] * len(numbers), "bases": numbers}
    return Scheme(Message("flat bases {scale}, plus the margin", scale=written), options)


def _rounding(rounding: Rounding) -> Scheme:
    what, how, unit = rounding.value.split("-")
    what = Message("the margin" if what == "margin" else "the value")
    up = how == "up"
    template = "{what} rounded up to {unit}" if up else "{what} rounded to the nearest {unit}"
    return Scheme(Message(template, what=what, unit=unit), {"rounding": rounding.value})


_MULTIPLIERS: Final = "1/2/4/8 1/2/4/5 1/2/3/4 1/2/4/8/12 1/2/4/8/16 1/2/3/4/6 1/2/3/4/5"
_FLAT_BASES: Final = (
    "10/20/40/80 20/40/80/160 10/40/80/160 20/80/160/320 10/20/40/80/160 20/40/80/160/320"
)

_SCHEMES: Final = (
    *(_scale(scale, flat=False) for scale in _MULTIPLIERS.split()),
    *(_scale(scale, flat=True) for scale in _FLAT_BASES.split()),
    *(_rounding(each) for each in Rounding if each is not Rounding.NONE),
    Scheme(Message("handfuls of 20/40/60"), {"handful_values": [20, 40, 60]}),
    Scheme(Message("handfuls of 10/20/40"), {"handful_values": [10, 20, 40]}),
    Scheme(Message("a flat 10 for petit au bout"), {"petit_au_bout": "flat"}),
    Scheme(Message("an equal split between taker and partner"), {"split": "equal"}),
    *(
        Scheme(
            Message("a misère of {value} {how}", value=value, how=how),
            {"misere": payment} if value == 10 else {"misere": payment, "misere_value": value},
        )
        for value in (10, 20, 30)
        for payment, how in (
            ("each-pays", Message("from each other player")),
            ("to-side", Message("to the declarer's side")),
            ("to-winners", Message("to the side that wins")),
            ("each-pays-multiplied", Message("times the multiplier, from each other player")),
            ("to-side-multiplied", Message("times the multiplier, to the declarer's side")),
        )
    ),
)

# If a club has both a scale and a rounding, neither alone may explain a single deal.
_PAIRS: Final = tuple(
    Scheme(joined("; ", (scale.name, rounding.name)), scale.options | rounding.options)
    for scale in _SCHEMES
    for rounding in _SCHEMES
    if "multipliers" in scale.options and "rounding" in rounding.options
)


class _Trial(NamedTuple):
    """A scheme that explains some faults, and the sample judged again under it."""

    gain: float
    scheme: Scheme
    club: Club
    sample: _Sample


def house_schemes(findings: list[Finding], club: Club) -> tuple[list[Scheme], Options]:
    """Return the house schemes that a sheet seems to follow, and the rules that include them.

    The scheme that explains most faults is taken first, and the search goes on under it.
    """
    played = [each for each in findings if each.check not in (Check.SUM, Check.PASSED, Check.ADDED)]
    faults = [finding for finding in played if finding.wrong]
    if len(faults) < 2 and not any(each.row.miseres or each.row.petit_chelem for each in faults):
        return [], club.rules
    sample: _Sample = []
    for part in (faults, [finding for finding in played if not finding.wrong]):
        picked = part[:: math.ceil(len(part) / _SAMPLE) or 1]
        sample += [(finding, len(part) / len(picked)) for finding in picked]
    chosen: list[Scheme] = []
    while trials := list(_trials(sample, club, chosen, many=4 * len(faults) >= len(played))):
        _, scheme, club, sample = max(trials, key=lambda trial: trial.gain)
        chosen.append(scheme)
    return chosen, club.rules


def _fewest(scheme: Scheme, explained: list[Finding]) -> int:
    """Return how many faults a scheme must explain. One will do if the sheet records the bonus."""
    recorded = "misere" in scheme.options and any(each.row.miseres for each in explained)
    if recorded or "petit_chelem" in scheme.options:
        return 1
    return 2 if "handful_values" in scheme.options else _FEWEST_EXPLAINED


def _petit_chelems(faults: list[Finding]) -> Iterator[Scheme]:
    """Yield a scheme for each round sum that seems to have been paid for a petit chelem."""
    paid = set()
    for each in (each for each in faults if each.row.petit_chelem):
        if isinstance(each.candidate, Candidate) and (value := written_value(each)) is not None:
            paid.add(abs(value - each.candidate.value))
    for bonus in sorted(each for each in paid if not each % _BONUS_UNIT):
        yield Scheme(Message("a petit chelem of {bonus}", bonus=bonus), {"petit_chelem": bonus})


def _trials(sample: _Sample, club: Club, chosen: list[Scheme], *, many: bool) -> Iterator[_Trial]:
    """Yield each further scheme that explains at least three faults for each one that it adds.

    *many* says that a quarter of the sheet's deals or more are wrong.
    """
    # No scheme explains scores that do not sum to zero.
    faults = [each for each, _ in sample if each.wrong and not sum(each.found.values())]
    exact = sum(each.check is Check.EXACT for each in faults)
    pairs = _PAIRS if many and exact >= _FEWEST_EXPLAINED else ()
    chelems = () if petit_chelem_value(club.rules) else _petit_chelems(faults)
    for scheme in (*_SCHEMES, *chelems, *pairs):
        evidence = [each for each in faults if _is_evidence(each, scheme, many)]
        taken = any(scheme.options.keys() & other.options.keys() for other in chosen)
        if taken or len(evidence) < _fewest(scheme, evidence):
            continue
        try:
            house = club._replace(rules=house_rules(club.rules, **scheme.options))
        except TarotError:
            continue
        explained = [each for each in evidence if not judge(each.row, each.found, house).wrong]
        # With so many pairs to try, one could fit a few faults by chance.
        by_chance = scheme in pairs and 2 * len(explained) <= len(evidence)
        if by_chance or len(explained) < _fewest(scheme, explained):
            continue
        after = [(judge(each.row, each.found, house), weight) for each, weight in sample]
        both = zip(sample, after, strict=True)
        changes = [weight * (old.wrong - new.wrong) for (old, weight), (new, _) in both]
        mended, spoilt = sum(c for c in changes if c > 0), -sum(c for c in changes if c < 0)
        if 3 * spoilt <= mended:
            yield _Trial(mended - spoilt, scheme, house, after)


def _is_evidence(fault: Finding, scheme: Scheme, many: bool) -> bool:
    """Say whether it would be more than chance for *scheme* to explain this *fault*."""
    if "handful_values" in scheme.options and fault.check is Check.EXACT:
        return bool(fault.row.handfuls)
    if "misere" in scheme.options:
        hidden = scheme.options["misere"] in _EACH_PAYS and not fault.code
        return bool(fault.row.miseres) or (hidden and written_value(fault) is None)
    if "split" in scheme.options or fault.check is Check.EXACT or fault.code == Code.IMPOSSIBLE:
        return True
    # Without a count, other multipliers can explain almost any value.
    return many and fault.code == Code.UNREACHABLE and "multipliers" in scheme.options
