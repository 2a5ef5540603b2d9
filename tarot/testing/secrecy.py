"""The law of secrecy: cards that a seat has not seen can change places without its view changing.

The view is not asked which cards are hidden, or a view that shows everything would pass.
"""

import gc
import json
import re
import types
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from random import Random
from typing import Any, Final, TypeAlias

from tarot._engine import adapter
from tarot._engine.base import GameState
from tarot.cards import Card, CardSet
from tarot.errors import IllegalMoveError, TarotError
from tarot.events import cards_in
from tarot.game import Deal, State
from tarot.testing.laws import law, require, who
from tarot.tricks.core.table import Game
from tarot.tricks.types import Call, Discard

Shown: TypeAlias = Callable[[Any, int | None], Iterable[Card]]

_SWAPS: Final = 6
_NEVER_WALKED: Final = (type, types.ModuleType, Game)
_OPENING: Final = "before the first move"
_STOCK: Final = "in the stock"
_DISCARD: Final = "in another seat's discard"


class Secrecy:
    """Swaps hidden cards in a variant's deals, and notes where no swap has worked yet."""

    def __init__(self, shown: Shown | None) -> None:
        self._shown = shown
        self._due: dict[str, None] = {}
        self._tried: set[str] = set()

    @property
    def untried(self) -> list[str]:
        """The places that should have had a hidden card, and in which none could be swapped."""
        return [place for place in self._due if place not in self._tried]

    def check(self, state: State, seat: int | None, rng: Random, *, late: bool) -> None:
        """Swap hidden cards, replay, and demand an equal view. *late*: past half of the deal."""
        with law("secrecy"):
            view, shown = state.view(seat), self._stated(state, seat)
            require(not _has_secrets(_contents(view), state), "the view holds a state or a deal")
            hidden = _presumed_hidden(state, seat) if shown is None else _secret(state, seat, shown)
            places = _places(state, seat, shown or CardSet(), late=late)
            self._due |= dict.fromkeys(places)
            # A hidden card that a move names, such as a called card, is the likeliest to leak.
            named = _named(json.dumps(view.to_data()), *(move for _, move in state.history))
            wanted = [places[place] for place in self.untried if place in places]
            refusals = _refusals(state, state.rules.all_moves() if seat == state.turn else ())
            told = _told(state, seat)
            for swap in _swaps(hidden, [named, hidden, *wanted], rng, whole=not state.history):
                if (copy := self._replayed(state, seat, swap)) is None:
                    continue
                cards = f"{' and '.join(map(str, swap))}" if len(swap) == 2 else "the hidden cards"
                require(
                    _told(copy, seat) == told,
                    f"{who(seat)} can tell when {cards} change places",
                )
                _compare_refusals(refusals, copy, CardSet(swap), cards)
                self._tried |= {place for place, there in places.items() if there & CardSet(swap)}

    def _stated(self, state: State, seat: int | None) -> CardSet | None:
        """Return what the rules have shown to *seat*; None if the game does not say."""
        if self._shown is not None:
            return CardSet(self._shown(state, seat))
        if isinstance(state, GameState):
            return CardSet(state._shown_by_the_rules(seat))
        return None

    def _replayed(self, state: State, seat: int | None, swap: dict[Card, Card]) -> State | None:
        """Replay with cards exchanged; None if the deal then takes another course in public."""
        deal = Deal(
            hands=[CardSet(swap.get(card, card) for card in hand) for hand in state.deal.hands],
            stock=[swap.get(card, card) for card in state.deal.stock],
            dealer=state.deal.dealer,
        )
        codes = {str(card): str(other) for card, other in swap.items()}
        shown, copy = (
            self._stated(state, seat),
            adapter.start(state.rules, deal, adapter.carry_in(state)),
        )
        for mover, move in state.history:
            if copy.turn != mover:
                return None
            # A card laid face down changes places too. One that is called aloud does not.
            aloud = isinstance(move, Call) or (
                shown is None and not isinstance(move, Discard) and move in copy.legal_moves()
            )
            text = re.sub(r"\w+", lambda word: codes.get(word[0], word[0]), str(move))
            swapped = not aloud and text != str(move)
            try:
                copy = copy.play(state.rules.parse_move(text) if swapped else move)
            except TarotError:
                return None
            if swapped and shown is None and _saw_last_move(copy, seat):
                return None  # The other card is one that must be laid face up.
        return (
            copy if _course(copy) == _course(state) and self._stated(copy, seat) == shown else None
        )


def _course(state: State) -> tuple[object, ...]:
    """Return what the whole table knows of how a deal has gone, beside its moves."""
    heard = state._heard_by_the_rules() if isinstance(state, GameState) else None
    return state.turn, state.scores, state.void, heard


def _own(state: State, seat: int | None) -> CardSet:
    return CardSet() if seat is None else state.deal.hands[seat]


def _secret(state: State, seat: int | None, shown: CardSet) -> CardSet:
    played = CardSet(move for _, move in state.history if isinstance(move, Card))
    return state.deal.cards - _own(state, seat) - played - shown


def _presumed_hidden(state: State, seat: int | None) -> CardSet:
    """Without *shown*, trust the game's list of unseen cards, except before the first move."""
    view, stock = state.view(seat), CardSet(state.deal.stock)
    hands = state.deal.cards - stock - _own(state, seat)
    if (unseen := adapter.unseen(state, seat)) is not None:
        hidden = CardSet(unseen)
    else:
        hidden = hands | (stock - _named(json.dumps(view.to_data())))
        hidden -= _named(*(move for _, move in state.history)) | view.hand
    if state.history or state.turn is None:
        return hidden
    # A game may turn up or draw from its stock, but not show all of it before the first move.
    return hidden | hands | (CardSet() if stock & hidden else stock - view.hand)


def _places(state: State, seat: int | None, shown: CardSet, *, late: bool) -> dict[str, CardSet]:
    """Return the places that should hide cards from *seat*, going by the deal and the moves."""
    if state.turn is None:
        return {}
    secret, deal = _secret(state, seat, shown), state.deal
    unnamed = secret - _named(*(move for _, move in state.history))
    places = {_OPENING: CardSet() if state.history else secret}
    if seat is None:
        places[_STOCK] = unnamed & CardSet(deal.stock)
    discards = (move for by, move in state.history if isinstance(move, Discard) and by != seat)
    places[_DISCARD] = secret & CardSet(move.card for move in discards)
    for step in range(seat is not None, len(deal.hands)) if late else ():
        whose = (
            f"seat {step}'s hand, for a spectator" if seat is None else f"the hand {step} seats on"
        )
        places[f"late in a deal, in {whose}"] = (
            unnamed & deal.hands[((seat or 0) + step) % len(deal.hands)]
        )
    return {place: cards for place, cards in places.items() if cards and len(secret) > 1}


def _swaps(
    hidden: CardSet, sources: list[CardSet], rng: Random, *, whole: bool
) -> Iterator[dict[Card, Card]]:
    """Yield exchanges of two *hidden* cards, one from each source in turn; with *whole*, of all."""
    if len(cards := list(hidden)) < 2:
        return
    pools = [list(source & hidden) for source in sources if source & hidden]
    for attempt in range(max(_SWAPS, len(pools))):
        one = rng.choice(pools[attempt % len(pools)])
        others = [card for card in cards if card is not one]
        # Late in a deal, few cards of different suits can change places without a revoke.
        alike = [card for card in others if card.suit is one.suit and rng.random() < 0.5]
        other = rng.choice(alike if alike and rng.random() < 0.5 else others)
        yield {one: other, other: one}
    if whole:
        yield dict(zip(cards, rng.sample(cards, len(cards)), strict=True))


def _named(*things: object) -> CardSet:
    words = set(re.findall(r"\w+", " ".join(map(str, things))))
    return CardSet(card for card in Card if str(card) in words)


def _saw_last_move(state: State, seat: int | None) -> bool:
    return adapter.history(state.view(seat))[-1:] == state.history[-1:]


def _told(state: State, seat: int | None) -> tuple[object, ...]:
    """Return all that a view gives away: its value, data and repr, and the cards that it keeps."""
    view = state.view(seat)
    cards = set(_cards_among(_contents(view, state.rules)))
    return view, view.to_data(), re.sub(r"0x[0-9a-fA-F]+", "", repr(view)), cards


def _refusals(state: State, moves: Iterable[object]) -> dict[object, tuple[str, ...]]:
    """Return the reason for each of *moves* that is refused, and then all that its error tells."""
    found: dict[object, tuple[str, ...]] = {}
    for move in moves:
        try:
            state.play(move)
        except IllegalMoveError as error:
            # Its traceback is left out: the frames of any error lead to the state.
            attributes = vars(error)
            kept = _contents((error.args, attributes), state.rules)
            require(not _has_secrets(kept, state), f"the refusal of {move} holds a state or a deal")
            cards = sorted(map(str, _cards_among(kept)))
            notes = attributes.get("__notes__", ())
            found[move] = (error.reason, str(error), json.dumps(error.to_data()), *notes, *cards)
    return found


def _compare_refusals(
    refusals: dict[object, tuple[str, ...]], copy: State, swapped: CardSet, cards: str
) -> None:
    """Demand the same refusals of *copy*: one of each kind, and those of the *swapped* cards."""
    samples = {(type(move), told[0]): move for move, told in refusals.items()}.values()
    moves = [*samples, *(move for move in refusals if any(c in swapped for c in cards_in(move)))]
    again = _refusals(copy, moves)
    for move in moves:
        require(
            again.get(move) == refusals[move],
            f"the refusal of {move} tells {who(copy.turn)} when {cards} change places",
        )


def _has_secrets(items: list[object], state: State) -> bool:
    return any(issubclass(kind, (Deal, type(state))) for kind in set(map(type, items)))


def _cards_among(items: list[object]) -> list[object]:
    return [item for item in items if type(item) is Card or type(item) is CardSet]


def _contents(root: object, skip: object = None) -> list[object]:
    """Return every object that *root* keeps, short of classes, modules, compiled rules and *skip*.

    Skipping a variant saves walking through its caches, which all its states share.
    """
    found: dict[int, object] = {}
    waiting = [root]
    while waiting:
        item = waiting.pop()
        if item is skip or id(item) in found or isinstance(item, _NEVER_WALKED):
            continue
        found[id(item)] = item
        if isinstance(item, types.FunctionType):
            waiting.extend((*(item.__closure__ or ()), item.__defaults__))
        elif not isinstance(item, Enum):
            waiting.extend(gc.get_referents(item))
    return list(found.values())
