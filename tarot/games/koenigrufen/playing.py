"""The step into trick play, and trick play while an announced card is still held."""

from collections.abc import Iterable
from typing import Final, final

from tarot._engine.core import Log
from tarot.cards import Card, CardSet
from tarot.cards.cardset import from_masks
from tarot.games.koenigrufen import duties, moves
from tarot.games.koenigrufen.contracts import Pledge, card_of
from tarot.games.koenigrufen.options import PLAYERS
from tarot.games.koenigrufen.settled import Setup
from tarot.tricks.core.position import Position
from tarot.tricks.moments import Stage
from tarot.tricks.stages import Moment, open_play
from tarot.tricks.types import Phase


def announced_cards(pledges: Iterable[Pledge], called: Card | None) -> CardSet:
    """Return the birds and the king that *pledges* name."""
    return CardSet(filter(None, (card_of(pledge.bonus, called) for pledge in pledges)))


def open_tricks(setup: Setup, log: Log) -> Moment:
    """Return the moment before the first card."""
    contract, taker = setup.declared
    play, leader = moves.play_of(contract), taker if contract.negative else setup.forehand
    if contract.tricks is not None:
        return open_play(setup, log, play, leader, watched=[taker], spare=contract.tricks)
    position = open_play(setup, log, play, leader)
    return _bound(position, announced_cards(setup.pledges, setup.called), ())


def _bound(position: Position, announced: CardSet, trick: tuple[Card, ...]) -> Moment:
    if not announced or position.turn is None:
        return position
    return Bound(position, position.turn, announced, trick)


@final
class Bound(Stage[Setup]):
    """A position with its moves narrowed by the duties, which need more than a position knows."""

    __slots__ = ("announced", "position", "trick")
    phase = Phase.PLAY

    def __init__(
        self, position: Position, turn: int, announced: CardSet, trick: tuple[Card, ...]
    ) -> None:
        self.position: Final = position
        self.announced: Final = announced
        self.trick: Final = trick
        super().__init__(position.setup, position.log, turn)

    def _list_moves(self) -> tuple[Card, ...]:
        position, cards = self.position, CardSet(self.position.legal)
        if not cards & self.announced:
            return position.legal
        # He can count the trumps that are out, but cannot tell a hand from an unseen talon.
        # What is discarded face down could beat no bird and no king.
        live = from_masks(position.trumps, position.suits) - from_masks(*position.hand(self.turn))
        if self.setup.declared[0].solo:
            live |= CardSet(self.setup.deal.stock)
        return tuple(duties.honouring(cards, self.announced, self.trick, position.number + 1, live))

    def _after(self, move: Card, log: Log) -> Moment:
        position = self.position.play(move)
        assert position is not None
        trick = (*self.trick, move) if len(self.trick) < PLAYERS - 1 else ()
        return _bound(position, self.announced - {move}, trick)
