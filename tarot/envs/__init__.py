"""Environments for reinforcement learning, in every variant. They need the ``learning`` extra."""

from tarot._support import extras

# First, so that the error names the extra. PettingZoo brings Gymnasium and NumPy with it.
extras.require("pettingzoo", "learning")

from tarot.envs.batches import Batch, BatchInfo, BatchStepInfo, batch  # noqa: E402
from tarot.envs.environments import Environment, Single, SingleInfo, env, single  # noqa: E402
from tarot.envs.observations import Field, Layout, Observation, layout, observe  # noqa: E402

__all__ = [
    "Batch", "BatchInfo", "BatchStepInfo", "Environment", "Field", "Layout", "Observation",
    "Single", "SingleInfo", "batch", "env", "layout", "observe", "single",
]  # fmt: skip
