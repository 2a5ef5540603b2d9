"""French Tarot in play: its views, states and rules."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Final, cast, final

import attrs

from tarot._engine.core import plays_in
from tarot._engine.layout import Row
from tarot._support import json_data
from tarot.cards import PACK, TRUMPS, Card, CardSet, Suit
from tarot.errors import FormatError
from tarot.games.french import inference, moves, scoring, stages
from tarot.games.french.core.position import Policy
from tarot.games.french.core.rule import HALF_POINTS, keeps_last_excuse
from tarot.games.french.inference import ShownHandful
from tarot.games.french.moves import Move, Slam
from tarot.games.french.options import (
    Calling,
    CallTime,
    Contract,
    FirstLead,
    Handful,
    Handfuls,
    LastExcuse,
    LeadBan,
    Misere,
    Options,
    PetitSec,
    Slams,
    TrumpDiscard,
)
from tarot.games.french.scoring import Score
from tarot.games.french.stages import FirstTrick, Phase, Setup, finished_tricks, seat_mask
from tarot.games.french.tally import Tally
from tarot.messages import Message, Refusal, Voice
from tarot.tricks.core.cards import Cards
from tarot.tricks.core.partners import (
    ALONE,
    Partnership,
    Suspects,
    known_partner,
    known_sides,
    partner_of,
    sides_of,
)
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.game import TrickRulesBase, TrickStateBase, TrickViewBase, made_or_failed
from tarot.tricks.packs import TRUMPS_AND_FOOL, Pack
from tarot.tricks.stages import Stage
from tarot.tricks.types import Call, Discard, Pass, Show, Side, Trick

if TYPE_CHECKING:
    from tarot.events import Event
    from tarot.tricks.knowledge import Knowledge

_PRESETS: Final[dict[str, dict[str, Any]]] = {
    "fft": {},
    "no-announcements": {
        "handfuls": Handfuls.NONE,
        "slams": Slams.NONE,
        "last_excuse": LastExcuse.NEVER_LOST,
    },
    "booklet": {
        "petit_sec": PetitSec.PLAYED,
        "call": Calling.KING_ONLY,
        "lead_ban": LeadBan.NONE,
        "trump_discard": TrumpDiscard.FREE,
        "first_lead": FirstLead.TAKER,
        "last_excuse": LastExcuse.TO_WINNER,
    },
}

_PACK: Final = Pack.from_order(
    [[*reversed(TRUMPS), Card.EXCUSE], *([*reversed(PACK.of_suit(suit))] for suit in Suit)],
    {card: (HALF_POINTS[card.value] + 1) // 2 for card in PACK},
)
POLICY: Final = Policy(_PACK.strength, excuse=True)


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(TrickViewBase["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen.

    All the rest is worked out from those two, so it cannot tell more than they do.
    """

    _DERIVED: ClassVar[tuple[str, ...]] = (
        *("hand_sizes", "bids", "taker", "contract", "called", "partner", "discard"),
        *("slam_announced", "handfuls", "miseres", "leader", "trick", "tricks", "void"),
        *("score", "scores", "sides"),
    )
    _PLAY = Phase.PLAY
    _OVER = Phase.OVER
    _IN_TRICK = (Phase.PLAY, Phase.SHOW)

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
    def _suspects(self) -> Suspects:
        taker, called = self.taker, self.called
        if taker is None or not self.rules.has_call:
            return ALONE
        anyone = tuple(partner_of(taker, seat) for seat in range(self.rules.players))
        if called is None:
            return anyone
        if called in self.dog or called in self.discard:
            return ALONE
        return Partnership(taker, anyone).seen_by(self.seat, self.hand, self.plays, called).suspects

    @property
    def partner(self) -> int | None:
        """The taker's partner, once this seat has seen the called card. See :attr:`sides`."""
        return known_partner(self._suspects)

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side, or ``None`` where this seat has not seen which."""
        return known_sides(self.rules.players, self.taker, self._suspects)

    @property
    def talon(self) -> tuple[Card | None, ...]:
        """The :attr:`dog` in pack order, or ``None`` for each of its cards until it is turned."""
        return tuple(self.dog) or (None,) * self.rules.dog_size

    @property
    def drawn_by(self) -> tuple[int | None, ...]:
        """For each card of the dog, the taker once he has taken it, and else ``None``."""
        taken = self.dog and self.contract is not None and self.contract.takes_dog
        return (self.taker if taken else None,) * self.rules.dog_size

    @property
    def open_hands(self) -> tuple[CardSet | None, ...]:
        """``None`` for each seat: no hand is laid open."""
        return (None,) * self.rules.players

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
        declared = ((seat, move) for seat, move in self.history if type(move) is Handful)
        return tuple(ShownHandful(seat, handful, self.shown[seat]) for seat, handful in declared)

    @cached_property
    def miseres(self) -> tuple[tuple[int, Misere], ...]:
        """The misères declared, with their seats."""
        return tuple((seat, move) for seat, move in self.history if type(move) is Misere)

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks. A table shows only the last; a view forgets nothing."""
        return finished_tricks(list(self.plays), self.rules, seat_mask(self.taker, self.partner))

    @cached_property
    def unseen(self) -> CardSet:
        """The cards whose place nothing has shown to this seat."""
        cards = super().unseen - self.discard
        if self.called is not None:
            cards -= moves.shown_by_call(self.called, self.rules)
        return cards if self.petit_sec is None else cards - {Card.TRUMP_1}

    @property
    def _known_discards(self) -> tuple[CardSet, ...]:
        seats = range(self.rules.players)
        return tuple(self.discard if seat == self.taker else CardSet() for seat in seats)

    def _excuse_events(self, seat: int) -> Iterable["Event"]:
        from tarot.events import ExcuseKept, ExcuseLost

        if (tally := self.tally) is not None:
            side, rule = tally.side_of(seat), stages.count_rule(self.rules)
            won = tally.side_of(self.tricks[-1].winner) is side
            if not keeps_last_excuse(rule, won, tally.slam is side):
                return [ExcuseLost(seat)]
        return [ExcuseKept(seat)]

    def _find_dog(self) -> CardSet:
        return CardSet(filter(None, self._sight.talon))

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally, self.rules)

    def _policy(self) -> PlayPolicy:
        return POLICY

    def _against_card(self, card: Card) -> Refusal:
        return moves.against_card(self.trick, self.called)

    def _learn(self, known: "Knowledge") -> None:
        rules, seat = self.rules, self.petit_sec
        known.conditions.append(lambda cards: stages.petit_sec_seat(cards, rules) == seat)
        if seat is not None:
            known.confine(CardSet([Card.TRUMP_1]), seat)
            known.bar(seat, TRUMPS_AND_FOOL - {Card.TRUMP_1})
        inference.learn(self, rules, self.taker, self.called, self.handfuls, known)

    def _rows(self, say: Voice) -> Iterator[Row]:
        from tarot.games.french import narration

        return narration.rows(self, self.rules, say)

    def _describe(self, say: Voice) -> str:
        from tarot.games.french import narration

        return narration.describe(self, self._rows(say), say)

    def _check(self) -> None:
        if self.petit_sec is not None:
            json_data.read_seat(self.petit_sec, self.rules.players, "petit_sec")
        if len(self.dog) not in (0, self.rules.dog_size):
            raise FormatError(f"expected no card, or {self.rules.dog_size}", "dog")
        super()._check()


@final
class State(TrickStateBase["Rules", Move, View, None, Setup, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead. The deal's stock is the dog.
    """

    __slots__ = ()

    _VIEW = View
    _SHOWS_ALL = False

    @property
    def phase(self) -> Phase:  # type: ignore[override]
        """What kind of move is awaited."""
        return cast("Phase", super().phase)

    @property
    def contract(self) -> Contract | None:
        """The contract, once the auction has ended in one."""
        return self._setup.contract

    @property
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended in a contract."""
        return None if self.contract is None else self._setup.taker

    @property
    def called(self) -> Card | None:
        """The called card."""
        return self._setup.called

    @property
    def partner(self) -> int | None:
        """The seat that was dealt the called card, unless that is the taker's. A secret."""
        return stages.partner(self._setup, self._cards)

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` until the auction and the call settle it."""
        if self.contract is None or (self.called is None and self.rules.has_call):
            return self.view(None).sides
        return sides_of(self.rules.players, self._setup.taker, self.partner)

    @property
    def discard(self) -> CardSet:
        """What the taker has discarded. A secret."""
        return self._cards.discard_of(self._setup.taker)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        plays = plays_in(self._node.log)
        return finished_tricks(plays, self.rules, seat_mask(self.taker, self.partner))

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"garde made"``; ``None`` until it has."""
        if self.void:
            return Message("all passed") if self.history else Message("petit sec")
        score = self.score
        return None if score is None else made_or_failed(self.contract, score.made)

    def _count(self) -> tuple[Tally, Score]:
        setup = self._setup
        tally = stages.count(setup, self._cards, self._node.log)
        return tally, scoring.score_unchecked(tally, setup.rules)

    def _stage_for(self, move: object) -> Stage[Any] | Refusal | None:
        if (
            isinstance(move, Contract | Slam | Handful | Misere)
            and move not in self.rules.all_moves()
        ):
            return Refusal("not-in-rules", "these rules do not have it")
        if type(self._node) is Turn or not isinstance(move, Handful | Misere):
            return super()._stage_for(move)
        if self.tricks:
            return Refusal("too-late", "it must be declared just before your first card")
        return FirstTrick()

    def _narrate(self, say: Voice) -> str:
        from tarot.games.french import narration

        return narration.narrate(self, self.view(None), self.partner, say)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        rules, contract = self.rules, self.contract
        if self.void and not self.history:
            yield Card.TRUMP_1
        waits = self.phase is Phase.CALL and rules.call_time is CallTime.BEFORE_DOG
        if contract is not None and (self.turn is None or (contract.takes_dog and not waits)):
            yield from self.deal.stock
        if rules.trump_discard is TrumpDiscard.FORCED:
            yield from self.discard & TRUMPS
        yield from (move.card for _, move in self.history if isinstance(move, Show))


@final
class Rules(Options, TrickRulesBase[Move, State, View, None]):
    """French Tarot at one table: the :class:`Options`, and the means to play under them.

    >>> Rules(players=5).deal(seed=7).legal_moves()[:2]
    (Pass.PASS, Contract.PETITE)
    """

    __slots__ = ()

    _PRESETS = _PRESETS
    _STATE = State
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry, such as ``"french-4"``."""
        return f"french-{self.players}"

    @property
    def pack(self) -> Pack:
        """The cards in use: all 78. Counted in pairs, they give half points."""
        return _PACK

    def all_moves(self) -> tuple[moves.Move, ...]:
        """Return every move under these rules: an action space.

        The order is: pass, the contracts, calls, discards, ``no-slam``, ``slam``, cards, handfuls,
        shows, misères; moves that name a card are in pack order.
        """
        return moves.all_moves(self)

    def _open(self, cards: Cards, carry: None) -> TrickNode:
        return stages.begin(self, cards)
