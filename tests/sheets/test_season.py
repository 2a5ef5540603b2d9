import json

import pytest

from tarot import WrongTypeError, sheets
from tarot.cli import main


def test_a_season_adds_up_players_whatever_their_spelling_and_shares_ranks():
    first = sheets.check([["Éva", "Bo", "Cy"], [100, -50, -50]])
    second = sheets.check([["EVA", "bo", "Di"], [-50, 100, -50]])
    lines = [(line.rank, line.name, line.score) for line in sheets.standings([first, second])]
    assert lines == [(1, "Éva", 50), (1, "Bo", 50), (3, "Cy", -50), (3, "Di", -50)]


def test_a_season_takes_reports_and_not_paths():
    with pytest.raises(WrongTypeError, match=r"sheets\.check"):
        sheets.standings(["tuesday.csv"])


def evenings():
    """Ada wins twice and comes last once; Di comes only to the last evening."""
    return [
        sheets.check([["Ada", "Bo", "Cy"], [100, -50, -50], [-60, 120, -60]]),  # 40, 70, -110
        sheets.check([["Ada", "Bo", "Cy"], [200, -100, -100]]),
        sheets.check([["Ada", "Bo", "Di"], [-50, -50, 100]]),
    ]


def table(season):
    return [(s.rank, s.name, s.evenings, s.total, s.counted) for s in season.standings]


def test_a_season_counts_evenings_and_totals():
    assert table(sheets.season(evenings())) == [
        (1, "Ada", 3, 190, 190),
        (2, "Di", 1, 100, 100),
        (3, "Bo", 3, -80, -80),
        (4, "Cy", 2, -210, -210),
    ]


def test_those_who_tie_in_an_evening_get_the_same_points_for_their_place():
    counted = {s.name: s.counted for s in sheets.season(evenings(), by_place=[10, 6, 1]).standings}
    assert counted == {"Ada": 6 + 10 + 6, "Bo": 10 + 6 + 6, "Cy": 1 + 6, "Di": 10}


def test_only_the_best_evenings_count():
    counted = {s.name: s.counted for s in sheets.season(evenings(), best=2).standings}
    assert counted == {"Ada": 240, "Bo": 20, "Cy": -210, "Di": 100}


def two_evenings(one, other):
    return [
        sheets.check([[one, "Bo", "Cy"], [100, -50, -50]]),
        sheets.check([[other, "Bo", "Cy"], [120, -60, -60]]),
    ]


@pytest.mark.parametrize("other", ["Paul B", "paul b.", "PaulB", "Paul  B.", "Paul", "Pual B."])
def test_names_that_are_alike_are_merged_or_noted(other):
    season = sheets.season(two_evenings("Paul B.", other))
    assert len(season.standings) == 3 or any("two players" in note for note in season.notes)


def test_an_alias_joins_two_names():
    season = sheets.season(two_evenings("Paul", "Popaul"), aliases={"Popaul": "Paul"})
    assert (table(season)[0], season.notes) == ((1, "Paul", 2, 220, 220), ())


def test_a_sheet_that_is_given_twice_is_noted():
    assert "same scores" in sheets.season(evenings()[:1] * 2).notes[0]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "season").mkdir()
    (folder / "1.csv").write_text("Date,Ada,Bo,Cy\n2026-01-06,100,-50,-50\n")
    (folder / "2.csv").write_text("Date;ADA;Bob;Di\n13/01/2026;-60;120;-60\n")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    return folder


def test_the_command_ranks_a_folder(folder, capsys):
    status = main(["check", str(folder), "--alias", "Bob=Bo", "--by-place", "3,1", "--json"])
    season = json.loads(capsys.readouterr().out)
    assert status == 0
    ranked = [(s["name"], s["evenings"], s["total"], s["counted"]) for s in season["standings"]]
    assert ranked[:2] == [("Bo", 2, 70, 4), ("Ada", 2, 40, 4)]
    assert "photo.jpg" in season["notes"][0]


def test_a_sheet_that_cannot_be_read_is_named_and_nothing_is_written(folder, tmp_path, capsys):
    (folder / "3.csv").write_text("Ada,Bo,Cy\n100,-50,-50\n#REF!,-50,-50\n")
    assert main(["check", str(folder), "--write", str(tmp_path / "all.csv")]) == 2
    out, error = capsys.readouterr()
    assert "leave out" in out
    assert "3.csv: line 3, column A" in error
    assert not (tmp_path / "all.csv").exists()


def test_a_season_that_is_written_reads_back_with_its_dates(folder, tmp_path):
    written = tmp_path / "all.csv"
    assert main(["check", str(folder), "--write", str(written)]) == 0
    report = sheets.check(written)
    assert report.clean
    assert report.totals == {"Ada": 40, "Bo": -50, "Cy": -50, "Bob": 120, "Di": -60}
    assert [each.row.date for each in report.verdicts] == ["2026-01-06", "13/01/2026"]


def test_the_command_names_its_flags_and_the_library_its_arguments(tmp_path, capsys):
    (path := tmp_path / "s.csv").write_text("Ada,Bo,Cy,Zork\n100,-50,-50,a1\n")
    assert main(["check", str(path)]) == 1
    assert "--column Zork=ignore" in " ".join(capsys.readouterr().out.split())
    assert "columns={'Zork': 'ignore'}" in sheets.check(path).problems[0].explanation
