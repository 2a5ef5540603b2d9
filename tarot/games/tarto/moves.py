"""Legal-move generation for Tarto, from a hand and the majors on the table. No state."""

from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, wrong_type
from tarot.games.tarto.actions import Move
from tarot.games.tarto.chart import MAJORS, chart
from tarot.games.tarto.options import Options, check_rules

__all__ = ["MAJORS", "legal_moves", "stackable", "targets"]


def targets(card: Card, rules: Options) -> CardSet:
    """Return the majors that *card* goes on: none, if it is a major itself.

    The Two of Wands is Mars in Aries, so it goes on the Emperor or the Tower.

    >>> targets(Card.TWO_OF_CLUBS, Options())
    CardSet.parse('T4 T16')
    """
    _check(card, rules)
    return CardSet.from_bits(chart(rules).targets[card.value])


def stackable(card: Card, rules: Options) -> CardSet:
    """Return the minors that go on *card*: none, if it is a minor itself.

    >>> stackable(Card.TRUMP_4, Options())
    CardSet.parse('C1 C2 C3 C4 CJ CK')
    """
    _check(card, rules)
    return CardSet.from_bits(chart(rules).stackable[card.value])


def legal_moves(hand: CardSet, tabled: CardSet, rules: Options) -> tuple[Move, ...]:
    """Return the moves open to *hand* when the majors *tabled* are down, whoever owns them.

    >>> hand, tabled = CardSet.parse("T16 H2 C2"), CardSet.parse("T4")
    >>> [str(move) for move in legal_moves(hand, tabled, Options())]
    ['table T16', 'stack C2 T4', 'end']
    """
    for what, cards in (("hand", hand), ("tabled", tabled)):
        if not isinstance(cards, CardSet):
            raise wrong_type(what, "a CardSet", cards)
    check_rules(rules)
    if minors := tabled - MAJORS:
        raise InvalidValueError(f"tabled must hold only majors, not {minors}")
    if both := hand & tabled:
        raise InvalidValueError(f"{both} cannot be both in the hand and on the table")
    # An empty hand has ended the game.
    return chart(rules).moves(hand.bits, tabled.bits) if hand else ()


def _check(card: Card, rules: Options) -> None:
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
    check_rules(rules)
