"""The legal moves of Königrufen, from a hand and a trick. No state."""

from collections.abc import Iterable, Sequence
from typing import Final

from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, wrong_type
from tarot.games.koenigrufen import duties
from tarot.games.koenigrufen.contracts import BIRDS, Contract
from tarot.games.koenigrufen.core import ColourPlay, NegativePlay
from tarot.games.koenigrufen.options import PACK, PLAYERS, TRICKS
from tarot.tricks import play
from tarot.tricks.core.policy import Play
from tarot.tricks.packs import KINGS, TRULL, TRUMPS_AND_FOOL, first_held

NEVER_DISCARDED: Final = KINGS | TRULL
AFTER_THREE_PASSES: Final = (Contract.TRISCHAKEN, Contract.RUFER)

_LADDER: Final = tuple(Contract)
_TRUMPS: Final = TRUMPS_AND_FOOL - NEVER_DISCARDED
_SUIT_CARDS: Final = PACK.cards - TRUMPS_AND_FOOL - NEVER_DISCARDED
_NEGATIVE: Final = NegativePlay(PACK.strength)
_COLOUR: Final = ColourPlay(PACK.strength)


def can_declare(hand: Iterable[Card], contract: Contract) -> bool:
    """Say whether *hand* may bid or hold *contract*.

    A call needs a king to be missing, and a Besserrufer needs a bird.
    """
    cards = PACK.check(hand)
    if _checked(contract).calls and cards >= KINGS:
        return False
    return contract is not Contract.BESSERRUFER or bool(cards & BIRDS)


def legal_bids(
    hand: Iterable[Card], highest: Contract | None = None, *, passes: int | None = None
) -> tuple[Contract, ...]:
    """Return the contracts that *hand* may bid over *highest*.

    While nothing is bid, forehand gives the number of *passes*: 0 at his first word, and 3 when
    the others have passed his "Vorhand".

    >>> legal_bids(CardSet.parse("T1 HK"), Contract.PICCOLO_OUVERT)
    (Contract.BETTEL_OUVERT, Contract.SOLODREIER)
    """
    cards = PACK.check(hand)
    if passes is not None and (highest is not None or passes not in (0, PLAYERS - 1)):
        raise InvalidValueError("passes is for forehand while nothing is bid, and is 0 or 3")
    above = 0 if highest is None else _LADDER.index(_checked(highest)) + 1
    return tuple(
        contract
        for contract in _LADDER[above:]
        if (passes == 0 or contract is not Contract.SECHSERDREIER)
        and (passes or contract not in AFTER_THREE_PASSES)
        and (not contract.calls or can_declare(cards, contract))
    )


def callable_cards(hand: Iterable[Card]) -> CardSet:
    """Return the kings that *hand* may call. If only one, it may be called as the fourth king."""
    return KINGS - PACK.check(hand)


def face_down(contract: Contract) -> CardSet:
    """Return the cards that are discarded first, and unseen. The others are shown."""
    return _TRUMPS if contract.colour else _SUIT_CARDS


def discardable(hand: Iterable[Card], contract: Contract, *, drawn: Iterable[Card] = ()) -> CardSet:
    """Return the cards of *hand* that may go next into the discard.

    A Besserrufer has to keep a bird that was not *drawn* from the talon.

    >>> discardable(CardSet.parse("EX T5 HK H2"), Contract.DREIER)
    CardSet.parse('H2')
    >>> discardable(CardSet.parse("EX T5 HK H2"), Contract.FARBENDREIER)
    CardSet.parse('T5')
    """
    cards, talon = PACK.check(hand), PACK.check(drawn)
    if not _checked(contract).draws:
        raise InvalidValueError(f"a {contract} has no discard")
    if contract is Contract.BESSERRUFER and len(birds := (cards & BIRDS) - talon) == 1:
        cards -= birds
    return first_held(cards - NEVER_DISCARDED, face_down(contract), PACK.cards)


def play_of(contract: Contract) -> Play:
    """Return the rules of trick play that bind everyone in *contract*."""
    return _NEGATIVE if contract.negative else _COLOUR if contract.colour else duties.PLAIN


def playable(
    hand: Iterable[Card],
    trick: Sequence[Card],
    contract: Contract = Contract.RUFER,
    *,
    announced: Iterable[Card] = (),
    gone: Iterable[Card] = (),
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    *announced* are the birds and the king that this player has announced. The size of the hand
    then tells which trick this is, and *gone* are the cards that he knows to be out of play.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_9], Contract.BETTEL)
    CardSet.parse('T15')
    >>> playable(CardSet.parse("T2 T15"), [Card.TRUMP_9], announced=[Card.TRUMP_2])
    CardSet.parse('T2')
    """
    cards, promised = play.check_hand(PACK, hand, trick, PLAYERS), PACK.check(announced)
    if promised and (_checked(contract).negative or contract.colour):
        raise InvalidValueError(f"no card can be announced in a {contract}")
    if others := promised - BIRDS - (KINGS if _checked(contract).calls else CardSet()):
        raise InvalidValueError(f"only birds and a called king can be announced, not {others}")
    following = play.playable(play_of(contract), cards, trick)
    live = PACK.cards - cards - CardSet(trick) - PACK.check(gone)
    return duties.honouring(following, promised, trick, TRICKS + 1 - len(cards), live)


def trick_winner(trick: Sequence[Card], contract: Contract = Contract.RUFER) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.FOUR_OF_HEARTS, Card.EXCUSE, Card.ACE_OF_HEARTS], Contract.FARBENSOLO)
    2
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(play_of(_checked(contract)), trick)


def _checked(contract: Contract) -> Contract:
    if not isinstance(contract, Contract):
        raise wrong_type("contract", "a koenigrufen.Contract", contract)
    return contract
