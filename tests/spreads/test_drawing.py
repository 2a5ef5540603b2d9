import datetime
import itertools
import pickle
import random
from collections import Counter

import pytest

from tarot import PACK, Card, InvalidValueError, TarotError, names, spreads
from tarot.names import Arcanum, Numbering
from tarot.spreads import Keywords, Kind, Position, Reading, Spread, Text


def codes(reading):
    return " ".join(f"{drawn.card}{'r' * drawn.reversed}" for drawn in reading)


def pictures(reading):
    return [(reading.naming.arcanum(d.card) or d.card, d.reversed) for d in reading]


# Worked from the manual's method with hashlib alone.
@pytest.mark.parametrize(
    ("seed", "options", "expected"),
    [
        (7, {}, "S4 T3r T19r CQ D1r C1 H1 D2r S7 C6"),
        ("7", {}, "S4 T3r T19r CQ D1r C1 H1 D2r S7 C6"),
        ("any text", {}, "D1 H8r CK DQr H5r T7 HQr HNr T8r S3"),
        ("été", {"majors_only": True}, "T2 T21r T19r T3 T20 T1r T9r T15 T6r T10"),
        (7, {"significator": Card.QUEEN_OF_HEARTS}, "S7 H5r T12r H10 DKr D2 T3 HJr S6 D3"),
        (
            7,
            {"significator": "strength", "majors_only": True},
            "T7 T9r T3r T10 T5r T14 T2 T21r T15 T1",
        ),
    ],
)
def test_a_seed_gives_these_cards_for_good(seed, options, expected):
    reading = spreads.draw("celtic-cross", seed=seed, reversals=True, naming="marseille", **options)
    assert codes(reading) == expected


def test_cards_and_reversals_are_uniform_over_100_000_draws():
    draws = 100_000
    by_place = [Counter(), Counter(), Counter()]
    turns, first_turned = Counter(), Counter()
    for seed in range(draws):
        reading = spreads.draw("three-card", seed=seed, reversals=True)
        for counts, card in zip(by_place, reading.cards, strict=True):
            counts[card] += 1
        turns[reading.reversals] += 1
        first_turned[reading.cards[0], reading.reversals[0]] += 1

    def chi_square(counts, cells):
        assert len(counts) == cells
        return sum((count - draws / cells) ** 2 / (draws / cells) for count in counts.values())

    figures = [chi_square(counts, 78) for counts in by_place]
    print(figures, chi_square(turns, 8), chi_square(first_turned, 156))
    # The 0.1% and 99.9% points for 77, 7 and 155 degrees of freedom: too even is a fault too.
    assert all(44.3 < figure < 121.1 for figure in figures)
    assert 0.6 < chi_square(turns, 8) < 24.3
    assert 106.2 < chi_square(first_turned, 156) < 215.1


@pytest.mark.parametrize("name", spreads.names())
def test_reversals_and_optional_positions_change_no_card(name):
    plain = spreads.draw(name, seed=name)
    full = spreads.draw(name, seed=name, reversals=True, optional=True)
    assert not any(drawn.reversed for drawn in plain)
    assert [d.card for d in plain] == [d.card for d in full[: len(plain)]]
    assert len(full) - len(plain) == (name in ("astrological-houses", "tree-of-life"))
    assert [drawn.number for drawn in full] == list(range(1, len(full) + 1))
    by_rng = [spreads.draw(name, rng=random.Random(1), reversals=on).cards for on in (False, True)]
    assert by_rng[0] == by_rng[1]


@pytest.mark.parametrize("naming", names.NAMINGS, ids=lambda naming: naming.key)
@pytest.mark.parametrize("significator", [None, "La Force"])
def test_a_seed_gives_the_same_pictures_in_every_naming(naming, significator):
    options = {"seed": 1, "reversals": True, "majors_only": True, "significator": significator}
    in_rws = spreads.draw("romany", **options)
    other = spreads.draw("romany", naming=naming, **options)
    assert pictures(other) == pictures(in_rws)
    assert in_rws.shown_in(naming) == other
    assert other.language == naming.language


def test_a_significator_leaves_the_pack():
    all_but_one = Spread("all", [Position("card", n, 0) for n in range(77)])
    reading = spreads.draw(all_but_one, significator="Strength")
    assert {drawn.card for drawn in reading} == set(PACK) - {Card.TRUMP_8}
    aside = reading.significator
    assert (aside.name, aside.number, aside.reversed) == ("Strength", None, False)
    assert spreads.draw("one-card").significator is None


def test_a_pack_too_small_or_a_missing_significator_is_refused():
    row = [Position("card", n, 0) for n in range(22)]
    with pytest.raises(InvalidValueError, match="21 cards cannot fill 22 positions"):
        spreads.draw(Spread("all", row), majors_only=True, significator="fool")
    with pytest.raises(InvalidValueError, match="needs a significator"):
        spreads.draw(Spread("mine", [*row, Position("me", 0, 2, kind=Kind.CHOSEN)]))


def test_the_global_generator_is_neither_read_nor_moved():
    before = random.getstate()
    assert spreads.draw("romany") != spreads.draw("romany")
    assert random.getstate() == before
    with pytest.raises(InvalidValueError, match="not both"):
        spreads.draw("one-card", seed=1, rng=random.Random(1))


@pytest.mark.parametrize(
    "date", ["2027-03-21", datetime.date(2027, 3, 21), datetime.datetime(2027, 3, 21, 23, 59)]
)
def test_a_card_of_the_day_is_fixed_by_the_user_and_the_date(date):
    assert codes(spreads.card_of_the_day("ada", date, reversals=True)) == "S7"
    assert codes(spreads.card_of_the_day(1234, date, reversals=True)) == "S2"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1, 2, 3, 4", "Wheel of Fortune"),
        ("2, 3, 7, 10", "The Fool"),
        ("1, 2, 3, 17", "The Hierophant"),
        pytest.param("2, 5, 6, 10", "The Hierophant", id="already on the table"),
        ("19, 20, 21, Fool", "Wheel of Fortune"),
        pytest.param("1, 2, 3, Justice reversed", "Temperance", id="Marseille numbers in RWS"),
    ],
)
def test_the_fifth_card_of_the_tirage_en_croix(typed, expected):
    fifth = spreads.enter("tirage-en-croix", typed.split(","))[4]
    assert (fifth.name, fifth.reversed, fifth.position.kind) == (expected, False, Kind.COMPUTED)


def test_the_fifth_card_adds_rws_numbers_on_request_and_keeps_them():
    cards = ["1", "2", "3", "Justice"]
    reading = spreads.enter("tirage-en-croix", cards, sum_numbering=Numbering.RWS)
    assert reading[4].name == "The Star"
    assert Reading.from_json(reading.shown_in("marseille").to_json())[4].name == "L'Étoile"
    # 1 + 2 + 3 + 5 is 11 in Marseille numbers, a picture that RWS numbers 8.
    assert spreads.enter("tirage-en-croix", ["1", "2", "3", "5"])[4].card is Card.TRUMP_8


def test_over_all_draws_the_synthesis_is_never_1_or_2_and_repeats_a_card_in_19_2_percent():
    results = {four: spreads.synthesis(four) for four in itertools.combinations(Arcanum, 4)}
    assert len(results) == 7315
    assert set(Arcanum) - set(results.values()) == {Arcanum.MAGICIAN, Arcanum.HIGH_PRIESTESS}
    assert f"{sum(fifth in four for four, fifth in results.items()) / 7315:.1%}" == "19.2%"


def test_a_reading_is_a_value():
    reading = spreads.draw("celtic-cross", seed=1, keywords=Keywords({"fool": {"upright": []}}))
    copy = pickle.loads(pickle.dumps(reading))
    assert (copy, hash(copy), list(copy)) == (reading, hash(reading), list(reading))


ONE = spreads.draw("one-card", seed=1)
SETTINGS = ("significator", "naming", "language", "question", "keywords", "sum_numbering")
CALLS = [
    *(
        lambda bad, key=key: spreads.draw("one-card", **{key: bad})
        for key in ("seed", "rng", "reversals", "majors_only", "optional", *SETTINGS)
    ),
    *(lambda bad, key=key: spreads.enter("one-card", ["fool"], **{key: bad}) for key in SETTINGS),
    *(spreads.draw, spreads.get, spreads.card_of_the_day, spreads.synthesis),
    *(spreads.year_ahead, spreads.week_ahead, Text, Text("a").get, ONE.shown_in, ONE.write),
    *(Spread.parse, Spread.read, Reading.from_json, Reading.read, ONE.spread.relabelled),
    *(Keywords, Keywords.parse, Keywords.read, Keywords.builtin, Keywords().of, Keywords().themes),
    lambda bad: spreads.card_of_the_day("ada", bad),
    lambda bad: spreads.enter("one-card", bad),
    lambda bad: spreads.enter("one-card", [bad]),
    lambda bad: spreads.synthesis([Arcanum.SUN], bad),
    lambda bad: Position(bad, 0, 0),
    lambda bad: Position("here", bad, 0),
    lambda bad: Position("here", 0, 0, kind=bad),
    lambda bad: Spread(bad, ONE.spread.positions),
    lambda bad: Spread("mine", bad),
    lambda bad: Keywords({"fool": bad}),
    lambda bad: Reading(spread=bad, cards=ONE.cards, reversals=(False,)),
    lambda bad: Reading(spread=ONE.spread, cards=bad, reversals=(False,)),
]


@pytest.mark.parametrize("bad", [object(), 1j, b"\xff", [[1j]], {1j: 1j}, {Card.EXCUSE}])
def test_a_wrong_type_is_a_tarot_error_everywhere(bad):
    for call in CALLS:
        with pytest.raises(TarotError):
            call(bad)


def test_a_reading_shows_itself_in_a_notebook():
    assert ONE._repr_svg_() == spreads.to_svg(ONE)


def test_a_daily_spread_is_the_same_however_the_accents_are_stored():
    composed, apart = (
        spreads.card_of_the_day(name, "2027-03-21", spread="celtic-cross")
        for name in ("Zo\u00e9", "Zoe\u0301")
    )
    assert (composed, len(composed)) == (apart, 10)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.json", b"{"), ("a", b"{"), ("a.SVG", b"<"), ("a.png", b"\x89PNG"), ("a.txt", b"One")],
)
def test_a_reading_is_written_as_its_files_name_says(tmp_path, name, start):
    spreads.draw("one-card", seed=1).write(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
