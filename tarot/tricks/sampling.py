"""Full states that fit a view: its public course, played with another layout of the hidden cards.

One layout is replayed in full, which proves that the view is real and yields its public setups.
A sample then takes those over, and has only to check the moves that its own cards bear on.
"""

from collections.abc import Callable
from random import Random
from typing import Any, Final, NamedTuple, final

from tarot._engine.core import Dealt, Log, Node, replay
from tarot.errors import InvalidValueError
from tarot.tricks.core.cards import Cards, Mover, as_dealt
from tarot.tricks.core.placing import Redealer
from tarot.tricks.core.position import TrickNode, Turn
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.protocols import TrickView
from tarot.tricks.stages import Setup, Stage
from tarot.tricks.types import Discard

# One layout in twenty fits a real view at the worst, so this only delays refusing an edited one.
_MOST_TRIES: Final = 2000
_EDITED: Final = "no deal fits this view: it has been edited"


class _Step(NamedTuple):
    """A move before the first trick. A hidden discard is given by its index among the discards."""

    stage: Stage[Any]
    setup: Setup
    cards: Cards
    seat: int
    move: Any
    log: Log


@final
class Sampler:
    """Draws the nodes that fit one *view*, from what is *known* of its hidden cards.

    *begin* starts a deal, and *fits* says whether a node gives the view.
    """

    def __init__(
        self,
        view: TrickView[Any],
        known: Knowledge,
        begin: Callable[[Cards], TrickNode],
        fits: Callable[[Node], bool],
    ) -> None:
        self._begin, self._conditions, self.placing = begin, known.conditions, known.placing()
        self._tests = known.tests
        self._redealer = Redealer(
            [cards.bits for cards in known.gone],
            list(zip(view.talon, view.drawn_by, strict=True)),
            [step for step in view.history if isinstance(step[1], Discard | None)],
            known.not_drawn.bits,
            known.early,
            view.dealer,
            view.rules.hand_size,
        )
        steps = self._prove(view, fits)
        self._last = steps[-1] if steps else None
        self._checks = [
            step for step in steps if step.seat != view.seat and not step.stage.inferred
        ]
        self._rest = [move for _, move in view.history[len(steps) :]]

    def _prove(self, view: TrickView[Any], fits: Callable[[Node], bool]) -> list[_Step]:
        """Return the steps of one deal that gives the view."""
        random = Random(0).random
        for _ in range(_MOST_TRIES if self.placing.count else 0):
            if (redealt := self._redeal(self.placing.layout(random), random)) is None:
                continue
            node: Any = self._begin(as_dealt(redealt[0]))
            steps = []
            for seat, move in view.history:
                if node.turn != seat:
                    break
                before, cards = node, node.context.cards
                index = len(cards.discards)
                if (node := node.play(redealt[1][index] if move is None else move)) is None:
                    break
                if type(before) is Turn and before.position is None:
                    made = index if move is None else move
                    steps.append(
                        _Step(before.stage, before.context.setup, cards, seat, made, node.log)
                    )
            else:
                if fits(node):
                    return steps
        raise InvalidValueError(_EDITED)

    def sample(self, rng: Random) -> Node:
        """Return a node that fits, every one as likely."""
        for _ in range(_MOST_TRIES):
            if (node := self.attempt(self.placing.layout(rng.random), rng)) is not None:
                return node
        raise InvalidValueError(_EDITED)

    def attempt(self, layout: list[int], rng: Random) -> Node | None:
        """Return the node that has these cards in each place; None if it does not fit."""
        if (redealt := self._redeal(layout, rng.random)) is None:
            return None
        dealt, discards = redealt
        model = own = None
        for stage, setup, cards, seat, move, _ in self._checks:
            if own is None or cards is not model:
                model, own = cards, cards.redealt(dealt, discards)
            mover, made = Mover(own, seat), discards[move] if type(move) is int else move
            if type(made) is Discard and not mover.holds(made.card):
                return None
            if stage.objection(setup, mover, made) is not None:
                return None
        if self._last is None:
            return replay(self._begin(as_dealt(dealt)), self._rest)
        # The step into trick play can turn on secrets, so it is taken afresh.
        stage, setup, cards, seat, move, log = self._last
        made = discards[move] if type(move) is int else move
        node = stage.after(setup, cards.redealt(dealt, discards), seat, made)
        node.log = log
        return replay(node, self._rest)

    def _redeal(
        self, layout: list[int], random: Callable[[], float]
    ) -> tuple[Dealt, tuple[Any, ...]] | None:
        for test in self._tests:
            if not test(layout):
                return None
        redealt = self._redealer.redeal(layout, random)
        if redealt is not None:
            for condition in self._conditions:
                if not condition(as_dealt(redealt[0])):
                    return None
        return redealt
