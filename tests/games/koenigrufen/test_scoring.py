import pytest

from tarot import Card, CardSet
from tarot.errors import InvalidValueError, WrongTypeError
from tarot.games.koenigrufen import PACK, Bonus, Contract, Pledge, Tally, card_thirds, score


def tally(contract, attack="", defence="", said="", taker=0, **fields):
    """*said* is like "uhu 0 1, game 0 2": a bonus, its seat, and those who doubled it."""
    words = [each.split() for each in said.split(",") if each]
    return Tally(
        contract=Contract(contract),
        taker=taker,
        attack=[Bonus(word) for word in attack.split()],
        defence=[Bonus(word) for word in defence.split()],
        pledges=[Pledge(Bonus(w[0]), int(w[1]), [int(seat) for seat in w[2:]]) for w in words],
        **fields,
    )


def alone(value):
    return (3 * value, -value, -value, -value)


def paired(value):
    return (value, value, -value, -value)


def test_cards_count_in_thirds():
    assert (len(PACK.cards), card_thirds(PACK.cards)) == (54, 210)
    assert card_thirds(CardSet.parse("HK SQ T7 EX DJ C10 T15 HN")) == 50
    counters = CardSet.parse("SK HK DK CK CQ DQ CN HN SJ HJ DJ CJ")
    blanks = CardSet.parse("S7 S8 S9 S10") | CardSet.parse(" ".join(f"T{n}" for n in range(2, 21)))
    assert (len(counters | blanks), card_thirds(counters | blanks)) == (35, 125)
    singly = [
        card_thirds([Card.parse(code)])
        for code in ["EX", "T21", "T1", "HK", "HQ", "HN", "HJ", "H1", "T2"]
    ]
    assert singly == [13, 13, 13, 13, 10, 7, 4, 1, 1]


@pytest.mark.parametrize(
    ("contract", "won", "lost"),
    [
        ("rufer", 1, 1),
        ("solorufer", 2, 2),
        ("farbendreier", 3, 3),
        ("sechserdreier", 4, 8),
        ("dreier", 4, 4),
        ("farbensolo", 6, 6),
        ("solodreier", 8, 8),
    ],
)
def test_the_game_takes_107_thirds(contract, won, lost):
    made, failed = score(tally(contract, thirds=107)), score(tally(contract, thirds=106))
    assert (made.made, made.scores, made.money) == (True, alone(won), alone(won))
    assert (failed.made, failed.scores) == (False, alone(-lost))


@pytest.mark.parametrize(
    ("contract", "tricks", "value"),
    [("piccolo", 1, 2), ("bettel", 0, 2), ("piccolo-ouvert", 1, 6), ("bettel-ouvert", 0, 7)],
)
def test_a_negative_game_takes_an_exact_number_of_tricks(contract, tricks, value):
    for won in range(3):
        result = score(tally(contract, tricks=won))
        assert result.scores == result.money == alone(value if won == tricks else -value)


@pytest.mark.parametrize(
    ("bonus", "silent"),
    [
        *(("trull", 1), ("kings", 1), ("king-ultimo", 1)),
        *(("pagat", 1), ("uhu", 2), ("kakadu", 3), ("quapil", 4)),
    ],
)
@pytest.mark.parametrize(("contract", "times"), [("rufer", 1), ("solorufer", 2)])
def test_the_tariff_of_bonuses(bonus, silent, contract, times):
    def line(**fields):
        [_, item] = score(tally(contract, partner=1, thirds=120, **fields)).items
        return item.name, item.announced, item.scores

    value = silent * times
    assert line(attack=bonus) == (bonus, False, paired(value))
    assert line(attack=bonus, said=f"{bonus} 1") == (bonus, True, paired(2 * value))
    assert line(said=f"{bonus} 1") == (bonus, True, paired(-2 * value))


WON, LOST = {"thirds": 120}, {"thirds": 90}
WON_BY_TWO, LOST_BY_TWO = {**WON, "partner": 1}, {**LOST, "partner": 1}
# fmt: off
EXAMPLES = {
    "silent bonuses on both sides": (tally("rufer", "kings", "trull", **WON_BY_TWO), 1, 1),
    "a doubled pagat": (tally("besserrufer", "pagat", "", "pagat 0 2", **WON_BY_TWO), 3, 5),
    "a doubled uhu fails": (tally("besserrufer", "", "", "uhu 0 2", **WON_BY_TWO), -3, -7),
    "a defender's silent pagat": (tally("dreier", "trull", "pagat", **WON), 4, 4),
    "a lost sechser doubles no bonus": (tally("sechserdreier", "uhu", "", "uhu 0", **LOST), -4, -4),
    "a lost sechser with kontra": (tally("sechserdreier", said="game 0 1", **LOST), -8, -16),
    "a sechser's failed valat": (tally("sechserdreier", said="valat 0", **WON), -64, -64),
    "the defence's valat in a sechser": (
        tally("sechserdreier", "", "valat", "game 0 1", thirds=12), -32, -64),
    "the defence's failed valat": (tally("sechserdreier", said="valat 2", **LOST), 32, 32),
    "solorufer lost, ultimo made": (
        tally("solorufer", "king-ultimo", "", "king-ultimo 1", **LOST_BY_TWO), 2, 2),
    "a solo does not double valat": (
        tally("solorufer", "valat", "", "valat 0", partner=1, thirds=198), 16, 16),
    "a king in a blind talon voids doubles": (
        tally("solorufer", "trull", "", "game 0 1, trull 0 2 0", **WON), 6, 6),
    "a king in an open talon does not": (tally("rufer", said="game 0 1", **WON), 1, 2),
    "valat keeps only announced bonuses": (
        tally("dreier", "valat trull pagat", "", "trull 0", thirds=201), 18, 18),
    "so does a failed valat": (
        tally("dreier", "pagat kings", "", "valat 0, pagat 0", **WON), -30, -30),
    "a doubled valat": (tally("rufer", "valat", "", "valat 0 2", partner=1, thirds=207), 8, 16),
    "an announced valat has its own doubles": (
        tally("rufer", "valat", "", "game 0 2, valat 1", partner=1, thirds=207), 8, 8),
    "valat against an announced one": (tally("dreier", "", "valat", "valat 0", thirds=3), -32, -32),
    "silent kings in a farbensolo": (tally("farbensolo", "kings", **WON), 8, 8),
    "subkontra": (tally("rufer", said="game 0 2 1 3", **WON_BY_TWO), 1, 8),
    "a kontra on one's partner": (tally("rufer", said="trull 1 0 2", **WON_BY_TWO), -1, -1),
    "a rekontra from the wrong side": (tally("rufer", said="trull 0 2 3", **WON_BY_TWO), -1, -3),
    "a failed trull is paid once": (tally("dreier", "", "trull", "trull 0", **WON), 2, 2),
    "rufer given up": (tally("rufer", given_up=True), -1, -1),
    "given up with the pagat": (tally("besserrufer", said="pagat 0", given_up=True), -3, -3),
    "given up with the uhu": (tally("besserrufer", said="uhu 0", given_up=True), -5, -5),
    "given up with the kakadu": (tally("besserrufer", said="kakadu 0", given_up=True), -7, -7),
    "given up with the quapil": (tally("besserrufer", said="quapil 0", given_up=True), -9, -9),
}
# fmt: on


@pytest.mark.parametrize(("deal", "points", "money"), EXAMPLES.values(), ids=EXAMPLES)
def test_both_ledgers(deal, points, money):
    result, spread = score(deal), alone if deal.partner is None else paired
    assert (result.scores, result.money) == (spread(points), spread(money))
    assert {item.factor for item in result.items} == {1}


def test_each_defender_of_a_bettel_doubles_for_himself():
    result = score(tally("bettel-ouvert", said="game 0 1, game 0 2 0", tricks=1))
    assert (result.scores, result.money) == ((-21, 7, 7, 7), (-49, 14, 28, 7))
    assert [item.factor for item in result.money_items] == [2, 4, 1]


@pytest.mark.parametrize(
    ("piles", "scores"),
    [
        ((60, 91, 59, 0), (0, -3, 0, 3)),
        ((108, 40, 40, 22), (-12, 4, 4, 4)),
        ((36, 75, 75, 24), (2, -2, -2, 2)),
        ((0, 106, 104, 0), (2, -4, 0, 2)),
        ((0, 107, 103, 0), (3, -6, 0, 3)),
        ((30, 60, 60, 60), (3, -1, -1, -1)),
        ((75, 75, 30, 30), (-6, 2, 2, 2)),
        ((50, 110, 30, 20), (2, -6, 2, 2)),
        ((0, 105, 105, 0), (2, -2, -2, 2)),
        ((50, 80, 50, 30), (1, -3, 1, 1)),
        ((50, 80, 80, 0), (0, -2, -2, 4)),
        ((105, 105, 0, 0), (-6, 0, 3, 3)),
        ((70, 70, 70, 0), (-6, 0, 0, 6)),
        ((0, 210, 0, 0), (2, -6, 2, 2)),
    ],
)
def test_trischaken(piles, scores):
    result = score(tally("trischaken", piles=piles))
    assert (result.scores, result.money, result.made) == (scores, scores, None)
    turned = score(tally("trischaken", taker=3, piles=piles[1:] + piles[:1]))
    assert turned.scores == scores[1:] + scores[:1]


@pytest.mark.parametrize(("contract", "fields", "message"), [
    ("dreier", {}, "counted by thirds"),
    ("bettel", WON, "counted by tricks"),
    ("trischaken", {"tricks": 1}, "counted by piles"),
    ("dreier", {"thirds": 211}, "from 0 to 210"),
    ("bettel", {"tricks": -1}, "from 0 to 12"),
    ("dreier", {**WON, "taker": 4}, "seat from 0 to 3"),
    ("dreier", WON_BY_TWO, "no partner"),
    ("rufer", {**WON, "partner": 0}, "his own partner"),
    ("dreier", {**WON, "attack": "king-ultimo"}, "not a bonus"),
    ("farbensolo", {**WON, "said": "trull 0"}, "not a bonus"),
    ("dreier", {**WON, "attack": "uhu", "defence": "uhu"}, "only once"),
    ("rufer", {**WON, "defence": "king-ultimo"}, "only the attack"),
    ("rufer", {**WON, "attack": "king-ultimo", "defence": "pagat"}, "last trick"),
    ("solorufer", {**WON, "attack": "king-ultimo"}, "stayed in the talon"),
    ("dreier", {"thirds": 207, "attack": "valat", "defence": "uhu"}, "won no trick"),
    ("rufer", {**WON_BY_TWO, "said": "king-ultimo 0"}, "only the holder"),
    ("dreier", {**WON, "said": "uhu 0", "defence": "uhu"}, "held the uhu"),
    ("dreier", {**WON, "said": "uhu 7"}, "seat from 0 to 3"),
    ("dreier", {**WON, "said": "game 1 0"}, "the taker's"),
    ("dreier", {**WON, "said": "game 0 1 0 1 0"}, "after subkontra"),
    ("rufer", {**WON, "said": "game 0 0"}, "itself"),
    ("dreier", {**WON, "said": "trull 1 2"}, "another defender"),
    ("dreier", {**WON, "said": "trull 0, trull 1"}, "twice"),
    ("bettel", {"tricks": 0, "said": "game 0 1 0 2"}, "for himself"),
    ("farbensolo", {**WON, "said": "game 0 1, valat 1"}, "not both"),
    ("besserrufer", {**WON_BY_TWO, "said": "uhu 1"}, "taker's bird"),
    ("solorufer", {"given_up": True}, "can be given up"),
    ("rufer", {"given_up": True, **WON}, "no count"),
    ("rufer", {"given_up": True, "said": "game 0 1"}, "no doubles"),
    ("dreier", {"thirds": 204}, "7 or more"),
    ("dreier", {"thirds": 90, "attack": "trull kings"}, "91 or more"),
    ("dreier", {**WON, "attack": "valat"}, "in 3 cards"),
    ("dreier", {"thirds": 206, "attack": "valat"}, "in 3 cards"),
    ("dreier", {"thirds": 33, "defence": "valat"}, "in 3 cards"),
    ("sechserdreier", {"thirds": 207, "attack": "valat"}, "in 0 cards"),
    ("trischaken", {"piles": (105, 105)}, "4 counts"),
    ("trischaken", {"piles": (105, 103, 2, 0)}, "4 or more"),
    ("trischaken", {"piles": (50, 50, 50, 50)}, "add up to 200"),
    ("trischaken", {"piles": (60, 50, 50, 50), "said": "game 0 1"}, "cannot be doubled"),
])  # fmt: skip
def test_an_impossible_tally_is_refused(contract, fields, message):
    with pytest.raises(InvalidValueError, match=message):
        tally(contract, **fields)


def test_wrong_types_are_refused():
    with pytest.raises(WrongTypeError, match="thirds must be an integer"):
        tally("dreier", thirds=35.5)
    with pytest.raises(WrongTypeError, match="bonus must be a Bonus"):
        Pledge("uhu", 0)
    with pytest.raises(WrongTypeError, match="Tally"):
        score(107)
