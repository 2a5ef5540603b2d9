"""What is said in the round in which players announce bonuses and double each other."""

import functools
from typing import final

import attrs

from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.messages import Phrase, Refusal, Voice


@final
@attrs.frozen
class Announce(Phrase):
    """Promise to win a *bonus*, which is then worth more."""

    bonus: Term

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"announce {self.bonus}"

    def _in_words(self, say: Voice) -> str:
        return say("announce {bonus}", bonus=self.bonus)


@final
@attrs.frozen
class Double(Phrase):
    """Double the game or an announced *bonus*; *word* is kontra, or one of the answers to it."""

    word: Term
    bonus: Term

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"{self.word} {self.bonus}"

    def _in_words(self, say: Voice) -> str:
        return say("{word} {bonus}", word=self.word, bonus=self.bonus)


@attrs.frozen
class Pledge:
    """The game or a bonus, as it stands in the round. A game narrows *bonus* to its own enum."""

    bonus: Term
    seat: int
    """The seat that announced it."""
    doubled_by: tuple[int, ...] = ()
    """The seats that have doubled it, in order."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    @property
    def factor(self) -> int:
        """What the doubles multiply it by."""
        return 1 << len(self.doubled_by)

    @property
    def last_speaker(self) -> int:
        """The seat that the next double would answer."""
        return self.doubled_by[-1] if self.doubled_by else self.seat


@functools.cache
def already_announced(bonus: Term) -> Refusal:
    """Return the refusal of a second announcement of *bonus*."""
    return Refusal("already-announced", "{bonus} has been announced already", bonus=bonus)
