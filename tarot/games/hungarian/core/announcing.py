"""The round of announcements. Nobody may speak so as to be taken for the other side. Compiled."""

from typing import Final, TypeAlias, final

from mypy_extensions import i64

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.games.hungarian.options import PLAYERS, Bonus, Kontra, Tarokks
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.cards import TRUMPS_AND_FOOL, count_among
from tarot.tricks.core.masks import NOBODY, Seats, all_but, among, how_many, joined, lowest
from tarot.tricks.core.partners import ATTACK, DEFENCE, Sides, other_side
from tarot.tricks.core.round import Pledged, Round
from tarot.tricks.types import Pass, Side

Word: TypeAlias = Pass | Tarokks | Announce | Double

PASS: Final = Pass.PASS
GAME: Final = Bonus.JATEK
DUPLA: Final = Bonus.DUPLAJATEK
VOLAT: Final = Bonus.VOLAT
ULTIMO: Final = Bonus.PAGATULTIMO
_EIGHT: Final = Tarokks.NYOLC
_NINE: Final = Tarokks.KILENC

_BONUSES: Final = tuple(Bonus)
_ANNOUNCEMENTS: Final = tuple([Announce(bonus) for bonus in _BONUSES[1:]])
_DOUBLES: Final = tuple([Double(word, each) for each in Bonus for word in Kontra])
_MOST_DOUBLES: Final[int] = len(Kontra)
_FIRST_DOUBLE: Final[dict[object, i64]] = {each: n * _MOST_DOUBLES for n, each in enumerate(Bonus)}
# How many doubles come before each of kontra, rekontra and the rest.
_STEPS: Final[dict[object, int]] = {word: step for step, word in enumerate(Kontra)}
_DOUBLE: Final[type[Double]] = Double
KONTRA_GAME: Final = _DOUBLES[0]
WORDS: Final = (*Tarokks, *_ANNOUNCEMENTS, *_DOUBLES)

_MUST_KONTRA: Final = Refusal(
    "must-kontra", "you have discarded the called card, so you must kontra the game"
)
_MUST_ULTIMO: Final = Refusal(
    "must-announce-ultimo",
    "you made a cue bid with no honour but the pagát, so you must announce pagátultimó",
)
_MUST_SHOW_SIDE: Final = Refusal(
    "must-show-side", "you would be taken for the other side: double something first"
)
_CANNOT_DOUBLE: Final = Refusal(
    "cannot-double", "you may say only the next double, and only in answer to the other side"
)
_DECLARE_FIRST: Final[dict[object, Refusal]] = {
    each: Refusal("must-declare-trumps", "you must declare {tarokks} first", tarokks=each)
    for each in Tarokks
}
_ALREADY_DECLARED: Final = Refusal("already-declared", "you have already declared your trumps")
_ALREADY_ANNOUNCED: Final = Refusal("already-announced", "your side has already announced it")
_AFTER_VOLAT: Final = Refusal("double-after-volat", "duplajáték may not be announced after volát")
_WITH_VOLAT: Final = Refusal(
    "double-with-volat", "duplajáték and volát may not be announced in one turn"
)


def tarokks_in(hand: CardSet) -> Tarokks | None:
    """Return what *hand* could declare."""
    trumps = count_among(hand, TRUMPS_AND_FOOL)
    return _EIGHT if trumps == 8 else _NINE if trumps == 9 else None


@final
class Speaker:
    """The private facts that decide what the seat on turn may say."""

    def __init__(
        self, side: Side, hand: CardSet, discarded_call: bool, cued_on_pagat: bool
    ) -> None:
        self.side: Final = side
        self.tarokks: Final = tarokks_in(hand)
        self.discarded_call: Final = discarded_call
        # Whether it made a cue bid with no honour but the pagát.
        self.cued_on_pagat: Final = cued_on_pagat


@final
class KnownSides:
    """The seats that are known to attack, and to defend."""

    def __init__(self, attack: Seats, defence: Seats = NOBODY) -> None:
        self.attack: Final = attack
        self.defence: Final = defence

    def of(self, seat: int) -> Side | None:
        """Return the side of *seat*, if it is known."""
        if among(seat, self.attack):
            return ATTACK
        return DEFENCE if among(seat, self.defence) else None

    def listed(self) -> Sides:
        """Return the side of each seat."""
        return tuple([self.of(seat) for seat in range(PLAYERS)])

    def given(self, seat: int, side: Side, partnered: bool) -> "KnownSides":
        """Add the *side* of *seat*. *partnered* says that the taker is known to have a partner."""
        attack = joined(self.attack, seat) if side is ATTACK else self.attack
        defence = joined(self.defence, seat) if side is DEFENCE else self.defence
        if how_many(attack) == 2:
            return KnownSides(attack, all_but(attack, PLAYERS))
        if how_many(defence) == 2 and partnered:
            return KnownSides(all_but(defence, PLAYERS), defence)
        return KnownSides(attack, defence)


@final
class Talk:
    """What the table has heard since the call. It knows no hand, and never changes."""

    def __init__(self, round: Round, sides: KnownSides, partnered: bool) -> None:
        self.round: Final = round
        # Each seat's side, if the auction or its words have shown it.
        self.sides = sides
        # Whether the call shows that the taker has a partner.
        self.partnered: Final = partnered
        self.declared: tuple[Tarokks | None, ...] = _NONE_DECLARED
        # The side of the last seat to announce or double.
        self.last = ATTACK
        # Whether the seat on turn has announced duplajáték in this turn.
        self.said_dupla = False

    def announced(self, bonus: object, side: Side) -> bool:
        """Say whether *side* has announced *bonus*."""
        for pledge in self.round.pledges:
            if pledge.bonus is bonus and self.sides.of(pledge.seat) is side:
                return True
        return False

    def legal(self, speaker: Speaker) -> tuple[Word, ...]:
        """Return what the seat on turn may say."""
        if self._owes_kontra(speaker):
            return (KONTRA_GAME,)
        words: list[Word] = [PASS] if self._against_pass(speaker) is None else []
        if speaker.tarokks is not None and self._against_trumps(speaker.tarokks, speaker) is None:
            words.append(speaker.tarokks)
        for place in range(len(_ANNOUNCEMENTS)):
            if self._against_announcing(_BONUSES[place + 1], speaker) is None:
                words.append(_ANNOUNCEMENTS[place])
        # A mask of indexes into _DOUBLES. It removes repeats: both sides may announce one bonus.
        doubles: i64 = 0
        for pledge in self.round.pledges:
            answers = self.sides.of(pledge.last_speaker) is not speaker.side
            if answers and self._against_double(pledge.bonus, pledge.doubles, speaker) is None:
                doubles |= 1 << _FIRST_DOUBLE[pledge.bonus] + pledge.doubles
        while doubles:
            words.append(_DOUBLES[lowest(doubles)])
            doubles &= doubles - 1
        return tuple(words)

    def objection(self, word: Word, speaker: Speaker) -> Refusal | None:
        """Return the rule that forbids *word* to the seat on turn, if one does."""
        if self._owes_kontra(speaker):
            return None if word == KONTRA_GAME else _MUST_KONTRA
        if word is PASS:
            return self._against_pass(speaker)
        if isinstance(word, Tarokks):
            return self._against_trumps(word, speaker)
        if isinstance(word, Announce):
            return self._against_announcing(word.bonus, speaker)
        return self._against_double(word.bonus, _STEPS[word.word], speaker)

    def _owes_kontra(self, speaker: Speaker) -> bool:
        return speaker.discarded_call and not self.round.pledges[0].doubles

    def _against_pass(self, speaker: Speaker) -> Refusal | None:
        owes_ultimo = speaker.cued_on_pagat and not self.announced(ULTIMO, speaker.side)
        return _MUST_ULTIMO if owes_ultimo else None

    def _against_trumps(self, tarokks: Tarokks, speaker: Speaker) -> Refusal | None:
        if tarokks is not speaker.tarokks:
            sentence = "you must hold exactly {trumps} trumps"
            return Refusal("wrong-trump-count", sentence, trumps=tarokks.trumps)
        return None if self.declared[self.round.turn] is None else _ALREADY_DECLARED

    def _against_announcing(self, bonus: object, speaker: Speaker) -> Refusal | None:
        if self.announced(bonus, speaker.side):
            return _ALREADY_ANNOUNCED
        if bonus is DUPLA and self.announced(VOLAT, speaker.side):
            return _AFTER_VOLAT
        if bonus is VOLAT and self.said_dupla:
            return _WITH_VOLAT
        if self._announcing_side() is not speaker.side:
            return _MUST_SHOW_SIDE
        return self._against_ultimo(speaker) if bonus is ULTIMO else None

    def _against_double(self, bonus: object, step: int, speaker: Speaker) -> Refusal | None:
        if self._doubled(bonus, step, speaker.side) < 0:
            return _CANNOT_DOUBLE
        if self._doubling_side(bonus, step) is not speaker.side:
            return _MUST_SHOW_SIDE
        return self._against_ultimo(speaker) if bonus is ULTIMO else None

    def _against_ultimo(self, speaker: Speaker) -> Refusal | None:
        if speaker.tarokks is self.declared[self.round.turn]:
            return None
        return _DECLARE_FIRST[speaker.tarokks]

    def after(self, word: Word) -> "Talk":
        """Return the talk once the seat on turn has said *word*."""
        seat = self.round.turn
        if word is PASS:
            talk = self._in(self.round.after_pass())
            talk.said_dupla = False
        elif word is _EIGHT or word is _NINE:
            talk = self._in(self.round.after_word())
            talk.declared = (*self.declared[:seat], word, *self.declared[seat + 1 :])
        else:
            bonus = word.bonus
            if type(word) is _DOUBLE:
                side = self._doubling_side(bonus, step := _STEPS[word.word])
                talk = self._in(self.round.after_double(self._doubled(bonus, step, side)))
            else:
                side, talk = self._announcing_side(), self._in(self.round.after_pledge(bonus))
                talk.said_dupla = self.said_dupla or bonus is DUPLA
            talk.sides, talk.last = self.sides.given(seat, side, self.partnered), side
        return talk

    def _in(self, round: Round) -> "Talk":
        talk = Talk(round, self.sides, self.partnered)
        talk.declared, talk.last, talk.said_dupla = self.declared, self.last, self.said_dupla
        return talk

    def _doubled(self, bonus: object, step: int, side: Side) -> int:
        """Return the first pledge of *bonus* with *step* doubles that *side* may answer, or -1."""
        for index, pledge in enumerate(self.round.pledges):
            due = pledge.bonus is bonus and pledge.doubles == step < _MOST_DOUBLES
            if due and self.sides.of(pledge.last_speaker) is not side:
                return index
        return -1

    def _announcing_side(self) -> Side:
        """Return the side that the table will assume for the seat on turn, if it announces."""
        known = self.sides.of(self.round.turn)
        return self.last if known is None else known

    def _doubling_side(self, bonus: object, step: int) -> Side:
        """Return the side assumed if it doubles: the last speaker's, if that side could double."""
        if (known := self.sides.of(self.round.turn)) is not None:
            return known
        return other_side(self.last) if self._doubled(bonus, step, self.last) < 0 else self.last


_NONE_DECLARED: Final[tuple[Tarokks | None, ...]] = (None,) * PLAYERS
_XX: Final = Card.TRUMP_20


def open_talk(taker: int, sides: KnownSides, called: Card, free: bool) -> Talk:
    """Return the talk just after the taker's call, which may have been a *free* one."""
    first = Round(PLAYERS, taker, [Pledged(GAME, taker)], spoke=True)
    return Talk(first, sides, not free and called is not _XX)
