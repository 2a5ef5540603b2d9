import copy
import hashlib
import json
import pickle
import random

import attrs
import high_card
import pytest
import registry

from tarot import (
    PACK,
    Card,
    FormatError,
    IllegalMoveError,
    TarotError,
    matches,
    play_all,
    variants,
)
from tarot.games import french
from tarot.matches import Match, json_format

NAMES = ("Ana", "Bea", "Cy", "Dan", "Éva", "Flo", "Gus", "Hal", "Ida")
FRENCH = variants.get("french-4")
PETIT_SEC = 623  # At four players, this seed's first shuffle has one.
TABLES = [(name, extra) for name in registry.NAMES for extra in (0, 1)]


def start(players=4, deals=3, seed=7, **more):
    return Match.start(FRENCH, NAMES[:players], deals=deals, seed=seed, **more)


def all_pass(match):
    return match.advance(play_all(match.state, ["pass"] * match.rules.players))


def finish_deal(match):
    """Play the last legal move throughout, so that the first to speak takes."""
    state = match.state
    while state.turn is not None:
        state = state.play(state.legal_moves()[-1])
    return match.advance(state)


def finish(match):
    while not match.over:
        match = finish_deal(match)
    return match


@pytest.mark.parametrize(("name", "extra"), TABLES)
def test_any_variant_plays_to_the_end_and_resumes_on_the_way(name, extra):
    rules, rng = variants.get(name), random.Random(1)
    players = NAMES[: rules.players + extra]
    match = Match.start(rules, players, deals=3, seed=name)
    while match.turn is not None:
        assert match.view(match.turn).legal_moves() == match.legal_moves()
        match = match.play(rng.choice(match.legal_moves()), by=match.turn)
        if match.over or rng.random() < 0.01:
            for twin in (
                matches.from_json(matches.to_json(match)),
                pickle.loads(pickle.dumps(match)),
            ):
                assert (twin, hash(twin), twin.totals) == (match, hash(match), match.totals)

    totals = dict(match.settlement)
    for deal in match.played:
        assert deal.sitting_out == (deal.dealer,) * extra
        assert sorted(deal.seats + deal.sitting_out) == sorted(players)
        after_dealer = players[(players.index(deal.dealer) + 1) % len(players)]
        assert deal.seats[(deal.state.deal.dealer + 1) % rules.players] == after_dealer
        for player, score in zip(deal.seats, deal.state.scores, strict=True):
            totals[player] += score
    assert match.totals == totals
    assert sum(not deal.state.void for deal in match.played) == 3
    assert (match.state, match.seats, match.dealer, match.legal_moves()) == (None, (), None, ())
    assert match.view("Ana") == match.played[-1].view("Ana")


def test_the_dealer_rotates_and_the_seats_stay():
    match = finish(start(deals=5, first_dealer="Bea"))
    assert [deal.dealer for deal in match.played] == ["Bea", "Cy", "Dan", "Ana", "Bea"]
    assert {deal.seats for deal in match.played} == {NAMES[:4]}


@pytest.mark.parametrize(("players", "dealer", "turn"), [(4, "Ana", "Bea"), (5, "Éva", "Ana")])
def test_a_void_deal_is_dealt_again_and_does_not_count(players, dealer, turn):
    for match in all_pass(start(players)), start(players, seed=PETIT_SEC):
        (void,) = match.played
        assert void.state.void
        assert (match.dealer, match.turn, match.deals_left) == (dealer, turn, 3)
        assert match.state.deal.hands != void.state.deal.hands
        assert matches.from_json(matches.to_json(match)) == match
    assert void.state.result == "petit sec"


def test_the_dealer_sits_out_until_a_deal_is_played():
    match = all_pass(all_pass(start(5, first_dealer="Cy")))
    assert (match.sitting_out, match.seats) == (("Cy",), ("Dan", "Éva", "Ana", "Bea"))
    assert match.view("Cy") == match.view(None) == match.state.view(None)
    match = finish_deal(match)
    assert [deal.dealer for deal in match.played] == ["Cy"] * 3
    assert (match.totals["Cy"], match.dealer, match.turn) == (0, "Dan", "Éva")


def test_a_seed_gives_the_same_deals_for_good():
    def by_the_manual(text):
        number = int.from_bytes(hashlib.sha512(f"deal:{text}".encode()).digest(), "big")
        pack = list(PACK)
        for _ in range(72):
            number, index = divmod(number, len(pack))
            pack.pop(index)
        return set(pack)

    match = finish(all_pass(all_pass(finish_deal(start()))))
    dogs = [set(deal.state.deal.stock) for deal in match.played]
    assert dogs == [by_the_manual(f"7/{end}") for end in ("1/0", "2/0", "2/1", "2/2", "3/0")]
    assert start(seed=7) == start(seed="7") != start(seed=8)


def test_a_drawn_seed_is_kept_and_never_shown():
    match = start(seed=None)
    assert match == start(seed=match.seed) != start(seed=None)
    assert matches.from_json(matches.to_json(match)) == match
    view = match.view("Ana")
    assert match.seed not in f"{match!r} {view!r} {view.to_data()} {pickle.dumps(view)}"


def test_those_who_tie_share_a_rank():
    match = finish_deal(start())  # Ana fails a garde contre.
    lines = [(line.rank, line.name) for line in match.standings]
    assert lines == [(1, "Bea"), (1, "Cy"), (1, "Dan"), (4, "Ana")]


def test_a_match_never_changes():
    match = start()
    match.play(french.Contract.GARDE, by=match.turn)
    match.totals["Ana"] = 1
    assert match == start()
    assert match.totals["Ana"] == 0
    with pytest.raises(AttributeError):
        match.state = None


def test_a_long_match_of_an_outside_variant_needs_no_recursion():
    rules = high_card.Rules()
    match = finish(Match.start(rules, NAMES[:3], deals=1100, seed=1))
    assert pickle.loads(pickle.dumps(match)) == match
    assert isinstance(hash(match), int)
    short = finish_deal(Match.start(rules, NAMES[:2], deals=2, seed=1))
    assert matches.from_json(matches.to_json(short), variant=rules) == copy.deepcopy(short)


def test_a_variant_that_only_deals_void_deals_is_refused():
    void = start(seed=PETIT_SEC).played[0].state

    class Barren(high_card.Rules):
        players = 4

        def deal(self, **_):
            return void

    with pytest.raises(TarotError, match="1,000 void deals running"):
        Match.start(Barren(), NAMES[:4], deals=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Match.start("french-4", NAMES[:4], deals=1), "rules must be a variant"),
        (lambda: Match.start(FRENCH, "ABCD", deals=1), "players must be a list"),
        (lambda: Match.start(FRENCH, set("ABCD"), deals=1), "players must be a list"),
        (lambda: Match.start(FRENCH, range(4), deals=1), "must be text"),
        (lambda: Match.start(FRENCH, list("ABCA"), deals=1), "'A' is there twice"),
        (lambda: Match.start(FRENCH, list("ABC "), deals=1), "blank"),
        (lambda: start(3), "needs 4 players, or up to 1,000"),
        (lambda: Match.start(FRENCH, map(str, range(1001)), deals=1), "not 1,001"),
        (lambda: start(deals=0), "at least 1"),
        (lambda: start(deals=10**5000), "at most"),
        (lambda: start(deals=True), "an integer"),
        (lambda: start(seed=1.5), "a seed must be"),
        (lambda: start(first_dealer="ana"), "the players are 'Ana', 'Bea'"),
        (lambda: start(first_dealer=0), "must be text"),
        (lambda: start().view("Zoe"), "unknown player"),
        (lambda: start().view([]), "must be text"),
        (lambda: start().play(Card.EXCUSE, by="Ana"), "cannot play EX"),
        (lambda: start().advance(None), "must be a State"),
        (lambda: start().advance(start(seed=8).state), "other cards"),
        (lambda: start().advance(variants.get("french-3").deal(seed=1)), "other rules"),
        (
            lambda: start().play(french.Pass.PASS, by="Ana").advance(start().state),
            "does not follow",
        ),
        (lambda: finish(start(deals=1)).advance(start().state), "is over"),
        (lambda: matches.to_json(start().state), "must be a Match"),
        (lambda: matches.from_json(None), "text or bytes"),
        (lambda: matches.from_json(" "), "empty"),
        (lambda: matches.from_json("{}", variant="french-4"), "rules must be a variant"),
        (lambda: matches.from_json(matches.to_json(start())[:-40]), "truncated"),
        (lambda: matches.read(3), "a path"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(TarotError, match=message):
        call()


def test_no_move_follows_the_end():
    with pytest.raises(IllegalMoveError) as caught:
        finish(start(deals=1)).play(french.Pass.PASS, by="Ana")
    assert caught.value.reason == "game-over"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_the_house_rules_in_any_usual_encoding(tmp_path, encoding):
    match = finish_deal(Match.start(french.Rules.preset("booklet"), NAMES[:5], deals=2, seed=1))
    matches.write(path := tmp_path / "match.json", match)
    text = path.read_text("utf-8")
    assert text.count('"options"') == 1
    path.write_text(text, encoding, newline="\r\n")
    assert matches.read(path) == match


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda d: d.update(format="tarot-record"), "this is not a match"),
        (lambda d: d.update(version=4), "version: .* upgrade"),
        (lambda d: d.update(variant="whist"), "variant: unknown variant"),
        (lambda d: d.update(totals={}), "unknown key 'totals'"),
        (lambda d: d.pop("current"), "'current' is missing"),
        (lambda d: d["options"].update(players=5), "options: these are options of french-5"),
        (lambda d: d["players"].pop(), "french-4 needs 4 players"),
        (lambda d: d.update(seed=None), "seed: expected text"),
        (lambda d: d.update(seed="8"), "deal 1: these are not the cards"),
        (lambda d: d.update(first_dealer="Ana"), "deal 1: the dealer must be seat 0, not 3"),
        (lambda d: d.update(deals=1), "deal 3: the match was already over"),
        (lambda d: d.update(current=None), "deal 3: the match is not over"),
        (lambda d: d.update(current=d["played"].pop()), "deal 2: .* it is finished"),
        (lambda d: d["played"].append(7), "deal 3: expected an object"),
        (lambda d: d["played"][1]["moves"].pop(), "deal 2: .* stop before the end"),
        (lambda d: d["played"][1]["moves"].insert(1, [2, "petite"]), "deal 2, move 2: seat 2"),
        (lambda d: d["current"]["moves"].append([2, "HX"]), "deal 3, move 1: "),
        (lambda d: d["current"]["deal"]["stock"].pop(), "deal 3, deal: the stock has 5"),
    ],
)
def test_a_damaged_file_is_refused_at_the_place(tmp_path, edit, message):
    data = json.loads(matches.to_json(finish_deal(all_pass(start()))))
    edit(data)
    (path := tmp_path / "match.json").write_text(json.dumps(data))
    with pytest.raises(FormatError, match=f"match.json: {message}"):
        matches.read(path)


def test_what_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    matches.write(path := tmp_path / "match.json", start())
    odd_option = attrs.evolve(high_card.Rules(), fault=object())
    # JSON joins two lone surrogates into one character.
    odd_name = ["\ud83d" + "\ude00", "Bea"]
    for rules, players in (odd_option, NAMES[:2]), (high_card.Rules(), odd_name):
        with pytest.raises(FormatError, match="cannot be saved"):
            matches.write(path, Match.start(rules, players, deals=1))
    monkeypatch.setattr(json_format, "MOST_BYTES", path.stat().st_size)
    with pytest.raises(FormatError, match=r"match\.json: .* too large"):
        matches.write(path, finish(start()))
    assert matches.read(path) == start()
    assert list(tmp_path.iterdir()) == [path]


def test_only_the_player_on_turn_may_move_by_name():
    match = start(players=5)
    assert match.play(french.PASS, by="Ana").turn == "Bea"
    with pytest.raises(TarotError, match="by must be the name of the player"):
        match.play(french.PASS, by=None)
    with pytest.raises(TypeError, match="'by'"):
        match.play(french.PASS)
    for other in ("Bea", "Éva"):
        with pytest.raises(IllegalMoveError, match="Ana's turn") as refusal:
            match.play(french.PASS, by=other)
        assert refusal.value.reason == "out-of-turn"


def test_a_players_data_has_his_views_and_no_seed():
    match = finish_deal(start(deals=2, seed="a secret"))
    data = json.loads(text := json.dumps(match.view_data("Bea")))
    assert "a secret" not in text
    assert variants.view_from_data(data["current"]["view"]) == match.view("Bea")
    assert variants.view_from_data(data["last"]["view"]) == match.played[0].view("Bea")
    assert (data["deals_left"], data["turn"], data["last"]["seats"]) == (1, "Bea", list(NAMES[:4]))
    assert finish(match).view_data(None)["current"] is None


def test_a_missing_file_is_also_the_systems_kind_of_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"none\.json") as missing:
        matches.read(tmp_path / "none.json")
    with pytest.raises(OSError, match=tmp_path.name) as folder:
        matches.read(tmp_path)
    for error in (missing.value, folder.value):
        assert isinstance(error, FormatError)
        assert str(pickle.loads(pickle.dumps(error))) == str(error)
