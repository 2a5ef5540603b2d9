"""What the views of the trick games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import attrs

from tarot.cards import Card, CardSet
from tarot.game import MoveT
from tarot.tricks.core.policy import Play
from tarot.tricks.play import finished_tricks
from tarot.tricks.scoring import Itemised
from tarot.tricks.state import RulesT
from tarot.tricks.types import Discard, Phase, Trick

if TYPE_CHECKING:
    from random import Random

    from tarot.tricks.knowledge import Knowledge
    from tarot.tricks.sampling import Sampler

StateT = TypeVar("StateT")


@attrs.frozen(kw_only=True, repr=False)
class TrickView(ABC, Generic[RulesT, MoveT, StateT]):
    """What one seat knows: its own cards, and what the table has seen."""

    # What follows from the fields, written into the data for clients that do not run this library.
    _DERIVED: ClassVar[tuple[str, ...]] = (
        *("hand_sizes", "discards", "leader", "trick", "tricks", "void", "score", "scores"),
    )

    rules: RulesT
    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    dealer: int
    phase: Phase
    turn: int | None
    """The seat to move; ``None`` at the end."""
    hand: CardSet
    """The cards that this seat holds now."""
    open_hands: tuple[CardSet | None, ...]
    """Each seat's hand if it lies open for all to see, and else ``None``."""
    talon: tuple[Card | None, ...]
    """The talon as dealt, from the top. ``None`` is a card that this seat has not seen."""
    drawn_by: tuple[int | None, ...]
    """The seat that has taken each card of the talon."""
    history: tuple[tuple[int, MoveT | None], ...]
    """Every move so far with its seat. ``None`` is a card that another seat discarded face down."""
    _legal: tuple[MoveT, ...]

    @property
    @abstractmethod
    def score(self) -> Itemised | None:
        """The itemised score, once the deal has been played or given up."""

    @abstractmethod
    def _play(self) -> Play:
        """Return the rules of trick play, as far as this seat knows that they bind everyone."""

    @abstractmethod
    def _learn(self, known: "Knowledge") -> None:
        """Add what the game's own rules tell of the hidden cards."""

    @abstractmethod
    def _rows(
        self, name: Callable[[Card], str], players: Sequence[str]
    ) -> Iterable[tuple[str, str]]:
        """Return labelled lines on what has been settled, and at the end on the count."""

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Return this seat's legal moves: none unless it is its turn."""
        return self._legal

    @cached_property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Every card played to a trick so far, with its seat."""
        return tuple([(seat, move) for seat, move in self.history if type(move) is Card])

    @cached_property
    def played(self) -> CardSet:
        """The cards of :attr:`plays`."""
        return CardSet([card for _, card in self.plays])

    @cached_property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress, from the leader's on."""
        whole = len(self.plays) - len(self.plays) % self.rules.players
        return tuple(card for _, card in self.plays[whole:])

    @property
    def leader(self) -> int | None:
        """The seat that led, or is to lead, the trick in progress."""
        if self.turn is None or self.phase is not Phase.PLAY:
            return None
        return (self.turn - len(self.trick)) % self.rules.players

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks. A table shows only the last; a view forgets nothing."""
        return finished_tricks(self._play(), self.plays, self.rules.players) if self.plays else ()

    @cached_property
    def discards(self) -> tuple[CardSet, ...]:
        """What this seat has seen of each seat's discard."""
        seen = [(by, move.card) for by, move in self.history if type(move) is Discard]
        seats = range(self.rules.players)
        return tuple(CardSet([card for by, card in seen if by == seat]) for seat in seats)

    @cached_property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        sizes = [self.rules.hand_size + self.drawn_by.count(n) for n in range(self.rules.players)]
        for seat, move in self.history:
            if move is None or type(move) in (Card, Discard):
                sizes[seat] -= 1
        return tuple(sizes)

    @cached_property
    def unseen(self) -> CardSet:
        """The cards that this seat has not seen."""
        cards = self.rules.pack.cards - self.hand - self.played
        for seen in (*self.discards, *filter(None, self.open_hands)):
            cards -= seen
        return cards - CardSet(filter(None, self.talon))

    @property
    def void(self) -> bool:
        """Whether the deal is thrown in, to be dealt again."""
        return self.turn is None and self.score is None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end, and zeros for a void deal."""
        if self.void:
            return (0,) * self.rules.players
        return None if self.score is None else self.score.scores

    def sample(self, rng: "Random") -> StateT:
        """Return a full state that this seat could not tell from the real one.

        Every deal that fits what it has seen is equally likely. The first sample of a view builds
        a table that later ones reuse.
        """
        state: StateT = self._sampler.sample(self, rng)
        return state

    @cached_property
    def _sampler(self) -> "Sampler":
        from tarot.tricks.sampling import Sampler

        return Sampler(self)

    def describe(
        self, name: Callable[[Card], str] = str, players: Sequence[str] | None = None
    ) -> str:
        """Tell what this seat sees on the table: what was said, the talon, the tricks, the score.

        *name* names the cards and *players* the seats. The hand is left to the caller.
        """
        from tarot.tricks.narration import describe, seat_names

        return describe(self, name, seat_names(name, players, self.rules.players))

    def to_data(self) -> dict[str, Any]:
        """Return the view as JSON values, safe to send to that player."""
        from tarot._engine.view_data import to_data

        return to_data(self, self._DERIVED)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat} holding [{self.hand}]"
        return f"<View of {self.rules.name} for {who} after {len(self.history)} moves>"
