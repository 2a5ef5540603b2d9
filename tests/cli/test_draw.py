import io
import shlex
from xml.etree import ElementTree

import pytest

from tarot import spreads
from tarot.cli import main


@pytest.fixture
def draw(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda command: (main(["draw", *shlex.split(command)]), *capsys.readouterr())


def test_a_seeded_reading_is_printed(draw):
    status, out, _ = draw("three-card --seed 7 --reversals --naming italian --language fr")
    assert status == 0
    assert [line.partition(" (")[0].strip() for line in out.splitlines()] == [
        *("Trois cartes", ""),
        *("1. Passé", "Quattro di Spade"),
        *("2. Présent", "L'Imperatrice, à l'envers"),
        *("3. Avenir", "Il Sole, à l'envers"),
    ]


def test_a_new_seed_is_printed_and_repeats_the_reading(draw):
    reading, _, seed = draw("horseshoe")[1].partition("\nSeed: ")
    assert draw(f"horseshoe --seed {seed}")[1] == reading


def test_json_is_printed_or_saved_and_opened_again(draw):
    command = "tree-of-life --seed 7 --majors --optional --significator 'la force' --question Où🃏"
    expected = spreads.draw(
        "tree-of-life",
        seed=7,
        majors_only=True,
        optional=True,
        significator="strength",
        question="Où🃏",
    )
    out = draw(f"{command} --json --output saved.JSON")[1]
    assert out.isascii()
    assert spreads.Reading.from_json(out) == spreads.Reading.read("saved.JSON") == expected
    assert draw("--open saved.JSON --naming thoth")[1] == f"{expected.shown_in('thoth')}\n"


def test_real_cards_are_typed_in_order_by_position_or_when_asked(draw, monkeypatch):
    expected = f"{spreads.enter('three-card', ['sun', 'tower reversed', 'moon'])}\n"
    assert draw("three-card --cards sun 'tower reversed' moon")[1] == expected
    assert draw("three-card --cards future=moon 1=sun 'present=tower reversed'")[1] == expected
    monkeypatch.setattr("sys.stdin", io.StringIO("sun\ntower reversed\nmoon\n"))
    assert draw("three-card --ask") == (0, expected, "Past > Present > Future > ")


def test_a_typo_is_asked_again_at_a_terminal_only(draw, monkeypatch):
    for terminal, status in ((True, 0), (False, 2)):
        typed = io.StringIO("towr\ntower\n")
        typed.isatty = lambda terminal=terminal: terminal
        monkeypatch.setattr("sys.stdin", typed)
        result = draw("--ask")
        assert (result[0], "did you mean The Tower" in result[2]) == (status, True)


def test_a_users_files_are_read_and_their_text_is_not_obeyed(draw, tmp_path):
    spread = '{"name": "mine", "positions": [{"label": "\\u001b[2J", "x": 0, "y": 0}]}'
    (tmp_path / "mine.json").write_text(spread)
    (tmp_path / "words.toml").write_text('sun.upright = ["warm"]')
    out = draw("mine.json --cards sun --keywords words.toml --question '\x07'")[1]
    assert out == "mine\n\\x07\n\n1. \\x1b[2J\n   The Sun (warm)\n"


def test_the_first_day_and_the_numbers_to_add_are_chosen(draw):
    assert "1. Friday\n" in draw("week-ahead --first vendredi")[1]
    assert "The Star" in draw("tirage-en-croix --cards 1 2 3 justice --sum-numbering rws")[1]


def test_the_spreads_are_listed(draw):
    rows = [line.split(maxsplit=2) for line in draw("--list --language fr")[1].splitlines()]
    assert [row[0] for row in rows] == list(spreads.names())
    assert ["celtic-cross", "10", "Croix celtique"] in rows


def test_an_svg_is_written_and_missing_pictures_are_listed(draw, tmp_path):
    (tmp_path / "deck").mkdir()
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 11 19"/>'
    (tmp_path / "deck" / "The Fool.svg").write_text(picture)
    status, _, err = draw("--seed 1 --deck deck --output reading.svg")
    assert status == 0
    assert ElementTree.parse("reading.svg").getroot().tag.endswith("svg")
    assert err.startswith("tarot: the deck lacks 77 of 78: The Magician, ")


def test_a_png_is_written_or_its_extra_is_named(draw, tmp_path):
    status, _, err = draw("--seed 1 --output reading.png --width 300")
    if status:
        assert "tarot-rules[png]" in err
    else:
        png = (tmp_path / "reading.png").read_bytes()
        assert (png[1:4], int.from_bytes(png[16:20])) == (b"PNG", 300)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("keltic-cross", "did you mean 'celtic-cross'"),
        ("nowhere.toml", "nowhere.toml: No such file"),
        ("three-card --cards sun moon sun", "position 3 ('Future'): The Sun is already at"),
        ("three-card --cards past=sun moon", "'moon' needs a position"),
        ("three-card --cards past=sun past=moon", "two cards are given"),
        ("--cards sun --seed 0", "--seed is for a shuffle"),
        ("--open saved.json --majors", "--majors does not go with --open"),
        ("--first monday", "--first is only for"),
        ("--output reading.pdf", "must end in one of .json, .svg, .png"),
        ("--output nowhere/reading.json", "nowhere/reading.json: No such file"),
        ("--deck deck", "--deck is for a picture"),
        ("--deck nowhere --output reading.svg", "nowhere"),
        ("--language french", "not a language's code"),
    ],
)
def test_bad_input_gets_a_message_and_no_reading(draw, command, message):
    status, out, err = draw(command)
    assert (status, out) == (2, "")
    assert message in err


def test_a_card_that_cannot_lie_there_is_asked_again(capsys, monkeypatch):
    typed = io.StringIO("sun\nIl Sole\nfool\n2 of cups\nmoon\nstar\ntower\n")
    monkeypatch.setattr(typed, "isatty", lambda: True)
    monkeypatch.setattr("sys.stdin", typed)
    assert main(["draw", "tirage-en-croix", "--ask", "--significator", "fool"]) == 0
    out, err = capsys.readouterr()
    assert "The Tower" in out
    for cause in ("is already at position 1", "is the significator", "is a suit card"):
        assert cause in err


def test_bad_settings_are_refused_before_any_card_is_asked_for(capsys, monkeypatch):
    typed = io.StringIO("sun\n")
    monkeypatch.setattr("sys.stdin", typed)
    assert main(["draw", "--ask", "--significator", "qeen of cups"]) != 0
    assert "did you mean Queen of Cups" in capsys.readouterr().err
    assert typed.tell() == 0


@pytest.mark.parametrize("extra", ["--json", "--output=list.txt", "celtic-cross"])
def test_the_list_refuses_what_it_would_ignore(capsys, extra):
    assert main(["draw", "--list", extra]) != 0
    assert "does not go with --list" in capsys.readouterr().err
