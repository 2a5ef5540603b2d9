"""Where a reading's cards come from: the shuffle, a typed name, or the sum of other cards."""

import contextlib
import numbers
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Final

from tarot import chance
from tarot._support.checks import as_tuple
from tarot.cards import PACK, Card
from tarot.errors import InvalidValueError, TarotError, quote, wrong_type
from tarot.names import Arcanum, Naming, Numbering
from tarot.spreads.spread import MAJORS
from tarot.spreads.text import check_argument

if TYPE_CHECKING:
    from random import Random

_EVEN: Final = 0.5
_PACK: Final = tuple(PACK)
_DIGEST_BITS: Final = 512


def settle_seed(seed: chance.Seed | None, rng: "Random | None") -> chance.Seed:
    """Return the seed of a shuffle: the one given, one from *rng*, or else a new one."""
    if rng is None:
        return chance.fresh() if seed is None else seed
    if seed is not None:
        raise InvalidValueError("give a seed or an rng, not both")
    return chance.generator(rng).getrandbits(_DIGEST_BITS)


def shuffled(
    seed: chance.Seed,
    purpose: str,
    count: int,
    numbering: Numbering,
    majors_only: bool,
    without: Iterable[Card | None],
) -> tuple[Card, ...]:
    """Shuffle the pack *without* some cards, and return the top *count*, or all if it has fewer."""
    # Shuffle in Marseille numbering, so that a seed gives the same pictures in every naming.
    left = _PACK[:MAJORS] if majors_only else _PACK
    if gone := {numbering.convert(card, Numbering.MARSEILLE) for card in without if card}:
        left = tuple(card for card in left if card not in gone)
    cards = chance.take(list(left), count, seed, purpose)
    return tuple(Numbering.MARSEILLE.convert(card, numbering) for card in cards)


def draw_reversals(seed: chance.Seed, purpose: str, count: int, share: float) -> tuple[bool, ...]:
    """Say which of *count* cards are reversed. A larger *share* only reverses more of them."""
    if share == 0:
        return (False,) * count
    bits = chance.digest(seed, purpose)
    if share == _EVEN:
        return tuple(bool(bits >> index & 1) for index in range(count))
    # Each card gets a uniform number from 0 to 2. It is below 1 if the card's bit is set.
    draws = (
        1 - (bits >> index & 1) + chance.digest(seed, f"{purpose}-{index}") / 2**_DIGEST_BITS
        for index in range(count)
    )
    return tuple(draw / 2 < share for draw in draws)


def find_share(reversals: bool | float) -> float:
    """Return the chance that a card is reversed. True is 0.5, and false is 0."""
    if isinstance(reversals, bool):
        return _EVEN if reversals else 0.0
    if not isinstance(reversals, int | float | numbers.Real):
        raise wrong_type("reversals", "true, false or a share from 0 to 1", reversals)
    if not 0 <= reversals <= 1:
        raise InvalidValueError(
            f"the share of reversals must be from 0 to 1, such as 0.25, not {quote(reversals)}"
        )
    return float(reversals)


def usual_share(reversals: Iterable[bool]) -> float:
    """Return the share to assume when it is not known: 0.5 if any card is reversed, or else 0."""
    return _EVEN if any(reversals) else 0.0


def find_significator(significator: Card | str | None, naming: Naming) -> Card | None:
    """Return the significator's card, reading it if it is a name."""
    if significator is None or isinstance(significator, Card):
        return significator
    if not isinstance(significator, str):
        raise wrong_type("significator", "a Card or its name", significator)
    with about("the significator"):
        card, upside_down = naming.parse_drawn(significator)
        if upside_down:
            raise InvalidValueError("it is chosen, and always lies upright")
    return card


def find_excluded(exclude: Iterable[Card | str] | Card | str, naming: Naming) -> tuple[Card, ...]:
    """Return the cards that are left out of the pack, reading those that are names."""
    if exclude == ():
        return ()
    given = (exclude,) if isinstance(exclude, Card | str) else exclude
    if not isinstance(given, Iterable):
        raise wrong_type("exclude", "a list of cards or their names", exclude)
    cards = set()
    for typed in given:
        if not isinstance(typed, Card | str):
            raise wrong_type("an excluded card", "a Card or its name", typed)
        with about("an excluded card"):
            cards.add(typed if isinstance(typed, Card) else naming.parse(typed))
    return tuple(sorted(cards, key=lambda card: card.value))


def read_card(typed: object, naming: Naming) -> tuple[Card, bool]:
    """Return a card that was laid by hand, and whether it is reversed."""
    match typed:
        case str():
            return naming.parse_drawn(typed)
        case Card():
            return typed, False
        case (Card() as card, bool() as upside_down):
            return card, upside_down
    raise wrong_type("a card", "a name, a Card, or a Card and whether it is reversed", typed)


def synthesis(pictures: Iterable[Arcanum], numbering: Numbering = Numbering.MARSEILLE) -> Arcanum:
    """Add up the numbers of *pictures*, and return the picture that has the total as its number.

    The Fool counts as 22. While the total is over 22, its digits are added up.

    >>> synthesis([Arcanum.SUN, Arcanum.JUDGEMENT, Arcanum.WORLD, Arcanum.FOOL])  # 82, so 8 + 2
    Arcanum.WHEEL_OF_FORTUNE
    """
    given = as_tuple(pictures)
    if not isinstance(given, tuple) or not all(isinstance(each, Arcanum) for each in given):
        raise wrong_type("pictures", "a list, each item an Arcanum", pictures)
    check_argument("numbering", numbering, Numbering)
    if not given:
        raise InvalidValueError("a synthesis needs at least one card")
    total = sum(numbering.pictures.index(picture) or MAJORS for picture in given)
    while total > MAJORS:
        total = sum(map(int, str(total)))
    return numbering.pictures[total % MAJORS]


@contextlib.contextmanager
def about(what: str) -> Iterator[None]:
    """Put *what* before an error's message, and keep its type and any suggestions."""
    try:
        yield
    except TarotError as error:
        error.args = (f"{what}: {error}", *error.args[1:])
        raise
