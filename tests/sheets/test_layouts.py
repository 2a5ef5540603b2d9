"""Layouts beyond the sample sheets, and what must be refused."""

import io
import re
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarot import FormatError, TarotError, sheets

# Ada makes a garde by 8, then Bo fails a petite by 7.
TOTALS = {"Ada": 230, "Bo": -162, "Cy": -34, "Di": -34}
PLAIN = (
    "Contrat,Preneur,Points,Bouts,Ada,Bo,Cy,Di/G,Ada,49,2,198,-66,-66,-66/P,Bo,34,2,32,-96,32,32"
)


def check(text, **hints):
    return sheets.check(io.StringIO(text.replace("/", "\n")), **hints)


LAYOUTS = {
    "plain": PLAIN,
    "names beside words": "Score Ada,Score Bo,Cy pts,Di (score)/198,-66,-66,-66/32,-96,32,32",
    "two header lines": ",Ada,,Bo,,Cy,,Di,/N°,Score,Total,Score,Total,Score,Total,Score,Total"
    "/1,198,198,-66,-66,-66,-66,-66,-66/2,32,230,-96,-162,32,-34,32,-34",
    "running first": "Ada,Bo,Cy,Di,Ada,Bo,Cy,Di/198,-66,-66,-66,198,-66,-66,-66"
    "/230,-162,-34,-34,32,-96,32,32",
    "score is the value": "Contrat,Score,Ada,Bo,Cy,Di/G,66,198,-66,-66,-66/P,32,32,-96,32,32",
    "points and value": "Contrat,Preneur,Score,Points,Bouts,Mort/G,Ada,66,49,2,/P,Bo,-32,34,2,",
    "unsigned margin": "Contrat,Écart,Ada,Bo,Cy,Di/G,8,198,-66,-66,-66/P,7,32,-96,32,32",
    "both counts": "Bid,Points attaque,Points défense,Bouts,Ada,Bo,Cy,Di"
    "/G,49,42,2,198,-66,-66,-66/P,34,57,2,32,-96,32,32",
    "a sum column": "Ada,Bo,Cy,Di,Total/198,-66,-66,-66,0/32,-96,32,32,0",
    "an unlabelled total": "Ada,Bo,Cy,Di/198,-66,-66,-66/32,-96,32,32/230,-162,-34,-34",
    "unused lines": "N°,Ada,Bo,Cy,Di/1,198,-66,-66,-66/2,32,-96,32,32/3,,,,/4,,,,/Rang,1,4,2,2",
    "a header each evening": "Lundi/Ada,Bo,Cy,Di/198,-66,-66,-66"
    "/Total,,,/Mardi/Di,Cy,BO,ada/32,32,-96,32",
    "underlined": "Ada,Bo,Cy,Di/---,---,---,---/198,-66,-66,-66/32,-96,32,32",
    "spaces": "Ada   Bo   Cy   Di/198  -66  -66  -66/ 32  -96   32   32",
    "brackets": "Ada;Bo;Cy;Di/+198;(66);- 66;-66,0/32 pts;-96;32;32",
    "roles": "Donne,Nom,Rôle,Contrat,Points,Bouts/1,Ada,Preneur,G,49,2"
    "/1,Bo,Défenseur,,,/1,Cy,Défenseur,,,"
    "/1,Di,Défenseur,,,/2,Ada,Défenseur,,,/2,Bo,Preneur,P,34,2/2,Cy,Défenseur,,,/2,Di,Défenseur,,,",
    "sorted by player": "Player,Deal,Score/Ada,1,198/Ada,2,32/Bo,1,-66/Bo,2,-96/Cy,1,-66/Cy,2,32"
    "/Di,1,-66/Di,2,32",
    "ticked taker": "Deal,Player,Taker,Total/1,Ada,yes,198/,Bo,no,-66/,Cy,no,-66/,Di,no,-66"
    "/2,Ada,no,230/,Bo,yes,-162/,Cy,no,-34/,Di,no,-34",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_recognised_from_the_file_alone(layout):
    report = check(LAYOUTS[layout], players=TOTALS.keys() if layout == "points and value" else ())
    assert (report.problems, report.deals, report.totals) == ((), 2, TOTALS)


@pytest.mark.parametrize("name", ["Petit", "King", "N", "Mort", "Prise", "Total", "Seul", "Jour"])
def test_a_player_may_be_named_like_a_header(name):
    assert check(PLAIN.replace("Bo,", f"{name},")).totals[name] == -162


@pytest.mark.parametrize(("header", "cell"), [("Prime", "10"), ("Contré", "oui"), ("", "x2")])
def test_a_column_that_is_not_understood_is_a_problem(header, cell):
    report = check(PLAIN.replace("Di/", f"Di,{header},Note/").replace("-66/", f"-66,{cell}/"))
    assert report.totals == TOTALS
    assert [f"holds {cell!r}" in note for note in report.notes] == [True]
    assert [problem.code for problem in report.problems] == ["not-understood"]


def test_a_caller_can_state_the_columns():
    text = PLAIN.replace("Contrat,Preneur,Points,Bouts", "Was,Wer,Augen,Punkte")
    report = check(
        text, columns={1: "contract", "wer": "taker", "Augen": "points", 4: sheets.Column.OUDLERS}
    )
    assert (report.checks, report.notes, report.totals) == ({sheets.Check.EXACT: 2}, (), TOTALS)


def test_figures_that_read_both_ways_are_refused_until_the_caller_says():
    text = "Ada,Bo,Cy/100,-50,-50/220,-110,-110"
    with pytest.raises(FormatError, match="running=True or running=False"):
        check(text)
    assert [check(text, running=running).totals["Ada"] for running in (True, False)] == [220, 320]


def test_a_worksheet_for_each_evening_adds_up_and_standings_are_mentioned():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, text in (
        ("1", PLAIN),
        ("2", LAYOUTS["running first"]),
        ("Rank", "Joueur,Total/Ada,460/Bo,-324"),
    ):
        sheet = book.create_sheet(title)
        for line in text.split("/"):
            sheet.append(line.split(","))
    book.save(file)
    report = sheets.check(io.BytesIO(file.getvalue()))
    assert (report.problems, report.deals, report.totals["Ada"]) == ((), 4, 460)
    assert ["'Rank'" in note for note in report.notes] == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("hello/world", "no scoresheet"),
        ("198,-66,-66,-66/32,-96,32,32", "needs a header"),
        ("Ada,Bo,Cy/,,/0,0,0/0,0,0", "nothing could be checked"),
        ("Contrat,Preneur/G,Ada/P,Bo/G,Cy", "line 2: no deal could be checked"),
        (PLAIN + "/Gard,Ada,49,2,198,-66,-66,-66", "line 4, column A: 'Gard' .* not a contract"),
        (PLAIN + "/G,Adda,49,2,198,-66,-66,-66", "line 4, column B: .*'Ada', perhaps"),
        (PLAIN + "/G,Ada,49,2,198,-6 6,-66,-66", "line 4, column F: '-6 6' under 'Bo'"),
        (PLAIN + "/G,Ada,49,5,2,198,-66,-66,-66", "line 4: .* more cells than the header"),
        (PLAIN + '/G,Ada,49,2,"1,500",-66,-66,-66', "only one way"),
        (
            PLAIN.replace("Bouts", "Contrat").replace(",2,", ",G,"),
            "column D: column A holds the contract too",
        ),
        (PLAIN.replace("Bouts", "Poignée"), "line 2, column D: '2' .* not a handful"),
        (PLAIN.replace("Cy", "Bo"), "'Bo' has another column"),
        (PLAIN.replace("Cy", ""), "column G: .* has no name"),
        ("Contrat,Preneur,Écart,Petit/G,Ada,+8,oui/P,Bo,-7,/P,Cy,+2,", "name or a side"),
        (PLAIN.replace("Bouts", "Qui").replace(",2,", ",Défense,"), "names a side"),
        (
            PLAIN.replace("P,Bo", '"P,Bo') + "/G,Ada,49,2,198,-66,-66,-66",
            "line 3: a quotation mark",
        ),
        ("N°,Ada,Bo,Cy/Report,10,20,-30/1,60,-30,-30", "line 2: 'Report' brings in totals"),
        ("Contrat,Preneur,Appelé,Points,Bouts/G,Ada,Bo,49,2/G,Cy,Di,49,2", "in players="),
        ("Variant: tarto-3/Ada,Bo,Cy/10,12,3", "only trick games"),
    ],
    ids=range(20),
)
def test_what_is_not_understood_gets_the_place_and_the_cause(text, message):
    with pytest.raises(FormatError, match=message):
        check(text)


@pytest.mark.parametrize(
    ("text", "players", "message"),
    [
        (PLAIN.replace("Cy", "C" * 5000) + "/G,Zoe,49,2,198,-66,-66,-66", [], "of the players"),
        ("Contrat,Preneur,Points,Bouts/G,Ada,49,2", ["Ada", "B" * 5000], "such a deal has 3, 4, 5"),
    ],
    ids=range(2),
)
def test_a_huge_name_does_not_make_a_huge_message(text, players, message):
    with pytest.raises(FormatError, match=message) as refusal:
        check(text, players=players)
    assert len(str(refusal.value)) < 600


def workbook(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in members.items():
            with archive.open(f"{name}.xml", "w") as member:
                for chunk in chunks:
                    member.write(chunk)
    return file.getvalue()


def with_a_stray_cell(address):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[address] = 1
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"x" * (64 * 2**20 + 1), "67,108,864 bytes"),
        (lambda: b"a,b,c\n" * 1_000_002, "1,000,000 lines"),
        (lambda: b"a," * 300, "256 columns"),
        (lambda: workbook(worksheet=[bytes(2**20)] * 257), "unpacks to over"),
        (lambda: with_a_stray_cell("Z900000"), "10,000,000 cells"),
        (lambda: with_a_stray_cell("XFD900000"), "limit exceeded"),
        (lambda: workbook(worksheet=[b"<a/>"])[:-30], "cannot be read"),
        (lambda: workbook(worksheet=[b"<a/>"]), "cannot be read"),
        (lambda: b"\xd0\xcf\x11\xe0 and no more", "cannot be read"),
    ],
    ids=range(9),
)
def test_a_file_past_a_limit_or_damaged_is_refused(make, message):
    with pytest.raises(FormatError, match=message):
        sheets.check(io.BytesIO(make()))


@pytest.mark.parametrize(
    "call",
    [
        lambda: sheets.check(5),
        lambda: sheets.check([5]),
        lambda: sheets.check("nowhere.csv"),
        lambda: check(PLAIN, columns={"Points": "goals"}),
        lambda: check(PLAIN, columns={"Buts": "points"}),
        lambda: check(PLAIN, columns=["points"]),
        lambda: check(PLAIN, players="Ada"),
        lambda: check(PLAIN, running="yes"),
    ],
)
def test_a_bad_argument_gets_our_error(call):
    with pytest.raises(TarotError):
        call()


JUNK = [
    "",
    "0",
    "1",
    "-1",
    "92",
    "1e9",
    "²",
    "٣",
    "G",
    "passe",
    "Total",
    "Ada",
    "MORT",
    "oui",
    "+",
    "é",
]


@settings(max_examples=400)
@given(st.sampled_from(list(LAYOUTS.values())), st.data())
def test_damage_gives_a_report_or_our_error(text, data):
    rows = [line.split(",") for line in text.split("/")]
    for _ in range(data.draw(st.integers(1, 4))):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(st.sampled_from(JUNK))
    try:
        report = sheets.check(rows)
    except TarotError:
        return
    assert re.search(f"{report.deals} (deal|round)", str(report))


def test_a_cell_of_invisible_marks_is_empty():
    rows = [["Contrat", "Ada", "Bo", "Cy"], ["\ufeff\n\u200b", 132, -66, -66]]
    assert sheets.check(rows).totals == {"Ada": 132, "Bo": -66, "Cy": -66}


def test_without_clevercsv_a_first_line_names_the_separator(monkeypatch):
    monkeypatch.setitem(sys.modules, "clevercsv.consistency", None)
    text = "Ada;Bo;Cy\n25,5;-25,5;0\n"
    with pytest.raises(FormatError, match="add a first line such as sep=;"):
        sheets.check(io.StringIO(text))
    assert sheets.check(io.StringIO(f"sep=;\n{text}")).totals["Ada"] == 25.5
