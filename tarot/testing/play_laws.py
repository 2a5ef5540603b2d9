"""The laws of rules, dealing, moves and storage."""

from random import Random
from typing import Any

from tarot import records
from tarot.errors import IllegalMoveError, TarotError
from tarot.game import State, Variant
from tarot.testing.laws import law, require, require_value

_FOREIGN_MOVES: tuple[object, ...] = (None, "no such move", 0.5, (), [], object())


def check_rules(rules: Variant[Any]) -> None:
    """Check what does not depend on a deal."""
    with law("rules"):
        require(isinstance(rules, Variant), "it lacks members of tarot.Variant")
        require(isinstance(rules.name, str) and rules.name, "its name is not text")
        require(type(rules.players) is int and rules.players > 0, "players is not a count")
        require_value(rules, "the variant")
    with law("move-text"):
        moves = rules.all_moves()
        require(isinstance(moves, tuple) and moves, "all_moves() is not a tuple of moves")
        require(moves == rules.all_moves(), "all_moves() changes from call to call")
        require(len(set(moves)) == len(moves), "all_moves() has a move twice")
        for move in moves:
            require(rules.parse_move(str(move)) == move, f"{move} does not read back from its text")
        try:
            rules.parse_move("no such move")
        except TarotError:
            return
        require(False, "parse_move accepts nonsense")


def check_dealing(rules: Variant[Any], seed: str, dealer: int) -> State[Any]:
    """Check that chance is all in the deal, and return the first state."""
    with law("chance"):
        state = rules.deal(seed=seed, dealer=dealer)
        require(isinstance(state, State), "its state lacks members of tarot.State")
        require(state == rules.deal(seed=seed, dealer=dealer), "one seed gives two deals")
        others = (rules.deal(seed=f"{seed}+{n}", dealer=dealer) for n in range(20))
        require(any(other.deal != state.deal for other in others), "the seed is ignored")
        twins = [rules.deal(rng=Random(seed), dealer=dealer) for _ in range(2)]
        require(twins[0] == twins[1], "equal generators give two deals")
        require(state.deal.dealer == dealer, "the dealer is ignored")
        require(rules.start(state.deal) == state, "start(state.deal) is another state")
        require(state.rules == rules and state.history == (), "it does not start afresh")
    return state


def check_turn(state: State[Any]) -> None:
    """Check that the turn, the moves and the scores agree on whether the game is over."""
    with law("turn"):
        moves, scores, players = state.legal_moves(), state.scores, state.rules.players
        require(isinstance(moves, tuple), "legal_moves() is not a tuple")
        if state.turn is not None:
            require(state.turn in range(players), f"the turn is {state.turn!r}, not a seat")
            require(moves, "a dead end: a seat is to move, and has no move")
            require(scores is None and not state.void, "there is a result before the end")
        else:
            require(not moves, "there are legal moves after the end")
            require(
                isinstance(scores, tuple) and [type(score) for score in scores] == [int] * players,
                f"the scores at the end are {scores!r}, not an integer for each seat",
            )
            require(not (state.void and any(scores or ())), "a void deal has scores")
    with law("legal-moves"):
        listed = set(moves)
        require(len(listed) == len(moves), "a move is listed twice")
        require(listed.issubset(state.rules.all_moves()), "a legal move is not in all_moves()")
        require(moves == state.legal_moves(), "the order changes from call to call")


def check_move(state: State[Any], move: object) -> State[Any]:
    """Play a legal *move*, checking that the old state stays as it was."""
    before = _snapshot(state)
    with law("legal-moves"):
        after = state.play(move)
    with law("immutable"):
        require(_snapshot(state) == before, f"playing {move} changed the old state")
        require(after == state.play(move), f"playing {move} twice gives two states")
        require(after != state, f"the states before and after {move} are equal")
        require(
            after.history == (*state.history, (state.turn, move)),
            f"the history does not gain {move} and its seat",
        )
        require((after.rules, after.deal) == (state.rules, state.deal), "the deal has changed")
    return after


def check_acceptance(state: State[Any]) -> None:
    """Check that the listed moves are accepted, and no others."""
    before = _snapshot(state)
    with law("legal-moves"):
        listed = set(state.legal_moves())
        for move in state.rules.all_moves():
            try:
                state.play(move)
            except IllegalMoveError as error:
                require(move not in listed, f"{move} is listed but refused")
                require(isinstance(error.reason, str) and error.reason, "a refusal has no reason")
            else:
                require(move in listed, f"{move} is accepted but not listed")
        for foreign in _FOREIGN_MOVES:
            try:
                state.play(foreign)
            except TarotError:
                continue
            require(False, f"{foreign!r} is accepted as a move")
    with law("immutable"):
        require(_snapshot(state) == before, "a refused move changed the state")


def check_storage(state: State[Any]) -> None:
    """Check that a state comes back whole from a pickle and from a record."""
    with law("immutable"):
        require_value(state, "the state")
    with law("records"):
        for write in (records.to_json, records.to_text):
            copy = records.parse(write(state), variant=state.rules).replay()
            require(copy == state, f"{write.__name__} does not replay to the same state")
            require(_snapshot(copy) == _snapshot(state), "equal states play differently")


def _snapshot(state: State[Any]) -> tuple[object, ...]:
    return state.turn, state.legal_moves(), state.history, state.scores, state.void
