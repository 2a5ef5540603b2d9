"""Refusals and scoring for the contracts in which players avoid tricks or points."""

from collections.abc import Callable, Sequence

from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, quote
from tarot.messages import Refusal
from tarot.tricks.core.cards import TRUMPS_AND_FOOL, count_among


def against_negative(card: Card, hand: CardSet) -> Refusal:
    """Return the rule against a *card* that does not revoke, and that a NegativePolicy bars."""
    if card is Card.TRUMP_1 and count_among(hand, TRUMPS_AND_FOOL) > 1:
        return Refusal(
            "must-keep-pagat", "the {card} may be played only as your last trump", card=card
        )
    return Refusal("must-beat", "you must beat the best card of the trick if you can")


def check_piles(piles: Sequence[int], players: int, whole: int) -> None:
    """Raise unless *piles* could be each seat's thirds of a pack that has *whole* of them."""
    if len(piles) != players:
        raise InvalidValueError(f"piles must be {players} counts, one for each seat")
    # Each card is worth a third at least.
    if not all(pile == 0 or pile >= players for pile in piles):
        raise InvalidValueError(f"a pile has no trick and 0 thirds, or else {players} or more")
    if (total := sum(piles)) != whole:
        raise InvalidValueError(f"the piles add up to {quote(total)}, not {whole}")


def in_points(thirds: int) -> str:
    """Write *thirds* as points.

    >>> in_points(107)
    '35 2/3'
    """
    points, odd = divmod(thirds, 3)
    return f"{points} {odd}/3" if odd else str(points)


def with_most(points: Sequence[int]) -> list[int]:
    """Return the seats that have the most *points*."""
    most = max(points)
    return [seat for seat, count in enumerate(points) if count == most]


def most_points_pay(points: Sequence[int], stake: Callable[[int, int], int]) -> tuple[int, ...]:
    """Return each seat's gain when every seat with the most *points* pays every other seat.

    *stake* takes the seat that pays and the seat that is paid.

    >>> most_points_pay([30, 30, 10, 0], lambda loser, winner: 2 if loser == 0 else 1)
    (-4, -2, 3, 3)
    """
    gains, losers = [0] * len(points), with_most(points)
    for loser in losers:
        for winner in range(len(points)):
            if winner not in losers:
                due = stake(loser, winner)
                gains[loser] -= due
                gains[winner] += due
    return tuple(gains)
