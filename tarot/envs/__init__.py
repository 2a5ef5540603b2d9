"""Environments for reinforcement learning, in every variant. They need the ``learning`` extra."""

from tarot._support import extras

# First, so that the error names the extra. PettingZoo brings Gymnasium and NumPy with it.
extras.require("pettingzoo", "learning")

from tarot.envs.batches import Batch, batch  # noqa: E402
from tarot.envs.environment import Environment, env  # noqa: E402
from tarot.envs.fields import Field, Layout  # noqa: E402
from tarot.envs.observing import Observation, layout, observe  # noqa: E402
from tarot.envs.one_seat import Single, single  # noqa: E402

__all__ = [
    "Batch", "Environment", "Field", "Layout", "Observation", "Single", "batch", "env", "layout",
    "observe", "single",
]  # fmt: skip
