"""How a value shows itself in a notebook."""

import importlib


def picture(kind: str, thing: object) -> str:
    """Return what the function of ``tarot.svg`` called *kind* draws for *thing*.

    That package is built on every value that calls this, so it is found by name when first needed.
    """
    markup: str = getattr(importlib.import_module("tarot.svg"), kind)(thing)
    return markup
