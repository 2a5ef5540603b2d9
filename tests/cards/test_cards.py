import copy
import operator
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarot import PACK, TRUMPS, Card, CardSet, Rank, Suit, TarotError, parse_cards

card_lists = st.lists(st.sampled_from(Card))


def test_the_pack_has_the_documented_codes_in_the_documented_order():
    ranks = [*map(str, range(1, 11)), *"JNQK"]
    codes = ["EX", *(f"T{n}" for n in range(1, 22)), *(s + r for s in "SHDC" for r in ranks)]
    assert [str(card) for card in Card] == [f"{card}" for card in PACK] == codes
    assert [Card.parse(f" {code.lower()} ") for code in codes] == list(Card)


def test_a_member_is_named_for_its_face():
    for card in Card:
        if card in TRUMPS:
            assert (card.name, card.suit, card.rank) == (f"TRUMP_{card.number}", None, None)
        elif card is not Card.EXCUSE:
            assert (card.name, card.number) == (f"{card.rank.name}_OF_{card.suit.name}", None)
            assert Card.of(card.suit, card.rank) is card


def test_a_card_is_an_identity_with_no_strength():
    assert all(Card)
    assert Card.EXCUSE != 0
    with pytest.raises(TypeError):
        sorted([Card.TRUMP_2, Card.TRUMP_1])


@given(card_lists, card_lists)
def test_a_card_set_behaves_as_a_frozenset(one, other):
    for op in (operator.and_, operator.or_, operator.sub, operator.xor):
        assert set(op(CardSet(one), CardSet(other))) == op(set(one), set(other))
        assert op(CardSet(one), set(other)) == op(set(one), CardSet(other))
    for op in (operator.le, operator.lt, operator.ge, operator.gt, operator.eq, operator.ne):
        assert op(CardSet(one), CardSet(other)) == op(set(one), set(other))
    assert hash(CardSet(one)) == hash(frozenset(one))
    assert list(CardSet(one)) == [card for card in Card if card in one]
    assert len(CardSet(one)) == len(set(one))


@given(card_lists)
def test_a_card_set_round_trips(cards):
    hand = CardSet(cards)
    assert CardSet.parse(str(hand)) == eval(repr(hand)) == CardSet.from_bits(hand.bits) == hand
    assert pickle.loads(pickle.dumps(hand)) == copy.deepcopy(hand) == hand


def test_a_card_set_picks_by_suit_and_rank_and_is_frozen():
    hand = CardSet.parse("EX T3 SK H1 HK D1")
    assert str(hand.of_suit(Suit.HEARTS)) == "H1 HK"
    assert str(hand.of_rank(Rank.KING)) == "SK HK"
    with pytest.raises(AttributeError):
        hand.bits = 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Card.parse("T22"), "'T22' is not a card"),
        (lambda: Card.parse(5), "must be text"),
        (lambda: Card("HK"), "Card.parse"),
        (lambda: Card.of("H", 1), "a Suit and a Rank"),
        (lambda: parse_cards("H2, T3, h2"), "H2 is there twice"),
        (lambda: CardSet("HK"), "CardSet.parse"),
        (lambda: CardSet(["HK"]), "must be a Card"),
        (lambda: CardSet.from_bits(1 << 78), "78 bits"),
        (lambda: CardSet.from_bits(-1), "78 bits"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(TarotError, match=cause):
        call()
