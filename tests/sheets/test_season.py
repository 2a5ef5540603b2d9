import pytest

from tarot import WrongTypeError, sheets


def test_a_season_adds_up_players_whatever_their_spelling_and_shares_ranks():
    first = sheets.check([["Éva", "Bo", "Cy"], [100, -50, -50]])
    second = sheets.check([["EVA", "bo", "Di"], [-50, 100, -50]])
    lines = [(line.rank, line.name, line.score) for line in sheets.standings([first, second])]
    assert lines == [(1, "Éva", 50), (1, "Bo", 50), (3, "Cy", -50), (3, "Di", -50)]


def test_a_season_takes_reports_and_not_paths():
    with pytest.raises(WrongTypeError, match=r"sheets\.check"):
        sheets.standings(["tuesday.csv"])
