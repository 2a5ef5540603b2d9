"""The pack of Troggu with its names, what can be bid, and the options of a table."""

from typing import Final

import attrs

from tarot._engine.options import options_repr
from tarot._support.checks import check_fields, check_range, require
from tarot._support.enums import Term
from tarot.tricks.names import PIPS, SWISS_NUMERALS, CardNamer, numbered
from tarot.tricks.packs import Pack, fool_high
from tarot.words import Words

PACK: Final = fool_high(pips=6)

# The cards in the German of the Valais.
_PICTURES: Final = (
    *("Bagat", "Junon", "Die Herrscherin", "Der Herrscher", "Jupiter", "Die Liebenden"),
    *("Der Wagen", "Gerechtigkeit", "Der Eremit", "Das Rad des Schicksals", "Die Kraft"),
    *("Der Gehängte", "Der Tod", "Die Mässigkeit", "Der Teufel", "Der Turm", "Der Stern"),
    *("Der Mond", "Die Sonne", "Das Gericht", "Mund"),
)
NAMES: Final = CardNamer(
    PACK,
    trumps=("Bättler", *numbered(_PICTURES, SWISS_NUMERALS)),
    suits=("Schwärte", "Guppe", "Roose", "Stäcke"),
    ranks=("1", *PIPS, "Bube", "Ritter", "Königin", "König"),
    pattern="{suit}-{rank}",
    courts="B R Kin K",
)

_HAND_SIZES: Final = {3: 18, 4: 13, 5: 11, 6: 9, 7: 8, 8: 7}
_FEWEST_TO_CALL: Final = 7
_LARGEST_STAKE: Final = 1_000_000


class Contract(Term):
    """A contract. The first two are also the moves that bid them."""

    TAPP = "tapp"
    """Take the Tapp, and discard as many cards."""
    SOLO = "solo"
    """Play the hand as dealt."""
    MISERE = "misere"
    """Played when nobody bids. Each plays for himself, and avoids points."""


class Alone(Term):
    """The type of :data:`ALONE`."""

    ALONE = "alone"


ALONE: Final = Alone.ALONE


class Tie(Term):
    """What happens at 57 points each."""

    TAKER_LOSES = "taker-loses"
    NOBODY_PAYS = "nobody-pays"


class MisereLead(Term):
    """Who leads first in Misère."""

    FOREHAND = "forehand"
    DEALER = "dealer"


class MisereLoser(Term):
    """Who pays in Misère."""

    MOST_POINTS = "most-points"
    OVER_58 = "over-58"
    """Only a player with more than 58 points."""


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """A table of Troggu. The payments are a house tariff: no published one was found."""

    players: int = 4
    """From 3 to 8."""
    stakes: tuple[int, ...] = (1, 2, 1)
    """What a Tapp, a Solo and a Misère are worth."""
    multipliers: bool = True
    """Whether a heavy loss doubles the stake, and a loss with no trick triples it."""
    tie: Tie = Tie.TAKER_LOSES
    misere_lead: MisereLead = MisereLead.FOREHAND
    misere_loser: MisereLoser = MisereLoser.MOST_POINTS

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_range("players", self.players, max(_HAND_SIZES), least=min(_HAND_SIZES))
        require(len(self.stakes) == len(Contract), "stakes are three: for tapp, solo and misere")
        for stake in self.stakes:
            check_range("a stake", stake, _LARGEST_STAKE, least=1)

    @property
    def pack(self) -> Pack:
        """The cards in use: 62."""
        return PACK

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return _HAND_SIZES[self.players]

    @property
    def tapp_size(self) -> int:
        """How many cards lie in the Tapp."""
        return len(PACK.order) - self.players * self.hand_size

    @property
    def has_call(self) -> bool:
        """Whether a Tappist may call a partner: with seven or eight players."""
        return self.players >= _FEWEST_TO_CALL

    def __repr__(self) -> str:
        return options_repr(self)


GAME_WORDS: Final = Words(
    title="Troggu for {players}",
    talon="Tapp",
    terms={"tapp": "Tapp", "solo": "Solo", "misere": "Misère"},
    prompts={"call": "Call a trump, whose holder is your partner, or play alone"},
    moves={"alone": ("Play alone", "{player} chose to play alone")},
)
