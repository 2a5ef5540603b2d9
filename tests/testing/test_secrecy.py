"""The law of secrecy must fail on games that leak, even when they say that they do not."""

import itertools

import attrs
import effort
import high_card
import pytest

from tarot import Card, CardSet, WrongTypeError, variants
from tarot.testing import BrokenLawError, check_variant
from tarot.tricks import Discard


def other_hands(state, seat):
    return [card for n, hand in enumerate(state.hands) if n != seat for card in hand]


def next_hand(state, seat):
    return state.hands[((seat or 0) + 1) % state.rules.players]


def after_ten_moves(state, seat):
    return other_hands(state, seat) if len(state.history) >= 10 else []


def stock(state, seat):
    return state.deal.stock


def discards(state, seat):
    return [move.card for _, move in state.history if isinstance(move, Discard)]


def one_card(state, seat):
    return list(next_hand(state, seat))[-1:] if len(state.history) >= 10 else []


@attrs.frozen
class Leaky:
    """A game whose views also hold the cards that *leak* gives, and which calls those seen."""

    game: object
    leak: object
    built_in: bool

    name = property(lambda self: self.game.name)
    players = property(lambda self: self.game.players)

    def deal(self, **arguments):
        return self.start(self.game.deal(**arguments).deal)

    def start(self, deal):
        return (BuiltInState if self.built_in else LeakyState)(self, self.game.start(deal))

    def all_moves(self):
        return self.game.all_moves()

    def parse_move(self, text):
        return self.game.parse_move(text)

    def view_from_data(self, data):
        return LeakyView(self, self.game.view_from_data(data), CardSet.parse(data["leak"]))


def forward(*names):
    def decorate(cls):
        for name in names:
            setattr(cls, name, property(lambda self, name=name: getattr(self.inner, name)))
        return cls

    return decorate


@forward("deal", "history", "turn", "scores", "void", "legal_moves")
@attrs.frozen
class LeakyState:
    rules: Leaky
    inner: object

    def play(self, move):
        return attrs.evolve(self, inner=self.inner.play(move))

    def view(self, seat):
        cards = CardSet(self.rules.leak(self.inner, seat))
        return LeakyView(self.rules, self.inner.view(seat), cards)

    def unseen(self, seat):
        return self.inner.unseen(seat) - self.view(seat).leak


@forward("_shown_by_the_rules", "_heard_by_the_rules")
class BuiltInState(LeakyState):
    pass


@forward("seat", "turn", "hand", "scores", "history", "legal_moves", "sample")
@attrs.frozen
class LeakyView:
    rules: Leaky
    inner: object
    leak: CardSet

    def to_data(self):
        return self.inner.to_data() | {"leak": str(self.leak)}


@pytest.fixture
def secrecy_alone(monkeypatch):
    """A leaking wrapper cannot sample or be recorded, and must not fail merely for that."""
    monkeypatch.setattr("tarot.testing._check_closely", lambda *_: None)
    # Only a built-in game's state is asked what its rules show.
    monkeypatch.setattr("tarot.testing.secrecy.GameState", BuiltInState)


def nothing(state, seat):
    return ()


GAMES = sorted({type(variants.get(name)): name for name in variants.names()}.values())
LEAKS = (other_hands, next_hand, after_ten_moves, stock, one_card)
# Each game gets one leak, in turn; the thorough run plants every leak in every game.
PLANTED = list(effort.size(zip(GAMES, itertools.cycle(LEAKS)), itertools.product(GAMES, LEAKS)))
# Where a hand is declared without a move, the check needs to know the rules.
NOT_DECLARING = [name for name in GAMES if name not in ("mitigati", "ottocento", "taroky")]
# Tarto has no discard, and random bids seldom lead to one in the other two.
LEFT_OUT = effort.size(("tarto", "koenigrufen", "slovenian"), ("tarto",))


def broken_law(rules, **arguments):
    with pytest.raises(BrokenLawError) as caught:
        check_variant(rules, **arguments)
    return caught.value.law


@pytest.mark.usefixtures("secrecy_alone")
@pytest.mark.parametrize("name", effort.size(GAMES[::4], GAMES))
def test_the_wrapper_alone_leaks_nothing(name):
    check_variant(Leaky(variants.get(name), nothing, built_in=True), games=1)


@pytest.mark.usefixtures("secrecy_alone")
@pytest.mark.parametrize(("name", "leak"), PLANTED)
def test_a_leak_is_found(name, leak):
    assert broken_law(Leaky(variants.get(name), leak, built_in=True)) == "secrecy"


@pytest.mark.usefixtures("secrecy_alone")
@pytest.mark.parametrize("name", effort.size(["cego", "french-4", "tarto-2"], NOT_DECLARING))
def test_a_leak_is_found_without_knowing_the_rules(name):
    check_variant(Leaky(variants.get(name), nothing, built_in=False), games=1)
    assert broken_law(Leaky(variants.get(name), other_hands, built_in=False)) == "secrecy"


@pytest.mark.usefixtures("secrecy_alone")
@pytest.mark.parametrize("name", [name for name in GAMES if not name.startswith(LEFT_OUT)])
def test_a_discard_that_is_shown_is_found(name):
    assert broken_law(Leaky(variants.get(name), discards, built_in=True), games=30) == "secrecy"


@pytest.mark.usefixtures("secrecy_alone")
@pytest.mark.parametrize(
    ("leak", "place"), [(after_ten_moves, "late in a deal"), (discards, "discard")]
)
def test_it_fails_when_it_could_swap_nothing(leak, place, monkeypatch):
    monkeypatch.setattr("tarot.testing._SPARE_GAMES", 2)
    with pytest.raises(BrokenLawError, match=f"no hidden card could be swapped.*{place}"):
        check_variant(Leaky(variants.get("scarto"), leak, built_in=False), games=1)


def test_a_hand_that_the_rules_lay_open_can_be_stated():
    rules = high_card.Rules("shows-a-hand")
    assert broken_law(rules) == "secrecy"
    check_variant(rules, games=2, shown=lambda state, seat: state.deal.hands[0])
    assert broken_law(rules, shown=lambda state, seat: [Card.EXCUSE]) == "secrecy"


def test_shown_must_be_a_function():
    with pytest.raises(WrongTypeError, match="shown"):
        check_variant(high_card.Rules(), shown=CardSet())
