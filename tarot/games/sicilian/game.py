"""Sicilian tarocchi in play: a short auction, the monte, and one against two or each alone."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Final, TypeAlias, final

import attrs

from tarot._engine.core import Node, unchecked
from tarot._engine.layout import Row
from tarot.cards import Card
from tarot.games.sicilian import moves, names, scoring
from tarot.games.sicilian.moves import Bid, Move
from tarot.games.sicilian.options import HAND_SIZE, HONOURS, Claim, Contract, Options
from tarot.games.sicilian.scoring import LAST_TRICK, PACK_POINTS, TARGET, Score, Tally, card_points
from tarot.messages import Refusal, Voice
from tarot.tricks.contracts import ContractState, ContractView
from tarot.tricks.core.cards import Cards, Mover
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.game import TrickRulesBase
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.moves import Bars
from tarot.tricks.narration import contract_row, count_rows, tricks_won
from tarot.tricks.stages import Bidden, Bidding, Discarding, open_play
from tarot.tricks.types import PASS, Pass

Setup: TypeAlias = Bidden[Contract]

_NOT_LED: Final = Refusal("cannot-lead-fool", "the Fuggitivo may be led only as your last card")


class _Bidding(Bidding[Setup, Bid]):
    kinds = (Pass, Contract, Claim)

    def legal(self, setup: Setup, mover: Mover) -> tuple[Bid, ...]:
        return moves.bids_after(self.said)

    def objection(self, setup: Setup, mover: Mover, move: Bid) -> Refusal | None:
        return None if move in moves.bids_after(self.said) else moves.against_bid(self.said)

    def after(self, setup: Setup, cards: Cards, seat: int, move: Bid) -> Node:
        said = (*self.said, move)
        if moves.bids_after(said):
            turn = setup.forehand if move is Contract.SOLO else setup.after(seat)
            return Turn(_Bidding(said), turn, setup, cards)
        contract, taker = Contract.SOLO, setup.forehand
        if Contract.SOLO not in said:
            contract = Contract.CHIAMO
        elif move is PASS:
            taker = setup.after(taker, said.index(Contract.SOLO))
        return _Discarding().by_taker(setup.replace(contract=contract, taker=taker), cards, taker)


class _Discarding(Discarding[Setup]):
    def bars(self, setup: Setup, mover: Mover) -> Bars:
        return moves.discard_bars(mover.hand, setup.rules)

    def done(self, setup: Setup, cards: Cards, seat: int) -> Node:
        leader = seat if setup.contract is Contract.SOLO else setup.after(seat)
        return open_play(setup, cards, moves.POLICY, leader)


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(ContractView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _NO_SIDES = Contract.CHIAMO

    contract: Contract | None
    """The contract, once the auction has ended."""
    tally: Tally | None
    """The count, once the last trick is played."""

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally, self.rules)

    def _policy(self) -> PlayPolicy:
        return moves.POLICY

    def _against_card(self, card: Card) -> Refusal:
        return _NOT_LED

    def _learn(self, known: Knowledge) -> None:
        if self.taker is not None:
            known.bar(known.discard(self.taker), HONOURS)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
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
        (contract, taker), tricks = self._setup.declared, self._tricks
        piles = [card_points(tricks.pile(seat) | gone) for seat, gone in enumerate(self.discards)]
        piles[tricks.winners[-1]] += LAST_TRICK
        facts: dict[str, Any] = {"contract": contract, "taker": taker}
        if contract is Contract.CHIAMO:
            facts["piles"] = tuple(piles)
        else:
            # After a Cappotto the opponents give up the Fuggitivo.
            facts["points"] = PACK_POINTS if tricks.won(taker) == HAND_SIZE else piles[taker]
        tally = unchecked(Tally, facts)
        return tally, scoring.score(tally, self.rules)

    def _shown_by_the_rules(self, seat: int | None) -> Iterable[Card]:
        if self.turn is None:
            return self.deal.cards
        return self.deal.stock if seat is not None and seat == self.taker else ()


@final
class Rules(Options, TrickRulesBase[Move, State, View, None]):
    """Sicilian tarocchi, as three play it in Tortorici.

    >>> Rules().deal(seed=7).legal_moves()
    (Contract.CHIAMO, Contract.SOLO)
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {"tortorici": {}}
    _STATE = State
    _PRINTING = names.PRINTING
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"sicilian"``."""
        return "sicilian"

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: the pass and the bids, the discards, then the cards."""
        return moves.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what Sicilian players call *card*."""
        return names.card_name(card)

    def _open(self, cards: Cards, carry: None) -> TrickNode:
        setup: Setup = Bidden(self, cards.dealt.dealer, carry)
        return Turn(_Bidding(), setup.forehand, setup, cards)
