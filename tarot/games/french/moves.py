"""The moves of French Tarot: their text, and which are legal. No state."""

import functools
from collections.abc import Sequence
from typing import Final, TypeAlias

from tarot._support.checks import check_type
from tarot.cards import PACK, SUIT_CARDS, Card, CardSet
from tarot.cards.core import card_set
from tarot.errors import InvalidValueError, wrong_type
from tarot.games.french import options
from tarot.games.french.core import deal
from tarot.games.french.core.deal import OUDLERS
from tarot.games.french.core.play import ORDINARY_TRICK, opening_lead
from tarot.games.french.options import Contract, Handful, Misere, Options, Slam
from tarot.messages import Refusal
from tarot.tricks.core.cards import KINGS, NOTHING, TRUMPS_AND_FOOL, Choice
from tarot.tricks.moves import Vocabulary, progress
from tarot.tricks.types import CALLS, DISCARDS, PASS, SHOWS, Call, Discard, Pass, Show

Move: TypeAlias = Pass | Contract | Call | Discard | Slam | Handful | Show | Misere | Card

_LARGEST_TRICK: Final = 5


@functools.lru_cache(maxsize=64)
def all_moves(rules: Options) -> tuple[Move, ...]:
    """Return every move that can be legal under *rules*, in the order of legal moves."""
    handfuls = rules.handfuls is options.Handfuls.SHOWN
    return (
        PASS,
        *rules.contracts,
        *(CALLS[card] for card in callable_cards(SUIT_CARDS, rules)),
        *(DISCARDS[card] for card in PACK - KINGS - OUDLERS),
        *(Slam if rules.slams is options.Slams.SCORED else ()),
        *PACK,
        *(Handful if handfuls else ()),
        *(SHOWS[card] for card in TRUMPS_AND_FOOL if handfuls),
        *(Misere if rules.misere is not options.MiserePayment.NONE else ()),
    )


VOCABULARY: Final[Vocabulary[Move]] = Vocabulary(
    "French Tarot",
    lambda: all_moves(
        Options(players=5, contracts=tuple(Contract), misere=options.MiserePayment.TO_SIDE)
    ),
    "a card (HK, T21, EX), pass, a contract (garde-sans), call HK, discard H2, slam, no-slam, "
    "handful simple, show T5 or misere trumps",
)


def playable(hand: CardSet, trick: Sequence[Card], *, opening_call: Card | None = None) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit; failing that, trump, going higher if you can. The Excuse is always allowed.

    >>> playable(CardSet.parse("T3 T15 SK"), [Card.TEN_OF_HEARTS, Card.TRUMP_9])
    CardSet.parse('T15')

    In the first trick of a five-player deal, give the called card as *opening_call*: it is the
    only card of its suit that may be led.

    >>> playable(CardSet.parse("S2 H2 HK"), [], opening_call=Card.KING_OF_HEARTS)
    CardSet.parse('S2 HK')
    """
    _check_cards("hand", hand)
    cards = _checked_trick(trick, _LARGEST_TRICK - 1)
    if both := hand & CardSet(cards):
        raise InvalidValueError(f"{both} cannot be both in the hand and in the trick")
    if opening_call is not None and opening_call not in SUIT_CARDS:
        raise wrong_type("opening_call", "a suit card", opening_call)
    if opening_call is not None and not cards:
        return card_set(opening_lead(hand._masks, opening_call.value))
    so_far = progress(ORDINARY_TRICK, _LARGEST_TRICK, cards)
    return card_set(ORDINARY_TRICK.playable(hand._masks, so_far))


def trick_winner(trick: Sequence[Card], *, excuse_wins: bool = False) -> int:
    """Return the index of the card that wins *trick*, or is winning it so far.

    Pass *excuse_wins* for the last trick when the leader's side has won all the others: an Excuse
    on lead then takes it.

    >>> from tarot import parse_cards
    >>> trick = parse_cards("EX C5 HK C8")
    >>> trick_winner(trick), trick_winner(trick, excuse_wins=True)
    (3, 0)
    """
    cards = _checked_trick(trick, _LARGEST_TRICK)
    if type(excuse_wins) is not bool:
        raise wrong_type("excuse_wins", "true or false", excuse_wins)
    if not cards:
        raise InvalidValueError("an empty trick has no winner")
    if excuse_wins and cards[0] is Card.EXCUSE:
        return 0
    return ORDINARY_TRICK.winner(progress(ORDINARY_TRICK, _LARGEST_TRICK, cards))


def against_card(trick: Sequence[Card], called: Card | None) -> Refusal:
    """Return the rule against an illegal card that does not revoke."""
    if not trick:
        sentence = "of the called suit, only {card} may be the opening lead"
        return Refusal("lead-ban", sentence, card=called)
    sentence = "you must beat {best} if you can, even your own side's trump"
    return Refusal("must-overtrump", sentence, best=trick[trick_winner(trick)])


def is_petit_sec(hand: CardSet) -> bool:
    """Say whether *hand* has the Petit, no other trump and no Excuse."""
    _check_cards("hand", hand)
    return deal.is_petit_sec(hand)


def legal_bids(highest: Contract | None, rules: Options) -> tuple[Contract, ...]:
    """Return the contracts that may be bid over *highest*. Passing is always allowed."""
    check_type("rules", rules, Options)
    return deal.bids_over(highest, rules)


def callable_cards(hand: CardSet, rules: Options) -> CardSet:
    """Return the cards that a taker with *hand* may call. He may call one of his own.

    >>> callable_cards(CardSet.parse("SK HK DK CK H2"), Options(players=5))
    CardSet.parse('SQ SK HQ HK DQ DK CQ CK')
    """
    _check_cards("hand", hand)
    check_type("rules", rules, Options)
    return deal.callable_cards(hand, rules) if rules.has_call else NOTHING


def discardable(hand: CardSet, rules: Options, *, discarded: CardSet = NOTHING) -> CardSet:
    """Return the cards that may go next into the discard, which already has *discarded*.

    *hand* is what the taker holds now, the dog included. He may never discard a king or an oudler,
    and no more trumps than he has to.

    >>> discardable(CardSet.parse("T1 T5 T6 SK H2 H3"), Options(players=5))
    CardSet.parse('T5 T6 H2 H3')
    """
    _check_discard(hand, discarded)
    check_type("rules", rules, Options)
    wanted, choice = rules.dog_size - len(discarded), Choice(hand)
    deal.bar_discards(choice, hand, wanted, rules)
    return choice.left if wanted > 0 else NOTHING


def legal_handfuls(
    hand: CardSet, rules: Options, *, discarded: CardSet = NOTHING
) -> tuple[Handful, ...]:
    """Return the handfuls that *hand* may declare. The taker gives his discard too."""
    _check_discard(hand, discarded)
    check_type("rules", rules, Options)
    if rules.handfuls is options.Handfuls.NONE:
        return ()
    trumps = deal.handful_trumps(hand, discarded, rules)
    return tuple(handful for handful in Handful if rules.handful_size(handful) <= trumps)


def showable(
    hand: CardSet,
    handful: Handful,
    rules: Options,
    *,
    shown: CardSet = NOTHING,
    discarded: CardSet = NOTHING,
) -> CardSet:
    """Return the cards that may be shown next in *handful*, which already has *shown*.

    The Excuse may be shown only if no trump stays hidden. A trump that the taker had to discard
    may be shown only if his hand has too few.

    >>> hand = CardSet.parse("EX T1 T2 T3 T4 T5 T6 T7 T8")
    >>> Card.EXCUSE in showable(hand, Handful.SIMPLE, Options(players=5))
    False
    """
    _check_cards("shown", shown)
    allowed = legal_handfuls(hand, rules, discarded=discarded)
    if wrong := shown - ((hand | discarded) & TRUMPS_AND_FOOL):
        raise InvalidValueError(f"{wrong} cannot have been shown from this hand")
    size = rules.handful_size(handful)
    if handful not in allowed or len(shown) >= size:
        return NOTHING
    choice = Choice(PACK)
    deal.bar_shows(choice, hand, size, shown, deal.face_up(discarded, rules))
    return choice.left


def legal_miseres(hand: CardSet, rules: Options) -> tuple[Misere, ...]:
    """Return the misères that *hand* may declare: none under the federation's rules."""
    _check_cards("hand", hand)
    check_type("rules", rules, Options)
    if rules.misere is options.MiserePayment.NONE:
        return ()
    return tuple(misere for misere in Misere if deal.has_misere(hand, misere))


def _check_cards(name: str, cards: CardSet) -> None:
    if type(cards) is not CardSet:
        raise wrong_type(name, "a CardSet", cards)


def _check_discard(hand: CardSet, discarded: CardSet) -> None:
    _check_cards("hand", hand)
    _check_cards("discarded", discarded)
    if wrong := discarded & (hand | KINGS | OUDLERS):
        raise InvalidValueError(
            f"{wrong} cannot be in the discard: "
            "it holds no king, no oudler and no card that is still in the hand"
        )


def _checked_trick(trick: Sequence[Card], most: int) -> tuple[Card, ...]:
    if (
        not isinstance(trick, Sequence)
        or isinstance(trick, str)
        or any(type(card) is not Card for card in trick)
    ):
        raise wrong_type("trick", "a sequence of cards in the order played", trick)
    if len(trick) > most:
        raise InvalidValueError(f"the trick can have at most {most} cards here, not {len(trick)}")
    if len(set(trick)) < len(trick):
        raise InvalidValueError(f"the trick has a card twice: {' '.join(map(str, trick))}")
    return tuple(trick)
