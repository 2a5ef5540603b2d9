"""How strong the bots are, and what a decision costs. It is slow, and not part of ``run.py``.

strength.py duel VARIANT CANDIDATE BASELINE DEALS [SEED [JOBS]]
strength.py self VARIANT BOT DEALS [SEED]
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

from greedy import greedy

from tarot import arena, bots, chance, variants
from tarot.tricks import PASS


def passer(view: Any, rng: Random) -> Any:
    """Never bid, announce or double unless there is no pass, and else move at random."""
    moves = view.legal_moves()
    return PASS if PASS in moves else rng.choice(moves)


def bot(name: str) -> Any:
    if name.endswith(".npz"):
        return bots.load(name)
    return {"greedy": greedy, "passer": passer}.get(name) or bots.get(name)


def duel(
    variant: str, candidate: str, baseline: str, deals: str, seed: str = "final", jobs: str = "2"
) -> None:
    with ProcessPoolExecutor(int(jobs)) as pool:
        rules = variants.get(variant)
        result = arena.duel(rules, bot(candidate), bot(baseline), int(deals), seed, pool)
    low, high = result.interval
    print(f"{variant}, {candidate} over {baseline}, {deals} deals:", end=" ")
    print(f"{result.mean:+.2f} ({low:+.2f} to {high:+.2f})", result.attack, result.defence)


def against_itself(variant: str, name: str, deals: str, seed: str = "final") -> None:
    """Count how the deals end, and the processor time of the unforced decisions."""
    rules, player, rng = variants.get(variant), bot(name), Random(seed)
    results: Counter[str] = Counter()
    seconds, decisions, void = 0.0, 0, 0
    for number in range(int(deals)):
        state: Any = rules.deal(seed=chance.derive(seed, number), dealer=number % rules.players)
        while state.turn is not None:
            view, start = state.view(state.turn), time.process_time()
            move = player(view, rng)
            if len(view.legal_moves()) > 1:
                seconds, decisions = seconds + time.process_time() - start, decisions + 1
            state = state.play(move)
        results[state.result] += 1
        void += state.void
    made, failed = (
        sum(n for end, n in results.items() if word in end) for word in ("made", "failed")
    )
    print(f"{variant}, {name}, {deals} deals: {1000 * seconds / decisions:.2f} ms a decision")
    if made + failed:
        shares = f"made {made / (made + failed):.1%}, thrown in {void / int(deals):.1%};"
        print(shares, dict(results))


if __name__ == "__main__":
    {"duel": duel, "self": against_itself}[sys.argv[1]](*sys.argv[2:])
