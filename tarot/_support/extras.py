"""Importing what only an extra installs."""

import importlib
from types import ModuleType

from tarot.errors import MissingExtraError


def require(module: str, extra: str) -> ModuleType:
    """Import *module*, or raise an error that says how to install the *extra* that brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the {extra!r} extra ({error}): "
            f'in a checkout of tarot-rules, run python -m pip install ".[{extra}]"',
            name=module,
        ) from error
