"""Hungarian Tarokk in play: its views, states and rules."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, Final, final

import attrs

from tarot._engine.layout import Row
from tarot.cards import Card
from tarot.errors import InvalidValueError, quote
from tarot.games.hungarian import inference, moves, names, scoring, stages
from tarot.games.hungarian.core.announcing import sides_after
from tarot.games.hungarian.inference import Heard, hear
from tarot.games.hungarian.moves import Move
from tarot.games.hungarian.options import (
    PAGAT,
    PLAYERS,
    TAROKKS,
    XX,
    Bonus,
    Contract,
    Kontra,
    Options,
    Pledge,
    Report,
    Tarokks,
    ThrowIn,
)
from tarot.games.hungarian.scoring import PACK_POINTS, Carry, Score, Tally
from tarot.games.hungarian.stages import Setup
from tarot.messages import Message, Refusal, Voice
from tarot.tricks.core.cards import Cards
from tarot.tricks.core.partners import sides_of
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.position import TrickNode
from tarot.tricks.game import TrickRulesBase, TrickStateBase, made_or_failed
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.narration import pledge_rows, tricks_won
from tarot.tricks.talon_view import TalonView
from tarot.tricks.types import Side


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(TalonView["Rules", Move, "State", Setup, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (
        *("taker", "contract", "promised", "called", "partner", "sides", "pledges", "declared"),
        *TalonView._DERIVED,
    )

    carry: Carry
    """The doubled rounds in force."""
    tally: Tally | None
    """The count, once the deal has been played or conceded."""

    @cached_property
    def _heard(self) -> Heard:
        return hear(self.history, self.dealer, self.rules)

    @cached_property
    def _settled(self) -> Heard | Setup:
        """The auction and the talk. A view from a state need not hear them again."""
        return self._setup if "_given" in vars(self) and self._setup.talk else self._heard

    @property
    def taker(self) -> int | None:
        """The seat that has won the auction."""
        return self._settled.auction.taker

    @property
    def contract(self) -> Contract | None:
        """The bid that has won the auction."""
        return self._settled.auction.contract

    @property
    def promised(self) -> Card | None:
        """The card that the taker must call, because of another seat's cue bid or yield."""
        return self._settled.auction.promised

    @property
    def called(self) -> Card | None:
        """The card that the taker has called."""
        talk = self._settled.talk
        return None if talk is None else talk.called

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """From the call on, the game and then what has been announced, each with its doubles."""
        talk = self._settled.talk
        return () if talk is None else talk.round.pledges

    @property
    def declared(self) -> tuple[Tarokks | None, ...]:
        """The trumps that each seat has declared."""
        talk = self._settled.talk
        return (None,) * PLAYERS if talk is None else talk.declared

    @cached_property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side, or ``None`` where it is unsettled or still a secret from this seat."""
        if self.tally is not None:
            return sides_of(PLAYERS, self.tally.taker, self.tally.partner)
        if (talk := self._settled.talk) is None:
            return sides_after(self._settled.auction)
        taker = talk.round.pledges[0].seat
        if (holder := self._holder(talk.called)) is not None:
            return sides_of(PLAYERS, taker, holder)
        if self.seat is not None and talk.called in self.discards[self.seat]:
            return sides_of(PLAYERS, taker, None)
        if self.seat is None:
            return talk.sides
        if self.seat == self.taker:
            # He alone knows that he has not called his own XX.
            in_play = not self._settled.free or (self.rules.keep_xx and talk.called is XX)
            return talk.sides_given(self.seat, Side.ATTACK, partnered=in_play)
        return talk.sides_given(self.seat, Side.DEFENCE)

    @property
    def partner(self) -> int | None:
        """The taker's partner, if there is one and this seat knows who."""
        attack = (seat for seat, side in enumerate(self.sides) if side is Side.ATTACK)
        return next((seat for seat in attack if seat != self.taker), None)

    def _holder(self, card: Card) -> int | None:
        """Return the seat that took *card* into the play, if this seat has seen which."""
        if card in self.hand:
            return self.seat
        return next((seat for seat, played in self.plays if played is card), None)

    def _carry_in(self) -> Carry:
        return self.carry

    def _score(self) -> Score | None:
        return None if self.tally is None else scoring.score(self.tally)

    def _policy(self) -> PlayPolicy:
        talk, holder = self._settled.talk, self._holder(PAGAT)
        if talk is None or holder is None:
            return moves.POLICY
        known = self.sides[holder]
        bound = all(talk.announced(Bonus.PAGATULTIMO, known or side) for side in Side)
        return moves.POLICY_FOR_ULTIMO if bound else moves.POLICY

    def _against_card(self, card: Card) -> Refusal:
        sentence = "your side has announced pagatultimo: keep it while you can"
        return Refusal("must-keep-pagat", sentence)

    def _learn(self, known: Knowledge) -> None:
        inference.learn(self, self._heard, self.rules, known)

    def _rows(self, say: Voice) -> Iterator[Row]:
        if self.carry.doubled:
            yield say("Doubled"), say("every score x{factor}", factor=self.carry.factor)
        if (promise := self._heard.auction.promise) is not None and self.called is None:
            yield say("Promised"), say.said(*promise)
        if self.taker is None:
            return
        facts = {"contract": self.contract, "player": say.players[self.taker], "card": self.called}
        if self.called is None:
            yield say("Contract"), say("{contract} by {player}", **facts)
        else:
            yield say("Contract"), say("{contract} by {player}, calling {card}", **facts)
        sides = (say.said(seat, side) for seat, side in enumerate(self.sides) if side)
        yield say("Sides"), ", ".join(sides)
        for seat, trumps in self._heard.reports.items():
            if trumps and seat != self.taker:
                yield (
                    say("Skart"),
                    say.said(seat, say.counted("{count} trump", "{count} trumps", trumps)),
                )
        for seat, tarokks in enumerate(self.declared):
            if tarokks is not None:
                yield say("Declared"), say.said(seat, tarokks)
        said = [p for p in self.pledges if p.doubled_by or p.bonus is not Bonus.JATEK]
        yield from pledge_rows(said, Kontra, say)
        yield from tricks_won(self, say)
        if self.tally is not None and (points := self.tally.points) is not None:
            counts = {"attack": points, "defence": PACK_POINTS - points}
            yield say("Points"), say("attack: {attack}, defence: {defence}", **counts)


@final
class State(TrickStateBase["Rules", Move, View, Carry, Setup, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead.
    """

    __slots__ = ()

    _VIEW = View

    @property
    def taker(self) -> int | None:
        """The seat that has won the auction."""
        return self._setup.auction.taker

    @property
    def contract(self) -> Contract | None:
        """The bid that has won the auction."""
        return self._setup.auction.contract

    @property
    def called(self) -> Card | None:
        """The card that the taker has called."""
        talk = self._setup.talk
        return None if talk is None else talk.called

    @property
    def partner(self) -> int | None:
        """The seat with the called card; ``None`` before the call or if the taker is alone."""
        return stages.partner(self._setup, self._cards)

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """From the call on, the game and then what has been announced, each with its doubles."""
        talk = self._setup.talk
        return () if talk is None else talk.round.pledges

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side, or ``None`` where that is not settled."""
        if self.called is None and self.tally is None:
            return sides_after(self._setup.auction)
        return sides_of(PLAYERS, self._setup.taker, self.partner)

    @property
    def carry_out(self) -> Carry | None:
        """The doubled rounds in force in the next deal; ``None`` until this one is over."""
        if self.void:
            return scoring.after_void(self.carry_in, self.rules.doubled_deals)
        return scoring.after_score(self.carry_in) if self.turn is None else None

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"ketto made"``; ``None`` until it has."""
        if self.void:
            return Message("all passed") if self.taker is None else Message("annulled")
        if (score := self.score) is None:
            return None
        if self.called is None:
            return Message("{contract} conceded", contract=self.contract)
        return made_or_failed(self.contract, score.made)

    def _count(self) -> tuple[Tally, Score]:
        tally = stages.count(self._setup, self._cards, self._tricks)
        return tally, scoring.score(tally)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        if self.turn is None and not self.void:
            yield from self.deal.cards
        if seat is not None:
            yield from self.hands[seat] | self.discards[seat]
        for by, move in self.history:
            if move is ThrowIn.ANNUL:
                yield from self.hands[by]
            elif isinstance(move, Report) and by == self.taker:
                yield from self.discards[by] & TAROKKS


_NO_ROUNDS: Final = Carry()
_TOURNAMENT: Final = {
    "doubled_deals": 0,
    "keep_xx": True,
    "free_call_needs_xx": True,
    "lone_raise": True,
    "all_discards": True,
}


@final
class Rules(Options, TrickRulesBase[Move, State, View, Carry]):
    """Hungarian Tarokk at one table.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    __slots__ = ()

    _PRESETS: ClassVar[dict[str, dict[str, Any]]] = {
        "pagat": {},
        "tournament": _TOURNAMENT,
        "itvb": {**_TOURNAMENT, "cue_needs_high_honour": True},
    }
    _STATE = State
    _PRINTING = names.PRINTING
    _VOCABULARY = moves.VOCABULARY

    @property
    def name(self) -> str:
        """The name in the registry: ``"hungarian"``."""
        return "hungarian"

    @property
    def first_carry(self) -> Carry:
        """What the first deal of a match starts with: no doubled round."""
        return _NO_ROUNDS

    @property
    def same_dealer_redeals(self) -> bool:
        """``True``: after a void deal, the same player deals again."""
        return True

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move: bids, discards, reports, throw-ins, calls, announcements, cards."""
        return moves.ALL_MOVES

    def card_name(self, card: Card) -> str:
        """Return what players of Hungarian Tarokk call *card*."""
        return names.card_name(card)

    def _open(self, cards: Cards, carry: Carry) -> TrickNode:
        if carry.doubled and (left := max(carry.doubled)) > self.doubled_deals:
            raise InvalidValueError(
                f"a doubled round cannot have {quote(left)} deals to run "
                f"when doubled_deals is {self.doubled_deals}"
            )
        return stages.begin(self, cards, carry)
