"""Measure each of Tarto's bots against the level below, and what a decision costs.

python benchmarks/tarto_bots.py [SEED [HEURISTIC_GAMES [SEARCH_GAMES]]]

A deal gives one game for each seat, so smaller tables get more deals.
"""

import sys
import time

from tarot import arena, bots, variants


class Timed:
    """A bot, with the processor time of its unforced decisions."""

    def __init__(self, name):
        self.bot, self.decisions, self.seconds = bots.get(name), 0, 0.0

    def __call__(self, view, rng):
        start = time.process_time()
        move = self.bot(view, rng)
        if len(view.legal_moves()) > 1:
            self.seconds += time.process_time() - start
            self.decisions += 1
        return move


def main(seed="measure", heuristic_games=600, search_games=144):
    for name, below, games in (
        ("heuristic", "random", int(heuristic_games)),
        ("search", "heuristic", int(search_games)),
    ):
        for variant in ("tarto-2", "tarto-3", "tarto-4", "tarto-teams"):
            bot, rules = Timed(name), variants.get(variant)
            deals = games // rules.players
            result = arena.duel(rules, bot, bots.get(below), deals, seed)
            low, high = result.interval
            print(
                f"{variant:12} {name} over {below}: {result.mean:+.2f} ({low:+.2f} to {high:+.2f}),"
                f" {deals} deals, {1000 * bot.seconds / bot.decisions:.2f} ms a decision",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
