"""The moves of Königrufen, and their text."""

from typing import Final, TypeAlias, final

import attrs

from tarot._support.checks import check_seat
from tarot._support.enums import Term
from tarot.cards import Card
from tarot.games.koenigrufen.contracts import Bonus, Contract, Kontra
from tarot.games.koenigrufen.moves import NEVER_DISCARDED
from tarot.games.koenigrufen.options import PACK, PLAYERS
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.packs import KINGS
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard, Pass, Phrase
from tarot.tricks.vocabulary import Vocabulary


@final
class Forehand(Term):
    """What only forehand may say in the auction."""

    VORHAND = "vorhand"
    """Open without naming a contract."""
    HOLD = "hold"
    """Take over the highest bid."""


@final
class FourthKing(Term):
    """The type of :data:`FOURTH_KING`."""

    FOURTH_KING = "call fourth king"


FOURTH_KING: Final = FourthKing.FOURTH_KING


@final
class Talon(Term):
    """What the taker does once both halves of the talon are shown."""

    FIRST_HALF = "take first half"
    SECOND_HALF = "take second half"
    GIVE_UP = "give up"
    """Pay without playing, as the called king lies there: *schleifen*."""


@final
@attrs.frozen
class Redouble(Phrase):
    """In a Piccolo or a Bettel, answer the kontra of the defender at *seat*."""

    seat: int

    def __attrs_post_init__(self) -> None:
        check_seat("seat", self.seat, PLAYERS)

    def __str__(self) -> str:
        return f"{Kontra.REKONTRA} seat {self.seat}"


Bid: TypeAlias = Pass | Forehand | Contract
Word: TypeAlias = Pass | Announce | Double | Redouble
Move: TypeAlias = Bid | Call | FourthKing | Talon | Discard | Word | Card

# Made once, as CALLS and DISCARDS are.
ANNOUNCES: Final[dict[Bonus, Announce]] = {
    bonus: Announce(bonus) for bonus in Bonus if bonus is not Bonus.GAME
}
DOUBLES: Final = {(word, bonus): Double(word, bonus) for bonus in Bonus for word in Kontra}
REDOUBLES: Final = tuple(map(Redouble, range(PLAYERS)))

ALL_MOVES: Final[tuple[Move, ...]] = (
    PASS,
    *Forehand,
    *Contract,
    *(CALLS[king] for king in KINGS),
    FOURTH_KING,
    *Talon,
    *(DISCARDS[card] for card in PACK.cards - NEVER_DISCARDED),
    *ANNOUNCES.values(),
    *DOUBLES.values(),
    *REDOUBLES,
    *PACK.cards,
)
ORDER: Final = {move: place for place, move in enumerate(ALL_MOVES)}

VOCABULARY: Final = Vocabulary[Move](
    "Königrufen",
    lambda: (*ALL_MOVES, *(moves[card] for moves in (CALLS, DISCARDS) for card in PACK.cards)),
    "a card (HK, T21, EX), pass, vorhand, dreier, call HK, take first half, discard H2, "
    "announce pagat or kontra game",
)
