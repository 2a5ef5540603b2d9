"""Generate TypeScript types from the schemas and compile real data as them. It needs npm."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

from tarot import matches, variants

folder = Path(sys.argv[1])
(folder / "schemas").mkdir(parents=True, exist_ok=True)
for name in variants.names():
    rules, rng = variants.get(name), Random(1)
    states = [rules.deal(seed=1)]
    while states[-1].turn is not None:
        states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
    views = [state.view(0).to_data() for state in (*states[::20], states[-1])]
    events = [event.to_data() for event in states[-1].view(0).events()]
    match = matches.Match.start(rules, list("ABCDEFGH"[: rules.players]), deals=1, seed=1)
    lines = []
    for kind, schema, data in (
        ("View", rules.view_schema(), views),
        ("Event", rules.event_schema(), events),
        ("MatchView", match.view_schema(), [match.view_data("A"), match.end().view_data("A")]),
    ):
        (folder / "schemas" / f"{name}-{kind}.json").write_text(json.dumps(schema))
        lines.append(f'import type {{ {kind} }} from "./types/{name}-{kind}";')
        lines.append(f"export const all{kind}: {kind}[] = {json.dumps(data)};")
    (folder / f"{name}.ts").write_text("\n".join(lines))

(folder / "package.json").write_text("{}")
for command in (
    "npm install --silent json-schema-to-typescript typescript",
    "npx json2ts --input schemas --output types --additionalProperties=false",
    f"npx tsc --strict --noEmit {' '.join(f'{name}.ts' for name in variants.names())}",
):
    subprocess.run(command.split(), cwd=folder, check=True)
print(f"The data of {len(variants.names())} variants compiles as the generated types.")
