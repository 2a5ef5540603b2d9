"""The figures of a duel, worked out from sums that are exact in any order."""

import math
from collections import Counter
from typing import Any, Final, TypeAlias, final

import attrs

# Integer totals by name: "deals", "void", "gain", "squares", and each role's "games" and "gain".
Sums: TypeAlias = Counter[str | tuple[str, str]]

ROLES: Final = ("attack", "defence", "neither")

_Z: Final = 1.959964
_FEW_DEALS: Final = {2: 12.7062, 3: 4.3027, 4: 3.1824, 5: 2.7764, 6: 2.5706}


@final
@attrs.frozen(kw_only=True)
class Part:
    """The games in which the candidate had one role."""

    games: int
    """How many there were. A deal gives one game for each seat."""
    gain: float
    """What they add to :attr:`Result.mean`."""


@final
@attrs.frozen(kw_only=True)
class Result:
    """What :func:`duel` found. ``str`` gives it in words.

    The gains of the three parts add up to the mean. The parts are ``None`` in a game whose views
    have no ``side_of``.
    """

    mean: float
    """The points a deal that the candidate gains over the baseline, in the same seat."""
    interval: tuple[float, float]
    """The 95% bounds of the mean; infinite after a single deal."""
    deals: int
    """How many deals there were, void ones included."""
    void: int
    """How many of them were void wherever the candidate sat, and without it."""
    attack: Part | None
    """The candidate's games as the taker or the taker's partner."""
    defence: Part | None
    """Its games as a defender."""
    neither: Part | None
    """Its games that were void. It gains there what the baseline lost by playing."""

    @property
    def played(self) -> int:
        """How many deals were not :attr:`void`."""
        return self.deals - self.void

    def to_data(self) -> dict[str, Any]:
        """Return the result as JSON values, with ``None`` for an infinite bound."""
        bounds = [bound if math.isfinite(bound) else None for bound in self.interval]
        return attrs.asdict(self) | {"interval": bounds, "played": self.played}

    def __str__(self) -> str:
        low, high = self.interval
        lines = [f"{self.mean:+.2f} points a deal (95% interval {low:+.2f} to {high:+.2f})"]
        parts = {"attack": self.attack, "defence": self.defence, "neither": self.neither}
        for role, part in parts.items():
            if part is not None:
                lines.append(f"  {role:8}{part.gain:+9.2f}  from {_some(part.games, 'game')}")
        lines.append(f"{_some(self.deals, 'deal')}: {self.played:,} played, {self.void:,} void")
        return "\n".join(lines)


def summarise(sums: Sums, players: int) -> Result:
    """Return the result that *sums* come to."""
    deals, games = sums["deals"], sums["deals"] * players
    mean, margin = sums["gain"] / games, math.inf
    if deals > 1:
        # The seats of a deal share its cards, so it is the deals that are independent.
        variance = (deals * sums["squares"] - sums["gain"] ** 2) / (deals * (deals - 1))
        margin = _student(deals) * math.sqrt(variance / deals) / players
    sided = any(sums[role, "games"] for role in ROLES)
    attack, defence, neither = (
        Part(games=sums[role, "games"], gain=sums[role, "gain"] / games) if sided else None
        for role in ROLES
    )
    return Result(
        mean=mean,
        interval=(mean - margin, mean + margin),
        deals=deals,
        void=sums["void"],
        attack=attack,
        defence=defence,
        neither=neither,
    )


def _student(deals: int) -> float:
    """Return the 97.5% point of Student's t: from a table, then by its series around the normal."""
    terms = (_Z, 2.372271, 2.822499, 2.555850, 1.589534)
    series: float = sum(term / (deals - 1) ** power for power, term in enumerate(terms))
    return _FEW_DEALS.get(deals, series)


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
