"""The score of a deal of Königrufen, in both its ledgers. No state."""

from collections.abc import Iterable, Iterator
from typing import Final, final

import attrs

from tarot.cards import Card
from tarot.errors import wrong_type
from tarot.games.koenigrufen.contracts import Bonus, Contract, Pledge
from tarot.games.koenigrufen.options import PACK, PLAYERS
from tarot.games.koenigrufen.sides import doubles_that_count
from tarot.games.koenigrufen.tally import TARGET, Tally
from tarot.tricks.scoring import Item, Itemised, paid, total
from tarot.tricks.types import Side

# Silent values. Announcing doubles them, and Valat's is a multiple of the game.
_SILENT: Final = {
    Bonus.TRULL: 1,
    Bonus.KINGS: 1,
    Bonus.KING_ULTIMO: 1,
    Bonus.PAGAT: 1,
    Bonus.UHU: 2,
    Bonus.KAKADU: 3,
    Bonus.QUAPIL: 4,
}
_SILENT_VALAT: Final = 4
_SEATS: Final = range(PLAYERS)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's two ledgers, each of which sums to zero.

    *items* and *scores* are the tournament score, the *Schrift*, which ignores doubles.
    """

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


def score(tally: Tally) -> Score:
    """Return the score of a deal.

    >>> kontra = Pledge(Bonus.GAME, 0, doubled_by=(2,))
    >>> result = score(Tally(contract=Contract.DREIER, taker=0, thirds=107, pledges=(kontra,)))
    >>> result.scores, result.money
    ((12, -4, -4, -4), (24, -8, -8, -8))
    """
    if not isinstance(tally, Tally):
        raise wrong_type("tally", "a koenigrufen.Tally", tally)
    items: tuple[Item, ...]
    money: tuple[Item, ...]
    if tally.piles is not None:
        items = money = (Item(name=str(tally.contract), scores=_trischaken(tally, tally.piles)),)
    elif tally.contract.negative:
        items, money = _negative(tally)
    else:
        lines = list(_positive(tally))
        items = tuple(item for item, _ in lines)
        money = tuple(_doubled(item, _factor(tally, pledge)) for item, pledge in lines)
    return Score(
        items=items,
        scores=total(items, PLAYERS),
        money_items=money,
        money=total(money, PLAYERS),
        made=None if tally.piles is not None else items[0].scores[tally.taker] > 0,
    )


def _positive(tally: Tally) -> Iterator[tuple[Item, Pledge | None]]:
    """Yield the game and each bonus, with the pledge whose doubles apply to it."""
    contract, pledges = tally.contract, {pledge.bonus: pledge for pledge in tally.pledges}
    worth, valat = contract.worth, _winner(tally, Bonus.VALAT, pledges.get(Bonus.VALAT))
    name, announced = str(contract), Bonus.VALAT in pledges
    if valat is None:
        winner = Side.ATTACK if (tally.thirds or 0) >= TARGET else Side.DEFENCE
    else:
        name, winner = str(Bonus.VALAT), valat
        worth *= _SILENT_VALAT * (2 if announced else 1)
    if contract is Contract.SECHSERDREIER and winner is Side.DEFENCE:
        worth *= 2
    item = Item(name=name, scores=_won(tally, winner, worth), announced=announced)
    yield item, pledges.get(Bonus.VALAT if announced else Bonus.GAME)

    for bonus, silent in _SILENT.items():
        pledge = pledges.get(bonus)
        if (side := _winner(tally, bonus, pledge)) is not None and (pledge or valat is None):
            scores = _won(tally, side, silent * (2 if pledge else 1) * (2 if contract.solo else 1))
            yield Item(name=str(bonus), scores=scores, announced=pledge is not None), pledge


def _winner(tally: Tally, bonus: Bonus, pledge: Pledge | None) -> Side | None:
    """Return the side that is paid for *bonus*. An announcement that fails pays the other side."""
    achiever = tally.achiever(bonus)
    if pledge is None:
        return achiever
    side = tally.side_of(pledge.seat)
    return side if achiever is side else side.other


def _won(tally: Tally, winner: Side, worth: int) -> tuple[int, ...]:
    attack = [tally.taker] if tally.partner is None else [tally.taker, tally.partner]
    return paid(worth if winner is Side.ATTACK else -worth, attack, PLAYERS)


def _factor(tally: Tally, pledge: Pledge | None) -> int:
    if pledge is None or tally.king_in_blind_talon:
        return 1
    return 1 << doubles_that_count((pledge.seat, *pledge.doubled_by), tally.taker, tally.partner)


def _doubled(item: Item, factor: int) -> Item:
    return attrs.evolve(item, scores=tuple(gain * factor for gain in item.scores), factor=factor)


def _negative(tally: Tally) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    contract, taker = tally.contract, tally.taker
    worth = contract.worth if tally.tricks == contract.tricks else -contract.worth
    factors = {pledge.doubled_by[0]: pledge.factor for pledge in tally.pledges if pledge.doubled_by}
    money = []
    for defender in _SEATS:
        if defender != taker:
            scores = tuple({taker: worth, defender: -worth}.get(seat, 0) for seat in _SEATS)
            item = Item(name=f"{contract} against seat {defender}", scores=scores)
            money.append(_doubled(item, factors.get(defender, 1)))
    return (Item(name=str(contract), scores=paid(worth, [taker], PLAYERS)),), tuple(money)


def _trischaken(tally: Tally, piles: tuple[int, ...]) -> tuple[int, ...]:
    most = max(piles)
    losers = [seat for seat in _SEATS if piles[seat] == most]
    if tally.taker in losers:
        losers = [tally.taker]
    winners = [seat for seat in _SEATS if not piles[seat]]
    winners = winners or [seat for seat in _SEATS if seat not in losers]
    pot = 3 * (2 if most >= TARGET else 1) * (2 if tally.taker in losers else 1)
    # Three points do not halve.
    if pot == 3 and 2 in (len(losers), len(winners)):
        pot = 4
    gains = dict.fromkeys(winners, pot // len(winners)) | dict.fromkeys(losers, -pot // len(losers))
    return tuple(gains.get(seat, 0) for seat in _SEATS)
