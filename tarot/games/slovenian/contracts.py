"""What can be bid and announced, and what each is worth."""

from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.tricks import announcing


@final
class Contract(Term):
    """A contract, and the move that bids it. They are listed from the lowest up."""

    KLOP = "klop"
    """Everyone for himself, avoiding points."""
    TRI = "tri"
    """Three."""
    DVA = "dva"
    """Two."""
    ENA = "ena"
    """One."""
    SOLO_TRI = "solo-tri"
    SOLO_DVA = "solo-dva"
    SOLO_ENA = "solo-ena"
    BERAC = "berač"
    """Beggar."""
    SOLO_BREZ = "solo-brez"
    """Solo without the talon."""
    ODPRTI_BERAC = "odprti-berač"
    """Open beggar."""
    BARVNI_VALAT = "barvni-valat"
    """Colour valat."""
    VALAT = "valat"

    @property
    def level(self) -> int:
        """Its rank in the auction, from 1 to 12."""
        return _LEVELS[self]

    @property
    def worth(self) -> int:
        """What it wins or loses, before any difference, bonus or double."""
        return _WORTH[self.level - 1]

    @property
    def exchange(self) -> int:
        """How many cards the taker exchanges. Only where he does are there bonuses."""
        return _EXCHANGE.get(self, 0)


_LEVELS: Final = {contract: level for level, contract in enumerate(Contract, 1)}
_WORTH: Final = (70, 10, 20, 30, 40, 50, 60, 70, 80, 90, 125, 500)

_CALLING: Final = (Contract.TRI, Contract.DVA, Contract.ENA)
SOLOS: Final = (Contract.SOLO_TRI, Contract.SOLO_DVA, Contract.SOLO_ENA)
BEGGARS: Final = (Contract.BERAC, Contract.ODPRTI_BERAC)
VALATS: Final = (Contract.BARVNI_VALAT, Contract.VALAT)
NEGATIVE: Final = (Contract.KLOP, *BEGGARS)
# Those won with 36 points. They are also those in which losing the Mond costs.
FOR_POINTS: Final = (*_CALLING, *SOLOS, Contract.SOLO_BREZ)

_EXCHANGE: Final = dict(zip((*_CALLING, *SOLOS), (3, 2, 1) * 2, strict=True))


def calls_king(contract: Contract, players: int) -> bool:
    """Say whether the taker of *contract* calls a partner."""
    return players == 4 and contract in _CALLING


@final
class Bonus(Term):
    """What can be announced and doubled."""

    IGRA = "igra"
    """The game itself, which needs no announcing."""
    TRULA = "trula"
    """Taking the Škis, the Mond and the Pagat."""
    KRALJI = "kralji"
    """Taking the four kings."""
    KRALJ_ULTIMO = "kralj-ultimo"
    """Taking the last trick with the called king in it."""
    PAGAT_ULTIMO = "pagat-ultimo"
    """Winning the last trick with the Pagat."""
    VALAT = "valat"
    """Taking every trick."""


# Announced, each is worth twice as much.
SILENT_WORTH: Final = {
    Bonus.TRULA: 10,
    Bonus.KRALJI: 10,
    Bonus.KRALJ_ULTIMO: 10,
    Bonus.PAGAT_ULTIMO: 25,
    Bonus.VALAT: 250,
}


def bonuses(contract: Contract, players: int) -> tuple[Bonus, ...]:
    """Return the bonuses that can be won in *contract*."""
    if not contract.exchange:
        return ()
    called = calls_king(contract, players)
    return tuple(bonus for bonus in SILENT_WORTH if called or bonus is not Bonus.KRALJ_ULTIMO)


@final
class Kontra(Term):
    """The doubles, each the answer to the one before."""

    KONTRA = "kontra"
    REKONTRA = "rekontra"
    SUBKONTRA = "subkontra"
    MORDKONTRA = "mordkontra"


@final
@attrs.frozen
class Pledge(announcing.Pledge):
    """The game or an announced bonus, with who said it and who has doubled it."""

    bonus: Bonus

    # Redeclaring a field moves it to the end, so the others follow it.
    seat: int
    """The seat that announced it; for the game, the taker."""
    doubled_by: tuple[int, ...] = ()
    """The seats that have doubled it, in order."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
