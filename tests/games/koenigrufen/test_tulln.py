"""The three rules of Tulln that are options."""

import json
from random import Random

import attrs
import effort
import pytest
from rigging import finished, passed, play, rig

from tarot import InvalidValueError, WrongTypeError, matches, records, variants
from tarot.games import koenigrufen
from tarot.games.koenigrufen import Bonus, Carry, Contract, Pledge, Rules, Tally
from tarot.testing import check_variant

TULLN, DOUBLING = Rules.preset("tulln"), Rules(doubled_rounds=True)
TRISCHAKEN = "vorhand, pass, pass, pass, trischaken"
KONTRA = (Pledge(Bonus.GAME, 0, doubled_by=(1,)),)


def test_the_preset_is_the_three_options_and_keeps_the_laws():
    assert Rules(doubled_rounds=True, win_at_35_and_1=True, redeal_without_trump=True) == TULLN
    check_variant(TULLN, games=effort.size(1, 3))


@pytest.mark.parametrize(
    ("thirds", "pledges", "by_default", "in_tulln"),
    [
        (107, (), True, True),
        (106, (), False, True),
        (105, (), False, False),
        (105, KONTRA, False, True),
        (104, KONTRA, False, False),
    ],
)
def test_35_and_a_card_win(thirds, pledges, by_default, in_tulln):
    tally = Tally(contract=Contract.DREIER, taker=0, thirds=thirds, pledges=pledges)
    assert koenigrufen.score(tally).made is by_default
    assert koenigrufen.score(tally, TULLN).made is in_tulln


def test_a_doubled_round_doubles_the_score_and_the_money():
    tally = Tally(contract=Contract.DREIER, taker=0, thirds=120, pledges=KONTRA, doubled_round=True)
    score = koenigrufen.score(tally, TULLN)
    assert (score.scores, score.money) == ((24, -8, -8, -8), (48, -16, -16, -16))


def test_a_hand_with_no_trump_makes_the_deal_void_and_the_round_waits():
    assert rig(Rules()).turn == 0
    state = rig(TULLN, carry=Carry(doubled_deals=2))
    assert (state.void, state.carry_out) == (True, Carry(doubled_deals=2))
    assert state.view(1).sample(Random(1)).void
    assert rig(TULLN, "EX", "T1").turn == 0


@pytest.mark.parametrize(
    ("second", "bids", "before", "after"),
    [
        pytest.param("T20", "solodreier", 0, 0, id="nothing"),
        pytest.param("T20", "solodreier", 3, 2, id="a round runs down"),
        pytest.param("EX", "solodreier", 0, 4, id="the Mond is caught"),
        pytest.param("EX", "solodreier", 3, 6, id="rounds add up"),
        pytest.param("T20", TRISCHAKEN, 0, 4, id="a Trischaken"),
        pytest.param("EX", TRISCHAKEN, 1, 8, id="both at once"),
    ],
)
def test_what_a_deal_leaves_to_the_next(second, bids, before, after):
    first = "T21" if second == "EX" else "T21 EX"
    state = rig(DOUBLING, first, second, moves=bids, carry=Carry(doubled_deals=before))
    state = finished(play(passed(state), f"T21, {second}"))
    assert state.carry_out == Carry(doubled_deals=after)
    plain = attrs.evolve(state.tally, doubled_round=False)
    assert state.scores == tuple(n * (2 if before else 1) for n in koenigrufen.score(plain).scores)


def test_a_match_carries_the_round_and_stores_it():
    match = matches.Match.start(DOUBLING, ["Ana", "Bea", "Cy", "Dan"], deals=3, seed=1)
    match = match.advance(finished(play(match.state, TRISCHAKEN)))
    assert not match.played[0].state.tally.doubled_round
    assert match.state.carry_in.doubled_deals in (4, 8)  # The Mond may have fallen too.
    assert "In force  a doubled round" in match.view("Ana").describe()
    assert matches.from_json(matches.to_json(match)) == match
    end = finished(match.state)
    assert end.tally.doubled_round
    assert records.parse(records.to_text(end)).replay() == end
    for view in (match.view("Ana"), end.view(None)):
        assert variants.view_from_data(json.loads(json.dumps(view.to_data()))) == view
        assert view.sample(Random(1)).carry_in == match.state.carry_in


def test_a_default_table_names_them_and_opens_without_them():
    state = finished(Rules().deal(seed=1))
    data = state.view(0).to_data()
    assert data["options"] == json.loads(records.to_json(state))["options"]
    for option in ("doubled_rounds", "win_at_35_and_1", "redeal_without_trump"):
        assert data["options"].pop(option) is False
    assert data["options"] == {"players": 4, "solodreier_at_once": True}
    assert (data.pop("carry"), data["tally"].pop("doubled_round")) == (None, False)
    assert Rules().view_from_data(data) == state.view(0)
    assert (Rules().first_carry, state.carry_out) == (None, None)


def test_bad_input_names_its_cause():
    with pytest.raises(InvalidValueError, match="doubled_deals"):
        Carry(doubled_deals=-1)
    with pytest.raises(WrongTypeError, match="doubled_rounds"):
        Rules(doubled_rounds=4)
    with pytest.raises(WrongTypeError, match="rules"):
        koenigrufen.score(Tally(contract=Contract.DREIER, taker=0, thirds=120), "tulln")
