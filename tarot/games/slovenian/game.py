"""Slovenian Tarok in play: its views, states and rules."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any, Final, TypeAlias, final

from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.games.slovenian import scoring
from tarot.games.slovenian.core.announcing import PASS, WORDS, held_back, ultimo_card
from tarot.games.slovenian.core.deal import Setup, Slovenian, pile_of
from tarot.games.slovenian.core.policy import TarokPolicy
from tarot.games.slovenian.options import (
    GAME_WORDS,
    MOND,
    NAMES,
    NEGATIVE,
    PACK,
    PAGAT,
    SKIS,
    TAKES,
    TALON_SIZE,
    Bonus,
    Contract,
    Kontra,
    Options,
    Pledge,
    Rounding,
    Take,
    TriBid,
    TrulaTrick,
    TrumpDiscard,
    bonuses,
)
from tarot.games.slovenian.scoring import UNUSED_RADELC, Carry, Score, Tally
from tarot.messages import Message, Refusal, Voice
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.cards import KINGS, NOTHING, TRULL, TRUMPS_AND_FOOL, just
from tarot.tricks.core.masks import alone
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.round import Pledged
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.game import NamedCards, TrickFacts, TrickRulesBase, TrickStateBase, TrickViewBase
from tarot.tricks.moves import Vocabulary, trick_winner
from tarot.tricks.names import ROMAN
from tarot.tricks.narration import call_row, contract_row, pledge_rows, taken_row, tricks_won
from tarot.tricks.scoring import pledges_of
from tarot.tricks.types import CALLS, DISCARDS, Call, Discard, Pass, Phase

Move: TypeAlias = Pass | Contract | Call | Take | Discard | Announce | Double | Card


@functools.lru_cache(maxsize=32)
def _all_moves(rules: Options) -> tuple[Move, ...]:
    """Return every move under *rules*, in the order of a deal."""
    words: list[Move] = []
    if rules.announcements:
        announced = bonuses(Contract.TRI, rules.players)
        words += [WORDS[bonus].announce for bonus in announced]
        words += [word for bonus in (Bonus.IGRA, *announced) for word in WORDS[bonus].doubles]
    return (
        PASS,
        *rules.contracts,
        *(CALLS[king] for king in KINGS if rules.players == 4),
        *TAKES,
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


def _against_card(card: Card, trick: Sequence[Card], contract: Contract) -> Refusal:
    """Return the rule against a *card* that does not revoke, and yet may not be played."""
    if contract not in NEGATIVE:
        return Refusal(
            "must-keep-ultimo", "a card announced for the last trick is kept as long as it can be"
        )
    if SKIS in trick and MOND in trick and card is not PAGAT:
        return Refusal("must-play-pagat", "you must take the Škis and the Mond with the Pagat")
    if card is PAGAT:
        sentence = "in {contract} the Pagat is played only when nothing else may"
        return Refusal("must-keep-pagat", sentence, contract=contract)
    best = trick[trick_winner(TarokPolicy(contract, TrulaTrick.ANY_ORDER, NOTHING), PACK, 4, trick)]
    sentence = "in {contract} you must beat {best} if you can"
    return Refusal("must-beat", sentence, contract=contract, best=best)


@final
class View(TrickViewBase["Rules", Move, "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _STORED = TrickViewBase._keys(
        carry=Carry,
        contract=Contract | None,
        taker=int | None,
        called=Card | None,
        suspects=tuple[int | None, ...],
        pledges=tuple[Pledge, ...],
        tally=Tally | None,
    )
    _DERIVED = (*TrickViewBase._DERIVED, "partner")

    _position: Sight[Setup]

    @property
    def carry(self) -> Carry:
        """What the deal before left to this one."""
        carry: Carry = self._position.setup.carry
        return carry

    @lazy
    def suspects(self) -> tuple[int | None, ...]:
        """The seats that may be the partner, with ``None`` if the taker may be alone.

        It goes by this seat's hand, the talon, what was said and the fall of the king. It is empty
        until there is a taker.
        """
        return self.rules._game.suspects(self._position)

    @lazy
    def pledges(self) -> tuple[Pledge, ...]:
        """The game and the announced bonuses, with their doubles."""
        return pledges_of(Pledge, self._position.setup.pledges())

    @property
    def _packet_size(self) -> int:
        return (self.contract and self.contract.exchange) or TALON_SIZE

    def _policy(self) -> PlayPolicy:
        ultimo = held_back([Pledged(each.bonus, each.seat) for each in self.pledges], self.called)
        return TarokPolicy(self.contract or Contract.TRI, self.rules.trula_trick, ultimo)

    def _ultimos(self) -> CardSet:
        return just(Card.TRUMP_1) | just(self.called)

    def _against_card(self, card: Card) -> Refusal:
        return _against_card(card, self.trick, self._position.setup.played_for())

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
            known.confine(just(ultimo_card(pledge.bonus, self.called)), pledge.seat)

    def _result(self) -> str:
        if self.void:
            return Message("no trump")
        return Message("klop") if self.taker is None else super()._result()

    def _rows(self, say: Voice) -> Iterator[Row]:
        yield from contract_row(self.contract, self.taker, say)
        yield from call_row(self.called, self.suspects, say)
        if self.phase is Phase.TALON:
            size = self._packet_size
            for packet, first in enumerate(range(0, TALON_SIZE, size), 1):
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
class State(TrickStateBase["Rules", Move, View, Carry, Contract, Tally, Score]):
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
        return tuple(pile_of(self._position, alone(seat)) for seat in range(self.rules.players))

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


_PRESETS: Final[dict[str, dict[str, Any]]] = {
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
class Rules(Options, NamedCards, TrickRulesBase[Move, State, View, Carry]):
    """Slovenian Tarok at one table.

    >>> Rules.preset("no-announcements", players=3).deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="slovenian-{players}",
        state=State,
        game=Slovenian,
        tally=Tally,
        score=scoring.score_of,
        moves=_all_moves,
        vocabulary=_VOCABULARY,
        words=GAME_WORDS,
        presets=_PRESETS,
        names=NAMES,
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
