"""Every other trick game, read and judged through what its score pad can be told."""

import functools
import itertools
import re
from collections.abc import Collection, Iterable, Iterator
from types import MappingProxyType
from typing import Any, Final, NamedTuple, final

import attrs

from tarot import scorepad
from tarot.errors import TarotError
from tarot.matches.ledger import Carried
from tarot.messages import Message, cause_of, figure
from tarot.scorepad import Kind, MissingFactError, Scored, Scorer
from tarot.scorepad.scoring import has_shape
from tarot.sheets import game, words
from tarot.sheets.game import Claims, Context, Finding, Meaning, SheetGame, fault, misfit, misses
from tarot.sheets.report import Check
from tarot.sheets.rows import Column, Fact, Row, Scores, tidy
from tarot.sheets.words import UnreadableError, look_up, says, squash

_MARGINS: Final = ("margin", "difference", "steps")
_EITHER: Final = "either side"


class _Evening(NamedTuple):
    """What carries over from the deals so far, and the last one's date and worksheet."""

    carried: Carried | None
    """``None`` once a deal has been told too sparsely to follow it."""
    where: tuple[str, str] | None = None


@final
@attrs.frozen
class Told(SheetGame):
    """A game whose scorer decides what a sheet can say, and what it should score."""

    @functools.cached_property
    def scorer(self) -> Scorer[Any]:
        return scorepad.scorer(self.rules)

    @functools.cached_property
    def _first(self) -> Carried:
        return Carried.first(self.rules, self.roster)

    @functools.cached_property
    def _margin(self) -> str:
        return next((name for name in _MARGINS if name in self.scorer.facts), "")

    @functools.cached_property
    def _levels(self) -> tuple[str, ...]:
        """The names of the doubles."""
        return tuple(level for fact in self.scorer.facts.values() for level in fact.levels)

    def _facts(self, *kinds: Kind) -> tuple[str, ...]:
        return tuple(name for name, fact in self.scorer.facts.items() if fact.kind in kinds)

    @property
    def zero_sum(self) -> bool:  # type: ignore[override]
        return self.scorer.zero_sum

    @property
    def has_shapes(self) -> bool:  # type: ignore[override]
        return bool(self.scorer.shapes)

    @property
    def fewest_columns(self) -> int:  # type: ignore[override]
        """Where two fixed sides play, a sheet may have a column for each side."""
        return 2 if self.rules.players == 4 and "taker" not in self.scorer.facts else 3

    @property
    def contracts(self) -> tuple[str, ...]:
        return self.scorer.facts["contract"].words

    def meanings(self, header: str) -> tuple[Meaning, ...]:
        facts = self.scorer.facts
        own = _word(header, (*facts, *self._levels[:1]))
        if own not in ("", "contract", "taker", "partner", "made", "points", *_MARGINS[:2]):
            return (own if own in facts else "doubled",)
        has = {Column.POINTS: "points" in facts, Column.MARGIN: self._margin, Column.BONUS: True}
        return tuple(e for e in words.meanings(header) if e in game.COMMON or has.get(e))

    def stated(self, meaning: Meaning) -> Meaning:
        own = self.meanings(str(meaning)) if meaning in self.scorer.facts else ()
        return own[0] if own and meaning not in ("taker", "partner", "points") else Column(meaning)

    def contract(self, text: str) -> Claims | None:
        word = _word(text, self.contracts)
        return ({"passed": True} if word == "void" else {"contract": word}) if word else None

    def read_own(self, meaning: Meaning, text: str, context: Context) -> Claims:
        if says(text, "nothing") and not context.people.knows(text) and text != "nobody":
            return {}
        if meaning is Column.BONUS:
            bonuses = (self._bonus(part, context) for part in words.parts(text))
            return {"told": tuple(itertools.chain.from_iterable(bonuses))}
        if meaning is Column.POINTS and ":" in text:  # Each player's, or each side's.
            meaning = "piles" if "piles" in self.scorer.facts else "points"
        if meaning is Column.MARGIN:
            said = game.margin(text)
            return {"told": ((self._margin, said.pop("margin")),), **said}
        if (fact := self.scorer.facts.get(str(meaning))) is None:
            raise UnreadableError(Message("a fact of this game"))
        return {"told": tuple((fact.name, value) for value in self._values(fact, text, context))}

    def _values(self, fact: scorepad.Fact, text: str, context: Context) -> Iterator[object]:
        """Yield what a cell says of *fact*. A mapping is written ``pagat: Ana; trull: Bo``."""
        if fact.kind is Kind.NUMBER:
            yield _number(text)
        elif fact.kind is Kind.FLAG:
            yield bool(game.tick(text))
        elif fact.kind is Kind.SIDE:
            yield _side(text, context)
        elif fact.kind in (Kind.PLAYER, Kind.PLAYERS):
            names = game.named(text, context)
            yield from names if fact.kind is Kind.PLAYER else [list(names)]
        elif fact.kind is Kind.DOUBLES and ":" not in text and not says(text, "no"):
            yield {"game": 1 if says(text, "yes") else _word(text, fact.levels) or _number(text)}
        elif not says(text, "no"):
            for item in re.split(";" if ";" in text or text.count(":") < 2 else ",(?=.*:)", text):
                *keys, last = (part.strip() for part in item.split(":"))
                if not keys:
                    yield from (value for _, value in self._bonus(item, context, fact.name))
                    continue
                value: Any = _number(last) if last[:1].isdecimal() else _word(last, fact.levels)
                value = _side(last, context) if value == "" else value
                for key in reversed(keys):
                    value = {_word(key, fact.words) or _side(key, context): value}
                yield value

    def _bonus(self, text: str, context: Context, column: str = "") -> Iterator[tuple[str, object]]:
        """Read a phrase such as "Pagat angesagt", "Trull (Bo)" or "Kontra"."""
        facts, owners = self.scorer.facts, context.people.named_in(text)
        told = [w for w in words.split(text) if not any(w in words.split(name) for name in owners)]
        sides = [w for w in told if len(w) > 1 and (look_up("sides", w) or look_up("results", w))]
        rest = "".join(w for w in told if w not in sides and not says(w, "announced", "filler"))
        if level := _word(rest, self._levels):
            yield "doubled", {"game": level}
        elif flag := _word(rest, self._facts(Kind.FLAG)):
            yield flag, True
        elif len(owners) == 1 and (name := _word(rest, self._facts(Kind.PLAYER))):
            yield name, owners[0]
        elif owners and "declared" in facts and (name := _word(rest, facts["declared"].words)):
            yield column or "declared", {name: owners}
        elif len(owners) < 2 and (name := _word(rest, self._facts(Kind.SIDE))):
            if column == "announced" or any(says(word, "announced") for word in told):
                yield "announced", {name: owners[0] if owners else "attack"}
            if column != "announced":
                outcome = _side((*sides, *owners, "yes")[0], context)
                yield name, owners[0] if owners and outcome == "attack" else outcome
        else:
            raise UnreadableError(Message("a bonus of this game, with who had it"))

    def unrecorded(self, columns: Collection[Meaning]) -> tuple[Fact, ...]:
        partners = {Column.PARTNER, *game.ROLES}
        bonuses = {*self._facts(Kind.SIDE, Kind.CLAIMS, Kind.DOUBLES)}
        lacking = {
            Fact.PARTNER: "partner" in self.scorer.facts and partners.isdisjoint(columns),
            Fact.BONUSES: Column.BONUS not in columns and not bonuses <= {*columns},
        }
        return tuple(fact for fact in lacking if lacking[fact])

    def unrecorded_bonus(self, remark: str, said: Claims) -> bool:
        untold = [name for name in self._facts(Kind.SIDE) if name not in said["told"]]
        untold += () if "doubled" in said["told"] else self._levels
        # "mond_lost" is spoken of as "Mond" or "monda".
        stems = tuple(
            e.partition("_")[0] for e in self._facts(Kind.PLAYER) if e not in said["told"]
        )
        long = [word for word in words.split(remark) if len(word) > 3]
        return any(_word(word, tuple(untold)) or squash(word).startswith(stems) for word in long)

    def finish(self, said: Claims, context: Context) -> None:
        told: dict[str, Any] = game.claim("contract", said.pop("contract", None))
        for name, value in said.pop("told", ()):
            if isinstance(value, dict) and name in told:
                told[name] = _united(told[name], value)
            elif told.setdefault(name, value) != value:
                cause = Message("its cells give the {meaning} in two ways", meaning=name)
                said["contradictions"] = (*said.get("contradictions", ()), cause)
        if self._margin in told and Column.MARGIN in context.signed:
            said.setdefault("made", True)
        game.give_signs(said, context, lost=said.get("made") is False)
        said["told"] = MappingProxyType(told)

    def table_sizes(self, partnered: bool) -> tuple[int, ...]:
        return (self.rules.players,)

    def _seated(self, scores: Iterable[float]) -> list[int] | None:
        """Return a score for each seat, without the zeros of those who sat out."""
        figures = list(scores)
        unit = 100 if any(each % 1 for each in figures) else 1
        played = [round(each * unit) for each in figures if each]
        if len(figures) == self.fewest_columns == 2:
            played *= 2
        spare = self.rules.players - len(played)
        return None if spare < 0 else sorted(played + [0] * spare)

    def in_shape(self, scores: Iterable[float]) -> bool:
        seated = self._seated(scores)
        return seated is not None and any(seated) and has_shape(seated, self.scorer.shapes)

    def allows(self, scores: Collection[float]) -> bool:
        # A club may write its stakes in any unit.
        seated = self._seated(scores)
        return seated is not None and (
            self.scorer.allows(seated) or (self.zero_sum and self.in_shape(scores))
        )

    def may_be_a_deal(self, scores: Collection[float]) -> bool:
        return self.allows(scores)

    def first_carry(self) -> _Evening:
        return _Evening(self._first)

    def carry_on(self, row: Row, carry: Any) -> Any:
        if row.is_fine or row.is_adjustment or self.scorer.first_carry is None:
            return carry
        if not row.passed:
            return carry._replace(carried=None)
        zeros = dict.fromkeys(row.scores or self.roster, 0)
        return self.judge(attrs.evolve(row, told={"contract": "void"}), zeros, carry).carry

    def _table(self, row: Row, found: Scores) -> tuple[list[str], bool]:
        """Return who played, and whether that is certain: a 0 may be a score or an absence."""
        present = [name for name in row.players or self.roster if name not in row.sitting_out]
        sure = {*filter(None, (row.taker, row.partner)), *filter(found.get, found)}
        table = list(dict.fromkeys([*present, *sorted(sure)]))
        size = self.rules.players
        if not found or len(table) <= size:
            return table, True
        likeliest = sorted(table, key=lambda name: (name not in sure, name not in found))
        seated = likeliest[: max(size, len(sure))]
        return [name for name in table if name in seated], size in (len(sure), len(found))

    def judge(self, row: Row, found: Scores, carry: Any) -> Finding:
        seats, certain = self._table(row, found)
        finding, carried = self._judge(row, found, seats, self._starts(row, carry))
        if carried is not None and not certain and any(carried.by_player.values()):
            carried = None
        return finding._replace(carry=_Evening(carried, (row.date, row.worksheet)))

    def _judge(
        self, row: Row, found: Scores, seats: list[str], starts: list[Carried]
    ) -> tuple[Finding, Carried | None]:
        """Return the finding, and what the deal leaves if that is known."""
        if len(seats) != self.rules.players and not len(seats) == self.fewest_columns == 2:
            return game.no_table(row, found, seats, [self.rules.players]), None
        found = found or self._implied(row, seats)
        try:
            results = [(s, e) for s in starts or [self._first] for e in self._scored(row, seats, s)]
        except MissingFactError as error:
            return self._by_shape(row, found, cause_of(error)), None
        except TarotError as error:
            return fault(row, found, Check.EXACT, "impossible", cause_of(error)), None
        if found:  # A club may write Königrufen's doubles into the scores, or keep them apart.
            results += [(s, attrs.evolve(e, scores=e.money)) for s, e in results if e.money]
        scores = [dict(zip(seats, each.scores, strict=True)) for _, each in results]
        index = next((n for n, each in enumerate(scores) if not misses(each, found)), 0)
        (start, best), right = results[index], scores[index]
        carried = start.leaving(best.carry, seats) if starts else None
        if not found and (not starts or len({(e.scores, e.carry) for _, e in results}) > 1):
            cause = Message("nothing says what was carried over to it: give each evening a date")
            return fault(row, found, Check.NONE, "incomplete", cause), carried
        if not found or not misses(right, found):
            return Finding(row, found, Check.EXACT if found else Check.SCORED, right=right), carried
        if not starts:
            return self._by_shape(row, found, ""), None
        return Finding(
            row, found, Check.EXACT, True, right, *self._slip(row, found, right)
        ), carried

    def _starts(self, row: Row, last: _Evening) -> list[Carried]:
        """Return what may have been carried over to *row*: none, if that is not known."""
        elsewhere = row.new_evening and last.where != (row.date, row.worksheet)
        if self.scorer.first_carry is None or elsewhere:
            return [self._first]
        if last.carried is None:
            return []
        return [last.carried, self._first] if row.new_evening else [last.carried]

    def _scored(self, row: Row, seats: list[str], start: Carried) -> list[Scored]:
        """Score the row in each way that it leaves open: a bare tick is for either side."""
        facts = {**row.told, **game.claim("taker", row.taker), **game.claim("made", row.made)}
        if "partner" in self.scorer.facts and (row.partner or Fact.PARTNER not in row.unrecorded):
            facts["partner"] = row.partner
        if len(seats) != self.rules.players or not facts.keys() - {"partner"}:
            raise MissingFactError(Message("it has neither scores nor facts"))
        unsure = [name for name in facts if facts[name] == _EITHER]
        scored, errors = [], []
        for sides in itertools.product(("attack", "defence"), repeat=len(unsure)):
            try:
                told = facts | dict(zip(unsure, sides, strict=True))
                scored.append(self.scorer.score(told, start.seated(seats), seats))
            except TarotError as error:
                errors.append(error)
        if not scored:
            raise errors[0]
        return scored

    def _implied(self, row: Row, seats: list[str]) -> Scores:
        """Spread a lone figure, the deal's value or the taker's score, over the table."""
        attack = [name for name in (row.taker, row.partner) if name]
        shapes = [e for e in self.scorer.shapes if sum(part > 0 for part in e) == len(attack)]
        if not shapes or Fact.PARTNER in row.unrecorded or {row.value, row.taker_score} == {None}:
            return {}
        unit = (row.taker_score or 0) / shapes[0][0] if row.value is None else row.value
        names = dict.fromkeys([*attack, *seats])
        return {name: tidy(unit * part) for name, part in zip(names, shapes[0], strict=True)}

    def _by_shape(self, row: Row, found: Scores, missing: str) -> Finding:
        """Check scores that the facts do not settle, by what the game allows and by the roles."""
        if not found:
            return fault(row, found, Check.NONE, "incomplete", missing)
        if not self.allows(found.values()):
            # A sum that is out can be put right, if only one player's score can be to blame.
            excess = sum(found.values()) if self.zero_sum else 0
            tries = ({**found, name: tidy(found[name] - excess)} for name in found if excess)
            mended = [e for e in tries if self.in_shape(e.values()) and not self._miscast(row, e)]
            right = mended[0] if len(mended) == 1 else None
            code, cause = misfit(found, right, self.zero_sum)
            return Finding(row, found, Check.SHAPE, True, right, code, cause)
        if code := self._miscast(row, found):
            cause = Message("the scores do not go with the taker and the partner that are written")
            return fault(row, found, Check.SHAPE, code, cause)
        return Finding(row, found, Check.SHAPE)

    def _miscast(self, row: Row, found: Scores) -> str:
        """Return the code of a fault, if the taker's side does not score apart from the others."""
        alone = row.told.get("contract") and look_up("each_alone", str(row.told["contract"]))
        if row.taker is None or alone or not self.in_shape(found.values()):
            return ""
        own = found.get(row.taker, 0)
        side = {name for name in found if found[name] * own > 0}
        unsure = Fact.PARTNER in row.unrecorded
        if row.partner and side != {row.taker, row.partner}:
            return "partner-share"
        return "wrong-taker" if not row.partner and not 0 < len(side) <= 1 + unsure else ""

    def _slip(self, row: Row, found: Scores, right: Scores) -> tuple[str, str]:
        """Name the slip in scores that are not those of the facts."""
        code, cause = misfit(found, right, self.zero_sum)
        if not misses({name: -n for name, n in right.items()}, found):
            return "signs-reversed", Message("the signs are the wrong way round")
        if self._seated(found.values()) == sorted(right.values()):
            return self._miscast(row, found) or "wrong-taker", cause
        if code == "not-zero-sum" or (row.partner and not self.allows(found.values())):
            return code, cause
        name = next(n for n in {**right, **found} if found.get(n, 0) != right.get(n, 0))
        figures = {"found": figure(found.get(name, 0)), "right": figure(right.get(name, 0))}
        cause = Message("{name} has {found}, and the facts give {right}", name=name, **figures)
        if Fact.BONUSES not in row.unrecorded:
            return "wrong-score", cause
        template = "{cause}, which a bonus or a double could explain"
        return "unrecorded-bonus", Message(template, cause=cause)

    def contradictions(self, finding: Finding) -> list[str]:
        sizes = [abs(score) for score in finding.found.values() if score]
        return (
            game.misstated(finding.row, min(sizes), max(sizes))
            if sizes and not finding.wrong
            else []
        )


@functools.lru_cache(maxsize=1 << 12)
def _word(text: str, known: tuple[str, ...]) -> str:
    """Return the one of the *known* words that *text* is, is another name for, or is short for."""
    spelt = {squash(each).replace("ae", "a"): each for each in known}
    for said in (text, *look_up("other_games", text).split()):
        if word := spelt.get(squash(said).replace("ae", "a")):
            return word
    return spelt.get(f"{squash(text)}ultimo", "") if text else ""


def _united(one: Any, other: Any) -> Any:
    """Put together what two cells say of announcements or doubles."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return [who for each in (one, other) for who in (each if type(each) is list else [each])]
    return one | other | {key: _united(one[key], other[key]) for key in one.keys() & other.keys()}


def _number(text: str) -> float | str | None:
    """Read a count. The scorer reads thirds, such as 35/2, itself."""
    return text if re.fullmatch(r"\d+(?: \d)?/\d", text) else words.number(text)


def _side(text: str, context: Context) -> str:
    """Read whom a bonus went to: a player, a side, or the attack or nobody for won or lost."""
    if context.people.knows(text):
        return context.people.require(text)
    if side := look_up("sides", text):
        return side
    if says(text, "yes") and (context.owner or context.scored):
        return context.owner or _EITHER
    if says(text, "no", "nothing") or look_up("results", text):
        return "attack" if game.result(text) else "nobody"
    raise UnreadableError(Message("a player's name or a side"))
