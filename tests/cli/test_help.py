import os
import re
import subprocess
import sys

import pytest

from tarot import cli

LIST_THE_COMMANDS = """
import contextlib, sys
from tarot import cli
with contextlib.suppress(SystemExit):
    cli.main(["--help"])
print([name for name in sys.modules if name.startswith(("tarot.cli.", "tarot.games"))])
"""


def test_the_list_of_commands_loads_none_of_them():
    output = subprocess.check_output([sys.executable, "-c", LIST_THE_COMMANDS], text=True)
    assert all(f"    {name} " in output for name in cli._COMMANDS)
    assert output.endswith("[]\n")


def exits(capsys, command):
    with pytest.raises(SystemExit) as caught:
        cli.main(command.split())
    return caught.value.code, " ".join("".join(capsys.readouterr()).split())


@pytest.mark.parametrize("command", ["", *cli._COMMANDS])
def test_help_speaks_french_and_then_english_again(capsys, command):
    _, english = before = exits(capsys, f"{command} --help")
    status, french = exits(capsys, f"{command} --help --language fr")
    assert (status, french.startswith("utilisation : tarot")) == (0, True)
    assert not re.findall(r"\b(?:the|default|of|FILE|NAME)\b", french)
    assert set(re.findall(r"--[a-z]+ ", french)) == set(re.findall(r"--[a-z]+ ", english))
    assert exits(capsys, f"{command} --help") == before
    assert os.environ.get("LANGUAGE") != "fr"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("--language fr", "arguments obligatoires manquants : COMMANDE"),
        ("--language=fr_CA bridge", "choix non valable : 'bridge'"),
        ("--language fr replay", "arguments obligatoires manquants : FICHIER"),
        ("duel random --deals none --lang fr", "un nombre entier à partir de 1 est attendu"),
        ("duel random --time-limit soon --language fr", "'soon' n'est pas une valeur valable"),
        ("draw --naming marseille --loud", "arguments inconnus : --loud"),
        ("replay x --naming marseille --loud", "unrecognized arguments: --loud"),
        ("draw --language it --loud", "unrecognized arguments: --loud"),
    ],
)
def test_a_usage_error_is_in_the_language_of_the_command(capsys, command, words):
    status, text = exits(capsys, command)
    assert (status, words in text) == (2, True), text


def test_the_language_may_come_before_the_command(capsys):
    assert cli.main(["--language", "fr", "simulate", "--deals", "3", "--show", "4"]) == 2
    assert "il n'y a pas de donne 4" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play --variant cago", "jeu 'cago' introuvable : vouliez-vous dire 'cego' ? choisissez"),
        ("replay nowhere.txt", "nowhere.txt : fichier ou dossier introuvable"),
        ("draw --open a.json --majors", "--majors ne va pas avec --open"),
        ("duel clever", "robot 'clever' introuvable : choisissez parmi random"),
        ("simulate --option misere=yes", "'yes' introuvable : choisissez parmi none, each-pays"),
    ],
)
def test_an_error_is_told_in_french(capsys, command, words):
    assert cli.main([*command.split(), "--language", "fr"]) == 2
    assert words in capsys.readouterr().err
