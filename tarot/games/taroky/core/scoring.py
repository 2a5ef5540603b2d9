"""The score of a deal of Taroky, in hellers. Compiled."""

from typing import Any, Final, final

from tarot.games.taroky.options import Bonus, Contract, Holding, Options, Tariff
from tarot.tricks.core import sheet
from tarot.tricks.core.masks import alone, team
from tarot.tricks.core.partners import ATTACK, DEFENCE, other_side, seats_of, side_of
from tarot.tricks.core.round import Pledged
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.talk import factor_of, pledge_of
from tarot.tricks.negative import in_points, most_points_pay, with_most
from tarot.tricks.types import Side

PACK_POINTS: Final = 70
TARGET: Final = 36
GAME: Final = Bonus.GAME
PAGAT_BONUS: Final = Bonus.PAGAT

_VALAT: Final = Bonus.VALAT
_SOLO: Final = Contract.SOLO
_MOST_FOR_THE_GAME: Final = 2000
_GREAT: Final = {Holding.TAROKY, Holding.BARVY, Holding.KRALOVSKE_HONERY, Holding.TRUL_HONERY}
# A lesser declaration, a silent Pagát and a silent Valát. A great or announced one is worth twice.
_PRICES: Final = {Tariff.VYSOCINA: (20, 100, 200), Tariff.DLAZKA: (50, 100, 400)}
_NO_PLEDGES: Final[list[Pledged]] = []


def whole_points(thirds: int) -> int:
    """Return the nearest whole count, which is what counting a pile in threes comes to."""
    return (thirds + 1) // 3


@final
class Count(sheet.Count[Options]):
    """The fields of a ``Tally``, and the formula."""

    contract: Contract
    taker: int
    partner: int | None = None
    stage: int = 1
    points: int | None = None
    piles: tuple[int, ...] | None = None
    pagat: Side | None = None
    valat: Side | None = None
    declarations: tuple[Any, ...] = ()
    pledges: list[Pledged] = _NO_PLEDGES

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write the game, the bonuses and the declarations."""
        if self.piles is not None:
            self._varsava(sheet, self.piles, rules)
            return
        declaration, pagat, valat = _PRICES[rules.tariff]
        self._game(sheet, rules)
        self._bonus(sheet, PAGAT_BONUS, self.pagat, pagat)
        self._bonus(sheet, _VALAT, self.valat, valat)
        for each in self.declarations:
            price = declaration * (2 if each.holding in _GREAT else 1)
            if sheet.teller is not None:
                sheet.teller.detail("{players} declared it", alone(each.seat))
            self._line(sheet, each.holding, self._side_of(each.seat), price)

    def _varsava(self, sheet: Sheet, piles: tuple[int, ...], rules: Options) -> None:
        """Each loser pays the others 200, plus 200 if he is forehand, plus 200 for no trick."""
        counts = piles if rules.varsava_in_thirds else tuple([whole_points(n) for n in piles])
        gains = most_points_pay(
            counts,
            lambda loser, winner: 200 * (1 + int(loser == self.taker) + int(not piles[winner])),
        )
        if (teller := sheet.teller) is not None:
            teller.piles(map(in_points, piles) if rules.varsava_in_thirds else counts)
            losers = sum([1 << seat for seat in with_most(counts)])
            teller.detail("{players} took the most points", losers)
            teller.fact(
                "A loser pays 200 to each player with fewer points: "
                "200 more as forehand, and 200 more to a player with no trick."
            )
        sheet.write(self.contract, list(gains))

    def _game(self, sheet: Sheet, rules: Options) -> None:
        pledge, teller = pledge_of(self.pledges, GAME), sheet.teller
        factor, attack = factor_of(pledge, self.taker, self.partner), team(self.taker, self.partner)
        lead = (self.points or 0) - PACK_POINTS // 2
        winner = ATTACK if lead > 0 or (lead == 0 and factor > 1) else DEFENCE
        if teller is not None:
            teller.took(attack, self.points, PACK_POINTS, TARGET - int(factor > 1))
            teller.start(max(abs(lead), 1), "away from 35" if lead else "a tie counts as 1")
        valat = pledge_of(self.pledges, _VALAT)
        if valat is not None and self.valat is not self._side_of(valat.seat):
            winner = other_side(self._side_of(valat.seat))
            if teller is not None:
                teller.fact("A failed Valát loses the game too, whatever the points.")
        rate = 40 if self.contract is _SOLO else (5, 10, 20)[self.stage - 1]
        exact = sheet.doubled(
            sheet.times(max(abs(lead), 1), rate, "hellers a point"), factor, pledge
        )
        value = min(exact + -exact % 10 if rules.round_up else exact, _MOST_FOR_THE_GAME)
        if teller is not None and value != exact:
            teller.becomes("rounded to {value}" if value > exact else "limited to {value}", value)
        sheet.whose(attack, winner is ATTACK)
        self._line(sheet, self.contract, winner, value, False, factor)

    def _bonus(self, sheet: Sheet, bonus: Bonus, achiever: Side | None, price: int) -> None:
        announcer: Side | None = None
        if (pledge := pledge_of(self.pledges, bonus)) is not None:
            announcer, factor = (
                self._side_of(pledge.seat),
                factor_of(pledge, self.taker, self.partner),
            )
            winner = announcer if achiever is announcer else other_side(announcer)
            seats = seats_of(announcer, self.taker, self.partner, sheet.players)
            sheet.whose(seats, winner is announcer, pledge.seat)
            value = sheet.doubled(sheet.times(price, 2, "announced"), factor, pledge)
            self._line(sheet, bonus, winner, value, True, factor)
        if achiever is not None and achiever is not announcer:
            sheet.whose(seats_of(achiever, self.taker, self.partner, sheet.players), True)
            self._line(sheet, bonus, achiever, price)

    def _side_of(self, seat: int) -> Side:
        return side_of(seat, self.taker, self.partner)

    def _line(
        self,
        sheet: Sheet,
        name: object,
        winner: Side,
        value: int,
        announced: bool = False,
        factor: int = 1,
    ) -> None:
        gain = value if winner is ATTACK else -value
        sheet.pay(name, gain, team(self.taker, self.partner), announced, factor)
