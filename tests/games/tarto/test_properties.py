import json
from collections import Counter
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarot import PACK, SUIT_CARDS, Card, CardSet, IllegalMoveError, play_all, records, variants
from tarot.games import tarto
from tarot.names import Arcanum, Numbering
from tarot.simulation import play_out
from tarot.testing import check_variant, laws

NAMES = ["tarto-2", "tarto-3", "tarto-4", "tarto-teams"]
SEEDS = st.integers(0, 2**32)


def scrambled(seed):
    """Return a table unlike ours, in which each minor borrows from one major or two."""
    rng = Random(seed)
    signs, planets = [None, *tarto.Sign], list(tarto.Planet)
    majors = [
        tarto.Major(arcanum, sign=rng.choice(signs), planet=rng.choice(planets))
        for arcanum in Arcanum
    ]
    minors = [
        tarto.Minor(card, sign=rng.choice(majors).sign, planet=rng.choice(majors).planet)
        for card in SUIT_CARDS
    ]
    return tarto.Attributions(majors=majors, minors=minors)


ANY_RULES = st.builds(
    attrs.evolve,
    st.sampled_from(NAMES).map(variants.get),
    numbering=st.sampled_from(Numbering),
    aces_and_pages=st.sampled_from(tarto.AcesAndPages),
    attributions=st.none() | SEEDS.map(scrambled),
)


@st.composite
def states(draw):
    rules, rng = draw(ANY_RULES), Random(draw(SEEDS))
    state = rules.deal(rng=rng, dealer=rng.randrange(rules.players))
    idleness = rng.choice((0, 0.5, 0.9))
    for _ in range(rng.randrange(150)):
        if moves := state.legal_moves():
            state = state.play(tarto.END if rng.random() < idleness else rng.choice(moves))
    return state


@settings(max_examples=40)
@given(state=states(), seed=SEEDS)
def test_every_game_ends_with_every_card_in_one_place(state, seed):
    state = play_out(state, Random(seed))
    down = [card for pile in state.stacks for card in (pile.major, *pile.minors)]
    held = [card for hand in state.hands for card in hand]
    assert Counter([*down, *held, *state.stock]) == Counter(PACK)
    assert sum(state.score.points) == len(down) - len(held)
    assert state.went_out is not None or not state.stock
    assert {state.scores[seat] for seat in state.winners} == {max(state.scores)}


@settings(max_examples=30)
@given(state=states())
def test_a_move_is_accepted_exactly_when_listed_with_a_state_or_without(state):
    view, accepted = state.view(state.turn), []
    for card in view.hand:
        for move in (tarto.Table(card), *(tarto.Stack(card, onto) for onto in view.tabled)):
            try:
                state.play(move)
            except IllegalMoveError:
                continue
            accepted.append(move)
    assert accepted == list(state.legal_moves()[:-1])
    assert tarto.legal_moves(view.hand, view.tabled, state.rules) == state.legal_moves()


@settings(max_examples=15)
@given(state=states(), seed=SEEDS)
def test_a_sample_looks_the_same_from_that_seat_and_replays(state, seed):
    for seat in (*range(state.rules.players), None):
        laws.check_sample(state, seat, Random(seed))


@settings(max_examples=20)
@given(state=states())
def test_every_option_travels_in_records_and_views(state):
    for write in (records.to_json, records.to_text):
        assert records.parse(write(state)).replay() == state
    data = json.loads(json.dumps(state.view(0).to_data()))
    assert variants.get(state.rules.name).view_from_data(data) == state.view(0)


def test_our_table_stays_out_of_a_record():
    rules = tarto.Rules(attributions=tarto.ATTRIBUTIONS)
    assert "option attributions: null\n" in records.to_text(rules.deal(seed=1))


def test_a_variant_with_a_table_of_its_own_keeps_the_laws():
    check_variant(tarto.Rules(numbering=Numbering.MARSEILLE, attributions=scrambled(1)), games=1)


def test_a_view_names_no_card_that_another_seat_drew():
    state = play_all(tarto.Rules(players=3).deal(seed=7, dealer=0), ["end"] * 4)
    view = state.view(2)
    assert view.draws == (state.deal.stock[1], state.deal.stock[4])
    assert state.unseen(2) == PACK - state.deal.hands[2] - CardSet(view.draws)
    assert not any(f'"{card}"' in json.dumps(view.to_data()) for card in state.unseen(2))


def test_samples_are_even_over_the_deals_that_fit():
    # Seat 0 tables T8 with 8 cards in, and T19 with 10: it drew cards 0, 2 and 4 of the stock.
    moves = ["table T8", *["end"] * 4, "table T19"]
    view = play_all(tarto.Rules(players=2).deal(seed=7), moves).view(1)
    rng, samples, seen = Random(1), 3000, Counter()
    for _ in range(samples):
        deal = view.sample(rng).deal
        for card in (Card.TRUMP_8, Card.TRUMP_19, Card.TRUMP_21):
            seen[card.value, "dealt" if card in deal.hands[0] else deal.stock.index(card)] += 1
    expected = {
        (8, "dealt"): 7 / 8,
        (8, 0): 1 / 8,
        (19, "dealt"): 7 / 8 * 7 / 9,
        (19, 0): 1 / 8 * 7 / 9,
        (19, 2): 1 / 9,
        (19, 4): 1 / 9,
    }
    assert {key for key in seen if key[0] != 21} == set(expected)
    # T21 is one of 67 unseen cards, and shares the dealt places that those two leave.
    expected[21, "dealt"] = (7 - expected[8, "dealt"] - expected[19, "dealt"]) / 67
    for key, chance in expected.items():
        error = (chance * (1 - chance) / samples) ** 0.5
        assert seen[key] / samples == pytest.approx(chance, abs=4 * error)
