import pytest

from tarot import InvalidValueError, WrongTypeError
from tarot.games.hungarian import Bonus, Contract, Holding, Pledge, Tally, Tarokks, score
from tarot.tricks import Side

A, D = Side.ATTACK, Side.DEFENCE
KONTRA = Pledge(Bonus.JATEK, 0, (2,))
DOUBLE, VOLAT = Pledge(Bonus.DUPLAJATEK, 0), Pledge(Bonus.VOLAT, 0)
DOUBLED_DOUBLE = Pledge(Bonus.DUPLAJATEK, 0, (2,))
ULTIMO = Pledge(Bonus.PAGATULTIMO, 0)
EIGHT = Tarokks.NYOLC


def tally(**given):
    return Tally(**{"contract": Contract.HAROM, "taker": 0, "partner": 1, "points": 50, **given})


@pytest.mark.parametrize(("contract", "base"), list(zip(Contract, (1, 2, 3, 4), strict=True)))
@pytest.mark.parametrize(("pledges", "row"), [
    ((), (-3, -2, -1, 1, 2, 3)),
    ((DOUBLE,), (-7, -6, -5, -4, 4, 7)),
    ((VOLAT,), (-9, -8, -7, -6, -6, 6)),
    ((DOUBLE, VOLAT), (-13, -12, -11, -10, -2, 10)),
    ((KONTRA,), (-5, -4, -2, 2, 4, 5)),
    ((KONTRA, Pledge(Bonus.DUPLAJATEK, 2)), (-9, -6, 2, 6, 8, 9)),
    ((DOUBLED_DOUBLE,), (-11, -10, -9, -8, 8, 11)),
    ((DOUBLED_DOUBLE, KONTRA), (-13, -12, -10, -6, 10, 13)),
])  # fmt: skip
def test_the_published_table(contract, base, pledges, row):
    columns = [(4 - base, D)], [(23, None)], [(24, None), (47, None)], [(48, None), (70, None)]
    for counts, games in zip((*columns, [(71, None)], [(88, A)]), row, strict=True):
        for points, volat in counts:
            result = score(tally(contract=contract, pledges=pledges, points=points, volat=volat))
            value = games * base
            assert (result.scores, result.made) == ((value, value, -value, -value), points >= 48)


@pytest.mark.parametrize(("given", "scores"), [
    ({"points": 68, "trull": A, "pledges": (Pledge(Bonus.TRULL, 0, (2, 1)),)}, (10, 10, -10, -10)),
    ({"points": 70, "trull": A, "xxi_catch": A, "ultimo": A, "pledges": (ULTIMO,)},
     (34, 34, -34, -34)),
    ({"points": 70, "trull": A, "xxi_catch": A, "ultimo": A, "pledges": (ULTIMO,),
          "holdings": (Holding(0, EIGHT),)}, (37, 33, -35, -35)),
    ({"points": 56, "partner": None, "trull": A,
          "pledges": (Pledge(Bonus.JATEK, 0, (1, 0)), DOUBLED_DOUBLE, Pledge(Bonus.TRULL, 0))},
     (-18, 6, 6, 6)),
])  # fmt: skip
def test_the_published_examples(given, scores):
    assert score(tally(contract=Contract.KETTO, **given)).scores == scores


@pytest.mark.parametrize(("bonus", "feat", "silent", "announced"), [
    (Bonus.TRULL, "trull", 1, 2),
    (Bonus.NEGYKIRALY, "four_kings", 1, 2),
    (Bonus.PAGATULTIMO, "ultimo", 5, 10),
    (Bonus.XXI_FOGAS, "xxi_catch", 21, 42),
])  # fmt: skip
def test_the_flat_bonuses(bonus, feat, silent, announced):
    def gain(maker, *pledges):
        given = tally(contract=Contract.SZOLO, pledges=pledges, **{feat: maker})
        return score(given).scores[0] - 4

    ours, theirs = Pledge(bonus, 1), Pledge(bonus, 3)
    assert (gain(A), gain(D)) == (silent, -silent)
    assert (gain(A, ours), gain(None, ours)) == (announced, -announced)
    assert gain(D, ours) == -announced - silent
    assert gain(A, ours, theirs) == 2 * announced
    assert gain(A, Pledge(bonus, 3, (0,))) == 2 * announced + silent


@pytest.mark.parametrize(("given", "value"), [
    pytest.param({"ultimo_lost": A}, 1 - 5, id="a beaten pagat costs five"),
    pytest.param({"ultimo_lost": A, "pledges": (ULTIMO,)}, 1 - 10, id="or ten, and not both"),
    pytest.param({"ultimo_lost": D, "pledges": (ULTIMO,)}, 1 - 10 + 5, id="each side's own"),
    pytest.param({"points": 88, "volat": A, "trull": A, "four_kings": A}, 3,
                 id="volat cancels silent"),
    pytest.param({"points": 88, "volat": A, "pledges": (Pledge(Bonus.TRULL, 0),)}, 5,
                 id="only those"),
    pytest.param({"points": 88, "volat": A, "ultimo": A}, 3 + 5, id="nor the ultimo"),
])  # fmt: skip
def test_bonuses_that_meet(given, value):
    assert score(tally(**given)).scores[0] == value


@pytest.mark.parametrize(("given", "scores"), [
    ({"holdings": (Holding(2, Tarokks.KILENC),)}, (-1, -1, 5, -3)),
    ({"holdings": (Holding(2, Tarokks.KILENC, False),)}, (1, 1, 1, -3)),
    ({"holdings": (Holding(0, EIGHT, False),), "partner": None}, (3, -1, -1, -1)),
    ({"holdings": (Holding(1, EIGHT, False),), "partner": None}, (3, 1, -2, -2)),
    ({"holdings": (Holding(0, EIGHT),), "doubled_rounds": 2}, (16, 0, -8, -8)),
    ({"points": None, "partner": None}, (-3, 1, 1, 1)),
])  # fmt: skip
def test_who_pays(given, scores):
    assert score(tally(**given)).scores == scores


def test_the_items():
    items = score(tally(points=71, pledges=(KONTRA, VOLAT), doubled_rounds=1)).items
    assert [(item.name, item.announced, item.factor, item.scores[0]) for item in items] == [
        ("jatek", False, 2, 2),
        ("volat", True, 1, -6),
        ("doubled-round", False, 1, -4),
    ]


@pytest.mark.parametrize(("given", "message"), [
    ({"taker": 4}, "seat from 0 to 3"),
    ({"partner": 0}, "own partner"),
    ({"points": 95}, "from 0 to 94"),
    ({"points": 3}, "give volat"),
    ({"points": 20, "four_kings": A}, "at least 23"),
    ({"points": 81, "volat": A}, "from 3 to 12"),
    ({"points": 1, "volat": D, "contract": Contract.SZOLO}, "from 0 to 0"),
    ({"points": 88, "volat": A, "trull": D}, "won no trick"),
    ({"trull": A, "xxi_catch": D}, "took no honour"),
    ({"ultimo": A, "ultimo_lost": D}, "both win and lose"),
    ({"points": None, "contract": Contract.EGY}, "only harom"),
    ({"points": None}, "no partner"),
    ({"doubled_rounds": -1}, "doubled_rounds"),
    ({"pledges": (Pledge(Bonus.JATEK, 1),)}, "the taker's"),
    ({"pledges": (VOLAT, Pledge(Bonus.VOLAT, 1))}, "twice"),
    ({"pledges": (Pledge(Bonus.VOLAT, 0, (1,)),)}, "take turns"),
    ({"pledges": (Pledge(Bonus.VOLAT, 0, (2, 0) * 3),)}, "at most 5"),
    ({"pledges": (Pledge(Bonus.VOLAT, 7),)}, "seat from 0 to 3"),
    ({"pledges": (ULTIMO,), "holdings": (Holding(0, EIGHT, False),)}, "had to declare"),
    ({"holdings": (Holding(0, EIGHT),) * 2}, "two holdings"),
    ({"holdings": [Holding(seat, EIGHT) for seat in range(3)]}, "22 trumps"),
])  # fmt: skip
def test_impossible_tallies(given, message):
    with pytest.raises(InvalidValueError, match=message):
        tally(**given)


@pytest.mark.parametrize(
    "attempt", [lambda: score(None), lambda: tally(points=50.0), lambda: Pledge("trull", 0)]
)
def test_wrong_types(attempt):
    with pytest.raises(WrongTypeError):
        attempt()
