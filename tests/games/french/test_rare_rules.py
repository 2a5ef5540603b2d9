"""Rules that seldom come up, with answers worked from the rules and not from the library.

Pages are those of the federation's *Règlement officiel* of 1 July 2012. Unless a test says
otherwise there are four players, seat 3 deals, and seat 0 takes and leads.
"""

import pytest
import referee
import rigged
from strategies import after, configured, legal, offered, position, run_out, scored, start, trumps

from tarot.games import french

ATTACK, DEFENCE = french.Side.ATTACK, french.Side.DEFENCE
SIMPLE, DOUBLE, TRIPLE = french.Handful.SIMPLE, french.Handful.DOUBLE, french.Handful.TRIPLE

KINGS, QUEENS, KNIGHTS, JACKS = (" ".join(suit + rank for suit in "SHDC") for rank in "KQNJ")
LOW_DOG = "D1 D2 D3 D4 D5 D6"  # Worth 3.
GARDE = "garde, pass, pass, pass"
SANS = "garde-sans, pass, pass, pass"
WITH_POUSSE = ["petite", "pousse", "garde", "garde-sans", "garde-contre"]


def cards(text):
    return set(text.split())


def each(verb, text):
    return ", ".join(f"{verb} {card}" for card in text.split())


# The deal and the auction (page 5)


@pytest.mark.parametrize(
    ("extra", "options", "void"),
    [
        pytest.param("C4", {}, True, id="the Petit alone"),
        pytest.param("EX", {}, False, id="the Excuse guards it"),
        pytest.param("T2", {}, False, id="another trump guards it"),
        pytest.param("C4", {"petit_sec": "played"}, False, id="house rule: played anyway"),
    ],
)
def test_petit_sec(extra, options, void):
    hand = ["T1", extra, *referee.SUIT_CARDS[:16]]
    state = start(configured(**options), *rigged.deal(4, {2: hand}, petit_sec=True), dealer=3)
    assert (state.void, state.turn) == (void, None if void else 0)


@pytest.mark.parametrize(
    ("options", "moves", "allowed"),
    [
        pytest.param({}, "", "pass petite garde garde-sans garde-contre", id="any opening bid"),
        pytest.param({}, "garde, pass", "pass garde-sans garde-contre", id="only higher bids"),
        pytest.param({}, "garde-contre", "pass", id="the rest still pass after a garde contre"),
        pytest.param(
            {"contracts": WITH_POUSSE},
            "petite",
            "pass pousse garde garde-sans garde-contre",
            id="pousse",
        ),
        pytest.param(
            {"contracts": WITH_POUSSE[2:]}, "", "pass garde garde-sans garde-contre", id="no petite"
        ),
    ],
)
def test_bids(options, moves, allowed):
    assert legal(position(moves=moves, **options)) == cards(allowed)


def test_each_seat_speaks_once():
    state = position(moves="petite, garde, pass, pass")
    assert state.turn == 1
    assert all(move.startswith("discard") for move in legal(state))


def test_a_pousse_takes_the_dog():
    state = position(dog=LOW_DOG, moves="pousse, pass, pass, pass", contracts=WITH_POUSSE)
    assert cards(LOW_DOG) <= offered(state, "discard")


# The call (page 12)


@pytest.mark.parametrize(
    ("hand", "dog", "options", "allowed"),
    [
        pytest.param("SK HK DK", "", {}, KINGS, id="any king, even one's own"),
        pytest.param(KINGS, "CQ", {}, f"{KINGS} {QUEENS}", id="four kings"),
        pytest.param(
            f"{KINGS} {QUEENS}", "CN", {}, f"{KINGS} {QUEENS} {KNIGHTS}", id="and four queens"
        ),
        pytest.param(
            f"{KINGS} {QUEENS} {KNIGHTS}",
            "",
            {},
            f"{KINGS} {QUEENS} {KNIGHTS} {JACKS}",
            id="and four knights",
        ),
        pytest.param(f"SK HK DK {QUEENS}", "CK", {}, KINGS, id="the dog does not count"),
        pytest.param(
            "SK HK DK",
            "CK",
            {"call_time": "after-dog"},
            f"{KINGS} {QUEENS}",
            id="house rule: the dog counts",
        ),
        pytest.param(KINGS, "", {"call": "king-only"}, KINGS, id="house rule: kings only"),
        pytest.param(
            "", "", {"call": "any-card"}, " ".join(referee.SUIT_CARDS), id="house rule: any"
        ),
    ],
)
def test_cards_that_may_be_called(hand, dog, options, allowed):
    hand += " " + trumps(2, 16 - len(hand.split()))
    state = position({0: hand}, dog, f"{GARDE}, pass", players=5, **options)
    assert legal(state) == {f"call {card}" for card in allowed.split()}


def test_a_dog_that_is_never_taken_does_not_count_for_a_late_call():
    state = position({0: "SK HK DK"}, "CK", f"{SANS}, pass", players=5, call_time="after-dog")
    assert offered(state, "call") == cards(KINGS)


@pytest.mark.parametrize(
    ("held", "dog", "shares"),
    [
        pytest.param({2: "HK"}, "", (2, -1, 1, -1, -1), id="in another hand"),
        pytest.param({0: "HK"}, "", (4, -1, -1, -1, -1), id="in the taker's hand"),
        pytest.param({}, "HK", (4, -1, -1, -1, -1), id="in the unseen dog"),
    ],
)
def test_the_called_card_fixes_the_sides(held, dog, shares):
    hand = held.get(0, "T7") + " " + trumps(8, 21)
    moves = f"{SANS}, pass, call HK, no-slam"
    state = run_out(position(held | {0: hand}, f"EX {dog}", moves, players=5))
    assert state.scores == tuple(share * ((25 + 55) * 4 + 200) for share in shares)


def test_a_called_queen_found_in_the_dog_may_be_discarded():
    state = position({0: KINGS}, "HQ", f"{GARDE}, pass, call HQ", players=5)
    assert "discard HQ" in legal(state)


@pytest.mark.parametrize(
    ("dog", "moves", "options", "hearts"),
    [
        pytest.param("", "", {}, "", id="the taker is bound too"),
        pytest.param("HK", "", {}, "", id="even with the called card in the dog"),
        pytest.param("", "EX", {}, "H4", id="the card after an Excuse is not bound"),
        pytest.param("", "", {"lead_ban": "none"}, "H2 H3", id="house rule: no ban"),
    ],
)
def test_the_called_suit_on_the_opening_lead(dog, moves, options, hearts):
    held = {0: "EX H2 H3 " + trumps(10, 21), 1: "H4 " + " ".join(referee.SUIT_CARDS[:14])}
    state = position(held, dog, f"{SANS}, pass, call HK, no-slam, {moves}", players=5, **options)
    assert {move for move in legal(state) if move.startswith("H")} == cards(hearts)


# The discard (page 6)

# With LOW_DOG this hand has six plain cards; with SHORT_DOG, four.
RICH_HAND = f"{KINGS} EX T21 {trumps(1, 12)}"
SHORT_DOG = "D1 D2 D3 DQ T13 T14"


@pytest.mark.parametrize(
    ("dog", "options", "gone", "allowed"),
    [
        pytest.param(LOW_DOG, {}, "", LOW_DOG, id="exactly enough plain cards"),
        pytest.param(
            SHORT_DOG, {}, "", f"D1 D2 D3 DQ {trumps(2, 14)}", id="a forced trump may go first"
        ),
        pytest.param(SHORT_DOG, {}, "T2", f"D1 D2 D3 DQ {trumps(3, 14)}", id="one more is forced"),
        pytest.param(SHORT_DOG, {}, "T2 T9", "D1 D2 D3 DQ", id="no more trumps than are forced"),
        pytest.param(SHORT_DOG, {}, "D1 D2 D3 DQ", trumps(2, 14), id="never a king or an oudler"),
        pytest.param(
            LOW_DOG,
            {"trump_discard": "free"},
            "T2",
            f"{LOW_DOG} {trumps(3, 12)}",
            id="house rule: trumps at will",
        ),
    ],
)
def test_cards_that_may_be_discarded(dog, options, gone, allowed):
    state = position({0: RICH_HAND}, dog, f"{GARDE}, {each('discard', gone)}", **options)
    assert legal(state) == {f"discard {card}" for card in allowed.split()}


@pytest.mark.parametrize(("rule", "shown"), [("forced", True), ("free", False)])
def test_only_forced_trumps_are_shown(rule, shown):
    state = position({0: RICH_HAND}, SHORT_DOG, GARDE, trump_discard=rule)
    one, other = (after(state, each("discard", f"D1 D2 D3 DQ T2 {last}")) for last in ["T3", "T4"])
    for seat in [1, 2, 3, None]:
        assert (one.view(seat) != other.view(seat)) == shown


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        pytest.param(
            f"{GARDE}, {each('discard', 'D1 D2 D3 D4 D5 DQ')}", 6, id="garde: the discard"
        ),
        pytest.param(SANS, 6, id="garde sans: the dog"),
        pytest.param("garde-contre, pass, pass, pass", 0, id="garde contre: nothing"),
    ],
)
def test_what_a_taker_without_a_trick_still_counts(moves, points):
    state = position({1: trumps(4, 21), 2: "EX T1"}, "D1 D2 D3 D4 D5 DQ", f"{moves}, no-slam")
    assert run_out(state).tally.points == points


# Handfuls (page 7) and misères


def first_turn(hand, **options):
    """Give seat 0 exactly these trumps, and the lead."""
    filler = referee.SUIT_CARDS[: 18 - len(hand.split())]
    return position({0: hand.split() + filler}, moves=f"{SANS}, no-slam", **options)


@pytest.mark.parametrize(
    ("hand", "options", "sizes"),
    [
        pytest.param(trumps(1, 9), {}, "", id="nine trumps"),
        pytest.param(f"EX {trumps(1, 9)}", {}, "simple", id="nine and the Excuse"),
        pytest.param(f"EX {trumps(1, 12)}", {}, "simple double", id="twelve and the Excuse"),
        pytest.param(trumps(1, 15), {}, "simple double triple", id="a smaller size may be chosen"),
        pytest.param(trumps(1, 15), {"handfuls": "none"}, "", id="house rule: none"),
        pytest.param(
            trumps(1, 9), {"handful_sizes": [8, 9, 12]}, "simple double", id="house rule: sizes"
        ),
    ],
)
def test_handfuls_on_offer(hand, options, sizes):
    assert offered(first_turn(hand, **options), "handful") == cards(sizes)


@pytest.mark.parametrize(
    ("hand", "size", "allowed"),
    [
        pytest.param(
            f"EX {trumps(1, 10)}", "simple", trumps(1, 10), id="the Excuse hides no trump"
        ),
        pytest.param(f"EX {trumps(1, 12)}", "simple", trumps(1, 12), id="any ten of twelve"),
        pytest.param(
            f"EX {trumps(1, 12)}", "double", f"EX {trumps(1, 12)}", id="the Excuse completes"
        ),
    ],
)
def test_cards_that_may_be_shown(hand, size, allowed):
    state = after(first_turn(hand), f"handful {size}")
    assert legal(state) == {f"show {card}" for card in allowed.split()}


def test_a_handful_is_shown_once_and_with_exactly_its_number_of_cards():
    state = after(first_turn(trumps(1, 15)), f"handful simple, {each('show', trumps(3, 12))}")
    assert state.turn == 0
    assert legal(state) == cards(f"{trumps(1, 15)} S1 S2 S3")


def test_a_handful_comes_too_late_in_the_second_trick():
    state = after(first_turn(trumps(7, 21)), "T21")
    for _ in range(3):
        state = state.play(next(m for m in state.legal_moves() if str(m) in referee.PACK))
    assert (state.turn, offered(state, "handful")) == (0, set())


def test_forced_trumps_complete_a_handful_only_when_the_hand_falls_short():
    discard = each("discard", "D1 D2 D3 DQ T13 T14")
    moves = f"{GARDE}, {discard}, no-slam"
    state = position({0: RICH_HAND}, SHORT_DOG, moves)
    in_hand = f"T21 {trumps(1, 12)}"
    assert offered(after(state, "handful double"), "show") == cards(in_hand)
    assert offered(after(state, "handful triple"), "show") == cards(f"{in_hand} EX T13 T14")
    assert offered(after(state, "handful triple, show T14"), "show") == cards(f"{in_hand} EX")

    free = position({0: RICH_HAND}, SHORT_DOG, moves, trump_discard="free")
    assert offered(free, "handful") == {"simple", "double"}


@pytest.mark.parametrize(
    ("hand", "kinds"),
    [
        pytest.param("S1 S2 S3", "trumps courts", id="both"),
        pytest.param("S1 S2 SJ", "trumps", id="a jack is a court card"),
        pytest.param("S1 S2 EX", "courts", id="the Excuse spoils only the first"),
        pytest.param("S1 SK T2", "", id="neither"),
    ],
)
def test_miseres_on_offer(hand, kinds):
    held = {0: hand.split() + rigged.PIPS[-15:]}
    state = position(held, moves=f"{SANS}, no-slam", misere="each-pays")
    assert offered(state, "misere") == cards(kinds)
    assert offered(after(state, each("misere", kinds)), "misere") == set()
    assert offered(position(held, moves=f"{SANS}, no-slam"), "misere") == set()


def test_a_misere_is_judged_after_the_discard():
    held = {0: ["SQ", *rigged.PIPS[:17]]}
    moves = f"{GARDE}, {each('discard', 'SQ D1 D2 D3 D4 D5')}, no-slam"
    state = position(held, "D1 D2 D3 D4 D5 T2", moves, misere="to-side")
    assert offered(state, "misere") == {"courts"}


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({"misere": "each-pays"}, (1550, -490, -530, -530)),
        ({"misere": "each-pays", "misere_value": 20}, (1540, -460, -540, -540)),
        ({"misere": "each-pays-multiplied"}, (1520, -400, -560, -560)),
        ({"misere": "to-side"}, (1530, -510, -510, -510)),
        ({"misere": "to-side-multiplied"}, (1440, -480, -480, -480)),
        ({"misere": "to-winners"}, (1590, -530, -530, -530)),
    ],
    ids=str,
)
def test_a_defenders_misere_in_a_deal_worth_520(options, scores):
    held = {0: trumps(4, 21), 2: "T1 T2 T3"}
    state = position(held, "EX", f"{SANS}, no-slam, T21, misere trumps", **options)
    assert run_out(state).scores == scores


# The Excuse (pages 4, 6 and 8)

SEAT_1_TAKES = "pass, garde-sans, pass, pass"
LOSES_SIX = "H1, HK, H2, H3"


@pytest.mark.parametrize("rule", ["changes-sides", "to-winner", "never-lost"])
@pytest.mark.parametrize(
    ("held", "bids", "opening", "ending", "counts"),
    [
        # The counts are the attack's points, its oudlers and the slam, under each rule in turn.
        pytest.param(
            {0: f"{trumps(5, 21)} EX", 1: "S1", 2: "S2", 3: "S3"},
            SANS,
            "",
            "EX S1 S2 S3",
            [(91, 3, ATTACK), (91, 3, ATTACK), (89, 3, None)],
            id="led last by a taker who has lost no trick",
        ),
        pytest.param(
            {0: f"{trumps(5, 21)} EX", 1: "S3", 2: "S1", 3: "S2"},
            SEAT_1_TAKES,
            "",
            "EX S3 S1 S2",
            [(3, 0, DEFENCE), (3, 0, DEFENCE), (5, 0, None)],
            id="led last by a defence that has lost no trick",
        ),
        pytest.param(
            {0: f"{trumps(6, 21)} H1 EX", 1: "HK S1", 2: "H2 S2", 3: "H3 S3"},
            SANS,
            LOSES_SIX,
            "EX S1 S2 S3",
            [(79, 2, None), (79, 2, None), (83, 3, None)],
            id="led last after a lost trick",
        ),
        pytest.param(
            {0: f"{trumps(5, 21)} H1", 1: "HK EX", 2: "H2 S2", 3: "H3 S3"},
            SANS,
            LOSES_SIX,
            "T5 EX S2 S3",
            [(85, 3, None), (85, 3, None), (81, 2, None)],
            id="in a last trick that the other side wins",
        ),
        pytest.param(
            {0: f"{trumps(5, 21)} S1", 1: "SK", 2: "EX", 3: "S2"},
            SANS,
            "",
            "S1 SK EX S2",
            [(85, 3, None), (81, 2, None), (81, 2, None)],
            id="in a last trick that its own side wins",
        ),
        pytest.param(
            {0: trumps(4, 21), 1: "EX", 2: "S2", 3: "S3"},
            SANS,
            "",
            "T4 EX S2 S3",
            [(91, 3, ATTACK), (91, 3, ATTACK), (87, 2, ATTACK)],
            id="in the last trick of the other side's slam",
        ),
        pytest.param(
            {0: trumps(4, 21), 1: "S2", 2: "EX", 3: "S3"},
            SEAT_1_TAKES,
            "",
            "T4 S2 EX S3",
            [(3, 0, DEFENCE)] * 3,
            id="in the last trick of its own side's slam, not led",
        ),
        pytest.param(
            {0: trumps(4, 21), 1: "EX"},
            SANS,
            "T21, EX",
            "",
            [(87, 2, ATTACK)] * 3,
            id="played early by a defence that wins nothing",
        ),
        pytest.param(
            {0: trumps(4, 21), 1: "EX"},
            SEAT_1_TAKES,
            "T21, EX",
            "",
            [(7, 1, DEFENCE)] * 3,
            id="played early by a taker who wins nothing",
        ),
    ],
)
def test_what_becomes_of_the_excuse(held, bids, opening, ending, counts, rule):
    state = position(held, LOW_DOG, f"{bids}, no-slam, {opening}", last_excuse=rule)
    tally = run_out(state, ending).tally
    expected = counts[["changes-sides", "to-winner", "never-lost"].index(rule)]
    assert (tally.points, tally.oudlers, tally.slam) == expected


@pytest.mark.parametrize(
    ("contract", "count"), [("garde-sans", (91, 3)), ("garde-contre", (84, 2))]
)
def test_an_excuse_in_an_unseen_dog_goes_with_the_dog(contract, count):
    moves = f"{contract}, pass, pass, pass, no-slam"
    tally = run_out(position({0: trumps(4, 21)}, "EX D1 D2 D3 D4 D5", moves)).tally
    assert (tally.points, tally.oudlers) == count


# Slams and the petit au bout (pages 6, 7 and 9)


def test_the_partner_may_finish_a_slam_with_the_excuse():
    held = {0: f"{trumps(9, 21)} H1 C1", 1: "S1 S2", 2: "HK EX", 3: "S3 SK", 4: "S4 S5"}
    state = position(held, moves=f"{SANS}, pass, call HK, slam", players=5)
    state = run_out(state, "H1 S1 HK S3 S4, EX SK S5 C1 S2")
    value = (25 + 55) * 4 + 400
    assert state.scores == (2 * value, -value, value, -value, -value)


@pytest.mark.parametrize(
    ("last_but_one", "last", "options", "side"),
    [
        pytest.param("T5", "T1", {}, ATTACK, id="in the last trick"),
        pytest.param("T1", "EX", {}, ATTACK, id="just before a winning Excuse"),
        pytest.param("T1", "T5", {}, None, id="one trick early in any other slam"),
        pytest.param(
            "T1", "EX", {"last_excuse": "never-lost"}, None, id="before an Excuse that loses"
        ),
    ],
)
def test_petit_au_bout(last_but_one, last, options, side):
    held = {0: f"{trumps(6, 21)} {last_but_one} {last}", 1: "S1 S4", 2: "S2 S5", 3: "S3 S6"}
    state = position(held, "" if last == "EX" else "EX", f"{SANS}, no-slam", **options)
    assert run_out(state, f"{last_but_one} S1 S2 S3, {last} S4 S5 S6").tally.petit_au_bout == side


def test_the_petit_two_tricks_before_a_winning_excuse_is_not_au_bout():
    held = {0: "S1 S4 S7", 1: f"{trumps(7, 21)} T1 T6 EX", 2: "S2 S5 S8", 3: "S3 S6 S9"}
    state = position(held, "T2 T3 T4 T5 D1 D2", "pass, garde-sans, pass, pass, slam")
    tally = run_out(state, "T1 S2 S3 S1, T6 S5 S6 S4, EX S8 S9 S7").tally
    assert (tally.slam, tally.petit_au_bout) == (ATTACK, None)


def test_the_defence_wins_the_last_trick_with_the_petit():
    held = {0: "H1", 1: f"T1 {trumps(5, 21)}", 2: "S2", 3: "S3"}
    state = position(held, "EX T2 T3 T4 D1 D2", f"{SANS}, no-slam")
    assert run_out(state, "T1 S2 S3 H1").tally.petit_au_bout == DEFENCE


def test_the_third_player_follows_the_suit_led_and_not_the_last_card():
    held = {0: "H1", 1: f"{trumps(4, 21)}", 2: "H2 T2"}
    state = position(held, moves=f"{SANS}, no-slam, H1, T21")
    assert {card[0] for card in legal(state) - {"EX"} if " " not in card} == {"H"}


@pytest.mark.parametrize(
    ("options", "moves", "leader"),
    [
        pytest.param({}, "no-slam", 0, id="the seat after the dealer"),
        pytest.param({}, "slam", 1, id="a taker who announces a slam"),
        pytest.param({"first_lead": "taker"}, "no-slam", 1, id="house rule: the taker"),
        pytest.param({"slams": "none"}, "", 0, id="house rule: nobody is asked about a slam"),
    ],
)
def test_who_leads(options, moves, leader):
    state = position(moves=f"{SEAT_1_TAKES}, {moves}", **options)
    assert state.turn == leader
    assert legal(state) >= set(map(str, state.deal.hands[leader]))


@pytest.mark.parametrize(
    ("points", "oudlers", "slam", "announced", "options", "value"),
    [
        pytest.param(91, 3, ATTACK, True, {}, 160 + 400, id="announced and made"),
        pytest.param(91, 3, ATTACK, False, {}, 160 + 200, id="made unannounced"),
        pytest.param(41, 2, None, True, {}, 50 - 200, id="announced and missed"),
        pytest.param(3, 0, DEFENCE, True, {}, -156 - 400, id="announced and suffered"),
        pytest.param(91, 3, ATTACK, False, {"slams": "none"}, 160, id="house rule: no bonus"),
        pytest.param(3, 0, DEFENCE, False, {"slams": "none"}, -156, id="house rule: no penalty"),
    ],
)
def test_slams_in_a_garde(points, oudlers, slam, announced, options, value):
    score = scored("garde", points, oudlers, options, slam=slam, slam_announced=announced)
    assert (score.value, score.made) == (value, points > 3)


# Scoring (pages 8, 9, 11 and 12)


@pytest.mark.parametrize(("players", "shares"), [(3, (2, -1, -1)), (5, (4, -1, -1, -1, -1))])
@pytest.mark.parametrize(
    ("points", "oudlers", "value"),
    [(40.5, 2, -26), (41, 2, 25), (41.5, 2, 26), (35.5, 3, -26), (55.5, 0, -26), (52.5, 1, 27)],
)
def test_an_odd_half_point_goes_to_the_winners(points, oudlers, value, players, shares):
    score = scored("petite", points, oudlers, {"players": players})
    assert (score.made, score.scores) == (value > 0, tuple(share * value for share in shares))


FLAT = {"contracts": WITH_POUSSE, "multipliers": [1] * 5, "bases": [20, 40, 80, 160, 320]}


@pytest.mark.parametrize(
    ("options", "contract", "points", "items", "value"),
    [
        # Two oudlers throughout, so the margin is counted from 41.
        ({"contracts": WITH_POUSSE}, "pousse", 46, {}, 30 * 2),
        ({"contracts": WITH_POUSSE}, "garde", 46, {}, 30 * 4),
        ({"contracts": WITH_POUSSE}, "garde-contre", 46, {}, 30 * 12),
        ({"contracts": WITH_POUSSE[2:]}, "garde", 46, {}, 30 * 2),
        ({"multipliers": [1, 2, 4, 5]}, "garde-contre", 46, {"petit_au_bout": ATTACK}, 40 * 5),
        (FLAT, "garde", 46, {}, 80 + 5),
        (FLAT, "garde-sans", 36, {}, -160 - 5),
        ({"bases": [20, 40, 80, 160]}, "garde-sans", 46, {}, 80 + 5 * 4),
        ({"petit_au_bout": "flat"}, "garde-sans", 46, {"petit_au_bout": DEFENCE}, 120 - 10),
        ({"handful_values": [10, 20, 40]}, "garde", 46, {"handfuls": (DOUBLE,)}, 60 + 20),
        ({"handful_values": [20, 40, 60]}, "garde", 36, {"handfuls": (TRIPLE,)}, -60 - 60),
        ({"rounding": "margin-nearest-5"}, "garde", 43, {}, 25 * 2),
        ({"rounding": "margin-nearest-5"}, "garde", 44, {}, 30 * 2),
        ({"rounding": "margin-nearest-10"}, "garde", 46, {}, 35 * 2),
        ({"rounding": "margin-nearest-10"}, "garde", 36, {}, -35 * 2),
        ({"rounding": "margin-nearest-10"}, "garde", 40, {}, -25 * 2),
        ({"rounding": "margin-up-10"}, "garde", 41, {}, 25 * 2),
        ({"rounding": "margin-up-10"}, "garde", 42, {}, 35 * 2),
        ({"rounding": "margin-up-5"}, "garde", 40, {}, -30 * 2),
        ({"rounding": "value-nearest-5"}, "petite", 43, {}, 25),
        ({"rounding": "value-nearest-10"}, "petite", 41, {}, 30),
        ({"rounding": "value-nearest-10"}, "petite", 31, {}, -40),
        ({"rounding": "value-up-5"}, "petite", 40, {}, -30),
        ({"rounding": "value-up-10"}, "garde", 42, {"handfuls": (SIMPLE,)}, 80),
    ],
)
def test_house_scoring(options, contract, points, items, value):
    score = scored(contract, points, 2, options, **items)
    assert score.scores == (3 * value, -value, -value, -value)


@pytest.mark.parametrize(
    ("points", "partner", "scores"),
    [
        pytest.param(42, 2, (39, -26, 39, -26, -26), id="an even value"),
        pytest.param(41, 2, (38, -25, 37, -25, -25), id="the taker gains the odd point"),
        pytest.param(39, 2, (-41, 27, -40, 27, 27), id="the taker loses the odd point"),
        pytest.param(41, None, (100, -25, -25, -25, -25), id="a lone taker shares nothing"),
    ],
)
def test_an_equal_split(points, partner, scores):
    options = {"players": 5, "split": "equal"}
    assert scored("petite", points, 2, options, partner=partner).scores == scores
