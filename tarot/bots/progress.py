"""What training reports."""

from typing import final

import attrs

from tarot.messages import Voice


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

    def describe(self, *, language: str = "en") -> str:
        """Tell it in a line."""
        say = Voice(language)
        parts = [
            say("{minutes:6.1f} min {deals:11,} deals", minutes=self.minutes, deals=self.deals)
        ]
        if self.made is not None:
            parts.append(say("makes {share:.0%} of its contracts", share=self.made))
        if self.void:
            parts.append(say("throws in {share:.0%} of the deals", share=self.void))
        return ", ".join(parts)

    def __str__(self) -> str:
        return self.describe()
