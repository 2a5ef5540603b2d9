"""Taroky in play: its views, states and rules."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, TypeAlias, final

from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot.cards import Card, CardSet
from tarot.games.taroky import core, scoring
from tarot.games.taroky.auction import BIDS, Bid
from tarot.games.taroky.core import (
    CALLABLE,
    FACE_DOWN,
    HONOURS,
    TRUMPS_OF,
    Setup,
    Taroky,
    policy_of,
)
from tarot.games.taroky.options import (
    GAME_WORDS,
    HALF,
    NAMES,
    PACK,
    PAGAT,
    PLAYERS,
    Bonus,
    Contract,
    Declaration,
    Flek,
    Holding,
    Look,
    Options,
    Pledge,
    Tariff,
)
from tarot.games.taroky.scoring import Score, Tally
from tarot.messages import Refusal, Voice
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.called_trump import CallingView
from tarot.tricks.core.cards import KINGS, NOTHING, TRULL, TRUMPS_AND_FOOL, just
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import NamedCards, TrickFacts, TrickRulesBase, TrickStateBase
from tarot.tricks.moves import Vocabulary
from tarot.tricks.names import ROMAN
from tarot.tricks.narration import call_row, contract_row, pledge_rows, tricks_won
from tarot.tricks.negative import against_negative
from tarot.tricks.scoring import pledges_of
from tarot.tricks.types import CALLS, DISCARDS, Call, Discard, Phase

if TYPE_CHECKING:
    from tarot.events import Event


Move: TypeAlias = Bid | Call | Look | Discard | Announce | Double | Card


@functools.cache
def _all_moves(doubles: int) -> tuple[Move, ...]:
    """Return every move at a table that has so many *doubles*."""
    topics = core.topics(doubles)
    return (
        *BIDS,
        *(CALLS[card] for card in core.CALLABLE),
        *Look,
        *(DISCARDS[card] for card in PACK.cards - HONOURS),
        *(topic.announce for topic in topics[1:]),
        *(double for topic in topics for double in topic.doubles),
        *PACK.cards,
    )


_VOCABULARY: Final = Vocabulary[Move](
    "Taroky",
    lambda: _all_moves(len(Flek)),
    "a card of the 54 (HK, T21, EX), pass, first-duty, preferanc, call T19, keep, discard H2, "
    "announce pagat or flek game",
    also={"první povinnost": Contract.FIRST_DUTY, "druhá povinnost": Contract.SECOND_DUTY},
)


@final
class View(CallingView["Rules", Move, "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = CallingView._keys(
        contract=Contract | None,
        stage=int,
        declarations=tuple[Declaration, ...],
        pledges=tuple[Pledge, ...],
        tally=Tally | None,
    )

    _position: Sight[Setup]

    declarations: tuple[Declaration, ...]
    """What has been declared so far."""

    @property
    def stage(self) -> int:
        """In a preferanc, 2 once the taker has refused one half of the talon, and 3 after both."""
        return self._position.setup.stage

    @lazy
    def pledges(self) -> tuple[Pledge, ...]:
        """What has been announced and doubled."""
        return pledges_of(Pledge, self._position.setup.said())

    def _declared(self, declaration: Declaration) -> "Event":
        from tarot.events import Declared

        return Declared(declaration.seat, str(declaration.holding), None, NOTHING)

    def _policy(self) -> PlayPolicy:
        return policy_of(self.contract, any(each.bonus is Bonus.PAGAT for each in self.pledges))

    def _ultimos(self) -> CardSet:
        return just(PAGAT)

    def _against_card(self, card: Card) -> Refusal:
        if self.contract is Contract.VARSAVA:
            return against_negative(card, self.hand)
        return Refusal("must-keep-pagat", "an announced Pagát goes only when no other card may")

    def _learn(self, known: Knowledge) -> None:
        self._learn_call(known, CALLABLE)
        for seat, move in self.history:
            if move is Contract.SECOND_DUTY:
                known.dealt(seat, just(PAGAT))
        for pledge in self.pledges:
            if pledge.bonus is Bonus.PAGAT:
                known.confine(just(PAGAT), pledge.seat)
        for seat, discard in enumerate(self.discards):
            known.bar(known.discard(seat), PACK.cards - FACE_DOWN)
            if discard - FACE_DOWN:
                known.bar(seat, FACE_DOWN)
        declared = self.phase in (Phase.ANNOUNCE, Phase.PLAY, Phase.OVER)
        for seat in range(PLAYERS) if declared and self.contract is not Contract.VARSAVA else ():
            if seat != self.seat:
                holdings = [each.holding for each in self.declarations if each.seat == seat]
                _learn_declarations(seat, holdings, known)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        if self.contract is Contract.PREFERANC:
            yield "", say("at stage {stage}", stage=self.stage)
        yield from call_row(self.called, self.suspects, say)
        for each in self.declarations:
            yield say("Declared"), say.said(each.seat, each.holding)
        yield from pledge_rows(self.pledges, Flek, say)
        yield from tricks_won(self, say)


def _learn_declarations(seat: int, holdings: list[Holding], known: Knowledge) -> None:
    """Note what *seat* holds. Declaring is a duty, so silence tells too."""
    trumps = next((each for each in holdings if each in TRUMPS_OF), None)
    known.held(seat, TRUMPS_AND_FOOL, *TRUMPS_OF[trumps])
    honours = next((each for each in holdings if each not in TRUMPS_OF), None)
    if honours is Holding.KRALOVSKE_HONERY:
        known.confine(KINGS, seat)
    elif honours is Holding.HONERY:
        known.held(seat, HONOURS, 4)
    elif honours is not None:
        known.confine(TRULL, seat)
        known.held(seat, KINGS, *((0, 0) if honours is Holding.TRUL else (1, 3)))


@final
class State(TrickStateBase["Rules", Move, View, None, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

    declarations: tuple[Declaration, ...]
    """What has been declared so far."""

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """What has been announced and doubled."""
        return pledges_of(Pledge, self._position.setup.said())

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        stock, taker = self.deal.stock, self.taker or 0
        if self.score is not None:
            yield from self.deal.cards
        for discard in self.discards:
            yield from discard & TRUMPS_AND_FOOL
        if self.contract is Contract.VARSAVA:
            yield from stock[: len(self.tricks)]
        elif self.contract is Contract.PREFERANC:
            refusals = sum(move is Look.REFUSE for _, move in self.history)
            yield from stock[: HALF * (refusals + (seat == taker))]
        elif self.called is not None and seat is not None:
            yield from (stock[:4], stock[4:5], stock[5:], ())[(seat - taker) % PLAYERS]


@final
class Rules(Options, NamedCards, TrickRulesBase[Move, State, View, None]):
    """Taroky under the Vysočina tournament rules.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="taroky",
        state=State,
        game=Taroky,
        tally=Tally,
        score=scoring.score_of,
        moves=lambda rules: _all_moves(len(rules._doubles)),
        vocabulary=_VOCABULARY,
        words=GAME_WORDS,
        presets={
            "vysocina": {},
            "dlazka": {"tariff": Tariff.DLAZKA, "play_quiet_first_duty": False},
        },
        names=NAMES,
        printing=ROMAN,
        contracts=tuple(Contract),
        calls=True,
        declares=True,
        holdings=tuple(Holding),
    )
