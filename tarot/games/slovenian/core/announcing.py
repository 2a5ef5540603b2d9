"""Who may announce and double what. Compiled."""

from collections.abc import Iterable
from typing import Any, Final, final

from tarot.cards import Card
from tarot.games.slovenian.options import (
    PAGAT,
    SILENT_WORTH,
    Bonus,
    Contract,
    Kontra,
    Pledge,
    bonuses,
    in_force,
)
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double, already_announced
from tarot.tricks.core.cards import Mover
from tarot.tricks.core.partners import Partnership
from tarot.tricks.core.round import Round, pledged, speakers_with
from tarot.tricks.types import PASS

ANNOUNCES: Final = {bonus: Announce(bonus) for bonus in SILENT_WORTH}
DOUBLES: Final = {bonus: tuple(Double(word, bonus) for word in Kontra) for bonus in Bonus}

_VALAT: Final = Bonus.VALAT
_PAGAT_ULTIMO: Final = Bonus.PAGAT_ULTIMO
_KRALJ_ULTIMO: Final = Bonus.KRALJ_ULTIMO


def ultimo_card(bonus: object, called: Card | None) -> Card | None:
    """Return the card that *bonus* is about, if it is an ultimo."""
    return PAGAT if bonus is _PAGAT_ULTIMO else called if bonus is _KRALJ_ULTIMO else None


def held_back(pledges: Iterable[Pledge], called: Card | None) -> int:
    """Return the bits of the cards that are promised for the last trick."""
    bits = 0
    for bonus in in_force(pledges):
        if (card := ultimo_card(bonus, called)) is not None:
            bits |= 1 << card.value
    return bits


@final
class Talk:
    """What the table has heard in the round. A double must be surely against an opponent."""

    __slots__ = ("called", "contract", "offered", "partnership", "round")

    def __init__(
        self,
        contract: Contract,
        offered: tuple[Bonus, ...],
        called: Card | None,
        partnership: Partnership,
        round: Round,
    ) -> None:
        self.contract: Final = contract
        self.offered: Final = offered
        self.called: Final = called
        self.partnership: Final = partnership
        self.round: Final = round

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        """Return what the seat on turn may say."""
        words: list[Any] = [PASS]
        words += [ANNOUNCES[bonus] for bonus in self.offered]
        for bonus, doubles in DOUBLES.items():
            if (index := self.round.index(bonus)) >= 0:
                words += doubles[len(self.round.pledges[index].doubled_by) :][:1]
        return tuple([word for word in words if self.objection(word, mover) is None])

    def objection(self, word: Any, mover: Mover) -> Refusal | None:
        """Return the rule against *word*, if there is one."""
        if word is PASS:
            return None
        bonus = word.bonus
        if bonus is not _VALAT and self.round.index(_VALAT) >= 0:
            return Refusal("valat-announced", "a valat has been announced, and nothing else counts")
        if type(word) is Double:
            return self._against_double(word.word, bonus, mover)
        if bonus not in self.offered:
            sentence = "there is no {bonus} to announce in this {contract}"
            return Refusal("no-such-bonus", sentence, bonus=bonus, contract=self.contract)
        if self.round.index(bonus) >= 0:
            return already_announced(bonus)
        if (card := ultimo_card(bonus, self.called)) is not None and not mover.holds(card):
            sentence = "only the holder of {card} may announce {bonus}"
            return Refusal("needs-the-card", sentence, card=card, bonus=bonus)
        return None

    def _against_double(self, word: object, bonus: Bonus, mover: Mover) -> Refusal | None:
        if (index := self.round.index(bonus)) < 0:
            return Refusal("not-announced", "nobody has announced {bonus}", bonus=bonus)
        pledge = self.round.pledges[index]
        if (level := len(pledge.doubled_by)) == len(DOUBLES[bonus]):
            return Refusal("wrong-double", "nothing answers a mordkontra")
        if word is not (due := DOUBLES[bonus][level].word):
            sentence = "the next double of {bonus} is {word}"
            return Refusal("wrong-double", sentence, bonus=bonus, word=due)
        known = self.partnership.known_to(mover.seat, holds=mover.holds(self.called))
        speakers = speakers_with(pledge, mover.seat)[-2:]
        if known.may_double(speakers, surely=True):
            return None
        if known.may_double(speakers, surely=False):
            return Refusal("side-unknown", "you may double only a player who is surely an opponent")
        return Refusal("own-side", "the last word on {bonus} was your own side's", bonus=bonus)

    def after(self, word: Any) -> "Talk":
        """Return the talk once the seat on turn has said a legal *word*."""
        before, partnership = self.round, self.partnership
        if word is PASS:
            after = before.after_pass()
        elif type(word) is Double:
            index = before.index(word.bonus)
            after = before.after_double(index)
            speakers = speakers_with(before.pledges[index], before.turn)[-2:]
            partnership = partnership.after_double(speakers, surely=True)
        else:
            after = before.after_word(pledged(Pledge, word.bonus, before.turn))
            if word.bonus is _KRALJ_ULTIMO:
                partnership = partnership.revealed(before.turn)
        return Talk(self.contract, self.offered, self.called, partnership, after)


def open_talk(
    contract: Contract, players: int, called: Card | None, partnership: Partnership
) -> Talk:
    """Return the talk at the taker's first turn."""
    first = Round(players, partnership.taker, (pledged(Pledge, Bonus.IGRA, partnership.taker),))
    return Talk(contract, bonuses(contract, players), called, partnership, first)
