"""House schemes, which explain many faults of a sheet at once."""

import functools
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from tarot.errors import TarotError
from tarot.games.french import (
    Contract,
    MiserePayment,
    Rounding,
)
from tarot.messages import Message, joined
from tarot.sheets import deals
from tarot.sheets.deals import Finding
from tarot.sheets.diagnosis import BONUS_UNIT, EACH_PAYS
from tarot.sheets.report import Check
from tarot.sheets.seatings import Club
from tarot.sheets.settings import house_rules, petit_chelem_value

FEWEST_EXPLAINED: Final = 3

_SAMPLE: Final = 40
_WITH_POUSSE: Final = [contract.value for contract in Contract]


class Scheme(NamedTuple):
    """A house rule: what to call it, and its options."""

    name: str
    options: dict[str, Any]


def _scale(numbers: list[int]) -> str:
    scale = "/".join(map(str, numbers))
    return Message("{scale} with a pousse", scale=scale) if len(numbers) == 5 else scale


def _rounding(rounding: Rounding) -> str:
    what, how, unit = rounding.value.split("-")
    template = (
        "{what} rounded up to {unit}" if how == "up" else "{what} rounded to the nearest {unit}"
    )
    return Message(
        template, what=Message("the margin" if what == "margin" else "the value"), unit=unit
    )


def _contracts(numbers: list[int]) -> dict[str, Any]:
    return {"contracts": _WITH_POUSSE} if len(numbers) == 5 else {}


_MULTIPLIERS: Final = (
    [1, 2, 4, 8],
    [1, 2, 4, 5],
    [1, 2, 3, 4],
    [1, 2, 4, 8, 12],
    [1, 2, 4, 8, 16],
    [1, 2, 3, 4, 6],
    [1, 2, 3, 4, 5],
)
_FLAT_BASES: Final = (
    [10, 20, 40, 80],
    [20, 40, 80, 160],
    [10, 40, 80, 160],
    [20, 80, 160, 320],
    [10, 20, 40, 80, 160],
    [20, 40, 80, 160, 320],
)

SCHEMES: Final = (
    *(
        Scheme(
            Message("multipliers {scale}", scale=_scale(scale)),
            {**_contracts(scale), "multipliers": scale},
        )
        for scale in _MULTIPLIERS
    ),
    *(
        Scheme(
            Message("flat bases {scale}, plus the margin", scale=_scale(scale)),
            {**_contracts(scale), "multipliers": [1] * len(scale), "bases": scale},
        )
        for scale in _FLAT_BASES
    ),
    *(
        Scheme(_rounding(rounding), {"rounding": rounding.value})
        for rounding in Rounding
        if rounding is not Rounding.NONE
    ),
    Scheme(Message("handfuls of 20/40/60"), {"handful_values": [20, 40, 60]}),
    Scheme(Message("handfuls of 10/20/40"), {"handful_values": [10, 20, 40]}),
    Scheme(Message("a flat 10 for petit au bout"), {"petit_au_bout": "flat"}),
    Scheme(Message("an equal split between taker and partner"), {"split": "equal"}),
    *(
        Scheme(
            Message("a misère of {value} {how}", value=value, how=how),
            {"misere": payment} | ({"misere_value": value} if value != 10 else {}),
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

# Together, a scale and a rounding can leave no deal that either would mend alone.
_PAIRS: Final = tuple(
    Scheme(joined("; ", (scale.name, rounding.name)), scale.options | rounding.options)
    for scale in SCHEMES
    for rounding in SCHEMES
    if "multipliers" in scale.options and "rounding" in rounding.options
)


def detect(findings: list[Finding], club: Club) -> tuple[list[Scheme], Club]:
    """Return the house rules that the sheet seems to follow, and the club that plays them."""
    faults = [finding for finding in findings if finding.wrong]
    if len(faults) < 2 and not any(each.row.miseres or each.row.petit_chelem for each in faults):
        return [], club
    sound = [finding for finding in findings if not finding.wrong]
    # Each deal of the sample stands for so many of the sheet's.
    sample = [(each, weight) for part in (faults, sound) for each, weight in _sample(part)]
    flood = len(faults) * 4 >= len(findings)
    chosen: list[Scheme] = []
    while trials := list(_trials(sample, club, chosen, flood=flood)):
        _, scheme, club, sample = max(trials, key=lambda trial: trial[0])
        chosen.append(scheme)
    return chosen, club


def _fewest(scheme: Scheme, explained: list[Finding]) -> int:
    """Return how many faults a scheme must mend. A bonus that is written down is no accident."""
    if "petit_chelem" in scheme.options:
        return 1
    if "misere" in scheme.options and any(each.row.miseres for each in explained):
        return 1
    return 2 if "handful_values" in scheme.options else FEWEST_EXPLAINED


def _petit_chelems(findings: Iterator[Finding], club: Club) -> Iterator[Scheme]:
    """Yield a scheme for each round sum that a recorded petit chelem was paid."""
    paid = {
        abs(value - each.reading.value)
        for each in findings
        if each.row.petit_chelem and each.reading and (value := each.written_value) is not None
    }
    for bonus in () if petit_chelem_value(club.rules) else sorted(paid):
        if bonus and not bonus % BONUS_UNIT:
            yield Scheme(Message("a petit chelem of {bonus}", bonus=bonus), {"petit_chelem": bonus})


def _sample(findings: list[Finding]) -> Iterator[tuple[Finding, float]]:
    picked = findings[:: -(-len(findings) // _SAMPLE) or 1]
    return ((finding, len(findings) / len(picked)) for finding in picked)


_Sample = list[tuple[Finding, float]]


def _trials(
    sample: _Sample, club: Club, chosen: list[Scheme], *, flood: bool
) -> Iterator[tuple[float, Scheme, Club, _Sample]]:
    """Yield each further scheme that mends several deals and spoils next to none."""
    exact = sum(each.wrong and each.check is Check.EXACT for each, _ in sample)
    pairs = _PAIRS if flood and exact >= FEWEST_EXPLAINED else ()
    faults = (each for each, _ in sample if each.wrong)
    for scheme in (*SCHEMES, *_petit_chelems(faults, club), *pairs):
        if any(scheme.options.keys() & other.options.keys() for other in chosen):
            continue
        evidence = [each for each, _ in sample if each.wrong and _bears(each, scheme, flood)]
        if len(evidence) < _fewest(scheme, evidence):
            continue
        try:
            house = club._replace(rules=house_rules(club.rules, **scheme.options))
        except TarotError:
            continue
        judge = functools.partial(deals.judge, club=house)
        explained = [each for each in evidence if not judge(each.row, each.found).wrong]
        fewest = _fewest(scheme, explained)
        # With so many pairs to try, one could fit a few faults by chance.
        if len(explained) < fewest or (scheme in pairs and 2 * len(explained) <= len(evidence)):
            continue
        after = [(judge(each.row, each.found), weight) for each, weight in sample]
        changes = [
            weight * (old.wrong - new.wrong)
            for (old, weight), (new, _) in zip(sample, after, strict=True)
        ]
        mended, spoilt = sum(c for c in changes if c > 0), -sum(c for c in changes if c < 0)
        if spoilt * 3 <= mended:
            yield mended - spoilt, scheme, house, after


def _bears(fault: Finding, scheme: Scheme, flood: bool) -> bool:
    """Say whether mending *fault* would count for *scheme*, and not be an accident."""
    if "handful_values" in scheme.options and fault.check is Check.EXACT:
        return bool(fault.row.handfuls)
    if "misere" in scheme.options:
        if fault.row.miseres:
            return True
        each_pays = MiserePayment(scheme.options["misere"]) in EACH_PAYS
        balanced = not fault.code and not sum(fault.found.values())
        return each_pays and balanced and fault.written_value is None
    if "split" in scheme.options or fault.check is Check.EXACT or fault.code == "impossible":
        return True
    # With no count, a loose scale would excuse any value at all.
    return flood and fault.code == "unreachable" and "multipliers" in scheme.options
