"""Matches between fixed teams, and matches to a target."""

import json
import pickle

import pytest
from rigging import discarded, finished

from tarot import FormatError, InvalidValueError, WrongTypeError, matches, variants
from tarot.games import ottocento
from tarot.matches import Match

NAMES = ("Ana", "Bea", "Cy", "Dan")
OTTOCENTO = variants.get("ottocento")


def course(match):
    """Return the match after each of its deals, in which all declare what they can."""
    steps = []
    while not match.over:
        steps.append(match := match.advance(finished(match.state, -1)))
    return steps


@pytest.mark.parametrize("name", ["troccas", "ottocento", "tarto-teams"])
def test_partners_share_a_standing(name):
    match = course(Match.start(variants.get(name), NAMES, deals=2, seed=1))[-1]
    totals = match.totals
    assert match.teams == (("Ana", "Cy"), ("Bea", "Dan"))
    assert (totals["Ana"], totals["Bea"]) == (totals["Cy"], totals["Dan"])
    lines = {line.name: line.score for line in match.team_standings}
    assert lines == {"Ana & Cy": totals["Ana"], "Bea & Dan": totals["Bea"]}
    assert match.team_standings[0].score == max(totals.values())


@pytest.mark.parametrize(("name", "players"), [("cego", NAMES), ("troccas", (*NAMES, "Eve"))])
def test_each_is_his_own_team_where_partners_change(name, players):
    match = course(Match.start(variants.get(name), players, deals=1, seed=1))[-1]
    assert match.teams == tuple((player,) for player in players)
    assert match.team_standings == match.standings


@pytest.mark.parametrize(
    ("name", "terms", "target"),
    [("ottocento", {}, 800), ("ottocento", {"target": 1500}, 1500), ("cego", {"target": 200}, 200)],
)
def test_a_match_ends_with_the_deal_that_reaches_the_target(name, terms, target):
    *before, last = course(Match.start(variants.get(name), NAMES, seed=1, **terms))
    assert all(max(match.totals.values()) < target for match in before)
    assert max(last.totals.values()) >= last.target == target
    assert (last.deals_left, last.deals_played) == (0, len(before) + 1)
    assert matches.from_json(matches.to_json(last)) == pickle.loads(pickle.dumps(last)) == last
    assert last.view_data("Ana")["target"] == target


def test_a_match_of_so_many_deals_stops_at_the_games_target_unless_it_has_none():
    *before, last = course(Match.start(OTTOCENTO, NAMES, deals=8, seed=1))
    assert max(before[-1].totals.values()) < 800 <= max(last.totals.values())
    assert last.deals_played < 8
    match = course(Match.start(OTTOCENTO, NAMES, deals=8, target=None, seed=1))[-1]
    assert matches.from_json(matches.to_json(match)) == match
    assert (match.target, match.deals_played) == (None, 8)
    assert max(match.totals.values()) > 800
    for deals, target in ((1, 5000), (8, 1)):
        assert len(course(Match.start(OTTOCENTO, NAMES, deals=deals, target=target, seed=1))) == 1


def test_leaders_who_are_level_at_the_target_play_on():
    """A failed Ultimo pays 80 to each of three."""
    starts = (Match.start(variants.get("cego"), NAMES, target=80, seed=n) for n in range(99))
    firsts = (match.advance(finished(match.state, -1)) for match in starts)
    match = next(each for each in firsts if sorted(each.totals.values()) == [-240, 80, 80, 80])
    assert not match.over
    first, second, *_ = course(match)[-1].standings
    assert first.score > second.score


def test_a_declaration_that_reaches_the_target_ends_the_match_at_once():
    rules = ottocento.Rules(going_out=ottocento.GoingOut.DECLARATION)
    match = Match.start(rules, NAMES, target=10, seed=1)
    match = match.advance(discarded(match.state))
    while ottocento.DECLARE not in match.legal_moves():
        match = match.play(ottocento.PASS, by=match.turn)
    declarer, match = match.turn, match.play(ottocento.DECLARE, by=match.turn)
    assert (match.over, match.played[0].state.result) == (True, "gone out")
    assert declarer in match.team_standings[0].name
    assert match.team_standings[1].score == 0
    assert matches.from_json(matches.to_json(match)) == match


def test_the_totals_are_carried_into_each_deal():
    rules = ottocento.Rules(going_out=ottocento.GoingOut.DECLARATION)
    for match in course(Match.start(rules, NAMES, target=2000, seed=1))[:-1]:
        assert match.view("Ana").carry.totals == tuple(match.totals.values())


def test_a_target_is_stored_and_checked():
    plain = json.loads(matches.to_json(Match.start(OTTOCENTO, NAMES, deals=4, target=None)))
    racing = json.loads(matches.to_json(Match.start(OTTOCENTO, NAMES, seed=1)))
    assert (plain["target"], racing["target"]) == (None, 800)
    for data in (racing | {"version": 1}, racing | {"target": 0}):
        with pytest.raises(FormatError, match="target"):
            matches.from_json(json.dumps(data))
    with pytest.raises(FormatError, match="version"):
        matches.from_json(json.dumps(racing | {"version": 4}))


def test_a_deal_after_the_target_is_refused():
    match = course(Match.start(variants.get("cego"), NAMES, target=1000, seed=1))[-1]
    with pytest.raises(FormatError, match="already over: 'target' is 1"):
        matches.from_json(json.dumps(json.loads(matches.to_json(match)) | {"target": 1}))


def test_bad_terms_name_their_cause():
    with pytest.raises(InvalidValueError, match="deals=, or a target="):
        Match.start(variants.get("cego"), NAMES)
    with pytest.raises(InvalidValueError, match="target"):
        Match.start(OTTOCENTO, NAMES, target=0)
    with pytest.raises(WrongTypeError, match="target"):
        Match.start(OTTOCENTO, NAMES, target="800")
