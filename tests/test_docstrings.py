import doctest
import importlib.util
import pkgutil

import pytest

import tarot

MODULES = [info.name for info in pkgutil.walk_packages(tarot.__path__, "tarot.")]
if not importlib.util.find_spec("pyspiel"):  # `nox -s pythons` leaves OpenSpiel out.
    MODULES.remove("tarot.openspiel")
WITH_EXAMPLES = [
    test
    for name in MODULES
    for test in doctest.DocTestFinder().find(importlib.import_module(name))
    if test.examples
]


@pytest.mark.parametrize("test", WITH_EXAMPLES, ids=lambda test: test.name)
def test_the_example_in_a_docstring_runs_as_shown(test):
    assert doctest.DocTestRunner().run(test).failed == 0
