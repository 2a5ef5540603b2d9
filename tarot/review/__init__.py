"""Where a player lost points, what was better, and why."""

import itertools
from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, Generic, final

import attrs

from tarot import COMPILED, bots, chance
from tarot._engine.base import GameRules
from tarot._support.checks import check_count, check_range, check_seat
from tarot.cards import Card
from tarot.errors import wrong_type
from tarot.events import kind_of
from tarot.game import MoveT, Namer, State, Variant, View
from tarot.games import french
from tarot.games.french.core.scoring import shares
from tarot.messages import Voice
from tarot.records import Record
from tarot.review.judges import Adviser, ByPlayouts, ByRankings

__all__ = ["Adviser", "Decision", "adviser", "review"]

_MOST_OPEN_TRICKS: Final = 8
# Uncompiled, a playout takes many times as long.
_UNCOMPILED_SAMPLES: Final = 8
_CARD_BY_CARD: Final = ("discard", "show")


def adviser(view: View) -> Adviser:
    """Return the best bot that is installed for hints and reviews in the game of *view*."""
    if "expert" not in bots.names(view.rules):
        return bots.Search()
    return bots.Expert() if COMPILED else bots.Expert(samples=_UNCOMPILED_SAMPLES)


@final
@attrs.frozen(kw_only=True)
class Decision(Generic[MoveT]):
    """One choice of a seat, judged."""

    number: int
    """The move's number in the deal, from 1, as in a record's comments."""
    trick: int | None
    """The trick that it belongs to, from 1, if it is a card."""
    move: MoveT
    """What was played."""
    best: MoveT
    """The better move, on what the seat could know, if this is a mistake; else :attr:`move`."""
    cost: float
    """The points that :attr:`best` is expected to gain on :attr:`move`; 0 for no mistake."""
    open_best: Card | None = None
    """In a French endgame, the best card with all hands open."""
    open_cost: int | None = None
    """The exact loss of :attr:`move` with all hands open, in what each defender pays."""
    open_points: int | None = None
    """The same loss in this seat's own points."""
    error: float = 0.0
    """How far off :attr:`cost` may be: half the width of its 95% interval."""
    reasons: tuple[str, ...] = ()
    """Sentences on why :attr:`best` is better, with the cards as their codes."""
    rules: Variant | None = attrs.field(default=None, repr=False)
    """The rules whose words :meth:`explain` uses."""

    @property
    def mistake(self) -> bool:
        """Whether the loss is larger than its error, and large enough to matter."""
        return self.cost > 0

    def explain(self, name: Namer | None = None, *, language: str = "en") -> str:
        """Say what was better and why, in *language*; *name* names the cards."""
        say = self._voice(name, language)
        if not self.mistake:
            return say("No other move was clearly better.")
        sentence = "Better: {best}, by {cost} ± {error} points."
        cost, error = (say.number(f"{n:.{int(self.cost < 10)}f}") for n in (self.cost, self.error))
        better = say(sentence, best=self.best, cost=cost, error=error)
        return " ".join([better, *map(say.again, self.reasons)])

    def describe(self, name: Namer | None = None, *, language: str = "en") -> str:
        """Name the move, and :meth:`explain` it if it is a mistake."""
        say = self._voice(name, language)
        if self.trick is None:
            parts = [say("Move {number}: {move}.", number=self.number, move=self.move)]
        else:
            parts = [say("Trick {trick}: {move}.", trick=self.trick, move=self.move)]
        if self.mistake:
            parts.append(self.explain(name, language=language))
        if self.open_points:
            parts.append(
                say.counted(
                    "With every hand open, {best} scores {count} point more.",
                    "With every hand open, {best} scores {count} points more.",
                    self.open_points,
                    best=self.open_best,
                )
            )
        return " ".join(parts)

    def _voice(self, name: Namer | None, language: str) -> Voice:
        if isinstance(self.rules, GameRules):
            return self.rules._voice(language, name)
        return Voice(language, name or str)

    def __str__(self) -> str:
        return self.describe(str)


def review(
    state: State[MoveT] | Record,
    seat: int,
    *,
    bot: Adviser | None = None,
    seed: chance.Seed = 1,
    open_tricks: int = 5,
    open_hands: bool = False,
) -> tuple[Decision[MoveT], ...]:
    """Judge each move that *seat* has made so far, except forced ones.

    The *bot*, by default the :func:`adviser`, is given only that seat's view. In French Tarot the
    last *open_tricks*, at most 8, are also solved with all hands open: once the deal is over, or
    sooner with *open_hands*.
    """
    record = Record.of(state)
    seat = check_seat("seat", seat, record.rules.players)
    check_count("open_tricks", open_tricks, 0)
    check_range("open_tricks", open_tricks, _MOST_OPEN_TRICKS)
    if bot is not None and not isinstance(bot, Adviser):
        raise wrong_type("bot", "one that ranks moves, such as bots.Search()", bot)
    chance.derive(seed)
    states, moves = record.states(), [move for _, move in record.moves]
    if states[-1].turn is not None and not open_hands:
        open_tricks = 0
    bot = bot or adviser(states[0].view(seat))

    decisions: list[Decision] = []
    for choice in _choices(record, seat):
        free = [index for index in choice if len(states[index].legal_moves()) > 1]
        judged = {index: _as_played(record, states[index], index, open_tricks) for index in free}
        if free:
            rng = Random(chance.digest(seed, f"review {choice[0]}"))
            judge = ByPlayouts(bot, rng) if isinstance(bot, bots.Expert) else ByRankings(bot, rng)
            played = [moves[index] for index in choice]
            better = _favourites(judge, states[choice[0]], played)
            if worse := [index for index in free if moves[index] not in better]:
                verdict = judge.verdict(states[choice[0]], better, played)
                if verdict.is_mistake:
                    judged[worse[-1]] = attrs.evolve(
                        judged[worse[-1]],
                        best=next(move for move in better if move not in played),
                        cost=round(verdict.loss, 2),
                        error=round(verdict.error, 2),
                        reasons=tuple(verdict.reasons),
                    )
        decisions += judged.values()
    return tuple(_said_once(decisions))


def _choices(record: Record, seat: int) -> Iterator[list[int]]:
    """Yield the indexes of the moves of each choice of *seat*. A whole discard is one choice."""
    turns = [(mover, kind_of(move)) for mover, move in record.moves]
    for (mover, kind), run in itertools.groupby(range(len(turns)), turns.__getitem__):
        if mover == seat:
            yield from [list(run)] if kind in _CARD_BY_CARD else ([index] for index in run)


def _favourites(judge: ByPlayouts | ByRankings, state: State, played: list[object]) -> list[object]:
    """Return the adviser's moves in place of those *played*."""
    moves = []
    for _ in played:
        view = state.view(state.turn)
        moves.append(judge.favourite(view) if view.legal_moves()[1:] else view.legal_moves()[0])
        state = state.play(moves[-1])
    return moves


def _as_played(record: Record, state: State, index: int, open_tricks: int) -> Decision:
    """Return the move at *index* as no mistake, with the solver's verdict if there is one."""
    seat, move = record.moves[index]
    cards = sum(isinstance(earlier, Card) for _, earlier in record.moves[:index])
    trick = cards // record.rules.players + 1 if isinstance(move, Card) else None
    decision = Decision(
        number=index + 1, trick=trick, move=move, best=move, cost=0.0, rules=record.rules
    )
    if not (trick and isinstance(state, french.State) and len(state.hands[seat]) <= open_tricks):
        return decision
    taker, values = state.taker, french.solve(state)
    assert taker is not None
    own = {card: shares(n, taker, state.partner, state.rules)[seat] for card, n in values.items()}
    best = max([move, *own], key=own.__getitem__)
    return attrs.evolve(
        decision,
        open_best=best,
        open_cost=abs(values[best] - values[move]),
        open_points=own[best] - own[move],
    )


def _said_once(decisions: Sequence[Decision]) -> Iterator[Decision]:
    """Blame a card that was kept at several tricks only where keeping it cost the most."""
    for each in decisions:
        same = [other for other in decisions if other.mistake and other.best == each.best]
        if each.mistake and each is not max(reversed(same), key=lambda other: other.cost):
            yield attrs.evolve(each, best=each.move, cost=0.0, error=0.0, reasons=())
        else:
            yield each
