"""The moves of Scarto, and their text."""

from typing import Final, TypeAlias

from tarot.cards import Card
from tarot.games.scarto.moves import NEVER_DISCARDED
from tarot.games.scarto.options import PACK
from tarot.tricks.types import DISCARDS, Discard
from tarot.tricks.vocabulary import Vocabulary

Move: TypeAlias = Discard | Card

ALL_MOVES: Final[tuple[Move, ...]] = (
    *(DISCARDS[card] for card in PACK.cards - NEVER_DISCARDED),
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Scarto", lambda: (*DISCARDS.values(), *PACK.cards), "a card (HK, T20, EX) or discard H2"
)
