"""Claims judged by trying every legal move. ``python -m claiming DEALS [VARIANT ...]`` counts them.

It uses only the public API, and so owes nothing to the reasoning that it checks.
"""

import sys
from collections import Counter
from random import Random

from tarot import Card, CardSet, variants

TRICK_GAMES = [name for name in variants.names() if not name.startswith("tarto")]
NO_TRICKS_WANTED = {
    *("raeuber", "bettel", "piccolo", "ultimo", "misere", "varsava", "trischaken"),
    *("klop", "berač", "odprti-berač"),
}
HOARDED = CardSet.parse("EX T1 T2 T3 T21 SK HK DK CK")


def wants_tricks(state):
    return str(state.contract).removesuffix("-ouvert") not in NO_TRICKS_WANTED


def course(rules, rng, hoarding=0.5):
    """Return the states of a deal whose bids are mostly low.

    In a share of the deals, players keep the cards that bonuses turn on for as long as they can.
    """
    states, kept = [rules.deal(rng=rng)], HOARDED if rng.random() < hoarding else CardSet()
    while moves := states[-1].legal_moves():
        if type(moves[0]) is not Card and rng.random() < 0.75:
            moves = moves[:2]
        elif type(moves[-1]) is Card:
            moves = [card for card in moves if card not in kept] or moves
            if rng.random() < 0.5:
                moves = [card for card in moves if card.suit] or moves
        states.append(states[-1].play(rng.choice(moves)))
    return states


def sweeps(state, seat, known=None):
    """Say whether *seat*, seeing every hand, wins every trick whatever all the others play."""
    known = {} if known is None else known
    if state.turn is None:
        return True
    key = state.hands, state.trick, state.turn
    if key not in known:
        outcomes = (keeps_sweeping(state, move, seat, known) for move in state.legal_moves())
        known[key] = any(outcomes) if state.turn == seat else all(outcomes)
    return known[key]


def keeps_sweeping(state, move, seat, known):
    after = state.play(move)
    return (bool(after.trick) or after.tricks[-1].winner == seat) and sweeps(after, seat, known)


def lead(state, seat):
    """Return by how much the side of *seat* is ahead, for each player, at the end of a deal."""
    sides = state.sides
    ours = [n == seat or (side is not None and side is sides[seat]) for n, side in enumerate(sides)]
    share = {True: 1 / ours.count(True), False: -1 / ours.count(False)}
    return round(sum(share[own] * score for own, score in zip(ours, state.scores, strict=True)), 6)


def best_lead(state, seat, known, low=-1e9, high=1e9):
    """Return :func:`lead` after the best play of both sides, in which *seat* wins every trick."""
    if state.turn is None:
        return lead(state, seat)
    side = state.sides[state.turn]
    ours = state.turn == seat or (side is not None and side is state.sides[seat])
    for move in state.legal_moves():
        if low < high and (state.turn != seat or keeps_sweeping(state, move, seat, known)):
            value = best_lead(state.play(move), seat, known, low, high)
            low, high = (max(low, value), high) if ours else (low, min(high, value))
    return low if ours else high


def reach(rules):
    """Return the most cards in a hand for which every move can be tried quickly."""
    return {3: 4, 4: 3, 5: 3}.get(rules.players, 2)


def judge(rules, rng, most_cards, layouts, survey=0):
    """Play a deal, check each claim of up to *most_cards*, and count what was found.

    A seat that would win every trick, and is offered no claim, has a *survey* of so many layouts.
    """
    found, first = Counter(), True
    for state in course(rules, rng)[:-1]:
        seat, view = state.turn, state.view(state.turn)
        if type(state.legal_moves()[0]) is not Card or len(view.hand) > most_cards:
            continue
        if not wants_tricks(state):
            assert not view.can_claim
        elif view.can_claim:
            for world in (state, *(view.sample(rng) for _ in range(layouts))):
                assert sweeps(world, seat), world.narrate()
                assert world.view(seat).can_claim
            end = state.claim()
            assert {trick.winner for trick in end.tricks[len(state.tricks) :]} == {seat}
            if first:
                assert lead(end, seat) == best_lead(state, seat, {}), end.narrate()
            found["offered"] += len(view.hand) > 1
            first = False
        elif survey and len(view.hand) > 1 and sweeps(state, seat):
            certain = all(sweeps(view.sample(rng), seat) for _ in range(survey))
            found["missed" if certain else "uncertain"] += 1
    return found


if __name__ == "__main__":
    for name in sys.argv[2:] or TRICK_GAMES:
        rules, rng = variants.get(name), Random(name)
        counts = (judge(rules, rng, reach(rules), 8, 150) for _ in range(int(sys.argv[1])))
        print(name, dict(sum(counts, Counter())), flush=True)
