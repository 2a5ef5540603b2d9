"""The pad's calls. Every expected score is worked out from the game's rules."""

import copy
import datetime
import json
import pickle
import re
import tracemalloc
import unicodedata
from fractions import Fraction

import pytest

from tarot import FormatError, InvalidValueError, TarotError, scorepad, variants
from tarot.games import french, hungarian, koenigrufen, slovenian
from tarot.scorepad import MissingFactError, Scorepad, scorer

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
PAIR = {"taker": "Ana", "partner": "Bo"}
ANA = {"taker": "Ana"}


def new(name, extra=0, **options):
    rules = variants.configure(variants.get(name), options)
    return Scorepad(rules, NAMES[: rules.players + extra])


def figures(by_name):
    return tuple(by_name.values())


@pytest.mark.parametrize(("game", "contract", "facts", "scores"), [
    ("french-4", "garde", ANA | {"points": 49, "oudlers": 2}, (198, -66, -66, -66)),
    ("french-4", "Garde", ANA | {"made": False, "margin": 5}, (-180, 60, 60, 60)),
    ("french-4", "garde sans", ANA | {"made": True, "margin": 0, "petit_au_bout": "Cy"},
     (180, -60, -60, -60)),
    ("french-3", "prise", ANA | {"points": 35.5, "oudlers": 3}, (-52, 26, 26)),
    ("french-5", french.Contract.PETITE, PAIR | {"made": True, "margin": 5, "handfuls": "double"},
     (120, 60, -60, -60, -60)),
    ("french-5", "petite", ANA | {"partner": None, "made": True, "margin": 0},
     (100, -25, -25, -25, -25)),
    ("french-5", "petite", ANA | {"partner": "Ana", "made": True, "margin": 0},
     (100, -25, -25, -25, -25)),
    ("koenigrufen", "rufer", PAIR | {"made": True}, (1, 1, -1, -1)),
    ("koenigrufen", "rufer", PAIR | {"points": 40}, (1, 1, -1, -1)),
    ("koenigrufen", "rufer", PAIR | {"points": "35/2"}, (1, 1, -1, -1)),
    ("koenigrufen", "rufer", PAIR | {"points": 35.67}, (1, 1, -1, -1)),
    ("koenigrufen", "rufer", PAIR | {"points": Fraction(106, 3)}, (-1, -1, 1, 1)),
    ("koenigrufen", "rufer", PAIR | {"valat": "attack"}, (4, 4, -4, -4)),
    ("koenigrufen", "rufer", PAIR | {"valat": "defence", "made": False}, (-4, -4, 4, 4)),
    ("koenigrufen", "besserrufer",
     PAIR | {"made": True, "announced": {"uhu": "Ana"}, "uhu": "nobody"}, (-3, -3, 3, 3)),
    ("koenigrufen", "sechserdreier", ANA | {"made": False}, (-24, 8, 8, 8)),
    ("koenigrufen", "piccolo", ANA | {"tricks": 0}, (-6, 2, 2, 2)),
    ("koenigrufen", "trischaken", ANA | {"losers": "Bo", "no_tricks": "Cy", "majority": True},
     (0, -6, 6, 0)),
    ("slovenian-4", "dva", PAIR | {"made": True, "difference": 15}, (35, 35, 0, 0)),
    ("slovenian-4", "tri", PAIR | {"made": True, "difference": 0}, (10, 10, 0, 0)),
    ("slovenian-4", "ena", PAIR | {"made": False, "difference": 5, "doubled": "kontra",
                                   "mond_lost": "Di"}, (-70, -70, 0, -20)),
    ("slovenian-4", "berac", ANA | {"made": False}, (-70, 0, 0, 0)),
    ("slovenian-4", "klop", {"points": [23, 17, 12, 18]}, (-25, -15, -10, -20)),
    ("slovenian-3", "klop", {"no_tricks": "Cy"}, (0, 0, 70)),
    ("slovenian-3", "klop", {"full": "Ana"}, (-70, 0, 0)),
    ("hungarian", "kettő", PAIR | {"duplajatek": "attack"}, (4, 4, -4, -4)),
    ("hungarian", "egy", PAIR | {"made": False, "doubled": {"játék": "rekontra"}},
     (-12, -12, 12, 12)),
    ("hungarian", "harom", PAIR | {"volat": "Bo"}, (3, 3, -3, -3)),
    ("taroky", "first duty", PAIR | {"made": False, "difference": 17}, (-90, -90, 90, 90)),
    ("taroky", "varsava", ANA | {"piles": [16, 10, 3, 41]}, (200, 200, 200, -600)),
    ("cego", "halbe", ANA | {"made": False, "steps": 2}, (-60, 20, 20, 20)),
    ("cego", "Räuber", ANA | {"losers": ["Bo"]}, (40, -120, 40, 40)),
    ("troggu-7", "tapp", PAIR | {"made": True}, (4, 1, -1, -1, -1, -1, -1)),
    ("sicilian", "solo", ANA | {"made": True, "margin": 15}, (30, -15, -15)),
    ("scarto", None, {"points": {"Ana": 30, "Cy": 21}}, (4, 1, -5)),
    ("mitigati", None, {"losers": ["Cy"]}, (10, 10, -20)),
    ("troccas", None, {"points": {"Di": 35}}, (1, -1, 1, -1)),
    ("ottocento", None, {"points": [66], "combinations": {"Cy": 140}, "declared": {"Bo": 15}},
     (206, 42, 206, 42)),
])  # fmt: skip
def test_a_deal_as_players_tell_it(game, contract, facts, scores):
    pad = new(game).add(contract, **facts)
    assert figures(pad.totals) == scores
    assert new(game).add(**pad.last.facts) == pad == Scorepad.from_json(pad.to_json())


@pytest.mark.parametrize(("game", "contract", "facts", "missing"), [
    ("french-4", None, ANA, "contract"),
    ("french-4", "garde", {}, "taker"),
    ("french-4", "garde", ANA, "points"),
    ("french-4", "garde", ANA | {"points": 49}, "oudlers"),
    ("french-4", "garde", ANA | {"made": True}, "margin"),
    ("french-4", "garde", ANA | {"margin": 5}, "made"),
    ("french-4", "garde", ANA | {"made": True, "margin": 5, "slam_announced": True}, "slam"),
    ("french-5", "garde", ANA | {"made": True, "margin": 5}, "partner"),
    ("koenigrufen", "rufer", PAIR, "made"),
    ("koenigrufen", "besserrufer", PAIR | {"made": True}, "announced"),
    ("koenigrufen", "rufer", PAIR | {"made": True, "announced": {"pagat": "Bo"}}, "pagat"),
    ("koenigrufen", "trischaken", ANA, "losers"),
    ("slovenian-4", "dva", PAIR | {"made": True}, "difference"),
    ("slovenian-4", "klop", {"piles": [20, 20, 20]}, "piles"),
    ("taroky", "second-duty", PAIR | {"points": 40}, "pagat"),
    ("cego", "cego", ANA | {"made": True}, "steps"),
    ("scarto", None, {"points": {"Ana": 30}}, "points"),
    ("ottocento", None, {"points": {"Ana": 30}}, "combinations"),
])  # fmt: skip
def test_a_refusal_says_what_is_missing(game, contract, facts, missing):
    with pytest.raises(MissingFactError, match=f"^{missing} is missing") as caught:
        new(game).add(contract, **facts)
    assert pickle.loads(pickle.dumps(caught.value)).fact.name == missing


@pytest.mark.parametrize(("game", "contract", "facts", "cause"), [
    ("french-4", "gard", ANA, "choose from petite, garde"),
    ("french-4", "garde", {"taker": "Zoe"}, "'Zoe' is not playing"),
    ("french-4", "garde", {"taker": 0}, "0 is not playing"),
    ("french-4", "garde", ANA | {"points": 49, "oudlers": 2, "made": False}, "cannot be lost"),
    ("french-4", "garde", ANA | {"points": 49, "oudlers": 2, "margin": 7}, "8 by the count"),
    ("french-4", "garde", ANA | {"made": "no", "margin": 7}, "true or false"),
    ("french-4", "garde", ANA | {"made": False, "margin": -5}, "whole number from 0"),
    ("french-4", "garde", ANA | {"points": float("nan"), "oudlers": 1}, "half points"),
    ("french-4", "garde", ANA | {"made": True, "margin": 1, "petit_au_bout": True}, "attack, def"),
    ("french-4", "void", ANA, "taker does not count"),
    ("koenigrufen", "rufer", PAIR | {"thirds": 40}, "unknown fact"),
    ("koenigrufen", "rufer", PAIR | {"points": 107}, "from 0 to 70"),
    ("koenigrufen", "rufer", PAIR | {"points": 35.2}, "35/2"),
    ("koenigrufen", "dreier", PAIR | {"made": True}, "partner does not count"),
    ("koenigrufen", "bettel", ANA | {"made": True, "trull": "Ana"}, "trull does not count"),
    ("koenigrufen", "bettel", ANA | {"made": True, "doubled": 1}, "name those who did"),
    ("koenigrufen", "rufer", PAIR | {"made": True, "doubled": 4}, "no double after subkontra"),
    ("koenigrufen", "rufer", PAIR | {"made": True, "doubled": {"uhu": 1}}, "who announced it"),
    ("koenigrufen", "rufer", PAIR | {"made": True, "doubled": "Bo"}, "name the opponent"),
    ("koenigrufen", "rufer", PAIR | {"made": True, "announced": {"uhu": "Bo"}, "uhu": "Cy"},
     "^Bo held the uhu"),
    ("koenigrufen", "rufer", PAIR | {"made": True, "valat": "defence"}, "cannot be won"),
    ("koenigrufen", "trischaken", ANA | {"piles": [20, 20, 20, 9]}, "69, not 70"),
    ("koenigrufen", "trischaken", ANA | {"losers": "Bo", "no_tricks": "Bo"}, "cannot fall"),
    ("slovenian-3", "dva", ANA | {"made": True, "difference": 0}, "no count"),
    ("slovenian-4", "dva", PAIR | {"points": 50, "difference": 10}, "15 by the count"),
    ("hungarian", "egy", PAIR | {"points": 60, "duplajatek": "Ana"}, "does not agree"),
    ("troccas", None, {"points": {"Ana": 30, "Cy": 10}}, "share one pile"),
    ("scarto", None, {"points": [30, 30, 30]}, "90, not 78"),
    ("mitigati", None, {"losers": "Bo", "declared": {"onori": "Ana"}}, "how many"),
])  # fmt: skip
def test_what_cannot_be_is_refused(game, contract, facts, cause):
    with pytest.raises(TarotError, match=cause):
        new(game).add(contract, **facts)


def test_one_too_many_sits_out_and_must_be_named():
    pad = new("koenigrufen", extra=1)
    with pytest.raises(MissingFactError, match="sitting_out"):
        pad.add("rufer", **PAIR, made=True)
    with pytest.raises(TarotError, match="'Bo' is not playing"):
        pad.add("rufer", **PAIR, made=True, sitting_out="Bo")
    with pytest.raises(TarotError, match="played by 4, and this deal has 3"):
        pad.add("rufer", **PAIR, made=True, sitting_out=["Di", "Ed"])
    line = pad.add("rufer", **PAIR, made=True, sitting_out=["Cy"]).last
    assert (figures(line.scores), line.sitting_out) == ((1, 1, 0, -1, -1), ("Cy",))
    assert (line.contract, line.taker, line.partner, line.made) == ("rufer", "Ana", "Bo", True)


def test_a_radelc_doubles_its_owners_game_and_costs_100_if_unused():
    pad = new("slovenian-4", extra=1).add("klop", full="Di", sitting_out="Ed")
    pad = pad.add("dva", **PAIR, made=True, difference=15, sitting_out="Cy")
    assert figures(pad.totals) == (70, 70, 0, -70, 0)
    assert figures(pad.settlement) == (0, -100, -100, -100, 0)
    assert ["", "Radelci", "0", "1", "1", "1", "0"] in pad.table()


def test_settling_charges_the_radelci_once():
    pad = new("slovenian-3").add("berač", **ANA, made=True).add("berač", taker="Bo", made=True)
    settled = Scorepad.from_json(pad.settle().settle().to_json())
    assert (figures(settled.totals), figures(settled.settlement)) == ((-130, 40, -200), (0, 0, 0))
    assert settled.undo() == pad
    assert figures(settled.remove(1).totals) == (-100, -30, -100)


def test_a_fine_counts_in_the_total_that_forces_a_klop():
    pad = new("slovenian-4").adjust({"Ana": -10}).add("tri", **PAIR, made=True, difference=0)
    assert pad.carry().compulsory_klop
    assert "The next deal is a klop" in str(pad)


def test_a_compulsory_klop_allows_only_klop_and_solo_brez_or_higher():
    pad = new("slovenian-4").add("void")
    for contract in ("tri", "ena", "solo-ena", "berač"):
        tell = {} if contract == "berač" else {"difference": 5}
        with pytest.raises(InvalidValueError, match="must be a klop"):
            pad.add(contract, **ANA, partner="Ana", made=True, **tell)
    dva = slovenian.Tally(contract=slovenian.Contract.DVA, taker=0, partner=1, points=50)
    with pytest.raises(InvalidValueError, match="must be a klop"):
        pad.add_tally(dva)
    assert pad.add("void").add("klop", full="Ana").add_tally(dva).last.made
    assert pad.add("solo-brez", **ANA, made=True).last.made
    assert new("slovenian-4", compulsory_klop=False).add("void").add_tally(dva).last.made


def test_a_tally_gets_the_pads_carry_and_may_not_contradict_its_radelci():
    pad = new("slovenian-4").add("berač", **ANA, made=True)
    dva = {"contract": slovenian.Contract.DVA, "taker": 0, "partner": 1, "points": 50}
    assert figures(pad.add_tally(slovenian.Tally(**dva)).last.scores) == (70, 70, 0, 0)
    with pytest.raises(InvalidValueError, match="radelci"):
        pad.add_tally(slovenian.Tally(**dva, radelci=(2, 0, 0, 0)))
    egy = hungarian.Tally(contract=hungarian.Contract.EGY, taker=0, partner=1, points=50)
    assert figures(new("hungarian").add_tally(None).add_tally(egy).totals) == (6, 6, -6, -6)
    with pytest.raises(TarotError, match="a Tally of slovenian-4"):
        pad.add_tally(egy)


def test_doubles_count_in_koenigrufen_only_for_money():
    pad = new("koenigrufen").add(koenigrufen.Contract.DREIER, **ANA, made=True, doubled="kontra")
    assert (figures(pad.totals), figures(pad.money)) == ((12, -4, -4, -4), (24, -8, -8, -8))
    pad = new("koenigrufen").add("bettel", **ANA, made=False, doubled={"game": {"Cy": 2}})
    assert figures(pad.money) == (-12, 2, 8, 2)


def test_fines_and_the_kitty():
    pad = new("taroky").adjust({"Bo": -20, "Cy": 20}, note="revoke").adjust({"Di": -5})
    pad = pad.adjust(dict.fromkeys(NAMES[:4], -10), kitty=True).adjust({"Ana": 30}, kitty=True)
    assert (figures(pad.totals), pad.kitty) == ((20, -30, 10, -15), 10)
    assert pad.last.explain().split() == ["adjustment", "Ana", "+30", "kitty", "-30"]
    assert Scorepad.from_json(pad.to_json()).kitty == 10
    with pytest.raises(InvalidValueError, match="holds 10"):
        pad.adjust({"Ana": 11}, kitty=True)
    for amounts in {}, {"Zoe": 1}, {"Ana": 1.5}, ["Ana"]:
        with pytest.raises(TarotError):
            pad.adjust(amounts)


def test_undo_remove_and_correct_score_the_later_lines_again():
    empty = new("hungarian")
    pad = empty.add("void").add("egy", **PAIR, made=True)
    assert (figures(pad.totals), figures(empty.totals)) == ((6, 6, -6, -6), (0, 0, 0, 0))
    assert pad.undo().undo() == empty
    assert figures(pad.remove(1).totals) == (3, 3, -3, -3)
    assert figures(pad.correct(1, "harom", **PAIR, made=False).totals) == (2, 2, -2, -2)
    for impossible in empty.undo, lambda: pad.remove(0), lambda: pad.remove(3):
        with pytest.raises(InvalidValueError, match="no line"):
            impossible()


def test_a_line_explains_each_item():
    pad = new("slovenian-4").add("dva", **PAIR, made=True, difference=15, trula="Cy")
    rows = pad.last.explain().replace(" (difference)", "").split("\n")[2:]
    assert [row.split()[:2] for row in rows] == [
        ["dva", "+20"], ["razlika", "+15"], ["trula", "-10"], ["score", "+25"]
    ]  # fmt: skip
    assert pad.last.describe("fr") == "dva, Ana avec Bo, gagné de 15"


def test_adding_to_a_long_pad_copies_nothing_and_it_can_be_pickled():
    pad = new("scarto")
    for _ in range(3000):
        pad = pad.adjust({"Ana": 1})
    tracemalloc.start()
    pad.add(points=[30, 27, 21])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000 * 4
    assert pickle.loads(pickle.dumps(pad)) == pad
    assert copy.deepcopy(pad.undo()).totals["Ana"] == 2999


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("tarto-3", NAMES[:3]),
        ("french-4", NAMES[:3]),
        ("french-3", ["Ana", "Ana", "Bo"]),
        ("french-3", ["Ana", "attack", "Bo"]),
        ("french-3", "ABC"),
    ],
)
def test_a_pad_needs_a_trick_game_and_enough_distinct_players(game, players):
    with pytest.raises(TarotError):
        Scorepad(variants.get(game), players)


def test_a_file_keeps_the_rules_the_date_and_facts_that_say_nothing(tmp_path):
    rules, day = slovenian.Rules(mond_penalty=25), datetime.date(2027, 1, 5)
    nothing = {"announced": {}, "doubled": 0, "mond_lost": "nobody", "trula": False}
    pad = Scorepad(rules, NAMES[:4], date=day).add("tri", **PAIR, points=40, note="é", **nothing)
    scorepad.write(tmp_path / "pad.json", pad)
    again = scorepad.read(tmp_path / "pad.json")
    assert (again, again.rules, again.date, again.last.note) == (pad, rules, day, "é")


def test_a_file_with_decomposed_accents_reads_the_same():
    tally = slovenian.Tally(contract=slovenian.Contract.BERAC, taker=0, made=True)
    pad = new("slovenian-4").add_tally(tally).add("odprti berač", **ANA, made=False)
    assert Scorepad.from_json(unicodedata.normalize("NFD", pad.to_json())) == pad


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "upgrade tarot-rules"),
        ({"format": "tarot-match"}, "not a scorepad"),
        ({"date": "5/1/2027"}, "^date: expected a date"),
        ({"options": {"players": 5}}, "options of french-5"),
        ({"lines": [{"deal": {"contract": "garde"}}]}, r"^lines\[0\]: taker is missing"),
        ({"lines": [{"deal": {"contract": "void", "seats": []}}]}, "unknown fact"),
        ({"lines": [{"adjust": {"Ana": 1}, "deal": {}}]}, "unknown key 'deal'"),
        ({"lines": [{"tally": {"contract": "garde"}}]}, r"^lines\[0\].tally: 'taker' is missing"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(change, cause):
    with pytest.raises(FormatError, match=cause):
        Scorepad.from_json(json.dumps(json.loads(new("french-4").to_json()) | change))


@pytest.mark.parametrize(
    ("game", "possible", "impossible"),
    [
        ("french-4", (-60, 180, -60, -60), (60, 60, -60, -60)),
        ("french-5", (-26, -52, 26, 26, 26), (-39, -39, 26, 26, 26)),
        ("koenigrufen", (0, -6, 6, 0), (5, -1, -2, -2)),
        ("slovenian-4", (45, 45, -20, 0), (45, 40, 0, 0)),
        ("cego", (10, 10, 10, -30), (1, 1, 1, -3)),
        ("taroky", (200, 400, 200, -800), (30, 10, -20, -20)),
        ("hungarian", (5, -3, -1, -1), (5, -3, -1, 0)),
        ("ottocento", (206, 42, 206, 42), (206, 42, 200, 42)),
        ("scarto", (4, 1, -5), (30, 0, -30)),
    ],
)
def test_a_scorer_knows_the_shapes_of_a_deal(game, possible, impossible):
    allows = scorer(variants.get(game)).allows
    assert (allows(possible), allows(impossible), allows(possible[1:])) == (True, False, False)


def test_a_scorer_takes_seats_and_passes_the_carry_on():
    game = scorer(slovenian.Rules())
    first = game.score({"contract": "klop", "full": 3})
    deal = {"contract": "dva", "taker": 0, "partner": 2, "points": 50, "trula": 0}
    assert game.score(deal, first.carry).scores == (90, 0, 90, 0)


@pytest.mark.parametrize(
    ("name", "as_wide"), [("Zoe\N{COMBINING ACUTE ACCENT}", "Zoe"), ("李明华", "Lilian")]
)
def test_columns_line_up_whatever_the_script_of_a_name(name, as_wide):
    def shown(first):
        pad = Scorepad(variants.get("french-3"), [first, "Bo", "Cy"])
        return str(pad.add("garde", taker=first, made=True, margin=5))

    assert shown(name).replace(name, as_wide) == shown(as_wide)


@pytest.mark.parametrize(
    ("name", "contract", "facts", "english", "french"),
    [
        ("cego", "cego", {**ANA, "points": 80}, "points must be from 0 to 79", "de 0 à 79"),
        (
            "slovenian-3",
            "berač",
            {**ANA, "made": True, "mond_lost": "Bo"},
            "costs nothing",
            "ne coûte rien",
        ),
        (
            "koenigrufen",
            "rufer",
            {**PAIR, "made": True, "announced": {"pagat": "Cy"}, "pagat": "attack"},
            "^Cy held the pagat",
            "^Cy avait",
        ),
    ],
)
def test_a_games_refusal_speaks_french_and_names_the_player(name, contract, facts, english, french):
    with pytest.raises(InvalidValueError, match=english) as caught:
        new(name).add(contract, **facts)
    assert re.search(french, caught.value.explain("fr"))
