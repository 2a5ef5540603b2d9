from itertools import pairwise
from random import Random

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from strategies import after, position, reachable_states, trumps

from tarot import PACK, Card, CardSet, Deal, envs, parse_cards, play_all, variants
from tarot.games import tarto

NAMES = ["french-3", "french-4", "french-5", "tarto-2", "tarto-3", "tarto-4", "tarto-teams"]


def array(view):
    return envs.observe(view)["observation"]


def fields(state, seat):
    return envs.layout(state.rules).split(array(state.view(seat)))


def cards(row):
    return " ".join(str(Card(int(value))) for value in np.flatnonzero(row))


def rows(table):
    return [cards(row) for row in table]


def numbers(row):
    return {str(Card(int(value))): row[value] for value in np.flatnonzero(row)}


def moments(name, every):
    """Yield some states of one random deal, and its last."""
    rng = Random(name)
    state = variants.get(name).deal(seed=1)
    while state.turn is not None:
        if len(state.history) % every == 0:
            yield state
        state = state.play(rng.choice(state.legal_moves()))
    yield state


def check_every_seat(state):
    moves, high = state.rules.all_moves(), envs.layout(state.rules).high
    for seat in (*range(state.rules.players), None):
        observation = envs.observe(state.view(seat))
        allowed = tuple(moves[action] for action in np.flatnonzero(observation["action_mask"]))
        assert allowed == (state.legal_moves() if seat == state.turn else ())
        assert (observation["observation"] <= high).all()
        assert (observation["observation"] >= 0).all()
        assert cards(fields(state, seat)["unseen"]) == str(state.unseen(seat))


@pytest.mark.parametrize("name", NAMES)
def test_the_mask_is_the_legal_moves_and_the_array_is_in_bounds(name):
    for state in moments(name, 5):
        check_every_seat(state)


@settings(max_examples=40)
@given(state=reachable_states())
def test_so_they_are_under_house_rules_and_in_rare_positions(state):
    check_every_seat(state)


def test_the_slowest_tarto_stays_in_bounds():
    state = tarto.Rules(players=4).deal(seed=1)
    while state.turn is not None:
        last_chance = fields(state, 0)["idle"][0] == 4
        state = state.play(state.legal_moves()[0] if last_chance else tarto.END)
    assert fields(state, 0)["turn_number"][0] > 100
    check_every_seat(state)


def swapped(deal, first, second):
    def swap(held):
        return [{first: second, second: first}.get(card, card) for card in held]

    hands = [CardSet(swap(hand)) for hand in deal.hands]
    return attrs.evolve(deal, hands=hands, stock=swap(deal.stock))


@pytest.mark.parametrize("name", NAMES)
def test_swapping_unseen_cards_leaves_an_observation_equal(name):
    compared = 0
    for state in moments(name, 15):
        seat = len(state.history) % state.rules.players
        unseen = list(state.unseen(seat))
        # Neighbours in the pack are the likeliest to leave every move so far legal.
        for pair in list(pairwise(unseen))[::5]:
            try:
                other = state.rules.start(swapped(state.deal, *pair))
                other = play_all(other, [move for _, move in state.history])
            except ValueError:
                continue
            if other.deal != state.deal:
                np.testing.assert_equal(
                    envs.observe(other.view(seat)), envs.observe(state.view(seat))
                )
                compared += 1
    assert compared >= 10


@pytest.mark.parametrize("name", NAMES)
def test_turning_the_table_leaves_an_observation_equal(name):
    *_, state, _ = moments(name, 15)
    deal, players = state.deal, state.rules.players
    turned = Deal(hands=deal.hands[1:] + deal.hands[:1], stock=deal.stock, dealer=deal.dealer - 1)
    other = play_all(state.rules.start(turned), [move for _, move in state.history])
    for seat in range(players):
        assert (array(other.view((seat - 1) % players)) == array(state.view(seat))).all()


def test_a_french_position_from_the_taker_the_partner_and_a_defender():
    held = {0: "S2 D2", 1: "S3 C2 C3 D3", 2: "SK D4", 3: "S5 HK", 4: "S6"}
    state = position(held, "C4 C5 C6", "pass, garde, pass, pass, pass, call HK", players=5)
    state = after(state, "discard C2, discard C3, discard C4, no-slam, S2, S3, SK, S5, S6, D4")
    seen = fields(state, 3)  # Rows are seats 3, 4, 0, 1, 2.
    assert seen["dealer"].tolist() == [0, 1, 0, 0, 0]
    assert seen["turn"].tolist() == [1, 0, 0, 0, 0]
    assert seen["taker"].tolist() == [0, 0, 0, 1, 0]
    assert seen["leader"].tolist() == [0, 0, 0, 0, 1]
    assert seen["phase"].tolist() == [0, 0, 0, 0, 1, 0, 0]
    assert seen["contract"].tolist() == [0, 0, 1, 0, 0]
    assert np.argwhere(seen["bids"]).tolist() == [[0, 0], [1, 0], [2, 0], [3, 3], [4, 0]]
    assert seen["hand_sizes"].tolist() == [14, 14, 14, 14, 13]
    assert cards(seen["hand"]) == str(state.hands[3])
    assert rows([seen["called"], seen["dog"], seen["discard"]]) == ["HK", "C4 C5 C6", ""]
    assert rows(seen["trick"]) == ["", "", "", "", "D4"]
    assert rows(seen["played"]) == ["S5", "S6", "S2", "S3", "SK D4"]
    assert rows(seen["won"]) == ["", "", "", "", "S2 S3 S5 S6 SK"]
    assert numbers(seen["trick_played"]) == {"S2": 1, "S3": 1, "S5": 1, "S6": 1, "SK": 1, "D4": 2}
    assert cards(seen["led"]) == "S2 D4"
    assert seen["sides"].tolist() == [[1, 0], [0, 1], [0, 1], [1, 0], [0, 1]]
    assert fields(state, 0)["sides"].tolist() == [[0, 1], [1, 0], [0, 0], [0, 0], [0, 0]]
    assert cards(fields(state, 1)["discard"]) == "C2 C3 C4"


def test_declarations():
    held = {0: trumps(2, 11), 1: "S1 S2 S3 S4 S5 S6 S7 S8 S9 H1 H2 H3 H4 H5 H6 H7 H8 H9"}
    state = position(held, moves="garde-sans, pass, pass, pass, slam", misere="each-pays")
    shows = ", ".join(f"show {card}" for card in trumps(2, 11).split())
    seen = fields(after(state, f"handful simple, {shows}, T2, misere courts"), 3)
    assert seen["slam"].tolist() == [1]
    assert np.argwhere(seen["handfuls"]).tolist() == [[1, 0]]
    assert rows(seen["shown"]) == ["", trumps(2, 11), "", ""]
    assert np.argwhere(seen["miseres"]).tolist() == [[2, 1]]


def test_a_tarto_position():
    hands = [CardSet.parse("T4 S1 S2 S3 S4 S5 S6"), CardSet.parse("C2 H1 H2 H3 H4 H5 H6")]
    top = parse_cards("D1 D2 D3 D4")
    stock = [*top, *(PACK - hands[0] - hands[1] - CardSet(top))]
    state = tarto.Rules(players=2).start(Deal(hands=hands, stock=stock, dealer=1))
    state = after(state, "table T4, end, stack C2 T4, end, end")
    seen = fields(state, 1)  # Rows are seats 1, 0.
    assert seen["dealer"].tolist() == seen["turn"].tolist() == [1, 0]
    assert cards(seen["hand"]) == "H1 H2 H3 H4 H5 H6 D2 D4"
    assert seen["hand_sizes"].tolist() == [8, 8]
    assert [seen[name][0] for name in ("stock_size", "turn_number", "idle")] == [60, 4, 0]
    assert rows(seen["stacks"]) == ["", "T4 C2"]
    assert rows(seen["played"]) == ["C2", "T4"]
    assert numbers(seen["onto"]) == {"C2": 5}
    assert numbers(seen["turn_played"]) == {"T4": 1, "C2": 2}
    assert numbers(seen["turn_drawn"]) == {"D2": 2, "D4": 4}
    assert numbers(fields(state, 0)["turn_drawn"]) == {"D1": 1, "D3": 3}
    # Turn 64 draws the last card, and two idle turns end the game.
    state = play_all(state, ["end"] * 62)
    assert fields(state, 0)["idle"].tolist() == [2]
    assert state.play(tarto.END).turn is None


def test_a_batch_splits_like_its_rows():
    layout, state = envs.layout("french-3"), variants.get("french-3").deal(seed=1)
    batch = np.stack([array(state.view(seat)) for seat in range(3)])
    assert rows(layout.split(batch)["hand"]) == list(map(str, state.hands))
    assert (batch[:, layout.slices["hand"]] == layout.split(batch)["hand"]).all()
    assert layout.split(batch)["played"].shape == (3, 3, 78)
