"""Königrufen, under the Upper Austrian tournament rules of April 2023."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias, cast, final

from tarot._engine.base import lazy
from tarot._engine.layout import Row
from tarot._support.checks import check_type
from tarot.cards import Card, CardSet
from tarot.cards.core import card_set
from tarot.errors import InvalidValueError
from tarot.games.koenigrufen import options, scoring
from tarot.games.koenigrufen.core import deal
from tarot.games.koenigrufen.core.deal import REDOUBLES, TOPICS, Setup, announced_cards
from tarot.games.koenigrufen.core.policy import PLANS, Duties, due_trick
from tarot.games.koenigrufen.core.scoring import Count, Money
from tarot.games.koenigrufen.options import (
    BIRD_OF,
    BIRDS,
    FOURTH_KING,
    HALF,
    PACK,
    PLAYERS,
    TRICKS,
    Auction,
    Bid,
    Bonus,
    Carry,
    Contract,
    Forehand,
    FourthKing,
    Kontra,
    Options,
    Pledge,
    Redouble,
    Talon,
    Tariff,
)
from tarot.games.koenigrufen.scoring import Score, Tally, card_thirds, score
from tarot.messages import Message, Refusal, Voice
from tarot.tricks import PASS, Announce, Call, Discard, Double, Item, Pass, Phase, Side, Trick
from tarot.tricks import moves as play
from tarot.tricks.core.cards import ALL_CARDS, KINGS, TRUMPS_AND_FOOL, Choice, just
from tarot.tricks.core.masks import whole_suit
from tarot.tricks.core.partners import ALONE
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.game import CallingView, NamedCards, TrickFacts, TrickRules, TrickState, TrickView
from tarot.tricks.moves import Vocabulary, against_negative, progress
from tarot.tricks.names import ROMAN
from tarot.tricks.narration import contract_row, pledge_rows, taken_row, tricks_won
from tarot.tricks.scoring import pledges_of
from tarot.tricks.types import CALLS, DISCARDS
from tarot.words import Teller

__all__ = [
    "BIRDS", "FOURTH_KING", "PACK", "PASS", "Announce", "Bonus", "Call", "Carry", "Contract",
    "Discard", "Double", "Forehand", "FourthKing", "Item", "Kontra", "Move", "Options", "Pass",
    "Phase", "Pledge", "Redouble", "Rules", "Score", "Side", "State", "Tally", "Talon", "Tariff",
    "Trick", "View", "callable_cards", "can_declare", "card_name", "card_thirds", "discardable",
    "legal_bids", "playable", "score", "trick_winner",
]  # fmt: skip

Move: TypeAlias = Bid | Call | FourthKing | Talon | Discard | Announce | Double | Redouble | Card


def can_declare(hand: Iterable[Card], contract: Contract) -> bool:
    """Say whether *hand* may bid or hold *contract*.

    A call needs a king to be missing, and a Besserrufer needs a bird.
    """
    cards = PACK.check(hand)
    return options.against_declaring(_checked(contract), cards) is None


def legal_bids(
    hand: Iterable[Card], highest: Contract | None = None, *, passes: int | None = None
) -> tuple[Contract, ...]:
    """Return the contracts that *hand* may bid over *highest*.

    For forehand's turn while nothing is bid, give the number of *passes*: 0 when he opens, and 3
    when he has said "Vorhand" and the others have passed.

    >>> legal_bids(CardSet.parse("T1 HK"), Contract.PICCOLO_OUVERT)
    (Contract.BETTEL_OUVERT, Contract.SOLODREIER)
    """
    cards = PACK.check(hand)
    if passes is not None and (highest is not None or passes not in (0, PLAYERS - 1)):
        raise InvalidValueError("passes is for forehand while nothing is bid, and is 0 or 3")
    if highest is not None:
        auction = Auction(turn=1, highest=_checked(highest))
    else:
        auction = Auction(turn=int(passes is None), passed=frozenset(range(1, 1 + (passes or 0))))
    return tuple(bid for bid in Contract if auction.objection(bid, cards) is None)


def callable_cards(hand: Iterable[Card]) -> CardSet:
    """Return the kings that *hand* may call. With three kings, it may also call "the fourth"."""
    choice = Choice(ALL_CARDS)
    deal.bar_calls(choice, PACK.check(hand))
    return choice.left


def discardable(hand: Iterable[Card], contract: Contract, *, drawn: Iterable[Card] = ()) -> CardSet:
    """Return the cards of *hand* that may go next into the discard.

    A Besserrufer has to keep a bird that was not *drawn* from the talon.

    >>> discardable(CardSet.parse("EX T5 HK H2"), Contract.DREIER)
    CardSet.parse('H2')
    >>> discardable(CardSet.parse("EX T5 HK H2"), Contract.FARBENDREIER)
    CardSet.parse('T5')
    """
    cards, talon = PACK.check(hand), PACK.check(drawn)
    if not _checked(contract).draws:
        raise InvalidValueError(f"a {contract} has no discard")
    choice = Choice(cards)
    deal.bar_discards(choice, cards - talon, PLANS[contract])
    return choice.left


def playable(
    hand: Iterable[Card],
    trick: Sequence[Card],
    contract: Contract = Contract.RUFER,
    *,
    announced: Iterable[Card] = (),
    gone: Iterable[Card] = (),
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    *announced* are the birds and the king that this player has announced. The size of the hand
    then tells which trick this is, and *gone* are the cards that he knows to be out of play.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_9], Contract.BETTEL)
    CardSet.parse('T15')
    >>> playable(CardSet.parse("T2 T15"), [Card.TRUMP_9], announced=[Card.TRUMP_2])
    CardSet.parse('T2')
    """
    cards, promised = play.check_hand(PACK, hand, trick, PLAYERS), PACK.check(announced)
    if promised and (_checked(contract).negative or contract.colour):
        raise InvalidValueError(f"no card can be announced in a {contract}")
    if others := promised - BIRDS - (KINGS if _checked(contract).calls else CardSet()):
        raise InvalidValueError(f"only birds and a called king can be announced, not {others}")
    following = play.playable(PLANS[contract].policy, PACK, PLAYERS, cards, trick)
    live = PACK.cards - cards - CardSet(trick) - PACK.check(gone)
    duties = Duties(promised)
    so_far = play.progress(duties, PLAYERS, trick, TRICKS - len(cards))
    return card_set(duties.restrict(following._masks, live._masks, so_far))


def trick_winner(trick: Sequence[Card], contract: Contract = Contract.RUFER) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.FOUR_OF_HEARTS, Card.EXCUSE, Card.ACE_OF_HEARTS], Contract.FARBENSOLO)
    2
    """
    return play.trick_winner(PLANS[_checked(contract)].policy, PACK, PLAYERS, trick)


def _checked(contract: Contract) -> Contract:
    check_type("contract", contract, Contract)
    return contract


_ALL_MOVES: Final[tuple[Move, ...]] = (
    *options.BIDS,
    *(CALLS[king] for king in KINGS),
    FOURTH_KING,
    *Talon,
    *(DISCARDS[card] for card in PACK.cards - deal.NEVER_DISCARDED),
    *(topic.announce for topic in TOPICS[1:]),
    *(double for topic in TOPICS for double in topic.doubles),
    *REDOUBLES,
    *PACK.cards,
)

_VOCABULARY: Final = Vocabulary[Move](
    "Königrufen",
    lambda: _ALL_MOVES,
    "a card (HK, T21, EX), pass, vorhand, dreier, call HK, take first half, discard H2, "
    "announce pagat or kontra game",
)


@final
class View(CallingView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen.

    In Trischaken, :attr:`taker` is forehand. If the taker calls "the fourth king",
    :attr:`called` is ``None`` until this seat has seen that king or the other three.
    """

    _STORED = TrickView._keys(
        contract=Contract | None,
        taker=int | None,
        called=Card | None,
        suspects=tuple[int | None, ...],
        pledges=tuple[Pledge, ...],
        tally=Tally | None,
        carry=Carry | None,
    )
    _OPTIONAL = ("carry",)
    _DERIVED = (*TrickView._DERIVED, "highest_bid", "partner")

    _position: Sight[Setup]

    @lazy
    def pledges(self) -> tuple[Pledge, ...]:
        """What has been announced and doubled."""
        return pledges_of(Pledge, self._position.setup.said())

    @property
    def carry(self) -> Carry | None:
        """What the deal before left to this one, at a table with doubled rounds."""
        return self._position.setup.carry

    @property
    def highest_bid(self) -> Contract | None:
        """The highest bid so far."""
        return next((move for _, move in self.history[::-1] if isinstance(move, Contract)), None)

    @property
    def _packet_size(self) -> int:
        return HALF

    def _policy(self) -> PlayPolicy:
        return PLANS[self.contract or Contract.RUFER].policy

    def _duties(self) -> PlayPolicy:
        return Duties(announced) if (announced := self._announced()) else self._policy()

    def _announced(self) -> CardSet:
        return announced_cards([pledge.bonus for pledge in self.pledges], self.called)

    def _ultimos(self) -> CardSet:
        return BIRDS | just(self.called)

    def _against_card(self, card: Card) -> Refusal:
        contract, trick = self._position.setup.played_for(), self._progress()
        if contract.colour:
            sentence = "in a colour game you may lead a trump only with no suit card left"
            return Refusal("must-lead-suit", sentence)
        if contract.negative:
            return against_negative(card, self.hand)
        duties = Duties(self._announced())
        cards = duties.playable(self.hand._masks, trick)
        if due := card_set(duties.timed(cards, trick.number, trick.number)):
            sentence = "you have announced {cards} for this trick"
            return Refusal("must-play-announced", sentence, cards=due)
        if card not in card_set(duties.in_order(cards, trick.number)):
            sentence = "you must play the highest of your announced birds"
            return Refusal("highest-bird-first", sentence)
        sentence = "you may not win a trick with an announced card before its time"
        return Refusal("cannot-win-early", sentence)

    def _learn(self, known: Knowledge) -> None:
        _learn(self, known)

    def _result(self) -> str:
        if self.tally is not None and self.tally.given_up:
            return Message("{contract} given up", contract=self.contract)
        return super()._result()

    def _rows(self, say: Voice) -> Iterator[Row]:
        if self.contract is None or self.taker is None:
            return
        yield from contract_row(self.contract, self.taker, say)
        if self.contract.calls and self.phase is not Phase.CALL:
            yield say("Called"), ", ".join(self._call_words(say))
        if self.phase is Phase.TALON:
            yield say("1st half"), say.cards(filter(None, self.talon[:HALF]))
            yield say("2nd half"), say.cards(filter(None, self.talon[HALF:]))
        elif self.contract.draws == HALF:
            yield from taken_row(self, say)
        yield from pledge_rows(self.pledges, Kontra, say)
        yield from tricks_won(self, say)

    def _label(self, move: object, say: Voice) -> str:
        if move in (Talon.FIRST_HALF, Talon.SECOND_HALF) and self.phase is Phase.TALON:
            half = self.talon[:HALF] if move is Talon.FIRST_HALF else self.talon[HALF:]
            return say("Take {cards}", cards=say.cards(filter(None, half)))
        return super()._label(move, say)

    def _tell_money(self, teller: Teller) -> list[int] | None:
        if (score := self.score) is None or not any(each.doubled_by for each in self.pledges):
            return None
        teller.fact("Doubles change the money, and not the score.")
        sheet = Sheet(len(score.money), False, teller)
        Money(cast("Count", self._position.count)).pay(sheet, self.rules)
        return sheet.totals

    def _call_words(self, say: Voice) -> Iterator[str]:
        if (self.taker, FOURTH_KING) in self.history:
            yield say("the fourth king")
        if self.called is not None:
            yield say.name(self.called)
        if self.partner is not None:
            yield say("partner: {player}", player=say.players[self.partner])
        elif self.suspects == ALONE:
            yield say("in the talon")


@final
class State(TrickState[Move, "Rules", View, Carry | None, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal`. It knows every card: show only a view of it."""

    __slots__ = ()
    _VIEW = View

    @property
    def called(self) -> Card | None:
        """The called king. A secret, if it was called as the fourth."""
        return deal.called_king(self._position)

    @property
    def partner(self) -> int | None:
        """The seat that was dealt the called king. A secret."""
        return deal.partner(self._position)

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """What has been announced and doubled."""
        return pledges_of(Pledge, self._position.setup.said())

    @property
    def carry_out(self) -> Carry | None:
        """What this deal leaves to the next; ``None`` until the end, or with no doubled rounds."""
        if (carry := self.carry_in) is None or self.turn is not None:
            return None
        if self.void:
            return carry
        trick = self._position.trick_with(Card.TRUMP_21)
        mond_caught = trick is not None and trick.won_by(Card.EXCUSE)
        return scoring.carry_after(carry, self.contract, mond_caught)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        if (contract := self.contract) is None or self.phase is Phase.CALL:
            return
        if self.turn is None:
            yield from self.deal.cards
        if contract.ouvert and self.tricks:
            yield from self.deal.cards - CardSet(self.deal.stock)
        if contract.draws == HALF or (contract.draws and seat == self.taker):
            yield from self.deal.stock
        discard = self.discards[self.taker or 0]
        yield from discard - TRUMPS_AND_FOOL if contract.colour else discard & TRUMPS_AND_FOOL


@final
class Rules(Options, NamedCards, TrickRules[Move, State, View, Carry | None]):
    """Königrufen under the Upper Austrian tournament rules.

    >>> Rules().deal(seed=7).phase
    Phase.AUCTION
    """

    _FACTS = TrickFacts(
        name="koenigrufen",
        state=State,
        game=deal.Koenigrufen,
        tally=Tally,
        score=scoring.score_of,
        moves=lambda rules: _ALL_MOVES,
        vocabulary=_VOCABULARY,
        words=options.GAME_WORDS,
        presets={
            "upper-austria": {},
            "tulln": {
                "doubled_rounds": True,
                "win_at_35_and_1": True,
                "redeal_without_trump": True,
            },
        },
        names=options.NAMES,
        printing=ROMAN,
        contracts=tuple(Contract),
        calls=True,
    )

    @property
    def first_carry(self) -> Carry | None:
        """A carry with no doubled deals, if the table plays doubled rounds; or else ``None``."""
        return Carry() if self.doubled_rounds else None


# What the bids, the discards and the announcements reveal of the hidden cards.


def _learn(view: View, known: Knowledge) -> None:
    """Add to *known* what *view* tells beyond following suit."""
    # Whoever bid or held a Besserrufer was dealt a bird, and has kept one if he plays it.
    birds = BIRDS - CardSet(filter(None, view.talon))
    for seat in set(_besserrufers(view)):
        if view.contract is Contract.BESSERRUFER:
            known.held(seat, birds, 1)
        else:
            known.had_one(seat, birds)
    # The history also has the announcements that lapsed when forehand held a Solodreier.
    for seat, move in view.history:
        if isinstance(move, Announce) and isinstance(move.bonus, Bonus) and move.bonus in BIRD_OF:
            known.confine(just(BIRD_OF[move.bonus]), seat)
    if view.contract is None or (taker := view.taker) is None:
        return
    _from_call(view, taker, known)
    unseen = deal.face_down(PLANS[view.contract])
    known.bar(known.discard(taker), PACK.cards - unseen)
    if view.discards[taker] - unseen:
        known.bar(taker, unseen)
    _from_duties(view, view.contract, known)


def _besserrufers(view: View) -> Iterator[int]:
    highest = None
    for seat, move in view.history:
        if isinstance(move, Contract):
            highest = move
        elif move is not Forehand.HOLD:
            continue
        if highest is Contract.BESSERRUFER:
            yield seat


def _from_call(view: View, taker: int, known: Knowledge) -> None:
    places = [known.talon if seat is None else seat for seat in view.suspects]
    fourth = (taker, FOURTH_KING) in view.history
    if (called := view.called) is not None:
        if called not in view.talon:
            known.confine(just(called), *places)
        if fourth:
            known.dealt(taker, KINGS - just(called))
    elif fourth:
        known.confine(KINGS, taker, *places)
        known.held(taker, KINGS, len(KINGS) - 1, len(KINGS) - 1)


def _from_duties(view: View, contract: Contract, known: Knowledge) -> None:
    """Whoever won a trick too early with an announced card had no free card to play."""
    if not (announced := view._announced()):
        return
    duties, cards = Duties(announced), [card for _, card in view.plays]
    talon = list(zip(view.talon, view.drawn_by, strict=True))
    for index, (seat, card) in enumerate(view.plays):
        number, place = divmod(index, PLAYERS)
        if card not in announced or due_trick(card.value) <= number:
            continue
        # The cards that he may have thought were still out. His own hand may have had some of them.
        live = PACK.cards - CardSet(cards[:index]) - known.gone[seat]
        live -= announced_cards([p.bonus for p in view.pledges if p.seat == seat], view.called)
        if contract.draws:
            live -= CardSet([each for each, by in talon if each and by in (None, seat)])
        for discard in view.discards:
            live -= discard
        trick = progress(duties, PLAYERS, cards[index - place : index])
        if duties.sure_to_win(card.value, live._masks, trick):
            suit = whole_suit(card.value)
            known.bar(seat, card_set(suit) - card_set(duties.timed(suit, number + 1, TRICKS)))


card_name: Final = Rules().card_name
