"""Readings from cards that were laid on a real table."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tarot._support.checks import as_tuple
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, TarotError, UnknownNameError, quote, wrong_type
from tarot.names import Naming, Numbering
from tarot.names.lexicon import words
from tarot.spreads import catalogue
from tarot.spreads.keywords import Keywords
from tarot.spreads.language import BY_LANGUAGE, Language, choose_words
from tarot.spreads.reading import Reading, check_count, entry
from tarot.spreads.spread import Kind, Position, Spread


def enter(
    spread: Spread | str,
    cards: Iterable[str | Card | tuple[Card, bool]] | Mapping[Any, str | Card | tuple[Card, bool]],
    *,
    significator: Card | str | None = None,
    naming: Naming | str = BY_LANGUAGE,
    language: Language | str | None = None,
    question: str = "",
    keywords: Keywords | None = None,
    sum_numbering: Numbering = Numbering.MARSEILLE,
    numbering: Numbering | None = None,
) -> Reading:
    """Make a reading of *cards* that were laid by hand.

    Each is a typed name, perhaps marked as reversed; a card; or a card and whether it is reversed.
    Give them in dealing order, or in a mapping from positions. A key is a :class:`Position`, its
    number, or its label in any language, of which the words before a colon are enough.

    >>> enter("three-card", ["Le Bateleur", "tower reversed", "3 of swords"])
    <Reading 'three-card': T1 T16(r) S3>
    """
    spread, naming, language, keywords = choose_words(
        catalogue.find(spread), naming, numbering, language, keywords
    )
    entries = _in_order(spread, cards) if isinstance(cards, Mapping) else as_tuple(cards)
    # A CardSet has an order, but not the one in which its cards were laid.
    if not isinstance(entries, tuple) or isinstance(cards, CardSet):
        raise wrong_type("cards", "a list, or a mapping from positions", cards)
    check_count(spread, len(entries))
    laid = []
    for index, typed in enumerate(entries):
        with _about(entry(spread, index)):
            laid.append(_read_card(typed, naming))
    return Reading(
        spread=spread,
        cards=tuple(card for card, _ in laid),
        reversals=tuple(upside_down for _, upside_down in laid),
        chosen=find_significator(significator, naming),
        naming=naming,
        language=language,
        question=question,
        keywords=keywords,
        sum_numbering=sum_numbering,
    )


def find_significator(significator: Card | str | None, naming: Naming) -> Card | None:
    """Return the significator's card, reading it if it is a name."""
    if significator is None or isinstance(significator, Card):
        return significator
    if not isinstance(significator, str):
        raise wrong_type("significator", "a Card or its name", significator)
    with _about("the significator"):
        card, upside_down = naming.parse_drawn(significator)
        if upside_down:
            raise InvalidValueError("it is chosen, and always lies upright")
    return card


def _read_card(typed: object, naming: Naming) -> tuple[Card, bool]:
    match typed:
        case str():
            return naming.parse_drawn(typed)
        case Card():
            return typed, False
        case (Card() as card, bool() as upside_down):
            return card, upside_down
    raise wrong_type("a card", "a name, a Card, or a Card and whether it is reversed", typed)


def _in_order(spread: Spread, cards: Mapping[Any, object]) -> tuple[object, ...]:
    by_index: dict[int, object] = {}
    for key, typed in cards.items():
        index = _index(spread, key)
        if index in by_index:
            raise InvalidValueError(f"two cards are given for {entry(spread, index)}")
        by_index[index] = typed
    for index in range(len(by_index)):
        if index not in by_index:
            raise InvalidValueError(f"nothing is at {entry(spread, index)}")
    return tuple(by_index[index] for index in range(len(by_index)))


def _index(spread: Spread, key: object) -> int:
    """Return how many cards are drawn before that of the position that *key* names."""
    if isinstance(key, bool) or not isinstance(key, Position | int | str):
        raise wrong_type("a position", "a Position, its number or its label", key)
    dealt = spread.dealt
    found = [number for number, position in enumerate(dealt, 1) if _names(key, number, position)]
    if not found:
        choices = ", ".join(quote(str(position).partition(":")[0]) for position in spread.drawn)
        raise UnknownNameError(
            f"{quote(spread.name)} has no position {quote(key)}: "
            f"give a number from 1 to {len(dealt)}, or one of {choices}"
        )
    if len(found) > 1:
        raise InvalidValueError(
            f"{quote(key)} could be position {' or '.join(map(str, found))}: give its number"
        )
    if dealt[found[0] - 1].kind is Kind.COMPUTED:
        raise InvalidValueError(f"position {found[0]} is computed, and its card is not entered")
    return sum(position.kind is Kind.DRAWN for position in dealt[: found[0] - 1])


def _names(key: Position | int | str, number: int, position: Position) -> bool:
    if not isinstance(key, str):
        return key in (number, position)
    labels = [label for _, label in position.label.translations]
    forms = (str(number), *labels, *(label.partition(":")[0] for label in labels))
    return words(key) in map(words, forms)


@contextlib.contextmanager
def _about(what: str) -> Iterator[None]:
    """Put *what* before an error's message, and keep its type and any suggestions."""
    try:
        yield
    except TarotError as error:
        error.args = (f"{what}: {error}", *error.args[1:])
        raise
