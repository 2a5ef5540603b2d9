"""What ``nox -s package`` runs in each fresh install: the main job, and every kind of data file."""

import random
import sys

import tarot
from tarot import bots, cli, sheets, spreads, variants

assert sys.argv[1] == ("compiled" if tarot.COMPILED else "pure")
assert tarot.__file__.startswith(sys.prefix)
assert cli.main(["simulate", "--seed", "7", "--deals", "3", "--bot", "learned"]) == 0

for rules in map(variants.get, variants.names()):
    bot, state = bots.get("heuristic" if "tarto" in rules.name else "learned"), rules.deal(seed=1)
    while state.turn is not None:
        state = state.play(bot(state.view(state.turn), random.Random(1)))
    assert "Donneur" in state.narrate(language="fr")

report = sheets.check([["Ada", "Bo", "Cy"], [132, -66, -66]])
assert "aucune erreur trouvée" in report.describe(language="fr")
assert spreads.enter("one-card", ["sun"], language="de")[0].name == "Die Sonne"
print(f"tarot-rules {tarot.__version__} ({sys.argv[1]}) works.")
