"""Sheets that could get wrong totals under a clean report. Each is right, or not clean."""

import io
import json
import pickle
from pathlib import Path

import openpyxl
import pandas
import pytest
import xlsxwriter

from tarot import FormatError, matches, sheets, variants
from tarot.cli import main
from tarot.games import french
from tarot.scorepad import Scorepad

OUTSIDE = Path(__file__).parent / "data" / "outside"
EXPECTED = json.loads((OUTSIDE / "expected.json").read_text("utf-8"))
REFUSED = {"slovenian-saved-room.json": "radelc_change", "taroky-saved-state.json": "flekHry"}
NOT_CLEAN = {
    "koenigrufen-evenings-in-euros.csv": ["not-understood"],  # They could be running totals.
    "french-double-misere.csv": ["house-rules"],
    "french-history-with-indexes.json": ["not-understood", "house-rules"],
    "koenigrufen-tournament-tables.csv": ["not-zero-sum"],
}
PLAIN = "N°;Contrat;Preneur;Points;Bouts;Ada;Bo;Cy;Di;Remarque / 1;G;Ada;49;2;198;-66;-66;-66; / "
SECOND = "2;P;Bo;34;2;32;-96;32;32;"
TOTALS = {"Ada": 230, "Bo": -162, "Cy": -34, "Di": -34}


def check(text, **hints):
    return sheets.check(io.StringIO(text.replace(" / ", "\n")), **hints)


def codes(report):
    return [problem.code for problem in report.problems]


def workbook(hidden="", **worksheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in worksheets.items():
        sheet = book.create_sheet(title.replace("_", " ").strip())
        sheet.sheet_state = "hidden" if title == hidden else "visible"
        for line in text.split(" / "):
            sheet.append(line.split(";"))
    book.save(file)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in REFUSED])
def test_a_sheet_in_the_layout_of_a_real_app_or_club(name):
    sheet = EXPECTED[name]
    report = sheets.check(OUTSIDE / name, rules=variants.get(sheet["game"]))
    assert (report.totals, report.deals) == (sheet["totals"], sheet["deals"])
    assert codes(report) == NOT_CLEAN.get(name, [])
    assert [p.deal for p in report.problems if p.code == "not-zero-sum"] == sheet["faults"]


@pytest.mark.parametrize(("name", "key"), REFUSED.items())
def test_an_apps_private_json_is_refused_with_its_keys(name, key):
    with pytest.raises(FormatError, match=key):
        sheets.check(OUTSIDE / name, rules=variants.get(EXPECTED[name]["game"]))


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("dec.csv", [260, -132, 196, -324]),
        ("emptystr.ods", [428, -228, -100, -100]),
        ("emptystr.xlsx", [428, -228, -100, -100]),
    ],
)
def test_a_file_as_libreoffice_saves_it(name, totals):
    report = sheets.check(OUTSIDE / f"libreoffice-{name}")
    assert (report.problems, list(report.totals.values())) == ((), totals)


RUNNING = "04.03.2026;120;-30;-100;10 / 11.03.2026;320;-75;-180;-65 / 18.03.2026;280;55;-260;-75"
ACROSS = "Ada;120;320;280 / Bo;-30;-75;55 / Cy;-100;-180;-260 / Di;10;-65;-75"


@pytest.mark.parametrize(
    "text",
    [
        f"Joueur;Cumul 1;Cumul 2;Cumul 3 / {ACROSS}",
        f"Scores cumulés / Joueur;Soirée 1;Soirée 2;Soirée 3 / {ACROSS}",
        f"Name;Stand 1;Stand 2;Stand 3 / {ACROSS}",
        f"Running totals / Date;Ada;Bo;Cy;Di / {RUNNING}",
        f"Date;Cumul Ada;Cumul Bo;Cumul Cy;Cumul Di / {RUNNING}",
        f"Date;Ada;Bo;Cy;Di / {RUNNING} / Total;280;55;-260;-75",
    ],
    ids=range(6),
)
def test_running_totals_of_evenings_are_not_added_up(text):
    report = check(text)
    assert (report.problems, report.totals) == ((), {"Ada": 280, "Bo": 55, "Cy": -260, "Di": -75})


@pytest.mark.parametrize(
    "text",
    [
        f"Date;Ada;Bo;Cy;Di / {RUNNING}",
        f"Date;Total Ada;Total Bo;Total Cy;Total Di / {RUNNING}",
        f"Joueur;Total 1;Total 2;Total 3 / {ACROSS}",
        f"Joueur;04.03.2026;11.03.2026;18.03.2026 / {ACROSS}",
    ],
    ids=range(4),
)
def test_evenings_that_may_be_running_totals_are_refused_until_the_caller_says(text):
    with pytest.raises(FormatError, match="running=True or running=False"):
        check(text)
    assert [check(text, running=each).totals["Ada"] for each in (True, False)] == [280, 720]


FACTS = "Date;Contrat;Preneur;Écart / 4.3.2026;G;Ada;+8 / 4.3.2026;P;Bo;-7 / 4.3.2026;P;Cy;+2"


def test_three_takers_may_be_a_table_of_four():
    (problem,) = check(FACTS).problems
    assert (problem.code, problem.remedy) == ("not-understood", {"players": None})
    assert check(FACTS, players=list(TOTALS)).totals["Di"] == -66 + 32 - 27
    assert check(f"Joueurs : Ada, Bo, Cy / {FACTS}").clean


def test_an_empty_line_that_hides_who_played_is_named_as_the_cause():
    text = "Contrat;Preneur;Écart / G;Ada;+8 / P;Bo;-7 /  / P;Cy;+2 / G;Di;+1"
    with pytest.raises(FormatError, match="An empty line or a new date starts a new evening"):
        check(text)
    assert check(text, players=list(TOTALS)).clean


def test_two_evenings_of_three_are_not_one_table_of_four():
    later = FACTS.partition(" / ")[2].replace("4.3", "11.3").replace("Cy", "Di")
    with pytest.raises(FormatError, match="nothing says who played"):
        check(f"{FACTS} / {later}")
    report = check(f"Joueurs : Ada, Bo, Cy / {FACTS} / Joueurs : Ada, Bo, Di / {later}")
    assert (report.problems, report.totals["Di"]) == ((), -66 + 32 + 54)


@pytest.mark.parametrize(
    "figures", ["150 €;-50 €;-50 €;-50 €", "150;50-;50-;50-", "+150;(50);(50);(50)"]
)
def test_a_worksheet_in_euros_or_with_the_minus_last_is_read(figures):
    report = sheets.check(workbook(a=PLAIN + SECOND, b=f"Ada;Bo;Cy;Di / {figures}"))
    assert (report.problems, report.totals["Ada"]) == ((), 380)


@pytest.mark.parametrize(
    ("hidden", "text"),
    [
        ("b", "Ada;Bo;Cy;Di / 150;-50;-50;-50"),
        ("", "Ada;Bo;Cy;Di / 150 G;50 P;50 P;50 P"),
        ("", "Gagnant;Perdants;Montant / Ada;Bo, Cy, Di;50"),
        ("", "Amendes / Cy;30"),
    ],
)
def test_a_worksheet_that_is_left_out_and_may_have_scores_is_a_problem(hidden, text):
    report = sheets.check(workbook(hidden, a=PLAIN + SECOND, b=text))
    assert (codes(report), report.totals) == (["not-understood"], TOTALS)


@pytest.mark.parametrize("header", ["Nom;Prénom", "Prénom;Nom"])
def test_surname_and_first_name_may_change_places(header):
    book = workbook(
        _6_mars="Nom;Prénom;S1 / Bec;Paul;50 / Roy;Lise;-20 / Gout;Max;-30",
        _13_mars=f"{header};S1 / Paul;Bec;-10 / Lise;Roy;40 / Max;Gout;-30",
    )
    assert sheets.check(book).totals == {"Bec Paul": 40, "Roy Lise": 20, "Gout Max": -60}


@pytest.mark.parametrize("numbers", ["12", "112", "122", "1232", "1221"], ids=str)
def test_a_deals_number_twice_is_a_problem(numbers):
    deals = (
        f"{n};{3 * v};{-v};{-v};{-v}" for n, v in zip(numbers, (66, -32, 50, 27), strict=False)
    )
    report = check(" / ".join(["Donne;Ada;Bo;Cy;Di", *deals]), running=False)
    assert codes(report) == ["not-understood"] * (numbers != "12")


@pytest.mark.parametrize(
    "remark", ["donne annulée", "Ne compte pas", "petit au bout", "poignée de Bo", "amende Cy 30"]
)
@pytest.mark.parametrize("scores", [True, False])
def test_a_remark_that_would_change_the_score_is_a_problem(remark, scores):
    text = PLAIN + SECOND + remark
    if not scores:
        text = f"Contrat;Preneur;Points;Bouts;Note / G;Ada;49;2;belle main / P;Bo;34;2;{remark}"
    report = check(text, players=list(TOTALS))
    assert [(problem.deal, problem.code) for problem in report.problems] == [(2, "contradiction")]


def test_a_score_that_could_be_points_or_a_value_is_refused():
    text = "Preneur;Contrat;Bouts;Score / Ada;G;2;66 / Bo;P;1;30 / Cy;G;1;70"
    with pytest.raises(FormatError, match="'Score' can be read in two ways"):
        check(text, players=list(TOTALS))
    assert check(text, players=list(TOTALS), columns={"Score": "value"}).totals["Di"] == -166
    assert check(text.replace("66", "49").replace("70", "43"), players=list(TOTALS)).clean


def test_formulas_that_were_never_worked_out_are_refused():
    book = xlsxwriter.Workbook(file := io.BytesIO())
    sheet = book.add_worksheet()
    for line, cells in enumerate([TOTALS, [198, -66, -66, -66], ["=A2", "=B2", "=C2", "=D2"]]):
        sheet.write_row(line, 0, cells)
    book.close()
    with pytest.raises(FormatError, match=r"A3, B3, C3, D3: .* no saved result"):
        sheets.check(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize(
    ("copy", "status", "total"), [(SECOND, 0, 230 + 150), ("2;P;Bo;35;2;31;-93;31;31;", 1, 759)]
)
def test_a_copy_in_a_seasons_folder_counts_once_or_is_a_fault(
    tmp_path, capsys, copy, status, total
):
    for name, second in (("mars.csv", SECOND), ("mars - Copie.csv", copy)):
        text = f"{PLAIN}{second} / 3;G;Ada;41;2;150;-50;-50;-50;"
        (tmp_path / name).write_text(text.replace(" / ", "\n"), "utf-8")
    assert main(["check", str(tmp_path), "--json"]) == status
    assert json.loads(capsys.readouterr().out)["standings"][0]["total"] == total


@pytest.mark.parametrize("one_file", [True, False])
def test_one_date_in_several_spellings_is_one_evening(one_file):
    dates = ["04/03/2026", "2026-03-04", "mercredi 4 mars 2026", "4 mars", "5/3/26 00:40"][
        : 4 + one_file
    ]
    lines = [
        f"{date};{2 * v};{-v};{-v}" for date, v in zip(dates, (66, -32, 50, 27, 30), strict=False)
    ]
    texts = [" / ".join(lines)] if one_file else lines
    reports = [check(f"Date;Ada;Bo;Cy / {text}", running=False) for text in texts]
    first = sheets.season(reports, by_place=[10, 5]).standings[0]
    assert (first.name, first.evenings, first.counted) == ("Ada", 1, 10)


@pytest.mark.parametrize("orient", [None, "records", "split", "index", "table"])
def test_a_data_frame_saved_as_json(orient):
    frame = pandas.read_csv(io.StringIO((PLAIN + SECOND).replace(" / ", "\n")), sep=";")
    frame["Date"] = pandas.Timestamp("2026-03-04")
    report = check(frame.to_json(orient=orient, date_format="iso"))
    assert (report.problems, report.totals) == ((), TOTALS)


def test_a_file_in_mac_roman_is_read_or_told_to_be_saved_as_utf_8():
    text = "Contrat;Preneur;Appelé;Écart;Hélène;Zoé;Bo;Cy;Di\nG;Hélène;Zoé;+8;132;66;-66;-66;-66\n"
    for names in (text, text.replace("Hélène", "René")):
        try:
            told = str(report := sheets.check(io.BytesIO(names.encode("mac_roman"))))
        except FormatError as error:
            report, told = None, str(error)
        assert "save it as UTF-8" in " ".join(told.split()) or report.totals["Zoé"] == 66


def test_house_rules_are_rules_that_can_deal():
    rules = sheets.house_rules(petit_chelem=100)
    assert isinstance(rules, french.Rules)
    assert rules.deal(seed=7).legal_moves() == french.Rules().deal(seed=7).legal_moves()


def test_a_pad_or_a_match_with_a_petit_chelem_in_its_rules_is_saved_so_that_it_opens(tmp_path):
    rules, names = sheets.house_rules(petit_chelem=100, misere="to-side"), list(TOTALS)
    in_play = french.Rules(misere=french.MiserePayment.TO_SIDE)
    assert Scorepad.from_json(Scorepad(rules, names).to_json()).rules == in_play
    matches.write(tmp_path / "a.json", matches.Match.start(rules, names, deals=1, seed=1))
    assert matches.read(tmp_path / "a.json").rules == in_play


def test_a_petit_chelem_stays_in_the_rules_of_a_report_and_of_its_corrected_sheet():
    rules = sheets.house_rules(sheets.house_rules(petit_chelem=100), rounding="value-up-5")
    # A garde made by 45 is worth 140. Three play, though the rules are for four.
    text = "Contrat;Preneur;Points;Bouts;Chelem;Ada;Bo;Cy / G;Ada;81;3;Petit chelem;480;-240;-240"
    report = pickle.loads(pickle.dumps(check(text, rules=rules)))
    assert (report.problems, report.to_data()["options"]["petit_chelem"]) == ((), 100)
    again = sheets.check(sheets.to_table(report))
    assert (again.problems, again.rules) == ((), rules)


def test_a_last_line_that_may_be_a_deal_or_the_totals_is_a_problem():
    text = "Ada;Bo;Cy / 100;-50;-50 / -60;120;-60 / 50;-100;50 / 90;-30;-60"
    assert check(text).totals == {"Ada": 90, "Bo": -30, "Cy": -60}
    assert codes(check("Ada;Bo;Cy / 100;-50;-50 / 60;-30;-30 / 160;-80;-80", running=False)) == [
        "not-understood"
    ]


EVENINGS = "Date;Ada;Bo;Cy;Di / 4.3.26;120;-30;-100;10 / 11.3.26;-45;200;-80;-75"


@pytest.mark.parametrize(
    "text",
    [
        "Player;After round 1;After round 2 / Ada;120;75 / Bo;-30;170 / Cy;-100;-180 / Di;10;-65",
        "Running totals / Date;Ada;Bo;Cy;Di / 11.3.26;75;170;-180;-65 / 4.3.26;120;-30;-100;10",
        EVENINGS + " / En euros;0,75;1,70;-1,80;-0,65",
        EVENINGS + " / Mars;75;170;-180;-65",
        EVENINGS + " / Saison passée;500;-200;-100;-200",
    ],
)
def test_figures_that_are_no_scores_are_never_added_under_a_clean_report(text):
    try:
        report = check(text)
    except FormatError:
        return
    assert report.totals["Ada"] == 75 or not report.clean


@pytest.mark.parametrize(
    ("game", "text", "totals"),
    [
        ("french-4", "Manche;Ada;Bo;Cy;Di / 1;120;-30;-100;10 / 2;-45;200;-80;-75", (-45, 75)),
        ("french-3", "Joueur;M1;M2 / Ada;120;100 / Bo;-30;60 / Cy;-90;-160", (100, 220)),
        ("koenigrufen", "Ada;Bo;Cy;Di / 1;1;-1;-1 / 0;0;0;0", (0, 1)),
        ("slovenian-3", "Krog;Ada;Bo;Cy / 1;-60;-10;-60 / 2;-30;-50;0 / 3;0;-60;-20", (0, -90)),
    ],
)
def test_a_few_lines_that_read_both_ways_are_refused(game, text, totals):
    rules = variants.get(game)
    with pytest.raises(FormatError, match="running=True or running=False"):
        check(text, rules=rules)
    assert tuple(check(text, rules=rules, running=e).totals["Ada"] for e in (True, False)) == totals


def test_many_rounds_that_swing_about_zero_are_each_their_own():
    lines = [f"{n};{v};{-v - 30};{n - 50};{80 - n}" for n, v in enumerate([150, -120] * 4, 1)]
    report = check(" / ".join(["Manche;Ada;Bo;Cy;Di", *lines]))
    assert (report.problems, report.totals["Ada"]) == ((), 120)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("scarto", "5;-2;-3 / -4;7;-3 / {}1;5;-6 / 8;-10;2"),
        ("french-3", "100;-50;-50 / 60;-30;-30 / {}160;-80;-80 / -25;50;-25"),
    ],
)
def test_a_line_that_may_be_a_deal_or_a_subtotal_is_a_problem(game, text):
    hints = {"rules": variants.get(game), "running": False}
    (problem,) = check("Ada;Bo;Cy / " + text.format(""), **hints).problems
    assert (problem.line, problem.code) == (4, "not-understood")
    lines = text.format("").split(" / ")
    for labels, deals in (("1234", 4), (["1", "2", "Total", "3"], 3)):
        numbered = map(";".join, zip(labels, lines, strict=True))
        report = check(" / ".join(["Deal;Ada;Bo;Cy", *numbered]), **hints)
        assert (report.problems, report.deals) == ((), deals)


def test_totals_under_each_deal_are_not_added_under_a_clean_report():
    text = "Ada;Bo;Cy / 5;-2;-3 / 5;-2;-3 / -4;7;-3 / 1;5;-6"
    assert not check(text, rules=variants.get("scarto"), running=False).clean


@pytest.mark.parametrize("line", ["2 corrigée;-32;64;-32;", "3;-32;64;-32;remplace la donne 2"])
def test_a_deal_written_again_to_correct_it_is_a_problem(line):
    assert not check(f"Donne;Ada;Bo;Cy;Remarque / 1;100;-50;-50; / 2;-30;60;-30; / {line}").clean


def test_a_player_who_only_ever_scores_alone_is_counted():
    text = "Ana;Bor;Cene;Dana / 30;30;; / ;;-40; / ;70;; / 25;;;25"
    report = check(text, rules=variants.get("slovenian-4"), running=False)
    assert (report.problems, list(report.totals.values())) == ((), [55, 100, -40, 25])


@pytest.mark.parametrize(
    ("other", "text"),
    [
        ("Jean Luc", "Jean-Luc;Bo;Cy;Jean Luc / 100;-50;-50; / 0;60;-30;-30"),
        ("jean-luc", "Joueur;M1;M2 / Jean-Luc;100; / Bo;-30;60 / Cy;-70;-30 / jean-luc;;-30"),
        ("JeanLuc", "Jean-Luc;Bo;Cy / 100;-50;-50 / JeanLuc;Bo;Cy / -30;60;-30"),
    ],
)
def test_nearly_identical_names_that_never_meet_are_a_problem(other, text):
    (problem,) = check(text, running=False).problems
    assert problem.remedy["aliases"] == {other: "Jean-Luc"}
    one = check(text, running=False, aliases=problem.remedy["aliases"])
    assert (one.problems, one.totals["Jean-Luc"]) == ((), 70)
    two = check(text, running=False, players=["Jean-Luc", other, "Bo", "Cy"])
    assert (two.problems, two.totals["Jean-Luc"]) == ((), 100)


def test_nearly_identical_names_at_one_deal_are_two_players():
    assert check("Marie;Maria;Bo;Cy / 150;-50;-50;-50").clean


@pytest.mark.parametrize(
    ("game", "encoding", "names", "scores"),
    [
        ("slovenian-4", "cp1250", "Črt;Špela;Žiga;Mojčka", "30;30;0;0"),
        ("hungarian", "cp1250", "Ernő;Győző;Béla;Szűcs", "1;1;-1;-1"),
        ("taroky", "cp1250", "Věra;Jiří;Šťastný;Tomáš", "80;80;-80;-80"),
        ("taroky", "utf-8", "Věra;Jiří;Šťastný;Tomáš", "80;80;-80;-80"),
        ("french-4", "cp1252", "Hélène;Michèle;Inês;Niccolò", "150;-50;-50;-50"),
        ("koenigrufen", "cp1252", "Jürgen;Jörg;Hélène;Groß", "1;1;-1;-1"),
    ],
)
def test_names_are_read_in_the_code_page_of_the_games_country(game, encoding, names, scores):
    file = io.BytesIO(f"{names}\n{scores}\n".encode(encoding))
    report = sheets.check(file, rules=variants.get(game), players=names.split(";"))
    assert (report.problems, report.players) == ((), tuple(names.split(";")))


@pytest.mark.parametrize("names", ["Črt;Jiří;Ernő", "Crt;Jiri;Erno"])
@pytest.mark.parametrize("order", [1, -1])
def test_windows_1250_splits_no_player(names, order):
    garbled = sheets.check(io.BytesIO("Črt;Jiří;Ernő\n100;-50;-50".encode("cp1250")))
    season = sheets.season([garbled, check(f"{names} / -30;60;-30")][::order])
    assert [line.total for line in season.standings] == [70, 10, -80]


def test_windows_1250_merges_no_players_of_one_sheet():
    report = sheets.check(io.BytesIO("Věra;Vira;Črt;Crt\n150;-50;-50;-50".encode("cp1250")))
    assert list(report.totals.values()) == [150, -50, -50, -50]
