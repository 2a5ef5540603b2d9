import copy
import pickle
import subprocess
import sys
from itertools import count
from random import Random

import high_card
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tarot
from tarot import chance, envs, variants
from tarot.games import french

NAMES = ["french-3", "french-4", "french-5", "tarto-2", "tarto-3", "tarto-4", "tarto-teams"]


def seeded(rules, seed=1):
    env = envs.env(rules)
    env.reset(seed=seed)
    return env


def play_out(env, choose):
    """Run PettingZoo's loop, and return what each agent was paid."""
    paid = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert not truncated
        assert terminated or reward == 0
        paid[agent] += reward
        env.step(None if terminated else choose(np.flatnonzero(observation["action_mask"])))
    return tuple(paid.values())


def snapshot(env):
    books = env.agents, env.rewards, env.terminations, env.agent_selection, env.last(False)
    return env.game, copy.deepcopy(books)


@pytest.mark.parametrize("name", NAMES)
def test_pettingzoos_api_test(name):
    env = envs.env(name)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    api_test(env)


@pytest.mark.parametrize("name", NAMES)
def test_pettingzoos_seed_test(name):
    seed_test(lambda: envs.env(name))


@pytest.mark.parametrize("rules", [*NAMES, french.Rules.preset("booklet", players=5)], ids=str)
def test_the_rewards_are_the_scores(rules):
    env = seeded(rules)
    assert env.moves == env.rules.all_moves()
    assert play_out(env, Random(1).choice) == env.game.scores
    assert any(env.game.scores)


def test_when_all_pass_the_episode_ends_with_nothing():
    env = seeded("french-4")
    assert play_out(env, min) == (0, 0, 0, 0)
    assert env.game.result == "all passed"


def test_resets_go_through_a_series_that_a_seed_starts_again():
    env, rules = envs.env("tarto-3"), variants.get("tarto-3")
    for seed in (5, "5", np.int64(5)):
        env.reset(seed=seed)
        for number, dealer in enumerate([2, 0, 1, 2], 1):
            assert env.game == rules.deal(seed=chance.derive(5, number), dealer=dealer)
            assert env.agent_selection == f"player_{(dealer + 1) % 3}"
            env.reset()


def test_environments_with_no_seed_differ():
    first, second = envs.env("french-4"), envs.env("french-4")
    first.reset()
    second.reset()
    assert first.game != second.game


def test_a_petit_sec_is_passed_over_and_the_next_seat_deals():
    rules = variants.get("french-5")
    seed = next(seed for seed in count() if rules.deal(seed=chance.derive(seed, 1)).void)
    env = seeded(rules, seed)
    assert env.game == rules.deal(seed=chance.derive(seed, 2), dealer=0)
    env.reset()
    assert env.game == rules.deal(seed=chance.derive(seed, 3), dealer=1)


@pytest.mark.parametrize("action", [2, np.int32(2), np.uint8(2), np.array(2)], ids=repr)
def test_any_integer_is_an_action(action):
    env = seeded("french-4")
    env.step(action)
    assert env.game.history == ((0, french.Contract.GARDE),)


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (100, tarot.IllegalMoveError),
        (-1, tarot.InvalidValueError),
        (10_000, tarot.InvalidValueError),
        *(
            (action, tarot.WrongTypeError)
            for action in (None, True, np.True_, 1.0, "pass", french.PASS, np.array([0, 1]))
        ),
    ],
)
def test_a_refused_action_changes_nothing(action, error):
    env = seeded("french-4")
    before = snapshot(env)
    with pytest.raises(error):
        env.step(action)
    assert snapshot(env) == before


def test_after_the_end_each_agent_steps_once_with_none():
    env = seeded("french-3")
    for _ in range(3):
        env.step(0)
    for action in (0, 0, 0, None):
        before = snapshot(env) if env.agents else None
        with pytest.raises(tarot.IllegalMoveError) as refusal:
            env.step(action)
        assert refusal.value.reason == "game-over"
        if env.agents:
            assert snapshot(env) == before
            env.step(None)


def test_a_refused_seed_leaves_the_series_as_it_was():
    env, twin = seeded("french-4"), seeded("french-4")
    with pytest.raises(tarot.WrongTypeError):
        env.reset(seed=1.5)
    env.reset()
    twin.reset()
    assert env.game == twin.game


@pytest.mark.parametrize(
    "call",
    [
        lambda: envs.env("french-6"),
        lambda: envs.env(4),
        lambda: envs.env(french.Options()),
        lambda: envs.env(high_card.Rules()),
        lambda: envs.env("french-4", render_mode="human"),
        lambda: envs.env("french-4").observe("player_4"),
        lambda: envs.env("french-4").action_space(0),
        lambda: envs.observe(french.Rules().deal(seed=1)),
        lambda: envs.layout("french-4").split(np.zeros(3)),
        lambda: envs.layout("french-4").split({}),
    ],
)
def test_bad_input_is_a_tarot_error(call):
    with pytest.raises(tarot.TarotError):
        call()


@pytest.mark.parametrize("name", ["french-4", "tarto-2"])
def test_ansi_tells_the_deal(name):
    env = envs.env(name, render_mode="ansi")
    assert env.render() == env.game.narrate()
    assert envs.env(name).render() is None


def test_a_pickled_environment_goes_on_alike():
    env = seeded("tarto-teams")
    env.step(len(env.moves) - 1)
    twin = pickle.loads(pickle.dumps(env))
    assert snapshot(twin) == snapshot(env)
    env.reset()
    twin.reset()
    assert twin.game == env.game


def test_without_the_extra_the_error_names_it():
    code = "import sys; sys.modules.update(pettingzoo=None, numpy=None); import tarot.envs"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "MissingExtraError: this needs the 'learning' extra" in run.stderr
