"""Ottocento in play: the dealer discards, each may declare, and then two play against two."""

from collections.abc import Iterator
from typing import Any, ClassVar, Final, TypeAlias, final

import attrs

from tarot._engine.core import Node, card_set, unchecked
from tarot._engine.layout import Row, teams_row
from tarot.cards import Card, CardSet
from tarot.games.ottocento import moves, names, scoring
from tarot.games.ottocento.combining import combination_points, combinations, counting
from tarot.games.ottocento.moves import Declare, Move
from tarot.games.ottocento.options import HAND_SIZE, HONOURS, PACK, Carry, GoingOut, Options
from tarot.games.ottocento.scoring import LAST_TRICK, Declaration, Score, Tally
from tarot.messages import Message, Refusal, Voice
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.partners import dealers_sides
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.declaring import DeclaringSetup, DeclaringState, DeclaringView
from tarot.tricks.game import TrickRulesBase
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.moves import Bars
from tarot.tricks.narration import tricks_won
from tarot.tricks.stages import Discarding, Stage, given_up, open_play, time_to
from tarot.tricks.types import PASS, Pass, Phase, Side

Setup: TypeAlias = DeclaringSetup[Declaration]

_NOTHING: Final = Refusal("lacks-cards", "you have no sequence and no cricca to declare")


def _declared(setup: Setup) -> tuple[int, ...]:
    """Return what each side has declared so far."""
    points = [0, 0]
    for each in setup.declarations:
        points[each.seat % 2] += each.points
    return tuple(points)


class _Discarding(Discarding[Setup]):
    inferred = True

    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.DISCARD_BARS

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        return Turn(_Declaring(), setup.forehand, setup, cards)


class _Declaring(Stage[Setup]):
    phase = Phase.ANNOUNCE
    kinds = (Pass, Declare)
    prompt = time_to("it is time to declare or pass")
    inferred = True

    def candidates(self, setup: Setup, mover: Mover) -> tuple[Move, ...]:
        return PASS, moves.DECLARE

    def objection(self, setup: Setup, mover: Mover, move: Move) -> Refusal | None:
        return None if move is PASS or counting(mover.bits) else _NOTHING

    def after(self, setup: Setup, cards: Cards, seat: int, move: Move) -> Node:
        if move is not PASS:
            facts = {"seat": seat, "shown": card_set(counting(cards.bits(seat)))}
            setup = setup.declaring(unchecked(Declaration, facts))
            carry, target = setup.carry, setup.rules.target
            if carry is not None and carry.totals[seat] + _declared(setup)[seat % 2] >= target:
                return given_up(setup, cards)
        if seat != setup.dealer:
            return Turn(self, setup.after(seat), setup, cards)
        return open_play(setup, cards, moves.POLICY, setup.forehand)


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(DeclaringView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (*DeclaringView._DERIVED, "sides")

    carry: Carry | None
    """The totals before this deal, at a table where a declaration can end the match."""
    declarations: tuple[Declaration, ...]
    """What has been declared so far."""
    tally: Tally | None
    """The count, once the deal is over."""

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side. The dealer's is called the attack."""
        return dealers_sides(self.dealer)

    def _carry_in(self) -> Carry | None:
        return self.carry

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally)

    def _policy(self) -> PlayPolicy:
        return moves.POLICY

    def _learn(self, known: Knowledge) -> None:
        known.bar(known.discard(self.dealer), HONOURS)
        for each in self.declarations:
            if each.seat != self.seat:
                _learn_declaration(each.seat, each.shown, known)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from teams_row(self.rules.sides, say)
        for each in self.declarations:
            named = (f"{say.text(one.name)} {one.points}" for one in combinations(each.shown))
            yield say("Declared"), say.said(each.seat, ", ".join(named))
        yield from tricks_won(self, say)


def _learn_declaration(seat: int, shown: CardSet, known: Knowledge) -> None:
    """Note that *seat* has no other card that would count, alone or together with others."""
    known.confine(shown, seat)
    bits = shown.bits
    known.bar(seat, CardSet(c for c in known.hidden if counting(bits | 1 << c._value_) != bits))
    known.require(seat, lambda hand, _: counting(hand) == bits)


@final
class State(DeclaringState["Rules", Move, View, Carry | None, Declaration, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    _VIEW = View

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side. The dealer's is called the attack."""
        return dealers_sides(self._setup.dealer)

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What seats 0 and 2, and seats 1 and 3, have to count so far, the discard included.

        A side that ends with no trick gives up its discard and the Matto.
        """
        tricks, discards, sides = self._tricks, self.discards, self.rules.sides
        if HAND_SIZE in (won := [tricks.won(*side) for side in sides]):
            return tuple(PACK.cards if count else CardSet() for count in won)
        return tuple([tricks.pile(a, b) | discards[a] | discards[b] for a, b in sides])

    @property
    def result(self) -> str | None:
        """``"played out"`` or ``"gone out"`` once the deal is over."""
        if (tally := self.tally) is None:
            return None
        return Message("gone out") if tally.points is None else Message("played out")

    @property
    def carry_out(self) -> Carry | None:
        """The totals after this deal; ``None`` until the end, and where they are not carried."""
        if (carry := self.carry_in) is None or (scores := self.scores) is None:
            return None
        return Carry(totals=tuple(map(sum, zip(carry.totals, scores, strict=True))))

    def _count(self) -> tuple[Tally, Score]:
        facts: dict[str, Any] = {"points": None, "declared": _declared(self._setup)}
        if winners := self._tricks.winners:
            points = list(map(scoring.card_points, piles := self.piles))
            points[winners[-1] % 2] += LAST_TRICK
            facts["points"] = tuple(points)
            facts["combinations"] = tuple(map(combination_points, piles))
        tally = unchecked(Tally, facts)
        return tally, scoring.score(tally)


@final
class Rules(Options, TrickRulesBase[Move, State, View, Carry | None]):
    """Ottocento, under Maurizio Barilli's tournament rules.

    >>> Rules().deal(seed=7).phase
    Phase.DISCARD
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"barilli": {}}
    _STATE = State
    _PRINTING = names.PRINTING
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"ottocento"``."""
        return "ottocento"

    @property
    def first_carry(self) -> Carry | None:
        """Totals of 0 where a declaration can end the match, and else ``None``."""
        return Carry() if self.going_out is GoingOut.DECLARATION else None

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the discards, the pass and the declaration, then the cards."""
        return moves.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Ottocento call *card*."""
        return names.card_name(card)

    def _open(self, cards: Cards, carry: Carry | None) -> TrickNode:
        return _Discarding().by_dealer(DeclaringSetup(self, cards.dealt.dealer, carry), cards)
