"""The stages of a deal before its first trick, and the steps from one to the next.

A deal is a public :class:`Setup` and secret :class:`Cards`. Views keep the setup, so it may
hold nothing that the whole table has not seen or heard.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, Protocol, Self, TypeVar, final

from tarot._engine.core import Node
from tarot.cards import Card
from tarot.messages import Refusal
from tarot.tricks.core.cards import Cards, Mover, mask_of, naming_unbarred
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import DealContext, Position, TrickNode, Turn, first_position
from tarot.tricks.moves import Bars, barred_by
from tarot.tricks.types import CALLS, DISCARDS, PASS, AnyPhase, Call, Discard, Phase

if TYPE_CHECKING:
    from tarot.tricks.core.round import Round


class Setup:
    """What the table knows to be settled. A game adds its own attributes, with defaults."""

    def __init__(self, rules: Any, dealer: int, carry: Any) -> None:
        self.rules = rules
        self.dealer = dealer
        self.carry = carry
        self.players: int = rules.players
        self.forehand = (dealer + 1) % self.players

    def after(self, seat: int, steps: int = 1) -> int:
        """Return the seat that comes so many *steps* after *seat*."""
        return (seat + steps) % self.players

    def replace(self, **changes: object) -> Self:
        """Return a copy with some attributes changed. States share a setup, so it never changes."""
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__ | changes
        return copy


SetupT = TypeVar("SetupT", bound=Setup)
ContractT = TypeVar("ContractT")
_BidT = TypeVar("_BidT")


class Bidden(Setup, Generic[ContractT]):
    """The setup of a game with an auction."""

    contract: ContractT | None = None
    taker: int | None = None

    @property
    def declared(self) -> tuple[ContractT, int]:
        """The contract and the taker, once the auction is over."""
        assert self.contract is not None
        assert self.taker is not None
        return self.contract, self.taker


class Stage(ABC, Generic[SetupT]):
    """A kind of turn. Its legal moves are the candidates that meet no objection."""

    phase: ClassVar[AnyPhase]
    kinds: ClassVar[tuple[type, ...]]
    """The types of its moves."""
    prompt: ClassVar[Refusal]
    """The answer to a move of another type."""
    inferred: ClassVar[bool] = False
    """Whether the view's inference says all that its moves tell, so that samples need no check."""

    def candidates(self, setup: SetupT, mover: Mover) -> Iterable[Any]:
        """Return the moves to consider, in the order of ``all_moves``."""
        return [move for move in setup.rules.all_moves() if isinstance(move, self.kinds)]

    @abstractmethod
    def objection(self, setup: SetupT, mover: Mover, move: Any) -> Refusal | None:
        """Return the rule against a *move* of one of its kinds, if there is one."""

    def legal(self, setup: SetupT, mover: Mover) -> tuple[Any, ...]:
        """Return the moves of the seat on turn."""
        moves = self.candidates(setup, mover)
        return tuple([move for move in moves if self.objection(setup, mover, move) is None])

    @abstractmethod
    def after(self, setup: SetupT, cards: Cards, seat: int, move: Any) -> Node:
        """Return a new node for what follows the legal *move* of *seat*."""


def time_to(sentence: str, **params: object) -> Refusal:
    """Return the prompt of a stage."""
    return Refusal("wrong-phase", sentence, **params)


TIME_TO_BID: Final = time_to("it is time to bid or pass")
TIME_TO_PLAY: Final = time_to("it is time to play a card")


class Bidding(Stage[SetupT], Generic[SetupT, _BidT]):
    """A turn of an auction whose course follows from the bids and passes *said* so far."""

    phase: ClassVar[AnyPhase] = Phase.AUCTION
    prompt = TIME_TO_BID
    inferred = True

    def __init__(self, said: tuple[_BidT, ...] = ()) -> None:
        self.said = said


class Discarding(Stage[SetupT]):
    """A seat discards, one card at a time, until its hand is back to size."""

    phase: ClassVar[AnyPhase] = Phase.DISCARD
    kinds: ClassVar[tuple[type, ...]] = (Discard,)
    prompt = time_to(
        "it is time to discard, as in '{example}'", example=DISCARDS[Card.TWO_OF_HEARTS]
    )

    @abstractmethod
    def bars(self, setup: SetupT, mover: Mover) -> Bars:
        """Return the cards that may not go next."""

    def face_up(self, setup: SetupT, card: Card) -> bool:
        """Say whether *card* is shown as it is discarded."""
        return False

    def keeps(self, setup: SetupT) -> int:
        """Return the number of cards to discard down to."""
        size: int = setup.rules.hand_size
        return size

    @abstractmethod
    def done(self, setup: SetupT, cards: Cards, seat: int) -> Node:
        """Return what follows the last discard of *seat*."""

    def by_dealer(self, setup: SetupT, cards: Cards) -> Turn:
        """Return the first turn of a deal whose dealer takes the whole talon and discards."""
        return self.by_taker(setup, cards, setup.dealer)

    def by_taker(self, setup: SetupT, cards: Cards, seat: int) -> Turn:
        """Return the turn in which *seat* has taken the whole talon, and starts to discard."""
        return Turn(self, seat, setup, cards.drawing(seat, range(len(cards.talon))))

    def objection(self, setup: SetupT, mover: Mover, move: Any) -> Refusal | None:
        """Return the rule against discarding a card that is in the hand."""
        return barred_by(move.card, self.bars(setup, mover))

    def legal(self, setup: SetupT, mover: Mover) -> tuple[Any, ...]:
        """Return a discard for each card of the hand that nothing bars."""
        return naming_unbarred(DISCARDS, mover.bits, self.bars(setup, mover))

    def after(self, setup: SetupT, cards: Cards, seat: int, move: Any) -> Node:
        """Return the next discard, or what follows the last."""
        cards = cards.discarding(seat, move, self.face_up(setup, move.card))
        if cards.bits(seat).bit_count() > self.keeps(setup):
            return Turn(self, seat, setup, cards)
        return self.done(setup, cards, seat)


class Calling(Stage[SetupT]):
    """The taker calls a card, whose holder is his partner."""

    phase: ClassVar[AnyPhase] = Phase.CALL
    kinds: ClassVar[tuple[type, ...]] = (Call,)
    prompt = time_to(
        "it is time to call a king, as in '{example}'", example=CALLS[Card.KING_OF_HEARTS]
    )

    @abstractmethod
    def bars(self, setup: SetupT, mover: Mover) -> Bars:
        """Return the cards that may not be called."""

    @abstractmethod
    def called(self, setup: SetupT, cards: Cards, seat: int, card: Card) -> Node:
        """Return what follows the call of *card*."""

    def objection(self, setup: SetupT, mover: Mover, move: Any) -> Refusal | None:
        """Return the rule against a call."""
        return barred_by(move.card, self.bars(setup, mover))

    def legal(self, setup: SetupT, mover: Mover) -> tuple[Any, ...]:
        """Return a call for each card of the pack that nothing bars."""
        return naming_unbarred(CALLS, setup.rules.pack.cards.bits, self.bars(setup, mover))

    def after(self, setup: SetupT, cards: Cards, seat: int, move: Any) -> Node:
        """Return what follows a call."""
        return self.called(setup, cards, seat, move.card)


class Talk(Protocol):
    """A game's rules for a round of announcements, and what has been said in it. It is public."""

    @property
    def round(self) -> "Round":
        """The turn and the pledges."""

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        """Return what the seat on turn may say."""

    def objection(self, word: Any, mover: Mover) -> Refusal | None:
        """Return the rule against *word*, if there is one."""

    def after(self, word: Any) -> Self:
        """Return the talk once the seat on turn has said a legal *word*."""


class Announcing(Stage[SetupT]):
    """A round of announcements and doubles. The setup's ``talk`` follows all but the passes."""

    phase = Phase.ANNOUNCE
    prompt = time_to("it is time to announce, double or pass")

    def __init__(self, talk: Talk) -> None:
        self.talk = talk

    @abstractmethod
    def done(self, setup: SetupT, cards: Cards) -> Node:
        """Return what follows the round."""

    def objection(self, setup: SetupT, mover: Mover, move: Any) -> Refusal | None:
        """Return the rule against a word."""
        return self.talk.objection(move, mover)

    def legal(self, setup: SetupT, mover: Mover) -> tuple[Any, ...]:
        """Return what the seat on turn may say."""
        return self.talk.legal(mover)

    def after(self, setup: SetupT, cards: Cards, seat: int, move: Any) -> Node:
        """Return the next turn, or what follows the round."""
        talk = self.talk.after(move)
        if move is not PASS:
            setup = setup.replace(talk=talk)
        elif talk.round.over:
            return self.done(setup, cards)
        return Turn(type(self)(talk), talk.round.turn, setup, cards)


class PlayStage(Stage[SetupT]):
    """A stage during trick play. With Card among its kinds, the position's cards are legal too."""

    @abstractmethod
    def after_in_play(self, setup: SetupT, position: Any, move: Any) -> Node:
        """Return a new node for what follows a legal *move* at *position*."""

    def around(self, setup: SetupT, position: TrickNode) -> Turn:
        """Return the turn in this stage of the seat to play at *position*."""
        return Turn(self, position.turn, setup, position.context.cards, position)

    def after(self, setup: SetupT, cards: Cards, seat: int, move: Any) -> Node:
        """Refuse: a turn in this stage always has a position."""
        raise AssertionError("a PlayStage is entered by its method around")


@final
class Ending:
    """Takes the place of a stage when a deal ends before its first trick."""

    def __init__(self, *, void: bool) -> None:
        self.void = void


def thrown_in(setup: Setup, cards: Cards) -> Turn:
    """Return the end of a void deal."""
    return Turn(Ending(void=True), None, setup, cards)


def given_up(setup: Setup, cards: Cards) -> Turn:
    """Return the end of a deal that is paid for without being played."""
    return Turn(Ending(void=False), None, setup, cards)


def open_play(
    setup: Setup,
    cards: Cards,
    policy: PlayPolicy,
    leader: int,
    *,
    watched: Iterable[int] = (),
    spare: int = 0,
    ouvert: Iterable[int] = (),
    gifts: bool = False,
) -> Position:
    """Return the position before the first card.

    Play stops early once the *watched* seats have won more than *spare* tricks between them. The
    hands of the *ouvert* seats open after the first trick. With *gifts*, a card of the talon is
    turned after each trick.
    """
    context = DealContext(setup, cards, mask_of(watched), gifts, mask_of(ouvert), policy)
    return first_position(context, policy, leader, spare)
