"""French Tarot's sheets: its contracts, counts and bonuses, as clubs write them."""

import functools
import operator
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Final, final

import attrs

from tarot.games.french import Contract, Handful, Options, Side, scoring
from tarot.games.french.tally import PACK_POINTS, SIDE_NAMES, TARGETS
from tarot.messages import Message
from tarot.sheets import french_deals, french_slips, game, words
from tarot.sheets.french_deals import Candidate, Club
from tarot.sheets.game import Carry, Context, Fields, Finding, Meaning, Scheme, SheetGame
from tarot.sheets.report import Check, Code
from tarot.sheets.rows import Column, Fact, Row, Scores, is_balanced
from tarot.sheets.words import People, UnreadableError, look_up, says

_BID: Final = re.compile(r"(?:\d+\W+)?(\D*[^\W\d])\W*?(?:([-+]? ?\d\d?(?:[.,][05])?)\W*)?")
_WHOLE_PACK: Final = {"points": PACK_POINTS, "oudlers": 3}
_HANDFUL_COLUMNS: Final[dict[Meaning, Handful]] = {
    Column.SIMPLE_HANDFUL: Handful.SIMPLE,
    Column.DOUBLE_HANDFUL: Handful.DOUBLE,
    Column.TRIPLE_HANDFUL: Handful.TRIPLE,
}
# What a tick in each of these columns says.
_TICKS: Final[dict[Meaning, Fields]] = {
    **{column: {"handfuls": (size,)} for column, size in _HANDFUL_COLUMNS.items()},
    Column.PETIT_FOR_ATTACK: {"petit_au_bout": Side.ATTACK},
    Column.PETIT_FOR_DEFENCE: {"petit_au_bout": Side.DEFENCE},
    Column.SLAM_ANNOUNCED: {"slam_announced": True},
    Column.SLAM_MADE: {"slam": Side.ATTACK},
    Column.PETIT_CHELEM: {"petit_chelem": True},
}
_SLAMS: Final[dict[str, Fields]] = {
    "announced": {"slam_announced": True},
    "announced-made": {"slam": Side.ATTACK, "slam_announced": True},
    "announced-missed": {"slam_announced": True},
    "announced-by-defence": {"slam": Side.DEFENCE, "slam_announced": True},
    "made": {"slam": Side.ATTACK},
    "by-defence": {"slam": Side.DEFENCE},
}
_RECORDED_IN: Final[dict[Fact, set[Meaning]]] = {
    Fact.PARTNER: {Column.PARTNER, Column.IS_PARTNER, Column.ROLE, Column.SHARE},
    Fact.PETIT_AU_BOUT: {Column.PETIT_AU_BOUT, Column.PETIT_FOR_ATTACK, Column.PETIT_FOR_DEFENCE},
    Fact.HANDFULS: {Column.HANDFUL, *_HANDFUL_COLUMNS},
    Fact.SLAM: {Column.SLAM, Column.SLAM_MADE},
    Fact.MISERES: {Column.MISERE, Column.DOUBLE_MISERE},
}
_BONUSES: Final = {Column.HANDFUL, Column.PETIT_AU_BOUT, Column.SLAM, *_TICKS}
_BONUSES.update(_RECORDED_IN[Fact.MISERES])
_FACTS: Final = operator.attrgetter(
    "contract", "points", "oudlers", "made", "margin", "petit_au_bout", "handfuls", "slam"
)
_NO_FACTS: Final = _FACTS(Row())


@final
@attrs.frozen(kw_only=True)
class French(SheetGame):
    """French Tarot. Each deal has its own number of players, whatever the *rules* say."""

    rules: Options
    contracts: tuple[object, ...] = tuple(Contract)
    _usual: dict[object, Sequence[int]] = attrs.field(factory=dict, init=False, eq=False)

    @functools.cached_property
    def _club(self) -> Club:
        return Club(self.rules, self.roster, self.usual_size)

    def meanings(self, header: str) -> tuple[Meaning, ...]:
        return tuple(each for each in words.meanings(header) if each is not Column.BONUS)

    def contract(self, text: str) -> Fields | None:
        return _contract(text)

    def bonus_line(self, label: str) -> Meaning | None:
        return _bonus_line(label)

    def unrecorded(self, columns: Collection[Meaning]) -> tuple[Fact, ...]:
        return tuple(fact for fact, homes in _RECORDED_IN.items() if homes.isdisjoint(columns))

    def table_sizes(self, partnered: bool) -> tuple[int, ...]:
        return (5,) if partnered else (3, 4)

    def in_shape(self, scores: Iterable[float]) -> bool:
        played = sorted(filter(None, scores), key=abs)
        defenders = max(map(played.count, played[:3]), default=0)
        return (len(played), defenders) in ((3, 2), (4, 3), (5, 3), (5, 4)) and is_balanced(played)

    def is_typical(self, meaning: Meaning, text: str) -> bool:
        if meaning in _BONUSES and not words.is_number(text):
            # Any text could be a player's name, and the players are not known yet.
            return meaning is not Column.HANDFUL or not words.mentions(text, "slam")
        if not super().is_typical(meaning, text):
            return False
        counts = (Column.POINTS, Column.DEFENCE_POINTS, Column.OUDLERS, Column.MARGIN)
        if meaning not in counts or not words.is_number(text):
            return True
        fields = self.read(meaning, text, Context(People()))
        limits = (*_WHOLE_PACK.items(), ("margin", max(TARGETS)))
        return all(0 <= (game.number_in(fields, name) or 0) <= most for name, most in limits)

    def read_own(self, meaning: Meaning, text: str, context: Context) -> Fields:
        if meaning in (Column.POINTS, Column.DEFENCE_POINTS):
            points = game.field("points", words.number(text))
            return points if meaning is Column.POINTS else _other_side(points)
        if meaning in (Column.OUDLERS, Column.DEFENCE_OUDLERS):
            oudlers = game.field("oudlers", _oudlers(text))
            return oudlers if meaning is Column.OUDLERS else _other_side(oudlers)
        if meaning is Column.MARGIN:
            return game.margin(text)
        if says(text, "nothing", "no") and not context.people.knows(text):
            return {}
        if meaning is Column.TARGET:
            if (target := words.number(text)) not in TARGETS:
                raise UnreadableError(Message("a target: 56, 51, 41 or 36"))
            return {"oudlers": TARGETS.index(target)}
        if meaning is Column.SIDE:
            if not look_up("sides", text):
                raise UnreadableError(Message("a side: attack or defence"))
            return {"side": Side(look_up("sides", text))}
        return _bonus(meaning, text, context)

    def finish(self, fields: Fields, context: Context) -> None:
        if fields.pop("side", None) is Side.DEFENCE:
            fields |= _other_side(fields)
        if "margin" in fields:
            signed = Column.MARGIN in context.signed or Column.CONTRACT in context.signed
            if signed or not fields["margin"]:
                fields.setdefault("made", True)
        petit = fields.get("petit_au_bout") if fields.pop("won_or_lost", False) else None
        if not (petit or "value" in fields or "taker_score" in fields):
            return
        points, oudlers = game.number_in(fields, "points"), game.number_in(fields, "oudlers")
        if points is None or oudlers is None or not 0 <= oudlers <= 3:
            game.give_signs(fields, context, lost=fields.get("made") is False)
            return
        made, margin = scoring.result(points, int(oudlers))
        game.give_signs(fields, context, lost=not fields.get("made", made))
        # "Won" and "lost" say who is paid the bonus, even a side with no oudler. The formula
        # would refuse that count, so the margin takes its place.
        holds_none = (petit, oudlers) in ((Side.ATTACK, 0), (Side.DEFENCE, 3))
        if isinstance(petit, Side) and holds_none and "margin" not in fields:
            template = "petit au bout was paid to {side} as written, though it has no oudler"
            fields.update(note=Message(template, side=SIDE_NAMES[petit]), margin=margin)
            fields.setdefault("made", made)
            del fields["points"], fields["oudlers"]

    def unrecorded_bonus(self, remark: str, fields: Fields) -> bool:
        recorded = {
            "petit": fields.get("petit_au_bout"),
            "handful": fields.get("handfuls"),
            "misere": fields.get("miseres"),
            "slam": any(map(fields.get, ("slam", "slam_announced", "petit_chelem"))),
        }
        return words.mentions(remark, *(kind for kind in recorded if not recorded[kind]))

    def judge(self, row: Row, found: Scores, carry: Carry | None) -> Finding:
        if check := self._quick_check(row, found):
            return Finding(row, found, check)
        return french_deals.judge(row, found, self._club)

    def _quick_check(self, row: Row, found: Scores) -> Check | None:
        """Return the check that an ordinary deal passes, in a fifth of the full search's time."""
        figures = list(filter(None, found.values()))
        unusual = row.miseres or row.petit_chelem or row.players or row.value or row.taker_score
        if unusual or any(map(found.get, row.sitting_out)) or not 3 <= len(figures) <= 5:
            return None
        if not row.taker:
            bare = _FACTS(row) == _NO_FACTS and not (row.partner or row.slam_announced)
            whole = type(sum(figures)) is int
            shaped = bare and whole and len(figures) < 5 and self.in_shape(figures)
            return Check.SHAPE if shaped else None
        key = len(figures), not row.partner, row.slam_announced, _FACTS(row)
        if (right := self._usual.get(key)) is None:
            right = self._usual[key] = french_deals.usual_scores(row, len(figures), self.rules)
        attack = tuple([found.get(name) for name in (row.taker, row.partner) if name])
        if attack == right[: len(attack)] and len(attack) + figures.count(right[-1]) == len(right):
            return Check.EXACT
        return None

    def explain(self, finding: Finding) -> tuple[Code, str]:
        if finding.code:
            return finding.code, finding.cause
        return french_slips.name_slip(finding, self._club)

    def working(self, finding: Finding) -> str:
        best = finding.candidate
        return french_slips.working(finding.row, best) if isinstance(best, Candidate) else ""

    def house_schemes(self, findings: list[Finding]) -> tuple[list[Scheme], Options]:
        return french_slips.house_schemes(findings, self._club)

    def contradictions(self, finding: Finding) -> list[str]:
        if not isinstance(best := finding.candidate, Candidate):
            return []
        row, score = finding.row, best.counted[1] if best.counted else None
        causes: list[str] = []
        if score and score.target is not None:  # The points and the oudlers were written.
            if row.made is True and not score.made:
                causes.append(Message("it is marked as made, but by its count it failed"))
            elif row.made is False and score.made:
                causes.append(Message("it is marked as failed, but by its count it was made"))
            elif row.margin not in (None, score.margin):
                template = "the margin is written as {written}, but is {margin}"
                causes.append(Message(template, written=row.margin, margin=score.margin))
        if not finding.wrong:
            causes += game.misstated(row, best.value, best.scores[best.seating.players[0]])
        return causes


@functools.lru_cache(maxsize=1 << 12)
def _contract(text: str) -> Fields | None:
    """Read a contract, with any number before it and margin after it: ``3 Garde Sans, +8``."""
    if word := look_up("contracts", text):
        return {"contract": Contract(word)}
    without_multiplier = re.sub(r" ?\(?x ?\d+\)?$", "", words.plain(text))
    match = None if words.is_quoted(text) else _BID.fullmatch(without_multiplier)
    if match and (word := look_up("contracts", match[1])) and words.is_number(match[2] or "0"):
        return {"contract": Contract(word), **game.margin(match[2] or "")}
    return None


@functools.lru_cache(maxsize=1 << 12)
def _bonus_line(label: str) -> Meaning | None:
    phrases = [label] if _contract(label) else [label, *words.split(label)[:1]]
    meant = (meaning for phrase in phrases for meaning in words.meanings(phrase)[:1])
    return next((meaning for meaning in meant if meaning in _BONUSES), None)


def _other_side(fields: Fields) -> Fields:
    """Return the other side's points and oudlers, for those that *fields* has."""
    counts = {name: game.number_in(fields, name) for name in _WHOLE_PACK}
    return {name: _WHOLE_PACK[name] - count for name, count in counts.items() if count is not None}


def _oudlers(text: str) -> int | None:
    """Read a number of oudlers, or their names, as in ``Petit + 21``."""
    listed = [look_up("oudlers", part) for part in words.parts(text)]
    if not words.is_number(text) and all(listed) and len({*listed}) == len(listed) > 0:
        return len(listed)
    if (count := 0 if says(text, "zero") else words.number(text)) and count % 1:
        raise UnreadableError(Message("a whole number"))
    return None if count is None else int(count)


def _bonus(meaning: Meaning, text: str, context: Context) -> Fields:
    is_a_name = context.people.knows(text)
    if meaning in (Column.MISERE, Column.DOUBLE_MISERE):
        # As in "Ada (atouts)". Both kinds of misère pay the same.
        names = game.named(text if is_a_name else re.sub(r"\s*\([^)]*\)", "", text), context)
        return {"miseres": names if meaning is Column.MISERE else names * 2}
    if meaning is Column.PETIT_AU_BOUT:
        return _petit_au_bout(text, context)
    if meaning is Column.SLAM:
        return _slam(text, context)
    listed = [text] if is_a_name else words.parts(text)
    if meaning is Column.HANDFUL:
        shown = [_handful(part, context) for part in listed]
        unsized = (Fact.HANDFULS,) if None in shown else ()
        return {"handfuls": tuple(each or Handful.SIMPLE for each in shown), "unrecorded": unsized}
    if meaning not in _TICKS:
        raise UnreadableError(Message("a fact of this game"))
    by_name = all(context.people.knows(part) or look_up("sides", part) for part in listed)
    if by_name and meaning in _HANDFUL_COLUMNS:
        return {"handfuls": (_HANDFUL_COLUMNS[meaning],) * len(listed)}
    ticked = by_name or (game.result(text) if meaning is Column.PETIT_CHELEM else game.tick(text))
    return _TICKS[meaning] if ticked else {}


def _petit_au_bout(text: str, context: Context) -> Fields:
    """Read a side, a name, or "won" or "lost" from the taker's point of view."""
    if context.people.knows(text) and not (len(text) > 3 and look_up("sides", text)):
        return {"petit_au_bout": context.people.require(text)}
    if says(text, "yes") and context.owner is not None:
        return {"petit_au_bout": context.owner}
    if says(text, "yes") and context.scored:  # The scores will show for which side.
        return {"petit_au_bout": Side.ATTACK, "unrecorded": (Fact.PETIT_AU_BOUT,)}
    phrase = [word for word in words.split(text) if not says(word, "petit-filler")]
    if phrase == ["10"]:
        return {"petit_au_bout": Side.DEFENCE if words.is_negative(text) else Side.ATTACK}
    sides = [Side(each) for word in phrase if (each := look_up("sides", word))]
    results = [word for word in phrase if look_up("results", word) or says(word, "petit-won")]
    if not phrase or len(sides) + len(results) != len(phrase) or sides[1:] or results[1:]:
        raise UnreadableError(Message("a player's name or a side"))
    side = sides[0] if sides else Side.ATTACK
    lost = results and look_up("results", results[0]) == "failed"
    return {"petit_au_bout": side.other if lost else side, "won_or_lost": not sides}


def _handful(text: str, context: Context) -> Handful | int | None:
    """Read a handful's size, or None if only the scores can show it. Who had it is ignored."""
    owners = {word for name in context.people.named_in(text) for word in words.split(name)}
    before_a_note = [] if owners else words.split(re.split(r"[(:]", text)[0])
    phrase = [word for word in before_a_note or words.split(text) if word not in owners]
    phrase = [word for word in phrase if not says(word, "handful")]
    phrase = [word for word in phrase if len(word) == 1 or not look_up("sides", word)]
    size = "".join(word for word in phrase if not says(word, "trumps"))
    # A bare 20 is the value of a simple handful, and not a number of trumps.
    number = size.isdecimal() and len(size) < 3
    if not size or says(text, "yes"):
        if Column.DOUBLE_HANDFUL in context.columns:
            return Handful.SIMPLE
        if context.scored:
            return None
    elif number and (len(phrase) > 1 or (8 <= int(size) <= 22 and size != "20")):
        return int(size)
    elif look_up("handfuls", size) and not words.is_negative(text):
        return Handful(look_up("handfuls", size))
    raise UnreadableError(Message("a handful: simple, double, triple, or a number of trumps"))


def _slam(text: str, context: Context) -> Fields:
    if says(text, "petit-chelem"):
        return {"petit_chelem": True}
    if says(text, "yes") and Column.SLAM_ANNOUNCED in context.columns:
        return {"slam": Side.ATTACK}
    if says(text, "yes") and context.scored:  # The scores will show whether it was announced.
        return {"slam": Side.ATTACK, "unrecorded": (Fact.SLAM,)}
    phrase = [word for word in words.split(text) if not says(word, "slam")]
    if not (kind := look_up("slams", "".join(phrase)) or _slam_in_words(phrase)):
        raise UnreadableError(Message("a slam: announced, unannounced, failed, or by the defence"))
    outcome_unknown = kind == "announced" and Column.SLAM_MADE not in context.columns
    return {**_SLAMS[kind], "unrecorded": (Fact.SLAM,) if outcome_unknown else ()}


def _slam_in_words(phrase: list[str]) -> str | None:
    """Return the key of ``_SLAMS`` for words such as "réussi sans annonce", in any order."""
    made = announced = None
    negated = False
    for word in phrase:
        if says(word, "not"):
            negated = True
        elif look_up("results", word) or look_up("slams", word) == "announced-missed":
            made, negated = (look_up("results", word) == "made") != negated, False
        elif says(word, "announced", "unannounced"):
            announced, negated = says(word, "announced") != negated, False
        elif not says(word, "filler"):
            return None
    if made is False:
        return None if announced is False else "announced-missed"
    if announced:
        return "announced-made" if made else "announced"
    return None if made is announced is None else "made"
