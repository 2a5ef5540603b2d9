"""Scarto, the three-handed game of Piedmont, as David Parlett gives it.

The dealer takes the talon and discards. Then each plays for himself, and scores his points - 26.
"""

from collections.abc import Iterable, Sequence
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_type
from tarot.cards import TRUMPS, Card, CardSet
from tarot.errors import wrong_type
from tarot.messages import Refusal
from tarot.tricks import Discard, Item, Phase, Trick, moves, no_auction
from tarot.tricks.core.cards import KINGS, NO_KINGS, Choice, has_any, just
from tarot.tricks.core.no_auction import AgainstPar, Grouping, Shares
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.game import NamedCards, TrickFacts, TrickRules
from tarot.tricks.names import ITALIAN
from tarot.tricks.no_auction import Move
from tarot.tricks.options import FixedTeams
from tarot.tricks.piedmont import ANGEL, BAGATTO, FOOL, in_italian, piedmontese
from tarot.tricks.scoring import Itemised, check_shares, count_of
from tarot.words import Words

__all__ = [
    "PACK", "Discard", "Item", "Move", "Options", "Phase", "Rules", "Score", "State", "Tally",
    "Trick", "View", "card_name", "card_points", "discardable", "playable", "score", "stakes",
    "trick_winner",
]  # fmt: skip

PACK: Final = piedmontese(fool=4)

_PLAYERS: Final = 3
_POLICY: Final = PlayPolicy(PACK.strength, excuse=True)
_IN_THREES: Final = Grouping(PACK._worth, size=3, fool_bonus=1)
_NAMES: Final = in_italian(PACK)
_HONOURS: Final = KINGS | CardSet([ANGEL, BAGATTO])

_NO_HONOURS: Final = Refusal(
    "cannot-discard-honour", "{one} and {other} may never be discarded", one=ANGEL, other=BAGATTO
)
_NO_FOOL: Final = Refusal(
    "cannot-discard-fool", "{card} may be discarded only by a dealer with no trump", card=FOOL
)


def _bar_discards(choice: Choice, taken_up: CardSet) -> None:
    choice.bar(KINGS, NO_KINGS)
    choice.bar(_HONOURS, _NO_HONOURS)
    if has_any(taken_up, TRUMPS):
        choice.bar(just(FOOL), _NO_FOOL)


def discardable(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the dealer's *hand* that may join those already *discarded*.

    The Fool may be discarded only by a dealer who had no trump, counting those discarded.

    >>> discardable(CardSet.parse("EX T20 T21 HK H2"))
    CardSet.parse('T21 H2')
    """
    choice = Choice(cards := PACK.check(hand))
    _bar_discards(choice, cards | PACK.check(discarded))
    return choice.left


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. The Fool is always allowed.

    >>> playable(CardSet.parse("EX T3 T15 SK"), [Card.TEN_OF_HEARTS, Card.TRUMP_9])
    CardSet.parse('EX T3 T15')
    """
    return moves.playable(_POLICY, PACK, _PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.TRUMP_20, Card.EXCUSE])
    1
    """
    return moves.trick_winner(_POLICY, PACK, _PLAYERS, trick)


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes. The Fool counts 4 by itself, and a short group is filled with blanks.

    >>> card_points([Card.KING_OF_HEARTS, Card.TRUMP_21, Card.EXCUSE])
    9
    """
    return _IN_THREES.count(PACK.check(cards))


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count at the end of a deal."""

    points: tuple[int, ...]
    """Each seat's card points. They add up to 78."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_shares("points", self.points, _PLAYERS, 78)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. Its items are ``points`` and ``par``, and its scores sum to zero."""


def score(tally: Tally) -> Score:
    """Return the score of a deal: each seat's points - 26.

    >>> score(Tally(points=(30, 27, 21))).scores
    (4, 1, -5)
    """
    check_type("tally", tally, Tally)
    return Score._of(count_of(tally, Shares()), _USUAL)


def stakes(totals: Sequence[int]) -> tuple[int, ...]:
    """Return the stakes that each player wins or pays, from the *totals* after three deals.

    The lowest pays one to each player above him, so two who tie for last both pay the third.

    >>> stakes([7, -9, 2])
    (1, -2, 1)
    """
    if not isinstance(totals, list | tuple) or [type(each) for each in totals] != [int] * _PLAYERS:
        raise wrong_type("totals", "a list of three integers", totals)
    losers = totals.count(lowest := min(totals))
    return tuple(losers - _PLAYERS if each == lowest else losers for each in totals)


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTeams):
    """A table of Scarto. There is nothing to choose."""

    _TABLE = "Scarto", _PLAYERS, PACK, 25

    players: int = _PLAYERS
    """Always 3."""


@final
class View(no_auction.View[Move, "Rules", "State", Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = no_auction.View._keys(tally=Tally | None)
    _POLICY = _POLICY
    _NEVER_DISCARDED = _HONOURS


@final
class State(no_auction.State[Move, "Rules", View, None, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, None]):
    """Scarto at one table.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    _FACTS = TrickFacts(
        name="scarto",
        state=State,
        game=lambda rules: AgainstPar(rules, _POLICY, _bar_discards, _IN_THREES),
        tally=Tally,
        score=Score._of,
        moves=lambda rules: no_auction.all_moves(PACK, _HONOURS),
        vocabulary=no_auction.vocabulary("Scarto", PACK),
        words=Words(title="Scarto"),
        presets={"parlett": {}},
        names=_NAMES,
        printing=ITALIAN,
    )


_USUAL: Final = Rules()
card_name: Final = _USUAL.card_name
