"""Reports, errors and corrected sheets in each language of the catalogues."""

import csv
import json
import pickle
import re
from pathlib import Path
from unittest import mock

import catalogue
import pytest

from tarot import FormatError, cli, messages, sheets
from tarot.games.french import Contract, Handful, Side

DATA = Path(__file__).parent / "data"
SHEETS = list(json.loads((DATA / "expected.json").read_text(encoding="utf-8")))
LANGUAGES = sorted(path.name for path in catalogue.LOCALE.iterdir())
HEADER = ["Contrat", "Preneur", "Points", "Bouts", "Ada", "Bo", "Cy"]
# 49 points with two oudlers are 8 over, so a garde is worth (25 + 8) x 2 = 66, and not 33.
SLIP = [HEADER, ["garde", "Ada", 49, 2, 66, -33, -33], ["petite", "Bo", "40,5", 2, 26, -52, 26]]


def test_a_report_is_in_the_federations_words():
    report = pickle.loads(pickle.dumps(sheets.check(SLIP)))
    told = " ".join(report.describe(language="fr").split())
    assert (
        "Donne 1, ligne 2 [wrong-multiplier] Marquée comme une prise, et non comme une garde."
        in told
    )
    assert "49 points avec 2 bouts pour 41 à faire, contrat réussi de 8" in told
    assert report.describe() == str(report)
    assert report.to_data(language="fr")["problems"][0]["explanation"].startswith("Marquée")


def test_half_a_point_has_a_decimal_comma():
    report = sheets.check([HEADER, ["garde", "Ada", 49.5, 2, 66, -33, -33]])
    assert "49,5 points" in report.describe(language="fr")


class Shouting:
    """A catalogue that has every message, in capitals."""

    def gettext(self, text):
        return re.sub(r"\{[^}]*\}|[a-z]+", lambda m: m[0] if "{" in m[0] else m[0].upper(), text)

    def ngettext(self, one, many, count):
        return self.gettext(many)


@pytest.mark.parametrize("name", SHEETS)
def test_no_word_of_a_report_goes_round_the_catalogue(name):
    report = sheets.check(DATA / name)
    with mock.patch.object(messages, "_catalogue", return_value=Shouting()):
        told = " ".join(report.describe(language="xx").split())
    for verbatim in (
        r"rules=\S+\(.*?\)",
        r"\w+=[\[{].*?[]}]",
        r"\[[a-z-]+\]",
        r"(?<!\w)'.*?'(?!\w)",
    ):
        told = re.sub(verbatim, "", told)
    for word in (*sorted(report.players, key=len, reverse=True), "Windows", "Tours"):
        told = told.replace(word, "")
    assert re.findall(r"\w*[a-z]\w*", told) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SHEETS)
def test_a_corrected_sheet_reads_back_as_the_english_one_does(name, language, tmp_path):
    report = sheets.check(DATA / name)
    sheets.write(tmp_path / "en.csv", report)
    sheets.write(tmp_path / "other.csv", report, language=language)
    english, other = (sheets.check(tmp_path / each) for each in ("en.csv", "other.csv"))
    assert (other.totals, other.checks, other.rules) == (
        report.totals,
        english.checks,
        english.rules,
    )
    assert [each.code for each in other.problems] == [each.code for each in english.problems]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("announced", [False, True])
@pytest.mark.parametrize("slam", [None, *Side])
def test_every_word_for_a_bonus_reads_back(slam, announced, language):
    facts = {"slam": slam, "slam_announced": announced, "handfuls": (Handful.DOUBLE, 8)}
    facts |= {"contract": Contract.GARDE_CONTRE, "made": slam is not Side.DEFENCE, "margin": 30}
    scores = {"Ada": 1, "Bo": -0.5, "Cy": -0.5}
    report = sheets.judge([sheets.Row(taker="Ada", scores=scores, **facts)])
    row = sheets.read(sheets.to_table(report, language=language)).rows[0]
    assert {name: getattr(row, name) for name in facts} == facts


def test_a_french_csv_has_semicolons_and_no_formula_after_a_comma(tmp_path):
    scores = {"a,=1+1": 41, "Bo": -20.5, "Cy": -20.5}
    report = sheets.judge([sheets.Row(scores=scores, is_round=True)])
    sheets.write(tmp_path / "a.csv", report, language="fr")
    lines = (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()
    assert lines[1] == "1;tour;41;-20,5;-20,5"
    assert not [cell for line in csv.reader(lines) for cell in line if cell.startswith("=")]
    assert sheets.check(tmp_path / "a.csv").totals == scores


def test_an_unreadable_cell_is_named_in_french():
    with pytest.raises(FormatError) as caught:
        sheets.check([*SLIP, ["garde", "Cy", 49, 2, -66, "douze", 132]])
    assert caught.value.explain("fr").startswith(
        "ligne 4, colonne F: 'douze' sous 'Bo' n'est pas un nombre ; corrigez"
    )
    assert caught.value.explain() == str(caught.value)


def test_the_command_speaks_french_of_a_season_and_of_a_bad_file(tmp_path, capsys):
    paths = [str(DATA / name) for name in ("scores-only.csv", "facts-only-5p.csv")]
    chart = tmp_path / "a.svg"
    cli.main(["check", *paths, "--language", "fr_FR", "--chart", str(chart)])
    assert "Classement après 2 soirées :" in capsys.readouterr().out
    assert "<title>Cumuls</title>" in chart.read_text("utf-8")
    (tmp_path / "a.csv").write_text("")
    assert cli.main(["check", str(tmp_path / "a.csv"), "--language", "fr"]) == 2
    assert "la feuille est vide" in capsys.readouterr().err
