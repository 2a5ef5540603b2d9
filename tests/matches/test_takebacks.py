import json
import pickle
from random import Random

import high_card
import pytest
import registry

from tarot import FormatError, IllegalMoveError, events, matches, variants
from tarot.games import french

FRENCH = variants.get("french-4")
NAMES = ["Ana", "Bea", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
GARDE = "pass, garde, pass, pass"


def start(rules=FRENCH, seed=7, **terms):
    return matches.Match.start(rules, NAMES[: rules.players], deals=2, seed=seed, **terms)


def after(match, moves):
    for text in moves.split(", "):
        match = match.play(match.rules.parse_move(text), by=match.turn)
    return match


def first(match):
    return match.play(match.legal_moves()[0], by=match.turn)


def reason(match, by):
    with pytest.raises(IllegalMoveError) as caught:
        match.undo(by=by)
    return caught.value.reason


def test_a_bid_is_taken_back_until_it_is_answered():
    match = after(start(), "garde")
    assert match.undo(by="Ana") == start()
    assert reason(match, "Bea") == "nothing-to-undo"
    assert reason(after(match, "pass"), "Ana") == "already-answered"


def test_the_dog_cannot_be_seen_and_then_declined():
    match = after(start(), "pass, pass, pass, garde")
    assert match.view("Di").dog
    assert reason(match, "Di") == "already-seen"
    assert after(start(), "pass, pass, pass, garde-sans").undo(by="Di").turn == "Di"


def test_a_discard_is_taken_back_card_by_card_but_not_the_bid_before_it():
    taken = after(start(), "pass, pass, pass, garde")
    match = first(first(first(taken)))
    for _ in range(3):
        match = match.undo(by="Di")
    assert match == taken
    assert reason(match, "Di") == "already-seen"


def test_a_card_on_the_table_stays_there_even_one_from_the_dog():
    def leads(seed):
        match = after(start(seed=seed), "garde, pass, pass, pass")
        while match.state.phase != french.Phase.PLAY:
            match = first(match)
        return match

    match = leads(7)
    known = [card for card in match.legal_moves() if card in match.state.deal.stock]
    assert known
    for card in (known[0], match.legal_moves()[0]):
        assert reason(match.play(card, by="Ana"), "Ana") == "already-seen"


def test_an_answer_that_was_withdrawn_has_still_been_heard():
    match = after(start(), "petite, garde").undo(by="Bea")
    assert reason(match, "Ana") == "already-answered"
    assert reason(matches.from_json(matches.to_json(match)), "Ana") == "already-answered"
    assert after(match, "pass, garde").undo(by="Cy").turn == "Cy"


def test_practice_crosses_moves_and_cards_but_not_the_end_of_a_deal():
    practice = start(takebacks=True)
    assert after(practice, GARDE).undo(by="Bea") == after(practice, "pass")
    assert after(start(), GARDE).allow_takebacks().undo(by="Ana") == practice != start()
    assert reason(after(practice, "pass, pass, pass, pass"), "Di") == "nothing-to-undo"


@pytest.mark.parametrize("by", [None, 0])
def test_undo_needs_a_name(by):
    with pytest.raises(TypeError, match="by must be the name of the player"):
        after(start(), "garde").undo(by=by)


def test_an_undo_is_an_event_for_everyone_and_outlives_its_deal():
    seen = after(start(takebacks=True), GARDE)
    match = after(seen.undo(by="Bea"), "pass, pass, pass")
    assert len(match.played) == 1
    for name in ("Ana", "Bea", None):
        before = seen.events(name)
        told = match.events(name)
        assert told[: len(before)] == before
        assert told[len(before)] == events.TakenBack(seat=1, moves=3)
        assert [str(each) for each in told[len(before) : len(before) + 2]] == [
            "Seat 1 took back 3 moves",
            "Seat 1 passed",
        ]
        for copy in (matches.from_json(matches.to_json(match)), pickle.loads(pickle.dumps(match))):
            assert (copy.takebacks, copy.events(name)) == (True, told)


def test_a_deal_has_a_limit_of_takebacks():
    match = start()
    for _ in range(200):
        match = after(match, "garde").undo(by="Ana")
    assert reason(after(match, "garde"), "Ana") == "too-many-takebacks"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"kept": 2, "moves": [[0, "pass"]]}, r"deal 1, taken_back\[0\]: .* from 0 to 1 kept"),
        ({"kept": 0, "moves": []}, "expected some moves"),
        ({"kept": 0, "moves": [[2, "pass"]]}, r"taken_back\[0\], move 1: .*seat 0's turn"),
        ({"kept": 0, "moves": [[seat, "pass"] for seat in range(4)]}, "a finished deal"),
        ({"kept": 0}, "'moves' is missing"),
    ],
)
def test_a_takeback_that_cannot_have_happened_is_refused(entry, message):
    data = json.loads(matches.to_json(after(start(), "garde")))
    data["current"]["taken_back"] = [entry]
    with pytest.raises(FormatError, match=message):
        matches.from_json(json.dumps(data))


def test_another_packages_card_is_not_taken_back():
    match = start(high_card.Rules())
    assert reason(first(match), match.turn) == "already-seen"


@pytest.mark.parametrize("name", registry.NAMES)
def test_whoever_may_undo_has_learnt_nothing(name):
    """The mover's view after the move is the same wherever the hidden cards lie."""
    rng = Random(name)
    for seed in range(3):
        match = start(variants.get(name), seed)
        while not match.played and len(match.state.history) < 22:
            mover, moves, view = match.turn, match.legal_moves(), match.view(match.turn)
            move = rng.choice(moves[:2] if rng.random() < 0.6 else moves)
            match = match.play(move, by=mover)
            try:
                match.undo(by=mover)
            except IllegalMoveError:
                continue
            for _ in range(2):
                assert view.sample(rng).play(move).view(view.seat) == match.view(mover)
