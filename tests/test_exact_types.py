"""The declared types of reasons, views' data and events' data are true of the values."""

import ast
import json
import pickle
import types
import typing
from enum import StrEnum
from pathlib import Path

import pytest

import tarot
from tarot import Card, IllegalMoveError, Reason, ViewData, events, simulation, variants

GAMES = (
    *("french-5", "tarto-2", "scarto", "slovenian-4", "koenigrufen", "hungarian", "troccas"),
    *("cego", "taroky", "troggu-4", "ottocento", "sicilian", "mitigati"),
)
STATE = variants.get("french-4").deal(seed=7)


def fits(value, kind):
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        keys = typing.get_type_hints(kind, localns={"Json": object})
        return (
            isinstance(value, dict)
            and kind.__required_keys__ <= value.keys() <= keys.keys()
            and all(fits(item, keys[key]) for key, item in value.items())
        )
    if origin in (types.UnionType, typing.Union):
        return any(fits(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list) and all(fits(item, parts[0]) for item in value)
    return value in parts if origin is typing.Literal else isinstance(value, origin or kind)


@pytest.mark.parametrize("name", GAMES)
def test_data_has_its_declared_keys_and_types(name):
    rules = variants.get(name)
    end = next(state for state in simulation.random_deals(rules, 9, 7) if not state.void)
    for view in (rules.deal(seed=7).view(0), end.view(0)):
        assert fits(json.loads(json.dumps(view.to_data())), ViewData)
    assert [e for e in end.view(0).events() if not fits(e.to_data(), events.EventData)] == []


def test_every_reason_in_the_source_is_a_member():
    places = {"Refusal": 0, "because": 0, "IllegalMoveError": 1}
    found = set()
    for path in Path(tarot.__file__).parent.rglob("*.py"):
        if any(f"{name}(" in (source := path.read_text("utf-8")) for name in places):
            for call in ast.walk(ast.parse(source)):
                name = ast.unparse(call.func).split(".")[-1] if isinstance(call, ast.Call) else ""
                if name in places and isinstance(code := call.args[places[name]], ast.Constant):
                    found.add(code.value)
    assert "must-trump" in found
    assert found - set(Reason) == set()


def test_a_reason_is_a_member_that_acts_as_its_string():
    with pytest.raises(IllegalMoveError) as caught:
        STATE.play(Card.EXCUSE)
    reason = pickle.loads(pickle.dumps(caught.value)).reason
    assert isinstance(reason, StrEnum)
    assert (reason, repr(reason), f"{reason}") == ("wrong-phase", "'wrong-phase'", "wrong-phase")
    assert type(caught.value.to_data()["reason"]) is str
    assert IllegalMoveError("x", "of-another-package", "why").reason == "of-another-package"


@pytest.mark.parametrize("name", ["french-4", "tarto-2"])
@pytest.mark.parametrize("wrong", ["pass", 3, None, b"pass"])
def test_a_move_of_the_wrong_type_is_told_how_to_give_text(name, wrong):
    state = variants.get(name).deal(seed=7)
    view = state.view(state.turn)
    for call in (state.play, view.label, view.moves_with):
        with pytest.raises(tarot.TarotError, match=r"parse(_move)? reads text"):
            call(wrong)
