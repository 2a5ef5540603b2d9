"""Whole deals with chosen cards. Seat 0 is forehand."""

from random import Random

import attrs
import pytest
import sampling

from tarot import Card, CardSet, Deal, IllegalMoveError, play_all, records, variants
from tarot.cards import parse_cards
from tarot.errors import FormatError, InvalidValueError
from tarot.games.slovenian import Carry, Contract, Rules, TrulaTrick, score
from tarot.tricks import Phase, Side

FOUR, THREE = Rules(players=4), Rules(players=3)
BARE = Rules.preset("no-announcements", players=4)
ATTACK, DEFENCE = Side.ATTACK, Side.DEFENCE

# Seat 0 has the top trumps but the Mond, which is in the talon. Seat 2 has the heart king.
CARDS = """
    EX T20 T19 T18 T17 T16 T15 T14 T13 T12 T11 SK
    T2 T3 T4 S7 S8 S9 H4 H3 D4 D3 C7 C8
    T1 T5 T6 S10 SJ HK H2 D2 D1 C9 C10 CJ
    T7 T8 T9 SN SQ H1 HJ HN DJ DN DK CN
    CK HQ DQ T21 T10 CQ
"""
TRI = "pass, pass, pass, tri"
QUIET = "pass, pass, pass, pass"


def exchange(king):
    return f"{TRI}, call {king}, take 1, discard HQ, discard DQ, discard T11"


def deal(moves="", rules=FOUR, *, swap="", dealer=3, **carry):
    """Start with CARDS, each pair in *swap* changing places, and play *moves*."""
    codes, pairs = CARDS.split(), swap.split()
    other = dict(zip(pairs[::2] + pairs[1::2], pairs[1::2] + pairs[::2], strict=True))
    cards, size = parse_cards(" ".join(other.get(code, code) for code in codes)), rules.hand_size
    hands = [CardSet(cards[first : first + size]) for first in range(0, 48, size)]
    dealt = Deal(hands=hands, stock=cards[48:], dealer=min(dealer, rules.players - 1))
    return then(rules.start(dealt, carry=attrs.evolve(rules.first_carry, **carry)), moves)


def then(state, moves):
    return play_all(state, moves.split(", ") if moves else [])


def finish(state, leads=""):
    """Play out. Seat 0 plays *leads* in order, and other cards are the first that are legal."""
    waiting = list(parse_cards(leads))
    while moves := state.legal_moves():
        state = state.play(waiting.pop(0) if waiting and state.turn == 0 else moves[0])
    return state


def listed(state):
    return ", ".join(map(str, state.legal_moves()))


def sides(seen):
    return [seen.side_of(seat) for seat in range(4)]


def test_the_registry_has_both_tables():
    assert [variants.get(f"slovenian-{n}") for n in (3, 4)] == [THREE, FOUR]
    assert (THREE.hand_size, FOUR.hand_size) == (16, 12)


def test_the_seat_after_forehand_speaks_first_whoever_deals():
    state = deal("dva, ena, pass, pass, ena, pass, ena", dealer=0)
    assert [seat for seat, _ in state.history] == [2, 3, 0, 1, 2, 3, 2]
    assert (state.taker, state.contract, state.phase) == (2, Contract.ENA, Phase.CALL)
    assert sides(state) == [None, None, ATTACK, None]


def test_three_passes_make_a_klop_with_three_players():
    state = deal("pass, pass, pass", THREE)
    assert (state.contract, state.taker, state.phase) == (Contract.KLOP, None, Phase.PLAY)
    assert state.side_of(0) is state.view(0).side_of(0) is None


@pytest.mark.parametrize(
    ("contract", "leader"),
    [
        ("dva", 0),
        ("solo-ena", 0),
        ("berač", 1),
        ("solo-brez", 1),
        ("odprti-berač", 1),
        ("barvni-valat", 1),
        ("valat", 1),
    ],
)
def test_forehand_leads_unless_the_contract_is_berac_or_higher(contract, leader):
    state = deal(f"{contract}, pass, pass, pass, {contract}")
    while state.phase is not Phase.PLAY:
        state = state.play(state.legal_moves()[0])
    assert state.turn == leader


def test_the_king_is_called_before_the_talon_is_seen():
    state = deal(TRI)
    assert listed(state) == "call SK, call HK, call DK, call CK"
    assert state.view(0).talon == (None,) * 6
    assert then(state, "call HK").view(None).talon == state.deal.stock


@pytest.mark.parametrize(
    ("contract", "packets", "second"),
    [("tri", 2, "T21 T10 CQ"), ("dva", 3, "DQ T21"), ("ena", 6, "HQ")],
)
def test_the_talon_is_split_in_the_order_dealt(contract, packets, second):
    state = deal(f"pass, pass, pass, solo-{contract}")
    assert len(state.legal_moves()) == packets
    assert f"Packet 2  {second}\n" in state.view(1).describe(str) + "\n"
    assert then(state, "take 2").hands[0] - state.hands[0] == CardSet.parse(second)


def test_only_a_discarded_trump_is_shown():
    state = deal(exchange("HK"))
    assert state.view(2).discards[0] == CardSet.parse("T11")
    assert state.view(0).discards[0] == state.piles[0] == CardSet.parse("T11 HQ DQ")


def test_the_partner_is_secret_until_the_king_is_played():
    state = deal(f"{exchange('HK')}, {QUIET}", swap="SK H1")
    truth = [ATTACK, DEFENCE, ATTACK, DEFENCE]
    assert (state.partner, sides(state), sides(state.view(2))) == (2, truth, truth)
    assert sides(state.view(0)) == sides(state.view(None)) == [ATTACK, None, None, None]
    assert sides(state.view(1)) == [ATTACK, DEFENCE, None, None]
    assert "with" not in state.view(1).describe(str)
    state = then(state, "H1, H4, HK")
    assert sides(state.view(None)) == truth
    assert "HK, partner: seat 2" in state.view(1).describe(str)


def test_a_taker_who_calls_his_own_king_is_alone_in_secret():
    state = deal(exchange("SK"))
    assert (state.partner, sides(state.view(0))) == (None, [ATTACK, DEFENCE, DEFENCE, DEFENCE])
    assert sides(state.view(1)) == [ATTACK, DEFENCE, None, None]


def test_a_king_in_the_talon_shows_everyone_that_the_taker_is_alone():
    view = deal(f"{TRI}, call CK").view(None)
    assert sides(view) == [ATTACK, DEFENCE, DEFENCE, DEFENCE]
    assert "CK, so the taker is alone" in view.describe(str)


def test_the_called_king_wins_the_rest_of_the_talon_and_saves_the_mond():
    state = deal(f"{exchange('CK')}, {QUIET}, CK, C7, C9, CN")
    assert state.piles[0] == CardSet.parse("HQ DQ T11 CK C7 C9 CN T21 T10 CQ")
    state = finish(state)
    assert (state.tally.points, state.tally.mond_lost, state.scores) == (70, None, (250, 0, 0, 0))


def test_a_ruffed_king_leaves_the_talon_and_the_mond_to_nobody():
    state = finish(deal(f"{exchange('CK')}, {QUIET}, CK, C7, C9, T7", swap="CN D4"))
    assert not any(Card.TRUMP_21 in pile for pile in state.piles)
    assert (state.tally.mond_lost, state.tally.trula) == (0, None)


def test_every_trick_is_a_valat_whatever_is_discarded_or_left():
    state = finish(deal(f"{exchange('HK')}, {QUIET}"))
    assert (state.scores, state.result) == ((230, 0, 250, 0), "tri made")
    assert state.carry_out == Carry(radelci=(1, 1, 1, 1), totals=(230, 0, 250, 0))


@pytest.mark.parametrize(("trick", "winner"), [("EX, T2, T21, T7", 0), ("EX, T1, T21, T7", 1)])
def test_the_mond_is_lost_to_a_partner_and_in_the_trula_too(trick, winner):
    state = deal(f"{exchange('HK')}, {QUIET}, {trick}", swap="T21 T5 T1 T3")
    assert state.turn == state.tricks[0].winner == winner
    assert finish(state).tally.mond_lost == 2


HOUSE = Rules(players=4, radelc_taker_only=True, skis_penalty=100)


def test_a_played_deal_under_the_house_rules():
    # The Pagat of seat 1 takes the taker's Škis and his partner's Mond, and the attack the rest.
    # The defence has that trick (16) and the talon (6), seven cards: 22 - 2 - 2 - 1 = 17 points.
    # So tri is won with 53: 10, and 20 for the difference, less 10 for trula, and 10 for kralji.
    moves = f"{exchange('HK')}, {QUIET}, EX, T1, T21, T7"
    state = finish(deal(moves, HOUSE, swap="T21 T5 T1 T3", radelci=(1, 0, 1, 0)))
    assert (state.tally.mond_lost, state.tally.skis_lost) == (2, 0)
    assert state.scores == (2 * 30 - 100, 0, 30 - 20, 0)
    assert state.carry_out.radelci == (0, 0, 1, 0)
    assert score(state.tally, HOUSE) == state.score
    assert records.parse(records.to_text(state)).replay() == state
    data = state.view(3).to_data()
    assert data["tally"]["skis_lost"] == 0
    assert FOUR.view_from_data(data) == state.view(3)


def test_data_names_unused_house_rules_and_opens_without_them():
    state = finish(deal(f"{exchange('HK')}, {QUIET}, EX, T1, T21, T7", swap="T21 T5 T1 T3"))
    data = state.view(3).to_data()
    assert data["tally"].pop("skis_lost") is None
    assert [data["options"].pop(key) for key in ("skis_penalty", "radelc_taker_only")] == [0, False]
    assert FOUR.view_from_data(data) == state.view(3)


@pytest.mark.parametrize(
    ("moves", "swap", "options", "lost"),
    [
        pytest.param("HK, EX, T2, T21, T7", "T21 T5", {}, (2, None), id="it takes the Mond"),
        pytest.param(
            "HK, EX, T1, T21, T7",
            "T21 T5 T1 T3",
            {"trula_trick": TrulaTrick.PAGAT_LAST},
            (2, None),
            id="the Pagat comes too soon",
        ),
        pytest.param("HK, EX, T21, T1, T7", "T21 T2", {}, (1, 0), id="to a partner's Pagat"),
        pytest.param("HK, T20", "EX T10", {}, (0, 0), id="left in the talon with the Mond"),
        pytest.param("CK, CK, C7, C9, CN", "EX T10", {}, (None, None), id="won back by the king"),
    ],
)
def test_who_loses_the_mond_and_the_skis(moves, swap, options, lost):
    (king, cards), rules = moves.split(", ", 1), attrs.evolve(HOUSE, **options)
    tally = finish(deal(f"{exchange(king)}, {QUIET}, {cards}", rules, swap=swap)).tally
    assert (tally.mond_lost, tally.skis_lost) == lost


def test_a_skis_in_the_unseen_talon_of_solo_brez_is_not_lost():
    state = finish(deal("pass, pass, pass, solo-brez", HOUSE, swap="EX T10"))
    assert (state.tally.mond_lost, state.tally.skis_lost) == (None, None)


@pytest.mark.parametrize(
    ("swap", "leads", "went_to"),
    [
        pytest.param("T1 T12", "EX T20 T19 T18 T17 T16 T15 T14 T13 SK CK", ATTACK, id="it wins"),
        pytest.param("T1 T12", "EX T20 T19 T1", None, id="played earlier"),
    ],
)
def test_the_pagat_in_the_last_trick(swap, leads, went_to):
    state = finish(deal(f"{exchange('HK')}, {QUIET}", swap=swap), leads)
    assert state.tally.pagat_ultimo is went_to


def test_klop_gives_a_talon_card_with_each_of_the_first_six_tricks():
    state = deal("pass, pass, pass, klop, SK, S7, S10")
    assert state.view(1).talon == (None,) * 6
    state = then(state, "SN")
    assert state.view(1).talon == (Card.KING_OF_CLUBS, *[None] * 5)
    assert state.piles[0] == CardSet.parse("SK S7 S10 SN CK")
    state = finish(state)
    assert (state.tally.klop, state.scores) == ((70, 0, 0, 0), (-70, 70, 70, 70))
    assert state.result == "klop"
    assert "Card points: 70 for seat 0, 0 for seat 1" in state.narrate()


@pytest.mark.parametrize(
    ("contract", "taker", "tricks", "gain"),
    [
        ("berač", 0, 1, -70),
        ("valat", 0, 12, 500),
        ("valat", 1, 1, -500),
        ("barvni-valat", 0, 12, 125),
    ],
)
def test_play_stops_when_a_berac_or_a_valat_is_lost(contract, taker, tricks, gain):
    bids = f"{contract}, pass, pass, pass" if taker else "pass, pass, pass"
    state = finish(deal(f"{bids}, {contract}"))
    assert (len(state.tricks), state.scores[taker]) == (tricks, gain)


def test_an_open_beggar_shows_his_hand_after_the_first_trick():
    state = deal(f"odprti-berač, pass, pass, pass, odprti-berač, {QUIET}, S7, S10, SN")
    assert state.view(2).open_hands == (None,) * 4
    state = then(state, "SK")
    assert state.view(2).open_hands == (None, state.hands[1], None, None)
    assert finish(state).scores == (0, 90, 0, 0)


SOLO = "solo-ena, pass, pass, pass, solo-ena, take 1, discard S7"


def test_a_solo_may_be_raised_to_barvni_valat_after_the_exchange():
    assert listed(deal(SOLO)) == "pass, barvni-valat"
    state = deal(f"{SOLO}, barvni-valat, {QUIET}, CK, C9, CN, EX")
    assert (state.contract, state.turn) == (Contract.BARVNI_VALAT, 1)
    # The Mond was left in the talon, which now costs nothing.
    assert finish(state).scores == (0, -125, 0, 0)


def test_only_a_taker_who_called_no_king_is_asked_to_raise():
    assert deal("pass, pass, ena, take 2, discard HQ", THREE).phase is Phase.CONFIRM
    assert deal(exchange("SK")).phase is Phase.ANNOUNCE
    assert deal(SOLO, BARE).phase is Phase.PLAY


def test_the_round_starts_with_the_taker_and_a_pass_is_not_final():
    state = deal(exchange("HK"))
    assert listed(state) == "pass, announce trula, announce kralji, announce valat"
    state = then(state, "pass, kontra igra, pass")
    assert listed(state) == (
        "pass, announce trula, announce kralji, announce kralj-ultimo, announce pagat-ultimo, "
        "announce valat, rekontra igra"
    )
    state = then(state, "pass, pass, rekontra igra, pass, pass, pass")
    assert (state.phase, state.turn) == (Phase.ANNOUNCE, 3)
    assert then(state, "pass").phase is Phase.PLAY
    assert "seat 0: the game, seat 1: kontra, seat 0: rekontra" in state.view(None).describe(str)


def test_a_high_contract_can_be_doubled_but_has_no_bonuses():
    state = deal("pass, pass, pass, berač, pass")
    assert listed(state) == "pass, kontra igra"
    assert finish(then(state, "kontra igra")).scores == (-140, 0, 0, 0)


@pytest.mark.parametrize(
    ("king", "said", "holders"),
    [
        ("HK", "pass, announce trula, pass, pass", (0, 1, 2, 3)),
        ("HK", "pass, kontra igra", (0, 2, 3)),
        ("HK", "pass, pass, announce kralj-ultimo", (2,)),
        ("HK", "pass, kontra igra, pass, rekontra igra", (2,)),
        pytest.param("HK", "pass, announce trula, pass, kontra trula", (2,), id="only he is sure"),
        pytest.param(
            *("SK", "pass, announce trula, pass, pass, pass, kontra trula", (0,)),
            id="a taker is sure only when alone",
        ),
    ],
)
def test_what_is_said_tells_who_may_have_the_king(king, said, holders):
    view = deal(f"{exchange(king)}, {said}").view(None)
    assert view.suspects == tuple(seat or None for seat in holders)  # Seat 0 is the taker.
    assert (view.sample(Random(0)).partner or 0) in holders


def test_an_announced_valat_frees_the_ultimo_cards():
    said = f"{exchange('HK')}, pass, pass, announce pagat-ultimo"
    assert listed(deal(f"{said}, {QUIET}, EX, T2")) == "T5, T6"
    assert listed(deal(f"{said}, announce valat, {QUIET}, EX, T2")) == "T1, T5, T6"


ROUND = exchange("HK")
KLOP = "pass, pass, pass, klop"
LADDER = "pass, kontra igra, pass, rekontra igra, pass, subkontra igra, pass, mordkontra igra, pass"


@pytest.mark.parametrize(
    ("moves", "reason", "setting"),
    [
        ("pass, pass, pass, pass", "must-name-contract", {}),
        ("solo-tri", "not-with-three", {"rules": THREE}),
        ("pass, pass, klop", "klop-is-not-bid", {"rules": THREE}),
        ("berač", "compulsory-klop", {"compulsory_klop": True}),
        ("tri", "forehand-only", {}),
        ("dva, pass, pass, klop", "forehand-only", {}),
        ("ena, ena", "bid-too-low", {}),
        ("call HK", "wrong-phase", {}),
        (f"{TRI}, call HQ", "must-call-king", {}),
        (f"{TRI}, call HK, take 3", "no-such-packet", {}),
        (f"{TRI}, call HK, take 1, discard CK", "cannot-discard-king", {}),
        (f"{TRI}, call HK, take 2, discard T21", "cannot-discard-trula", {}),
        (f"{TRI}, call HK, take 2, discard T10", "cannot-discard-trump", {"rules": BARE}),
        (f"{SOLO}, valat", "cannot-raise", {}),
        (f"{SOLO}, pass, announce kralj-ultimo", "no-such-bonus", {}),
        (f"{ROUND}, announce trula, pass, announce trula", "already-announced", {}),
        (f"{ROUND}, announce pagat-ultimo", "needs-the-card", {}),
        (f"{ROUND}, announce kralj-ultimo", "needs-the-card", {}),
        (f"{ROUND}, announce valat, announce trula", "valat-announced", {}),
        (f"{ROUND}, announce valat, pass, kontra igra", "valat-announced", {}),
        (f"{ROUND}, pass, kontra trula", "not-announced", {}),
        (f"{ROUND}, pass, rekontra igra", "wrong-double", {}),
        (f"{ROUND}, {LADDER}, kontra igra", "wrong-double", {}),
        (f"{ROUND}, pass, pass, kontra igra", "own-side", {}),
        (f"{ROUND}, pass, announce trula, pass, pass, kontra trula", "side-unknown", {}),
        (f"{ROUND}, pass, pass, announce trula, pass, kontra trula", "side-unknown", {}),
        (
            f"{ROUND}, pass, pass, announce pagat-ultimo, {QUIET}, EX, T2, T1",
            "must-keep-ultimo",
            {},
        ),
        (f"{KLOP}, SK, T2", "must-follow-suit", {}),
        (f"{KLOP}, EX, T2, T1", "must-keep-pagat", {}),
        (f"{KLOP}, T11, T2", "must-beat", {"swap": "T21 T3"}),
        (f"{KLOP}, EX, T21, T5", "must-play-pagat", {"swap": "T21 T3"}),
    ],
)
def test_a_refusal_names_its_rule(moves, reason, setting):
    before, _, move = moves.rpartition(", ")
    state = deal(before, **setting)
    with pytest.raises(IllegalMoveError) as caught:
        then(state, move)
    assert caught.value.reason == reason


def test_a_forced_trump_discard_tells_that_the_taker_has_no_plain_card():
    view = deal(exchange("HK"), BARE).view(1)
    rng = Random(0)
    assert all(sampling.fits(view, rng) for _ in range(5))


NO_TRUMP = "T2 CK T3 HQ T4 DQ"


def test_a_hand_with_no_trump_is_shown_and_forces_a_klop():
    state = deal(swap=NO_TRUMP, radelci=(1, 0, 2, 0), totals=(5, 0, 0, 0))
    assert (state.void, state.scores, state.result) == (True, (0, 0, 0, 0), "no trump")
    assert state.carry_out == attrs.evolve(state.carry_in, compulsory_klop=True)
    view = state.view(0)
    assert view.open_hands == (None, state.hands[1], None, None)
    assert view.sample(Random(0)).void
    assert "Void: no trump" in view.describe(str)
    following = FOUR.deal(seed=1, carry=state.carry_out)
    assert listed(following) == "pass, solo-brez, odprti-berač, barvni-valat, valat"
    assert (following.result, following.carry_out) == (None, None)
    assert "compulsory" in following.view(0).describe(str)


def test_without_compulsory_klop_it_is_a_plain_redeal():
    assert deal(rules=BARE, swap=NO_TRUMP).carry_out == BARE.first_carry


@pytest.mark.parametrize(
    ("rules", "before", "forced"), [(FOUR, 70, True), (FOUR, 75, False), (BARE, 70, False)]
)
def test_a_total_that_comes_to_zero_forces_a_klop_but_one_that_stays_does_not(
    rules, before, forced
):
    carry = finish(deal("pass, pass, pass, berač", rules, totals=(before, 0, 0, 0))).carry_out
    assert (carry.totals, carry.compulsory_klop) == ((before - 70, 0, 0, 0), forced)


def test_a_compulsory_klop_lasts_for_one_deal():
    assert not finish(deal(KLOP, compulsory_klop=True)).carry_out.compulsory_klop


def test_a_carry_survives_records_and_views():
    state = finish(deal("pass, pass, pass, berač", radelci=(2, 0, 1, 0), totals=(9, -4, 0, 0)))
    assert state.carry_out == Carry(radelci=(3, 1, 2, 1), totals=(-131, -4, 0, 0))
    assert FOUR.settlement(state.carry_out) == (-300, -100, -200, -100)
    for write in (records.to_json, records.to_text):
        assert records.parse(write(state)).replay().carry_out == state.carry_out
    assert FOUR.view_from_data(state.view(1).to_data()).carry == state.carry_in
    assert "In force  radelci (2 for seat 0, 0 for seat 1" in state.view(1).describe(str)


@pytest.mark.parametrize(
    ("rules", "carry", "words"),
    [
        (FOUR, {"totals": (0, 0, 0)}, "for 3 seats"),
        (FOUR, {"radelci": (-1, 0, 0, 0)}, "below 0"),
        (BARE, {"radelci": (1, 0, 0, 0)}, "no radelci"),
        (BARE, {"compulsory_klop": True}, "force no klop"),
    ],
)
def test_a_carry_must_fit_the_rules(rules, carry, words):
    with pytest.raises(InvalidValueError, match=words):
        deal(rules=rules, **carry)


@pytest.mark.parametrize(
    "edit",
    [
        {"contract": None},
        {"suspects": []},
        {"taker": 9},
        {"carry": {"radelci": [], "totals": []}},
    ],
)
def test_an_edited_view_is_refused(edit):
    data = deal(f"{ROUND}, {QUIET}, EX").view(1).to_data()
    with pytest.raises(FormatError):
        FOUR.view_from_data(data | edit)
