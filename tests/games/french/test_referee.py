"""The library and a plain referee that shares no code with it agree on every move of a deal."""

import random

import pytest
import referee
import rigged
import strategies
from hypothesis import given, settings

from tarot import variants
from tarot.games import french

ANYWHERE = {
    "all passed",
    "petit sec",
    "trump in the discard",
    "simple handful",
    "double handful",
    "triple handful",
    "handful in the attack",
    "handful in the defence",
    "Excuse in a handful",
    "slam announced and made",
    "slam announced and missed",
    "slam announced and suffered",
    "slam unannounced",
    "slam by the defence",
    "Excuse wins for the attack",
    "Excuse wins for the defence",
    "Petit just before a winning Excuse",
    "Excuse kept by a trickless attack",
    "Excuse kept by a trickless defence",
    "Excuse in an unseen dog",
    "last Excuse in its own slam",
    "last Excuse in the other slam",
    "last Excuse in a trick won",
    "last Excuse in a trick lost",
    "petit au bout for the attack",
    "petit au bout for the defence",
}
# Three players' handfuls are too large for two of them, and their hands too large to need help.
LONG_HANDFULS = {"two handfuls", "handful completed from the discard"}
CALLS = {
    "called queen",
    "called knight",
    "called jack",
    "called card in the dog",
    "called card in the discard",
    "called card in the taker's hand",
    "Excuse wins for the partner",
}
RARE_EVENTS = {
    3: ANYWHERE | {"half point"},
    4: ANYWHERE | LONG_HANDFULS,
    5: ANYWHERE | LONG_HANDFULS | CALLS | {"half point"},
}
HOUSE_EVENTS = {"misere trumps", "misere courts", "petit sec played"}

# What each preset changes, from the text that it follows.
PRESETS = {
    "fft": {},
    "no-announcements": {"handfuls": "none", "slams": "none", "last_excuse": "never-lost"},
    "booklet": {
        "first_lead": "taker",
        "petit_sec": "played",
        "trump_discard": "free",
        "last_excuse": "to-winner",
        "call": "king-only",
        "lead_ban": "none",
    },
}


def assert_agreement(finished, rules=None):
    """Replay a deal in both, side by side."""
    table = strategies.rewound(finished, 0)
    rules = rules or strategies.configured(**table.options)
    state = strategies.start(rules, table.dealt, table.dog, table.dealer)
    for _, move in finished.history:
        assert (state.turn, state.void, state.scores) == (table.turn, False, None)
        assert sorted(map(str, state.legal_moves())) == sorted(table.legal_moves())
        state = state.play(rules.parse_move(move))
        table.play(move)
    assert (state.turn, state.void, state.legal_moves()) == (None, table.void, ())
    assert [(seat, str(move)) for seat, move in state.history] == table.history
    if not table.void:
        assert (state.tally.points, state.tally.oudlers) == (table.points, table.oudlers)
        score = french.score(state.tally, rules)
        assert (score.made, score.value) == (table.made, table.value)
    assert state.scores == table.scores


def check_scenarios(options_for, rounds, rules=None):
    """Compare so many deals of every scenario, and return the rare events that came up."""
    reached = set()
    for scenario in rigged.SCENARIOS:
        for seed in range(rounds * (3 if "slam" in scenario else 1)):
            table = rigged.played(scenario, options_for(f"{scenario} {seed}"), seed)
            assert_agreement(table, rules)
            reached |= rigged.events(table)
    return reached


@pytest.mark.parametrize("players", strategies.TABLE_SIZES)
def test_they_agree_on_every_rare_event_of_the_federations_rules(players):
    reached = check_scenarios(lambda _: {"players": players}, 15, french.Rules(players=players))
    assert RARE_EVENTS[players] - reached == set()


@pytest.mark.parametrize("players", strategies.TABLE_SIZES)
def test_they_agree_on_every_rare_event_under_house_rules(players):
    reached = check_scenarios(lambda seed: rigged.house_rules(random.Random(seed), players), 25)
    assert (RARE_EVENTS[players] | HOUSE_EVENTS) - reached == set()


@pytest.mark.parametrize("players", strategies.TABLE_SIZES)
@pytest.mark.parametrize("preset", PRESETS)
def test_they_agree_on_each_preset(preset, players):
    options = PRESETS[preset] | {"players": players}
    check_scenarios(lambda _: options, 2, french.Rules.preset(preset, players=players))


@settings(max_examples=60)
@given(rules=strategies.any_rules(), rng=strategies.rngs)
def test_they_agree_when_the_library_deals_and_picks_the_moves(rules, rng):
    state = rules.deal(rng=rng, dealer=rng.randrange(rules.players))
    while state.turn is not None:
        state = state.play(rng.choice(state.legal_moves()))
    assert_agreement(strategies.referee_of(state), rules)


def test_the_referee_knows_every_option_and_its_default():
    assert variants.options(french.Rules(players=4)) == referee.DEFAULTS
