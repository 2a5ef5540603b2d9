"""The critic's inputs: a deal in trick play, with every hand open. Compiled.

Seats are counted from the taker or, where there is none, from the seat on turn.
"""

from typing import Final, final

from mypy_extensions import i64

from tarot.bots.learning.core.features import ONE, TRULL, Blocks, Row, at_most, numbered, put_trick
from tarot.bots.learning.core.table import SUITS, Game, SuitFacts, Table
from tarot.tricks.core.masks import NONE, Masks, any_of, first, has, size, union, without_first
from tarot.tricks.core.policy import following

_DEAL: Final = 39
_SEAT: Final = 18
_HOLDING: Final = 8
_TRULL_AND_BIRDS: Final = bytes([0, 1, 21, 2, 3, 4])


def _suit_width(game: Game) -> i64:
    return 4 + _HOLDING * game.players


def overview_width(game: Game) -> i64:
    """Return the number of the critic's inputs."""
    fixed = _DEAL + game.contracts + 2 * game.words
    return fixed + _SEAT * game.players + SUITS * _suit_width(game)


def overview_names(seats: list[str], words: list[str], contracts: list[str]) -> list[str]:
    """Name the critic's inputs, so that those of two games can be paired."""
    names = [name for seat in seats for name in numbered(f"seat {seat}", _SEAT)]
    names += numbered("deal", _DEAL) + [f"contract {contract}" for contract in contracts]
    names += [name for said in words for name in numbered(f"said {said}", 2)]
    for suit in range(SUITS):
        names += numbered(f"suit {suit}", 4)
        for seat in seats:
            names += numbered(f"suit {suit} seat {seat}", _HOLDING)
    return names


def overview(tables: list[Table]) -> tuple[bytearray, list[int]]:
    """Return a row for each table, and the seat that it is counted from."""
    game = tables[0].game
    row, blocks = Row(len(tables) * overview_width(game)), Blocks(_suit_width(game))
    starts: list[int] = []
    for table in tables:
        deal = _OpenDeal(table)
        deal.put(row)
        for suit in game.suits:
            deal.put_suit(blocks, suit)
        blocks.put_sorted(row)
        starts.append(deal.start)
    assert row.at == len(row.data)
    return row.data, starts


def _likely_winner(table: Table) -> i64:
    """Return who would take the trick, if each seat took it when it could."""
    game, policy, winner, best = table.game, table.now.policy, table.now.best_seat, table.now.best
    for step in range(game.players - table.now.size):
        seat = (table.turn + step) % game.players
        cards = following(table.seats[seat].hand, table.now.led, policy.excuse)
        while any_of(cards):
            card, cards = first(cards), without_first(cards)
            if policy.beats(card, best):
                winner, best = seat, card
                break
    return winner


@final
class _OpenDeal:
    """A *table*, from the seat that it is counted from. "Ours" is that seat's side."""

    def __init__(self, table: Table) -> None:
        start = table.taker if table.attack and table.taker != NONE else table.turn
        side: i64 = 1 << start
        if table.attack:
            side = table.attack if table.attack & side else ~table.attack
        self.table: Final = table
        self.start: Final = start
        self.side: Final = side
        self.players: Final = table.seats[start:] + table.seats[:start]
        self.our_hands: Masks = (0, 0)
        self.their_hands: Masks = (0, 0)
        self.our_pile: Masks = (0, 0)
        self.their_pile: Masks = (0, 0)
        for seat in range(table.game.players):
            player = table.seats[seat]
            if side >> seat & 1:
                self.our_hands = union(self.our_hands, player.hand)
                self.our_pile = union(self.our_pile, player.won)
            else:
                self.their_hands = union(self.their_hands, player.hand)
                self.their_pile = union(self.their_pile, player.won)

    def put(self, row: Row) -> None:
        """Write the seats, the trick, the count so far and the talk."""
        table, game, now, side = self.table, self.table.game, self.table.now, self.side
        likely = i64(NONE) if now.best == NONE else _likely_winner(table)
        lead: i64 = 0
        our_tricks: i64 = 0
        for step in range(game.players):
            seat, player = (self.start + step) % game.players, self.players[step]
            ours, trumps, points = side >> seat & 1, player.hand[0], player.points + player.buried
            row.flag(ours == 1)
            row.flag(seat == table.taker)
            row.flag(seat == table.turn)
            row.flag(now.best != NONE and seat == now.best_seat)
            row.flag(seat == likely)
            row.flag(step + 1 == game.players - now.size)
            row.put(points)
            row.put(player.tricks * 3)
            row.one_of(player.tricks, 2)
            for card in _TRULL_AND_BIRDS:
                row.flag(has(player.hand, card))
            row.put(size(trumps) * 4 * (trumps >> 1 & 1))
            row.flag(table.called != NONE and has(player.hand, table.called))
            lead += points * (2 * ours - 1)
            our_tricks += player.tricks * ours

        sign = i64(0) if likely == NONE else 2 * (side >> likely & 1) - 1
        put_trick(table, row)
        row.put(lead)
        row.put((2 * our_tricks - now.number) * 3)
        row.flag(our_tricks == 0)
        row.flag(our_tricks == now.number)
        row.put(sign * ONE)
        row.put(sign * table.pot * 3)
        row.put(sign * size(table.tabled & TRULL) * ONE)
        row.flag(now.best != NONE and side >> now.best_seat & 1 == 1)
        row.flag(side >> table.turn & 1 == 1)
        row.put(game.worth(table.left) * 2)
        row.put(size(table.left[0] & TRULL) * ONE)
        row.put(size(self.our_hands[0]) * 3 - size(self.their_hands[0]) * 3)
        row.put(size((self.our_pile[0] | self.our_hands[0]) & TRULL) * ONE)
        for card in _TRULL_AND_BIRDS:
            row.flag(has(self.our_pile, card))
            row.flag(has(self.their_pile, card))
        row.one_of(table.contract, game.contracts)
        self._put_words(row)

    def _put_words(self, row: Row) -> None:
        """Write how often each side has said each word, up to 3."""
        game = self.table.game
        for seat in range(game.players):
            said, start = self.table.seats[seat].said, row.at + (~self.side >> seat & 1)
            for token in range(game.words):
                if times := i64(said[token]):
                    before: i64 = row.data[start + 2 * token]
                    row.data[start + 2 * token] = int(at_most(before + times * ONE, 3 * ONE))
        row.at += 2 * game.words

    def put_suit(self, blocks: Blocks, suit: SuitFacts) -> None:
        """Write every holding in a *suit*."""
        game, held = self.table.game, suit.of(union(self.our_hands, self.their_hands))
        led, live = game.suit_of(self.table.now.led) == suit.index, size(held)
        key = i64(led) * 1024 + size(suit.of(self.players[0].hand)) * 32 + live
        row = blocks.start(suit.index, key)
        row.flag(led)
        row.put(live * 3)
        row.put(size(suit.of(self.our_pile) & suit.top_four) * 6)
        row.put(size(suit.of(self.their_pile) & suit.top_four) * 6)
        for player in self.players:
            hand = left = suit.of(player.hand)
            worth: i64 = 0
            beaten: i64 = 0
            tops: i64 = 0
            while left:
                card = game.cards[suit.card_in(left)]
                left &= left - 1
                above = size(held & card.above)
                worth += card.worth
                beaten += live - 1 - above
                tops |= 1 << above
            row.put(size(hand) * 4)
            row.flag(not hand)
            row.put(8 * beaten // (live + 1))
            row.put(worth * 3)
            for place in range(i64(3)):
                row.flag(tops >> place & 1 == 1)
            row.put(size(tops & 56) * 8)
