"""No command loses a file, leaves debris, or leaves a worker behind."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tarot import spreads
from tarot.cli import main

SHEET = "Ada,Bo,Cy\n100,-50,-50\n"
TAROT = f"{sys.executable} -m tarot"

posix = pytest.mark.skipif(sys.platform != "linux", reason="it needs a shell, /dev and /proc")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.csv").write_text(SHEET)


def shell(command):
    return subprocess.run(command, shell=True, capture_output=True, text=True, check=False)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "check s.csv --write ./s.csv",
        "check s.csv --write x.csv --chart x.csv",
        "check . --write all.csv",
        "draw mine.json -o mine.json",
        "draw --open reading.json -o reading.json",
    ],
)
def test_an_output_never_replaces_an_input_or_another_output(command, capsys):
    Path("mine.json").write_text(spreads.get("three-card").to_json())
    Path("reading.json").write_text(spreads.draw("three-card", seed=1).to_json())
    before = contents()
    assert main(command.split()) == 2
    assert "name a" in capsys.readouterr().err
    assert contents() == before


@posix
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check - --write s.csv < s.csv", "would replace"),
        ("check s.csv > /dev/full", "No space"),
        ("check s.csv >&-", "standard output is closed"),
        ("check - <&-", "standard input is closed"),
    ],
)
def test_a_stream_that_cannot_be_used_gets_a_message_and_status_2(command, cause):
    done = shell(f"{TAROT} {command}")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert contents() == {"s.csv": SHEET.encode()}


@posix
def test_a_game_that_cannot_be_saved_leaves_no_file():
    done = shell(f"trap '' XFSZ; ulimit -f 0; echo quit | {TAROT} play --seed 1 --save g.json")
    assert "g.json" in done.stdout + done.stderr
    assert list(contents()) == ["s.csv"]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return found


@posix
def test_workers_end_when_a_duel_is_killed():
    Path("sleepy.py").write_text(
        "import os, time\n"
        "def bot(view, rng):\n"
        "    open(f'{os.getpid()}.pid', 'w').close()\n"
        "    time.sleep(100)\n"
    )
    command = [*TAROT.split(), "duel", "sleepy:bot", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as duel:
        workers = eventually(lambda: [int(path.stem) for path in Path().glob("*.pid")])
        duel.kill()
    assert workers
    assert duel.pid not in workers
    assert eventually(lambda: not any(map(is_running, workers)))


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    from tarot.cli import bot_commands

    monkeypatch.setattr(bot_commands, "ProcessPoolExecutor", lambda workers, *_, **__: workers)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(sys, "platform", "win32")
    assert bot_commands._workers(100) == 61
