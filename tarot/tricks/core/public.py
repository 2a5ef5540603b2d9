"""What the whole table has heard, and what one seat knows. Neither holds a secret. Compiled."""

from typing import Any, Final, Generic, TypeAlias, TypeVar, final

from mypy_extensions import i64

from tarot._support.enums import Term
from tarot.cards import Card
from tarot.cards.core import CardSet, card_set
from tarot.tricks.core.cards import NOTHING, just
from tarot.tricks.core.masks import NOBODY, NONE, Masks, Seats, among, same
from tarot.tricks.core.policy import PlayPolicy, Progress, Tricks
from tarot.tricks.core.sheet import Count
from tarot.tricks.types import Discard, Phase, Show

RulesT = TypeVar("RulesT", covariant=True)
ContractT = TypeVar("ContractT", covariant=True)
CarryT = TypeVar("CarryT", covariant=True)
SetupT = TypeVar("SetupT", bound="Setup[object, object, object]")
_ItemT = TypeVar("_ItemT")

_SHOW: Final[type[Show]] = Show
_OVER: Final = Phase.OVER
# The drawer of each card of the talon is packed in one word, as its seat plus 1.
_SEAT_BITS: Final = 4
_ONE_SEAT: Final = (1 << _SEAT_BITS) - 1


class Setup(Generic[RulesT, ContractT, CarryT]):
    """The public facts of a deal, after a move other than a card played to a trick.

    Each such move copies the previous setup and changes the copy, which never changes again. So
    the chain of setups is the deal's public log. A game adds its own facts in a subclass. Views
    keep the setup, so it must hold only what every seat has seen or heard.
    """

    rules: RulesT
    dealer: int = 0
    players: int = 0
    carry: CarryT

    # The bids and passes so far, in a game whose auction is too simple to need a Bidding.
    bids: tuple[Term, ...] = ()
    contract: ContractT | None = None
    taker: int | None = None
    called: Card | None = None
    declarations: tuple[Any, ...] = ()
    # In trick play: whether a card of the talon is turned after each trick, and the seats whose
    # hands open after the first.
    gifts: bool = False
    ouvert: Seats = NOBODY

    # Only the engine sets the rest. The move is None for a discard, whose card may be a secret.
    previous: "Setup[RulesT, ContractT, CarryT] | None" = None
    mover: i64 = NONE
    move: object = None
    cards_before: i64 = 0
    phase: Phase = _OVER
    # Masks of places in the talon: those shown to all, and those shown to each seat alone.
    turned: i64 = 0
    looked: tuple[int, ...] = ()
    drawers: i64 = 0  # Who drew each card of the talon: see drawer().
    # The number of discards, and which of them all have seen; the seats whose hands lie open.
    discards: i64 = 0
    face_up: i64 = 0
    opened: Seats = NOBODY

    def copy(self) -> "Setup[RulesT, ContractT, CarryT]":
        """Return a new setup of this class, with the facts that the subclass has added."""
        return Setup()

    def agrees(self, other: object) -> bool:
        """Say whether the subclass's facts are the same in the *other* setup, of another deal.

        Both deals had the same moves, so only facts that come from the cards need comparing.
        """
        return True

    def shown_by(self, declaration: Any) -> CardSet:
        """Return the cards that one of the declarations shows to the table."""
        return NOTHING

    @property
    def forehand(self) -> int:
        """The seat after the dealer."""
        return self.after(self.dealer)

    def after(self, seat: int, steps: int = 1) -> int:
        """Return the seat that is *steps* places after *seat*."""
        return (seat + steps) % self.players

    def played_for(self) -> ContractT:
        """Return the contract, once it is settled."""
        assert self.contract is not None
        return self.contract

    def declarer(self) -> int:
        """Return the taker, once there is one."""
        assert self.taker is not None
        return self.taker

    def drawer(self, place: i64) -> int | None:
        """Return the seat that has taken this *place* of the talon, counted from the top."""
        seat = (self.drawers >> _SEAT_BITS * place & _ONE_SEAT) - 1
        return None if seat == NONE else int(seat)

    def note_draw(self, seat: i64, place: i64) -> None:
        """Note that *seat* takes this *place* of the talon."""
        self.drawers |= seat + 1 << _SEAT_BITS * place

    def seen_places(self, seat: i64, size: i64, tricks: i64) -> i64:
        """Return the places that *seat* has seen of a talon of *size*, once *tricks* are over."""
        places = self.turned
        if self.gifts:
            places |= (1 << min(tricks, size)) - 1
        if seat != NONE:
            if self.looked:
                places |= self.looked[seat]
            drawers, place = self.drawers, i64(0)
            while drawers:
                places |= i64(drawers & _ONE_SEAT == seat + 1) << place
                drawers, place = drawers >> _SEAT_BITS, place + 1
        return places

    def last_discard_is_face_up(self) -> bool:
        """Say whether everyone has seen the latest discard."""
        return self.face_up >> self.discards - 1 & 1 == 1

    def moves_cards_from(self, before: "Setup[object, object, object]") -> bool:
        """Say whether a card of the talon or a discard has moved or been shown since *before*."""
        return (
            self.turned != before.turned
            or self.looked is not before.looked
            or self.drawers != before.drawers
            or self.discards != before.discards
            or self.face_up != before.face_up
        )

    def open_seats(self, tricks: i64) -> Seats:
        """Return the seats whose hands lie open, given the number of finished *tricks*."""
        return self.opened | self.ouvert if tricks else self.opened

    def followed_by(
        self, mover: i64, move: object, cards_before: i64
    ) -> "Setup[RulesT, ContractT, CarryT]":
        """Return a copy that is linked to this setup, for *move* to change."""
        new = self.copy()
        new.rules, new.dealer, new.players = self.rules, self.dealer, self.players
        new.carry, new.contract, new.taker = self.carry, self.contract, self.taker
        new.bids, new.called, new.declarations = self.bids, self.called, self.declarations
        new.gifts, new.ouvert, new.opened = self.gifts, self.ouvert, self.opened
        new.turned, new.looked, new.drawers = self.turned, self.looked, self.drawers
        new.discards, new.face_up = self.discards, self.face_up
        new.previous, new.mover, new.move, new.cards_before = self, mover, move, cards_before
        return new

    def chain(self) -> "list[Setup[RulesT, ContractT, CarryT]]":
        """Return the setup of the deal as dealt, and that of each move since."""
        found: list[Setup[RulesT, ContractT, CarryT]] = []
        setup: Setup[RulesT, ContractT, CarryT] | None = self
        while setup is not None:
            found.append(setup)
            setup = setup.previous
        found.reverse()
        return found


AnySetup: TypeAlias = Setup[object, object, object]


def history(tricks: Tricks, last: AnySetup, discards: tuple[Discard | None, ...]) -> list[Any]:
    """Return each move with its seat, oldest first. The log lacks the *discards*: give them."""
    plays = tricks.plays()
    found: list[object] = []
    cards: i64 = 0
    discarded: i64 = 0
    for setup in last.chain():
        if setup.mover == NONE:
            continue
        while cards < setup.cards_before:
            found.append(plays[cards])
            cards += 1
        move = setup.move
        if move is None:
            move = discards[discarded]
            discarded += 1
        found.append((setup.mover, move))
    return found + plays[cards:]


@final
class Seen:
    """What one seat has seen of the talon and of the discards, with None for the rest."""

    def __init__(
        self, places: i64, talon: tuple[Card | None, ...], discards: tuple[Discard | None, ...]
    ) -> None:
        self.places: Final = places
        self.talon: Final = talon
        self.discards: Final = discards


def seen_of(items: tuple[_ItemT, ...], places: i64) -> tuple[_ItemT | None, ...]:
    """Return *items*, with None for each that is not at one of these *places*."""
    return tuple([items[n] if places >> n & 1 else None for n in range(i64(len(items)))])


@final
class Sight(Tricks, Generic[SetupT]):
    """The content of a view: the public log and tricks, and the cards that one seat has seen.

    It is built from those parts and has no link to the table, so it cannot hold a secret.
    """

    def __init__(
        self,
        tricks: Tricks,
        setup: SetupT,
        viewer: i64,
        mover: i64,
        phase: Phase,
        held: Masks,
        seen: Seen,
        legal: tuple[object, ...],
    ) -> None:
        super().__init__(tricks.players, tricks)
        self.setup: Final = setup
        self.viewer: Final = viewer
        self.turn = mover
        self.phase: Final = phase
        self.held: Final = held
        self.seen: Final = seen
        self.legal = legal
        # Each seat's hand if it lies open. It is empty while none does.
        self.open_hands: tuple[CardSet | None, ...] = ()
        # The game's count, once the deal has been played or given up.
        self.count: Count[Any] | None = None

    @property
    def seat(self) -> int | None:
        """Whose sight this is; None for a spectator."""
        return None if self.viewer == NONE else int(self.viewer)

    @property
    def hand(self) -> CardSet:
        """What this seat holds now."""
        return card_set(self.held)

    def own_seat(self) -> i64:
        """Return the seat, or NONE for a spectator."""
        return self.viewer

    def own_hand(self) -> CardSet:
        """Return what this seat holds now."""
        return card_set(self.held)

    def history(self) -> list[Any]:
        """Return every move with its seat. None is another seat's face-down discard."""
        return history(self, self.setup, self.seen.discards)

    def holder(self, card: Card | None) -> int | None:
        """Return the seat that holds *card* or has played it, if this seat can see that."""
        return self.seat if card is not None and card in self.hand else self.player_of(card)

    def discarders(self) -> list[int]:
        """Return the seat of each discard."""
        chain = self.setup.chain()
        return [int(each.mover) for each in chain if each.mover != NONE and each.move is None]

    def discarder_of(self, card: Card | None) -> int | None:
        """Return the seat that has discarded *card*, if this seat has seen that."""
        discards = self.seen.discards
        for index in range(len(discards)):
            if (move := discards[index]) is not None and move.card is card:
                return self.discarders()[index]
        return None

    def seen_discards(self) -> list[CardSet]:
        """Return what this seat has seen of each seat's discard."""
        found = [NOTHING] * int(self.players)
        for seat, move in zip(self.discarders(), self.seen.discards, strict=True):
            if move is not None:
                found[seat] |= just(move.card)
        return found

    def shown(self) -> list[CardSet]:
        """Return the cards that each seat has shown, by a move or in a declaration."""
        found = [NOTHING] * int(self.players)
        setup: AnySetup | None = self.setup
        for declaration in self.setup.declarations:
            found[declaration.seat] |= self.setup.shown_by(declaration)
        while setup is not None:
            move = setup.move
            if type(move) is _SHOW:
                found[setup.mover] |= just(move.card)
            setup = setup.previous
        return found

    def placed(self) -> CardSet:
        """Return the cards that this seat has seen, wherever they are."""
        cards = self.hand | self.played()
        for seen in (*self.seen_discards(), *self.shown(), *self.open_hands):
            if seen is not None:
                cards |= seen
        return cards | CardSet([card for card in self.seen.talon if card is not None])

    def followed(self, policy: PlayPolicy) -> Progress:
        """Return the trick in progress, for a deal whose play began under *policy*."""
        trick = Progress(policy, self.players, None)
        for each in self.finished():
            for place in range(self.players):
                trick.follow(each.leader, each.card_at(place))
        trick.lead_from(max(self.leader, 0))
        for place in range(self.size):
            trick.put(self.card_at(place))
        return trick

    def exchange_differs(self, before: "Sight[SetupT]") -> bool:
        """Say whether, since *before*, a card was drawn or a hidden card has come to light."""
        if self.count is not None or self.setup.drawers != before.setup.drawers:
            return True
        ours, theirs = self.setup, before.setup
        return (
            self.seen.places != before.seen.places
            or ours.face_up != theirs.face_up
            or ours.open_seats(self.number) != theirs.open_seats(before.number)
        )

    def drawn_by(self) -> tuple[int | None, ...]:
        """Return the seat that has taken each card of the talon."""
        return tuple([self.setup.drawer(place) for place in range(len(self.seen.talon))])

    def hand_sizes(self, dealt: int) -> list[int]:
        """Return how many cards each seat holds. Each started with *dealt*."""
        sizes = [dealt - int(self.number)] * int(self.players)
        for drawer in self.drawn_by():
            if drawer is not None:
                sizes[drawer] += 1
        for seat in self.discarders():
            sizes[seat] -= 1
        for place in range(self.size):
            sizes[(self.leader + place) % self.players] -= 1
        return sizes

    def same_as(self, other: "Sight[SetupT]") -> bool:
        """Say whether *other*, a sight of another deal with the same moves, is the same."""
        ours, theirs = self.setup, other.setup
        return (
            self.turn == other.turn
            and self.phase is other.phase
            and same(self.held, other.held)
            and self.legal == other.legal
            and self.seen.talon == other.seen.talon
            and self.seen.discards == other.seen.discards
            and self.open_hands == other.open_hands
            and ours.contract is theirs.contract
            and ours.taker == theirs.taker
            and ours.called is theirs.called
            and ours.drawers == theirs.drawers
            and ours.declarations == theirs.declarations
            and ours.agrees(theirs)
        )

    def earlier(self, then: SetupT, cards: i64, mover: i64, phase: Phase) -> "Sight[SetupT]":
        """Return what this seat knew at the setup *then*, when *cards* cards had been played."""
        tricks, number = Tricks(self.players, self), cards // self.players
        tricks.cut(self.finished()[number] if number < self.number else None, cards % self.players)
        talon, made, discarders = self.seen.talon, self.seen.discards, self.discarders()
        known = then.face_up
        for index in range(then.discards):
            known |= i64(discarders[index] == self.viewer) << index
        places = then.seen_places(self.viewer, len(talon), number)
        seen = Seen(places, seen_of(talon, places), seen_of(made[: then.discards], known))

        later: list[tuple[int, Card]] = self.plays()[cards:]
        for index in range(then.discards, len(made)):
            if (move := made[index]) is not None:
                later.append((discarders[index], move.card))
        hand = self.hand | CardSet([card for seat, card in later if seat == self.viewer])
        for place in range(len(talon)):
            if then.drawer(place) is None:
                hand -= just(talon[place])

        sight = Sight(tricks, then, self.viewer, mover, phase, hand._masks, seen, ())
        if opened := then.open_seats(number):
            hands: list[CardSet | None] = []
            for seat, now in enumerate(self.open_hands):
                since = CardSet([card for by, card in later if by == seat])
                hands.append(now | since if now is not None and among(seat, opened) else None)
            sight.open_hands = tuple(hands)
        return sight
