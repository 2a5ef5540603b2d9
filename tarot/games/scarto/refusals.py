"""Why a move of Scarto was refused."""

from typing import Final

from tarot.cards import Card
from tarot.games.scarto.options import FOOL
from tarot.games.scarto.view import View
from tarot.tricks.packs import KINGS
from tarot.tricks.refusals import Awaited, Refusal
from tarot.tricks.types import Discard, Phase

AWAITED: Final[Awaited] = {
    Phase.DISCARD: ((Discard,), "discard, as in 'discard H2'"),
    Phase.PLAY: ((Card,), "play a card"),
}


def explain(view: View, move: Discard) -> Refusal:
    """Return the rule that forbids a discard: the play has none beyond following suit."""
    if move.card in KINGS:
        return "cannot-discard-king", "a king may never be discarded"
    if move.card is FOOL:
        return "cannot-discard-fool", "the Fool may be discarded only by a dealer with no trump"
    return "cannot-discard-honour", "the Angel and the Bagatto may never be discarded"
