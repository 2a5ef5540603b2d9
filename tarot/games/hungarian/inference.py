"""What the auction, the discards and the announcements tell a seat of the cards it cannot see."""

from typing import TYPE_CHECKING

from tarot.cards import CardSet
from tarot.games.hungarian.announcing import KONTRA_GAME, Talk
from tarot.games.hungarian.auction import Auction
from tarot.games.hungarian.hearing import Heard
from tarot.games.hungarian.moves import CALLABLE, NEVER_DISCARDED
from tarot.games.hungarian.options import HIGH_HONOURS, HONOURS, PLAYERS, TAROKKS, XX
from tarot.games.hungarian.terms import Bonus, Tarokks
from tarot.tricks import PASS, Announce, Double, Side
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.packs import KINGS

if TYPE_CHECKING:
    from tarot.games.hungarian.view import View


def learn(view: "View", heard: Heard, known: Knowledge) -> None:
    """Add to *known* all that the rules reveal in *view*."""
    _from_auction(view, heard.auction, known)
    _from_discards(view, heard, known)
    if heard.talk is not None:
        _from_call(view, heard, heard.talk, known)
        _from_words(view, heard, heard.talk, known)


def _has_one_of(cards: CardSet, seat: int, known: Knowledge) -> None:
    if not known.gone[seat] & cards:
        known.limit(seat, cards, 1, len(cards))


def _from_auction(view: "View", auction: Auction, known: Knowledge) -> None:
    # A taker on trial has an honour only once he has gone on to discard.
    if not auction.trial or any(move is None for _, move in view.history):
        for seat in {seat for seat, _ in auction.bids}:
            _has_one_of(HONOURS, seat, known)
    if auction.promise is not None:
        seat, card = auction.promise
        known.dealt(seat, CardSet([card]))
        if auction.accepted is not None:
            known.confine(CardSet([card]), seat)
        if card is XX:
            _has_one_of(HIGH_HONOURS, seat, known)


def _from_discards(view: "View", heard: Heard, known: Knowledge) -> None:
    for seat in range(PLAYERS):
        known.bar(known.discard(seat), NEVER_DISCARDED)
    for seat, trumps in heard.reports.items():
        if hidden := trumps - len(view.discards[seat] & TAROKKS):
            known.limit(known.discard(seat), TAROKKS, hidden, hidden)
        else:
            known.bar(known.discard(seat), TAROKKS)
    if (by := heard.annulled_by) is not None and not KINGS <= (view.open_hands[by] or CardSet()):
        known.bar(known.discard(by), TAROKKS)


def _from_call(view: "View", heard: Heard, talk: Talk, known: Knowledge) -> None:
    called, taker = CardSet([talk.called]), talk.round.pledges[0].seat
    if heard.auction.accepted is None and not heard.free and talk.called is not XX:
        known.confine(CardSet(c for c in CALLABLE if c.value > talk.called.value), taker)
        known.bar(taker, called)
    for seat, side in enumerate(talk.sides):
        if side is Side.DEFENCE:
            known.bar(seat, called)
        elif side is Side.ATTACK and seat != taker:
            known.confine(called, seat)


def _from_words(view: "View", heard: Heard, talk: Talk, known: Knowledge) -> None:
    trumps = {seat: (each.trumps,) * 2 for seat, each in enumerate(talk.declared) if each}
    owes_nothing = False
    for before, word in heard.words:
        seat = before.round.turn
        if not before.game_doubled and word != KONTRA_GAME:
            known.bar(known.discard(seat), CardSet([talk.called]))
        if isinstance(word, Announce | Double) and word.bonus is Bonus.PAGATULTIMO:
            trumps.setdefault(seat, (0, Tarokks.NYOLC.trumps - 1))
        if word is PASS and seat == heard.auction.cue_bidder:
            owes_nothing |= not before.announced(Bonus.PAGATULTIMO, Side.ATTACK)
    if owes_nothing and heard.auction.cue_bidder is not None:
        _has_one_of(HIGH_HONOURS, heard.auction.cue_bidder, known)
    for seat, (least, most) in trumps.items():
        played = sum(by == seat and card in TAROKKS for by, card in view.plays)
        known.limit(seat, TAROKKS, least - played, most - played)
