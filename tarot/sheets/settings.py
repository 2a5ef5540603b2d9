"""What a caller can say about a sheet, and how a message asks for it."""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from typing import Any, Final, NamedTuple, TypeAlias, final

import attrs

from tarot._support import json_data
from tarot._support.checks import as_tuple
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.french import Options, Rules
from tarot.games.french.options import check_rules
from tarot.sheets.vocabulary import Column, squash

Stated: TypeAlias = Mapping[str | int, Column]

_LARGEST_BONUS: Final = 1_000_000


@final
@attrs.frozen(kw_only=True, repr=False)
class _WithPetitChelem(Options):
    """The game's options, and a bonus that only scoresheets have."""

    petit_chelem: int = 0


def house_rules(rules: Options | None = None, /, **options: Any) -> Options:
    """Return *rules*, or the federation's, with a club's *options*, given as plain data.

    Beside the :ref:`game's options <french-options>` there is ``petit_chelem``: what a side gains,
    not multiplied, for winning all the tricks but one.

    >>> house_rules(misere="to-winners", misere_value=20)
    Rules(players=4, misere=MiserePayment.TO_WINNERS, misere_value=20)
    """
    check_rules(rules := Rules() if rules is None else rules)
    given = {name: json_data.to_data(value) for name, value in options.items()}
    start = _WithPetitChelem(**_game_options(rules), petit_chelem=petit_chelem_value(rules))
    house = json_data.changed(start, given, "options")
    if not 0 <= house.petit_chelem <= _LARGEST_BONUS:
        raise InvalidValueError(
            f"petit_chelem must be from 0 to {_LARGEST_BONUS:,}, not {quote(house.petit_chelem)}"
        )
    return house if house.petit_chelem else Rules(**_game_options(house))


def _game_options(rules: Options) -> dict[str, Any]:
    return {field.name: getattr(rules, field.name) for field in attrs.fields(Options)}


def petit_chelem_value(rules: Options) -> int:
    """Return what a petit chelem is worth: nothing, in the federation's rules."""
    return rules.petit_chelem if isinstance(rules, _WithPetitChelem) else 0


class Hints(NamedTuple):
    """What the caller has said."""

    rules: Options | None
    columns: Stated
    players: tuple[str, ...]
    running: bool | None
    aliases: Mapping[str, str]


class WherePresent(dict[str | int, Any]):
    """Columns that are stated for several files, of which some may lack them."""


def check_columns(columns: Mapping[Any, Column | str] | None) -> Stated:
    """Return the meanings that the caller gave, by squashed header or by number."""
    if columns is None:
        return {}
    if not isinstance(columns, Mapping) or not all(isinstance(key, str | int) for key in columns):
        raise wrong_type("columns", "a mapping from headers or numbers to meanings", columns)
    stated = {squash(k) if isinstance(k, str) else k: Column(kind) for k, kind in columns.items()}
    return WherePresent(stated) if isinstance(columns, WherePresent) else stated


def check_names(players: Iterable[str]) -> tuple[str, ...]:
    """Return *players*, checked to be names."""
    names = as_tuple(players)
    if not isinstance(names, tuple) or not all(isinstance(name, str) for name in names):
        raise wrong_type("players", "a list of names", players)
    return names


def check_aliases(aliases: Mapping[str, str] | None) -> Mapping[str, str]:
    """Return *aliases*, checked to map names to names."""
    if aliases is None:
        return {}
    if not isinstance(aliases, Mapping) or not all(
        isinstance(name, str) for pair in aliases.items() for name in pair
    ):
        raise wrong_type("aliases", "a mapping from other spellings to players' names", aliases)
    return aliases


def _as_argument(name: str, value: Any) -> str:
    if name == "rules":
        options = ", ".join(f"{option}={each!r}" for option, each in value.items())
        return f"rules=sheets.house_rules({options})"
    return f"{name}={'[...]' if value is None else repr(value)}"


SPELLING: Final[ContextVar[Callable[[str, Any], str]]] = ContextVar(
    "spelling", default=_as_argument
)
"""How an argument is written in a message. The command puts its flags here."""


def argument(name: str, value: Any = None) -> str:
    """Write an argument of :func:`~tarot.sheets.check` as the reader of a message would give it."""
    return SPELLING.get()(name, value)
