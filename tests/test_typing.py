"""What a user's type checker sees."""

import subprocess
import sys

PROGRAM = """
from tarot import Card, State, Variant, View, play_all, variants
from tarot.games import french, tarto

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

teams = variants.get("tarto-teams")
other_variant: Variant[tarto.Move] = teams
other_state: State[tarto.Move] = teams.deal().play(tarto.Table(Card.TRUMP_4))
other_view: View[tarto.Move] = teams.deal().view(0)
sign: tarto.Sign | None = tarto.ATTRIBUTIONS[Card.KING_OF_CLUBS].sign
rules.deal().play(tarto.END)  # wrong
rules.deal().play(tarto.Stack(Card.TWO_OF_CLUBS, Card.TRUMP_4))  # wrong
teams.deal().play(french.PASS)  # wrong
teams.deal().play(Card.TRUMP_4)  # wrong
"""


def test_mypy_accepts_right_uses_and_rejects_wrong_ones(tmp_path):
    (tmp_path / "user.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "user.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    refused = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    wrong = {n for n, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")}
    assert refused == wrong, report
