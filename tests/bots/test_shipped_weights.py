"""The networks that come with the library. These catch gross faults, such as a changed input."""

from pathlib import Path
from random import Random

import pytest

import tarot
from tarot import Card, CardSet, bots, variants
from tarot.bots.learning import weights
from tarot.bots.learning.variant import learnable
from tarot.games import french
from tarot.tricks import TrickRules

GAMES = [name for name in variants.names() if isinstance(variants.get(name), TrickRules)]
FOLDER = Path(weights.__file__).with_name("data")
LEARNED = bots.get("learned")


def first_word(name, seed):
    state = variants.get(name).deal(seed=seed)
    return state.hands[state.turn], str(LEARNED(state.view(state.turn), Random(1)))


@pytest.mark.parametrize("name", GAMES)
def test_every_trick_game_has_small_networks_that_play_it(name):
    rules, path = variants.get(name), FOLDER / f"{name}.npz"
    assert path.stat().st_size <= 500_000
    assert weights.read(path).rules == rules
    assert bots.names(rules)[-2:] == ("learned", "expert")
    bot, rng = bots.Expert(samples=2) if tarot.COMPILED else LEARNED, Random(1)
    state = rules.deal(seed=1)
    while state.turn is not None:
        state = state.play(bot(state.view(state.turn), rng))
    assert len(state.scores) == rules.players


@pytest.mark.skipif(not tarot.COMPILED, reason="the pure build would take minutes")
@pytest.mark.parametrize("name", GAMES)
def test_their_cards_beat_random_ones_in_the_same_contracts(name):
    model, rng = weights.read(FOLDER / f"{name}.npz"), Random(1)
    game = learnable(model.rules, model.lexicon)
    tables = [game.deal(rng) for _ in range(150)]
    model.play_on(tables, lambda table: not table.playing)
    careless = [table.copy() for table in tables]
    model.play_on(tables, lambda _: True)
    while live := [table for table in careless if table.turn >= 0]:
        for table in live:
            while table.turn == 0:
                table.play(rng.choice(table.moves))
        model.play_on(live, lambda table: table.turn)
    gains = (model.values(game, tables) - model.values(game, careless))[:, 0]
    assert (gains > 0).sum() > 1.5 * (gains < 0).sum()


@pytest.mark.parametrize("name", ["french-3", "french-4", "french-5"])
def test_they_bid_a_strong_french_hand_and_pass_a_weak_one(name):
    rules, strong, weak = variants.get(name), [], []
    for seed in range(400):
        state = rules.deal(seed=seed)
        hand = state.hands[0]
        trumps = sum(card.suit is None for card in hand) / rules.hand_size
        oudlers = sum(card in hand for card in (Card.EXCUSE, Card.parse("T1"), Card.parse("T21")))
        # With no king and no 21, such a hand can be worth no more than a pass.
        has_top = not hand.isdisjoint(CardSet.parse("T21 SK HK DK CK"))
        if state.turn == 0 and oudlers >= 2 and trumps > 0.41 and has_top:
            strong.append(first_word(name, seed)[1])
        elif state.turn == 0 and not oudlers and trumps < 0.17:
            weak.append(first_word(name, seed)[1])
    assert strong
    assert "pass" not in strong
    assert set(weak) == {"pass"}


def test_the_expert_discards_as_it_advises():
    state = tarot.play_all(french.Rules().deal(seed=7), ["pass", "garde", "pass", "pass"])
    view, expert = state.view(1), bots.Expert(samples=3)
    hints = expert.rank(view, Random(1))
    assert sorted(map(str, dict(hints))) == sorted(map(str, view.legal_moves()))
    assert expert(view, Random(1)) in [move for move, _ in hints[: len(hints) // 2]]
