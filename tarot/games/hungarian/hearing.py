"""What the table has heard before the first trick, worked out from a view's history."""

from collections.abc import Iterable
from typing import final

import attrs

from tarot.errors import InvalidValueError
from tarot.games.hungarian.actions import Move
from tarot.games.hungarian.announcing import Talk, Word, open_talk
from tarot.games.hungarian.auction import Auction
from tarot.games.hungarian.options import PACK, PLAYERS
from tarot.games.hungarian.terms import Bid, Report, ThrowIn
from tarot.tricks import Call, Discard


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


def hear(history: Iterable[tuple[int, Move | None]], dealer: int) -> Heard:
    """Follow *history* up to its first card."""
    auction = Auction(turn=(dealer + 1) % PLAYERS)
    reports: dict[int, int] = {}
    words: list[tuple[Talk, Word]] = []
    free, annulled_by, talk = False, None, None
    for seat, move in history:
        if not auction.over:
            if not isinstance(move, Bid) or auction.fault(move, PACK.cards):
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
