"""What a score pad or a sheet checker needs of a game: its facts, its scores and their shapes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, final

import attrs

from tarot._engine import adapter
from tarot.errors import InvalidValueError, unknown_name, wrong_type
from tarot.game import GameScore, Variant, check_carry
from tarot.messages import invalid
from tarot.scorepad.facts import VOID, Fact, Kind, Seats, Value, Words
from tarot.scorepad.told import Told

RulesT = TypeVar("RulesT", bound=Variant)
Shape: TypeAlias = tuple[int, ...]


Working: TypeAlias = GameScore


@final
@attrs.frozen
class Scored:
    """One deal, scored by seat."""

    scores: tuple[int, ...]
    """Each seat's score."""
    score: Working | None = None
    """The game's own ``Score``, with its items; ``None`` for a void deal."""
    made: bool | None = None
    """Whether the taker won; ``None`` where there is no attack."""
    carry: Any = None
    """What the deal leaves to the next: the game's ``Carry``, or ``None``."""
    money: tuple[int, ...] | None = None
    """Each seat's score with the doubles, in a game whose *scores* leave them out."""


class Scorer(ABC, Generic[RulesT]):
    """Scores the deals of one game, under one set of rules. Get it from :func:`scorer`."""

    tally_type: ClassVar[type]
    """The game's ``Tally``."""
    # The fields of the carry that a pad shows under the totals.
    _SHOWN: ClassVar[tuple[str, ...]] = ()

    def __init__(self, rules: RulesT) -> None:
        self.rules = rules
        """The rules that it scores by."""
        self.facts: Mapping[str, Fact] = MappingProxyType({f.name: f for f in self._facts()})
        """What it can be told, by name. ``facts["contract"].words`` are the contracts."""
        self.first_carry: Any = adapter.first_carry(rules)
        """What the first deal starts with; ``None`` if nothing carries over."""
        self._by_seat = Seats(range(rules.players))

    @property
    def zero_sum(self) -> bool:
        """Whether every deal's scores add up to 0."""
        return True

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """The usual proportions of a deal's scores, such as ``(3, -1, -1, -1)``.

        The seats come in any order, and the sign may be reversed. It is empty where each seat
        scores its own count.
        """
        return ()

    def allows(self, scores: Sequence[int]) -> bool:
        """Say whether *scores*, in any order of seats, look like those of one deal.

        It is true for every deal that can be played, and may be true for others.
        """
        if len(scores) != self.rules.players or (self.zero_sum and sum(scores) != 0):
            return False
        return not any(scores) or self._allows(sorted(scores))

    def score(
        self, facts: Mapping[str, object], carry: Any = None, names: Sequence[str] | None = None
    ) -> Scored:
        """Score a deal from its *facts*, in which players are seats, or else *names* by seat.

        *carry* is the :attr:`Scored.carry` of the deal before.
        """
        return self._score_values(self._read(facts, names), carry)

    def score_tally(self, tally: object, carry: Any = None, **facts: object) -> Scored:
        """Score the game's own *tally*, or a void deal for ``None``.

        *facts* are those that a tally does not hold: Königrufen's ``mond_caught``.
        """
        if tally is None:
            return self.score({**facts, "contract": VOID}, carry)
        return self._score_with_tally(tally, self._read(facts, None), carry)

    def _score_with_tally(self, tally: object, values: dict[str, Value], carry: Any) -> Scored:
        """Score the game's own *tally*, with the *values* of any facts that it does not hold."""
        if not isinstance(tally, self.tally_type):
            raise wrong_type("tally", f"a Tally of {self.rules.name}", tally)
        told = Told(self.facts, values, self.rules.players)
        scored = self._score_tally(tally, self._carry(carry), told)
        if told.unread:
            raise InvalidValueError(f"{next(iter(told.unread))} cannot be added to a tally")
        return scored

    def _read(self, facts: Mapping[str, object], names: Sequence[str] | None) -> dict[str, Value]:
        seats, values = self._by_seat if names is None else Seats(names), {}
        for key, value in facts.items():
            # Points for each player are piles, in a game that also has points for the attack.
            each = key == "points" and isinstance(value, Mapping | list | tuple)
            name = "piles" if each and "piles" in self.facts and "piles" not in facts else key
            if (fact := self.facts.get(name)) is None:
                if name == "partner" and value is None:
                    continue
                raise unknown_name(f"fact of {self.rules.name}", name, self.facts)
            # A partner of None is a taker who was alone. Any other None tells nothing.
            if value is not None or name == "partner":
                values[name] = seats.read(fact, value)
        return values

    def _score_values(self, values: dict[str, Value], carry: Any) -> Scored:
        told, carry = Told(self.facts, values, self.rules.players), self._carry(carry)
        if values.get("contract") == VOID:
            told.contract()
            scored = Scored((0,) * self.rules.players, carry=self._after_void(carry))
        else:
            scored = self._score_told(told, carry)
        if scored.made is not None and "made" in told and told.flag("made") != scored.made:
            template = (
                "by the other facts the taker won, so the deal cannot be lost"
                if scored.made
                else "by the other facts the taker lost, so the deal cannot be won"
            )
            raise invalid(template)
        for name, value in told.unread.items():
            fact = self.facts[name]
            if value not in (None, (), {}) and (value or fact.kind is not Kind.FLAG):
                contract = Words([str(values.get("contract", self.rules.name))])
                template = "{fact} does not count in this deal ({contract}): leave it out"
                raise invalid(template, fact=fact, contract=contract)
        return scored

    def _carry(self, carry: Any) -> Any:
        if carry is None:
            return self.first_carry
        if type(carry) is not type(self.first_carry):
            raise wrong_type("carry", f"what a deal of {self.rules.name} leaves", carry)
        check_carry(carry, self.rules.players)
        return carry

    @abstractmethod
    def _facts(self) -> Iterable[Fact]:
        """Return the facts that count under these rules."""

    @abstractmethod
    def _score_told(self, told: Told, carry: Any) -> Scored:
        """Score what was *told*, by finding a tally that agrees with it."""

    @abstractmethod
    def _score_tally(self, tally: Any, carry: Any, told: Told) -> Scored:
        """Score a tally with the game's own function."""

    def _after_void(self, carry: Any) -> Any:
        """Return what a void deal leaves."""
        return carry

    def _with_totals(self, carry: Any, totals: tuple[int, ...]) -> Any:
        """Return *carry* on a sheet whose *totals* may include fines."""
        return carry

    def _notices(self, carry: Any) -> Iterable[str]:
        """Return what the table should know of *carry* before the next deal."""
        return ()

    def _allows(self, scores: list[int]) -> bool:
        """Do the work of :meth:`allows`, for sorted *scores* that are not all 0."""
        return not self.shapes or has_shape(scores, self.shapes)


def has_shape(scores: Sequence[int], shapes: Iterable[Shape]) -> bool:
    """Say whether sorted *scores* are a whole multiple of one of *shapes*."""
    for shape in shapes:
        size = max(-scores[0], scores[-1]) // max(map(abs, shape))
        if any(sorted([sign * size * part for part in shape]) == scores for sign in (1, -1)):
            return True
    return False


def lone(players: int) -> Shape:
    """Return the shape of a deal in which one player is paid by all the others."""
    return (players - 1, *[-1] * (players - 1))


def first_possible(counts: Iterable[int], score: Callable[[int], Scored], told: Told) -> Scored:
    """Score the first of *counts* that the rules accept and that is won or lost as was told.

    Players often tell less than a tally holds. The caller offers counts that all score alike.
    """
    made = told.values.get("made")
    refusal, contrary = None, None
    for count in counts:
        try:
            scored = score(count)
        except InvalidValueError as error:
            refusal = refusal or error
            continue
        if made is None or scored.made == made:
            return scored
        contrary = scored
    if contrary is not None:
        return contrary  # Scorer.score refuses it.
    raise refusal or invalid("no count of the cards agrees with these facts")
