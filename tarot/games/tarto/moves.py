"""The moves of Tarto: their text, and which are legal. No state."""

import functools
from typing import Final

from tarot._support.checks import check_type
from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.errors import InvalidValueError, wrong_type
from tarot.games.tarto.attributions import ATTRIBUTIONS, matches
from tarot.games.tarto.core.board import MAJORS, Chart, Play
from tarot.games.tarto.options import END, AcesAndPages, Move, Options, Stack, Table
from tarot.messages import NOT_IN_HAND, Either, Refusal, translations, unreadable_move
from tarot.tricks.core.masks import NONE, masks_of

# Each move is made once, so that `in` finds it by identity.
table: Final = functools.cache(Table)
stack: Final = functools.cache(Stack)


def parse_move(text: str) -> Move:
    """Read a move, even one that is never legal. Playing it then explains the rule."""
    if not isinstance(text, str):
        raise wrong_type("a move's text", "text", text)
    match text.lower().split():
        case ["end"]:
            return END
        case ["table", card]:
            return table(Card.parse(card))
        case ["stack", card, onto]:
            return stack(Card.parse(card), Card.parse(onto))
    if (move := _translated().get(" ".join(text.lower().split()))) is not None:
        return move
    raise unreadable_move(text, "Tarto", "table T4, stack C2 T4 or end")


@functools.cache
def _translated() -> dict[str, Move]:
    stacks = (stack(card, onto) for card in SUIT_CARDS for onto in MAJORS)
    moves: tuple[Move, ...] = (END, *map(table, MAJORS), *stacks)
    return {text.lower(): move for text, move in translations(moves)}


@functools.lru_cache(maxsize=64)
def chart(rules: Options) -> Chart:
    """Return which minors go on which majors under *rules*."""
    attributions = rules.attributions or ATTRIBUTIONS
    elemental = rules.aces_and_pages is AcesAndPages.ELEMENTAL_TOO
    majors = list(
        zip(MAJORS, [attributions[each] for each in rules.numbering.pictures], strict=True)
    )
    plays = [[Play(table(card), NONE)] for card in MAJORS]
    plays += [[] for _ in SUIT_CARDS]
    for minor in attributions.minors:
        for onto, major in majors:
            if matches(minor, major, elemental_majors=elemental):
                plays[minor.card.value].append(Play(stack(minor.card, onto), onto.value))
    return Chart(plays)


def targets(card: Card, rules: Options) -> CardSet:
    """Return the majors that *card* goes on: none, if it is a major itself.

    The Two of Wands is Mars in Aries, so it goes on the Emperor or the Tower.

    >>> targets(Card.TWO_OF_CLUBS, Options())
    CardSet.parse('T4 T16')
    """
    _check(card, rules)
    return chart(rules).targets[card.value]


def stackable(card: Card, rules: Options) -> CardSet:
    """Return the minors that go on *card*: none, if it is a minor itself.

    >>> stackable(Card.TRUMP_4, Options())
    CardSet.parse('C1 C2 C3 C4 CJ CK')
    """
    _check(card, rules)
    return chart(rules).stackable[card.value]


def legal_moves(hand: CardSet, tabled: CardSet, rules: Options) -> tuple[Move, ...]:
    """Return the moves open to *hand* when the majors *tabled* are down, whoever owns them.

    >>> hand, tabled = CardSet.parse("T16 H2 C2"), CardSet.parse("T4")
    >>> [str(move) for move in legal_moves(hand, tabled, Options())]
    ['table T16', 'stack C2 T4', 'end']
    """
    for what, cards in (("hand", hand), ("tabled", tabled)):
        if not isinstance(cards, CardSet):
            raise wrong_type(what, "a CardSet", cards)
    check_type("rules", rules, Options)
    if minors := tabled - MAJORS:
        raise InvalidValueError(f"tabled must hold only majors, not {minors}")
    if both := hand & tabled:
        raise InvalidValueError(f"{both} cannot be both in the hand and on the table")
    # An empty hand has ended the game.
    return chart(rules).moves(masks_of(hand), masks_of(tabled)) if hand else ()


def objection(move: Table | Stack, hand: CardSet, tabled: CardSet, rules: Options) -> Refusal:
    """Return the rule against a *move* from *hand* that :func:`legal_moves` does not list."""
    card = move.card
    if card not in hand:
        return NOT_IN_HAND
    if card in MAJORS:
        sentence = "a major starts a stack of its own"
        return Refusal("not-a-minor", sentence)
    fits = {"card": card, "kind": rules.attribution(card), "majors": Either(targets(card, rules))}
    if isinstance(move, Table):
        sentence = "only a major starts a stack; {card} ({kind}) goes on {majors}"
        return Refusal("not-a-major", sentence, **fits)
    if move.onto not in MAJORS:
        sentence = "name a stack by its major; {card} ({kind}) goes on {majors}"
        return Refusal("not-a-major", sentence, **fits)
    if move.onto not in targets(card, rules):
        sentence = "{onto} stands for {meaning}; {card} ({kind}) goes on {majors}"
        meaning = rules.attribution(move.onto)
        return Refusal("no-match", sentence, onto=move.onto, meaning=meaning, **fits)
    sentence = "{card} ({kind}) goes on {majors}, and {onto} is not on the table yet"
    if not targets(card, rules) & tabled:
        sentence = "{card} ({kind}) goes on {majors}, and nobody has started such a stack yet"
    return Refusal("not-tabled", sentence, onto=move.onto, **fits)


def _check(card: Card, rules: Options) -> None:
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
    check_type("rules", rules, Options)
