import pickle
from random import Random
from xml.etree import ElementTree

import pytest
import scorekeeper

from tarot import TarotError, sheets, variants
from tarot.games import french
from tarot.games.french import Contract, Handful, Side
from tarot.sheets import Check, Fact, Row, Total


def four(value):
    return {"A": 3 * value, "B": -value, "C": -value, "D": -value}


def five(*scores):
    return dict(zip("ABCDE", scores, strict=True))


def garde(**facts):
    """A garde made by 8: worth 66."""
    return Row(**{"contract": Contract.GARDE, "taker": "A", "points": 49, "oudlers": 2} | facts)


@pytest.mark.parametrize(
    ("row", "code", "words", "right"),
    [
        (
            garde(contract=Contract.GARDE_SANS, scores=four(66)),
            "wrong-multiplier",
            "as a garde, not a garde sans",
            four(132),
        ),
        (garde(scores=four(99)), "wrong-multiplier", "by 3, not 2", four(66)),
        (garde(points=34, scores=four(-14)), "base-left-out", "base", four(-64)),
        (garde(points=34, scores=four(-36)), "margin-sign", "taken off", four(-64)),
        (garde(scores=four(-54)), "wrong-target", "against 51", four(66)),
        (
            garde(petit_au_bout=Side.DEFENCE, scores=four(86)),
            "petit-au-bout-sign",
            "wrong side",
            four(46),
        ),
        (garde(petit_au_bout="A", scores=four(76)), "wrong-bonus", "not multiplied", four(86)),
        (garde(handfuls=(13,), scores=four(66)), "wrong-bonus", "handful was left out", four(96)),
        (garde(scores=four(-66)), "signs-reversed", "signs", four(66)),
        (garde(scores=four(86), unrecorded=tuple(Fact)), "unrecorded-bonus", "petit", None),
        (garde(scores=four(67)), "wrong-score", "+67, not +66", four(66)),
        (
            garde(taker="B", scores=four(66)),
            "wrong-taker",
            "to A, not to B",
            four(66) | {"A": -66, "B": 198},
        ),
        (garde(scores=four(66) | {"D": 66}), "not-zero-sum", "D should have -66", four(66)),
        (
            garde(scores=five(132, -66, -66, -66, -66)),
            "lone-taker",
            "twice",
            five(264, -66, -66, -66, -66),
        ),
        (
            garde(partner="B", scores=five(132, -66, 66, -66, -66)),
            "partner-share",
            "to C",
            five(132, 66, -66, -66, -66),
        ),
        (
            garde(points=40.5, scores={"A": 100, "B": -50, "C": -50}),
            "half-point",
            "winners",
            {"A": -104, "B": 52, "C": 52},
        ),
        # The defence's 42 points with one oudler would fail by 9.
        (garde(scores=four(-68)), "wrong-side", "points and oudlers", four(66)),
        (
            garde(partner="B", scores=five(264, -66, -66, -66, -66)),
            "partner-share",
            "no partner",
            five(132, 66, -66, -66, -66),
        ),
        (garde(made=False, scores=four(66)), "contradiction", "marked as failed", four(66)),
        (garde(value=60, scores=four(66)), "contradiction", "written as 60", four(66)),
        (garde(points=10, oudlers=3, scores=four(-102)), "impossible", "three oudlers", None),
        (garde(points=None, scores=four(67)), "unreachable", "no garde with 2 oudlers", None),
        # With no oudler the attack has 78 points at most, and makes by 22.
        (garde(points=None, oudlers=0, scores=four(100)), "unreachable", "+100", None),
        (garde(scores=four(66 + 150)), "unrecorded-bonus", "house bonus", None),
        (garde(scores=four(66) | {"B": -96, "C": -36}), "unrecorded-bonus", "B -30, C +30", None),
        (garde(scores=four(66) | {"B": -67, "C": -65}), "wrong-shape", "B should have", four(66)),
        (Row(passed=True, scores=four(10)), "passed-deal", "could be a fine", None),
        (Row(is_fine=True, scores=four(-10)), "house-rules", "a fine", None),
        (Row(is_round=True, scores=four(10) | {"E": 1}), "not-zero-sum", "sum to +1", None),
        (
            Row(passed=True, scores=four(66) | {"A": 66}),
            "passed-deal",
            "nobody scores",
            dict.fromkeys("ABCD", 0),
        ),
        (
            Row(scores={"A": 60, "B": -10, "C": -15, "D": -35}),
            "wrong-shape",
            "does not settle",
            None,
        ),
        (Row(scores=four(10) | {"E": 5, "F": -5}), "table-size", "6 players", None),
        (garde(points=None), "incomplete", "neither scores nor a count", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_slip_is_named_and_put_right(row, code, words, right):
    sound = garde(scores=four(66))
    (problem,) = sheets.judge([sound, row, sound]).problems
    assert (problem.deal, problem.code, problem.expected) == (2, code, right)
    assert words.lower() in problem.explanation.lower()
    assert problem.found == row.scores


@pytest.mark.parametrize(
    ("row", "check"),
    [
        (garde(scores=four(66)), Check.EXACT),
        (garde(points=None, oudlers=None, margin=8, scores=four(66)), Check.EXACT),
        (garde(taker=None, scores=four(66)), Check.EXACT),
        (garde(value=66, players=tuple("ABCD")), Check.EXACT),
        # 87 points with two oudlers leave the defence its Excuse alone: 142, and 200.
        (garde(points=87, scores=four(342), unrecorded=(Fact.SLAM,)), Check.EXACT),
        (garde(points=None, scores=four(66)), Check.REACHABLE),
        (garde(points=None, scores=four(30), unrecorded=(Fact.PETIT_AU_BOUT,)), Check.REACHABLE),
        (Row(scores=five(-60, -30, 30, 30, 30)), Check.SHAPE),
        (garde(players=tuple("ABCD")), Check.SCORED),
    ],
)
def test_each_deal_gets_the_strongest_check_that_its_row_allows(row, check):
    report = sheets.judge([row])
    assert (report.problems, report.checks) == ((), {check: 1})


def test_at_a_table_of_five_a_lone_taker_shares_with_nobody():
    (problem,) = sheets.judge([garde(scores=five(132, 66, -66, -66, -66))]).problems
    assert (problem.code, problem.expected) == ("lone-taker", five(264, -66, -66, -66, -66))
    assert "B is paid as partner" in problem.explanation


def test_a_forgotten_defender_is_put_back():
    forgotten = garde(scores={"A": 198, "B": -66, "C": -66})
    assert sheets.judge(
        [garde(scores=four(66)), forgotten] * 2 + [garde(scores=four(66))]
    ).totals == four(330)


@pytest.mark.parametrize(
    ("totals_of_a", "blamed"),
    [
        pytest.param([198, 396, 594, 792], [], id="none"),
        pytest.param([198, 496, 694, 892], [2], id="carried on"),
        pytest.param([198, 496, 594, 792], [2], id="one figure"),
        pytest.param([198, 496, 694, 792], [2], id="noticed later"),
        pytest.param([298, 496, 684, 892], [1, 3], id="two"),
    ],
)
@pytest.mark.parametrize("beside", [{}, four(66)], ids=["alone", "beside the scores"])
def test_a_slip_in_a_running_total_is_blamed_once(totals_of_a, blamed, beside):
    rows = [
        garde(scores=beside, running=four(66 * n) | {"A": a}) for n, a in enumerate(totals_of_a, 1)
    ]
    report = sheets.judge(rows)
    assert [(p.deal, p.code) for p in report.problems] == [(n, "running-total") for n in blamed]
    assert report.totals == four(264)


@pytest.mark.parametrize("second", [66, 132], ids=["from zero", "carried on"])
def test_running_totals_may_start_again_with_an_evening(second):
    report = sheets.judge([garde(running=four(66)), garde(running=four(second), new_evening=True)])
    assert (report.problems, report.totals) == ((), four(132))


def test_running_totals_that_may_carry_on_or_start_again_are_a_problem():
    # The third deal is worth 30 if the totals carry on, and 130 if they start again.
    rows = [Row(running=four(60)), Row(running=four(100)), Row(running=four(130), new_evening=True)]
    (problem,) = sheets.judge(rows).problems
    assert (problem.deal, problem.code) == (3, "running-total")
    assert "carry on here, or start again" in problem.explanation


def test_a_line_of_totals_may_cover_an_evening_or_all_and_is_checked():
    deal = garde(scores=four(66))
    rows = [
        deal,
        Total(scores=four(66)),
        deal,
        deal,
        Total(scores=four(132)),
        Total(scores=four(198)),
    ]
    assert sheets.judge(rows).clean
    (problem,) = sheets.judge([deal, deal, Total(scores=four(132) | {"B": -122}, line=4)]).problems
    assert (problem.deal, problem.line, problem.code, problem.expected) == (
        None,
        4,
        "wrong-total",
        four(132),
    )


def test_a_personal_bonus_is_named_as_a_house_rule_and_kept():
    paid = {"A": 188, "B": -36, "C": -76, "D": -76}
    rows = [garde(scores=four(66)), garde(scores=paid, unrecorded=(Fact.MISERES,))]
    report = sheets.judge(rows)
    assert [problem.code for problem in report.problems] == ["misere"]
    assert "misère for B" in report.problems[0].explanation
    assert report.totals == report.written_totals
    assert sheets.judge(rows, rules=french.Rules(misere=french.MiserePayment.EACH_PAYS)).clean


POUSSE = ["petite", "pousse", "garde", "garde-sans", "garde-contre"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"multipliers": [1, 2, 4, 8]}, "multipliers 1/2/4/8"),
        ({"multipliers": [1, 2, 4, 5]}, "multipliers 1/2/4/5"),
        ({"contracts": POUSSE, "multipliers": [1, 2, 3, 4, 6]}, "1/2/3/4/6 with a pousse"),
        (
            {"contracts": POUSSE, "multipliers": [1] * 5, "bases": [10, 20, 40, 80, 160]},
            "flat bases",
        ),
        ({"rounding": "margin-up-10"}, "the margin rounded up to 10"),
        ({"rounding": "value-nearest-5"}, "the value rounded to the nearest 5"),
        ({"handful_values": [20, 40, 60]}, "20/40/60"),
        ({"petit_au_bout": "flat"}, "flat 10"),
        ({"split": "equal"}, "equal split"),
        ({"multipliers": [1, 2, 4, 8], "rounding": "margin-nearest-5"}, "nearest 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_house_scheme_is_named_in_place_of_a_flood(options, words):
    rules = variants.configure(french.Rules(players=5), options)
    names = list("ABCDE")
    chosen = {name: getattr(rules, name) for name in options}
    deals = scorekeeper.invent(Random(1), names, 5, 40, passes=False, **chosen)
    rows = [
        Row(
            **{
                name: getattr(deal.tally, name)
                for name in ("contract", "points", "oudlers", "slam")
            },
            **{
                name: getattr(deal.tally, name)
                for name in ("petit_au_bout", "handfuls", "slam_announced")
            },
            taker=deal.name(0),
            partner=deal.name(deal.tally.partner) or None,
            scores=deal.scores | ({"A": deal.scores["A"] + 1000} if number == 30 else {}),
        )
        for number, deal in enumerate(deals, 1)
    ]
    scheme, slip = sheets.judge(rows).problems
    assert (scheme.code, slip.deal, slip.code) == ("house-rules", 30, "not-zero-sum")
    assert words in scheme.explanation
    assert sheets.judge(rows).totals == scorekeeper.totals(deals, names)
    assert [problem.deal for problem in sheets.judge(rows, rules=rules).problems] == [30]


def test_a_few_like_slips_among_right_deals_are_not_a_scheme():
    right, eightfold = (garde(contract=Contract.GARDE_CONTRE, scores=four(v)) for v in (198, 264))
    assert [p.deal for p in sheets.judge([right, eightfold] * 3).problems] == [2, 4, 6]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sheets.judge([]), "nothing could be checked"),
        (lambda: sheets.judge([Row(passed=True)]), "nothing could be checked"),
        (lambda: sheets.judge([garde(points=None, players=tuple("ABC"))]), "no deal could be"),
        (lambda: sheets.judge([{"A": 1}]), "Row and Total"),
        (lambda: sheets.judge([garde()], rules="fft"), "french.Rules"),
        (lambda: Row(contract="garde"), "a Contract"),
        (lambda: Row(scores={"A": "66"}), "a number"),
        (lambda: Row(scores={"A": float("nan")}), "whole"),
        (lambda: Row(handfuls=("simple",)), "Handful"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(TarotError, match=cause):
        call()


def test_a_report_is_a_value():
    report = sheets.judge([garde(handfuls=(Handful.SIMPLE,), scores=four(66))])
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_code_is_a_member_that_equals_its_text():
    report = sheets.judge([garde(scores=four(-66))])
    assert report.problems[0].code is sheets.Code.SIGNS_REVERSED
    assert f"{report.problems[0].code}" == "signs-reversed" == report.problems[0].code
    assert type(report.to_data()["problems"][0]["code"]) is str


def test_a_report_and_a_season_show_as_tables_in_which_names_stay_text():
    name = "<b>A&</b>"
    report = sheets.judge([garde(taker=name, scores={name: 132, "B": -66, "C": 66})])
    for shown, first in ((report, name), (sheets.season([report]), f"1. {name}")):
        page = ElementTree.fromstring(shown._repr_html_())
        assert next(page.iter("td")).text == first
        assert "+132" in [cell.text for cell in page.iter("td")]
    (fault,) = ElementTree.fromstring(report._repr_html_()).iter("p")
    assert fault.text.startswith("Deal 1 [not-zero-sum]: The scores sum to +132")


def test_the_report_of_a_table_with_a_column_for_each_deal_can_be_pickled():
    lines = ["Contrat,G,P", "Preneur,A,B", "A,198,32", "B,-66,-96", "C,-66,32", "D,-66,32"]
    report = sheets.check([line.split(",") for line in lines])
    assert pickle.loads(pickle.dumps(report)) == report
