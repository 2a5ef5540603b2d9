"""The score of a deal of Slovenian Tarok. Compiled."""

from typing import Final, final

from tarot.games.slovenian import options
from tarot.games.slovenian.options import Bonus, Contract, Options, Rounding
from tarot.tricks.core import sheet
from tarot.tricks.core.masks import Seats, alone, team
from tarot.tricks.core.partners import ATTACK, DEFENCE, other_side, seats_of, side_of
from tarot.tricks.core.round import NO_PLEDGES, Pledged, pledge_of
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.types import Side
from tarot.words import Teller

GAME: Final = Bonus.IGRA
KRALJ_ULTIMO: Final = Bonus.KRALJ_ULTIMO
PAGAT_ULTIMO: Final = Bonus.PAGAT_ULTIMO
VALAT: Final = Bonus.VALAT

_HALF: Final = 35
_TRULA: Final = Bonus.TRULA
_KRALJI: Final = Bonus.KRALJI
_SILENT_WORTH: Final = options.SILENT_WORTH
_MOND_PENALTY: Final = {3: 21, 4: 20}
_WITH_FOUR: Final = Rounding.WITH_FOUR


def _rounded(points: int, rules: Options) -> int:
    if rules.players == 4 and rules.rounding is _WITH_FOUR:
        return (points + 2) // 5 * 5
    return points


@final
class Count(sheet.Count[Options]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    contract: Contract
    taker: int | None = None
    partner: int | None = None
    points: int | None = None
    made: bool | None = None
    klop: tuple[int, ...] = ()
    trula: Side | None = None
    kralji: Side | None = None
    kralj_ultimo: Side | None = None
    pagat_ultimo: Side | None = None
    valat: Side | None = None
    pledges: list[Pledged] = NO_PLEDGES
    mond_lost: int | None = None
    radelci: tuple[int, ...] = ()
    skis_lost: int | None = None

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write the game and the bonuses, what radelci add to them, and then the penalties."""
        if sheet.teller is not None:
            self._tell(sheet.teller, rules)
        if self.taker is None:
            self._klop(sheet, rules)
        elif self._has_valat():
            game = pledge_of(self.pledges, GAME) if rules.kontra_on_valat else None
            self._bonus(sheet, VALAT, self.valat, game)
        else:
            self._game(sheet, rules)
            self._bonus(sheet, _TRULA, self.trula)
            self._bonus(sheet, _KRALJI, self.kralji)
            self._bonus(sheet, KRALJ_ULTIMO, self.kralj_ultimo)
            self._bonus(sheet, PAGAT_ULTIMO, self.pagat_ultimo)
        self._radelc(sheet, rules)
        if self.mond_lost is not None:
            cost = rules.mond_penalty
            cost = _MOND_PENALTY[rules.players] if cost is None else cost
            sheet.detail("{players} lost the mond", alone(self.mond_lost))
            sheet.give("mond", -cost, alone(self.mond_lost))
        if self.skis_lost is not None:
            sheet.detail("{players} lost the škis", alone(self.skis_lost))
            sheet.give("škis", -rules.skis_penalty, alone(self.skis_lost))

    def _tell(self, teller: Teller, rules: Options) -> None:
        attack = team(self.taker or 0, self.partner)
        if self.taker is None:
            teller.piles(self.klop)
        elif self.points is not None:
            teller.took(attack, self.points, 2 * _HALF, _HALF + 1)
        elif self.contract in (Contract.BERAC, Contract.ODPRTI_BERAC):
            teller.fact("{players} had to lose every trick.", attack)
        else:
            teller.fact("{players} had to win every trick.", attack)
        if self._has_valat():
            teller.fact("A valat replaces the game and every other bonus.")
        if self.taker is not None:
            teller.fact("Only the taker's side writes a score.")
        new = self._brings_radelci(rules)
        for seat, (before, after) in enumerate(
            zip(self.radelci, self.radelci_after(rules), strict=False)
        ):
            if after < before + int(new):
                teller.fact("{players} cancelled a radelc by winning.", alone(seat))
        if new:
            teller.fact("Everyone gets a radelc for this deal.")

    def _brings_radelci(self, rules: Options) -> bool:
        """Say whether everyone gets a radelc: after klop, berač and higher, and any valat."""
        return rules.radelci and (self._has_valat() or not self.contract.exchange)

    def winners(self) -> Side:
        """Return the side that has won the game, or the valat that replaced it."""
        if (pledge := pledge_of(self.pledges, VALAT)) is not None:
            return self._winners_of(pledge, self.valat)
        if self.valat is not None:
            return self.valat
        return ATTACK if (self.made if self.points is None else self.points > _HALF) else DEFENCE

    def radelci_after(self, rules: Options) -> tuple[int, ...]:
        """Return each seat's radelci after the deal. A win cancels one."""
        new = self._brings_radelci(rules)
        after = []
        for seat, had in enumerate(self.radelci or (0,) * rules.players):
            if self.taker is None:
                won = rules.radelci_in_klop and self.klop[seat] == 0
            else:
                won = seat == self.taker and self.winners() is ATTACK
            after.append(max(had - int(won), 0) + int(new))
        return tuple(after)

    def _klop(self, sheet: Sheet, rules: Options) -> None:
        worth = self.contract.worth
        gains = [worth if each == 0 else -worth if each > _HALF else 0 for each in self.klop]
        sentence = "No trick wins {worth}, and more than 35 points lose {worth}"
        if not any(gains):
            gains = [-_rounded(each, rules) for each in self.klop]
            sentence = "Each player loses the card points taken"
            if _rounded(1, rules) != 1:
                sentence = "Each player loses the card points taken, to the nearest 5"
        if sheet.teller is not None:
            sheet.teller.detail(sentence, worth=worth)
        sheet.write(self.contract, gains)

    def _game(self, sheet: Sheet, rules: Options) -> None:
        contract, winners, pledge = self.contract, self.winners(), pledge_of(self.pledges, GAME)
        sheet.whose(self._seats(sheet, ATTACK), winners is ATTACK)
        self._write(sheet, contract, contract.worth, winners, pledge)
        if self.points is not None and contract.exchange:
            exact = abs(self.points - _HALF)
            if difference := _rounded(exact, rules):
                sheet.start(exact, "away from 35")
                sheet.rounded(exact, difference)
                self._write(sheet, "razlika", difference, winners, pledge)

    def _bonus(
        self, sheet: Sheet, bonus: Bonus, maker: Side | None, game: Pledged | None = None
    ) -> None:
        """Write a bonus, announced and silent. The doubles of *game* multiply a silent one."""
        if (pledge := pledge_of(self.pledges, bonus)) is not None:
            winners = self._winners_of(pledge, maker)
            sheet.whose(
                self._seats(sheet, own := self._side_of(pledge)), winners is own, pledge.seat
            )
            worth = sheet.times(_SILENT_WORTH[bonus], 2, "announced")
            self._write(sheet, bonus, worth, winners, pledge)
            # If an announced ultimo or valat goes to the other side, only its failure is scored.
            if maker is own or (bonus is not _TRULA and bonus is not _KRALJI):
                return
        if maker is not None:
            sheet.whose(self._seats(sheet, maker), True)
            self._write(sheet, bonus, _SILENT_WORTH[bonus], maker, game)

    def _radelc(self, sheet: Sheet, rules: Options) -> None:
        """Double the score of each seat that has a radelc, by writing its total a second time."""
        if not self.radelci or (self.taker is not None and not self.radelci[self.taker]):
            return
        again = sheet.totals.copy()
        for seat, radelci in enumerate(self.radelci):
            if self.taker is None:
                doubled = radelci > 0 and rules.radelci_in_klop
            else:
                doubled = seat == self.taker or not rules.radelc_taker_only
            if not doubled:
                again[seat] = 0
        if any(again):
            if sheet.teller is not None:
                seats = sum([1 << seat for seat, gain in enumerate(again) if gain])
                holders = seats if self.taker is None else alone(self.taker)
                sheet.teller.detail("{players} had a radelc, which doubles all the above", holders)
            sheet.write("radelc", again)

    def _write(
        self, sheet: Sheet, name: object, worth: int, winners: Side, pledge: Pledged | None
    ) -> None:
        """Write a line of the attack's score. What the defence wins is written against it."""
        assert self.taker is not None
        factor = 1 if pledge is None else pledge.factor
        gain = sheet.doubled(worth, factor, pledge) * (1 if winners is ATTACK else -1)
        announced = pledge is not None and pledge.bonus is not GAME
        sheet.give(name, gain, team(self.taker, self.partner), announced, factor)

    def _seats(self, sheet: Sheet, side: Side) -> Seats:
        assert self.taker is not None
        return seats_of(side, self.taker, self.partner, sheet.players)

    def _has_valat(self) -> bool:
        return self.valat is not None or pledge_of(self.pledges, VALAT) is not None

    def _winners_of(self, pledge: Pledged, maker: Side | None) -> Side:
        own = self._side_of(pledge)
        return own if maker is own else other_side(own)

    def _side_of(self, pledge: Pledged) -> Side:
        assert self.taker is not None
        return side_of(pledge.seat, self.taker, self.partner)
