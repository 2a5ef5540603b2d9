"""A conformance check for variants: ours, and those of other packages."""

import random
from typing import Any

from tarot import chance
from tarot._support.checks import check_count
from tarot.game import State, Variant
from tarot.testing import play_laws, view_laws
from tarot.testing.laws import BrokenLawError, law, require

__all__ = ["BrokenLawError", "check_variant"]

_LONGEST_GAME = 10_000


def check_variant(variant: Variant[Any], *, games: int = 8, seed: chance.Seed = 0) -> None:
    """Play seeded *games* of *variant*, and raise :class:`BrokenLawError` at the first broken law.

    Every position has the quick checks; the first, the last and some between have all of them.

    >>> from tarot import variants
    >>> check_variant(variants.get("french-3"), games=1)
    """
    check_count("games", games)
    seeds = [chance.derive(seed, number) for number in range(games)]
    global_generator = random.getstate()
    play_laws.check_rules(variant)
    for number, game_seed in enumerate(seeds):
        _check_game(variant, game_seed, dealer=number % variant.players)
    with law("chance"):
        require(random.getstate() == global_generator, "the global generator was used")


def _check_game(variant: Variant[Any], seed: str, dealer: int) -> None:
    rng = random.Random(chance.digest(seed, "check"))
    # Even odds nearly always end an auction in its highest bid, so some games favour early moves.
    timidity = rng.choice((0, 0.5, 0.8))
    played: list[object] = []
    try:
        state = play_laws.check_dealing(variant, seed, dealer)
        while True:
            with law("turn"):
                require(len(played) < _LONGEST_GAME, f"no end after {_LONGEST_GAME} moves")
            play_laws.check_turn(state)
            if not played or state.turn is None or rng.random() < 0.04 + 1 / (1 + len(played)):
                _check_closely(state, rng)
            if state.turn is None:
                return
            moves = state.legal_moves()
            move = rng.choice(moves[:2] if rng.random() < timidity else moves)
            state = play_laws.check_move(state, move)
            played.append(move)
    except BrokenLawError as error:
        moves_text = ", ".join(map(str, played)) or "no move"
        where = f"deal(seed={seed!r}, dealer={dealer}), after {moves_text}"
        raise BrokenLawError(error.law, error.detail, where) from error.__cause__


def _check_closely(state: State[Any], rng: random.Random) -> None:
    play_laws.check_acceptance(state)
    play_laws.check_storage(state)
    for seat in (*range(state.rules.players), None):
        view_laws.check_view(state, seat)
        view_laws.check_secrecy(state, seat, rng)
        view_laws.check_sample(state, seat, rng)
