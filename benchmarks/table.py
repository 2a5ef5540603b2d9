"""The CPU time in which the server of examples/table answers a move. It needs Flask.

Each figure is for the last deal of a match of eight, saving included. The bots move at random.
"""

import importlib
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import tarot
from tarot import matches, variants

GAME = "random-0123456789ab"


def milliseconds(name: str, folder: Path) -> list[float]:
    rules, rng = variants.get(name), Random(1)
    players = [f"P{seat}" for seat in range(rules.players)]
    match = matches.Match.start(rules, players, deals=8, seed=7, target=None)
    while match.deals_played < 7:
        match = match.play(rng.choice(match.legal_moves()[:2]), by=match.turn)
    matches.write(folder / f"{GAME}.json", match)
    client = importlib.import_module("server").create_app(folder).test_client()
    screen, times = client.get(f"/games/{GAME}").json, []
    while not screen["last"]:
        if screen["over"]:  # That deal was void.
            screen = client.get(f"/games/{GAME}").json
        asked = {"action": "bots", "at": screen["at"]}
        if screen["mine"]:
            asked |= {"action": "move", "moves": [rng.choice(screen["choices"])["move"]]}
        start = time.process_time()
        screen = client.post(f"/games/{GAME}/{screen['deal']}", json=asked).json
        times.append(1000 * (time.process_time() - start))
    return times


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1] / "examples" / "table"))
    print("compiled" if tarot.COMPILED else "pure")
    for name in variants.names():
        with tempfile.TemporaryDirectory() as folder:
            times = milliseconds(name, Path(folder))
        print(f"{name:12} median {statistics.median(times):5.1f} ms, worst {max(times):5.1f} ms")
