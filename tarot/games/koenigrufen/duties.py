"""What an announced bird or king ultimo demands of its holder in the play."""

from collections.abc import Sequence
from typing import Final

from tarot.cards import Card, CardSet
from tarot.games.koenigrufen.contracts import BIRDS, due_trick
from tarot.games.koenigrufen.options import PACK, PLAYERS
from tarot.tricks.core.policy import Play
from tarot.tricks.play import trick_winner

# Only contracts with plain trick play have cards to announce.
PLAIN: Final = Play(PACK.strength)


def due(announced: CardSet, number: int) -> CardSet:
    """Return the *announced* cards that belong in trick *number*, counted from 1."""
    return CardSet([card for card in announced if due_trick(card) == number])


def early(announced: CardSet, number: int) -> CardSet:
    """Return the *announced* cards whose trick comes after trick *number*."""
    return CardSet([card for card in announced if due_trick(card) > number])


def in_order(cards: CardSet, waiting: CardSet) -> CardSet:
    """Return *cards*, less the lower birds if all are *waiting*, so that one has to go."""
    if not cards <= waiting:
        return cards
    return cards - CardSet(list(cards & BIRDS)[:-1])


def sure_to_win(card: Card, trick: Sequence[Card], live: CardSet) -> bool:
    """Say whether *card* wins *trick*, whichever of the *live* cards may follow it."""
    if trick_winner(PLAIN, (*trick, card)) != len(trick):
        return False
    last = len(trick) == PLAYERS - 1
    return last or not any(PLAIN.beats(other._value_, card._value_) for other in live)


def honouring(
    cards: CardSet, announced: CardSet, trick: Sequence[Card], number: int, live: CardSet
) -> CardSet:
    """Return those of the *cards* that follow suit which their holder's announcements allow.

    *live* are the cards that, for all he has seen, the others may hold.
    """
    announced &= cards
    if now := due(announced, number):
        return now
    waiting = early(announced, number)
    cards = in_order(cards, waiting)
    return cards - CardSet([card for card in waiting if sure_to_win(card, trick, live)]) or cards
