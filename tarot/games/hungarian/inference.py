"""What the auction, the discards and the announcements tell a seat of the cards it cannot see."""

from typing import TYPE_CHECKING, Final

from tarot.cards import CardSet
from tarot.games.hungarian.announcing import KONTRA_GAME, Talk
from tarot.games.hungarian.auction import Auction
from tarot.games.hungarian.hearing import Heard
from tarot.games.hungarian.moves import CALLABLE, NEVER_DISCARDED
from tarot.games.hungarian.options import HIGH_HONOURS, HONOURS, PLAYERS, TAROKKS, XX
from tarot.games.hungarian.terms import Bonus, Tarokks
from tarot.tricks import PASS, Side
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.packs import KINGS

if TYPE_CHECKING:
    from tarot.games.hungarian.view import View

# A longer hand is seldom nearly all trumps, and throwing those back costs less than counting them.
_SHORT_HAND: Final = 3


def learn(view: "View", heard: Heard, known: Knowledge) -> None:
    """Add to *known* all that the rules reveal in *view*."""
    _from_auction(view, heard.auction, known)
    _from_discards(view, heard, known)
    if heard.talk is not None:
        _from_call(heard, heard.talk, known)
        _from_words(heard, heard.talk, known)
        _from_declarations(view, heard.talk, known)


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
    if (by := heard.annulled_by) is not None and not (view.open_hands[by] or CardSet()) >= KINGS:
        known.bar(known.discard(by), TAROKKS)


def _from_call(heard: Heard, talk: Talk, known: Knowledge) -> None:
    called, taker = CardSet([talk.called]), talk.round.pledges[0].seat
    if heard.auction.accepted is None and not heard.free and talk.called is not XX:
        known.confine(CardSet(c for c in CALLABLE if c.value > talk.called.value), taker)
        known.bar(taker, called)
    for seat, side in enumerate(talk.sides):
        if side is Side.DEFENCE:
            known.bar(seat, called)
        elif side is Side.ATTACK and seat != taker:
            known.confine(called, seat)


def _from_words(heard: Heard, talk: Talk, known: Knowledge) -> None:
    for before, word in heard.words:
        if not before.game_doubled and word != KONTRA_GAME:
            known.bar(known.discard(before.round.turn), CardSet([talk.called]))
    if (cuer := heard.auction.cue_bidder) is not None:
        passes = (at for at, word in heard.words if word is PASS and at.round.turn == cuer)
        if any(not at.announced(Bonus.PAGATULTIMO, Side.ATTACK) for at in passes):
            _has_one_of(HIGH_HONOURS, cuer, known)


def _from_declarations(view: "View", talk: Talk, known: Knowledge) -> None:
    ultimos = [pledge for pledge in talk.round.pledges if pledge.bonus is Bonus.PAGATULTIMO]
    had_to = {seat for pledge in ultimos for seat in (pledge.seat, *pledge.doubled_by)}
    for seat, declared in enumerate(talk.declared):
        played = sum(by == seat and card in TAROKKS for by, card in view.plays)
        if declared is not None:
            known.limit(seat, TAROKKS, declared.trumps - played, declared.trumps - played)
        elif seat in had_to:
            most = Tarokks.NYOLC.trumps - 1 - played
            if most < view.hand_sizes[seat] <= _SHORT_HAND:
                known.limit(seat, TAROKKS, 0, most)
