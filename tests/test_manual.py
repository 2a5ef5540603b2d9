"""What the README and the manual say of the product is so."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

import tarot
from tarot import cli

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.stem for path in ROOT.glob("tarot/games/[a-z]*"))


def text(name):
    return (ROOT / name).read_text("utf-8")


def test_the_picture_of_a_reading_is_what_its_command_draws(tmp_path, monkeypatch):
    """If the look has changed, run that command and keep its picture."""
    monkeypatch.chdir(tmp_path)
    (command,) = re.findall("python -m tarot (draw .*)", text("README.md"))
    assert cli.main(shlex.split(command)) == 0
    assert Path("reading.svg").read_text("utf-8") == text("docs/reading.svg")


@pytest.mark.parametrize("name", ["README.md", "README.fr.md", "CHANGELOG.md", "CONTRIBUTING.md"])
def test_no_link_is_dead(name):
    links = re.findall(r"\]\(([^)#]+)", text(name))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_the_description_for_pypi_has_no_link_into_the_checkout():
    description = text(tomllib.loads(text("pyproject.toml"))["project"]["readme"])
    assert not re.findall(r"\]\((?!https://)", description)


def test_the_changelog_starts_with_this_release():
    release = tarot.__version__.partition(".dev")[0]
    assert re.search("^## (.*)", text("CHANGELOG.md"), re.MULTILINE)[1] == release


def test_every_requirement_is_pinned():
    """If one is not, run ``nox -s pins``."""
    project = tomllib.loads(text("pyproject.toml"))
    lists = [project["build-system"]["requires"], project["project"]["dependencies"]]
    lists += [*project["project"]["optional-dependencies"].values()]
    lists += [*project["dependency-groups"].values()]
    names = {re.match(r"[\w-]+", each)[0].lower() for listed in lists for each in listed}
    assert names - set(re.findall(r"^([\w-]+)==", text("pins/tested.txt"), re.MULTILINE)) == set()


@pytest.mark.parametrize("game", GAMES)
def test_each_games_page_explains_its_refusals(game):
    paths = [*ROOT.glob(f"tarot/games/{game}.py"), *ROOT.glob(f"tarot/games/{game}/**/*.py")]
    source = "".join(path.read_text("utf-8") for path in paths)
    reasons = set(re.findall(r'Refusal\(\s*"([a-z-]+)"', source))
    assert bool(reasons) == (game != "troccas")  # It has only the shared refusals.
    pages = text(f"docs/games/{game}.rst") + text("docs/api/tricks.rst")
    explained = set(re.findall(r"^``([a-z-]+)`` +[A-Z].*\.$", pages, re.MULTILINE))
    assert reasons - explained == set()
