"""Why a move of Hungarian Tarokk was refused."""

from typing import Final

from tarot.cards import Card, CardSet
from tarot.games.hungarian.actions import Move
from tarot.games.hungarian.announcing import Word, speaker
from tarot.games.hungarian.moves import CALLABLE
from tarot.games.hungarian.options import HONOURS
from tarot.games.hungarian.terms import Bid, Contract, Hold, Report, Tarokks, ThrowIn
from tarot.games.hungarian.view import View
from tarot.tricks import Announce, Call, Discard, Double, Pass, Phase
from tarot.tricks.packs import KINGS
from tarot.tricks.refusals import Awaited, Refusal

AWAITED: Final[Awaited] = {
    Phase.AUCTION: ((Pass, Hold, Contract), "bid or pass"),
    Phase.DISCARD: ((Discard, ThrowIn), "discard, as in 'discard HJ'"),
    Phase.CONFIRM: ((Report, ThrowIn), "say how many trumps you discarded: 'tiszta' or 'skart 1'"),
    Phase.CALL: ((Call,), "call a partner, as in 'call T20'"),
    Phase.ANNOUNCE: ((Pass, Tarokks, Announce, Double), "announce, double or pass"),
    Phase.PLAY: ((Card,), "play a card"),
}


def explain(view: View, move: Move) -> Refusal:
    """Return the rule that forbids a *move* of the right kind."""
    if view.legal_moves() == (ThrowIn.CONCEDE,):
        return "must-concede", "you have bid with no honour and drawn none, so you must concede"
    if isinstance(move, ThrowIn):
        return _throw_in(view, move)
    if isinstance(move, Discard):
        return _discard(move.card)
    if isinstance(move, Report):
        return "false-report", f"your discard makes it {view.legal_moves()[0]}"
    if isinstance(move, Call):
        return _call(view, move.card)
    if isinstance(move, Card):
        return "must-keep-pagat", "your side has announced pagatultimo: keep it while you can"
    fault = _spoken(view, move)
    assert fault is not None
    return fault


def _throw_in(view: View, move: ThrowIn) -> Refusal:
    if move is ThrowIn.CONCEDE:
        return "cannot-concede", "only a taker with no honour concedes"
    if view.phase is Phase.DISCARD:
        return "wrong-phase", "a deal is annulled only after everyone has discarded"
    return "cannot-annul", "it takes four kings, or no trump but T21 and T1 in hand and discard"


def _discard(card: Card) -> Refusal:
    if card in KINGS:
        return "cannot-discard-king", "a king may never be discarded"
    if card in HONOURS:
        return "cannot-discard-honour", "an honour may never be discarded"
    return "cannot-discard-promised", "you have promised that card, and the taker must call it"


def _call(view: View, card: Card) -> Refusal:
    if view.promised is not None:
        return "must-call-promised", f"you must call {view.promised}, as it has been promised"
    if card not in CALLABLE:
        return "cannot-call", "you must call a trump that is not an honour"
    if any(card in discard for discard in view.discards):
        return "cannot-call", "you may not call a card that you have discarded"
    choices = " or ".join(map(str, view.legal_moves()))
    return "cannot-call", f"no other seat has discarded a trump, so you must {choices}"


def _spoken(view: View, move: Bid | Word) -> Refusal | None:
    auction, talk = view._heard.auction, view._heard.talk
    if talk is None:
        assert isinstance(move, Bid)
        return auction.fault(move, view.hand)
    assert isinstance(move, Word)
    discard = view.discards[talk.round.turn]
    dealt = (view.hand | discard) - CardSet(filter(None, view.talon))
    return talk.fault(move, speaker(auction, talk, dealt, view.hand, discard))
