"""Who may announce and double what."""

from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot.cards import Card, CardSet
from tarot.games.slovenian import sides
from tarot.games.slovenian.cards import PAGAT
from tarot.games.slovenian.contracts import SILENT_WORTH, Bonus, Contract, Kontra, Pledge, bonuses
from tarot.tricks.announcing import Announce, Double

ANNOUNCES: Final = {bonus: Announce(bonus) for bonus in SILENT_WORTH}
DOUBLES: Final = {bonus: tuple(Double(word, bonus) for word in Kontra) for bonus in Bonus}


def ultimo_card(bonus: object, called: Card | None) -> Card | None:
    """Return the card that *bonus* is about, if it is an ultimo."""
    if bonus is Bonus.PAGAT_ULTIMO:
        return PAGAT
    return called if bonus is Bonus.KRALJ_ULTIMO else None


def in_force(pledges: Iterable[Pledge]) -> dict[Bonus, Pledge]:
    """Return the pledges that count, by bonus. A valat sets all the others aside."""
    found = {pledge.bonus: pledge for pledge in pledges}
    return {Bonus.VALAT: found[Bonus.VALAT]} if Bonus.VALAT in found else found


def held_back(pledges: Iterable[Pledge], called: Card | None) -> CardSet:
    """Return the cards that are promised for the last trick."""
    return CardSet(filter(None, (ultimo_card(bonus, called) for bonus in in_force(pledges))))


@final
@attrs.frozen(kw_only=True, eq=False)
class Speaker:
    """A seat on turn in the round. It has only what that seat knows, so nothing can leak."""

    seat: int
    hand: CardSet
    players: int
    contract: Contract
    taker: int
    called: Card | None
    holders: tuple[int, ...]
    pledges: dict[Bonus, Pledge] = attrs.field(converter=in_force)

    def legal(self) -> tuple[Announce | Double, ...]:
        """Return all that the seat may say, beside passing."""
        words: list[Announce | Double] = list(ANNOUNCES.values())
        for bonus in Bonus:
            if bonus in self.pledges:
                words += DOUBLES[bonus][len(self.pledges[bonus].doubled_by) :][:1]
        return tuple(word for word in words if self.objection(word) is None)

    def objection(self, word: Announce | Double) -> tuple[str, str] | None:
        """Return the code and the words of the rule against *word*, if there is one."""
        bonus = Bonus(word.bonus)
        if Bonus.VALAT in self.pledges and bonus is not Bonus.VALAT:
            return "valat-announced", "a valat has been announced, and nothing else counts"
        if isinstance(word, Double):
            return self._against_double(word, bonus)
        if bonus not in bonuses(self.contract, self.players):
            return "no-such-bonus", f"there is no {bonus} to announce in this {self.contract}"
        if bonus in self.pledges:
            return "already-announced", f"{bonus} has been announced already"
        if (card := ultimo_card(bonus, self.called)) is not None and card not in self.hand:
            return "needs-the-card", f"only the holder of {card} may announce {bonus}"
        return None

    def _against_double(self, word: Double, bonus: Bonus) -> tuple[str, str] | None:
        if (pledge := self.pledges.get(bonus)) is None:
            return "not-announced", f"nobody has announced {bonus}"
        if len(pledge.doubled_by) == len(Kontra):
            return "wrong-double", "nothing answers a mordkontra"
        if word != (due := DOUBLES[bonus][len(pledge.doubled_by)]):
            return "wrong-double", f"the next double of {bonus} is {due.word}"
        answers = sides.opposed(self.seat, pledge.last_speaker, self.taker, self.holders)
        if True not in answers:
            return "own-side", f"the last word on {bonus} was your own side's"
        if False in answers:
            return "side-unknown", "you may double only a player who is surely an opponent"
        return None
