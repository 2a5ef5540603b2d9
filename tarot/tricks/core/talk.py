"""A round of announcements in which a seat may double unless it knows better. Compiled.

Each seat has one turn of announcing, the taker's being his first. A double comes at the first turn
after the word that it answers, and is void if that word turns out to be a partner's.
"""

from typing import Any, Final, final

from tarot.cards import Card
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, already_announced
from tarot.tricks.core.cards import Mover
from tarot.tricks.core.partners import Partnership
from tarot.tricks.core.round import Round, pledged, speakers_with
from tarot.tricks.types import PASS

_ANNOUNCING_OVER: Final = Refusal("announcing-over", "you have had your one turn of announcing")
_OWN_SIDE: Final = Refusal("own-side", "a double counts only against the other side")
_TOO_LATE: Final = Refusal(
    "too-late", "a double must come at your first turn after the word that it answers"
)
_NONE_YET: Final[dict[int, int]] = {}


def not_the_holder(bonus: Any) -> Refusal:
    """Return the refusal of a *bonus* whose card the seat lacks."""
    sentence = "only the holder of the card may announce {bonus}"
    return Refusal("not-the-holder", sentence, bonus=bonus)


@final
class Words:
    """What may be said in one contract.

    *doubles* has the doubles of each bonus in order, the game's first. *cards* has the card that
    only its holder may announce as a bonus. *pledge* is the game's class of pledges.
    """

    __slots__ = ("announces", "cards", "doubles", "game", "pledge", "refusals")

    def __init__(
        self,
        pledge: Any,
        announces: list[Any],
        doubles: dict[Any, Any],
        cards: dict[Any, Card],
    ) -> None:
        self.pledge: Final = pledge
        self.announces: Final = announces
        self.doubles: Final = doubles
        self.cards: Final = cards
        self.game: Final = next(iter(doubles))
        self.refusals: Final = {bonus: not_the_holder(bonus) for bonus in cards}


class Talk:
    """What the table has heard in the round. A game adds rules of its own in a subclass."""

    __slots__ = ("announced_at", "called", "partnership", "round", "said_at", "words")

    def __init__(
        self, words: Words, called: Card | None, partnership: Partnership, round: Round
    ) -> None:
        self.words: Final = words
        self.called: Final = called
        self.partnership = partnership
        self.round = round
        # The turn of the last word on each pledge: those that the round opens with have none.
        self.said_at: dict[int, int] = _NONE_YET
        # The turn in which each seat has announced.
        self.announced_at: dict[int, int] = _NONE_YET

    def fresh(self) -> "Talk":
        """Return a new talk of this class, under the same rules."""
        return Talk(self.words, self.called, self.partnership, self.round)

    @property
    def said(self) -> tuple[Any, ...]:
        """The announcements, and the game once it is doubled."""
        game = self.words.game
        return tuple([p for p in self.round.pledges if p.doubled_by or p.bonus is not game])

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        """Return what the seat on turn may say."""
        words: list[Any] = [PASS]
        if self._may_announce():
            words += self.words.announces
        words += self.next_doubles(mover.seat)
        return tuple([word for word in words if self.objection(word, mover) is None])

    def objection(self, word: Any, mover: Mover) -> Refusal | None:
        """Return the rule against *word*, if there is one."""
        refusal = self.against_word(word, mover)
        if refusal is not None or word is PASS:
            return refusal
        if type(word) is Announce:
            return None if self._may_announce() else _ANNOUNCING_OVER
        waited = self.round.turns - self.said_at.get(self.index_of(word, mover.seat), 0)
        return _TOO_LATE if waited >= self.round.players else None

    def after(self, word: Any) -> Any:
        """Return the talk once the seat on turn has said a legal *word*."""
        talk, before = self.fresh(), self.round
        talk.said_at, talk.announced_at, seat = self.said_at, self.announced_at, before.turn
        if word is PASS:
            talk.round = before.after_pass()
        elif type(word) is Announce:
            talk.round = before.after_word(pledged(self.words.pledge, word.bonus, seat))
            talk.said_at = {**self.said_at, len(before.pledges): before.turns}
            talk.announced_at = {**self.announced_at, seat: before.turns}
            if self.reveals_partner(word.bonus):
                talk.partnership = self.partnership.revealed(seat)
        else:
            index = self.index_of(word, seat)
            talk.round = before.after_double(index)
            talk.said_at = {**self.said_at, index: before.turns}
            speakers = speakers_with(before.pledges[index], seat)
            talk.partnership = self.partnership.after_double(speakers, surely=False)
        return talk

    def next_doubles(self, seat: int) -> list[Any]:
        """Return the next double of each pledge, as *seat* would say it."""
        words = []
        for bonus, doubles in self.words.doubles.items():
            index = self.pledge_of(bonus, seat)
            if index >= 0 and self.level(index) < len(doubles):
                words.append(doubles[self.level(index)])
        return words

    def against_word(self, word: Any, mover: Mover) -> Refusal | None:
        """Return the rule against *word*, leaving aside whether it comes too late."""
        if word is PASS:
            return None
        bonus = word.bonus
        if type(word) is not Announce:
            index = self.index_of(word, mover.seat)
            return self.against_double(word.word, bonus, index, mover)
        if self.round.index(bonus) >= 0:
            return already_announced(bonus)
        card = self.words.cards.get(bonus)
        return None if card is None or mover.holds(card) else self.words.refusals[bonus]

    def against_double(self, word: Any, bonus: Any, index: int, mover: Mover) -> Refusal | None:
        """Return the rule against saying *word* to the pledge of *bonus*, which is at *index*."""
        if index < 0:
            return Refusal("not-announced", "{bonus} has not been announced", bonus=bonus)
        doubles, level = self.words.doubles[bonus], self.level(index)
        if level == len(doubles):
            return Refusal("wrong-double", "there is no double after {word}", word=doubles[-1].word)
        if word is not doubles[level].word:
            sentence = "the next double there would be {word}"
            return Refusal("wrong-double", sentence, word=doubles[level].word)
        known = self.partnership.known_to(mover.seat, holds=self.has_called_card(mover))
        speakers = speakers_with(self.round.pledges[index], mover.seat)
        return None if known.may_double(speakers, surely=False) else _OWN_SIDE

    def pledge_of(self, bonus: Any, seat: int) -> int:
        """Return the index of the pledge of *bonus* that *seat* would double, or -1."""
        return self.round.index(bonus)

    def index_of(self, word: Any, seat: int) -> int:
        """Return the index of the pledge that *word* doubles when *seat* says it, or -1."""
        return self.pledge_of(word.bonus, seat)

    def level(self, index: int) -> int:
        """Return how often the pledge at *index* has been doubled."""
        return len(self.round.pledges[index].doubled_by)

    def has_called_card(self, mover: Mover) -> bool:
        """Say whether the seat on turn holds the called card."""
        return mover.holds(self.called)

    def reveals_partner(self, bonus: Any) -> bool:
        """Say whether only the holder of the called card can announce *bonus*."""
        return False

    def _may_announce(self) -> bool:
        seat, turns = self.round.turn, self.round.turns
        if seat == self.partnership.taker:
            return turns == 0
        return self.announced_at.get(seat, turns) == turns
