import json
import runpy
import sys
from pathlib import Path

import pytest

from tarot import arena, bots, records, simulation, variants
from tarot.cli import main

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
MODULE = """
def first(view, rng):
    return view.legal_moves()[0]

def broken(view, rng):
    return 1 / 0

def fatal(view, rng):
    import os
    os._exit(1)

nameless = lambda view, rng: first(view, rng)
number = 3
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(MODULE)
    (tmp_path / "unfinished.py").write_text("def (")
    (tmp_path / "misspelt.py").write_text("limit = 9\nleast = limt\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield lambda command: (main(command.split()), *capsys.readouterr())
    for name in ("own_bots", "my_bot"):
        sys.modules.pop(name, None)


def test_json_holds_the_librarys_result(run):
    status, out, err = run("duel random --variant tarto-2 --deals 3 --seed 5 --json")
    result = arena.duel(variants.get("tarto-2"), bots.get("random"), bots.get("heuristic"), 3, 5)
    assert (status, err) == (0, "")
    assert json.loads(out).items() >= (result.to_data() | {"baseline": "heuristic"}).items()


def test_a_bot_in_the_current_folder_plays_alike_in_other_processes(run):
    command = "duel own_bots:first random --deals 8 --seed 1 --preset booklet"
    status, out, _ = run(command)
    assert (status, out) == run(f"{command} --jobs 2")[:2]
    assert "own_bots:first scores more than random" in out


def test_a_failing_bots_record_is_printed_or_saved(run):
    command = "duel own_bots:broken random --seed 1"
    status, out, err = run(command)
    assert status == 1
    assert "return 1 / 0" in err
    assert "the candidate in seat 0 raised ZeroDivisionError" in err
    assert run(f"{command} --save failed.json")[:2] == (1, "")
    as_json = json.dumps(json.loads(run(f"{command} --json")[1])["record"])
    assert records.parse(out) == records.read("failed.json") == records.parse(as_json)


def test_a_terminal_shows_progress(run, monkeypatch):
    monkeypatch.setattr("tqdm.tqdm.monitor_interval", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "0/2" in run("duel random random --deals 2")[2]


def test_a_failure_that_cannot_be_saved_is_printed(run):
    status, out, err = run("duel own_bots:broken --seed 1 --save nowhere/deal.txt")
    assert (status, out) == run("duel own_bots:broken --seed 1")[:2]
    assert "not saved: nowhere/deal.txt" in err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("duel clever", "or write module:function"),
        ("duel nowhere:play", "No module named 'nowhere'"),
        ("duel unfinished:play", "SyntaxError"),
        ("duel misspelt:play", "'limt' is not defined (misspelt.py, line 2)"),
        ("duel own_bots:play", "has no 'play'"),
        ("duel own_bots:number", "must be a function"),
        ("duel missing.npz", "missing.npz: "),
        ("duel :play", "write module:function"),
        ("duel own_bots:nameless --jobs 2", "cannot be sent to another process"),
        ("duel own_bots:fatal random --jobs 2 --deals 1 --seed 1", "a worker died"),
        ("duel random --variant chess", "unknown variant"),
        ("simulate --bot clever", "unknown bot"),
        ("simulate --bot own_bots:broken", "own_bots:broken in seat 0 raised"),
        ("duel heuristic search --variant cego", "heuristic cannot play cego here: choose random"),
        ("simulate --bot learned --variant tarto-2", "learned cannot play tarto-2"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, command, cause):
    status, out, err = run(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_simulate_deals_the_same_cards_to_any_bot(run):
    command = "simulate --variant tarto-3 --deals 2 --show 2 --seed 7 --save d.txt --force"
    _, expected = simulation.random_deals(variants.get("tarto-3"), 2, 7)
    assert "with heuristic in every seat" in run(command)[1]
    assert records.read("d.txt").deal == expected.deal
    assert "play badly" in run(f"{command} --bot random")[1]
    assert records.read("d.txt").replay() == expected


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_example_bot_plays_at_every_table(run, monkeypatch, players):
    monkeypatch.chdir(EXAMPLES)
    status, out, _ = run(f"duel my_bot:play --variant french-{players} --deals 4 --seed 1")
    assert (status, "4 deals" in out) == (0, True)


def test_the_example_bot_measures_itself(capsys):
    runpy.run_path(str(EXAMPLES / "my_bot.py"), run_name="__main__")
    assert "points a deal" in capsys.readouterr().out


def test_no_output_replaces_a_file_of_weights(run, monkeypatch):
    Path("mine.npz").write_bytes(b"")
    monkeypatch.setattr(bots, "load", {"mine.npz": bots.get("random")}.get)
    assert "would replace a bot's weights" in run("simulate --bot mine.npz --save mine.npz")[2]
