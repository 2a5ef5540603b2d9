"""Why a move was refused. Told from the mover's own view, so that it gives nothing away."""

from tarot.cards import Card
from tarot.errors import IllegalMoveError
from tarot.games.tarto.actions import End, Stack, Table
from tarot.games.tarto.moves import MAJORS, targets
from tarot.games.tarto.view import View


def refuse(view: View, move: object) -> IllegalMoveError:
    """Return the error for *move*, which is not legal for the seat that has *view*."""
    return IllegalMoveError(move, *_explain(view, move))


def _explain(view: View, move: object) -> tuple[str, str]:
    if not isinstance(move, Table | Stack | End):
        return "not-a-move", f"this {type(move).__name__} is not a move of Tarto{_hint(move)}"
    if view.turn is None or isinstance(move, End):  # Nothing else stops a turn from ending.
        return "game-over", "the game is over"
    if move.card not in view.hand:
        return "not-in-hand", "you do not hold that card"
    if isinstance(move, Table):
        return "not-a-major", f"only a major starts a stack; {_places(view, move.card)}"
    if move.card in MAJORS:
        return "not-a-minor", f"a major starts a stack of its own, as in 'table {move.card}'"
    if move.onto not in MAJORS:
        return "not-a-major", f"a stack goes by its major; {_places(view, move.card)}"
    if move.onto not in targets(move.card, view.rules):
        major = view.rules.attribution(move.onto)
        return "no-match", f"{move.onto} stands for {major}; {_places(view, move.card)}"
    return "not-tabled", f"{move.onto} must be tabled before anything is stacked on it"


def _hint(move: object) -> str:
    if isinstance(move, Card):
        return "; a card is played with Table(card) or Stack(card, onto)"
    return "; rules.parse_move reads text" if isinstance(move, str) else ""


def _places(view: View, minor: Card) -> str:
    majors = " or ".join(map(str, targets(minor, view.rules)))
    return f"{minor} ({view.rules.attribution(minor)}) goes on {majors}"
