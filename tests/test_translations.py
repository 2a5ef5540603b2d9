"""Every catalogue is whole. ``PYTHONPATH=tests/support python -m catalogue`` updates them."""

import gettext
import re
from pathlib import Path

import catalogue
import pytest

import tarot
from tarot import IllegalMoveError, cli, play_all, variants
from tarot.messages import Voice
from tarot.tricks import PASS

LANGUAGES = sorted(path.name for path in catalogue.LOCALE.iterdir())
RECORD = str(Path(__file__).parents[1] / "examples" / "records" / "tarotmag-16.txt")


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}", text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_missing_and_no_placeholder_is_lost(language):
    messages = catalogue.read(language)
    installed = gettext.translation("tarot", Path(tarot.__file__).with_name("locale"), [language])
    for english in catalogue.wanted(deals=2):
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


def test_a_french_move_can_be_typed_as_it_is_told():
    rules = variants.configure(variants.get("french-5"), {"misere": "each-pays"})
    moves = rules.all_moves()
    assert tuple(rules.parse_move(Voice("fr").word(move)) for move in moves) == moves


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["replay", RECORD], "40 points et 2 bouts, pour 41 à faire. Contrat chuté de 1."),
        (["solve", "--record", RECORD], "Meilleur jeu"),
        (["simulate", "--seed", "7", "--deals", "3"], "3 donnes de french-4"),
        (["duel", "heuristic", "random", "--deals", "2"], "points par donne (intervalle à 95 %"),
        (["duel", "heuristic", "random", "search", "--deals", "1"], "sur 1 donne"),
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
