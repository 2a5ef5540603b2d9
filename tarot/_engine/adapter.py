"""The optional members of a variant, each with what stands in for it when it is missing.

A game from another package need only follow ``Variant``, ``State`` and ``View``. Tools read any
other member through these functions, which work for every game. The page of the manual on adding a
variant lists the members.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from tarot._engine.base import GameState, GameView
from tarot._support.json_data import JsonObject
from tarot.cards import Card
from tarot.errors import InvalidValueError
from tarot.game import Deal, MoveT, State, StateT, Variant, View
from tarot.messages import ENGLISH, Voice

if TYPE_CHECKING:
    from tarot.events import Event
    from tarot.names import Numbering

_VariantT = TypeVar("_VariantT", bound=Variant)


def _member(owner: object, name: str) -> Any:
    return getattr(owner, name, None)


# Rules.


def preset(rules: _VariantT, name: str) -> _VariantT:
    """Return the named set of options, for as many players as *rules* have."""
    if (make := _member(rules, "preset")) is None:
        raise InvalidValueError(f"{rules.name} has no presets")
    chosen: _VariantT = make(name, players=rules.players)
    return chosen


def card_name(rules: Variant | None) -> Callable[[Card], str] | None:
    """Return the function that names a card as the game's players do, if they have own names."""
    name: Callable[[Card], str] | None = _member(rules, "card_name")
    return name


def numbering(rules: Variant | None) -> "Numbering | None":
    """Return which picture each trump has, in a game where the picture counts."""
    found: Numbering | None = _member(rules, "numbering")
    return found


def card_order(rules: Variant) -> tuple[Card, ...] | None:
    """Return the trumps and then each suit, strongest first, in a game that ranks its cards."""
    return None if (pack := _member(rules, "pack")) is None else tuple(pack.order)


def same_dealer_redeals(rules: Variant) -> bool:
    """Say whether the dealer of a void deal deals again."""
    return bool(_member(rules, "same_dealer_redeals"))


def fixed_sides(rules: Variant) -> tuple[tuple[int, ...], ...] | None:
    """Return the seats of each side, in a game where the same seats always score together."""
    sides: tuple[tuple[int, ...], ...] | None = _member(rules, "sides")
    return sides


def target(rules: Variant) -> int | None:
    """Return the total that ends a match, in a game that has it as an option."""
    total: int | None = _member(rules, "target")
    return total


def view_schema(rules: Variant) -> JsonObject | None:
    """Return the JSON Schema of the views' data, if the game has one."""
    return None if (schema := _member(rules, "view_schema")) is None else schema()


# What one deal leaves to the next. The carry is None in a game where nothing carries over.


def first_carry(rules: Variant) -> object:
    """Return the carry that a match starts with."""
    return _member(rules, "first_carry")


def carry_in(state: State) -> object:
    """Return the carry that *state* started with."""
    return _member(state, "carry_in")


def carry_out(state: State) -> object:
    """Return the carry that a finished *state* leaves to the next deal."""
    return _member(state, "carry_out")


def start(rules: Variant[MoveT, StateT], deal: Deal, carry: object) -> StateT:
    """Begin *deal* with a *carry*, or without one if that is None."""
    if carry is None:
        return rules.start(deal)
    if first_carry(rules) is None:
        raise InvalidValueError(f"in {rules.name} nothing carries over from one deal to the next")
    state: StateT = _member(rules, "start")(deal, carry=carry)
    return state


def settlement(rules: Variant, carry: object) -> tuple[int, ...]:
    """Return each seat's score for the *carry* that is left when a match ends."""
    settle = _member(rules, "settlement")
    return (0,) * rules.players if settle is None else settle(carry)


# States.


def result(state: State) -> str | None:
    """Return how the deal ended, in a few words, if it has ended and the game says how."""
    words: str | None = _member(state, "result")
    return words


def narrate(state: State, name: Callable[[Card], str], language: str = ENGLISH) -> str | None:
    """Return the deal as text with every hand open, if the game can tell it."""
    if isinstance(state, GameState):
        return state.narrate(name, language=language)
    return None if (tell := _member(state, "narrate")) is None else tell(name)


def unseen(state: State, seat: int | None) -> Iterable[Card] | None:
    """Return the cards whose place *seat* does not know, if the game can list them."""
    return None if (cards := _member(state, "unseen")) is None else cards(seat)


# Views.


def describe(
    view: View,
    name: Callable[[Card], str],
    players: Sequence[str] | None = None,
    language: str = ENGLISH,
) -> str | None:
    """Return the table as text, if the game can describe it."""
    if isinstance(view, GameView):
        return view.describe(name, players, language=language)
    seats = Voice(language).at_table(view.rules.players, players).players
    return None if (tell := _member(view, "describe")) is None else tell(name, seats)


def history(view: View) -> tuple[tuple[int, object], ...]:
    """Return the moves that *view* has seen, each with its seat; none if it does not list them."""
    return _member(view, "history") or ()


def events(view: View) -> tuple["Event", ...]:
    """Return what *view* has seen happen, or raise if the game has no events."""
    if (listed := _member(view, "events")) is None:
        raise InvalidValueError(f"the views of {view.rules.name} have no events")
    return tuple(listed())


def side_of(view: View) -> Callable[[int], Enum | str | None] | None:
    """Return the function that gives a seat's side, in a game that can have a taker."""
    return _member(view, "side_of") if fixed_sides(view.rules) is None else None
