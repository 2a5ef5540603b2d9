"""Many seeded deals of every variant, under the invariants: ``nox -s soak``.

Each line ends in a digest of all its deals, which must be the same on every build and Python.
"""

import hashlib
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import rigged
import strategies

import tarot
from tarot import Card, CardSet, chance, records, variants
from tarot.games import french

DEALS = {"french-3": 250_000, "french-4": 500_000, "french-5": 250_000}
OTHER_DEALS = 20_000
BATCH = 500
CLOSELY_EVERY = 100
NOT_ZERO_SUM = ("tarto", "slovenian", "ottocento")


def seeded_game(rules, seed):
    """Return the last state of a game that depends on the seed alone, and on no generator."""
    draws = hashlib.shake_128(chance.derive(seed).encode()).digest(1000)
    state = rules.deal(seed=seed, dealer=draws[-1] % rules.players)
    # Even odds nearly always end an auction in its highest bid, so most games favour early moves.
    timidity = (0, 128, 208, 240)[draws[-2] % 4]
    for draw, timid in zip(draws[::2], draws[1::2], strict=True):
        if not (moves := state.legal_moves()):
            assert state.turn is None, "a dead end"
            return state
        assert 0 <= state.turn < rules.players
        if type(moves[0]) is not Card and len(state.history) < 12 and timid < timidity:
            moves = moves[:2]
        state = state.play(moves[draw % len(moves)])
    raise AssertionError("no end")


def check(state, history, scores):
    rules = state.rules
    assert len(scores) == rules.players
    assert not (state.void and any(scores))
    assert sum(scores) == 0 or rules.name.startswith(NOT_ZERO_SUM)
    played = [move for _, move in history if type(move) is Card]
    left = [card for hand in state.hands for card in hand]
    assert len(CardSet(played + left)) == len(played) + len(left), "a card is in two places"
    assert len(played) % rules.players == 0
    if isinstance(state, french.State) and not state.void:
        assert len(played) == 78 - rules.dog_size
        assert CardSet(played).isdisjoint(state.discard)


def check_closely(state, rng):
    for write in (records.to_json, records.to_text):
        assert records.parse(write(state)).replay() == state
    moment = state.rules.start(state.deal)
    for _, move in state.history[: rng.randint(0, len(state.history))]:
        moment = moment.play(move)
    view = moment.view(rng.randrange(state.rules.players))
    assert view.sample(rng).view(view.seat) == view
    if isinstance(state, french.State):
        assert tuple(strategies.referee_of(state).scores) == state.scores


def batch(name, first, count):
    """Play and check some deals. Return how they ended, and a digest of them."""
    rules, rng = variants.get(name), random.Random(first)
    if isinstance(rules, french.Rules) and first // BATCH % 2:
        rules = strategies.configured(**rigged.house_rules(rng, rules.players))
    results, digest = Counter(), hashlib.sha256()
    for number in range(first, first + count):
        try:
            state = seeded_game(rules, f"soak/{number}")
            history, scores = state.history, state.scores
            check(state, history, scores)
            if number % CLOSELY_EVERY == 0:
                check_closely(state, rng)
        except Exception as error:
            error.add_note(f"In seeded_game({rules!r}, 'soak/{number}')")
            raise
        results["void" if state.void else "played"] += 1
        digest.update(f"{' '.join([str(move) for _, move in history])} {scores}".encode())
    return results, digest.digest()


def main(share="1"):
    print("compiled" if tarot.COMPILED else "pure", "build, Python", sys.version.split()[0])
    with ProcessPoolExecutor() as pool:
        for name in variants.names():
            deals = round(DEALS.get(name, OTHER_DEALS) * float(share))
            firsts = range(0, deals, BATCH)
            jobs = [pool.submit(batch, name, first, min(BATCH, deals - first)) for first in firsts]
            results, digests = zip(*(job.result() for job in jobs), strict=True)
            void = sum(results, Counter())["void"]
            digest = hashlib.sha256(b"".join(digests)).hexdigest()[:16]
            print(f"{name:12} {deals:9,} deals, {void:7,} void  {digest}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
