import copy
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarot import Card, CardSet, IllegalMoveError, TarotError, parse_cards, play_all, simulation
from tarot.games import french
from tarot.games.french import Contract, Handful, Side

RULES = french.Rules()
TAKEN = play_all(RULES.deal(seed=7), ["pass", "garde", "pass", "pass"])
END = simulation.play_out(TAKEN, Random(1))
MIDDLE = play_all(RULES.deal(seed=7), [move for _, move in END.history[:41]])
HAND = CardSet.parse("H2 T3")
EXACT_SLAM = french.Outcome(contract=Contract.GARDE, taker=0, made=True, margin=0, slam=Side.ATTACK)


@pytest.mark.parametrize("state", [TAKEN, MIDDLE, END], ids=["discard", "play", "over"])
@pytest.mark.parametrize(
    "move", ["HK", None, 3, 10**5000, [Card.EXCUSE], Side.ATTACK], ids=range(6)
)
def test_what_is_not_a_move_is_refused_in_every_phase(state, move):
    with pytest.raises(IllegalMoveError, match="not a move") as caught:
        state.play(move)
    assert caught.value.reason == "not-a-move"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: french.Rules(players="4"), "players must be an integer"),
        (lambda: french.Rules(misere="each-pays"), "must be a MiserePayment"),
        (lambda: french.Rules.preset("fft", player=5), "did you mean 'players'"),
        (lambda: french.card_points([Card.EXCUSE] * 2), "twice"),
        (lambda: french.discardable(HAND, RULES, discarded=CardSet.parse("HK")), "no king"),
        (lambda: french.showable(HAND, Handful.SIMPLE, RULES, shown=HAND), "H2 cannot"),
        (lambda: play_all(TAKEN.view(0), ["pass"]), "must be a State"),
        (lambda: RULES.view_from_data(TAKEN.view(0).to_data() | {"phase": "over"}), "phase"),
        (lambda: RULES.view_from_data(END.view(0).to_data() | {"legal_moves": ["HK"]}), "legal"),
        (lambda: french.settle(EXACT_SLAM, RULES), "made by 0 with a slam by the attack"),
        (lambda: french.Discard("H2"), "must be a Card"),
        (lambda: TAKEN.view(4), "from 0 to 3"),
        (lambda: TAKEN.view(-1), "from 0 to 3"),
        (lambda: TAKEN.view(True), "a seat number"),
        (lambda: TAKEN.view(0).sample(7), "random.Random"),
        (lambda: RULES.parse_move("discard"), "not a move"),
        (lambda: french.playable("H2", []), "must be a CardSet"),
        (lambda: french.playable(HAND, ["H5"]), "sequence of cards"),
        (lambda: french.playable(HAND, CardSet.parse("H5")), "order played"),
        (lambda: french.playable(HAND, parse_cards("H2")), "both in the hand and in the trick"),
        (lambda: french.playable(HAND, [], opening_call=Card.TRUMP_3), "a suit card"),
        (lambda: french.trick_winner([]), "empty trick"),
        (lambda: french.trick_winner([Card.TRUMP_2] * 2), "a card twice"),
        (lambda: french.legal_bids(Contract.POUSSE, RULES), "no pousse"),
        (lambda: french.score(END.tally, "french-4"), "french.Rules"),
        (lambda: french.Outcome(contract=Contract.GARDE, taker=0, made=False, margin=0), "1 to 56"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(TarotError, match=cause):
        call()


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"points": float("nan")}, "multiple of 0.5"),
        ({"points": 40.25}, "multiple of 0.5"),
        ({"points": 40.5}, "whole"),
        ({"points": "49"}, "must be a number"),
        ({"contract": "garde"}, "must be a Contract"),
        ({"taker": 4}, "from 0 to 3"),
        ({"partner": 1}, "no partner"),
        ({"points": 85, "oudlers": 0}, "the defence would have three oudlers in 6 points"),
        ({"oudlers": 0, "petit_au_bout": Side.ATTACK}, "no oudler"),
        ({"handfuls": (Handful.DOUBLE, Handful.SIMPLE)}, "23 cards"),
        ({"miseres": (1,)}, "no misère"),
        ({"slam": Side.ATTACK}, "won no trick"),
        ({"points": 91, "oudlers": 3}, "that is a slam by the attack"),
        ({"points": 3, "oudlers": 0}, "that is a slam by the defence"),
        ({"points": 90, "oudlers": 3}, "too few for a side that won a trick"),
        ({"points": 91, "oudlers": 3, "contract": Contract.GARDE_CONTRE}, "set aside"),
        # Four queens and two knights are 19.
        ({"points": 20, "oudlers": 0, "slam": Side.DEFENCE}, "won no trick"),
    ],
)
def test_an_impossible_tally_is_refused(facts, cause):
    facts = {"contract": Contract.GARDE, "taker": 0, "points": 49, "oudlers": 2} | facts
    with pytest.raises(TarotError, match=cause):
        french.score(french.Tally(**facts), RULES)


def leaves(data, path=()):
    if not isinstance(data, dict | list) or not data:
        return [path]
    children = data.items() if isinstance(data, dict) else enumerate(data)
    return [path] + [leaf for key, child in children for leaf in leaves(child, (*path, key))]


JUNK = [None, True, -1, 0, 2, 99, "", "EX", "HK", "pass", "garde-sans", "show T5", "play", [], {}]
JUNK += ["discard H2", "handful triple", "call HK", "over", "show"]


@settings(max_examples=400)
@given(st.sampled_from([TAKEN, MIDDLE, END]), st.sampled_from([None, 0, 1]), st.data())
def test_edited_view_data_is_refused_or_still_a_real_view(state, seat, draw):
    data = json.loads(json.dumps(state.view(seat).to_data()))
    *parents, last = draw.draw(st.sampled_from(leaves(data)[1:]))
    holder = data
    for key in parents:
        holder = holder[key]
    holder[last] = copy.copy(draw.draw(st.sampled_from(JUNK)))
    try:
        view = RULES.view_from_data(data)
        sample = view.sample(Random(0))
    except TarotError:
        return
    assert sample.view(view.seat) == view
