"""Cego in play: its views, states and rules."""

from collections.abc import Iterator
from typing import Any, ClassVar, final

import attrs

from tarot._engine.layout import Row
from tarot.cards import Card
from tarot.games.cego import inference, moves, names, scoring, stages
from tarot.games.cego.auction import Auction
from tarot.games.cego.moves import Move
from tarot.games.cego.options import HAND_SIZE, Contract, Options
from tarot.games.cego.scoring import PACK_POINTS, TARGET, Score, Tally
from tarot.games.cego.stages import Setup
from tarot.messages import Refusal, Voice
from tarot.tricks.contracts import ContractState, ContractView
from tarot.tricks.core.cards import Cards
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode
from tarot.tricks.game import TrickRulesBase
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.narration import contract_row, count_rows, tricks_won
from tarot.tricks.types import Discard, Show


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(ContractView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (*ContractView._DERIVED, "shown")
    _NO_SIDES = Contract.RAEUBER

    contract: Contract | None
    """The contract, once the auction has ended."""
    gegensolo: bool
    """Whether the blind has been won against a Solo."""
    tally: Tally | None
    """The count, once the deal is over."""

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally, self.rules)

    def _policy(self) -> PlayPolicy:
        return moves.policy_of(self.contract or Contract.CEGO, self.shown[self.taker or 0].bits)

    def _against_card(self, card: Card) -> Refusal:
        return moves.against_lead(self._setup.declared[0])

    def _learn(self, known: Knowledge) -> None:
        inference.from_bids(self, Auction(self.rules.ultimo_over_solo, self.rules.raeuber), known)
        if self.contract is not None and self.taker is not None:
            inference.from_exchange(self, self.contract, self.taker, known)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        if self.gegensolo:
            yield "", say("as a gegensolo")
        yield from tricks_won(self, say)
        yield from count_rows(self.tally, PACK_POINTS, TARGET, say)


@final
class State(ContractState["Rules", Move, View, Contract, Setup, Tally, Score]):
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
        made = [move for _, move in self.history]
        yield from (move.card for move in made if isinstance(move, Show))
        laid = [move.card for move in made if isinstance(move, Discard)]
        if (contract := self.contract) is not None and contract.rung:
            before_the_blind = HAND_SIZE - contract.keeps
            if seat == self.taker and len(laid) >= before_the_blind:
                yield from self.deal.stock
            if contract in (Contract.ZWEI_LEERE, Contract.ZWEI_VERSCHIEDENE):
                yield from laid[before_the_blind:]


@final
class Rules(Options, TrickRulesBase[Move, State, View, None]):
    """Cego for four, under the rules of the Black Forest championship.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {
        "schwarzwald": {},
        "cego-online": {"ultimo_over_solo": False},
    }
    _STATE = State
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"cego"``."""
        return "cego"

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the pass and the bids, the cards to show and to discard, the cards."""
        return moves.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Cego call *card*."""
        return names.card_name(card)

    def _open(self, cards: Cards, carry: None) -> TrickNode:
        return stages.begin(self, cards)
