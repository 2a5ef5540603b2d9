"""A game's own names for its cards."""

from collections.abc import Iterable, Sequence
from typing import Final, final

from tarot.cards import Card, Suit
from tarot.errors import wrong_type
from tarot.tricks.packs import Pack
from tarot.words import ARABIC, Printing


@final
class CardNamer:
    """Names the cards of a *pack*.

    *trumps* run from the Fool up, *suits* from spades to clubs as in :class:`~tarot.Suit`, and
    *ranks* from the ace to the king. *pattern* puts a ``{rank}`` and a ``{suit}`` together.
    Where it takes *suits* as adjectives, *nouns* are the suits' own names. *courts* are the
    letters in the corners of the court cards, from the lowest.
    """

    def __init__(
        self,
        pack: Pack,
        trumps: Sequence[str],
        suits: Sequence[str],
        ranks: Sequence[str],
        pattern: str,
        nouns: Sequence[str] = (),
        courts: str = "J N Q K",
    ) -> None:
        self._pack = pack
        self.courts = tuple(courts.split())
        self._suits = dict(zip(Suit, nouns or suits, strict=True))
        self._names = (*trumps, *(pattern.format(rank=r, suit=s) for s in suits for r in ranks))
        assert len(self._names) == len(Card)

    def __call__(self, card: Card) -> str:
        """Return the name of *card*, or raise if it is not in the pack."""
        name = self.name(card)
        self._pack.check([card])
        return name

    def name(self, card: Card) -> str:
        """Return the name of *card*, even if it is not in the pack, as a refusal may have to."""
        if not isinstance(card, Card):
            raise wrong_type("card", "a Card", card)
        return self._names[card.value]

    def suit_name(self, suit: Suit) -> str:
        """Return the name of *suit*."""
        if not isinstance(suit, Suit):
            raise wrong_type("suit", "a Suit", suit)
        return self._suits[suit]


PIPS: Final = tuple(map(str, range(2, 11)))
# The Swiss pack never writes a numeral by subtraction.
SWISS_NUMERALS: Final = [
    "X" * (n // 10) + "V" * (n % 10 // 5) + "I" * (n % 5) for n in range(1, 22)
]
ROMAN_NUMERALS: Final = [n.replace("VIIII", "IX").replace("IIII", "IV") for n in SWISS_NUMERALS]
ROMAN: Final = Printing(tuple(ROMAN_NUMERALS))
SWISS: Final = Printing(tuple(SWISS_NUMERALS), latin=True)
ITALIAN: Final = Printing(ARABIC.trumps, latin=True)


def numbered(names: Sequence[str], numbers: Iterable[object] = range(1, 22)) -> list[str]:
    """Return the *names* of the trumps from the first up, each with the number printed on it."""
    return [f"{name} ({number})" for name, number in zip(names, numbers, strict=True)]
