"""What one seat knows of a trick game: the fields of its view, and the tracking of the cards."""

import functools
from abc import abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, cast

from typing_extensions import TypeVar

from tarot._engine.base import GameT, GameView, SampleT, lazy
from tarot._engine.core import TrickViewShell
from tarot._engine.layout import Row
from tarot._support.checks import check_seat
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.cards.core import card_set
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import GameScore, MoveT
from tarot.messages import Message, Refusal, Voice
from tarot.tricks.core.policy import PlayPolicy, Progress, Taken, Tricks
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.core.table import Game
from tarot.tricks.moves import against_revoke
from tarot.tricks.packs import Pack
from tarot.tricks.types import Declaration, Discard, Phase, Show, Side, Trick

if TYPE_CHECKING:
    from tarot.events import Event

ContractT = TypeVar("ContractT", bound=Term | None, covariant=True, default=Term | None)


class _Verdict(Protocol):
    made: bool | None


def contract_made(score: GameScore | None) -> bool | None:
    """Say whether the contract was made, by the *score* of a game that has contracts."""
    return None if score is None else cast("_Verdict", score).made


def finished_tricks(tricks: Tricks) -> tuple[Trick, ...]:
    """Return the finished tricks of a compiled position, as public values."""
    return tuple([Trick(each.leader, each.listed(), each.winner) for each in tricks.finished()])


class ViewFields(
    GameView[MoveT, GameT, SampleT],
    TrickViewShell[MoveT],
    Generic[MoveT, GameT, SampleT, ContractT],
):
    """The part of a ``TrickView`` from which claims, events and text are worked out."""

    # The phases in which a trick is in progress.
    _IN_TRICK: ClassVar[tuple[Phase, ...]] = (Phase.PLAY,)

    _position: Sight[Any]

    # The methods that a game overrides. The first two are also called on a draft from _claimed, so
    # they may read only the stored keys, the history, and what this class computes from those.

    @abstractmethod
    def _policy(self) -> PlayPolicy:
        """Return the rules of play at the first card, as far as this seat knows them."""

    @abstractmethod
    def _learn(self, known: Knowledge) -> None:
        """Add what the game's own rules tell of the hidden cards."""

    @abstractmethod
    def _rows(self, say: Voice) -> Iterable[Row]:
        """Return labelled lines on what has been settled, and at the end on the count."""

    def _wants_tricks(self) -> bool:
        """Say whether the contract is one in which every seat gains by winning tricks."""
        return not self._policy().must_beat

    def _duties(self) -> PlayPolicy:
        """Return the rules of play, with every restriction that may apply to this seat's leads."""
        return self._policy()

    def _ultimos(self) -> CardSet:
        """Return the cards that score in the last trick, or for trump *n* in the nth last."""
        return CardSet()

    def _announced(self) -> CardSet:
        """Return the cards that seats have announced, or may have, for one of the last tricks."""
        return card_set(self._policy().held)

    def _against_card(self, card: Card) -> Refusal:
        """Return the game's own rule against a *card* that does not revoke."""
        raise AssertionError("this game has no rule of play but to follow suit")

    def _result(self) -> str:
        if self.void:
            return Message("thrown in")
        if self.contract is None:
            return Message("played out")
        if (made := contract_made(self.score)) is None:  # Every seat played alone.
            return Message("{contract} played out", contract=self.contract)
        return Message("{contract} made" if made else "{contract} failed", contract=self.contract)

    def _excuse_events(self, trick: Taken) -> Iterable["Event"]:
        """Return what became of the Fool, which was played to *trick* as an excuse."""
        from tarot.events import ExcuseKept

        return [ExcuseKept(trick.excused)] if trick.excused != trick.winner else []

    def _declared(self, declaration: Any) -> "Event":
        """Return the event of one of :attr:`declarations`."""
        raise AssertionError("this game has no declarations")

    # The fields.

    @property
    def _game(self) -> Game[Any]:
        game: Game[Any] = self._position.setup.rules._game
        return game

    @property
    def _pack(self) -> Pack:
        pack: Pack = self._position.setup.rules.pack
        return pack

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        dealer: int = self._position.setup.dealer
        return dealer

    @property
    def phase(self) -> Phase:
        """What kind of move is awaited."""
        phase: Phase = self._position.phase
        return phase

    @lazy
    def history(self) -> tuple[tuple[int, MoveT | None], ...]:
        """Every move so far with its seat. ``None`` is another seat's face-down discard."""
        return tuple(self._position.history())

    @property
    def talon(self) -> tuple[Card | None, ...]:
        """The talon, from the top. ``None`` is a card that this seat has not seen."""
        return self._position.seen.talon

    @property
    def drawn_by(self) -> tuple[int | None, ...]:
        """The seat that has taken each card of the talon."""
        return self._position.drawn_by()

    @lazy
    def open_hands(self) -> tuple[CardSet | None, ...]:
        """Each seat's hand if it lies open for all to see, and else ``None``."""
        return self._position.open_hands or (None,) * self.rules.players

    @lazy
    def contract(self) -> ContractT | None:
        """The contract, once the auction has ended in one."""
        contract: ContractT | None = self._position.setup.contract
        return contract

    @lazy
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended; ``None`` if the deal has no taker."""
        taker: int | None = self._position.setup.taker
        return taker

    @lazy
    def called(self) -> Card | None:
        """The called card, if there is one and this seat knows which."""
        return self._game.known_call(self._position)

    @lazy
    def declarations(self) -> tuple[Declaration, ...]:
        """What seats have declared of their hands, in a game where they do."""
        declarations: tuple[Declaration, ...] = self._position.setup.declarations
        return declarations

    @lazy
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` if this seat cannot tell, or if every seat plays alone."""
        return self._game.known_sides(self._position)

    def side_of(self, seat: int) -> Side | None:
        """Return the side of *seat*, as in :attr:`sides`."""
        return self.sides[check_seat("seat", seat, self.rules.players)]

    @property
    def partner(self) -> int | None:
        """The taker's partner, if there is one and this seat knows who."""
        if (taker := self.taker) is not None:
            for seat, side in enumerate(self.sides):
                if side is Side.ATTACK and seat != taker:
                    return seat
        return None

    @lazy
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Every card played to a trick so far, with its seat."""
        return tuple(self._position.plays())

    @lazy
    def played(self) -> CardSet:
        """The cards of :attr:`plays`."""
        return self._position.played()

    @property
    def leader(self) -> int | None:
        """The seat that led, or is to lead, the trick in progress."""
        return self._position.leader if self.phase in self._IN_TRICK else None

    @lazy
    def tricks(self) -> tuple[Trick, ...]:
        """All the finished tricks, though a real table shows only the last."""
        return finished_tricks(self._position)

    @lazy
    def discards(self) -> tuple[CardSet, ...]:
        """What this seat has seen of each seat's discard."""
        return tuple(self._position.seen_discards())

    @lazy
    def shown(self) -> tuple[CardSet, ...]:
        """The cards that each seat has shown to the table, whether or not it still has them."""
        return tuple(self._position.shown())

    @lazy
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(self._position.hand_sizes(self.rules.hand_size))

    @lazy
    def unseen(self) -> CardSet:
        """The cards whose place nothing has shown to this seat."""
        game, sight = self._game, self._position
        return game.pack - sight.placed() - game.inferred(sight)

    # Tracking the cards.

    def may_hold(self, seat: int) -> CardSet:
        """Return every card that *seat* can still hold, by all that this seat has seen.

        The set has every card that a sample can give that seat, and may have a few more.
        """
        seat, known = check_seat("seat", seat, self.rules.players), self._knowledge
        return known.allowed[seat] if known.sizes[seat] else CardSet()

    @lazy
    def masters(self) -> CardSet:
        """The cards of this hand that no card of their suit beats, of those that are still out.

        A card is out if it is :attr:`unseen`, or was seen and another seat may still hold it.
        """
        others = [self.may_hold(seat) for seat in range(self.rules.players) if seat != self.seat]
        rivals = functools.reduce(CardSet.__or__, others, self.unseen)
        beats = self._progress().policy.beats
        return CardSet(
            card
            for card in self.hand
            if beats(card.value, -1)
            and not any(
                rival.suit is card.suit and beats(rival.value, card.value) for rival in rivals
            )
        )

    @property
    def winning_seat(self) -> int | None:
        """The seat that holds the trick so far; ``None`` if there is no card on the table."""
        trick = self._progress()
        return trick.policy.winner(trick) if trick.size else None

    def would_win(self, card: Card) -> bool:
        """Say whether *card*, as the next of the trick, would hold the trick so far.

        The card need not be in this hand, nor legal, but it must not have been played. An Excuse
        that is led holds the trick until the next card.
        """
        if not isinstance(card, Card):
            raise wrong_type("card", "a Card (Card.parse reads text)", card)
        self._pack.check([card])
        if card in self.played:
            raise InvalidValueError(f"{card} has been played already")
        trick = self._progress()
        seat = trick.turn
        trick.put(card.value)
        return trick.policy.winner(trick) == seat

    def _progress(self) -> Progress:
        """Return the trick in progress, under the rules of play as this seat knows them."""
        return self._position.followed(self._policy())

    def _against_play(self, card: Card) -> Refusal:
        return against_revoke(self._progress(), self.hand, card) or self._against_card(card)

    @property
    def _sides(self) -> tuple[Side | None, ...]:
        return self.sides

    @property
    def _known_discards(self) -> tuple[CardSet, ...]:
        return self.discards

    @property
    def _packet_size(self) -> int:
        """How many cards of the talon go together, while a part of it is to be chosen."""
        return len(self.talon)

    def _ready_data(self) -> dict[str, object]:
        return {"tricks": self._position.tricks_data()}

    def _picked(self, move: object) -> Card | None:
        card = move.card if isinstance(move, (Discard, Show)) else move
        return card if type(card) is Card and card in self._position.hand else None

    def _meant_by(self, card: Card) -> MoveT:
        kinds = (type(move) for move in self.legal_moves() if isinstance(move, Discard | Show))
        return cast("MoveT", next((kind(card) for kind in kinds), card))

    @property
    def to_pick(self) -> int:
        """How many more cards this seat must now discard or show; 0 at any other time."""
        moves = self.legal_moves()
        return self._picking()[1] if moves and isinstance(moves[0], Discard | Show) else 0

    def _picking(self) -> tuple[int, int]:
        """Return how many cards this seat has discarded or shown, and how many are left to pick."""
        return len(self.discards[self.seat or 0]), len(self.hand) - self.rules.hand_size

    @lazy
    def _knowledge(self) -> Knowledge:
        known = Knowledge(self._game, self._position, self._policy())
        self._learn(known)
        return known
