"""Matching the names in cells with the players."""

import difflib
import functools
import re
from collections.abc import Iterable

from tarot.errors import clip, quote
from tarot.names.lexicon import fold
from tarot.sheets.layout.cells import UnreadableError

# A spreadsheet that expects semicolons starts a new cell after one, so the guards look there too.
_FORMULA = r"(?=\s*[=+@-]|[\t\r])"


@functools.lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """Return what is left of a name without case, accents and spacing."""
    return " ".join(fold(unguard(name)).replace("-", " ").split())


def guard(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could take *text* for the start of a formula."""
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", text)


def unguard(text: str) -> str:
    """Invert :func:`guard`."""
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", text) if "'" in text else text


class People:
    """The players of a file, each under the spelling first met."""

    def __init__(self, given: Iterable[str] = ()) -> None:
        self._exact: dict[str, str] = {}
        self._by_key: dict[str, list[str]] = {}
        self.meet_together(given)

    @property
    def names(self) -> tuple[str, ...]:
        """Everyone met so far."""
        return tuple(self._exact)

    def meet_together(self, names: Iterable[str]) -> None:
        """Add the names of one header, in which Léa and Lea are two people."""
        seen = set()
        for name in dict.fromkeys(names):
            if name_key(name) in seen and name not in self._exact:
                self._add(name)
            self.meet(name)
            seen.add(name_key(name))

    def meet(self, text: str) -> str:
        """Return the player whom *text* names, who may be new."""
        return self.find(text) or self._add(unguard(text))

    def _add(self, name: str) -> str:
        self._exact[name] = name
        self._by_key.setdefault(name_key(name), []).append(name)
        return name

    def knows(self, text: str) -> bool:
        """Say whether *text* is somebody's name."""
        return name_key(text) in self._by_key

    def find(self, text: str) -> str | None:
        """Return the player whom *text* names, if there is one."""
        if name := self._exact.get(unguard(text)):
            return name
        alike = self._by_key.get(name_key(text), ())
        if len(alike) > 1:
            raise UnreadableError(f"a name that tells {' from '.join(map(quote, alike))}")
        return alike[0] if alike else None

    def require(self, text: str) -> str:
        """Return the player whom *text* names, who must be known."""
        if name := self.find(text):
            return name
        close = difflib.get_close_matches(text[:100], self.names, n=1)
        hint = f"{quote(close[0])}, perhaps" if close else ", ".join(map(clip, self.names[:12]))
        raise UnreadableError(f"one of the players ({hint})")
