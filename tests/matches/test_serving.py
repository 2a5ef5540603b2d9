"""What a server asks of a match: new events, claims, replacements, an early end, and errors."""

import itertools
import json
import pickle
from collections import Counter
from random import Random

import claiming
import high_card
import jsonschema
import pytest
from rigging import finished

import tarot
from tarot import FormatError, TarotError, events, matches, sheets, variants
from tarot.matches import Match, log

FRENCH = variants.get("french-4")
NAMES = ("Ana", "Bea", "Cy", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo")


def start(rules=FRENCH, spare=0, **terms):
    return Match.start(rules, NAMES[: rules.players + spare], **{"deals": 3, "seed": 1} | terms)


def copies(match):
    return matches.from_json(matches.to_json(match)), pickle.loads(pickle.dumps(match))


def eventful(match, rng):
    """Yield the match after each of many random steps, with every kind of thing that can happen."""
    for number in range(10_000):
        if match.over:
            return
        player, draw = match.turn, rng.random()
        if match.view(player).can_claim:
            match = match.claim(by=player)
        elif draw < 0.03:
            match = match.replace(rng.choice(match.players), f"Guest {number}")
        elif draw < 0.06 and match.state.history:
            match = match.undo(by=match.seats[match.state.history[-1][0]])
        elif draw < 0.1 and match.deals_played:
            match = match.end()
        else:
            match = match.play(rng.choice(match.legal_moves()[:3]), by=player)
        yield match


@pytest.mark.parametrize("name", variants.names())
def test_events_only_grow_and_all_of_it_is_saved_and_fits_the_schemas(name):
    rules, told = variants.get(name), []
    first = start(rules, spare=2, takebacks=True)
    steps = list(eventful(first, Random(name)))
    for match in (*steps[::25], steps[-1]):
        told += match.events(match.players[1], since=len(told))
    for copy in copies(match):
        assert copy == match
        assert copy.events(match.players[1]) == tuple(told)
        assert matches.to_json(copy) == matches.to_json(match)
    schema = first.view_schema()
    for each in (first, match):
        data = each.view_data(each.turn)
        jsonschema.Draft7Validator(schema).validate(data)
        assert data.keys() <= schema["properties"].keys()
    assert not jsonschema.Draft7Validator(schema).is_valid(
        data | {"last": {"seats": [], "view": {}}}
    )
    for document in (schema, rules.event_schema()):
        for part in (document, *document["definitions"].values()):
            described = [part, *part.get("properties", {}).values()]
            assert all(each["description"] for each in described), part
            assert not any(mark in each["description"] for each in described for mark in "`*")


def test_only_the_deals_that_are_asked_for_are_told_again(monkeypatch):
    match = start(deals=8)
    while match.deals_played < 7:
        match = match.advance(finished(match.state, -1))
    everything, told, tell = match.events("Ana"), [], log._events
    monkeypatch.setattr(log, "_events", lambda *given: told.append(given[0]) or tell(*given))
    match = match.advance(finished(match.state, -1))
    assert match.events("Ana", since=len(everything) - 5)[:5] == everything[-5:]
    assert set(filter(None, told)) == {deal.state for deal in match.played[-2:]}
    assert match.events("Ana", since=10**9) == ()
    for since in (0, 1, 150):
        assert match.events("Bea", since=since) == match.events("Bea")[since:]


def claimable():
    match, rng = start(), Random(3)
    while not (match.view(match.turn).can_claim and len(match.view(match.turn).hand) > 2):
        match = match.play(rng.choice(match.legal_moves()), by=match.turn)
        match = start(seed=rng.random().hex()) if match.over else match
    return match


def test_a_claim_is_an_event_and_then_ordinary_moves():
    match = claimable()
    seat, tricks = match.state.turn, len(match.view(match.turn).hand)
    assert claiming.wants_tricks(match.state)
    after = match.claim(by=match.turn)
    claim, *rest = after.events(None, since=len(match.events(None)))
    assert claim == events.Claimed(seat, tricks)
    assert [each.winner for each in rest if isinstance(each, events.TrickWon)] == [seat] * tricks
    assert claim.describe() == f"{match.turn} claimed {tricks} tricks"
    assert all(copy.events(None) == after.events(None) for copy in copies(after))


@pytest.mark.parametrize("name", ["french-4", "slovenian-4", "ottocento"])
def test_a_newcomer_has_the_cards_the_total_and_the_carry_of_the_player_who_left(name):
    match = start(variants.get(name), spare=name != "ottocento", deals=4)
    match = match.advance(finished(match.state, -1))
    taken = match.replace("Cy", "Zoe")
    assert taken.view("Zoe") == match.view("Cy")
    assert taken.events("Zoe")[:-1] == match.events("Cy")
    assert str(taken.events("Ana")[-1]) == "Zoe took over from Cy"
    dealt = [each.describe() for each in taken.events(None) if isinstance(each, events.Moved)]
    assert {line.split()[0] for line in dealt} == set(match.played[0].seats)
    assert taken.played[0].scores["Zoe"] == match.played[0].scores["Cy"]
    while not match.over:
        match, taken = (each.advance(finished(each.state, -1)) for each in (match, taken))
    assert list(taken.totals.values()) == list(match.totals.values())
    assert str(sheets.to_table(taken)) == str(sheets.to_table(match)).replace("Cy", "Zoe")


def test_an_early_end_scores_no_unfinished_deal_but_makes_the_settlement():
    match = start(variants.get("slovenian-4"), deals=9)
    match = match.advance(finished(match.state, -1))  # A valat gives everyone a radelc.
    ended = match.play(match.legal_moves()[0], by=match.turn).end()
    assert (ended.over, ended.ended_early, ended.turn, ended.played) == (
        True,
        True,
        None,
        match.played,
    )
    assert set(ended.settlement.values()) == {-100}
    assert ended.totals == {name: total - 100 for name, total in match.totals.items()}
    assert ended.winners == tuple(
        n for n in ended.players if ended.totals[n] == max(ended.totals.values())
    )
    assert (match.winners, ended.end(), ended.events("Ana")[-1]) == ((), ended, events.MatchEnded())


def test_a_match_that_ends_before_any_deal_has_no_winner():
    ended = start().end()
    assert (ended.winners, ended.view("Ana").hand) == ((), start().view("Ana").hand)
    assert all(copy == ended != start() for copy in copies(ended))
    assert ended.view_data("Ana")["current"] is None


@pytest.mark.parametrize("spare", [1, 2, 3, 4, 6])
def test_over_a_round_each_sits_out_as_often_and_has_each_seat_once(spare):
    match = start(spare=spare, deals=4 + spare)
    while not match.over:
        match = match.advance(finished(match.state, -1))
    deals = [deal for deal in match.played if not deal.state.void]
    assert Counter(name for deal in deals for name in deal.sitting_out) == dict.fromkeys(
        match.players, spare
    )
    assert all(
        sorted(seat) == sorted(match.players)
        for seat in zip(*(d.seats for d in deals), strict=True)
    )
    assert all(deal.dealer in deal.sitting_out for deal in deals)
    if spare <= 4:
        assert not any(
            set(a.sitting_out) & set(b.sitting_out) for a, b in itertools.pairwise(deals)
        )


@pytest.mark.parametrize(
    ("request_", "reason", "in_french"),
    [
        (lambda m: m.rules.parse_move("fold"), "unreadable", "n'est pas un coup"),
        (lambda m: variants.get("tarto-2").parse_move("fold"), "unreadable", "n'est pas un coup"),
        (lambda m: m.rules.parse_move(7), "wrong-type", ""),
        (lambda m: m.play({"move": 10**5000}.keys(), by="Ana"), "not-a-move", ""),
        (lambda m: m.play(10**5000, by="Bea"), "out-of-turn", "Ana"),
        (lambda m: m.play(m.legal_moves()[0], by=None), "wrong-type", ""),
        (lambda m: m.view_data("Zoe"), "unknown-player", "joueur inconnu"),
        (lambda m: m.replace("Zoe", "Eve"), "unknown-player", "joueur inconnu"),
        (lambda m: m.replace(None, "Eve"), "wrong-type", ""),
        (lambda m: m.replace("Ana", "Bea"), "name-taken", "joue déjà"),
        (lambda m: m.replace("Ana", " "), "bad-name", "caractères"),
        (lambda m: m.replace("Ana", "x" * 201), "bad-name", "caractères"),
        (lambda m: m.end().replace("Ana", "Eve"), "game-over", "finie"),
        (lambda m: m.end().claim(by="Ana"), "game-over", "finie"),
        (lambda m: m.claim(by="Ana"), "cannot-claim", "levées"),
        (lambda m: m.claim(by="Bea"), "out-of-turn", "Ana"),
        (lambda m: start(variants.get("tarto-2")).claim(by="Ana"), "cannot-claim", "levées"),
        (lambda m: m.events("Ana", since=-1), "invalid-value", ""),
        (lambda m: m.events("Ana", since="3"), "wrong-type", ""),
        (lambda m: variants.get("poker"), "unknown-name", ""),
        (lambda m: variants.view_from_data({}), "bad-format", ""),
        (lambda m: matches.read("no/such/file.json"), "missing-file", ""),
    ],
)
def test_every_error_that_a_client_can_cause_has_a_reason_and_data(request_, reason, in_french):
    with pytest.raises(TarotError) as caught:
        request_(start())
    data = json.loads(json.dumps(caught.value.to_data("fr")))
    assert data["reason"] == reason
    assert in_french in data["detail"]
    assert "no/such" not in data["detail"]
    if reason != "not-a-move":
        assert pickle.loads(pickle.dumps(caught.value)).to_data("fr") == data


def test_each_class_of_error_has_a_reason_of_its_own():
    kinds = [getattr(tarot, name) for name in tarot.__all__ if name.endswith("Error")]
    reasons = [kind.reason for kind in kinds if kind is not tarot.IllegalMoveError]
    assert len(set(reasons)) == len(reasons)


def test_another_packages_game_has_a_schema_and_can_be_ended():
    match = start(high_card.Rules()).replace("Ana", "Zoe")
    jsonschema.validate(match.view_data("Zoe"), match.view_schema())
    assert matches.from_json(matches.to_json(match.end()), variant=match.rules).ended_early


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        ({"claimed": 0}, "claimed: the player on turn there did not win"),
        ({"claimed": 5}, "claimed: expected from 0 to 0 moves"),
        ({"replaced": [{"takebacks": 0, "made": 1, "old": "Ana", "new": "Z"}]}, "from 0 to 0"),
        ({"replaced": [{"takebacks": 1, "made": 0, "old": "Ana", "new": "Z"}]}, "out of order"),
        ({"replaced": [{"takebacks": 0, "made": 0, "old": "Z", "new": "Y"}]}, "unknown player"),
        ({"replaced": [{"old": "Ana", "new": "Z"}]}, "'takebacks' is missing"),
    ],
)
def test_an_impossible_note_in_a_file_is_refused(notes, cause):
    data = json.loads(matches.to_json(start()))
    data["current"] |= notes
    with pytest.raises(FormatError, match=f"deal 1, .*{cause}"):
        matches.from_json(json.dumps(data))
