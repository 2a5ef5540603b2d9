"""The moves and the options of Tarto."""

from typing import Final, TypeAlias, final

import attrs

from tarot._engine.options import options_repr
from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.cards import Card
from tarot.errors import InvalidValueError, quote
from tarot.games.tarto.attributions import ATTRIBUTIONS, Attributions, Major, Minor
from tarot.messages import Phrase, Voice
from tarot.names import Numbering
from tarot.words import Words

HAND_SIZE: Final = 7


@final
@attrs.frozen
class Table(Phrase):
    """Lay the major *card* face up, starting a stack of your own."""

    card: Card

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"table {self.card}"

    def _in_words(self, say: Voice) -> str:
        return say("table {card}", card=self.card)


@final
@attrs.frozen
class Stack(Phrase):
    """Put the minor *card* on the stack of the major *onto*, whoever owns it."""

    card: Card
    onto: Card

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __str__(self) -> str:
        return f"stack {self.card} {self.onto}"

    def _in_words(self, say: Voice) -> str:
        return say("stack {card} on {major}", card=self.card, major=self.onto)


@final
class End(Term):
    """The type of :data:`END`."""

    END = "end"


END: Final = End.END
Move: TypeAlias = Table | Stack | End


@final
class Teams(Term):
    """Whether there are partners."""

    NONE = "none"
    OPPOSITE = "opposite"
    """Seats 0 and 2 play against seats 1 and 3."""


@final
class AcesAndPages(Term):
    """Which majors of its element an Ace or a Page goes on."""

    ZODIACAL = "zodiacal"
    """Only the three majors whose signs belong to that element."""
    ELEMENTAL_TOO = "elemental-too"
    """Also the major that stands for the element: the Fool, the Hanged Man or Judgement."""


@attrs.frozen(kw_only=True, repr=False)
class Options:
    """Every option of Tarto.

    This is all that legal-move generation and scoring need; :class:`Rules` adds dealing.
    """

    players: int = 4
    """2, 3 or 4."""
    teams: Teams = Teams.NONE
    numbering: Numbering = Numbering.RWS
    """Whether ``T8`` is Strength and ``T11`` Justice, or the other way round."""
    aces_and_pages: AcesAndPages = AcesAndPages.ZODIACAL
    attributions: Attributions | None = None
    """Your own signs, planets and elements for the cards. ``None``: :data:`ATTRIBUTIONS`."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.players not in (2, 3, 4):
            raise InvalidValueError(f"players must be 2, 3 or 4, not {quote(self.players)}")
        if self.teams is not Teams.NONE and self.players != 4:
            raise InvalidValueError(f"teams need 4 players, not {self.players}")
        if self.attributions == ATTRIBUTIONS:  # The same game, so the same rules and record.
            object.__setattr__(self, "attributions", None)

    @property
    def hand_size(self) -> int:
        """The number of cards dealt to each seat."""
        return HAND_SIZE

    @property
    def stock_size(self) -> int:
        """The number of cards left to draw after the deal."""
        return 78 - self.players * HAND_SIZE

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together: each alone, or the two teams."""
        if self.teams is Teams.OPPOSITE:
            return (0, 2), (1, 3)
        return tuple((seat,) for seat in range(self.players))

    def attribution(self, card: Card) -> Major | Minor:
        """Return what *card* stands for under these options.

        >>> print(Options().attribution(Card.TRUMP_8))
        Leo
        >>> print(Options(numbering=Numbering.MARSEILLE).attribution(Card.TRUMP_8))
        Libra
        """
        table, arcanum = self.attributions or ATTRIBUTIONS, self.numbering.arcanum(card)
        return table[card] if arcanum is None else table[arcanum]

    def __repr__(self) -> str:
        return options_repr(self)


GAME_WORDS: Final = Words(
    title="Tarto for {players}",
    moves={
        "table": ("Start a stack with {card}", "{player} started a stack with {card}"),
        "stack": ("Put {card} on {onto}", "{player} put {card} on {onto}"),
        "end": ("End your turn", "{player} ended the turn"),
    },
)
