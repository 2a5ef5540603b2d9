"""The options for the rules that other sources give."""

import itertools

import effort
import pytest

from tarot import Card, CardSet, Deal, IllegalMoveError, InvalidValueError, parse_cards, play_all
from tarot.games import slovenian
from tarot.games.slovenian import Bonus, Contract, Pledge, Rules, Tally, TriBid, TrulaTrick
from tarot.testing import check_variant
from tarot.tricks import PASS, Side


def start(rules, *hands, talon):
    """Deal the named cards, and the rest of the pack from its lowest trump up."""
    named = [CardSet.parse(text) for text in hands]
    rest = iter(slovenian.PACK.cards - CardSet.parse(" ".join((*hands, talon))))
    full = [h | CardSet(itertools.islice(rest, rules.hand_size - len(h))) for h in named]
    return rules.start(Deal(hands=full, stock=parse_cards(talon), dealer=rules.players - 1))


def finish(state):
    while moves := state.legal_moves():
        state = state.play(moves[0])
    return state


@pytest.mark.parametrize(("option", "side"), [(False, None), (True, Side.DEFENCE)])
def test_the_rest_of_the_talon_can_complete_the_defences_trula(option, side):
    rules = Rules(players=3, talon_bonuses=option)
    state = start(rules, "T2", "EX", "T3", talon="S7 S8 S9 T1 T21 C7")
    end = finish(play_all(state, ["pass", "pass", "tri", "take 1"]))
    assert end.tally.trula is side
    assert slovenian.score(end.tally, rules) == end.score


def test_a_talon_of_kings_leaves_the_attack_more_points():
    # The defence has these seven cards and no other: 91 thirds of 210.
    feats = {"kralji": Side.DEFENCE, "trula": Side.DEFENCE}
    tally = Tally(contract=Contract.TRI, taker=0, partner=2, points=40, **feats)
    assert slovenian.score(tally, Rules(players=4)).scores == (-5, 0, -5, 0)
    with pytest.raises(InvalidValueError, match="to 39 points"):
        slovenian.score(tally, Rules(players=4, talon_bonuses=False))


def test_forehand_speaks_first_at_a_table_of_three():
    rules = Rules(players=3)
    state = rules.deal(seed=1, dealer=0)
    assert (state.turn, Contract.TRI in state.legal_moves()) == (1, True)
    assert play_all(state, ["pass"] * 3).contract is Contract.KLOP
    held = play_all(state, ["tri", "dva", "pass", "dva", "pass", "dva"])
    assert (held.taker, held.contract) == (1, Contract.DVA)
    assert slovenian.legal_bids([Contract.VALAT], rules) == (PASS,)
    for other in ({"players": 4}, {"forehand_first": False}, {"tri_bid": TriBid.FOREHAND}):
        assert Rules(**{"players": 3, **other}).deal(seed=1, dealer=0).turn == 2


@pytest.mark.parametrize(
    ("preset", "held"),
    [
        ("pagat", "forehand_first talon_bonuses kontra_on_valat"),
        ("no-announcements", ""),
        ("zveza", "kontra_on_valat"),
        ("tarok-net", "forehand_first talon_bonuses"),
        ("pwinckles", "forehand_first"),
    ],
)
def test_a_preset_has_the_disputed_rules_of_its_own_source(preset, held):
    disputed, rules = ("forehand_first", "talon_bonuses", "kontra_on_valat"), Rules.preset(preset)
    assert [option for option in disputed if getattr(rules, option)] == held.split()


@pytest.mark.parametrize(
    ("preset", "doubled_by", "worth"),
    [("tarok-net", (1,), 250), ("zveza", (), 250), ("pagat", (1,), 500), ("zveza", (1, 0), 1000)],
)
def test_rule_b_1_14_of_the_federation(preset, doubled_by, worth):
    pledges = [Pledge(Bonus.IGRA, 0, doubled_by)]
    tally = Tally(contract=Contract.TRI, taker=0, points=69, valat=Side.ATTACK, pledges=pledges)
    assert slovenian.score(tally, Rules.preset(preset, players=3)).scores == (worth, 0, 0)


@pytest.mark.parametrize(
    ("trick", "winners"),
    [
        ("T21 EX T1", "T1 T1 T1"),
        ("EX T21 T1", "T1 T1 EX"),
        ("T21 T1 EX", "T1 EX EX"),
        ("T1 T21 EX", "T1 EX EX"),
    ],
)
def test_the_order_of_the_trula(trick, winners):
    cards = parse_cards(trick)
    for order, winner in zip(TrulaTrick, map(Card.parse, winners.split()), strict=True):
        rules = Rules(players=3, trula_trick=order, announcements=False)
        assert cards[slovenian.trick_winner(cards, Contract.TRI, rules=rules)] is winner
        state = start(rules, *trick.split(), talon="S7 S8 S9 C7 C8 C9")
        state = play_all(state, ["solo-brez", "pass", "pass", "solo-brez", *cards])
        assert state.turn == state.view(0).tricks[0].winner == cards.index(winner)


def test_in_klop_a_pagat_that_can_win_must():
    rules = Rules(players=3, trula_trick=TrulaTrick.IN_ORDER)
    state = start(rules, "T21 T2", "EX T3", "T1 T4 T20", talon="S7 S8 S9 C7 C8 C9")
    state = play_all(state, ["pass", "pass", "pass", "T21", "EX"])
    assert state.legal_moves() == tuple(parse_cards("T1"))


def test_in_klop_a_pagat_that_cannot_win_is_kept():
    rules = Rules(players=3, trula_trick=TrulaTrick.IN_ORDER)
    state = start(rules, "EX", "T21", "T1 T20", talon="S7 S8 S9 C7 C8 C9")
    state = play_all(state, ["pass", "pass", "pass", "EX", "T21"])
    with pytest.raises(IllegalMoveError) as caught:
        play_all(state, ["T1"])
    assert caught.value.reason == "must-keep-pagat"
    allowed = slovenian.playable(state.hands[2], state.trick, Contract.KLOP, rules=rules)
    assert allowed == CardSet(state.legal_moves()) == CardSet.parse("T20")


DVA = {"contract": Contract.DVA, "taker": 0, "partner": 2}


@pytest.mark.parametrize(
    ("facts", "scores", "radelci"),
    [
        # Dva is 20, and a difference of 8 rounds to 10.
        ({"points": 43, "radelci": (1, 0, 1, 0)}, (60, 0, 30, 0), (0, 0, 1, 0)),
        ({"points": 27, "radelci": (1, 0, 1, 0)}, (-60, 0, -30, 0), (1, 0, 1, 0)),
        ({"points": 43, "radelci": (0, 0, 2, 0)}, (30, 0, 30, 0), (0, 0, 2, 0)),
        ({"points": 43, "radelci": (2, 0, 0, 0), "mond_lost": 0}, (40, 0, 30, 0), (1, 0, 0, 0)),
        (
            {"points": 68, "radelci": (1, 0, 0, 0), "valat": Side.ATTACK},
            (500, 0, 250, 0),
            (1, 1, 1, 1),
        ),
    ],
)
def test_a_radelc_can_double_the_taker_alone(facts, scores, radelci):
    score = slovenian.score(Tally(**DVA, **facts), Rules(radelc_taker_only=True))
    assert (score.scores, score.radelci) == (scores, radelci)


def test_a_radelc_for_the_taker_alone_as_a_scoring_app_has_it():
    # From epodbreg/tarok-scorekeeper-android: dva won by 15 gives 70, and 35 to the partner.
    tally = Tally(**DVA, points=50, radelci=(1, 0, 0, 0))
    assert slovenian.score(tally, Rules(radelc_taker_only=True)).scores == (70, 0, 35, 0)
    assert slovenian.score(tally, Rules()).scores == (70, 0, 70, 0)


@pytest.mark.parametrize(
    ("facts", "scores"),
    [
        ({"skis_lost": 1, "mond_lost": 3}, (30, -100, 30, -20)),
        ({"skis_lost": 0, "mond_lost": 0}, (-90, 0, 30, 0)),
        ({"skis_lost": 0, "radelci": (1, 0, 0, 0)}, (-40, 0, 60, 0)),
        ({"skis_lost": 0, "pledges": [Pledge(Bonus.IGRA, 0, (1,))]}, (-40, 0, 60, 0)),
    ],
)
def test_a_lost_skis_costs_its_own_seat_and_is_never_doubled(facts, scores):
    score = slovenian.score(Tally(**DVA, points=43, **facts), Rules(skis_penalty=100))
    assert (score.scores, score.items[-1].name, score.made) == (scores, "škis", True)


@pytest.mark.parametrize(
    ("facts", "penalty", "message"),
    [
        ({**DVA, "points": 43}, 0, "see the option 'skis_penalty'"),
        ({**DVA, "points": 43}, -1, "skis_penalty"),
        ({**DVA, "points": 43, "skis_lost": 4}, 100, "skis_lost"),
        ({**DVA, "points": 43, "mond_lost": 1}, 100, "both the Mond and the Škis"),
        ({"contract": Contract.BERAC, "taker": 0, "made": True}, 100, "nothing in berač"),
    ],
)
def test_a_lost_skis_that_cannot_be_is_refused(facts, penalty, message):
    with pytest.raises(InvalidValueError, match=message):
        slovenian.score(Tally(**{"skis_lost": 1, **facts}), Rules(skis_penalty=penalty))


@pytest.mark.parametrize("preset", ["tarok-net", "pwinckles"])
def test_the_laws_hold(preset):
    check_variant(Rules.preset(preset, players=3), games=effort.size(1, 2))
