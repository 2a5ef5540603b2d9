"""The search in games that have no bot of their own."""

from random import Random

from tarot import CardSet, Deal, bots, play_all
from tarot.games import slovenian

WEAK = "T2 S7 S8 S9 H4 H3 H2 D4 D3 C7 C8 C9"
UNBEATABLE = "EX T21 T20 T19 T18 T17 T16 T15 T14 T13 T12 T11"


def first_to_speak(hand):
    mine = CardSet.parse(hand)
    rest = list(slovenian.PACK.cards - mine)
    others = [CardSet(rest[seat:36:3]) for seat in range(3)]
    deal = Deal(hands=[others[0], mine, *others[1:]], stock=rest[36:], dealer=3)
    return slovenian.Rules().start(deal)


def test_it_bids_a_valat_that_cannot_be_lost():
    view = first_to_speak(UNBEATABLE).view(1)
    assert bots.Search(samples=4).rank(view, Random(1))[0] == (slovenian.Contract.VALAT, 500)


def test_it_announces_nothing_with_a_hopeless_hand():
    state = play_all(first_to_speak(WEAK), ["solo-tri", "pass", "pass", "pass", "solo-tri"])
    while state.phase is not slovenian.Phase.ANNOUNCE:
        state = state.play(state.legal_moves()[0])
    assert len(state.legal_moves()) > 1
    assert bots.Search(samples=8)(state.view(1), Random(1)) is slovenian.PASS
