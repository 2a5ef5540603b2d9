"""The value of a position in trick play, under random play and under best play."""

import functools
from collections import Counter
from typing import TYPE_CHECKING, Final, NamedTuple, cast

from tarot._support.checks import check_count
from tarot.cards import Card, CardSet
from tarot.cards.core import card_set
from tarot.errors import InvalidValueError, wrong_type
from tarot.games.french import scoring
from tarot.games.french.core.board import (
    ATTACK_WON,
    BOTH_WON,
    DEFENCE_WON,
    PETIT_JUST_FELL,
    Board,
    Values,
    play_out,
)
from tarot.games.french.core.deal import OUDLERS, French, aside, first_leader
from tarot.games.french.core.scoring import payments, shares, verdict
from tarot.games.french.core.search import Solver
from tarot.games.french.ending import Ending
from tarot.games.french.game import State
from tarot.games.french.options import PACK, Contract, Handful, Options
from tarot.games.french.tally import Terms
from tarot.tricks import effort
from tarot.tricks.core.masks import team
from tarot.tricks.types import Phase, Side

if TYPE_CHECKING:
    from random import Random

# A dict's slot and two integers, at the moment when the dict is being copied to a larger one.
_BYTES_AN_ENTRY: Final = 200
_SIDES: Final = (Side.DEFENCE, None, Side.ATTACK)


def rollouts(state: State | Ending, count: int, rng: "Random") -> tuple[float, ...]:
    """Return each seat's mean score over *count* random playouts from *state*.

    At each turn every legal card is equally likely. Handfuls and misères already declared count,
    and no more are declared.
    """
    legal, board, stakes = _lay_out(state)
    count = check_count("count", count)
    values = _values(stakes)
    times: Counter[int] = Counter()
    for batch, seed in effort.playouts(count, rng):
        times.update(play_out(board, values, legal._masks, batch, seed))

    totals = [count * paid for paid in payments(stakes.miseres, stakes.contract, stakes.rules)]
    for value, often in times.items():
        for seat, share in enumerate(shares(value, stakes.taker, stakes.partner, stakes.rules)):
            totals[seat] += often * share
    return tuple(total / count for total in totals)


def solve(
    state: State | Ending, *, budget: int | None = 200_000_000, memory: int = 256_000_000
) -> dict[Card, int]:
    """Return the deal's value after each legal card, with all hands open and best play.

    The value is :attr:`Score.value`: the attack wants it high, and the defence low. Handfuls and
    misères already declared count, and no more are declared.

    *budget* is the most cards that the search may try (``None``: no limit) before it raises
    :class:`~tarot.BudgetError`. *memory* limits its cache, in bytes. Less memory only slows it.
    """
    legal, board, stakes = _lay_out(state)
    batches = effort.allowances(budget)
    memory = check_count("memory", memory, _BYTES_AN_ENTRY)
    solver = Solver(board, _values(stakes), memory // _BYTES_AN_ENTRY, batches.__next__)
    found = solver.solve([card._value_ for card in legal])
    return dict(zip(legal, found, strict=True))


class _Stakes(NamedTuple):
    """The facts that affect the score and that the remaining cards cannot change."""

    rules: Options
    contract: Contract
    taker: int
    partner: int | None
    handfuls: tuple[Handful, ...]
    slam_announced: bool
    miseres: tuple[int, ...]


def _lay_out(state: State | Ending) -> tuple[CardSet, Board, _Stakes]:
    if isinstance(state, Ending):
        return _lay_out_ending(state)
    if not isinstance(state, State):
        raise wrong_type(
            "state", "a french.State (view.sample makes one from a view) or Ending", state
        )
    if state.phase is not Phase.PLAY:
        now = "is over" if state.phase is Phase.OVER else f"is in the phase '{state.phase}'"
        raise InvalidValueError(f"analysis needs a deal in trick play, and this deal {now}")
    table, rules = state._position, state.rules
    terms, pile = cast("French", table.game).terms(table), aside(table)
    hands = [table.hand_before_play(seat) for seat in range(rules.players)]
    leader = first_leader(rules, table.setup.dealer, terms.taker, slam=terms.slam_announced)
    counted = PACK.count(pile, 2), len(pile & OUDLERS)
    board = Board(hands, leader, team(terms.taker, terms.partner), rules.last_excuse, *counted)
    board.catch_up(table)
    declared = terms.handfuls, terms.slam_announced, terms.miseres
    stakes = _Stakes(rules, terms.contract, terms.taker, terms.partner, *declared)
    return card_set(table.playable), board, stakes


def _lay_out_ending(ending: Ending) -> tuple[CardSet, Board, _Stakes]:
    if ending.turn is None:
        raise InvalidValueError("analysis needs a card to play, and this ending is over")
    rules, hands = ending.rules, ending._hands_before_the_trick()
    attack, counted = team(ending.taker, ending.partner), (int(2 * ending.points), ending.oudlers)
    board = Board(hands, ending.leader, attack, rules.last_excuse, *counted)
    if ending.tricks_left < rules.hand_size:
        leaders = ATTACK_WON if ending.side_of(ending.leader) is Side.ATTACK else DEFENCE_WON
        board.past = leaders if ending.unbeaten else BOTH_WON
        board.past |= PETIT_JUST_FELL if ending.petit_fell else 0
    board.catch_up(ending._progress())
    return CardSet(ending.legal_moves()), board, _Stakes(rules, **ending._terms())


def _values(stakes: _Stakes) -> Values:
    """Return the table of values for *stakes*. Seats are reduced to sides, so deals share it."""
    attack = stakes.taker, stakes.partner
    miseres = tuple([0 if seat in attack else 1 for seat in stakes.miseres])
    return _table(stakes.rules, stakes.contract, stakes.handfuls, stakes.slam_announced, miseres)


@functools.lru_cache(maxsize=128)
def _table(
    rules: Options,
    contract: Contract,
    handfuls: tuple[Handful, ...],
    slam_announced: bool,
    miseres: tuple[int, ...],
) -> Values:
    @functools.cache
    def terms(ending: int) -> Terms:
        petit_au_bout, slam = divmod(ending, 3)
        return Terms(
            contract=contract,
            taker=0,
            petit_au_bout=_SIDES[petit_au_bout],
            handfuls=handfuls,
            slam=_SIDES[slam],
            slam_announced=slam_announced,
            miseres=miseres,
        )

    def work_out(surplus: int, ending: int) -> int:
        return scoring.work_out(terms(ending), *verdict(surplus), None, rules).value

    return Values(work_out)
