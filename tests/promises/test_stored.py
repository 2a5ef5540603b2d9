"""The second promise: what was stored with a release opens, whole, in every later one.

The files in version-1 were written by release 1.0, and expected.json is what they held then.
Those in version-2 and release-1.1 have what release 1.1 added. None is ever edited or written
again.
"""

import json
from pathlib import Path
from random import Random

import attrs
import pytest
import soak
import transcript

from tarot import bots, cli, events, matches, records, sheets, spreads, variants
from tarot.cli.saves import SaveFile
from tarot.games import french

FOLDER = Path(__file__).with_name("version-1")
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))

LATER = Path(__file__).with_name("version-2")
EXPECTED_LATER = json.loads((LATER / "expected.json").read_text("utf-8"))

ADDED = Path(__file__).with_name("release-1.1")
EXPECTED_ADDED = json.loads((ADDED / "expected.json").read_text("utf-8"))

SECOND = Path(__file__).with_name("release-2.0")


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
    state = soak.seeded_game(transcript.as_first_released(name), EXPECTED["seeded"][name])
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
        match = match.play(match.legal_moves()[-1], by=match.turn)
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
        match = match.play(match.legal_moves()[-1], by=match.turn)
    assert match.totals == expected["after the last legal move throughout"]


@pytest.mark.parametrize("folder", [FOLDER, FOLDER.with_name("former-defaults")])
def test_a_game_from_the_terminal_resumes(folder, tmp_path, monkeypatch, capsys):
    (tmp_path / "game.json").write_bytes((folder / "game.json").read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda *_: "1")
    assert cli.main(["play", "--resume", "game.json"]) == 0
    assert "The seed was release" in capsys.readouterr().out


def test_a_match_and_a_saved_game_with_takebacks_open():
    match = matches.read(SECOND / "match-with-takebacks.json")
    assert (match.takebacks, match.turn) == (True, "Cy")
    told = [str(event) for event in match.events("Ana") if isinstance(event, events.TakenBack)]
    assert told == ["Seat 1 took back 3 moves"]
    game = SaveFile().read(str(SECOND / "game-in-french.json"))
    assert (game.language, game.match.takebacks) == ("fr", True)


def test_a_match_of_six_with_a_replacement_a_claim_and_an_early_end_opens():
    match = matches.read(SECOND / "match-served.json")
    # A garde sans fails by 33, with an announced slam: (25 + 33) x 4 + 200.
    assert match.totals == {"Ana": 432, "Zoé": 432, "Cy": 0, "Dan": -1296, "Eve": 432, "Fay": 0}
    assert (match.ended_early, match.winners) == (True, ("Ana", "Zoé", "Eve"))
    kinds = events.TakenBack | events.Replaced | events.Claimed | events.MatchEnded
    assert [event for event in match.events("Zoé") if isinstance(event, kinds)] == [
        events.TakenBack(0, 1),
        events.Replaced("Bea", "Zoé", 1),
        events.Claimed(3, 4),
        events.MatchEnded(),
    ]


def test_a_record_with_a_tariff_opens():
    # Seat 0 wins a Dreier at 5, and the defence has the Trull at 3.
    assert records.read(SECOND / "koenigrufen-tariff.txt").replay().scores == (6, -2, -2, -2)


def test_only_a_saved_game_of_an_earlier_release_allows_takebacks():
    assert SaveFile().read(str(FOLDER / "game.json")).match.takebacks
    assert not matches.read(FOLDER / "match-french-4.json").takebacks


@pytest.mark.parametrize("path", [ADDED / "french-3.npz", SECOND / "troggu-3.npz"])
def test_weights_open_and_play_as_they_did(path):
    """Sums of floats differ between machines, so a close choice may go the other way."""
    bot, same = bots.load(path), []
    for record in records.read_all(path.with_name("played-by-the-weights.txt")):
        for state, (seat, move) in zip(record.states(), record.moves, strict=False):
            if len(state.legal_moves()) > 1:
                same.append(bot(state.view(seat), Random(1)) == move)
    assert sum(same) >= 0.98 * len(same) > 100


@pytest.mark.parametrize("name", ["commented.txt", "commented.json"])
def test_a_file_of_records_opens_with_its_comments(name):
    found = [
        {
            "scores": list(each.replay().scores),
            "comments": {str(k): v for k, v in each.comments.items()},
        }
        for each in records.read_all(ADDED / name)
    ]
    assert found == EXPECTED_ADDED["commented"]


@pytest.mark.parametrize(("line", "values"), EXPECTED_ADDED["endings"].items())
def test_an_ending_opens(line, values):
    assert {str(card): v for card, v in french.solve(french.Ending.parse(line)).items()} == values


@pytest.mark.parametrize("name", ["french-5", "koenigrufen", "taroky", "tarto-2"])
def test_events_keep_their_keys(name):
    told = json.loads((ADDED / "events.json").read_text("utf-8"))[name]
    state = records.read((LATER if name == "taroky" else FOLDER) / f"{name}.json").replay()
    events = [each.to_data() for each in state.view(1).events()]
    assert within(told, [each for each in events if each["type"] in {e["type"] for e in told}])


def test_a_language_and_a_reading_in_it_open():
    language = spreads.Language.read(ADDED / "language.json")
    assert within(
        json.loads((ADDED / "language.json").read_bytes()),
        json.loads(language.to_json()) | {"version": 1},
    )
    reading = spreads.Reading.read(ADDED / "reading-in-dutch.json")
    assert reading == spreads.enter(
        "three-card", ["tower reversed", "sun", "strength"], language=language
    )
    assert "De Toren, omgekeerd (uitstel, angst voor verandering)" in str(reading)


@pytest.mark.parametrize("name", ["corrected.csv", "corrected-fr.csv"])
def test_a_corrected_sheet_opens(name):
    report = sheets.check(ADDED / name)
    assert (report.problems, report.totals) == ((), EXPECTED_ADDED["totals"])


def test_a_reading_with_all_of_version_2_opens():
    path = SECOND / "reading-clarified.json"
    reading = spreads.Reading.read(path)
    assert repr(reading) == "<Reading 'day': T16 T11(r) 1a=T19>"
    assert (str(reading.date), reading.notes) == ("2027-01-02", "Été\nlater")
    assert (reading.majors_only, reading.reversal_share) == (False, 0.25)
    assert [str(card) for card in reading.excluded] == ["EX"]
    assert (reading[0].asks, reading[0].meaning("garden")) == ("What wakes?", "Pull down the shed.")
    assert reading[2].label == "Dawn (verduidelijking)"
    assert reading.meanings.to_data() == spreads.Meanings.read(SECOND / "meanings.toml").to_data()
    assert within(json.loads(path.read_bytes()), json.loads(reading.to_json()) | {"version": 2})


def test_a_language_with_meanings_and_phrases_opens():
    path = SECOND / "language.json"
    language = spreads.Language.read(path)
    assert within(json.loads(path.read_bytes()), json.loads(language.to_json()) | {"version": 2})
    tower = spreads.enter("yes-no", ["de toren"], language=language)
    assert (tower[0].meaning()[:15], tower.answer) == ("Wat niet stevig", "The answer leans to no.")


def test_a_journal_opens_and_is_added_to(tmp_path):
    (path := tmp_path / "journal.jsonl").write_bytes((SECOND / "journal.jsonl").read_bytes())
    journal = spreads.Journal(path)
    journal.add(spreads.enter(1, ["sun"], date="2027-02-01"))
    assert [(str(r.date), r.notes, r.majors_only, len(r)) for r in journal] == [
        ("2027-01-02", "Été\nlater", False, 3),
        ("2027-01-03", "", True, 3),
        ("2027-02-01", "", False, 1),
    ]
