import json
import statistics
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import high_card
import pytest

from tarot import TarotError, arena, bots, variants
from tarot.cli import main

RULES, RANDOM = high_card.Rules(), bots.get("random")


def first(view, rng):
    return view.legal_moves()[0]


def last(view, rng):
    return view.legal_moves()[-1]


ENTRANTS = {"first": first, "last": last, "random": RANDOM}


def test_deals_are_kept_only_on_request_and_change_no_figure():
    rules = variants.get("french-3")
    plain, kept = (
        arena.duel(rules, last, RANDOM, 3, keep=keep, seed=1) for keep in ("totals", "records")
    )
    assert plain.by_deal == ()
    assert (str(plain), repr(plain)) == (str(kept), repr(kept))
    assert kept.to_data() == plain.to_data() | {"by_deal": [d.to_data() for d in kept.by_deal]}
    assert statistics.mean(deal.gain for deal in kept.by_deal) == pytest.approx(plain.mean)
    for number, deal in enumerate(kept.by_deal, 1):
        control, games = deal.baseline_record.replay(), [each.replay() for each in deal.records]
        assert (deal.number, control.deal.hands) == (
            number,
            rules.deal(seed=f"1/{number}").deal.hands,
        )
        assert deal.gains == tuple(games[n].scores[n] - control.scores[n] for n in range(3))
        assert deal.roles == tuple("attack" if games[n].taker == n else "defence" for n in range(3))
    assert arena.duel(rules, last, RANDOM, 1, keep="scores", seed=1).by_deal[0].records == ()


def test_a_round_robin_is_every_duel_and_its_ratings_fit_their_leads():
    with ThreadPoolExecutor(2) as executor:
        standings = arena.round_robin(RULES, ENTRANTS, 6, 3, executor, keep="scores")
    assert len(standings.results) == 6
    for (one, other), result in standings.results.items():
        assert result == arena.duel(RULES, ENTRANTS[one], ENTRANTS[other], 6, 3, keep="scores")

    def lead(one, other, deal):
        gains = (
            standings.results[pair].by_deal[deal].gain for pair in [(one, other), (other, one)]
        )
        return (next(gains) - next(gains)) / 2

    assert [rating.name for rating in standings.ratings] == ["last", "random", "first"]
    for rating in standings.ratings:
        others = [name for name in ENTRANTS if name != rating.name]
        by_deal = [sum(lead(rating.name, other, n) for other in others) / 3 for n in range(6)]
        mean, margin = statistics.mean(by_deal), 2.5706 * statistics.stdev(by_deal) / 6**0.5
        assert (rating.mean, *rating.interval) == pytest.approx(
            (mean, mean - margin, mean + margin)
        )


def test_a_failing_entrant_is_named():
    with pytest.raises(arena.BotError, match=r"broken in seat \d raised ZeroDivisionError"):
        arena.round_robin(RULES, ENTRANTS | {"broken": lambda view, rng: 1 / 0}, 1, seed=1)


@pytest.mark.parametrize(
    ("entrants", "keep", "cause"),
    [
        ([first, last], "totals", "a mapping of names"),
        ({"first": first}, "totals", "at least 2"),
        ({"first": first, "mine": "random"}, "totals", "mine must be a function"),
        (ENTRANTS, True, "choose from totals, scores, records"),
    ],
)
def test_bad_input_names_its_cause(entrants, keep, cause):
    with pytest.raises(TarotError, match=cause):
        arena.round_robin(RULES, entrants, keep=keep, seed=1)


def test_the_command_rates_more_than_two_bots(capsys):
    names = ["random", "heuristic", "tarot.bots:random"]
    command = ["duel", *names, "--variant", "french-3", "--deals", "1", "--seed", "1"]
    assert main([*command, "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["ratings"][0]["name"], data["ratings"][0]["interval"]) == ("heuristic", [None] * 2)
    assert data["ratings"][1]["mean"] == data["ratings"][2]["mean"]
    assert main([*command, "--by-deal"]) == 0
    out = capsys.readouterr().out
    assert ("\n1. heuristic" in out, out.count("  deal 1 ")) == (True, 6)
    assert main(["duel", "random", "heuristic", "random"]) == 2
    assert "'random' is named twice" in capsys.readouterr().err


def test_a_notebook_shows_the_same_figures_and_a_bots_name_as_text():
    entrants = {"<b>first</b>": first, "last": last}
    standings = arena.round_robin(variants.get("french-4"), entrants, deals=2, seed=1)
    result = standings.results["last", "<b>first</b>"]
    for shown in (standings, result):
        page = ElementTree.fromstring(shown._repr_html_())
        words = " ".join(page.itertext()).split()
        assert page.find(".//b") is None
        assert [word for word in str(shown).split() if word not in words] == []
