"""Random playouts that build no states. Compiled."""

from mypy_extensions import i64

from tarot.cards.core import TRUMP_BITS
from tarot.games.french.core.play import EXCUSE, beats, playable
from tarot.games.french.solver.core.board import WORTH, Board, Values
from tarot.tricks.core.bits import nth, size
from tarot.tricks.core.search import below, next_seed


def play_out(
    board: Board, values: Values, legal: tuple[i64, i64], count: i64, seed: i64
) -> list[int]:
    """Return the values of *count* playouts from *legal* cards, drawn from *seed*."""
    found: list[int] = []
    while len(found) < count:
        seat, winner, trumps, suits = board.turn, board.winner, board.trumps, board.suits
        led, best, waiting, pot = board.led, board.best, board.waiting, board.pot
        surplus, past, tricks = board.surplus, board.past, board.tricks
        cards = legal
        while tricks > 1:
            seed = next_seed(seed)
            in_trumps = size(cards[0])
            place = below(in_trumps + size(cards[1]), seed)
            if place < in_trumps:
                card = nth(cards[0], place)
                trumps ^= 1 << card
            else:
                card = nth(cards[1], place - in_trumps)
                suits ^= 1 << card
                card += TRUMP_BITS
            led = led or card
            pot += WORTH[card]
            if beats(card, best):
                best, winner = card, seat
            if waiting := waiting - 1:
                seat = seat.next
            else:
                gain, past = board.gather(pot, winner.attacks, past)
                surplus += gain
                seat, waiting, tricks = winner, board.players, tricks - 1
                led = best = pot = EXCUSE
            cards = playable((trumps & seat.trumps, suits & seat.suits), led, best)
        gain, ending = board.last_trick(seat, trumps, suits, past)
        found.append(values.at(surplus + gain, ending))
    return found
