"""The JSON Schema of what a player is sent of a match."""

import copy
from typing import Any, Final

from tarot._engine.schema import DRAFT

_NUMBER: Final = {"type": "integer"}
_FLAG: Final = {"type": "boolean"}
_NAME: Final = {"type": "string"}
_NAME_OR_NULL: Final = {"type": ["string", "null"]}
_NAMES: Final = {"type": "array", "items": _NAME}
_BY_NAME: Final = {"type": "object", "additionalProperties": _NUMBER}
_DEAL: Final = {"anyOf": [{"$ref": "#/definitions/MatchDeal"}, {"type": "null"}]}

_Keys = dict[str, tuple[dict[str, Any], str]]


def _object(description: str, keys: _Keys) -> dict[str, Any]:
    properties = {key: {"description": text, **kind} for key, (kind, text) in keys.items()}
    required = [key for key in keys if key != "target"]
    return {
        "description": description,
        "type": "object",
        "properties": properties,
        "required": required,
    }


_STANDING: Final[_Keys] = {
    "rank": (_NUMBER, "From 1. Players who tie share a rank."),
    "name": (_NAME, "The player."),
    "score": (_NUMBER, "His total."),
}
_SEATED: Final[_Keys] = {
    "seats": (_NAMES, "The players' names, by seat."),
    "view": ({"allOf": [{"$ref": "#/definitions/View"}]}, "What this player knows of the deal."),
}
_MATCH: Final[_Keys] = {
    "format": ({"const": "tarot-match-view"}, "What kind of document this is."),
    "version": ({"const": 1}, "The version of its format."),
    "deals": (_NUMBER, "The agreed number of deals; 1,000,000 if only a target was agreed."),
    "deals_left": (_NUMBER, "How many more can be played, the one in progress included."),
    "deals_played": (_NUMBER, "How many are finished, not counting void ones."),
    "target": (_NUMBER, "The total that ends the match. The key is absent if there is none."),
    "players": (_NAMES, "Everyone's name, in playing order."),
    "teams": ({"type": "array", "items": _NAMES}, "The players who score together all match."),
    "dealer": (_NAME_OR_NULL, "Who dealt the deal in progress; null at the end."),
    "sitting_out": (_NAMES, "Who has no seat in the deal in progress."),
    "turn": (_NAME_OR_NULL, "The player to move; null at the end."),
    "over": (_FLAG, "Whether the match is over."),
    "ended_early": (_FLAG, "Whether it was ended before its last deal or its target."),
    "winners": (_NAMES, "Who has the highest total at the end; empty until then."),
    "standings": (
        {"type": "array", "items": {"$ref": "#/definitions/Standing"}},
        "The players, highest total first.",
    ),
    "radelci": (_BY_NAME, "How many radelci each player holds; empty outside Slovenian Tarok."),
    "settlement": (_BY_NAME, "What the end of the match adds to each total; zeros until then."),
    "notes": (_NAMES, "Sentences on what is carried over, and on what it costs at the end."),
    "last": (_DEAL, "The latest finished deal; null if there is none."),
    "current": (_DEAL, "The deal in progress; null at the end."),
    "takebacks": (_FLAG, "Whether an undo may cross other players' moves and cards seen."),
}


def of_matches(view: dict[str, Any] | None) -> dict[str, Any]:
    """Return the schema of ``match.view_data()``, given that of the variant's views, if any."""
    view = dict(view or {"description": "The data of a view.", "type": "object"})
    view.pop("$schema", None)
    definitions = view.pop("definitions", {}) | {
        "View": view,
        "MatchDeal": _object("One deal of the match.", _SEATED),
        "Standing": _object("A player's place in the match.", _STANDING),
    }
    body = _object("All that one player may know of a match.", _MATCH)
    schema = {"$schema": DRAFT, "title": "MatchView", **body, "definitions": definitions}
    return copy.deepcopy(schema)
