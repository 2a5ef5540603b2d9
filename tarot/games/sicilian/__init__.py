"""Sicilian tarocchi, as three play it in Tortorici. Several rules are the project's own."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias, final

import attrs

from tarot._engine.layout import Row
from tarot._support.checks import check_fields, check_seat, check_type
from tarot.cards import Card, CardSet
from tarot.games.sicilian import core, options
from tarot.games.sicilian.core import PACK_POINTS, POLICY, TARGET, Bid
from tarot.games.sicilian.options import HONOURS, PACK, Claim, Contract, DiscardRule, Options
from tarot.messages import Refusal, Voice
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Side, Trick, moves
from tarot.tricks.core.cards import Choice
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import NamedCards, TrickFacts, TrickRules, TrickState, TrickView
from tarot.tricks.narration import contract_row, tricks_won
from tarot.tricks.scoring import (
    Itemised,
    check_counted_by,
    check_shares,
    count_of,
    ensure_range,
)
from tarot.tricks.types import DISCARDS

__all__ = [
    "HONOURS", "PACK", "PASS", "Claim", "Contract", "Discard", "DiscardRule", "Item", "Move",
    "Options", "Pass", "Phase", "Rules", "Score", "Side", "State", "Tally", "Trick", "View",
    "card_name", "card_points", "discardable", "legal_bids", "playable", "score", "trick_winner",
]  # fmt: skip

Move: TypeAlias = Bid | Discard | Card

_MOVES: Final = (PASS, *Contract, *Claim, *(DISCARDS[c] for c in PACK.cards - HONOURS), *PACK.cards)


def legal_bids(said: Sequence[Bid]) -> tuple[Bid, ...]:
    """Return what the next seat may say, after the bids and passes *said* so far.

    >>> legal_bids([Contract.CHIAMO, Contract.SOLO])
    (Pass.PASS, Claim.SOLO_IO)
    """
    return moves.next_bids(said, core.bids_after)


def discardable(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return the cards of the taker's *hand* that may be discarded next.

    >>> discardable(CardSet.parse("EX T1 T2 T17 HK HQ"), Options())
    CardSet.parse('T1 HQ')
    """
    check_type("rules", rules, Options)
    core.bar_discards(choice := Choice(PACK.check(hand)), rules)
    return choice.left


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. The Fuggitivo may follow anything, but is led only as a last card.

    >>> playable(CardSet.parse("EX H5"), [])
    CardSet.parse('H5')
    """
    return moves.playable(POLICY, PACK, options.PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. The ten is the best pip in every suit.

    >>> trick_winner([Card.FIVE_OF_HEARTS, Card.TEN_OF_HEARTS, Card.SIX_OF_HEARTS])
    1
    """
    return moves.trick_winner(POLICY, PACK, options.PLAYERS, trick)


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes, without the 5 for the last trick. The Fuggitivo counts 9.

    >>> card_points(CardSet.parse("T2 T17 HK"))
    18
    """
    return core.card_points(PACK.check(cards))


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted, with 5 for the last trick. It needs one of *points* and *piles*."""

    contract: Contract
    taker: int
    """The soloist's seat, or that of the player who said chiamo."""
    points: int | None = None
    """In a solo, the soloist's points. A Cappotto is 109."""
    piles: tuple[int, ...] | None = None
    """After chiamo, each seat's points. They add up to 109."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("the taker", self.taker, options.PLAYERS)
        needed = "points" if self.contract is Contract.SOLO else "piles"
        check_counted_by(self.contract, needed, {"points": self.points, "piles": self.piles})
        ensure_range("points", self.points, PACK_POINTS, least=1)  # He has his discard.
        if self.piles is not None:
            check_shares("piles", self.piles, options.PLAYERS, PACK_POINTS)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero."""

    made: bool | None
    """Whether the soloist has 55 points or more; ``None`` after chiamo."""


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> score(Tally(contract=Contract.SOLO, taker=0, points=70), Options()).scores
    (30, -15, -15)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    return _itemised(count_of(tally, core.Count()), rules)


def _itemised(count: core.Count, rules: Options) -> Score:
    return Score._of(count, rules, made=None if count.points is None else count.points >= TARGET)


@final
class View(TrickView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = TrickView._keys(taker=int | None, contract=Contract | None, tally=Tally | None)
    _DERIVED = (*TrickView._DERIVED, "sides")

    def _policy(self) -> PlayPolicy:
        return POLICY

    def _against_card(self, card: Card) -> Refusal:
        return Refusal("cannot-lead-fool", "the Fuggitivo may be led only as your last card")

    def _learn(self, known: Knowledge) -> None:
        if self.taker is not None:
            known.bar(known.discard(self.taker), HONOURS)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        yield from tricks_won(self, say)


@final
class State(TrickState[Move, "Rules", View, None, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

    def _shown_by_the_rules(self, seat: int | None) -> Iterable[Card]:
        if self.turn is None:
            return self.deal.cards
        return self.deal.stock if seat is not None and seat == self.taker else ()


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, None]):
    """Sicilian tarocchi, as three play it in Tortorici.

    >>> Rules().deal(seed=7).legal_moves()
    (Contract.CHIAMO, Contract.SOLO)
    """

    _FACTS = TrickFacts(
        name="sicilian",
        state=State,
        game=core.Sicilian,
        tally=Tally,
        score=_itemised,
        moves=lambda rules: _MOVES,
        vocabulary=moves.Vocabulary(
            "Sicilian tarocchi",
            lambda: _MOVES,
            "a card of the 63 (HK, T21, EX), chiamo, solo, solo-io, pass or discard H5",
            also={"bene": PASS},
        ),
        words=options.GAME_WORDS,
        presets={"tortorici": {}},
        names=options.NAMES,
        printing=options.PRINTING,
        contracts=tuple(Contract),
    )


card_name: Final = Rules().card_name
