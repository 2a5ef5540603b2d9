"""Slovenian Tarok for 3 and 4 players, as pagat.com describes it."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias, final

from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot._support.checks import check_type
from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.games.slovenian import options, scoring
from tarot.games.slovenian.core import deal
from tarot.games.slovenian.core.deal import TOPICS, TarokPolicy
from tarot.games.slovenian.options import (
    PACK,
    Bid,
    Bonus,
    Carry,
    Contract,
    Kontra,
    Options,
    Pledge,
    Rounding,
    Take,
    TriBid,
    TrulaTrick,
    TrumpDiscard,
)
from tarot.games.slovenian.scoring import UNUSED_RADELC, Score, Tally, card_points, score
from tarot.messages import Message, Refusal, Voice
from tarot.tricks import PASS, Announce, Call, Discard, Double, Item, Pass, Phase, Side, Trick
from tarot.tricks import moves as play
from tarot.tricks.core.cards import KINGS, TRULL, TRUMPS_AND_FOOL, Choice, just
from tarot.tricks.core.masks import alone
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.round import Pledged
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import CallingView, NamedCards, TrickFacts, TrickRules, TrickState, TrickView
from tarot.tricks.moves import Vocabulary
from tarot.tricks.names import ROMAN
from tarot.tricks.narration import call_row, contract_row, pledge_rows, taken_row, tricks_won
from tarot.tricks.scoring import pledges_of
from tarot.tricks.types import CALLS, DISCARDS

__all__ = [
    "PACK", "PASS", "Announce", "Bonus", "Call", "Carry", "Contract", "Discard", "Double", "Item",
    "Kontra", "Move", "Options", "Pass", "Phase", "Pledge", "Rounding", "Rules", "Score", "Side",
    "State", "Take", "Tally", "TriBid", "Trick", "TrulaTrick", "TrumpDiscard", "View", "card_name",
    "card_points", "discardable", "legal_bids", "playable", "score", "trick_winner",
]  # fmt: skip

Move: TypeAlias = Pass | Contract | Call | Take | Discard | Announce | Double | Card

_MOST_PLAYERS: Final = 4


def legal_bids(
    said: Sequence[Bid], rules: Options, *, compulsory_klop: bool = False
) -> tuple[Bid, ...]:
    """Return what the next seat may say, after the bids and passes *said* so far.

    With four players, the seat after forehand speaks first.
    Here forehand may hold the dealer's valat:

    >>> legal_bids([PASS, Contract.DVA, Contract.VALAT], Rules(players=4))
    (Pass.PASS, Contract.VALAT)
    """
    check_type("rules", rules, Options)
    first = options.open_auction(rules, bool(compulsory_klop))
    return play.next_bids(
        said, lambda bids: functools.reduce(options.Auction.after, bids, first).legal()
    )


def discardable(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return the cards of *hand* that may be discarded next: never a king or one of the trula.

    >>> discardable(CardSet.parse("EX T5 HK H2"), Rules())
    CardSet.parse('T5 H2')
    """
    check_type("rules", rules, Options)
    choice = Choice(PACK.check(hand))
    deal.bar_discards(choice, rules)
    return choice.left


def playable(
    hand: Iterable[Card],
    trick: Sequence[Card],
    contract: Contract,
    *,
    ultimo: Iterable[Card] = (),
    rules: Options | None = None,
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. In klop and the beggars, beat the best card if you can, and keep the
    Pagat. The cards announced for *ultimo* must be kept too, while another card is legal.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_20], Contract.KLOP)
    CardSet.parse('T3 T15')
    """
    return play.playable(_policy(contract, rules, ultimo), PACK, _MOST_PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card], contract: Contract, *, rules: Options | None = None) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.EXCUSE, Card.TRUMP_1], Contract.TRI)
    2
    """
    return play.trick_winner(_policy(contract, rules, ()), PACK, _MOST_PLAYERS, trick)


def _policy(contract: Contract, rules: Options | None, ultimo: Iterable[Card]) -> TarokPolicy:
    check_type("contract", contract, Contract)
    check_type("rules", rules := Options() if rules is None else rules, Options)
    return TarokPolicy(contract, rules.trula_trick, PACK.check(ultimo))


@functools.lru_cache(maxsize=32)
def _all_moves(rules: Options) -> tuple[Move, ...]:
    """Return every move under *rules*, in the order of a deal."""
    words: list[Move] = []
    if rules.announcements:
        announced = options.bonuses(Contract.TRI, rules.players)
        words += [TOPICS[bonus].announce for bonus in announced]
        words += [word for bonus in (Bonus.IGRA, *announced) for word in TOPICS[bonus].doubles]
    return (
        PASS,
        *rules.contracts,
        *(CALLS[king] for king in KINGS if rules.players == 4),
        *options.TAKES,
        *(DISCARDS[card] for card in PACK.cards - KINGS - TRULL),
        *words,
        *PACK.cards,
    )


_VOCABULARY: Final = Vocabulary[Move](
    "Slovenian Tarok",
    lambda: _all_moves(Options()),
    "a card of the 54 (HK, T21, EX), pass, a contract such as dva, call HK, take 1, discard H2, "
    "announce trula or kontra igra",
)


@final
class View(CallingView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = TrickView._keys(
        carry=Carry,
        contract=Contract | None,
        taker=int | None,
        called=Card | None,
        suspects=tuple[int | None, ...],
        pledges=tuple[Pledge, ...],
        tally=Tally | None,
    )
    _DERIVED = (*TrickView._DERIVED, "partner")

    _position: Sight[deal.Setup]

    @property
    def carry(self) -> Carry:
        """What the deal before left to this one."""
        return self._position.setup.carry

    @lazy
    def pledges(self) -> tuple[Pledge, ...]:
        """The game and the announced bonuses, with their doubles."""
        return pledges_of(Pledge, self._position.setup.pledges())

    @property
    def _packet_size(self) -> int:
        return (self.contract and self.contract.exchange) or options.TALON_SIZE

    def _policy(self) -> PlayPolicy:
        ultimo = deal.held_back(
            [Pledged(each.bonus, each.seat) for each in self.pledges], self.called
        )
        return TarokPolicy(self.contract or Contract.TRI, self.rules.trula_trick, ultimo)

    def _ultimos(self) -> CardSet:
        return just(Card.TRUMP_1) | just(self.called)

    def _against_card(self, card: Card) -> Refusal:
        contract, trick = self._position.setup.played_for(), self.trick
        if contract not in options.NEGATIVE:
            sentence = "you must keep a card announced for the last trick while you can"
            return Refusal("must-keep-ultimo", sentence)
        if options.SKIS in trick and options.MOND in trick and card is not options.PAGAT:
            return Refusal("must-play-pagat", "you must take the Škis and the Mond with the Pagat")
        if card is options.PAGAT:
            sentence = "in {contract} the Pagat is played only when nothing else may"
            return Refusal("must-keep-pagat", sentence, contract=contract)
        best = trick[trick_winner(trick, contract)]
        sentence = "in {contract} you must beat {best} if you can"
        return Refusal("must-beat", sentence, contract=contract, best=best)

    def _learn(self, known: Knowledge) -> None:
        if (taker := self.taker) is None:
            return
        known.bar(known.discard(taker), TRUMPS_AND_FOOL | KINGS)
        last_resort = self.rules.trump_discard is TrumpDiscard.LAST_RESORT
        if last_resort and self.discards[taker] & TRUMPS_AND_FOOL:
            known.bar(taker, SUIT_CARDS - KINGS)
        holders = (taker if seat is None else seat for seat in self.suspects)
        known.confine(just(self.called), *holders)
        for pledge in self.pledges:
            known.confine(just(deal.ultimo_card(pledge.bonus, self.called)), pledge.seat)

    def _result(self) -> str:
        if self.void:
            return Message("no trump")
        return Message("klop") if self.taker is None else super()._result()

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        yield from call_row(self.called, self.suspects, say)
        if self.phase is Phase.TALON:
            size = self._packet_size
            for packet, first in enumerate(range(0, options.TALON_SIZE, size), 1):
                cards = filter(None, self.talon[first : first + size])
                yield say("Packet {packet}", packet=packet), say.cards(cards)
        yield from taken_row(self, say)
        said = [each for each in self.pledges if each.bonus is not Bonus.IGRA or each.doubled_by]
        yield from pledge_rows(said, Kontra, say)
        yield from tricks_won(self, say)

    def _label(self, move: object, say: Voice) -> str:
        if isinstance(move, Take) and move in self.legal_moves():
            cards = self.talon[(move.packet - 1) * self._packet_size :][: self._packet_size]
            return say("Take {cards}", cards=say.cards(filter(None, cards)))
        return super()._label(move, say)


@final
class State(TrickState[Move, "Rules", View, Carry, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """The game and the announced bonuses, with their doubles."""
        return pledges_of(Pledge, self._position.setup.pledges())

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """What each seat has to count so far: its tricks, its discard, and talon cards it won."""
        return tuple(
            deal.pile_of(self._position, alone(seat)) for seat in range(self.rules.players)
        )

    @property
    def carry_out(self) -> Carry | None:
        """What this deal leaves to the next, even if it is void; ``None`` until the end."""
        if self.turn is not None:
            return None
        return scoring.carry_after(self.carry_in, self.score, self.rules)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        contract, stock = self.contract, self.deal.stock
        if self.void:
            yield from (c for hand in self.hands if not hand & TRUMPS_AND_FOOL for c in hand)
        elif self.turn is None:
            yield from self.deal.cards
        elif contract is Contract.KLOP:
            yield from stock[: len(self.tricks)]
        elif contract is Contract.ODPRTI_BERAC and self.tricks:
            yield from self.hands[self.taker or 0]
        elif contract is not None and contract.exchange and self.phase is not Phase.CALL:
            yield from (*stock, *self.discards[self.taker or 0] & TRUMPS_AND_FOOL)


_PRESETS: Final[dict[str, dict[str, object]]] = {
    "pagat": {},
    "no-announcements": {
        "announcements": False,
        "radelci": False,
        "compulsory_klop": False,
        "colour_raise": False,
        "tri_bid": TriBid.FOREHAND,
        "trump_discard": TrumpDiscard.LAST_RESORT,
        "rounding": Rounding.NEVER,
        "mond_penalty": 20,
        "forehand_first": False,
        "talon_bonuses": False,
        "kontra_on_valat": False,
    },
    "zveza": {
        "compulsory_klop": False,
        "colour_raise": False,
        "tri_bid": TriBid.FOREHAND,
        "rounding": Rounding.NEVER,
        "mond_penalty": 21,
        "forehand_first": False,
        "talon_bonuses": False,
    },
    "tarok-net": {
        "compulsory_klop": False,
        "trump_discard": TrumpDiscard.LAST_RESORT,
        "rounding": Rounding.NEVER,
        "mond_penalty": 21,
        "kontra_on_valat": False,
    },
    "pwinckles": {
        "radelci": False,
        "compulsory_klop": False,
        "colour_raise": False,
        "mond_penalty": 20,
        "talon_bonuses": False,
        "kontra_on_valat": False,
        "trula_trick": TrulaTrick.IN_ORDER,
    },
}


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, Carry]):
    """Slovenian Tarok at one table.

    >>> Rules.preset("no-announcements", players=3).deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="slovenian-{players}",
        state=State,
        game=deal.Slovenian,
        tally=Tally,
        score=scoring.score_of,
        moves=_all_moves,
        vocabulary=_VOCABULARY,
        words=options.GAME_WORDS,
        presets=_PRESETS,
        names=options.NAMES,
        printing=ROMAN,
        contracts=tuple(Contract),
        calls=True,
    )

    @property
    def first_carry(self) -> Carry:
        """What the first deal of a match starts with: a clean sheet."""
        return scoring.clean_sheet(self.players)

    def settlement(self, carry: Carry) -> tuple[int, ...]:
        """Return what to add to each seat's total when a match ends: -100 for each radelc left.

        >>> Rules(players=3).settlement(Carry(radelci=(2, 0, 1), totals=(40, -15, 90)))
        (-200, 0, -100)
        """
        return tuple(UNUSED_RADELC * count for count in self._carry(carry).radelci)

    def _carry(self, carry: Carry | None) -> Carry:
        checked = super()._carry(carry)
        if carry is not None:
            scoring.check_under(checked, self)
        return checked


card_name: Final = Rules().card_name
