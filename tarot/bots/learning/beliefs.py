"""Guessing the hidden cards from the bids and the play, and learning to."""

from collections.abc import Iterator
from random import Random
from typing import Any, Final

import numpy as np

from tarot.bots.learning.core.features import ONE
from tarot.bots.learning.core.layouts import Layout
from tarot.bots.learning.core.table import Table
from tarot.bots.learning.model import Model, Seen
from tarot.bots.learning.networks import Floats, rows
from tarot.bots.learning.variant import Learnable

_CONTRASTS: Final = 20
# The swaps tried for each loose card, before a chain's first layout and between two of them.
_FIRST_STIR: Final = 8
_STIR: Final = 2
# Swaps alone may not reach every layout, so a new chain starts after so many.
_CHAIN: Final = 12


def worlds(model: Model, view: Any, table: Table, rng: Random) -> Iterator[Table]:
    """Yield deals that fit *view*, as often as the model believes in each. It is at *table*."""
    beliefs = model.beliefs.forward(*Seen.of_suits([table]))[-1].ravel().tolist()
    sampler, random = view._sampler, rng.random
    while True:
        layout = Layout(table.game, table.turn, view._knowledge, sampler.placing.piles(random))
        found = False
        for index in range(_CHAIN):
            layout.stir(beliefs, _STIR if index else _FIRST_STIR, random)
            world = sampler.replay(layout.piles(), random)
            if world is not None and sampler.gives_sight(world):
                found = True
                yield table.redealt(world)
        if not found:  # The beliefs favour layouts that the rules exclude here.
            yield table.redealt(view.sample(rng)._position)


def gradients(game: Learnable, model: Model, tables: list[Table], rng: Random) -> list[Floats]:
    """Return the gradient of the loss in telling each real layout from those a swap away."""
    data = bytearray()
    for table in tables:
        now, seats = table.now, range(game.rules.players)
        known = game.state(table).view(table.turn)._knowledge
        piles = [*map(now.hand_of, seats), *map(now.discard_of, seats), now.left_in_talon()]
        layout = Layout(table.game, table.turn, known, [pile & known.hidden for pile in piles])
        data += layout.contrasts(_CONTRASTS, rng.random)
    contrasts = rows(data, len(tables)).reshape(len(tables), _CONTRASTS, -1).astype(np.float32)
    seen = Seen.of_suits(tables)
    layers = model.beliefs.forward(*seen)
    leads = (contrasts @ layers[-1].reshape(len(tables), -1, 1))[:, :, 0] / ONE
    doubts = (1 - np.tanh(leads / 2)) / 2  # The logistic function of minus the real layout's lead.
    slope = -(doubts[:, None] @ contrasts) / (ONE * doubts.size)
    return model.beliefs.backward(layers, seen.counts, slope.reshape(layers[-1].shape))
