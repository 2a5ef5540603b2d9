"""The score of a deal of Hungarian Tarokk, from what a scorekeeper writes down. No state."""

from collections.abc import Iterable, Iterator
from typing import Final, final

import attrs

from tarot.cards import Card
from tarot.errors import wrong_type
from tarot.games.hungarian.options import PACK, PLAYERS
from tarot.games.hungarian.tally import PACK_POINTS, Holding, Tally
from tarot.games.hungarian.terms import Bonus, Pledge, Tarokks
from tarot.tricks import Side
from tarot.tricks.scoring import Item, Itemised, paid, total

_TARGET: Final = 48
_DOUBLE_GAME: Final = 71

# Silent values, which announcing doubles. The first kind is multiplied by the contract.
_IN_GAMES: Final = {Bonus.JATEK: 1, Bonus.DUPLAJATEK: 2, Bonus.VOLAT: 3}
_FLAT: Final = {Bonus.TRULL: 1, Bonus.NEGYKIRALY: 1, Bonus.PAGATULTIMO: 5, Bonus.XXI_FOGAS: 21}
_HOLDINGS: Final = {Tarokks.NYOLC: 1, Tarokks.KILENC: 2}


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero.

    An item has the name of a :class:`Bonus` or of :class:`Tarokks`. A last one, ``doubled-round``,
    is what the doubled rounds add to all the others.
    """

    made: bool
    """Whether the attack reached 48 points."""


def card_points(cards: Iterable[Card]) -> int:
    """Return what *cards* are worth, by plain addition; the pack is 94.

    >>> card_points([Card.KING_OF_HEARTS, Card.TRUMP_1, Card.TRUMP_20, Card.JACK_OF_CLUBS])
    13
    """
    return PACK.count(cards)


def score(tally: Tally) -> Score:
    """Score a deal from its count.

    >>> from tarot.games.hungarian import Contract
    >>> score(Tally(contract=Contract.KETTO, taker=0, partner=2, points=71)).scores
    (4, -4, 4, -4)
    """
    if not isinstance(tally, Tally):
        raise wrong_type("tally", "a hungarian.Tally", tally)
    if tally.points is None:
        items, made = [_item(tally, Bonus.JATEK, Side.DEFENCE)], False
    else:
        made = tally.points >= _TARGET
        items = [
            *_game_items(tally, tally.points, Side.ATTACK if made else Side.DEFENCE),
            *_flat_items(tally),
            *_holding_items(tally),
        ]
    if extra := (1 << tally.doubled_rounds) - 1:
        more = tuple(extra * gain for gain in total(items, PLAYERS))
        items.append(Item(name="doubled-round", scores=more))
    return Score(items=tuple(items), scores=total(items, PLAYERS), made=made)


def _game_items(tally: Tally, points: int, winner: Side) -> Iterator[Item]:
    """Yield the game, the double game and the volát, each of which can replace the one before."""
    double = max(points, PACK_POINTS - points) >= _DOUBLE_GAME
    said_double = _pledge(tally, Bonus.DUPLAJATEK, winner) is not None
    said_volat = _pledge(tally, Bonus.VOLAT, winner) is not None
    silent = None
    if tally.volat and not said_volat:
        silent = Bonus.VOLAT
    elif double and not (said_double or said_volat):
        silent = Bonus.DUPLAJATEK

    game = _pledge(tally, Bonus.JATEK, Side.ATTACK)
    factor = 1 if game is None else game.factor
    if factor > 1 or not (silent or said_double or said_volat):
        yield _item(tally, Bonus.JATEK, winner, factor=factor)
    yield from _announced(tally, Bonus.DUPLAJATEK, winner if double else None)
    yield from _announced(tally, Bonus.VOLAT, tally.volat)
    if silent is not None:
        yield _item(tally, silent, winner)


def _flat_items(tally: Tally) -> Iterator[Item]:
    for bonus, side in (Bonus.TRULL, tally.trull), (Bonus.NEGYKIRALY, tally.four_kings):
        yield from _announced(tally, bonus, tally.volat or side)
        if not tally.volat:
            yield from _silent(tally, bonus, side)
    for bonus, side in (Bonus.PAGATULTIMO, tally.ultimo), (Bonus.XXI_FOGAS, tally.xxi_catch):
        yield from _announced(tally, bonus, side)
        yield from _silent(tally, bonus, side)
    if tally.ultimo_lost and _pledge(tally, Bonus.PAGATULTIMO, tally.ultimo_lost) is None:
        yield _item(tally, Bonus.PAGATULTIMO, tally.ultimo_lost.other)


def _announced(tally: Tally, bonus: Bonus, maker: Side | None) -> Iterator[Item]:
    """Yield each side's announcement of *bonus*, which only its *maker* has won."""
    for side in Side:
        if (pledge := _pledge(tally, bonus, side)) is not None:
            winner = side if side is maker else side.other
            yield _item(tally, bonus, winner, announced=True, factor=pledge.factor)


def _silent(tally: Tally, bonus: Bonus, maker: Side | None) -> Iterator[Item]:
    if maker is not None and _pledge(tally, bonus, maker) is None:
        yield _item(tally, bonus, maker)


def _pledge(tally: Tally, bonus: Bonus, side: Side) -> Pledge | None:
    own = (p for p in tally.pledges if p.bonus is bonus and tally.side_of(p.seat) is side)
    return next(own, None)


def _item(
    tally: Tally, bonus: Bonus, winner: Side, *, announced: bool = False, factor: int = 1
) -> Item:
    value = _FLAT[bonus] if bonus in _FLAT else _IN_GAMES[bonus] * tally.contract.base
    value *= factor * (2 if announced else 1) * (1 if winner is Side.ATTACK else -1)
    attack = [seat for seat in (tally.taker, tally.partner) if seat is not None]
    scores = paid(value, attack, PLAYERS)
    return Item(name=str(bonus), scores=scores, announced=announced, factor=factor)


def _holding_items(tally: Tally) -> Iterator[Item]:
    for holding in tally.holdings:
        value = _HOLDINGS[holding.tarokks]
        scores = [-value * _pays_for(tally, holding, seat) for seat in range(PLAYERS)]
        scores[holding.seat] -= sum(scores)
        if any(scores):
            yield Item(name=str(holding.tarokks), scores=tuple(scores), announced=holding.declared)


def _pays_for(tally: Tally, holding: Holding, seat: int) -> bool:
    allied = tally.side_of(seat) is tally.side_of(holding.seat)
    return seat != holding.seat and (holding.declared or allied)
