"""What Slovenian Tarok adds to trick play: the Pagat takes a trick that has the trula. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import CardSet
from tarot.games.slovenian.options import NEGATIVE, PACK, Contract, TrulaTrick
from tarot.tricks.core.masks import FOOL, PAGAT, Masks, has, is_trump, only
from tarot.tricks.core.policy import PlayPolicy, Progress, following

_SKIS: Final = FOOL
_MOND: Final = 21
_ONLY_PAGAT: Final = CardSet.parse("T1")
_STRENGTH: Final = PACK.strength
_NEGATIVE: Final = NEGATIVE
_COLOUR_VALAT: Final = Contract.BARVNI_VALAT
_ANY_ORDER: Final = TrulaTrick.ANY_ORDER
_IN_ORDER: Final = TrulaTrick.IN_ORDER


@final
class TarokPolicy(PlayPolicy):
    """Trick play in *contract*, with these cards announced for *ultimo*."""

    def __init__(self, contract: Contract, trula: TrulaTrick, ultimo: CardSet) -> None:
        negative = contract in _NEGATIVE
        held = ultimo | _ONLY_PAGAT if negative else ultimo
        super().__init__(_STRENGTH, colour=contract is _COLOUR_VALAT, must_beat=negative, held=held)
        self._trula: Final = trula

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        # Only the Pagat can beat these two, but it may no more revoke than another trump.
        needs_pagat = self.must_beat and self._has_skis_and_mond(trick)
        if needs_pagat and has(following(hand, trick.led, False), PAGAT):
            return only(PAGAT)
        return super().playable(hand, trick)

    def winner(self, trick: Progress) -> i64:
        return trick.seat_of(PAGAT) if self._pagat_takes(trick) else trick.best_seat

    def _has_skis_and_mond(self, trick: Progress) -> bool:
        if not (has(trick.tabled, _SKIS) and has(trick.tabled, _MOND)):
            return False
        return self._trula is not _IN_ORDER or _before(trick, _MOND, _SKIS)

    def _pagat_takes(self, trick: Progress) -> bool:
        if not (has(trick.tabled, PAGAT) and self._has_skis_and_mond(trick)):
            return False
        if self.colour and not is_trump(trick.led):
            return False
        last = _before(trick, _SKIS, PAGAT) and _before(trick, _MOND, PAGAT)
        return last or self._trula is _ANY_ORDER


def _before(trick: Progress, one: i64, other: i64) -> bool:
    """Say whether *one* card of the trick was played before the *other*."""
    place: i64 = 0
    while trick.card_at(place) != one and trick.card_at(place) != other:
        place += 1
    return trick.card_at(place) == one
