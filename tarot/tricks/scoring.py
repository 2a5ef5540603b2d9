"""Scoring that the trick games share: itemised scores, tallies and their checks, and piles."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar, final

import attrs

from tarot._engine.core import unchecked
from tarot._engine.layout import ScoreTable
from tarot._support.checks import check_seat, field_types, item_type
from tarot.errors import InvalidValueError, quote
from tarot.messages import Message, Voice, invalid
from tarot.tricks.core.round import Pledged
from tarot.tricks.core.sheet import Count, sheet_of

_CountT = TypeVar("_CountT", bound=Count[Any])
_PledgeT = TypeVar("_PledgeT")


@final
@attrs.frozen(kw_only=True)
class Item:
    """One line of a score."""

    name: str
    """What it is for, in the game's words."""
    scores: tuple[int, ...]
    """What it gives each seat, doubles included."""
    announced: bool = False
    """Whether it is a bonus that was announced."""
    factor: int = 1
    """What doubles have multiplied it by."""


@attrs.frozen(kw_only=True)
class Itemised(ScoreTable):
    """A deal's score, with its working."""

    items: tuple[Item, ...]
    """The lines that add up to :attr:`scores`."""
    scores: tuple[int, ...]
    """Each seat's score."""

    @classmethod
    def _of(cls, count: Count[Any], rules: Any, **verdict: Any) -> Self:
        """Return the score of a *count*. *verdict* has the fields that the game adds."""
        return cls(**itemised(count, rules, rules.players), **verdict)

    def _table(self, say: Voice) -> list[list[str]]:
        rows = [["", *say.players]]
        for item in self.items:
            name = say.term(item.name)
            label = say("{item}, announced", item=name) if item.announced else name
            label += f" x{item.factor}" * (item.factor > 1)
            rows.append([label, *(f"{gain:+}" if gain else "" for gain in item.scores)])
        return [*rows, [say("score"), *(f"{gain:+}" for gain in self.scores)]]


def itemised(count: Count[Any], rules: object, players: int) -> dict[str, Any]:
    """Return the ``items`` and the ``scores`` of a game's *count*, as arguments for its Score."""
    sheet = sheet_of(count, rules, players, True)
    items = [
        Item(name=str(name), scores=tuple(gains), announced=announced, factor=factor)
        for name, gains, announced, factor in sheet.lines or ()
    ]
    return {"items": tuple(items), "scores": tuple(sheet.totals)}


def count_of(tally: attrs.AttrsInstance, count: _CountT) -> _CountT:
    """Fill a new *count* with the fields of a user's *tally*, and return it."""
    for name, value in attrs.asdict(tally, recurse=False).items():
        if name == "pledges":
            value = [Pledged(each.bonus, each.seat, each.doubled_by) for each in value]
        setattr(count, name, value)
    return count


def tally_of(kind: type, count: Count[Any] | None) -> Any:
    """Return a *count* as a game's *kind* of tally, without the checks that user input needs."""
    if count is None:
        return None
    facts = {name: getattr(count, name) for name in field_types(kind)}
    if "pledges" in facts:
        pledge: Any = item_type(field_types(kind)["pledges"])
        facts["pledges"] = pledges_of(pledge, facts["pledges"])
    return unchecked(kind, facts)


def pledges_of(kind: type[_PledgeT], pledges: Iterable[Pledged]) -> tuple[_PledgeT, ...]:
    """Return the engine's *pledges* as instances of a game's public class."""
    return tuple(
        unchecked(kind, {"bonus": each.bonus, "seat": each.seat, "doubled_by": each.doubled_by})
        for each in pledges
    )


def check_attack(taker: int | None, partner: int | None, players: int) -> None:
    """Raise unless a tally's *taker* and *partner*, where it has them, are two seats."""
    if taker is not None:
        check_seat("the taker", taker, players)
    if partner is not None:
        check_seat("the partner", partner, players)
        ensure(partner != taker, "the taker cannot be his own partner: alone is partner=None")


def ensure(condition: object, template: str, /, **params: object) -> None:
    """Refuse a tally unless *condition* holds. Players meet the message, so it is translated."""
    if not condition:
        raise invalid(template, **params)


def ensure_range(what: str, number: int | None, most: int, least: int = 0) -> None:
    """Refuse a tally if its *number* is given, and is not from *least* to *most*."""
    if number is not None and not least <= number <= most:
        template = "{what} must be from {least} to {most:,}, not {value}"
        raise invalid(template, what=Message(what), least=least, most=most, value=quote(number))


def check_counted_by(contract: object, needed: str, counts: Mapping[str, object]) -> None:
    """Raise unless the count called *needed* is the only one of *counts* that is given."""
    given = [name for name, count in counts.items() if count is not None]
    ensure(
        given == [needed],
        "a {contract} is counted by {needed}, and by nothing else",
        contract=contract,
        needed=needed,
    )


def check_shares(what: str, shares: Sequence[int], parts: int, whole: int) -> None:
    """Raise unless *shares* divide a pack of *whole* points into this many *parts*."""
    ensure(
        len(shares) == parts and min(shares) >= 0,
        "{what} must be {parts} counts, none below 0",
        what=what,
        parts=parts,
    )
    if sum(shares) != whole:
        raise invalid(
            "the {what} add up to {total}, not {whole}",
            what=what,
            total=quote(sum(shares)),
            whole=whole,
        )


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
