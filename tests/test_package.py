import importlib
import pickle
import pkgutil
import subprocess
import sys
from importlib import resources

import pytest

import tarot
from tarot.testing import BrokenLawError


def test_importing_tarot_loads_no_game():
    code = "import sys, tarot; print(*[m for m in sys.modules if m.startswith('tarot.games')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_a_module_is_loaded_on_first_use():
    code = "import tarot; print(tarot.variants.get('cego').name, hasattr(tarot, 'varaints'))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "cego False\n"


def test_the_package_is_marked_as_typed():
    assert resources.files("tarot").joinpath("py.typed").is_file()


def test_every_exported_name_exists():
    for info in pkgutil.walk_packages(tarot.__path__, "tarot."):
        module = importlib.import_module(info.name)
        assert [name for name in getattr(module, "__all__", ()) if not hasattr(module, name)] == []


@pytest.mark.parametrize(
    "error",
    [
        tarot.IllegalMoveError(tarot.Card.TRUMP_3, "must-overtrump", "you must beat T9"),
        tarot.BudgetError("the solver tried 10 cards"),
        tarot.FormatError("no such card", "line 3", "deal.txt"),
        tarot.MissingFileError("no such file", "", "deal.txt"),
        BrokenLawError("secrecy", "a leak", "seed 1"),
    ],
)
def test_an_error_crosses_processes_whole(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
