"""Troggu, the game of the Valais for three to eight. Its payments are the project's own."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias, cast, final

import attrs

from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot._support.checks import check_fields, check_type, require
from tarot.cards import Card, CardSet
from tarot.games.troggu import core, options
from tarot.games.troggu.core import BIDS, CALLABLE, FORCING, PACK_POINTS, POLICY, Bid, FoolPolicy
from tarot.games.troggu.options import (
    ALONE,
    PACK,
    Alone,
    Contract,
    MisereLead,
    MisereLoser,
    Options,
    Tie,
)
from tarot.messages import Refusal, Voice
from tarot.tricks import PASS, Call, Discard, Item, Pass, Phase, Side, Trick, moves
from tarot.tricks.core.cards import KINGS, TRULL, TRUMPS_AND_FOOL, Choice
from tarot.tricks.core.masks import NOBODY, all_but, among
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import CallingView, NamedCards, TrickFacts, TrickRules, TrickState
from tarot.tricks.names import SWISS
from tarot.tricks.narration import call_row, contract_row, tricks_won
from tarot.tricks.scoring import (
    Itemised,
    check_attack,
    check_counted_by,
    count_of,
    ensure,
    ensure_range,
)
from tarot.tricks.types import CALLS, DISCARDS

__all__ = [
    "ALONE", "PACK", "PASS", "Alone", "Call", "Contract", "Discard", "Item", "MisereLead",
    "MisereLoser", "Move", "Options", "Pass", "Phase", "Rules", "Score", "Side", "State", "Tally",
    "Tie", "Trick", "View", "callable_cards", "card_name", "card_points", "discardable",
    "legal_bids", "playable", "score", "trick_winner",
]  # fmt: skip

Move: TypeAlias = Bid | Alone | Call | Discard | Card

_MOST_PLAYERS: Final = 8
_WITHHELD: Final = FoolPolicy(all_but(NOBODY, _MOST_PLAYERS))
_CALLS: Final = (ALONE, *(CALLS[card] for card in CALLABLE))
_WITH_CARDS: Final = (*(DISCARDS[card] for card in PACK.cards - TRULL), *PACK.cards)


def legal_bids(said: Sequence[Bid], rules: Options) -> tuple[Bid, ...]:
    """Return what the next seat may say, after the bids and passes *said* so far.

    >>> legal_bids([Contract.TAPP], Options())
    (Pass.PASS, Contract.SOLO)
    """
    check_type("rules", rules, Options)
    return moves.next_bids(said, lambda bids: core.bids_after(bids, rules.players))


def callable_cards(hand: Iterable[Card]) -> CardSet:
    """Return the one card that *hand* may call: the highest trump from the 20 down that it lacks.

    >>> callable_cards(CardSet.parse("T21 T20 T18"))
    CardSet.parse('T19')
    """
    return core.due_call(PACK.check(hand))


def discardable(hand: Iterable[Card], rules: Options, *, discarded: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the Tappist's *hand* that may join those already *discarded*.

    No card worth 5 may be discarded, except all four kings together.

    >>> discardable(CardSet.parse("EX T5 HK HQ"), Options())
    CardSet.parse('T5 HQ')
    """
    check_type("rules", rules, Options)
    choice, gone = Choice(cards := PACK.check(hand)), PACK.check(discarded)
    core.bar_discards(choice, cards, gone, rules.tapp_size)
    return choice.left if len(gone) < rules.tapp_size else CardSet()


def playable(hand: Iterable[Card], trick: Sequence[Card], *, withheld: bool = False) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. A player whose only trump is the Fool may play any card instead.
    The Fool is then *withheld*: it is no longer a trump, and is kept for the last trick.

    >>> playable(CardSet.parse("EX H2 S7"), [Card.TRUMP_9])
    CardSet.parse('EX S7 H2')
    >>> playable(CardSet.parse("EX S7"), [Card.TRUMP_9], withheld=True)
    CardSet.parse('S7')
    """
    cards = moves.check_hand(PACK, hand, trick, _MOST_PLAYERS)
    if withheld and Card.EXCUSE in cards:
        require(len(cards & TRUMPS_AND_FOOL) == 1, "a hand with another trump withholds no Fool")
    return moves.playable(_WITHHELD if withheld else POLICY, PACK, _MOST_PLAYERS, cards, trick)


def trick_winner(trick: Sequence[Card], *, withheld: bool = False) -> int:
    """Return the index of the card that is winning *trick*. A *withheld* Fool never wins.

    >>> trick = [Card.EXCUSE, Card.TWO_OF_HEARTS, Card.ACE_OF_HEARTS]
    >>> trick_winner(trick), trick_winner(trick, withheld=True)
    (0, 2)
    """
    return moves.trick_winner(_WITHHELD if withheld else POLICY, PACK, _MOST_PLAYERS, trick)


def card_points(cards: Iterable[Card]) -> int:
    """Add up the values of *cards*. The pack has 114, and 58 win.

    >>> card_points(CardSet.parse("EX T21 HK SQ DN CJ T9 H6"))
    26
    """
    return PACK.count(cards)


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted: a *taker* and his side's *points*, or in Misère the *piles*."""

    contract: Contract
    taker: int | None = None
    """The taker's seat; ``None`` in Misère."""
    partner: int | None = None
    """The seat that held the called card; ``None`` if the taker was alone."""
    points: int | None = None
    """The attack's card points, with the Tapp or the discard."""
    trickless: bool = False
    """Whether the side that lost won no trick."""
    piles: tuple[int, ...] | None = None
    """In Misère, each seat's points. The Tapp counts for nobody."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        misere = self.contract is Contract.MISERE
        counts = {"points": self.points, "piles": self.piles}
        check_counted_by(self.contract, "piles" if misere else "points", counts)
        ensure(misere == (self.taker is None), "every contract has a taker, except misere")
        ensure(not (misere and self.trickless), "trickless is for a tapp or a solo")
        if self.partner is not None:
            ensure(self.contract is Contract.TAPP, "only a tapp is played with a partner")
            ensure(self.partner != self.taker, "a taker who is alone has partner=None")
        ensure_range("points", self.points, PACK_POINTS)
        for pile in self.piles or ():
            ensure_range("a pile", pile, PACK_POINTS)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero. It has one item, whose *factor* is the multiplier."""

    _WORDS = options.GAME_WORDS

    made: bool | None
    """Whether the attack has 58 points or more; ``None`` in Misère."""


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> tally = Tally(contract=Contract.TAPP, taker=0, partner=3, points=70)
    >>> score(tally, Options(players=7)).scores
    (4, -1, -1, 1, -1, -1, -1)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    check_attack(tally.taker, tally.partner, seats := rules.players)
    if tally.partner is not None:
        ensure(rules.has_call, "a partner is called only with seven or eight players")
    if tally.piles is not None:
        ensure(
            len(tally.piles) == seats,
            "piles must be {seats} counts, one for each seat",
            seats=seats,
        )
        ensure_range("the sum of the piles", sum(tally.piles), PACK_POINTS - rules.tapp_size)
    return _itemised(count_of(tally, core.Count()), rules)


def _itemised(count: core.Count, rules: Options) -> Score:
    return Score._of(
        count, rules, made=None if count.points is None else count.points >= core.TARGET
    )


@final
class View(CallingView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = CallingView._keys(contract=Contract | None, forced_by=Card | None, tally=Tally | None)

    _position: Sight[core.Setup]

    @lazy
    def forced_by(self) -> Card | None:
        """If seven or eight all passed, the card whose holder had to play: the Fool, or the 1."""
        return self._position.setup.forced_by

    @property
    def withheld(self) -> bool:
        """Whether this seat holds the Fool and has withheld it."""
        if self.seat is None or Card.EXCUSE not in self.hand:
            return False
        return among(self.seat, cast("FoolPolicy", self._progress().policy).failed)

    def _policy(self) -> PlayPolicy:
        return POLICY

    def _wants_tricks(self) -> bool:
        return self.contract is not Contract.MISERE

    def _against_play(self, card: Card) -> Refusal:
        if card is Card.EXCUSE and self.withheld:
            sentence = "you have withheld the Bättler: it waits for the last trick"
            return Refusal("must-keep-fool", sentence)
        return super()._against_play(card)

    def _learn(self, known: Knowledge) -> None:
        # If neither the Fool nor the 1 forced anyone to play, both lie in the Tapp.
        if self.contract is Contract.MISERE and self.rules.has_call:
            known.confine(CardSet(FORCING), known.talon)
        if (taker := self.taker) is None or self.contract is not Contract.TAPP:
            return
        if self.forced_by is not None:
            known.dealt(taker, CardSet([self.forced_by]))
            in_tapp = CardSet(FORCING[: FORCING.index(self.forced_by)])
            known.confine(in_tapp, taker if taker in self.drawn_by else known.talon)
        self._learn_call(known, CALLABLE)
        known.bar(known.discard(taker), TRULL)
        if (self.played | self.hand) & KINGS:
            known.bar(known.discard(taker), KINGS)

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        if self.forced_by is not None:
            yield say("Forced"), say("all passed, and the taker has {card}", card=self.forced_by)
        yield from call_row(self.called, self.suspects, say)
        if self.withheld:
            yield say("Withheld"), say.name(Card.EXCUSE)
        yield from tricks_won(self, say)


@final
class State(TrickState[Move, "Rules", View, None, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        if self.turn is None:
            yield from self.deal.cards
        bids = [move for _, move in self.history if isinstance(move, Contract)]
        if self.rules.has_call and self.contract is not None and not bids:
            yield from FORCING[: 1 + (FORCING[0] in self.deal.stock)]
        if self.contract is Contract.TAPP and seat == self.taker and self.phase is not Phase.CALL:
            yield from self.deal.stock


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, None]):
    """Troggu at one table.

    >>> Rules(players=7).name, Rules(players=7).tapp_size
    ('troggu-7', 6)
    """

    _FACTS = TrickFacts(
        name="troggu-{players}",
        state=State,
        game=core.Troggu,
        tally=Tally,
        score=_itemised,
        moves=lambda rules: (*BIDS, *(_CALLS if rules.has_call else ()), *_WITH_CARDS),
        vocabulary=moves.Vocabulary(
            "Troggu",
            lambda: (*BIDS, *_CALLS, *_WITH_CARDS),
            "a card of the 62 (HK, T21, EX), pass, tapp, solo, alone, call T20 or discard H2",
        ),
        words=options.GAME_WORDS,
        presets={"house": {}},
        names=options.NAMES,
        printing=SWISS,
        contracts=tuple(Contract),
        calls=True,
    )


card_name: Final = Rules().card_name
