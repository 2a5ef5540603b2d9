"""The preset with no announcements, move for move beside OpenSpiel's ``tarok``.

TAROT_OPENSPIEL_GAMES sets how many games are played to the end; ``-s`` shows them by contract.
OpenSpiel has four defects, Q1 to Q4. They are modelled here, and nowhere in the library.
"""

from collections import Counter
from random import Random

import attrs
import effort
import pyspiel
import pytest

import tarot
from tarot import Card, CardSet, Deal
from tarot.games import slovenian
from tarot.games.slovenian import Contract, Take
from tarot.games.slovenian.core.scoring import Count
from tarot.games.slovenian.scoring import score_of
from tarot.tricks import PASS, Call, Discard, Phase, Side
from tarot.tricks.scoring import count_of

GAMES = effort.size(2_000 if tarot.COMPILED else 1_000, 10_000)

RED, BLACK = "4 3 2 1 J N Q K", "7 8 9 10 J N Q K"
SUITS = {"H": RED, "D": RED, "S": BLACK, "C": BLACK}
CODES = [*(f"T{n}" for n in range(1, 22)), "EX"]
CODES += [suit + rank for suit, ranks in SUITS.items() for rank in ranks.split()]
CARDS = [Card.parse(code) for code in CODES]
BIDS = [
    *(PASS, Contract.KLOP, Contract.TRI, Contract.DVA, Contract.ENA, Contract.SOLO_TRI),
    *(Contract.SOLO_DVA, Contract.SOLO_ENA, Contract.BERAC, Contract.SOLO_BREZ),
    *(Contract.ODPRTI_BERAC, Contract.BARVNI_VALAT, Contract.VALAT),
]
# What each action id means in each phase.
MOVES = {
    Phase.AUCTION: BIDS,
    Phase.CALL: [Call(card) for card in CARDS],
    Phase.TALON: [Take(n) for n in range(1, 7)],
    Phase.DISCARD: [Discard(card) for card in CARDS],
    Phase.PLAY: CARDS,
}
IDS = {move: action for moves in MOVES.values() for action, move in enumerate(moves)}
PAGAT = Card.TRUMP_1


def same_deal(theirs, players):
    hands = [CardSet(CARDS[n] for n in theirs.player_cards(seat)) for seat in range(players)]
    deal = Deal(hands=hands, stock=[CARDS[n] for n in theirs.talon()], dealer=players - 1)
    return slovenian.Rules.preset("no-announcements", players=players).start(deal)


def compare(theirs, ours, choose, seen):
    """Play one game on both sides. Return our last state, or None if Q3 parts them."""
    while ours.turn is not None:
        # After a trick, this compares its winner.
        assert theirs.current_player() == ours.turn
        actions = theirs.legal_actions()
        if actions != sorted([IDS[move] for move in ours.legal_moves()]):
            assert_forced_revoke(actions, ours)
            seen["Q3"] += 1
            return None
        action = choose(ours, actions)
        theirs.apply_action(action)
        ours = ours.play(MOVES[ours.phase][action])
    assert theirs.is_terminal()
    assert int(theirs.selected_contract()) + 1 == IDS[ours.contract]
    items = {item.name: list(item.scores) for item in ours.score.items}
    assert theirs.captured_mond_penalties() == items.get("mond", [0] * ours.rules.players)
    # The returns also compare the card points: exactly in klop and in ids 2 to 7.
    assert theirs.returns() == with_their_defects(ours, seen)
    return ours


def assert_forced_revoke(actions, ours):
    """Q3: the Pagat must fall on the Škis and the Mond, even from a hand with the suit led."""
    led, *others = ours.trick
    assert actions == [IDS[PAGAT]]
    assert set(others) == {Card.EXCUSE, Card.TRUMP_21}
    assert CardSet(ours.legal_moves()) == ours.hands[ours.turn].of_suit(led.suit)


def with_their_defects(ours, seen):
    """Return our scores, changed only where Q1, Q2 or Q4 applies."""
    scores, tally = list(ours.scores), ours.tally
    if not 2 <= IDS[ours.contract] <= 7:
        return scores
    sides = [ours.side_of(seat) for seat in range(ours.rules.players)]
    cards = Counter()
    for side, pile in zip(sides, ours.piles, strict=True):
        cards[side] += len(pile)

    def having(count):
        return next((side for side in Side if cards[side] == count), None)

    # Q2: a valat is a pile of 48 cards, discards included.
    changes = {"Q2": {"valat": having(48)}}
    if having(48) is None:
        # Q1: four kings are a pile of four cards, and the trula is never paid.
        changes["Q1"] = {"kralji": having(4), "trula": None}
        changes["Q4"] = their_ultimo(ours, sides)
    for defect, fields in changes.items():
        changed = attrs.evolve(tally, **fields)
        seen[defect] += changed != tally
        tally = changed
    if tally == ours.tally:
        seen["ids 2 to 7 with no defect"] += 1
        return scores
    return list(score_of(count_of(tally, Count()), ours.rules).scores)


def their_ultimo(ours, sides):
    """Q4: the last cards of the last winner's pile count for him, the king hiding the Pagat."""
    last = ours.tricks[-1]
    window = list(last.cards)
    if ours.called in ours.deal.stock and last.seat_of(ours.called) == last.winner:
        view = ours.view(None)
        window += [card for card, by in zip(view.talon, view.drawn_by, strict=True) if by is None]
    window, winners = window[-len(sides) :], sides[last.winner]
    if ours.called in window:
        return {"kralj_ultimo": winners, "pagat_ultimo": None}
    return {"kralj_ultimo": None, "pagat_ultimo": winners if PAGAT in window else None}


def driver(rng, players, number):
    """Aim at each contract in turn. Some games are contested, and some thrown to one side."""
    ids = [n for n in range(1, 13) if players == 4 or n not in (5, 6, 7)]
    wanted = ids[number % len(ids)]
    bidder = 0 if wanted < 3 else rng.randrange(players)
    contested, favoured = rng.random() < 0.25, rng.choice([None, None, *Side])

    def choose(ours, actions):
        if ours.phase is Phase.AUCTION:
            if contested:
                return rng.choice(actions[:3])
            return wanted if ours.turn == bidder else 0
        if favoured is None or ours.phase is not Phase.PLAY:
            return rng.choice(actions)
        ranked = sorted(actions, key=lambda action: slovenian.PACK.strength[CARDS[action].value])
        return ranked[-1 if ours.side_of(ours.turn) is favoured else 0]

    return choose


@pytest.mark.parametrize("players", [3, 4])
def test_seeded_games_agree_on_moves_winners_points_and_scores(players):
    game = pyspiel.load_game("tarok", {"players": players, "rng_seed": players})
    rng, contracts, seen = Random(players), Counter(), Counter()
    while (number := contracts.total()) < GAMES // 2:
        theirs = game.new_initial_state()
        theirs.apply_action(0)
        ours = compare(theirs, same_deal(theirs, players), driver(rng, players, number), seen)
        if ours is not None:
            contracts[ours.contract] += 1
    print(f"\n{players} players:", *(f"{each} {contracts[each]}," for each in Contract), dict(seen))
    assert len(contracts) == {3: 9, 4: 12}[players]


VECTORS = {
    "tri with three": (
        3,
        "-1937831252 0 0 2 0 28 32 33 9 0 2 10 1 3 15 6 4 17 7 5 19 12 13 21 18 14 35 30 31 39 40 "
        "38 20 16 43 22 25 46 26 47 23 29 48 24 34 49 36 37 41 51 42 44 52 50 53 45",
        [-14, 0, 0],
    ),
    "tri with four": (
        4,
        "-1937831252 0 0 0 2 29 0 28 32 33 17 0 6 2 21 1 7 3 35 36 30 31 9 16 4 39 20 5 43 10 22 "
        "25 46 12 15 23 13 47 18 24 14 48 19 34 26 49 37 38 29 51 40 41 44 52 50 53 42 45",
        [-12, 0, 0, -12],
    ),
    "valat": (
        3,
        "-1673154638 0 0 12 21 13 19 11 4 5 20 8 17 18 7 3 16 49 6 15 47 53 14 46 50 12 41 48 2 40 "
        "43 1 37 42 0 36 39 45 29 32 51 35 30 52 33 27 34 22 26 28 23 25",
        [500, 0, 0],
    ),
    "Q2": (
        3,
        "1648439790 0 0 2 1 48 25 24 21 7 17 20 6 15 19 51 1 18 50 8 16 47 11 14 35 13 12 46 52 10 "
        "39 49 9 37 45 5 38 44 4 34 42 3 33 40 0 32 31 53 30 36 41 28 29 22 26 23",
        [250, 0, 0],
    ),
}


def replay(players, text, seen):
    seed, *actions = text.split()
    theirs = pyspiel.load_game("tarok", {"players": players}).deserialize_state(seed)
    script = map(int, actions)
    ours = compare(theirs, same_deal(theirs, players), lambda *_: next(script), seen)
    assert next(script, None) is None
    return theirs, ours


@pytest.mark.parametrize("name", VECTORS)
def test_a_recorded_game_has_its_known_returns(name):
    players, text, returns = VECTORS[name]
    theirs, _ = replay(players, text, Counter())
    assert theirs.returns() == returns


def test_losing_the_last_trick_is_no_valat_for_us():
    _, ours = replay(*VECTORS["Q2"][:2], Counter())
    assert ours.tricks[-1].winner != ours.taker
    assert ours.tally.valat is None
    assert ours.scores[0] < 250


def test_we_follow_suit_where_openspiel_forces_a_revoke():
    seen = Counter()
    assert replay(4, "365374867 0 0 0 1 27 20 21", seen)[1] is None
    assert seen == {"Q3": 1}
