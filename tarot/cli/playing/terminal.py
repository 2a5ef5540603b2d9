"""Lines in and out, and the ways in which a terminal goes away."""

import contextlib
import io
import signal
import sys
import threading
from collections.abc import Iterator
from types import FrameType
from typing import Final

from tarot._support import files

_SIGNALS: Final = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Terminal:
    """The standard streams, and the first signal that asked the program to stop."""

    def __init__(self) -> None:
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        self.signal: int | None = None
        self._holding = False
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self.interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Importing it gives input() its arrow keys.

    def say(self, *lines: str) -> None:
        """Print *lines*, which may quote a file or the person."""
        for line in lines:
            print("\n".join(map(files.shown, line.split("\n"))), flush=True)

    def ask(self, prompt: str) -> str:
        """Return a line, or raise ``EOFError``."""
        if sys.stdin is None:
            raise EOFError
        line = input(prompt).strip()
        if not self.interactive:  # Nothing has echoed it.
            self.say(line)
        return line

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Make the first signal to stop raise ``KeyboardInterrupt``, and ignore the rest."""
        with contextlib.ExitStack() as restore:
            if threading.current_thread() is threading.main_thread():
                for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
                    restore.callback(signal.signal, number, signal.signal(number, self._stop))
            yield

    @contextlib.contextmanager
    def undisturbed(self) -> Iterator[None]:
        """Put off a signal until the block has ended, so that it cannot spoil a save."""
        before, self._holding = self.signal, True
        try:
            yield
        finally:
            self._holding = False
        if self.signal != before:
            raise KeyboardInterrupt

    def hold(self) -> None:
        """Let no signal interrupt from now on."""
        self._holding = True

    def _stop(self, number: int, _frame: FrameType | None) -> None:
        if self.signal is None:
            self.signal = number
            if not self._holding:
                raise KeyboardInterrupt
