"""What self-play learns beside the cards: bids, discards, and where the hidden cards lie."""

import itertools
from collections import Counter
from random import Random

import numpy as np
import pytest

import tarot
from tarot import TRUMPS, Card, variants
from tarot.bots.learning import deciding, selfplay
from tarot.bots.learning.core import layouts
from tarot.bots.learning.model import Model, is_discarding
from tarot.bots.learning.networks import Optimiser, log_chances, sample
from tarot.bots.learning.talk import TalkTrainer
from tarot.bots.learning.variant import learnable
from tarot.games import french
from tarot.tricks import TrickRules

GAME = learnable(variants.get("french-4"))
GAMES = [name for name in variants.names() if isinstance(variants.get(name), TrickRules)]


def new_model(game=GAME):
    return Model.new(game, np.random.default_rng(1))


def test_moves_are_drawn_by_their_chances():
    logits, counts = np.log(np.array([1, 3, 1, 1, 2], np.float32)), np.array([2, 3])
    logits, counts = np.tile(logits, 4000), np.tile(counts, 4000)
    choices, logs = sample(log_chances(logits, counts), counts, np.random.default_rng(1))
    assert np.bincount(choices[::2]) / 4000 == pytest.approx([0.25, 0.75], abs=0.03)
    assert np.bincount(choices[1::2]) / 4000 == pytest.approx([0.25, 0.25, 0.5], abs=0.03)
    assert np.exp(logs[::2]) == pytest.approx(np.where(choices[::2], 0.75, 0.25))


def test_a_stacked_hand_is_strong_or_weak_as_asked():
    def trumps(tilt):
        rng = Random(1)
        hands = [GAME.state(GAME.stacked_deal(rng, 2, tilt)).hands[2] for _ in range(30)]
        return np.mean([len(hand & TRUMPS) for hand in hands])

    # An even deal gives a hand 18 * 21 / 78 trumps.
    assert trumps(0) == pytest.approx(4.85, abs=0.8)
    assert trumps(-3) < 1 < 12 < trumps(5)


def test_a_bid_is_learnt_from_its_value_alone(monkeypatch):
    def only_garde_sans_pays(_model, _game, tables):
        contracts = [str(each.now.setup.contract) for each in tables]
        return np.array([[each == "garde-sans"] * 4 for each in contracts], np.float32)

    monkeypatch.setattr(Model, "values", only_garde_sans_pays)
    model, passes = new_model(), ["pass"] * 3
    dealers = [GAME.follow(tarot.play_all(GAME.rules.deal(seed=n), passes)) for n in range(6)]
    trainer = TalkTrainer(GAME, model, np.random.default_rng(1))
    for _ in range(6):
        trainer.learn_words(dealers, 0.01)
        trainer.follow()
    assert {str(dealers[0].moves[choice]) for choice in model.best(dealers)} == {"garde-sans"}


def test_whole_discards_are_learnt_from_their_values(monkeypatch):
    def buried(tables):
        return np.array([[seat.buried for seat in each.seats] for each in tables], np.float32)

    def mean_buried():
        tables = [each.copy() for each in starts]
        model.play_on(tables, is_discarding)
        return buried(tables)[:, 0].mean()

    monkeypatch.setattr(Model, "values", lambda _model, _game, tables: buried(tables))
    bids = ["garde", "pass", "pass", "pass"]
    starts = [GAME.follow(tarot.play_all(french.Rules().deal(seed=n), bids)) for n in range(4)]
    model = new_model()
    before, trainer = mean_buried(), TalkTrainer(GAME, model, np.random.default_rng(1))
    for _ in range(14):
        trainer.learn_discards(starts, 0.02)
        trainer.follow()
    assert mean_buried() > before + 2


def guesses(model, game, state, count):
    view = state.view(state.turn)
    return itertools.islice(
        deciding.believed_worlds(model, view, game.follow(state), Random(1)), count
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_guess_fits_the_view_whatever_the_beliefs(name):
    game, rng = learnable(variants.get(name)), Random(name)
    model = new_model(game)
    model.beliefs.weights[-1][:] = np.random.default_rng(1).normal(
        0, 20, (32, layouts.belief_width(game.game))
    )
    state = game.state(game.deal(rng))
    while moves := state.legal_moves():
        if rng.random() < 0.06:
            for world in guesses(model, game, state, 2):
                assert game.state(world).view(state.turn) == state.view(state.turn)
        state = state.play(moves[0] if rng.random() < 0.6 else rng.choice(moves))


def test_with_no_beliefs_a_card_is_in_each_place_by_its_size():
    state = GAME.rules.deal(seed=7)
    card = next(card for card in Card if card not in state.hands[0])
    count = 600 if tarot.COMPILED else 100
    found = Counter(each.now.holder(card) for each in guesses(new_model(), GAME, state, count))
    shares = [found[place] / count for place in (1, 2, 3, None)]
    assert shares == pytest.approx([0.3, 0.3, 0.3, 0.1], abs=1.7 / count**0.5)


def test_beliefs_learn_that_a_seat_has_the_trumps():
    def next_seats_trumps():
        worlds = guesses(model, GAME, GAME.rules.deal(seed=7), 12)
        return np.mean([len(each.now.hand_of(1) & TRUMPS) for each in worlds])

    model, rng = new_model(), Random(1)
    optimiser, before = Optimiser(model.beliefs), next_seats_trumps()
    tables = [each for _ in range(16) if (each := GAME.stacked_deal(rng, 1, 2)).turn == 0]
    for _ in range(25):
        optimiser.step(selfplay.belief_gradients(GAME, model, tables, rng), 0.02)
    assert next_seats_trumps() > before + 2
