import pickle
import subprocess
import sys
from random import Random

import attrs
import high_card
import pytest

from tarot import InvalidValueError, UnknownNameError, WrongTypeError, bots, variants

QUICK = {"random": bots.get("random"), "heuristic": bots.get("heuristic"), "search": bots.Search(1)}


@pytest.mark.parametrize("name", bots.names())
def test_our_bots_pickle(name):
    assert pickle.loads(pickle.dumps(bots.get(name))) == bots.get(name)


@pytest.mark.parametrize("name", QUICK)
@pytest.mark.parametrize("variant", ["french-4", "tarto-2", "tarto-3", "tarto-4", "tarto-teams"])
def test_a_bot_plays_legally_and_repeats_with_its_generator(name, variant):
    bot, state = QUICK[name], variants.get(variant).deal(seed=7)
    while state.turn is not None and len(state.history) < 16:
        view, luck = state.view(state.turn), len(state.history)
        move = bot(view, Random(luck))
        assert move == bot(view, Random(luck))
        state = state.play(move)


def test_a_game_loads_only_its_own_bots():
    code = (
        "import random, sys; from tarot import bots, variants\n"
        "assert not [m for m in sys.modules if m.startswith('tarot.games')]\n"
        "bots.get('heuristic')(variants.get('tarto-2').deal(seed=1).view(0), random.Random())\n"
        "assert not [m for m in sys.modules if 'french' in m]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_heuristic_says_which_games_it_plays():
    with pytest.raises(InvalidValueError, match="French Tarot and Tarto, not high-card"):
        bots.get("heuristic")(high_card.Rules().deal(seed=1).view(1), Random())


def test_search_ranks_an_outside_game_exactly_at_its_last_move():
    state = high_card.Rules().deal(seed=3)
    for index in (0, 0, 0, 0, 4):
        state = state.play(state.legal_moves()[index])
    view = state.view(state.turn)
    ranking = bots.Search(3).rank(view, Random(1))
    assert dict(ranking) == {m: state.play(m).scores[view.seat] for m in view.legal_moves()}
    assert (ranking[0][1], ranking[-1][1]) == (1, -1)
    assert bots.Search(3)(view, Random(1)) == ranking[0][0]


def test_a_forced_move_samples_nothing():
    state, rng = variants.get("tarto-2").deal(seed=7), Random(1)
    while len(moves := state.legal_moves()) > 1:
        state = state.play(moves[0])
    assert bots.get("search")(state.view(state.turn), rng) == moves[0]
    assert rng.getstate() == Random(1).getstate()


@pytest.mark.parametrize("bot", [*QUICK.values(), bots.Search().rank])
def test_a_bot_needs_the_view_of_the_seat_to_move_and_a_generator(bot):
    state = variants.get("tarto-2").deal(seed=7)
    with pytest.raises(InvalidValueError, match="seat 0's turn, and this is seat 1's view"):
        bot(state.view(1), Random())
    with pytest.raises(WrongTypeError, match="view must be"):
        bot(state, Random())
    with pytest.raises(WrongTypeError, match="rng must be"):
        bot(state.view(0), 7)
    while state.turn is not None:
        state = state.play(state.legal_moves()[-1])
    with pytest.raises(InvalidValueError, match="over"):
        bot(state.view(0), Random())


def test_wrong_names_and_budgets_are_refused():
    with pytest.raises(UnknownNameError, match="did you mean 'search'"):
        bots.get("serch")
    with pytest.raises(WrongTypeError):
        bots.get([])
    with pytest.raises(InvalidValueError, match="samples"):
        bots.Search(0)
    with pytest.raises(WrongTypeError, match="samples"):
        bots.Search(1.5)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        bots.get("search").samples = 1


def test_the_names_for_a_game_are_the_bots_that_play_it():
    assert bots.names(variants.get("tarto-2")) == ("random", "heuristic", "search")
    assert bots.names(variants.get("scarto")) == ("random", "search", "learned", "expert")
