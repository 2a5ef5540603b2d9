"""The round of announcements, in which every word must leave its speaker's side plain. Compiled."""

import itertools
from typing import Any, Final, TypeAlias, final

from tarot.cards import Card
from tarot.cards.core import ALL_TRUMP_BITS
from tarot.games.hungarian.auction import Auction
from tarot.games.hungarian.options import HIGH_HONOURS, PLAYERS, XX, Bonus, Kontra, Pledge, Tarokks
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.bits import size
from tarot.tricks.core.cards import Mover
from tarot.tricks.core.partners import ATTACK, DEFENCE, sides_of
from tarot.tricks.core.round import Round, pledged
from tarot.tricks.types import PASS, Pass, Side

Word: TypeAlias = Pass | Tarokks | Announce | Double
Sides: TypeAlias = tuple[Side | None, ...]

_ANNOUNCEMENTS: Final = tuple(Announce(bonus) for bonus in Bonus if bonus is not Bonus.JATEK)
_DOUBLES: Final = {bonus: tuple(Double(word, bonus) for word in Kontra) for bonus in Bonus}
KONTRA_GAME: Final = _DOUBLES[Bonus.JATEK][0]
WORDS: Final[tuple[Word, ...]] = (
    PASS,
    *Tarokks,
    *_ANNOUNCEMENTS,
    *itertools.chain(*_DOUBLES.values()),
)

_FIRST_DOUBLE: Final = {bonus: WORDS.index(doubles[0]) for bonus, doubles in _DOUBLES.items()}
_HOLDINGS: Final = {each.trumps: each for each in Tarokks}
_MUST_KONTRA: Final = Refusal(
    "must-kontra", "you have discarded the called card, so you must kontra the game"
)

_MUST_SHOW_SIDE: Final = Refusal(
    "must-show-side", "you would be taken for the other side: double something first"
)
_ALREADY_ANNOUNCED: Final = Refusal("already-announced", "your side has announced it")

# Compiled code reaches a constant far sooner than an imported name.
_PASS: Final = PASS
_TAROKKS: Final[Any] = Tarokks
_ANNOUNCE: Final[Any] = Announce
_DUPLA: Final = Bonus.DUPLAJATEK
_VOLAT: Final = Bonus.VOLAT
_ULTIMO: Final = Bonus.PAGATULTIMO


def tarokks_in(hand: int) -> Tarokks | None:
    """Return what the bits of a *hand* could declare."""
    return _HOLDINGS.get(size(hand & ALL_TRUMP_BITS))


@final
class _Call:
    """What the auction and the call have settled."""

    __slots__ = ("card", "cue_bidder", "partnered", "taker")

    def __init__(self, card: Card, taker: int, cue_bidder: int | None, partnered: bool) -> None:
        self.card: Final = card
        self.taker: Final = taker
        self.cue_bidder: Final = cue_bidder
        # Whether the call shows that the taker has a partner.
        self.partnered: Final = partnered


@final
class _Speaker:
    """What the seat on turn knows of itself, and the table may not."""

    __slots__ = ("cued_on_pagat", "discarded_call", "side", "tarokks")

    def __init__(self, call: _Call, mover: Mover) -> None:
        self.side: Final = ATTACK if mover.seat == call.taker or mover.holds(call.card) else DEFENCE
        self.tarokks: Final = tarokks_in(mover.bits)
        self.discarded_call: Final = mover.discarded(call.card)
        # Whether it made a cue bid with no honour but the pagát.
        self.cued_on_pagat: Final = mover.seat == call.cue_bidder and not mover.dealt & HIGH_HONOURS


@final
class Talk:
    """What the table has heard since the call. It knows no hand."""

    __slots__ = ("_call", "declared", "last", "round", "said_dupla", "sides")

    def __init__(
        self,
        call: _Call,
        round: Round,
        sides: Sides,
        declared: tuple[Tarokks | None, ...],
        last: Side,
        said_dupla: bool,
    ) -> None:
        self._call: Final = call
        self.round: Final = round
        # Each seat's side, if the auction or its words have shown it.
        self.sides: Final = sides
        self.declared: Final = declared
        # The side of the last seat to announce or double.
        self.last: Final = last
        # Whether the seat on turn has announced duplajáték in this turn.
        self.said_dupla: Final = said_dupla

    @property
    def called(self) -> Card:
        """The called card."""
        return self._call.card

    @property
    def game_doubled(self) -> bool:
        """Whether the game has had a kontra."""
        return bool(self.round.pledges[0].doubled_by)

    def announced(self, bonus: object, side: Side) -> bool:
        """Say whether *side* has announced *bonus*."""
        return any(p.bonus is bonus and self.sides[p.seat] is side for p in self.round.pledges)

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        """Return what the seat on turn may say."""
        speaker = _Speaker(self._call, mover)
        words: list[Any] = [PASS] if speaker.tarokks is None else [PASS, speaker.tarokks]
        words += _ANNOUNCEMENTS
        places: list[int] = []
        for pledge in self.round.pledges:
            if self._answer(pledge, speaker.side) is not None:
                place = _FIRST_DOUBLE[pledge.bonus] + len(pledge.doubled_by)
                places += [] if place in places else [place]
        places.sort()
        words += [WORDS[place] for place in places]
        return tuple([word for word in words if self._against(word, speaker) is None])

    def objection(self, word: Any, mover: Mover) -> Refusal | None:
        """Return the rule that forbids *word* to the seat on turn, if one does."""
        return self._against(word, _Speaker(self._call, mover))

    def after(self, word: Any) -> "Talk":
        """Return the talk once the seat on turn has said *word*."""
        call, before, seat = self._call, self.round, self.round.turn
        if word is _PASS:
            return Talk(call, before.after_pass(), self.sides, self.declared, self.last, False)
        if type(word) is _TAROKKS:
            declared = (*self.declared[:seat], word, *self.declared[seat + 1 :])
            return Talk(call, before.after_word(), self.sides, declared, self.last, self.said_dupla)
        side, said_dupla = self._taken_for(word), self.said_dupla
        if type(word) is _ANNOUNCE:
            after = before.after_word(pledged(Pledge, word.bonus, seat))
            said_dupla = said_dupla or word.bonus is _DUPLA
        else:
            after = before.after_double(self._doubled_by(word, side))
        return Talk(call, after, self.sides_given(seat, side), self.declared, side, said_dupla)

    def sides_given(self, seat: int, side: Side, partnered: bool = False) -> Sides:
        """Return the sides known to one who knows the *side* of *seat*, and perhaps *partnered*."""
        sides = list(self.sides)
        sides[seat] = side
        if len([each for each in sides if each is ATTACK]) == 2:
            return _the_rest(sides, DEFENCE)
        if len([each for each in sides if each is DEFENCE]) == 2 and (
            partnered or self._call.partnered
        ):
            return _the_rest(sides, ATTACK)
        return tuple(sides)

    def _against(self, word: Any, speaker: _Speaker) -> Refusal | None:
        if speaker.discarded_call and not self.game_doubled and word != KONTRA_GAME:
            return _MUST_KONTRA
        if word is _PASS:
            if speaker.cued_on_pagat and not self.announced(_ULTIMO, speaker.side):
                sentence = "a cue bid on the pagat binds you to pagatultimo"
                return Refusal("must-announce-ultimo", sentence)
            return None
        declared = self.declared[self.round.turn]
        if type(word) is _TAROKKS:
            if word is not speaker.tarokks:
                sentence = "it takes exactly {trumps} trumps"
                return Refusal("wrong-trump-count", sentence, trumps=word.trumps)
            return Refusal("already-declared", "you have declared them") if declared else None
        if type(word) is _ANNOUNCE:
            if (refusal := self._against_announcing(word.bonus, speaker.side)) is not None:
                return refusal
        elif self._doubled_by(word, speaker.side) < 0:
            sentence = "a double answers the other side's last word, one step higher"
            return Refusal("cannot-double", sentence)
        if self._taken_for(word) is not speaker.side:
            return _MUST_SHOW_SIDE
        if speaker.tarokks is not declared and word.bonus is _ULTIMO:
            sentence = "you must declare {tarokks} first"
            return Refusal("must-declare-trumps", sentence, tarokks=speaker.tarokks)
        return None

    def _against_announcing(self, bonus: object, side: Side) -> Refusal | None:
        if self.announced(bonus, side):
            return _ALREADY_ANNOUNCED
        if bonus is _DUPLA and self.announced(_VOLAT, side):
            return Refusal("double-after-volat", "duplajatek may not be announced after volat")
        if bonus is _VOLAT and self.said_dupla:
            sentence = "duplajatek and volat may not be announced in one turn"
            return Refusal("double-with-volat", sentence)
        return None

    def _answer(self, pledge: Any, side: Side) -> Any:
        """Return the double of *pledge* that is open to *side*, or None."""
        doubled_by: tuple[int, ...] = pledge.doubled_by
        if self.sides[doubled_by[-1] if doubled_by else pledge.seat] is side:
            return None
        doubles = _DOUBLES[pledge.bonus]
        return doubles[len(doubled_by)] if len(doubled_by) < len(doubles) else None

    def _doubled_by(self, word: Any, side: Side) -> int:
        """Return the index of the first pledge that *side* would double by *word*, or -1."""
        for index, pledge in enumerate(self.round.pledges):
            answer = self._answer(pledge, side) if pledge.bonus is word.bonus else None
            if answer is not None and answer.word is word.word:
                return index
        return -1

    def _taken_for(self, word: Any) -> Side:
        """Return the side that the table takes the seat on turn to be on, if it says *word*."""
        if (known := self.sides[self.round.turn]) is not None:
            return known
        # A double shows the side, unless both sides have announced the same bonus.
        if type(word) is Double and self._doubled_by(word, self.last) < 0:
            return DEFENCE if self.last is ATTACK else ATTACK
        return self.last


def open_talk(auction: Auction, called: Card, *, free: bool) -> Talk:
    """Return the talk just after the taker's call, which may have been a *free* one."""
    taker = auction.bids[-1][0]
    call = _Call(called, taker, auction.cue_bidder, not free and called is not XX)
    first = Round(PLAYERS, taker, (pledged(Pledge, Bonus.JATEK, taker),), spoke=True)
    return Talk(call, first, sides_after(auction), (None,) * PLAYERS, ATTACK, False)


def sides_after(auction: Auction) -> Sides:
    """Return the sides that *auction* has shown."""
    if (promise := auction.accepted) is not None:
        return sides_of(PLAYERS, auction.bids[-1][0], promise.seat)
    taker = auction.taker
    return tuple([ATTACK if seat == taker else None for seat in range(PLAYERS)])


def _the_rest(sides: list[Side | None], side: Side) -> Sides:
    return tuple([side if known is None else known for known in sides])
