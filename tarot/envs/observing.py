"""Observations: functions of a view alone, so that a policy can play outside an environment."""

import functools
from collections.abc import Hashable
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from tarot import variants
from tarot.envs.encoding import (
    Encoding,
    OutsideEncoding,
    TartoEncoding,
    french_encoding,
    trick_encoding,
)
from tarot.envs.fields import Layout
from tarot.errors import wrong_type
from tarot.game import Variant, View, check_rules
from tarot.games import french, tarto
from tarot.tricks.game import TrickRules


class Observation(TypedDict):
    """What an agent is given: a plain dictionary of two new arrays."""

    observation: NDArray[np.float32]
    """The view, flat, as :func:`layout` describes."""
    action_mask: NDArray[np.int8]
    """1 for each legal move, in the order of ``rules.all_moves()``. All 0 out of turn."""


def layout(rules: str | Variant) -> Layout:
    """Return the fields of the observation array under *rules*, or a variant's name.

    >>> layout("french-4").slices["hand"]
    slice(15, 93, None)
    """
    return encoding(resolve(rules)).layout


def observe(view: View) -> Observation:
    """Return *view* as an environment would show it, with seats counted from the observer's.

    A spectator counts from seat 0.

    >>> from tarot import variants
    >>> observe(variants.get("french-4").deal(seed=7).view(0))["action_mask"][:7]
    array([1, 1, 1, 1, 1, 0, 0], dtype=int8)
    """
    if isinstance(view, type) or not all(hasattr(view, name) for name in ("seat", "rules", "hand")):
        raise wrong_type("view", "a View, from state.view(seat)", view)
    own = encoding(view.rules)
    return {"observation": own.encode(view), "action_mask": own.mask(view.legal_moves())}


def resolve(rules: str | Variant) -> Variant:
    """Return the rules given or named."""
    variant = variants.get(rules) if isinstance(rules, str) else rules
    check_rules(variant)
    return variant


def encoding(rules: Any) -> Encoding:
    """Return how the views under *rules* become numbers."""
    # Another package's rules need not be hashable.
    return _encoding(rules) if isinstance(rules, Hashable) else OutsideEncoding(rules)


@functools.lru_cache(maxsize=64)
def _encoding(rules: Any) -> Encoding:
    if isinstance(rules, french.Rules):
        return french_encoding(rules)
    if isinstance(rules, tarto.Rules):
        return TartoEncoding(rules)
    return trick_encoding(rules) if isinstance(rules, TrickRules) else OutsideEncoding(rules)
