"""The registry of variants: the built-in ones, and those that other packages add."""

import functools
import importlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final, Literal, TypeVar, overload

import attrs

from tarot._engine.base import GameRules
from tarot._support import json_data
from tarot.errors import InvalidValueError, unknown_name, wrong_type
from tarot.game import Variant, View, check_rules

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from tarot.games import (
        cego,
        french,
        hungarian,
        koenigrufen,
        mitigati,
        ottocento,
        scarto,
        sicilian,
        slovenian,
        taroky,
        tarto,
        troccas,
        troggu,
    )

__all__ = ["configure", "get", "names", "options", "title", "view_from_data"]

_GROUP: Final = "tarot.variants"

# Each name's package under tarot.games, and the options of its Rules, as a record holds them.
_BUILT_IN: Final[dict[str, tuple[str, dict[str, object]]]] = {
    "french-3": ("french", {"players": 3}),
    "french-4": ("french", {"players": 4}),
    "french-5": ("french", {"players": 5}),
    "tarto-2": ("tarto", {"players": 2}),
    "tarto-3": ("tarto", {"players": 3}),
    "tarto-4": ("tarto", {"players": 4}),
    "tarto-teams": ("tarto", {"players": 4, "teams": "opposite"}),
    "scarto": ("scarto", {}),
    "slovenian-3": ("slovenian", {"players": 3}),
    "slovenian-4": ("slovenian", {"players": 4}),
    "koenigrufen": ("koenigrufen", {}),
    "hungarian": ("hungarian", {}),
    "troccas": ("troccas", {}),
    "cego": ("cego", {}),
    "taroky": ("taroky", {}),
    **{f"troggu-{players}": ("troggu", {"players": players}) for players in range(3, 9)},
    "ottocento": ("ottocento", {}),
    "sicilian": ("sicilian", {}),
    "mitigati": ("mitigati", {}),
}

_VariantT = TypeVar("_VariantT", bound=Variant)


def names() -> tuple[str, ...]:
    """Return the name of every variant, the built-in ones first, without loading any."""
    return (*_BUILT_IN, *sorted(_outside()))


@overload
def get(name: Literal["french-3", "french-4", "french-5"]) -> "french.Rules": ...
@overload
def get(name: Literal["tarto-2", "tarto-3", "tarto-4", "tarto-teams"]) -> "tarto.Rules": ...
@overload
def get(name: Literal["scarto"]) -> "scarto.Rules": ...
@overload
def get(name: Literal["slovenian-3", "slovenian-4"]) -> "slovenian.Rules": ...
@overload
def get(name: Literal["koenigrufen"]) -> "koenigrufen.Rules": ...
@overload
def get(name: Literal["hungarian"]) -> "hungarian.Rules": ...
@overload
def get(name: Literal["troccas"]) -> "troccas.Rules": ...
@overload
def get(name: Literal["cego"]) -> "cego.Rules": ...
@overload
def get(name: Literal["taroky"]) -> "taroky.Rules": ...
@overload
def get(
    name: Literal["troggu-3", "troggu-4", "troggu-5", "troggu-6", "troggu-7", "troggu-8"],
) -> "troggu.Rules": ...
@overload
def get(name: Literal["ottocento"]) -> "ottocento.Rules": ...
@overload
def get(name: Literal["sicilian"]) -> "sicilian.Rules": ...
@overload
def get(name: Literal["mitigati"]) -> "mitigati.Rules": ...
@overload
def get(name: str) -> Variant: ...
def get(name: str) -> Variant:
    """Return the variant called *name*, with its default options.

    >>> get("french-5")
    Rules(players=5)
    """
    if not isinstance(name, str):
        raise wrong_type("a variant's name", "text", name)
    if name in _BUILT_IN:
        return _built_in(name)
    entries = _outside().get(name)
    if entries is None:
        raise unknown_name("variant", name, names())
    return _load(name, entries)


def title(name: str, *, language: str = "en") -> str:
    """Return the title that players know a variant by. An outside variant's title is its *name*.

    >>> from tarot import variants
    >>> variants.title("koenigrufen"), variants.title("french-4", language="fr")
    ('Königrufen', 'Tarot à 4')
    """
    return rules.title(language=language) if isinstance(rules := get(name), GameRules) else name


def options(rules: Variant) -> dict[str, Any]:
    """Return the options of *rules* as JSON values, as a record holds them.

    >>> options(get("french-4"))["last_excuse"]
    'changes-sides'
    """
    check_rules(rules)
    return json_data.to_data(rules) if attrs.has(type(rules)) else {}


def configure(rules: _VariantT, changes: Mapping[str, object]) -> _VariantT:
    """Return *rules* with some options changed, given as :func:`options` gives them.

    >>> configure(get("french-4"), {"multipliers": [1, 2, 4, 5]})
    Rules(players=4, multipliers=(1, 2, 4, 5))
    """
    check_rules(rules)
    if not attrs.has(type(rules)):
        json_data.read_object(changes, "options", optional=())
        return rules
    return json_data.changed(rules, changes, "options")


def view_from_data(data: Mapping[str, object]) -> View:
    """Return the view whose ``to_data`` gave *data*. The key ``variant`` says of which game."""
    name = json_data.read_object(data, "", ["variant"])["variant"]
    with json_data.at("variant"):
        rules = get(json_data.from_data(str, name, ""))
    return rules.view_from_data(data)


@functools.cache
def _built_in(name: str) -> Variant:
    package, chosen = _BUILT_IN[name]
    kind = importlib.import_module(f"tarot.games.{package}").Rules
    rules: Variant = json_data.from_data(kind, chosen, "options")
    return rules


def _outside() -> dict[str, list["EntryPoint"]]:
    from importlib.metadata import entry_points  # Slow to import, and our own games do without.

    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=_GROUP):
        if entry.name not in _BUILT_IN:
            found.setdefault(entry.name, []).append(entry)
    return found


def _load(name: str, entries: list["EntryPoint"]) -> Variant:
    origin, *rivals = sorted({entry.value for entry in entries})
    if rivals:
        raise InvalidValueError(f"{origin} and {rivals[0]} both claim the variant {name!r}")
    try:
        rules = entries[0].load()
        if isinstance(rules, type) or not isinstance(rules, Variant):
            rules = rules()
    except Exception as error:
        raise InvalidValueError(f"the variant {name!r} ({origin}) did not load: {error}") from error
    if not isinstance(rules, Variant) or rules.name != name:
        raise InvalidValueError(f"{origin} does not give a variant whose name is {name!r}")
    return rules
