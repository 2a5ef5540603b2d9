"""What the kit for games costs: deals to order beside rejection, and a long file of records."""

import resource
import tempfile
import time
from pathlib import Path
from random import Random

from tarot import TRUMPS, deals, records, simulation, variants
from tarot.games.french import OUDLERS

RULES = variants.get("french-4")


def to_order() -> None:
    start = time.perf_counter()
    order = deals.Order(RULES, deals.holds(0, OUDLERS), deals.holds(0, TRUMPS, 13))
    order.deal(seed=1)
    ordered, start, rng = time.perf_counter() - start, time.perf_counter(), Random(1)
    for _ in range(tries := 50_000):
        hand = RULES.deal(rng=rng).hands[0]
        _ = hand >= OUDLERS and len(hand & TRUMPS) == 13
    rejection = (time.perf_counter() - start) / tries / order.probability
    print(f"To order: {1000 * ordered:.1f} ms. By rejection, expected: {rejection:.0f} s")


def long_file(folder: Path, count: int) -> None:
    text = records.to_text(next(simulation.random_deals(RULES, 1, seed=7)))
    with open(path := folder / "deals.txt", "w", encoding="utf-8") as file:
        file.writelines(text for _ in range(count))
    start, read = time.perf_counter(), sum(1 for _ in records.read_all(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{read:,} records: {time.perf_counter() - start:.1f} s, peak {peak:.0f} MB")


if __name__ == "__main__":
    to_order()
    with tempfile.TemporaryDirectory() as scratch:
        for size in (1, 1000, 100_000):
            long_file(Path(scratch), size)
