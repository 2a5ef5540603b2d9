"""The round of announcements, in which every word must leave its speaker's side plain to all."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final, TypeAlias, final

import attrs

from tarot.cards import Card, CardSet
from tarot.games.hungarian.auction import Auction
from tarot.games.hungarian.options import HIGH_HONOURS, PLAYERS, TAROKKS, XX
from tarot.games.hungarian.terms import KONTRAS, Bonus, Kontra, Pledge, Tarokks
from tarot.tricks import PASS, Announce, Double, Pass, Side
from tarot.tricks.announcing import Round
from tarot.tricks.refusals import Refusal

Word: TypeAlias = Pass | Tarokks | Announce | Double
Sides: TypeAlias = tuple[Side | None, ...]

KONTRA_GAME: Final = Double(Kontra.KONTRA, Bonus.JATEK)
_ANNOUNCEMENTS: Final = tuple(Announce(bonus) for bonus in Bonus if bonus is not Bonus.JATEK)
WORDS: Final[tuple[Word, ...]] = (
    PASS,
    *Tarokks,
    *_ANNOUNCEMENTS,
    *(Double(word, bonus) for bonus in Bonus for word in Kontra),
)
_ORDER: Final = {word: place for place, word in enumerate(WORDS)}


@final
@attrs.frozen(kw_only=True)
class Speaker:
    """What the seat on turn knows of itself, and the table may not."""

    side: Side
    tarokks: Tarokks | None
    discarded_call: bool
    """Whether the called card is in its discard."""
    cued_on_pagat: bool
    """Whether it made a cue bid with no honour but the pagát."""


def tarokks_in(hand: CardSet) -> Tarokks | None:
    """Return what *hand* could declare."""
    count = len(hand & TAROKKS)
    return next((each for each in Tarokks if each.trumps == count), None)


@final
@attrs.frozen(kw_only=True)
class Talk:
    """What the table has heard since the call. It knows no hand."""

    called: Card
    round: Round[Pledge]
    sides: Sides
    """Each seat's side, if the auction or its words have shown it."""
    partnered: bool
    """Whether the call shows that the taker has a partner."""
    last: Side = Side.ATTACK
    """The side of the last seat to announce or double."""
    declared: tuple[Tarokks | None, ...] = (None,) * PLAYERS
    this_turn: tuple[Word, ...] = ()

    def announced(self, bonus: Bonus, side: Side) -> bool:
        """Say whether *side* has announced *bonus*."""
        return any(p.bonus is bonus and self.sides[p.seat] is side for p in self.round.pledges)

    @property
    def game_doubled(self) -> bool:
        """Whether the game has had a kontra."""
        return bool(self.round.pledges[0].doubled_by)

    def legal(self, speaker: Speaker) -> tuple[Word, ...]:
        """Return what the seat on turn may say."""
        doubles = sorted(self._doubles[speaker.side], key=_ORDER.__getitem__)
        words: tuple[Word, ...] = (PASS, *Tarokks, *_ANNOUNCEMENTS, *doubles)
        return tuple([word for word in words if self.fault(word, speaker) is None])

    def fault(self, word: Word, speaker: Speaker) -> Refusal | None:
        """Return the rule that forbids *word* to the seat on turn, if one does."""
        if speaker.discarded_call and not self.game_doubled and word != KONTRA_GAME:
            return "must-kontra", "you have discarded the called card, so you must kontra the game"
        if word is PASS:
            if speaker.cued_on_pagat and not self.announced(Bonus.PAGATULTIMO, speaker.side):
                return "must-announce-ultimo", "a cue bid on the pagat binds you to pagatultimo"
            return None
        declared = self.declared[self.round.turn]
        if isinstance(word, Tarokks):
            if word is not speaker.tarokks:
                return "wrong-trump-count", f"it takes exactly {word.trumps} trumps"
            return None if declared is None else ("already-declared", "you have declared them")
        if isinstance(word, Announce):
            if (fault := self._announcing_fault(word, speaker.side)) is not None:
                return fault
        elif word not in self._doubles[speaker.side]:
            return "cannot-double", "a double answers the other side's last word, one step higher"
        if self._taken_for(word) is not speaker.side:
            return "must-show-side", "you would be taken for the other side: double something first"
        if word.bonus is Bonus.PAGATULTIMO and speaker.tarokks is not declared:
            return "must-declare-trumps", f"you must declare {speaker.tarokks} first"
        return None

    def after(self, word: Word) -> "Talk":
        """Return the talk once the seat on turn has said *word*."""
        if word is PASS:
            return attrs.evolve(self, round=self.round.after_pass(), this_turn=())
        seat = self.round.turn
        if isinstance(word, Tarokks):
            declared = (*self.declared[:seat], word, *self.declared[seat + 1 :])
            return attrs.evolve(self, round=self.round.after_word(), declared=declared)
        side = self._taken_for(word)
        if isinstance(word, Announce):
            after = self.round.after_word(Pledge(Bonus(word.bonus), seat))
        else:
            after = self.round.after_double(self._doubles[side][word])
        sides = self.sides_given(seat, side)
        return attrs.evolve(
            self, round=after, sides=sides, last=side, this_turn=(*self.this_turn, word)
        )

    def sides_given(self, seat: int, side: Side) -> Sides:
        """Return the sides that are known to someone who also knows the *side* of *seat*."""
        sides = list(self.sides)
        sides[seat] = side
        if sides.count(Side.ATTACK) == 2:
            return _the_rest(sides, Side.DEFENCE)
        if sides.count(Side.DEFENCE) == 2 and self.partnered:
            return _the_rest(sides, Side.ATTACK)
        return tuple(sides)

    def _announcing_fault(self, word: Announce, side: Side) -> Refusal | None:
        bonus = Bonus(word.bonus)
        if self.announced(bonus, side):
            return "already-announced", "your side has announced it"
        if bonus is Bonus.DUPLAJATEK and self.announced(Bonus.VOLAT, side):
            return "double-after-volat", "duplajatek may not be announced after volat"
        if bonus is Bonus.VOLAT and Announce(Bonus.DUPLAJATEK) in self.this_turn:
            return "double-with-volat", "duplajatek and volat may not be announced in one turn"
        return None

    @cached_property
    def _doubles(self) -> dict[Side, dict[Double, int]]:
        """The doubles that are open to each side, each with the index of its pledge."""

        def answers(side: Side) -> dict[Double, int]:
            return self.round.doubles(KONTRAS, lambda p: self.sides[p.last_speaker] is side)

        return {Side.ATTACK: answers(Side.DEFENCE), Side.DEFENCE: answers(Side.ATTACK)}

    def _taken_for(self, word: Announce | Double) -> Side:
        """Return the side that the table takes the seat on turn to be on, if it says *word*."""
        if (known := self.sides[self.round.turn]) is not None:
            return known
        # A double tells its own tale, unless both sides have announced the same bonus.
        if isinstance(word, Double) and word not in self._doubles[self.last]:
            return self.last.other
        return self.last


def speaker(
    auction: Auction, talk: Talk, dealt: CardSet, hand: CardSet, discard: CardSet
) -> Speaker:
    """Return the seat on turn, from the cards that it was *dealt*, has kept and has discarded."""
    seat = talk.round.turn
    return Speaker(
        side=Side.ATTACK if seat == auction.taker or talk.called in hand else Side.DEFENCE,
        tarokks=tarokks_in(hand),
        discarded_call=talk.called in discard,
        cued_on_pagat=seat == auction.cue_bidder and not dealt & HIGH_HONOURS,
    )


def open_talk(auction: Auction, called: Card, *, free: bool) -> Talk:
    """Return the talk just after the taker's call, which may have been a *free* one."""
    taker = auction.bids[-1][0]
    return Talk(
        called=called,
        round=Round(players=PLAYERS, turn=taker, pledges=(Pledge(Bonus.JATEK, taker),), spoke=True),
        sides=sides_after(auction),
        partnered=not free and called is not XX,
    )


def sides_after(auction: Auction) -> Sides:
    """Return the sides that *auction* has shown."""
    if (promise := auction.accepted) is not None:
        return sides_of(auction.taker, promise.seat)
    return tuple(Side.ATTACK if seat == auction.taker else None for seat in range(PLAYERS))


def sides_of(*attack: int | None) -> tuple[Side, ...]:
    """Return every seat's side, given the seats of the *attack*."""
    return tuple(Side.ATTACK if seat in attack else Side.DEFENCE for seat in range(PLAYERS))


def _the_rest(sides: Sequence[Side | None], side: Side) -> Sides:
    return tuple(known or side for known in sides)
