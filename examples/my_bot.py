"""A bot for French Tarot. Measure it with: python -m tarot duel my_bot:play."""

from random import Random

from tarot import TRUMPS, Card, arena, bots, variants
from tarot.games import french


def play(view: french.View, rng: Random) -> french.Move:
    """Bid a garde on strong trumps. Win each trick as cheaply as possible, or else play low."""
    moves = view.legal_moves()
    if view.phase is french.Phase.AUCTION:
        strong = len(view.hand & TRUMPS) + 2 * len(view.hand & french.OUDLERS) >= 9
        return french.Contract.GARDE if strong and french.Contract.GARDE in moves else french.PASS
    if cards := [move for move in moves if isinstance(move, Card)]:
        place = len(view.trick)
        winners = [card for card in cards if french.trick_winner([*view.trick, card]) == place]
        return min(winners or cards, key=lambda card: french.card_points([card]))
    return bots.get("heuristic")(view, rng)  # The call, the discard and the slam.


if __name__ == "__main__":
    print(arena.duel(variants.get("french-4"), play, bots.get("heuristic"), deals=20))
