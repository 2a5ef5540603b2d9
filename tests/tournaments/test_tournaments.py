"""Pages are those of the federation's Règlement officiel of 1 July 2012."""

import decimal
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarot import TarotError, records
from tarot import tournaments as t
from tarot.games import french
from tarot.games.french import Contract

RULES = french.Rules()
DEAL = RULES.deal(seed=7).deal
BOARD = t.Board(deal=DEAL, taker=2)
TEAMS = {"Lyon": list("abcd"), "Nice": list("uvwxyz")}


def lines(standings):
    return [(line.rank, line.name) for line in standings]


def result(board, players, value):
    return t.Result(board=board, taker=players[0], defenders=list(players[1:]), value=value)


def board(takers, values=(0, 0)):
    return [t.Take(taker=taker, value=value) for taker, value in zip(takers, values, strict=True)]


def quarters(takers="au bv cw dx", boards=4):
    return [[board(pair)] * boards for pair in takers.split()]


def run_out(state):
    while state.turn is not None:
        state = state.play(state.legal_moves()[0])
    return state


def test_the_sheet_of_free_deals_on_page_10():
    # The values are the five examples of page 9; the takers are inferred from the totals.
    deals = [
        {player: 3 * value if player == taker else -value for player in "NSEW"}
        for taker, value in zip("EWSNS", (106, 76, -42, 92, 582), strict=True)
    ]
    totals = t.totals(deals)
    assert totals == {"N": -446, "S": 1346, "E": -390, "W": -510}
    assert lines(t.rank(totals)) == [(1, "S"), (2, "E"), (3, "N"), (4, "W")]
    assert t.team_totals(totals, {"NS": ["N", "S"], "EW": ["E", "W"]}) == {"NS": 900, "EW": -900}


@pytest.mark.parametrize(
    ("values", "marks"),
    [
        pytest.param([56, 62, -56, -52, 50], (75, 100, 0, 25, 50), id="page 18"),
        pytest.param([50, 50, 60, -54], (50, 50, 100, 0), id="a tie counts half"),
        pytest.param([1, 2, 3, 4], (0, Fraction(100, 3), Fraction(200, 3), 100), id="thirds"),
        pytest.param([80], (50,), id="played once"),
        pytest.param([], (), id="never played"),
    ],
)
def test_marks(values, marks):
    assert t.marks(values) == marks


@given(st.lists(st.integers(-3, 3), min_size=2))
def test_a_mark_is_the_share_of_the_others_beaten(values):
    for value, mark in zip(values, t.marks(values), strict=True):
        beaten = sum(other < value for other in values) + Fraction(values.count(value) - 1, 2)
        assert mark == 100 * beaten / (len(values) - 1)


def test_attack_counts_for_a_quarter():
    found = t.percentages(
        [
            *(result(1, "abcd", 60), result(1, "efgh", 50)),
            *(result(2, "bacd", 70), result(2, "fegh", 70)),
            *(result(3, "cabd", -52), result(3, "gefh", 54)),
        ]
    )
    figures = {name: (each.attack, each.defence, each.overall) for name, each in found.items()}
    assert figures["a"] == (100, 75, Fraction("81.25"))
    assert figures["c"] == (0, 25, Fraction("18.75"))
    assert figures["d"] == (None, 50, 50)
    assert [line.name for line in t.rank(found)[:2]] == ["a", "g"]
    assert t.sum_rounds([found, found], [1, 3])["a"] == 325


def test_in_triplettes_attack_counts_for_half():
    teams = {"A": list("abc"), "D": list("def"), "G": list("ghi")}
    results = [result(1, "adef", 60), result(1, "bghi", 50), result(2, "dabc", 50)]
    results += [result(2, "eghi", 56), result(3, "cdef", 80)]
    found = t.triplette_percentages(results, teams)
    assert (found["A"].attack, found["A"].defence, found["A"].overall) == (50, 100, 75)
    assert (found["D"].attack, found["D"].defence, found["D"].overall) == (50, 25, 37.5)


def test_the_winners_of_the_directions_come_before_any_second():
    scores = {"n1": 70, "n2": 65, "s1": 52, "s2": 40, "e1": 52, "e2": 52, "e3": 51}
    directions = {side: [name for name in scores if name[0] == side] for side in "nse"}
    expected = [(1, "n1"), (2, "s1"), (2, "e1"), (2, "e2"), (5, "n2"), (6, "s2"), (7, "e3")]
    assert lines(t.rank_by_direction(scores, directions)) == expected


def test_a_tie_survives_figures_that_floats_cannot_hold():
    sums = t.sum_rounds([{"a": 0.1, "b": 0.3}, {"a": 0.2, "b": 0}])
    assert lines(t.rank(sums)) == [(1, "a"), (1, "b")]


@pytest.mark.parametrize(
    ("ours", "theirs", "points"),
    [
        pytest.param(82, 66, "4.000", id="pages 22-24, both made"),
        pytest.param(68, -76, "12.000", id="pages 22-24, one failed"),
        pytest.param(-68, -58, "-3.162", id="pages 22-24, both failed"),
        pytest.param(56, 48, "2.828", id="2.8284 goes down"),
        pytest.param(56, 36, "4.472", id="4.4721 goes down"),
        pytest.param(50, 64, "-3.742", id="3.7417 goes up"),
        pytest.param(50, 50, "0.000", id="level"),
    ],
)
def test_match_points(ours, theirs, points):
    assert str(t.match_points(ours, theirs)) == points
    assert t.match_points(theirs, ours) == -Decimal(points)


def test_each_board_is_rounded_before_the_sum_whatever_the_decimal_context():
    with decimal.localcontext(prec=2):
        totals = t.quadrette_totals([{"A": 60, "B": 50}] * 4 + [{"C": 82, "A": 66}])
    assert totals == {"A": Decimal("8.648"), "B": Decimal("-12.648"), "C": 4}


def test_in_a_team_match_only_the_better_team_scores():
    played = quarters()
    played[0][0] = board("au", (82, 66))
    played[0][1] = board("ua", (-58, -68))
    played[3][3] = [t.Take(taker="d", contract=Contract.GARDE_SANS, value=-104), *board("x", [40])]
    match = t.team_match(TEAMS, played)
    assert match.boards[:3] == ((4, 0), (0, Decimal("3.162")), (0, 0))
    assert match.quarters == ((4, Decimal("3.162")), (0, 0), (0, 0), (0, 12))
    assert (match.totals, match.winner) == ((4, Decimal("15.162")), "Nice")
    assert {pickle.loads(pickle.dumps(match))} == {match}
    assert t.team_match(TEAMS, quarters(boards=6)).winner is None


@pytest.mark.parametrize("contract", [Contract.GARDE, Contract.GARDE_SANS, Contract.GARDE_CONTRE])
@pytest.mark.parametrize("taker", range(4))
def test_a_board_is_played_with_no_auction_and_records_one_share(taker, contract):
    board = t.Board(deal=DEAL, taker=taker)
    state = board.start(contract)
    assert (state.taker, state.contract, state.turn, state.deal) == (taker, contract, taker, DEAL)
    state = run_out(state)
    assert 3 * board.value(state) == state.scores[taker]
    assert records.parse(records.to_json(state)).replay() == state


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t.totals({"a": 1}), "deals must be a list"),
        (lambda: t.totals([[1, -1]]), "deal 1 must be a mapping"),
        (lambda: t.totals([{"a": 3, "b": -1}]), "deal 1 add up to 2"),
        (lambda: t.totals([{"a": "3"}]), "score of 'a' in deal 1 must be an integer"),
        (lambda: t.team_totals({"a": 1}, {"A": ["b"]}), "'b', of the team 'A', has no total"),
        (lambda: t.team_totals({"a": 1}, {"A": ["a"], "B": ["a"]}), "in two teams"),
        (lambda: t.team_totals({"a": 1}, {"A": []}), "no players"),
        (lambda: t.team_totals({"a": 1}, {"A": "a"}), "must be a list"),
        (lambda: t.rank({1: 1}), "must be text"),
        (lambda: t.rank({"a": True}), "must be a number"),
        (lambda: t.rank({"a": float("nan")}), "cannot be nan"),
        (lambda: t.rank({"a": Decimal("1e999999999")}), "cannot be"),
        (lambda: t.rank_by_direction({"a": 1}, {}), "'a' is in no direction"),
        (lambda: t.rank_by_direction({}, {"N": ["a"]}), "'a' is missing"),
        (lambda: t.sum_rounds([{"a": 1}, {"b": 1}]), "'b' is missing from round 1"),
        (lambda: t.sum_rounds([{"a": 1}], [1, 2]), "one weight a round"),
        (lambda: t.sum_rounds([{"a": 1}], [0]), "above 0"),
        (lambda: t.marks([1.5]), "an integer"),
        (lambda: result(1, "abc", 50), "3 defenders"),
        (lambda: result(1, "abca", 50), "'a' is there twice"),
        (lambda: t.percentages([None]), "must be a Result"),
        (lambda: t.percentages([result(1, "abcd", 50)] * 2), "twice in the results of board 1"),
        (lambda: t.triplette_percentages([], TEAMS), "must have 3 players, not 4"),
        (
            lambda: t.triplette_percentages(
                [result(1, "abde", 50)], {"A": list("abc"), "D": list("def")}
            ),
            "not of one team",
        ),
        (lambda: t.match_points(1, None), "an integer"),
        (lambda: t.team_points(10**9000, 0), "a huge number"),
        (lambda: t.quadrette_totals([{"A": 1}]), "2 teams"),
        (lambda: t.Take(taker="a", contract=Contract.PETITE, value=25), "not as a petite"),
        (lambda: t.team_match({"A": list("abc")}, []), "4 to 6 players"),
        (lambda: t.team_match({"A": list("abcd")}, []), "2 teams"),
        (lambda: t.team_match(TEAMS, quarters("au bv cw", 6)), "4 quarters"),
        (lambda: t.team_match(TEAMS, [*quarters("au bv cw", 6), []]), "quarter 4 has no boards"),
        (lambda: t.team_match(TEAMS, quarters(boards=3)), "16 to 24 boards, not 12"),
        (lambda: t.team_match(TEAMS, quarters(boards=7)), "16 to 24 boards, not 28"),
        (lambda: t.team_match(TEAMS, quarters("au bv cw du")), "quarters 1 and 4"),
        (lambda: t.team_match(TEAMS, quarters("ab")), "one take from each team"),
        (lambda: t.team_match(TEAMS, quarters("aq")), "'q' is in no team"),
        (lambda: t.team_match(TEAMS, [[(82, 66)]]), "must be a Take"),
        (lambda: t.team_match(TEAMS, [[*q, board("ay")] for q in quarters()]), "both take"),
        (lambda: t.Board(deal=RULES.deal(seed="623/1/0").deal, taker=0), "petit sec"),
        (lambda: t.Board(deal=french.Rules(players=3).deal().deal, taker=0), "3 hands"),
        (lambda: t.Board(deal=DEAL, taker=4), "a seat from 0 to 3"),
        (lambda: t.Board(deal=None, taker=0), "must be a Deal"),
        (lambda: BOARD.start("garde"), "a french.Contract"),
        (lambda: BOARD.value(None), "a french.State"),
        (lambda: BOARD.value(BOARD.start()), "until its last trick"),
        (lambda: BOARD.value(t.Board(deal=DEAL, taker=0).start()), "does not come from"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(TarotError, match=message):
        call()
