"""What ``nox -s pyodide`` runs: install the pure wheel with micropip, and try the four uses."""

import io
import json
import random
import sys
from pathlib import Path
from xml.etree import ElementTree

sys.path.append("/mnt/installer")
import micropip

# Pyodide has its own builds of these, which npm's package lists but does not hold. Only pictures of
# real decks and dates in scoresheets import them.
listed = json.loads(Path("/mnt/node_modules/pyodide/pyodide-lock.json").read_text())["packages"]
for name in ("pillow", "regex"):
    micropip.add_mock_package(name, listed[name]["version"], modules={})

(wheel,) = Path("/mnt").glob("*.whl")
await micropip.install(f"emfs:{wheel}")  # noqa: F704

import tarot  # noqa: E402
from tarot import bots, records, sheets, spreads, variants  # noqa: E402
from tarot.games import french  # noqa: E402

assert sys.platform == "emscripten"
assert not tarot.COMPILED

# A seed gives the same cards on every platform.
hand = variants.get("french-4").deal(seed=7).view(0).hand
assert str(hand) == "T3 T8 T10 T19 S2 S3 S5 S7 SJ H8 H9 HN HK D1 D6 DJ DQ C2"

for name in variants.names():
    bot, rng = bots.get("heuristic" if name.startswith("french") else "random"), random.Random(1)
    state = variants.get(name).deal(seed=7)
    while state.turn is not None:
        state = state.play(bot(state.view(state.turn), rng))
    records.write(f"{name}.txt", state)
    assert records.read(f"{name}.txt").replay() == state
    assert "Donneur" in state.narrate(language="fr")

# (25 + 49 - 41) x 2 from each defender.
tally = french.Tally(contract=french.Contract.GARDE, taker=0, points=49, oudlers=2)
assert french.score(tally, french.Rules(players=4)).scores == (198, -66, -66, -66)

report = sheets.check(io.StringIO("Ada;Bo;Cy\n132;-66;-66\n-30;60;-20\n"))
assert [(problem.deal, problem.code) for problem in report.problems] == [(2, "not-zero-sum")]

assert sheets.check(io.StringIO("sep=;\nAda;Bo;Cy\n25,5;-25,5;0\n")).totals["Ada"] == 25.5

reading = spreads.draw("celtic-cross", seed=7, reversals=True)
assert len({drawn.card for drawn in reading}) == 10
assert ElementTree.fromstring(spreads.to_svg(reading)).tag.endswith("svg")

print(f"tarot-rules {tarot.__version__} works in Pyodide, on Python {sys.version.split()[0]}.")
