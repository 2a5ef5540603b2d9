"""Every error that input can cause. Messages may be reworded; attributes stay."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Protocol, Self, runtime_checkable

__all__ = [
    "BudgetError",
    "FileError",
    "FormatError",
    "IllegalMoveError",
    "InvalidValueError",
    "MissingExtraError",
    "MissingFileError",
    "ParseError",
    "TarotError",
    "UnknownNameError",
    "WrongTypeError",
]


class TarotError(Exception):
    """The base of every error that input can cause."""

    reason: str = "error"
    """A stable code to branch on: that of the error's class, or a more exact one."""

    def because(self, reason: str) -> Self:
        """Give the error a more exact :attr:`reason`, and return it."""
        self.reason = reason
        return self

    def explain(self, language: str = "en") -> str:
        """Return the message in *language*, if it is one that a player can meet; or in English."""
        return self._sentence().explain(language, None)

    def to_data(self, language: str = "en") -> dict[str, Any]:
        """Return the ``reason``, the message as ``detail`` and its ``params``, as JSON values."""
        params = {key: _plain(value) for key, value in self._sentence().params.items()}
        return {"reason": self.reason, "detail": str(self.explain(language)), "params": params}

    def _sentence(self) -> "Explainable":
        first = self.args[0] if len(self.args) == 1 else None
        return first if isinstance(first, Explainable) else Explainable(self)


class WrongTypeError(TarotError, TypeError):
    """An argument is not of the type that its annotation asks for."""

    reason = "wrong-type"


class InvalidValueError(TarotError, ValueError):
    """A value of the right type cannot be: a card dealt twice, a tally of 92 points."""

    reason = "invalid-value"


class ParseError(TarotError, ValueError):
    """A piece of text is not a card or a move."""

    reason = "unreadable"


class UnknownNameError(TarotError, LookupError, ValueError):
    """No variant, preset or option has this name."""

    reason = "unknown-name"


class MissingExtraError(TarotError, ImportError):
    """An extra is needed and not installed. The message says how to install it."""

    reason = "missing-extra"


class BudgetError(TarotError):
    """A search has done all the work that it was allowed, and has no answer."""

    reason = "over-budget"


@runtime_checkable
class CardNames(Protocol):
    """What a sentence needs of a naming."""

    @property
    def name(self) -> Callable[[Any], str]:
        """What names a card."""

    def suit_name(self, suit: Any, /) -> str:
        """Return the name of a suit."""


class Explainable(str):
    """A sentence that can be put in other words. One that has no template stays as it is."""

    __slots__ = ()

    @property
    def params(self) -> Mapping[str, Any]:
        """The facts in the sentence."""
        return MappingProxyType({})

    def explain(self, language: str, naming: CardNames | str | None) -> str:
        """Return the sentence in *language*, with the cards and suits of *naming*."""
        return str(self)


class IllegalMoveError(TarotError, ValueError):
    """The rules forbid this move here. Branch on *reason*; the wording may change."""

    def __init__(self, move: object, reason: str, detail: str) -> None:
        super().__init__(move, reason, detail)  # Unpickling rebuilds the error from args.
        self.move = move
        """What was offered."""
        self.reason = reason
        """A stable code, such as ``"must-overtrump"``."""
        self.detail = detail
        """The rule, in a sentence. It tells nothing that the mover could not already see."""

    @property
    def params(self) -> Mapping[str, Any]:
        """The facts in :attr:`detail`, such as the ``suit`` led, for words of your own."""
        return self._sentence().params

    def explain(self, language: str = "en", *, naming: CardNames | str | None = None) -> str:
        """Return :attr:`detail` in *language*, with the card names of a *naming* or of its key.

        A refusal that another package's game gave as plain text stays as it is.
        """
        return self._sentence().explain(language, naming)

    def to_data(self, language: str = "en") -> dict[str, Any]:
        """Return the ``move``, the ``reason``, the ``detail`` and its ``params`` as JSON values."""
        move = quote(self.move) if isinstance(self.move, int) else clip(str(self.move))
        return {"move": move, **super().to_data(language)}

    def _sentence(self) -> Explainable:
        return self.detail if isinstance(self.detail, Explainable) else Explainable(self.detail)

    def __str__(self) -> str:
        move = quote(self.move) if isinstance(self.move, int | str) else clip(str(self.move))
        return f"cannot play {move}: {self.detail}"


def _plain(value: object) -> object:
    if isinstance(value, int | float | None):
        return value
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(_plain, value))
    return str(value)


class FormatError(TarotError, ValueError):
    """A file, or text or data in one of the library's formats, cannot be read."""

    reason = "bad-format"

    def __init__(self, cause: str, place: str = "", source: str = "") -> None:
        super().__init__(cause, place, source)
        self.cause = cause
        """What is wrong."""
        self.place = place
        """Where, such as ``"line 12"`` or ``"deal.hands[2]"``; empty if it is the whole."""
        self.source = source
        """The name of the file, if there is one."""

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.place, self.cause) if part)

    def explain(self, language: str = "en") -> str:
        """Return the message in *language*, if it is about what a scoresheet holds."""
        parts = (self.source, self.place, self.cause)
        told = (p.explain(language, None) if isinstance(p, Explainable) else p for p in parts)
        return ": ".join(filter(None, told))

    def to_data(self, language: str = "en") -> dict[str, Any]:
        """Return JSON values, with the ``place`` among the ``params`` and with no file's name."""
        detail = FormatError(self.cause, self.place).explain(language)
        return {"reason": self.reason, "detail": detail, "params": {"place": str(self.place)}}


class FileError(FormatError, OSError):
    """The system would not read or write a file. Its own error is the ``__cause__``."""

    reason = "file-error"

    def __reduce__(self) -> tuple[object, ...]:
        # Left to itself, Dask rebuilds an error in a way that two built-in bases do not allow.
        return type(self), (self.cause, self.place, self.source), vars(self)


class MissingFileError(FileError, FileNotFoundError):
    """The file, or the folder to write it in, does not exist."""

    reason = "missing-file"


def clip(text: str, width: int = 60) -> str:
    """Shorten *text*, so that a huge input does not make a huge message."""
    return text if len(text) <= width else text[: width - 3] + "..."


def quote(value: object) -> str:
    """Show a user's *value* in a message."""
    if isinstance(value, int) and value.bit_length() > 256:  # Python refuses to print the longest.
        return "a huge number"
    return clip(repr(value))


def wrong_type(what: str, wanted: str, value: object) -> WrongTypeError:
    """Build the error for *what* not being *wanted*."""
    return WrongTypeError(f"{what} must be {wanted}, not {quote(value)}")


class UnknownName(Explainable):
    """The message of :func:`unknown_name`, with its *parts* for a ``Voice`` to translate."""

    parts: tuple[str, str, list[str], list[str]]


def unknown_name(kind: str, name: object, known: Iterable[str]) -> UnknownNameError:
    """Build the error for a *name* that is not among the *known* ones."""
    import difflib

    known = list(known)
    typed = clip(name).lower() if isinstance(name, str) else ""
    family = [each for each in known if each.startswith(f"{typed}-")]
    close = family or difflib.get_close_matches(typed, known, n=1)
    hint = f"did you mean {' or '.join(map(repr, close))}? " if close else ""
    text = UnknownName(f"unknown {kind} {quote(name)}: {hint}choose from {', '.join(known)}")
    text.parts = kind, quote(name), close, known
    return UnknownNameError(text)
