"""The pack of Königrufen, what its players say, the options and the tariff, and the auction."""

from collections.abc import Iterator
from functools import cached_property
from typing import Final, TypeAlias, final

import attrs

from tarot import tricks
from tarot._engine.options import formerly, options_repr
from tarot._support.checks import check_fields, check_range, check_seat
from tarot._support.enums import Term
from tarot._support.json_data import SPARSE
from tarot.cards import Card, CardSet
from tarot.messages import Phrase, Refusal, Voice
from tarot.tricks.core.cards import KINGS, has_any
from tarot.tricks.names import PIPS, ROMAN_NUMERALS, CardNamer
from tarot.tricks.options import FixedTable
from tarot.tricks.packs import fool_high
from tarot.tricks.types import PASS, Pass
from tarot.words import Words, doubled_round, spaced

PLAYERS: Final = 4
TRICKS: Final = 12
TALON_SIZE: Final = 6
HALF: Final = TALON_SIZE // 2
PACK: Final = fool_high(pips=4)
NAMES: Final = CardNamer(
    PACK,
    trumps=("Sküs", "Pagat", "Uhu", "Kakadu", "Quapil", *ROMAN_NUMERALS[4:-1], "Mond"),
    suits=("Pik", "Herz", "Karo", "Treff"),
    ranks=("As", *PIPS, "Bube", "Reiter", "Dame", "König"),
    pattern="{suit}-{rank}",
    courts="B R D K",
)


class Bonus(Term):
    """What can be announced or doubled."""

    GAME = "game"
    """The contract itself. It is doubled like a bonus, but never announced."""
    TRULL = "trull"
    KINGS = "kings"
    KING_ULTIMO = "king-ultimo"
    PAGAT = "pagat"
    UHU = "uhu"
    KAKADU = "kakadu"
    QUAPIL = "quapil"
    VALAT = "valat"


BIRD_OF: Final = {
    Bonus.PAGAT: Card.TRUMP_1,
    Bonus.UHU: Card.TRUMP_2,
    Bonus.KAKADU: Card.TRUMP_3,
    Bonus.QUAPIL: Card.TRUMP_4,
}

BIRDS: Final = CardSet(BIRD_OF.values())


class Contract(Term):
    """The contracts, lowest first."""

    TRISCHAKEN = "trischaken"
    RUFER = "rufer"
    PICCOLO = "piccolo"
    BETTEL = "bettel"
    SOLORUFER = "solorufer"
    BESSERRUFER = "besserrufer"
    FARBENDREIER = "farbendreier"
    SECHSERDREIER = "sechserdreier"
    DREIER = "dreier"
    FARBENSOLO = "farbensolo"
    PICCOLO_OUVERT = "piccolo-ouvert"
    BETTEL_OUVERT = "bettel-ouvert"
    SOLODREIER = "solodreier"

    @cached_property
    def worth(self) -> int:
        """What the game is worth from each opponent, under the default :class:`Tariff`."""
        return Tariff()._prices[self]

    @cached_property
    def calls(self) -> bool:
        """Whether the taker calls a king."""
        return self in (Contract.RUFER, Contract.SOLORUFER, Contract.BESSERRUFER)

    @cached_property
    def draws(self) -> int:
        """How many cards of the talon the taker takes, and then discards."""
        half = (Contract.RUFER, Contract.BESSERRUFER, Contract.FARBENDREIER, Contract.DREIER)
        return TALON_SIZE if self is Contract.SECHSERDREIER else HALF if self in half else 0

    @cached_property
    def colour(self) -> bool:
        """Whether it is a colour game, in which trumps do not beat a suit."""
        return self in (Contract.FARBENDREIER, Contract.FARBENSOLO)

    @cached_property
    def ouvert(self) -> bool:
        """Whether all hands are shown after the first trick."""
        return self in (Contract.PICCOLO_OUVERT, Contract.BETTEL_OUVERT)

    @cached_property
    def tricks(self) -> int | None:
        """The exact number of tricks that a Piccolo or a Bettel must win."""
        if self in (Contract.PICCOLO, Contract.PICCOLO_OUVERT):
            return 1
        return 0 if self in (Contract.BETTEL, Contract.BETTEL_OUVERT) else None

    @cached_property
    def negative(self) -> bool:
        """Whether it is Trischaken, a Piccolo or a Bettel."""
        return self is Contract.TRISCHAKEN or self.tricks is not None

    @cached_property
    def solo(self) -> bool:
        """Whether it is played for points with the talon unseen, which doubles the bonuses."""
        return not (self.negative or self.draws)

    @cached_property
    def bonuses(self) -> tuple[Bonus, ...]:
        """The bonuses that can be won in this contract."""
        if self.negative:
            return ()
        if self.colour:
            return (Bonus.KINGS, Bonus.VALAT)
        ultimo = (Bonus.KING_ULTIMO,) if self.calls else ()
        return (Bonus.TRULL, Bonus.KINGS, *ultimo, *BIRD_OF, Bonus.VALAT)


class Kontra(Term):
    """The doubles, in the order that they answer each other."""

    KONTRA = "kontra"
    REKONTRA = "rekontra"
    SUBKONTRA = "subkontra"


class Forehand(Term):
    """What only forehand may say in the auction."""

    VORHAND = "vorhand"
    """Open without naming a contract."""
    HOLD = "hold"
    """Take over the highest bid."""


class FourthKing(Term):
    """The type of :data:`FOURTH_KING`."""

    FOURTH_KING = "call fourth king"


FOURTH_KING: Final = FourthKing.FOURTH_KING


class Talon(Term):
    """What the taker does once both halves of the talon are shown."""

    FIRST_HALF = "take first half"
    SECOND_HALF = "take second half"
    GIVE_UP = "give up"
    """Pay without playing, because the called king is in the talon: *schleifen*."""


@final
@attrs.frozen
class Redouble(Phrase):
    """In a Piccolo or a Bettel, answer the kontra of the defender at *seat*."""

    seat: int

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("seat", self.seat, PLAYERS)

    def __str__(self) -> str:
        return f"{Kontra.REKONTRA} seat {self.seat}"

    def _in_words(self, say: Voice) -> str:
        return say("rekontra seat {seat}", seat=self.seat)


Bid: TypeAlias = Pass | Forehand | Contract


@final
@attrs.frozen
class Pledge(tricks.Pledge):
    """An announced bonus, or the game once it is doubled.

    In a Piccolo or a Bettel the game has a pledge for each defender who has doubled it.
    """

    bonus: Bonus
    seat: int
    """The seat that announced it; for the game, the taker."""
    doubled_by: tuple[int, ...] = ()
    """The seats that said kontra, rekontra and subkontra."""


@final
@attrs.frozen(kw_only=True)
class Carry:
    """What a deal leaves to the next, at a table with doubled rounds."""

    doubled_deals: int = 0
    """How many deals, from this one on, count double."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_range("doubled_deals", self.doubled_deals, 10**9)

    def _notes(self, say: Voice) -> Iterator[str]:
        if deals := self.doubled_deals:
            yield doubled_round(deals, say)


def _usually(value: int) -> int:
    """Return a field of the tariff, which is stored only when it has another *value*."""
    return attrs.field(default=value, metadata=SPARSE)


@final
@attrs.frozen(kw_only=True, repr=False)
class Tariff:
    """What the contracts and the bonuses are worth. The defaults are those of Upper Austria.

    Each :class:`Contract` and :class:`Bonus` has the field of its name, with ``_`` for ``-``: what
    each opponent pays for the game, or for the bonus when it is silent. All values are whole
    numbers from 1 to 1,000, except that a bonus other than the Valat may be 0.

    >>> Tariff(dreier=5, piccolo_ouvert=4).solodreier
    8
    """

    trischaken: int = _usually(1)
    """The seat with most points loses three times this, before any doubling."""
    rufer: int = _usually(1)
    piccolo: int = _usually(2)
    bettel: int = _usually(2)
    solorufer: int = _usually(2)
    besserrufer: int = _usually(1)
    """The game alone. Its bird is paid as an announced bonus."""
    farbendreier: int = _usually(3)
    sechserdreier: int = _usually(4)
    dreier: int = _usually(4)
    farbensolo: int = _usually(6)
    piccolo_ouvert: int = _usually(6)
    bettel_ouvert: int = _usually(7)
    solodreier: int = _usually(8)
    trull: int = _usually(1)
    kings: int = _usually(1)
    king_ultimo: int = _usually(1)
    pagat: int = _usually(1)
    uhu: int = _usually(2)
    kakadu: int = _usually(3)
    quapil: int = _usually(4)
    valat: int = _usually(4)
    """A silent Valat replaces the game, and is worth the game's value times this."""
    announced_factor: int = _usually(2)
    """What announcing multiplies a bonus by."""
    solo_factor: int = _usually(2)
    """What a solo multiplies each bonus by, except the Valat."""
    lost_sechserdreier_factor: int = _usually(2)
    """What losing multiplies a Sechserdreier by."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        may_be_free = {bonus.name.lower() for bonus in Bonus if bonus is not Bonus.VALAT}
        for name, value in attrs.asdict(self).items():
            check_range(f"the tariff's {name}", value, 1000, 0 if name in may_be_free else 1)

    @cached_property
    def _prices(self) -> dict[object, int]:
        """The value of each contract and bonus."""
        values = attrs.asdict(self)
        items = (*Contract, *Bonus)
        return {item: values[item.name.lower()] for item in items if item is not Bonus.GAME}

    def __repr__(self) -> str:
        return options_repr(self)


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTable):
    """A table of Königrufen. The defaults are the Upper Austrian tournament rules."""

    _TABLE = "Königrufen", PLAYERS, PACK, TRICKS

    players: int = PLAYERS
    """Always 4. In a match of five, the dealer sits out."""
    doubled_rounds: bool = False
    """Whether a Trischaken, or the capture of the Mond, doubles the next four deals."""
    win_at_35_and_1: bool = False
    """Whether the attack wins with 35 points and one card, or with exactly 35 if doubled."""
    redeal_without_trump: bool = False
    """Whether a deal is void when a hand has no trump."""
    solodreier_at_once: bool = attrs.field(default=True, metadata=formerly(False))
    """Whether the bidder of a Solodreier announces before forehand says if he holds it."""
    tariff: Tariff = attrs.field(default=Tariff(), metadata=SPARSE)
    """What the contracts and the bonuses are worth."""


GAME_WORDS: Final = Words(
    title="Königrufen",
    terms={
        **spaced(*Contract, *Bonus, *Kontra, capitals=True),
        "game": "the game",
        "kings": "all kings",
        "king-ultimo": "King ultimo",
    },
    moves={
        "vorhand": ("Vorhand: wait for the others", "{player} said Vorhand"),
        "hold": ("Hold the bid", "{player} held the bid"),
        "call fourth king": ("Call the fourth king", "{player} called the fourth king"),
        "take first half": ("Take the first half", "{player} took the first half of the talon"),
        "take second half": ("Take the second half", "{player} took the second half of the talon"),
        "give up": ("Give up", "{player} gave up"),
        "redouble": ("Rekontra against {other}", "{player} said Rekontra against {other}"),
    },
    prompts={
        "talon": "Take one half of the talon",
        "talon give up": "Your king is in the talon: take a half and play alone, or give up",
        "redouble": "Say Rekontra, or pass",
    },
    doubles=Kontra,
)


# The auction. Seats are counted from forehand here.

BIDS: Final[tuple[Bid, ...]] = (PASS, *Forehand, *Contract)
FOREHAND: Final = 0


def against_declaring(contract: Contract, hand: CardSet) -> Refusal | None:
    """Return what *hand* lacks for *contract*, if anything."""
    if contract.calls and hand >= KINGS:
        return Refusal("four-kings", "with all four kings you have none to call")
    if contract is Contract.BESSERRUFER and not has_any(hand, BIRDS):
        return Refusal(
            "needs-bird",
            "a Besserrufer needs a bird: {pagat}, {uhu}, {kakadu} or {quapil}",
            **{str(bonus): bird for bonus, bird in BIRD_OF.items()},
        )
    return None


@final
@attrs.frozen
class Auction:
    """One moment of the auction. The *holder* has bid or held the *highest* contract."""

    turn: int = FOREHAND
    highest: Contract | None = None
    holder: int = FOREHAND
    passed: frozenset[int] = frozenset()

    @property
    def over(self) -> bool:
        """Whether there is a contract, and all but its holder have passed."""
        return self.highest is not None and len(self.passed) == PLAYERS - 1

    def after(self, bid: Bid) -> "Auction":
        """Return the auction once the seat on turn has made a legal *bid*."""
        passed = self.passed | {self.turn} if bid is PASS else self.passed
        turn = (self.turn + 1) % PLAYERS
        while turn in passed:
            turn = (turn + 1) % PLAYERS
        highest = bid if isinstance(bid, Contract) else self.highest
        return Auction(turn, highest, self.holder if bid is PASS else self.turn, passed)

    def objection(self, bid: Bid, hand: CardSet) -> Refusal | None:
        """Return the rule against *bid* by the seat on turn, if there is one."""
        highest = self.highest
        # With nothing bid, forehand speaks first, and again once the three others have passed.
        opens = self.turn == FOREHAND and highest is None and not self.passed
        is_left = self.turn == FOREHAND and highest is None and not opens
        if bid is PASS:
            if opens:
                return Refusal("must-open", "forehand must open with Vorhand or with a contract")
            sentence = "the others have passed, so forehand must name a contract"
            return Refusal("must-declare", sentence) if is_left else None
        if bid is Forehand.VORHAND or bid is Contract.SECHSERDREIER:
            sentence = "{bid} can only be forehand's first word"
            return None if opens else Refusal("first-word-only", sentence, bid=bid)
        if bid is Forehand.HOLD:
            if self.turn != FOREHAND:
                return Refusal("forehand-only", "only forehand may hold a bid")
            if highest is None:
                return Refusal("nothing-to-hold", "there is no bid to hold")
            return against_declaring(highest, hand)
        if bid in (Contract.TRISCHAKEN, Contract.RUFER) and not is_left:
            sentence = "{bid} is only for forehand, once all have passed"
            return Refusal("after-three-passes", sentence, bid=bid)
        if (refusal := against_declaring(bid, hand)) is not None:
            return refusal
        if highest is not None and BIDS.index(bid) <= BIDS.index(highest):
            return Refusal("bid-too-low", "you must bid higher than {highest}", highest=highest)
        return None
