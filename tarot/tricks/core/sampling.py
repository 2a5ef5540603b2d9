"""Where a view allows each hidden card to be, and full deals that fit the view. Compiled."""

from collections.abc import Callable
from typing import Any, Final, cast, final

from mypy_extensions import i64

from tarot._engine.core import CARD
from tarot.cards import Card
from tarot.cards.core import CardSet, card_set
from tarot.tricks.core.cards import count_among, has_any, just
from tarot.tricks.core.masks import NONE, among, joined, less, masks_of, only, with_card
from tarot.tricks.core.placing import Limit, Placing, Redealer, from_bits
from tarot.tricks.core.policy import PlayPolicy, Progress
from tarot.tricks.core.public import Seen, SetupT, Sight
from tarot.tricks.core.table import Game, Table
from tarot.tricks.types import Discard

# At worst, one layout in twenty fits a real view. Only an impossible view uses up these tries.
_MOST_TRIES: Final = 2000
_DISCARD: Final[type[Discard]] = Discard
_EVERY_CARD: Final = 78


@final
class Knowledge:
    """The hidden cards, and which of them each place may hold.

    The places are each seat's hand, each seat's face-down discard, and the unseen talon. A hand's
    place is its seat's number. The constructor infers what holds in every game, from the *sight*
    and the *policy* of play.

    A game then adds what its own rules reveal. The sampler rejects any layout that would not give
    the view, so a game need add only the facts without which most layouts would be rejected.
    """

    def __init__(self, game: Game[SetupT], sight: Sight[SetupT], policy: PlayPolicy) -> None:
        players = int(game.players)
        talon: list[tuple[Card | None, int | None]] = list(
            zip(sight.seen.talon, sight.drawn_by(), strict=True)
        )
        self._players: Final = players
        # These sets are new, and so can change in place while the play is followed.
        self._played: Final = [CardSet() for _ in range(players)]
        maybe = [card_set(masks_of(game.pack)) for _ in range(players)]
        trick = Progress(policy, players, None)
        for taken in sight.finished():
            trick.lead_from(taken.leader)
            for place in range(game.players):
                self._follow(trick, (taken.leader + place) % players, taken.card_at(place), maybe)
        trick.lead_from(sight.leader)
        for place in range(sight.size):
            self._follow(trick, (sight.leader + place) % players, sight.card_at(place), maybe)

        # What this seat has seen each seat play or discard.
        self.gone: Final = [a | b for a, b in zip(self._played, sight.seen_discards(), strict=True)]
        # The cards that cannot be among the talon's unseen ones.
        self.not_drawn = CardSet([card for card, _ in talon if card is not None])
        # How many of each seat's discards it made before it drew.
        self.early: Final = [0] * players
        hidden = game.pack - CardSet([c for c, by in talon if c is not None and by is None])
        for cards in self.gone:
            hidden -= cards
        self.hidden: Final = hidden

        face_down = [0] * players
        for seat, move in zip(sight.discarders(), sight.seen.discards, strict=True):
            face_down[seat] += int(move is None)
        unseen = talon.count((None, None))
        self.sizes: Final = [*sight.hand_sizes(game.hand_size), *face_down, unseen]
        self.allowed: Final = [hidden & cards for cards in maybe] + [hidden] * (players + 1)
        self.limits: Final[list[Limit]] = []

        for seat, hand in enumerate(sight.open_hands):
            if hand is not None:
                self._is_exactly(seat, hand)
        if sight.viewer != NONE:
            self._is_exactly(sight.viewer, sight.hand)
        for seat, some in enumerate(sight.shown()):
            self.confine(some, seat, self.discard(seat))
        for card, by in talon:
            if card is not None and by is not None:
                self.confine(just(card), by, self.discard(by))

    def _follow(self, trick: Progress, seat: i64, card: i64, maybe: list[CardSet]) -> None:
        """Note that *seat* plays *card*, and narrow what it may hold."""
        possible, played = maybe[seat], self._played[seat]
        possible._masks = less(trick.still_possible(masks_of(possible), card), only(card))
        played._masks = with_card(masks_of(played), card)
        trick.follow(seat, card)

    def discard(self, seat: int) -> int:
        """Return the place of what *seat* has discarded face down."""
        return self._players + seat

    @property
    def talon(self) -> int:
        """The place of the talon's cards that nobody has taken and this seat has not seen."""
        return 2 * self._players

    def bar(self, place: int, cards: CardSet) -> None:
        """Note that *place* has none of *cards*."""
        self.allowed[place] = card_set(less(masks_of(self.allowed[place]), masks_of(cards)))

    def confine(self, cards: CardSet, *places: int) -> None:
        """Note that any of *cards* that is still hidden is in one of these *places*."""
        spared: i64 = 0
        for place in places:
            spared = joined(spared, place)
        for place in range(len(self.allowed)):
            if not among(place, spared) and has_any(self.allowed[place], cards):
                self.bar(place, cards)

    def limit(self, place: int, cards: CardSet, least: int, most: int) -> None:
        """Note that *place* has from *least* to *most* of *cards*."""
        self.limits.append(Limit(1 << place, (cards & self.hidden).bits, least, most))

    def dealt(self, seat: int, cards: CardSet) -> None:
        """Note that *seat* had all of *cards* before it drew from the talon."""
        self.confine(cards, seat, self.discard(seat))
        self.not_drawn |= cards

    def held(self, seat: int, cards: CardSet, least: int, most: int = _EVERY_CARD) -> None:
        """Note that *seat* had from *least* to *most* of *cards* at the first trick."""
        played = count_among(self._played[seat], cards)
        if least > played or most < len(cards):
            self.limit(seat, cards, least - played, most - played)

    def had_one(self, seat: int, cards: CardSet) -> None:
        """Note that *seat* has had one of *cards* or more, which it may have discarded."""
        if self.gone[seat].isdisjoint(cards):
            places = 1 << seat | 1 << self.discard(seat)
            self.limits.append(Limit(places, (cards & self.hidden).bits, 1, len(cards)))

    def placing(self) -> Placing:
        """Return the layouts that agree with all that has been noted."""
        allowed = [cards.bits for cards in self.allowed]
        return Placing(self.hidden.bits, self.sizes, allowed, self.limits)

    def _is_exactly(self, seat: int, hand: CardSet) -> None:
        self.confine(hand, seat)
        self.allowed[seat] &= hand


@final
class Sampler:
    """Draws tables that give one *sight*: it places the hidden cards, and replays the moves."""

    def __init__(self, game: Game[SetupT], sight: Sight[SetupT], known: Knowledge) -> None:
        self._game: Final[Game[Any]] = game
        self._sight: Final[Sight[Any]] = sight
        self._history: Final = sight.history()
        self.placing: Final = known.placing()
        self._redealer: Final = Redealer(
            known.gone,
            list(zip(sight.seen.talon, sight.drawn_by(), strict=True)),
            list(zip(sight.discarders(), sight.seen.discards, strict=True)),
            known.not_drawn,
            known.early,
            sight.setup.dealer,
            game.hand_size,
        )

    def sample(
        self, random: Callable[[], float], fits: Callable[[Table[Any]], bool] | None = None
    ) -> Table[Any] | None:
        """Return a table that gives the sight, or None. *fits* replaces that test, if given."""
        for _ in range(_MOST_TRIES if self.placing.count else 0):
            table = self._replay(self.placing.piles(random), random)
            if table is not None and (self.gives_sight(table) if fits is None else fits(table)):
                return table
        return None

    def gives_sight(self, table: Table[SetupT]) -> bool:
        """Say whether the seat could not tell *table* from the real one."""
        return table.sight(self._sight.viewer).same_as(self._sight)

    def replay(self, layout: list[int], random: Callable[[], float]) -> Table[Any] | None:
        """Return the table that has these cards in each place; None if a move would be illegal."""
        return self._replay([card_set(from_bits(cards)) for cards in layout], random)

    def _replay(self, layout: list[CardSet], random: Callable[[], float]) -> Table[Any] | None:
        redealt = self._redealer.redeal(layout, random)
        if redealt is None:
            return None
        table, discards = self._game.start(redealt[0], self._sight.setup.carry), redealt[1]
        for each in self._history:
            step: tuple[Any, ...] = each
            seat: i64 = step[0]
            move = discards[table.setup.discards] if step[1] is None else step[1]
            if table.turn != seat or not table.tries(move):
                return None
        table.list_moves()
        return table


def claimed_sight(game: Game[SetupT], carry: object, facts: dict[str, Any]) -> Sight[SetupT]:
    """Return the sight that a view's data claims, for a sampler to find a real deal that gives it.

    Its setups lack the game's own facts, and the winners of its tricks are not worked out.
    """
    setup = game.blank.copy()
    setup.rules, setup.carry = game.rules, carry
    setup.dealer, setup.players = facts["dealer"], game.players
    trick = Progress(PlayPolicy(bytes(_EVERY_CARD)), game.players, None)
    discards: list[Discard | None] = []
    for seat, move in facts["history"]:
        if type(move) is CARD:
            trick.follow(seat, move._value_)
            continue
        discard = move is None or type(move) is _DISCARD
        setup = setup.followed_by(
            seat, None if discard else move, trick.number * trick.players + trick.size
        )
        if discard:
            discards.append(move)
    for place, drawer in enumerate(facts["drawn_by"]):
        if drawer is not None:
            setup.note_draw(drawer, place)
    setup.declarations = facts.get("declarations", ())
    viewer: i64 = NONE if facts["seat"] is None else facts["seat"]
    mover: i64 = NONE if facts["turn"] is None else facts["turn"]
    hand, seen = facts["hand"], Seen(0, facts["talon"], tuple(discards))
    last = cast("SetupT", setup)
    sight = Sight(trick, last, viewer, mover, facts["phase"], hand._masks, seen, facts["legal"])
    sight.open_hands = facts["open_hands"]
    return sight
