"""Reading a move's text, and the rules of trick play for a hand and a trick without a state."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Final, Generic, final

from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.cards.core import card_set
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.game import MoveT
from tarot.messages import Refusal, translations, unreadable_move
from tarot.tricks.core.cards import TRUMPS_AND_FOOL, count_among
from tarot.tricks.core.masks import NONE
from tarot.tricks.core.policy import PlayPolicy, Progress, following
from tarot.tricks.packs import Pack
from tarot.tricks.types import WITH_CARD, WithCard, is_move

_MUST_TRUMP: Final = Refusal(
    "must-trump", "you must play a trump when trumps are led or you cannot follow suit"
)


@final
class Vocabulary(Generic[MoveT]):
    """Every move that can be written in a *game*, legal or not.

    *legal* gives the moves that some options allow. A call, a discard or a show can also be written
    with any other card, so that playing it gets the rule against it. *also* has synonyms of moves.
    """

    def __init__(
        self,
        game: str,
        legal: Callable[[], Iterable[MoveT]],
        examples: str,
        also: Mapping[str, MoveT] | None = None,
    ) -> None:
        self.game = game
        self._legal = legal
        self._examples = examples
        self._also = also or {}

    def moves(self) -> tuple[MoveT, ...]:
        """Return every move that can be written."""
        legal: tuple[Any, ...] = tuple(self._legal())
        kinds = dict.fromkeys(type(move) for move in legal if isinstance(move, WithCard))
        cards = [move for move in legal if isinstance(move, Card)]
        return (*legal, *(WITH_CARD[kind][card] for kind in kinds for card in cards))

    @cached_property
    def _by_text(self) -> dict[str, MoveT]:
        texts = {str(move): move for move in self.moves()} | dict(self._also)
        return {_normal(text): move for text, move in texts.items()}

    @cached_property
    def _translated(self) -> dict[str, MoveT]:
        return {_normal(text): move for text, move in translations(self.moves())}

    def parse(self, text: str) -> MoveT:
        """Return the move that *text* spells, whatever its letter case, accents and language."""
        if not isinstance(text, str):
            raise wrong_type("a move's text", "text", text)
        move = self._by_text.get(key := _normal(text))
        if move is None:
            move = self._translated.get(key)
        if move is None:
            raise unreadable_move(text, self.game, self._examples)
        return move

    def __contains__(self, move: object) -> bool:
        return is_move(move) and self._by_text.get(_normal(str(move))) == move


def _normal(text: str) -> str:
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.lower().replace("\u2019", "'").replace("-", " ").replace("_", " ").split())


def next_bids(
    said: Sequence[MoveT], legal: Callable[[tuple[MoveT, ...]], tuple[MoveT, ...]]
) -> tuple[MoveT, ...]:
    """Return what is *legal* after the bids *said*, or raise if one of those was not."""
    if not isinstance(said, list | tuple):
        raise wrong_type("said", "a list of bids and passes", said)
    for number, bid in enumerate(said):
        if not any(bid is each for each in legal(tuple(said[:number]))):
            raise InvalidValueError(f"{quote(bid)} cannot be bid number {number + 1} of an auction")
    return legal(tuple(said))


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


def progress(
    policy: PlayPolicy, players: int, trick: Sequence[Card], number: int = 0, leader: int = 0
) -> Progress:
    """Return *trick* in the engine's form, after *number* finished tricks."""
    so_far = Progress(policy, players, None)
    so_far.number = number
    so_far.lead_from(leader)
    for card in trick:
        so_far.put(card.value)
    return so_far


def playable(
    policy: PlayPolicy,
    pack: Pack,
    players: int,
    hand: Iterable[Card],
    trick: Sequence[Card],
    number: int = 0,
) -> CardSet:
    """Return the cards of a user's *hand* that may be played to *trick*, after *number* tricks."""
    cards = check_hand(pack, hand, trick, players)
    so_far = progress(policy, players, trick, number)
    return card_set(so_far.policy.playable(cards._masks, so_far))


def trick_winner(policy: PlayPolicy, pack: Pack, players: int, trick: Sequence[Card]) -> int:
    """Return the index of the card that takes a user's *trick*, or would if no more were played."""
    check_trick(pack, trick, players)
    so_far = progress(policy, players, trick)
    if so_far.best == NONE:
        raise InvalidValueError("the trick has no card that can win it")
    return so_far.policy.winner(so_far)


def against_revoke(trick: Progress, hand: CardSet, card: Card) -> Refusal | None:
    """Return the refusal of *card*, if it fails to follow suit or to trump."""
    allowed = card_set(following(hand._masks, trick.led, trick.policy.excuse))
    if card in allowed:
        return None
    if suited := tuple(allowed & SUIT_CARDS):
        return Refusal("must-follow-suit", "you must follow suit with {suit}", suit=suited[0].suit)
    return _MUST_TRUMP


def against_negative(card: Card, hand: CardSet) -> Refusal:
    """Return the rule against a *card* that does not revoke, and that a NegativePolicy bars."""
    if card is Card.TRUMP_1 and count_among(hand, TRUMPS_AND_FOOL) > 1:
        return Refusal(
            "must-keep-pagat", "the {card} may be played only as your last trump", card=card
        )
    return Refusal("must-beat", "you must beat the best card of the trick if you can")
