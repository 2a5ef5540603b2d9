"""Clarifiers, excluded cards, shares of reversals, rows, the summary, and a reading as text."""

import datetime
import hashlib
import json
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

from tarot import PACK, Card, FormatError, InvalidValueError, Suit, TarotError, chance, spreads
from tarot.names import Arcanum
from tarot.spreads import Position, Reading, Spread

THREE = spreads.draw("three-card", seed=7, reversals=True)


def digest(text):
    return int.from_bytes(hashlib.sha512(text.encode()).digest(), "big")


def test_a_clarifier_is_one_more_card_at_its_position():
    reading = THREE.clarify(2, seed=7).clarify("past", "moon reversed").clarify(2, Card.TRUMP_17)
    assert (len(THREE), reading[:3]) == (3, THREE[:])
    assert [(d.mark, d.number, d.clarifier) for d in reading[3:]] == [
        *(("2a", 2, 1), ("1a", 1, 1), ("2b", 2, 2))
    ]
    assert reading.at("Present") == (reading[1], reading[3], reading[5])
    assert (reading[4].label, reading[4].reversed) == ("Past (clarifier)", True)
    marks = [line.split()[0] for line in str(reading).splitlines()[2::2]]
    assert marks == ["1.", "1a.", "2.", "2a.", "2b.", "3."]


@pytest.mark.parametrize("seed", range(8))
def test_a_seed_gives_the_clarifier_of_the_manuals_method_in_every_naming(seed):
    reading = spreads.enter(2, ["strength reversed", "sun"], naming="marseille")
    left = [card for card in PACK if card not in (Card.TRUMP_11, Card.TRUMP_19)]
    expected = chance.shuffled(left, seed, "clarifier-1")[0]
    clarified = reading.clarify(1, seed=seed)
    turned = bool(digest(f"clarifier-1-reversal:{seed}") & 1)
    assert (clarified[2].card, clarified[2].reversed) == (expected, turned)
    assert reading.shown_in("rws").clarify(1, seed=seed) == clarified.shown_in("rws")


@pytest.mark.parametrize(("spread", "majors_only"), [("tirage-en-croix", False), (5, True)])
def test_clarifiers_use_up_the_same_pack_even_once_it_is_saved(spread, majors_only):
    gone = {Arcanum.FOOL, Arcanum.STRENGTH, Arcanum.DEATH}
    settings = {"exclude": ["strength", "death"], "significator": "fool", "reversals": 1}
    reading = spreads.draw(spread, seed=3, majors_only=majors_only, **settings)
    reading = Reading.from_json(reading.shown_in("marseille").to_json())
    left = set(Arcanum) - gone - {drawn.arcanum for drawn in reading}
    for _ in left:
        reading = reading.clarify(5, seed=1)
    assert {drawn.arcanum for drawn in reading[5:]} == left
    assert all(drawn.reversed for drawn in reading[5:])
    assert Reading.from_json(reading.to_json()) == reading
    with pytest.raises(InvalidValueError, match="no card is left"):
        reading.clarify(1)


def test_a_clarifier_is_reversed_only_in_a_reading_that_has_reversals():
    def turned(reading, **settings):
        reading = Reading.from_json(reading.to_json())
        return {reading.clarify(1, seed=seed, **settings)[-1].reversed for seed in range(20)}

    upright_by_chance = spreads.draw(1, seed=7, reversals=True)
    assert not upright_by_chance[0].reversed
    assert turned(upright_by_chance) == turned(spreads.draw(1), reversals=True) == {True, False}
    assert turned(spreads.draw(1)) == turned(THREE, reversals=False) == {False}


def test_marks_go_on_past_z():
    reading = spreads.draw(1, seed=1)
    for _ in range(28):
        reading = reading.clarify(1, rng=random.Random(1))
    assert [drawn.mark for drawn in reading[-3:]] == ["1z", "1aa", "1ab"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: THREE.clarify(0), "give a number from 1 to 3"),
        (lambda: THREE.clarify(True), "must be a Position"),
        (
            lambda: THREE.clarify(1, "sun"),
            "clarifier of position 1: The Sun is already at position 3",
        ),
        (
            lambda: THREE.clarify(1, "moon").clarify(2, "moon"),
            "already at a clarifier of position 1",
        ),
        (lambda: THREE.clarify(1, "moon", seed=1), "for a shuffle"),
        (lambda: spreads.draw("tree-of-life").clarify(11), "position 11 has no card"),
        (lambda: spreads.draw(1, exclude=["sun"]).clarify(1, "sun"), "is excluded"),
        (lambda: spreads.draw(1, exclude=["sunn"]), "an excluded card: .*did you mean The Sun"),
        (lambda: spreads.draw(1, exclude=[3]), "a Card or its name"),
        (lambda: spreads.draw(1, exclude=3), "a list of cards"),
        (lambda: spreads.draw(78, exclude=["sun"]), "77 cards cannot fill 78"),
        (lambda: spreads.draw(1, reversals=25), "from 0 to 1"),
        (lambda: spreads.draw(1, reversals=float("nan")), "from 0 to 1"),
        (lambda: spreads.draw(1, reversals="0.5"), "a share"),
        (lambda: spreads.draw(0), "from 1 to 78 cards"),
        (lambda: spreads.draw(79), "from 1 to 78 cards"),
        (lambda: spreads.draw(True), "a number of cards"),
        (lambda: spreads.draw(1, date="02/01/2027"), "write as in 2027-03-21"),
        (lambda: spreads.draw(1, notes="x" * 20_001), "at most 20,000"),
        (lambda: spreads.draw(1, notes=3), "notes must be text"),
        (lambda: spreads.draw(1, meanings={}), "must be a Meanings"),
        (lambda: Spread("s", ["A", Position("B", 0, 0)]), "all Positions, or all labels"),
        (lambda: Spread("s", ["A"] * 79), "at most 78"),
        (lambda: Spread("s", "AB"), "positions must be"),
        (lambda: THREE.describe("money"), "unknown topic"),
        (lambda: THREE.describe(width=0), "at least 1"),
        (lambda: THREE.to_json(meanings=1), "true, false or a topic"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(TarotError, match=cause):
        call()


def test_excluded_cards_leave_the_pack():
    reading = spreads.draw(75, exclude=["The Fool", "La Force", Card.KING_OF_HEARTS, "fool"])
    assert set(PACK) - set(reading.cards) == {Card.EXCUSE, Card.TRUMP_8, Card.KING_OF_HEARTS}
    assert spreads.draw(3, seed=7, exclude="fool").cards == (
        spreads.draw(3, seed=7, significator="fool").cards
    )


def test_a_share_of_reversals_is_met_changes_no_card_and_only_adds_to_a_smaller_one():
    shares = (0, 0.1, 0.25, 0.499999, 0.5, 0.9, 1)
    counts = dict.fromkeys(shares, 0)
    for seed in range(100):
        readings = {share: spreads.draw(78, seed=seed, reversals=share) for share in shares}
        assert readings[0.5] == spreads.draw(78, seed=seed, reversals=True) == readings[0.499999]
        assert len({reading.cards for reading in readings.values()}) == 1
        for turns in zip(*(reading.reversals for reading in readings.values()), strict=True):
            assert list(turns) == sorted(turns)
        for share in shares:
            counts[share] += sum(readings[share].reversals)
    for share, count in counts.items():  # Within four standard deviations.
        assert abs(count - 7800 * share) <= 4 * (7800 * share * (1 - share)) ** 0.5


@pytest.mark.parametrize("share", [Fraction(1, 4), np.float32(0.25)])
def test_a_share_may_be_any_real_number(share):
    assert spreads.draw(78, seed=7, reversals=share) == spreads.draw(78, seed=7, reversals=0.25)


def test_a_share_turns_the_cards_of_the_manuals_method():
    bits = digest("reversals:7")
    draws = [(1 - (bits >> i & 1) + digest(f"reversals-{i}:7") / 2**512) / 2 for i in range(78)]
    assert spreads.draw(78, seed=7, reversals=0.3).reversals == tuple(u < 0.3 for u in draws)


def test_any_number_of_cards_are_the_top_of_the_same_shuffle():
    reading = spreads.draw(4, seed=7, language="de")
    assert reading.cards == spreads.draw("celtic-cross", seed=7).cards[:4]
    assert (reading.title, reading[3].label) == ("4 Karten", "Karte 4")


@pytest.mark.parametrize(
    ("count", "rows"), [(2, [2]), (7, [7]), (8, [4, 4]), (9, [5, 4]), (78, [13] * 6)]
)
def test_labels_alone_are_laid_in_even_centred_rows(count, rows):
    by_row = {}
    for position in Spread("mine", [f"L{n}" for n in range(count)]).positions:
        by_row.setdefault(position.y, []).append(position.x)
    assert list(map(len, by_row.values())) == rows
    assert len({round(xs[0] + xs[-1], 6) for xs in by_row.values()}) == 1


@pytest.mark.parametrize(
    "content",
    [
        '{"name": "Day", "positions": ["Dawn", "Dusk"]}',
        '{"name": "Day", "description": "Two cards.", "labels": ["Dawn", "Dusk"]}',
        '{"name": "Day", "positions": [{"name": "Dawn"}, {"label": {"en": "Dusk"}}]}',
        'name = "Day"\npositions = ["Dawn", "Dusk"]',
    ],
)
def test_a_file_may_have_labels_alone(content):
    assert Spread.parse(content) == Spread(
        "Day", [Position("Dawn", 0, 0), Position("Dusk", 1.2, 0)]
    )


def test_a_file_places_all_its_cards_or_none():
    with pytest.raises(FormatError, match=r"positions\[1\]: 'x' is missing"):
        Spread.parse('{"name": "D", "positions": [{"label": "A", "x": 0, "y": 0}, "B"]}')


def test_yes_or_no_is_the_cards_leaning_and_a_clarifier_settles_a_maybe():
    assert len(spreads.draw("yes-no")) == 1
    reading = spreads.enter("yes-no", ["two of swords"])
    answers = [r.yes_no for r in (reading, reading.clarify(1, "sun"), reading.clarify(1, "tower"))]
    assert answers == ["maybe", "yes", "no"]
    assert str(spreads.enter("yes-no", ["sun"])).endswith("\n\nThe answer leans to yes.")
    assert THREE.answer == ""


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("sun", ""),
        ("sun, 2C, 3W", ""),
        ("sun, moon, 3W", "many-majors"),
        ("sun, moon, 2C, 3W, 4S", ""),
        ("2C, 3C, 4W", "ruling-suit"),
        ("2C, 3C, 4W, sun", ""),
        ("2C, 3W, 4S, 5P, 6C", "no-majors"),
        ("2C, 3C, 4C, 5W, 6W, 7W, sun", "missing-suit missing-suit"),
        ("KC, QW, sun", "many-courts"),
        ("5C, 5W, hierophant", "repeated-number"),
        ("5C, hierophant, 6W", ""),
        ("2C rx, 3W rx, sun", "many-reversals"),
        ("2C rx, 3W rx, 4S, sun", ""),
    ],
)
def test_the_summary_finds_what_readers_look_for(cards, expected):
    typed = cards.split(", ")
    assert [pattern.kind for pattern in spreads.enter(len(typed), typed).summary()] == (
        expected.split()
    )


def test_the_summary_counts_drawn_cards_and_speaks_the_language():
    reading = spreads.enter(
        3, ["5C rx", "5 of wands", "king of cups"], significator="sun", language="it"
    )
    summary = reading.clarify(1, "2C").summary()
    assert (summary.total, summary.majors, summary.courts, summary.reversed) == (4, 0, 1, 1)
    assert summary.suits == {Suit.SPADES: 0, Suit.HEARTS: 3, Suit.DIAMONDS: 0, Suit.CLUBS: 1}
    suit, number = summary.patterns
    assert (suit.suit, number.number, number.cards) == (Suit.HEARTS, 5, reading[:2])
    assert str(summary).startswith("Il seme dominante è Coppe, con 3 carte su 4. Sentimenti")


def test_majors_are_no_pattern_where_nothing_else_could_be_drawn():
    for reading in (spreads.draw("tirage-en-croix"), spreads.draw(4, majors_only=True)):
        summary = Reading.from_json(reading.to_json()).summary()
        assert (summary.total, summary.patterns) == (4, ())
        assert str(summary).startswith("No pattern")


def test_a_reading_keeps_its_date_and_notes():
    reading = spreads.draw(3, date="2027-01-02", notes="One\nTwo", exclude=["sun"]).clarify(1)
    for copy in (Reading.from_json(reading.to_json()), pickle.loads(pickle.dumps(reading))):
        assert (copy, hash(copy), copy.date) == (reading, hash(reading), datetime.date(2027, 1, 2))
    assert str(reading).startswith("3 cards\n2027-01-02\n")
    assert str(reading.with_notes("Three")).endswith("\n\nNotes: Three")
    assert spreads.card_of_the_day("ada", "2027-03-21").date == datetime.date(2027, 3, 21)


def test_only_a_clarifier_may_state_its_position():
    data = json.loads(THREE.to_json())
    data["cards"][0]["position"] = 2
    with pytest.raises(TarotError, match=r"cards\[0\]: unknown key 'position'"):
        Reading.from_json(json.dumps(data))


def test_json_has_the_sentences_on_request():
    content = THREE.to_json(meanings="work")
    card = json.loads(content)["cards"][1]
    assert (card["meaning"], card["yes_no"]) == (THREE[1].meaning("work"), THREE[1].yes_no)
    assert Reading.from_json(content) == THREE


@pytest.mark.parametrize("width", [12, 40, 80])
def test_the_full_text_fits_its_width_and_loses_no_word(width):
    reading = spreads.draw("celtic-cross", seed=1, language="fr", question="Où ? " * 30)
    text = reading.clarify(3, seed=1).describe("love", width=width, astrology=True)
    lines = text.splitlines()
    assert max(map(len, lines)) <= width
    assert width < 40 or not any(line.strip().startswith(("?", ":")) for line in lines)
    for drawn in reading:
        for words in (drawn.asks, drawn.name, drawn.astrology, drawn.meaning("love")):
            assert "".join(words.split()) in "".join(text.split())
