"""Who won each trick, and what the attack has in them. Compiled.

A side is a mask with a bit for each of its seats.
"""

from typing import Any, TypeAlias

from mypy_extensions import i64

from tarot.cards.core import unpack_bits
from tarot.games.french.core.rule import (
    EXCUSE,
    HALF_POINTS,
    PETIT,
    beats,
    excuse_wins,
    is_oudler,
    keeps_last_excuse,
)

# The leader, the cards from his on, and the winner.
Played: TypeAlias = tuple[int, tuple[Any, ...], int]


def strongest(cards: tuple[Any, ...]) -> i64:
    """Return the index of the card that is winning a trick."""
    best: i64 = EXCUSE
    winner: i64 = 0
    for index in range(len(cards)):
        card: i64 = cards[index]._value_
        if beats(card, best):
            best, winner = card, index
    return winner


def finished_tricks(
    plays: list[Any], players: i64, in_all: i64, rule: i64, attack: i64
) -> list[Played]:
    """Gather the whole tricks of *plays*, which each end in a seat and a card.

    Only the last of *in_all* tricks depends on the sides.
    """
    tricks: list[Played] = []
    winners: i64 = 0
    for number in range(len(plays) // players):
        first = number * players
        leader: i64 = plays[first][-2]
        steps: list[tuple[Any, ...]] = plays[first : first + players]
        trick = tuple([step[-1] for step in steps])
        winner = (leader + strongest(trick)) % players
        if len(tricks) + 1 == in_all and trick[0]._value_ == EXCUSE:
            side = attack if attack >> leader & 1 else ~attack
            if excuse_wins(rule, side, winners):
                winner = leader
        winners |= 1 << winner
        tricks.append((leader, trick, winner))
    return tricks


def half_points(cards: int) -> i64:
    """Return what the bits of some *cards* are worth."""
    total: i64 = 0
    for card in unpack_bits(cards):
        total += HALF_POINTS[card._value_]
    return total


def count(
    tricks: list[Played], players: i64, rule: i64, attack: i64, winners: i64 = 0, to_come: i64 = 0
) -> tuple[i64, i64, i64, i64]:
    """Return the attack's half points and oudlers in a deal's *tricks*, petit au bout and slam.

    The last two are 1 for the attack, -1 for the defence and 0 for neither. For part of a deal,
    *winners* has the seats that won the tricks before it, and *to_come* counts those after it.
    """
    for _, _, winner in tricks:
        winners |= 1 << winner
    slam: i64 = 1 if not winners & ~attack else -1 if not winners & attack else 0

    last: i64 = len(tricks) - 1 + to_come
    last_leader, last_cards, last_winner = tricks[-1]
    excuse_won = last_winner == last_leader and last_cards[0]._value_ == EXCUSE
    # When the Excuse has to go last, the trick before is as late as its owner can play the Petit.
    the_end = last - 1 if excuse_won else last

    points: i64 = 0
    oudlers: i64 = 0
    petit_au_bout: i64 = 0
    for number, (leader, cards, winner) in enumerate(tricks):
        won = attack >> winner & 1 == 1
        for index in range(players):
            card: i64 = cards[index]._value_
            taken = won
            if card == EXCUSE:
                own = attack >> (leader + index) % players & 1 == 1
                swept = slam == (1 if own else -1)
                kept = number < last or keeps_last_excuse(rule, own == won, swept)
                taken = own == kept
                # The side that has the Excuse without its trick gives half a point for it.
                points += int(won) - int(taken)
            elif card == PETIT and number >= the_end:
                petit_au_bout = 1 if won else -1
            if taken:
                points += HALF_POINTS[card]
                oudlers += int(is_oudler(card))
    return points, oudlers, petit_au_bout, slam
