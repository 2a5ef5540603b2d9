"""Shuffles that a seed fixes for good, on every Python and both builds."""

import hashlib
import os
from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from tarot.chance.core import take_by
from tarot.errors import InvalidValueError, wrong_type

if TYPE_CHECKING:
    from random import Random

__all__ = ["Seed", "derive", "shuffled"]

Seed: TypeAlias = int | str
"""An integer or any text. An integer is the same seed as its decimal digits."""

_T = TypeVar("_T")

# 78! is below 2**383, so a 512-bit digest gives every order with no measurable bias.
_MOST_ITEMS = 78
_MOST_SEED_BITS = 2048


def shuffled(items: Iterable[_T], seed: Seed | None, purpose: str = "deal") -> list[_T]:
    """Return up to 78 *items* in the order that *seed* gives them; ``None`` takes OS entropy.

    Each *purpose* gives an unrelated order from the same seed.

    >>> shuffled("abcde", 7) == shuffled("abcde", "7")
    True
    """
    if not isinstance(items, (list, Iterable)) or isinstance(items, (set, frozenset)):
        raise wrong_type("items", "in a fixed order, as in a list or a CardSet", items)
    left = list(items)
    if len(left) > _MOST_ITEMS:
        raise InvalidValueError(f"at most {_MOST_ITEMS} items can be shuffled, not {len(left)}")
    return take_by(digest(fresh() if seed is None else seed, purpose), left, len(left))


def take(left: list[_T], count: int, seed: Seed, purpose: str) -> list[_T]:
    """Shuffle *left*, and remove and return its first *count* items, or all if it has fewer."""
    return take_by(digest(seed, purpose), left, min(count, len(left)))


def derive(seed: Seed, *labels: Seed) -> str:
    """Return the seed of one member of a series, such as the third deal of an evening.

    >>> derive("tuesday", 3)
    'tuesday/3'
    """
    return "/".join(map(_text, (seed, *labels)))


def digest(seed: Seed, purpose: str) -> int:
    """Return the 512 bits that *seed* gives for *purpose*."""
    message = f"{purpose}:{_text(seed)}".encode(errors="surrogatepass")
    return int.from_bytes(hashlib.sha512(message).digest(), "big")


def fresh() -> str:
    """Return a seed that nobody can guess, long enough to reach every order of the pack."""
    return os.urandom(64).hex()


def generator(rng: object) -> "Random":
    """Return *rng*, checked to be a ``random.Random``."""
    import random  # Dealing from a seed does not need it.

    if not isinstance(rng, random.Random):
        raise wrong_type("rng", "a random.Random", rng)
    return rng


def _text(seed: Seed) -> str:
    if isinstance(seed, str):
        return seed
    if type(seed) is not int:
        if isinstance(seed, bool) or not isinstance(seed, Integral):
            raise wrong_type("a seed", "an integer or text", seed)
        seed = int(seed)
    if seed.bit_length() > _MOST_SEED_BITS:
        raise InvalidValueError(f"an integer seed has at most {_MOST_SEED_BITS} bits: pass text")
    return str(seed)
