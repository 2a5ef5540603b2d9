"""Every catalogue is whole. ``PYTHONPATH=tests/support python -m catalogue`` updates them."""

import gettext
import io
import json
import re
from pathlib import Path
from random import Random

import catalogue
import pytest

import tarot
from tarot import IllegalMoveError, cli, play_all, simulation, svg, variants
from tarot.cli.move_text import MoveText, play_line
from tarot.events import describe_move
from tarot.tricks import PASS

LANGUAGES = sorted(path.parent.name for path in catalogue.LOCALE.glob("*/LC_MESSAGES"))
RECORD = str(Path(__file__).parents[1] / "examples" / "records" / "tarotmag-16.txt")


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}", text))


@pytest.mark.parametrize("domain", catalogue.DOMAINS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_missing_and_no_placeholder_is_lost(language, domain):
    messages, ours = catalogue.read(language, domain), domain == "tarot"
    folder = Path(tarot.__file__).with_name("locale") if ours else catalogue.DOMAINS[domain]
    installed = gettext.translation(domain, folder, [language])
    for english in catalogue.wanted(deals=2) if ours else catalogue.of_the_table():
        first, last = forms(english)[0], forms(english)[-1]
        assert first in messages, english
        translated = forms(messages[first].string)
        assert all(text and placeholders(text) == placeholders(last) for text in translated), (
            english
        )
        compiled = installed.gettext(first) if first == last else installed.ngettext(first, last, 1)
        assert compiled == translated[0]


def test_a_refusal_is_in_the_federations_words():
    state = variants.get("french-4").deal(seed=7)
    state = play_all(state, ["passe", "garde sans", "passe", "passe", "pas de chelem", "H8"])
    with pytest.raises(IllegalMoveError) as caught:
        play_all(state, ["S10"])
    assert caught.value.explain("fr", naming="french") == "vous devez fournir à cœur"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", variants.names())
def test_every_move_can_be_typed_as_it_is_told(name, language):
    rules = variants.get(name)
    moves = tuple(rules._every_move())
    assert tuple(rules.parse_move(describe_move(m, language=language)) for m in moves) == moves


def test_a_refusal_is_data_for_a_client_with_words_of_its_own():
    state = variants.get("french-4").deal(seed=7)
    with pytest.raises(IllegalMoveError) as caught:
        play_all(state, ["pass", "garde-sans", "pass", "pass", "no-slam", "H8", "S10"])
    data = json.loads(json.dumps(caught.value.to_data()))
    assert (data["move"], data["reason"]) == ("S10", "must-follow-suit")
    assert data["params"] == {"suit": str(tarot.Suit.HEARTS)}


@pytest.mark.parametrize("naming", [None, "french"])
@pytest.mark.parametrize("name", ["french-5", "troccas", "slovenian-4", "cego", "tarto-2"])
def test_the_terminal_takes_the_moves_as_it_shows_them(name, naming):
    rules, rng = variants.get(name), Random(1)
    words, state = MoveText(rules, naming, "fr"), rules.deal(seed=3)
    while moves := state.legal_moves():
        shown = words.label(state.view(state.turn), move := rng.choice(moves))
        assert not re.match("call|discard|show|table|stack|take", shown)
        typed, state = play_line(state, shown, moves, words), state.play(move)
        assert typed == state


def test_the_terminals_commands_are_translated(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("Marque\nenregistrer a.json\nquitter\nprise\n"))
    assert cli.main(["play", "--language", "fr", "--seed", "7", "--bots", "random"]) == 0
    output = capsys.readouterr().out
    assert "Vous : 0" in output
    assert "Votre choix" not in output
    assert cli.main(["replay", "a.json", "--language", "fr"]) == 0
    assert "place 0 Vous" in capsys.readouterr().out


def test_tarto_names_its_winner():
    (state,) = simulation.random_deals(variants.get("tarto-2"), 1, 1)
    (winner,), players = state.winners, ["Ana", "Béa"]
    assert state.result == f"seat {winner} won"
    assert f"{players[winner]} won;" in state.view(0).events()[-1].describe(players=players)


def test_a_language_alone_names_the_cards_of_a_picture():
    view = variants.get("french-4").deal(seed=7).view(0)
    assert " de pique</title>" in svg.table(view, language="fr")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["replay", RECORD], "40 points sur 91, pour 41 à faire avec 2 bouts."),
        (["solve", "--record", RECORD], "Meilleur jeu"),
        (["simulate", "--seed", "7", "--deals", "3"], "3 donnes de french-4"),
        (["duel", "heuristic", "random", "--deals", "2"], "points par donne (intervalle à 95 %"),
        (["duel", "heuristic", "random", "learned", "--deals", "1"], "sur 1 donne"),
    ],
)
def test_a_command_takes_a_language(command, words, capsys):
    assert cli.main([*command, "--language", "fr"]) == 0
    output = capsys.readouterr().out
    assert words in output
    assert "seat" not in output.lower()
    with pytest.raises(SystemExit, match="2"):
        cli.main([*command, "--language", "xx"])
    assert "choose from en, fr" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["french-4", "cego", "koenigrufen", "ottocento"])
def test_passe_is_understood_wherever_one_can_pass(name):
    assert variants.get(name).parse_move("Passe") is PASS
