"""The options of Slovenian Tarok."""

from typing import final

import attrs

from tarot._engine.options import options_repr
from tarot._support.checks import check_count, check_digits, check_fields
from tarot._support.enums import Term
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.slovenian.cards import PACK, TALON_SIZE
from tarot.games.slovenian.contracts import SOLOS, Contract
from tarot.tricks.packs import Pack


@final
class TriBid(Term):
    """Who may bid tri at a table of three."""

    ANYONE = "anyone"
    """Anyone, and klop follows three passes."""
    FOREHAND = "forehand"
    """As with four: when the others have passed, forehand chooses klop, tri or more."""


@final
class TrumpDiscard(Term):
    """When a trump outside the trula may be discarded. It always goes face up."""

    FREE = "free"
    LAST_RESORT = "last-resort"
    """Only when the hand has no suit card below a king."""


@final
class Rounding(Term):
    """When the difference, and the points in klop, are rounded to the nearest 5."""

    WITH_FOUR = "with-four"
    """At a table of four. Three players count exactly."""
    NEVER = "never"


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """A table's rules. The defaults are the game as pagat.com describes it."""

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

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.players not in (3, 4):
            raise InvalidValueError(
                f"Slovenian Tarok is for 3 or 4 players, not {quote(self.players)}"
            )
        if self.mond_penalty is not None:
            check_count("mond_penalty", self.mond_penalty, least=0)
            check_digits("mond_penalty", self.mond_penalty, 100)

    @property
    def pack(self) -> Pack:
        """The cards in use: 54."""
        return PACK

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return (len(PACK.cards) - TALON_SIZE) // self.players

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """The contracts of this table, lowest first. Three players have no solo with the talon."""
        return tuple(each for each in Contract if self.players == 4 or each not in SOLOS)

    def __repr__(self) -> str:
        return options_repr(self)


def check_rules(rules: Options) -> None:
    """Raise unless *rules* are those of this game."""
    if not isinstance(rules, Options):
        raise wrong_type("rules", "a slovenian.Rules", rules)
