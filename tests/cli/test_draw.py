import io
import json
import shlex
from xml.etree import ElementTree

import pytest

from tarot import spreads
from tarot.cli import main


@pytest.fixture
def draw(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    return lambda command: (main(["draw", *shlex.split(command)]), *capsys.readouterr())


def test_a_seeded_reading_is_printed(draw):
    status, out, _ = draw("three-card --seed 7 --reversals --naming italian --language fr --brief")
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
    assert (
        draw("--open saved.JSON --naming thoth")[1] == f"{expected.shown_in('thoth').describe()}\n"
    )


def test_real_cards_are_typed_in_order_by_position_or_when_asked(draw, monkeypatch):
    expected = f"{spreads.enter('three-card', ['sun', 'tower reversed', 'moon']).describe()}\n"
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
    out = draw("mine.json --cards sun --keywords words.toml --brief --question '\x07'")[1]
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
        ("--language zh", "choose from en, fr, it, es, de, pt"),
        ("--topic money", "choose from general, love, work"),
        ("--brief --topic love", "--topic does not go with --brief"),
        ("0", "from 1 to 78 cards"),
        ("--reversal-share 25", "from 0 to 1"),
        ("--cards sun --reversal-share 0", "--reversal-share is for a shuffle"),
        ("--cards sun --exclude moon", "--exclude is for a shuffle"),
        ("--clarify 2", "has no position '2'"),
        ("--date tomorrow", "not a date"),
        ("--entry 1", "--entry needs --open"),
        ("--since 2027-01-01", "is for --history or --counts"),
        ("--counts j --seed 1", "does not go with --counts"),
        ("--history j", "j: No such file"),
        ("--journal j.json -o j.json", "would replace the journal"),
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


def test_meanings_are_shown_and_wrapped_to_the_terminal(draw, monkeypatch):
    monkeypatch.setenv("COLUMNS", "44")
    reading = spreads.draw("three-card", seed=7)
    for flags, topic in (("", "general"), ("--topic work", "work")):
        out = draw(f"three-card --seed 7 {flags}")[1]
        assert 38 < max(map(len, out.splitlines())) <= 44
        assert all(drawn.meaning(topic) in " ".join(out.split()) for drawn in reading)
    assert "Air, Jupiter in Libra" in draw("--seed 7 --astrology")[1]
    card = json.loads(draw("--seed 7 --json")[1])["cards"][0]
    assert card["meaning"] == reading[0].meaning()


def test_the_flags_give_the_reading_of_the_same_calls(draw):
    flags = "--exclude sun --exclude 'la lune' --reversal-share 0.25 --date 2027-01-02 --notes N"
    out = draw(f"4 --seed 7 {flags} --clarify 2 --clarify 'card 1=king of cups' --json")[1]
    settings = {"reversals": 0.25, "exclude": ["sun", "moon"], "date": "2027-01-02", "notes": "N"}
    expected = spreads.draw(4, seed=7, **settings).clarify(2, seed=7).clarify(1, "king of cups")
    assert spreads.Reading.from_json(out) == expected


def test_a_saved_reading_is_clarified_with_a_seed_that_is_printed(draw):
    draw("3 -o saved.json")
    text, _, seed = draw("--open saved.json --clarify 3")[1].partition("\nSeed: ")
    assert (
        text == f"{spreads.Reading.read('saved.json').clarify(3, seed=seed.strip()).describe()}\n"
    )


def test_a_users_meanings_stay_text_in_the_terminal_and_the_files(draw, tmp_path):
    listed = [{"name": "The Sun", "upright": {"pets": "<b>Cat</b> & \x1b[2J dog"}}]
    (tmp_path / "mine.json").write_text(json.dumps(listed))
    out = draw("--cards sun --meanings mine.json --topic pets -o a.txt")[1]
    assert "<b>Cat</b> & \\x1b[2J dog" in out == (tmp_path / "a.txt").read_text()
    draw("--cards sun --meanings mine.json --topic pets -o a.svg")
    assert "<b>Cat</b> & [2J dog" in ElementTree.parse("a.svg").getroot().itertext()


def test_a_journal_is_added_to_listed_counted_and_opened(draw):
    draw("2 --cards sun '2 of cups rx' --date 2027-01-02 --question Why? --journal j.jsonl")
    draw("--cards sun --date 2027-02-01 --notes Warm --journal j.jsonl")
    assert draw("--history j.jsonl")[1].splitlines() == [
        "  1  2027-01-02  2 cards",
        "     Why?",
        "     The Sun, Two of Cups (reversed)",
        "  2  2027-02-01  One card",
        "     The Sun",
        "     Warm",
    ]
    assert draw("--history j.jsonl --since 2027-02-01")[1].startswith("  2  2027-02-01")
    assert [" ".join(line.split()) for line in draw("--counts j.jsonl")[1].splitlines()] == [
        "Readings Cards Majors Swords Cups Pentacles Wands Reversed",
        *("2 3 2 0 1 0 0 1", "", "2 The Sun", "1 Two of Cups"),
    ]
    months = draw("--counts j.jsonl --by month")[1].splitlines()[1:]
    assert [line.split()[:3] for line in months] == [["2027-01", "1", "2"], ["2027-02", "1", "1"]]
    assert "Notes: Warm" in draw("--open j.jsonl --entry 2")[1]
    assert "has no entry 3: it has 2" in draw("--open j.jsonl --entry 3")[2]
    with open("j.jsonl", "a") as file:
        file.write('{"format": "tarot-rea')
    status, _, err = draw("--counts j.jsonl")
    assert (status, err.partition(" as it")[0]) == (
        0,
        "tarot: j.jsonl: line 4: this reading was cut short",
    )


def test_the_history_fits_the_terminal_and_loses_no_word(draw, monkeypatch):
    draw(f"celtic-cross --seed 1 --question '{'Why? ' * 20}' --notes '{'So. ' * 30}' --journal j")
    wide = draw("--history j")[1]
    monkeypatch.setenv("COLUMNS", "40")
    narrow = draw("--history j")[1]
    assert 30 < max(map(len, narrow.splitlines())) <= 40
    assert narrow.split() == wide.split()
    assert (narrow.count("Why?"), narrow.count("So.")) == (20, 30)


@pytest.mark.parametrize(
    ("option", "header"),
    [
        ("--language es", "Tiradas Cartas Mayores Espadas Copas Oros Bastos Invertidas"),
        ("--naming marseille", "Tirages Cartes Majeurs Épée Coupe Deniers Bâton À l'envers"),
    ],
)
def test_the_counts_have_headings_in_the_language(draw, option, header):
    draw("--cards sun --journal j")
    assert draw(f"--counts j {option}")[1].splitlines()[0].split() == header.split()


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("", '{"name": "x", "positions": [3]}', "positions[0] : un libellé ou un objet était"),
        ("--meanings", "[sun]\nupright.yes_no = 'oui'", "yes, no ou maybe était attendu"),
        ("--counts", "Cher journal", "ceci n'est pas un journal"),
        ("-o a.svg --deck", "", "ce n'est pas un dossier"),
    ],
)
def test_a_bad_file_is_explained_in_french(draw, tmp_path, option, content, message):
    (tmp_path / "mine.json").write_text(content)
    status, _, err = draw(f"{option} mine.json --language fr")
    assert status == 2
    assert message in err


def test_a_file_that_is_no_journal_is_refused_before_any_card_is_asked_for(draw, tmp_path):
    (tmp_path / "diary.txt").write_text("Dear diary")
    status, out, err = draw("--ask --journal diary.txt")
    assert (status, out, (tmp_path / "diary.txt").read_text()) == (2, "", "Dear diary")
    assert err.startswith("tarot: diary.txt: this is not a journal")
