"""One deal's cells, put together into a typed row."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Final

from tarot.games import french
from tarot.games.french import Handful, Side
from tarot.games.french.tally import PACK_POINTS
from tarot.sheets.layout import cells
from tarot.sheets.layout.cells import Margin, UnreadableError
from tarot.sheets.layout.people import People
from tarot.sheets.layout.plans import Plan
from tarot.sheets.layout.vocabulary import Column, says
from tarot.sheets.rows import Fact, Row

# The side that won every trick, and whether a slam was announced.
_SLAMS: Final[dict[str | None, tuple[Side | None, bool]]] = {
    None: (None, False),
    "announced": (None, True),
    "announced-made": (Side.ATTACK, True),
    "announced-missed": (None, True),
    "announced-by-defence": (Side.DEFENCE, True),
    "made": (Side.ATTACK, False),
    "by-defence": (Side.DEFENCE, False),
}
# A tick in one of these columns is the same as this value in another; None is the line's player.
_TICKS: Final[dict[Column, tuple[Column, object]]] = {
    Column.SIMPLE_HANDFUL: (Column.HANDFUL, (Handful.SIMPLE,)),
    Column.DOUBLE_HANDFUL: (Column.HANDFUL, (Handful.DOUBLE,)),
    Column.TRIPLE_HANDFUL: (Column.HANDFUL, (Handful.TRIPLE,)),
    Column.PETIT_FOR_ATTACK: (Column.PETIT_AU_BOUT, Side.ATTACK),
    Column.PETIT_FOR_DEFENCE: (Column.PETIT_AU_BOUT, Side.DEFENCE),
    Column.IS_TAKER: (Column.TAKER, None),
    Column.IS_PARTNER: (Column.PARTNER, None),
}
_RECORDED_IN: Final = {
    Fact.PARTNER: {Column.PARTNER, Column.ROLE},
    Fact.PETIT_AU_BOUT: {Column.PETIT_AU_BOUT},
    Fact.HANDFULS: {Column.HANDFUL},
    Fact.SLAM: {Column.SLAM, Column.SLAM_MADE},
    Fact.MISERES: {Column.MISERE},
}
_NAMED: Final = {Column.TAKER, Column.PARTNER, Column.PETIT_AU_BOUT}
_LISTED: Final = {Column.AT_TABLE, Column.SITTING_OUT, Column.MISERE}


def unrecorded(plan: Plan) -> tuple[Fact, ...]:
    """Return the facts that no column holds."""
    held = {_TICKS[meaning][0] if meaning in _TICKS else meaning for meaning in plan.facts.values()}
    return tuple(fact for fact, columns in _RECORDED_IN.items() if not columns & held)


class Facts:
    """Gathers what the cells of one deal say."""

    def __init__(self, people: People, name: Callable[[str], str]) -> None:
        self._people, self._name = people, name
        self._said: defaultdict[Column, list[Any]] = defaultdict(list)
        self._contradictions: list[str] = []
        self.passed = False

    def read(self, meaning: Column, text: str, player: str | None = None) -> None:
        """Take in one cell, from the line of *player* if each has a line."""
        if says(text, "passed") and meaning is not Column.REMARK and not self._people.knows(text):
            self.passed = True
            return
        value = cells.READERS[meaning](text)
        if value is None:
            return
        if meaning in _NAMED or meaning in _LISTED:
            self._said[meaning] += self._names(meaning, text, player)
        elif meaning in _TICKS:
            target, ticked = _TICKS[meaning]
            self._said[target] += [ticked or player] * value
        elif meaning is Column.ROLE:
            self._said[value].append(player)
        elif meaning is Column.FAILED:
            self._said[Column.RESULT].append(not value)
        elif meaning is Column.PASSED:
            self.passed |= value
        else:
            self._said[meaning].append(value)

    def _names(self, meaning: Column, text: str, player: str | None) -> list[str | Side]:
        if name := self._people.find(text):
            return [name]
        if says(text, "nothing", "no"):
            return []
        if meaning is Column.PARTNER and says(text, "alone"):
            return []
        if says(text, "yes") and meaning not in (Column.TAKER, Column.PARTNER):
            if player is None:
                raise UnreadableError("a player's name" + " or a side" * (meaning in _NAMED))
            return [player]
        if meaning is Column.PETIT_AU_BOUT and cells.is_typical(Column.SIDE, text):
            return [cells.READERS[Column.SIDE](text)]
        return list(map(self._name, cells.parts(text) if meaning in _LISTED else [text]))

    def _one(self, meaning: Column, *more: Any) -> Any:
        """Return what the cells say of a fact that has one value."""
        values = [*self._said.get(meaning, ()), *(each for each in more if each is not None)]
        if len(values) > 1 and len(set(values)) > 1:
            self._contradictions.append(f"its cells give the {meaning} in two ways")
        return values[0] if values else None

    def row(self, absent: tuple[Fact, ...], signed: set[Column], **rest: Any) -> Row:
        """Return the deal. *signed* are the columns in which a bare number is a gain."""
        said = self._said
        bid = self._one(Column.CONTRACT)
        taker, partner = self._one(Column.TAKER), self._one(Column.PARTNER)
        slam_word, slam_made = self._one(Column.SLAM), self._one(Column.SLAM_MADE)
        slam, announced = _SLAMS[slam_word]
        if slam_word == "announced" and slam_made is None:
            absent = (*absent, Fact.SLAM)
        seated = dict.fromkeys(filter(None, (taker, partner, *said.get(Column.AT_TABLE, ()))))
        return Row(
            contract=bid and bid.contract,
            taker=taker,
            partner=None if partner == taker else partner,
            **self._count(self._one(Column.MARGIN, bid and bid.margin), signed),
            petit_au_bout=self._one(Column.PETIT_AU_BOUT),
            handfuls=tuple(each for shown in said.get(Column.HANDFUL, ()) for each in shown),
            slam=Side.ATTACK if slam_made else slam,
            slam_announced=bool(announced or self._one(Column.SLAM_ANNOUNCED)),
            miseres=tuple(said.get(Column.MISERE, ())),
            players=tuple(seated) if said.get(Column.AT_TABLE) and len(seated) >= 3 else (),
            sitting_out=tuple(dict.fromkeys(said.get(Column.SITTING_OUT, ()))),
            passed=self.passed or (bid is not None and bid.contract is None),
            unrecorded=absent,
            remark="; ".join(dict.fromkeys(said.get(Column.REMARK, ()))),
            contradictions=tuple(self._contradictions),
            **rest,
        )

    def _count(self, margin: Margin | None, signed: set[Column]) -> dict[str, Any]:
        """Return the row's figures as the attack sees them."""
        points = self._attacks(Column.POINTS, Column.DEFENCE_POINTS, PACK_POINTS)
        oudlers = self._attacks(Column.OUDLERS, Column.DEFENCE_OUDLERS, 3)
        made = self._one(Column.RESULT, margin and margin.made)
        if (
            made is None
            and margin
            and (not margin.size or signed & {Column.MARGIN, Column.CONTRACT})
        ):
            made = True
        lost = made is False
        if made is None and points is not None and oudlers in range(4):
            lost = points < french.target(oudlers)
        figures = {"points": points, "oudlers": oudlers, "made": made}
        for name, meaning in (("value", Column.VALUE), ("taker_score", Column.TAKER_SCORE)):
            figure = self._one(meaning)
            figures[name] = -figure if figure and lost and meaning not in signed else figure
        return figures | {"margin": margin and margin.size}

    def _attacks(self, own: Column, theirs: Column, pack: int) -> Any:
        if Side.DEFENCE in self._said.get(Column.SIDE, ()):
            self._said[theirs] += self._said.pop(own, [])
        return self._one(own, *(pack - figure for figure in self._said.get(theirs, ())))
