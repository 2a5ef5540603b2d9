import gc
import os

import pytest
from hypothesis import HealthCheck, settings

import tarot

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_sessionstart():
    # Run from the checkout, Python finds the source before the installed build.
    wanted = os.environ.get("TAROT_EXPECT_BUILD")
    if wanted and (wanted == "compiled") != tarot.COMPILED:
        raise pytest.UsageError(f"{tarot.__file__} is not the {wanted} build")


def pytest_collection_finish():
    # Otherwise every full collection walks through all the tests and imported libraries.
    gc.freeze()
