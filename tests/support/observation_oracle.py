"""What each field of an observation means, worked out plainly from a view's public attributes."""

import numpy as np

from tarot import PACK, Card, envs
from tarot.games import french, tarto
from tarot.tricks.types import Side, WithCard

MOST_SAID = 9
# In the order of release 1.1.0.
FRENCH_PHASES = ["auction", "call", "discard", "slam", "play", "show", "over"]
PHASES = ["auction", "call", "talon", "discard", "confirm", "announce", "play", "over", "show"]


def observation(view):
    """Return the array of a view of any built-in variant."""
    layout, players = envs.layout(view.rules), view.rules.players
    array = np.zeros(layout.size, np.float32)
    parts = layout.split(array)
    place = [(seat - (view.seat or 0)) % players for seat in range(players)]
    parts["dealer"][place[view.dealer]] = 1
    if view.turn is not None:
        parts["turn"][place[view.turn]] = 1
    parts["hand_sizes"][place] = view.hand_sizes
    mark(parts["hand"], view.hand)
    if isinstance(view, tarto.View):
        fill_tarto(parts, view, place)
    else:
        fill_tricks(parts, view, place)
        (fill_french if isinstance(view, french.View) else fill_others)(parts, view, place)
    return array


def mark(row, cards):
    for card in cards:
        row[card.value] = 1


def fill_tricks(parts, view, place):
    mark(parts["unseen"], view.unseen)
    phases = FRENCH_PHASES if isinstance(view, french.View) else PHASES
    parts["phase"][phases.index(str(view.phase))] = 1
    for name, seat in {"leader": view.leader, "taker": view.taker}.items():
        if seat is not None and name in parts:
            parts[name][place[seat]] = 1
    if view.contract is not None:
        parts["contract"][list(type(view.contract)).index(view.contract)] = 1
    if view.called is not None:
        parts["called"][view.called.value] = 1
    for seat, side in enumerate(view.sides):
        if side is not None:
            parts["sides"][place[seat], [Side.ATTACK, Side.DEFENCE].index(side)] = 1
    for count, (seat, card) in enumerate(view.plays):
        number, position = divmod(count, len(place))
        parts["played"][place[seat], card.value] = 1
        parts["trick_played"][card.value] = number + 1
        parts["led"][card.value] = position == 0
        if number < len(view.tricks):
            parts["won"][place[view.tricks[number].winner], card.value] = 1
        else:
            parts["trick"][place[seat], card.value] = 1


def fill_french(parts, view, place):
    for seat, bid in view.bids:
        parts["bids"][place[seat], [french.PASS, *french.Contract].index(bid)] = 1
    mark(parts["dog"], view.dog)
    mark(parts["discard"], view.discard)
    parts["slam"][0] = view.slam_announced
    for shown in view.handfuls:
        parts["handfuls"][place[shown.seat], list(french.Handful).index(shown.handful)] = 1
        mark(parts["shown"][place[shown.seat]], shown.cards)
    for seat, misere in view.miseres:
        parts["miseres"][place[seat], list(french.Misere).index(misere)] = 1


def fill_others(parts, view, place):
    words = [move for move in view.rules.all_moves() if not isinstance(move, Card | WithCard)]
    for seat, move in view.history:
        if move is not None and not isinstance(move, Card | WithCard):
            entry = place[seat], words.index(move)
            parts["said"][entry] = min(parts["said"][entry] + 1, MOST_SAID)
    for index, (card, drawer) in enumerate(zip(view.talon, view.drawn_by, strict=True)):
        if card is not None:
            parts["talon"][card.value] = index + 1
        if drawer is not None:
            parts["drawn_by"][place[drawer], index] = 1
    for seat, row in enumerate(place):
        mark(parts["discards"][row], view.discards[seat])
        mark(parts["open_hands"][row], view.open_hands[seat] or ())
        if view.shown[seat]:
            mark(parts["shown"][row], view.shown[seat])
    for each in view.declarations if "declared" in parts else ():
        column = list(type(each.holding)).index(each.holding)
        parts["declared"][place[each.seat], column] = getattr(each, "count", 1)


def fill_tarto(parts, view, place):
    mark(parts["unseen"], PACK - view.hand - view.played)
    parts["stock_size"][0] = view.stock_size
    for pile in view.stacks:
        mark(parts["stacks"][place[pile.owner]], (pile.major, *pile.minors))
        for minor in pile.minors:
            parts["onto"][minor.value] = pile.major.value + 1
    turn, last_play = 1, 0
    for seat, move in view.history:
        if move is tarto.END:
            turn += 1
        else:
            parts["played"][place[seat], move.card.value] = 1
            parts["turn_played"][move.card.value] = last_play = turn
    last_draw = view.rules.stock_size - view.stock_size
    parts["turn_number"][0] = turn
    parts["idle"][0] = turn - max(last_draw, last_play)
    own_first_turn = len(place) - place[view.dealer]
    for count, card in enumerate(view.draws):
        parts["turn_drawn"][card.value] = own_first_turn + count * len(place)
