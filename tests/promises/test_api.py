"""The first promise: a program written against a release keeps working."""

import importlib
from pathlib import Path

import api
import pytest

RECORDED = set(Path(__file__).with_name("api.txt").read_text("utf-8").splitlines())


@pytest.fixture(scope="module")
def current():
    return set(api.lines())


def test_nothing_public_has_gone_or_changed(current):
    """A line may be replaced only by one that accepts all that it did."""
    assert sorted(RECORDED - current) == []


def test_nothing_has_become_public_by_accident(current):
    """To record an addition: PYTHONPATH=tests/support python -m api > tests/promises/api.txt"""
    assert sorted(current - RECORDED) == []


@pytest.mark.parametrize("module", api.modules())
def test_every_public_name_is_in_the_reference(module):
    pages = [page.read_text("utf-8") for page in api.MANUAL.glob("*.rst")]
    (page,) = [page for page in pages if module in api.DOCUMENTED.findall(page)]
    if ".. automodule::" not in page:
        shared = importlib.import_module("tarot.tricks").__all__ if ".games." in module else ()
        exported = set(importlib.import_module(module).__all__) - set(shared)
        listed = {line.split()[2].partition("(")[0] for line in page.splitlines() if entry(line)}
        assert exported - listed == set()


def entry(line):
    return line.startswith(".. ") and ":: " in line
