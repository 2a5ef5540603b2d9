"""Moves with no state: their text, which cards a rule bars, and the rules of trick play on sets."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Final, Generic, TypeAlias, final

from tarot._engine.core import card_set
from tarot.cards import SUIT_CARDS, TRUMPS, Card, CardSet
from tarot.cards.cardset import from_masks, to_masks
from tarot.errors import InvalidValueError, ParseError, quote, wrong_type
from tarot.game import MoveT
from tarot.messages import Refusal, translations
from tarot.tricks.core.cards import less_barred
from tarot.tricks.core.policy import NONE, PlayPolicy, standing
from tarot.tricks.packs import KINGS, TRULL, TRUMPS_AND_FOOL, Pack
from tarot.tricks.types import is_move

# The cards that some rules forbid, each set with its refusal. Where they overlap, the first speaks.
Bars: TypeAlias = Iterable[tuple[CardSet, Refusal]]

NO_KINGS: Final = KINGS, Refusal("cannot-discard-king", "a king may never be discarded")
NO_TRULL: Final = (
    TRULL,
    Refusal("cannot-discard-trull", "the Fool, the 21 and the 1 may never be discarded"),
)

_NO_TRUMPS: Final = (
    TRUMPS,
    Refusal("cannot-discard-trump", "a trump may be discarded only when no suit card may"),
)
_MUST_TRUMP: Final = Refusal(
    "must-trump", "you must play a trump when trumps are led or you cannot follow suit"
)


@final
class Vocabulary(Generic[MoveT]):
    """Every move that can be written in a *game*, legal or not.

    Playing a move is what explains why, say, a king cannot be discarded. *also* has the players'
    other words for some of them.
    """

    def __init__(
        self,
        game: str,
        moves: Callable[[], Iterable[MoveT]],
        examples: str,
        also: Mapping[str, MoveT] | None = None,
    ) -> None:
        self.game = game
        self.moves = moves
        self._examples = examples
        self._also = also or {}

    @cached_property
    def _by_text(self) -> dict[str, MoveT]:
        texts = {str(move): move for move in self.moves()} | dict(self._also)
        return {_normal(text): move for text, move in texts.items()}

    @cached_property
    def _translated(self) -> dict[str, MoveT]:
        return {_normal(text): move for text, move in translations(self.moves())}

    def parse(self, text: str) -> MoveT:
        """Invert ``str(move)``, whatever the letter case, spacing, accents and language."""
        if not isinstance(text, str):
            raise wrong_type("a move's text", "text", text)
        move = self._by_text.get(key := _normal(text))
        if move is None:
            move = self._translated.get(key)
        if move is None:
            raise ParseError(f"{quote(text)} is not a move of {self.game}: write {self._examples}")
        return move

    def __contains__(self, move: object) -> bool:
        return is_move(move) and self._by_text.get(_normal(str(move))) == move


def _normal(text: str) -> str:
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.lower().replace("\u2019", "'").replace("-", " ").replace("_", " ").split())


def unbarred(cards: CardSet, bars: Bars) -> CardSet:
    """Return those of *cards* that nothing bars."""
    return card_set(less_barred(cards.bits, bars))


def trumps_last(hand: CardSet, bars: Bars) -> Bars:
    """Return *bars*, with one on trumps while some suit card of *hand* may be discarded."""
    return (*bars, _NO_TRUMPS) if less_barred(hand.bits & SUIT_CARDS.bits, bars) else bars


def no_honours(honours: CardSet) -> Bars:
    """Return the bars on discarding a king, or another of the game's *honours*."""
    return NO_KINGS, (honours, Refusal("cannot-discard-honour", "an honour may never be discarded"))


def barred_by(card: Card, bars: Bars) -> Refusal | None:
    """Return the first rule that bars *card*, if one does."""
    return next((refusal for barred, refusal in bars if card in barred), None)


def highest_lacking(hand: CardSet, cards: Iterable[Card]) -> CardSet:
    """Return the first of *cards* that is not in *hand*, as a set; empty if it has them all."""
    return CardSet([card for card in cards if card not in hand][:1])


def check_bids(said: Sequence[MoveT], legal: Callable[[Sequence[MoveT]], Iterable[MoveT]]) -> None:
    """Raise unless each of the bids *said* is *legal* after those before it."""
    if not isinstance(said, list | tuple):
        raise wrong_type("said", "a list of bids and passes", said)
    for number, bid in enumerate(said):
        if not any(bid is each for each in legal(said[:number])):
            raise InvalidValueError(f"{quote(bid)} cannot be bid number {number + 1} of an auction")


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


def playable(
    policy: PlayPolicy, hand: CardSet, trick: Sequence[Card], number: int = 0, seat: int = 0
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*, after *number* whole tricks."""
    return from_masks(*policy.playable(*to_masks(hand), seat, *progress(policy, trick), number))


def following(policy: PlayPolicy, hand: CardSet, trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that the duty to follow suit or trump allows."""
    return from_masks(*policy.following(*to_masks(hand), progress(policy, trick)[0]))


def against_revoke(
    policy: PlayPolicy, hand: CardSet, trick: Sequence[Card], card: Card
) -> Refusal | None:
    """Return the refusal of *card*, if it fails to follow suit or to trump."""
    allowed = following(policy, hand, trick)
    if card in allowed:
        return None
    if (suit := next((card.suit for card in allowed - TRUMPS_AND_FOOL), None)) is not None:
        return Refusal("must-follow-suit", "you must follow suit with {suit}", suit=suit)
    return _MUST_TRUMP


def trick_winner(policy: PlayPolicy, trick: Sequence[Card]) -> int:
    """Return the index of the card that takes *trick*, or would if no more were played."""
    led, best, tabled = progress(policy, trick)
    if best == NONE:
        raise InvalidValueError("the trick has no card that can win it")
    seizing = policy.seizing(led, tabled)
    return [card._value_ for card in trick].index(best if seizing == NONE else seizing)


def progress(policy: PlayPolicy, trick: Sequence[Card]) -> tuple[int, int, int]:
    """Return *trick* as a policy takes it: the card led, the best card, and the trumps."""
    return standing(policy, [card._value_ for card in trick])
