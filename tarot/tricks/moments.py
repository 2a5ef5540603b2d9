"""The moments of a deal that are not trick play. Each answers the calls that a position does."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Final, Generic, TypeVar, final

from tarot._engine.core import Log
from tarot.tricks.types import is_move

_AnySetup = TypeVar("_AnySetup")


class Stage(ABC, Generic[_AnySetup]):
    """A moment at which something other than a card may be played."""

    __slots__ = ("_legal", "log", "setup", "turn")

    phase: ClassVar[Any]

    def __init__(self, setup: _AnySetup, log: Log, turn: int) -> None:
        self.setup: Final = setup
        self.log: Final = log
        self.turn: Final = turn
        self._legal: tuple[Any, ...] | None = None

    @property
    def legal(self) -> tuple[Any, ...]:
        """The moves of the seat on turn, listed when first wanted."""
        if self._legal is None:
            self._legal = self._list_moves()
        return self._legal

    @abstractmethod
    def _list_moves(self) -> tuple[Any, ...]:
        """Return the moves of the seat on turn."""

    @abstractmethod
    def _after(self, move: Any, log: Log) -> Any:
        """Return the moment that follows a legal *move*, which *log* already has."""

    def play(self, move: object) -> Any:
        """Return the moment that follows *move*, or None if it is not legal."""
        if not is_move(move) or move not in self.legal:
            return None
        return self.follow(move)

    def follow(self, move: object) -> Any:
        """Return the moment that follows a *move* that is known to be legal."""
        return self._after(move, (self.log, self.turn, move))


@final
class Ended:
    """A deal that ends before its first trick: *void*, or else given up and paid for."""

    __slots__ = ("log", "setup", "void")

    turn: ClassVar[None] = None
    legal: ClassVar[tuple[Any, ...]] = ()

    def __init__(self, setup: Any, log: Log, *, void: bool) -> None:
        self.setup: Final = setup
        self.log: Final = log
        self.void: Final = void

    def play(self, move: object) -> None:
        """Accept no move."""
