"""Why a move was refused. Told from the mover's own view, so that it gives nothing away."""

from typing import Final

from tarot.cards import TRUMPS, Card
from tarot.errors import IllegalMoveError
from tarot.games.french import moves
from tarot.games.french.actions import Move, Show, Slam
from tarot.games.french.options import Calling, Contract, Handful, Misere
from tarot.games.french.stages import Phase
from tarot.games.french.view import View
from tarot.tricks.types import Call, Discard, Pass

_AWAITED: Final[dict[Phase, tuple[tuple[type, ...], str]]] = {
    Phase.AUCTION: ((Pass, Contract), "bid or pass"),
    Phase.CALL: ((Call,), "call a partner, as in 'call HK'"),
    Phase.DISCARD: ((Discard,), "discard, as in 'discard H2'"),
    Phase.SLAM: ((Slam,), "say 'slam' or 'no-slam'"),
    Phase.PLAY: ((Card, Handful, Misere), "play a card"),
    Phase.SHOW: ((Show,), "finish showing your handful, as in 'show T5'"),
}

_NOT_HELD: Final = ("not-in-hand", "you do not hold that card")


def refuse(view: View, move: object) -> IllegalMoveError:
    """Return the error for *move*, which is not legal for the seat that has *view*."""
    return IllegalMoveError(move, *_explain(view, move))


def _explain(view: View, move: object) -> tuple[str, str]:
    if not isinstance(move, Move):
        hint = "; rules.parse_move reads text" if isinstance(move, str) else ""
        return "not-a-move", f"this {type(move).__name__} is not a move of French Tarot{hint}"
    if view.turn is None:
        return "game-over", "the deal is over"
    if isinstance(move, Contract | Slam | Handful | Misere) and move not in view.rules.all_moves():
        return "not-in-rules", "these rules do not have it"
    kinds, awaited = _AWAITED[view.phase]
    if isinstance(move, kinds):
        match move:
            case Contract():
                highest = [bid for _, bid in view.bids if isinstance(bid, Contract)][-1]
                return "bid-too-low", f"you must bid higher than {highest}, or pass"
            case Call():
                return _call(view)
            case Discard():
                return _discard(view, move.card)
            case Handful() | Misere():
                return _declaration(view, move)
            case Show():
                return _show(view, move.card)
            case Card():
                return _card(view, move)
    return "wrong-phase", f"it is time to {awaited}"


def _call(view: View) -> tuple[str, str]:
    return "cannot-call", {
        Calling.KING_FIRST: "you must call a king; a queen needs all four kings in your hand, "
        "a knight all the queens too, and a jack all the knights too",
        Calling.KING_ONLY: "you must call a king",
        Calling.ANY_CARD: "you must call a suit card",
    }[view.rules.call]


def _discard(view: View, card: Card) -> tuple[str, str]:
    if card not in view.hand:
        return _NOT_HELD
    if card in moves.KINGS:
        return "cannot-discard-king", "a king may never be discarded"
    if card in moves.OUDLERS:
        return "cannot-discard-oudler", "an oudler may never be discarded"
    return "cannot-discard-trump", "a trump may be discarded only for want of other cards"


def _declaration(view: View, move: Handful | Misere) -> tuple[str, str]:
    if view.tricks:
        return "too-late", "it must be declared just before your first card"
    if isinstance(move, Misere):
        if (view.seat, move) in view.miseres:
            return "already-declared", "you have declared it already"
        held = view.hand & moves.MISERE_LACKS[move]
        return "no-misere", f"you hold {held}"
    if any(handful.seat == view.seat for handful in view.handfuls):
        return "already-declared", "you may declare only one handful"
    size = view.rules.handful_size(move)
    return "too-few-trumps", f"it takes {size} trumps, the Excuse counting as one"


def _show(view: View, card: Card) -> tuple[str, str]:
    if card not in moves.TRUMPS_AND_EXCUSE:
        return "not-a-trump", "a handful is made of trumps"
    if card in view.handfuls[-1].cards:
        return "already-shown", "you have shown it already"
    if view.seat == view.taker and card in moves.face_up(view.discard, view.rules):
        return "must-show-hand", "a discarded trump may only make up what your hand lacks"
    if card not in view.hand:
        return _NOT_HELD
    return "excuse-hides-trump", "the Excuse may be shown only if no trump stays hidden"


def _card(view: View, card: Card) -> tuple[str, str]:
    if card not in view.hand:
        return _NOT_HELD
    if not view.trick:
        return "lead-ban", f"of the called suit, only {view.called} may be the opening lead"
    allowed = moves.playable(view.hand, view.trick) - {Card.EXCUSE}
    if (suit := next(iter(allowed)).suit) is not None:
        return "must-follow-suit", f"you must follow suit with {suit.name.lower()}"
    best = view.trick[moves.trick_winner(view.trick)]
    if card in TRUMPS:
        return "must-overtrump", f"you must beat {best} if you can, even your own side's trump"
    return "must-trump", "you must play a trump when trumps are led or you cannot follow suit"
