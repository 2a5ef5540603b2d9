"""The bases of a trick game's public rules, states and views, around the compiled table."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, Self, TypeVar, cast, final

import attrs

from tarot import chance
from tarot._engine.base import BaseRules, BaseState, BaseView, CarryT, Facts, MoveT, lazy
from tarot._engine.core import Dealt, TrickViewShell, wrapped
from tarot._engine.layout import Row
from tarot._support.checks import check_seat
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.cards.core import card_set
from tarot.errors import CardNames, FormatError, InvalidValueError, wrong_type
from tarot.game import Deal, GameScore
from tarot.messages import NOT_IN_HAND, Message, Refusal, Seats, Voice, not_a_move
from tarot.tricks import claims
from tarot.tricks.core.policy import PlayPolicy, Progress, Taken, Tricks
from tarot.tricks.core.public import Sight
from tarot.tricks.core.sampling import Knowledge
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import TIME_TO_PLAY
from tarot.tricks.core.table import Game, Table, state_of
from tarot.tricks.moves import Vocabulary, against_revoke
from tarot.tricks.names import CardNamer
from tarot.tricks.packs import Pack, weakest_first
from tarot.tricks.scoring import tally_of
from tarot.tricks.types import AnyPhase, Discard, Phase, Show, Side, Trick
from tarot.words import Teller

if TYPE_CHECKING:
    from random import Random

    from tarot.events import Event
    from tarot.tricks.core.sampling import Knowledge, Sampler

RulesT = TypeVar("RulesT", bound="TrickRulesBase[Any, Any, Any, Any]")
StateT = TypeVar("StateT", bound="TrickStateBase[Any, Any, Any, Any, Any, Any, Any]")
ViewT = TypeVar("ViewT", bound="TrickViewBase[Any, Any, Any, Any, Any, Any]")
ContractT = TypeVar("ContractT", bound=Term | None)
TallyT = TypeVar("TallyT")
ScoreT = TypeVar("ScoreT", bound=GameScore)

GAME_OVER: Final = Refusal("game-over", "the deal is over")


def made_or_failed(contract: object, made: bool | None) -> Message:
    """Return the result of a *contract*; *made* is None if each played for himself."""
    if made is None:
        return Message("{contract} played out", contract=contract)
    return Message("{contract} made" if made else "{contract} failed", contract=contract)


@final
@attrs.frozen(kw_only=True)
class TrickFacts(Facts):
    """What a trick game declares, once, for every tool."""

    game: Callable[[Any], Game[Any]]
    """Makes the compiled game, under some rules."""
    tally: type
    """The class of its tallies."""
    score: Callable[[Any, Any], Any]
    """Returns the itemised score of the game's count, under some rules."""
    moves: Callable[[Any], tuple[Any, ...]]
    """Returns every move under some rules."""
    vocabulary: Vocabulary[Any]
    names: CardNamer | None = None
    contracts: tuple[Term, ...] = ()
    calls: bool = False
    """Whether a taker can call a card."""
    declares: bool = False
    """Whether seats declare what they hold."""
    holdings: tuple[Term, ...] = ()
    """What they can declare, if that is one of a few words."""
    counted: bool = False
    """Whether the declaration of a holding has the ``count`` of its cards."""


class TrickRulesBase(BaseRules[MoveT, StateT, ViewT, CarryT]):
    """Deals and starts a trick game. List your Options class first among the bases."""

    _FACTS: ClassVar[TrickFacts]

    if TYPE_CHECKING:

        @property
        def pack(self) -> Pack:
            """The cards in use."""

    def all_moves(self) -> tuple[MoveT, ...]:
        """Return every move under these rules, in the order of legal moves: an action space."""
        return self._FACTS.moves(self)

    def parse_move(self, text: str) -> MoveT:
        """Invert ``str(move)``, whatever the letter case, spacing and accents."""
        move: MoveT = self._FACTS.vocabulary.parse(text)
        return move

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Return *cards* as a player sorts a hand: trumps and then each suit, weakest first."""
        return tuple(sorted(self.pack.check(cards), key=self._places.__getitem__))

    @lazy
    def _places(self) -> dict[Card, int]:
        return weakest_first(self.pack.order)

    def naming(self, *, language: str = "en") -> CardNames:
        """Return what names the cards and the suits as this game's players and pictures do.

        It has ``name(card)`` and ``suit_name(suit)``, and goes wherever a naming is asked for.
        """
        return self._FACTS.names or super().naming(language=language)

    def _every_move(self) -> Iterable[MoveT]:
        return self._FACTS.vocabulary.moves()

    @property
    def _cards(self) -> CardSet:
        return self.pack.cards

    @lazy
    def _game(self) -> Game[Any]:
        return _game_under(self)

    def _start(self, dealt: Dealt, carry: CarryT) -> StateT:
        table = self._game.start(dealt, carry)
        table.setup.rules = self  # Equal rules share one game, which may have another object.
        state: StateT = state_of(self._FACTS.state, table)
        return state

    def _state(self, table: Table[Any]) -> StateT:
        """Return the state around *table*, which must never change again."""
        state: StateT = state_of(self._FACTS.state, table)
        return state


@functools.lru_cache(maxsize=64)
def _game_under(rules: TrickRulesBase[Any, Any, Any, Any]) -> Game[Any]:
    return rules._FACTS.game(rules)


class NamedCards:
    """For the rules of a game whose players have names of their own for the cards."""

    __slots__ = ()

    _FACTS: ClassVar[TrickFacts]

    def card_name(self, card: Card) -> str:
        """Return what the game's players call *card*, which must be in their pack."""
        assert self._FACTS.names is not None
        return self._FACTS.names(card)


def _listed(tricks: Tricks) -> tuple[Trick, ...]:
    return tuple([Trick(each.leader, each.listed(), each.winner) for each in tricks.finished()])


class TrickStateBase(
    BaseState[RulesT, MoveT, ViewT, CarryT],
    Generic[RulesT, MoveT, ViewT, CarryT, ContractT, TallyT, ScoreT],
):
    """A moment in a deal of a trick game, with every card known. It never changes."""

    __slots__ = ()

    _position: Table[Any]

    @property
    def rules(self) -> RulesT:
        """The rules in force."""
        rules: RulesT = self._position.setup.rules
        return rules

    @property
    def deal(self) -> Deal:
        """The cards as dealt."""
        return self._position.dealt.deal

    @property
    def carry_in(self) -> CarryT:
        """What the deal before left to this one; ``None`` if nothing carries over."""
        carry: CarryT = self._position.setup.carry
        return carry

    @property
    def history(self) -> tuple[tuple[int, MoveT], ...]:
        """Every move so far, each with the seat that made it."""
        return tuple(self._position.history())

    @property
    def phase(self) -> Phase:
        """What kind of move is awaited."""
        phase: Phase = self._position.phase
        return phase

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""
        table = self._position
        return tuple([table.hand_of(seat) for seat in range(table.players)])

    @property
    def discards(self) -> tuple[CardSet, ...]:
        """What each seat has discarded. A secret."""
        table = self._position
        return tuple([table.discard_of(seat) for seat in range(table.players)])

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress, from the leader's on."""
        return self._position.tabled_cards()

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return _listed(self._position)

    @property
    def contract(self) -> ContractT | None:
        """The contract, once the auction has ended in one."""
        contract: ContractT | None = self._position.setup.contract
        return contract

    @property
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended; ``None`` if the deal has no taker."""
        taker: int | None = self._position.setup.taker
        return taker

    @property
    def called(self) -> Card | None:
        """The called card, if there is one."""
        called: Card | None = self._position.setup.called
        return called

    @property
    def partner(self) -> int | None:
        """The seat that has the called card, unless that is the taker's. A secret."""
        return self._position.partner()

    @property
    def declarations(self) -> tuple[Any, ...]:
        """What seats have declared of their hands, in a game where they do."""
        declarations: tuple[Any, ...] = self._position.setup.declarations
        return declarations

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` until it is settled, and where each plays for himself."""
        return self._position.game.sides(self._position)

    def side_of(self, seat: int) -> Side | None:
        """Return one of :attr:`sides`."""
        return self.sides[check_seat("seat", seat, self.rules.players)]

    @property
    def void(self) -> bool:
        """Whether the deal is thrown in, to be dealt again."""
        return self._position.void

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"solo made"``; ``None`` until it has."""
        return self.view(None)._result() if self.turn is None else None

    @property
    def tally(self) -> TallyT | None:
        """The count, once the deal has been played or given up."""
        tally: TallyT | None = tally_of(self.rules._FACTS.tally, self._position.count())
        return tally

    @property
    def score(self) -> ScoreT | None:
        """The itemised score, once the deal has been played or given up."""
        count, rules = self._position.count(), self.rules
        return None if count is None else cast("ScoreT", rules._FACTS.score(count, rules))

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end, and zeros for a void deal."""
        scores = self._position.scores()
        return None if scores is None else tuple(scores)

    def _heard_by_the_rules(self) -> object:
        return self.declarations

    def claim(self) -> Self:
        """Return the end of the deal, once the seat on turn has claimed the remaining tricks.

        Its view's ``can_claim`` must be true; if not, this raises :class:`~tarot.IllegalMoveError`.
        The tricks are played as ordinary moves, each side timing its cards for its best score.
        """
        if not (view := self.view(self.turn)).can_claim:
            raise (GAME_OVER if self.turn is None else claims.NOT_CERTAIN).error("claim")
        playout = claims.Playout(self._position, view._duties(), view._ultimos())
        return cast("Self", state_of(type(self), playout.finish(self._position)))

    def _objection(self, move: object) -> Refusal:
        table, vocabulary = self._position, self.rules._FACTS.vocabulary
        if move not in vocabulary:
            return not_a_move(move, vocabulary.game)
        if (seat := self.turn) is None:
            return GAME_OVER
        if (refusal := self._against_timing(move)) is not None:
            return refusal
        card = move.card if isinstance(move, Discard | Show) else move
        if isinstance(card, Card) and card not in table.hand_of(seat):
            return NOT_IN_HAND
        if isinstance(move, Card):
            return self.view(seat)._against_play(move)
        refusal = table.objection(move)
        assert refusal is not None
        return refusal

    def _against_timing(self, move: object) -> Refusal | None:
        """Return why this is no time for a *move* of that kind, if it is not."""
        if (stage := self._position.stage) is None:
            return None if isinstance(move, Card) else TIME_TO_PLAY
        return None if isinstance(move, stage.kinds) else stage.prompt

    def _narrate(self, say: Voice) -> str:
        from tarot.tricks.narration import narrate

        return narrate(self, self.view(None)._rows(say), say)

    def _waiting(self) -> str:
        return f"{self.phase}, seat {self.turn} to move"


class TrickViewBase(
    BaseView[RulesT, MoveT, StateT],
    TrickViewShell[MoveT],
    Generic[RulesT, MoveT, StateT, ContractT, TallyT, ScoreT],
):
    """What one seat knows of a trick game. All of it is worked out from one sight."""

    _STORED: ClassVar[Mapping[str, Any]] = {
        "seat": int | None,
        "dealer": int,
        "phase": Phase,
        "turn": int | None,
        "hand": CardSet,
        "open_hands": tuple[CardSet | None, ...],
        "talon": tuple[Card | None, ...],
        "drawn_by": tuple[int | None, ...],
    }
    _DERIVED: ClassVar[tuple[str, ...]] = (
        *("hand_sizes", "discards", "leader", "trick", "tricks", "void", "score", "scores"),
    )
    # The phases in which a trick is in progress.
    _IN_TRICK: ClassVar[tuple[AnyPhase, ...]] = (Phase.PLAY,)

    _position: Sight[Any]

    @classmethod
    def _keys(cls, **own: object) -> Mapping[str, Any]:
        """Return the stored keys of this class and then a game's *own*, with their annotations."""
        return {**cls._STORED, **own}

    # What a game adds. The first two are also called on a draft from _claimed, and so may read
    # only the stored keys, the history, and what this base works out from those.

    @abstractmethod
    def _policy(self) -> PlayPolicy:
        """Return the rules of play at the first card, as far as this seat knows that they bind."""

    @abstractmethod
    def _learn(self, known: "Knowledge") -> None:
        """Add what the game's own rules tell of the hidden cards."""

    @abstractmethod
    def _rows(self, say: Voice) -> Iterable[Row]:
        """Return labelled lines on what has been settled, and at the end on the count."""

    def _wants_tricks(self) -> bool:
        """Say whether the contract is one in which every seat gains by winning tricks."""
        return not self._policy().must_beat

    def _duties(self) -> PlayPolicy:
        """Return the rules of play, with all that may bind this seat's leads to the end."""
        return self._policy()

    def _ultimos(self) -> CardSet:
        """Return the cards that score in the last trick, or for trump *n* in the nth last."""
        return CardSet()

    def _announced(self) -> CardSet:
        """Return the cards that seats have announced, or may have, for one of the last tricks."""
        return card_set(self._policy().held)

    def _against_card(self, card: Card) -> Refusal:
        """Return the game's own rule against a *card* that does not revoke."""
        raise AssertionError("this game has no rule of play but to follow suit")

    def _result(self) -> str:
        """Return how the deal ended, in a few words."""
        if self.void:
            return Message("thrown in")
        if self.contract is None:
            return Message("played out")
        return made_or_failed(self.contract, cast("Any", self.score).made)

    def _excuse_events(self, trick: Taken) -> Iterable["Event"]:
        """Return what became of the Fool, which was played to *trick* as an excuse."""
        from tarot.events import ExcuseKept

        return [ExcuseKept(trick.excused)] if trick.excused != trick.winner else []

    def _declared(self, declaration: Any) -> "Event":
        """Return the event of one of :attr:`declarations`."""
        raise AssertionError("this game has no declarations")

    # The fields.

    @property
    def rules(self) -> RulesT:
        """The rules in force."""
        rules: RulesT = self._position.setup.rules
        return rules

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        dealer: int = self._position.setup.dealer
        return dealer

    @property
    def phase(self) -> Phase:
        """What kind of move is awaited."""
        phase: Phase = self._position.phase
        return phase

    @lazy
    def history(self) -> tuple[tuple[int, MoveT | None], ...]:
        """Every move so far with its seat. ``None`` is another seat's face-down discard."""
        return tuple(self._position.history())

    @property
    def talon(self) -> tuple[Card | None, ...]:
        """The talon, from the top. ``None`` is a card that this seat has not seen."""
        return self._position.seen.talon

    @property
    def drawn_by(self) -> tuple[int | None, ...]:
        """The seat that has taken each card of the talon."""
        return self._position.drawn_by()

    @lazy
    def open_hands(self) -> tuple[CardSet | None, ...]:
        """Each seat's hand if it lies open for all to see, and else ``None``."""
        return self._position.open_hands or (None,) * self.rules.players

    @lazy
    def contract(self) -> ContractT | None:
        """The contract, once the auction has ended in one."""
        contract: ContractT | None = self._position.setup.contract
        return contract

    @lazy
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended; ``None`` if the deal has no taker."""
        taker: int | None = self._position.setup.taker
        return taker

    @lazy
    def called(self) -> Card | None:
        """The called card, if there is one and this seat knows which."""
        return self.rules._game.known_call(self._position)

    @lazy
    def declarations(self) -> tuple[Any, ...]:
        """What seats have declared of their hands, in a game where they do."""
        declarations: tuple[Any, ...] = self._position.setup.declarations
        return declarations

    @lazy
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` if this seat cannot tell, and where each plays for himself."""
        return self.rules._game.known_sides(self._position)

    def side_of(self, seat: int) -> Side | None:
        """Return one of :attr:`sides`."""
        return self.sides[check_seat("seat", seat, self.rules.players)]

    @property
    def partner(self) -> int | None:
        """The taker's partner, if there is one and this seat knows who."""
        if (taker := self.taker) is not None:
            for seat, side in enumerate(self.sides):
                if side is Side.ATTACK and seat != taker:
                    return seat
        return None

    @lazy
    def tally(self) -> TallyT | None:
        """The count, once the deal has been played or given up."""
        tally: TallyT | None = tally_of(self.rules._FACTS.tally, self._position.count)
        return tally

    @lazy
    def score(self) -> ScoreT | None:
        """The itemised score, once the deal has been played or given up."""
        count, rules = self._position.count, self.rules
        return None if count is None else cast("ScoreT", rules._FACTS.score(count, rules))

    @lazy
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Every card played to a trick so far, with its seat."""
        return tuple(self._position.plays())

    @lazy
    def played(self) -> CardSet:
        """The cards of :attr:`plays`."""
        return self._position.played()

    @property
    def leader(self) -> int | None:
        """The seat that led, or is to lead, the trick in progress."""
        return self._position.leader if self.phase in self._IN_TRICK else None

    @lazy
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks. A table shows only the last; a view forgets nothing."""
        return _listed(self._position)

    @lazy
    def discards(self) -> tuple[CardSet, ...]:
        """What this seat has seen of each seat's discard."""
        return tuple(self._position.seen_discards())

    @lazy
    def shown(self) -> tuple[CardSet, ...]:
        """The cards that each seat has shown to the table, whether or not it still has them."""
        return tuple(self._position.shown())

    @lazy
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(self._position.hand_sizes(self.rules.hand_size))

    @lazy
    def unseen(self) -> CardSet:
        """The cards whose place nothing has shown to this seat."""
        game, sight = self.rules._game, self._position
        return game.pack - sight.placed() - game.inferred(sight)

    # Tracking the cards.

    def may_hold(self, seat: int) -> CardSet:
        """Return every card that *seat* can still hold, by all that this seat has seen.

        A card that no sample puts there may be among them, but none that a sample does is left out.
        """
        seat, known = check_seat("seat", seat, self.rules.players), self._knowledge
        return known.allowed[seat] if known.sizes[seat] else CardSet()

    @lazy
    def masters(self) -> CardSet:
        """The cards of this hand that no card of their suit beats, of those that are still out.

        Those are the :attr:`unseen` cards, and the cards seen that another seat may still hold.
        """
        others = [self.may_hold(seat) for seat in range(self.rules.players) if seat != self.seat]
        rivals = functools.reduce(CardSet.__or__, others, self.unseen)
        beats = self._progress().policy.beats
        return CardSet(
            card
            for card in self.hand
            if beats(card.value, -1)
            and not any(
                rival.suit is card.suit and beats(rival.value, card.value) for rival in rivals
            )
        )

    @property
    def winning_seat(self) -> int | None:
        """The seat that holds the trick so far; ``None`` if there is no card on the table."""
        trick = self._progress()
        return trick.policy.winner(trick) if trick.size else None

    def would_win(self, card: Card) -> bool:
        """Say whether *card*, as the next of the trick, would hold the trick so far.

        The card need not be in this hand, nor legal, but it must not have been played. An Excuse
        that is led holds the trick until the next card.
        """
        if not isinstance(card, Card):
            raise wrong_type("card", "a Card", card)
        self.rules.pack.check([card])
        if card in self.played:
            raise InvalidValueError(f"{card} has been played already")
        trick = self._progress()
        seat = trick.turn
        trick.put(card.value)
        return trick.policy.winner(trick) == seat

    @lazy
    def can_claim(self) -> bool:
        """Whether this seat is on turn and wins every remaining trick, however the cards lie.

        It is false in a contract where tricks are not wanted.
        """
        return claims.is_certain(self)

    def _progress(self) -> Progress:
        """Return the trick in progress, under the rules of play as this seat knows them."""
        return self._position.followed(self._policy())

    def _against_play(self, card: Card) -> Refusal:
        return against_revoke(self._progress(), self.hand, card) or self._against_card(card)

    @property
    def _sides(self) -> tuple[Side | None, ...]:
        return self.sides

    @property
    def _known_discards(self) -> tuple[CardSet, ...]:
        return self.discards

    @property
    def _packet_size(self) -> int:
        """How many cards of the talon go together, while a part of it is to be chosen."""
        return len(self.talon)

    def _ready_data(self) -> dict[str, Any]:
        return {"tricks": self._position.tricks_data()}

    def _picked(self, move: object) -> Card | None:
        card = move.card if isinstance(move, (Discard, Show)) else move
        return card if type(card) is Card and card in self._position.hand else None

    def _meant_by(self, card: Card) -> MoveT:
        kinds = (type(move) for move in self.legal_moves() if isinstance(move, Discard | Show))
        return cast("MoveT", next((kind(card) for kind in kinds), card))

    def events(self) -> tuple["Event", ...]:
        """Return all that this seat has seen happen. A later view has these, and then more."""
        from tarot.events import told_by
        from tarot.tricks.changes import follow

        return told_by(self.rules, follow(self))

    @property
    def to_pick(self) -> int:
        """How many more cards this seat must now discard or show; 0 at any other time."""
        moves = self.legal_moves()
        return self._picking()[1] if moves and isinstance(moves[0], Discard | Show) else 0

    def _picking(self) -> tuple[int, int]:
        """Return how many cards of its discard or show this seat has picked, and has yet to."""
        return len(self.discards[self.seat or 0]), len(self.hand) - self.rules.hand_size

    def _prompt(self, say: Voice) -> str:
        from tarot.tricks.prompts import prompt

        return prompt(self, say)

    def _tell_score(self, teller: Teller) -> None:
        count, rules = self._position.count, self.rules
        assert count is not None
        count.pay(Sheet(rules.players, False, teller), rules)
        for pledge in getattr(self.tally, "pledges", ()):
            if pledge.doubled_by:
                teller.doubles(pledge.bonus, pledge.doubled_by)

    def _headline(self, say: Voice) -> str:
        if self.contract is not None or self.void or (scores := self.scores) is None:
            return super()._headline(say)
        best = Seats(seat for seat, score in enumerate(scores) if score == max(scores))
        tie = len(best) == len(scores)
        return say("The deal is a draw." if tie else "{players} had the best score.", players=best)

    def _describe(self, say: Voice) -> str:
        from tarot.tricks.narration import describe

        return describe(self, self._rows(say), say)

    # Sampling, and reading a view from its data.

    def sample(self, rng: "Random") -> StateT:
        """Return a full state that this seat could not tell from the real one.

        Every deal that fits what it has seen is equally likely. The first sample of a view builds
        a table that later ones reuse.
        """
        table = self._sampler.sample(chance.generator(rng).random)
        assert table is not None
        state: StateT = wrapped(self.rules._FACTS.state, table)
        return state

    @lazy
    def _knowledge(self) -> "Knowledge":
        from tarot.tricks.core.sampling import Knowledge

        known = Knowledge(self.rules._game, self._position, self._policy())
        self._learn(known)
        return known

    @lazy
    def _sampler(self) -> "Sampler":
        from tarot.tricks.core.sampling import Sampler

        return Sampler(self.rules._game, self._position, self._knowledge)

    @classmethod
    def _claimed(cls, rules: RulesT, facts: dict[str, Any]) -> Self:
        """Return a draft that has these *facts*, for the sampler alone to read."""
        from tarot.tricks.core.sampling import claimed_sight

        _check_claims(rules, facts)
        carry = rules._carry(facts.get("carry"))
        draft: Self = wrapped(cls, claimed_sight(rules._game, carry, facts))
        for name in facts:
            if isinstance(getattr(cls, name, None), lazy):
                object.__setattr__(draft, name, facts[name])
        if draft.seat is not None and len(draft.hand) != (size := draft.hand_sizes[draft.seat]):
            raise FormatError(f"expected {size} cards", "hand")
        return draft

    @classmethod
    def _from_stored(cls, rules: RulesT, facts: dict[str, Any]) -> Self:
        from random import Random

        draft = cls._claimed(rules, facts)
        seat = draft._position.viewer

        def fits(table: Table[Any]) -> bool:
            return cast("Self", wrapped(cls, table.sight(seat)))._stored() == facts

        if (table := draft._sampler.sample(Random(0).random, fits)) is None:
            raise InvalidValueError("no deal fits this view")
        return cast("Self", wrapped(cls, table.sight(seat)))


def _check_claims(rules: TrickRulesBase[Any, Any, Any, Any], facts: dict[str, Any]) -> None:
    """Raise a :class:`FormatError` for what is plainly wrong in a view's data."""
    turn, hand, legal = facts["turn"], facts["hand"], facts["legal"]
    if (facts["phase"] is rules._game.over) != (turn is None):
        raise FormatError("does not agree with the turn", "phase")
    if bool(legal) != (turn is not None and turn == facts["seat"]) or any(
        move not in hand for move in legal if isinstance(move, Card)
    ):
        raise FormatError("does not agree with the turn and the hand", "legal_moves")
    played = [move for _, move in facts["history"] if type(move) is Card]
    if len(CardSet(played) | hand) != len(played) + len(hand):
        raise FormatError("a card is played twice, or played and still in the hand", "history")
    for name, size in (("open_hands", rules.players), ("talon", rules._game.talon_size)):
        if len(facts[name]) != size:
            raise FormatError(f"expected {size} entries", name)
    if len(facts["drawn_by"]) != len(facts["talon"]):
        raise FormatError("expected an entry for each card of the talon", "drawn_by")
    for drawer in facts["drawn_by"]:
        if drawer is not None and not 0 <= drawer < rules.players:
            raise FormatError(f"there is no seat {drawer}", "drawn_by")


class CallingView(TrickViewBase[RulesT, MoveT, StateT, ContractT, TallyT, ScoreT]):
    """What one seat knows of a game with a called trump."""

    _STORED = TrickViewBase._keys(
        taker=int | None, called=Card | None, suspects=tuple[int | None, ...]
    )
    _DERIVED = (*TrickViewBase._DERIVED, "sides", "partner")

    @lazy
    def suspects(self) -> tuple[int | None, ...]:
        """The seats that may be the partner, with ``None`` if the taker may be alone.

        It is empty until the sides are settled, and where each plays for himself.
        """
        return self.rules._game.suspects(self._position)

    def _learn_call(self, known: Knowledge, trumps: CardSet) -> None:
        """Note that the taker was dealt those of the callable *trumps* above the called one."""
        if (called := self.called) is not None and (taker := self.taker) is not None:
            known.dealt(taker, CardSet(card for card in trumps if card.value > called.value))
            seats = [taker if seat is None else seat for seat in self.suspects]
            known.confine(CardSet([called]), *seats, known.discard(taker))
