"""Rigged deals of any trick game, written as text."""

import pytest
from referees.table import cards as codes

from tarot import CardSet, Deal, IllegalMoveError, parse_cards, play_all
from tarot.tricks import PASS, Discard


def listed(text):
    """Read cards in order. ``T2-4`` stands for ``T2 T3 T4``."""
    return list(parse_cards(" ".join(codes(text))))


def cards(text):
    return CardSet(listed(text))


def rig(rules, *hands, stock="", moves="", carry=None):
    """Start a deal with seat 0 as forehand, and make *moves*.

    The stock and then each hand is filled up from the cards left: suit cards before trumps, and
    among each the cheapest first.
    """
    pack, size = rules.pack, rules.hand_size
    places = [listed(text) for text in (stock, *hands, *[""] * (rules.players - len(hands)))]
    rest = pack.cards - CardSet(card for place in places for card in place)
    rest = sorted(rest, key=lambda card: (card.suit is None, pack.count([card])))
    sizes = [len(pack.cards) - size * rules.players, *[size] * rules.players]
    for place, due in zip(places, sizes, strict=True):
        place += [rest.pop(0) for _ in range(due - len(place))]
    deal = Deal(hands=list(map(CardSet, places[1:])), stock=places[0], dealer=rules.players - 1)
    return play(rules.start(deal, carry=carry), moves)


def play(state, moves):
    """Make *moves*, which have commas between them."""
    return play_all(state, [move for move in moves.split(",") if move.strip()])


def legal(state):
    return ", ".join(map(str, state.legal_moves()))


def refused(state, text):
    """Return the reason code of a move that must be refused."""
    move = state.rules.parse_move(text)
    with pytest.raises(IllegalMoveError) as caught:
        state.play(move)
    return caught.value.reason


def discarded(state):
    """Make the first legal discard for as long as one is due."""
    while state.turn is not None and isinstance(move := state.legal_moves()[0], Discard):
        state = state.play(move)
    return state


def passed(state):
    """Pass for as long as that is legal."""
    while PASS in state.legal_moves():
        state = state.play(PASS)
    return state


def finished(state, choice=0):
    """Make the first legal move to the end, or with -1 the last."""
    while state.turn is not None:
        state = state.play(state.legal_moves()[choice])
    return state


def winner(game, trick, **keywords):
    """Return the code of the card that wins *trick* by the package *game*."""
    return str(listed(trick)[game.trick_winner(listed(trick), **keywords)])


def with_blanks(pack, counting, size):
    """Return a pile of *size* cards: those of *counting*, and cards worth 1."""
    blanks = [card for card in pack.cards if pack.count([card]) == 1]
    return cards(counting) | CardSet(blanks[: size - len(cards(counting))])
