"""The sheets of the other trick games. The score pad's scorer gives their words and scores."""

import functools
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Final, Self, final

import attrs

from tarot import scorepad, variants
from tarot.errors import FormatError, TarotError
from tarot.game import Variant
from tarot.matches.ledger import Carried
from tarot.messages import Either, Message, cause_of, figure
from tarot.scorepad import Kind, MissingFactError, Scored, Scorer
from tarot.scorepad.scoring import has_shape
from tarot.sheets import game, words
from tarot.sheets.game import Carry, Context, Fields, Finding, Meaning, SheetGame, fault
from tarot.sheets.load import refused
from tarot.sheets.report import Check, Code, Remedy
from tarot.sheets.rows import Column, Fact, Row, Scores, mismatches, tidy
from tarot.sheets.words import UnreadableError, look_up, says, squash

_MARGINS: Final = ("margin", "difference", "steps")

# Games to suggest for a sheet that does not fit. Those of one group have the same shapes.
_BY_SHAPE: Final = (("french-5",), ("koenigrufen", "hungarian", "taroky"), ("slovenian-4",))
_BY_CONTRACT: Final = ("french-4", *_BY_SHAPE[1], *_BY_SHAPE[2], "cego", "troggu-6", "sicilian")
EITHER_SIDE: Final = "either side"
"""Stands for the side that made a bonus, where a bare tick leaves it to the scores to show."""


@final
@attrs.frozen(kw_only=True)
class OtherGame(SheetGame):
    """A trick game other than French Tarot. A row keeps its facts in ``told``."""

    rules: Variant
    contracts: tuple[str, ...]
    scorer: Scorer

    @classmethod
    def of(cls, rules: Variant) -> Self:
        """Return the game with these *rules*, or raise if it has no score pad."""
        scorer = scorepad.scorer(rules)
        fixed_sides = rules.players == 4 and "taker" not in scorer.facts
        return cls(
            rules=rules,
            scorer=scorer,
            contracts=scorer.facts["contract"].words,
            zero_sum=scorer.zero_sum,
            has_shapes=bool(scorer.shapes),
            fewest_columns=2 if fixed_sides else 3,
        )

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

    def contract(self, text: str) -> Fields | None:
        word = _word(text, self.contracts)
        return ({"passed": True} if word == "void" else {"contract": word}) if word else None

    def read_own(self, meaning: Meaning, text: str, context: Context) -> Fields:
        if says(text, "nothing") and not context.people.knows(text) and text != "nobody":
            return {}
        if meaning is Column.BONUS:
            bonuses = (each for part in words.parts(text) for each in self._bonus(part, context))
            return {"told": tuple({name: value} for name, value in bonuses)}
        if meaning is Column.POINTS and ":" in text:  # As in "Ana: 30; Bo: 27".
            meaning = "piles" if "piles" in self.scorer.facts else "points"
        if meaning is Column.MARGIN:
            fields = game.margin(text)
            return {"told": ({self._margin: fields.pop("margin")},), **fields}
        if (fact := self.scorer.facts.get(str(meaning))) is None:
            raise UnreadableError(Message("a fact of this game"))
        return {"told": tuple({fact.name: value} for value in self._values(fact, text, context))}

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
                value: object = _number(last) if last[:1].isdecimal() else _word(last, fact.levels)
                value = _side(last, context) if value == "" else value
                for key in reversed(keys):
                    value = {_word(key, fact.words) or _side(key, context): value}
                yield value

    def _bonus(self, text: str, context: Context, column: str = "") -> Iterator[tuple[str, object]]:
        """Read a phrase such as "Pagat angesagt", "Trull (Bo)" or "Kontra"."""
        facts, owners = self.scorer.facts, context.people.named_in(text)
        phrase = [w for w in words.split(text) if not any(w in words.split(e) for e in owners)]
        sides = [w for w in phrase if len(w) > 1 and (look_up("sides", w) or look_up("results", w))]
        rest = "".join(w for w in phrase if w not in sides and not says(w, "announced", "filler"))
        if level := _word(rest, self._levels):
            yield "doubled", {"game": level}
        elif flag := _word(rest, self._facts(Kind.FLAG)):
            yield flag, True
        elif len(owners) == 1 and (name := _word(rest, self._facts(Kind.PLAYER))):
            yield name, owners[0]
        elif owners and "declared" in facts and (name := _word(rest, facts["declared"].words)):
            yield column or "declared", {name: owners}
        elif len(owners) < 2 and (name := _word(rest, self._facts(Kind.SIDE))):
            if column == "announced" or any(says(word, "announced") for word in phrase):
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

    def unrecorded_bonus(self, remark: str, fields: Fields) -> bool:
        told = told if isinstance(told := fields["told"], Mapping) else {}
        lacking = tuple(name for name in self._facts(Kind.SIDE) if name not in told)
        lacking += () if "doubled" in told else self._levels
        # A remark has "Mond" or "monda" for the fact "mond_lost".
        stems = tuple(e.partition("_")[0] for e in self._facts(Kind.PLAYER) if e not in told)
        long = [word for word in words.split(remark) if len(word) > 3]
        return any(_word(word, lacking) or squash(word).startswith(stems) for word in long)

    def finish(self, fields: Fields, context: Context) -> None:
        told = game.field("contract", fields.pop("contract", None))
        cells = (each for each in game.tuple_in(fields, "told") if isinstance(each, dict))
        for name, value in (pair for cell in cells for pair in cell.items()):
            if isinstance(value, dict) and name in told:
                told[name] = _united(told[name], value)
            elif told.setdefault(name, value) != value:
                game.disagree(fields, name)
        if self._margin in told and Column.MARGIN in context.signed:
            fields.setdefault("made", True)
        game.give_signs(fields, context, lost=fields.get("made") is False)
        fields["told"] = MappingProxyType(told)

    def table_sizes(self, partnered: bool) -> tuple[int, ...]:
        return (self.rules.players,)

    def _seated(self, scores: Iterable[float]) -> list[int] | None:
        """Return a whole score for each seat, sorted, or None if too many players have one."""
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
        # The shape alone is enough, since a club may play for any stake.
        seated = self._seated(scores)
        return seated is not None and (
            self.scorer.allows(seated) or (self.zero_sum and self.in_shape(scores))
        )

    def may_be_a_deal(self, scores: Collection[float]) -> bool:
        return self.allows(scores)

    def carry_on(self, row: Row, carry: Carry | None) -> Carry | None:
        if row.is_fine or row.is_adjustment or self.scorer.first_carry is None:
            return carry
        if not row.passed:
            return Carry(None, carry.where if carry else None)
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

    def judge(self, row: Row, found: Scores, carry: Carry | None) -> Finding:
        seats, certain = self._table(row, found)
        finding, carried = self._judge(row, found, seats, self._starts(row, carry))
        if carried is not None and not certain and any(carried.by_player.values()):
            carried = None
        return finding._replace(carry=Carry(carried, (row.date, row.worksheet)))

    def _judge(
        self, row: Row, found: Scores, seats: list[str], starts: list[Carried]
    ) -> tuple[Finding, Carried | None]:
        """Return the finding, and what the deal carries over if that is known."""
        if len(seats) != self.rules.players and not len(seats) == self.fewest_columns == 2:
            return game.wrong_table_size(row, found, seats, [self.rules.players]), None
        found = found or self._implied_scores(row, seats)
        try:
            results = [(s, e) for s in starts or [self._first] for e in self._scored(row, seats, s)]
        except MissingFactError as error:
            return self._by_shape(row, found, cause_of(error)), None
        except TarotError as error:
            return fault(row, found, Check.EXACT, Code.IMPOSSIBLE, cause_of(error)), None
        if found:  # A club may write Königrufen's doubles into the scores, or keep them apart.
            results += [(s, attrs.evolve(e, scores=e.money)) for s, e in results if e.money]
        scores = [dict(zip(seats, each.scores, strict=True)) for _, each in results]
        index = next((n for n, each in enumerate(scores) if not mismatches(each, found)), 0)
        (start, best), right = results[index], scores[index]
        carried = start.leaving(best.carry, seats) if starts else None
        if not found and (not starts or len({(e.scores, e.carry) for _, e in results}) > 1):
            cause = Message("nothing says what was carried over to it: give each evening a date")
            return fault(row, found, Check.NONE, Code.INCOMPLETE, cause), carried
        if not found or not mismatches(right, found):
            return Finding(row, found, Check.EXACT if found else Check.SCORED, right=right), carried
        if not starts:
            return self._by_shape(row, found, ""), None
        slip = self._slip(row, found, right)
        return Finding(row, found, Check.EXACT, True, right, *slip), carried

    def _starts(self, row: Row, last: Carry | None) -> list[Carried]:
        """Return each thing that may have been carried over to *row*; none if it is unknown."""
        if self.scorer.first_carry is None or last is None:
            return [self._first]
        if row.new_evening and last.where != (row.date, row.worksheet):
            return [self._first]
        if last.carried is None:
            return []
        return [last.carried, self._first] if row.new_evening else [last.carried]

    def _scored(self, row: Row, seats: list[str], start: Carried) -> list[Scored]:
        """Score the row in each way that it leaves open: a bare tick is for either side."""
        facts = {**row.told, **game.field("taker", row.taker), **game.field("made", row.made)}
        if "partner" in self.scorer.facts and (row.partner or Fact.PARTNER not in row.unrecorded):
            facts["partner"] = row.partner
        if len(seats) != self.rules.players or not facts.keys() - {"partner"}:
            raise MissingFactError(Message("it has neither scores nor facts"))
        unsure = [name for name in facts if facts[name] == EITHER_SIDE]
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

    def _implied_scores(self, row: Row, seats: list[str]) -> Scores:
        """Work out everyone's score from the deal's value or the taker's score, if written."""
        attack = [name for name in (row.taker, row.partner) if name]
        shapes = [e for e in self.scorer.shapes if sum(part > 0 for part in e) == len(attack)]
        if not shapes or Fact.PARTNER in row.unrecorded or {row.value, row.taker_score} == {None}:
            return {}
        unit = (row.taker_score or 0) / shapes[0][0] if row.value is None else row.value
        names = dict.fromkeys([*attack, *seats])
        return {name: tidy(unit * part) for name, part in zip(names, shapes[0], strict=True)}

    def _by_shape(self, row: Row, found: Scores, missing: str) -> Finding:
        """Check a deal with too few facts to score: by its proportions, and by the roles."""
        if not found:
            return fault(row, found, Check.NONE, Code.INCOMPLETE, missing)
        if not self.allows(found.values()):
            # A wrong sum is corrected if changing one score, and only that one, gives a shape.
            excess = sum(found.values()) if self.zero_sum else 0
            tries = ({**found, name: tidy(found[name] - excess)} for name in found if excess)
            mended = [
                e for e in tries if self.in_shape(e.values()) and not self._wrong_role(row, e)
            ]
            right = mended[0] if len(mended) == 1 else None
            code, cause = game.shape_fault(found, right, self.zero_sum)
            return Finding(row, found, Check.SHAPE, True, right, code, cause)
        if role := self._wrong_role(row, found):
            cause = Message("the scores do not go with the taker and the partner that are written")
            return fault(row, found, Check.SHAPE, role, cause)
        return Finding(row, found, Check.SHAPE)

    def _wrong_role(self, row: Row, found: Scores) -> Code | None:
        """Return a fault's code if those who score with the taker are not the taker's side."""
        alone = row.told.get("contract") and look_up("each_alone", str(row.told["contract"]))
        if row.taker is None or alone or not self.in_shape(found.values()):
            return None
        own = found.get(row.taker, 0)
        side = {name for name in found if found[name] * own > 0}
        unsure = Fact.PARTNER in row.unrecorded
        if row.partner and side != {row.taker, row.partner}:
            return Code.PARTNER_SHARE
        return Code.WRONG_TAKER if not row.partner and not 0 < len(side) <= 1 + unsure else None

    def _slip(self, row: Row, found: Scores, right: Scores) -> tuple[Code, str]:
        """Name the slip in scores that differ from what the facts give."""
        code, cause = game.shape_fault(found, right, self.zero_sum)
        if not mismatches({name: -n for name, n in right.items()}, found):
            return Code.SIGNS_REVERSED, Message("the signs are the wrong way round")
        if self._seated(found.values()) == sorted(right.values()):
            return self._wrong_role(row, found) or Code.WRONG_TAKER, cause
        if code == Code.NOT_ZERO_SUM or (row.partner and not self.allows(found.values())):
            return code, cause
        name = next(n for n in {**right, **found} if found.get(n, 0) != right.get(n, 0))
        figures = {"found": figure(found.get(name, 0)), "right": figure(right.get(name, 0))}
        cause = Message("{name} has {found}, but the facts give {right}", name=name, **figures)
        if Fact.BONUSES not in row.unrecorded:
            return Code.WRONG_SCORE, cause
        template = "{cause}, which a bonus or a double could explain"
        return Code.UNRECORDED_BONUS, Message(template, cause=cause)

    def contradictions(self, finding: Finding) -> list[str]:
        sizes = [abs(score) for score in finding.found.values() if score]
        if finding.wrong or not sizes:
            return []
        return game.misstated(finding.row, min(sizes), max(sizes))


@functools.lru_cache(maxsize=1 << 12)
def _word(text: str, known: tuple[str, ...]) -> str:
    """Return the *known* word that *text* spells, translates or abbreviates, or ""."""
    spelt = {squash(each).replace("ae", "a"): each for each in known}
    for said in (text, *look_up("other_games", text).split()):
        if word := spelt.get(squash(said).replace("ae", "a")):
            return word
    return spelt.get(f"{squash(text)}ultimo", "") if text else ""


def _united(one: object, other: object) -> object:
    """Combine what two cells say of announcements or doubles."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return [who for each in (one, other) for who in (each if type(each) is list else [each])]
    return one | other | {key: _united(one[key], other[key]) for key in one.keys() & other.keys()}


def _number(text: str) -> float | str | None:
    """Read a count. The scorer reads thirds, such as 35/2, itself."""
    return text if re.fullmatch(r"\d+(?: \d)?/\d", text) else words.number(text)


def _side(text: str, context: Context) -> str:
    """Read who made a bonus: a player or a side. "Won" is the attack, and "lost" is nobody."""
    if context.people.knows(text):
        return context.people.require(text)
    if side := look_up("sides", text):
        return side
    if says(text, "yes") and (context.owner or context.scored):
        return context.owner or EITHER_SIDE
    if says(text, "no", "nothing") or look_up("results", text):
        return "attack" if game.result(text) else "nobody"
    raise UnreadableError(Message("a player's name or a side"))


def wrong_game(place: str, names: Sequence[str]) -> FormatError:
    """Build the error for a sheet that seems to be of one of the games with these *names*."""
    template = "this looks like a sheet of another game: check it with {example}"
    return refused(place, template, example=Either(Remedy("variant", name) for name in names[:3]))


def refuse_other_contracts(place: str, cells: Iterable[str], given: SheetGame) -> None:
    """Raise if another game knows more of these contracts than the game *given* does."""
    texts = [text for text in cells if text[:1].isalpha() and not says(text, "passed", "total")]
    if (own := sum(given.is_typical(Column.CONTRACT, text) for text in texts)) < 0.8 * len(texts):
        others = {name: OtherGame.of(variants.get(name)) for name in _BY_CONTRACT}
        known = {name: sum(bool(each.contract(t)) for t in texts) for name, each in others.items()}
        if (most := max(known.values())) > max(own, len(texts) / 2):
            raise wrong_game(place, [name for name in known if known[name] == most])


def refuse_other_shapes(place: str, readings: list[list[list[float]]], given: SheetGame) -> None:
    """Raise if in all the *readings* most deals misfit the game *given*, and fit another game."""

    def most_that_fit(test: Callable[[list[float]], bool]) -> int:
        return max(sum(any(scores) and test(scores) for scores in deals) for deals in readings)

    played = sum(map(any, readings[0]))
    if played > 2 and 2 * most_that_fit(given.may_be_a_deal) <= played:
        for names in _BY_SHAPE:
            if 4 * most_that_fit(OtherGame.of(variants.get(names[0])).in_shape) >= 3 * played:
                raise wrong_game(place, names)
