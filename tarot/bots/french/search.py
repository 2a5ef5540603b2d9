"""The search bot for French Tarot: it plays each move out in many guesses at the hidden cards."""

import functools
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Final

from tarot import chance
from tarot.bots.french import heuristic
from tarot.bots.french.core.world import Count, Place, World
from tarot.cards import Card, CardSet
from tarot.games import french
from tarot.games.french import (
    Call,
    Contract,
    Discard,
    Handful,
    Misere,
    Move,
    Options,
    Phase,
    Side,
    View,
    scoring,
)
from tarot.games.french.core.deal import first_leader
from tarot.games.french.tally import Terms

_STEPS_TO_SETTLE: Final = 200
_STEPS_BETWEEN: Final = 30
_GUESSES_A_WALK: Final = 40
# Points in favour of the lowest bid. Four players who went by the odds alone would pass out more
# than a third of their deals.
_BOLDNESS: Final = {4: 25}
# The search plays the cards better than its playouts do, by about this much of a deal's value.
_EDGE: Final = 4
# Points taken off a garde sans or contre. The playouts' defenders are weaker than defenders who
# search, and without this the bot would fail most of those contracts against them.
_CAUTION: Final = {(4, Contract.GARDE_SANS): 80, (4, Contract.GARDE_CONTRE): 160}
_ANY_STRENGTH: Final = -math.inf, math.inf
_SIDES: Final = {1: Side.ATTACK, -1: Side.DEFENCE, 0: None}


class Evaluator:
    """Scores one seat's moves in the current guess at the hidden cards."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._view, self._seat, self._rng = view, view.seat, rng
        self._own = heuristic.weights(view.rules.players)
        self._known = known = view._knowledge
        # The world's places are the hands and one pile: the dog, or the discard once that is taken.
        taker = view.drawn_by[0]
        self._places = [
            *range(view.rules.players),
            known.talon if taker is None else known.discard(taker),
        ]
        gone = [*(cards.bits for cards in known.gone), 0]
        bounds = dict(self._strengths())
        places = [
            Place(known.allowed[place].bits, gone[index], *bounds.get(index, _ANY_STRENGTH))
            for index, place in enumerate(self._places)
        ]
        dog = 0 if taker is None else view.dog.bits
        own, seed = self._own, rng.getrandbits(31)
        self._world = World(heuristic.table_of(view), places, dog, own.styles, own.hand, seed)
        self._playouts: dict[object, Count] = {}

    def _strengths(self) -> Iterator[tuple[int, tuple[float, float]]]:
        """Yield the range of strength that each bid suggests."""
        highest = None
        for seat, bid in self._view.bids:
            if isinstance(bid, Contract):
                highest = bid
            above = french.legal_bids(highest, self._view.rules)
            least = self._own.bids[bid] if isinstance(bid, Contract) else -math.inf
            yield seat, (least, self._own.bids[above[0]] if above else math.inf)

    def guesses(self) -> Iterator[None]:
        """Move the world on to a new guess, at each step."""
        movable = [card.value for card in self._known.hidden - self._view.hand]
        placing = self._view._sampler.placing
        while True:
            layout = placing.layout(self._rng.random)
            self._world.set([layout[place] for place in self._places], movable)
            self._world.wander(_STEPS_TO_SETTLE)
            for _ in range(_GUESSES_A_WALK):
                self._world.wander(_STEPS_BETWEEN)
                self._playouts.clear()
                yield

    def scorer(self, move: Move) -> Callable[[], int]:
        """Return a function that gives this seat's score after *move*, in the current guess."""
        view, world, seat = self._view, self._world, self._seat
        if view.contract is None or view.taker is None:
            bid = move if isinstance(move, Contract) else None
            bonus = _allowance(bid, view.rules)
            return lambda: self._after_bid(bid) + bonus
        announced = view.slam_announced or move is french.Slam.ANNOUNCE
        handfuls = [shown.handful for shown in view.handfuls] + [move] * isinstance(move, Handful)
        miseres = [who for who, _ in view.miseres] + [seat] * isinstance(move, Misere)
        scores = _scores(
            view.rules, view.contract, view.taker, tuple(handfuls), tuple(miseres), announced
        )
        counts_pile = view.contract is not Contract.GARDE_CONTRE
        aside = view.discard | CardSet([move.card] if isinstance(move, Discard) else [])
        if view.phase in (Phase.PLAY, Phase.SHOW):
            card = move if isinstance(move, Card) else heuristic.card(view)
            playout = functools.partial(world.after_card, card.value, aside.bits, counts_pile)
        else:
            called = move.card if isinstance(move, Call) else view.called
            wanted = view.rules.dog_size - len(aside) if view.contract.takes_dog else 0
            leader = first_leader(view.rules, view.dealer, view.taker, slam=announced)
            arguments = (leader, 0 if called is None else called.value, wanted, aside.bits)
            playout = functools.partial(world.after_bid, view.taker, *arguments, counts_pile)
        return lambda: scores(playout())[seat]

    def solved(self) -> dict[Card, int]:
        """Return this seat's score after each card, with the guess laid open and played at best."""
        view, taker = self._view, self._view.taker or 0
        layout = [0] * len(self._known.sizes)
        for place, cards in zip(self._places, self._world.layout(), strict=True):
            layout[place] = cards
        table = view._sampler.replay(layout, self._rng.random)
        if table is None or not view._sampler.gives_sight(table):
            return {}
        state = view.rules._state(table)
        return {
            card: scoring.shares(value, taker, state.partner, view.rules)[self._seat]
            for card, value in french.solve(state).items()
        }

    def _after_bid(self, bid: Contract | None) -> int:
        view, rules, seat = self._view, self._view.rules, self._seat
        earlier = [(who, each) for who, each in view.bids if isinstance(each, Contract)]
        taker, contract = (seat, bid) if bid or not earlier else earlier[-1]
        while seat != view.dealer:
            seat = (seat + 1) % rules.players
            allowed = rules.contracts[rules.level(contract) + 1 :] if contract else rules.contracts
            if higher := self._own.bid(self._world.strength(seat), allowed):
                taker, contract = seat, higher
        if contract is None:
            return 0
        # A petite and a garde are played alike.
        play = (taker, contract.takes_dog * rules.dog_size, contract is not Contract.GARDE_CONTRE)
        if play not in self._playouts:
            leader = first_leader(rules, view.dealer, taker, slam=False)
            self._playouts[play] = self._world.after_bid(taker, leader, 0, play[1], 0, play[2])
        score = self._bid_scores(contract, taker)(self._playouts[play])[self._seat]
        stake = (2 if rules.has_call else rules.players - 1) if taker == self._seat else 1
        return score + _EDGE * stake * rules.multiplier(contract)

    @functools.cached_property
    def _bid_scores(self) -> Callable[[Contract, int], Callable[[Count], tuple[int, ...]]]:
        return functools.cache(
            lambda contract, taker: _scores(self._view.rules, contract, taker, (), (), False)
        )


def _allowance(bid: Contract | None, rules: Options) -> int:
    if bid is rules.contracts[0]:
        return _BOLDNESS.get(rules.players, 0)
    return 0 if bid is None else -_CAUTION.get((rules.players, bid), 0)


@functools.lru_cache(maxsize=256)
def _scores(
    rules: Options,
    contract: Contract,
    taker: int,
    handfuls: tuple[Handful, ...],
    miseres: tuple[int, ...],
    announced: bool,
) -> Callable[[Count], tuple[int, ...]]:
    """Return a function from a playout's count to each seat's score."""

    @functools.lru_cache(maxsize=2048)
    def scores(count: Count) -> tuple[int, ...]:
        half_points, oudlers, petit_au_bout, slam, partner = count
        terms = Terms(
            contract=contract,
            taker=taker,
            partner=None if partner == taker else partner,
            petit_au_bout=_SIDES[petit_au_bout],
            handfuls=handfuls,
            slam=_SIDES[slam],
            slam_announced=announced,
            miseres=miseres,
        )
        return scoring.work_out(
            terms, *scoring.result(half_points / 2, oudlers), None, rules
        ).scores

    return scores


SAMPLES: Final = 1280

# The guesses double in each round, and a move drops out once it is this many standard errors short
# of gaining a worthwhile amount on the best. So easy decisions are cheap.
_ROUNDS: Final = 6
_FEWEST: Final = 30
_CONFIDENCE_BOUND: Final = 1.5
_WORTHWHILE: Final = 0.5
# The heuristic's move is kept unless another beats it by this many standard errors.
_PRIOR: Final = 0.5
# With at most this many tricks left, some guesses are solved too, and their mean has this weight.
_ENDGAME: Final = 4
_SOLVED: Final = 0.01
_SOLVER_WEIGHT: Final = 0.25


def rank(view: View, rng: Random, samples: int | None = None) -> list[tuple[Move, float]]:
    """Return the legal moves with this seat's expected score after each, best first."""
    usual = heuristic.choose(view, chance.generator(rng))
    samples = samples or SAMPLES
    evaluator = Evaluator(view, rng)
    guesses = evaluator.guesses()
    values = _played_out(evaluator, guesses, view.legal_moves(), usual, samples)
    if view.phase is Phase.PLAY and len(view.hand) <= _ENDGAME:
        solved = _solved(evaluator, guesses, math.ceil(samples * _SOLVED))
        for move, value in solved.items():
            values[move] += _SOLVER_WEIGHT * (value - values[move])
    return sorted(values.items(), key=lambda pair: -pair[1])


def _played_out(
    evaluator: Evaluator,
    guesses: Iterator[None],
    moves: tuple[Move, ...],
    usual: Move,
    samples: int,
) -> dict[Move, float]:
    """Race the moves in the same guesses, up to *samples* of them."""
    running = {move: evaluator.scorer(move) for move in (usual, *moves)}
    scores: dict[Move, list[int]] = {move: [] for move in running}
    behind: dict[Move, float] = {}
    leader, tried = usual, 0
    for halvings in reversed(range(_ROUNDS)):
        while tried < max(samples >> halvings, min(samples, _FEWEST)):
            next(guesses)
            tried += 1
            for move, scorer in running.items():
                scores[move].append(scorer())
        leader = max(running, key=lambda move: _merit(scores, move, usual))
        for move in list(running):
            gain, error = _gain(scores[move], scores[leader])
            behind[move] = min(gain, 0.0)
            if move != leader and gain + _CONFIDENCE_BOUND * error < _WORTHWHILE:
                del running[move]
        if len(running) == 1:
            break
    mean = sum(scores[leader]) / tried
    return {move: mean + behind[move] for move in (leader, *moves)}


def _gain(scores: list[int], others: list[int]) -> tuple[float, float]:
    """Return the mean of *scores* - *others* over their shared guesses, and its standard error."""
    gains = list(map(operator.sub, scores, others))
    mean = sum(gains) / len(gains)
    spread = sum(map(operator.mul, gains, gains)) / len(gains) - mean * mean
    return mean, math.sqrt(max(spread, 0.0) / len(gains))


def _merit(scores: dict[Move, list[int]], move: Move, usual: Move) -> float:
    mean = sum(scores[move]) / len(scores[move])
    in_the_race = len(scores[usual]) == len(scores[move])
    return mean - _PRIOR * _gain(scores[move], scores[usual])[1] if in_the_race else mean


def _solved(evaluator: Evaluator, guesses: Iterator[None], samples: int) -> dict[Move, float]:
    totals: Counter[Move] = Counter()
    solved = 0
    for _ in range(samples):
        next(guesses)
        scores = evaluator.solved()
        totals.update(scores)
        solved += bool(scores)
    return {card: total / solved for card, total in totals.items()}
