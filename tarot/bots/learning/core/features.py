"""The networks' inputs: counts and flags that any trick game can supply. Compiled.

Each is one signed byte, in which ``ONE`` stands for 1. Seats are counted from the one that looks.
:class:`Seat` reads only what that seat knows; the critic's inputs are in ``overview``.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import CARD
from tarot.bots.learning.core.table import SUITS, Game, Player, SuitFacts, Table, bit
from tarot.cards.core import TRUMP_BITS
from tarot.tricks.core.masks import FOOL, NONE, Masks, common, count, has, size, union
from tarot.tricks.types import Phase, WithCard

ONE: Final = 16
# Another seat's side, as far as this seat knows.
FOE: Final = 0
FRIEND: Final = 1
_UNKNOWN: Final = 2

_SUIT: Final = 27
_STATE: Final = 53
_SEAT: Final = 8
_CARD: Final = 48
DRAWN: Final = 10
# The Fool, the Pagat and the top trump, and the mask of them. Then the other trumps of note.
TRULL_CARDS: Final = bytes([0, 1, 21])
TRULL: Final = 3 | 1 << 21
_BIRDS_AND_CALLED: Final = bytes([2, 3, 4, 18, 19, 20])
_WITH_CARD: Final[type] = WithCard
_TALON: Final[object] = Phase.TALON


@final
class Row:
    """Writes numbers one after another. Zeros are written too: a test would be mispredicted."""

    def __init__(self, length: i64) -> None:
        self.data: Final = bytearray(length)
        self.at: i64 = 0

    def put(self, value: i64) -> None:
        """Write a number, as far as a signed byte can hold it."""
        at = self.at
        self.at = at + 1
        self.data[at] = int(at_least(at_most(value, 127), -127) & 255)

    def flag(self, value: bool) -> None:
        """Write 1 or 0."""
        at = self.at
        self.at = at + 1
        self.data[at] = int(i64(value) * ONE)

    def counts(self, counts: bytes) -> None:
        """Write some *counts*, up to 3. Most are 0, which a new row has already."""
        at = self.at
        for index in range(i64(len(counts))):
            if times := i64(counts[index]):
                self.data[at + index] = int(at_most(times, 3) * ONE)
        self.at = at + len(counts)

    def one_of(self, index: i64, count: i64) -> None:
        """Write *count* flags, and set the one at *index* if that is in range."""
        if 0 <= index < count:
            self.data[self.at + index] = ONE
        self.at += count

    def repeat(self, other: "Row") -> None:
        """Write all that *other* has."""
        self.data[self.at : self.at + other.at] = other.data
        self.at += other.at


@final
class Blocks:
    """A row of this *width* for each suit, with the keys that they are sorted by.

    They are written anew for each table.
    """

    def __init__(self, width: i64) -> None:
        self.rows: Final = [Row(width) for _ in range(SUITS)]
        self._keys: Final = [0] * SUITS

    def start(self, suit: i64, key: i64) -> Row:
        """Return the row of a *suit*, to be written from its start."""
        row = self.rows[suit]
        row.at, self._keys[suit] = 0, int(key)
        return row

    def put_sorted(self, row: Row) -> None:
        """Write the trumps' row and then the suits', by falling keys: no suit has a name."""
        row.repeat(self.rows[0])
        keys = self._keys
        for _ in range(1, SUITS):
            first: i64 = 1
            for suit in range(i64(2), SUITS):
                if keys[suit] > keys[first]:
                    first = suit
            keys[first] = -1
            row.repeat(self.rows[first])


def at_most(value: i64, most: i64) -> i64:
    """Return the lesser, without making Python integers as ``min`` would."""
    return most if value > most else value


def at_least(value: i64, least: i64) -> i64:
    """Return the greater."""
    return least if value < least else value


def suit_width(game: Game) -> i64:
    """Return the number of inputs for one suit."""
    return _SUIT + 3 * (game.players - 1)


def state_width(game: Game) -> i64:
    """Return the number of inputs for what a seat knows."""
    return _STATE + (_SEAT + game.words) * game.players + game.contracts + SUITS * suit_width(game)


def move_width(game: Game, talk: bool) -> i64:
    """Return the number of inputs for one move. A move in the *talk* has more."""
    return _CARD + suit_width(game) + (game.words + DRAWN) * i64(talk)


def state_names(seats: list[str], words: list[str], contracts: list[str]) -> list[str]:
    """Name the inputs of a state, so that those of two games can be paired."""
    names: list[str] = []
    for seat in seats:
        names += numbered(f"seat {seat}", _SEAT) + [f"seat {seat} said {said}" for said in words]
    names += numbered("state", _STATE) + [f"contract {contract}" for contract in contracts]
    return names + [name for suit in range(SUITS) for name in suit_names(suit, seats)]


def move_names(seats: list[str], words: list[str], talk: bool) -> list[str]:
    """Name the inputs of a move."""
    names = numbered("card", _CARD) + suit_names(0, seats)
    return names + [f"say {said}" for said in words] + numbered("drawn", DRAWN) if talk else names


def suit_names(suit: int, seats: list[str]) -> list[str]:
    """Name the inputs of a suit."""
    held = [name for seat in seats[1:] for name in numbered(f"suit {suit} seat {seat}", 3)]
    return [*numbered(f"suit {suit}", _SUIT - 1), *held, f"suit {suit} void"]


def numbered(name: str, count: int) -> list[str]:
    """Name a run of inputs."""
    return [f"{name}: {number}" for number in range(count)]


def put_trick(table: Table, row: Row) -> None:
    """Write the 14 inputs on the trick in progress and on how far the deal has gone."""
    game = table.game
    left = game.hand_size - table.now.number
    row.flag(True)
    row.flag(table.playing)
    row.put(table.pot * 3)
    row.flag(table.tabled & 2 != 0)
    row.put(size(table.tabled & TRULL) * ONE)
    row.flag(table.now.best != NONE and table.now.best < TRUMP_BITS)
    row.flag(table.now.led != NONE and table.now.led < TRUMP_BITS)
    row.put(2 * ONE * left // game.hand_size - ONE)
    row.put(at_most(left, 8) * 4 - ONE)
    row.one_of(left - 1, 5)


@final
class Seat:
    """What the seat on turn knows at a *table*. Its suits are written in these *blocks*."""

    def __init__(self, table: Table, blocks: Blocks) -> None:
        player = table.seats[table.turn]
        known = union(union(player.hand, player.aside), table.gone)
        self.table: Final = table
        self.game: Final = table.game
        self.me: Final = table.turn
        self.hand: Final = player.hand
        self.aside: Final = player.aside
        self.unseen: Final[Masks] = (~known[0], ~known[1])
        # Masks of the seats known to be on its side, itself among them, and against it.
        self.friends: i64 = 1 << self.me
        self.foes: i64 = ~self.friends
        self._take_sides()
        # The cards that seats have shown, and that its friends and the others have won.
        self.shown: Masks = (0, 0)
        self.ours: Masks = (0, 0)
        self.theirs: Masks = (0, 0)
        for seat in range(self.game.players):
            each = table.seats[seat]
            self.shown = union(self.shown, common(each.shown, self.unseen))
            if self.friends >> seat & 1:
                self.ours = union(self.ours, each.won)
            else:
                self.theirs = union(self.theirs, each.won)
        self.blocks: Final = blocks
        for suit in self.game.suits:
            self._put_suit(suit)

    def _take_sides(self) -> None:
        table, me = self.table, self.me
        if not table.attack:
            return
        called = table.called
        hidden = called != NONE and has(self.unseen, called)
        if hidden and not has(table.seats[table.taker].shown, called):
            self.foes = i64(0) if me == table.taker else 1 << table.taker
            return
        self.friends = table.attack if table.attack >> me & 1 else ~table.attack
        self.foes = ~self.friends

    def _side(self, seat: i64) -> i64:
        return FRIEND if self.friends >> seat & 1 else FOE if self.foes >> seat & 1 else _UNKNOWN

    def _after(self, steps: i64) -> i64:
        """Return the seat that is *steps* further round the table."""
        seat = self.me + steps
        return seat - self.game.players if seat >= self.game.players else seat

    def _may(self, player: Player, suit: SuitFacts) -> i64:
        return suit.of(common(player.may, self.unseen))

    def _put_suit(self, suit: SuitFacts) -> None:
        table, game = self.table, self.game
        own, unseen, shown = suit.of(self.hand), suit.of(self.unseen), suit.of(self.shown)
        length, out, worth = size(own), size(unseen), suit.worth(own)
        our_leads: i64 = 0
        their_leads: i64 = 0
        for seat in range(game.players):
            leads = table.seats[seat].leads(suit.index)
            our_leads += leads * (self.friends >> seat & 1)
            their_leads += leads * (~self.friends >> seat & 1)

        masters: i64 = 0
        beaten: i64 = 0
        tops: i64 = 0
        left = own
        while left:
            above = game.cards[suit.card_in(left)].above
            left &= left - 1
            over = size(unseen & above)
            masters += i64(over == 0)
            beaten += out - over
            tops |= 1 << over + size(own & above)
        led = game.suit_of(table.now.led) == suit.index

        key = i64(led) * 1024 + length * 64 + at_most(worth, 7) * 8 + at_most(out, 7)
        row = self.blocks.start(suit.index, key)
        row.flag(not suit.index)
        row.put(length * 4)
        row.flag(not length)
        row.flag(length == 1)
        row.put(out * 3)
        row.flag(not out)
        row.put(worth * 3)
        row.put(suit.worth(unseen) * 3)
        row.put(masters * 8)
        for place in range(i64(4)):
            row.flag(tops >> place & 1 == 1)
        row.put(8 * beaten // (out + 1))
        row.put(size(shown) * 8)
        row.put(suit.worth(shown) * 4)
        row.put(our_leads * 8)
        row.put(their_leads * 8)
        row.flag(led)
        row.flag(own & suit.best != 0)
        row.flag(own & suit.second != 0)
        row.flag(unseen & suit.best != 0)
        row.put(size(suit.of(self.aside)) * 5)
        row.flag(game.suit_of(table.named) == suit.index)
        row.put(size(suit.of(self.ours) & suit.top_four) * 6)
        row.put(size(suit.of(self.theirs) & suit.top_four) * 6)
        void_foes: i64 = 0
        for step in range(i64(1), game.players):
            seat = self._after(step)
            player = table.seats[seat]
            may = self._may(player, suit)
            row.flag(not may)
            row.put(size(may) * 3)
            row.put(size(suit.of(player.played)) * 5)
            void_foes |= i64(may == 0) & ~self.friends >> seat
        row.flag(void_foes != 0)

    def put_state(self, row: Row) -> None:
        """Write all that the seat knows."""
        table, game, now = self.table, self.game, self.table.now
        players, dealer = game.players, now.dealt.dealer
        our_points: i64 = 0
        their_points: i64 = 0
        our_tricks: i64 = 0
        later_foes: i64 = 0
        later_friends: i64 = 0
        for step in range(players):
            seat = self._after(step)
            side, player = self._side(seat), table.seats[seat]
            row.flag(seat == table.taker)
            row.flag(side == FRIEND)
            row.flag(side == FOE)
            row.flag(seat == dealer)
            row.flag(now.best != NONE and seat == now.best_seat)
            row.flag(table.playing and step + 1 == players - now.size)
            row.put(player.points)
            row.put(at_most(player.tricks, 2) * 6 + player.tricks)
            row.counts(player.said)
            if side == FRIEND:
                our_points, our_tricks = our_points + player.points, our_tricks + player.tricks
            else:
                their_points += player.points
            if 0 < step < players - now.size:
                later_friends += i64(side == FRIEND)
                later_foes += i64(side != FRIEND)

        put_trick(table, row)
        row.put(later_foes * 8)
        row.flag(later_foes > 0)
        row.put(later_friends * 8)
        row.flag(now.best != NONE and self._side(now.best_seat) == FRIEND)
        over: i64 = 0
        if now.best != NONE:
            best = game.cards[now.best]
            over = size(best.suit.of(self.unseen) & best.above)
        row.put(over * 3)
        row.put(our_points)
        row.put(their_points)
        row.flag(our_tricks == 0)
        row.flag(our_tricks == now.number)
        row.flag(table.taker != NONE and self._side(table.taker) == FRIEND)
        row.put(game.worth(self.aside))
        trumps = game.suits[0]
        row.put(size(trumps.of(self.hand)) * 5 - size(trumps.of(self.unseen)) * 2)
        row.put((count(self.hand) + now.number - game.hand_size) * 4)
        row.flag(table.called != NONE and has(self.hand, table.called))
        for card in TRULL_CARDS:
            row.flag(has(self.hand, card))
            row.flag(has(self.unseen, card))
            row.flag(has(self.shown, card))
            row.flag(has(self.ours, card))
        for card in _BIRDS_AND_CALLED:
            row.flag(has(self.hand, card))
            row.flag(has(self.unseen, card))
        row.put(size(self.hand[0] & TRULL) * ONE)
        row.one_of(table.contract, game.contracts)
        self.blocks.put_sorted(row)

    def put_move(self, row: Row, move: Any, talk: bool) -> None:
        """Write what the seat knows of one of its legal moves."""
        game, start = self.game, row.at
        token: i64 = NONE
        if type(move) is CARD:
            self._put_card(row, move._value_, True)
        else:
            token = game.token(move)
            if issubclass(type(move), _WITH_CARD):
                self._put_card(row, move.card._value_, False)
            else:
                row.at += 1
                row.flag(True)
        row.at = start + move_width(game, False)
        if talk:
            row.one_of(token, game.words)
            self._put_drawn(row, move)
            row.at = start + move_width(game, True)

    def _put_drawn(self, row: Row, move: Any) -> None:
        """Write what a choice among the parts of the talon brings, as far as it has been seen."""
        now, game = self.table.now, self.game
        if now.phase is not _TALON:
            return
        after = now.copy()
        after.apply(move)
        drawn = common(after.hand_of(self.me)._masks, self.aside)
        trumps, run = drawn[0], game.suits[0].run
        strength: i64 = 0
        kings: i64 = 0
        voids_filled: i64 = 0
        for card in run:
            strength += (len(run) - game.cards[card].rank) * (trumps >> card & 1)
        for suit in game.suits[1:]:
            kings += i64(suit.of(drawn) & suit.best != 0)
            voids_filled += i64(suit.of(drawn) != 0 and suit.of(self.hand) == 0)
        row.put(size(trumps) * ONE)
        row.put(strength)
        row.put(size(drawn[1]) * 8)
        row.put(game.worth(drawn) * 4)
        row.put(kings * ONE)
        row.put(voids_filled * ONE)
        row.flag(trumps & 2 != 0)
        row.put(size(trumps & 28) * ONE)
        row.put(size(trumps & (1 | 1 << 21)) * ONE)
        row.flag(self.table.named != NONE and has(drawn, self.table.named))

    def _put_card(self, row: Row, card: i64, played: bool) -> None:
        """Write a *card* that is *played*, or that a move names."""
        facts, start = self.game.cards[card], row.at
        suit, above = facts.suit, facts.above
        own, unseen = suit.of(self.hand), suit.of(self.unseen)
        below = ~(above | bit(card))
        over, length = size(unseen & above), at_least(len(suit.run), 1)
        row.flag(played)
        row.at += 1
        row.put(facts.worth * 6)
        row.put(ONE * (length - 1 - facts.rank) // length)
        row.one_of(facts.rank - i64(suit.index == SUITS), 4)
        row.one_of(card, 5)
        row.flag(card == 21)
        row.flag(card == self.table.named)
        row.flag(has(self.hand, card))
        row.put(over * 3)
        row.one_of(over, 2)
        row.put(size(unseen & below) * 3)
        row.put(size(own & above) * 5)
        row.put(size(own & below) * 5)
        row.flag(not own & above)
        row.flag(not own & below)
        if played:
            self._put_prospects(row, card, own & below)
        row.at = start + _CARD
        if suit.index < SUITS:
            row.repeat(self.blocks.rows[suit.index])

    def _put_prospects(self, row: Row, card: i64, lower: i64) -> None:
        """Write what may become of the trick once *card* is on it. The seat has *lower* ones."""
        table, game, now = self.table, self.game, self.table.now
        policy, facts = now.policy, game.cards[card]
        wins, leads = policy.beats(card, now.best), now.led == NONE
        best, suit = card if wins else now.best, facts.suit
        led = suit if leads else game.cards[now.led].suit
        friend_holds = not leads and self._side(now.best_seat) == FRIEND
        ours, cheapest = wins or friend_holds, wins
        while lower and cheapest:
            cheapest = not policy.beats(suit.card_in(lower), now.best)
            lower &= lower - 1
        row.flag(wins)
        row.flag(cheapest)
        row.flag(leads)
        row.flag(suit is not led and suit.index == 0)
        row.flag(suit is not led and suit.index != 0)
        row.flag(ours)
        row.flag(wins and friend_holds)

        # Masks of the sides that may beat the best card, and that are sure to ruff it.
        threats: i64 = 0
        ruffs: i64 = 0
        end = row.at + 6
        for step in range(i64(1), game.players - now.size):
            if best == NONE or led.index == SUITS:
                break
            seat, top = self._after(step), game.cards[best]
            player = table.seats[seat]
            following, ruffing = self._may(player, led), self._may(player, game.suits[0])
            over = following & top.above * i64(top.suit is led)
            if best < TRUMP_BITS:
                ruffing &= top.above
            chance: i64 = 0
            if led.index and ruffing and not policy.colour:
                chance = ONE // (1 + size(following))
            threats |= i64(over != 0 or chance == ONE) << self._side(seat)
            ruffs |= i64(chance == ONE) << self._side(seat)
            if row.at < end:
                row.put(at_most(size(over), 4) * 5)
                row.put(chance)
        row.at = end
        for side in range(i64(3)):
            row.flag(threats >> side & 1 == 1)
            row.flag(ruffs >> side & 1 == 1)
        safe = ours and not threats & ~(1 << FRIEND)
        worth = i64(0) if card == FOOL and game.excuse else facts.worth
        row.flag(safe)
        row.put(worth * (12 * i64(safe) - 6))
        row.put(table.pot * (6 * i64(safe) - 3))
        row.put(worth * (12 * i64(ours) - 6))
        row.flag(card == 1 and safe)


def observe(tables: list[Table], talk: bool) -> tuple[bytearray, bytearray, list[int]]:
    """Return a row for the seat on turn at each table, a row for each move, and how many."""
    game = tables[0].game
    counts, blocks = [len(table.moves) for table in tables], Blocks(suit_width(game))
    states, moves = Row(len(tables) * state_width(game)), Row(sum(counts) * move_width(game, talk))
    for table in tables:
        seat = Seat(table, blocks)
        for move in table.moves:
            seat.put_move(moves, move, talk)
        seat.put_state(states)
    assert states.at == len(states.data)
    return states.data, moves.data, counts


def observe_suits(tables: list[Table]) -> tuple[bytearray, bytearray]:
    """Return a row for the seat on turn at each table, and a row for each of the five suits."""
    game = tables[0].game
    states, suits = Row(len(tables) * state_width(game)), bytearray()
    blocks = Blocks(suit_width(game))
    for table in tables:
        Seat(table, blocks).put_state(states)
        for row in blocks.rows:
            suits += row.data
    return states.data, suits
