"""What games share before the first trick: an auction, a discard, a call. Compiled."""

from typing import Any, Final, cast

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.messages import Refusal
from tarot.tricks.core import AuctionRules
from tarot.tricks.core.cards import ALL_CARDS, Choice, moves_for
from tarot.tricks.core.partners import Partnership, Sides, Suspects, known_sides
from tarot.tricks.core.public import AnySetup, SetupT, Sight
from tarot.tricks.core.table import Game, Mover, MoveT, Stage, Table
from tarot.tricks.types import CALLS, DISCARDS, SHOWS, Call, Discard, Phase, WithCard

_CALL_PHASE: Final = Phase.CALL
EVERY_CALL: Final = tuple(CALLS.values())
EVERY_DISCARD: Final = tuple(DISCARDS.values())
EVERY_SHOW: Final = tuple(SHOWS.values())


def time_to(sentence: str, **params: object) -> Refusal:
    """Return a stage's refusal of a move that belongs to another phase."""
    return Refusal("wrong-phase", sentence, **params)


TIME_TO_BID: Final = time_to("it is time to bid or pass")
TIME_TO_PLAY: Final = time_to("it is time to play a card")
TIME_TO_ANNOUNCE: Final = time_to("it is time to announce, double or pass")
TIME_TO_DECLARE: Final = time_to("it is time to declare or pass")
TIME_TO_DISCARD: Final = time_to("it is time to discard")
TIME_TO_CALL: Final = time_to("it is time to call a king")


# Every Bidding that has been made, by its class and its auction.
_BIDDINGS: Final[dict[tuple[type, object], object]] = {}


class Bidding(Stage[SetupT, MoveT]):
    """One moment of an auction. The game's *auction* has the rules, in uncompiled Python.

    An auction has few distinct moments. So each Bidding is made once, and caches its legal *bids*
    and the Bidding that follows each bid. A subclass takes the *auction* as its only argument.
    """

    def __init__(
        self, auction: AuctionRules[MoveT], bids: tuple[MoveT, ...], prompt: Refusal = TIME_TO_BID
    ) -> None:
        super().__init__(Phase.AUCTION, tuple({type(bid) for bid in bids}), prompt, bids)
        self._auction: Final = auction
        self._over: Final = auction.over
        self._turn: Final[int] = 0 if self._over else auction.turn
        self._legal: Final[dict[int, tuple[object, ...]]] = {}
        self._next: Final[dict[object, Bidding[SetupT, MoveT]]] = {}

    def kind_of(self, hand: CardSet) -> int:
        """Return a key for the cache. Hands with the same key must have the same legal bids."""
        return 0

    def close(self, table: Table[SetupT], seat: int) -> None:
        """Go on from the end of the auction; *seat* spoke last."""

    def open(self, table: Table[SetupT]) -> None:
        """Ask for the next bid."""
        table.ask(self, table.setup.after(table.setup.dealer, 1 + self._turn))

    def objection(self, mover: Mover[SetupT], move: MoveT) -> Refusal | None:
        """Return the auction's rule against a bid, if there is one."""
        return self._auction.objection(move, mover.hand)

    def legal(self, mover: Mover[SetupT]) -> tuple[object, ...]:
        """Return the bids of the seat on turn."""
        kind = self.kind_of(mover.hand)
        bids = self._legal.get(kind)
        if bids is None:
            bids = self._legal[kind] = super().legal(mover)
        return bids

    def apply(self, table: Table[SetupT], seat: int, move: MoveT) -> None:
        """Ask for the next bid, or close the auction."""
        bidding = self._next.get(move)
        if bidding is None:
            auction = self._auction.after(move)
            made = _BIDDINGS.setdefault((type(self), auction), cast("Any", type(self))(auction))
            bidding = self._next[move] = cast("Bidding[SetupT, MoveT]", made)
        if bidding._over:
            bidding.close(table, seat)
        else:
            bidding.open(table)


class Choosing(Stage[SetupT, MoveT]):
    """A turn whose move names one card. *moves* has that move for each card of the full pack.

    The game says which cards are barred, and that gives both the legal moves and the refusals.
    """

    def offered(self, mover: Mover[SetupT]) -> CardSet:
        """Return the cards to choose among, before any is barred."""
        return mover.hand

    def bar(self, mover: Mover[SetupT], choice: Choice) -> None:
        """Bar the cards that may not be chosen."""

    def objection(self, mover: Mover[SetupT], move: MoveT) -> Refusal | None:
        """Return the first rule that bars the card of *move*, if one does."""
        assert isinstance(move, WithCard)
        choice = Choice(self.offered(mover), move.card)
        self.bar(mover, choice)
        return choice.refusal

    def legal(self, mover: Mover[SetupT]) -> tuple[object, ...]:
        """Return the move for each card that nothing bars."""
        choice = Choice(self.offered(mover))
        self.bar(mover, choice)
        return moves_for(choice.left, self.moves)


class Discarding(Choosing[SetupT, Discard]):
    """A seat discards, one card at a time, until its hand is back to size."""

    def __init__(self, kinds: tuple[type, ...] = (Discard,)) -> None:
        super().__init__(Phase.DISCARD, kinds, TIME_TO_DISCARD, EVERY_DISCARD)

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

    def apply(self, table: Table[SetupT], seat: int, move: Discard) -> None:
        """Make a discard."""
        table.discard(seat, move, self.face_up(table.setup, move.card))
        if len(table.hand_of(seat)) == self.keeps(table):
            self.done(table, seat)


class Calling(Choosing[SetupT, Call]):
    """The taker calls a card, whose holder is his partner."""

    def __init__(self, prompt: Refusal = TIME_TO_CALL, kinds: tuple[type, ...] = (Call,)) -> None:
        super().__init__(Phase.CALL, kinds, prompt, EVERY_CALL)

    def offered(self, mover: Mover[SetupT]) -> CardSet:
        """Return all 78 cards. A game with a smaller pack must bar the rest."""
        return ALL_CARDS

    def done(self, table: Table[SetupT], seat: int) -> None:
        """Go on from the call."""

    def apply(self, table: Table[SetupT], seat: int, move: Call) -> None:
        """Make the call."""
        table.setup.called = move.card
        self.done(table, seat)


# The sides, where the taker calls a trump before he draws from the talon.


def after_call(setup: AnySetup) -> Partnership:
    """Return what the call alone tells: any other seat may be the partner, or nobody."""
    taker = setup.declarer()
    if setup.called is None:
        return Partnership(taker, own_call=True)
    suspects: list[int | None] = [seat for seat in range(setup.players) if seat != taker]
    suspects.append(None)
    return Partnership(taker, tuple(suspects), own_call=True)


class CalledTrump(Game[SetupT]):
    """The partner is whoever holds the called trump once the talon is drawn."""

    def partnership(self, setup: SetupT) -> Partnership:
        """Return what the whole table knows of the partner, from what has been said."""
        return after_call(setup)

    def _has_sides(self, setup: SetupT, phase: object) -> bool:
        settled = setup.taker is not None and phase is not _CALL_PHASE
        return settled and setup.contract is not self.each_alone

    def sides(self, table: Table[SetupT]) -> Sides:
        """Return each seat's side; None until the call, and where each plays for himself."""
        suspects = (table.partner(),) if self._has_sides(table.setup, table.phase) else ()
        return known_sides(self.players, table.setup.taker, suspects)

    def suspects(self, sight: Sight[SetupT]) -> Suspects:
        """Return the seats that may be the partner, as far as one seat knows."""
        if not self._has_sides(sight.setup, sight.phase):
            return ()
        known, called = self.partnership(sight.setup), sight.setup.called
        if called is None:
            return known.suspects
        if called in sight.seen.talon:
            return known.revealed(sight.setup.drawer(sight.seen.talon.index(called))).suspects
        return known.seen_by(sight, called).suspects
