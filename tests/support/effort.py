"""How much a random test tries: a sample by default, and much more in ``nox -s thorough``."""

import os

THOROUGH = os.environ.get("TAROT_THOROUGH") == "1"


def size(quick, thorough):
    return thorough if THOROUGH else quick
