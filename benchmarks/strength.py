"""How strong the bots are, and what a decision costs. It is slow, and not part of ``run.py``.

strength.py duel VARIANT CANDIDATE BASELINE DEALS [SEED [JOBS]]
strength.py self VARIANT BOT DEALS [SEED]
strength.py bids VARIANT DEALS [SEED]
"""

import statistics
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

from greedy import greedy

from tarot import arena, bots, chance, variants
from tarot.bots.learned import decision_at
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


def bids(variant: str, deals: str, seed: str = "final") -> None:
    """Change one bid of ``learned`` in each deal, and let the networks play the deal out again."""
    rules, rng = variants.get(variant), Random(seed)
    start = next(s for _ in range(99) if (s := rules.deal(rng=rng)).turn is not None)
    decision = decision_at(start.view(start.turn), None, rng)
    game, model = decision.game, decision.model
    gains: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(0, int(deals), 200):
        met: defaultdict[Any, list[Any]] = defaultdict(list)

        def bidding(table: Any, met: Any = met) -> bool:
            if (goes_on := str(table.now.phase) == "auction") and table.moves[1:]:
                met[table].append(table.copy())
            return goes_on

        model.play_on([game.deal(rng) for _ in range(200)], bidding)
        points = [rng.choice(tables) for tables in met.values()]
        branches = [{move: point.copy() for move in point.moves} for point in points]
        for move, table in (pair for each in branches for pair in each.items()):
            table.play(move)
        model.play_on([table for each in branches for table in each.values()], bool)
        for point, choice, each in zip(points, model.best(points), branches, strict=True):
            scores = {str(move): game.scores(table)[point.turn] for move, table in each.items()}
            own = scores.pop(made := str(point.moves[choice]))
            for other, score in scores.items():
                gains[made, other].append(score - own)
    for (made, other), each in sorted(gains.items(), key=lambda item: -statistics.fmean(item[1])):
        if len(each) >= 30:
            error = 1.96 * statistics.stdev(each) / len(each) ** 0.5
            print(f"{other} for {made}: {statistics.fmean(each):+.2f} ± {error:.2f} ({len(each)})")


if __name__ == "__main__":
    {"duel": duel, "self": against_itself, "bids": bids}[sys.argv[1]](*sys.argv[2:])
