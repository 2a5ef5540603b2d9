"""The pack of Mitigati, what can be declared, and the options of a table."""

from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_range, check_seat
from tarot._support.enums import Term
from tarot.cards import CardSet
from tarot.errors import quote
from tarot.messages import Phrase, Voice
from tarot.tricks.core.cards import KINGS, TRUMPS_AND_FOOL
from tarot.tricks.options import FixedTeams
from tarot.tricks.piedmont import ANGEL, BAGATTO, FOOL, piedmontese
from tarot.tricks.scoring import ensure
from tarot.words import Words

PLAYERS: Final = 3

PACK: Final = piedmontese(fool=5)
MITIGATI: Final = CardSet([ANGEL, BAGATTO, FOOL])
HONOURS: Final = KINGS | MITIGATI

_LARGEST_VALUE: Final = 1_000_000


class Holding(Term):
    """What can be declared."""

    ONORI = "onori"
    """Three or more honours. Only their number is told."""
    TRIONFI = "trionfi"
    """Ten or more trumps, the Fool included. They are shown."""
    MITIGATI = "mitigati"
    """The Angel, the Bagatto and the Fool."""


# The cards that count for each holding, and how many of them are needed.
NEEDS: Final = {
    Holding.ONORI: (HONOURS, 3),
    Holding.TRIONFI: (TRUMPS_AND_FOOL, 10),
    Holding.MITIGATI: (MITIGATI, 3),
}


@final
@attrs.frozen
class Declare(Phrase):
    """Declare a *holding*, at a table where that is optional."""

    holding: Holding

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"declare {self.holding}"

    def _in_words(self, say: Voice) -> str:
        return say("declare {holding}", holding=self.holding)


@final
@attrs.frozen(kw_only=True)
class Declaration:
    """What a seat has declared, as the table has heard and seen it."""

    seat: int
    holding: Holding
    count: int
    """How many honours or trumps it has; 3 for Mitigati."""
    shown: CardSet = attrs.field(default=CardSet())
    """The trumps of trionfi, or the cards of Mitigati. A tally does not need them."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("seat", self.seat, PLAYERS)
        cards, least = NEEDS[self.holding]
        ensure(
            least <= self.count <= len(cards),
            "the count of {holding} must be from {least} to {most}, not {value}",
            holding=self.holding,
            least=least,
            most=len(cards),
            value=quote(self.count),
        )
        ensure(
            self.shown <= cards and len(self.shown) in (0, self.count),
            "{shown} are not {count} cards of {holding}",
            shown=self.shown,
            count=self.count,
            holding=self.holding,
        )


class Bagatto(Term):
    """What happened to the Bagatto, in the cases that are paid for."""

    WON_LAST = "bagatto-ultimo"
    """It won the last trick."""
    LOST_LAST = "bagatto-lost-last"
    """It was beaten in the last trick."""
    LOST_EARLY = "bagatto-lost"
    """It was beaten in an earlier trick."""


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTeams):
    """A table of Mitigati."""

    _TABLE = "Mitigati", PLAYERS, PACK, 25

    players: int = PLAYERS
    """Always 3."""
    mitigati_value: int = 10
    """What each opponent pays for Mitigati. Some places paid 30."""
    bagatto_last: int = 30
    """What each opponent pays when the Bagatto wins the last trick. The book can also mean 15."""
    stake: int = 10
    """What a player under 26 points pays to each who is not."""
    optional_declarations: bool = False
    """Whether each player has a turn to choose what to declare. If not, all must declare."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_range("mitigati_value", self.mitigati_value, _LARGEST_VALUE, least=1)
        check_range("bagatto_last", self.bagatto_last, _LARGEST_VALUE, least=1)
        check_range("stake", self.stake, _LARGEST_VALUE, least=1)


GAME_WORDS: Final = Words(
    title="Mitigati",
    terms={
        "game": "game",
        "mitigati": "Mitigati",
        "bagatto-ultimo": "Bagatto ultimo",
        "bagatto-lost-last": "Bagatto in the last trick",
        "bagatto-lost": "Bagatto",
    },
    moves={"declare": ("Declare {holding}", "{player} chose to declare {holding}")},
    prompts={"declare": "Declare what you hold, or pass"},
)
