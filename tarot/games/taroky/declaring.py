"""What a hand must declare, and what a declaration or silence tells of a hand. No state."""

from collections.abc import Iterable
from typing import Final

from tarot.cards import Card
from tarot.games.taroky.options import HAND_SIZE, PACK, Holding
from tarot.tricks.packs import KINGS, TRULL, TRUMPS_AND_FOOL

HONOURS: Final = KINGS | TRULL
# The fewest and the most trumps of each holding, and of a hand that declares none.
TRUMPS_OF: Final[dict[Holding | None, tuple[int, int]]] = {
    Holding.BARVY: (0, 0),
    Holding.BARVICKY: (1, 2),
    None: (3, 7),
    Holding.TAROCKY: (8, 9),
    Holding.TAROKY: (10, HAND_SIZE),
}

_BY_TRUMPS: Final = [
    holding for holding, (least, most) in TRUMPS_OF.items() for _ in range(least, most + 1)
]
_KINGS, _TRULL, _TRUMPS = KINGS.bits, TRULL.bits, TRUMPS_AND_FOOL.bits


def for_honours(hand: int) -> Holding | None:
    """Return what the bits of a *hand* declare for their cards worth 5."""
    kings, trul = (hand & _KINGS).bit_count(), (hand & _TRULL).bit_count()
    if kings == 4:
        return Holding.KRALOVSKE_HONERY
    if trul == 3:
        return Holding.TRUL_HONERY if kings else Holding.TRUL
    return Holding.HONERY if kings + trul >= 4 else None


def holdings(hand: int) -> list[Holding]:
    """Return what the bits of a *hand* declare."""
    both = _BY_TRUMPS[min((hand & _TRUMPS).bit_count(), HAND_SIZE)], for_honours(hand)
    return [holding for holding in both if holding is not None]


def declarations(hand: Iterable[Card]) -> tuple[Holding, ...]:
    """Return what *hand* must declare, once it has discarded.

    >>> from tarot import CardSet
    >>> declarations(CardSet.parse("EX T21 T1 HK HQ HN HJ SQ SN SJ S7 S8"))
    (Holding.TRUL_HONERY,)
    """
    return tuple(holdings(PACK.check(hand).bits))
