"""What the bids, the call, the discard and the announcements tell of the hidden cards."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tarot.cards import CardSet
from tarot.games.koenigrufen import duties, moves
from tarot.games.koenigrufen.actions import FOURTH_KING, Forehand
from tarot.games.koenigrufen.contracts import BIRD_OF, BIRDS, Contract
from tarot.games.koenigrufen.options import PACK, PLAYERS
from tarot.games.koenigrufen.playing import announced_cards
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.packs import KINGS, TRUMPS_AND_FOOL

if TYPE_CHECKING:
    from tarot.games.koenigrufen.view import View


def learn(view: "View", known: Knowledge) -> None:
    """Add to *known* what *view* tells beyond following suit."""
    _from_bids(view, known)
    if view.contract is None or view.taker is None:
        return
    _from_call(view, known, view.taker)
    face_down = moves.face_down(view.contract)
    known.bar(known.discard(view.taker), PACK.cards - face_down)
    if view.discards[view.taker] - face_down:
        known.bar(view.taker, face_down)
    for pledge in view.pledges:
        if pledge.bonus in BIRD_OF:
            known.confine(CardSet([BIRD_OF[pledge.bonus]]), pledge.seat)
    _from_duties(view, known)


def _besserrufers(view: "View") -> Iterator[int]:
    highest = None
    for seat, move in view.history:
        if isinstance(move, Contract):
            highest = move
        elif move is not Forehand.HOLD:
            continue
        if highest is Contract.BESSERRUFER:
            yield seat


def _from_bids(view: "View", known: Knowledge) -> None:
    """Whoever bid or held a Besserrufer was dealt a bird."""
    birds = BIRDS - CardSet(filter(None, view.talon))
    for seat in set(_besserrufers(view)):
        gone = known.gone[seat]
        if view.contract is Contract.BESSERRUFER:
            gone -= view.discards[seat]  # He has to keep one.
        # In a Farbendreier it may lie in the discard, and one limit cannot span two places.
        buried = view.contract is Contract.FARBENDREIER and known.sizes[known.discard(seat)]
        if not (gone & birds or buried):
            known.limit(seat, birds, 1, len(birds))


def _from_call(view: "View", known: Knowledge, taker: int) -> None:
    places = [known.talon if seat is None else seat for seat in view.suspects]
    fourth = (taker, FOURTH_KING) in view.history
    if view.called is not None:
        if view.called not in view.talon:
            known.confine(CardSet([view.called]), *places)
        if fourth:
            known.dealt(taker, KINGS - {view.called})
    elif fourth:
        held = len(KINGS - known.gone[taker]) - 1
        known.confine(KINGS, taker, *places)
        known.limit(taker, KINGS, held, held)


def _from_duties(view: "View", known: Knowledge) -> None:
    """Whoever won a trick too early with an announced card had no free card to play."""
    announced = announced_cards(view.pledges, view.called)
    cards = [card for _, card in view.plays]
    talon = list(zip(view.talon, view.drawn_by, strict=True))
    for index, (seat, card) in enumerate(view.plays):
        number, place = divmod(index, PLAYERS)
        if card not in announced or card not in (waiting := duties.early(announced, number + 1)):
            continue
        # He may have held more than this seat has seen, so this is the most that he had to fear.
        live = PACK.cards - CardSet(cards[:index]) - known.gone[seat]
        live -= announced_cards((each for each in view.pledges if each.seat == seat), view.called)
        if view.contract is not None and view.contract.draws:
            live -= CardSet([each for each, by in talon if each and by in (None, seat)])
        for discard in view.discards:
            live -= discard
        if duties.sure_to_win(card, cards[index - place : index], live):
            suit = TRUMPS_AND_FOOL if card.suit is None else PACK.cards.of_suit(card.suit)
            known.bar(seat, suit - waiting)
