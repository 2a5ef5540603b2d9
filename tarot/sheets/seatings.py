"""Who may have played a deal, and in which role."""

import functools
import itertools
from collections.abc import Iterator
from typing import Final, NamedTuple

import attrs

from tarot.errors import InvalidValueError
from tarot.games.french import (
    Contract,
    Handful,
    MiserePayment,
    Options,
    Side,
    scoring,
)
from tarot.messages import Message
from tarot.sheets.rows import Fact, Row, Scores

TABLE_SIZES: Final = (3, 4, 5)


class Club(NamedTuple):
    """What holds for a whole sheet."""

    rules: Options
    roster: tuple[str, ...]
    usual_size: int


class Seating(NamedTuple):
    """One way that a deal's players may have sat. A seat is a place in *players*."""

    players: tuple[str, ...]
    taker: int
    partner: int | None
    miseres: tuple[int, ...]
    rules: Options
    contract: Contract
    """The one played or, if that is not known, the lowest: a misère's payment may go by it."""

    def scores(self, value: int) -> dict[str, float]:
        """Return the scores that a deal of this *value* gives."""
        owed = scoring.shares(value, self.taker, self.partner, self.rules)
        paid = scoring.payments(self.miseres, self.contract, self.rules)
        return {name: a + b for name, a, b in zip(self.players, owed, paid, strict=True)}

    def values(self, found: Scores) -> list[int]:
        """Return each value that would make somebody's score right, a defender's first."""
        units = scoring.shares(2, self.taker, self.partner, self.rules)
        paid = scoring.payments(self.miseres, self.contract, self.rules)
        values = [
            (unit > 0, 2 * (found.get(name, 0) - payment) / unit)
            for name, unit, payment in zip(self.players, units, paid, strict=True)
        ]
        return list(dict.fromkeys(int(value) for _, value in sorted(values) if value % 1 == 0))

    def side(self, who: Side | str | None) -> Side | None:
        """Return the side of a player, or a side as it is."""
        if not isinstance(who, str):
            return who
        attack = self.players.index(who) in (self.taker, self.partner)
        return Side.ATTACK if attack else Side.DEFENCE

    def handfuls(self, shown: tuple[Handful | int, ...]) -> tuple[Handful, ...]:
        """Return the handfuls that these numbers of trumps make at this table."""
        return tuple(each if isinstance(each, Handful) else self._handful(each) for each in shown)

    def _handful(self, trumps: int) -> Handful:
        made = [handful for handful in Handful if self.rules.handful_size(handful) <= trumps <= 22]
        if not made:
            raise InvalidValueError(
                Message(
                    "{trumps} trumps are no handful for {players}",
                    trumps=trumps,
                    players=len(self.players),
                )
            )
        return made[-1]


@functools.lru_cache(maxsize=512)
def _at_table(rules: Options, size: int) -> Options:
    """Return *rules* for another number of players, whose handfuls have their own sizes."""
    return rules if rules.players == size else attrs.evolve(rules, players=size, handful_sizes=None)


def at_least(row: Row, found: Scores, roster: tuple[str, ...]) -> tuple[str, ...]:
    """Return those who must have played, by their scores or their roles."""
    if row.players:
        return tuple(dict.fromkeys((*row.players, *_roles(row))))
    playing = [name for name in found if found[name]] or found or roster
    present = (name for name in playing if name not in row.sitting_out)
    return tuple(dict.fromkeys((*present, *_roles(row))))


def _roles(row: Row) -> list[str]:
    named = (row.taker, row.partner, row.petit_au_bout, *row.miseres)
    return [name for name in named if isinstance(name, str)]


def seatings(row: Row, found: Scores, club: Club) -> Iterator[Seating]:
    """Yield every seating that fits the row's names, likeliest first."""
    for players in _tables(row, found, club):
        if len(players) not in TABLE_SIZES or (row.partner and len(players) != 5):
            continue
        rules = _at_table(club.rules, len(players))
        contract = (
            row.contract if row.contract and row.contract in rules.contracts else rules.contracts[0]
        )
        seats = sorted(range(len(players)), key=lambda seat: -abs(found.get(players[seat], 0)))
        for miseres in _miseres(row, players, rules, guess=bool(found)):
            for taker in seats if row.taker is None else [players.index(row.taker)]:
                partners: list[int | None] = [None]
                if row.partner is not None:
                    partners = [players.index(row.partner)]
                elif rules.has_call and (row.taker is None or Fact.PARTNER in row.unrecorded):
                    partners += seats
                for partner in partners:
                    if partner != taker:
                        yield Seating(players, taker, partner, miseres, rules, contract)


def _tables(row: Row, found: Scores, club: Club) -> Iterator[tuple[str, ...]]:
    players = at_least(row, found, club.roster)
    yield players
    if row.players or not found:
        return
    # A score may have been left out, or written for someone who sat out.
    if len(players) < (5 if row.partner or row.miseres else max(club.usual_size, 3)):
        idle = [name for name in club.roster if name not in players + row.sitting_out]
        yield from ((*players, name) for name in idle[:20])
    elif len(players) == club.usual_size + 1:
        spare = [name for name in players if name not in _roles(row)]
        yield from (tuple(other for other in players if other != name) for name in spare)


def _miseres(
    row: Row, players: tuple[str, ...], rules: Options, *, guess: bool
) -> Iterator[tuple[int, ...]]:
    yield tuple(map(players.index, row.miseres))
    if guess and Fact.MISERES in row.unrecorded and rules.misere is not MiserePayment.NONE:
        for number in (1, 2):
            yield from itertools.combinations_with_replacement(range(len(players)), number)
