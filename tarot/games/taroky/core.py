"""A deal of Taroky: its stages in their order, its count, and its score in hellers. Compiled."""

import functools
from typing import Final, TypeAlias, final

from tarot.cards import Card
from tarot.cards.core import SUIT_CARDS, CardSet
from tarot.games.taroky import options
from tarot.games.taroky.options import PACK, PAGAT, PLAYERS, Bid, Bonus, Contract, Holding, Options
from tarot.messages import Refusal
from tarot.tricks.core import cards, partners, table
from tarot.tricks.core.masks import alone, seats_with
from tarot.tricks.core.partners import ATTACK, DEFENCE, Partnership, TwoSides, other_side
from tarot.tricks.core.policy import NegativePolicy, PlayPolicy
from tarot.tricks.core.round import pledge_of
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import Bidding, CalledTrump, Calling, Discarding, after_call, time_to
from tarot.tricks.core.table import Stage
from tarot.tricks.core.talk import Announcing, Talk, Topic
from tarot.tricks.scoring import in_points, most_points_pay
from tarot.tricks.types import Phase, Side

PACK_POINTS: Final = 70
TARGET: Final = 36
GAME: Final = Bonus.GAME
PAGAT_BONUS: Final = Bonus.PAGAT

HONOURS: Final = cards.KINGS | cards.TRULL
CALLABLE: Final = CardSet.parse("T16 T17 T18 T19")
FACE_DOWN: Final = (PACK.cards & SUIT_CARDS) - HONOURS
PLAIN: Final = PlayPolicy(PACK.strength)

_PAGAT_ONLY: Final = cards.just(PAGAT)
_PAGAT_HELD: Final = PlayPolicy(PACK.strength, held=_PAGAT_ONLY)
_NEGATIVE: Final = NegativePolicy(PACK.strength)
_WORTH: Final = PACK._worth
_VARSAVA: Final = Contract.VARSAVA
_FIRST_DUTY: Final = Contract.FIRST_DUTY
_SECOND_DUTY: Final = Contract.SECOND_DUTY
_PREFERANC: Final = Contract.PREFERANC
_BARVY: Final = Holding.BARVY
_REFUSE: Final = options.Look.REFUSE


@final
class Setup(Talk[Options, Contract, None]):
    """The public facts of a deal."""

    stage: int = 1  # Of a preferanc: 1 + the halves of the talon that have been refused.

    def copy(self) -> "Setup":
        new = Setup()
        new.stage = self.stage
        self.copy_talk(new)
        return new


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


def policy_of(contract: Contract | None, pagat_announced: bool) -> PlayPolicy:
    """Return the rules of trick play."""
    return _NEGATIVE if contract is _VARSAVA else _PAGAT_HELD if pagat_announced else PLAIN


# The auction and the call.


@final
class _Bidding(Bidding[Setup, Bid]):
    def __init__(self, auction: options.Auction) -> None:
        super().__init__(auction, options.BIDS)
        self._contract: Final = auction.highest
        self._bidder: Final = 0 if auction.highest is None else auction.said.index(auction.highest)

    def kind_of(self, hand: CardSet) -> int:
        return int(cards.has_any(hand, _PAGAT_ONLY))

    def close(self, table: Table, seat: int) -> None:
        setup = table.setup
        taker = setup.taker = setup.after(setup.forehand, self._bidder)
        contract = setup.contract = self._contract
        if contract is _VARSAVA:
            setup.gifts = True
            table.open_play(_NEGATIVE, taker)
        elif contract is _FIRST_DUTY or contract is _SECOND_DUTY:
            table.ask(_CALLING, taker)
        elif contract is _PREFERANC:
            table.look_at(taker, 0, options.HALF)
            table.ask(_LOOKING, taker)
        else:
            _declare(table)


_XIX: Final = cards.highest_trump(CALLABLE)


def callable_cards(hand: CardSet, own_xix: bool) -> CardSet:
    """Return the highest of the XIX to the XVI that *hand* lacks, or the XIX."""
    if hand >= CALLABLE:
        return _XIX
    due = cards.highest_trump(CALLABLE - hand)
    return due | _XIX if own_xix else due


@final
class _Calling(Calling[Setup]):
    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        due = callable_cards(mover.hand, mover.setup.rules.call_own_xix)
        if choice.bars_asked(cards.ALL_CARDS - due):
            sentence = "with your hand you must call {cards}"
            choice.refusal = Refusal("must-call-highest", sentence, cards=due)

    def done(self, table: Table, seat: int) -> None:
        # The taker draws four cards, and the next two players one each.
        table.draw(seat, 0, 4)
        table.draw(table.setup.after(seat), 4, 1)
        table.draw(table.setup.after(seat, 2), 5, 1)
        table.ask(_DISCARDING, seat)


# The talon and the discards.

_NOT_CALLED: Final = Refusal("cannot-discard-called", "the called trump may never be discarded")


@final
class _Looking(Stage[Setup, options.Look]):
    """In a preferanc, the taker keeps or refuses the half of the talon that he has looked at."""

    def apply(self, table: Table, seat: int, move: options.Look) -> None:
        setup = table.setup
        if move is _REFUSE:
            table.turn_up(0 if setup.stage == 1 else options.HALF, options.HALF)
            setup.stage += 1
            if setup.stage == 2:
                table.look_at(seat, options.HALF, options.HALF)
                return
        # Having refused both halves, he goes back to the first.
        table.draw(seat, options.HALF if setup.stage == 2 else 0, options.HALF)
        table.ask(_DISCARDING, seat)


def bar_discards(choice: cards.Choice, called: Card | None) -> None:
    """Bar what may not be discarded next."""
    choice.bar(cards.KINGS, cards.NO_KINGS)
    choice.bar(cards.TRULL, cards.NO_TRULL)
    choice.bar(cards.just(called), _NOT_CALLED)
    cards.bar_trumps_until_last(choice)


@final
class _Discarding(Discarding[Setup]):
    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        bar_discards(choice, mover.setup.called)

    def face_up(self, setup: Setup, card: Card) -> bool:
        return card not in FACE_DOWN

    def done(self, table: Table, seat: int) -> None:
        following = table.setup.after(seat)
        if len(table.hand_of(following)) > options.HAND_SIZE:
            table.ask(self, following)
        else:
            _declare(table)


# The declarations and the announcements.

# The fewest and the most trumps of each holding, and of a hand that declares none.
TRUMPS_OF: Final[dict[Holding | None, tuple[int, int]]] = {
    Holding.BARVY: (0, 0),
    Holding.BARVICKY: (1, 2),
    None: (3, 7),
    Holding.TAROCKY: (8, 9),
    Holding.TAROKY: (10, options.HAND_SIZE),
}
_BY_TRUMPS: Final = [
    holding for holding, (least, most) in TRUMPS_OF.items() for _ in range(least, most + 1)
]


def _for_honours(hand: CardSet) -> Holding | None:
    """Return what *hand* declares for its cards worth 5."""
    kings, trul = cards.count_among(hand, cards.KINGS), cards.count_among(hand, cards.TRULL)
    if kings == 4:
        return Holding.KRALOVSKE_HONERY
    if trul == 3:
        return Holding.TRUL_HONERY if kings else Holding.TRUL
    return Holding.HONERY if kings + trul >= 4 else None


def holdings(hand: CardSet) -> list[Holding]:
    """Return what *hand* declares."""
    trumps = min(cards.count_among(hand, cards.TRUMPS_AND_FOOL), len(_BY_TRUMPS) - 1)
    return [each for each in (_BY_TRUMPS[trumps], _for_honours(hand)) if each is not None]


# Made once, since checking their fields takes as long as several moves.
_DECLARATIONS: Final = [
    {each: options.Declaration(seat, each) for each in Holding} for seat in range(4)
]


@functools.cache
def topics(doubles: int) -> list[Topic]:
    """Return the game and the bonuses, for a table that allows this number of *doubles*."""
    words = tuple(options.Flek)[:doubles]
    return [Topic(bonus, words, PAGAT if bonus is PAGAT_BONUS else None) for bonus in Bonus]


def _declare(table: Table) -> None:
    """Make every hand's declarations, and open the round of announcements."""
    setup, game = table.setup, table.game
    taker, known = setup.declarer(), after_call(setup)
    made = []
    for seat in range(PLAYERS):
        for holding in holdings(table.hand_of(seat)):
            made.append(_DECLARATIONS[seat][holding])
            if holding is _BARVY and setup.called is not None:
                known = known.cleared(seat)  # A hand with no trump lacks the called one.
    setup.declarations = tuple(made)
    assert isinstance(game, Taroky)
    stage = game.announcing
    pagat = stage.offered[0]
    setup.open_round(known, [stage.game, pagat] if setup.contract is _SECOND_DUTY else [stage.game])
    table.ask(stage, taker)


@final
class _Announcing(Announcing[Setup]):
    def done(self, table: Table) -> None:
        setup = table.setup
        quiet = setup.contract is _FIRST_DUTY and not setup.said()
        if quiet and not setup.rules.play_quiet_first_duty:
            table.throw_in()
        else:
            pagat_announced = setup.so_far().index(PAGAT_BONUS) >= 0
            table.open_play(policy_of(setup.contract, pagat_announced), setup.forehand)


_FIRST_BID: Final = _Bidding(options.Auction())
_CALLING: Final = _Calling(time_to("it is time to call a trump"))
_TIME_TO_LOOK: Final = time_to("it is time to keep or refuse the three cards")
_LOOKING: Final = _Looking(Phase.TALON, (options.Look,), _TIME_TO_LOOK, tuple(options.Look))
_DISCARDING: Final = _Discarding()


# The count and the score.

_VALAT: Final = Bonus.VALAT
_SOLO: Final = Contract.SOLO
_MOST_FOR_THE_GAME: Final = 2000
_GREAT: Final = {Holding.TAROKY, Holding.BARVY, Holding.KRALOVSKE_HONERY, Holding.TRUL_HONERY}
# The price of a lesser declaration, a silent Pagát and a silent Valát. A great declaration or an
# announced bonus is worth twice as much.
_PRICES: Final = {options.Tariff.VYSOCINA: (20, 100, 200), options.Tariff.DLAZKA: (50, 100, 400)}


@final
class Count(TwoSides[Options]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    contract: Contract
    stage: int = 1
    points: int | None = None
    piles: tuple[int, ...] | None = None
    pagat: Side | None = None
    valat: Side | None = None
    declarations: tuple[options.Declaration, ...] = ()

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
            sheet.detail("{players} declared it", alone(each.seat))
            self._line(sheet, each.holding, self.side_of(each.seat), price)

    def _varsava(self, sheet: Sheet, piles: tuple[int, ...], rules: Options) -> None:
        """Each loser pays the others 200, plus 200 if he is forehand, plus 200 for no trick."""
        counts = piles if rules.varsava_in_thirds else tuple([cards.whole_points(n) for n in piles])
        gains = most_points_pay(
            counts,
            lambda loser, winner: 200 * (1 + int(loser == self.taker) + int(not piles[winner])),
        )
        if sheet.teller is not None:
            points = map(in_points, piles) if rules.varsava_in_thirds else counts
            sheet.most_points(points, seats_with(counts, max(counts)))
            sheet.fact(
                "A loser pays 200 to each player with fewer points: "
                "200 more as forehand, and 200 more to a player with no trick."
            )
        sheet.write(self.contract, list(gains))

    def _game(self, sheet: Sheet, rules: Options) -> None:
        pledge, points = pledge_of(self.pledges, GAME), self.points or 0
        factor, lead = self.factor_of(pledge), points - PACK_POINTS // 2
        winner = ATTACK if lead > 0 or (lead == 0 and factor > 1) else DEFENCE
        sheet.took(self.attackers, points, PACK_POINTS, TARGET - int(factor > 1))
        valat = pledge_of(self.pledges, _VALAT)
        if valat is not None and self.valat is not self.side_of(valat.seat):
            winner = other_side(self.side_of(valat.seat))
            sheet.fact("A failed Valát loses the game too, whatever the points.")
        margin = max(abs(lead), 1)
        rate = 40 if self.contract is _SOLO else (5, 10, 20)[self.stage - 1]
        sheet.start(margin, "away from 35" if lead else "a tie counts as 1")
        exact = sheet.doubled(sheet.times(margin, rate, "hellers a point"), factor, pledge)
        value = min(exact + -exact % 10 if rules.round_up else exact, _MOST_FOR_THE_GAME)
        if sheet.teller is not None and value != exact:
            sentence = "rounded to {value}" if value > exact else "limited to {value}"
            sheet.teller.becomes(sentence, value)
        sheet.whose(self.attackers, winner is ATTACK)
        self._line(sheet, self.contract, winner, value, False, factor)

    def _bonus(self, sheet: Sheet, bonus: Bonus, achiever: Side | None, price: int) -> None:
        announcer: Side | None = None
        if (pledge := pledge_of(self.pledges, bonus)) is not None:
            announcer, factor = self.side_of(pledge.seat), self.factor_of(pledge)
            winner = announcer if achiever is announcer else other_side(announcer)
            sheet.whose(self.seats_of(announcer, PLAYERS), winner is announcer, pledge.seat)
            value = sheet.doubled(sheet.times(price, 2, "announced"), factor, pledge)
            self._line(sheet, bonus, winner, value, True, factor)
        if achiever is not None and achiever is not announcer:
            sheet.whose(self.seats_of(achiever, PLAYERS), True)
            self._line(sheet, bonus, achiever, price)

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
        sheet.pay(name, gain, self.attackers, announced, factor)


@final
class Taroky(CalledTrump[Setup]):
    """Taroky under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup(), each_alone=_VARSAVA)
        said = topics(len(rules._doubles))
        self.announcing: Final = _Announcing(said, said[1:])

    def begin(self, table: Table) -> None:
        _FIRST_BID.open(table)

    def partnership(self, setup: Setup) -> Partnership:
        return after_call(setup) if setup.partnership is None else setup.partnership

    def count(self, table: Table) -> Count:
        setup, count, last = table.setup, Count(), table.last
        count.contract, count.taker, count.stage = setup.played_for(), setup.declarer(), setup.stage
        if setup.contract is _VARSAVA:
            piles = table.piles()
            for trick, gift in zip(table.finished(), table.talon):  # noqa: B905
                piles[trick.winner] |= cards.just(gift)
            count.piles = tuple([_WORTH.count(pile, 3) for pile in piles])
            return count
        partner = count.partner = table.partner()
        pile = table.pile(count.attackers) | table.discard_of(count.taker)
        if partner is not None:
            pile |= table.discard_of(partner)
        count.points = cards.whole_points(_WORTH.count(pile, 3))
        if last is not None and last.won_by(PAGAT):
            count.pagat = count.side_of(last.winner)
        count.valat = partners.side_with_every_trick(table, count.attackers)
        count.declarations, count.pledges = setup.declarations, setup.said()
        return count
