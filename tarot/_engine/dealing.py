"""Dealing a pack, and checking a deal that was made elsewhere."""

from typing import TYPE_CHECKING

from tarot import chance
from tarot.cards import CardSet
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import Deal

if TYPE_CHECKING:
    from random import Random


def shuffle_and_deal(
    pack: CardSet,
    players: int,
    hand_size: int,
    seed: chance.Seed | None,
    rng: "Random | None",
    dealer: int | None,
) -> Deal:
    """Shuffle *pack*, give each seat in turn its whole hand, and leave the rest as the stock."""
    if rng is None:
        cards = chance.shuffled(pack, seed)
    elif seed is None:
        cards = list(pack)
        chance.generator(rng).shuffle(cards)
    else:
        raise InvalidValueError("give a seed or an rng, not both")
    dealt = players * hand_size
    return Deal(
        hands=[CardSet(cards[first : first + hand_size]) for first in range(0, dealt, hand_size)],
        stock=cards[dealt:],
        dealer=players - 1 if dealer is None else dealer,
    )


def check_deal(deal: Deal, pack: CardSet, players: int, hand_size: int) -> None:
    """Raise unless *deal* is *pack*, dealt as :func:`shuffle_and_deal` would."""
    if not isinstance(deal, Deal):
        raise wrong_type("deal", "a Deal", deal)
    if len(deal.hands) != players:
        raise InvalidValueError(f"the deal has {len(deal.hands)} hands for {players} players")
    faults = [
        f"hand {seat} has {len(hand)} cards, not {hand_size}"
        for seat, hand in enumerate(deal.hands)
        if len(hand) != hand_size
    ]
    if len(deal.stock) != (stock_size := len(pack) - players * hand_size):
        faults.append(f"the stock has {len(deal.stock)} cards, not {stock_size}")
    if (cards := deal.cards) != pack:
        if missing := pack - cards:
            faults.append(f"missing: {missing}")
        if foreign := cards - pack:
            faults.append(f"not in this game's pack: {foreign}")
    if faults:
        raise InvalidValueError("; ".join(faults))
