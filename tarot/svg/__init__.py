"""Pictures of cards, hands and tables, as SVG that refers to no other file.

>>> from tarot import Card, svg
>>> svg.card(Card.TRUMP_21)[:4]
'<svg'
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from tarot._engine.base import GameRules, GameState, GameView
from tarot._support.checks import as_tuple, check_count
from tarot._support.files import FilePath
from tarot.cards import Card, CardSet
from tarot.errors import CardNames, wrong_type
from tarot.events import cards_in
from tarot.game import State, Variant, View
from tarot.svg import faces
from tarot.svg.deck import Deck
from tarot.svg.felt import Felt
from tarot.svg.painter import Painter
from tarot.svg.shapes import HEIGHT, WIDTH, Block, document, put
from tarot.tricks.game import TrickView

__all__ = ["Deck", "back", "card", "hand", "table"]

_Style: TypeAlias = Literal["playing", "reading"]


def card(
    card: Card,
    *,
    naming: CardNames | str | None = None,
    style: _Style = "playing",
    deck: Deck | FilePath | None = None,
    rules: Variant | None = None,
    language: str = "en",
) -> str:
    """Draw one card. With *rules*, it has the numerals and suit signs of that game's pack."""
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
    return _alone(Painter(naming, style, deck, rules, language).card(card))


def back(
    *,
    naming: CardNames | str | None = None,
    style: _Style = "playing",
    deck: Deck | FilePath | None = None,
    rules: Variant | None = None,
    language: str = "en",
) -> str:
    """Draw the back of a card. The arguments are those of :func:`card`, and change nothing."""
    Painter(naming, style, deck, rules, language)  # Checks the arguments.
    return _alone(faces.back())


def hand(
    cards: Iterable[Card],
    *,
    legal: Iterable[object] | None = None,
    outlined: Iterable[Card] = (),
    columns: int = 12,
    naming: CardNames | str | None = None,
    style: _Style = "playing",
    deck: Deck | FilePath | None = None,
    rules: Variant | None = None,
    language: str = "en",
) -> str:
    """Draw a fan of cards, in rows of at most *columns*.

    A list keeps its order. A set is sorted, in the game's order if *rules* are given. The cards of
    the *legal* moves are raised and the others dimmed. The *outlined* cards get a blue edge.
    """
    painter, listed = Painter(naming, style, deck, rules, language), as_tuple(cards)
    columns = check_count("columns", columns)
    given = CardSet(listed)
    if isinstance(cards, CardSet | set | frozenset):
        listed = rules.sorted(given) if isinstance(rules, GameRules) else tuple(given)
    if legal is not None and (isinstance(legal, str) or not isinstance(legal, Iterable)):
        raise wrong_type("legal", "some cards or moves", legal)
    marked = None if legal is None else [each for move in legal for each in cards_in(move)[:1]]
    return _document(painter.fan(listed, columns, marked, CardSet(outlined)))


def table(
    view: View | State,
    *,
    players: Sequence[str] | None = None,
    naming: CardNames | str | None = None,
    style: _Style = "playing",
    deck: Deck | FilePath | None = None,
    language: str = "en",
    open_hands: bool = False,
) -> str:
    """Draw the table of a built-in game, as a view sees it. *players* are the seats' names.

    A state is drawn as a spectator sees it. With *open_hands*, it is drawn from the seat on turn,
    with every hand face up.
    """
    seen: object = view
    if isinstance(view, GameState):
        seen = view.view(view.turn if open_hands else None)
    elif open_hands:
        raise wrong_type("with open_hands, view", "a state", view)
    if not isinstance(seen, GameView):
        raise wrong_type("view", "a view or a state of one of the library's games", view)
    opened = open_hands and isinstance(view, GameState) and view.hands
    hands = opened or (seen.open_hands if isinstance(seen, TrickView) else ())
    painter = Painter(naming, style, deck, seen.rules, language)
    say = seen.rules._voice(language, painter.name, players)
    if not all(isinstance(name, str) for name in say.players):
        raise wrong_type("players", "a name for each seat", players)
    return _document(Felt(seen, painter, say, hands).draw())


def _alone(face: str) -> str:
    return _document(Block(put(WIDTH / 2, HEIGHT / 2, face), WIDTH, HEIGHT))


def _document(block: Block) -> str:
    return document(block, scale=0.5, margin=6)
