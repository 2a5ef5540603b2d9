"""A conformance check for variants, built in or from other packages."""

import random
from collections.abc import Callable, Iterable

from tarot import chance
from tarot._support.checks import check_count
from tarot.cards import Card
from tarot.errors import wrong_type
from tarot.game import MoveT, State, StateT, Variant
from tarot.testing import laws
from tarot.testing.laws import BrokenLawError, law, require
from tarot.testing.secrecy import Secrecy

__all__ = ["BrokenLawError", "check_variant"]

_LONGEST_GAME = 10_000
# Extra games, played only while some hand, discard or stock has had no hidden card swapped.
_SPARE_GAMES = 40


def check_variant(
    variant: Variant[MoveT, StateT],
    *,
    games: int = 8,
    seed: chance.Seed = 0,
    shown: Callable[[StateT, int | None], Iterable[Card]] | None = None,
) -> None:
    """Play seeded *games* of *variant*, and raise :class:`BrokenLawError` at the first broken law.

    Every state gets the quick checks. The first, the last and some others get all the checks.

    *shown* takes a state and a seat, and gives the cards that the rules have let that seat see,
    beside its hand as dealt and the cards played. Write it from the rules, without using a view:
    the check then treats every other card as secret.

    >>> from tarot import variants
    >>> check_variant(variants.get("french-3"), games=1)
    """
    games = check_count("games", games)
    if shown is not None and not callable(shown):
        raise wrong_type("shown", "a function from a state and a seat to cards", shown)
    global_generator, secrecy = random.getstate(), Secrecy(shown)
    chance.derive(seed)  # A bad seed is the caller's fault, and no broken law.
    laws.check_rules(variant)
    for number in range(games + _SPARE_GAMES):
        if number >= games and not secrecy.untried:
            break
        game_seed, dealer = chance.derive(seed, number), number % variant.players
        _check_game(variant, game_seed, dealer, secrecy, closely=number < games)
    with law("secrecy"):
        require(
            not secrecy.untried,
            f"no hidden card could be swapped {'; or '.join(secrecy.untried)}. Either the views "
            "show those cards, or the rules do: if so, say which with shown=",
        )
    with law("chance"):
        require(random.getstate() == global_generator, "the global generator was used")


def _check_game(
    variant: Variant, seed: str, dealer: int, secrecy: Secrecy, *, closely: bool
) -> None:
    rng = random.Random(chance.digest(seed, "check"))
    # Uniform random moves nearly always end an auction at the highest bid. So with probability
    # `timidity`, a move is chosen among the first `few`, which are the pass and the lowest bid.
    timidity, few = rng.choice(((0, 2), (0.5, 2), (0.8, 2), (0.8, 1)))
    played: list[object] = []
    try:
        states = [laws.check_dealing(variant, seed, dealer)]
        while True:
            with law("turn"):
                require(len(played) < _LONGEST_GAME, f"no end after {_LONGEST_GAME} moves")
            laws.check_turn(state := states[-1])
            if state.turn is None:
                break
            moves = state.legal_moves()
            move = rng.choice(moves[:few] if rng.random() < timidity else moves)
            states.append(laws.check_move(state, move))
            played.append(move)
        last = len(played)
        always = (0, rng.randint(last // 2, max(last - 1, 0)), last)
        for number, state in enumerate(states):
            if number in always or (closely and rng.random() < 0.03 + 1 / (1 + number)):
                played = [move for _, move in state.history]
                for seat in (*range(variant.players), None):
                    secrecy.check(state, seat, rng, late=number >= last // 2)
                if closely:
                    _check_closely(state, rng)
    except BrokenLawError as error:
        moves_text = ", ".join(map(str, played)) or "no move"
        where = f"deal(seed={seed!r}, dealer={dealer}), after {moves_text}"
        raise BrokenLawError(error.law, error.detail, where) from error.__cause__


def _check_closely(state: State, rng: random.Random) -> None:
    laws.check_acceptance(state)
    laws.check_storage(state)
    for seat in (*range(state.rules.players), None):
        laws.check_view(state, seat)
        laws.check_sample(state, seat, rng)
