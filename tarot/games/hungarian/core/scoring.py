"""The score of a deal of Hungarian Tarokk. Compiled."""

from typing import Final, final

from tarot.games.hungarian.core.announcing import DUPLA, GAME, ULTIMO, VOLAT
from tarot.games.hungarian.options import PLAYERS, Bonus, Contract, Holding, Tarokks
from tarot.tricks.core import sheet
from tarot.tricks.core.masks import alone, team
from tarot.tricks.core.partners import ATTACK, DEFENCE, seats_of, side_of
from tarot.tricks.core.round import NO_PLEDGES, Pledged
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.types import Side

PACK_POINTS: Final = 94
_TARGET: Final = 48
_DOUBLE_GAME: Final = 71

_TRULL: Final = Bonus.TRULL
_FOUR_KINGS: Final = Bonus.NEGYKIRALY
_XXI_CATCH: Final = Bonus.XXI_FOGAS
# Silent values, which announcing doubles. The first kind is multiplied by the contract.
_IN_GAMES: Final = {GAME: 1, DUPLA: 2, VOLAT: 3}
_FLAT: Final = {_TRULL: 1, _FOUR_KINGS: 1, ULTIMO: 5, _XXI_CATCH: 21}
_HOLDINGS: Final = {Tarokks.NYOLC: 1, Tarokks.KILENC: 2}


@final
class Count(sheet.Count[object]):
    """The fields of a ``Tally``, and the formula."""

    contract: Contract
    taker: int
    partner: int | None = None
    points: int | None = None
    pledges: list[Pledged] = NO_PLEDGES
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
        teller, attack = sheet.teller, team(self.taker, self.partner)
        if self.points is None:
            if teller is not None:
                teller.fact("{players} bid without an honour, and drew none.", attack)
            self._write(sheet, GAME, ATTACK, False)
        else:
            if teller is not None:
                teller.took(attack, self.points, PACK_POINTS, _TARGET)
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
            if teller is not None:
                teller.detail("All the above counts {factor} times", factor=extra + 1)
            sheet.write("doubled-round", [extra * gain for gain in sheet.totals])

    def _game(self, sheet: Sheet, points: int) -> None:
        """Write the game, the double game and the volát, each of which can replace the last."""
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
        elif sheet.teller is not None:
            sheet.teller.fact("The winners' duplajáték or volát takes the place of the game.")
        self._announced(sheet, DUPLA, winner if double else None)
        self._announced(sheet, VOLAT, self.volat)
        if silent is not None:
            self._write(sheet, silent, winner, True)

    def _flat_bonus(
        self, sheet: Sheet, bonus: Bonus, maker: Side | None, volat: Side | None
    ) -> None:
        """Write a bonus. A *volat* makes it if it was announced, and replaces a silent one."""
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
        seats = seats_of(side, self.taker, self.partner, PLAYERS)
        sheet.whose(seats, made, pledge.seat if pledge and announced else -1)
        if bonus in _FLAT:
            value = _FLAT[bonus]
        else:
            if sheet.teller is not None:
                sheet.teller.start(self.contract.base, self.contract)
            value = sheet.times(self.contract.base, _IN_GAMES[bonus], bonus)
        value = sheet.doubled(
            sheet.times(value, 2 if announced else 1, "announced"), factor, pledge
        )
        gain = value if made == (side is ATTACK) else -value
        sheet.pay(bonus, gain, team(self.taker, self.partner), announced, factor)

    def _holding(self, sheet: Sheet, holding: Holding) -> None:
        """Write eight or nine trumps. Everyone pays if they were declared, and else only allies."""
        gains, value = [0] * PLAYERS, _HOLDINGS[holding.tarokks]
        for seat in range(PLAYERS):
            allied = self._side_of(seat) is self._side_of(holding.seat)
            if seat != holding.seat and (holding.declared or allied):
                gains[seat] -= value
                gains[holding.seat] += value
        if gains[holding.seat]:
            if sheet.teller is not None and holding.declared:
                sheet.teller.detail("{players} declared it", alone(holding.seat))
            elif sheet.teller is not None:
                sentence = "{players} did not declare it, so only the same side pays"
                sheet.teller.detail(sentence, alone(holding.seat))
            sheet.write(holding.tarokks, gains, holding.declared)

    def _pledge(self, bonus: Bonus, side: Side) -> Pledged | None:
        for pledge in self.pledges:
            if pledge.bonus is bonus and self._side_of(pledge.seat) is side:
                return pledge
        return None

    def _side_of(self, seat: int) -> Side:
        return side_of(seat, self.taker, self.partner)
