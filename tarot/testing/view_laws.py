"""The laws of views: they tell all that they should, and nothing more."""

import gc
import json
import pickle
import re
import types
from collections.abc import Iterable
from enum import Enum
from random import Random
from typing import Any

from tarot._engine.carry import carry_in, start
from tarot.cards import Card, CardSet
from tarot.errors import IllegalMoveError, TarotError
from tarot.game import Deal, State, View
from tarot.testing.laws import law, require, require_value
from tarot.tricks import Call

_SWAPS = 6


def check_view(state: State[Any], seat: int | None) -> None:
    """Check that a view agrees with its state, and survives JSON and pickling."""
    with law("view"):
        view = state.view(seat)
        require(isinstance(view, View), "its view lacks members of tarot.View")
        require(
            (view.rules, view.seat, view.turn, view.scores)
            == (state.rules, seat, state.turn, state.scores),
            f"the view of {_who(seat)} disagrees with the state",
        )
        own_moves = state.legal_moves() if seat == state.turn else ()
        require(view.legal_moves() == own_moves, f"{_who(seat)} is given the wrong legal moves")
        require(view == state.view(seat), "one state gives two views")
        require_value(view, "the view")
        data = json.loads(json.dumps(view.to_data(), allow_nan=False))
        require(state.rules.view_from_data(data) == view, "it does not read back from its data")
    with law("secrecy"):
        holds = any(isinstance(item, (Deal, type(state))) for item in _contents(view))
        require(not holds, "the view holds a state or a deal")


def check_secrecy(state: State[Any], seat: int | None, rng: Random) -> None:
    """Swap two unseen cards in the deal, replay, and demand an equal view."""
    with law("secrecy"):
        view = state.view(seat)
        unseen = list(_unseen(state, seat))
        # A card that a move names while it stays unseen, as a call does, is the likeliest to leak.
        named = list(_named(str(move) for _, move in state.history) & CardSet(unseen))
        for attempt in range(_SWAPS if len(unseen) > 1 else 0):
            one = rng.choice(named if named and attempt % 2 else unseen)
            other = rng.choice([card for card in unseen if card is not one])
            twin = _swapped(state, view, one, other)
            if twin is not None:
                seen = twin.view(seat)
                require(
                    seen == view
                    and seen.to_data() == view.to_data()
                    and _told(seen) == _told(view),
                    f"{_who(seat)} can tell when {one} and {other} change places",
                )


def check_sample(state: State[Any], seat: int | None, rng: Random) -> None:
    """Check that a sample fits the view and is a real game."""
    with law("sampling"):
        view, seed = state.view(seat), rng.random()
        sample = view.sample(Random(seed))
        require(sample.view(seat) == view, f"{_who(seat)} can tell a sample from the real state")
        require(sample == view.sample(Random(seed)), "equal generators give two samples")
        replayed = start(state.rules, sample.deal, carry_in(sample))
        for mover, move in sample.history:
            require(replayed.turn == mover, "a sample's history is out of turn")
            replayed = replayed.play(move)
        require(replayed == sample, "a sample's history does not lead to it")
        if not state.history and len(_unseen(state, seat)) > 10 and state.rules.players > 1:
            deals = {view.sample(rng).deal for _ in range(8)}
            require(len(deals) > 1, "every sample has the same cards")


def _who(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def _told(view: View[Any]) -> tuple[str, set[object]]:
    """Return what a view could give away beside its data: its repr, and the cards in its pickle."""
    kept = _contents(pickle.loads(pickle.dumps(view)))
    cards: set[object] = {item for item in kept if isinstance(item, Card | CardSet)}
    return re.sub(r"0x[0-9a-fA-F]+", "", repr(view)), cards


def _unseen(state: State[Any], seat: int | None) -> CardSet:
    """Ask the state; failing that, take what no move has named in other hands and the stock."""
    if hasattr(state, "unseen"):
        return CardSet(state.unseen(seat))
    view, stock = state.view(seat), CardSet(state.deal.stock)
    cards = CardSet(c for n, hand in enumerate(state.deal.hands) if n != seat for c in hand)
    # A game may turn up or draw from its stock, but not show all of it before the first move.
    shown = stock & _named([json.dumps(view.to_data())])
    cards |= stock if shown == stock and not state.history else stock - shown
    return cards - _named(str(move) for _, move in state.history) - view.hand


def _named(texts: Iterable[str]) -> CardSet:
    words = set(re.findall(r"\w+", " ".join(texts)))
    return CardSet(card for card in Card if str(card) in words)


def _swapped(state: State[Any], view: View[Any], one: Card, other: Card) -> State[Any] | None:
    """Replay with two cards exchanged; None if that makes a game that anyone could tell apart."""
    swap = {one: other, other: one}
    codes = {str(card): str(twin) for card, twin in swap.items()}
    deal = Deal(
        hands=[CardSet(swap.get(card, card) for card in hand) for hand in state.deal.hands],
        stock=[swap.get(card, card) for card in state.deal.stock],
        dealer=state.deal.dealer,
    )
    twin = start(state.rules, deal, carry_in(state))
    for mover, move in state.history:
        if twin.turn != mover:
            return None
        try:
            twin = twin.play(move)
        except IllegalMoveError:
            if isinstance(move, Call) and (mover, move) in getattr(view, "history", ()):
                return None  # It was called aloud, and could not have been.
            # A card laid face down has changed places too.
            text = re.sub(r"\w+", lambda word: codes.get(word[0], word[0]), str(move))
            try:
                twin = twin.play(state.rules.parse_move(text))
            except TarotError:
                return None
            if (mover, move) not in getattr(view, "history", state.history) and _shown(twin, view):
                return None  # The other card is one that must be laid face up.
    return twin if (twin.turn, twin.scores) == (state.turn, state.scores) else None


def _shown(state: State[Any], view: View[Any]) -> bool:
    """Say whether the seat of *view* has seen the last move of *state*."""
    return state.history[-1] in getattr(state.view(view.seat), "history", ())


def _contents(root: object) -> list[object]:
    """Return every object that *root* keeps, short of classes and modules."""
    found: dict[int, object] = {}
    waiting = [root]
    while waiting:
        item = waiting.pop()
        if id(item) in found or isinstance(item, type | types.ModuleType):
            continue
        found[id(item)] = item
        if isinstance(item, types.FunctionType):
            waiting.extend((*(item.__closure__ or ()), item.__defaults__))
        elif not isinstance(item, Enum):
            waiting.extend(gc.get_referents(item))
    return list(found.values())
