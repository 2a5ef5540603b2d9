"""Check one deal of French Tarot, as strictly as its row allows.

A row may not say who took, who was called, or even who played. So each possible seating is tried,
and the deal is right if one of them gives the scores that were written.
"""

import bisect
import contextlib
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, NamedTuple

import attrs

from tarot.errors import InvalidValueError
from tarot.games import french
from tarot.games.french import Contract, Handful, Options, Outcome, Score, Side, Tally, scoring
from tarot.games.french.tally import PACK_POINTS, TARGETS, Terms, check_terms
from tarot.messages import Message, cause_of, counted, spaced
from tarot.sheets.game import Finding, fault, wrong_table_size
from tarot.sheets.report import Check, Code, Remedy
from tarot.sheets.rows import Fact, Row, Scores, mismatches, petit_chelem_value

# The possible margins of a contract that is made, and of one that fails.
_MARGINS: Final = {True: range(PACK_POINTS - min(TARGETS) + 1), False: range(1, max(TARGETS) + 1)}
_UP_TO_TWO_HANDFULS: Final = [
    shown for n in range(3) for shown in itertools.combinations_with_replacement(Handful, n)
]


class Club(NamedTuple):
    """The rules, everyone on the sheet, and how many play most deals."""

    rules: Options
    roster: tuple[str, ...]
    usual_size: int


class _Count(NamedTuple):
    points: float | None = None
    oudlers: int | None = None
    made: bool | None = None
    margin: int | None = None


class _Facts(NamedTuple):
    """A deal's ``Terms``, unchecked and quick to build. The taker has seat 0."""

    contract: Contract
    partner: int | None
    petit_au_bout: Side | None
    handfuls: tuple[Handful, ...]
    slam: Side | None
    slam_announced: bool
    miseres: tuple[int, ...]

    def terms(self) -> Terms:
        return Terms(taker=0, **self._asdict())

    def score(self, count: _Count, rules: Options) -> Score:
        """Score the deal from its points and oudlers, or else its margin. Raise if it cannot be."""
        if count.points is not None and count.oudlers is not None:
            tally = Tally(taker=0, points=count.points, oudlers=count.oudlers, **self._asdict())
            return french.score(tally, rules)
        made, margin = bool(count.made), count.margin or 0
        return french.settle(Outcome(taker=0, made=made, margin=margin, **self._asdict()), rules)


class Seating(NamedTuple):
    """One way that a deal's players may have sat: the taker first, then any partner."""

    players: tuple[str, ...]
    partner: int | None
    miseres: tuple[int, ...]
    rules: Options
    contract: Contract
    """The contract played, or the lowest if that is unknown. A misère's value may depend on it."""

    def scores(self, value: int) -> dict[str, float]:
        """Return the scores that a deal of this *value* gives."""
        owed = scoring.shares(value, 0, self.partner, self.rules)
        paid = scoring.payments(self.miseres, self.contract, self.rules)
        return {name: a + b for name, a, b in zip(self.players, owed, paid, strict=True)}

    def values(self, found: Scores) -> list[float]:
        """Return, for each seat, the deal's value that would make its score right."""
        # score = paid + share * value, where a share may be 1.5.
        paid, two = self.scores(0), self.scores(2)
        return [2 * (found.get(n, 0) - paid[n]) / (two[n] - paid[n]) for n in self.players]

    def candidates(self, found: Scores) -> list["Candidate"]:
        """Return a candidate for each whole value that fits some score, a defender's first."""
        values = dict.fromkeys(int(each) for each in self.values(found)[::-1] if each % 1 == 0)
        return [Candidate(self, value, self.scores(value)) for value in values or [0]]

    def facts(self, row: Row) -> _Facts:
        """Return the row's facts, with a side for a name and a size for a number of trumps."""
        if isinstance(petit := row.petit_au_bout, str):
            petit = Side.ATTACK if self.players.index(petit) in (0, self.partner) else Side.DEFENCE
        handfuls = tuple(h if isinstance(h, Handful) else self._handful(h) for h in row.handfuls)
        contract, slam = row.contract or self.contract, (row.slam, row.slam_announced)
        return _Facts(contract, self.partner, petit, handfuls, *slam, self.miseres)

    def _handful(self, trumps: int) -> Handful:
        made = [handful for handful in Handful if self.rules.handful_size(handful) <= trumps <= 22]
        if not made:
            template = "{trumps} trumps are not a handful with {players} players"
            raise InvalidValueError(Message(template, trumps=trumps, players=len(self.players)))
        return made[-1]


class Candidate(NamedTuple):
    """One interpretation of a row, and the scores that it gives."""

    seating: Seating
    value: int
    scores: Scores
    counted: tuple[_Facts, Score] | None = None
    """The facts and the formula's score, if the row has a count."""


def written_value(finding: Finding) -> int | None:
    """Return the deal's value as it was scored, or None if the scores are not in proportion."""
    best, found = finding.candidate, finding.found
    others = best.seating.candidates(found) if isinstance(best, Candidate) else ()
    return next((each.value for each in others if not mismatches(each.scores, found)), None)


def contract_name(contract: Contract | None) -> str:
    """Return a contract's name for use in a sentence."""
    return Message("deal") if contract is None else spaced(str(contract))


@functools.lru_cache(maxsize=512)
def _at_table(rules: Options, size: int) -> Options:
    """Return *rules* for another number of players, with the usual handful sizes for it."""
    return rules if rules.players == size else attrs.evolve(rules, players=size, handful_sizes=None)


def _tables(row: Row, found: Scores, club: Club) -> Iterator[tuple[str, ...]]:
    """Yield who seems to have played; then who did if a score is missing, or is one too many."""
    named = (row.taker, row.partner, row.petit_au_bout, *row.miseres)
    roles = [name for name in named if isinstance(name, str)]
    playing = row.players or [name for name in found if found[name]] or found or club.roster
    players = tuple(dict.fromkeys([*(n for n in playing if n not in row.sitting_out), *roles]))
    yield players
    if row.players or not found:
        return
    if len(players) < (5 if row.partner or row.miseres else max(club.usual_size, 3)):
        idle = [name for name in club.roster if name not in players + row.sitting_out]
        yield from ((*players, name) for name in idle[:20])
    elif len(players) == club.usual_size + 1:
        yield from (tuple(n for n in players if n != out) for out in players if out not in roles)


def _seatings(row: Row, found: Scores, club: Club) -> Iterator[Seating]:
    """Yield every seating that fits the row's names, likeliest first."""
    partner_unknown = not row.partner and (row.taker is None or Fact.PARTNER in row.unrecorded)
    misere_played = club.rules.misere is not french.MiserePayment.NONE
    misere_unknown = found and misere_played and Fact.MISERES in row.unrecorded
    for table in _tables(row, found, club):
        if len(table) not in ((5,) if row.partner else (3, 4, 5)):
            continue
        rules = _at_table(club.rules, len(table))
        contract = next((c for c in rules.contracts if c is row.contract), rules.contracts[0])
        names = sorted(table, key=lambda name: -abs(found.get(name, 0)))
        takers = [row.taker] if row.taker else names
        partners = [None, *names] if rules.has_call and partner_unknown else [row.partner]
        declarers = [row.miseres]
        for count in (1, 2) if misere_unknown else ():
            declarers += itertools.combinations_with_replacement(table, count)
        for miseres, taker, partner in itertools.product(declarers, takers, partners):
            if taker != partner:
                players = tuple(dict.fromkeys([taker, partner or taker, *table]))
                seats = tuple(map(players.index, miseres))
                yield Seating(players, 1 if partner else None, seats, rules, contract)


def judge(row: Row, found: Scores, club: Club) -> Finding:
    """Compare the scores *found* for a deal with what its facts allow."""
    if row.taker is not None and row.taker == row.partner:
        cause = Message("the taker cannot be his own partner")
        return fault(row, found, Check.NONE, Code.IMPOSSIBLE, cause)
    others = _seatings(row, found, club)
    if (first := next(others, None)) is None:
        players = next(_tables(row, found, club))
        return wrong_table_size(row, found, players, (5,) if row.partner else (3, 4, 5))
    if not found and next(others, None):
        cause = Message("no taker is named" if row.taker is None else "no partner is named")
        return fault(row, found, Check.NONE, Code.INCOMPLETE, cause)
    found, seatings = found or _implied_scores(row, first), itertools.chain([first], others)
    if row.contract and (row.margin is not None or None not in (row.points, row.oudlers)):
        return _by_formula(row, found, seatings, club)
    if not any(found.values()):
        cause = Message("it has neither scores nor a count (points and oudlers, or a margin)")
        return fault(row, found, Check.NONE, Code.INCOMPLETE, cause)
    return _by_shape(row, found, seatings, club)


def usual_scores(row: Row, size: int, rules: Options) -> Sequence[int]:
    """Return the scores by seat, if the row has a contract and exactly one form of count."""
    count = _count_of(row)
    single = [each is None for each in count] in ([0, 0, 1, 1], [1, 1, 0, 0])
    if row.contract and single and not isinstance(row.petit_au_bout, str):
        rules = _at_table(rules, size)
        seating = Seating(("",) * size, 1 if row.partner else None, (), rules, row.contract)
        with contextlib.suppress(InvalidValueError):
            return _results(seating.facts(row), count, (), rules)[0][1].scores
    return ()


def _count_of(row: Row) -> _Count:
    return _Count(row.points, row.oudlers, row.made, row.margin)


def _implied_scores(row: Row, seating: Seating) -> Scores:
    """Work out everyone's score from the deal's value or the taker's score, if one is written."""
    if row.value is not None:
        return seating.scores(int(row.value))
    if row.taker_score is None:
        return {}
    written = {seating.players[0]: row.taker_score}
    return seating.scores(round(seating.values(written)[0])) | written


def _by_formula(row: Row, found: Scores, seatings: Iterable[Seating], club: Club) -> Finding:
    """Check a deal that has a contract and a count."""
    candidates, errors, count = [], [], _count_of(row)
    check = Check.EXACT if found else Check.SCORED
    bonus = row.petit_chelem * petit_chelem_value(club.rules)
    for seating in seatings:
        try:
            results = _results(seating.facts(row), count, row.unrecorded, seating.rules)
        except InvalidValueError as error:
            errors.append(error)
            continue
        for facts, score in results:
            score = _with_petit_chelem(score, bonus, seating) if bonus else score
            scores: Scores = dict(zip(seating.players, score.scores, strict=True))
            candidate = Candidate(seating, score.value, scores, (facts, score))
            if not found and row.made is None and score.target is None:
                cause = Message("nothing says whether the contract was made or failed")
                return fault(row, found, Check.NONE, Code.INCOMPLETE, cause)
            if not found and row.petit_chelem and not bonus:
                template = "its petit chelem was not paid: give its value, as in {example}"
                cause = Message(template, example=Remedy("options", {"petit_chelem": 100}))
                return Finding(row, found, check, True, scores, Code.HOUSE_RULES, cause, candidate)
            if not found or not mismatches(scores, found):
                return Finding(row, found, check, right=scores, candidate=candidate)
            candidates.append(candidate)
    if not candidates:
        return fault(row, found, check, Code.IMPOSSIBLE, cause_of(errors[0]))

    def distance(candidate: Candidate) -> tuple[float, ...]:
        # The scores' proportions show who took, even where the value is wrong.
        shape = min(_distance(each, found, club) for each in candidate.seating.candidates(found))
        gaps = mismatches(candidate.scores, found)
        return *shape, len(gaps), sum(map(abs, gaps))

    return _wrong(row, found, check, _closest(candidates, distance))


def _distance(candidate: Candidate, found: Scores, club: Club) -> tuple[float, ...]:
    """Rank a candidate: by its wrong scores, then by an unusual table size, then by misères."""
    unusual = len(candidate.seating.players) != club.usual_size
    return len(mismatches(candidate.scores, found)), unusual, len(candidate.seating.miseres)


def _closest(
    candidates: list[Candidate], distance: Callable[[Candidate], tuple[float, ...]]
) -> list[Candidate]:
    """Return the candidates at the least *distance*, one for each different set of scores."""
    least = min(distances := list(map(distance, candidates)))
    nearest = (each for each, far in zip(candidates, distances, strict=True) if far == least)
    return list({frozenset(each.scores.items()): each for each in nearest}.values())


def _wrong(row: Row, found: Scores, check: Check, best: list[Candidate]) -> Finding:
    """Return the finding for a wrong deal. It has the right scores if one candidate is best."""
    if len(best) != 1:
        return Finding(row, found, check, wrong=True)
    return Finding(row, found, check, wrong=True, right=best[0].scores, candidate=best[0])


@functools.lru_cache(maxsize=1 << 14)  # A long sheet has the same deal many times.
def _results(
    known: _Facts, count: _Count, unknown: tuple[Fact, ...], rules: Options
) -> list[tuple[_Facts, Score]]:
    """Score each way of filling in what a bare tick leaves open. Raise if none is possible."""
    slams, petits = [(known.slam, known.slam_announced)], [known.petit_au_bout]
    handfuls, counts = [known.handfuls], [count]
    if Fact.SLAM in unknown:
        if known.slam_announced:  # "Announced" alone means made, if the count allows.
            slams = [(Side.ATTACK, True), (None, True), (Side.DEFENCE, True)]
        elif known.slam:
            slams = [(Side.ATTACK, False), (Side.ATTACK, True)]
        elif not 25 < (count.points or 0) < 66:  # An extreme count can prove a slam.
            slams += [(Side.ATTACK, False), (Side.ATTACK, True), (Side.DEFENCE, False)]
    if Fact.PETIT_AU_BOUT in unknown and known.petit_au_bout:
        petits = [*Side]
    if Fact.HANDFULS in unknown and known.handfuls:
        handfuls = [(size, *known.handfuls[1:]) for size in Handful]
    if count.made is None and None in (count.points, count.oudlers):
        counts = [count._replace(made=True), count._replace(made=False)]
    results, errors = [], []
    for slam, petit, shown, each in itertools.product(slams, petits, handfuls, counts):
        facts = _Facts(known.contract, known.partner, petit, shown, *slam, known.miseres)
        try:
            results.append((facts, facts.score(each, rules)))
        except InvalidValueError as error:
            errors.append(error)
    if not results:
        raise errors[0]
    return results


def _with_petit_chelem(score: Score, bonus: int, seating: Seating) -> Score:
    item = french.Item("petit-chelem", bonus if score.made else -bonus)
    value = score.value + item.value
    scores = tuple(map(int, seating.scores(value).values()))
    return attrs.evolve(score, value=value, items=(*score.items, item), scores=scores)


def _by_shape(row: Row, found: Scores, seatings: Iterable[Seating], club: Club) -> Finding:
    """Check a deal with no full count: by its proportions, and by the values that it can have."""
    bare = {row.contract, row.points, row.margin, row.made} == {None}
    check, candidates = Check.SHAPE if bare else Check.REACHABLE, []
    try:
        for each in (each for seating in seatings for each in seating.candidates(found)):
            if not mismatches(each.scores, found) and (bare or _is_reachable(row, each, club)):
                return Finding(row, found, check, right=each.scores, candidate=each)
            candidates.append(each)
        best = _closest(candidates, lambda each: _distance(each, found, club))
        if not mismatches(best[0].scores, found):
            return fault(row, found, check, Code.UNREACHABLE, _unreachable(row, best[0].value))
        best = [each for each in best if bare or _is_reachable(row, each, club)]
    except InvalidValueError as error:
        return fault(row, found, check, Code.IMPOSSIBLE, cause_of(error))
    # At least half of the scores must agree on the value, for the others to be corrected.
    agreed = best and 2 * len(mismatches(best[0].scores, found)) <= len(best[0].scores)
    return _wrong(row, found, check, best if agreed else [])


def _unreachable(row: Row, value: int) -> str:
    deal = contract_name(row.contract)
    if row.made is not None:
        deal = Message("made {contract}" if row.made else "failed {contract}", contract=deal)
    if row.points is not None:
        deal = Message("{deal} of {points:g} points", deal=deal, points=row.points)
    if (held := row.oudlers) is not None:
        deal = counted("{deal} with {count} oudler", "{deal} with {count} oudlers", held, deal=deal)
    return Message("no {deal} is worth {value:+}", deal=deal, value=value)


def _is_reachable(row: Row, candidate: Candidate, club: Club) -> bool:
    """Say whether some count, with any bonuses that go unrecorded, gives the candidate's value."""
    seating, value, rules = candidate.seating, candidate.value, candidate.seating.rules
    # Only the side of a misère matters to the value. Dropping the seats gives more cache hits.
    miseres = tuple(0 if seat in (0, seating.partner) else 1 for seat in seating.miseres[:2])
    facts, count = seating.facts(row)._replace(partner=None, miseres=miseres), _count_of(row)
    value -= row.petit_chelem * petit_chelem_value(club.rules) * (1 if value > 0 else -1)
    return any(
        _reaches(facts._replace(contract=contract), count, row.unrecorded, rules, value)
        for contract in ((row.contract,) if row.contract else rules.contracts)
    )


@functools.lru_cache(maxsize=1 << 16)
def _reaches(
    known: _Facts, count: _Count, unknown: tuple[Fact, ...], rules: Options, value: int
) -> bool:
    french.target(count.oudlers or 0)  # It raises for an impossible number of oudlers.
    for facts, made, gain in _possible_facts(known, unknown, rules):
        margins, won = _MARGINS[made], value if made else -value
        if count.made in (None, made) and gain(margins[0]) <= won <= gain(margins[-1]):
            # The gain rises with the margin. Where a club rounds, several margins give one gain.
            for margin in margins[bisect.bisect_left(margins, won, key=gain) :]:
                if gain(margin) != won:
                    break
                if count.margin in (None, margin) and _can_be(facts, made, margin, count, rules):
                    return True
    return False


@functools.lru_cache(maxsize=1024)
def _possible_facts(
    known: _Facts, unknown: tuple[Fact, ...], rules: Options
) -> list[tuple[_Facts, bool, Callable[[int], int]]]:
    """Return the facts with any unknown bonuses, made or failed, and the gain for each margin."""
    check_terms(known.terms(), rules)
    any_slam = itertools.product((None, *Side), {known.slam_announced, True})
    possible: list[tuple[_Facts, bool, Callable[[int], int]]] = []
    for (slam, announced), handfuls, petit, made in itertools.product(
        any_slam if Fact.SLAM in unknown else [(known.slam, known.slam_announced)],
        _UP_TO_TWO_HANDFULS if Fact.HANDFULS in unknown else [known.handfuls],
        (None, *Side) if Fact.PETIT_AU_BOUT in unknown else [known.petit_au_bout],
        (True, False),
    ):
        facts = _Facts(known.contract, None, petit, handfuls, slam, announced, known.miseres)
        with contextlib.suppress(InvalidValueError):
            check_terms(terms := facts.terms(), rules)
            if slam is None or made == (slam is Side.ATTACK):
                gain = functools.cache(functools.partial(_winners_gain, terms, made, rules))
                possible.append((facts, made, gain))
    return possible


def _winners_gain(terms: Terms, made: bool, rules: Options, margin: int) -> int:
    return scoring.work_out(terms, made, margin, None, rules).value * (1 if made else -1)


def _can_be(facts: _Facts, made: bool, margin: int, written: _Count, rules: Options) -> bool:
    """Say whether a possible count has this margin, and any points and oudlers *written*."""
    for oudlers, half in itertools.product(range(4), (0, 0.5) if margin else (0,)):
        points = TARGETS[oudlers] + (margin - half) * (1 if made else -1)
        if written.points in (None, points) and written.oudlers in (None, oudlers):
            with contextlib.suppress(InvalidValueError):
                return bool(facts.score(_Count(points, oudlers), rules))
    return False
