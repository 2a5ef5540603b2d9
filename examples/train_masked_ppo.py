"""Learn French card play with MaskablePPO: python train_masked_ppo.py [STEPS [DEALS]].

It needs the learning extra, and: python -m pip install sb3-contrib
"""

import sys
from random import Random
from typing import SupportsIndex

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation, TransformReward
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from tarot import arena, bots, envs, variants
from tarot.games import french

Bot = bots.Bot[french.View, french.Move]

RULES = variants.get("french-4")
MOVES = RULES.all_moves()
# A short training does better on a few fields than on them all.
FIELDS = ("hand", "sides", "taker", "contract", "leader", "trick")
INPUTS = np.r_[tuple(envs.layout(RULES).slices[name] for name in FIELDS)]


def make_env() -> gymnasium.Env[NDArray[np.float32], SupportsIndex]:
    env = envs.single(RULES, start="play", bidder="heuristic", opponents="random", strict=True)
    space = gymnasium.spaces.Box(0, 1, INPUTS.shape)
    scaled = TransformReward(env, lambda score: float(score) / 100)
    return TransformObservation(scaled, lambda array: array[INPUTS], space)


def train(steps: int) -> MaskablePPO:
    tables = make_vec_env(make_env, n_envs=64)
    model = MaskablePPO(
        "MlpPolicy",
        tables,
        learning_rate=2e-3,
        n_steps=64,
        batch_size=512,
        n_epochs=2,
        gamma=1,
        seed=1,
    )
    model.learn(steps)
    return model


def with_sound_bids(play: Bot) -> Bot:
    """Let the heuristic bot make every move before the first card, as in training."""

    def bot(view: french.View, rng: Random) -> french.Move:
        in_play = view.phase in (french.Phase.PLAY, french.Phase.SHOW)
        return play(view, rng) if in_play else bots.get("heuristic")(view, rng)

    return bot


def as_bot(model: MaskablePPO) -> Bot:
    def bot(view: french.View, rng: Random) -> french.Move:
        if len(view.legal_moves()) == 1:
            return view.legal_moves()[0]
        seen = envs.observe(view)
        inputs, mask = seen["observation"][INPUTS], seen["action_mask"]
        return MOVES[int(model.predict(inputs, action_masks=mask, deterministic=True)[0])]

    return bot


def main(steps: int = 500_000, deals: int = 1000) -> None:
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    learner, baseline = with_sound_bids(as_bot(train(steps))), with_sound_bids(bots.get("random"))
    print(arena.duel(RULES, learner, baseline, deals, seed="unseen"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
