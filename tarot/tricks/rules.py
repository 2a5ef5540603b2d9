"""What the rules of the trick games have in common: dealing, starting and reading."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tarot._engine.carry import check_carry
from tarot._engine.dealing import check_deal, shuffle_and_deal
from tarot._engine.options import Presets
from tarot.cards import Card
from tarot.chance import Seed
from tarot.errors import wrong_type
from tarot.game import Deal, MoveT
from tarot.tricks.packs import Pack
from tarot.tricks.state import ViewT
from tarot.tricks.view import StateT, TrickView
from tarot.tricks.vocabulary import Vocabulary

if TYPE_CHECKING:
    from random import Random

CarryT = TypeVar("CarryT")


class TrickRules(Presets, ABC, Generic[MoveT, StateT, ViewT, CarryT]):
    """The means to play under a game's options, which a subclass takes from its first base."""

    __slots__ = ()

    _VIEW: ClassVar[type[TrickView[Any, Any, Any]]]
    _VOCABULARY: ClassVar[Vocabulary[Any]]

    if TYPE_CHECKING:

        @property
        def players(self) -> int:
            """The number of seats."""

        @property
        def pack(self) -> Pack:
            """The cards in use."""

        @property
        def hand_size(self) -> int:
            """How many cards each seat is dealt."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The name in the registry."""

    @property
    @abstractmethod
    def first_carry(self) -> CarryT:
        """What the first deal of a match starts with; ``None`` if nothing carries over."""

    @abstractmethod
    def all_moves(self) -> tuple[MoveT, ...]:
        """Return every move under these rules, in the order of legal moves: an action space."""

    @abstractmethod
    def card_name(self, card: Card) -> str:
        """Return what the players of this game call *card*."""

    @abstractmethod
    def _begin(self, deal: Deal, carry: CarryT) -> StateT:
        """Return the first state of a deal."""

    def deal(
        self,
        *,
        seed: Seed | None = None,
        dealer: int | None = None,
        rng: "Random | None" = None,
        carry: CarryT | None = None,
    ) -> StateT:
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise.

        A *seed* gives the same cards for good, whoever deals. An *rng* repeats only within a
        release. With neither, the system's entropy is used. *carry* is as for :meth:`start`.
        """
        deal = shuffle_and_deal(self.pack.cards, self.players, self.hand_size, seed, rng, dealer)
        return self._begin(deal, self._carry(carry))

    def start(self, deal: Deal, *, carry: CarryT | None = None) -> StateT:
        """Begin with these cards, and with what the deal before left to *carry* over."""
        check_deal(deal, self.pack.cards, self.players, self.hand_size)
        return self._begin(deal, self._carry(carry))

    def _carry(self, carry: CarryT | None) -> CarryT:
        first = self.first_carry
        if carry is None:
            return first
        if type(carry) is not type(first):
            wanted = "None" if first is None else "the carry_out of an earlier deal"
            raise wrong_type(f"the carry of {self.name}", wanted, carry)
        check_carry(carry, self.players)
        return carry

    def parse_move(self, text: str) -> MoveT:
        """Invert ``str(move)``, whatever the letter case, spacing and accents."""
        move: MoveT = self._VOCABULARY.parse(text)
        return move

    def view_from_data(self, data: Mapping[str, Any]) -> ViewT:
        """Invert a view's ``to_data``. The view keeps the options that it was sent with."""
        from tarot._engine.view_data import from_data

        view: ViewT = from_data(self._VIEW, self, data, self._VIEW._DERIVED)
        return view
