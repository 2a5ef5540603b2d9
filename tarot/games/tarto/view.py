"""What one seat knows of a game of Tarto."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, final

import attrs

from tarot.cards import PACK, Card, CardSet
from tarot.errors import wrong_type
from tarot.games.tarto import scoring
from tarot.games.tarto.actions import END, Move, Stack, Table

if TYPE_CHECKING:
    from random import Random

    from tarot.games.tarto.rules import Rules
    from tarot.games.tarto.sampling import Sampler
    from tarot.games.tarto.state import State


@final
@attrs.frozen
class Pile:
    """A stack on the table."""

    major: Card
    owner: int
    """The seat that tabled the major, and scores every card here."""
    minors: tuple[Card, ...]
    """What has been stacked on it, oldest first."""


@final
@attrs.frozen(kw_only=True, repr=False)
class View:
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen.

    Other hands, a partner's too, and the stock stay hidden even at the end.
    """

    # What follows from the fields, written into the data for clients that do not run this library.
    _DERIVED: ClassVar = ("stacks", "stacked", "went_out", "score", "scores", "winners")

    rules: "Rules"
    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    dealer: int
    turn: int | None
    """The seat to move; ``None`` at the end."""
    hand: CardSet
    """The cards that this seat holds now."""
    draws: tuple[Card, ...]
    """The cards that this seat has drawn, oldest first."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    stock_size: int
    """How many cards are still to be drawn."""
    history: tuple[tuple[int, Move], ...]
    """Every move so far with its seat."""
    _legal: tuple[Move, ...]

    def legal_moves(self) -> tuple[Move, ...]:
        """Return this seat's legal moves: none unless it is its turn."""
        return self._legal

    @cached_property
    def stacks(self) -> tuple[Pile, ...]:
        """The stacks on the table, oldest first."""
        piles: dict[Card, tuple[int, list[Card]]] = {}
        for seat, move in self.history:
            if type(move) is Table:
                piles[move.card] = seat, []
            elif type(move) is Stack:
                piles[move.onto][1].append(move.card)
        return tuple([Pile(major, seat, tuple(on)) for major, (seat, on) in piles.items()])

    def owner(self, major: Card) -> int | None:
        """Return the seat that tabled *major*, or ``None`` if none has."""
        if not isinstance(major, Card):
            raise wrong_type("major", "a Card", major)
        return next((pile.owner for pile in self.stacks if pile.major is major), None)

    @cached_property
    def tabled(self) -> CardSet:
        """The majors on the table."""
        return CardSet([pile.major for pile in self.stacks])

    @cached_property
    def played(self) -> CardSet:
        """Every card on the table."""
        return CardSet([move.card for _, move in self.history if move is not END])

    @property
    def unseen(self) -> CardSet:
        """The cards that this seat has not seen: the other hands and the stock."""
        return PACK - self.hand - self.played

    @cached_property
    def stacked(self) -> tuple[int, ...]:
        """How many cards there are in each seat's own stacks, majors included."""
        counts = [0] * self.rules.players
        for pile in self.stacks:
            counts[pile.owner] += 1 + len(pile.minors)
        return tuple(counts)

    @property
    def went_out(self) -> int | None:
        """The seat that ended the game by playing its last card."""
        return self.hand_sizes.index(0) if 0 in self.hand_sizes else None

    @cached_property
    def score(self) -> scoring.Score | None:
        """The itemised score; ``None`` until the end."""
        if self.turn is not None:
            return None
        return scoring.score(self.stacked, self.hand_sizes, self.rules)

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end. Partners both have their team's total."""
        return None if self.score is None else self.score.scores

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Every seat with the top score; ``None`` until the end."""
        return None if self.score is None else self.score.winners

    @property
    def void(self) -> bool:
        """Always false: Tarto is never dealt again."""
        return False

    def sample(self, rng: "Random") -> "State":
        """Return a full state that this seat could not tell from the real one.

        Every deal that fits what it has seen is equally likely. A pass shows nothing, since
        nobody has to play.
        """
        return self._sampler.sample(rng)

    @cached_property
    def _sampler(self) -> "Sampler":
        from tarot.games.tarto.sampling import Sampler

        return Sampler(self)

    def describe(
        self, name: Callable[[Card], str] = str, players: Sequence[str] | None = None
    ) -> str:
        """Tell what this seat sees on the table: the stacks, the latest turns, the score.

        *name* names the cards and *players* the seats. The hand is left to the caller.
        """
        from tarot.games.tarto.narration import describe
        from tarot.tricks.narration import seat_names

        return describe(self, name, seat_names(name, players, self.rules.players))

    def to_data(self) -> dict[str, Any]:
        """Return the view as JSON values, safe to send to that player."""
        from tarot._engine.view_data import to_data

        return to_data(self, self._DERIVED)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat} holding [{self.hand}]"
        return f"<View of {self.rules.name} for {who} after {len(self.history)} moves>"
