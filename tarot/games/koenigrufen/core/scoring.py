"""The score of a deal of Königrufen, as the tournament score and as money. Compiled."""

from typing import Final, final

from tarot import messages
from tarot.games.koenigrufen.core.policy import GAME, PLANS, VALAT
from tarot.games.koenigrufen.options import PLAYERS, Bonus, Contract, Options
from tarot.messages import Message
from tarot.tricks.core import sheet
from tarot.tricks.core.masks import all_but, alone, among, how_many, seats_with
from tarot.tricks.core.partners import TwoSides
from tarot.tricks.core.round import Pledged, pledge_of
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.scoring import in_points
from tarot.words import Teller

TARGET: Final = 107

_SECHSERDREIER: Final = Contract.SECHSERDREIER
_SOLORUFER: Final = Contract.SOLORUFER


def target(rules: Options) -> int:
    """Return the thirds that win a game."""
    return TARGET - int(rules.win_at_35_and_1)


@final
class Count(TwoSides[Options]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    contract: Contract
    thirds: int | None = None
    tricks: int | None = None
    piles: tuple[int, ...] | None = None
    given_up: bool = False
    attack: tuple[Bonus, ...] = ()
    defence: tuple[Bonus, ...] = ()
    doubled_round: bool = False

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write the tournament score, which ignores doubles."""
        self.write(sheet, rules, False)

    def write(self, sheet: Sheet, rules: Options, money: bool) -> None:
        """Write the tournament score, or the *money*."""
        prices = rules.tariff._prices
        if self.piles is not None:
            self._trischaken(sheet, prices[self.contract], self.piles)
        elif self.tricks is not None:
            self._negative(sheet, prices[self.contract], self.tricks, money)
        else:
            self._positive(sheet, rules, prices, money)

    def _positive(
        self, sheet: Sheet, rules: Options, prices: dict[object, int], money: bool
    ) -> None:
        """Write the game, or the Valat in its place, and then each bonus."""
        plan, game = PLANS[self.contract], pledge_of(self.pledges, GAME)
        tariff, pledge = rules.tariff, pledge_of(self.pledges, VALAT)
        name: object = self.contract
        worth, valat = prices[name], self._attack_wins(VALAT, pledge)
        # In Tulln, a doubled game is won by the attack at 35 points each.
        needed = target(rules) - int(rules.win_at_35_and_1 and self._factor(game) > 1)
        if sheet.teller is not None:
            self._tell(sheet.teller, needed, valat is not None)
        if valat is None:
            won = (self.thirds or 0) >= needed
            sheet.whose(self.attackers, won)
        else:
            sheet.start(worth, name)
            name, won = VALAT, valat
            worth = sheet.times(worth, prices[VALAT], VALAT)
            worth = self._announced(sheet, worth, won, pledge, rules)
        if self.contract is _SECHSERDREIER and not won:
            worth = sheet.times(worth, tariff.lost_sechserdreier_factor, "lost Sechserdreier")
        doubled = (game if pledge is None else pledge) if money else None
        self._line(sheet, name, worth if won else -worth, pledge is not None, doubled)

        for bonus in plan.bonuses:
            pledge = pledge_of(self.pledges, bonus)
            # Beside a Valat, silent bonuses lapse.
            if bonus is VALAT or (pledge is None and valat is not None):
                continue
            if (wins := self._attack_wins(bonus, pledge)) is not None:
                worth = self._announced(sheet, prices[bonus], wins, pledge, rules)
                worth = sheet.times(worth, tariff.solo_factor if plan.solo else 1, self.contract)
                doubled = pledge if money else None
                self._line(sheet, bonus, worth if wins else -worth, pledge is not None, doubled)

    def _tell(self, teller: Teller, needed: int, valat: bool) -> None:
        if self.thirds is None:
            teller.fact("{players} gave up: the called king lay in the talon.", self.attackers)
        else:
            teller.took(self.attackers, in_points(self.thirds), 70, in_points(needed))
        if self._blind_king() and self.pledges:
            teller.fact("The called king lay in the talon, so every double is void.")
        if valat:
            teller.fact("A Valat replaces the game, and bonuses that were not announced lapse.")

    def _announced(
        self, sheet: Sheet, worth: int, wins: bool, pledge: Pledged | None, rules: Options
    ) -> int:
        """Return a bonus's *worth*, raised if it was announced. *wins*: the attack is paid."""
        attack = self.attackers
        ours = wins if pledge is None else among(pledge.seat, attack)
        side = attack if ours else all_but(attack, PLAYERS)
        sheet.whose(side, ours == wins, -1 if pledge is None else pledge.seat)
        factor = 1 if pledge is None else rules.tariff.announced_factor
        return sheet.times(worth, factor, "announced")

    def _attack_wins(self, bonus: object, pledge: Pledged | None) -> bool | None:
        """Say whether the attack is paid for *bonus*, or pays; None if nobody does."""
        if pledge is None:
            achieved = _is_in(bonus, self.attack)
            return achieved if achieved or _is_in(bonus, self.defence) else None
        if among(pledge.seat, self.attackers):
            return _is_in(bonus, self.attack)
        return not _is_in(bonus, self.defence)

    def _factor(self, pledge: Pledged | None) -> int:
        return 1 if self._blind_king() else self.factor_of(pledge)

    def _blind_king(self) -> bool:
        """Say whether the called king lay in an unseen talon, which makes all doubles void."""
        return self.contract is _SOLORUFER and self.partner is None

    def _line(
        self, sheet: Sheet, name: object, gain: int, announced: bool, doubled: Pledged | None
    ) -> None:
        """Write a line in which each defender pays *gain*, times any doubles and doubled round."""
        factor, by_round = self._factor(doubled), 2 if self.doubled_round else 1
        gain = sheet.doubled(gain, factor, None if self._blind_king() else doubled)
        gain = sheet.times(gain, by_round, "doubled round")
        sheet.pay(name, gain, self.attackers, announced, factor * by_round)

    def _negative(self, sheet: Sheet, worth: int, tricks: int, money: bool) -> None:
        """Write a Piccolo or a Bettel. The *money* has a line for each defender."""
        gain = worth if tricks == PLANS[self.contract].tricks else -worth
        if sheet.teller is not None:
            sheet.teller.tricks(alone(self.taker), tricks, PLANS[self.contract].tricks or 0)
        if not money:
            sheet.whose(alone(self.taker), gain > 0)
            self._line(sheet, self.contract, gain, False, None)
            return
        for defender in range(PLAYERS):
            factor, by_round = 1, 2 if self.doubled_round else 1
            for pledge in self.pledges:
                if pledge.doubles and pledge.doubled_by[0] == defender:
                    factor *= pledge.factor
            if defender != self.taker:
                due = sheet.times(sheet.doubled(gain, factor, None), by_round, "doubled round")
                gains, other = [0] * PLAYERS, messages.Seats([defender])
                gains[self.taker], gains[defender] = due, -due
                name = Message("{contract} against {other}", contract=self.contract, other=other)
                sheet.write(name, gains, False, factor * by_round)

    def _trischaken(self, sheet: Sheet, worth: int, piles: tuple[int, ...]) -> None:
        """Those with the most points pay a pot: to those with no trick, or else to the rest."""
        most = max(piles)
        losers = alone(self.taker) if piles[self.taker] == most else seats_with(piles, most)
        winners = seats_with(piles, 0) or all_but(losers, PLAYERS)
        sheet.start(3 * worth, "the pot")
        pot = sheet.times(3 * worth, 2 if most >= TARGET else 1, "more than half the points")
        pot = sheet.times(pot, 2 if among(self.taker, losers) else 1, "forehand lost")
        # A pot that two players share is rounded up to an even number.
        odd = pot % 2 if how_many(losers) == 2 or how_many(winners) == 2 else 0
        if sheet.teller is not None:
            sheet.most_points(map(in_points, piles), losers)
            if 0 in piles:
                sheet.fact("{players} won no trick, which takes the whole pot.", winners)
        factor, gains = 2 if self.doubled_round else 1, [0] * PLAYERS
        pot = sheet.times(sheet.rounded(pot, pot + odd), factor, "doubled round")
        for seat in range(PLAYERS):
            if among(seat, losers):
                gains[seat] = -pot // int(how_many(losers))
            elif among(seat, winners):
                gains[seat] = pot // int(how_many(winners))
        sheet.write(self.contract, gains, False, factor)


@final
class Money(sheet.Count[Options]):
    """The money that is paid for a *count*. Unlike the tournament score, it includes doubles."""

    def __init__(self, count: Count) -> None:
        self._count: Final = count

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write what is paid at the table."""
        self._count.write(sheet, rules, True)


def _is_in(bonus: object, bonuses: tuple[Bonus, ...]) -> bool:
    for each in bonuses:  # noqa: SIM110  Compiled, `in` would call each one's __eq__.
        if each is bonus:
            return True
    return False
