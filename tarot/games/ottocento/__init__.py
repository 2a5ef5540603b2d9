"""Ottocento, the partnership game of Bologna, under Maurizio Barilli's tournament rules."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Final, TypeAlias, final

import attrs

from tarot import events
from tarot._engine.layout import Row, teams_row
from tarot._support.checks import check_fields, check_seat, check_type
from tarot.cards import Card, CardSet
from tarot.games.ottocento import core, options
from tarot.games.ottocento.core import PACK_POINTS, POLICY
from tarot.games.ottocento.options import DECLARE, HONOURS, PACK, Carry, Declare, GoingOut, Options
from tarot.messages import Message, Text, Voice, joined, spaced
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Side, Trick, moves, no_auction
from tarot.tricks.core.cards import Choice, just
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import NamedCards, TrickFacts, TrickRules
from tarot.tricks.narration import tricks_won
from tarot.tricks.scoring import Itemised, check_shares, count_of, ensure, ensure_range
from tarot.tricks.types import DISCARDS
from tarot.words import Teller

__all__ = [
    "DECLARE", "HONOURS", "PACK", "PASS", "Carry", "Combination", "Declaration", "Declare",
    "Discard", "GoingOut", "Item", "Move", "Options", "Pass", "Phase", "Rules", "Score", "Side",
    "State", "Tally", "Trick", "View", "card_name", "card_points", "combination_points",
    "combinations", "discardable", "playable", "score", "trick_winner",
]  # fmt: skip

Move: TypeAlias = Discard | Pass | Declare | Card

_MOVES: Final = (*(DISCARDS[card] for card in PACK.cards - HONOURS), PASS, DECLARE, *PACK.cards)
_MOST: Final = core.combination_points(PACK.cards)


def discardable(hand: Iterable[Card]) -> CardSet:
    """Return the cards of the dealer's *hand* that may be discarded: those not worth 5.

    >>> discardable(CardSet.parse("EX T19 T20 HK HQ"))
    CardSet.parse('T19 HQ')
    """
    core.bar_discards(choice := Choice(PACK.check(hand)))
    return choice.left


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that follow suit, or else its trumps. The Matto may always go."""
    return moves.playable(POLICY, PACK, options.PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. Of two Moors, the later wins.

    >>> trick_winner([Card.TRUMP_5, Card.TRUMP_2, Card.TRUMP_1])
    1
    """
    return moves.trick_winner(POLICY, PACK, options.PLAYERS, trick)


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in pairs, with 1 off each pair. The Matto counts 4. The last trick is left out.

    >>> card_points([Card.TRUMP_1, Card.KNIGHT_OF_SPADES])
    7
    """
    return core.IN_PAIRS.count(PACK.check(cards))


@final
@attrs.frozen(kw_only=True)
class Combination:
    """A sequence, or a cricca: three or four of a kind."""

    name: str
    """A sequence is ``grande``, ``mori``, ``assi`` or a suit; a cricca ``tarocchi`` or a rank."""
    is_sequence: bool
    cards: CardSet
    """The cards that count in it. A sequence includes any contatore (Matto or Bégato)."""
    points: int
    """What it scores, doubled if there are three or more of its kind."""


def combinations(cards: Iterable[Card]) -> tuple[Combination, ...]:
    """Return the sequences and then the cricche among *cards*.

    >>> [(each.name, each.points) for each in combinations(CardSet.parse("T21 T19 EX T1 T16"))]
    [('grande', 20), ('tarocchi', 18)]
    """
    held = PACK.check(cards)
    return tuple(
        Combination(name=n.name, is_sequence=n.is_sequence, cards=held & n.kind, points=n.points)
        for n in core.combinations(held)
    )


def combination_points(cards: Iterable[Card]) -> int:
    """Return the total of the sequences and cricche in a hand or a pile, doubling included.

    >>> combination_points(CardSet.parse("SK SQ T1 S1")), combination_points(PACK.cards)
    (15, 846)
    """
    return core.combination_points(PACK.check(cards))


@final
@attrs.frozen(kw_only=True)
class Declaration:
    """The combinations that a seat has declared."""

    seat: int
    shown: CardSet
    """Every card of its hand that counts in one."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("seat", self.seat, options.PLAYERS)

    @property
    def points(self) -> int:
        """What they score, doubling included."""
        return combination_points(self.shown)


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count of a deal. Each field has two figures: for seats 0 and 2, and for seats 1 and 3."""

    points: tuple[int, ...] | None
    """The card points, with 6 for the last trick: 93 in all. ``None`` if it was not played."""
    combinations: tuple[int, ...] = (0, 0)
    """The :func:`combination_points` of each side's pile."""
    declared: tuple[int, ...] = (0, 0)
    """The sums of what each side's players declared."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.points is not None:
            check_shares("points", self.points, 2, PACK_POINTS)
        for name, figures in (("combinations", self.combinations), ("declared", self.declared)):
            ensure(len(figures) == 2, "{name} must be two figures, one for each side", name=name)
            for figure in figures:
                ensure_range(name, figure, _MOST)
        ensure(self.points or not any(self.combinations), "a deal that is not played has no piles")


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. Partners have the same score, and the scores do not sum to zero."""

    _WORDS = options.GAME_WORDS


def score(tally: Tally) -> Score:
    """Return the score of a deal: each side's declarations, card points and combinations.

    >>> score(Tally(points=(66, 27), combinations=(140, 0), declared=(0, 15))).scores
    (206, 42, 206, 42)
    """
    check_type("tally", tally, Tally)
    return Score._of(count_of(tally, core.Count()), _USUAL)


@final
class View(no_auction.View[Move, "Rules", "State", Tally, Score]):
    """What one seat knows, from :meth:`State.view`. The dealer's side is called the attack."""

    _STORED = no_auction.View._keys(
        carry=Carry | None, declarations=tuple[Declaration, ...], tally=Tally | None
    )
    _DERIVED = (*no_auction.View._DERIVED, "sides")
    _POLICY = POLICY
    _NEVER_DISCARDED = HONOURS

    _position: Sight[core.Setup]

    declarations: tuple[Declaration, ...]
    """What has been declared so far."""

    @property
    def carry(self) -> Carry | None:
        """The totals before this deal, at a table where a declaration can end the match."""
        return self._position.setup.carry

    def _declared(self, declaration: Declaration) -> events.Event:
        return events.Declared(declaration.seat, "combinations", None, declaration.shown)

    def _learn(self, known: Knowledge) -> None:
        super()._learn(known)
        for each in self.declarations:
            # The seat has no other card that would count.
            shown = each.shown
            others = [c for c in known.hidden if core.counting(shown | just(c)) != shown]
            known.confine(shown, each.seat)
            known.bar(each.seat, CardSet(others))

    def _result(self) -> str:
        return Message("played out") if self.plays else Message("gone out")

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from teams_row(self.rules.sides, say)
        for each in self.declarations:
            yield say("Declared"), say.said(each.seat, _named(each.shown))
        yield from tricks_won(self, say)

    def _tell_score(self, teller: Teller) -> None:
        for each in self.declarations:
            teller.fact(
                "{players} declared these combinations: {sets}.",
                1 << each.seat,
                sets=_named(each.shown),
            )
        for side, pile in enumerate(self.sample(Random(0)).piles if self.plays else ()):
            if combinations(pile):
                teller.fact(
                    "{players} took these combinations: {sets}.", 0b101 << side, sets=_named(pile)
                )
        teller.fact("Three or more sequences count double, and so do three or more cricche.")
        super()._tell_score(teller)


def _named(cards: CardSet) -> Text:
    """Name the combinations among *cards*, each with its points."""
    parts = []
    for each in combinations(cards):
        template = "{name} sequence {points}" if each.is_sequence else "{name} cricca {points}"
        parts.append(Message(template, name=spaced(each.name), points=each.points))
    return joined(", ", parts)


@final
class State(no_auction.State[Move, "Rules", View, Carry | None, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it.

    A side that wins no trick gives up its discard and the Matto, so its pile ends empty.
    """

    __slots__ = ()
    _VIEW = View

    declarations: tuple[Declaration, ...]
    """What has been declared so far."""

    @property
    def carry_out(self) -> Carry | None:
        """The totals after this deal; ``None`` until the end, and where they are not carried."""
        if (carry := self.carry_in) is None or (scores := self.scores) is None:
            return None
        return Carry(totals=tuple(map(sum, zip(carry.totals, scores, strict=True))))


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, Carry | None]):
    """Ottocento, under Maurizio Barilli's tournament rules.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    _FACTS = TrickFacts(
        name="ottocento",
        state=State,
        game=lambda rules: core.Ottocento(rules, Declaration),
        tally=Tally,
        score=Score._of,
        moves=lambda rules: _MOVES,
        vocabulary=moves.Vocabulary(
            "Ottocento",
            lambda: _MOVES,
            "a card of the 62 (HK, T21, EX), discard H6, declare or pass",
        ),
        words=options.GAME_WORDS,
        presets={"barilli": {}},
        names=options.NAMES,
        printing=options.PRINTING,
        declares=True,
    )

    @property
    def first_carry(self) -> Carry | None:
        """Totals of 0 where a declaration can end the match, and else ``None``."""
        return Carry() if self.going_out is GoingOut.DECLARATION else None


_USUAL: Final = Rules()
card_name: Final = _USUAL.card_name
