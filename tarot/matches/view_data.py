"""What a player is sent of a match: its types, and the JSON Schema made from them."""

import copy
import types
import typing
from typing import Final, Literal, NotRequired, TypedDict

from tarot._engine.schema import DRAFT, key_description
from tarot._engine.view_data import ViewData
from tarot._support import json_data
from tarot._support.json_data import Json, JsonObject


class StandingData(TypedDict):
    """A player's place in the match."""

    rank: int
    """From 1. Players who tie share a rank."""
    name: str
    """The player."""
    score: int
    """The player's total."""


class DealData(TypedDict):
    """One deal of the match."""

    seats: list[str]
    """The players' names, by seat."""
    view: ViewData
    """What this player knows of the deal."""


class MatchData(TypedDict):
    """All that one player may know of a match."""

    format: Literal["tarot-match-view"]
    """What kind of document this is."""
    version: Literal[1]
    """The version of its format."""
    deals: int
    """The agreed number of deals; 1,000,000 if only a target was agreed."""
    deals_left: int
    """How many more deals can be played, the one in progress included."""
    deals_played: int
    """How many deals are finished, not counting void ones."""
    target: NotRequired[int]
    """The total that ends the match. The key is absent if there is none."""
    players: list[str]
    """Everyone's name, in playing order."""
    teams: list[list[str]]
    """The players who score together all match."""
    dealer: str | None
    """Who dealt the deal in progress; null at the end."""
    sitting_out: list[str]
    """Who has no seat in the deal in progress."""
    turn: str | None
    """The player to move; null at the end."""
    over: bool
    """Whether the match is over."""
    ended_early: bool
    """Whether it was ended before its last deal or its target."""
    winners: list[str]
    """Who has the highest total at the end; empty until then."""
    standings: list[StandingData]
    """The players, highest total first."""
    radelci: dict[str, int]
    """How many radelci each player holds; empty outside Slovenian Tarok."""
    settlement: dict[str, int]
    """What the end of the match adds to each total; zeros until then."""
    notes: list[str]
    """Sentences on what is carried over, and on what it costs at the end."""
    last: DealData | None
    """The latest finished deal; null if there is none."""
    current: DealData | None
    """The deal in progress; null at the end."""
    takebacks: bool
    """Whether an undo may go back past other players' moves and cards seen."""


_PLAIN: Final[dict[object, str]] = {
    int: "integer",
    bool: "boolean",
    str: "string",
    types.NoneType: "null",
}
_DEFINED: Final[dict[object, str]] = {
    ViewData: "View",
    DealData: "MatchDeal",
    StandingData: "Standing",
}


def schema(of_views: JsonObject | None) -> JsonObject:
    """Return the schema of :class:`MatchData`, given that of the variant's views, if it has one."""
    view = copy.deepcopy(of_views or {"description": "The data of a view.", "type": "object"})
    view.pop("$schema", None)
    definitions = json_data.read_object(view.pop("definitions", {}), "definitions")
    definitions |= {"View": view, "MatchDeal": _object(DealData), "Standing": _object(StandingData)}
    return {
        "$schema": DRAFT,
        "title": "MatchView",
        **_object(MatchData),
        "definitions": definitions,
    }


def _object(kind: type) -> JsonObject:
    properties: dict[str, Json] = {}
    for key, annotation in typing.get_type_hints(kind).items():
        # In draft 7, a "$ref" cannot stand beside a description.
        of_key = {"allOf": [_of(annotation)]} if annotation in _DEFINED else _of(annotation)
        properties[key] = {"description": key_description(kind, key), **of_key}
    return {
        "description": kind.__doc__,
        "type": "object",
        "properties": properties,
        "required": [key for key in properties if key != "target"],
    }


def _of(annotation: object) -> JsonObject:
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation in _DEFINED:
        return {"$ref": f"#/definitions/{_DEFINED[annotation]}"}
    if origin is Literal:
        return {"const": parts[0]}
    if origin is list:
        return {"type": "array", "items": _of(parts[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": _of(parts[1])}
    if origin is not None:
        return {"anyOf": [_of(part) for part in parts]}
    return {"type": _PLAIN[annotation]}
