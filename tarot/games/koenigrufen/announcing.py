"""The round of announcements and doubles: who may say what."""

from collections.abc import Iterable, Iterator
from typing import Final

import attrs

from tarot._engine.core import Log
from tarot.games.koenigrufen.actions import ANNOUNCES, DOUBLES, ORDER, REDOUBLES, Word
from tarot.games.koenigrufen.contracts import BIRD_OF, Bonus, Contract, Kontra, Pledge, card_of
from tarot.games.koenigrufen.options import PLAYERS
from tarot.games.koenigrufen.playing import open_tricks
from tarot.games.koenigrufen.settled import Setup
from tarot.games.koenigrufen.sides import Suspects, might_count, suspected_by
from tarot.tricks.announcing import Announce, Round
from tarot.tricks.moments import Stage
from tarot.tricks.stages import Moment
from tarot.tricks.types import PASS, Phase

_WORDS: Final = tuple(Kontra)


def open_round(setup: Setup, log: Log) -> Moment:
    """Return the taker's first turn."""
    contract, taker = setup.declared
    # A negative game is three games, one against each defender in playing order.
    games = (Pledge(Bonus.GAME, taker),) * (PLAYERS - 1 if contract.negative else 1)
    talk = Round(players=PLAYERS, turn=taker, pledges=games)
    return _Announcing(setup, log, talk, (0,) * len(games), {taker: 0})


def forgoes_valat(contract: Contract, taker: int, seat: int, pledges: Iterable[Pledge]) -> bool:
    """Say whether *seat* defends a colour game and has doubled, and so may not announce Valat."""
    return contract.colour and seat != taker and any(seat in each.doubled_by for each in pledges)


def forgoes_doubles(contract: Contract, taker: int, seat: int, pledges: Iterable[Pledge]) -> bool:
    """Say whether *seat* defends a colour game and has announced Valat, and so may not double."""
    valats = (each.seat for each in pledges if each.bonus is Bonus.VALAT)
    return contract.colour and seat != taker and seat in valats


class _Announcing(Stage[Setup]):
    __slots__ = ("announced_at", "doubles", "said_at", "talk")
    phase = Phase.ANNOUNCE

    def __init__(
        self,
        setup: Setup,
        log: Log,
        talk: Round[Pledge],
        said_at: tuple[int, ...],
        announced_at: dict[int, int],
    ) -> None:
        self.talk: Final = talk
        # The turn of the last word on each pledge, and each seat's one turn of announcing.
        self.said_at: Final = said_at
        self.announced_at: Final = announced_at
        self.doubles: Final = dict(self._doubles(setup))
        super().__init__(setup, log, talk.turn)

    def _list_moves(self) -> tuple[Word, ...]:
        words = (*self._announcements(), *sorted(self.doubles, key=ORDER.__getitem__))
        return words if self._owes_bird() else (PASS, *words)

    def _owes_bird(self) -> bool:
        if self.setup.contract is not Contract.BESSERRUFER or self.talk.turns:
            return False
        dealt = self.setup.deal.hands[self.turn]
        return not any(BIRD_OF.get(pledge.bonus) in dealt for pledge in self.talk.pledges)

    def _announcements(self) -> Iterator[Announce]:
        setup, talk = self.setup, self.talk
        if self.announced_at.get(self.turn, talk.turns) != talk.turns:
            return
        contract, taker = setup.declared
        hand, barred = setup.hand(self.turn), {pledge.bonus for pledge in talk.pledges}
        if forgoes_valat(contract, taker, self.turn, talk.pledges):
            barred.add(Bonus.VALAT)
        for bonus in contract.bonuses:
            card = card_of(bonus, setup.called)
            if bonus not in barred and (card is None or card in hand):
                yield ANNOUNCES[bonus]

    def _doubles(self, setup: Setup) -> Iterator[tuple[Word, int]]:
        """Yield each double that the seat may say, with the index of its pledge."""
        talk, seat = self.talk, self.talk.turn
        contract, taker = setup.declared
        if forgoes_doubles(contract, taker, seat, talk.pledges):
            return
        suspects = suspected_by(seat, setup.partner, setup.suspects)
        for index, pledge in enumerate(talk.pledges):
            level, fresh = len(pledge.doubled_by), talk.turns - self.said_at[index] < PLAYERS
            if not (fresh and level < len(_WORDS) and might_count(pledge, seat, taker, suspects)):
                continue
            defender = setup.after(taker, index + 1)
            if not contract.negative or seat == defender:
                yield DOUBLES[_WORDS[level], pledge.bonus], index
            elif seat == taker:
                yield REDOUBLES[defender], index

    def _after(self, move: Word, log: Log) -> Moment:
        setup, talk = self.setup, self.talk
        said_at, announced_at, suspects = list(self.said_at), self.announced_at, setup.suspects
        if move is PASS:
            talk = talk.after_pass()
            if talk.over:
                return open_tricks(setup, log)
            return _Announcing(setup, log, talk, self.said_at, announced_at)
        if isinstance(move, Announce):
            talk = talk.after_word(Pledge(Bonus(move.bonus), self.turn))
            said_at.append(talk.turns)
            announced_at = {**announced_at, self.turn: talk.turns}
            if move.bonus is Bonus.KING_ULTIMO:
                suspects = (setup.partner,)
        else:
            index = self.doubles[move]
            suspects = self._suspects_after_double(talk.pledges[index])
            talk = talk.after_double(index)
            said_at[index] = talk.turns
        said = [each for each in talk.pledges if each.doubled_by or each.bonus is not Bonus.GAME]
        setup = attrs.evolve(setup, pledges=tuple(said), suspects=suspects)
        return _Announcing(setup, log, talk, tuple(said_at), announced_at)

    def _suspects_after_double(self, pledge: Pledge) -> Suspects:
        """Keep the partners with whom the seat would have been allowed its double."""
        seat, taker, suspects = self.turn, self.setup.declared[1], self.setup.suspects
        return tuple(
            partner
            for partner in suspects
            if might_count(pledge, seat, taker, suspected_by(seat, partner, suspects))
        )
