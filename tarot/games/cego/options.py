"""The pack of Cego, what can be bid, and the options of a table."""

from functools import cached_property
from typing import Final

import attrs

from tarot._support.enums import Term
from tarot.cards import SUIT_CARDS, CardSet
from tarot.tricks.names import PIPS, CardNamer
from tarot.tricks.options import FixedTable
from tarot.tricks.packs import COURT_VALUES, fool_high
from tarot.words import Words, spaced

PLAYERS: Final = 4
HAND_SIZE: Final = 11
BLIND_SIZE: Final = 10

PACK: Final = fool_high(pips=4)
BLANKS: Final = (PACK.cards & SUIT_CARDS) - CardSet(COURT_VALUES)

NAMES: Final = CardNamer(
    PACK,
    trumps=("Gstieß", "Geiß (1)", *(f"Trumpf {number}" for number in range(2, 21)), "Mond (21)"),
    suits=("Pik", "Herz", "Karo", "Kreuz"),
    ranks=("1", *PIPS, "Bube", "Reiter", "Dame", "König"),
    pattern="{suit}-{rank}",
    courts="B R D K",
)


class Contract(Term):
    """A contract, and the move that bids it. They are listed from the lowest up."""

    RAEUBER = "raeuber"
    """Everyone for himself, avoiding points."""
    CEGO = "cego"
    """Keep any two cards, and take the blind. The first rung of the ladder."""
    HALBE = "halbe"
    """Keep a blank, which is shown, and any other card."""
    EINE = "eine"
    """Keep any one card."""
    EINE_LEERE = "eine-leere"
    """Keep a blank, which is shown."""
    ZWEI_LEERE = "zwei-leere"
    """Keep two blanks of one suit, which are shown, and give up the lowest trump."""
    ZWEI_VERSCHIEDENE = "zwei-verschiedene"
    """Keep two blanks of different suits, which are shown, and give up the highest trump."""
    KLEINER_MANN = "kleiner-mann"
    """Keep the 1, and lead it. The last rung."""
    BETTEL = "bettel"
    """Win no trick."""
    PICCOLO = "piccolo"
    """Win exactly one trick."""
    SOLO = "solo"
    """Play the hand as dealt."""
    ULTIMO = "ultimo"
    """Win the last trick with the 1."""

    @cached_property
    def rung(self) -> int:
        """Its place on the ladder, from 1 to 7, which is also its factor; 0 for the others."""
        return LADDER.index(self) + 1 if self in LADDER else 0

    @cached_property
    def keeps(self) -> int:
        """How many of the cards dealt to him the taker keeps."""
        return _KEEPS_AND_SHOWS.get(self, (HAND_SIZE, 0))[0]

    @cached_property
    def shows(self) -> int:
        """How many of the kept cards the taker shows. He must lead to as many tricks."""
        return _KEEPS_AND_SHOWS.get(self, (HAND_SIZE, 0))[1]


_KEEPS_AND_SHOWS: Final = {
    Contract.CEGO: (2, 0),
    Contract.HALBE: (2, 1),
    Contract.EINE: (1, 0),
    Contract.EINE_LEERE: (1, 1),
    Contract.ZWEI_LEERE: (2, 2),
    Contract.ZWEI_VERSCHIEDENE: (2, 2),
    Contract.KLEINER_MANN: (1, 1),
}
LADDER: Final = tuple(_KEEPS_AND_SHOWS)
# The contracts that are won with 40 points.
FOR_POINTS: Final = (*LADDER, Contract.SOLO)


class Claim(Term):
    """A bid that takes a contract of the ladder without naming it."""

    GEGENSOLO = "gegensolo"
    """Take the blind against a player who has said Solo."""
    SELBER = "selber"
    """Keep the rung that a challenger has just named."""


class Ledger(Term):
    """How the value of a deal is scored."""

    EACH_PAYS = "each-pays"
    """The taker wins it from each other player, or pays it, so the scores sum to zero."""
    TAKER_ONLY = "taker-only"
    """Only the taker, or a loser of Räuber, scores it."""


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Cego."""

    _TABLE = "Cego", PLAYERS, PACK, HAND_SIZE

    players: int = PLAYERS
    """Always 4. In a match of five, the dealer sits out."""
    ledger: Ledger = Ledger.EACH_PAYS
    ultimo_over_solo: bool = True
    """Whether Ultimo may still be bid once Solo has been."""
    raeuber: bool = True
    """Whether a forehand whom nobody challenges may choose Räuber."""


GAME_WORDS: Final = Words(
    title="Cego",
    talon="Blind",
    terms={
        **spaced(*Contract, capitals=True),
        "raeuber": "Räuber",
        "eine-leere": "Eine Leere",
        "zwei-leere": "Zwei Leere",
        "zwei-verschiedene": "Zwei Verschiedene",
        "kleiner-mann": "Kleiner Mann",
    },
    moves={
        "gegensolo": ("Gegensolo: play against the Solo", "{player} bid Gegensolo"),
        "selber": ("Selber: hold the bid", "{player} held the bid"),
    },
)
