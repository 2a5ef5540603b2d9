"""What carries from deal to deal in a match, following each player from seat to seat."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self, final

import attrs

from tarot._engine import adapter
from tarot.game import Variant, seat_fields
from tarot.messages import Voice
from tarot.words import carry_notes, signed


@final
@attrs.frozen
class Carried:
    """A game's carry, with its values for each seat filed under the players' names."""

    carry: Any
    """None in a game where nothing carries over."""
    by_player: Mapping[str, tuple[object, ...]]

    @classmethod
    def first(cls, rules: Variant, players: Sequence[str]) -> Self:
        """Return what a match starts with."""
        carry = adapter.first_carry(rules)
        return cls(carry, {} if carry is None else dict.fromkeys(players, _of_seat(carry, 0)))

    def after(self, state: Any, seats: Sequence[str]) -> Self:
        """Return what is left by the finished *state*. One who sat out keeps what he had."""
        return self if self.carry is None else self.leaving(state.carry_out, seats)

    def leaving(self, carry: Any, seats: Sequence[str]) -> Self:
        """Return what is left by a deal whose own carry, by seat, is *carry*."""
        if carry is None:
            return self
        seated = {player: _of_seat(carry, seat) for seat, player in enumerate(seats)}
        return type(self)(carry, {**self.by_player, **seated})

    def seated(self, seats: Sequence[str]) -> Any:
        """Return the carry for a deal with these players in its seats."""
        if self.carry is None:
            return None
        columns = zip(*(self.by_player[player] for player in seats), strict=True)
        return attrs.evolve(self.carry, **dict(zip(seat_fields(self.carry), columns, strict=True)))

    def of_players(self, field: str, players: Sequence[str]) -> tuple[object, ...]:
        """Return what each of *players* has of a *field* of the carry that goes by seat."""
        index = seat_fields(self.carry).index(field)
        return tuple(self.by_player[player][index] for player in players)

    def settlement(self, rules: Variant, players: Sequence[str]) -> tuple[int, ...]:
        """Return what each of *players* scores for what is left when the match ends."""
        if self.carry is None:
            return (0,) * len(players)
        # Each in turn has the first seat, since some players may have none.
        tables = ([*players, *players][n : n + rules.players] for n in range(len(players)))
        return tuple(adapter.settlement(rules, self.seated(seats))[0] for seats in tables)

    def radelci(self, players: Sequence[str]) -> dict[str, Any]:
        """Return the radelci of each of *players*, in a game that has them."""
        if self.carry is None or "radelci" not in seat_fields(self.carry):
            return {}
        return dict(zip(players, self.of_players("radelci", players), strict=True))

    def notes(
        self, rules: Variant, players: Sequence[str], over: bool, say: Voice
    ) -> Iterator[str]:
        """Tell *players* what is carried, and what it costs them when the match is *over*."""
        if not over:
            for note in carry_notes(self.seated(players), say):
                yield say("Carried over: {note}.", note=note)
        if any(due := self.settlement(rules, players)):
            sentence = "Unused radelci would cost this if the match ended now: {each}."
            if over:
                sentence = "The totals include the cost of unused radelci: {each}."
            yield say(sentence, each=say.each(map(signed, due)))


def _of_seat(carry: object, seat: int) -> tuple[object, ...]:
    return tuple(getattr(carry, name)[seat] for name in seat_fields(carry))
