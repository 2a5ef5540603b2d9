"""The first promise: a program written against a release keeps working."""

import importlib
import re
from pathlib import Path

import api
import pytest

RECORDED = set(Path(__file__).with_name("api.txt").read_text("utf-8").splitlines())


@pytest.fixture(scope="module")
def current():
    return set(api.lines())


def test_nothing_public_has_gone_or_changed(current):
    """A signature that has gained optional arguments keeps its old line, beside the new one."""
    gone = [old for old in RECORDED - current if not any(widens(new, old) for new in current)]
    assert sorted(gone) == []


def widens(new, old):
    """Say whether the signature *new* is *old* with more defaults, or optional arguments added."""
    (name, _, now), (old_name, _, before) = new.partition("("), old.partition("(")
    if name != old_name or not (now and before):
        return False
    now, before = (
        re.findall(r"[*\w]+(?:=(?:\([^()]*\)|[^,()]+))?", text) for text in (now, before)
    )
    kept = [was in (has, has.partition("=")[0]) for has, was in zip(now, before, strict=False)]
    added = now[len(before) :]
    return len(kept) == len(before) and all(kept) and all("=" in p or p == "*" for p in added)


@pytest.mark.parametrize(
    ("new", "widened"),
    [
        ("f(a, b=1, *, c=None)", True),
        ("f(a, b=1, *, c=(1, 2), d='x')", True),
        ("f(a, b=1, c=None)", True),
        ("f(a=None, b=1)", True),
        ("f(a, c=None, b=1)", False),
        ("f(a, b)", False),
        ("f(a)", False),
        ("f(a, b=1, *, c)", False),
        ("f(a, b=12, *, c=None)", False),
        ("f(a, *, b=1)", False),
    ],
)
def test_only_optional_arguments_widen_a_signature(new, widened):
    assert widens(new, "f(a, b=1)") is widened


def test_nothing_has_become_public_by_accident(current):
    """To record an addition: PYTHONPATH=tests/support python -m api"""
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
