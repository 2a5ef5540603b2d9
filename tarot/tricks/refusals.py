"""Why a move was refused. Told from the mover's own view, so that it gives nothing away."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from tarot.cards import Card
from tarot.errors import IllegalMoveError
from tarot.tricks.packs import TRUMPS_AND_FOOL
from tarot.tricks.play import following
from tarot.tricks.types import Discard, Phase, is_move

if TYPE_CHECKING:
    from tarot.tricks.state import ViewT
    from tarot.tricks.view import TrickView

# A stable code, and the rule in a sentence.
Refusal: TypeAlias = tuple[str, str]
# For each phase, the kinds of move that it takes, and the end of "it is time to ...".
Awaited: TypeAlias = Mapping[Phase, tuple[tuple[type, ...], str]]


def refuse(
    view: "ViewT", move: object, awaited: Awaited, explain: "Callable[[ViewT, Any], Refusal]"
) -> IllegalMoveError:
    """Return the error for *move*. The game has to *explain* only what its own rules forbid."""
    return IllegalMoveError(move, *(_common(view, move, awaited) or explain(view, move)))


def _common(view: "TrickView[Any, Any, Any]", move: object, awaited: Awaited) -> Refusal | None:
    vocabulary = view.rules._VOCABULARY
    if not is_move(move) or move not in vocabulary:
        hint = "; rules.parse_move reads text" if isinstance(move, str) else ""
        return "not-a-move", f"this {type(move).__name__} is not a move of {vocabulary.game}{hint}"
    if view.turn is None:
        return "game-over", "the deal is over"
    kinds, task = awaited[view.phase]
    if not isinstance(move, kinds):
        return "wrong-phase", f"it is time to {task}"
    card = move.card if isinstance(move, Discard) else move
    if isinstance(card, Card) and card not in view.hand:
        return "not-in-hand", "you do not hold that card"
    if isinstance(move, Card):
        allowed = following(view._play(), view.hand, view.trick)
        if move in allowed:
            return None
        if (suit := next((card.suit for card in allowed - TRUMPS_AND_FOOL), None)) is not None:
            return "must-follow-suit", f"you must follow suit with {suit.name.lower()}"
        return "must-trump", "you must play a trump when trumps are led or you cannot follow suit"
    return None
