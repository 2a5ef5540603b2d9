"""Troggu in play: its views, states and rules."""

from collections.abc import Iterator
from typing import Any, ClassVar, final

import attrs

from tarot._engine.layout import Row
from tarot.cards import Card, CardSet
from tarot.games.troggu import moves, names, scoring, stages
from tarot.games.troggu.moves import Move
from tarot.games.troggu.options import Contract, Options
from tarot.games.troggu.scoring import PACK_POINTS, TARGET, Score, Tally
from tarot.games.troggu.stages import FORCING, Setup
from tarot.messages import Refusal, Voice
from tarot.tricks.contracts import CallingState, CallingView
from tarot.tricks.core.cards import Cards
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode
from tarot.tricks.game import TrickRulesBase
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.names import SWISS
from tarot.tricks.narration import call_row, contract_row, count_rows, tricks_won
from tarot.tricks.packs import KINGS, TRULL


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(CallingView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _NO_SIDES = Contract.MISERE

    contract: Contract | None
    """The contract, once the auction has ended."""
    forced_by: Card | None
    """If seven or eight all passed, the card whose holder had to play: the Fool, or else the 1."""
    tally: Tally | None
    """The count, once the last trick is played."""

    @property
    def withheld(self) -> bool:
        """Whether this seat holds the Fool and has withheld it."""
        tricks = [trick.cards for trick in self.tricks] + [self.trick]
        own = CardSet(card for seat, card in self.plays if seat == self.seat)
        return Card.EXCUSE in self.hand and any(
            card in own and card.suit not in (None, cards[0].suit)
            for cards in tricks
            for card in cards
        )

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally, self.rules)

    def _policy(self) -> PlayPolicy:
        return moves.POLICY

    def _against_play(self, card: Card) -> Refusal:
        if card is Card.EXCUSE and self.withheld:
            return Refusal(
                "must-keep-fool", "you have withheld the Fool: it waits for the last trick"
            )
        return super()._against_play(card)

    def _learn(self, known: Knowledge) -> None:
        in_tapp = _in_the_tapp(self.rules, self.contract, self.forced_by)
        if (taker := self.taker) is None or self.contract is not Contract.TAPP:
            known.confine(in_tapp, known.talon)
            return
        if self.forced_by is not None:
            known.dealt(taker, CardSet([self.forced_by]))
            known.confine(in_tapp, taker if taker in self.drawn_by else known.talon)
        if in_tapp:
            known.conditions.append(lambda cards: Card.EXCUSE in cards.talon)
        self._learn_call(known, moves.CALLABLE)
        known.bar(known.discard(taker), TRULL)
        left = self.hand_sizes[taker] + sum(seat == taker for seat, _ in self.plays)
        left -= self.rules.hand_size
        if (self.played | self.hand) & KINGS and not left and self.seat != taker:
            known.bar(known.discard(taker), KINGS)
        known.require(taker, lambda hand, discard: _kings_may_go(hand, discard, left))

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        if self.forced_by is not None:
            yield say("Forced"), say("all passed, and the taker has {card}", card=self.forced_by)
        yield from call_row(self.called, self.suspects, say)
        if self.withheld:
            yield say("Withheld"), say.name(Card.EXCUSE)
        yield from tricks_won(self, say)
        yield from count_rows(self.tally, PACK_POINTS, TARGET, say)


def _in_the_tapp(rules: Options, contract: Contract | None, forced_by: Card | None) -> CardSet:
    """Return the cards that are known to have lain in the Tapp, as they forced nobody to play."""
    if contract is Contract.MISERE and rules.has_call:
        return CardSet(FORCING)
    return CardSet(() if forced_by is None else FORCING[: FORCING.index(forced_by)])


def _kings_may_go(hand: int, discard: int, left: int) -> bool:
    """Say whether a discard has no king, or can have all four after those that are *left*."""
    kept = KINGS.bits & ~discard
    return kept == KINGS.bits or (hand & kept == kept and kept.bit_count() <= left)


@final
class State(CallingState["Rules", Move, View, Contract, Setup, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    _VIEW = View

    def _count(self) -> tuple[Tally, Score]:
        tally = stages.count(self._setup, self._cards, self._tricks)
        return tally, scoring.score(tally, self.rules)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        if self.turn is None:
            yield from self.deal.cards
        bids = [move for _, move in self.history if isinstance(move, Contract)]
        if self.rules.has_call and self.contract is not None and not bids:
            yield from FORCING[: 1 + (FORCING[0] in self.deal.stock)]
        if seat is not None and seat in self._cards.drawn_by:
            yield from self.deal.stock


@final
class Rules(Options, TrickRulesBase[Move, State, View, None]):
    """Troggu at one table.

    >>> Rules(players=7).name, Rules(players=7).tapp_size
    ('troggu-7', 6)
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"house": {}}
    _STATE = State
    _PRINTING = SWISS
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry, from ``"troggu-3"`` to ``"troggu-8"``."""
        return f"troggu-{self.players}"

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the pass and the bids, any calls, the discards, then the cards."""
        return moves.all_moves(self)

    def card_name(self, card: Card) -> str:
        """Return what players of Troggu call *card*."""
        return names.card_name(card)

    def _open(self, cards: Cards, carry: None) -> TrickNode:
        return stages.begin(self, cards)
