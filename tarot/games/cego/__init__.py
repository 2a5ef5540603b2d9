"""Cego for four, under the rules of the Black Forest championship."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias, final

import attrs

from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot._support.checks import check_fields, check_seat, check_type
from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.errors import InvalidValueError
from tarot.games.cego import core, options
from tarot.games.cego.auction import BIDS, Auction, Bid
from tarot.games.cego.core import GEISS
from tarot.games.cego.options import HAND_SIZE, PACK, PLAYERS, Claim, Contract, Ledger, Options
from tarot.messages import Refusal, Voice
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Show, Side, Trick, moves
from tarot.tricks.core.cards import Choice, just
from tarot.tricks.core.masks import masks_of, no_cards, suit_cards_in
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.game import NamedCards, TrickFacts, TrickRules, TrickState, TrickView
from tarot.tricks.moves import Vocabulary
from tarot.tricks.narration import contract_row, tricks_won
from tarot.tricks.scoring import Itemised, check_counted_by, count_of, ensure, ensure_range
from tarot.tricks.types import DISCARDS, SHOWS

__all__ = [
    "PACK", "PASS", "Claim", "Contract", "Discard", "Item", "Ledger", "Move", "Options", "Pass",
    "Phase", "Rules", "Score", "Show", "Side", "State", "Tally", "Trick", "View", "card_name",
    "card_points", "discardable", "leadable", "legal_bids", "playable", "score", "showable",
    "trick_winner",
]  # fmt: skip

Move: TypeAlias = Pass | Contract | Claim | Show | Discard | Card


def legal_bids(said: Sequence[Bid], hand: Iterable[Card], rules: Options) -> tuple[Bid, ...]:
    """Return what the next seat may say with *hand*, after the bids and passes *said* so far.

    After two rounds of passes forehand holds Cego, and the next seat may challenge:

    >>> legal_bids([PASS] * 8, CardSet.parse("T5 H2"), Options())
    (Pass.PASS, Contract.HALBE)
    """
    check_type("rules", rules, Options)
    first = Auction(rules.ultimo_over_solo, rules.raeuber)

    def after(bids: Sequence[Bid], cards: CardSet = PACK.cards) -> tuple[Bid, ...]:
        return core.bids_of(functools.reduce(Auction.after, bids, first), cards)

    moves.next_bids(said, after)
    return after(said, PACK.check(hand))


def showable(hand: Iterable[Card], contract: Contract, shown: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the taker's *hand* that he may show next, after those *shown*.

    A court card may be shown only if the hand lacks the pip cards that the contract needs:

    >>> showable(CardSet.parse("T5 HK H2 S7"), Contract.ZWEI_LEERE)
    CardSet.parse('H2 HK')
    """
    cards, seen = _checked(hand, contract, shown)
    if len(seen) == contract.shows or not core.suffices(cards, contract):
        return CardSet()
    core.bar_shows(choice := Choice(cards), contract, seen)
    return choice.left


def discardable(
    hand: Iterable[Card], contract: Contract, shown: Iterable[Card] = (), *, drawn: bool = False
) -> CardSet:
    """Return the cards of *hand* that may be discarded next; with *drawn*, the blind is in it.

    >>> hand, shown = CardSet.parse("T3 T9 H2 H3 SK"), CardSet.parse("H2 H3")
    >>> discardable(hand, Contract.ZWEI_LEERE, shown, drawn=True)
    CardSet.parse('T3')
    """
    cards, seen = _checked(hand, contract, shown)
    if not contract.rung or (drawn and contract.keeps == 1):
        return CardSet()
    core.bar_discards(choice := Choice(cards), contract, seen, bool(drawn))
    return choice.left


def leadable(hand: Iterable[Card], contract: Contract, shown: Iterable[Card]) -> CardSet:
    """Return what the taker may play from *hand* as a compulsory lead, given the cards *shown*.

    >>> leadable(CardSet.parse("T9 H2 HK S7"), Contract.HALBE, [Card.TWO_OF_HEARTS])
    CardSet.parse('H2 HK')
    """
    cards, seen = PACK.check(hand), PACK.check(shown)
    check_type("contract", contract, Contract)
    if len(seen) != contract.shows:
        raise InvalidValueError(f"{contract} shows {contract.shows} cards, not {len(seen)}")
    return moves.playable(core.policy_of(contract, seen), PACK, PLAYERS, cards, ())


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*. See also :func:`leadable`.

    Follow suit, or else trump, with no duty to win.

    >>> playable(CardSet.parse("EX T3 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_9])
    CardSet.parse('EX T3')
    """
    return moves.playable(core.PLAIN, PACK, PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card], *, powerless: Iterable[Card] = ()) -> int:
    """Return the index of the card that is winning *trick*. A compulsory lead is *powerless*.

    If nobody follows or trumps such a lead, the next seat takes the trick:

    >>> from tarot import parse_cards
    >>> trick_winner(parse_cards("HK S7 SK C8"), powerless=[Card.KING_OF_HEARTS])
    1
    """
    policy = core.LeadPolicy(0, no_cards(), suit_cards_in(masks_of(PACK.check(powerless))))
    if (winner := moves.trick_winner(policy, PACK, PLAYERS, trick)) == len(trick):
        raise InvalidValueError("the trick has no card that can win it")
    return winner


def _checked(
    hand: Iterable[Card], contract: Contract, shown: Iterable[Card]
) -> tuple[CardSet, CardSet]:
    cards, seen = PACK.check(hand), PACK.check(shown)
    check_type("contract", contract, Contract)
    if missing := seen - cards:
        raise InvalidValueError(f"shown, but not in the hand: {missing}")
    if len(seen) > contract.shows:
        raise InvalidValueError(f"{contract} shows {contract.shows} cards, not {len(seen)}")
    return cards, seen


_COUNTED_BY: Final = {
    **dict.fromkeys(options.FOR_POINTS, "points"),
    **dict.fromkeys(core.TRICKS, "tricks"),
    Contract.ULTIMO: "ultimo",
    Contract.RAEUBER: "piles",
}


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted. It needs one of *points*, *tricks*, *ultimo* and *piles*."""

    contract: Contract
    taker: int
    """The taker's seat: in Räuber, forehand's."""
    points: int | None = None
    """On the ladder and in Solo, the taker's points. They include his discards, or the blind."""
    trickless: bool = False
    """With *points*, whether the taker won no trick."""
    gegensolo: bool = False
    """Whether the blind was taken against a Solo."""
    tricks: int | None = None
    """In Piccolo and Bettel, the taker's tricks."""
    ultimo: bool | None = None
    """In Ultimo, whether the 1 won the last trick."""
    piles: tuple[int, ...] | None = None
    """In Räuber, each seat's points. The blind counts for nobody."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("the taker", self.taker, PLAYERS)
        counts = attrs.asdict(
            self, recurse=False, filter=attrs.filters.include(*_COUNTED_BY.values())
        )
        check_counted_by(self.contract, _COUNTED_BY[self.contract], counts)
        ensure(self.contract.rung or not self.gegensolo, "a gegensolo is a rung of the ladder")
        ensure(self.points is not None or not self.trickless, "trickless goes with points")
        ensure_range("points", self.points, core.PACK_POINTS)
        ensure_range("tricks", self.tricks, HAND_SIZE)
        if self.piles is not None:
            ensure(len(self.piles) == PLAYERS and min(self.piles) >= 0, "piles are four counts")
            ensure_range(
                "the sum of the piles", sum(self.piles), core.PACK_POINTS - options.BLIND_SIZE // 2
            )


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. It has one item, for the contract."""

    _WORDS = options.GAME_WORDS

    made: bool | None
    """Whether the taker won; ``None`` in Räuber."""
    value: int
    """What the deal is worth to each opponent."""
    steps: int | None = None
    """On the ladder and in Solo, the *Fach*: (40 - the losers' points) / 5, rounded up."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in pairs, with 1 off each pair. The pack has 79, and 40 win.

    >>> card_points(CardSet.parse("EX T1 HK SQ DJ T9 C7 H4"))
    20
    """
    return core.points_of(PACK.check(cards))


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> result = score(Tally(contract=Contract.HALBE, taker=0, points=34), Options())
    >>> result.steps, result.value, result.scores
    (2, 20, (-60, 20, 20, 20))
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    return _itemised(count_of(tally, core.Count()), rules)


def _itemised(count: core.Count, rules: Options) -> Score:
    made = count.made() if count.piles is None else None
    value = count.value(Sheet(PLAYERS, False))
    return Score._of(count, rules, made=made, value=value, steps=count.steps())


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
class View(TrickView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = TrickView._keys(
        taker=int | None, contract=Contract | None, gegensolo=bool, tally=Tally | None
    )
    _DERIVED = (*TrickView._DERIVED, "sides", "shown")

    _position: Sight[core.Setup]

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
        if shown - options.BLANKS - {GEISS}:
            # He showed a court, so he had too few pip cards. Most layouts would give him more.
            if contract.shows == 1:
                known.limit(away, options.BLANKS, 0, contract.keeps - 1)
            for suit in core.SUITS if contract is Contract.ZWEI_LEERE else ():
                known.limit(away, options.BLANKS & suit, 0, 1 - len(shown & options.BLANKS & suit))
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

    def _prompt(self, say: Voice) -> str:
        prompt = super()._prompt(say)
        if self.phase is Phase.SHOW:
            return say("{prompt}, to be kept", prompt=prompt)
        if self.phase is Phase.DISCARD and self.seat not in self.drawn_by:
            return say("{prompt}, and then take the blind", prompt=prompt)
        return prompt

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        if self.gegensolo:
            yield "", say("as a gegensolo")
        yield from tricks_won(self, say)


@final
class State(TrickState[Move, "Rules", View, None, Contract, Tally, Score]):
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
class Rules(Options, NamedCards, TrickRules[Move, State, View, None]):
    """Cego for four, under the rules of the Black Forest championship.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="cego",
        state=State,
        game=core.Cego,
        tally=Tally,
        score=_itemised,
        moves=lambda rules: _ALL_MOVES,
        vocabulary=_VOCABULARY,
        words=options.GAME_WORDS,
        presets={"schwarzwald": {}, "cego-online": {"ultimo_over_solo": False}},
        names=options.NAMES,
        contracts=tuple(Contract),
    )


card_name: Final = Rules().card_name
