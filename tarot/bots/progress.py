"""What training reports."""

from typing import final

import attrs


@final
@attrs.frozen(kw_only=True)
class Progress:
    """How far training has come. ``str`` gives it on one line."""

    minutes: float
    """The CPU minutes spent, those of earlier runs included."""
    deals: int
    """The deals played out."""
    made: float | None
    """The share of contracts that it makes against itself, in 200 deals; ``None`` with none."""
    void: float
    """The share of those deals that were thrown in."""

    def __str__(self) -> str:
        made = "" if self.made is None else f", makes {self.made:.0%} of its contracts"
        void = f", throws in {self.void:.0%} of the deals" if self.void else ""
        return f"{self.minutes:6.1f} min {self.deals:11,} deals{made}{void}"
