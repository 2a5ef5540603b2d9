"""The pack of Taroky, what can be bid and announced, the options, and the auction."""

from typing import Final, NamedTuple, TypeAlias, final

import attrs

from tarot import tricks
from tarot._engine.options import formerly
from tarot._support.checks import check_fields, check_seat
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.messages import Refusal
from tarot.tricks.names import PIPS, ROMAN_NUMERALS, CardNamer
from tarot.tricks.options import FixedTable
from tarot.tricks.packs import fool_high
from tarot.tricks.types import PASS, Pass
from tarot.words import Words

PLAYERS: Final = 4
HAND_SIZE: Final = 12
HALF: Final = 3
PACK: Final = fool_high(pips=4)
PAGAT: Final = Card.TRUMP_1
NAMES: Final = CardNamer(
    PACK,
    trumps=("Škýz", "Pagát", *ROMAN_NUMERALS[1:-1], "Mond"),
    suits=("piky", "srdce", "káry", "kříže"),
    ranks=("1", *PIPS, "kluk", "kaval", "dáma", "král"),
    pattern="{rank} {suit}",
    courts="Kl Kv D Kr",
)


class Contract(Term):
    """A contract, and the move that bids it. They are listed from the lowest up."""

    VARSAVA = "varsava"
    """Each plays for himself, avoiding points."""
    FIRST_DUTY = "first-duty"
    """*První povinnost*: call a trump, and draw four cards."""
    SECOND_DUTY = "second-duty"
    """*Druhá povinnost*: the same, with the Pagát announced."""
    PREFERANC = "preferanc"
    """Alone, with half of the talon."""
    SOLO = "solo"
    """Alone, with the hand as dealt."""


DUTIES: Final = (Contract.FIRST_DUTY, Contract.SECOND_DUTY)


class Look(Term):
    """What the taker of a preferanc does with the three cards that he has looked at."""

    KEEP = "keep"
    REFUSE = "refuse"
    """Show them, and go on to the other half, which doubles the rate."""


class Holding(Term):
    """What a hand declares: at most one of the first four, and one of the last four."""

    TAROKY = "taroky"
    """Ten or more trumps."""
    TAROCKY = "tarocky"
    """Eight or nine trumps."""
    BARVICKY = "barvicky"
    """One or two trumps."""
    BARVY = "barvy"
    """No trump."""
    KRALOVSKE_HONERY = "kralovske-honery"
    """The four kings."""
    TRUL_HONERY = "trul-honery"
    """The trul and a king."""
    TRUL = "trul"
    """The Škýz, the Mond and the Pagát."""
    HONERY = "honery"
    """Any other four cards worth 5, or more."""


@final
@attrs.frozen
class Declaration:
    """A holding that a seat has declared."""

    seat: int
    holding: Holding

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("seat", self.seat, PLAYERS)


class Bonus(Term):
    """What can be announced or doubled."""

    GAME = "game"
    """The contract itself. It is doubled like a bonus, but never announced."""
    PAGAT = "pagat"
    """The Pagát wins the last trick."""
    VALAT = "valat"
    """A side wins every trick."""


class Flek(Term):
    """The doubles, in the order that they answer each other."""

    FLEK = "flek"
    RE = "re"
    SUP = "sup"
    RESUB = "resub"
    """Only under the Dlažka tariff."""


@final
@attrs.frozen
class Pledge(tricks.Pledge):
    """An announced bonus, or the game once it is doubled."""

    bonus: Bonus
    seat: int
    """The seat that announced it; for the game, the taker."""
    doubled_by: tuple[int, ...] = ()
    """The seats that said flek, re and sup."""


class Tariff(Term):
    """The prices of declarations and bonuses."""

    VYSOCINA = "vysocina"
    """Declarations of 20 and 40, and a Valát of 200 and 400."""
    DLAZKA = "dlazka"
    """Declarations of 50 and 100, a Valát of 400 and 800, and a fourth double."""


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Taroky."""

    _TABLE = "Taroky", PLAYERS, PACK, HAND_SIZE

    players: int = PLAYERS
    """Always 4. In a match of five, the dealer sits out."""
    round_up: bool = True
    """Whether the game's value is rounded up to 10 hellers."""
    tariff: Tariff = Tariff.VYSOCINA
    play_quiet_first_duty: bool = True
    """Whether a first duty with no double and no announcement is played. If not, it is void."""
    call_own_xix: bool = False
    """Whether a holder of the XIX may call it, and so play alone."""
    varsava_in_thirds: bool = attrs.field(default=False, metadata=formerly(True))
    """Whether the piles of a Varšava are compared in exact thirds, and not in whole points."""

    @property
    def _doubles(self) -> tuple[Flek, ...]:
        """The doubles that may be said, in order."""
        return tuple(Flek)[: None if self.tariff is Tariff.DLAZKA else -1]


GAME_WORDS: Final = Words(
    title="Taroky",
    terms={
        "varsava": "Varšava",
        "first-duty": "první povinnost",
        "second-duty": "druhá povinnost",
        "solo": "sólo",
        "pagat": "Pagát",
        "valat": "Valát",
        "tarocky": "taročky",
        "barvicky": "barvičky",
        "kralovske-honery": "královské honéry",
        "trul-honery": "trul-honéry",
        "honery": "honéry",
    },
    moves={
        "keep": ("Keep these three cards", "{player} kept the three cards"),
        "refuse": ("Refuse them", "{player} refused the three cards"),
    },
    prompts={"look": "Keep these three cards of the talon, or refuse them and raise the stakes"},
    doubles=Flek,
)


# The auction is one round. If the others pass, forehand speaks a second time.

Bid: TypeAlias = Pass | Contract
BIDS: Final[tuple[Bid, ...]] = (PASS, *Contract)


class Auction(NamedTuple):
    """One moment of the auction: the bids and passes *said* so far, from forehand's on."""

    said: tuple[Bid, ...] = ()

    @property
    def turn(self) -> int:
        """The seat to speak, counted from forehand."""
        return len(self.said) % PLAYERS

    @property
    def highest(self) -> Contract | None:
        """The last contract that has been bid."""
        return next((bid for bid in reversed(self.said) if isinstance(bid, Contract)), None)

    @property
    def over(self) -> bool:
        """Whether the contract is settled."""
        if len(self.said) == PLAYERS:
            return self.highest is not Contract.FIRST_DUTY
        return len(self.said) > PLAYERS or self.highest is Contract.SOLO

    def after(self, bid: Bid) -> "Auction":
        """Return the auction once the seat on turn has made a legal *bid*."""
        return Auction((*self.said, bid))

    def legal(self, hand: CardSet) -> tuple[Bid, ...]:
        """Return what the seat on turn may say with *hand*; nothing once the auction is over."""
        return tuple(bid for bid in BIDS if not self.over and self.objection(bid, hand) is None)

    def objection(self, bid: Bid, hand: CardSet) -> Refusal | None:
        """Return the rule against *bid*, if there is one."""
        if len(self.said) == PLAYERS:
            if bid in (Contract.FIRST_DUTY, Contract.VARSAVA):
                return None
            return Refusal(
                "must-name-contract", "the others have passed: say první povinnost or Varšava"
            )
        if not isinstance(bid, Contract):
            return None if self.said else Refusal("must-open", "forehand must bid")
        if bid is Contract.VARSAVA:
            sentence = "{bid} is only for forehand, once all have passed his první povinnost"
            return Refusal("after-three-passes", sentence, bid=bid)
        if (held := self.highest) is not None and BIDS.index(bid) <= BIDS.index(held):
            return Refusal("bid-too-low", "you must bid higher than {highest}", highest=held)
        if bid is Contract.SECOND_DUTY and PAGAT not in hand:
            return Refusal("lacks-cards", "for {bid} you must hold {card}", bid=bid, card=PAGAT)
        return None
