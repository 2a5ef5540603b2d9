"""The heuristic bot for French Tarot: a club player's rules of thumb, with no use of chance."""

import functools
import tomllib
from importlib import resources
from random import Random
from typing import NamedTuple

from tarot.bots.french.core import bidding
from tarot.bots.french.core.bidding import FEATURES, Style
from tarot.bots.french.core.cardplay import Player
from tarot.bots.french.core.table import Table
from tarot.cards import Card, CardSet
from tarot.games import french
from tarot.games.french import Call, Contract, Handful, Misere, Move, Phase, Show, View
from tarot.tricks.core.masks import masks_of


class Weights(NamedTuple):
    """How to play, how to value a hand, and the strength that each bid needs."""

    styles: tuple[Style, Style]
    hand: list[float]
    bids: dict[Contract, float]

    @classmethod
    def read(cls, data: dict[str, dict[str, float]]) -> "Weights":
        """Read one table size's part of weights.toml."""
        return cls(
            (Style(data["attack"]), Style(data["defence"])),
            [data["hand"][feature] for feature in FEATURES],
            {contract: data["bids"][contract.value] for contract in Contract},
        )

    def bid(self, strength: float, allowed: tuple[Contract, ...]) -> Contract | None:
        """Return the highest *allowed* contract that a hand of this strength is good for."""
        return next((each for each in reversed(allowed) if strength >= self.bids[each]), None)


@functools.cache
def weights(players: int) -> Weights:
    """Return the numbers for this many players."""
    text = resources.files(__package__).joinpath("weights.toml").read_text(encoding="utf-8")
    return Weights.read(tomllib.loads(text)[str(players)])


def choose(view: View, rng: Random) -> Move:
    """Return the move of a club player."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    own, (trumps, suits) = weights(view.rules.players), masks_of(view.hand)
    match view.phase:
        case Phase.AUCTION:
            allowed = tuple(move for move in moves if isinstance(move, Contract))
            return own.bid(bidding.strength(trumps, suits, own.hand), allowed) or french.PASS
        case Phase.CALL:
            cards = CardSet(move.card for move in moves if isinstance(move, Call))
            return Call(Card(bidding.call(suits, masks_of(cards)[1])))
        case Phase.DISCARD:
            wanted = view.rules.dog_size - len(view.discard)
            called = 0 if view.called is None else view.called.value
            return french.Discard(
                Card(bidding.discard(trumps, suits, wanted, called, own.styles[0]))
            )
        case Phase.SLAM:
            return french.Slam.DECLINE
        case Phase.SHOW:  # Hide the Petit if another trump will do.
            return next((move for move in moves if move != Show(Card.TRUMP_1)), moves[0])
    return _declaration(view) or card(view)


def _declaration(view: View) -> Move | None:
    # A handful goes to the winners, and whoever has that many trumps expects to be among them.
    offers = [move for move in view.legal_moves() if isinstance(move, Handful | Misere)]
    return offers[-1] if offers else None


def card(view: View) -> Card:
    """Return the card to play."""
    table = table_of(view)
    me = table.seats[table.turn]
    me.trumps, me.suits = masks_of(view.hand)
    return Card(Player(table, *weights(view.rules.players).styles).choose())


def table_of(view: View) -> Table:
    """Return the table as *view* has seen it, with no hands."""
    rules = view.rules
    table = Table(rules.players, rules.hand_size, rules.last_excuse)
    table.taker = view.taker or 0
    table.lead_ban = rules.has_call and rules.lead_ban is french.LeadBan.CALLED_SUIT
    if view.called is not None:
        table.called = view.called.value
        if view.called in view.dog:
            table.partner = table.taker
    trumps, table.discard = masks_of(view.discard)
    table.unplayed_trumps &= ~trumps
    table.turn = view.plays[0][0] if view.plays else view.turn or 0
    for _, played in view.plays:
        table.play(played._value_)
    return table
