"""How each game is told to a score pad. A game's module loads when it is first needed."""

import functools
import importlib
from collections.abc import Hashable
from typing import Any, Final, cast

from tarot import variants
from tarot.errors import InvalidValueError
from tarot.game import Variant, check_rules
from tarot.scorepad.scoring import Scorer

# The module and the class for each family of variants.
_SCORERS: Final = {
    "french": ("french", "French"),
    "koenigrufen": ("koenigrufen", "Koenigrufen"),
    "slovenian": ("slovenian", "Slovenian"),
    "hungarian": ("hungarian", "Hungarian"),
    "taroky": ("taroky", "Taroky"),
    "cego": ("cego", "Cego"),
    "troggu": ("troggu", "Troggu"),
    "sicilian": ("sicilian", "Sicilian"),
    "scarto": ("no_auction", "Scarto"),
    "mitigati": ("no_auction", "Mitigati"),
    "troccas": ("no_auction", "Troccas"),
    "ottocento": ("no_auction", "Ottocento"),
}


def scorer(rules: Variant) -> Scorer[Any]:
    """Return what scores told deals under *rules*, which must be those of one of our trick games.

    >>> from tarot import variants
    >>> dreier = {"contract": "dreier", "taker": 1, "made": True}
    >>> scorer(variants.get("koenigrufen")).score(dreier).scores
    (-4, 12, -4, -4)
    """
    check_rules(rules)
    family = rules.name.partition("-")[0]
    if family not in _SCORERS or not isinstance(rules, type(variants.get(rules.name))):
        raise InvalidValueError(
            f"there is no score pad for {rules.name}, only for {', '.join(_SCORERS)}"
        )
    return _scorer(family, cast("Hashable", rules))


@functools.lru_cache(maxsize=64)
def _scorer(family: str, rules: Hashable) -> Scorer[Any]:
    module, name = _SCORERS[family]
    found: Scorer[Any] = vars(importlib.import_module(f"{__name__}.{module}"))[name](rules)
    return found
