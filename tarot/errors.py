"""Every error that input can cause. A release may reword a message, but keeps the attributes."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    Protocol,
    Self,
    TypeAlias,
    TypedDict,
    cast,
    get_args,
    runtime_checkable,
)

_Code: TypeAlias = Literal[
    "after-three-passes",
    "already-announced",
    "already-answered",
    "already-declared",
    "already-seen",
    "already-shown",
    "announcing-over",
    "bad-format",
    "bad-name",
    "bid-too-low",
    "cannot-annul",
    "cannot-call",
    "cannot-claim",
    "cannot-concede",
    "cannot-discard-bagatto",
    "cannot-discard-called",
    "cannot-discard-fool",
    "cannot-discard-honour",
    "cannot-discard-king",
    "cannot-discard-oudler",
    "cannot-discard-promised",
    "cannot-discard-shown",
    "cannot-discard-trula",
    "cannot-discard-trull",
    "cannot-discard-trump",
    "cannot-discard-xx",
    "cannot-double",
    "cannot-give-up",
    "cannot-hold",
    "cannot-lead-fool",
    "cannot-raise",
    "cannot-win-early",
    "cannot-yield",
    "compulsory-klop",
    "double-after-volat",
    "double-with-volat",
    "error",
    "excuse-hides-trump",
    "false-cue-bid",
    "false-report",
    "file-error",
    "first-word-only",
    "forehand-only",
    "four-kings",
    "game-over",
    "highest-bird-first",
    "invalid-value",
    "klop-is-not-bid",
    "lacks-cards",
    "lead-ban",
    "missing-extra",
    "missing-file",
    "must-announce-bird",
    "must-announce-ultimo",
    "must-answer",
    "must-beat",
    "must-call-highest",
    "must-call-king",
    "must-call-promised",
    "must-concede",
    "must-declare",
    "must-declare-trumps",
    "must-discard-blank",
    "must-discard-king",
    "must-discard-suit",
    "must-discard-trump",
    "must-follow-suit",
    "must-keep-bird",
    "must-keep-fool",
    "must-keep-pagat",
    "must-keep-ultimo",
    "must-kontra",
    "must-lead-shown",
    "must-lead-suit",
    "must-name-contract",
    "must-open",
    "must-overtrump",
    "must-play-announced",
    "must-play-pagat",
    "must-show-blank",
    "must-show-geiss",
    "must-show-hand",
    "must-show-one-suit",
    "must-show-side",
    "must-show-two-suits",
    "must-trump",
    "name-taken",
    "needs-bird",
    "needs-the-card",
    "needs-three-kings",
    "no-honour",
    "no-match",
    "no-misere",
    "no-such-bonus",
    "no-such-packet",
    "no-ultimo-over-solo",
    "not-a-major",
    "not-a-minor",
    "not-a-move",
    "not-a-trump",
    "not-announced",
    "not-in-hand",
    "not-in-rules",
    "not-in-this-round",
    "not-next-rung",
    "not-tabled",
    "not-the-holder",
    "not-with-three",
    "nothing-to-hold",
    "nothing-to-undo",
    "out-of-turn",
    "over-budget",
    "own-king",
    "own-side",
    "side-unknown",
    "too-few-trumps",
    "too-late",
    "too-many-replacements",
    "too-many-takebacks",
    "unknown-name",
    "unknown-player",
    "unreadable",
    "valat-announced",
    "valat-or-double",
    "wrong-double",
    "wrong-phase",
    "wrong-trump-count",
    "wrong-type",
]


class _Reason(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


# A type checker lets a StrEnum be compared with any string, misspelt or not. So it is shown the
# codes as a Literal, which it does check.
if TYPE_CHECKING:
    Reason: TypeAlias = _Code
    _REASONS: Mapping[str, Reason]
else:
    _names = {code.upper().replace("-", "_"): code for code in get_args(_Code)}
    Reason = _Reason("Reason", _names, module=__name__)
    _REASONS = {member.value: member for member in Reason}


def _reason(code: str) -> Reason:
    """Return the member for *code*. The code of another package's game stays a plain string."""
    return cast("Reason", _REASONS.get(code, code))


class ErrorData(TypedDict):
    """An error as JSON values."""

    reason: Reason
    detail: str
    """The message."""
    params: dict[str, object]
    """The values that the message names."""


class RefusalData(ErrorData):
    """An :class:`IllegalMoveError` as JSON values."""

    move: str


class TarotError(Exception):
    """The base of every error that input can cause."""

    reason: Reason = _reason("error")
    """A stable code to branch on. Each class has one, and some errors have a more exact one."""

    def because(self, reason: str) -> Self:
        """Give the error a more exact :attr:`reason`, and return it."""
        self.reason = _reason(reason)
        return self

    def explain(self, language: str = "en") -> str:
        """Return the message in *language*. A message meant for programmers stays in English."""
        return self._sentence().explain(language, None)

    def to_data(self, language: str = "en") -> ErrorData:
        """Return the error as JSON values, with its message in *language*."""
        params = {key: _plain(value) for key, value in self._sentence().params.items()}
        return {"reason": self._code(), "detail": str(self.explain(language)), "params": params}

    def _code(self) -> Reason:
        """Return the reason as a plain string, which any serialiser can write."""
        return cast("Reason", str(self.reason))

    def _sentence(self) -> "Explainable":
        first = self.args[0] if len(self.args) == 1 else None
        return first if isinstance(first, Explainable) else Explainable(self)


class WrongTypeError(TarotError, TypeError):
    """An argument is not of the type that its annotation asks for."""

    reason = _reason("wrong-type")


class InvalidValueError(TarotError, ValueError):
    """A value has the right type but is impossible: a card dealt twice, a tally of 92 points."""

    reason = _reason("invalid-value")


class ParseError(TarotError, ValueError):
    """A piece of text is not a card or a move."""

    reason = _reason("unreadable")


class UnknownNameError(TarotError, LookupError, ValueError):
    """No variant, preset or option has this name."""

    reason = _reason("unknown-name")


class MissingExtraError(TarotError, ImportError):
    """An extra is needed and not installed. The message says how to install it."""

    reason = _reason("missing-extra")


class BudgetError(TarotError):
    """A search has done all the work that it was allowed, and has no answer."""

    reason = _reason("over-budget")


@runtime_checkable
class CardNames(Protocol):
    """The part of a naming that messages use."""

    @property
    def name(self) -> Callable[[Any], str]:
        """The function that names a card."""

    def suit_name(self, suit: Any, /) -> str:
        """Return the name of a suit."""


class Explainable(str):
    """A message that can be translated. This base has no template, and so never changes."""

    __slots__ = ()

    @property
    def params(self) -> Mapping[str, object]:
        """The values that the message names."""
        return MappingProxyType({})

    def explain(self, language: str, naming: CardNames | str | None) -> str:
        """Return the sentence in *language*, with the cards and suits of *naming*."""
        return str(self)


class IllegalMoveError(TarotError, ValueError):
    """The rules forbid this move here. Branch on *reason*; the wording may change."""

    def __init__(self, move: object, reason: str, detail: str) -> None:
        super().__init__(move, reason, detail)  # Unpickling rebuilds the error from args.
        self.move = move
        """The move that was refused."""
        self.reason = _reason(reason)
        """A stable code, such as ``"must-overtrump"``."""
        self.detail = detail
        """The rule, in a sentence. It tells nothing that the mover could not already see."""

    @property
    def params(self) -> Mapping[str, object]:
        """The values that :attr:`detail` names, such as the ``suit`` led."""
        return self._sentence().params

    def explain(self, language: str = "en", *, naming: CardNames | str | None = None) -> str:
        """Return :attr:`detail` in *language*, with the card names of a *naming* or of its key.

        A refusal that another package's game gave as plain text stays as it is.
        """
        return self._sentence().explain(language, naming)

    def to_data(self, language: str = "en") -> RefusalData:
        """Return the refusal as JSON values, with its message in *language*."""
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

    reason = _reason("bad-format")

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
        """Return the message in *language*. A part that has no translation stays in English."""
        parts = (self.source, self.place, self.cause)
        told = (p.explain(language, None) if isinstance(p, Explainable) else p for p in parts)
        return ": ".join(filter(None, told))

    def to_data(self, language: str = "en") -> ErrorData:
        """Return the error as JSON values. ``params`` has the ``place``, but no file name."""
        detail = FormatError(self.cause, self.place).explain(language)
        return {"reason": self._code(), "detail": detail, "params": {"place": str(self.place)}}


class FileError(FormatError, OSError):
    """A file could not be read or written. The system's error is the ``__cause__``."""

    reason = _reason("file-error")

    def __reduce__(self) -> tuple[object, ...]:
        # Without this, Dask unpickles the error in a way that fails for two built-in bases.
        return type(self), (self.cause, self.place, self.source), vars(self)


class MissingFileError(FileError, FileNotFoundError):
    """The file, or the folder to write it in, does not exist."""

    reason = _reason("missing-file")


def clip(text: str, width: int = 60) -> str:
    """Shorten *text*, so that a huge input does not make a huge message."""
    return text if len(text) <= width else text[: width - 3] + "..."


def quote(value: object) -> str:
    """Show a user's *value* in a message."""
    if isinstance(value, int) and value.bit_length() > 256:  # repr raises for a very long one.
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
