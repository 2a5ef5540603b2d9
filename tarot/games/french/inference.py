"""What the call, the discard and the declarations tell of the hidden cards."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, final

import attrs

from tarot.cards import TRUMPS, Card, CardSet
from tarot.games.french import moves
from tarot.games.french.moves import OUDLERS, PLAIN_DISCARDS
from tarot.games.french.options import Handful, Misere, Options
from tarot.tricks.packs import KINGS, TRUMPS_AND_FOOL

if TYPE_CHECKING:
    from tarot.tricks.knowledge import Knowledge
    from tarot.tricks.protocols import TrickView


@final
@attrs.frozen
class ShownHandful:
    """A handful that has been declared."""

    seat: int
    handful: Handful
    cards: CardSet
    """The cards shown so far."""


def learn(
    view: "TrickView[Any]",
    rules: Options,
    taker: int | None,
    called: Card | None,
    handfuls: Iterable[ShownHandful],
    known: "Knowledge",
) -> None:
    """Add to *known* what *view* tells beyond the play of the cards."""
    if taker is None:
        return
    if called is not None:
        known.confine(moves.shown_by_call(called, rules), taker, known.discard(taker))
    _from_discard(view, rules, taker, known)
    for handful in handfuls:
        _from_handful(view, rules, handful, known)
    for seat, move in view.history:
        if type(move) is Misere:
            known.bar(seat, moves.MISERE_LACKS[move])


def _from_discard(view: "TrickView[Any]", rules: Options, taker: int, known: "Knowledge") -> None:
    known.bar(known.discard(taker), KINGS | OUDLERS | moves.face_up(TRUMPS, rules))
    # A forced trump shows that every plain card of his is going into the discard.
    if moves.face_up(view.discards[taker], rules):
        left = rules.dog_size - known.sizes[known.discard(taker)] - len(view.discards[taker])
        if left:
            known.limit([taker], PLAIN_DISCARDS, 0, left)
        else:
            known.bar(taker, PLAIN_DISCARDS)


def _from_handful(
    view: "TrickView[Any]", rules: Options, declared: ShownHandful, known: "Knowledge"
) -> None:
    seat, shown, size = declared.seat, declared.cards, rules.handful_size(declared.handful)
    forced = moves.face_up(view.discards[seat], rules)
    known.confine(shown, seat)
    # The Excuse or a discarded trump shows that no trump stays hidden.
    shows_all = Card.EXCUSE in shown or bool(shown & forced)
    if len(shown) < size:
        most = size - len(shown & forced) if shows_all else len(TRUMPS_AND_FOOL)
        known.limit([seat], TRUMPS_AND_FOOL, size - len(forced), most)
    elif shows_all:
        known.bar(seat, TRUMPS_AND_FOOL - shown)
