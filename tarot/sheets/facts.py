"""One deal's cells, put together into a typed row."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import Any, Final, NamedTuple

from tarot.games import french
from tarot.games.french import Contract, Handful, Side, scoring
from tarot.games.french.tally import PACK_POINTS, SIDE_NAMES
from tarot.messages import Message, joined
from tarot.sheets import cells, vocabulary
from tarot.sheets.cells import Bid, Margin, UnreadableError
from tarot.sheets.players import People
from tarot.sheets.rows import Fact, Row, Scores
from tarot.sheets.vocabulary import HANDFULS_BY_SIZE, Column, mentions, says, squash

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
    Fact.PARTNER: {Column.PARTNER, Column.ROLE, Column.SHARE},
    Fact.PETIT_AU_BOUT: {Column.PETIT_AU_BOUT},
    Fact.HANDFULS: {Column.HANDFUL},
    Fact.SLAM: {Column.SLAM, Column.SLAM_MADE},
    Fact.MISERES: {Column.MISERE},
}
# A tick in these may be the name of whoever it is for.
_TICKED_BY_NAME: Final = {*HANDFULS_BY_SIZE, Column.PETIT_CHELEM}
_LISTED: Final = {Column.AT_TABLE, Column.SITTING_OUT, Column.MISERE}
_NAMED: Final = {Column.TAKER, Column.PARTNER, Column.PETIT_AU_BOUT, *_LISTED}


class Context(NamedTuple):
    """What holds for every deal of a table."""

    people: People
    columns: Collection[Column]
    has_figures: bool
    signed: Collection[Column]
    """The columns in which a bare number is a gain."""


def unrecorded(columns: Collection[Column]) -> tuple[Fact, ...]:
    """Return the facts that none of these *columns* holds."""
    held = {_TICKS[meaning][0] if meaning in _TICKS else meaning for meaning in columns}
    return tuple(fact for fact, homes in _RECORDED_IN.items() if not homes & held)


def new_names(meaning: Column, text: str) -> list[str]:
    """Return what may be names in a cell where names go. A word of the game is nobody's."""
    if _is_nobody(meaning, text) or says(text, "passed", "unrecorded"):
        return []
    parts = cells.parts(text) if meaning in _LISTED and not vocabulary.is_quoted(text) else [text]
    return [part for part in parts if not _is_a_word(meaning, part)]


def _is_nobody(meaning: Column, text: str) -> bool:
    alone = meaning is Column.PARTNER and mentions(text, "alone", "no-partner")
    return alone or says(text, "nothing", "no")


def _is_a_word(meaning: Column, text: str) -> bool:
    if cells.is_number(text) or not any(c.isalnum() for c in text):
        return not vocabulary.is_quoted(text)
    if len(text) == 1:  # An initial, unless it is a tick.
        return meaning not in (Column.TAKER, Column.PARTNER) and says(text, "yes")
    word = squash(text)
    if len(word) > 3 and (word in vocabulary.RESULTS or word in vocabulary.CONTRACTS):
        return True
    card = meaning is Column.PARTNER and len(vocabulary.words(text)) != 1 and cells.is_card(text)
    no_name = says(text, "yes", "sitting-out", "no-name", "scoring", "alone")
    return card or no_name or word in vocabulary.SIDES


class Facts:
    """Gathers what the cells of one deal say."""

    def __init__(self, context: Context, absent: tuple[Fact, ...]) -> None:
        self._context, self._people, self._absent = context, context.people, absent
        self._said: defaultdict[Column, list[Any]] = defaultdict(list)
        self._contradictions: list[str] = []
        self._passes: list[tuple[Column, str]] = []
        self._petit_by_outcome = False
        self.note = ""

    def read(self, meaning: Column, text: str, player: str | None = None) -> None:
        """Take in one cell, from the line of *player* if each has a line."""
        if meaning is Column.REMARK:
            self._said[meaning].append(text)
        elif says(text, "passed", "unrecorded") and self._read_as_word(meaning, text):
            return
        elif meaning in _NAMED:
            self._said[meaning] += self._names(meaning, text, player)
        elif (value := self._value(meaning, text)) is None:
            return
        elif meaning in _TICKS:
            target, ticked = _TICKS[meaning]
            self._said[target] += [ticked or player] * value
        elif meaning is Column.ROLE:
            self._said[value].append(player)
        elif meaning is Column.FAILED:
            self._said[Column.RESULT].append(not value)
        elif meaning is Column.TARGET:
            self._said[Column.OUDLERS].append(value)
        elif meaning is Column.SLAM and value == "petit-chelem":
            self._said[Column.PETIT_CHELEM].append(True)
        else:
            self._said[meaning].append(value)

    def _read_as_word(self, meaning: Column, text: str) -> bool:
        """Take in "passed" or "unrecorded", which any column may hold."""
        if says(text, "unrecorded"):
            if not self._context.has_figures:
                raise UnreadableError(Message("enough to score the deal by"))
            self._absent += tuple({*Fact} - {*unrecorded([meaning])} - {*self._absent})
        elif meaning is Column.CONTRACT or (meaning in _NAMED and self._people.knows(text)):
            return False
        else:
            self._passes.append((meaning, text))
        return True

    def _value(self, meaning: Column, text: str) -> Any:
        """Read a cell that holds no name as a rule, though a bonus may say whose it is."""
        try:
            if meaning is Column.HANDFUL and len(text) == 1 and self._people.knows(text):
                raise UnreadableError(Message("a handful's size"))
            return cells.READERS[meaning](text)
        except UnreadableError:
            if meaning is Column.HANDFUL:
                return tuple(each for part in self._parts(text) for each in self._handful(part))
            if meaning in _TICKED_BY_NAME and all(map(self._is_somebody, self._parts(text))):
                return len(self._parts(text))
            made = meaning is Column.PETIT_CHELEM and cells.READERS[Column.RESULT](text)
            # A ticked slam may or may not have been announced: the scores or another column tell.
            told = self._context.has_figures or Column.SLAM_ANNOUNCED in self._context.columns
            if made or (meaning is Column.SLAM and says(text, "yes") and told):
                if not made and Column.SLAM_ANNOUNCED not in self._context.columns:
                    self._absent += (Fact.SLAM,)
                return made or "made"
            raise

    def _parts(self, text: str) -> list[str]:
        return [text] if self._people.knows(text) else cells.parts(text)

    def _is_somebody(self, text: str) -> bool:
        return self._people.knows(text) or squash(text) in vocabulary.SIDES

    def _handful(self, text: str) -> tuple[Handful | int, ...]:
        """Read a handful with its owner's name, or the name alone for a simple one."""
        if self._is_somebody(text) or says(text, "yes"):
            if self._context.has_figures or Column.DOUBLE_HANDFUL in self._context.columns:
                return (Handful.SIMPLE,)
            raise UnreadableError(
                Message("a handful's size: simple, double, triple, or a number of trumps")
            )
        owners = {word for name in self._people.named_in(text) for word in vocabulary.words(name)}
        size = " ".join(word for word in vocabulary.words(text) if word not in owners)
        shown: tuple[Handful | int, ...] = cells.READERS[Column.HANDFUL](size if owners else text)
        return shown

    def _names(self, meaning: Column, text: str, player: str | None) -> list[str | Side]:
        is_petit = meaning is Column.PETIT_AU_BOUT
        if is_petit and len(text) > 3 and squash(text) in vocabulary.SIDES:
            return [Side(vocabulary.SIDES[squash(text)])]
        if (name := self._people.find(text)) is not None:
            return [name]
        if _is_nobody(meaning, text):
            return []
        if says(text, "yes") and meaning not in (Column.TAKER, Column.PARTNER):
            if player is None:
                raise UnreadableError(
                    Message("a player's name or a side" if is_petit else "a player's name")
                )
            return [player]
        if is_petit and (side := cells.petit_side(text)):
            self._petit_by_outcome = squash(text) in vocabulary.RESULTS
            return [side]
        parts = cells.parts(text) if meaning in _LISTED else [text]
        if meaning is Column.MISERE:  # Which misère it was makes no difference.
            parts = [re.sub(r"\s*\(.*\)$", "", part) for part in parts]
        return list(map(self._people.require, parts))

    def read_bonus(self, label: str, who: str, figures: Scores) -> None:
        """Take in a line of its own that names a bonus, with *who* has it and its *figures*."""
        if (meaning := cells.bonus(label)) is None:
            return
        self._absent = tuple(fact for fact in self._absent if fact in unrecorded([meaning]))
        gainer = max(figures, key=figures.__getitem__, default=None)
        if meaning in (Column.MISERE, Column.PETIT_AU_BOUT):
            if who or gainer is None:
                self.read(meaning, who or label)
            else:
                self._said[meaning].append(gainer)
        elif meaning in (Column.HANDFUL, Column.SLAM):
            bare = vocabulary.HEADERS.get(squash(label)) == (meaning,)
            self.read(meaning, {Column.HANDFUL: "simple"}.get(meaning, "yes") if bare else label)
        else:
            self.read(meaning, "yes")

    def read_shares(self, shares: Scores) -> None:
        """Take the roles from each player's share: 2 or more for the taker, 1 for the partner."""
        if not (played := {name: share for name, share in shares.items() if share}):
            return
        self._said[Column.AT_TABLE] += played
        taker = max(played, key=lambda name: abs(played[name]))
        allies = [name for name in played if name != taker and played[name] * played[taker] > 0]
        defenders = {abs(played[name]) for name in played if name != taker and name not in allies}
        if sum(played.values()) or len(allies) > 1 or defenders != {1}:
            self._contradictions.append(
                Message("its shares are not those of a taker and defenders")
            )
        else:
            self._said[Column.TAKER].append(taker)
            self._said[Column.PARTNER] += allies

    def seat(self, player: str) -> None:
        """Record that *player* has a line in this deal."""
        self._said[Column.AT_TABLE].append(player)

    def _one(self, meaning: Column, *more: Any) -> Any:
        """Return what the cells say of a fact that has one value."""
        values = self._said.get(meaning, ())
        if more:
            values = [*values, *(each for each in more if each is not None)]
        if len(values) > 1 and len(set(values)) > 1:
            self._contradictions.append(
                Message("its cells give the {meaning} in two ways", meaning=meaning)
            )
        return values[0] if values else None

    def _bid(self) -> Bid:
        """Return the winning bid: where each player has a line, each may have one."""
        bids: list[Bid] = self._said.get(Column.CONTRACT, [])
        if len(bids) > 1 and (made := {bid.contract: bid for bid in bids if bid.contract}):
            if not all(bid.contract for bid in bids):
                return made[max(made, key=list(Contract).index)]
            self._one(Column.CONTRACT)
        return bids[0] if bids else Bid(None)

    def _is_passed(self, bid: Bid) -> bool:
        passed = bid.instead == "passed" or any(self._said.get(Column.PASSED, ()))
        for meaning, text in self._passes:
            if bid.contract and meaning is Column.RESULT and says(text, "goes-through"):
                self._said[meaning].append(True)
                continue
            if bid.contract and meaning not in (Column.PASSED, Column.RESULT):
                self._contradictions.append(Message("it has a contract, and is marked as passed"))
            passed = True
        return passed

    def row(self, **rest: Any) -> Row:
        """Return the deal."""
        said, absent = self._said, self._absent
        bid = self._bid()
        passed = self._is_passed(bid)
        taker, partner = self._one(Column.TAKER), self._one(Column.PARTNER)
        slam_word, slam_made = self._one(Column.SLAM), self._one(Column.SLAM_MADE)
        slam, announced = _SLAMS[slam_word]
        if slam_word == "announced" and slam_made is None:
            absent = (*absent, Fact.SLAM)
        seated = dict.fromkeys(filter(None, (taker, partner, *said.get(Column.AT_TABLE, ()))))
        out = tuple(dict.fromkeys(said.get(Column.SITTING_OUT, ())))
        listed = said.get(Column.AT_TABLE) and len(seated) >= 3
        rest["is_round"] |= bid.instead == "round"
        rest["is_fine"] |= bid.instead in ("fine", "bonus")
        return Row(
            contract=bid.contract,
            taker=taker,
            partner=None if partner == taker else partner,
            **self._count(self._one(Column.MARGIN, bid.margin)),
            petit_au_bout=self._one(Column.PETIT_AU_BOUT),
            handfuls=tuple(each for shown in said.get(Column.HANDFUL, ()) for each in shown),
            slam=Side.ATTACK if slam_made else slam,
            slam_announced=bool(announced or self._one(Column.SLAM_ANNOUNCED)),
            petit_chelem=any(said.get(Column.PETIT_CHELEM, ())),
            miseres=tuple(said.get(Column.MISERE, ())),
            players=tuple(name for name in seated if name not in out) if listed else (),
            sitting_out=out,
            passed=passed,
            unrecorded=absent,
            remark=self._remark(),
            contradictions=tuple(self._contradictions),
            **rest,
        )

    def _remark(self) -> str:
        remarks = dict.fromkeys(self._said.get(Column.REMARK, ()))
        return joined("; ", remarks) if self.note else "; ".join(remarks)

    def _count(self, margin: Margin | None) -> dict[str, Any]:
        """Return the row's figures as the attack sees them."""
        signed = self._context.signed
        points = self._attacks(Column.POINTS, Column.DEFENCE_POINTS, PACK_POINTS)
        oudlers = self._attacks(Column.OUDLERS, Column.DEFENCE_OUDLERS, 3)
        made = self._one(Column.RESULT, margin and margin.made)
        if (
            made is None
            and margin
            and (not margin.size or Column.MARGIN in signed or Column.CONTRACT in signed)
        ):
            made = True
        lost = made is False
        if made is None and points is not None and oudlers in range(4):
            lost = points < french.target(oudlers)
        figures = {"points": points, "oudlers": oudlers, "made": made}
        for name, meaning in (("value", Column.VALUE), ("taker_score", Column.TAKER_SCORE)):
            figure = self._one(meaning)
            figures[name] = -figure if figure and lost and meaning not in signed else figure
        figures["margin"] = margin and margin.size
        if self._petit_by_outcome and points is not None and made is None:
            figures |= self._despite_the_oudlers(points, oudlers)
        return figures

    def _despite_the_oudlers(self, points: float, oudlers: int | None) -> dict[str, Any]:
        """Keep only the margin, if petit au bout goes to a side that has no oudler.

        "Won" and "lost" say whom the bonus is paid to, and need not say who holds the Petit.
        """
        side = self._said[Column.PETIT_AU_BOUT][0]
        if oudlers is None or (side, oudlers) not in ((Side.ATTACK, 0), (Side.DEFENCE, 3)):
            return {}
        self.note = Message(
            "petit au bout was paid to {side} as written, though it has no oudler",
            side=SIDE_NAMES[side],
        )
        self._said[Column.REMARK].append(
            Message("{points:g} points and {oudlers} oudlers", points=points, oudlers=oudlers)
        )
        made, margin = scoring.result(points, oudlers)
        return {"points": None, "oudlers": None, "made": made, "margin": margin}

    def _attacks(self, own: Column, theirs: Column, pack: int) -> Any:
        if Side.DEFENCE in self._said.get(Column.SIDE, ()):
            self._said[theirs] += self._said.pop(own, [])
        return self._one(own, *(pack - figure for figure in self._said.get(theirs, ())))
