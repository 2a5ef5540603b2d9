"""Observations: functions of a view alone, so that a policy can play outside an environment."""

import functools
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from tarot import variants
from tarot.envs import french as french_fields
from tarot.envs import tarto as tarto_fields
from tarot.envs.fields import Layout
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import Variant, View, check_rules
from tarot.games import french, tarto


class Observation(TypedDict):
    """What an agent is given: a plain dictionary of two new arrays."""

    observation: NDArray[np.float32]
    """The view, flat, as :func:`layout` describes."""
    action_mask: NDArray[np.int8]
    """1 for each legal move, in the order of ``rules.all_moves()``. All 0 out of turn."""


def layout(rules: str | Variant[Any]) -> Layout:
    """Return the fields of the observation array under *rules*, or a variant's name.

    >>> layout("french-4").slices["hand"]
    slice(15, 93, None)
    """
    return _layout(resolve(rules))


def observe(view: View[Any]) -> Observation:
    """Return *view* as an environment would show it, with seats counted from the observer's.

    A spectator counts from seat 0.

    >>> from tarot import variants
    >>> observe(variants.get("french-4").deal(seed=7).view(0))["action_mask"][:7]
    array([1, 1, 1, 1, 1, 0, 0], dtype=int8)
    """
    if not isinstance(view, french.View | tarto.View):
        raise wrong_type("view", "a view of French Tarot or Tarto, from state.view(seat)", view)
    fields, actions = _layout(view.rules), _actions(view.rules)
    array = np.zeros(fields.size, np.float32)
    if isinstance(view, french.View):
        french_fields.fill(fields.split(array), view)
    else:
        tarto_fields.fill(fields.split(array), view)
    mask = np.zeros(len(actions), np.int8)
    for move in view.legal_moves():
        mask[actions[move]] = 1
    return {"observation": array, "action_mask": mask}


def resolve(rules: str | Variant[Any]) -> french.Rules | tarto.Rules:
    """Return the rules given or named, if their views can be observed."""
    variant = variants.get(rules) if isinstance(rules, str) else rules
    if not isinstance(variant, french.Rules | tarto.Rules):
        check_rules(variant)
        raise InvalidValueError(f"{variant.name} has no environment: French Tarot and Tarto do")
    return variant


@functools.lru_cache(maxsize=64)
def _layout(rules: french.Rules | tarto.Rules) -> Layout:
    if isinstance(rules, french.Rules):
        return french_fields.layout(rules)
    return tarto_fields.layout(rules)


@functools.lru_cache(maxsize=64)
def _actions(rules: french.Rules | tarto.Rules) -> dict[object, int]:
    return {move: action for action, move in enumerate(rules.all_moves())}
