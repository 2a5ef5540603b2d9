"""The score of a deal of Königrufen from its tally: the tournament score and the money."""

import itertools
from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_seat, check_type
from tarot.cards import Card
from tarot.games.koenigrufen import options
from tarot.games.koenigrufen.core.deal import NEVER_DISCARDED
from tarot.games.koenigrufen.core.scoring import Count, Money
from tarot.games.koenigrufen.options import BIRD_OF, PACK, PLAYERS, Bonus, Contract, Options, Pledge
from tarot.tricks.core.cards import KINGS, TRULL
from tarot.tricks.core.partners import doubles_that_count, side_of
from tarot.tricks.scoring import (
    Item,
    Itemised,
    check_attack,
    check_counted_by,
    check_piles,
    count_of,
    ensure,
    ensure_range,
    itemised,
)
from tarot.tricks.types import Side

PACK_THIRDS: Final = 210

# The bonuses for taking a set of cards.
_COLLECTIONS: Final = {Bonus.TRULL: TRULL, Bonus.KINGS: KINGS}
_TOURNAMENT: Final = Options()


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted. It needs one of *thirds*, *tricks*, *piles* and *given_up*."""

    contract: Contract
    taker: int
    """The taker's seat: in Trischaken, forehand's."""
    partner: int | None = None
    """The seat that held the called king; ``None`` if the taker was alone."""
    thirds: int | None = None
    """In a positive contract, the attack's card points in thirds: 35 points and 2 cards are 107."""
    tricks: int | None = None
    """In a Piccolo or a Bettel, the taker's tricks."""
    piles: tuple[int, ...] | None = None
    """In Trischaken, each seat's thirds."""
    given_up: bool = False
    """Whether the taker gave up, with the called king in the talon."""
    attack: tuple[Bonus, ...] = ()
    """The bonuses that the attack achieved, announced or not."""
    defence: tuple[Bonus, ...] = ()
    """The bonuses that the defence achieved."""
    pledges: tuple[Pledge, ...] = ()
    """What was announced and doubled. A Besserrufer has the taker's bird here, even if given up."""
    doubled_round: bool = False
    """Whether the deal was part of a doubled round."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_attack(self.taker, self.partner, PLAYERS)
        if self.partner is not None:
            ensure(
                self.contract.calls,
                "in a {contract} the taker has no partner",
                contract=self.contract,
            )
        _check_kind_of_count(self)
        _check_achieved(self)
        for pledge in self.pledges:
            _check_pledge(self, pledge)
            _check_doubles(self, pledge)
        _check_pledges_together(self)
        if self.given_up:
            _check_given_up(self)
        if self.thirds is not None:
            _check_thirds(self, Side.ATTACK, self.thirds)
            _check_thirds(self, Side.DEFENCE, PACK_THIRDS - self.thirds)
        if self.piles is not None:
            check_piles(self.piles, PLAYERS, PACK_THIRDS)

    def side_of(self, seat: int) -> Side:
        """Return the side that *seat* played on."""
        return side_of(check_seat("seat", seat, PLAYERS), self.taker, self.partner)

    def achiever(self, bonus: Bonus) -> Side | None:
        """Return the side that achieved *bonus*, if one did."""
        if bonus in self.attack:
            return Side.ATTACK
        return Side.DEFENCE if bonus in self.defence else None

    @property
    def king_in_blind_talon(self) -> bool:
        """Whether this is a Solorufer whose called king turned out to be in the talon."""
        return self.contract is Contract.SOLORUFER and self.partner is None


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's tournament score and its money. Each sums to zero.

    *items* and *scores* are the tournament score, the *Schrift*, which ignores doubles.
    """

    _WORDS = options.GAME_WORDS

    money_items: tuple[Item, ...]
    """The same lines with their doubles. A Piccolo or a Bettel has one for each defender."""
    money: tuple[int, ...]
    """What each seat wins or pays at the table, in points."""
    made: bool | None
    """Whether the attack won the game, or the Valat in its place; ``None`` in Trischaken."""


def card_thirds(cards: Iterable[Card]) -> int:
    """Return what *cards* count, in thirds of a point. The pack has 210, and 107 win.

    >>> from tarot import CardSet
    >>> divmod(card_thirds(CardSet.parse("HK SQ T7 EX DJ C10 T15 HN")), 3)
    (16, 2)
    """
    return PACK.count(cards, 3)


def carry_after(
    carry: options.Carry, contract: Contract | None, mond_caught: bool
) -> options.Carry:
    """Return the carry after a scored deal. A Trischaken or a caught Mond adds a doubled round."""
    rounds = (contract is Contract.TRISCHAKEN) + mond_caught
    return options.Carry(doubled_deals=max(carry.doubled_deals - 1, 0) + PLAYERS * rounds)


def score(tally: Tally, rules: Options | None = None) -> Score:
    """Return the score of a deal, under the tournament rules unless others are given.

    >>> kontra = Pledge(Bonus.GAME, 0, doubled_by=(2,))
    >>> result = score(Tally(contract=Contract.DREIER, taker=0, thirds=107, pledges=(kontra,)))
    >>> result.scores, result.money
    ((12, -4, -4, -4), (24, -8, -8, -8))
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules := _TOURNAMENT if rules is None else rules, Options)
    return score_of(count_of(tally, Count()), rules)


def score_of(count: Count, rules: Options) -> Score:
    """Return the itemised score and money of the engine's *count*."""
    ledger, money = itemised(count, rules, PLAYERS), itemised(Money(count), rules, PLAYERS)
    made = None if count.piles is not None else ledger["items"][0].scores[count.taker] > 0
    return Score(**ledger, money_items=money["items"], money=money["scores"], made=made)


def _check_kind_of_count(tally: Tally) -> None:
    contract = tally.contract
    counts = {"thirds": tally.thirds, "tricks": tally.tricks, "piles": tally.piles}
    if tally.given_up:
        ensure({*counts.values()} == {None}, "a deal that is given up has no count")
        return
    needed = "thirds" if not contract.negative else "piles" if contract.tricks is None else "tricks"
    check_counted_by(contract, needed, counts)
    ensure_range("thirds", tally.thirds, PACK_THIRDS)
    ensure_range("tricks", tally.tricks, options.TRICKS)


def _check_achieved(tally: Tally) -> None:
    achieved = tally.attack + tally.defence
    for bonus in achieved:
        ensure(
            bonus in tally.contract.bonuses,
            "{bonus} is not a bonus in a {contract}",
            bonus=bonus,
            contract=tally.contract,
        )
        ensure(achieved.count(bonus) == 1, "{bonus} can be achieved only once", bonus=bonus)
    ensure(Bonus.KING_ULTIMO not in tally.defence, "only the attack can achieve king-ultimo")
    if Bonus.KING_ULTIMO in tally.attack:
        ensure(Bonus.PAGAT not in tally.defence, "both sides cannot have won the last trick")
        ensure(not tally.king_in_blind_talon, "the called king stayed in the talon")
    if (sweeper := tally.achiever(Bonus.VALAT)) is not None:
        for bonus in (Bonus.KING_ULTIMO, *BIRD_OF):
            ensure(
                tally.achiever(bonus) is not sweeper.other,
                "the {side} won no trick, so it cannot have {bonus}",
                side=sweeper.other,
                bonus=bonus,
            )


def _check_pledge(tally: Tally, pledge: Pledge) -> None:
    bonus, contract = pledge.bonus, tally.contract
    for seat in (pledge.seat, *pledge.doubled_by):
        check_seat("each speaker of a pledge", seat, PLAYERS)
    if bonus is Bonus.GAME:
        ensure(contract is not Contract.TRISCHAKEN, "trischaken cannot be doubled")
        ensure(pledge.seat == tally.taker, "the seat of the game's pledge is the taker's")
        return
    ensure(
        bonus in contract.bonuses,
        "{bonus} is not a bonus in {contract}",
        bonus=bonus,
        contract=contract,
    )
    if bonus is Bonus.KING_ULTIMO:
        holder = tally.taker if tally.partner is None else tally.partner
        ensure(
            pledge.seat == holder and not tally.king_in_blind_talon,
            "only the holder of the called king can announce king-ultimo",
        )
    if bonus in BIRD_OF:
        ensure(
            tally.achiever(bonus) is not tally.side_of(pledge.seat).other,
            "seat {seat} held the {bonus}, so the other side cannot have won with it",
            seat=pledge.seat,
            bonus=bonus,
        )


def _check_doubles(tally: Tally, pledge: Pledge) -> None:
    doubles, speakers = pledge.doubled_by, (pledge.seat, *pledge.doubled_by)
    ensure(len(doubles) <= len(options.Kontra), "there is no double after subkontra")
    ensure(all(a != b for a, b in itertools.pairwise(speakers)), "no seat can double itself")
    # Only a call leaves any doubt about the sides.
    if not tally.contract.calls:
        counted = doubles_that_count(speakers, tally.taker, None)
        ensure(counted == len(doubles), "a defender cannot double another defender")
    if tally.contract.negative:
        ensure(len(set(doubles[::2])) <= 1, "each defender doubles for himself, in his own pledge")


def _check_pledges_together(tally: Tally) -> None:
    contract, pledges = tally.contract, tally.pledges
    subjects = [each.doubled_by[:1] if contract.negative else each.bonus for each in pledges]
    ensure(len(set(subjects)) == len(subjects), "the same pledge is there twice")
    if contract is Contract.BESSERRUFER:
        ensure(
            any(each.bonus in BIRD_OF and each.seat == tally.taker for each in pledges),
            "a besserrufer needs a pledge of the taker's bird",
        )
    if contract.colour:
        doublers = {seat for each in pledges for seat in each.doubled_by} - {tally.taker}
        ensure(
            not any(each.bonus is Bonus.VALAT and each.seat in doublers for each in pledges),
            "in a colour game a defender may double or announce Valat, but not both",
        )


def _check_given_up(tally: Tally) -> None:
    ensure(
        tally.contract.calls and tally.contract.draws and tally.partner is None,
        "only a rufer or a besserrufer with no partner can be given up",
    )
    birds = int(tally.contract is Contract.BESSERRUFER)
    ensure(
        len(tally.pledges) == birds
        and not (tally.attack or tally.defence or any(each.doubled_by for each in tally.pledges)),
        "a deal that is given up has no doubles, and no bonus but a besserrufer's one bird",
    )


def _check_thirds(tally: Tally, side: Side, thirds: int) -> None:
    """Raise unless *thirds* agrees with the side's share of the talon, tricks and bonuses."""
    own = options.HALF if tally.king_in_blind_talon else tally.contract.draws
    share = own if side is Side.ATTACK else options.TALON_SIZE - own
    cards = [
        c for bonus, each in _COLLECTIONS.items() if tally.achiever(bonus) is side for c in each
    ]
    # Each card is worth a third at least.
    beyond = PACK.count(cards, 3) - len(cards)
    if tally.achiever(Bonus.VALAT) is not side.other:
        least = max(share + PLAYERS, len(cards)) + beyond
        ensure(
            thirds >= least,
            "the {side} cannot have {thirds} thirds: with a trick and its bonuses it has "
            "{least} or more",
            side=side,
            thirds=thirds,
            least=least,
        )
        return
    discard = side is Side.ATTACK and tally.contract.draws
    pool = PACK.cards - NEVER_DISCARDED if discard else PACK.cards
    most = sum(sorted((PACK.count([card], 3) for card in pool), reverse=True)[:share])
    ensure(
        len(cards) <= share and share + beyond <= thirds <= most and thirds % 3 == 0,
        "the {side} cannot have {thirds} thirds and these bonuses in {share} cards, which is "
        "all that it has with no trick",
        side=side,
        thirds=thirds,
        share=share,
    )
