"""The pack of Slovenian Tarok, what can be bid and announced, and the options of a table."""

import functools
from functools import cached_property
from typing import Final, final

import attrs

from tarot import tricks
from tarot._engine.options import formerly, options_repr
from tarot._support.checks import check_count, check_digits, check_fields
from tarot._support.enums import Term
from tarot._support.json_data import ADDED
from tarot.cards import Card
from tarot.errors import InvalidValueError, quote
from tarot.messages import Phrase, Voice
from tarot.tricks.names import ROMAN_NUMERALS, CardNamer
from tarot.tricks.packs import Pack, fool_high
from tarot.words import Words, spaced

PACK: Final = fool_high(pips=4)
PACK_POINTS: Final = 70
TALON_SIZE: Final = 6

SKIS: Final = Card.EXCUSE
MOND: Final = Card.TRUMP_21
PAGAT: Final = Card.TRUMP_1

_RANKS: Final = (
    *("as", "dvojka", "trojka", "štirica", "petica", "šestica", "sedmica", "osmica", "devetka"),
    *("desetka", "fant", "kaval", "dama", "kralj"),
)
NAMES: Final = CardNamer(
    PACK,
    trumps=("škis", "pagat", *ROMAN_NUMERALS[1:-1], "mond"),
    suits=("pikov", "srčev", "karin", "križev"),
    # A suit is named by an adjective, which agrees with the card: it takes -a for a feminine one.
    ranks=[f"a {rank}" if rank.endswith("a") else f" {rank}" for rank in _RANKS],
    pattern="{suit}{rank}",
    courts="F Kv D Kr",
    nouns=("pik", "srce", "karo", "križ"),
)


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

    @cached_property
    def level(self) -> int:
        """Its rank in the auction, from 1 to 12."""
        return _LEVELS[self]

    @cached_property
    def worth(self) -> int:
        """What it wins or loses, before any difference, bonus or double."""
        return _WORTH[self.level - 1]

    @cached_property
    def exchange(self) -> int:
        """How many cards the taker exchanges. Only where he does are there bonuses."""
        return _EXCHANGE.get(self, 0)


_LEVELS: Final = {contract: level for level, contract in enumerate(Contract, 1)}
_WORTH: Final = (70, 10, 20, 30, 40, 50, 60, 70, 80, 90, 125, 500)
_CALLING: Final = (Contract.TRI, Contract.DVA, Contract.ENA)
_SOLOS: Final = (Contract.SOLO_TRI, Contract.SOLO_DVA, Contract.SOLO_ENA)
BEGGARS: Final = (Contract.BERAC, Contract.ODPRTI_BERAC)
VALATS: Final = (Contract.BARVNI_VALAT, Contract.VALAT)
NEGATIVE: Final = (Contract.KLOP, *BEGGARS)
# Those won with 36 points. They are also those in which losing the Mond or the Škis costs.
FOR_POINTS: Final = (*_CALLING, *_SOLOS, Contract.SOLO_BREZ)

_EXCHANGE: Final = dict(zip((*_CALLING, *_SOLOS), (3, 2, 1) * 2, strict=True))


@functools.cache
def contracts_for(players: int) -> tuple[Contract, ...]:
    """Return the contracts of a table, lowest first."""
    return tuple(each for each in Contract if players == 4 or each not in _SOLOS)


def calls_king(contract: Contract, players: int) -> bool:
    """Say whether the taker of *contract* calls a partner."""
    return players == 4 and contract in _CALLING


@final
@attrs.frozen
class Take(Phrase):
    """Take a *packet* of the talon. They are numbered from 1, from the top."""

    packet: int

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_count("packet", self.packet)

    def __str__(self) -> str:
        return f"take {self.packet}"

    def _in_words(self, say: Voice) -> str:
        return say("take {packet}", packet=self.packet)


TAKES: Final = tuple(Take(packet) for packet in range(1, TALON_SIZE + 1))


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


@functools.cache
def bonuses(contract: Contract, players: int) -> tuple[Bonus, ...]:
    """Return the bonuses that can be won in *contract*."""
    if not contract.exchange:
        return ()
    called = calls_king(contract, players)
    return tuple(bonus for bonus in SILENT_WORTH if called or bonus is not Bonus.KRALJ_ULTIMO)


class Kontra(Term):
    """The doubles, each the answer to the one before."""

    KONTRA = "kontra"
    REKONTRA = "rekontra"
    SUBKONTRA = "subkontra"
    MORDKONTRA = "mordkontra"


@final
@attrs.frozen
class Pledge(tricks.Pledge):
    """The game or an announced bonus, with who said it and who has doubled it."""

    bonus: Bonus

    # Redeclaring a field moves it to the end, so the others follow it.
    seat: int
    """The seat that announced it; for the game, the taker."""
    doubled_by: tuple[int, ...] = ()
    """The seats that have doubled it, in order."""


class TriBid(Term):
    """Who may bid tri at a table of three."""

    ANYONE = "anyone"
    """Anyone, and klop follows three passes."""
    FOREHAND = "forehand"
    """As with four: when the others have passed, forehand chooses klop, tri or more."""


class TrumpDiscard(Term):
    """When a trump outside the trula may be discarded. It always goes face up."""

    FREE = "free"
    LAST_RESORT = "last-resort"
    """Only when the hand has no suit card below a king."""


class Rounding(Term):
    """When the difference, and the points in klop, are rounded to the nearest 5."""

    WITH_FOUR = "with-four"
    """At a table of four. Three players count exactly."""
    NEVER = "never"


class TrulaTrick(Term):
    """When the Pagat takes a trick that has the whole trula."""

    ANY_ORDER = "any-order"
    PAGAT_LAST = "pagat-last"
    """Only if it is played after the other two."""
    IN_ORDER = "in-order"
    """Only if they fall in the order Mond, Škis, Pagat."""


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """A table's rules. The defaults are pagat.com's game, with gaps filled from elsewhere."""

    players: int = 4
    """3 or 4."""
    announcements: bool = True
    """Whether there is a round of announcements and doubles. Silent bonuses count either way."""
    radelci: bool = True
    """Whether radelci are written."""
    radelci_in_klop: bool = False
    """Whether each player's own radelc doubles his score in klop, where no trick cancels it."""
    compulsory_klop: bool = True
    """Whether a hand with no trump, or a total that comes to 0, forces a klop in the next deal."""
    colour_raise: bool = True
    """Whether a taker who bid to play alone may raise to barvni valat after the exchange."""
    tri_bid: TriBid = TriBid.ANYONE
    trump_discard: TrumpDiscard = TrumpDiscard.FREE
    rounding: Rounding = Rounding.WITH_FOUR
    mond_penalty: int | None = None
    """What losing the Mond costs. ``None`` is 20 with four players and 21 with three."""
    forehand_first: bool = attrs.field(default=True, metadata=formerly(False))
    """Whether forehand speaks first at a table of three where anyone may bid tri."""
    talon_bonuses: bool = attrs.field(default=True, metadata=formerly(False))
    """Whether the rest of the talon can complete the defence's trula or kralji."""
    kontra_on_valat: bool = attrs.field(default=True, metadata=formerly(False))
    """Whether the doubles of the game multiply a silent valat, which replaces it."""
    trula_trick: TrulaTrick = attrs.field(default=TrulaTrick.ANY_ORDER, metadata=ADDED)
    radelc_taker_only: bool = attrs.field(default=False, metadata=ADDED)
    """Whether the taker's radelc doubles his own score alone, and not his partner's too."""
    skis_penalty: int = attrs.field(default=0, metadata=ADDED)
    """What losing the Škis costs. With 0, a tally does not record it."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.players not in (3, 4):
            raise InvalidValueError(
                f"Slovenian Tarok is for 3 or 4 players, not {quote(self.players)}"
            )
        penalties = {"mond_penalty": self.mond_penalty or 0, "skis_penalty": self.skis_penalty}
        for name, penalty in penalties.items():
            check_count(name, penalty, least=0)
            check_digits(name, penalty, 100)

    @property
    def pack(self) -> Pack:
        """The cards in use: 54."""
        return PACK

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return (len(PACK.order) - TALON_SIZE) // self.players

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """The contracts of this table, lowest first. Three players have no solo with the talon."""
        return contracts_for(self.players)

    def __repr__(self) -> str:
        return options_repr(self)


GAME_WORDS: Final = Words(
    title="Slovenian Tarok for {players}",
    terms={
        **spaced(*Contract, *Bonus),
        "igra": "the game",
        "razlika": "razlika (difference)",
        "mond": "lost mond",
        "škis": "lost škis",
    },
    moves={"take": ("Take packet {packet}", "{player} took packet {packet} of the talon")},
    prompts={
        "take": "Take one packet of the talon",
        "confirm barvni-valat": "Raise your contract to barvni valat, or pass",
    },
    doubles=Kontra,
)
