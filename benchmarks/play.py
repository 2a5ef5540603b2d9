"""Speed and size of our states, beside OpenSpiel's tarok."""

import gc
import random
import statistics
import subprocess
import sys
import tracemalloc
from typing import Any

import pyspiel
from measure import Round, compare

from tarot.games import french, slovenian
from tarot.tricks import Phase

# Ordinary contracts, played to the last trick.
ORDINARY_CONTRACTS = (pyspiel.TarokContract.THREE, pyspiel.TarokContract.TWO)
MOVES_A_ROUND = 36_000


def french_openings(players: int, count: int, rng: random.Random) -> list[french.State]:
    """Return positions before the first card, reached by random legal moves."""
    openings: list[french.State] = []
    while len(openings) < count:
        state = french.Rules(players=players).deal(rng=rng)
        while state.phase not in (french.Phase.PLAY, french.Phase.OVER):
            state = state.play(rng.choice(state.legal_moves()))
        if not state.void:
            openings.append(state)
    return openings


def slovenian_openings(players: int, count: int, rng: random.Random) -> list[slovenian.State]:
    """Return such positions in OpenSpiel's contracts below, with all our announcements allowed."""
    openings: list[slovenian.State] = []
    while len(openings) < count:
        state = slovenian.Rules(players=players).deal(rng=rng)
        while state.phase not in (Phase.PLAY, Phase.OVER):
            moves = state.legal_moves()
            state = state.play(rng.choice(moves[:2] if state.phase is Phase.AUCTION else moves))
        if state.contract in (slovenian.Contract.TRI, slovenian.Contract.DVA):
            openings.append(state)
    return openings


def tarok_openings(count: int, rng: random.Random, players: int = 4) -> list[Any]:
    game = pyspiel.load_game("tarok", {"players": players, "rng_seed": 1})
    openings: list[Any] = []
    while len(openings) < count:
        state = game.new_initial_state()
        while state.current_game_phase() != pyspiel.TarokGamePhase.TRICKS_PLAYING:
            actions = state.legal_actions()
            if state.current_game_phase() == pyspiel.TarokGamePhase.BIDDING:
                actions = actions[:2]
            state.apply_action(rng.choice(actions))
        if state.selected_contract() in ORDINARY_CONTRACTS:
            openings.append(state)
    return openings


# The next two loops are the same but for the names of the methods.
def our_playouts(openings: list[Any], rng: random.Random) -> Round:
    def run() -> int:
        played, draw = 0, rng.random
        for state in openings:
            while moves := state.legal_moves():
                state = state.play(moves[int(draw() * len(moves))])
                played += 1
        return played

    return run


def child_playouts(openings: list[Any], rng: random.Random) -> Round:
    def run() -> int:
        played, draw = 0, rng.random
        for state in openings:
            while moves := state.legal_actions():
                state = state.child(moves[int(draw() * len(moves))])
                played += 1
        return played

    return run


def bytes_a_state(rng: random.Random) -> float:
    """Return what each further state costs when every state of many deals is kept."""
    openings = french_openings(4, 300, rng)
    kept: list[french.State | None] = [None] * 100 * len(openings)
    # The first pass chooses the moves and fills the caches, which belong to no one state.
    games = []
    for state in openings:
        start, moves = state, []
        while legal := state.legal_moves():
            moves.append(rng.choice(legal))
            state = state.play(moves[-1])
        games.append((start, moves))
    gc.collect()
    tracemalloc.start()
    count = 0
    for state, moves in games:
        for move in moves:
            kept[count] = state = state.play(move)
            count += 1
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / count


def seconds_to_run(code: str) -> float:
    timed = f"import time; start = time.perf_counter(); {code}; print(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-I", "-c", timed], text=True))


def start_up() -> str:
    first_move = "from tarot import variants; variants.get('french-4').deal(seed=7).legal_moves()"
    pairs = [(seconds_to_run(first_move), seconds_to_run("import attrs")) for _ in range(21)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    return f"{ratio:.2f}x import attrs ({ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms)"


def main() -> None:
    rng = random.Random(1)
    child = child_playouts(tarok_openings(MOVES_A_ROUND // 48, rng), rng)
    for players in (4, 3, 5):
        ours = our_playouts(french_openings(players, MOVES_A_ROUND // 72, rng), rng)
        print(f"legal_moves + play, {players} players: {compare(ours, child)}")
    for players in (4, 3):
        ours = our_playouts(slovenian_openings(players, MOVES_A_ROUND // 48, rng), rng)
        same = child_playouts(tarok_openings(MOVES_A_ROUND // 48, rng, players), rng)
        print(f"legal_moves + play, slovenian-{players}: {compare(ours, same)}")
    print(f"a further state: {bytes_a_state(rng):.0f} bytes")
    print(f"import to first legal_moves: {start_up()}")
