"""Time and memory to check a scoresheet, at two sizes: both should grow in proportion."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tarot import TarotError, sheets
from tarot.games import french

NAMES = ("Ada", "Bo", "Cy", "Di", "Eve")
SIZES = (10_000, 100_000)

# In a process of its own, so that the peak, which Linux reports, is this file's alone.
MEASURE = """
import re, sys, time
from tarot import sheets
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before, start = peak(), time.process_time()
report = sheets.check(sys.argv[1])
print(time.process_time() - start, peak() - before, report.deals, len(report.problems))
"""


def rows(deals: int) -> list[sheets.Row]:
    """Return four-player deals at a table of five."""
    rng, made = random.Random(1), []
    while len(made) < deals:
        facts = {
            "contract": rng.choice(french.Rules().contracts),
            "points": rng.randint(25, 70),
            "oudlers": rng.randint(0, 3),
            "petit_au_bout": rng.choice([None] * 8 + list(french.Side)),
        }
        try:
            scores = french.score(french.Tally(taker=0, **facts), french.Rules()).scores
        except TarotError:
            continue
        seats = rng.sample(NAMES, 4)
        made.append(
            sheets.Row(taker=seats[0], scores=dict(zip(seats, scores, strict=True)), **facts)
        )
    return made


def write(path: Path, deals: int) -> None:
    """Write a sheet with a slip in one deal out of a hundred."""
    table = sheets.to_table(sheets.judge(rows(deals)))[:-1]
    for line in table[100::100]:
        column = next(n for n in range(-1, -6, -1) if line[n] is not None)
        line[column] += 7
    path.write_text(
        "".join(",".join("" if c is None else str(c) for c in line) + "\n" for line in table)
    )


def main() -> None:
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        for deals in SIZES:
            write(path := Path(folder, "sheet.csv"), deals)
            output = subprocess.check_output([sys.executable, "-I", "-c", MEASURE, path], text=True)
            seconds, kilobytes, read, faults = map(float, output.split())
            assert (read, faults) == (deals, deals / 100)
            figures.append((seconds, kilobytes))
            print(f"check {deals:,} deals: {seconds:.1f} s, {kilobytes / 1024:.0f} MB")
    (small_time, small_size), (large_time, large_size) = figures
    print(f"ten times the deals: {large_time / small_time:.1f}x the time, ", end="")
    print(f"{large_size / small_size:.1f}x the memory")
