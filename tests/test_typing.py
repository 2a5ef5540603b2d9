"""What a user's type checker sees."""

import subprocess
import sys
from pathlib import Path

from tarot import variants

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


def test_mypy_accepts_right_uses_and_the_examples_and_rejects_wrong_ones(tmp_path):
    (tmp_path / "user.py").write_text(PROGRAM)
    examples = sorted(Path(__file__).parents[1].glob("examples/*.py"))
    # The libraries of the one example that trains a network are too large to install here.
    absent = "[mypy-torch.*,sb3_contrib.*,stable_baselines3.*]\nignore_missing_imports = True"
    # As for an installed package: with MYPYPATH, mypy would check tarot without its own settings.
    ours = "[mypy-tarot.*]\nignore_errors = True"
    (tmp_path / "mypy.ini").write_text(f"[mypy]\n{absent}\n{ours}\n")
    command = [sys.executable, "-m", "mypy", "--strict", "user.py", *examples]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    refused = {line.split(": error:")[0] for line in report.splitlines() if ": error:" in line}
    wrong = {
        f"user.py:{n}" for n, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")
    }
    assert refused == wrong, report
