"""The score of a deal of French Tarot: one formula for states, tallies and the solver. Compiled."""

from typing import Final, TypeAlias, final

from tarot.games.french import options
from tarot.games.french.options import Contract, Handful, MiserePayment, Options
from tarot.games.french.tally import TARGETS, Terms
from tarot.messages import counted
from tarot.tricks.core.masks import alone
from tarot.tricks.core.partners import ATTACK, DEFENCE, TwoSides
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.types import Side
from tarot.words import Teller

_PETIT_AU_BOUT: Final = 10
_SLAM: Final = 200
_TARGETS: Final[list[int]] = list(TARGETS)
_EQUAL: Final = options.Split.EQUAL
_IN_THE_VALUE: Final = {
    MiserePayment.TO_SIDE,
    MiserePayment.TO_SIDE_MULTIPLIED,
    MiserePayment.TO_WINNERS,
}

# Where to write the name and the value of each item, if they are wanted.
Items: TypeAlias = list[tuple[str, int]] | None


@final
class Tariff:
    """The numbers that some *rules* put into the formula, read once."""

    def __init__(self, rules: Options) -> None:
        self.rules: Final = rules
        self.bases: Final = {each: rules.base(each) for each in rules.contracts}
        self.multipliers: Final = {each: rules.multiplier(each) for each in rules.contracts}
        self.handfuls: Final = {each: rules.handful_value(each) for each in Handful}
        self.multiplies_petit: Final = rules.petit_au_bout is options.PetitAuBout.MULTIPLIED
        self.scores_slams: Final = rules.slams is options.Slams.SCORED
        words = rules.rounding.value.split("-")  # As in "margin-up-5".
        self.margin_step: Final = int(words[2]) if words[0] == "margin" else 1
        self.value_step: Final = int(words[2]) if words[0] == "value" else 1
        self._rounds_up: Final = "up" in words

    def rounded(self, number: int, step: int) -> int:
        """Round *number* to a multiple of *step*. Ties and "up" go away from zero."""
        size = (abs(number) + (step - 1 if self._rounds_up else step // 2)) // step * step
        return size if number >= 0 else -size


@final
class Count(TwoSides[Options]):
    """A ``Tally`` or an ``Outcome`` as the engine holds it, and the formula of the score."""

    contract: Contract
    petit_au_bout: Side | None = None
    handfuls: tuple[Handful, ...] = ()
    slam: Side | None = None
    slam_announced: bool = False
    miseres: tuple[int, ...] = ()
    points: float = 0.0
    oudlers: int = 0
    made: bool = False
    margin: int = 0

    def __init__(self, tariff: Tariff) -> None:
        self._tariff: Final = tariff

    def counted(self, half_points: int, oudlers: int) -> None:
        """Note what the attack has taken."""
        self.points, self.oudlers = float(half_points) / 2, oudlers
        self.made, self.margin = verdict(half_points - 2 * _TARGETS[oudlers])

    def value(self, sheet: Sheet, items: Items) -> int:
        """Return what each defender pays."""
        tariff, contract, teller = self._tariff, self.contract, sheet.teller
        winners, multiplier = ATTACK if self.made else DEFENCE, tariff.multipliers[contract]
        base = tariff.bases[contract]
        if tariff.rules.bases is None:
            base = sheet.times(base // multiplier, multiplier, contract)
        sheet.whose(self.attackers, self.made)
        total = self._item(sheet, items, "contract", winners, base)
        margin = tariff.rounded(self.margin, tariff.margin_step)
        sheet.start(self.margin, "over the target" if self.made else "short of the target")
        margin = sheet.times(sheet.rounded(self.margin, margin), multiplier, contract)
        total += self._item(sheet, items, "margin", winners, margin)
        if (side := self.petit_au_bout) is not None:
            sheet.whose(self.seats_of(side, sheet.players), True)
            factor = multiplier if tariff.multiplies_petit else 1
            worth = sheet.times(_PETIT_AU_BOUT, factor, contract)
            total += self._item(sheet, items, "petit-au-bout", side, worth)
        for handful in self.handfuls:
            if teller is not None:
                sentence = "A {handful} goes to the winners: {players}"
                teller.detail(sentence, self.seats_of(winners, sheet.players), handful=handful)
            total += self._item(sheet, items, "handful", winners, tariff.handfuls[handful])
        if (side := self.slam) is not None and tariff.scores_slams:
            sheet.whose(self.seats_of(side, sheet.players), True)
            total += self._item(sheet, items, "slam", side, _SLAM)
        if self.slam_announced:
            sheet.whose(self.attackers, self.slam is ATTACK, self.taker)
            total += self._item(sheet, items, "slam-announced", self.slam or DEFENCE, _SLAM)
        for seat in self.miseres:
            side, payment = self.side_of(seat), tariff.rules.misere
            if payment in _IN_THE_VALUE:
                sheet.detail("{players} declared it", alone(seat))
                factor = multiplier if payment is MiserePayment.TO_SIDE_MULTIPLIED else 1
                worth = sheet.times(tariff.rules.misere_value, factor, contract)
                side = winners if payment is MiserePayment.TO_WINNERS else side
                total += self._item(sheet, items, "misere", side, worth)
        if rounding := tariff.rounded(total, tariff.value_step) - total:
            total += self._item(sheet, items, "rounding", ATTACK, rounding)
        return total

    def _item(self, sheet: Sheet, items: Items, name: str, side: Side, worth: int) -> int:
        """Return what an item that goes to *side* adds to the value, and list it if wanted."""
        value = worth if side is ATTACK else -worth
        if items is not None:
            items.append((name, value))
        if sheet.teller is not None:
            gains = shares(value, self.taker, self.partner, self._tariff.rules)
            sheet.teller.line(self.contract if name == "contract" else name, gains)
        return value

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write each seat's share of the value, and the misères that are paid outside it."""
        items: Items = None if sheet.teller is None else []
        value = self.value(sheet, items)
        sheet.add(shares(value, self.taker, self.partner, rules))
        if sheet.teller is not None:
            self._tell(sheet.teller, value, [part for _, part in items or ()], rules)
        if self.miseres and any(paid := payments(self.miseres, self.contract, rules)):
            seats = sum({1 << seat for seat in self.miseres})
            sheet.detail("{players} declared it, and each other player pays", seats)
            sheet.write("misere", list(paid))

    def _tell(self, teller: Teller, value: int, parts: list[int], rules: Options) -> None:
        teller.fact(
            "{players} took {points:g} of the 91 card points, and needed {needed} with {oudlers}.",
            self.attackers,
            points=self.points,
            needed=_TARGETS[self.oudlers],
            oudlers=counted("{count} oudler", "{count} oudlers", self.oudlers),
        )
        if self.points != int(self.points):
            teller.fact("The odd half point goes to the winners.")
        sentence = "Each defender pays {value}." if value >= 0 else "Each defender is paid {value}."
        teller.fact(sentence, value=abs(value))
        # With an equal split each item's shares are rounded, so their sum can be off by a little.
        odd = shares(value, self.taker, self.partner, rules)
        for part in parts:
            for seat, share in enumerate(shares(part, self.taker, self.partner, rules)):
                odd[seat] -= share
        if any(odd):
            teller.line("rounding", odd)


def count_from(terms: Terms, made: bool, margin: int, tariff: Tariff) -> Count:
    """Return the count of a deal that a scorekeeper has written down."""
    count = Count(tariff)
    count.contract, count.taker, count.partner = terms.contract, terms.taker, terms.partner
    count.petit_au_bout, count.slam = terms.petit_au_bout, terms.slam
    count.handfuls, count.miseres = terms.handfuls, terms.miseres
    count.slam_announced, count.made, count.margin = terms.slam_announced, made, margin
    return count


def verdict(half_points_over: int) -> tuple[bool, int]:
    """Return whether the contract is made, and the margin, from the half points over the target.

    An odd half point goes to the side that won.
    """
    return half_points_over >= 0, (abs(half_points_over) + 1) // 2


def shares(value: int, taker: int, partner: int | None, rules: Options) -> list[int]:
    """Return what each seat gets from a deal of this *value*."""
    seats = [-value] * rules.players
    if partner is None:
        seats[taker] = (len(seats) - 1) * value
    else:
        half = 3 * abs(value) // 2 * (1 if value >= 0 else -1)
        seats[partner] = half if rules.split is _EQUAL else value
        seats[taker] = (len(seats) - 2) * value - seats[partner]
    return seats


def payments(miseres: tuple[int, ...], contract: Contract, rules: Options) -> tuple[int, ...]:
    """Return what each seat gains or pays for *miseres*, outside the deal's value."""
    if not miseres:
        return (0,) * rules.players
    each = rules.misere_value if rules.misere is MiserePayment.EACH_PAYS else 0
    if rules.misere is MiserePayment.EACH_PAYS_MULTIPLIED:
        each = rules.misere_value * rules.multiplier(contract)
    seats = range(rules.players)
    return tuple([each * (rules.players * miseres.count(seat) - len(miseres)) for seat in seats])
