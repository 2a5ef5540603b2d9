"""House schemes that could explain many faults at once."""

import functools
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from tarot import variants
from tarot.errors import TarotError
from tarot.games.french import Contract, Rounding
from tarot.sheets.judging import deal, slips
from tarot.sheets.judging.deal import Finding
from tarot.sheets.judging.seating import Club
from tarot.sheets.report import Check

FEWEST_EXPLAINED: Final = 3

_SAMPLE: Final = 40
_WITH_POUSSE: Final = [contract.value for contract in Contract]


class Scheme(NamedTuple):
    """A house rule: what to call it, and its options."""

    name: str
    options: dict[str, Any]


def _scale(numbers: list[int]) -> str:
    return "/".join(map(str, numbers)) + (" with a pousse" if len(numbers) == 5 else "")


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
        Scheme(f"multipliers {_scale(scale)}", {**_contracts(scale), "multipliers": scale})
        for scale in _MULTIPLIERS
    ),
    *(
        Scheme(
            f"flat bases {_scale(scale)}, plus the margin",
            {**_contracts(scale), "multipliers": [1] * len(scale), "bases": scale},
        )
        for scale in _FLAT_BASES
    ),
    *(
        Scheme(
            "the {} rounded {} {}".format(*rounding.value.split("-"))
            .replace("nearest", "to the nearest")
            .replace("up", "up to"),
            {"rounding": rounding.value},
        )
        for rounding in Rounding
        if rounding is not Rounding.NONE
    ),
    Scheme("handfuls of 20/40/60", {"handful_values": [20, 40, 60]}),
    Scheme("handfuls of 10/20/40", {"handful_values": [10, 20, 40]}),
    Scheme("a flat 10 for petit au bout", {"petit_au_bout": "flat"}),
    Scheme("an equal split between taker and partner", {"split": "equal"}),
    Scheme("a misère of 10 from each other player", {"misere": "each-pays"}),
    Scheme("a misère of 20 from each other player", {"misere": "each-pays", "misere_value": 20}),
    Scheme("a misère of 10 to the declarer's side", {"misere": "to-side"}),
)

# Together, a scale and a rounding can leave no deal that either would mend alone.
_PAIRS: Final = tuple(
    Scheme(f"{scale.name}; {rounding.name}", scale.options | rounding.options)
    for scale in SCHEMES
    for rounding in SCHEMES
    if "multipliers" in scale.options and "rounding" in rounding.options
)


def detect(findings: list[Finding], club: Club) -> tuple[list[Scheme], Club]:
    """Return the house rules that the sheet seems to follow, and the club that plays them."""
    faults = [finding for finding in findings if finding.wrong]
    if len(faults) < _fewest(faults):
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


def _fewest(faults: list[Finding]) -> int:
    """Return how many faults a scheme must mend. A misère that is written down is no accident."""
    return 1 if any(each.row.miseres for each in faults) else FEWEST_EXPLAINED


def _sample(findings: list[Finding]) -> Iterator[tuple[Finding, float]]:
    picked = findings[:: -(-len(findings) // _SAMPLE) or 1]
    return ((finding, len(findings) / len(picked)) for finding in picked)


_Sample = list[tuple[Finding, float]]


def _trials(
    sample: _Sample, club: Club, chosen: list[Scheme], *, flood: bool
) -> Iterator[tuple[float, Scheme, Club, _Sample]]:
    """Yield each further scheme that mends several deals and spoils next to none."""
    counted = sum(each.wrong and each.check is Check.EXACT for each, _ in sample)
    pairs = _PAIRS if flood and counted >= FEWEST_EXPLAINED else ()
    for scheme in SCHEMES + pairs:
        if any(scheme.options.keys() & other.options.keys() for other in chosen):
            continue
        try:
            house = club._replace(rules=variants.configure(club.rules, scheme.options))  # type: ignore[type-var]
        except TarotError:
            continue
        judge = functools.partial(deal.judge, club=house)
        evidence = [each for each, _ in sample if each.wrong and _bears(each, scheme, club, flood)]
        explained = [each for each in evidence if not judge(each.row, each.found).wrong]
        fewest = _fewest(explained) if "misere" in scheme.options else FEWEST_EXPLAINED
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


def _bears(fault: Finding, scheme: Scheme, club: Club, flood: bool) -> bool:
    """Say whether mending *fault* would count for *scheme*, and not be an accident."""
    if "misere" in scheme.options:
        if fault.row.miseres:
            return True
        out_of_shape = slips.name_slip(fault, club)[0] in ("misere", "wrong-shape")
        return scheme.options["misere"] == "each-pays" and not fault.code and out_of_shape
    if "split" in scheme.options or fault.check is Check.EXACT or fault.code == "impossible":
        return True
    # With no count, a loose scale would excuse any value at all.
    return flood and fault.code == "unreachable" and "multipliers" in scheme.options
