"""The base classes of a trick game's rules, states and views."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, Self, cast, final

import attrs
from typing_extensions import TypeVar

from tarot import chance
from tarot._engine.base import CarryT, Facts, GameRules, GameState, lazy
from tarot._engine.core import Dealt, wrapped
from tarot._support.checks import check_seat
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.errors import CardNames, FormatError, InvalidValueError
from tarot.game import Deal, GameScore, MoveT
from tarot.messages import NOT_IN_HAND, Refusal, Seats, Voice, not_a_move
from tarot.tricks import claims
from tarot.tricks.core.sampling import Knowledge, Sampler, claimed_sight
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import TIME_TO_PLAY
from tarot.tricks.core.table import Game, Table, state_of
from tarot.tricks.fields import ContractT, ViewFields, finished_tricks
from tarot.tricks.moves import Vocabulary
from tarot.tricks.names import CardNamer
from tarot.tricks.packs import Pack, weakest_first
from tarot.tricks.scoring import tally_of
from tarot.tricks.types import Declaration, Discard, Phase, Show, Side, Trick
from tarot.words import Teller

if TYPE_CHECKING:
    from random import Random

    from tarot.events import Event

# Each class has its own variables, as in _engine.base: the rules', the state's, the view's.
StateT = TypeVar(
    "StateT",
    bound="TrickState[Any, Any, Any]",
    covariant=True,
    default="TrickState[MoveT, Any, TrickView[MoveT, Any, Any]]",
)
ViewT = TypeVar(
    "ViewT", bound="TrickView[Any, Any, Any]", covariant=True, default="TrickView[MoveT, Any, Any]"
)
RulesT = TypeVar(
    "RulesT",
    bound="TrickRules[Any, Any, Any]",
    covariant=True,
    default="TrickRules[MoveT, Any, Any]",
)
SeenT = TypeVar(
    "SeenT", bound="TrickView[Any, Any, Any]", covariant=True, default="TrickView[MoveT, Any, Any]"
)
GameT = TypeVar(
    "GameT",
    bound="TrickRules[Any, Any, Any]",
    covariant=True,
    default="TrickRules[MoveT, Any, Any]",
)
SampleT = TypeVar(
    "SampleT",
    bound="TrickState[Any, Any, Any]",
    covariant=True,
    default="TrickState[MoveT, Any, TrickView[MoveT, Any, Any]]",
)
TallyT = TypeVar("TallyT", covariant=True, default=Any)
ScoreT = TypeVar("ScoreT", bound=GameScore, covariant=True, default=GameScore)

GAME_OVER: Final = Refusal("game-over", "the deal is over")


@final
@attrs.frozen(kw_only=True)
class TrickFacts(Facts):
    """What a trick game declares, once, for every tool."""

    game: Callable[[Any], Game[Any]]
    """Makes the compiled game from the rules."""
    tally: type
    """The class of its tallies."""
    score: Callable[..., GameScore]
    """Makes the itemised score from the game's count and the rules."""
    moves: Callable[[Any], tuple[Any, ...]]
    """Lists every move that the rules have."""
    vocabulary: Vocabulary[Any]
    names: CardNamer | None = None
    contracts: tuple[Term, ...] = ()
    calls: bool = False
    """Whether a taker can call a card."""
    declares: bool = False
    """Whether seats declare what they hold."""
    holdings: tuple[Term, ...] = ()
    """What a seat can declare, in a game that has a fixed list."""
    counted: bool = False
    """Whether the declaration of a holding has the ``count`` of its cards."""


class TrickRules(GameRules[MoveT, StateT, ViewT, CarryT]):
    """The rules of any built-in trick game."""

    _FACTS: ClassVar[TrickFacts]

    @property
    @abstractmethod
    def pack(self) -> Pack:
        """The cards in use."""

    def all_moves(self) -> tuple[MoveT, ...]:
        """Return every move under these rules, in the order of legal moves: an action space."""
        return self._FACTS.moves(self)

    def parse_move(self, text: str) -> MoveT:
        """Return the move that *text* spells, whatever its letter case, spacing and accents."""
        move: MoveT = self._FACTS.vocabulary.parse(text)
        return move

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Return *cards* as a player sorts a hand: trumps and then each suit, weakest first."""
        return tuple(sorted(self.pack.check(cards), key=self._places.__getitem__))

    @lazy
    def _places(self) -> dict[Card, int]:
        return weakest_first(self.pack.order)

    def naming(self, *, language: str = "en") -> CardNames:
        """Return the game's own names: ``name(card)`` and ``suit_name(suit)``."""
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
        table.setup.rules = self  # Equal rules share one compiled game, made for any of them.
        state: StateT = state_of(self._FACTS.state, table)
        return state

    def _state(self, table: Table[Any]) -> StateT:
        """Return the state around *table*, which must never change again."""
        state: StateT = state_of(self._FACTS.state, table)
        return state


@functools.lru_cache(maxsize=64)
def _game_under(rules: TrickRules) -> Game[Any]:
    return rules._FACTS.game(rules)


class NamedCards:
    """A mixin for the rules of a game whose players have names of their own for the cards."""

    __slots__ = ()

    _FACTS: ClassVar[TrickFacts]

    def card_name(self, card: Card) -> str:
        """Return what the game's players call *card*, which must be in their pack."""
        assert self._FACTS.names is not None
        return self._FACTS.names(card)


class TrickState(
    GameState[MoveT, RulesT, SeenT, CarryT],
    Generic[MoveT, RulesT, SeenT, CarryT, ContractT, TallyT, ScoreT],
):
    """A state of any built-in trick game."""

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
        """What the previous deal left to this one; ``None`` if nothing carries over."""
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
        return finished_tricks(self._position)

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
    def declarations(self) -> tuple[Declaration, ...]:
        """What seats have declared of their hands, in a game where they do."""
        declarations: tuple[Declaration, ...] = self._position.setup.declarations
        return declarations

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` until it is settled, or if every seat plays alone."""
        return self._position.game.sides(self._position)

    def side_of(self, seat: int) -> Side | None:
        """Return the side of *seat*, as in :attr:`sides`."""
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

        The tricks are played as ordinary moves. With all hands open, each side times the Fool, the
        1, the 21, the birds and a called king for its best score, and declares a handful or a
        misère that pays. The last five tricks are searched in full. An earlier move is chosen by
        playing the deal out once after it.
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
        """Return the refusal of a *move* that does not belong to the current phase."""
        if (stage := self._position.stage) is None:
            return None if isinstance(move, Card) else TIME_TO_PLAY
        return None if isinstance(move, stage.kinds) else stage.prompt

    def _narrate(self, say: Voice) -> str:
        from tarot.tricks.narration import narrate

        return narrate(self, self.view(None), self.discards, say)

    def _waiting(self) -> str:
        return f"{self.phase}, seat {self.turn} to move"


class TrickView(
    ViewFields[MoveT, GameT, SampleT, ContractT],
    Generic[MoveT, GameT, SampleT, ContractT, TallyT, ScoreT],
):
    """A view of any built-in trick game."""

    _STORED: ClassVar[Mapping[str, object]] = {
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

    @classmethod
    def _keys(cls, **own: object) -> Mapping[str, object]:
        """Return the stored keys of this class and then a game's *own*, with their annotations."""
        return {**cls._STORED, **own}

    @property
    def rules(self) -> GameT:
        """The rules in force."""
        rules: GameT = self._position.setup.rules
        return rules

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
    def can_claim(self) -> bool:
        """Whether this seat is on turn and wins every remaining trick, however the cards lie.

        It is false in a contract where tricks are not wanted, and also:

        - if a partner might win a trick, or may still make a Pagat or a bird that he announced;
        - with the Excuse in hand, unless that wins the last trick of a French slam;
        - if the Škis might meet the Mond and the Pagat, in a game where the Pagat then wins;
        - if the claim would spend the Petit, a bird or the called king before the trick that it
          scores in, when another card may be played.
        """
        return claims.is_certain(self)

    def _events(self) -> Iterable["Event"]:
        from tarot.tricks.changes import follow

        return follow(self)

    def _prompt(self, say: Voice) -> str:
        from tarot.tricks.narration import prompt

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

    def sample(self, rng: "Random") -> SampleT:
        """Return a full state that this seat could not tell from the real one.

        Every deal that fits what it has seen is equally likely. The first sample of a view builds
        a table that later ones reuse.
        """
        table = self._sampler.sample(chance.generator(rng).random)
        assert table is not None
        state: SampleT = wrapped(self.rules._FACTS.state, table)
        return state

    @lazy
    def _sampler(self) -> Sampler:
        return Sampler(self.rules._game, self._position, self._knowledge)

    @classmethod
    def _claimed(cls, rules: Any, facts: dict[str, Any]) -> Self:
        """Return a draft view that has these unchecked *facts*. Only the sampler may read it."""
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
    def _from_stored(cls, rules: Any, facts: dict[str, Any]) -> Self:
        from random import Random

        draft = cls._claimed(rules, facts)
        seat = draft._position.viewer

        def fits(table: Table[Any]) -> bool:
            return cast("Self", wrapped(cls, table.sight(seat)))._stored() == facts

        if (table := draft._sampler.sample(Random(0).random, fits)) is None:
            raise InvalidValueError("no deal fits this view")
        return cast("Self", wrapped(cls, table.sight(seat)))


def _check_claims(rules: TrickRules, facts: dict[str, Any]) -> None:
    """Raise a :class:`FormatError` for what is plainly wrong in a view's data."""
    turn, hand, legal = facts["turn"], facts["hand"], facts["legal"]
    if (facts["phase"] is Phase.OVER) != (turn is None):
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


class CallingView(TrickView[MoveT, GameT, SampleT, ContractT, TallyT, ScoreT]):
    """What one seat knows of a game with a called trump."""

    _STORED = TrickView._keys(taker=int | None, called=Card | None, suspects=tuple[int | None, ...])
    _DERIVED = (*TrickView._DERIVED, "sides", "partner")

    @lazy
    def suspects(self) -> tuple[int | None, ...]:
        """The seats that may be the partner, with ``None`` if the taker may be alone.

        It is empty until the sides are settled, or if every seat plays alone.
        """
        return self.rules._game.suspects(self._position)

    def _learn_call(self, known: Knowledge, trumps: CardSet) -> None:
        """Note that the taker was dealt those of the callable *trumps* above the called one."""
        if (called := self.called) is not None and (taker := self.taker) is not None:
            known.dealt(taker, CardSet(card for card in trumps if card.value > called.value))
            seats = [taker if seat is None else seat for seat in self.suspects]
            known.confine(CardSet([called]), *seats, known.discard(taker))
