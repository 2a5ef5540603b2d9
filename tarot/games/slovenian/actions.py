"""The moves of Slovenian Tarok, and their text."""

import functools
from collections.abc import Iterator
from typing import Final, TypeAlias, final

import attrs

from tarot._support.checks import check_count
from tarot.cards import Card
from tarot.games.slovenian.announcements import ANNOUNCES, DOUBLES
from tarot.games.slovenian.cards import PACK, TALON_SIZE
from tarot.games.slovenian.contracts import Bonus, Contract, bonuses
from tarot.games.slovenian.moves import NEVER_DISCARDED
from tarot.games.slovenian.options import Options
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.packs import KINGS
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard, Pass, Phrase
from tarot.tricks.vocabulary import Vocabulary


@final
@attrs.frozen
class Take(Phrase):
    """Take a *packet* of the talon. They are numbered from 1, from the top."""

    packet: int

    def __attrs_post_init__(self) -> None:
        check_count("packet", self.packet)

    def __str__(self) -> str:
        return f"take {self.packet}"


Move: TypeAlias = Pass | Contract | Call | Take | Discard | Announce | Double | Card

TAKES: Final = tuple(Take(packet) for packet in range(1, TALON_SIZE + 1))
KING_CALLS: Final = tuple(CALLS[king] for king in KINGS)


@functools.lru_cache(maxsize=32)
def all_moves(rules: Options) -> tuple[Move, ...]:
    """Return every move under *rules*, in the order of a deal."""
    words: list[Move] = []
    if rules.announcements:
        announced = bonuses(Contract.TRI, rules.players)
        words += [ANNOUNCES[bonus] for bonus in announced]
        words += [double for bonus in (Bonus.IGRA, *announced) for double in DOUBLES[bonus]]
    return (
        PASS,
        *rules.contracts,
        *(KING_CALLS if rules.players == 4 else ()),
        *TAKES,
        *(DISCARDS[card] for card in PACK.cards - NEVER_DISCARDED),
        *words,
        *PACK.cards,
    )


def _written() -> Iterator[Move]:
    yield from all_moves(Options())
    for card in PACK.cards:
        yield from (CALLS[card], DISCARDS[card])


VOCABULARY: Final = Vocabulary[Move](
    "Slovenian Tarok",
    _written,
    "a card of the 54 (HK, T21, EX), pass, a contract such as dva, call HK, take 1, discard H2, "
    "announce trula or kontra igra",
)
