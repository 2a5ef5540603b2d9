from random import Random

import pytest

from tarot import CardSet, Deal, play_all
from tarot.cards import parse_cards
from tarot.games.koenigrufen import PACK, Contract, Forehand, Rules
from tarot.tricks import PASS, Phase


def _rig(*hands, talon="", moves=""):
    """Start a deal with seat 0 as forehand. What is not named is filled in, plain cards first."""
    places = [list(parse_cards(text)) for text in (*hands, *[""] * (4 - len(hands)), talon)]
    rest = PACK.cards - CardSet(card for place in places for card in place)
    order = sorted(rest, key=lambda card: (card.rank is None, PACK.count([card])))
    for index in (4, 0, 1, 2, 3):
        while len(places[index]) < (6 if index == 4 else 12):
            places[index].append(order.pop(0))
    deal = Deal(hands=[CardSet(place) for place in places[:4]], stock=places[4], dealer=3)
    return play_all(Rules().start(deal), [move for move in moves.split(",") if move.strip()])


def _drive(seed):
    """Yield the states of a random deal that steers for one contract, and is not always loud."""
    rng, wanted = Random(seed), list(Contract)[seed % len(Contract)]
    state, shyness = Rules().deal(seed=seed, dealer=seed % 4), rng.choice((0.2, 0.6, 0.9))
    while state.turn is not None:
        yield state
        moves = state.legal_moves()
        move = rng.choice(moves)
        if state.phase is Phase.AUCTION:
            ladder = list(Contract)
            modest = [each for each in moves if each not in ladder[ladder.index(wanted) + 1 :]]
            if (wanted is Contract.SECHSERDREIER and wanted in moves) or (
                wanted in moves and (rng.random() < 0.7 or Forehand.VORHAND not in moves)
            ):
                move = wanted
            else:
                move = rng.choice(modest)
        elif PASS in moves and rng.random() < shyness:
            move = PASS
        elif state.phase is Phase.CALL:
            move = rng.choice((move, moves[-1]))
        state = state.play(move)
    yield state


@pytest.fixture(scope="session")
def rig():
    return _rig


@pytest.fixture(scope="session")
def games():
    return [list(_drive(seed)) for seed in range(130)]
