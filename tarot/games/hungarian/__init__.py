"""Hungarian Tarokk: Paskievics, or XX-calling, as pagat.com gives it."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, Self, TypeAlias, final

from tarot._engine.layout import Row
from tarot._support.checks import check_type
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.hungarian import options, scoring
from tarot.games.hungarian.auction import BIDS, Auction, open_auction
from tarot.games.hungarian.core import deal
from tarot.games.hungarian.core.announcing import KONTRA_GAME, ULTIMO, WORDS, Talk, Word, open_talk
from tarot.games.hungarian.core.deal import PAGAT, TAROKKS, XX, Setup
from tarot.games.hungarian.options import (
    HOLD,
    HONOURS,
    PACK,
    PLAYERS,
    Bid,
    Bonus,
    Carry,
    Contract,
    Hold,
    Holding,
    Kontra,
    Options,
    Pledge,
    Report,
    Tarokks,
    ThrowIn,
)
from tarot.games.hungarian.scoring import Score, Tally, card_points, score
from tarot.messages import Message, Refusal, Voice
from tarot.tricks import PASS, Announce, Call, Discard, Double, Item, Pass, Phase, Side, Trick
from tarot.tricks import moves as play
from tarot.tricks.core.cards import ALL_CARDS, KINGS, Choice, count_among, just
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import NamedCards, TrickFacts, TrickRules, TrickState, TrickView
from tarot.tricks.moves import Vocabulary
from tarot.tricks.narration import contract_row, pledge_rows, tricks_won
from tarot.tricks.scoring import pledges_of
from tarot.tricks.types import CALLS, DISCARDS

__all__ = [
    "HOLD", "HONOURS", "PACK", "PASS", "Announce", "Bonus", "Call", "Carry", "Contract", "Discard",
    "Double", "Hold", "Holding", "Item", "Kontra", "Move", "Options", "Pass", "Phase", "Pledge",
    "Report", "Rules", "Score", "Side", "State", "Tally", "Tarokks", "ThrowIn", "Trick", "View",
    "callable_cards", "card_name", "card_points", "discardable", "legal_bids", "may_annul",
    "playable", "score", "trick_winner",
]  # fmt: skip

Move: TypeAlias = Bid | Discard | Report | ThrowIn | Call | Tarokks | Announce | Double | Card


def legal_bids(
    hand: Iterable[Card], said: Sequence[Bid] = (), *, rules: Options | None = None
) -> tuple[Bid, ...]:
    """Return what *hand* may say next, after the bids and passes *said* so far.

    Kettő would promise the XIX here, and an opening szóló promises nothing:

    >>> legal_bids(CardSet.parse("T1 T18 HK"))
    (Pass.PASS, Contract.HAROM, Contract.EGY, Contract.SZOLO)
    """
    cards, so_far = PACK.check(hand), open_auction(_checked_rules(rules))
    if not isinstance(said, list | tuple) or not all(isinstance(bid, Bid) for bid in said):
        raise wrong_type("said", "a list of contracts, PASS and HOLD", said)
    for number, bid in enumerate(said, 1):
        # The whole pack stands for a hand that has whatever the bid needs.
        if so_far.over or so_far.objection(bid, ALL_CARDS):
            raise InvalidValueError(f"{bid} cannot have been word {number} of the auction")
        so_far = so_far.after(bid)
    return () if so_far.over else so_far.legal(cards)


def discardable(
    hand: Iterable[Card], *, promised: Card | None = None, rules: Options | None = None
) -> CardSet:
    """Return the cards of *hand* that may be discarded. *promised* is a card that must be called.

    >>> discardable(CardSet.parse("T1 T19 T20 HK HQ"), promised=Card.TRUMP_19)
    CardSet.parse('T20 HQ')
    """
    choice = Choice(PACK.check(hand))
    deal.bar_discards(choice, _checked_promise(promised), _checked_rules(rules))
    return choice.left


def may_annul(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> bool:
    """Say whether a seat that has *discarded* and kept *hand* may annul the deal.

    >>> may_annul(CardSet.parse("T1 T21 HK HQ HN HJ H1 SK SQ"))
    True
    """
    return deal.may_annul(*_checked_exchange(hand, discarded))


def callable_cards(
    hand: Iterable[Card],
    *,
    discarded: Iterable[Card] = (),
    promised: Card | None = None,
    free: bool = False,
    rules: Options | None = None,
) -> CardSet:
    """Return the cards that a taker may call, given his *hand* and what he has *discarded*.

    *promised* is the card of another seat's cue bid or yield. The call is *free* if another seat
    has discarded a trump.

    >>> callable_cards(CardSet.parse("EX T20 T19 T17"))
    CardSet.parse('T18 T20')
    """
    choice, (cards, gone) = Choice(ALL_CARDS), _checked_exchange(hand, discarded)
    deal.bar_calls(
        choice, cards, gone, _checked_promise(promised), bool(free), _checked_rules(rules)
    )
    return choice.left


def playable(hand: Iterable[Card], trick: Sequence[Card], *, ultimo: bool = False) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. A side that has announced the *ultimo* keeps
    its pagát while it can.

    >>> playable(CardSet.parse("EX T1 SK"), [Card.KING_OF_HEARTS], ultimo=True)
    CardSet.parse('EX')
    """
    return play.playable(
        deal.POLICY_FOR_ULTIMO if ultimo else deal.POLICY, PACK, PLAYERS, hand, trick
    )


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.EXCUSE, Card.TRUMP_1])
    1
    """
    return play.trick_winner(deal.POLICY, PACK, PLAYERS, trick)


def _checked_rules(rules: Options | None) -> Options:
    check_type("rules", rules := Options() if rules is None else rules, Options)
    return rules


def _checked_promise(card: Card | None) -> Card | None:
    if card not in (None, Card.TRUMP_18, Card.TRUMP_19, Card.TRUMP_20):
        raise InvalidValueError(f"only the XVIII, XIX or XX can be promised, not {quote(card)}")
    return card


def _checked_exchange(hand: Iterable[Card], discarded: Iterable[Card]) -> tuple[CardSet, CardSet]:
    cards, gone = PACK.check(hand), PACK.check(discarded)
    if wrong := (gone & (cards | KINGS | HONOURS)):
        raise InvalidValueError(f"held, or a king or an honour, and so not discarded: {wrong}")
    return cards, gone


_ALL_MOVES: Final[tuple[Move, ...]] = (
    *BIDS,
    *(DISCARDS[card] for card in PACK.cards if card not in KINGS | HONOURS),
    *Report,
    *ThrowIn,
    *(CALLS[card] for card in deal.CALLABLE),
    *WORDS,
    *PACK.cards,
)

_VOCABULARY: Final = Vocabulary[Move](
    "Hungarian Tarokk",
    lambda: _ALL_MOVES,
    "a card (HK, T20, EX), pass, harom, tartom, discard HJ, tiszta, call T20, announce trull "
    "or kontra jatek",
)


def _pledges(setup: Setup) -> tuple[Pledge, ...]:
    return () if setup.talk is None else pledges_of(Pledge, setup.talk.round.pledges)


@final
class View(TrickView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = TrickView._keys(carry=Carry, tally=Tally | None)
    _DERIVED = (
        *("taker", "contract", "promised", "called", "partner", "sides", "pledges", "declared"),
        *TrickView._DERIVED,
    )

    _position: Sight[Setup]

    @property
    def carry(self) -> Carry:
        """The doubled rounds in force."""
        return self._position.setup.carry

    @property
    def promised(self) -> Card | None:
        """The card that the taker must call, because of another seat's cue bid or yield."""
        return self._position.setup.promised

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """From the call on, the game and then what has been announced, each with its doubles."""
        return _pledges(self._position.setup)

    @property
    def declared(self) -> tuple[Tarokks | None, ...]:
        """The trumps that each seat has declared."""
        talk = self._position.setup.talk
        return (None,) * PLAYERS if talk is None else talk.declared

    @classmethod
    def _claimed(cls, rules: "Rules", facts: dict[str, Any]) -> Self:
        draft = super()._claimed(rules, facts)
        _hear(draft._position.setup, facts["history"])
        return draft

    def _policy(self) -> PlayPolicy:
        talk, holder = self._position.setup.talk, self._position.holder(PAGAT)
        if talk is None or holder is None:
            return deal.POLICY
        known = self.sides[holder]
        bound = all(talk.announced(Bonus.PAGATULTIMO, known or side) for side in Side)
        return deal.POLICY_FOR_ULTIMO if bound else deal.POLICY

    def _announced(self) -> CardSet:
        said = any(pledge.bonus is Bonus.PAGATULTIMO for pledge in self.pledges)
        return CardSet([PAGAT] if said else [])

    def _ultimos(self) -> CardSet:
        return CardSet([PAGAT])

    def _against_card(self, card: Card) -> Refusal:
        sentence = "your side has announced pagátultimó: keep the pagát while you can"
        return Refusal("must-keep-pagat", sentence)

    def _learn(self, known: Knowledge) -> None:
        _learn(self._position, known)

    def _result(self) -> str:
        if self.void:
            return Message("all passed") if self.taker is None else Message("annulled")
        if self.called is None:
            return Message("{contract} conceded", contract=self.contract)
        return super()._result()

    def _rows(self, say: Voice) -> Iterator[Row]:
        setup = self._position.setup
        if (promise := setup.auction.promise) is not None and self.called is None:
            yield say("Promised"), say.said(setup.after(setup.forehand, promise.seat), promise.card)
        if self.taker is None:
            return
        yield from contract_row(self.contract, self.taker, say)
        if self.called is not None:
            yield say("Called"), say.name(self.called)
        sides = (say.said(seat, side) for seat, side in enumerate(self.sides) if side)
        yield say("Sides"), ", ".join(sides)
        for seat, move in self.history:
            if isinstance(move, Report) and move.trumps and seat != self.taker:
                trumps = say.counted("{count} trump", "{count} trumps", move.trumps)
                yield say("Skart"), say.said(seat, trumps)
        for seat, tarokks in enumerate(self.declared):
            if tarokks is not None:
                yield say("Declared"), say.said(seat, tarokks)
        said = [p for p in self.pledges if p.doubled_by or p.bonus is not Bonus.JATEK]
        yield from pledge_rows(said, Kontra, say)
        yield from tricks_won(self, say)


@final
class State(TrickState[Move, "Rules", View, Carry, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """From the call on, the game and then what has been announced, each with its doubles."""
        return _pledges(self._position.setup)

    @property
    def carry_out(self) -> Carry | None:
        """The doubled rounds in force in the next deal; ``None`` until this one is over."""
        if self.void:
            return scoring.after_void(self.carry_in, self.rules.doubled_deals)
        return scoring.after_score(self.carry_in) if self.turn is None else None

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
class Rules(Options, NamedCards, TrickRules[Move, State, View, Carry]):
    """Hungarian Tarokk at one table.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="hungarian",
        state=State,
        game=deal.Hungarian,
        tally=Tally,
        score=scoring.score_of,
        moves=lambda rules: _ALL_MOVES,
        vocabulary=_VOCABULARY,
        words=options.GAME_WORDS,
        presets={
            "pagat": {},
            "tournament": _TOURNAMENT,
            "itvb": {**_TOURNAMENT, "cue_needs_high_honour": True},
        },
        names=options.NAMES,
        printing=options.PRINTING,
        contracts=tuple(Contract),
        calls=True,
    )

    @property
    def first_carry(self) -> Carry:
        """What the first deal of a match starts with: no doubled round."""
        return _NO_ROUNDS

    @property
    def same_dealer_redeals(self) -> bool:
        """``True``: after a void deal, the same player deals again."""
        return True

    def _carry(self, carry: Carry | None) -> Carry:
        checked = super()._carry(carry)
        if checked.doubled and (left := max(checked.doubled)) > self.doubled_deals:
            raise InvalidValueError(
                f"a doubled round cannot have {quote(left)} deals to run "
                f"when doubled_deals is {self.doubled_deals}"
            )
        return checked


# What the bids, the discards and the announcements reveal of the hidden cards.

_Said = Sequence[tuple[int, object]]

_after: Final = functools.cache(Auction.after)


def _hear(setup: Setup, history: _Said) -> None:
    """Fill in the *setup* of a view that is read from data, by following its *history*."""
    auction = setup.auction = open_auction(setup.rules)
    for seat, move in history:
        if not auction.over:
            if not isinstance(move, Bid) or auction.objection(move, ALL_CARDS):
                raise InvalidValueError(f"{move} is out of place")
            auction = setup.auction = _after(auction, move)
            if auction.over and auction.bids:
                deal.Outcome(auction).settle(setup)
        elif setup.talk is not None:
            if isinstance(move, Word) and (move is PASS or move in WORDS):
                setup.talk = setup.talk.after(move)
        elif isinstance(move, Report):
            setup.free |= seat != setup.taker and move is not Report.TISZTA
        elif isinstance(move, Call):
            setup.called = move.card
            setup.talk = open_talk(setup.declarer(), setup.sides, move.card, setup.free)


def _learn(sight: Sight[Setup], known: Knowledge) -> None:
    """Add to *known* all that the rules reveal to one seat."""
    setup = sight.setup
    said = [(each.mover, each.move) for each in setup.chain()[1:]]
    _from_auction(setup, setup.auction, bool(sight.seen.discards), known)
    _from_discards(sight, said, known)
    if setup.rules.keep_xx:
        known.confine(just(XX), *range(PLAYERS), known.talon)
    if setup.talk is not None:
        call = next(number for number, (_, move) in enumerate(said) if isinstance(move, Call))
        _from_call(setup, setup.talk, known)
        _from_words(setup, setup.talk, said[call + 1 :], known)
        _from_declarations(setup.talk, known)


def _from_auction(setup: Setup, auction: Auction, discarded: bool, known: Knowledge) -> None:
    # A három after three passes needs no honour, but its taker has one if he goes on to discard.
    if discarded or not auction.unproved:
        for place in {place for place, _ in auction.bids}:
            known.held(setup.after(setup.forehand, place), HONOURS, 1)
    if auction.promise is not None:
        seat, card = setup.after(setup.forehand, auction.promise.seat), auction.promise.card
        known.dealt(seat, just(card))
        if setup.promised is not None:
            known.confine(just(card), seat)
        if card is XX or auction.cue_needs_high_honour:
            known.held(seat, deal.HIGH_HONOURS, 1)


def _from_discards(sight: Sight[Setup], said: _Said, known: Knowledge) -> None:
    seen = sight.seen_discards()
    for seat in range(PLAYERS):
        known.bar(known.discard(seat), KINGS | HONOURS)
    for seat, move in said:
        if isinstance(move, Report):
            if hidden := move.trumps - count_among(seen[seat], TAROKKS):
                known.limit(known.discard(seat), TAROKKS, hidden, hidden)
            else:
                known.bar(known.discard(seat), TAROKKS)
        elif move is ThrowIn.ANNUL and not (sight.open_hands[seat] or just(None)) >= KINGS:
            known.bar(known.discard(seat), TAROKKS)


def _from_call(setup: Setup, talk: Talk, known: Knowledge) -> None:
    called, taker = just(setup.called), setup.declarer()
    if setup.promised is None and setup.called is not XX:
        if setup.rules.free_call_needs_xx:
            known.confine(just(XX), taker)
        if not setup.free:
            number = next(iter(called)).value
            known.confine(CardSet(c for c in deal.CALLABLE if c.value > number), taker)
            known.bar(taker, called)
    for seat, side in enumerate(talk.sides.listed()):
        if side is Side.DEFENCE:
            known.bar(seat, called)
        elif side is Side.ATTACK and seat != taker:
            known.confine(called, seat)


def _from_words(setup: Setup, talk: Talk, words: _Said, known: Knowledge) -> None:
    # Whoever discarded the called card must kontra the game before he says anything else.
    for seat, word in words:
        if word == KONTRA_GAME:
            break
        known.bar(known.discard(seat), just(setup.called))
    # A cue bidder with no high honour may not pass until the attack has announced the ultimo.
    for seat, word in words if setup.cue_bidder is not None else ():
        if type(word) is Announce and word.bonus is ULTIMO and talk.sides.of(seat) is Side.ATTACK:
            break
        if word is PASS and seat == setup.cue_bidder:
            known.held(seat, deal.HIGH_HONOURS, 1)
            break


def _from_declarations(talk: Talk, known: Knowledge) -> None:
    ultimos = [pledge for pledge in talk.round.pledges if pledge.bonus is ULTIMO]
    had_to = {seat for pledge in ultimos for seat in (pledge.seat, *pledge.doubled_by)}
    for seat, declared in enumerate(talk.declared):
        if declared is not None:
            known.held(seat, TAROKKS, declared.trumps, declared.trumps)
        elif seat in had_to:
            known.held(seat, TAROKKS, 0, Tarokks.NYOLC.trumps - 1)


card_name: Final = Rules().card_name
