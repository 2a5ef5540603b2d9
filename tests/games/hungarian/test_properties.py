"""Laws on seeded deals, by a driver that is often timid so that it reaches every contract."""

from random import Random

import pytest

from tarot import Card, FormatError, IllegalMoveError, bots, variants
from tarot.games import hungarian
from tarot.games.hungarian import Carry, Contract
from tarot.testing.secrecy import Secrecy
from tarot.tricks import Phase, Side

RULES = variants.get("hungarian")


def course(seed):
    rng = Random(seed)
    timidity = rng.choice((0.3, 0.8, 0.9))
    states = [RULES.deal(seed=seed, dealer=seed % 4, carry=Carry(doubled=(2,) * (seed % 3)))]
    while moves := states[-1].legal_moves():
        if rng.random() < timidity:
            moves = {Phase.AUCTION: moves[:2], Phase.ANNOUNCE: moves[:1]}.get(
                states[-1].phase, moves
            )
        states.append(states[-1].play(rng.choice(moves)))
    return states


@pytest.fixture(scope="module")
def deals():
    return [course(seed) for seed in range(300)]


def test_every_deal_ends_and_sums_to_zero(deals):
    assert {sum(states[-1].scores) for states in deals} == {0}
    results = {f"{contract} {end}" for contract in Contract for end in ("made", "failed")}
    assert {states[-1].result for states in deals} >= {*results, "all passed", "harom conceded"}


def test_the_tally_is_what_a_recount_gives(deals):
    for end in (states[-1] for states in deals if states[-1].tricks):
        piles = {side: [] for side in Side}
        for seat, discard in enumerate(end.discards):
            piles[Side.ATTACK if seat == end.taker else Side.DEFENCE] += discard
        catch = None
        for trick in end.tricks:
            side = end.side_of(trick.winner)
            piles[side] += trick.cards
            if Card.EXCUSE in trick.cards and (victim := trick.seat_of(Card.TRUMP_21)) is not None:
                catch = None if end.side_of(victim) is side else side
        tally, winners = end.tally, {end.side_of(trick.winner) for trick in end.tricks}
        points = [hungarian.card_points(piles[side]) for side in Side]
        assert points == [tally.points, 94 - tally.points]
        assert (tally.xxi_catch, tally.volat) == (catch, side if len(winners) == 1 else None)
        for side, pile in piles.items():
            assert (tally.trull is side) == (set(pile) >= hungarian.HONOURS)
            assert (tally.four_kings is side) == (sum(str(card)[1] == "K" for card in pile) == 4)
        last = end.tricks[-1]
        pagat = last.seat_of(Card.TRUMP_1)
        side = None if pagat is None else end.side_of(pagat)
        expected = (side, None) if pagat == last.winner else (None, side)
        assert (tally.ultimo, tally.ultimo_lost) == expected


def test_a_view_is_right_about_what_it_knows_and_leaks_nothing(deals):
    rng = Random(0)
    for states in deals[:120]:
        state, seat = rng.choice(states), rng.choice((0, 1, 2, 3, None))
        view = state.view(seat)
        for name in "taker", "contract", "called", "pledges":
            assert getattr(view, name) == getattr(state, name)
        assert all(view.side_of(other) in (None, state.side_of(other)) for other in range(4))
        assert ("In force" in view.describe()) == bool(state.carry_in.doubled)
        Secrecy(None).check(state, seat, rng, late=False)


def test_a_sample_looks_the_same_and_is_refused_the_same_moves(deals):
    def refusals(state, moves):
        for move in moves:
            with pytest.raises(IllegalMoveError) as caught:
                state.play(move)
            yield str(caught.value)

    rng = Random(1)
    for states in deals[:150]:
        state = rng.choice(states)
        view = state.view(state.turn)
        sample = view.sample(rng)
        assert sample.view(state.turn) == view
        moves = rng.sample([m for m in RULES.all_moves() if m not in state.legal_moves()], 5)
        assert list(refusals(sample, moves)) == list(refusals(state, moves))


@pytest.mark.parametrize("text", ["tartom", "mordkontra volat", "HK"])
def test_a_view_with_an_edited_history_is_refused(at, text):
    state = at("harom, pass, pass, pass, exchange, call T20, pass, kontra jatek, pass")
    for place in 0, 3, 10, 16:
        data = state.view(2).to_data()
        data["history"][place][1] = text
        with pytest.raises(FormatError):
            RULES.view_from_data(data)


def test_the_search_bot_plays_a_deal(at):
    state, bot, rng = at("harom, pass, pass, pass"), bots.Search(samples=1), Random(0)
    while state.turn is not None:
        state = state.play(bot(state.view(state.turn), rng))
    assert sum(state.scores) == 0
