import re

import pytest

from tarot import records
from tarot.cli import main
from tarot.games import french


def run(capsys, command):
    status = main(command.split())
    return status, *capsys.readouterr()


@pytest.mark.parametrize("players", [3, 4, 5])
def test_simulate_repeats_shows_a_deal_and_sums_to_zero(capsys, players):
    command = f"simulate --variant french-{players} --deals 20 --seed 7"
    status, out, _ = run(capsys, command)
    assert (status, out) == run(capsys, command)[:2]
    assert status == 0
    assert len(re.findall(r"^ +\d+  seat \d", out, re.M)) == {3: 24, 4: 18, 5: 15}[players]
    totals = re.findall(r"seat \d ([-+][\d,]+)", out.splitlines()[-1])
    assert [len(totals), sum(int(total.replace(",", "")) for total in totals)] == [players, 0]


def test_a_simulated_deal_is_saved_with_its_house_rules_and_replays(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, simulated, _ = run(
        capsys,
        "simulate --seed 1 --show 2 --preset booklet --option multipliers=1,2,4,5 --save d.txt",
    )
    record = records.read("d.txt")
    assert record.rules == french.Rules.preset("booklet", multipliers=(1, 2, 4, 5))
    assert record.deal == french.Rules().deal(seed="1/2", dealer=0).deal
    status, replayed, _ = run(capsys, "replay d.txt")
    assert status == 0
    assert replayed in simulated


@pytest.mark.parametrize(
    ("naming", "expected"),
    [
        ("rws", ["VIII Strength", "King of Cups"]),
        ("Marseille", ["VIII La Justice", "Roi de Coupe", "Le Mat"]),
        ("french", ["8 d'atout", "Roi de cœur"]),
    ],
)
def test_a_deal_can_be_followed_with_a_reading_deck(capsys, naming, expected):
    _, out, _ = run(capsys, f"simulate --deals 1 --seed 7 --naming {naming}")
    assert [name for name in expected if name in out] == expected


def test_replay_shows_an_unfinished_deal_and_keeps_a_tag_from_the_terminal(capsys, tmp_path):
    records.write(tmp_path / "d.json", french.Rules().deal(seed=7), {"note": "\x1b[2J"})
    assert main(["replay", str(tmp_path / "d.json")]) == 0
    out = capsys.readouterr().out
    assert "Unfinished: seat 0 to move." in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("replay nowhere.txt", "nowhere.txt: No such file"),
        ("simulate --variant french-6", "unknown variant"),
        ("simulate --preset house", "unknown preset"),
        ("simulate --option misere", "NAME=VALUE"),
        ("simulate --option misere=yes", "choose from none, each-pays"),
        ("simulate --deals 3 --show 4", "no deal 4"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, command, cause):
    status, out, err = run(capsys, command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
