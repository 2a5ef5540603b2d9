"""Matches, pads and tournament results as a notebook shows them."""

from xml.etree import ElementTree

from rigging import finished

from tarot import play_all, tournaments, variants
from tarot.matches import Match
from tarot.scorepad import Scorepad

FRENCH = variants.get("french-3")
ODD = "<b>$A & B$"
NAMES = [ODD, "Bo", "Cy"]


def shown(thing):
    """Return the cells of the table, and the text around it."""
    page = ElementTree.fromstring(thing._repr_html_())
    assert page.find(".//b") is None
    rows = [[cell.text or "" for cell in row] for row in page.iter("tr")]
    return rows, [each.text for tag in ("caption", "p") for each in page.iter(tag)]


def test_a_match_shows_each_deal_and_the_totals():
    match = Match.start(FRENCH, [*NAMES, "Di"], deals=2, seed=1)
    match = match.advance(play_all(match.state, ["pass"] * 3))
    match = match.advance(finished(match.state, -1))
    scores = [f"{score:+}" for score in match.played[1].state.scores]
    assert shown(match) == (
        [
            ["Deal", "Dealer", *NAMES, "Di"],
            ["void", "Di", "0", "0", "0", ""],
            ["1", "Di", *scores, ""],
            ["Total", "", *scores, "0"],
        ],
        ["Match of french-3, deal 2 of 2: Bo to move"],
    )


def test_a_match_looks_the_same_whatever_the_cards_are():
    one, other = (Match.start(FRENCH, NAMES, deals=2, seed=seed) for seed in (1, 2))
    assert one._repr_html_() == other._repr_html_()


def test_a_pad_shows_its_lines_and_the_kitty():
    pad = Scorepad(FRENCH, NAMES).adjust({"Bo": -10}, note="<b>late", kitty=True)
    assert shown(pad) == (
        [["", "", *NAMES], ["1", "<b>late", "", "-10", ""], ["", "Total", "0", "-10", "0"]],
        ["The kitty holds 10."],
    )


def test_a_ranking_and_a_seating_are_tables_and_still_tuples():
    ranking = tournaments.rank(tournaments.sum_rounds([{"Bo": 1, ODD: 62.5}]))
    assert shown(ranking)[0][1:] == [["1", ODD, "62.50"], ["2", "Bo", "1.00"]]
    plan = tournaments.seating(NAMES, rounds=1, table_sizes=[3], seed=1)
    assert shown(plan)[0][1:] == [["1", "1", ", ".join(plan[0][0])]]
    assert (ranking, plan) == (tuple(ranking), tuple(plan))


def test_a_team_match_shows_its_quarters():
    teams = {ODD: "ABCD", "Nice": "EFGH"}
    quarters = [
        [(tournaments.Take(taker=ours, value=82), tournaments.Take(taker=theirs, value=66))] * 4
        for ours, theirs in zip(*teams.values(), strict=True)
    ]
    rows, _ = shown(tournaments.team_match({k: list(v) for k, v in teams.items()}, quarters))
    assert (rows[0], rows[-1]) == (["", ODD, "Nice"], ["Total", "64.000", "0.000"])
