"""The heuristic's weights, and how it judges a hand: its strength, call and discard. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.bots.french.core.table import (
    EXCUSE_BIT,
    JACK,
    KING,
    KNIGHT,
    QUEEN,
    card_of,
    count,
    holding,
    suit_of,
)
from tarot.cards.core import TRUMP_BITS
from tarot.games.french.core.play import EXCUSE, HALF_POINTS, PETIT, TWENTY_ONE
from tarot.tricks.core.masks import highest


def _powers(chance: float) -> list[float]:
    powers = [1.0]
    for _ in range(22):
        powers.append(powers[-1] * min(max(chance, 0.0), 1.0))
    return powers


@final
class Style:
    """How one side plays. weights.toml has the numbers."""

    def __init__(self, weights: dict[str, float]) -> None:
        # How likely a seat is to lack all of n unseen cards, by n; and that a friend helps.
        self.taker_lacks_trumps: Final = _powers(weights["taker_lacks_trump"])
        self.other_lacks_trumps: Final = _powers(weights["other_lacks_trump"])
        self.lacks_suit_cards: Final = _powers(weights["lacks_suit_card"])
        self.taker_made_void: Final = weights["taker_made_void"]
        self.friend_helps: Final = weights["friend_helps"]
        # What a trick is worth beside the cards already in it.
        self.each_card_to_come: Final = weights["each_card_to_come"]
        self.the_lead: Final = weights["the_lead"]
        self.the_petit: Final = weights["the_petit"]
        # What a trump is worth if kept.
        self.trump: Final = weights["trump"]
        self.high_trump: Final = weights["high_trump"]
        self.master_trump: Final = weights["master_trump"]
        self.trump_early: Final = weights["trump_early"]
        self.petit_gets_home: Final = weights["petit_gets_home"]
        self.petit_guards: Final = weights["petit_guards"]
        self.petit_au_bout: Final = weights["petit_au_bout"]
        self.excuse: Final = weights["excuse"]
        self.excuse_early: Final = weights["excuse_early"]
        self.excuse_for_trump: Final = weights["excuse_for_trump"]
        # What a suit card is worth if kept.
        self.master: Final = weights["master"]
        self.master_ruffed: Final = weights["master_ruffed"]
        self.master_trick: Final = weights["master_trick"]
        self.master_at_the_end: Final = weights["master_at_the_end"]
        self.honour: Final = weights["honour"]
        self.honour_guarded: Final = weights["honour_guarded"]
        self.rank: Final = weights["rank"]
        self.length: Final = weights["length"]
        self.guard: Final = weights["guard"]
        self.last_of_suit: Final = weights["last_of_suit"]
        # The merits of leading a trump.
        self.lead_trump: Final = weights["lead_trump"]
        self.draw_trumps: Final = weights["draw_trumps"]
        self.hunt_petit: Final = weights["hunt_petit"]
        self.hunt_from_the_top: Final = weights["hunt_from_the_top"]
        self.hunt_when_long: Final = weights["hunt_when_long"]
        self.draw_for_masters: Final = weights["draw_for_masters"]
        self.draw_the_last: Final = weights["draw_the_last"]
        self.bare_own_petit: Final = weights["bare_own_petit"]
        self.draw_from_friends: Final = weights["draw_from_friends"]
        self.partner_leads_trump: Final = weights["partner_leads_trump"]
        self.lead_high_trump: Final = weights["lead_high_trump"]
        # The merits of leading a suit.
        self.lead_length: Final = weights["lead_length"]
        self.lead_opened: Final = weights["lead_opened"]
        self.force_a_ruff: Final = weights["force_a_ruff"]
        self.friend_ruffs: Final = weights["friend_ruffs"]
        self.lead_under_king: Final = weights["lead_under_king"]
        self.lead_under_queen: Final = weights["lead_under_queen"]
        self.open_to_the_taker: Final = weights["open_to_the_taker"]
        self.force_the_last: Final = weights["force_the_last"]
        self.lead_called: Final = weights["lead_called"]
        self.lead_an_honour: Final = weights["lead_an_honour"]
        # The merits of a discard.
        self.bury_points: Final = weights["bury_points"]
        self.bury_under_king: Final = weights["bury_under_king"]
        self.shorten: Final = weights["shorten"]
        self.empty_a_suit: Final = weights["empty_a_suit"]
        self.bare_a_king: Final = weights["bare_a_king"]
        self.leave_king_suit: Final = weights["leave_king_suit"]
        self.leave_called_suit: Final = weights["leave_called_suit"]


# What strength counts, in the order of its weights.
FEATURES: Final = (
    "base",
    "twenty_one",
    "petit",
    "excuse",
    "two_oudlers",
    "petit_guards",
    "trumps",
    "long_trumps",
    "high_trumps",
    "kings",
    "queens",
    "marriages",
    "knights",
    "jacks",
    "long_suits",
    "short_suits",
)


def strength(trumps: i64, suits: i64, weights: list[float]) -> float:
    """Return what a petite with this hand should be worth."""
    top, petit, excuse = trumps >> TWENTY_ONE, trumps >> PETIT & 1, trumps & EXCUSE_BIT
    length = count(trumps >> PETIT)
    total = weights[0] + weights[1] * float(top) + weights[2] * float(petit)
    total += weights[3] * float(excuse) + (weights[4] if top + petit + excuse >= 2 else 0.0)
    total += weights[5] * float(petit * min(length, 7)) + weights[6] * float(length)
    total += weights[7] * float(max(length - 6, 0))
    total += weights[8] * float(count(trumps >> 12) + count(trumps >> 16) + count(trumps >> 19))
    suit: i64 = 0
    while suit < 4:
        cards = holding(suits, suit)
        length = count(cards)
        total += weights[9] if cards & KING else weights[15] * float(max(3 - length, 0))
        if cards & QUEEN:
            total += weights[10] + (weights[11] if cards & KING else 0.0)
        total += (weights[12] if cards & KNIGHT else 0.0) + (weights[13] if cards & JACK else 0.0)
        total += weights[14] * float(max(length - 4, 0))
        suit += 1
    return total


def call(suits: i64, allowed: i64) -> i64:
    """Return the card to call among the suit cards *allowed*: a king over one's own honours."""
    choice: i64 = EXCUSE
    best: i64 = -1000
    for suit in range(i64(4)):
        mine, open_to_call = holding(suits, suit), holding(allowed, suit)
        if not open_to_call:
            continue
        rank = highest(open_to_call & ~mine or open_to_call)
        merit = 10 * rank + 2 * count(mine & (QUEEN | KNIGHT)) + min(count(mine), 4)
        merit -= 500 * (mine >> rank & 1)
        if merit > best:
            choice, best = card_of(suit, rank), merit
    return choice


def discard(trumps: i64, suits: i64, wanted: i64, called: i64, style: Style) -> i64:
    """Return the next card for a discard that lacks *wanted*: make voids, and bury points."""
    choice: i64 = EXCUSE
    best = -1e9
    for suit in range(i64(4)):
        mine = holding(suits, suit)
        if not (spare := mine & ~KING):
            continue
        merit = -style.shorten * float(count(mine))
        if count(spare) <= wanted:
            merit += style.bare_a_king if mine & KING else style.empty_a_suit
        if called and suit == suit_of(called):
            merit += style.leave_called_suit
        bury = style.bury_under_king if mine & KING else style.bury_points
        card = card_of(suit, highest(spare if bury > 0 and spare >= JACK else spare & -spare))
        merit += bury * float(HALF_POINTS[card]) / 2 + (
            style.leave_king_suit if mine & KING else 0.0
        )
        if merit > best:
            choice, best = card, merit
    if choice >= TRUMP_BITS:
        return choice
    low = trumps >> (PETIT + 1)
    return highest(low & -low) + PETIT + 1
