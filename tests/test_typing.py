"""What a user's type checker sees. ``nox -s lint`` runs these tests."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tarot import variants

ROOT = Path(__file__).parents[1]
EXAMPLES = sorted(ROOT.glob("examples/**/*.py"))
# The libraries of the one example that trains a network are too large to install.
NOT_INSTALLED = re.compile(r'Import "(torch|sb3_contrib|stable_baselines3)\b')

PROGRAM = """
from random import Random
from typing import Any, assert_type

from tarot import GameRules, GameScore, GameView, IllegalMoveError, Reason, ViewData, events
from tarot import records, simulation, tricks
from tarot import Card, State, Variant, View, arena, bots, matches, play_all, sheets, variants
from tarot.games import french, slovenian, taroky, tarto

rules = variants.get("french-4")
variant: Variant[french.Move] = rules
state: State[french.Move] = rules.deal(seed=7)
view: View[french.Move] = rules.deal(seed=7).view(0)
after: french.State = play_all(rules.deal(seed=7), [french.PASS])
french.Rules(multipliers=(1, 2, 4, 5)).deal().play(Card.EXCUSE)
french.Tally(
    contract=french.Contract.GARDE, taker=0, points=49, oudlers=2, handfuls=(french.Handful.SIMPLE,)
)
rules.deal().play("HK")  # wrong
french.Rules(rounding="none")  # wrong
rules.players = 5  # wrong
sheets.check([["Taker", "Contract", "Points", "Oudlers"], ["Ada", "garde", 49, 2]])

teams = variants.get("tarto-teams")
other_variant: Variant[tarto.Move] = teams
other_state: State[tarto.Move] = teams.deal().play(tarto.Table(Card.TRUMP_4))
other_view: View[tarto.Move] = teams.deal().view(0)
sign: tarto.Sign | None = tarto.ATTRIBUTIONS[Card.KING_OF_CLUBS].sign
rules.deal().play(tarto.END)  # wrong
rules.deal().play(tarto.Stack(Card.TWO_OF_CLUBS, Card.TRUMP_4))  # wrong
teams.deal().play(french.PASS)  # wrong
teams.deal().play(Card.TRUMP_4)  # wrong

def play(view: french.View, rng: Random) -> french.Move:
    return bots.get("heuristic")(view, rng)

bot: bots.Bot[french.View, french.Move] = play
arena.duel(rules, play, bots.get("search"))
arena.duel(variants.get(input()), bots.get("random"), bots.Search())
arena.duel(teams, play, play)  # wrong
mean: float = arena.duel(rules, play, play).to_data()["mean"]
role: arena.Role | None = arena.duel(rules, play, play).by_deal[0].roles[0]

from tarot import envs
in_play: french.State = envs.env(rules).game
action: french.Move = envs.single(rules).moves[0]
envs.batch(teams, 2).games[0].play(french.PASS)  # wrong
envs.batch("cego", 2).step([0, 0])[4]["scores"].sum()
envs.batch("cego", 2).reset()[1]["scores"]  # wrong

match = matches.Match.start(rules, list("ABCD"), deals=1)
match = match.play(play(match.view("A"), Random()), by="A")
tally: french.Tally | None = match.played[0].state.tally
match = matches.read("saved.json", variant=rules)
match.play(tarto.END, by="A")  # wrong
sent: matches.MatchData = match.view_data("A")
leader: str = sent["standings"][0]["name"]
sent["standing"]  # wrong
sent["turn"].upper()  # wrong

replayed: french.State = records.read("deal.txt", variant=rules).replay()
for stored in records.parse_all("", variant=rules):
    first_move: french.Move = stored.moves[0][1]
    stored.states()[0].narrate()
    records.write("copy.json", stored)
same: french.State = records.Record.of(replayed).replay()
unknown: State = records.read("deal.txt").replay()
records.parse("", variant=teams).replay().tricks  # wrong
records.read("deal.txt").replay().tricks  # wrong

tarok = variants.get("slovenian-4")
tarok_variant: Variant[slovenian.Move] = tarok
tarok_view: slovenian.View = tarok.deal().view(0).sample(Random()).view(0)
tarok.deal().play(french.Contract.GARDE)  # wrong

taroky.Rules().deal().view(0).declarations[0].cards  # wrong

def tell(rules: GameRules[Any]) -> str:
    state = rules.deal(seed=1)
    return state.narrate() + state.view(0).describe() + str(state.hands + state.history)

def leading(rules: tricks.TrickRules[Any]) -> bool:
    view = rules.deal().view(0).sample(Random()).view(0)
    won = [view.sides[trick.winner] for trick in view.tricks]
    return view.phase == tricks.Phase.PLAY and not view.trick and view.side_of(0) in won

tell(teams)
leading(teams)  # wrong
teams.deal().view(0).sample(Random()).tricks  # wrong

def any_game(view: GameView[french.Move], other: tricks.TrickView) -> None:
    assert_type(view.sample(Random()).legal_moves(), tuple[french.Move, ...])
    assert_type(other.taker, int | None)
    assert_type(other.declarations[0].seat, int)
    other.sample(Random()).view(0).stacks  # wrong

assert_type(next(simulation.random_deals(rules, 3, 7)), french.State)
assert_type(french.Rules.preset("fft", players=5), french.Rules)
french.Rules.preset("fft", playres=5)  # wrong
french.Rules.preset("fft", players="5")  # wrong

for event in rules.deal().view(0).events():
    if isinstance(event, events.Moved):
        assert_type(event.move, french.Move | None)
    elif isinstance(event, events.Scored):
        assert_type(event.score, GameScore)
    assert_type(event.to_data()["type"], str)
    event.to_data()["tpye"]  # wrong

data: ViewData = rules.deal().view(0).to_data()
assert_type(data["choices"][0]["from_hand"], bool)
data["legal_move"]  # wrong
rules.view_from_data(data)

def must_trump(error: IllegalMoveError) -> bool:
    assert_type(error.to_data()["move"], str)
    return error.reason == "must-trump"

misspelt: Reason = "must-trmup"  # wrong
IllegalMoveError("a move", "an-outside-reason", "why").reason == "must-trmup"  # wrong
"""
PROGRAM += "".join(
    f"{use}(variants.get({name!r}))\n"
    for name in variants.names()
    for use in ("tell", "leading")
    if (use, name[:5]) != ("leading", "tarto")
)


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory):
    """Return a file with all the code of the tutorial."""
    examples = doctest.DocTestParser().get_examples((ROOT / "docs/tutorial.rst").read_text("utf-8"))
    assert len(examples) > 10
    path = tmp_path_factory.mktemp("typing") / "tutorial.py"
    path.write_text("".join(example.source for example in examples), "utf-8")
    return path


def run(*command):
    # In the checkout, mypy reuses its cache of the package.
    settings = os.environ | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}  # Look for no newer release.
    command = [sys.executable, "-m", *command]
    return subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)


def test_mypy_accepts_right_uses_and_rejects_wrong_ones(tmp_path):
    (tmp_path / "user.py").write_text(PROGRAM)
    report = run("mypy", "--strict", tmp_path / "user.py").stdout
    refused = {Path(place).name for place in re.findall("(.*): error:", report)}
    lines = enumerate(PROGRAM.split("\n"), 1)
    assert refused == {f"user.py:{n}" for n, line in lines if line.endswith("# wrong")}, report


def test_the_tutorial_and_the_examples_pass_mypy(tutorial):
    done = run("mypy", "--strict", tutorial, *EXAMPLES)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_tutorial_and_the_examples_pass_pyright(tutorial):
    assert shutil.which("node"), "pyright needs Node.js"
    done = run("pyright", "--outputjson", "--pythonpath", sys.executable, tutorial, *EXAMPLES)
    report = json.loads(done.stdout)
    assert report["summary"]["filesAnalyzed"] == 1 + len(EXAMPLES)
    errors = [
        f"{each['file']}:{each['range']['start']['line'] + 1}: {each['message']}"
        for each in report["generalDiagnostics"]
        if each["severity"] == "error" and not NOT_INSTALLED.match(each["message"])
    ]
    assert not errors, "\n".join(errors)
