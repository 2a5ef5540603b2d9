"""A deal in progress, with the running counts that features are read from. Compiled.

The engine makes every move, so no rule is written here.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import CARD
from tarot.cards.core import ALL_TRUMP_BITS, TRUMP_BITS, unpack
from tarot.tricks.core import table as engine
from tarot.tricks.core.masks import (
    FOOL,
    NONE,
    PAGAT,
    Masks,
    among,
    any_of,
    first,
    has,
    less,
    lowest,
    no_cards,
    union,
    with_card,
    without_first,
)
from tarot.tricks.types import Call, Show, Side, WithCard

# The trumps are suit 0. A Fool that is an excuse is in none of the five, but alone in a sixth.
SUITS: Final = 5
# The trumps that a call or a bonus names in some game. They never count as equal to a neighbour.
_NAMED_TRUMPS: Final = (0, 1, 2, 3, 4, 18, 19, 20, 21)
_ATTACK: Final[object] = Side.ATTACK
_CALL: Final[object] = Call
_SHOW: Final[object] = Show
_WITH_CARD: Final[type] = WithCard


def bit(card: i64) -> i64:
    """Return the bit of *card* in the mask of the trumps, or in that of the suits."""
    return 1 << (card if card < TRUMP_BITS else card - TRUMP_BITS)


@final
class SuitFacts:
    """The suit of this *index*, whose cards are the *run*, strongest first. A mask is one word."""

    def __init__(self, index: i64, run: bytes, worth: bytes) -> None:
        self.index: Final = index
        self.run: Final = run
        self.mask: Final = self.top(len(run))
        self.best: Final = self.top(1)
        self.second: Final = self.top(2) ^ self.best
        self.top_four: Final = self.top(4)
        self._worth: Final = worth
        self._counters: Final = _mask_of(bytes([card for card in run if worth[card]]))

    def top(self, count: int) -> i64:
        """Return the mask of its *count* strongest cards."""
        return _mask_of(self.run[:count])

    def of(self, cards: Masks) -> i64:
        """Return the mask of those of *cards* that are of this suit."""
        return self.mask & (cards[1] if self.index else cards[0])

    def card_in(self, mask: i64) -> i64:
        """Return one card of a *mask* of this suit: that of its lowest bit."""
        return lowest(mask) + TRUMP_BITS if self.index else lowest(mask)

    def worth(self, mask: i64) -> i64:
        """Return the worth of a *mask* of this suit."""
        total: i64 = 0
        mask &= self._counters
        while mask:
            total += self._worth[self.card_in(mask)]
            mask &= mask - 1
        return total


def _mask_of(cards: bytes) -> i64:
    mask: i64 = 0
    for card in cards:
        mask |= bit(card)
    return mask


@final
class CardFacts:
    """A *card*'s place in its *suit*."""

    def __init__(self, card: int, suit: SuitFacts, worth: int) -> None:
        rank = max(suit.run.find(card), 0)
        self.suit: Final = suit
        self.worth: Final[i64] = worth
        self.rank: Final[i64] = rank  # From 0, for the strongest.
        self.above: Final = suit.top(rank)
        self.next_below: Final[i64] = suit.run[rank + 1] if rank + 1 < len(suit.run) else NONE
        # Neighbours of one grade are equal.
        self.grade: Final[i64] = -1 - card if card in _NAMED_TRUMPS else worth


@final
class Game:
    """What is the same in every deal of a variant.

    *runs* has the cards of each suit, strongest first. *tokens* numbers the moves that are not
    cards, from 0 to *words*; those that name a card go by their class.
    *numbers* numbers the contracts, from 0 to *contracts*. With *equals_once*, the networks are
    offered only the lowest of equal cards in sequence.
    """

    def __init__(
        self,
        players: i64,
        hand_size: i64,
        runs: list[bytes],
        worth: bytes,
        tokens: dict[object, int],
        words: i64,
        numbers: dict[object, int],
        contracts: i64,
        equals_once: bool,
    ) -> None:
        self.players: Final = players
        self.hand_size: Final = hand_size
        self.tokens: Final = tokens
        self.words: Final = words
        self.numbers: Final = numbers
        self.contracts: Final = contracts
        self.equals_once: Final = equals_once
        suits = [SuitFacts(index, run, worth) for index, run in enumerate([*runs, b""])]
        homes = {card: suit for suit in suits for card in suit.run}
        self.suits: Final = suits[:SUITS]
        self.cards: Final = [
            CardFacts(card, homes.get(card, suits[SUITS]), worth[card])
            for card in range(len(worth))
        ]
        self.excuse: Final[bool] = FOOL not in homes

    def token(self, move: object) -> i64:
        """Return the number of a move that is not a card, or NONE."""
        return self.tokens.get(type(move) if isinstance(move, _WITH_CARD) else move, NONE)

    def suit_of(self, card: i64) -> i64:
        """Return the index of the suit of *card*; NONE for NONE."""
        return i64(NONE) if card == NONE else self.cards[card].suit.index

    def worth(self, cards: Masks) -> i64:
        """Return the worth of *cards*."""
        total: i64 = 0
        while any_of(cards):
            total += self.cards[first(cards)].worth
            cards = without_first(cards)
        return total


@final
class Player:
    """One seat's counts. With a *source*, they start as a copy of that one's."""

    def __init__(self, source: "Player | None") -> None:
        if source is None:
            # Its secrets: its hand, the cards it has seen go out of play, and its discard's worth.
            self.hand = no_cards()
            self.aside = no_cards()
            self.buried: i64 = 0
            # The rest is public. First, the cards that it may hold, has shown, played and won.
            self.may = no_cards()
            self.shown = no_cards()
            self.played = no_cards()
            self.won = no_cards()
            self.points: i64 = 0
            self.tricks: i64 = 0
            # How often it has led each suit, a byte to each, and said each word.
            self._leads: i64 = 0
            self.said = b""
        else:
            self.hand, self.aside, self.buried = source.hand, source.aside, source.buried
            self.may, self.shown, self.played = source.may, source.shown, source.played
            self.won, self.points, self.tricks = source.won, source.points, source.tricks
            self._leads, self.said = source._leads, source.said

    def leads(self, suit: i64) -> i64:
        """Return how often it has led a *suit*."""
        return self._leads >> 8 * suit & 255

    def note_lead(self, suit: i64) -> None:
        """Note that it leads a *suit*."""
        self._leads += 1 << 8 * suit

    def note_word(self, token: i64) -> None:
        """Note that it says a word."""
        said = bytearray(self.said)
        said[token] += 1
        self.said = bytes(said)


@final
class Table:
    """One deal, followed from its start. It changes, and so does its own position, *now*.

    With a *source*, its counts start as a copy of that one's.
    """

    def __init__(self, game: Game, now: engine.Table[Any], source: "Table | None") -> None:
        self.game: Final = game
        self.now: Final = now
        if source is None:
            self.seats = [Player(None) for _ in range(game.players)]
            # The legal moves that the networks are offered.
            self.moves: tuple[Any, ...] = ()
            # Secrets: the talon that nobody took, the called card, and the seats of the attack.
            self.left = no_cards()
            self.called: i64 = NONE
            self.attack: i64 = 0
            # The rest is public.
            self.contract: i64 = NONE
            self.taker: i64 = NONE
            self.named: i64 = NONE
            self.gone = no_cards()
            # What the winner of the trick in progress will take: its worth, and its trumps.
            self.pot: i64 = 0
            self.tabled: i64 = 0
        else:
            self.seats, self.moves = [Player(each) for each in source.seats], source.moves
            self.left, self.called, self.attack = source.left, source.called, source.attack
            self.contract, self.taker, self.named = source.contract, source.taker, source.named
            self.gone, self.pot, self.tabled = source.gone, source.pot, source.tabled

    @property
    def turn(self) -> i64:
        """The seat on turn, or NONE."""
        return self.now.turn

    @property
    def playing(self) -> bool:
        """Whether the talk is over: the bids, the exchange and the announcements."""
        return self.now.in_play

    def copy(self) -> "Table":
        """Return an independent copy."""
        return Table(self.game, self.now.copy(), self)

    def redealt(self, other: engine.Table[Any]) -> "Table":
        """Return the table at the same point of an *other* deal, with the same public moves."""
        table = Table(self.game, other.copy(), self)
        table.note_places()
        table.note_sides()
        return table

    def play(self, move: object) -> None:
        """Make a legal *move*."""
        self.note(move)
        self.offer()

    def note(self, move: Any) -> None:
        """Make a legal *move*, and leave :attr:`moves` as they were."""
        if type(move) is CARD:
            self._play_card(self.seats[self.turn], move._value_)
        else:
            self._say(self.seats[self.turn], move)

    def skip_forced(self) -> None:
        """Make moves for as long as there is only one."""
        while len(self.moves) == 1:
            self.play(self.moves[0])

    def offer(self) -> None:
        """Fill in :attr:`moves`."""
        cards = left = self.now.playable
        if self.game.equals_once:
            cards = no_cards()
            while any_of(left):
                card, left = first(left), without_first(left)
                if self.lower_equal(card) == NONE:
                    cards = with_card(cards, card)
        self.moves = unpack(cards[0], cards[1])
        if self.now.stage is not None:
            self.moves += self.now.words()

    def lower_equal(self, card: i64) -> i64:
        """Return the next playable card below *card*, if it would do just as well; else NONE.

        The two are worth the same, and the seat on turn knows that no live card is between them.
        """
        cards = self.game.cards
        dead = union(less(self.gone, self.now.tabled), self.seats[self.turn].aside)
        lower = cards[card].next_below
        while lower != NONE and has(dead, lower):
            lower = cards[lower].next_below
        if lower == NONE or not has(self.now.playable, lower):
            return NONE
        named = card == self.named or lower == self.named
        return lower if cards[lower].grade == cards[card].grade and not named else i64(NONE)

    def _say(self, player: Player, move: Any) -> None:
        before = self.now.setup
        self.now.say(move)
        token = self.game.token(move)
        if token != NONE:
            player.note_word(token)
        if type(move) is _CALL:
            self.named = move.card._value_
        elif type(move) is _SHOW:
            player.shown = with_card(player.shown, move.card._value_)
        if self.now.setup.moves_cards_from(before):
            self.note_places()
        self.note_sides()

    def note_sides(self) -> None:
        """Note the contract, the taker, the called card and the sides."""
        now, setup = self.now, self.now.setup
        self.contract = self.taker = self.called = NONE
        self.attack = 0
        if self.game.contracts and setup.contract is None:
            return
        self.contract = self.game.numbers.get(setup.contract, NONE)
        if setup.taker is not None:
            self.taker = setup.taker
        if setup.called is not None:
            self.called = setup.called._value_
        for seat, side in enumerate(now.game.sides(now)):
            self.attack |= i64(side is _ATTACK) << seat

    def note_places(self) -> None:
        """Note where the cards lie, after a draw or a discard."""
        now, setup = self.now, self.now.setup
        face_up, self.left = no_cards(), no_cards()
        for index, move in enumerate(now.discards() if setup.face_up else ()):
            if setup.face_up >> index & 1:
                face_up = with_card(face_up, move.card._value_)
        for seat, player in enumerate(self.seats):
            discard = now.discard_of(seat)._masks
            player.hand, player.aside = now.hand_of(seat)._masks, union(face_up, discard)
            player.buried = self.game.worth(discard)
        for place in range(i64(len(now.talon))):
            card: i64 = now.talon[place]._value_
            drawer, turned = setup.drawer(place), setup.turned >> place & 1
            if drawer is None:
                self.left = with_card(self.left, card)
                for seat, player in enumerate(self.seats):
                    if turned or (setup.looked and setup.looked[seat] >> int(place) & 1):
                        player.aside = with_card(player.aside, card)
            elif turned:
                self.seats[drawer].shown = with_card(self.seats[drawer].shown, card)

    def _play_card(self, player: Player, card: i64) -> None:
        facts, now = self.game.cards[card], self.now
        # Whether the Pagat had to wait can turn on a secret, so it tells nothing here.
        if now.led != NONE and card != PAGAT:
            player.may = now.still_possible(player.may, card)
        self.gone, player.played = with_card(self.gone, card), with_card(player.played, card)
        player.hand = less(player.hand, self.gone)
        if not now.size:
            player.note_lead(facts.suit.index)
        now.play_card(card)
        if card == FOOL and now.policy.excuse:
            player.points += facts.worth
            player.won = with_card(player.won, FOOL)
        else:
            self.pot += facts.worth
            self.tabled |= bit(card) if card < TRUMP_BITS else i64(0)
        if not now.size:
            self._gather()

    def _gather(self) -> None:
        trick = self.now.last
        assert trick is not None
        winner = self.seats[trick.winner]
        winner.points += self.pot
        winner.tricks += 1
        winner.won = union(winner.won, (self.tabled, trick.cards[1]))
        self.tabled = self.pot = 0
        for seat in range(self.game.players if self.now.setup.ouvert else i64(0)):
            if among(seat, self.now.setup.ouvert):
                player = self.seats[seat]
                player.may = player.shown = player.hand


def begin(game: Game, start: engine.Table[Any]) -> Table:
    """Return the table at the *start* of a deal."""
    table, silence = Table(game, start.copy(), None), bytes(game.words)
    suits: i64 = 0
    for suit in game.suits[1:]:
        suits |= suit.mask
    for player in table.seats:
        player.may, player.said = (ALL_TRUMP_BITS, suits), silence
    table.note_places()
    table.note_sides()
    table.offer()
    return table


def follow(game: Game, last: engine.Table[Any]) -> Table:
    """Return the table of a deal that has reached the position *last*."""
    table = begin(game, last.game.start(last.dealt, last.setup.carry))
    for _, move in last.history():
        table.note(move)
    table.offer()
    return table


def step(tables: list[Table], choices: list[int]) -> None:
    """Make the chosen legal move at each table, and any forced moves after it."""
    for index in range(len(tables)):
        table = tables[index]
        table.play(table.moves[choices[index]])
        table.skip_forced()


def standing(tables: list[Table]) -> bytearray:
    """Return two bytes for each table: the seat on turn, or -1, and the finished tricks."""
    found = bytearray(2 * len(tables))
    for index in range(i64(len(tables))):
        now = tables[index].now
        found[2 * index], found[2 * index + 1] = int(now.turn & 255), int(now.number)
    return found


def terms(tables: list[Table]) -> bytearray:
    """Return a row for each table: a 1, a flag for each contract, and each word's count."""
    game = tables[0].game
    found = bytearray(len(tables) * (1 + game.contracts + game.words))
    at: i64 = 0
    for table in tables:
        found[at] = found[at + 1 + table.contract] = 1
        at += 1 + game.contracts
        for player in table.seats:
            for token in range(game.words):
                found[at + token] += player.said[token]
        at += game.words
    return found
