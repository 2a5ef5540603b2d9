"""The pack and the options of Hungarian Tarokk, and what its players say. Codes have no accents."""

from functools import cached_property
from typing import Final, TypeAlias, final

import attrs

from tarot import tricks
from tarot._support.checks import check_fields, check_seat
from tarot._support.enums import Term
from tarot.errors import InvalidValueError, quote
from tarot.messages import Voice
from tarot.tricks.core.cards import TRULL
from tarot.tricks.names import PIPS, CardNamer
from tarot.tricks.options import FixedTable
from tarot.tricks.packs import fool_high
from tarot.tricks.types import Pass
from tarot.words import Printing, Words, doubled_round, spaced

PLAYERS: Final = 4
TALON_SIZE: Final = 6
PACK: Final = fool_high(pips=1)
HONOURS: Final = TRULL

# The cards print the four as IIII.
_TRUMPS: Final = (
    *("skíz", "pagát", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"),
    *("XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX", "XXI"),
)
NAMES: Final = CardNamer(
    PACK,
    trumps=_TRUMPS,
    suits=("pikk", "kőr", "káró", "treff"),
    ranks=("ász", *PIPS[:-1], "tízes", "bubi", "lovas", "dáma", "király"),
    pattern="{suit} {rank}",
    courts="B L D K",
)
PRINTING: Final = Printing(("I", *_TRUMPS[2:]))


class Contract(Term):
    """The bids, lowest first. Each is named for the number of cards that the taker draws."""

    HAROM = "harom"
    """Három: three."""
    KETTO = "ketto"
    """Kettő: two."""
    EGY = "egy"
    """One."""
    SZOLO = "szolo"
    """Szóló: none. The taker still calls a partner."""

    @cached_property
    def base(self) -> int:
        """The value of the game, from 1 to 4."""
        return CONTRACTS.index(self) + 1

    @cached_property
    def draws(self) -> tuple[int, ...]:
        """How many cards of the talon the taker draws, and then each of the next three seats."""
        return _DRAWS[self.base - 1]


CONTRACTS: Final = tuple(Contract)
_DRAWS: Final = ((3, 1, 1, 1), (2, 2, 1, 1), (1, 2, 2, 1), (0, 2, 2, 2))


class Hold(Term):
    """The type of :data:`HOLD`."""

    HOLD = "tartom"


HOLD: Final = Hold.HOLD

Bid: TypeAlias = Pass | Hold | Contract


class ThrowIn(Term):
    """The ways to end a deal after the talon is drawn."""

    CONCEDE = "concede"
    """The taker has bid with no honour and drawn none. He pays the game."""
    ANNUL = "annul"
    """Show a hand that makes the deal void."""


class Report(Term):
    """How many trumps a seat has discarded."""

    TISZTA = "tiszta"
    """Clean: none."""
    ONE = "skart 1"
    TWO = "skart 2"
    THREE = "skart 3"

    @property
    def trumps(self) -> int:
        """The number of trumps."""
        return REPORTS.index(self)


REPORTS: Final = tuple(Report)


class Tarokks(Term):
    """A hand of exactly eight or nine trumps. As a move, it declares them."""

    NYOLC = "nyolc-tarokk"
    KILENC = "kilenc-tarokk"

    @property
    def trumps(self) -> int:
        """8 or 9."""
        return 8 if self is Tarokks.NYOLC else 9


class Bonus(Term):
    """What can be scored, announced and doubled."""

    JATEK = "jatek"
    """Játék: the game itself. It can be doubled, and needs no announcing."""
    TRULL = "trull"
    """All three honours in the side's tricks."""
    NEGYKIRALY = "negykiraly"
    """Négykirály: all four kings in the side's tricks."""
    DUPLAJATEK = "duplajatek"
    """Duplajáték, the double game: 71 points."""
    VOLAT = "volat"
    """Volát: all nine tricks."""
    PAGATULTIMO = "pagatultimo"
    """Pagátultimó: the pagát wins the last trick."""
    XXI_FOGAS = "xxi-fogas"
    """XXI-fogás: the skíz takes an opponent's XXI."""


class Kontra(Term):
    """The doubles, in the order in which the sides answer each other."""

    KONTRA = "kontra"
    REKONTRA = "rekontra"
    SZUBKONTRA = "szubkontra"
    HIRSKONTRA = "hirskontra"
    MORDKONTRA = "mordkontra"


@final
@attrs.frozen
class Pledge(tricks.Pledge):
    """The game or an announced bonus, with its doubles."""

    bonus: Bonus
    seat: int
    """The seat that announced it; for the game, the taker."""
    doubled_by: tuple[int, ...] = ()
    """The seats that have doubled it, in order."""


@final
@attrs.frozen
class Holding:
    """A hand that had eight or nine trumps when play began."""

    seat: int
    tarokks: Tarokks
    declared: bool = True
    """Whether it was declared. If not, only its own side pays for it."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("the seat of a holding", self.seat, PLAYERS)


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Hungarian Tarokk."""

    _TABLE = "Hungarian Tarokk", PLAYERS, PACK, 9

    players: int = PLAYERS
    """Always 4. In a match of five, the dealer sits out."""
    doubled_deals: int = PLAYERS
    """The length of the doubled round after a void deal: 4, 5 at a table of five, or 0 for none."""
    keep_xx: bool = False
    """Whether the XX may not be discarded."""
    free_call_needs_xx: bool = False
    """Whether another seat's discarded trump frees the call only for a taker who holds the XX."""
    lone_raise: bool = False
    """Whether a három that nobody has overbid may be raised."""
    all_discards: bool = False
    """Whether the taker gets all six discards if the called card is among them."""
    cue_needs_high_honour: bool = False
    """Whether a cue bid needs the skíz or the XXI."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.doubled_deals not in (0, 4, 5):
            raise InvalidValueError(
                f"doubled_deals must be 4, 5 or 0, not {quote(self.doubled_deals)}"
            )


MOST_ROUNDS: Final = 32
"""No real table gets near this. It keeps the scores of bots that always pass within 64 bits."""


@final
@attrs.frozen(kw_only=True)
class Carry:
    """The doubled rounds in force.

    >>> Carry(doubled=(1, 4)).factor
    4
    """

    doubled: tuple[int, ...] = ()
    """For each round, how many deals it has still to run, this one included."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if len(self.doubled) > MOST_ROUNDS:
            raise InvalidValueError(f"at most {MOST_ROUNDS} doubled rounds can overlap")
        if min(self.doubled, default=1) < 1:
            raise InvalidValueError(
                f"a doubled round has at least 1 deal to run, not {quote(min(self.doubled))}"
            )

    @property
    def factor(self) -> int:
        """What the rounds multiply this deal's scores by."""
        return 1 << len(self.doubled)

    def _notes(self, say: Voice) -> list[str]:
        return [doubled_round(deals, say) for deals in self.doubled]


GAME_WORDS: Final = Words(
    title="Hungarian Tarokk",
    terms={
        **spaced(*Tarokks),
        "harom": "három",
        "ketto": "kettő",
        "szolo": "szóló",
        "jatek": "the game",
        "negykiraly": "négykirály",
        "duplajatek": "duplajáték",
        "volat": "volát",
        "pagatultimo": "pagátultimó",
        "xxi-fogas": "XXI-fogás",
        "doubled-round": "doubled round",
        "skart 1": "one trump discarded",
        "skart 2": "two trumps discarded",
        "skart 3": "three trumps discarded",
        "tiszta": "no trump discarded",
    },
    moves={
        "tartom": ("Tartom: hold the bid", "{player} held the bid"),
        "report": ("{move}", "{player} reported {move}"),
        "concede": ("Concede", "{player} conceded"),
        "annul": ("Annul the deal", "{player} annulled the deal"),
        "tarokks": ("Declare {move}", "{player} declared {move}"),
    },
    prompts={
        "report": "Tell the table how many trumps you discarded",
        "confirm annul": "Annul the deal, or tell the table how many trumps you discarded",
        "discard concede": "You drew no honour, and must concede",
    },
    doubles=Kontra,
)
