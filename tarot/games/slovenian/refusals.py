"""Why a move of Slovenian Tarok was refused."""

import functools
from typing import Final

from tarot.cards import Card
from tarot.games.slovenian import moves
from tarot.games.slovenian.actions import Move, Take
from tarot.games.slovenian.announcements import Speaker
from tarot.games.slovenian.auction import Auction
from tarot.games.slovenian.cards import MOND, PAGAT, SKIS
from tarot.games.slovenian.contracts import NEGATIVE, Contract
from tarot.games.slovenian.view import View
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.packs import KINGS, TRULL
from tarot.tricks.refusals import Awaited, Refusal
from tarot.tricks.types import Call, Discard, Pass, Phase

AWAITED: Final[Awaited] = {
    Phase.AUCTION: ((Pass, Contract), "bid or pass"),
    Phase.CALL: ((Call,), "call a king, as in 'call HK'"),
    Phase.TALON: ((Take,), "take a packet of the talon, as in 'take 1'"),
    Phase.DISCARD: ((Discard,), "discard, as in 'discard H2'"),
    Phase.CONFIRM: ((Pass, Contract), "raise to barvni-valat, or pass"),
    Phase.ANNOUNCE: ((Pass, Announce, Double), "announce, double or pass"),
    Phase.PLAY: ((Card,), "play a card"),
}


def explain(view: View, move: Move) -> Refusal:
    """Return the rule that forbids a move of the awaited kind."""
    found: Refusal | None
    match move:
        case Card():
            found = _card(view, move)
        case Discard():
            found = _discard(move.card)
        case Call():
            found = "must-call-king", "only a king may be called"
        case Take():
            found = "no-such-packet", f"the talon is in {len(view.legal_moves())} packets"
        case Announce() | Double():
            found = _speaker(view).objection(move)
        case _ if view.phase is Phase.CONFIRM:
            found = "cannot-raise", "after the exchange, the only raise is to barvni-valat"
        case _:
            found = _auction(view).objection(move)
    assert found is not None
    return found


def _auction(view: View) -> Auction:
    said = (bid for _, bid in view.history if isinstance(bid, Pass | Contract))
    return functools.reduce(Auction.after, said, Auction(view.rules, view.carry.compulsory_klop))


def _discard(card: Card) -> Refusal:
    if card in KINGS:
        return "cannot-discard-king", "a king may never be discarded"
    if card in TRULL:
        return "cannot-discard-trula", "the Škis, the Mond and the Pagat may never be discarded"
    return "cannot-discard-trump", "a trump may be discarded only when no other card may"


def _card(view: View, card: Card) -> Refusal:
    if view.contract not in NEGATIVE:
        return (
            "must-keep-ultimo",
            "a card announced for the last trick is kept as long as it can be",
        )
    if SKIS in view.trick and MOND in view.trick:
        return "must-play-pagat", "you must take the Škis and the Mond with the Pagat"
    if card is PAGAT:
        return (
            "must-keep-pagat",
            f"in {view.contract} the Pagat is played only when nothing else may",
        )
    best = view.trick[moves.trick_winner(view.trick, view.contract)]
    return "must-beat", f"in {view.contract} you must beat {best} if you can"


def _speaker(view: View) -> Speaker:
    assert view.turn is not None
    assert view.contract is not None
    assert view.taker is not None
    return Speaker(
        seat=view.turn,
        hand=view.hand,
        players=view.rules.players,
        contract=view.contract,
        taker=view.taker,
        called=view.called,
        holders=view._holders,
        pledges=view.pledges,
    )
