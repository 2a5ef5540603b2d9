"""What shortens the search: bounds that need none, and the order of the cards to try. Compiled."""

from typing import Final

from mypy_extensions import i64

from tarot.cards.core import ONE_SUIT, SUIT_BITS, TRUMP_BITS
from tarot.games.french.core.play import EXCUSE, beats
from tarot.games.french.solver.core.board import (
    ATTACK_WON,
    DEFENCE_WON,
    EXCUSE_BIT,
    PETIT_BIT,
    PETIT_MARK,
    PLAIN,
    WORTH,
    Board,
    Seat,
)
from tarot.tricks.core.bits import first_card, highest, size, without

# What the court cards of one suit are worth over low cards.
_COURTS: Final = bytes(
    [sum([WORTH[TRUMP_BITS + 10 + n] - 1 for n in range(4) if held >> n & 1]) for held in range(16)]
)


def sure_bounds(
    board: Board, bonuses: list[int], leader: Seat, trumps: i64, suits: i64, past: i64, tricks: i64
) -> tuple[i64, i64]:
    """Bound the gain (see search.py). With two *tricks* or more, the Excuse can still be saved."""
    least: i64 = 0
    most = tricks * board.players
    courts = suits >> (SUIT_BITS - 4)
    while courts:
        most += i64(_COURTS[courts & 15])
        courts >>= SUIT_BITS
    petit: i64 = 0
    if trumps & PETIT_BIT:
        petit = 3
        most += board.petit_gain
    attack_slam: i64 = 0 if past & DEFENCE_WON else 1
    defence_slam: i64 = 0 if past & ATTACK_WON else 1
    worst, best = PLAIN - petit - defence_slam, PLAIN + petit + attack_slam

    if _takes_the_rest(leader, trumps, suits):
        kept_for_last = petit if leader.trumps & PETIT_BIT else 0
        if leader.attacks:
            least, worst = most, PLAIN + kept_for_last + attack_slam
        else:
            most, best = least, PLAIN - kept_for_last - defence_slam
    else:
        # A trump above all the other side's wins a trick, unless their Excuse ends a slam on it.
        ours, theirs = trumps & board.attack_trumps, trumps & ~board.attack_trumps
        sure = _longest(leader, trumps & -2 << highest(min(ours, theirs))) * board.players
        if sure and ours > theirs and not (defence_slam and theirs & EXCUSE_BIT):
            least, worst = sure, PLAIN - petit
        elif sure and theirs > ours and not (attack_slam and ours & EXCUSE_BIT):
            most, best = most - sure, PLAIN + petit
    return least + i64(bonuses[worst]), most + i64(bonuses[best])


def _takes_the_rest(leader: Seat, trumps: i64, suits: i64) -> bool:
    """Say whether *leader* can draw the trumps, and then has only winners."""
    own, others = suits & leader.suits, suits & ~leader.suits
    while own:
        holding = own & ONE_SUIT
        if holding and others & ONE_SUIT > holding & -holding:
            return False
        own >>= SUIT_BITS
        others >>= SUIT_BITS
    own, others = trumps & leader.trumps, trumps & ~leader.trumps
    if own & EXCUSE_BIT:
        return False
    # The Excuse counts in a length, since it lets a hand keep its trumps one round more.
    return others <= EXCUSE_BIT or size(own >> highest(others)) >= _longest(leader, others)


def _longest(first: Seat, trumps: i64) -> i64:
    """Return the most of *trumps* that one seat holds."""
    longest: i64 = 0
    seat = first
    while trumps:
        longest = max(longest, size(trumps & seat.trumps))
        trumps &= ~seat.trumps
        seat = seat.next
    return longest


# The cards that are worth no more than their neighbours: trumps from 2, and aces to tens.
_LOW_TRUMPS: Final = (1 << TRUMP_BITS) - 4
_PIPS: Final = 0x3FF | 0x3FF << 14 | 0x3FF << 28 | 0x3FF << 42
_RANKS: Final = bytes(range(TRUMP_BITS)) + bytes(range(SUIT_BITS)) * 4


def distinct(high: i64, low: i64, trumps: i64, suits: i64, best: i64) -> tuple[i64, i64]:
    """Keep one card of each run of equals among the trumps *high* and the suit cards *low*.

    Cards are equal if they are worth the same and no card that still matters lies between them.
    """
    if best < TRUMP_BITS:
        trumps |= 1 << best
    else:
        suits |= 1 << (best - TRUMP_BITS)
    return _run_starts(high, trumps, _LOW_TRUMPS), _run_starts(low, suits, _PIPS)


def _run_starts(cards: i64, in_play: i64, plain: i64) -> i64:
    # The carry from each card runs up through those that are gone, to the next in play.
    successors = ((cards & plain) << 1) + (plain & ~in_play)
    return cards & ~(successors & plain)


def likeliest(
    high: i64,
    low: i64,
    seat: Seat,
    winner: Seat,
    trumps: i64,
    suits: i64,
    led: i64,
    best: i64,
    waiting: i64,
) -> i64:
    """Guess the best of the trumps *high* and the suit cards *low*: load a trick, or duck."""
    choice = first_card(high, low)
    if not (high & (high - 1) or low & (low - 1) or (high and low)):
        return choice
    top: i64 = -1000
    looked: i64 = -1
    rival = best
    ours = False
    while high or low:
        card = first_card(high, low)
        high, low = without(high, low, card)
        opener = led or card
        suit = opener - i64(_RANKS[opener])
        if suit != looked:
            looked, rival, ours = suit, best, winner.attacks == seat.attacks
            later = seat
            for _place in range(waiting - 1):
                later = later.next
                strongest = _strongest(trumps & later.trumps, suits & later.suits, suit)
                if beats(strongest, rival):
                    rival, ours = strongest, later.attacks == seat.attacks
        worth: i64 = WORTH[card]
        if worth > PETIT_MARK:
            worth = 20
        rank: i64 = _RANKS[card]
        if card == EXCUSE:
            rating: i64 = 0 if ours else 20
        elif ours or beats(card, rival):
            rating = 100 + 16 * worth - rank
        else:
            rating = -16 * worth - rank
        if rating > top:
            choice, top = card, rating
    return choice


def _strongest(trumps: i64, suits: i64, suit: i64) -> i64:
    """Return a hand's best card against a lead of *suit*, given as its ace, or 0 for trumps."""
    if suit and (following := suits >> (suit - TRUMP_BITS) & ONE_SUIT):
        return suit + highest(following)
    return highest(trumps)
