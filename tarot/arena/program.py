"""A bot in any language: a child process that reads and writes lines of JSON."""

import atexit
import contextlib
import itertools
import json
import os
import shlex
import shutil
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from random import Random
from typing import Final, Self, final

from tarot import chance
from tarot._support import files
from tarot.bots.simple import moves_to_choose_from
from tarot.errors import InvalidValueError, TarotError, quote, wrong_type
from tarot.game import MoveT, View

TIME_LIMIT: Final = 10.0

_VERSION: Final = 1
_LONGEST_LINE: Final = 65_536
_MOST_SECONDS: Final = 86_400
_MOST_IDLE: Final = 64
_SEED_BITS: Final = 53  # Any reader of JSON keeps such integers exactly.
_SECONDS_TO_EXIT: Final = 1.0
# This shell leads the child's process group, and kills the group when its own input closes.
# That happens however this process ends, even by SIGKILL.
_WATCHDOG: Final = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class ProgramError(TarotError):
    """A :class:`Program` could not start, took too long, ended, or broke the protocol."""


@final
class Program:
    """A bot that runs *command*, and has *seconds* to answer each request. See :doc:`/protocol`.

    The command is a list of words, or text to split as a shell would; no shell runs it. Each worker
    starts one process for each seat, so that no process sees two hands of a deal. They run until
    :meth:`close`. A fault raises a :class:`ProgramError`, and the next move starts a new process.
    """

    command: tuple[str, ...]
    """The program and its arguments."""
    seconds: float
    """The time limit for a move. The first includes the time that the program takes to start."""

    def __init__(
        self, command: str | Sequence[str | os.PathLike[str]], *, seconds: float = TIME_LIMIT
    ) -> None:
        if isinstance(seconds, bool) or not isinstance(seconds, int | float):
            raise wrong_type("the time limit", "a number of seconds", seconds)
        if not 0 < seconds <= _MOST_SECONDS:
            raise InvalidValueError(
                f"the time limit must be above 0 seconds and at most a day, not {quote(seconds)}"
            )
        self.command, self.seconds = _words(command), seconds
        if shutil.which(self.command[0]) is None:
            raise InvalidValueError(
                f"cannot run {quote(self.command[0])}: it is not an executable file, or on the PATH"
            )
        # Each batch brings a worker a new copy of this object, which finds its children by key.
        self._key = chance.fresh()
        weakref.finalize(self, _idle.close, self._key)

    def __call__(self, view: View[MoveT], rng: Random, /) -> MoveT:
        """Ask the program for its move."""
        legal, number = moves_to_choose_from(view, rng), next(_request_ids)
        request = {
            "format": "tarot-request",
            "version": _VERSION,
            "id": number,
            "seconds": self.seconds,
            "seed": rng.getrandbits(_SEED_BITS),
            "legal_moves": [str(move) for move in legal],
            "view": view.to_data(),
        }
        line = f"{json.dumps(request)}\n".encode()
        child = _idle.take(self._key, view.seat) or _Child(self.command)
        try:
            move = _read(child.ask(line, self.seconds), number, view)
        except BaseException:
            child.close(gently=False)
            raise
        _idle.put(self._key, view.seat, child)
        return move

    def close(self) -> None:
        """End the program's processes. Those that a pool's worker started end with that worker."""
        _idle.close(self._key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Program({list(self.command)!r}, seconds={self.seconds!r})"


def _words(command: str | Sequence[str | os.PathLike[str]]) -> tuple[str, ...]:
    if isinstance(command, str):
        try:  # On Windows a backslash is part of a path.
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise InvalidValueError(f"cannot split the command {quote(command)}: {error}") from None
    elif isinstance(command, Sequence) and all(isinstance(w, str | os.PathLike) for w in command):
        words = [os.fsdecode(word) for word in command]
    else:
        raise wrong_type("command", "text, or a list of words", command)
    if not words or any("\0" in word for word in words):
        raise InvalidValueError(f"a command must name a program, not {quote(command)}")
    return tuple(words)


def _read(line: bytes, number: int, view: View[MoveT]) -> MoveT:
    """Return the move in the answer to request *number*."""
    text = line.decode("utf-8-sig", errors="replace").strip()
    try:
        answer = files.load_json(text)
    except TarotError:
        raise ProgramError(
            f"wrote {quote(text)}, which is not JSON (notes belong on standard error)"
        ) from None
    if not isinstance(answer, dict) or not isinstance(answer.get("move"), str):
        raise ProgramError(f'wrote {quote(text)}, which is not an object with a "move" as text')
    if type(answer.get("id")) is bool or answer.get("id") != number:
        raise ProgramError(f'wrote {quote(text)}, which does not repeat the request\'s "id"')
    try:
        return view.rules.parse_move(answer["move"])
    except TarotError as error:
        raise ProgramError(f"named no move: {error}") from None


@final
class _Child:
    """A running *command*. After an error, it can only be closed."""

    def __init__(self, command: Sequence[str]) -> None:
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._talker: threading.Thread | None = None
        group = None
        try:
            if sys.platform != "win32":
                self._watchdog = subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0)
                group = self._watchdog.pid
            # Given a bare name, Windows looks only for an .exe, and misses npx.cmd.
            program = shutil.which(command[0]) or command[0]
            self._process = subprocess.Popen(
                [program, *command[1:]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=group,
            )
        except OSError as error:
            self._end_group()
            raise ProgramError(f"could not be started: {error.strerror or error}") from error
        _living.add(self)

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a *line*, and return the one that comes back within so many *seconds*."""
        answers: list[bytes] = []
        # Pipes have no portable time limit, and writing can block as well as reading.
        self._talker = threading.Thread(target=self._talk, args=(line, answers), daemon=True)
        self._talker.start()
        self._talker.join(seconds)
        if not answers:
            raise ProgramError(
                self._ending(0)
                or f"gave no answer in {seconds:g} s (it must end its line and flush its output)"
            )
        if len(answers[0]) > _LONGEST_LINE:
            raise ProgramError(f"wrote a line of more than {_LONGEST_LINE:,} bytes")
        if not answers[0]:
            raise ProgramError(self._ending(_SECONDS_TO_EXIT) or "closed its input or output")
        return answers[0]

    def _talk(self, line: bytes, answers: list[bytes]) -> None:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        try:
            requests.write(line)
            requests.flush()
            answers.append(replies.readline(_LONGEST_LINE + 1))
        except (OSError, ValueError):
            answers.append(b"")

    def _ending(self, wait: float) -> str | None:
        """Say how the process has ended, if it has."""
        try:
            status = self._process.wait(wait)
        except subprocess.TimeoutExpired:
            return None
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        return f"{how} before it answered"

    def close(self, *, gently: bool) -> None:
        """End the process and its own children; *gently* gives it a moment to end by itself."""
        process = self._process
        _living.discard(self)
        if gently and process.stdin is not None:
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                process.stdin.close()
                process.wait(_SECONDS_TO_EXIT)
        self._end_group()
        process.kill()
        process.wait()
        if self._talker is not None:
            self._talker.join(_SECONDS_TO_EXIT)
            if self._talker.is_alive():  # Closing would wait for it.
                return
        for pipe in filter(None, (process.stdin, process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _end_group(self) -> None:
        if self._watchdog is not None:
            self._watchdog.communicate()

    def disown(self) -> None:
        """In a forked process, close the inherited pipes, so that they end with the parent."""
        watchdog = None if self._watchdog is None else self._watchdog.stdin
        with open(os.devnull, "r+b") as nothing:
            for pipe in filter(None, (watchdog, self._process.stdin, self._process.stdout)):
                if not pipe.closed:
                    os.dup2(nothing.fileno(), pipe.fileno(), inheritable=False)


@final
class _IdleChildren:
    """The children of this process that are waiting for a request, the longest waiting first."""

    def __init__(self) -> None:
        self._children: list[tuple[str, int | None, _Child]] = []
        self._inherited: list[tuple[str, int | None, _Child]] = []
        self._lock = threading.RLock()  # The garbage collector may close a program at any point.

    def after_fork(self) -> None:
        """Give up the parent's children, but keep references so that they are never collected."""
        for child in _living:
            child.disown()
        _living.clear()
        self._inherited += self._children
        self._children, self._lock = [], threading.RLock()

    def take(self, key: str, seat: int | None) -> _Child | None:
        with self._lock:
            for entry in self._children.copy():
                if entry[:2] == (key, seat):
                    self._children.remove(entry)
                    return entry[2]
        return None

    def put(self, key: str, seat: int | None, child: _Child) -> None:
        with self._lock:
            self._children.append((key, seat, child))
            oldest = self._children.pop(0) if len(self._children) > _MOST_IDLE else None
        if oldest is not None:  # A worker is never told that a duel is over.
            oldest[2].close(gently=True)

    def close(self, key: str) -> None:
        for _, seat, _ in self._children.copy():
            if (child := self.take(key, seat)) is not None:
                child.close(gently=True)

    def close_all(self) -> None:
        for key, _, _ in self._children.copy():
            self.close(key)


_living: Final["weakref.WeakSet[_Child]"] = weakref.WeakSet()
_request_ids: Final = itertools.count(1)
_idle: Final = _IdleChildren()
atexit.register(_idle.close_all)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.after_fork)
