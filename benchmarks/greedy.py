"""A reference bot for French Tarot: win the trick as cheaply as possible, or else play low.

It bids, calls and discards as the heuristic does, so that a duel compares the play of the cards.
"""

from random import Random

from tarot import Card, bots
from tarot.games import french


def cost(card: Card) -> tuple[bool, float, int]:
    """Order cards from the cheapest: suit cards before trumps, then by points, then by height."""
    return (
        card.suit is None,
        french.card_points([card]),
        card.rank.value if card.rank else card.value,
    )


def greedy(view: french.View, rng: Random) -> french.Move:
    cards = [move for move in view.legal_moves() if isinstance(move, Card)]
    usual = bots.get("heuristic")(view, rng)
    if not isinstance(usual, Card):
        return usual
    if Card.EXCUSE in cards and len(view.hand) == 2:
        return Card.EXCUSE
    place = len(view.trick)
    winners = [
        card for card in cards if place and french.trick_winner([*view.trick, card]) == place
    ]
    return min(winners or cards, key=cost)
