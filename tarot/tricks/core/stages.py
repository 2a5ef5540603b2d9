"""The stages that games share: an auction, a choice of a card, a discard and a call. Compiled."""

from typing import Any, ClassVar, Final, cast

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.messages import Refusal
from tarot.tricks.core.cards import ALL_CARDS, Choice, naming
from tarot.tricks.core.public import SetupT
from tarot.tricks.core.table import Mover, Stage, Table
from tarot.tricks.types import CALLS, DISCARDS, SHOWS, Call, Discard, Phase

EVERY_CALL: Final[tuple[Any, ...]] = tuple(CALLS.values())
EVERY_DISCARD: Final[tuple[Any, ...]] = tuple(DISCARDS.values())
EVERY_SHOW: Final[tuple[Any, ...]] = tuple(SHOWS.values())


def time_to(sentence: str, **params: object) -> Refusal:
    """Return the prompt of a stage."""
    return Refusal("wrong-phase", sentence, **params)


TIME_TO_BID: Final = time_to("it is time to bid or pass")
TIME_TO_PLAY: Final = time_to("it is time to play a card")
TIME_TO_ANNOUNCE: Final = time_to("it is time to announce, double or pass")
TIME_TO_DISCARD: Final = time_to("it is time to discard")
TIME_TO_CALL: Final = time_to("it is time to call a king")


class Bidding(Stage[SetupT]):
    """One point of an auction. The game's *auction* has the rules, in plain uncompiled Python.

    It is a hashable value, with ``turn`` (counted from forehand), ``over``, ``after(bid)`` and
    ``objection(bid, hand)``. An auction has few points, so each is made once, and remembers its
    legal bids and the points that follow. A subclass takes the *auction* as its only argument.
    """

    _points: ClassVar[dict[tuple[type, object], Any]] = {}

    def __init__(
        self,
        auction: Any,
        bids: tuple[Any, ...],
        phase: Any = Phase.AUCTION,
        prompt: Refusal = TIME_TO_BID,
    ) -> None:
        super().__init__(phase, tuple({type(bid) for bid in bids}), prompt)
        self.auction: Final = auction
        self._bids: Final = bids
        self._over: Final[bool] = auction.over
        self._turn: Final[int] = 0 if self._over else auction.turn
        self._legal: Final[dict[int, tuple[Any, ...]]] = {}
        self._next: Final[dict[object, Bidding[SetupT]]] = {}

    def kind_of(self, hand: CardSet) -> int:
        """Return a number that is the same for two hands only if they may bid the same."""
        return 0

    def close(self, table: Table[SetupT], seat: int) -> None:
        """Go on from the end of the auction; *seat* spoke last."""

    def open(self, table: Table[SetupT]) -> None:
        """Ask for the bid at this point."""
        table.setup.auction = self.auction
        table.ask(self, table.setup.after(table.setup.dealer, 1 + self._turn))

    def candidates(self, mover: Mover[SetupT]) -> tuple[Any, ...]:
        """Return every bid."""
        return self._bids

    def objection(self, mover: Mover[SetupT], move: Any) -> Refusal | None:
        """Return the auction's rule against a bid, if there is one."""
        refusal: Refusal | None = self.auction.objection(move, mover.hand)
        return refusal

    def legal(self, mover: Mover[SetupT]) -> tuple[Any, ...]:
        """Return the bids of the seat on turn."""
        kind = self.kind_of(mover.hand)
        bids = self._legal.get(kind)
        if bids is None:
            bids = self._legal[kind] = super().legal(mover)
        return bids

    def apply(self, table: Table[SetupT], seat: int, move: Any) -> None:
        """Go to the next point."""
        point = self._next.get(move)
        if point is None:
            new = cast("Any", type(self))(self.auction.after(move))
            point = self._next[move] = Bidding._points.setdefault((type(new), new.auction), new)
        assert point is not None
        if point._over:
            table.setup.auction = point.auction
            point.close(table, seat)
        else:
            point.open(table)


class Choosing(Stage[SetupT]):
    """A turn whose move names one card. *moves* has that move for each card of the full pack.

    The game says which cards are barred, and that gives both the legal moves and the refusals.
    """

    def __init__(
        self, phase: Any, kinds: tuple[type, ...], prompt: Refusal, moves: tuple[Any, ...]
    ) -> None:
        super().__init__(phase, kinds, prompt)
        self._moves: Final = moves

    def offered(self, mover: Mover[SetupT]) -> CardSet:
        """Return the cards to choose among, before any is barred."""
        return mover.hand

    def bar(self, mover: Mover[SetupT], choice: Choice) -> None:
        """Bar the cards that may not be chosen."""

    def objection(self, mover: Mover[SetupT], move: Any) -> Refusal | None:
        """Return the first rule that bars the card of *move*, if one does."""
        choice = Choice(self.offered(mover), move.card)
        self.bar(mover, choice)
        return choice.refusal

    def legal(self, mover: Mover[SetupT]) -> tuple[Any, ...]:
        """Return the move for each card that nothing bars."""
        choice = Choice(self.offered(mover))
        self.bar(mover, choice)
        return naming(self._moves, choice.left)


class Discarding(Choosing[SetupT]):
    """A seat discards, one card at a time, until its hand is back to size."""

    def __init__(
        self,
        phase: Any = Phase.DISCARD,
        kinds: tuple[type, ...] = (Discard,),
        prompt: Refusal = TIME_TO_DISCARD,
    ) -> None:
        super().__init__(phase, kinds, prompt, EVERY_DISCARD)

    def face_up(self, setup: SetupT, card: Card) -> bool:
        """Say whether *card* is shown as it is discarded."""
        return False

    def keeps(self, table: Table[SetupT]) -> int:
        """Return the number of cards to discard down to."""
        return table.game.hand_size

    def done(self, table: Table[SetupT], seat: int) -> None:
        """Go on from the last discard of *seat*."""

    def after_drawing(self, table: Table[SetupT], seat: int) -> None:
        """Give *seat* the whole talon, and ask for its first discard."""
        table.draw_all(seat)
        table.ask(self, seat)

    def apply(self, table: Table[SetupT], seat: int, move: Any) -> None:
        """Make a discard."""
        table.discard(seat, move, self.face_up(table.setup, move.card))
        if len(table.hand_of(seat)) == self.keeps(table):
            self.done(table, seat)


class Calling(Choosing[SetupT]):
    """The taker calls a card, whose holder is his partner."""

    def __init__(
        self,
        phase: Any = Phase.CALL,
        kinds: tuple[type, ...] = (Call,),
        prompt: Refusal = TIME_TO_CALL,
    ) -> None:
        super().__init__(phase, kinds, prompt, EVERY_CALL)

    def offered(self, mover: Mover[SetupT]) -> CardSet:
        """Return the full pack: the game must bar the cards that it lacks too."""
        return ALL_CARDS

    def done(self, table: Table[SetupT], seat: int) -> None:
        """Go on from the call."""

    def apply(self, table: Table[SetupT], seat: int, move: Any) -> None:
        """Make the call."""
        table.setup.called = move.card
        self.done(table, seat)
