"""The pack of Slovenian Tarok, what can be bid and announced, the options, and the auction."""

import functools
from collections.abc import Iterator
from functools import cached_property
from typing import Final, NamedTuple, Self, TypeAlias, final

import attrs

from tarot import tricks
from tarot._engine.options import formerly, options_repr
from tarot._support.checks import check_count, check_digits, check_fields
from tarot._support.enums import Term
from tarot.cards import Card
from tarot.errors import InvalidValueError, quote
from tarot.game import BY_SEAT
from tarot.messages import Phrase, Refusal, Voice
from tarot.tricks.names import ROMAN_NUMERALS, CardNamer
from tarot.tricks.packs import Pack, fool_high
from tarot.tricks.types import PASS, Pass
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
        """How many cards the taker exchanges. A contract with no exchange has no bonuses."""
        return _EXCHANGE.get(self, 0)


_LEVELS: Final = {contract: level for level, contract in enumerate(Contract, 1)}
_WORTH: Final = (70, 10, 20, 30, 40, 50, 60, 70, 80, 90, 125, 500)
_CALLING: Final = (Contract.TRI, Contract.DVA, Contract.ENA)
_SOLOS: Final = (Contract.SOLO_TRI, Contract.SOLO_DVA, Contract.SOLO_ENA)
BEGGARS: Final = (Contract.BERAC, Contract.ODPRTI_BERAC)
VALATS: Final = (Contract.BARVNI_VALAT, Contract.VALAT)
NEGATIVE: Final = (Contract.KLOP, *BEGGARS)
# The contracts that are won with 36 points. Only in these is there a penalty for a lost Mond.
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
    """The doubles, in the order that they answer each other."""

    KONTRA = "kontra"
    REKONTRA = "rekontra"
    SUBKONTRA = "subkontra"
    MORDKONTRA = "mordkontra"


@final
@attrs.frozen
class Pledge(tricks.Pledge):
    """The game or an announced bonus, with who said it and who has doubled it."""

    bonus: Bonus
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
    """Whether radelci are played: marks that double the score of a player's later contract."""
    radelci_in_klop: bool = False
    """Whether a player's radelc doubles his score in klop, and is cancelled if he wins no trick."""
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
    """Whether cards left in the talon count towards the defence's trula or kralji."""
    kontra_on_valat: bool = attrs.field(default=True, metadata=formerly(False))
    """Whether the doubles of the game also multiply a silent valat that replaces the game."""
    trula_trick: TrulaTrick = TrulaTrick.ANY_ORDER
    radelc_taker_only: bool = False
    """Whether the taker's radelc doubles his own score alone, and not his partner's too."""
    skis_penalty: int = 0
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


@final
@attrs.frozen(kw_only=True)
class Carry:
    """What the next deal needs to know of the scoresheet."""

    radelci: tuple[int, ...] = attrs.field(metadata=BY_SEAT)
    """How many radelci each seat has yet to cancel."""
    totals: tuple[int, ...] = attrs.field(metadata=BY_SEAT)
    """Each seat's running score."""
    compulsory_klop: bool = False
    """Whether the next deal is a klop unless someone bids solo brez or higher."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        for number in self.radelci + self.totals:
            check_digits("each number of a carry", number, 150)

    def _notes(self, say: Voice) -> Iterator[str]:
        if any(self.radelci):
            yield say("radelci ({each})", each=say.each(self.radelci))
        if self.compulsory_klop:
            yield say("a compulsory klop, unless someone bids solo brez or higher")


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


# The auction. Seats are counted from forehand here, so the lower seat has priority.

Bid: TypeAlias = Pass | Contract

BIDS: Final[tuple[Bid, ...]] = (PASS, *Contract)


@final
class Auction(NamedTuple):
    """An auction in progress, or over."""

    players: int
    open_to_all: bool
    """Whether anyone may bid tri."""
    compulsory_klop: bool
    turn: int = 1
    passed: frozenset[int] = frozenset()
    highest: Contract | None = None
    bidder: int = 0
    """The seat that holds the highest bid."""
    contract: Contract | None = None
    """What is to be played, once that is settled."""

    @property
    def over(self) -> bool:
        """Whether the contract is settled."""
        return self.contract is not None

    @property
    def last_word(self) -> bool:
        """Whether all but the seat on turn have passed."""
        return len(self.passed) == self.players - 1

    def legal(self) -> tuple[Bid, ...]:
        """Return what the seat on turn may say."""
        return () if self.over else tuple(bid for bid in BIDS if self.objection(bid) is None)

    def objection(self, bid: Bid, hand: object = None) -> Refusal | None:
        """Return the rule against *bid*, if there is one. It does not depend on the *hand*."""
        highest, unopposed = self.highest, self.last_word and self.highest is None
        if bid is PASS:
            if self.last_word and not (unopposed and self.open_to_all):
                return Refusal(
                    "must-name-contract", "the others have passed, so you must name the contract"
                )
            return None
        if bid not in contracts_for(self.players):
            return Refusal(
                "not-with-three", "three players have no {bid}: the taker is always alone", bid=bid
            )
        if bid is Contract.KLOP and self.open_to_all:
            return Refusal("klop-is-not-bid", "klop is not bid: it is played when all three pass")
        if self.compulsory_klop and Contract.KLOP.level < bid.level < Contract.SOLO_BREZ.level:
            return Refusal(
                "compulsory-klop", "this deal is a klop unless someone bids solo brez or higher"
            )
        if bid in (Contract.KLOP, Contract.TRI) and not (unopposed or self.open_to_all):
            return Refusal(
                "forehand-only", "{bid} is only for forehand, when nobody else has bid", bid=bid
            )
        may_hold = self.turn <= self.bidder
        if highest is None or bid.level >= highest.level + (not may_hold):
            return None
        if may_hold:
            return Refusal("bid-too-low", "you must bid at least {highest}", highest=highest)
        return Refusal("bid-too-low", "you must bid more than {highest}", highest=highest)

    def after(self, bid: Bid) -> Self:
        """Return the auction once the seat on turn has made a legal *bid*."""
        if self.last_word:
            return self._replace(contract=Contract.KLOP if bid is PASS else bid)
        others = ((self.turn + step) % self.players for step in range(1, self.players))
        turn = next(seat for seat in others if seat not in self.passed)
        if bid is PASS:
            return self._replace(turn=turn, passed=self.passed | {self.turn})
        return self._replace(turn=turn, highest=bid, bidder=self.turn)


def open_auction(rules: Options, compulsory_klop: bool) -> Auction:
    """Return the auction before anyone has spoken."""
    open_to_all = rules.players == 3 and rules.tri_bid is TriBid.ANYONE
    turn = 0 if open_to_all and rules.forehand_first else 1
    return Auction(rules.players, open_to_all, compulsory_klop, turn)
