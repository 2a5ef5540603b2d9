"""Laws that hold in every reachable position, at every table size and under any rules."""

import json
import pickle
import random

import effort
import pytest
import referee
import rigged
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from tarot import IllegalMoveError, play_all, records, variants
from tarot.games import french

RULES = {
    f"{preset}-{players}": st.just(french.Rules.preset(preset, players=players))
    for preset in strategies.PRESETS
    for players in strategies.TABLE_SIZES
} | {f"house-{players}": strategies.house_rules(players) for players in strategies.TABLE_SIZES}


def for_all_rules(examples):
    """Run a test once for each entry of RULES, with Hypothesis's *data* to draw from."""

    def decorate(test):
        test = settings(max_examples=effort.size(examples // 2, examples))(
            given(data=st.data())(test)
        )
        return pytest.mark.parametrize("rules", RULES.values(), ids=RULES)(test)

    return decorate


def seats(rules):
    return [*range(rules.players), None]


def refusals(state):
    """Offer every move of the variant, and return the reason and message of each refusal."""
    refused = {}
    for move in state.rules.all_moves():
        try:
            state.play(move)
        except IllegalMoveError as error:
            refused[move] = (error.reason, str(error))
    return refused


@for_all_rules(examples=14)
def test_the_listed_moves_and_no_others_are_accepted(rules, data):
    state = data.draw(strategies.reachable_states(rules))
    refused = refusals(state)
    accepted = [move for move in state.rules.all_moves() if move not in refused]
    assert sorted(accepted, key=str) == sorted(state.legal_moves(), key=str)
    assert bool(accepted) == (state.turn is not None)
    assert all(reason for reason, _ in refused.values())
    for seat in seats(state.rules):
        assert state.view(seat).legal_moves() == (state.legal_moves() if seat == state.turn else ())


@for_all_rules(examples=10)
def test_the_sides_share_91_points_and_the_scores_sum_to_zero(rules, data):
    table = data.draw(strategies.finished_tables(rules))
    state = strategies.state_of(table)
    assert sum(state.scores) == 0
    assert {type(score) for score in state.scores} == {int}
    if state.void:
        assert not any(state.scores)
    else:
        points, oudlers = table.count("defence")
        assert (state.tally.points + points, state.tally.oudlers + oudlers) == (91, 3)
        assert state.tally.points % 1 == 0 or state.rules.players != 4


@for_all_rules(examples=3)
def test_move_text_round_trips(rules, data):
    rules = data.draw(rules)
    moves = rules.all_moves()
    assert len(set(moves)) == len(moves)
    assert tuple(rules.parse_move(str(move)) for move in moves) == moves


@for_all_rules(examples=10)
def test_records_and_pickles_round_trip(rules, data):
    state = data.draw(strategies.reachable_states(rules))
    copies = [
        records.parse(records.to_json(state)).replay(),
        records.parse(records.to_text(state)).replay(),
        pickle.loads(pickle.dumps(state)),
    ]
    for copy in copies:
        assert copy == state
        assert hash(copy) == hash(state)
        assert (copy.rules, copy.deal, copy.history) == (state.rules, state.deal, state.history)
        assert (copy.legal_moves(), copy.scores) == (state.legal_moves(), state.scores)


@for_all_rules(examples=10)
def test_views_round_trip(rules, data):
    state = data.draw(strategies.reachable_states(rules))
    for seat in seats(state.rules):
        view = state.view(seat)
        sent = json.loads(json.dumps(view.to_data()))
        for copy in [state.rules.view_from_data(sent), pickle.loads(pickle.dumps(view))]:
            assert copy == view
            assert hash(copy) == hash(view)
            assert (copy.to_data(), copy.legal_moves()) == (sent, view.legal_moves())


def seen_by(table, seat):
    """Return the cards whose place in the deal *seat* has been shown."""
    seen = set() if seat is None else set(table.dealt[seat])
    seen.update(move.split()[-1] for _, move in table.history if move.startswith("show "))
    seen.update(move for _, move in table.history if move in referee.PACK)
    seen.update(table.forced_trumps())
    if (
        table.phase != "bid"
        and table.contract in referee.TAKES_THE_DOG
        and "dog" not in table.steps
    ):
        seen.update(table.dog)
    return seen


def swapped(table, first, second, *, in_deal):
    """Replay with two cards exchanged in the discard, and maybe the deal; None if it shows."""
    other = {first: second, second: first}
    hands, dog = table.dealt, table.dog
    if in_deal:
        *hands, dog = ([other.get(card, card) for card in cards] for cards in [*hands, dog])
    twin = referee.Referee(hands, dog, table.dealer, table.options)
    for _, move in table.history:
        verb, _, card = move.partition(" ")
        move = f"discard {other.get(card, card)}" if verb == "discard" else move
        if move not in twin.legal_moves():
            return None
        twin.play(move)

    def in_the_open(table):
        return table.turn, [
            card if card in table.forced_trumps() else "?" for card in table.discard
        ]

    return twin if in_the_open(twin) == in_the_open(table) else None


def twins(table, seat, rng):
    """Yield, by kind of secret, deals that *seat* could not tell from this one."""
    seen = seen_by(table, seat)
    unseen = [card for card in referee.PACK if card not in seen]
    secrets = {
        "any card": unseen,
        "called card": [table.called],
        "dog": table.dog,
        "discard": table.discard,
        "oudler": referee.OUDLERS,
    }
    place = {card: number for number, hand in enumerate(table.dealt) for card in hand}
    pairs = {
        kind: [
            (first, second)
            for first in cards
            if first in unseen
            for second in unseen
            if place.get(first) != place.get(second)
        ]
        for kind, cards in secrets.items()
    }
    if table.taker not in (None, seat):
        hand = table.hands[table.taker]
        pairs["choice of discard"] = [(away, kept) for away in table.discard for kept in hand]
    for kind, candidates in pairs.items():
        for first, second in rng.sample(candidates, min(len(candidates), 4)):
            if twin := swapped(table, first, second, in_deal=kind != "choice of discard"):
                yield kind, twin
                break


def assert_no_leak(table, seat, rng):
    """Return the kinds of secret that could be put to the test."""
    state, kinds = strategies.state_of(table), set()
    view = state.view(seat)
    for kind, twin in twins(table, seat, rng):
        other_state = strategies.state_of(twin)
        other = other_state.view(seat)
        assert other_state != state
        assert other == view
        assert hash(other) == hash(view)
        assert other.to_data() == view.to_data()
        assert repr(other) == repr(view)
        assert pickle.dumps(other) == pickle.dumps(view)
        assert public_attributes(other) == public_attributes(view)
        assert other.sample(random.Random(0)) == view.sample(random.Random(0))
        if seat == state.turn:
            assert refusals(other_state) == refusals(state)
        kinds.add(kind)
    return kinds


def public_attributes(view):
    values = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
    return {name: value for name, value in values.items() if not callable(value)}


@for_all_rules(examples=10)
def test_a_view_is_the_same_wherever_the_unseen_cards_lie(rules, data):
    table = data.draw(strategies.reachable_tables(rules).filter(lambda t: t.turn is not None))
    rng = data.draw(strategies.rngs)
    assert_no_leak(table, rng.choice([*range(table.players), None]), rng)


@pytest.mark.parametrize("preset", strategies.PRESETS)
def test_the_partner_the_dog_and_the_discard_stay_secret_from_every_seat(preset):
    rules, rng = french.Rules.preset(preset, players=5), random.Random(preset)
    tested = set()
    for seed in range(3):
        finished = rigged.played("ordinary", variants.options(rules), seed)
        for made in [7, 25, 45]:
            for seat in seats(rules):
                tested |= assert_no_leak(strategies.rewound(finished, made), seat, rng)
    assert tested == {"any card", "called card", "dog", "discard", "oudler", "choice of discard"}


def test_the_excuse_does_not_betray_the_partner():
    """Whether a low card is owed for the Excuse depends on who holds the called king."""
    moves = ["garde-sans", *["pass"] * 4, "call HK", "no-slam", "SK", "EX", "S1", "S2", "S3"]
    hands, dog = rigged.deal(5, {0: "SK", 1: "EX HK", 2: "S1 C1", 3: "S2", 4: "S3"})
    table = referee.Referee(hands, dog, 4, {"players": 5})
    for move in moves:
        table.play(move)
    twin = swapped(table, "HK", "C1", in_deal=True)
    assert (table.partner, twin.partner) == (1, 2)
    for seat in [0, 3, 4, None]:
        view, other = (strategies.state_of(each).view(seat) for each in [table, twin])
        assert (view, public_attributes(view)) == (other, public_attributes(other))


def assert_samples_fit(state, rng):
    for seat in seats(state.rules):
        view = state.view(seat)
        sample = view.sample(rng)
        assert sample.view(seat) == view
        table = strategies.referee_of(sample)
        assert (table.turn, table.scores) == (state.turn, state.scores)
        assert table.legal_moves() == strategies.legal(sample)
        assert play_all(state.rules.start(sample.deal), [m for _, m in sample.history]) == sample
        if seat is not None:
            assert sample.deal.hands[seat] == state.deal.hands[seat]


@for_all_rules(examples=10)
def test_a_sample_looks_the_same_from_that_seat_and_replays_legally(rules, data):
    assert_samples_fit(data.draw(strategies.reachable_states(rules)), data.draw(strategies.rngs))


@pytest.mark.parametrize("players", strategies.TABLE_SIZES)
@pytest.mark.parametrize("scenario", rigged.SCENARIOS)
def test_samples_fit_in_every_phase_of_a_rigged_deal(scenario, players):
    rng = random.Random(f"{scenario} {players}")
    for options in [{"players": players}, rigged.house_rules(rng, players)]:
        finished = rigged.played(scenario, options, 0)
        for stops in strategies.stops_by_phase(finished).values():
            # The first stop of a phase comes before any discard or show: prefer a later one.
            table = strategies.rewound(finished, rng.choice(stops[1:] or stops))
            assert_samples_fit(strategies.state_of(table), rng)
