"""The heuristic's numbers for each size of table."""

import functools
import tomllib
from importlib import resources
from typing import Any, NamedTuple

from tarot.bots.french.core.bidding import FEATURES
from tarot.bots.french.core.style import Style
from tarot.games.french import Contract


class Weights(NamedTuple):
    """How to play, how to value a hand, and the strength that each bid needs."""

    styles: tuple[Style, Style]
    hand: list[float]
    bids: dict[Contract, float]

    @classmethod
    def read(cls, data: dict[str, Any]) -> "Weights":
        """Read one table size's part of weights.toml."""
        return cls(
            (Style(data["attack"]), Style(data["defence"])),
            [data["hand"][feature] for feature in FEATURES],
            {contract: data["bids"][contract.value] for contract in Contract},
        )

    def bid(self, strength: float, allowed: tuple[Contract, ...]) -> Contract | None:
        """Return the highest *allowed* contract that a hand of this strength is good for."""
        return next((each for each in reversed(allowed) if strength >= self.bids[each]), None)


@functools.cache
def weights(players: int) -> Weights:
    """Return the numbers for this many players."""
    text = resources.files(__package__).joinpath("weights.toml").read_text(encoding="utf-8")
    return Weights.read(tomllib.loads(text)[str(players)])
