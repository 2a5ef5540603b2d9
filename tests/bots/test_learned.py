"""The learned bots, their training and their files. Their strength is measured outside CI."""

import functools
import io
import json
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import high_card
import numpy as np
import pytest

import tarot
from tarot import FormatError, InvalidValueError, TarotError, WrongTypeError, bots, variants
from tarot.bots.learning import networks, selfplay, weights
from tarot.bots.learning.model import Model
from tarot.bots.learning.training import transfer
from tarot.bots.learning.variant import learnable
from tarot.cli import main
from tarot.games import french
from tarot.tricks import TrickRules

GAMES = [name for name in variants.names() if isinstance(variants.get(name), TrickRules)]
QUICK = bots.Expert(samples=2)


@pytest.fixture
def ship(monkeypatch, tmp_path):
    """Give a function that puts untrained weights for a game where the library keeps its own."""
    monkeypatch.setattr("tarot.bots.learned._DATA", tmp_path)

    def ship(name):
        model = Model.new(learnable(variants.get(name)), np.random.default_rng(1))
        weights.write(path := tmp_path / f"{name}.npz", model)
        return path

    return ship


def play(rules, bot, seed):
    state, rng = rules.deal(seed=seed), Random(seed)
    while state.turn is not None:
        state = state.play(bot(state.view(state.turn), rng))
    return state


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("french-5", {"call": "any-card", "misere": "each-pays", "trump_discard": "free"}),
        ("french-4", {"handfuls": "none", "slams": "none"}),
        ("taroky", {"tariff": "dlazka", "call_own_xix": True}),
        ("koenigrufen", {"doubled_rounds": True, "redeal_without_trump": True}),
    ],
)
def test_it_plays_under_house_rules(name, options):
    assert play(variants.configure(variants.get(name), options), bots.get("learned"), 2).scores


def test_it_makes_a_declaration_that_it_never_learnt_if_that_pays():
    rules = variants.configure(variants.get("mitigati"), {"optional_declarations": True})
    state, learned = rules.deal(seed=3), bots.get("learned")
    offered = 0
    while not state.trick:
        move = learned(state.view(state.turn), Random(1))
        if "pass" in map(str, state.legal_moves()) and len(state.legal_moves()) > 1:
            offered += 1
            assert str(move).startswith("declare")
        state = state.play(move)
    assert offered


def test_a_hint_for_the_last_choice_of_a_deal_is_in_points():
    state = play(french.Rules(), bots.get("random"), 7)
    course = state.rules.start(state.deal)
    for _, move in state.history[:-1]:
        course = course.play(move)
    assert QUICK.rank(course.view(course.turn), Random(1)) == [
        (state.history[-1][1], state.scores[course.turn])
    ]


def test_a_game_with_no_networks_is_refused():
    assert "learned" not in bots.names(variants.get("tarto-2"))
    with pytest.raises(InvalidValueError, match="no weights for high-card"):
        bots.get("learned")(high_card.Rules().deal(seed=1).view(1), Random())
    with pytest.raises(InvalidValueError, match="tarto-2 is not one of the library's trick games"):
        bots.train(variants.get("tarto-2"), 1, "never.npz")


def test_without_numpy_the_extra_is_named(tmp_path):
    code = "import sys; sys.modules['numpy'] = None; import tarot.cli; tarot.cli.main(sys.argv[1:])"
    for arguments, words in (
        ([], "Opponents: Careful player."),
        (["--bots", "expert"], "'bots' extra"),
    ):
        done = subprocess.run(
            [sys.executable, "-c", code, "play", "--seed", "7", *arguments],
            input="quit\n",
            capture_output=True,
            text=True,
            cwd=tmp_path,
            check=False,
        )
        assert words in done.stdout + done.stderr
        assert ".[bots]" in done.stdout + done.stderr


def slope_by_differences(loss, array, index):
    before = array[index]
    array[index] = before + 1e-2
    above = loss()
    array[index] = before - 1e-2
    below, array[index] = loss(), before
    return (above - below) / 2e-2


def test_the_gradients_are_those_of_the_networks():
    rng = np.random.default_rng(1)
    states, moves = (rng.integers(0, 16, size, dtype=np.int8) for size in ((3, 9), (8, 5)))
    counts, slope = np.array([2, 3, 3]), rng.normal(size=8).astype(np.float32)
    scorer = networks.Scorer(networks.untrained(networks.Scorer.shapes(9, 5), rng))
    critic = networks.Critic(networks.untrained(networks.Critic.shapes(9, 2), rng))
    for network, forward, backward, outer in (
        (scorer, lambda: scorer.forward(states, moves, counts), (counts, slope[:, None]), slope),
        (critic, lambda: critic.forward(states), (slope[:6].reshape(3, 2),), slope[:6]),
    ):
        gradients = network.backward(forward(), *backward)
        for layer, gradient in zip(network.weights, gradients, strict=True):
            index = np.unravel_index(np.abs(gradient).argmax(), layer.shape)
            loss = lambda: float(forward()[-1].ravel() @ outer)  # noqa: B023, E731
            assert gradient[index] == pytest.approx(slope_by_differences(loss, layer, index), 0.1)


@pytest.mark.skipif(not tarot.COMPILED, reason="the pure build would take a minute")
def test_a_few_rounds_of_self_play_learn_to_beat_random_cards():
    game = learnable(variants.get("troccas"))
    model = Model.new(game, np.random.default_rng(2))

    def standard_errors_ahead():
        rng = Random(2)
        tables = [game.deal(rng) for _ in range(900)]
        while any(table.turn >= 0 for table in tables):
            model.play_on(tables, lambda table: table.playing and table.turn % 2 == 0)
            for table in tables:
                while table.turn >= 0 and (table.turn % 2 or not table.playing):
                    table.play(rng.choice(table.moves))
        scores = np.array([game.scores(table)[0] for table in tables])
        return scores.mean() / scores.std() * len(scores) ** 0.5

    before = standard_errors_ahead()
    training = selfplay.SelfPlay(game, model, Random(1))
    for _ in range(8):
        training.round(0.003)
    assert standard_errors_ahead() > max(before, 0) + 3


@pytest.fixture
def short_rounds(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(selfplay, "_CARDS_A_ROUND", 600)
    monkeypatch.setattr(selfplay, "_WARM_UP", 1)
    monkeypatch.setattr("tarot.bots.learning.training._SAMPLE", 4)


@pytest.mark.usefixtures("short_rounds")
def test_the_command_trains_resumes_and_gives_a_file_that_plays(capsys, monkeypatch):
    command = ["train", "--variant", "sicilian", "--minutes", "1e-9"]
    assert main(command) == 0
    first = weights.read("sicilian.npz")
    assert main(command) == 2
    assert main([*command, "--resume"]) == 0
    assert main(["train", "--variant", "cego", "-o", "sicilian.npz", "--resume"]) == 2
    assert weights.read("sicilian.npz").deals > first.deals > 0
    out, errors = capsys.readouterr()
    assert " deals" in out
    assert "exists already" in errors
    assert "are for sicilian, not for cego" in errors

    bot = pickle.loads(pickle.dumps(bots.load("sicilian.npz")))
    assert play(variants.get("sicilian"), bot, 1).scores
    with pytest.raises(InvalidValueError, match="are for sicilian, not for cego"):
        play(variants.get("cego"), bot, 1)
    assert main(["duel", "sicilian.npz", "random", "--variant", "sicilian", "--deals", "1"]) == 0
    monkeypatch.setattr(sys, "stdin", io.StringIO("hint\nquit\n"))
    assert (
        main(["play", "--variant", "sicilian", "--bots", "sicilian.npz", "--save", "g.json"]) == 0
    )
    assert main(["play", "--resume", "g.json"]) == 0
    assert "sicilian.npz.\n" in capsys.readouterr().out


@pytest.mark.usefixtures("short_rounds")
def test_training_can_start_from_the_networks_of_another_game(ship, capsys):
    def likeness(one, other):
        layers = [weights.read(path).cards.weights[1].ravel() for path in (one, other)]
        return np.corrcoef(layers)[0, 1]

    teacher, command = ship("scarto"), ["train", "--minutes", "1e-9", "--variant"]
    assert main([*command, "sicilian", "--start", str(teacher), "-o", "pupil.npz"]) == 0
    assert main([*command, "scarto", "--start", "learned", "-o", "further.npz"]) == 0
    assert main([*command, "sicilian", "-o", "new.npz"]) == 0
    assert min(likeness(teacher, "pupil.npz"), likeness(teacher, "further.npz")) > 0.9
    assert likeness(teacher, "new.npz") < 0.1

    assert main([*command, "sicilian", "--start", "learned", "-o", "never.npz"]) == 2
    assert main([*command, "sicilian", "--start", "learned", "-o", "new.npz", "--resume"]) == 2
    errors = capsys.readouterr().err
    assert "no weights for sicilian" in errors
    assert "leave it out to resume" in errors
    assert not Path("never.npz").exists()


@pytest.mark.parametrize("name", GAMES)
def test_a_game_gets_the_weights_of_the_inputs_that_it_shares_with_another(name):
    rng = np.random.default_rng(1)
    teacher, pupil = (Model.new(learnable(variants.get(each)), rng) for each in ("taroky", name))
    transfer(teacher, pupil)
    # The first inputs are the same flags of the seat that looks, and the last are of a suit.
    for network in ("cards", "critic", "beliefs"):
        taught, learnt = teacher.networks[network], pupil.networks[network]
        assert (taught.weights[0][:8] == learnt.weights[0][:8]).all()
        assert (taught.weights[0][-1] == learnt.weights[0][-1]).all()
    assert (teacher.talk.weights[2][-10:] == pupil.talk.weights[2][-10:]).all()
    for number, word in enumerate(pupil.lexicon.words):
        assert pupil.cards.weights[0][8 + number].any() == (word in teacher.lexicon.words)


@pytest.mark.skipif(not tarot.COMPILED, reason="the pure build would take a minute")
def test_two_processes_share_the_deals(tmp_path):
    rules = variants.get("sicilian")
    for jobs in (1, 2):
        bots.train(rules, 1e-9, tmp_path / f"{jobs}.npz", jobs=jobs)
    one, two = (weights.read(tmp_path / f"{jobs}.npz") for jobs in (1, 2))
    assert 1.7 * one.deals < two.deals < 2.3 * one.deals
    with pytest.raises(InvalidValueError, match="jobs"):
        bots.train(rules, 1, tmp_path / "never.npz", jobs=0)


@pytest.mark.usefixtures("short_rounds")
def test_an_interrupt_leaves_what_was_learnt():
    def interrupt(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bots.train(variants.get("sicilian"), 1e-9, "kept.npz", progress=interrupt)
    assert weights.read("kept.npz").deals


@pytest.mark.parametrize("minutes", [0, -1, float("nan"), float("inf"), "5", True])
def test_bad_minutes_are_refused(minutes, tmp_path):
    with pytest.raises((InvalidValueError, WrongTypeError), match="minutes"):
        bots.train(french.Rules(), minutes, tmp_path / "never.npz")


@functools.cache
def untrained_file():
    model = Model.new(learnable(variants.get("scarto")), np.random.default_rng(1))
    with tempfile.TemporaryDirectory() as folder:
        weights.write(path := Path(folder, "scarto.npz"), model)
        return path.read_bytes()


def edited(edit_header=lambda header: None, edit_weights=lambda array: array, save=np.savez):
    with np.load(io.BytesIO(untrained_file())) as arrays:
        header, array = json.loads(arrays["header"].tobytes()), arrays["weights"]
    edit_header(header)
    text = np.frombuffer(json.dumps(header).encode(), np.uint8)
    save(file := io.BytesIO(), header=text, weights=edit_weights(array))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a file of weights"),
        (lambda: edited()[:-100], "not a file of weights"),
        (lambda: edited(edit_weights=lambda array: np.array([print])), "not a file of weights"),
        (lambda: edited(edit_weights=lambda array: array[1:]), "do not fit"),
        (lambda: edited(edit_weights=lambda array: np.full_like(array, np.nan)), "not finite"),
        (lambda: edited(lambda header: header.update(version=99)), "version"),
        (lambda: edited(lambda header: header.update(variant="tarto-2", options={})), "trick game"),
        (lambda: edited(lambda header: header.update(words=["x"] * 999)), "too large"),
        (
            lambda: edited(edit_weights=lambda _: np.zeros(10**7, "<f2"), save=np.savez_compressed),
            "too large",
        ),
    ],
)
def test_a_bad_file_of_weights_is_refused_with_the_cause(content, cause, tmp_path):
    (path := tmp_path / "bad.npz").write_bytes(content())
    with pytest.raises(FormatError, match=cause) as refusal:
        bots.load(path)
    assert "bad.npz" in str(refusal.value)


def test_a_damaged_header_gives_only_our_errors():
    import mangling

    rng, refused = Random(1), 0
    for _ in range(60):

        def damage(header):
            damaged = mangling.data(header, rng)
            header.clear()
            header.update(damaged if isinstance(damaged, dict) else {})

        try:
            weights.parse(edited(damage))
        except TarotError:
            refused += 1
    assert refused > 30
