"""The pack of French Tarot, what its players say, and its options."""

from functools import cached_property
from typing import Final, final

import attrs

from tarot._engine.options import options_repr
from tarot._support.checks import check_fields, check_range
from tarot._support.enums import Term
from tarot.cards import TRUMPS, Card, CardSet, Suit
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.messages import invalid
from tarot.tricks.core.cards import ALL_CARDS, TRULL
from tarot.tricks.packs import COURT_VALUES, Pack
from tarot.words import Words

PACK: Final = Pack.from_order(
    [[*reversed(TRUMPS), Card.EXCUSE], *([*reversed(ALL_CARDS.of_suit(suit))] for suit in Suit)],
    {**COURT_VALUES, **dict.fromkeys(TRULL, 5)},
)


class Contract(Term):
    """What the taker undertakes, lowest first. As a move, it is the bid."""

    PETITE = "petite"
    POUSSE = "pousse"
    """A house bid, played like a garde. It is offered only if :attr:`Options.contracts` has it."""
    GARDE = "garde"
    GARDE_SANS = "garde-sans"
    GARDE_CONTRE = "garde-contre"

    @cached_property
    def takes_dog(self) -> bool:
        """Whether the dog is shown and taken into the hand."""
        return self is not Contract.GARDE_SANS and self is not Contract.GARDE_CONTRE


class Slam(Term):
    """Whether the taker announces a slam. He says so after the discard."""

    DECLINE = "no-slam"
    ANNOUNCE = "slam"


class Handful(Term):
    """A *poignée*. As a move, it declares one, and the trumps are then shown one by one."""

    SIMPLE = "simple"
    DOUBLE = "double"
    TRIPLE = "triple"

    def __str__(self) -> str:
        return f"handful {self.value}"


@final
@attrs.frozen
class ShownHandful:
    """A handful that has been declared."""

    seat: int
    handful: Handful
    cards: CardSet
    """The cards shown so far."""


class Misere(Term):
    """What a hand lacks, under the house rule of *misère*. As a move, it declares one."""

    TRUMPS = "trumps"
    """No trump and no Excuse."""
    COURTS = "courts"
    """No jack, knight, queen or king."""

    def __str__(self) -> str:
        return f"misere {self.value}"


class PetitSec(Term):
    """What a hand with the Petit, no other trump and no Excuse does to the deal."""

    VOID = "void"
    PLAYED = "played"


class Calling(Term):
    """Which cards the taker may call, with five players."""

    KING_FIRST = "king-first"
    """A king; or a lower court card, if he holds all the cards of the ranks above it."""
    KING_ONLY = "king-only"
    ANY_CARD = "any-card"
    """Any suit card."""


class CallTime(Term):
    """Whether the taker calls before or after he has seen the dog."""

    BEFORE_DOG = "before-dog"
    AFTER_DOG = "after-dog"


class LeadBan(Term):
    """What may not be the opening lead, with five players."""

    CALLED_SUIT = "called-suit"
    """Any card of the called suit, except the called card itself."""
    NONE = "none"


class TrumpDiscard(Term):
    """When trumps from 2 to 20 may go into the discard."""

    FORCED = "forced"
    """Only when there are too few other cards, and face up."""
    FREE = "free"
    """At will, and face down."""


class FirstLead(Term):
    """Who leads to the first trick, unless a slam is announced."""

    AFTER_DEALER = "after-dealer"
    TAKER = "taker"


class LastExcuse(Term):
    """What becomes of an Excuse played in the last trick."""

    CHANGES_SIDES = "changes-sides"
    """It goes to the other side. But led by a side that has won every trick, it wins the last."""
    TO_WINNER = "to-winner"
    """It goes to the trick's winner. Led by a side that has won every trick, it wins the last."""
    NEVER_LOST = "never-lost"
    """It stays with its side, as in any trick, and never wins."""


class Handfuls(Term):
    """Whether handfuls are played."""

    SHOWN = "shown"
    NONE = "none"


class Slams(Term):
    """Whether a slam can be announced and earns a bonus."""

    SCORED = "scored"
    NONE = "none"


class PetitAuBout(Term):
    """Whether the ten points for *petit au bout* take the contract's multiplier."""

    MULTIPLIED = "multiplied"
    FLAT = "flat"


class MiserePayment(Term):
    """Whether misère is played, and who is paid for it."""

    NONE = "none"
    EACH_PAYS = "each-pays"
    """Every other player, ally or not, pays the declarer, outside the deal's value."""
    TO_SIDE = "to-side"
    """It counts in the deal's value for the declarer's side."""
    TO_SIDE_MULTIPLIED = "to-side-multiplied"
    TO_WINNERS = "to-winners"
    """It counts for the side that wins the contract, as a handful does."""
    EACH_PAYS_MULTIPLIED = "each-pays-multiplied"
    """As :attr:`EACH_PAYS`, times the contract's multiplier."""


class Rounding(Term):
    """What is rounded, which way and to what. Ties and "up" go away from zero."""

    NONE = "none"
    MARGIN_NEAREST_5 = "margin-nearest-5"
    MARGIN_NEAREST_10 = "margin-nearest-10"
    MARGIN_UP_5 = "margin-up-5"
    MARGIN_UP_10 = "margin-up-10"
    VALUE_NEAREST_5 = "value-nearest-5"
    VALUE_NEAREST_10 = "value-nearest-10"
    VALUE_UP_5 = "value-up-5"
    VALUE_UP_10 = "value-up-10"


class Split(Term):
    """How the taker and a partner share what three defenders pay."""

    TWO_TO_ONE = "two-to-one"
    EQUAL = "equal"
    """Half each; the taker takes the odd point, of a gain or of a loss."""


_DOG_SIZES: Final = {3: 6, 4: 6, 5: 3}
_HANDFUL_SIZES: Final = {3: (13, 15, 18), 4: (10, 13, 15), 5: (8, 10, 13)}
_FEDERATION_MULTIPLIERS: Final = {
    Contract.PETITE: 1,
    Contract.GARDE: 2,
    Contract.GARDE_SANS: 4,
    Contract.GARDE_CONTRE: 6,
}
_POUSSE_MULTIPLIERS: Final = dict(zip(Contract, (1, 2, 4, 8, 12), strict=True))
_BASE: Final = 25
_HANDFULS: Final = tuple(Handful)
_MOST_POINTS: Final = 1_000_000


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """Every option of French Tarot. The defaults are the federation's rules of 2012.

    This is all that legal-move generation and scoring need; :class:`Rules` adds dealing.
    """

    players: int = 4
    """3, 4 or 5."""
    contracts: tuple[Contract, ...] = tuple(_FEDERATION_MULTIPLIERS)
    """The bids on offer, lowest first."""
    multipliers: tuple[int, ...] | None = None
    """One for each of :attr:`contracts`. ``None``: 1, 2, 4, 6, or 1, 2, 4, 8, 12 with a pousse."""
    bases: tuple[int, ...] | None = None
    """What each of :attr:`contracts` is worth when made exactly. ``None``: 25 x its multiplier."""
    petit_sec: PetitSec = PetitSec.VOID
    call: Calling = Calling.KING_FIRST
    call_time: CallTime = CallTime.BEFORE_DOG
    lead_ban: LeadBan = LeadBan.CALLED_SUIT
    trump_discard: TrumpDiscard = TrumpDiscard.FORCED
    first_lead: FirstLead = FirstLead.AFTER_DEALER
    last_excuse: LastExcuse = LastExcuse.CHANGES_SIDES
    handfuls: Handfuls = Handfuls.SHOWN
    handful_sizes: tuple[int, ...] | None = None
    """The cards in a simple, double and triple handful. ``None``: the usual sizes."""
    handful_values: tuple[int, ...] = (20, 30, 40)
    """The points for a simple, double and triple handful."""
    slams: Slams = Slams.SCORED
    petit_au_bout: PetitAuBout = PetitAuBout.MULTIPLIED
    misere: MiserePayment = MiserePayment.NONE
    misere_value: int = 10
    """The points for each misère."""
    rounding: Rounding = Rounding.NONE
    split: Split = Split.TWO_TO_ONE

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.players not in _DOG_SIZES:
            raise InvalidValueError(f"players must be 3, 4 or 5, not {quote(self.players)}")
        in_order = tuple(each for each in Contract if each in self.contracts)
        if not self.contracts or self.contracts != in_order:
            raise InvalidValueError("contracts must list one or more, lowest first, each once")
        bids = " ".join(map(str, self.contracts))
        _check_scale("multipliers", self.multipliers, bids, 1, _MOST_POINTS)
        _check_scale("bases", self.bases, bids, 0, _MOST_POINTS)
        handfuls = " ".join(handful.value for handful in Handful)
        _check_scale("handful_values", self.handful_values, handfuls, 0, _MOST_POINTS)
        _check_scale("handful_sizes", self.handful_sizes, handfuls, 1, min(self.hand_size, 22))
        if self.handful_sizes and list(self.handful_sizes) != sorted(set(self.handful_sizes)):
            raise InvalidValueError("handful_sizes must rise from simple to triple")
        check_range("misere_value", self.misere_value, _MOST_POINTS)

    @property
    def pack(self) -> Pack:
        """The cards in use: all 78. Counted in pairs, they give half points."""
        return PACK

    @property
    def dog_size(self) -> int:
        """The number of cards in the dog, and so in the discard."""
        return _DOG_SIZES[self.players]

    @property
    def hand_size(self) -> int:
        """The number of cards in a hand, and so of tricks."""
        return (78 - self.dog_size) // self.players

    @property
    def has_call(self) -> bool:
        """Whether the taker calls a partner."""
        return self.players == 5

    def multiplier(self, contract: Contract) -> int:
        """Return what each point of margin is worth in *contract*."""
        level = self.level(contract)
        if self.multipliers is not None:
            return self.multipliers[level]
        pousse = Contract.POUSSE in self.contracts
        return (_POUSSE_MULTIPLIERS if pousse else _FEDERATION_MULTIPLIERS)[contract]

    def base(self, contract: Contract) -> int:
        """Return what *contract* is worth when made exactly."""
        if self.bases is not None:
            return self.bases[self.level(contract)]
        return _BASE * self.multiplier(contract)

    def handful_size(self, handful: Handful) -> int:
        """Return the number of cards that *handful* shows."""
        return (self.handful_sizes or _HANDFUL_SIZES[self.players])[_handful_level(handful)]

    def handful_value(self, handful: Handful) -> int:
        """Return the points for *handful*."""
        return self.handful_values[_handful_level(handful)]

    def level(self, contract: Contract) -> int:
        """Return the place of *contract* among the bids on offer, from 0."""
        if not isinstance(contract, Contract):
            raise wrong_type("contract", "a Contract", contract)
        if contract not in self.contracts:
            template = "these rules have no {contract}: add it to the option 'contracts'"
            raise invalid(template, contract=contract)
        return self.contracts.index(contract)

    def __repr__(self) -> str:
        return options_repr(self)


def _handful_level(handful: Handful) -> int:
    if not isinstance(handful, Handful):
        raise wrong_type("handful", "a Handful", handful)
    return _HANDFULS.index(handful)


def _check_scale(name: str, scale: tuple[int, ...] | None, steps: str, low: int, high: int) -> None:
    if scale is None:
        return
    if len(scale) != len(steps.split()):
        raise InvalidValueError(f"{name} needs one number for each of: {steps}")
    for number in scale:
        check_range(f"each of {name}", number, high, low)


GAME_WORDS: Final = Words(
    title="French Tarot for {players}",
    talon="Dog",
    terms={
        "garde-sans": "garde sans",
        "garde-contre": "garde contre",
        "petit-au-bout": "petit au bout",
        "slam-announced": "announced slam",
        "misere": "misère",
        "handful simple": "single handful",
        "handful double": "double handful",
        "handful triple": "triple handful",
    },
    moves={
        "slam": ("Announce a slam", "{player} announced a slam"),
        "no-slam": ("No slam", "{player} announced no slam"),
        "handful": ("Declare a {move}", "{player} declared a {move}"),
        "misere trumps": ("Declare a misère of trumps", "{player} declared a misère of trumps"),
        "misere courts": ("Declare a misère of courts", "{player} declared a misère of courts"),
    },
    prompts={"slam": "Will you announce a slam, and undertake to win every trick?"},
)
