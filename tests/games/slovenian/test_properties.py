"""Laws over seeded deals, beside a second scorer that reads only the tricks and the words."""

import functools
from collections import Counter
from random import Random

import attrs
import effort
import pytest
import sampling

from tarot import Card, CardSet, Rank, bots
from tarot.games import slovenian
from tarot.games.slovenian import Bonus, Contract, Rules
from tarot.testing import check_variant
from tarot.tricks import PASS, Announce, Phase, Side

TABLES = [Rules.preset(name, players=n) for name in ("pagat", "no-announcements") for n in (3, 4)]
SKIS, MOND, PAGAT = Card.EXCUSE, Card.TRUMP_21, Card.TRUMP_1
KINGS = CardSet.parse("SK HK DK CK")
VALUES = {Rank.KING: 5, Rank.QUEEN: 4, Rank.KNIGHT: 3, Rank.JACK: 2}
every_table = pytest.mark.parametrize("rules", TABLES, ids=["3", "4", "3-bare", "4-bare"])


def play(rules, number):
    """Return every state of a deal. Each contract has its turn, and the low ones have more."""
    rng = Random(number)
    radelci = tuple(rng.randrange(3) * rules.radelci for _ in range(rules.players))
    carry = attrs.evolve(rules.first_carry, radelci=radelci)
    states = [rules.deal(seed=number, dealer=number % rules.players, carry=carry)]
    aims = [*rules.contracts, *[Contract.TRI, Contract.DVA, Contract.ENA] * 4]
    wanted, favoured = aims[number % len(aims)], rng.choice([None, *Side])
    while moves := (state := states[-1]).legal_moves():
        if state.phase is Phase.AUCTION:
            moves = [wanted] if wanted in moves and (PASS not in moves or number % 2) else moves[:1]
        elif state.phase is Phase.PLAY:
            # Keeping these two brings on the ultimos, and a one-sided deal the valats.
            moves = [card for card in moves if card not in (PAGAT, state.called)] or moves
            if favoured is not None:
                pick = max if state.side_of(state.turn) is favoured else min
                moves = [pick(moves, key=lambda card: slovenian.PACK.strength[card.value])]
        elif PASS in moves and rng.random() < 0.7:
            moves = [PASS]
        elif rng.random() < 0.9:
            moves = [move for move in moves if move != Announce(Bonus.VALAT)]
        states.append(state.play(rng.choice(moves)))
    return states


@functools.cache
def deals(rules):
    played = (play(rules, number) for number in range(240 if rules.announcements else 48))
    return [states for states in played if not states[0].void]


def count(cards):
    values = [5 if card in (SKIS, MOND, PAGAT) else VALUES.get(card.rank, 1) for card in cards]
    return sum(values) - 2 * (len(values) // 3) - (len(values) % 3 > 0)


def referee(state, seen):
    """Score a deal with an exchange from the rules, with none of the library's counting."""
    rules, tricks, taker, king = state.rules, state.tricks, state.taker, state.called
    seats, last, talon = range(rules.players), tricks[-1], CardSet(state.deal.stock)
    sign = [1 if n == taker or king in state.deal.hands[n] else -1 for n in seats]
    won = {1: set(state.discards[taker]), -1: set()}
    for trick in tricks:
        won[sign[trick.winner]] |= set(trick.cards)
    left = talon - won[1] - won[-1]
    if king in talon and any(trick.seat_of(king) == trick.winner for trick in tricks):
        won[1] |= set(left)
    elif rules.talon_bonuses and won[-1]:
        won[-1] |= set(left)

    feats = {}
    for side, cards in won.items():
        if {SKIS, MOND, PAGAT} <= cards:
            feats["trula"] = side
        if set(KINGS) <= cards:
            feats["kralji"] = side
        if all(sign[trick.winner] == side for trick in tricks):
            feats["valat"] = side
    if king in last.cards:
        feats["kralj-ultimo"] = sign[last.winner]
    if (seat := last.seat_of(PAGAT)) is not None:
        feats["pagat-ultimo"] = sign[seat] * (1 if seat == last.winner else -1)
        seen["pagat beaten by partner"] += seat != last.winner and sign[seat] == sign[last.winner]
    seen.update(feats.items())

    said, doubles = {}, Counter()
    for seat, move in state.history:
        word, _, bonus = str(move).partition(" ")
        if word == "announce":
            said[bonus] = sign[seat]
        doubles[bonus] += word.endswith("kontra")

    worth = {"trula": 10, "kralji": 10, "kralj-ultimo": 10, "pagat-ultimo": 25}
    gap = abs(count(won[1]) - 35)
    gap = 5 * round(gap / 5) if rules == Rules(players=4) else gap
    gain = (state.contract.worth + gap) * 2 ** doubles["igra"] * (1 if count(won[1]) > 35 else -1)
    if "valat" in feats or "valat" in said:
        worth, gain = {"valat": 250}, 0
    for bonus, value in worth.items():
        side, by = feats.get(bonus, 0), said.get(bonus)
        if by:
            gain += 2 * value * 2 ** doubles[bonus] * (by if side == by else -by)
        if not by or (side != by and bonus in ("trula", "kralji")):
            doubled = bonus == "valat" and rules.kontra_on_valat
            gain += value * side * 2 ** (doubles["igra"] * doubled)
    gain *= 2 if state.carry_in.radelci[taker] else 1

    scores = [gain if sign[n] == 1 else 0 for n in seats]
    losers = [trick.seat_of(MOND) for trick in tricks if {SKIS, MOND} <= set(trick.cards)]
    for seat in [taker] if MOND in left - won[1] else losers:
        scores[seat] -= 21 if rules == Rules(players=3) else 20
    return tuple(scores)


def test_a_second_scorer_agrees_on_bonuses_doubles_radelci_and_the_mond():
    seen = Counter()
    for rules in TABLES:
        for *_, state in deals(rules):
            if state.contract.exchange:
                assert state.scores == referee(state, seen), state.narrate()
    for bonus in ("trula", "kralji", "kralj-ultimo", "pagat-ultimo"):
        assert min(seen[bonus, 1], seen[bonus, -1]) > 0
    assert min(seen["valat", -1], seen["pagat beaten by partner"]) > 0


@every_table
def test_every_contract_ends_in_a_tally_that_scores_the_same_alone(rules):
    for *_, state in deals(rules):
        assert slovenian.score(state.tally, rules) == state.score
    assert {states[-1].contract for states in deals(rules)} == set(rules.contracts)


@every_table
def test_no_card_is_lost_or_counted_twice(rules):
    for *_, state in deals(rules):
        cards = [card for place in (*state.piles, *state.hands) for card in place]
        rest = slovenian.PACK.cards - CardSet(cards)
        assert len(cards) + len(rest) == 54
        assert rest <= CardSet(() if state.contract is Contract.KLOP else state.deal.stock)
        if state.tally.points is not None:
            attack = [n for n in range(rules.players) if state.side_of(n) is Side.ATTACK]
            others = slovenian.PACK.cards - CardSet(c for n in attack for c in state.piles[n])
            assert state.tally.points + count(others) == 70


@every_table
def test_legal_moves_come_in_the_order_of_the_action_space(rules):
    place = {move: number for number, move in enumerate(rules.all_moves())}
    for states in deals(rules):
        for state in states:
            numbers = [place[move] for move in state.legal_moves()]
            assert numbers == sorted(numbers)
            assert numbers or state.turn is None


@every_table
def test_nearly_every_layout_of_a_view_is_a_sample(rules):
    rng, hits = Random(0), []
    for states in deals(rules)[:60]:
        for state in rng.sample(states, 2):
            view = state.view(rng.choice([None, *range(rules.players)]))
            hits.append(sampling.fits(view, rng))
    assert sum(hits) > 0.95 * len(hits)


def test_a_view_tells_no_more_and_no_less_of_the_partner_than_its_samples():
    """Before the first card, the seats that a view suspects are just those that could have it."""
    rng = Random(0)
    talked = [s for s in deals(Rules()) if any(pledge.doubled_by for pledge in s[-1].pledges)]
    for number, states in enumerate([s for s in talked if s[-1].called][:16]):
        state = next(state for state in states if state.phase is Phase.PLAY)
        view = state.view(number % 4)
        assert state.partner in view.suspects
        worlds = (view.sample(rng) for _ in range(10 * len(view.suspects)))
        assert {world.partner for world in worlds} == set(view.suspects)


@pytest.mark.parametrize("players", [3, 4])
def test_a_table_without_announcements_keeps_the_laws_of_every_variant(players):
    check_variant(Rules.preset("no-announcements", players=players), games=effort.size(1, 2))


def test_the_search_bot_decides_in_every_phase():
    views = {s.phase: s.view(s.turn) for states in deals(Rules())[:24] for s in states[:12]}
    for phase in set(Phase) - {Phase.OVER, Phase.SHOW, Phase.SLAM}:
        assert bots.Search(samples=1)(views[phase], Random(0)) in views[phase].legal_moves()
