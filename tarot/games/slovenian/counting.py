"""From the tricks of a deal to its piles and its tally."""

from typing import Any

from tarot.cards import Card, CardSet
from tarot.games.slovenian.cards import MOND, PAGAT, SKIS
from tarot.games.slovenian.contracts import BEGGARS, FOR_POINTS, Contract
from tarot.games.slovenian.scoring import card_points
from tarot.games.slovenian.stages import Setup
from tarot.games.slovenian.tally import Tally
from tarot.tricks.packs import KINGS, TRULL
from tarot.tricks.play import won_by
from tarot.tricks.types import Side, Trick


def piles(setup: Setup, tricks: tuple[Trick, ...]) -> tuple[CardSet, ...]:
    """Return what each seat has to count."""
    found = [won_by(tricks, n) | setup.discard_of(n) for n in range(setup.rules.players)]
    if setup.contract is Contract.KLOP:
        for trick, gift in zip(tricks, setup.deal.stock, strict=False):
            found[trick.winner] |= {gift}
    elif setup.called in setup.deal.stock:
        for trick in tricks:
            if trick.seat_of(setup.called) == trick.winner:
                found[trick.winner] |= _left_in_talon(setup)
    return tuple(found)


def tally(setup: Setup, tricks: tuple[Trick, ...]) -> Tally:
    """Return the count of a deal that has been played."""
    contract, taker, taken = setup.contract, setup.taker, piles(setup, tricks)
    assert contract is not None
    known: dict[str, Any] = {
        "contract": contract,
        "taker": taker,
        "partner": setup.partner,
        "pledges": setup.pledges,
        "radelci": setup.carry.radelci,
    }
    if taker is None:
        return Tally(klop=tuple(map(card_points, taken)), **known)
    if contract not in FOR_POINTS:
        # Play stops at the first trick that goes wrong, so the last one tells.
        return Tally(made=(tricks[-1].winner == taker) != (contract in BEGGARS), **known)

    sides = [
        Side.ATTACK if n in (taker, setup.partner) else Side.DEFENCE for n in range(len(taken))
    ]
    cards = dict.fromkeys(Side, CardSet())
    for side, pile in zip(sides, taken, strict=True):
        cards[side] |= pile
    mond_lost = next((t.seat_of(MOND) for t in tricks if SKIS in t.cards), None)
    if contract.exchange:
        if MOND in _left_in_talon(setup) - taken[taker]:
            mond_lost = taker
        known |= _feats(tricks, sides, cards, setup.called)
    return Tally(points=card_points(cards[Side.ATTACK]), mond_lost=mond_lost, **known)


def _left_in_talon(setup: Setup) -> CardSet:
    return CardSet(c for c, by in zip(setup.deal.stock, setup.drawn_by, strict=True) if by is None)


def _feats(
    tricks: tuple[Trick, ...], sides: list[Side], cards: dict[Side, CardSet], called: Card | None
) -> dict[str, Side | None]:
    last, pagat_ultimo = tricks[-1], None
    if (seat := last.seat_of(PAGAT)) is not None:
        pagat_ultimo = sides[seat] if seat == last.winner else sides[seat].other
    winners = sides[last.winner]
    return {
        "trula": next((side for side in Side if cards[side] >= TRULL), None),
        "kralji": next((side for side in Side if cards[side] >= KINGS), None),
        "kralj_ultimo": winners if called in last.cards else None,
        "pagat_ultimo": pagat_ultimo,
        "valat": winners if all(sides[trick.winner] is winners for trick in tricks) else None,
    }
