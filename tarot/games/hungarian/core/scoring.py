"""The score of a deal of Hungarian Tarokk. Compiled."""

from typing import Final, final

from tarot.games.hungarian.core.announcing import DUPLA, GAME, ULTIMO, VOLAT
from tarot.games.hungarian.options import PLAYERS, Bonus, Contract, Holding, Tarokks
from tarot.tricks.core.masks import alone
from tarot.tricks.core.partners import ATTACK, DEFENCE, TwoSides
from tarot.tricks.core.round import Pledged
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.types import Side

PACK_POINTS: Final = 94
_TARGET: Final = 48
_DOUBLE_GAME: Final = 71

_TRULL: Final = Bonus.TRULL
_FOUR_KINGS: Final = Bonus.NEGYKIRALY
_XXI_CATCH: Final = Bonus.XXI_FOGAS
# Silent values, which announcing doubles. Those of _IN_GAMES are times the contract's base.
_IN_GAMES: Final = {GAME: 1, DUPLA: 2, VOLAT: 3}
_FLAT: Final = {_TRULL: 1, _FOUR_KINGS: 1, ULTIMO: 5, _XXI_CATCH: 21}
_HOLDINGS: Final = {Tarokks.NYOLC: 1, Tarokks.KILENC: 2}


@final
class Count(TwoSides[object]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    contract: Contract
    points: int | None = None
    volat: Side | None = None
    trull: Side | None = None
    four_kings: Side | None = None
    xxi_catch: Side | None = None
    ultimo: Side | None = None
    ultimo_lost: Side | None = None
    holdings: tuple[Holding, ...] = ()
    doubled_rounds: int = 0
    all_discards: bool = False

    @property
    def made(self) -> bool:
        """Whether the attack reached its target."""
        return self.points is not None and self.points >= _TARGET

    def pay(self, sheet: Sheet, rules: object) -> None:
        """Write the game, the bonuses, the holdings, and what doubled rounds add to them all."""
        if self.points is None:
            sheet.fact("{players} bid without an honour, and drew none.", self.attackers)
            self._write(sheet, GAME, ATTACK, False)
        else:
            sheet.took(self.attackers, self.points, PACK_POINTS, _TARGET)
            self._game(sheet, self.points)
            self._flat_bonus(sheet, _TRULL, self.trull, self.volat)
            self._flat_bonus(sheet, _FOUR_KINGS, self.four_kings, self.volat)
            self._flat_bonus(sheet, ULTIMO, self.ultimo, None)
            self._flat_bonus(sheet, _XXI_CATCH, self.xxi_catch, None)
            if self.ultimo_lost is not None and self._pledge(ULTIMO, self.ultimo_lost) is None:
                self._write(sheet, ULTIMO, self.ultimo_lost, False)
        for holding in self.holdings:
            self._holding(sheet, holding)
        if self.doubled_rounds:
            extra = 2**self.doubled_rounds - 1
            if sheet.teller is not None:
                sheet.teller.detail("All the above counts {factor} times", factor=extra + 1)
            sheet.write("doubled-round", [extra * gain for gain in sheet.totals])

    def _game(self, sheet: Sheet, points: int) -> None:
        """Write the game, the double game and the volát. A higher one can replace a lower one."""
        winner = ATTACK if self.made else DEFENCE
        double = max(points, PACK_POINTS - points) >= _DOUBLE_GAME
        said_volat = self._pledge(VOLAT, winner) is not None
        said_either = said_volat or self._pledge(DUPLA, winner) is not None
        silent: Bonus | None = None
        if self.volat is not None and not said_volat:
            silent = VOLAT
        elif double and not said_either:
            silent = DUPLA

        game = self._pledge(GAME, ATTACK)
        if (game is not None and game.factor > 1) or (silent is None and not said_either):
            self._write(sheet, GAME, ATTACK, self.made, game)
        else:
            sheet.fact("The winners' duplajáték or volát takes the place of the game.")
        self._announced(sheet, DUPLA, winner if double else None)
        self._announced(sheet, VOLAT, self.volat)
        if silent is not None:
            self._write(sheet, silent, winner, True)

    def _flat_bonus(
        self, sheet: Sheet, bonus: Bonus, maker: Side | None, volat: Side | None
    ) -> None:
        """Write a bonus. A side with a *volat* wins it if announced, and scores no silent one."""
        self._announced(sheet, bonus, maker if volat is None else volat)
        if maker is not None and volat is None and self._pledge(bonus, maker) is None:
            self._write(sheet, bonus, maker, True)

    def _announced(self, sheet: Sheet, bonus: Bonus, maker: Side | None) -> None:
        """Write each side's announcement of *bonus*, which only its *maker* has won."""
        for side in (ATTACK, DEFENCE):
            if (pledge := self._pledge(bonus, side)) is not None:
                self._write(sheet, bonus, side, side is maker, pledge)

    def _write(
        self, sheet: Sheet, bonus: Bonus, side: Side, made: bool, pledge: Pledged | None = None
    ) -> None:
        """Write what *side* has made, or has failed to make."""
        announced, factor = pledge is not None and bonus is not GAME, pledge.factor if pledge else 1
        seats = self.seats_of(side, PLAYERS)
        sheet.whose(seats, made, pledge.seat if pledge and announced else -1)
        if bonus in _FLAT:
            value = _FLAT[bonus]
        else:
            sheet.start(self.contract.base, self.contract)
            value = sheet.times(self.contract.base, _IN_GAMES[bonus], bonus)
        value = sheet.times(value, 2 if announced else 1, "announced")
        value = sheet.doubled(value, factor, pledge)
        gain = value if made == (side is ATTACK) else -value
        sheet.pay(bonus, gain, self.attackers, announced, factor)

    def _holding(self, sheet: Sheet, holding: Holding) -> None:
        """Write eight or nine trumps. Everyone pays if they were declared, and else only allies."""
        gains, value = [0] * PLAYERS, _HOLDINGS[holding.tarokks]
        for seat in range(PLAYERS):
            allied = self.side_of(seat) is self.side_of(holding.seat)
            if seat != holding.seat and (holding.declared or allied):
                gains[seat] -= value
                gains[holding.seat] += value
        if gains[holding.seat]:
            sentence = "{players} did not declare it, so only the same side pays"
            if holding.declared:
                sentence = "{players} declared it"
            sheet.detail(sentence, alone(holding.seat))
            sheet.write(holding.tarokks, gains, holding.declared)

    def _pledge(self, bonus: Bonus, side: Side) -> Pledged | None:
        for pledge in self.pledges:
            if pledge.bonus is bonus and self.side_of(pledge.seat) is side:
                return pledge
        return None
