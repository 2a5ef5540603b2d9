import pytest

from tarot import Card, CardSet, FormatError, TarotError, play_all, variants
from tarot.games import french, tarto

RULES = tarto.Rules(players=2)
# Seat 0 is dealt T8 T19 S5 S7 D6 DJ C2 and draws HN, then H9; seat 1 holds T3.
STATE = play_all(RULES.deal(seed=7), ["table T8", "end", "table T3", "end"])
T4 = CardSet.parse("T4")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tarto.Rules(players=5), "2, 3 or 4"),
        (lambda: tarto.Rules(players=True), "an integer"),
        (lambda: tarto.Rules(teams=True), "teams must be a Teams"),
        (lambda: tarto.Rules(players=3, teams=tarto.Teams.OPPOSITE), "need 4 players"),
        (lambda: tarto.Rules(numbering="rws"), "a Numbering"),
        (lambda: tarto.Rules(attributions={}), "an Attributions"),
        (lambda: variants.configure(RULES, {"attributions": {"majors": []}}), "'minors' is miss"),
        (lambda: RULES.attribution("T4"), "a Card"),
        (lambda: RULES.deal(dealer=2), "a seat from 0 to 1"),
        (lambda: RULES.start(french.Rules().deal(seed=1).deal), "4 hands for 2 players"),
        (lambda: RULES.parse_move("stack C2"), "not a move of Tarto"),
        (lambda: RULES.parse_move("table T22"), "not a card"),
        (lambda: RULES.parse_move(None), "must be text"),
        (lambda: RULES.view_from_data(None), "expected an object"),
        (lambda: RULES.view_from_data(french.Rules().deal().view(0).to_data()), "of 'french-4'"),
        (lambda: tarto.Table("T4"), "card must be a Card"),
        (lambda: tarto.Stack(Card.TWO_OF_CLUBS, 4), "onto must be a Card"),
        (lambda: tarto.targets("C2", RULES), "a Card"),
        (lambda: tarto.stackable(Card.TRUMP_4, french.Rules()), "tarto.Rules"),
        (lambda: tarto.legal_moves("C2", T4, RULES), "hand must be a CardSet"),
        (lambda: tarto.legal_moves(T4, T4, RULES), "both in the hand and on the table"),
        (lambda: tarto.legal_moves(T4, CardSet.parse("C2"), RULES), "only majors"),
        (lambda: tarto.score((1, 2, 3), (0, 1), RULES), "3 numbers for 2 players"),
        (lambda: tarto.score((1, 2), (0, -1), RULES), "at least 0"),
        (lambda: tarto.score((1, 2.0), (0, 1), RULES), "an integer"),
        (lambda: tarto.score(5, (0, 1), RULES), "for each seat"),
        (lambda: tarto.score((40, 38), (0, 1), RULES), "78 cards"),
        (lambda: STATE.view(2), "a seat from 0 to 1"),
        (lambda: STATE.unseen("0"), "a seat number"),
        (lambda: STATE.narrate(7), "a function"),
        (lambda: STATE.view(0).sample(7), "random.Random"),
        (lambda: STATE.view(0).owner("T8"), "a Card"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(TarotError, match=cause):
        call()


def history(*moves):
    return [[int(move[0]), move[2:]] for move in moves]


@pytest.mark.parametrize(
    ("key", "value", "told"),
    [
        ("version", 2, "version: .* upgrade"),
        ("options", {"players": 3}, "options: these are options of tarto-3"),
        ("seat", 2, "seat: .* from 0 to 1"),
        ("seat", None, "hand: expected 0 cards"),
        ("dealer", 0, r"history\[0\]: it is seat 1's turn"),
        ("turn", None, "turn: does not agree"),
        ("hand", ["T19"], "hand: expected 8 cards"),
        ("hand", ["T3"], "hand: T3 cannot be both"),
        ("draws", ["HN"], "draws: does not agree"),
        ("draws", ["HN", "HN"], "draws: does not agree"),
        ("draws", ["HN", "T8"], r"history\[0\]: .* do not hold"),
        ("hand_sizes", [8, 9], "hand_sizes: does not agree"),
        ("stock_size", 3, "stock_size: does not agree"),
        ("legal_moves", ["end"], "legal_moves: does not agree"),
        ("scores", [1, 0], "scores: does not agree"),
        ("stacks", [], "stacks: does not agree"),
        ("history", history("0 table T8", "0 table T8"), r"history\[1\]: T8 is played twice"),
        ("history", history(*(f"0 table T{n}" for n in range(1, 10))), "no card left"),
        ("history", history("0 table T8", "0 end", "1 stack CK T4", "1 end"), "goes on T4"),
        ("history", [[0, None]], "history: no move of tarto-2 is hidden"),
        ("history", history("0 pass"), r"history\[0\]: 'pass' is not a move"),
    ],
)
def test_an_edited_view_is_refused_at_its_place(key, value, told):
    with pytest.raises(FormatError, match=told):
        RULES.view_from_data(STATE.view(0).to_data() | {key: value})


@pytest.mark.parametrize("junk", [None, True, -1, 10**30, 0.5, "x", [], [None], [[0, 0]], {"": 1}])
def test_junk_anywhere_in_a_view_is_refused_or_changes_nothing(junk):
    view = STATE.view(0)
    for key in view.to_data():
        try:
            read = RULES.view_from_data(view.to_data() | {key: junk})
        except FormatError:
            continue
        assert read == view
