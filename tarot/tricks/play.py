"""The rules of trick play on cards and sets, for the games' ``moves`` modules and their views."""

from collections.abc import Iterable, Sequence

from tarot.cards import Card, CardSet
from tarot.cards.cardset import from_masks, to_masks
from tarot.errors import InvalidValueError, wrong_type
from tarot.tricks.core.policy import NONE, Play, standing
from tarot.tricks.packs import Pack
from tarot.tricks.types import Trick


def check_trick(pack: Pack, trick: Sequence[Card], most: int) -> None:
    """Raise unless *trick* is a sequence of at most *most* different cards of *pack*."""
    if isinstance(trick, str) or not isinstance(trick, Sequence):
        raise wrong_type("trick", "a list of cards in the order played", trick)
    if len(pack.check(trick)) < len(trick):
        raise InvalidValueError("a card is in the trick twice")
    if len(trick) > most:
        raise InvalidValueError(f"the trick can have at most {most} cards here, not {len(trick)}")


def check_hand(pack: Pack, hand: Iterable[Card], trick: Sequence[Card], players: int) -> CardSet:
    """Return *hand* as a set, or raise unless it could be about to play to *trick*."""
    cards = pack.check(hand)
    check_trick(pack, trick, players - 1)
    if both := cards & CardSet(trick):
        raise InvalidValueError(f"both in the hand and in the trick: {both}")
    return cards


def playable(play: Play, hand: CardSet, trick: Sequence[Card], number: int = 0) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*, after *number* whole tricks."""
    return from_masks(*play.playable(*to_masks(hand), *_standing(play, trick), number))


def following(play: Play, hand: CardSet, trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that the duty to follow suit or trump allows."""
    return from_masks(*play.following(*to_masks(hand), _standing(play, trick)[0]))


def trick_winner(play: Play, trick: Sequence[Card]) -> int:
    """Return the index of the card that takes *trick*, or would if no more were played."""
    led, best, tabled = _standing(play, trick)
    if best == NONE:
        raise InvalidValueError("the trick has no card that can win it")
    seizing = play.seizing(led, tabled)
    return [card._value_ for card in trick].index(best if seizing == NONE else seizing)


def finished_tricks(
    play: Play, history: Iterable[tuple[int, object]], players: int
) -> tuple[Trick, ...]:
    """Gather the whole tricks of *history*."""
    plays = [(seat, move) for seat, move in history if type(move) is Card]
    tricks = []
    for first in range(0, len(plays) - players + 1, players):
        leader = plays[first][0]
        cards = tuple([card for _, card in plays[first : first + players]])
        tricks.append(Trick(leader, cards, (leader + trick_winner(play, cards)) % players))
    return tuple(tricks)


def won_by(tricks: Iterable[Trick], *seats: int | None) -> CardSet:
    """Return the cards of the tricks that these seats have won."""
    return CardSet([card for trick in tricks if trick.winner in seats for card in trick.cards])


def _standing(play: Play, trick: Sequence[Card]) -> tuple[int, int, int]:
    return standing(play, [card._value_ for card in trick])
