"""One deal, given the strongest check that its row allows."""

import bisect
import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

import attrs

from tarot.errors import InvalidValueError, clip, quote
from tarot.games import french
from tarot.games.french import (
    Contract,
    Handful,
    MiserePayment,
    Options,
    Outcome,
    Score,
    Side,
    Tally,
    scoring,
)
from tarot.games.french.tally import PACK_POINTS, Terms, check_terms
from tarot.messages import Message, cause_of, counted, figure, spaced
from tarot.sheets.report import Check
from tarot.sheets.rows import Fact, Row, Scores
from tarot.sheets.settings import petit_chelem_value

TABLE_SIZES: Final = (3, 4, 5)

_MARGINS: Final = {
    True: range(PACK_POINTS - french.target(3) + 1),
    False: range(1, french.target(0) + 1),
}
_HANDFULS: Final = tuple(
    shown for n in range(3) for shown in itertools.combinations_with_replacement(Handful, n)
)
_SLAMS: Final = tuple(itertools.product((None, *Side), (False, True)))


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


class Reading(NamedTuple):
    """One account of a deal, and the scores that it gives."""

    seating: Seating
    value: int
    scores: Scores
    facts: Tally | Outcome | None = None
    score: Score | None = None


class Finding(NamedTuple):
    """What a check made of a deal. A wrong score has no *code* yet: naming the slip is slow."""

    row: Row
    found: Scores
    check: Check
    wrong: bool = False
    reading: Reading | None = None
    """The right account, if the row settles one."""
    code: str = ""
    cause: str = ""

    @property
    def scores(self) -> dict[str, float]:
        """The scores that count."""
        if self.check is Check.PASSED:
            return {}
        if self.reading is not None and (self.wrong or not self.found):
            return dict(self.reading.scores)
        return {name: figure for name, figure in self.found.items() if figure or not self.wrong}

    @property
    def written_value(self) -> int | None:
        """The value that the scores found stand for, if they are in the reading's shares."""
        if self.reading is None:
            return None
        seating, found = self.reading.seating, self.found
        return next(
            (v for v in seating.values(found) if not misses(seating.scores(v), found)), None
        )


def judge(row: Row, found: Scores, club: Club) -> Finding:
    """Compare the scores *found* for a deal with what its facts allow."""
    scored, excess = any(found.values()), sum(found.values())
    told = row.contract or row.taker or row.value or row.taker_score
    if not scored and (row.passed or row.is_fine or not told):
        return Finding(row, found, Check.PASSED)
    if row.is_round or row.is_fine:
        return _by_sum(row, found)
    if row.passed and excess:
        return _fault(
            row, found, Check.PASSED, "passed-deal", Message("it was passed, and nobody scores")
        )
    if row.passed:
        cause = Message("the deal was passed, but its scores sum to zero and could be a fine")
        return _fault(row, found, Check.SUM, "passed-deal", cause)
    if row.taker is not None and row.taker == row.partner:
        return _fault(
            row, found, Check.NONE, "impossible", Message("the taker cannot be his own partner")
        )
    possible = _seatings(row, found, club)
    first = next(possible, None)
    if first is None:
        return _fault(row, found, Check.NONE, "table-size", _no_table(row, found, club))
    possible = itertools.chain([first], possible)

    if not found:
        if len(list(itertools.islice(possible, 2))) > 1:
            template = "no taker is named" if row.taker is None else "no partner is named"
            return _fault(row, found, Check.NONE, "incomplete", Message(template))
        found, possible = _implied(row, first), iter([first])
    if _is_counted(row):
        return _exact(row, found, possible, club)
    if not any(found.values()):
        cause = Message("it has neither scores nor a count (points and oudlers, or a margin)")
        return _fault(row, found, Check.NONE, "incomplete", cause)
    return _by_shape(row, found, possible, club)


def _fault(row: Row, found: Scores, check: Check, code: str, cause: str) -> Finding:
    return Finding(row, found, check, True, None, code, cause)


def _by_sum(row: Row, found: Scores) -> Finding:
    """Check a round or a fine, of which no formula gives the scores."""
    if excess := sum(found.values()):
        cause = not_zero(excess, row.remark if row.is_round else "")
        return _fault(row, found, Check.SUM, "not-zero-sum", cause)
    if row.is_fine:
        return _fault(
            row, found, Check.SUM, "house-rules", Message("this is a fine or a house bonus")
        )
    return Finding(row, found, Check.SUM)


def not_zero(excess: float, label: str = "") -> str:
    """Say that scores do not sum to zero, with the *label* of their round."""
    template = (
        "the scores of {label} sum to {excess}, not to zero"
        if label
        else "the scores sum to {excess}, not to zero"
    )
    return Message(template, label=quote(label), excess=figure(excess))


def _no_table(row: Row, found: Scores, club: Club) -> str:
    players = at_least(row, found, club.roster)
    template = (
        "it has {count} players ({names}), and a deal with a partner has 5"
        if row.partner
        else "it has {count} players ({names}), and a deal has 3, 4 or 5"
    )
    return Message(template, count=len(players), names=", ".join(map(clip, players[:9])))


def _implied(row: Row, seating: Seating) -> Scores:
    """Spread a lone figure, the deal's value or the taker's score, over the table."""
    taker = seating.players[seating.taker]
    if row.value is not None:
        return seating.scores(int(row.value))
    if row.taker_score is None:
        return {}
    share = seating._replace(miseres=()).scores(2)[taker] / 2
    value = round((row.taker_score - seating.scores(0)[taker]) / share)
    return seating.scores(value) | {taker: row.taker_score}


def _exact(row: Row, found: Scores, possible: Iterator[Seating], club: Club) -> Finding:
    check = Check.EXACT if found else Check.SCORED
    readings, errors = [], []
    for seating in possible:
        try:
            for count, score in _exact_scores(row, seating):
                scores: dict[str, float] = dict(zip(seating.players, score.scores, strict=True))
                reading = Reading(seating, score.value, scores, count, score)
                if not found and row.made is None and isinstance(count, Outcome):
                    cause = Message("nothing says whether the contract was made or failed")
                    return _fault(row, found, Check.NONE, "incomplete", cause)
                if scores == found:  # A long sheet need not keep them twice.
                    return Finding(row, found, check, False, reading._replace(scores=found))
                if not found or not misses(scores, found):
                    return Finding(row, found, check, False, reading)
                readings.append(reading)
        except InvalidValueError as error:
            errors.append(error)
    if not readings:
        return _fault(row, found, check, "impossible", cause_of(errors[0]))

    def distance(reading: Reading) -> tuple[float, ...]:
        # The shape shows who took, even where the value is wrong.
        shape = min(len(misses(each.scores, found)) for each in _shapes(reading.seating, found))
        gaps = misses(reading.scores, found)
        return *_oddness(reading.seating, club, shape), len(gaps), sum(map(abs, gaps))

    best = _closest([(distance(reading), reading) for reading in readings])
    return Finding(row, found, check, True, best[0] if len(best) == 1 else None)


def _shapes(seating: Seating, found: Scores) -> list[Reading]:
    return [
        Reading(seating, value, seating.scores(value)) for value in seating.values(found) or [0]
    ]


def _oddness(seating: Seating, club: Club, wrong_scores: int) -> tuple[int, ...]:
    return wrong_scores, len(seating.players) != club.usual_size, len(seating.miseres)


def _closest(ranked: list[tuple[tuple[float, ...], Reading]]) -> list[Reading]:
    """Return the nearest readings that differ in their scores."""
    least = min(distance for distance, _ in ranked)
    nearest = (reading for distance, reading in ranked if distance == least)
    return list({frozenset(reading.scores.items()): reading for reading in nearest}.values())


def _by_shape(row: Row, found: Scores, possible: Iterator[Seating], club: Club) -> Finding:
    facts = (row.contract, row.points, row.margin, row.made)
    check = Check.SHAPE if facts == (None,) * len(facts) else Check.REACHABLE

    def reachable(reading: Reading) -> bool:
        return check is Check.SHAPE or _is_reachable(row, reading.seating, reading.value)

    ranked: list[tuple[tuple[float, ...], Reading]] = []
    try:
        for seating in possible:
            for reading in _shapes(seating, found):
                wrong_scores = len(misses(reading.scores, found))
                if not wrong_scores and reachable(reading):
                    return Finding(row, found, check, False, reading)
                ranked.append((_oddness(seating, club, wrong_scores), reading))
        best = _closest(ranked)
        if not misses(best[0].scores, found):
            return _fault(row, found, check, "unreachable", _unreachable(row, best[0].value))
        best = [reading for reading in best if reachable(reading)]
    except InvalidValueError as error:
        return _fault(row, found, check, "impossible", cause_of(error))
    # Most of the table must agree on the value for the rest to be put right.
    sure = len(best) == 1 and len(misses(best[0].scores, found)) * 2 <= len(best[0].scores)
    return Finding(row, found, check, True, best[0] if sure else None)


def _unreachable(row: Row, value: int) -> str:
    deal = contract_name(row.contract)
    if row.made is not None:
        deal = Message("made {contract}" if row.made else "failed {contract}", contract=deal)
    if row.points is not None:
        deal = Message("{deal} of {points:g} points", deal=deal, points=row.points)
    if row.oudlers is not None:
        deal = counted(
            "{deal} with {count} oudler", "{deal} with {count} oudlers", row.oudlers, deal=deal
        )
    return Message("no {deal} is worth {value:+}", deal=deal, value=value)


# Who may have played, and in which role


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


def _seatings(row: Row, found: Scores, club: Club) -> Iterator[Seating]:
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


def misses(expected: Scores, found: Scores) -> list[float]:
    """Return how far out each wrong score is. An equal split may be written with its halves."""
    gaps = [found.get(name, 0) - expected.get(name, 0) for name in {**expected, **found}]
    wrong = [gap for gap in gaps if gap]
    return [] if sorted(wrong) == [-0.5, 0.5] and len(expected) == 5 else wrong


# The scores that the facts give: one if the count is known, and many if it is not


def _is_counted(row: Row) -> bool:
    """Say whether the row has all that an exact score needs."""
    counted = row.points is not None and row.oudlers is not None
    return row.contract is not None and (counted or row.margin is not None)


class _Known(NamedTuple):
    """A deal's terms, by seat and side."""

    taker: int
    partner: int | None
    miseres: tuple[int, ...]
    petit_au_bout: Side | None
    handfuls: tuple[Handful, ...]
    slam: Side | None
    slam_announced: bool


_Count = tuple[float | None, int | None, bool | None, int | None]


def _known(row: Row, seating: Seating) -> _Known:
    petit, handfuls = seating.side(row.petit_au_bout), seating.handfuls(row.handfuls)
    seats = (seating.taker, seating.partner, seating.miseres)
    return _Known(*seats, petit, handfuls, row.slam, row.slam_announced)


def _exact_scores(row: Row, seating: Seating) -> list[tuple[Tally | Outcome, Score]]:
    """Return the row's score; or several, if it leaves a slam or the result open.

    Raise if its facts cannot be.
    """
    count = (row.points, row.oudlers, row.made, row.margin)
    bonus = row.petit_chelem * petit_chelem_value(seating.rules)
    known, open_slam = _known(row, seating), Fact.SLAM in row.unrecorded
    return _scores_of(row.contract, known, count, open_slam, bonus, seating.rules)


# A long sheet has the same deal many times.
@functools.lru_cache(maxsize=1 << 14)
def _scores_of(
    contract: Contract,
    known: _Known,
    count: _Count,
    open_slam: bool,
    petit_chelem: int,
    rules: Options,
) -> list[tuple[Tally | Outcome, Score]]:
    points, oudlers, written_made, margin = count
    slams = [(known.slam, known.slam_announced)]
    if open_slam:
        # "Announced" alone means made, if the count allows. A count can also prove a slam.
        announced = [(Side.ATTACK, True), (None, True), (Side.DEFENCE, True)]
        silent = [(None, False), (Side.ATTACK, False), (Side.ATTACK, True), (Side.DEFENCE, False)]
        slams = announced if known.slam_announced else silent[1:3] if known.slam else silent
    counted = points is not None and oudlers is not None
    results = (written_made,) if counted or written_made is not None else (True, False)
    scored: list[tuple[Tally | Outcome, Score]] = []
    errors = []
    for (slam, slam_announced), made in itertools.product(slams, results):
        terms: dict[str, Any] = known._replace(slam=slam, slam_announced=slam_announced)._asdict()
        try:
            if counted:
                tally = Tally(contract=contract, **terms, points=points, oudlers=oudlers)  # type: ignore[arg-type]
                scored.append((tally, french.score(tally, rules)))
            else:
                outcome = Outcome(contract=contract, **terms, made=made, margin=margin)  # type: ignore[arg-type]
                scored.append((outcome, french.settle(outcome, rules)))
        except InvalidValueError as error:
            errors.append(error)
    if not scored:
        raise errors[0]
    return [(each, _with_petit_chelem(each, score, petit_chelem, rules)) for each, score in scored]


def _with_petit_chelem(terms: Terms, score: Score, bonus: int, rules: Options) -> Score:
    if not bonus:
        return score
    item = french.Item("petit-chelem", bonus if score.made else -bonus)
    value = score.value + item.value
    owed = scoring.shares(value, terms.taker, terms.partner, rules)
    scores = tuple(share + paid for share, paid in zip(owed, score.payments, strict=True))
    return attrs.evolve(score, value=value, items=(*score.items, item), scores=scores)


def _is_reachable(row: Row, seating: Seating, value: int) -> bool:
    """Say whether some count, with any bonuses that go unrecorded, gives this *value*.

    Raise if the row's facts cannot be.
    """
    known = _known(row, seating)._asdict()
    # Seats matter only by their sides, and fewer kinds of deal make the cache go further.
    attack = (seating.taker, seating.partner)
    known |= {"taker": 0, "partner": None}
    known["miseres"] = tuple(0 if seat in attack else 1 for seat in seating.miseres[:2])
    contracts = seating.rules.contracts if row.contract is None else (row.contract,)
    count = (row.points, row.oudlers, row.made, row.margin)
    if row.petit_chelem:
        value -= petit_chelem_value(seating.rules) * (1 if value > 0 else -1)
    return any(
        _reaches(Terms(contract=contract, **known), row.unrecorded, count, seating.rules, value)
        for contract in contracts
    )


@functools.lru_cache(maxsize=1 << 16)
def _reaches(
    known: Terms, unrecorded: tuple[Fact, ...], count: _Count, rules: Options, value: int
) -> bool:
    check_terms(known, rules)
    if count[1] is not None:
        french.target(count[1])
    return any(
        _can_be(terms, made, margin, count, rules)
        for terms in _with_any_bonuses(known, unrecorded, rules)
        for made in (True, False)
        for margin in _margins_worth(value, terms, made, rules)
    )


@functools.lru_cache(maxsize=1024)
def _with_any_bonuses(known: Terms, unrecorded: tuple[Fact, ...], rules: Options) -> list[Terms]:
    slams = [slam for slam in _SLAMS if slam[1] or not known.slam_announced]
    possible = []
    for (slam, announced), handfuls, petit in itertools.product(
        slams if Fact.SLAM in unrecorded else [(known.slam, known.slam_announced)],
        _HANDFULS if Fact.HANDFULS in unrecorded else [known.handfuls],
        (None, *Side) if Fact.PETIT_AU_BOUT in unrecorded else [known.petit_au_bout],
    ):
        try:
            terms = attrs.evolve(
                known, slam=slam, slam_announced=announced, handfuls=handfuls, petit_au_bout=petit
            )
            check_terms(terms, rules)
        except InvalidValueError:
            continue
        possible.append(terms)
    return possible


def _margins_worth(value: int, terms: Terms, made: bool, rules: Options) -> range:
    """Return the margins that give this *value*: several, where the club rounds."""
    margins, sign = _MARGINS[made], 1 if made else -1
    if terms.slam is not None and made != (terms.slam is Side.ATTACK):
        return range(0)
    gain = _winners_gain(terms, made, rules)
    if not gain(margins[0]) <= sign * value <= gain(margins[-1]):
        return range(0)
    first = bisect.bisect_left(margins, sign * value, key=gain)
    return margins[first : bisect.bisect_right(margins, sign * value, first, key=gain)]


@functools.lru_cache(maxsize=4096)
def _winners_gain(terms: Terms, made: bool, rules: Options) -> Callable[[int], int]:
    """Return the deal's value to its winners, as a function that grows with the margin."""
    sign = 1 if made else -1
    return functools.cache(lambda by: sign * scoring.work_out(terms, made, by, None, rules).value)


def _can_be(terms: Terms, made: bool, margin: int, count: _Count, rules: Options) -> bool:
    points, oudlers, written_made, written_margin = count
    if written_made not in (None, made) or written_margin not in (None, margin):
        return False
    for held in range(4) if oudlers is None else (oudlers,):
        for short in (0, 0.5) if margin else (0,):
            won = french.target(held) + (margin - short) * (1 if made else -1)
            if points in (None, won):
                try:
                    fields = attrs.asdict(terms, recurse=False)
                    french.score(Tally(**fields, points=won, oudlers=held), rules)
                except InvalidValueError:
                    continue
                return True
    return False


@functools.cache
def contract_name(contract: Contract | None) -> str:
    """Return a contract as a sentence has it."""
    return Message("deal") if contract is None else spaced(contract.value)
