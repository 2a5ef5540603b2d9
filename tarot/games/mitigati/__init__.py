"""Mitigati, the three-handed game of Piedmont, as the Turin book of 1787 gives it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias, final

import attrs

from tarot import events
from tarot._engine.layout import Row
from tarot._support.checks import check_fields, check_seat, check_type
from tarot.cards import Card, CardSet
from tarot.games.mitigati import core, options
from tarot.games.mitigati.core import NEVER_DISCARDED, PACK_POINTS, POLICY, WORDS
from tarot.games.mitigati.options import (
    HONOURS,
    NEEDS,
    PACK,
    PLAYERS,
    Bagatto,
    Declaration,
    Declare,
    Holding,
    Options,
)
from tarot.messages import Voice
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Trick, moves, no_auction
from tarot.tricks.core.cards import Choice
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import NamedCards, TrickFacts, TrickRules
from tarot.tricks.names import ITALIAN
from tarot.tricks.narration import tricks_won
from tarot.tricks.piedmont import in_italian
from tarot.tricks.scoring import Itemised, check_shares, count_of, ensure
from tarot.tricks.types import DISCARDS

__all__ = [
    "HONOURS", "PACK", "PASS", "Bagatto", "Declaration", "Declare", "Discard", "Holding", "Item",
    "Move", "Options", "Pass", "Phase", "Rules", "Score", "State", "Tally", "Trick", "View",
    "card_name", "card_points", "declarations", "discardable", "playable", "score", "trick_winner",
    "worth",
]  # fmt: skip

Move: TypeAlias = Discard | Pass | Declare | Card

_NAMES: Final = in_italian(PACK)
_DISCARDS: Final = [DISCARDS[card] for card in PACK.cards - NEVER_DISCARDED]
_MOVES: Final = (*_DISCARDS, *PACK.cards)
_WITH_WORDS: Final = (*_DISCARDS, *WORDS, *PACK.cards)


def discardable(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the dealer's *hand* that may join those already *discarded*.

    No honour may be discarded, except a Bagatto that is his only trump.

    >>> discardable(CardSet.parse("T1 HK H2")), discardable(CardSet.parse("T1 T21 HK"))
    (CardSet.parse('T1 H2'), CardSet.parse('T21'))
    """
    choice = Choice(cards := PACK.check(hand))
    core.bar_discards(choice, cards | PACK.check(discarded))
    return choice.left


def declarations(hand: Iterable[Card], seat: int = 0) -> tuple[Declaration, ...]:
    """Return all that *seat* declares with *hand*.

    >>> [(each.holding, each.count) for each in declarations(CardSet.parse("EX T1 T20 HK"))]
    [(Holding.ONORI, 4), (Holding.MITIGATI, 3)]
    """
    return core.declared_by(check_seat("seat", seat, PLAYERS), PACK.check(hand))


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that follow suit, or else its trumps. The Fool may always go."""
    return moves.playable(POLICY, PACK, PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. The Angel beats the World."""
    return moves.trick_winner(POLICY, PACK, PLAYERS, trick)


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes, with 2 off each three. The Fool joins no three, and counts 4.

    >>> card_points([Card.TRUMP_21, Card.TRUMP_19, Card.THREE_OF_SPADES])
    1
    """
    return core.IN_THREES.count(PACK.check(cards))


def worth(declaration: Declaration, rules: Options) -> int:
    """Return what each opponent pays for a *declaration*.

    >>> worth(Declaration(seat=0, holding=Holding.ONORI, count=4), Options())
    15
    """
    check_type("declaration", declaration, Declaration)
    check_type("rules", rules, Options)
    return core.worth(declaration, rules)


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count at the end of a deal."""

    points: tuple[int, ...]
    """Each seat's card points. They add up to 78."""
    declarations: tuple[Declaration, ...] = ()
    bagatto: Bagatto | None = None
    """What became of the Bagatto; ``None`` if it won an earlier trick, or was discarded."""
    bagatto_holder: int | None = None
    """The seat that played the Bagatto. Give it together with *bagatto*."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_shares("points", self.points, PLAYERS, PACK_POINTS)
        together = (self.bagatto is None) == (self.bagatto_holder is None)
        ensure(together, "give both bagatto and bagatto_holder, or neither")
        if self.bagatto_holder is not None:
            check_seat("bagatto_holder", self.bagatto_holder, PLAYERS)
        for holding, (cards, _) in NEEDS.items():
            made = [each for each in self.declarations if each.holding is holding]
            ensure(
                len({each.seat for each in made}) == len(made),
                "{holding} is declared twice",
                holding=holding,
            )
            ensure(
                sum(each.count for each in made) <= len(cards),
                "the pack has only {most} cards for {holding}",
                most=len(cards),
                holding=holding,
            )


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero: each declaration, the game, and the Bagatto."""

    _WORDS = options.GAME_WORDS


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> score(Tally(points=(30, 27, 21)), Options()).scores
    (10, 10, -20)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    return Score._of(count_of(tally, core.Count()), rules)


@final
class View(no_auction.View[Move, "Rules", "State", Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = no_auction.View._keys(declarations=tuple[Declaration, ...], tally=Tally | None)
    _POLICY = POLICY
    _NEVER_DISCARDED = NEVER_DISCARDED

    declarations: tuple[Declaration, ...]
    """What has been declared so far."""

    def _declared(self, declaration: Declaration) -> events.Event:
        holding = str(declaration.holding)
        return events.Declared(declaration.seat, holding, declaration.count, declaration.shown)

    def _learn(self, known: Knowledge) -> None:
        super()._learn(known)
        counts = {(each.seat, each.holding): each.count for each in self.declarations}
        # Where declaring is compulsory, a seat that declares nothing lacks the cards.
        duty = self.phase is not Phase.DISCARD and not self.rules.optional_declarations
        for seat in range(PLAYERS):
            for holding, (cards, least) in NEEDS.items():
                if (count := counts.get((seat, holding))) is None:
                    if duty and seat != self.seat:
                        known.held(seat, cards, 0, least - 1)
                elif holding is Holding.ONORI:
                    known.held(seat, cards, count, count)
                else:
                    known.bar(seat, cards - self.shown[seat])
            known.confine(self.shown[seat], seat)

    def _rows(self, say: Voice) -> Iterator[Row]:
        for each in self.declarations:
            text = say("{count} {holding}", count=each.count, holding=each.holding)
            told = each.holding if each.holding is Holding.MITIGATI else text
            yield say("Declared"), say.said(each.seat, told)
        yield from tricks_won(self, say)


@final
class State(no_auction.State[Move, "Rules", View, None, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

    declarations: tuple[Declaration, ...]
    """What has been declared so far."""


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, None]):
    """Mitigati, as the Turin book of 1787 gives it.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    _FACTS = TrickFacts(
        name="mitigati",
        state=State,
        game=core.Mitigati,
        tally=Tally,
        score=Score._of,
        moves=lambda rules: _WITH_WORDS if rules.optional_declarations else _MOVES,
        vocabulary=moves.Vocabulary(
            "Mitigati",
            lambda: _WITH_WORDS,
            "a card (HK, T20, EX), discard H2, declare onori or pass",
        ),
        words=options.GAME_WORDS,
        presets={"turin-1787": {}},
        names=_NAMES,
        printing=ITALIAN,
        declares=True,
        holdings=tuple(Holding),
        counted=True,
    )


card_name: Final = Rules().card_name
