"""Troccas, the partnership game of the Grisons, under Vigeli Berther's Tujetsch rules of 1962.

The dealer takes and discards two cards. Then two play against two, and score their points - 36.
"""

from collections.abc import Iterable, Sequence
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_type
from tarot._support.enums import Term
from tarot.cards import TRUMPS, Card, CardSet
from tarot.tricks import Discard, Item, Phase, Side, Trick, moves, no_auction
from tarot.tricks.core.cards import (
    KINGS,
    NO_HONOURS,
    NO_KINGS,
    TRULL,
    Choice,
    bar_trumps_until_last,
)
from tarot.tricks.core.no_auction import AgainstPar, Grouping, Shares
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.game import NamedCards, TrickFacts, TrickRules
from tarot.tricks.names import PIPS, SWISS, SWISS_NUMERALS, CardNamer, numbered
from tarot.tricks.no_auction import Move
from tarot.tricks.options import FixedTeams
from tarot.tricks.packs import COURT_VALUES, Pack
from tarot.tricks.scoring import Itemised, check_shares, count_of
from tarot.words import Words

__all__ = [
    "HONOURS", "PACK", "Discard", "Item", "Move", "Options", "Phase", "Rules", "Score", "Side",
    "State", "Tally", "Trick", "Trickless", "TrumpDiscard", "View", "card_name", "card_points",
    "discardable", "playable", "score", "trick_winner",
]  # fmt: skip

PACK: Final = Pack(
    trumps=(*reversed(TRUMPS), Card.EXCUSE),
    pips=10,
    values={**COURT_VALUES, **dict.fromkeys(TRULL, 5)},
)
HONOURS: Final = KINGS | TRULL

_PLAYERS: Final = 4
_POLICY: Final = PlayPolicy(PACK.strength, excuse=True)
_IN_FOURS: Final = Grouping(PACK._worth, size=4)
# The cards are named in Romansh, but players prefer the French captions for the trumps.
_CAPTIONS: Final = (
    *("Le Bateleur", "Junon", "L'Impératrice", "L'Empereur", "Jupiter", "L'Amoureux"),
    *("Le Chariot", "La Justice", "L'Ermite", "La Roue de Fortune", "La Force", "Le Pendu"),
    *("La Mort", "Tempérance", "Le Diable", "La Maison Dieu", "L'Étoile", "La Lune", "Le Soleil"),
    *("Le Jugement", "Le Monde"),
)
_NAMES: Final = CardNamer(
    PACK,
    trumps=("Le Mat", *numbered(_CAPTIONS, SWISS_NUMERALS)),
    suits=("spadas", "cuppas", "rosas", "bastuns"),
    ranks=("1", *PIPS, "buob", "cavagl", "regina", "retg"),
    pattern="{rank} da {suit}",
    courts="B C Rg Rt",
)


class TrumpDiscard(Term):
    """When the dealer may discard a trump that is not an honour. It always goes face down."""

    FREE = "free"
    LAST_RESORT = "last-resort"
    """Only when no suit card may go, as in Piedmont."""


class Trickless(Term):
    """What a side that wins no trick does with its Fool and its discard."""

    KEEPS = "keeps"
    GIVES_UP = "gives-up"
    """It gives up both and scores -36, as in Ottocento."""


@attrs.frozen(kw_only=True, repr=False)
class Options(FixedTeams):
    """A table of Troccas."""

    _TABLE = "Troccas", _PLAYERS, PACK, 19

    players: int = _PLAYERS
    """Always 4, with partners opposite."""
    trump_discard: TrumpDiscard = TrumpDiscard.FREE
    trickless: Trickless = Trickless.KEEPS


def _bar_discards(choice: Choice, rules: Options) -> None:
    choice.bar(KINGS, NO_KINGS)
    choice.bar(TRULL, NO_HONOURS)
    if rules.trump_discard is TrumpDiscard.LAST_RESORT:
        bar_trumps_until_last(choice)


def discardable(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return the cards of the dealer's *hand* that may be discarded next: never an honour.

    >>> discardable(CardSet.parse("EX T20 T21 HK HQ"), Options())
    CardSet.parse('T20 HQ')
    """
    check_type("rules", rules, Options)
    _bar_discards(choice := Choice(PACK.check(hand)), rules)
    return choice.left


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. The Fool is always allowed.

    >>> playable(CardSet.parse("EX T3 H2 SK"), [Card.TEN_OF_HEARTS])
    CardSet.parse('EX H2')
    """
    return moves.playable(_POLICY, PACK, _PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. In cups and roses, low pips are high.

    >>> trick_winner([Card.TEN_OF_HEARTS, Card.ACE_OF_HEARTS, Card.TWO_OF_HEARTS])
    1
    """
    return moves.trick_winner(_POLICY, PACK, _PLAYERS, trick)


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in fours: 3 off each four, and 1 off the two discards. The Fool counts 4.

    >>> card_points(CardSet.parse("HK DQ S2 T5"))
    8
    """
    return _IN_FOURS.count(PACK.check(cards))


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count at the end of a deal."""

    points: tuple[int, ...]
    """The card points of seats 0 and 2, and of seats 1 and 3. They add up to 72."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_shares("points", self.points, 2, 72)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. Its items are ``points`` and ``par``, and partners have the same score."""


def score(tally: Tally) -> Score:
    """Return the score of a deal: each side's points - 36.

    >>> score(Tally(points=(37, 35))).scores
    (1, -1, 1, -1)
    """
    check_type("tally", tally, Tally)
    return Score._of(count_of(tally, Shares()), _USUAL)


def _game(rules: Options) -> AgainstPar:
    gives_up = rules.trickless is Trickless.GIVES_UP
    return AgainstPar(
        rules, _POLICY, lambda left, _: _bar_discards(left, rules), _IN_FOURS, gives_up
    )


@final
class View(no_auction.View[Move, "Rules", "State", Tally, Score]):
    """What one seat knows, from :meth:`State.view`. The dealer's side is called the attack."""

    _STORED = no_auction.View._keys(tally=Tally | None)
    _DERIVED = (*no_auction.View._DERIVED, "sides")
    _POLICY = _POLICY
    _NEVER_DISCARDED = HONOURS


@final
class State(no_auction.State[Move, "Rules", View, None, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, None]):
    """Troccas at one table.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    _FACTS = TrickFacts(
        name="troccas",
        state=State,
        game=_game,
        tally=Tally,
        score=Score._of,
        moves=lambda rules: no_auction.all_moves(PACK, HONOURS),
        vocabulary=no_auction.vocabulary("Troccas", PACK),
        words=Words(title="Troccas"),
        presets={"tujetsch": {}},
        names=_NAMES,
        printing=SWISS,
    )


_USUAL: Final = Rules()
card_name: Final = _USUAL.card_name
