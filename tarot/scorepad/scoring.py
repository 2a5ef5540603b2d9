"""What the scorers of all games share: reading what was told, and checking that all of it counts.

Players tell less than a game's ``Tally`` holds: "won", say, but not the card points. A scorer
makes up a tally that agrees with what was told, and gives it to the game's own ``score``.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Final, Generic, Self, TypeAlias, cast, final

import attrs
from typing_extensions import TypeVar

from tarot._engine import adapter
from tarot.errors import InvalidValueError, unknown_name, wrong_type
from tarot.game import GameScore, Side, Variant, check_carry
from tarot.messages import Message, invalid
from tarot.scorepad.facts import (
    GAME,
    VOID,
    Claim,
    Fact,
    Kind,
    MissingFactError,
    Seats,
    Value,
    Who,
    Words,
    missing,
    write_number,
)

RulesT = TypeVar("RulesT", bound=Variant, default=Variant, covariant=True)
TallyT = TypeVar("TallyT", default=Any)
CarryT = TypeVar("CarryT", default=Any)

Shape: TypeAlias = tuple[int, ...]

TWO_AGAINST_TWO: Final = (1, 1, -1, -1)
IMPOSSIBLE_PILES: Final = Message("the cards cannot fall that way: give each player's points")


@final
@attrs.frozen
class Scored:
    """One deal, scored by seat."""

    scores: tuple[int, ...]
    """Each seat's score."""
    score: GameScore | None = None
    """The game's own ``Score``, with its items; ``None`` for a void deal."""
    made: bool | None = None
    """Whether the taker won; ``None`` where there is no attack."""
    carry: object = None
    """What the deal leaves to the next: the game's ``Carry``, or ``None``."""
    money: tuple[int, ...] | None = None
    """Each seat's score with the doubles, in a game whose *scores* leave them out."""

    @classmethod
    def _of(cls, score: GameScore, made: bool | None = None, carry: object = None) -> Self:
        return cls(score.scores, score, made, carry)


@final
class Told(Generic[CarryT]):
    """The facts of one deal, and its carry. It notes which facts are read, so none is ignored."""

    __slots__ = ("attack", "carry", "facts", "players", "quiet", "unread", "values")

    def __init__(
        self, facts: Mapping[str, Fact], values: dict[str, Value], players: int, carry: CarryT
    ) -> None:
        self.facts, self.values, self.players, self.carry = facts, values, players, carry
        self.unread = dict(values)
        self.attack: tuple[int, ...] = ()
        """The taker and any partner, once :meth:`sides` has read them."""
        self.quiet: Collection[int] = ()
        """The seats known to have said nothing. They are picked last to speak for a side."""

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def missing(self, name: str, *instead: str) -> MissingFactError:
        """Build the error for the fact *name*. The facts *instead* would also do."""
        return missing(self.facts[name], *(self.facts[other] for other in instead))

    def need(self, name: str, *instead: str) -> None:
        """Raise unless the fact *name* was told."""
        if name not in self.values:
            raise self.missing(name, *instead)

    def _get(self, name: str) -> Value:
        self.unread.pop(name, None)
        return self.values.get(name)

    def contract(self) -> str:
        """Return the word for the contract."""
        self.need("contract")
        return cast("str", self._get("contract"))

    def sides(self, *, calls: bool = False) -> tuple[int, int | None]:
        """Return the seats of the taker and the partner, who must be told if the taker *calls*."""
        taker, partner = self.needed("taker"), None
        if calls:
            self.need("partner")
        if calls or self.values.get("partner") == taker:
            partner = self.number("partner")
        self.attack = (taker,) if partner is None or partner == taker else (taker, partner)
        return taker, None if partner == taker else partner

    def number(self, name: str) -> int | None:
        """Return a number or a seat, if it was told."""
        return cast("int | None", self._get(name))

    def needed(self, name: str, *instead: str) -> int:
        """Return a number or a seat that must be told."""
        if (number := self.number(name)) is None:
            raise self.missing(name, *instead)
        return number

    def flag(self, name: str) -> bool:
        """Return a flag, which is false unless it was told."""
        return bool(self._get(name))

    def made(self, *instead: str) -> bool:
        """Return whether the taker won, which must be told."""
        self.need("made", *instead)
        return self.flag("made")

    def words(self, name: str) -> tuple[str, ...]:
        """Return a list of words."""
        return cast("tuple[str, ...]", self._get(name) or ())

    def seats(self, name: str) -> tuple[int, ...]:
        """Return a list of players."""
        return cast("tuple[int, ...]", self._get(name) or ())

    def claims(self, name: str) -> tuple[Claim, ...]:
        """Return what was announced, doubled or declared."""
        return cast("tuple[Claim, ...]", self._get(name) or ())

    def counts(self, name: str) -> dict[int, int]:
        """Return the numbers that were told, by seat."""
        return cast("dict[int, int]", self._get(name) or {})

    def side(self, name: str) -> Side | None:
        """Return the side that made a bonus."""
        who = cast("Who | None", self._get(name))
        return None if who is None else self._side_of(who)

    def _side_of(self, who: Who) -> Side:
        if isinstance(who, Side):
            return who
        return Side.ATTACK if who in self.attack else Side.DEFENCE

    def agrees(self, name: str, counted: int) -> None:
        """Raise if the number *name* was told, and is not what the count gives."""
        if (told := self.number(name)) not in (None, counted):
            template = "{fact} is {counted} by the count, not {told}"
            raise invalid(template, fact=self.facts[name], counted=counted, told=told)

    def contradiction(self, name: str) -> InvalidValueError:
        """Build the error for a fact that the count contradicts."""
        return invalid("{fact} does not agree with the count", fact=self.facts[name])

    def points(self, margin: str, target: int) -> int:
        """Return the attack's points: as told, or else *target* plus or minus the fact *margin*."""
        if "points" in self or (margin not in self and "made" not in self):
            points = self.needed("points", "made", margin)
            self.agrees(margin, abs(points - target))
            return points
        return target + self.needed(margin, "points") * (1 if self.made() else -1)

    def tricks(self, wanted: int) -> int:
        """Return the taker's tricks in a contract to win exactly *wanted*."""
        tricks = self.number("tricks")
        return wanted + (not self.made()) if tricks is None else tricks

    def declarations(self, name: str) -> Iterator[tuple[str, int, int | None]]:
        """Yield each holding that a player declared: its word, his seat and any number."""
        for word, who, number in self.claims(name):
            if not isinstance(who, int):
                template = "{fact}: name the player who had {word}"
                raise invalid(template, fact=self.facts[name], word=word)
            yield word, who, number

    def pledges(
        self, settled: Iterable[str] = (), *, implied: Iterable[Claim] = (), holder: str = ""
    ) -> list[tuple[str, int, tuple[int, ...]]]:
        """Return the word, the announcer and the doublers of each announcement and of the game.

        Who made an announced bonus must be told, unless other facts have *settled* that. *implied*
        are the contract's own announcements. Only the called player can announce *holder*.
        """
        said = [*self.claims("announced")]
        said += [each for each in implied if all(each.word != claim.word for claim in said)]
        doublers = [claim.who for claim in self.claims("doubled")]
        announced: list[tuple[str, int]] = []
        for word, who, _ in said:
            if word not in settled:
                self.need(word.replace("-", "_"))
            seat = self._speaker(cast("Who", who), doublers if who is Side.DEFENCE else ())
            announced.append(
                (word, self.attack[-1] if word == holder and seat in self.attack else seat)
            )
        doubled = [self._doubled(each, announced) for each in self.claims("doubled") if each.number]
        answered = [pledge[:2] for pledge in doubled]
        return doubled + [(*pledge, ()) for pledge in announced if pledge not in answered]

    def _doubled(
        self, claim: Claim, announced: Sequence[tuple[str, int]]
    ) -> tuple[str, int, tuple[int, ...]]:
        word, who, times = claim.word, claim.who, claim.number or 0
        if times > len(levels := self.facts["doubled"].levels):
            raise invalid("there is no double after {last}", last=Words(levels[-1:]))
        seats = [self.attack[0]] if word == GAME else [n for said, n in announced if said == word]
        if not seats:
            raise invalid("{bonus} was doubled, so tell who announced it", bonus=Words([word]))
        if who is not None:
            seats = [seat for seat in seats if self._side_of(seat) is not self._side_of(who)]
        if len(seats) != 1:
            template = "name the opponent who was the first to double {bonus}"
            raise invalid(template, bonus=Words([word]))
        # Only the number of doubles is told, so any seat of the right side can have said them.
        side, announcers = self._side_of(seats[0]), [seat for _, seat in announced]
        turns = (
            self._speaker(side.other if who is None else who, announcers),
            self._speaker(side, announcers),
        )
        return word, seats[0], (turns * times)[:times]

    def _speaker(self, who: Who, busy: Collection[Who | None]) -> int:
        """Return the seat of *who*. For a side, prefer a seat that is neither quiet nor *busy*."""
        if not isinstance(who, Side):
            return who
        defenders = (seat for seat in range(self.players) if seat not in self.attack)
        seats = self.attack if who is Side.ATTACK else defenders
        return min(seats, key=lambda seat: (seat in self.quiet, seat in busy))

    def every_pile(self) -> tuple[int, ...]:
        """Return each seat's card points, where none can be found by subtraction."""
        if len(counts := self.counts("piles")) < self.players:
            raise self.missing("piles")
        return tuple([counts[seat] for seat in range(self.players)])

    def shares(self, name: str, whole: int, slack: int = 0) -> tuple[int, ...]:
        """Return each seat's points, which add up to *whole*. One seat's may be left out."""
        if len(counts := self.counts(name)) < self.players - 1:
            raise self.missing(name)
        rest = whole - sum(counts.values())
        if rest < -slack or (rest > slack and len(counts) == self.players):
            raise wrong_sum(whole - rest, whole, self.facts[name].parts)
        return tuple([counts.get(seat, max(rest, 0)) for seat in range(self.players)])

    def losers(self) -> tuple[int, ...]:
        """Return who took the most points, which must be told if the piles are not."""
        if not (losers := self.seats("losers")):
            raise self.missing("losers", "piles")
        return losers

    def losers_piles(self, whole: int, half: int, gap: int = 1) -> tuple[int, ...]:
        """Make up piles that agree with the losers told. A majority is more than *half*."""
        losers, under, over = self.losers(), range(half, 0, -1), range(half + 1, whole + 1)
        if "majority" not in self:
            return self.possible_piles(losers, whole, (*under, *over), gap)
        return self.possible_piles(losers, whole, over if self.flag("majority") else under, gap)

    def possible_piles(
        self, losers: Sequence[int], whole: int, sizes: Iterable[int], gap: int = 1
    ) -> tuple[int, ...]:
        """Make up piles that add up to *whole*, in which the *losers* lead by at least *gap*.

        Each loser's pile has the first of *sizes* that allows this.
        """
        empty = self.seats("no_tricks")
        others = [seat for seat in range(self.players) if seat not in (*losers, *empty)]
        for size in sizes if set(losers).isdisjoint(empty) else ():
            piles = [size * (seat in losers) for seat in range(self.players)]
            rest = whole - sum(piles)
            for place, seat in enumerate(others):
                piles[seat] = (rest + place) // len(others)
            # The smallest pile is one trick, which has a card from each player.
            if sum(piles) == whole and all(self.players <= piles[n] <= size - gap for n in others):
                return tuple(piles)
        raise InvalidValueError(IMPOSSIBLE_PILES)


def wrong_sum(total: int, whole: int, parts: int = 1) -> InvalidValueError:
    """Build the error for counts that do not add up to the pack's points."""
    template = "the points add up to {total}, not {whole}"
    return invalid(template, total=write_number(total, parts), whole=write_number(whole, parts))


class Scorer(ABC, Generic[RulesT, TallyT, CarryT]):
    """Scores the deals of one game, under one set of rules. Get it from :func:`scorer`."""

    _RULES: ClassVar[type]
    tally_type: type[TallyT]
    """The game's ``Tally``."""
    zero_sum: bool = True
    """Whether every deal's scores add up to 0."""
    shapes: tuple[Shape, ...] = ()
    """The usual proportions of a deal's scores, such as ``(3, -1, -1, -1)``.

    The seats come in any order, and the signs may be reversed. There are no shapes in a game where
    each seat scores its own count.
    """

    def __init__(self, rules: RulesT) -> None:
        self.rules = rules
        """The rules that it scores by."""
        self.facts: Mapping[str, Fact] = MappingProxyType({f.name: f for f in self._facts()})
        """What it can be told, by name. ``facts["contract"].words`` are the contracts."""
        self.first_carry = cast("CarryT", adapter.first_carry(rules))
        """What the first deal starts with; ``None`` if nothing carries over."""
        self._by_seat = Seats(range(rules.players))

    def allows(self, scores: Sequence[int]) -> bool:
        """Say whether *scores*, in any order of seats, look like those of one deal.

        It is true for every deal that can be played, and may be true for others.
        """
        if len(scores) != self.rules.players or (self.zero_sum and sum(scores) != 0):
            return False
        return not any(scores) or self._allows(sorted(scores))

    def score(
        self,
        facts: Mapping[str, object],
        carry: CarryT | None = None,
        names: Sequence[str] | None = None,
    ) -> Scored:
        """Score a deal from its *facts*, in which players are seats, or else *names* by seat.

        *carry* is the :attr:`Scored.carry` of the deal before.
        """
        return self._score(self._read(facts, names), carry)

    def score_tally(
        self, tally: TallyT | None, carry: CarryT | None = None, **facts: object
    ) -> Scored:
        """Score the game's own *tally*, or a void deal for ``None``.

        *facts* are those that a tally does not hold: Königrufen's ``mond_caught``.
        """
        if tally is None:
            facts["contract"] = VOID
        return self._score(self._read(facts, None), carry, tally)

    def _read(self, facts: Mapping[str, object], names: Sequence[str] | None) -> dict[str, Value]:
        seats, values = self._by_seat if names is None else Seats(names), {}
        for key, value in facts.items():
            # Where "points" are the attack's, a number for each player is taken as "piles".
            each = key == "points" and isinstance(value, Mapping | list | tuple)
            name = "piles" if each and "piles" in self.facts and "piles" not in facts else key
            if (fact := self.facts.get(name)) is None:
                if name == "partner" and value is None:
                    continue
                raise unknown_name(f"fact of {self.rules.name}", name, self.facts)
            # partner=None means that the taker was alone. Any other None tells nothing.
            if value is not None or name == "partner":
                values[name] = seats.read(fact, value)
        return values

    def _score(
        self, values: dict[str, Value], carry: CarryT | None, tally: object = None
    ) -> Scored:
        """Score a deal from the *values* of its facts, and from its *tally* if there is one."""
        told = Told(self.facts, values, self.rules.players, self._checked(carry))
        if tally is not None:
            if not isinstance(tally, self.tally_type):
                raise wrong_type("tally", f"a Tally of {self.rules.name}", tally)
            scored = self._score_tally(tally, told)
            for name in told.unread:
                raise invalid("{fact} cannot be added to a tally", fact=self.facts[name])
        elif values.get("contract") == VOID:
            told.contract()
            scored = Scored((0,) * self.rules.players, carry=self._after_void(told.carry))
        else:
            scored = self._score_told(told)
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

    def _checked(self, carry: CarryT | None) -> CarryT:
        if carry is None:
            return self.first_carry
        if type(carry) is not type(self.first_carry):
            raise wrong_type("carry", f"what a deal of {self.rules.name} leaves", carry)
        check_carry(carry, self.rules.players)
        return carry

    def _score_first(
        self, counts: Iterable[int], tally: Callable[[int], TallyT], told: Told[CarryT]
    ) -> Scored:
        """Score the first of *counts* whose *tally* is valid, and is won or lost as was told.

        The caller passes counts that all give the same score.
        """
        made = told.values.get("made")
        refusal, contrary = None, None
        for count in counts:
            try:
                scored = self._score_tally(tally(count), told)
            except InvalidValueError as error:
                refusal = refusal or error
                continue
            if made is None or scored.made == made:
                return scored
            contrary = scored
        if contrary is not None:
            return contrary  # _score refuses it.
        raise refusal or invalid("no count of the cards agrees with these facts")

    @abstractmethod
    def _facts(self) -> Iterable[Fact]:
        """Return the facts that count under these rules."""

    @abstractmethod
    def _score_told(self, told: Told[CarryT]) -> Scored:
        """Score what was *told*, by making up a tally that agrees with it."""

    @abstractmethod
    def _score_tally(self, tally: TallyT, told: Told[CarryT]) -> Scored:
        """Score a tally with the game's own function."""

    def _after_void(self, carry: CarryT) -> CarryT:
        """Return the carry that a void deal leaves."""
        return carry

    def _with_totals(self, carry: CarryT, totals: tuple[int, ...]) -> CarryT:
        """Return *carry* for a pad with these *totals*, which may include fines."""
        return carry

    def _check_contract(self, contract: str | None, carry: CarryT) -> None:
        """Raise if *carry* forbids *contract* in the next deal."""

    def _notices(self, carry: CarryT) -> Iterable[str]:
        """Return what the players should know of *carry* before the next deal."""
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
