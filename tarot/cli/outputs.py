"""The files that a command is asked to write, checked before it does any work."""

import argparse
import os
import sys
from collections.abc import Iterable, Mapping
from typing import IO

from tarot._support import files, signature
from tarot.messages import Message, invalid


def add_force(parser: argparse.ArgumentParser) -> None:
    """Add the argument that lets a command replace a file."""
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


def check(
    outputs: Mapping[str, str | None],
    inputs: Iterable[tuple[str, files.FilePath | IO[str] | None]],
    *,
    force: bool,
    picture: signature.Kind | None = None,
) -> None:
    """Raise unless each of the *outputs*, which are paths by flag, can be written with no loss.

    An existing file needs *force*, unless it is the kind of *picture* that the command draws.
    Nothing replaces one of the *inputs*, another output, or a write-protected file.
    """
    taken = [(what, _file(source)) for what, source in inputs]
    taken.append((Message("standard output"), _file(sys.stdout)))
    for flag, path in outputs.items():
        if path is None:
            continue
        for what, other in taken:
            if other is not None and files.is_same(path, other):
                template = "{flag} {path} would replace {what}: name another file"
                raise invalid(template, flag=flag, path=path, what=what)
        taken.append((Message("what {flag} saves", flag=flag), path))
        if not os.path.isfile(path):  # It is new, or a pipe or a device, which holds nothing.
            continue
        files.check_unprotected(path)
        if not force and not (picture and signature.is_signed(path, picture)):
            raise invalid(
                "{path} exists already: name another file, or add --force to replace it", path=path
            )


def _file(source: files.FilePath | IO[str] | None) -> files.FilePath | int | None:
    if source is None or isinstance(source, str | os.PathLike):
        return source
    try:
        return source.fileno()
    except (OSError, ValueError, AttributeError):  # It is no file.
        return None
