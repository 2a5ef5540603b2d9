"""Steps a second with observations, beside OpenSpiel's ``rl_environment`` on ``skat``."""

import random

import numpy as np
from measure import Round, compare
from open_spiel.python import rl_environment

from tarot import envs, variants

STEPS_A_ROUND = 1_000
TABLES = 1_024
BATCHED = ("french-3", "french-4", "french-5", "tarto-2", "scarto", "slovenian-4", "hungarian")
# The first action of an auction is the pass. Even odds would nearly always end in the highest bid.
FIRST_ACTION = 0.6


# Each loop chooses among the legal actions, and pays for the deals and the scores.
def skat(rng: random.Random, least: int = STEPS_A_ROUND) -> Round:
    env = rl_environment.Environment("skat")

    def run() -> int:
        steps, draw = 0, rng.random
        while steps < least:
            step = env.reset()
            while not step.last():
                legal = step.observations["legal_actions"][step.observations["current_player"]]
                step = env.step([legal[0 if draw() < FIRST_ACTION else int(draw() * len(legal))]])
                steps += 1
        return steps

    return run


def pettingzoo(name: str, rng: random.Random) -> Round:
    env = envs.env(name)
    env.reset(seed=1)

    def run() -> int:
        steps, draw = 0, rng.random
        while steps < STEPS_A_ROUND:
            env.reset()
            for _ in env.agent_iter():
                observation, _, terminated, _, _ = env.last()
                if terminated:
                    env.step(None)
                    continue
                legal = observation["action_mask"].nonzero()[0]
                env.step(legal[0 if draw() < FIRST_ACTION else int(draw() * len(legal))])
                steps += 1
        return steps

    return run


def batch(name: str) -> Round:
    tables, rng = envs.batch(name, TABLES), np.random.default_rng(1)
    masks = tables.reset(seed=1)[1]["action_mask"]

    def run() -> int:
        """Play about a deal at each table: they keep in step, so less would be all of one phase."""
        nonlocal masks
        steps = ended = 0
        while ended < TABLES:
            rows, legal = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
            counts = np.bincount(rows)
            picks = (rng.random(TABLES) * counts).astype(int) * (rng.random(TABLES) >= FIRST_ACTION)
            _, _, over, _, info = tables.step(legal[counts.cumsum() - counts + picks])
            masks, steps, ended = info["action_mask"], steps + TABLES, ended + over.sum()
        return steps

    return run


def main() -> None:
    rng = random.Random(1)
    for name in variants.names():
        ratio = compare(pettingzoo(name, rng), skat(rng), 15)
        print(f"{name}, PettingZoo (target 1x): {ratio}", flush=True)
    for name in BATCHED:
        ratio = compare(batch(name), skat(rng, 10 * STEPS_A_ROUND), 9)
        print(f"{name}, batch (target 5x): {ratio}", flush=True)
