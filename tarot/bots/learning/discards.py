"""Learning to discard: several whole discards are tried in one deal, and the better made likelier.

A void needs every card of its suit put away, so valuing one card at a time finds few.
"""

from typing import Final

import numpy as np

from tarot.bots.learning.core.table import Table, step
from tarot.bots.learning.model import Model, Seen, is_discarding
from tarot.bots.learning.networks import Floats, Scorer, log_chances, padded, ppo, sample
from tarot.bots.learning.variant import Learnable

_TRIES: Final = 4


def gradients(
    game: Learnable, model: Model, talk: Scorer, starts: list[Table], noise: np.random.Generator
) -> list[Floats]:
    """Return the policy gradient of *talk*, from *starts* at which a seat is to discard."""
    tables = [table.copy() for table in starts for _ in range(_TRIES)]
    seats = [table.turn for table in tables]
    seens, choices, owners = [], [], []
    places = list(range(len(tables)))
    while places := [n for n in places if is_discarding(tables[n]) and tables[n].turn == seats[n]]:
        live = [tables[n] for n in places]
        seens.append(seen := Seen.at(live, talk=True))
        choices.append(sample(padded(talk.forward(*seen)[-1], seen.counts), noise))
        owners += places
        step(live, choices[-1].tolist())
    stakes = model.stake(starts)[:, None]
    model.play_on(tables, lambda table: not table.playing)
    values = model.values(game, tables)[np.arange(len(tables)), seats].reshape(-1, _TRIES) / stakes
    gains = (values - values.mean(1, keepdims=True)).ravel()
    gains /= gains.std() + 1e-6

    seen = Seen.joined(seens)
    order = np.argsort(seen.counts)
    seen, chosen = seen.only(order), np.concatenate(choices)[order]
    layers = talk.forward(*seen)
    logs = log_chances(padded(layers[-1], seen.counts))[np.arange(len(order)), chosen]
    slope = ppo(layers[-1], seen.counts, chosen, logs, gains[owners][order])
    return talk.backward(layers, seen.counts, slope)
