"""Taroky, the Czech game of calling the XIX, under the Vysočina tournament rules."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias, final

import attrs

from tarot import events
from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot._support.checks import check_fields, check_seat, check_type, require
from tarot.cards import Card, CardSet
from tarot.games.taroky import core, options
from tarot.games.taroky.core import FACE_DOWN, TRUMPS_OF, holdings
from tarot.games.taroky.options import (
    PACK,
    PAGAT,
    PLAYERS,
    Auction,
    Bid,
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
from tarot.messages import Refusal, Voice
from tarot.tricks import PASS, Announce, Call, Discard, Double, Item, Pass, Phase, Side, Trick
from tarot.tricks import moves as play
from tarot.tricks.core.cards import KINGS, TRULL, TRUMPS_AND_FOOL, Choice, just, whole_points
from tarot.tricks.core.partners import side_of
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import CallingView, NamedCards, TrickFacts, TrickRules, TrickState
from tarot.tricks.moves import Vocabulary, against_negative
from tarot.tricks.names import ROMAN
from tarot.tricks.narration import call_row, contract_row, pledge_rows, tricks_won
from tarot.tricks.scoring import (
    Itemised,
    check_attack,
    check_counted_by,
    check_piles,
    count_of,
    ensure,
    ensure_range,
    itemised,
    pledges_of,
)
from tarot.tricks.types import CALLS, DISCARDS

__all__ = [
    "PACK", "PASS", "Announce", "Bonus", "Call", "Contract", "Declaration", "Discard", "Double",
    "Flek", "Holding", "Item", "Look", "Move", "Options", "Pass", "Phase", "Pledge", "Rules",
    "Score", "Side", "State", "Tally", "Tariff", "Trick", "View", "callable_cards", "card_name",
    "card_points", "card_thirds", "declarations", "discardable", "legal_bids", "playable", "score",
    "trick_winner",
]  # fmt: skip

Move: TypeAlias = Bid | Call | Look | Discard | Announce | Double | Card


def legal_bids(said: Sequence[Bid], hand: Iterable[Card]) -> tuple[Bid, ...]:
    """Return what the next seat may say with *hand*, after the bids and passes *said* so far.

    >>> legal_bids([Contract.FIRST_DUTY], CardSet.parse("T5 HK"))
    (Pass.PASS, Contract.PREFERANC, Contract.SOLO)
    """
    play.next_bids(said, lambda bids: Auction(bids).legal(PACK.cards))
    return Auction(tuple(said)).legal(PACK.check(hand))


def callable_cards(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return what *hand* may call: the highest of the XIX to the XVI that it lacks, or the XIX.

    >>> callable_cards(CardSet.parse("T19 T17"), Options())
    CardSet.parse('T18')
    """
    check_type("rules", rules, Options)
    return core.callable_cards(PACK.check(hand), rules.call_own_xix)


def discardable(hand: Iterable[Card], *, called: Card | None = None) -> CardSet:
    """Return the cards of *hand* that may be discarded next. A trump goes last, and face up.

    >>> discardable(CardSet.parse("T1 T5 T19 HK"), called=Card.TRUMP_19)
    CardSet.parse('T5')
    """
    choice = Choice(PACK.check(hand))
    if called is not None:
        check_type("called", called, Card)
    core.bar_discards(choice, called)
    return choice.left


def declarations(hand: Iterable[Card]) -> tuple[Holding, ...]:
    """Return what *hand* must declare, once it has discarded.

    >>> declarations(CardSet.parse("EX T21 T1 HK HQ HN HJ SQ SN SJ S7 S8"))
    (Holding.TRUL_HONERY,)
    """
    return tuple(holdings(PACK.check(hand)))


def playable(
    hand: Iterable[Card],
    trick: Sequence[Card],
    contract: Contract = Contract.FIRST_DUTY,
    *,
    pagat_announced: bool = False,
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. In Varšava, beat the best card, and keep the Pagát to the last.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.TRUMP_9], Contract.VARSAVA)
    CardSet.parse('T15')
    """
    check_type("contract", contract, Contract)
    require(not (pagat_announced and contract is Contract.VARSAVA), "varsava has no announcements")
    return play.playable(
        core.policy_of(contract, bool(pagat_announced)), PACK, PLAYERS, hand, trick
    )


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. The Škýz is the top trump."""
    return play.trick_winner(core.PLAIN, PACK, PLAYERS, trick)


_STAGES: Final = 3


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted. It needs *points* or, in Varšava, *piles*."""

    contract: Contract
    taker: int
    """The taker's seat: in Varšava, forehand's."""
    partner: int | None = None
    """The seat that held the called trump; ``None`` if the taker was alone."""
    stage: int = 1
    """In a preferanc, 2 if the taker refused one half of the talon, and 3 if both."""
    points: int | None = None
    """The attack's card points."""
    piles: tuple[int, ...] | None = None
    """In Varšava, each seat's points in thirds. They add up to 210."""
    pagat: Side | None = None
    """The side whose Pagát won the last trick."""
    valat: Side | None = None
    """The side that won every trick."""
    declarations: tuple[Declaration, ...] = ()
    pledges: tuple[Pledge, ...] = ()
    """What was announced and doubled. A second duty has the taker's Pagát here."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_attack(self.taker, self.partner, PLAYERS)
        needed = "piles" if self.contract is Contract.VARSAVA else "points"
        check_counted_by(self.contract, needed, {"points": self.points, "piles": self.piles})
        ensure_range("points", self.points, core.PACK_POINTS)
        ensure_range("stage", self.stage, _STAGES if self.contract is Contract.PREFERANC else 1, 1)
        if self.partner is not None:
            ensure(
                self.contract in options.DUTIES,
                "in a {contract} the taker has no partner",
                contract=self.contract,
            )
        if self.piles is not None:
            check_piles(self.piles, PLAYERS, 3 * core.PACK_POINTS)
            bonuses = self.pagat or self.valat or self.declarations or self.pledges
            ensure(not bonuses, "varsava has no declarations, bonuses or doubles")
        ensure(len({self.pagat, self.valat} - {None}) < 2, "a side with no trick has no pagat")
        kinds = {(each.seat, each.holding in TRUMPS_OF) for each in self.declarations}
        ensure(len(kinds) == len(self.declarations), "a seat declares once for each kind of card")
        _check_pledges(self)

    def side_of(self, seat: int) -> Side:
        """Return the side that *seat* played on."""
        return side_of(check_seat("seat", seat, PLAYERS), self.taker, self.partner)


def _check_pledges(tally: Tally) -> None:
    pledges = {pledge.bonus: pledge for pledge in tally.pledges}
    ensure(len(pledges) == len(tally.pledges), "the same pledge is there twice")
    for bonus, pledge in pledges.items():
        for seat in (speakers := (pledge.seat, *pledge.doubled_by)):
            check_seat("each speaker of a pledge", seat, PLAYERS)
        ensure(all(a != b for a, b in itertools.pairwise(speakers)), "no seat can double itself")
        ensure(bonus is not Bonus.GAME or pledge.seat == tally.taker, "the game is the taker's")
    pagat = pledges.get(Bonus.PAGAT)
    if tally.contract is Contract.SECOND_DUTY:
        ensure(pagat and pagat.seat == tally.taker, "a second duty needs the taker's pagat pledge")
    if pagat is not None:
        mine = tally.pagat in (None, tally.side_of(pagat.seat))
        ensure(
            mine,
            "seat {seat} held the pagat, so the other side cannot have won with it",
            seat=pagat.seat,
        )


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score in hellers, which sums to zero: the game, the bonuses, the declarations."""

    _WORDS = options.GAME_WORDS

    made: bool | None
    """Whether the attack won the game; ``None`` in Varšava."""


def card_thirds(cards: Iterable[Card]) -> int:
    """Return what *cards* count, in thirds of a point: the unit of a tally's *piles*."""
    return PACK.count(cards, 3)


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes: 2 off each three, and 1 off any cards left over.

    >>> card_points(CardSet.parse("HK SQ T7 EX"))
    12
    """
    return whole_points(card_thirds(cards))


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> score(Tally(contract=Contract.FIRST_DUTY, taker=0, partner=2, points=18), Options()).scores
    (-90, 90, -90, 90)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    for pledge in tally.pledges:
        ensure_range("the number of doubles", len(pledge.doubled_by), len(rules._doubles))
    return _itemised(count_of(tally, core.Count()), rules)


def _itemised(count: core.Count, rules: Options) -> Score:
    lines = itemised(count, rules, PLAYERS)
    made = None if count.piles is not None else lines["items"][0].scores[count.taker] > 0
    return Score(**lines, made=made)


@functools.cache
def _all_moves(doubles: int) -> tuple[Move, ...]:
    """Return every move at a table that allows this number of *doubles*."""
    topics = core.topics(doubles)
    return (
        *options.BIDS,
        *(CALLS[card] for card in core.CALLABLE),
        *Look,
        *(DISCARDS[card] for card in PACK.cards - core.HONOURS),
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
class View(CallingView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = CallingView._keys(
        contract=Contract | None,
        stage=int,
        declarations=tuple[Declaration, ...],
        pledges=tuple[Pledge, ...],
        tally=Tally | None,
    )

    _position: Sight[core.Setup]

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

    def _declared(self, declaration: Declaration) -> events.Event:
        return events.Declared(declaration.seat, str(declaration.holding), None, CardSet())

    def _policy(self) -> PlayPolicy:
        return core.policy_of(
            self.contract, any(each.bonus is Bonus.PAGAT for each in self.pledges)
        )

    def _ultimos(self) -> CardSet:
        return just(PAGAT)

    def _against_card(self, card: Card) -> Refusal:
        if self.contract is Contract.VARSAVA:
            return against_negative(card, self.hand)
        return Refusal(
            "must-keep-pagat", "you may play an announced Pagát only as your one legal card"
        )

    def _learn(self, known: Knowledge) -> None:
        self._learn_call(known, core.CALLABLE)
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
    """Note what *seat* holds. Declaring is compulsory, so what it has not declared, it lacks."""
    trumps = next((each for each in holdings if each in TRUMPS_OF), None)
    known.held(seat, TRUMPS_AND_FOOL, *TRUMPS_OF[trumps])
    honours = next((each for each in holdings if each not in TRUMPS_OF), None)
    if honours is Holding.KRALOVSKE_HONERY:
        known.confine(KINGS, seat)
    elif honours is Holding.HONERY:
        known.held(seat, core.HONOURS, 4)
    elif honours is not None:
        known.confine(TRULL, seat)
        known.held(seat, KINGS, *((0, 0) if honours is Holding.TRUL else (1, 3)))


@final
class State(TrickState[Move, "Rules", View, None, Contract, Tally, Score]):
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
            yield from stock[: options.HALF * (refusals + (seat == taker))]
        elif self.called is not None and seat is not None:
            yield from (stock[:4], stock[4:5], stock[5:], ())[(seat - taker) % PLAYERS]


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, None]):
    """Taroky under the Vysočina tournament rules.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="taroky",
        state=State,
        game=core.Taroky,
        tally=Tally,
        score=_itemised,
        moves=lambda rules: _all_moves(len(rules._doubles)),
        vocabulary=_VOCABULARY,
        words=options.GAME_WORDS,
        presets={
            "vysocina": {},
            "dlazka": {"tariff": Tariff.DLAZKA, "play_quiet_first_duty": False},
        },
        names=options.NAMES,
        printing=ROMAN,
        contracts=tuple(Contract),
        calls=True,
        declares=True,
        holdings=tuple(Holding),
    )


card_name: Final = Rules().card_name
