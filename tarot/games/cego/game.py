"""Cego in play: its views, states and rules."""

from collections.abc import Iterator
from typing import Final, TypeAlias, final

from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.games.cego import core, scoring
from tarot.games.cego.auction import BIDS, Auction, Bid
from tarot.games.cego.core import GEISS, Cego, Setup
from tarot.games.cego.options import (
    BLANKS,
    GAME_WORDS,
    HAND_SIZE,
    NAMES,
    PACK,
    Claim,
    Contract,
    Options,
)
from tarot.games.cego.scoring import Score, Tally
from tarot.messages import Refusal, Voice
from tarot.tricks.core.cards import just
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import NamedCards, TrickFacts, TrickRulesBase, TrickStateBase, TrickViewBase
from tarot.tricks.moves import Vocabulary
from tarot.tricks.narration import contract_row, tricks_won
from tarot.tricks.types import DISCARDS, PASS, SHOWS, Discard, Pass, Phase, Show

Move: TypeAlias = Pass | Contract | Claim | Show | Discard | Card

_ALL_MOVES: Final[tuple[Move, ...]] = (
    *BIDS,
    *(SHOWS[card] for card in PACK.cards & SUIT_CARDS | {GEISS}),
    *(DISCARDS[card] for card in PACK.cards),
    *PACK.cards,
)

_VOCABULARY: Final = Vocabulary[Move](
    "Cego",
    lambda: _ALL_MOVES,
    "a card of the 54 (HK, T21, EX), pass, a bid such as solo, halbe or selber, show H2 or "
    "discard H2",
    also={"fort": PASS, "gut": PASS, "räuber": Contract.RAEUBER},
)


@final
class View(TrickViewBase["Rules", Move, "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = TrickViewBase._keys(
        taker=int | None, contract=Contract | None, gegensolo=bool, tally=Tally | None
    )
    _DERIVED = (*TrickViewBase._DERIVED, "sides", "shown")

    _position: Sight[Setup]

    @lazy
    def gegensolo(self) -> bool:
        """Whether the blind has been won against a Solo."""
        return self._position.setup.gegensolo

    def _policy(self) -> PlayPolicy:
        return core.policy_of(self.contract or Contract.CEGO, self.shown[self.taker or 0])

    def _wants_tricks(self) -> bool:
        return self.contract not in (Contract.RAEUBER, Contract.ULTIMO, *core.TRICKS)

    def _against_card(self, card: Card) -> Refusal:
        if self.contract in core.EXACT_LEADS:
            return Refusal("must-lead-shown", "you must lead a card that you showed")
        return Refusal("must-lead-shown", "you must lead a card of the suit that you showed")

    def _learn(self, known: Knowledge) -> None:
        auction = Auction(self.rules.ultimo_over_solo, self.rules.raeuber)
        for seat, bid in self.history:
            if not isinstance(bid, Bid):
                break
            if auction.contract_of(bid) in core.NEED_GEISS:
                known.dealt(seat, just(GEISS))
            auction = auction.after(bid)
        if self.contract is not None and self.taker is not None:
            self._learn_exchange(known, self.contract, self.taker)

    def _learn_exchange(self, known: Knowledge, contract: Contract, taker: int) -> None:
        """Note that the taker kept what he showed, and laid the rest away before he drew."""
        shown, away = self.shown[taker], known.discard(taker)
        known.early[taker] = HAND_SIZE - contract.keeps
        known.dealt(taker, shown)
        known.bar(away, shown)
        if shown - BLANKS - {GEISS}:
            # He showed a court, so he had too few pip cards. Most layouts would give him more.
            if contract.shows == 1:
                known.limit(away, BLANKS, 0, contract.keeps - 1)
            for suit in core.SUITS if contract is Contract.ZWEI_LEERE else ():
                known.limit(away, BLANKS & suit, 0, 1 - len(shown & BLANKS & suit))
        if (due := core.trumps_in_order_due(contract)) and self.seat != taker:
            for card in self.discards[taker] if self.turn is not None else ():
                known.bar(taker, CardSet(due[: due.index(card)] if card in due else due))

    def _picking(self) -> tuple[int, int]:
        contract, seat = self.contract or Contract.CEGO, self.seat or 0
        if self.phase is Phase.SHOW:
            return len(self.shown[seat]), contract.shows - len(self.shown[seat])
        if seat in self.drawn_by:
            return 0, len(self.hand) - HAND_SIZE
        return HAND_SIZE - len(self.hand), len(self.hand) - contract.keeps

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        if self.gegensolo:
            yield "", say("as a gegensolo")
        yield from tricks_won(self, say)


@final
class State(TrickStateBase["Rules", Move, View, None, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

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
class Rules(Options, NamedCards, TrickRulesBase[Move, State, View, None]):
    """Cego for four, under the rules of the Black Forest championship.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="cego",
        state=State,
        game=Cego,
        tally=Tally,
        score=scoring.score_of,
        moves=lambda rules: _ALL_MOVES,
        vocabulary=_VOCABULARY,
        words=GAME_WORDS,
        presets={"schwarzwald": {}, "cego-online": {"ultimo_over_solo": False}},
        names=NAMES,
        contracts=tuple(Contract),
    )
