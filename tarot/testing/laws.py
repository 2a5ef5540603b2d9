"""The laws of rules, dealing, moves, storage and views, and how a breach is reported."""

import contextlib
import json
import pickle
from collections.abc import Iterator
from random import Random

import attrs

from tarot import records
from tarot._engine import adapter
from tarot.errors import IllegalMoveError, TarotError
from tarot.game import State, Variant, View


class BrokenLawError(TarotError, AssertionError):
    """A variant does not behave as every variant must."""

    def __init__(self, law: str, detail: str, where: str = "") -> None:
        super().__init__(law, detail, where)
        self.law = law
        """The law's name, as the manual lists it."""
        self.detail = detail
        """What was seen."""
        self.where = where
        """The deal and the moves that lead there."""

    def __str__(self) -> str:
        place = f"\nTo reproduce: {self.where}" if self.where else ""
        return f"the law {self.law!r} is broken: {self.detail}{place}"


class _UnmetError(Exception):
    pass


@contextlib.contextmanager
def law(name: str) -> Iterator[None]:
    """Report whatever goes wrong in a block, a crash included, as a breach of this law."""
    try:
        yield
    except BrokenLawError:
        raise
    except _UnmetError as error:
        raise BrokenLawError(name, str(error)) from None
    except Exception as error:
        raise BrokenLawError(name, f"{type(error).__name__}: {error}") from error


def require(condition: object, otherwise: str) -> None:
    """Assert, in a way that ``python -O`` does not switch off."""
    if not condition:
        raise _UnmetError(otherwise)


def require_value(thing: object, what: str) -> None:
    """Require that *thing* is frozen, and equal to its own pickle."""
    copy = pickle.loads(pickle.dumps(thing))
    require(copy == thing, f"{what} is not equal to its pickled copy")
    require(hash(copy) == hash(thing), f"{what} does not hash as its pickled copy does")
    kind = type(thing)
    for name in list(
        attrs.fields_dict(kind) if attrs.has(kind) else getattr(thing, "__dict__", ())
    ):
        try:
            setattr(copy, name, getattr(copy, name))
        except AttributeError:
            continue
        require(False, f"{what} is not frozen: {name} can be set")


def who(seat: int | None) -> str:
    """Return how a message names the owner of a view."""
    return "a spectator" if seat is None else f"seat {seat}"


_FOREIGN_MOVES: tuple[object, ...] = (None, "no such move", 0.5, (), [], object())


def check_rules(rules: Variant) -> None:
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


def check_dealing(rules: Variant, seed: str, dealer: int) -> State:
    """Check that chance is all in the deal, and return the first state."""
    with law("chance"):
        state = rules.deal(seed=seed, dealer=dealer)
        require(isinstance(state, State), "its state lacks members of tarot.State")
        require(state == rules.deal(seed=seed, dealer=dealer), "one seed gives two deals")
        others = (rules.deal(seed=f"{seed}+{n}", dealer=dealer) for n in range(20))
        require(any(other.deal != state.deal for other in others), "the seed is ignored")
        pair = [rules.deal(rng=Random(seed), dealer=dealer) for _ in range(2)]
        require(pair[0] == pair[1], "equal generators give two deals")
        require(state.deal.dealer == dealer, "the dealer is ignored")
        require(rules.start(state.deal) == state, "adapter.start(state.deal) is another state")
        require(state.rules == rules and state.history == (), "it does not start afresh")
    return state


def check_turn(state: State) -> None:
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


def check_move(state: State, move: object) -> State:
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


def check_acceptance(state: State) -> None:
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


def check_storage(state: State) -> None:
    """Check that a state comes back whole from a pickle and from a record."""
    with law("immutable"):
        require_value(state, "the state")
    with law("records"):
        for write in (records.to_json, records.to_text):
            copy = records.parse(write(state), variant=state.rules).replay()
            require(copy == state, f"{write.__name__} does not replay to the same state")
            require(_snapshot(copy) == _snapshot(state), "equal states play differently")


def _snapshot(state: State) -> tuple[object, ...]:
    return state.turn, state.legal_moves(), state.history, state.scores, state.void


def check_view(state: State, seat: int | None) -> None:
    """Check that a view agrees with its state, and survives JSON and pickling."""
    with law("view"):
        view = state.view(seat)
        require(isinstance(view, View), "its view lacks members of tarot.View")
        require(
            (view.rules, view.seat, view.turn, view.scores)
            == (state.rules, seat, state.turn, state.scores),
            f"the view of {who(seat)} disagrees with the state",
        )
        own_moves = state.legal_moves() if seat == state.turn else ()
        require(view.legal_moves() == own_moves, f"{who(seat)} is given the wrong legal moves")
        require(view == state.view(seat), "one state gives two views")
        require_value(view, "the view")
        data = json.loads(json.dumps(view.to_data(), allow_nan=False))
        require(state.rules.view_from_data(data) == view, "it does not read back from its data")


def check_sample(state: State, seat: int | None, rng: Random) -> None:
    """Check that a sample fits the view and is a real game."""
    with law("sampling"):
        view, seed = state.view(seat), rng.random()
        sample = view.sample(Random(seed))
        require(sample.view(seat) == view, f"{who(seat)} can tell a sample from the real state")
        require(sample == view.sample(Random(seed)), "equal generators give two samples")
        replayed = adapter.start(state.rules, sample.deal, adapter.carry_in(sample))
        for mover, move in sample.history:
            require(replayed.turn == mover, "a sample's history is out of turn")
            replayed = replayed.play(move)
        require(replayed == sample, "a sample's history does not lead to it")
        others = sum(len(hand) for n, hand in enumerate(state.deal.hands) if n != seat)
        if not state.history and others > 5 and state.turn is not None:
            deals = {view.sample(rng).deal for _ in range(8)}
            require(len(deals) > 1, "every sample has the same cards")
