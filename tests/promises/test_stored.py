"""The second promise: what was stored with a release opens, whole, in every later one.

The files in version-1 were written by release 1.0, and expected.json is what they held then.
Those in version-2 have a match to a target and the games added since. None is ever edited or
written again.
"""

import json
from pathlib import Path

import attrs
import pytest
import soak

from tarot import cli, matches, records, spreads, variants

FOLDER = Path(__file__).with_name("version-1")
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))

LATER = Path(__file__).with_name("version-2")
EXPECTED_LATER = json.loads((LATER / "expected.json").read_text("utf-8"))


def within(old, new):
    """Say whether *new* has all that *old* has. A later release may add keys."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def stored(name):
    return json.loads((FOLDER / name).read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED["records"])
def test_a_record_opens_in_both_forms(name):
    record = records.read(FOLDER / f"{name}.json")
    assert records.read(FOLDER / f"{name}.txt") == record
    assert within(stored(f"{name}.json"), json.loads(records.to_json(record)) | {"version": 1})
    scores = record.replay().scores
    assert (scores and list(scores)) == EXPECTED["records"][name]


@pytest.mark.parametrize("name", EXPECTED["seeded"])
def test_a_seeded_game_is_the_same_on_every_build_and_python(name):
    """This also pins the order of the legal moves, by which the game is chosen."""
    state = soak.seeded_game(variants.get(name), EXPECTED["seeded"][name])
    assert records.read(FOLDER / f"{name}.json").replay() == state


@pytest.mark.parametrize("name", EXPECTED["seeded"])
def test_a_view_opens(name):
    data = stored("views.json")[name]
    record = records.read(FOLDER / f"{name}.json")
    state = record.rules.start(record.deal)
    for _, move in record.moves[: len(data["history"])]:
        state = state.play(move)
    assert variants.view_from_data(data) == state.view(1)
    assert within(data, state.view(1).to_data() | {"version": 1})


@pytest.mark.parametrize("name", EXPECTED["matches"])
def test_a_match_opens_and_deals_on_as_it_would_have(name):
    match, expected = matches.read(FOLDER / name), EXPECTED["matches"][name]
    assert within(stored(name), json.loads(matches.to_json(match)) | {"version": 1})
    assert (match.totals, match.turn) == (expected["totals"], expected["turn"])
    while not match.over:
        match = match.play(match.legal_moves()[-1])
    assert match.totals == expected["after the last legal move throughout"]


@pytest.mark.parametrize("name", EXPECTED["readings"])
def test_a_reading_opens(name):
    reading = spreads.Reading.read(FOLDER / name)
    assert within(stored(name), json.loads(reading.to_json()) | {"version": 1})
    cards = [[drawn.label, str(drawn.card), drawn.reversed, drawn.name] for drawn in reading]
    assert cards == EXPECTED["readings"][name]


@pytest.mark.parametrize("name", EXPECTED_LATER["records"])
def test_a_later_game_opens_as_a_record_and_as_a_view(name):
    record = records.read(LATER / f"{name}.json")
    assert records.read(LATER / f"{name}.txt") == record
    assert list(record.replay().scores) == EXPECTED_LATER["records"][name]
    views = json.loads((LATER / "views.json").read_text("utf-8"))[name]
    for data in views:
        state = attrs.evolve(record, moves=record.moves[: len(data["history"])]).replay()
        assert variants.view_from_data(data) == state.view(1)
        assert within(data, state.view(1).to_data() | {"version": 1})


def test_a_match_to_a_target_opens_and_deals_on_as_it_would_have():
    path, expected = LATER / "match-ottocento.json", EXPECTED_LATER["match"]
    match = matches.read(path)
    assert within(
        json.loads(path.read_bytes()), json.loads(matches.to_json(match)) | {"version": 2}
    )
    assert (match.target, match.totals, match.turn) == (800, expected["totals"], expected["turn"])
    while not match.over:
        match = match.play(match.legal_moves()[-1])
    assert match.totals == expected["after the last legal move throughout"]


def test_a_game_from_the_terminal_resumes(tmp_path, monkeypatch, capsys):
    (tmp_path / "game.json").write_bytes((FOLDER / "game.json").read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda *_: "1")
    assert cli.main(["play", "--resume", "game.json"]) == 0
    assert "The seed was release" in capsys.readouterr().out
