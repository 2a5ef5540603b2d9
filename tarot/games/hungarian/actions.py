"""The moves of Hungarian Tarokk, and their text."""

from typing import Final, TypeAlias

from tarot.cards import Card
from tarot.games.hungarian.announcing import WORDS, Word
from tarot.games.hungarian.auction import BIDS
from tarot.games.hungarian.moves import CALLABLE, NEVER_DISCARDED
from tarot.games.hungarian.options import PACK
from tarot.games.hungarian.terms import Bid, Report, ThrowIn
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard
from tarot.tricks.vocabulary import Vocabulary

Move: TypeAlias = Bid | Discard | Report | ThrowIn | Call | Word | Card

ALL_MOVES: Final[tuple[Move, ...]] = (
    *BIDS,
    *(DISCARDS[card] for card in PACK.cards - NEVER_DISCARDED),
    *Report,
    *ThrowIn,
    *(CALLS[card] for card in CALLABLE),
    *(word for word in WORDS if word is not PASS),
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Hungarian Tarokk",
    lambda: (*ALL_MOVES, *(kind[card] for kind in (CALLS, DISCARDS) for card in PACK.cards)),
    "a card (HK, T20, EX), pass, harom, tartom, discard HJ, tiszta, call T20, announce trull "
    "or kontra jatek",
)
