"""What one seat knows of a deal of French Tarot."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, final

import attrs

from tarot._support.checks import check_seat
from tarot.cards import PACK, Card, CardSet
from tarot.games.french import moves, scoring
from tarot.games.french.actions import Move, Show, Slam
from tarot.games.french.options import Contract, Handful, Misere
from tarot.games.french.stages import Phase
from tarot.games.french.tally import Tally
from tarot.games.french.tricks import finished_tricks, seat_mask
from tarot.tricks.types import Call, Discard, Pass, Side, Trick

if TYPE_CHECKING:
    from random import Random

    from tarot.games.french.rules import Rules
    from tarot.games.french.sampling import Sampler
    from tarot.games.french.state import State


@final
@attrs.frozen
class ShownHandful:
    """A handful that has been declared."""

    seat: int
    handful: Handful
    cards: CardSet
    """The cards shown so far."""


@final
@attrs.frozen(kw_only=True, repr=False)
class View:
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen.

    All the rest is worked out from those two, so it cannot tell more than they do.
    """

    rules: "Rules"
    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    dealer: int
    phase: Phase
    turn: int | None
    """The seat to move; ``None`` at the end."""
    hand: CardSet
    """The cards that this seat holds now."""
    dog: CardSet
    """The dog, once it has been turned up; in a garde sans or contre, not until the end."""
    history: tuple[tuple[int, Move | None], ...]
    """Every move so far with its seat. ``None`` is a card that another seat discarded face down."""
    petit_sec: int | None
    """The seat whose petit sec made the deal void."""
    tally: Tally | None
    """The count, once the last trick is played."""
    _legal: tuple[Move, ...]

    def legal_moves(self) -> tuple[Move, ...]:
        """Return this seat's legal moves: none unless it is its turn."""
        return self._legal

    @cached_property
    def bids(self) -> tuple[tuple[int, Pass | Contract], ...]:
        """What each seat that has spoken said."""
        opening = self.history[: self.rules.players]
        return tuple((seat, bid) for seat, bid in opening if isinstance(bid, Pass | Contract))

    @cached_property
    def _winning_bid(self) -> tuple[int, Contract] | tuple[None, None]:
        if self.phase is not Phase.AUCTION:
            for seat, bid in reversed(self.bids):
                if isinstance(bid, Contract):
                    return seat, bid
        return None, None

    @property
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended in a contract."""
        return self._winning_bid[0]

    @property
    def contract(self) -> Contract | None:
        """The contract, once the auction has ended in one."""
        return self._winning_bid[1]

    @cached_property
    def called(self) -> Card | None:
        """The called card."""
        if not self.rules.has_call:
            return None
        return next((move.card for _, move in self.history if type(move) is Call), None)

    @cached_property
    def _called_seat(self) -> int | None:
        """Who had the called card, the dog being the taker's, if this seat has seen it."""
        if not self.rules.has_call:
            return self.taker
        if self.called in self.dog or self.called in self.discard:
            return self.taker
        if self.called in self.hand:
            return self.seat
        return next((seat for seat, card in self.plays if card is self.called), None)

    @property
    def partner(self) -> int | None:
        """The taker's partner, once this seat has seen the called card. See :meth:`side_of`."""
        return None if self._called_seat == self.taker else self._called_seat

    def side_of(self, seat: int) -> Side | None:
        """Return the side that *seat* is on, or ``None`` if this seat has not seen which."""
        check_seat("seat", seat, self.rules.players)
        if seat in (self.taker, self.partner):
            return Side.ATTACK
        if self._called_seat is not None or (seat == self.seat and self.called is not None):
            return Side.DEFENCE
        return None

    @cached_property
    def discard(self) -> CardSet:
        """The known part of the discard: all for the taker or at the end, else forced trumps."""
        if self.tally is not None and self.tally.contract.takes_dog:
            return PACK - self.played
        return CardSet(move.card for _, move in self.history if type(move) is Discard)

    @cached_property
    def slam_announced(self) -> bool:
        """Whether the taker has announced a slam."""
        return (self.taker, Slam.ANNOUNCE) in self.history

    @cached_property
    def handfuls(self) -> tuple[ShownHandful, ...]:
        """The handfuls declared, with their cards."""
        return tuple(
            ShownHandful(
                seat,
                handful,
                CardSet(
                    move.card for by, move in self.history if type(move) is Show and by == seat
                ),
            )
            for seat, handful in self.history
            if type(handful) is Handful
        )

    @cached_property
    def miseres(self) -> tuple[tuple[int, Misere], ...]:
        """The misères declared, with their seats."""
        return tuple((seat, move) for seat, move in self.history if type(move) is Misere)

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
        if self.turn is None or self.phase not in (Phase.PLAY, Phase.SHOW):
            return None
        return (self.turn - len(self.trick)) % self.rules.players

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks. A table shows only the last; a view forgets nothing."""
        return finished_tricks(self.plays, self.rules, seat_mask(self.taker, self.partner))

    @cached_property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        sizes = [self.rules.hand_size] * self.rules.players
        if self.taker is not None and self.contract is not None and self.contract.takes_dog:
            sizes[self.taker] += len(self.dog)
        for seat, move in self.history:
            if move is None or type(move) in (Card, Discard):
                sizes[seat] -= 1
        return tuple(sizes)

    @property
    def unseen(self) -> CardSet:
        """The cards whose place nothing has shown to this seat."""
        seen = self.hand | self.dog | self.discard | self.played
        for handful in self.handfuls:
            seen |= handful.cards
        if self.called is not None:
            seen |= moves.shown_by_call(self.called, self.rules)
        if self.petit_sec is not None:
            seen |= {Card.TRUMP_1}
        return PACK - seen

    @property
    def void(self) -> bool:
        """Whether the deal is thrown in, after a petit sec or when all pass."""
        return self.turn is None and self.tally is None

    @cached_property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the last trick is played."""
        return None if self.tally is None else scoring.score(self.tally, self.rules)

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end, and zeros for a void deal."""
        if self.void:
            return (0,) * self.rules.players
        return None if self.score is None else self.score.scores

    def sample(self, rng: "Random") -> "State":
        """Return a full state that this seat could not tell from the real one.

        Every layout of the unseen cards that fits what it has seen is equally likely. The first
        sample of a view builds a table that later ones reuse.
        """
        return self._sampler.sample(self, rng)

    @cached_property
    def _sampler(self) -> "Sampler":
        from tarot.games.french.sampling import Sampler

        return Sampler(self)

    def describe(
        self, name: Callable[[Card], str] = str, players: Sequence[str] | None = None
    ) -> str:
        """Tell what this seat sees on the table: the auction, the dog, the tricks, the score.

        *name* names the cards and *players* the seats. The hand is left to the caller.
        """
        from tarot.games.french.narration import describe
        from tarot.tricks.narration import seat_names

        return describe(self, name, seat_names(name, players, self.rules.players))

    def to_data(self) -> dict[str, Any]:
        """Return the view as JSON values, safe to send to that player."""
        from tarot.games.french.view_data import to_data

        return to_data(self)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat} holding [{self.hand}]"
        return f"<View of {self.rules.name} for {who} after {len(self.history)} moves>"
