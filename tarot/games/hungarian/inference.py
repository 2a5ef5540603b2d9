"""What the table has heard, worked out from a view, and what that tells of the hidden cards."""

from collections.abc import Iterable
from typing import Any, final

import attrs

from tarot.cards import CardSet
from tarot.errors import InvalidValueError
from tarot.games.hungarian.auction import Auction, open_auction
from tarot.games.hungarian.core.announcing import KONTRA_GAME, Talk, Word, open_talk
from tarot.games.hungarian.moves import CALLABLE, NEVER_DISCARDED, Move
from tarot.games.hungarian.options import (
    HIGH_HONOURS,
    HONOURS,
    PACK,
    PLAYERS,
    TAROKKS,
    XX,
    Bid,
    Bonus,
    Options,
    Report,
    Tarokks,
    ThrowIn,
)
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.packs import KINGS
from tarot.tricks.protocols import TrickView
from tarot.tricks.types import PASS, Call, Discard, Side


@final
@attrs.frozen(kw_only=True)
class Heard:
    """The public course of a deal."""

    auction: Auction
    reports: dict[int, int]
    """How many trumps each seat has said that it discarded."""
    free: bool
    """Whether a seat other than the taker has discarded a trump."""
    annulled_by: int | None
    words: list[tuple[Talk, Word]]
    """Each word of the announcements, with the talk before it."""
    talk: Talk | None


def hear(history: Iterable[tuple[int, Move | None]], dealer: int, rules: Options) -> Heard:
    """Follow *history* up to its first card."""
    auction = open_auction(rules, (dealer + 1) % PLAYERS)
    reports: dict[int, int] = {}
    words: list[tuple[Talk, Word]] = []
    free, annulled_by, talk = False, None, None
    for seat, move in history:
        if not auction.over:
            if not isinstance(move, Bid) or auction.objection(move, PACK.cards):
                raise _edited(move)
            auction = auction.after(move)
        elif talk is not None:
            if talk.round.over:
                break
            if not isinstance(move, Word):
                raise _edited(move)
            words.append((talk, move))
            talk = talk.after(move)
        elif isinstance(move, Report):
            reports[seat] = move.trumps
            free |= seat != auction.taker and move is not Report.TISZTA
        elif move is ThrowIn.ANNUL:
            annulled_by = seat
        elif isinstance(move, Call):
            talk = open_talk(auction, move.card, free=free)
        elif not isinstance(move, Discard | ThrowIn | None):
            raise _edited(move)
    return Heard(
        auction=auction, reports=reports, free=free, annulled_by=annulled_by, words=words, talk=talk
    )


def _edited(move: Move | None) -> InvalidValueError:
    return InvalidValueError(f"{move} is out of place: this view has been edited")


def learn(view: TrickView[Any], heard: Heard, rules: Options, known: Knowledge) -> None:
    """Add to *known* all that the rules reveal in *view*."""
    _from_auction(view, heard.auction, known)
    _from_discards(view, heard, known)
    if rules.keep_xx:
        known.confine(CardSet([XX]), *range(PLAYERS), known.talon)
    if heard.talk is not None:
        if (
            rules.free_call_needs_xx
            and heard.auction.accepted is None
            and heard.talk.called is not XX
        ):
            known.confine(CardSet([XX]), heard.talk.round.pledges[0].seat)
        _from_call(heard, heard.talk, known)
        _from_words(heard, heard.talk, known)
        _from_declarations(heard.talk, known)


def _from_auction(view: TrickView[Any], auction: Auction, known: Knowledge) -> None:
    # A három after three passes needs no honour, but its taker has one if he goes on to discard.
    if not auction.unproved or any(isinstance(move, Discard | None) for _, move in view.history):
        for seat in {seat for seat, _ in auction.bids}:
            known.held(seat, HONOURS, 1)
    if auction.promise is not None:
        seat, card = auction.promise
        known.dealt(seat, CardSet([card]))
        if auction.accepted is not None:
            known.confine(CardSet([card]), seat)
        if card is XX or auction.cue_needs_high_honour:
            known.held(seat, HIGH_HONOURS, 1)


def _from_discards(view: TrickView[Any], heard: Heard, known: Knowledge) -> None:
    for seat in range(PLAYERS):
        known.bar(known.discard(seat), NEVER_DISCARDED)
    for seat, trumps in heard.reports.items():
        if hidden := trumps - len(view.discards[seat] & TAROKKS):
            known.limit([known.discard(seat)], TAROKKS, hidden, hidden)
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
            known.held(cuer, HIGH_HONOURS, 1)


def _from_declarations(talk: Talk, known: Knowledge) -> None:
    ultimos = [pledge for pledge in talk.round.pledges if pledge.bonus is Bonus.PAGATULTIMO]
    had_to = {seat for pledge in ultimos for seat in (pledge.seat, *pledge.doubled_by)}
    for seat, declared in enumerate(talk.declared):
        if declared is not None:
            known.held(seat, TAROKKS, declared.trumps, declared.trumps)
        elif seat in had_to:
            known.held(seat, TAROKKS, 0, Tarokks.NYOLC.trumps - 1)
