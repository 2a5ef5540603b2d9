"""Tarto by search: each move is followed by the heuristic's play, in sampled worlds."""

from random import Random
from typing import Final

from tarot.bots.tarto.board import Board, each
from tarot.bots.tarto.tactics import PATIENCE, first_move, plan
from tarot.cards import PACK
from tarot.games.tarto import END, Move, View

_SAMPLES: Final = 16
# The searcher aims at points, so it does not expect to end the game early for a win.
_OWN_PATIENCE: Final = 0


def rank(view: View, rng: Random, samples: int | None) -> list[tuple[Move, float]]:
    """Return each legal move with this seat's mean score after it, best first."""
    board = Board(view)
    unseen = [1 << card for card in each((PACK - view.hand - view.played).bits)]
    worlds = [_sample(board, unseen, rng) for _ in range(samples or _SAMPLES)]
    values: dict[tuple[int, ...], float] = {}
    ranking = []
    for move in view.legal_moves():
        after = board.copy()
        after.play(move)
        if move is not END and after.hand:
            after.lay(*plan(after, _OWN_PATIENCE))
        # Most moves are one turn in another order, and need no playouts of their own.
        outcome = (after.hand, *after.points)
        if outcome not in values:
            scores = [play_out(after, *world, _OWN_PATIENCE) for world in worlds]
            values[outcome] = sum(scores) / len(scores)
        ranking.append((move, values[outcome]))
    usual = first_move(board, *plan(board, _OWN_PATIENCE))
    return sorted(ranking, key=lambda entry: (-entry[1], entry[0] != usual))


def play_out(start: Board, hands: list[int], stock: list[int], patience: int) -> int:
    """End the turn at *start*, and return the score of that seat, which plays with *patience*."""
    board, hands = start.copy(), hands.copy()
    while board.hand_over(hands, stock):
        if board.hand & board.playable:
            own, gifts = plan(board, patience if board.seat == start.seat else PATIENCE)
            if own or gifts:
                board.lay(own, gifts)
    return board.points[start.seat % board.sides]


def _sample(board: Board, unseen: list[int], rng: Random) -> tuple[list[int], list[int]]:
    """Return other hands and a stock, as likely as in ``view.sample`` but with no history."""
    stock = rng.sample(unseen, len(unseen))
    hands = [
        0 if seat == board.seat else sum(stock.pop() for _ in range(size))
        for seat, size in enumerate(board.hand_sizes)
    ]
    return hands, stock
