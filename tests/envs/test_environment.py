import copy
import functools
import pickle
import subprocess
import sys
from itertools import count
from random import Random

import high_card
import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper
from registry import NAMES

import tarot
from tarot import bots, chance, envs, play_all, variants
from tarot.games import french

# What PettingZoo's longer checks are run on, beside its api_test: one of each kind of observer.
KINDS = ["french-5", "tarto-teams", "slovenian-4", high_card.Rules()]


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


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        *((name, {}) for name in (*NAMES, high_card.Rules())),
        ("french-4", {"start": "play"}),
        ("koenigrufen", {"start": "play", "opponents": "random", "bidder": "random"}),
        ("tarto-teams", {"opponents": "random", "seats": [0, 2]}),
    ],
    ids=str,
)
def test_pettingzoos_api_test(name, settings):
    env = envs.env(name, **settings)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    api_test(env, num_cycles=30)


@pytest.mark.parametrize("name", KINDS, ids=str)
def test_pettingzoos_seed_and_render_tests(name):
    seed_test(lambda: envs.env(name))
    seed_test(lambda: envs.env(name, start="play", opponents="random", bidder="random"))
    render_test(functools.partial(envs.env, name))


@pytest.mark.parametrize("rules", [*NAMES[:10], french.Rules.preset("booklet", players=5)], ids=str)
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


@pytest.mark.parametrize("truncated", [["player_1"], ["player_0", "player_1", "player_2"]])
def test_a_truncated_agent_steps_with_none_and_the_rest_follow(truncated):
    env = seeded("french-3")
    env.step(0)
    env.truncations |= dict.fromkeys(truncated, True)
    with pytest.raises(tarot.IllegalMoveError, match="step with None"):
        env.step(0)
    left = []
    for agent in env.agent_iter(10):
        assert env.last()[1:4] == (0, False, True)
        env.step(None)
        left.append(agent)
    assert (left, len(env.game.history)) == (["player_1", "player_0", "player_2"], 1)
    env.reset()
    assert play_out(env, max) == env.game.scores


def test_pettingzoos_wrapper_for_illegal_moves_ends_the_episode():
    env = TerminateIllegalWrapper(envs.env("french-3"), illegal_reward=-1)
    env.reset(seed=1)
    paid = {}
    for agent in env.agent_iter(10):
        _, paid[agent], terminated, _, _ = env.last()
        env.step(None if terminated else 100)
    assert (paid, env.agents) == ({"player_0": -1, "player_1": 0, "player_2": 0}, [])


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
        lambda: envs.env("french-4", render_mode="rgb_array"),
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
    assert env.render() == str(env.game.view(None))
    assert envs.env(name).render() is None


def test_the_human_mode_prints_each_step(capsys):
    env = envs.env("french-4", render_mode="human")
    env.reset(seed=7)
    env.step(2)
    assert capsys.readouterr().out.endswith("seat 0: garde\n\n")


def always_garde(view, rng):
    moves = view.legal_moves()
    return french.Contract.GARDE if french.Contract.GARDE in moves else moves[0]


def test_the_bidder_takes_every_seat_up_to_the_first_card():
    env = envs.env("french-4", start="play", bidder=always_garde)
    env.reset(seed=7)
    said = [str(move).split()[0] for _, move in env.game.history]
    assert said == ["garde", *["pass"] * 3, *["discard"] * 6, "no-slam"]
    assert env.num_agents == 4


@pytest.mark.parametrize("name", [name for name in NAMES if "tarto" not in name])
def test_play_starts_at_the_first_card_in_every_trick_game(name):
    env = envs.env(name, start="play", bidder="random")
    for seed in range(3):
        env.reset(seed=seed)
        assert not env.game.view(None).plays
        assert any(isinstance(move, tarot.Card) for move in env.game.legal_moves())


def test_bots_take_the_other_seats():
    env = envs.env("french-4", opponents=always_garde, seats=[3, 1])
    env.reset(seed=7)
    assert (env.agents, env.agent_selection) == (["player_1", "player_3"], "player_1")
    assert env.game.history == ((0, french.Contract.GARDE),)
    assert play_out(env, min) == env.game.scores[1::2]


def test_a_bots_illegal_move_is_not_laid_to_the_agent():
    env = envs.env("french-4", opponents=lambda view, rng: french.Contract.PETITE)
    env.reset(seed=7)
    before = snapshot(env)
    with pytest.raises(tarot.InvalidValueError, match="the bot in seat 1 chose an illegal move"):
        env.step(2)
    assert snapshot(env) == before


@pytest.mark.parametrize("assigned", [False, True])
def test_an_episode_can_start_from_a_state(assigned):
    env = seeded("french-4")
    play_out(env, min)
    state = play_all(env.rules.deal(seed=7), ["pass", "garde"])
    if assigned:
        env.game = state
    else:
        env.reset(options={"state": state})
    assert (env.game, env.agent_selection, env.num_agents) == (state, "player_2", 4)
    legal = np.flatnonzero(env.last()[0]["action_mask"])
    assert [str(env.moves[n]) for n in legal] == ["pass", "garde-sans", "garde-contre"]


PASSED = play_all(french.Rules().deal(seed=7), ["pass"] * 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"state": PASSED.play(french.PASS)}, "at the end of its deal"),
        ({"state": PASSED}, "the bots ended that deal"),
        ({"state": french.Rules(players=5).deal(seed=7)}, r"under Rules\(players=5\)"),
        ({"state": PASSED.view(3)}, "must be a State"),
        (PASSED, "options must be a mapping"),
    ],
)
def test_a_refused_state_changes_nothing(options, cause):
    env = envs.env("french-4", opponents=lambda view, rng: french.PASS)
    env.reset(seed=7)
    before = snapshot(env)
    with pytest.raises(tarot.TarotError, match=cause):
        env.reset(options=options)
    assert snapshot(env) == before


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"start": "auction"}, "choose from deal, play"),
        ({"start": PASSED}, "a state goes in reset's options"),
        ({"opponents": "clever"}, "unknown bot"),
        ({"opponents": "heuristic"}, "heuristic does not play sicilian"),
        ({"opponents": [bots.get("random")]}, "opponents must be a bot's name"),
        ({"bidder": "random"}, "unless start is 'play'"),
        ({"seats": [0]}, "need opponents"),
        ({"opponents": "random", "seats": 0}, "a list of seats"),
        ({"opponents": "random", "seats": [3]}, "from 0 to 2"),
        ({"opponents": "random", "seats": [1, 1]}, "none twice"),
        ({"opponents": "random", "seats": []}, "at least one"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(tarot.TarotError, match=cause):
        envs.env("sicilian", **settings)


def test_a_bidder_that_always_passes_is_refused():
    with pytest.raises(tarot.InvalidValueError, match="always pass"):
        envs.env("french-3", start="play", bidder=lambda view, rng: french.PASS)


def test_a_pickled_environment_goes_on_alike():
    env = seeded("tarto-teams")
    env.step(len(env.moves) - 1)
    twin = pickle.loads(pickle.dumps(env))
    assert snapshot(twin) == snapshot(env)
    np.testing.assert_equal(twin.last(), env.last())
    env.reset()
    twin.reset()
    assert twin.game == env.game


def test_without_the_extra_the_error_names_it():
    code = "import sys; sys.modules.update(pettingzoo=None, numpy=None); import tarot.envs"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "MissingExtraError: this needs the 'learning' extra" in run.stderr


def test_the_compiled_observers_need_no_extra():
    code = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None, numpy=None); "
        "import tarot.tricks.core.observer, tarot.games.tarto.core.observer"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
