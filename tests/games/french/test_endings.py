"""An ending plays, counts and solves as the deal that it was cut from."""

import pickle
from random import Random

import attrs
import effort
import pytest

import tarot
from tarot import PACK, TRUMPS, Card, CardSet, FormatError, IllegalMoveError, deals, variants
from tarot.games import french
from tarot.games.french import Ending

LINE = "garde by 0; 38 points; 2 oudlers; T5 S2 HK | T9 S3 H2 | T3 SK H3 | T1 S4 HQ; lead 2"


def card_play(rules, seed):
    """Yield the states of trick play. Every other taker has the cards for a slam."""
    rng = Random(seed)
    top = CardSet([Card.EXCUSE, Card.TRUMP_1, *[*reversed(TRUMPS)][: rules.hand_size - 2]])
    state = deals.Order(rules, *[deals.holds(0, top)] * (seed % 2)).deal(seed=seed)
    while moves := state.legal_moves():
        if state.phase is french.Phase.AUCTION:
            move = french.PASS if state.history else rng.choice(moves[1:])
        else:
            move = moves[-1] if seed % 2 and rng.random() < 0.95 else rng.choice(moves)
        if state.phase is french.Phase.PLAY:
            yield state
        state = state.play(move)
    if not state.void:
        yield state


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("excuse", list(french.LastExcuse))
def test_an_ending_follows_its_deal(players, excuse):
    rules = variants.configure(
        french.Rules(players=players, last_excuse=excuse), {"misere": "to-side"}
    )
    for seed in range(effort.size(2, 8)):
        states = list(card_play(rules, seed))
        for state in [
            *states[: players + 1 : 2],
            *states[players::17],
            *states[-2 * players - 2 :],
        ]:
            ending = Ending.of(state)
            assert Ending.parse(str(ending)) == ending
            assert (ending.turn, ending.hands, ending.score) == (
                state.turn,
                state.hands,
                state.score,
            )
            cards = tuple(move for move in state.legal_moves() if isinstance(move, Card))
            assert ending.legal_moves() == cards
            if cards:
                assert ending.play(cards[0]) == Ending.of(state.play(cards[0]))
                assert french.rollouts(ending, 5, Random(1)) == french.rollouts(state, 5, Random(1))
            if cards and ending.tricks_left <= 3:
                assert french.solve(ending) == french.solve(state)


def test_an_ending_is_counted_by_the_rules():
    ending = Ending.parse(LINE)
    for card in tarot.parse_cards("SK S4 S2 S3 H3 HQ HK H2 T5 T9 T3 T1"):
        ending = ending.play(card)
    # The taker adds HK HQ H2 H3: 47 points, 6 over. The defence has petit au bout.
    assert (ending.points, ending.score.value) == (47, (25 + 6 - 10) * 2)
    assert ending.scores == (126, -42, -42, -42)
    assert pickle.loads(pickle.dumps(ending)) == ending


def test_the_excuse_ends_a_slam_and_makes_the_petit_before_it_au_bout():
    line = "garde by 0; 85 points; 2 oudlers; EX | S2 | S3 | S4; lead 0; unbeaten; petit fell"
    assert french.solve(Ending.parse(line)) == {Card.EXCUSE: (25 + 55 + 10) * 2 + 200}


@pytest.mark.parametrize(
    "typed",
    [
        LINE.upper(),
        LINE.replace("; ", "\r\n") + "\n",
        "lead seat 2; t5,s2,hk / t9 s3 h2 / t3 sk h3 / t1 s4 hq; 38,0 points, 2 bouts; Garde by 0.",
    ],
)
def test_a_line_is_read_as_people_type_it(typed):
    assert str(Ending.parse(typed)) == LINE


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("T9", "T5", "two places: T5"),
        ("T9 ", "", "unequal: 3, 2, 3, 3"),
        ("2 oudlers", "3 oudlers", "cannot have won 3 oudlers"),
        ("38 points", "38.5 points", "nearest is 38 or 39"),
        ("38 points", "80 points", "cannot have 80 points"),
        ("38 points", "8 points", "cannot have 8 points"),
        ("garde by 0; 38 points; 2", "garde contre by 0; unbeaten; 4 points; 0", "nearest is 0"),
        ("38 points; ", "", "lacks the attack's points"),
        ("by 0", "by 0 with 1", "no partner"),
        ("lead 2", "lead 4", "seat from 0 to 3"),
        ("lead 2", "lead 2; lead 1", "said twice"),
        ("lead 2", "lead 2; petit fell", "still in play"),
        ("lead 2", "lead 2; unbeaten", "cannot have 38 points"),
        ("T3 SK H3 | T1 S4 HQ; lead 2", "T3 H3 | T1 S4; lead 2 SK HQ", "cannot have played HQ"),
        ("lead 2", "lead 2; roundng=none", "did you mean 'rounding'"),
        ("lead 2", "lead 2; south", "not part of an ending"),
        ("lead 2", " " * 2000, "too long"),
    ],
)
def test_impossible_facts_are_refused(old, new, cause):
    with pytest.raises(FormatError, match=cause):
        Ending.parse(LINE.replace(old, new))


def test_the_holder_of_the_called_card_is_the_partner():
    line = "garde by 0 with 2; 40 points; 1 oudler; T1 | HK | H2 | S3 | S4; lead 1; called HK"
    assert Ending.parse(line.replace("with 2", "with 1")).partner == 1
    with pytest.raises(FormatError, match="seat 1 holds the called card"):
        Ending.parse(line)


def test_bad_moves_and_states_are_refused():
    ending = Ending.parse(LINE).play(Card.TRUMP_3).play(Card.TRUMP_1).play(Card.TRUMP_5)
    for move, reason in [(Card.parse("S3"), "must-trump"), (Card.EXCUSE, "not-in-hand")]:
        with pytest.raises(IllegalMoveError) as caught:
            ending.play(move)
        assert caught.value.reason == reason
    with pytest.raises(tarot.InvalidValueError, match="phase 'auction'"):
        Ending.of(french.Rules().deal(seed=7))
    with pytest.raises(tarot.InvalidValueError, match="two places"):
        attrs.evolve(ending, hands=(PACK,) * 4)
