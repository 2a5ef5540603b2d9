import attrs
import pytest

from tarot import Card, CardSet, Deal, IllegalMoveError, TarotError, play_all, variants

RULES = variants.get("french-4")
STATE = RULES.deal(seed=7)
DEAL = STATE.deal
FIRST = next(iter(DEAL.hands[0]))


def test_a_deal_takes_lists_and_keeps_tuples():
    assert Deal(hands=list(DEAL.hands), stock=list(DEAL.stock), dealer=3) == DEAL


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (
            {"stock": (FIRST, *DEAL.stock[1:])},
            f"{FIRST} is dealt twice: in hand 0 and in the stock",
        ),
        ({"stock": DEAL.stock[1:]}, f"the stock has 5 cards, not 6; missing: {DEAL.stock[0]}"),
        ({"hands": (DEAL.hands[0] - {FIRST}, *DEAL.hands[1:])}, "hand 0 has 17 cards, not 18"),
        ({"hands": DEAL.hands[:3], "dealer": 0}, "3 hands for 4 players"),
        ({"hands": ["HK"] * 4}, "each item a CardSet"),
        ({"hands": set(DEAL.hands)}, "must be a tuple"),
        ({"hands": ()}, "at least one hand"),
        ({"stock": "H2 H3"}, "each item a Card"),
        ({"dealer": -1}, "from 0 to 3"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(changes, cause):
    with pytest.raises(TarotError, match=cause):
        RULES.start(attrs.evolve(DEAL, **changes))


def test_only_a_deal_starts_a_game():
    with pytest.raises(TarotError, match="must be a Deal"):
        RULES.start([CardSet()])


def test_play_all_plays_every_move_or_none():
    assert [str(move) for _, move in play_all(STATE, ["Pass", "GARDE"]).history] == [
        "pass",
        "garde",
    ]
    with pytest.raises(IllegalMoveError):
        play_all(STATE, ["pass", Card.EXCUSE])
    assert STATE.history == ()
