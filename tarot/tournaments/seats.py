"""Seating players at tables for several rounds, so that they meet as many others as they can."""

import copy
import itertools
import operator
from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, TypeAlias, final

from tarot import chance
from tarot._support.checks import check_count, check_names, check_range, listed, require
from tarot._support.markup import html_table
from tarot.errors import InvalidValueError

MOST_PLAYERS: Final = 2000
MOST_ROUNDS: Final = 100
LARGEST_TABLE: Final = 12

# How many swaps the search may weigh. It counts work and not time, so that a seed gives one plan.
_EFFORT: Final = 600_000
# A plan is fair if rounds out, and rounds at a larger table, are shared equally between players.
# This is the search's penalty for unfairness, in repeated meetings. Only a fair plan is returned.
_UNFAIRNESS: Final = 3
# The chance of making a swap that raises the cost by 1, and of moving a player chosen at random.
_UPHILL: Final = 0.1
_AT_RANDOM: Final = 0.1

# The tables of a round, and after them those who sit out. Players are numbers.
_Round: TypeAlias = list[list[int]]


@final
class Seating(tuple[tuple[tuple[str, ...], ...], ...]):
    """A tuple of rounds, each a tuple of tables of names. A notebook shows it as a table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        rows = [
            [str(round_number), str(number), ", ".join(table)]
            for round_number, tables in enumerate(self, 1)
            for number, table in enumerate(tables, 1)
        ]
        return html_table([["Round", "Table", "Players"], *rows], ">><")


def seating(
    names: Iterable[str],
    rounds: int,
    table_sizes: Iterable[int] = (4, 5),
    seed: chance.Seed | None = None,
) -> Seating:
    """Return each round's tables, as tuples of *names* in playing order.

    In order of priority:

    1. As few players as possible sit out. They are at no table of that round.
    2. As many tables as possible have the first of *table_sizes*.
    3. Rounds at a larger table differ by at most one between players, and so do rounds out.
    4. Players meet again as seldom as possible. A third meeting is worse than a second.

    The last is a search with a fixed amount of work, so in a tight case it can miss the best plan:
    24 players can play 7 rounds at tables of four without a repeat, and it leaves some. The same
    *seed* gives the same plan within a release. The limits are 2,000 players, 100 rounds and
    tables of 2 to 12.

    >>> plan = seating(list("ABCDEFGHI"), rounds=2, seed=1)
    >>> [[len(table) for table in tables] for tables in plan]
    [[4, 5], [4, 5]]
    """
    players = check_names("names", names)
    check_range("the number of players", len(players), MOST_PLAYERS, least=2)
    check_range("rounds", rounds := check_count("rounds", rounds), MOST_ROUNDS, least=1)
    sizes = _table_sizes(len(players), listed("table_sizes", table_sizes))
    rng = Random(chance.fresh() if seed is None else chance.derive(seed))
    plan = _Search(_first_plan(len(players), rounds, sizes, rng), rng).run()
    drawn = rng.sample(players, len(players))
    return Seating(
        tuple(tuple(drawn[n] for n in rng.sample(table, len(table))) for table in tables[:-1])
        for tables in plan
    )


def _table_sizes(players: int, allowed: Sequence[int]) -> list[int]:
    """Return the size of each table, smallest first."""
    allowed = list(dict.fromkeys(check_count("a table's size", size, least=2) for size in allowed))
    require(allowed, "table_sizes must list one size or more")
    check_range("a table's size", max(allowed), LARGEST_TABLE, least=2)
    # For each number of players that can be seated: the tables of each size, preferring the first.
    ways = {0: (0,) * len(allowed)}
    for seated in range(1, players + 1):
        found = [
            tuple(count + (n == last) for n, count in enumerate(ways[seated - size]))
            for last, size in enumerate(allowed)
            if seated - size in ways
        ]
        if found:
            ways[seated] = max(found)
    if not max(ways):
        raise InvalidValueError(f"{players} players are too few for a table of {min(allowed)}")
    counts = zip(allowed, ways[max(ways)], strict=True)
    return sorted(size for size, count in counts for _ in range(count))


def _first_plan(players: int, rounds: int, sizes: list[int], rng: Random) -> list[_Round]:
    """Return a fair plan. Where all tables are alike, it starts with rounds that repeat nothing."""
    plan = (
        _without_repeats(len(sizes), sizes[0])[:rounds] if sizes[0] * len(sizes) == players else []
    )
    small = sizes[0] * sizes.count(sizes[0])
    at_larger, out = [0] * players, [0] * players
    while len(plan) < rounds:
        order = sorted(rng.sample(range(players), players), key=lambda n: (-out[n], at_larger[n]))
        seated, resting = order[: sum(sizes)], order[sum(sizes) :]
        seated.sort(key=lambda n: -at_larger[n])
        smaller, larger = seated[:small], seated[small:]
        for counts, group in (at_larger, larger), (out, resting):
            for player in group:
                counts[player] += 1
        queue = iter(rng.sample(smaller, small) + rng.sample(larger, len(larger)))
        plan.append([*(list(itertools.islice(queue, size)) for size in sizes), resting])
    return plan


def _without_repeats(tables: int, size: int) -> list[_Round]:
    """Return rounds in which no two meet twice, if the number of *tables* is a power of a prime.

    Players stand in *size* rows, and tables are the elements of a finite field. In round r, table t
    has the player at place t + r * row of each row. Two such lines cross at most once.
    """
    if size > tables or not (field := _finite_field(tables)):
        return []
    prime, elements = field
    place = {element: index for index, element in enumerate(elements)}

    def player(table: int, r: int, row: int) -> int:
        product = elements[(r + row - 2) % (tables - 1) + 1 if r and row else 0]
        total = tuple((a + b) % prime for a, b in zip(elements[table], product, strict=True))
        return row * tables + place[total]

    plan = [
        [[player(table, r, row) for row in range(size)] for table in range(tables)]
        for r in range(min(tables, MOST_ROUNDS))
    ]
    if tables % size == 0:  # Those of one row have not met yet.
        plan.append([list(range(n * size, n * size + size)) for n in range(tables)])
    return [[*each, []] for each in plan]


def _finite_field(order: int) -> tuple[int, list[tuple[int, ...]]] | None:
    """Return a field's prime and its elements as vectors: zero, then the powers of a generator."""
    prime = next(n for n in range(2, order + 1) if order % n == 0)
    degree = next(n for n in itertools.count(1) if prime**n >= order)
    if prime**degree != order:
        return None
    zero = (0,) * degree
    for polynomial in itertools.product(range(prime), repeat=degree):
        elements = [zero, (1, *zero[1:])]
        while len(elements) < order:
            *lower, top = elements[-1]
            terms = zip((0, *lower), polynomial, strict=True)
            elements.append(tuple((term + top * factor) % prime for term, factor in terms))
        if len(set(elements)) == order:
            return prime, elements
    return None


@final
class _Search:
    """A tabu search. Each step swaps a player who meets someone too often with another.

    The cost is the sum over pairs of m * (m - 1) / 2, for m meetings, so a third meeting is worse
    than a second.
    """

    def __init__(self, plan: list[_Round], rng: Random) -> None:
        self.plan, self.rng = plan, rng
        self.players = players = sum(map(len, plan[0]))
        self.met = [[0] * players for _ in range(players)]
        self.table_of = [[0] * players for _ in plan]
        # By table: each player's rounds at a larger table, or out. None for a smallest table.
        at_larger, out = [0] * players, [0] * players
        sizes = list(map(len, plan[0][:-1]))
        self.shares = [*(at_larger if size > sizes[0] else None for size in sizes), out]
        self.cost = self.unfairness = 0  # The first plan is as fair as can be.
        meetings = len(plan) * sum(size * (size - 1) // 2 for size in sizes)
        pairs = players * (players - 1) // 2
        each, odd = divmod(meetings, pairs)
        self.least_cost = pairs * each * (each - 1) // 2 + odd * each
        self.often = max(each, 1)
        # The pairs that meet more than self.often times, as an ordered set.
        self.repeats: dict[tuple[int, int], None] = {}
        for number, tables in enumerate(plan):
            for index, table in enumerate(tables):
                seated, table[:] = list(table), []
                for player in seated:
                    self._join(number, index, player)

    def run(self) -> list[_Round]:
        """Return the best fair plan that is found."""
        best, best_cost, rng = copy.deepcopy(self.plan), self.cost, self.rng
        since_best: list[tuple[int, int, int]] = []
        barred_until = [[0] * self.players for _ in self.plan]
        for step in range(1, _EFFORT // (self.players + 25)):
            if best_cost == self.least_cost:
                break
            number, player = self._choose()
            barred = barred_until[number]
            change, other = self._best_swap(number, player, barred, step)
            # A swap for the worse is made only now and then, to leave a dead end.
            if other is None or (change > 0 and rng.random() > _UPHILL**change):
                continue
            self._swap(number, player, other)
            since_best.append((number, player, other))
            barred[player] = barred[other] = step + rng.randint(2, 8)
            if self.cost < best_cost and not self.unfairness:
                for number, player, other in since_best:
                    swap = {player: other, other: player}
                    best[number] = [[swap.get(n, n) for n in table] for table in best[number]]
                best_cost, since_best = self.cost, []
        return best

    def _choose(self) -> tuple[int, int]:
        """Return a round and a player to move: usually one who meets another too often."""
        rng = self.rng
        if not self.repeats or rng.random() < _AT_RANDOM:
            return rng.randrange(len(self.plan)), rng.randrange(self.players)
        one, other = pair = rng.choice(list(itertools.islice(self.repeats, 50)))
        self.repeats[pair] = self.repeats.pop(pair)  # It goes to the back, so that all get a turn.
        rounds = [n for n, table in enumerate(self.table_of) if table[one] == table[other]]
        return rng.choice(rounds), rng.choice(pair)

    def _best_swap(
        self, number: int, player: int, barred_until: list[int], step: int
    ) -> tuple[int, int | None]:
        """Return the least change in cost from moving *player*, and with whom he would swap."""
        tables, met, home = self.plan[number], self.met, self.table_of[number][player]
        resting = len(tables) - 1
        neighbours = [n for n in tables[home] if n != player and home != resting]
        mine = met[player]
        relief = sum(mine[n] - 1 for n in neighbours)
        # How often each other player has met those whom he would join.
        joining = list(
            map(sum, zip([0] * self.players, *[met[n] for n in neighbours], strict=True))
        )
        least, best = 0, list[int]()
        for index, table in enumerate(tables):
            if index == home or not table:
                continue
            of_table = operator.itemgetter(*table) if index != resting else None
            base = -relief if of_table is None else sum(of_table(mine)) + len(table) - 1 - relief
            for other in table:
                if barred_until[other] > step:
                    continue
                change = base + joining[other]
                if of_table is not None:
                    change -= mine[other] + sum(of_table(met[other]))
                if self.shares[home] is not self.shares[index]:
                    change += _UNFAIRNESS * self._unfairness_of(player, home, other, index)
                if change < least or not best:
                    least, best = change, [other]
                elif change == least:
                    best.append(other)
        return least, self.rng.choice(best) if best else None

    def _unfairness_of(self, one: int, left: int, other: int, joined: int) -> int:
        """Return how a swap changes sum(share ** 2) / 2, which is lowest in a fair plan."""
        change = 0
        if (share := self.shares[left]) is not None:
            change += share[other] - share[one] + 1
        if (share := self.shares[joined]) is not None:
            change += share[one] - share[other] + 1
        return change

    def _swap(self, number: int, one: int, other: int) -> None:
        left, joined = self.table_of[number][one], self.table_of[number][other]
        if self.shares[left] is not self.shares[joined]:
            self.unfairness += self._unfairness_of(one, left, other, joined)
        for index, player in (left, one), (joined, other):
            self.plan[number][index].remove(player)
            self._count(number, index, player, -1)
        self._join(number, joined, one)
        self._join(number, left, other)

    def _join(self, number: int, index: int, player: int) -> None:
        self._count(number, index, player, 1)
        self.plan[number][index].append(player)
        self.table_of[number][player] = index

    def _count(self, number: int, index: int, player: int, change: int) -> None:
        """Add or take away the meetings and the share that *player* has at a table."""
        if (share := self.shares[index]) is not None:
            share[player] += change
        for other in self.plan[number][index] if index < len(self.shares) - 1 else ():
            before = self.met[player][other]
            self.met[player][other] = self.met[other][player] = after = before + change
            self.cost += change * min(before, after)
            pair = min(player, other), max(player, other)
            if after > self.often:
                self.repeats[pair] = None
            else:
                self.repeats.pop(pair, None)
