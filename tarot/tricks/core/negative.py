"""Trick play in a contract whose players try to lose. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.tricks.core.policy import PlayPolicy

_PAGAT: Final = 1 << 1


@final
class NegativePolicy(PlayPolicy):
    """Beat the best card if you can, and keep the Pagat until it is your last trump."""

    def __init__(self, strength: bytes) -> None:
        super().__init__(strength, must_beat=True)

    def playable(
        self, trumps: i64, suits: i64, seat: i64, led: i64, best: i64, tabled: i64, number: i64
    ) -> tuple[i64, i64]:
        """Return the part of a hand that may be played to a trick."""
        if trumps != _PAGAT:
            trumps &= ~_PAGAT
        return super().playable(trumps, suits, seat, led, best, tabled, number)
