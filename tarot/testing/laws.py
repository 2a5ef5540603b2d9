"""How a law is stated, and how its breach is reported."""

import contextlib
import pickle
from collections.abc import Iterator

import attrs

from tarot.errors import TarotError


class BrokenLawError(TarotError, AssertionError):
    """A variant does not behave as every variant must."""

    def __init__(self, law: str, detail: str, where: str = "") -> None:
        super().__init__(law, detail, where)
        self.law = law
        """The law's name, as the manual lists it."""
        self.detail = detail
        """What was seen."""
        self.where = where
        """The deal and the moves that lead there."""

    def __str__(self) -> str:
        place = f"\nTo reproduce: {self.where}" if self.where else ""
        return f"the law {self.law!r} is broken: {self.detail}{place}"


class _UnmetError(Exception):
    pass


@contextlib.contextmanager
def law(name: str) -> Iterator[None]:
    """Report whatever goes wrong in a block, a crash included, as a breach of this law."""
    try:
        yield
    except BrokenLawError:
        raise
    except _UnmetError as error:
        raise BrokenLawError(name, str(error)) from None
    except Exception as error:
        raise BrokenLawError(name, f"{type(error).__name__}: {error}") from error


def require(condition: object, otherwise: str) -> None:
    """Assert, in a way that ``python -O`` does not switch off."""
    if not condition:
        raise _UnmetError(otherwise)


def require_value(thing: object, what: str) -> None:
    """Require that *thing* is frozen, and equal to its own pickle."""
    copy = pickle.loads(pickle.dumps(thing))
    require(copy == thing, f"{what} is not equal to its pickled copy")
    require(hash(copy) == hash(thing), f"{what} does not hash as its pickled copy does")
    kind = type(thing)
    for name in list(
        attrs.fields_dict(kind) if attrs.has(kind) else getattr(thing, "__dict__", ())
    ):
        try:
            setattr(copy, name, getattr(copy, name))
        except AttributeError:
            continue
        require(False, f"{what} is not frozen: {name} can be set")


def who(seat: int | None) -> str:
    """Name the owner of a view in a message."""
    return "a spectator" if seat is None else f"seat {seat}"
