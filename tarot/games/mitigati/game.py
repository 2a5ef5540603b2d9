"""Mitigati in play: the dealer discards, all declare, and then each plays for himself."""

from collections.abc import Iterator
from typing import Any, ClassVar, TypeAlias, final

import attrs

from tarot._engine.core import Node, unchecked
from tarot._engine.layout import Row
from tarot.cards import Card, CardSet
from tarot.games.mitigati import moves, scoring
from tarot.games.mitigati.moves import NEEDS, Declaration, Declare, Move, declared_by
from tarot.games.mitigati.options import PACK, PLAYERS, Holding, Options
from tarot.games.mitigati.scoring import Bagatto, Score, Tally
from tarot.messages import Refusal, Voice
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.declaring import DeclaringSetup, DeclaringState, DeclaringView
from tarot.tricks.game import TrickRulesBase
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.moves import Bars
from tarot.tricks.names import ITALIAN
from tarot.tricks.narration import piles_row, tricks_won
from tarot.tricks.piedmont import BAGATTO
from tarot.tricks.stages import Discarding, Stage, open_play, time_to
from tarot.tricks.types import PASS, Pass, Phase

Setup: TypeAlias = DeclaringSetup[Declaration]


class _Discarding(Discarding[Setup]):
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.discard_bars(mover.bits | mover.discard.bits)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        if setup.rules.optional_declarations:
            return Turn(_Declaring(), setup.forehand, setup, cards)
        seats = (setup.after(seat, step) for step in range(1, PLAYERS + 1))
        made = [each for by in seats for each in declared_by(by, cards.bits(by))]
        return open_play(setup.declaring(*made), cards, moves.POLICY, setup.forehand)


class _Declaring(Stage[Setup]):
    phase = Phase.ANNOUNCE
    kinds = (Pass, Declare)
    prompt = time_to("it is time to declare or pass")
    inferred = True

    def candidates(self, setup: Setup, mover: Mover) -> tuple[Move, ...]:
        return moves.WORDS

    def objection(self, setup: Setup, mover: Mover, move: Any) -> Refusal | None:
        if move is PASS:
            return None
        cards, least = NEEDS[holding := move.holding]
        if len(mover.hand & cards) < least:
            return Refusal(
                "lacks-cards", "you do not hold the cards for {holding}", holding=holding
            )
        if any((each.seat, each.holding) == (mover.seat, holding) for each in setup.declarations):
            return Refusal("already-announced", "you have declared {holding}", holding=holding)
        return None

    def after(self, setup: Setup, cards: Cards, seat: int, move: Any) -> Node:
        if move is not PASS:
            made = (
                each for each in declared_by(seat, cards.bits(seat)) if each.holding is move.holding
            )
            return Turn(self, seat, setup.declaring(*made), cards)
        if seat != setup.dealer:
            return Turn(self, setup.after(seat), setup, cards)
        return open_play(setup, cards, moves.POLICY, setup.forehand)


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(DeclaringView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    declarations: tuple[Declaration, ...]
    """What has been declared so far."""
    tally: Tally | None
    """The count, once the last trick is played."""

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally, self.rules)

    def _policy(self) -> PlayPolicy:
        return moves.POLICY

    def _learn(self, known: Knowledge) -> None:
        known.bar(known.discard(self.dealer), moves.NEVER_DISCARDED)
        known.require(self.dealer, _may_have_discarded)
        for each in self.declarations:
            known.confine(each.shown, each.seat)
            if each.holding is Holding.TRIONFI:
                known.bar(each.seat, NEEDS[each.holding][0] - each.shown)
            elif each.holding is Holding.ONORI:
                known.held(each.seat, NEEDS[each.holding][0], each.count, each.count)
        if self.phase is Phase.DISCARD or self.rules.optional_declarations:
            return
        # Declaring is a duty, so silence tells too.
        made = {(each.seat, each.holding) for each in self.declarations}
        for seat in range(PLAYERS):
            for holding, (cards, least) in NEEDS.items():
                if seat != self.seat and (seat, holding) not in made:
                    known.held(seat, cards, 0, least - 1)

    def _rows(self, say: Voice) -> Iterator[Row]:
        for each in self.declarations:
            text = say("{count} {holding}", count=each.count, holding=each.holding)
            told = each.holding if each.holding is Holding.MITIGATI else text
            yield say("Declared"), say.said(each.seat, told)
        yield from tricks_won(self, say)
        yield from piles_row(self.tally and self.tally.points, say)


def _may_have_discarded(hand: int, discard: int) -> bool:
    return not discard >> BAGATTO._value_ & 1 or moves.bagatto_is_bare(hand | discard)


@final
class State(DeclaringState["Rules", Move, View, None, Declaration, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    _VIEW = View

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What each seat has to count so far: its tricks, its discard, and the Fool once played."""
        tricks = self._tricks
        return tuple(tricks.pile(seat) | discard for seat, discard in enumerate(self.discards))

    def _heard_by_the_rules(self) -> object:
        return [(each.seat, each.holding, each.count) for each in self.declarations]

    def _count(self) -> tuple[Tally, Score]:
        tricks, points = self._tricks, tuple(map(scoring.card_points, self.piles))
        facts: dict[str, Any] = {"points": points, "declarations": self.declarations}
        holder, last = tricks.player_of(BAGATTO), tricks.number_of(BAGATTO) == tricks.last
        if holder is not None and tricks.wins(BAGATTO) is None:
            fate = Bagatto.LOST_LAST if last else Bagatto.LOST_EARLY
            facts |= {"bagatto": fate, "bagatto_holder": holder}
        elif last:
            facts |= {"bagatto": Bagatto.WON_LAST, "bagatto_holder": holder}
        tally = unchecked(Tally, facts)
        return tally, scoring.score(tally, self.rules)


@final
class Rules(Options, TrickRulesBase[Move, State, View, None]):
    """Mitigati, as the Turin book of 1787 gives it.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"turin-1787": {}}
    _STATE = State
    _PRINTING = ITALIAN
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"mitigati"``."""
        return "mitigati"

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the discards, any optional declarations, then the cards."""
        words = moves.WORDS if self.optional_declarations else ()
        return (*moves.DISCARD_MOVES, *words, *PACK.cards)

    def card_name(self, card: Card) -> str:
        """Return what players of Mitigati call *card*."""
        return moves.card_name(card)

    def _open(self, cards: Cards, carry: None) -> TrickNode:
        return _Discarding().by_dealer(DeclaringSetup(self, cards.dealt.dealer, carry), cards)
