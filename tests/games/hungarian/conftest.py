"""One deal that the tests bend, a card or two at a time, to reach each rule."""

import pytest

from tarot import Card, CardSet, Deal, IllegalMoveError
from tarot.games import hungarian
from tarot.tricks import Phase

HANDS = (
    "EX T19 T15 T11 T7 HK HQ SJ C10",
    "T21 T18 T14 T10 T6 DK DQ HJ S10",
    "T20 T17 T13 T9 T5 SK SQ DJ CJ",
    "T1 T16 T12 T8 T4 CK CQ H1 D1",
)
TALON = "HN SN DN CN T2 T3"


def _at(script="", swap="", *, hands=HANDS, talon=TALON, carry=None, **options):
    """Play a *script*, with seat 0 first and the cards of each pair in *swap* exchanged.

    In it, ``exchange`` is what is left of the discards and reports, with no trump discarded if that
    can be helped, and ``finish`` is the rest of the deal with the first legal move each time.
    """
    places = [text.split() for text in (*hands, talon)]
    for pair in swap.split():
        one, other = pair.split("/")
        places = [[{one: other, other: one}.get(code, code) for code in each] for each in places]
    deal = Deal(
        hands=[CardSet.parse(" ".join(each)) for each in places[:4]],
        stock=[Card.parse(code) for code in places[4]],
        dealer=3,
    )
    state = hungarian.Rules(**options).start(deal, carry=carry)
    for text in filter(None, map(str.strip, script.split(","))):
        if text == "exchange":
            while state.phase in (Phase.DISCARD, Phase.CONFIRM):
                state = state.play(state.legal_moves()[-(state.phase is Phase.DISCARD)])
        elif text == "finish":
            while state.turn is not None:
                state = state.play(state.legal_moves()[0])
        else:
            state = state.play(state.rules.parse_move(text))
    return state


@pytest.fixture
def at():
    return _at


@pytest.fixture
def legal():
    return lambda *script, **how: ", ".join(map(str, _at(*script, **how).legal_moves()))


@pytest.fixture
def refusal():
    def reason(state, text):
        with pytest.raises(IllegalMoveError) as caught:
            state.play(state.rules.parse_move(text))
        return caught.value.reason

    return reason
