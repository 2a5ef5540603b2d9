"""One line of a score pad."""

from collections.abc import Mapping
from typing import Any, Final, final

import attrs

from tarot._engine.layout import columns
from tarot._support import json_data
from tarot._support.json_data import JsonObject
from tarot.game import GameScore
from tarot.messages import Voice
from tarot.scorepad.facts import Seats, Value
from tarot.scorepad.scoring import Scored, Scorer

SETTLE: Final[JsonObject] = {"settle": True}


@final
@attrs.frozen(kw_only=True, repr=False)
class Line:
    """A deal, or an adjustment such as a fine."""

    number: int
    """Its place on the pad, from 1."""
    seats: tuple[str, ...]
    """The players of the deal, by seat. It is empty for an adjustment."""
    note: str = ""
    """Any remark."""
    kitty: int = 0
    """What it adds to the kitty."""
    is_settlement: bool = False
    """Whether it is the adjustment that :meth:`Scorepad.settle` makes."""
    tally: object = None
    """The tally that :meth:`Scorepad.add_tally` was given."""
    _players: tuple[str, ...]
    _gains: tuple[int, ...]
    _totals: tuple[int, ...]
    _values: Mapping[str, Value] = attrs.field(factory=dict, hash=False)
    _scored: Scored | None = attrs.field(default=None, eq=False)
    _scorer: Scorer = attrs.field(eq=False)

    @property
    def is_deal(self) -> bool:
        """Whether it is a deal, void or not."""
        return bool(self.seats)

    @property
    def void(self) -> bool:
        """Whether it is a deal that was thrown in."""
        return self.is_deal and self.score is None

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """Who had no seat in the deal."""
        return tuple(name for name in self._players if self.seats and name not in self.seats)

    @property
    def scores(self) -> dict[str, int]:
        """What it gives each player of the pad, with 0 for one who sat out."""
        return dict(zip(self._players, self._gains, strict=True))

    @property
    def totals(self) -> dict[str, int]:
        """Each player's total after it."""
        return dict(zip(self._players, self._totals, strict=True))

    @property
    def score(self) -> GameScore | None:
        """The game's own ``Score``, by seat; ``None`` for a void deal or an adjustment."""
        return None if self._scored is None else self._scored.score

    @property
    def made(self) -> bool | None:
        """Whether the taker won; ``None`` where there was no attack."""
        return None if self._scored is None else self._scored.made

    @property
    def facts(self) -> dict[str, Any]:
        """What was told, as JSON values that :meth:`Scorepad.add` takes again."""
        seats, facts = Seats(self.seats), self._scorer.facts
        told = [name for name in facts if name in self._values]
        return {name: seats.write(facts[name], self._values[name]) for name in told}

    @property
    def contract(self) -> str | None:
        """The contract's word, if the deal had one."""
        return None if (word := self._fact("contract")) is None else str(word)

    @property
    def taker(self) -> str | None:
        """Who took, if anyone did."""
        return self._player("taker")

    @property
    def partner(self) -> str | None:
        """The taker's partner, if there was one."""
        return None if (partner := self._player("partner")) == self.taker else partner

    def _fact(self, name: str) -> object:
        """Return a fact as it was told, or the tally's field of that name."""
        return self._values.get(name) if self.tally is None else getattr(self.tally, name, None)

    def _player(self, fact: str) -> str | None:
        seat = self._fact(fact)
        return self.seats[seat] if isinstance(seat, int) else None

    def describe(self, language: str = "en") -> str:
        """Return the line in a few words, such as ``"rufer, Ana with Bo, won"``."""
        say = Voice(language)
        if self.is_settlement:
            return say("Settlement")
        parts = [say.text(self.contract)] if self.contract else []
        if (taker := self.taker) is not None:
            partner = self.partner
            parts.append(
                say("{taker} with {partner}", taker=taker, partner=partner) if partner else taker
            )
        facts = self.facts
        if isinstance(points := facts.get("points"), int | float | str):
            parts.append(say("{points} points", points=points))
        if self.made is not None:
            result = say("won" if self.made else "lost")
            by = facts.get("margin", facts.get("difference"))
            parts.append(
                result if by is None else say("{result} by {number}", result=result, number=by)
            )
        if not parts and not self.note:
            parts.append(say("deal" if self.is_deal else "adjustment"))
        return ", ".join(filter(None, [*parts, self.note]))

    def explain(self, language: str = "en") -> str:
        """Return the working of the score, item by item."""
        say = Voice(language)
        if self.score is not None:
            rows = self.score.table(self.seats, language=language)
        else:
            rows = [[name, say.number(f"{n:+}")] for name, n in self.scores.items() if n]
            rows += [[say("kitty"), say.number(f"{self.kitty:+}")]] * bool(self.kitty)
        table = columns(rows, "<" + ">" * (len(rows[0]) - 1)) if rows else []
        return "\n".join([self.describe(language), *table])

    def _to_data(self) -> JsonObject:
        """Return the line as a pad's file holds it: all that is needed to add it again."""
        data: JsonObject = {}
        if self.is_settlement:
            data |= SETTLE
        elif not self.is_deal:
            amounts = {name: amount for name, amount in self.scores.items() if amount}
            data["adjust"] = amounts or {self._players[0]: 0}
        elif self.tally is not None:
            data["tally"] = json_data.to_object(self.tally)
        if facts := self.facts:
            data["deal"] = facts
        if self.kitty:
            data["kitty"] = True
        if self.is_deal and self.seats != self._players:
            data["seats"] = list(self.seats)
        if self.note:
            data["note"] = self.note
        return data

    def __repr__(self) -> str:
        return f"<Line {self.number}: {self.describe()}>"
