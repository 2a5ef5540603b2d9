"""What the toolkit offers to a new game, tried on small made-up ones."""

from random import Random

import attrs
import pytest

from tarot import COMPILED, Card, CardSet, Deal, InvalidValueError, parse_cards, play_all
from tarot.testing import check_variant
from tarot.tricks import Discard, Pack, Phase, Show
from tarot.tricks import moves as play
from tarot.tricks.core import sheet
from tarot.tricks.core.masks import NONE, PAGAT, alone, has
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.public import Setup
from tarot.tricks.core.stages import EVERY_SHOW, Choosing, Discarding, time_to
from tarot.tricks.core.table import Game
from tarot.tricks.game import TrickFacts, TrickRules, TrickState, TrickView
from tarot.tricks.scoring import Itemised, itemised
from tarot.tricks.types import DISCARDS, SHOWS

cards = CardSet.parse

PACK = Pack.from_order(
    [
        [Card.TRUMP_6, cards("T2 T3 T4"), Card.TRUMP_1, Card.EXCUSE],
        parse_cards("SK SQ S10 S9 S1"),
        parse_cards("HK HQ H10 H9 H1"),
    ],
    {},
)
PLAIN = PlayPolicy(PACK.strength, excuse=True)


@pytest.mark.parametrize(
    ("trick", "winner"), [("T2 T4 T3", 2), ("T4 T2 T1", 1), ("T3 T6 T2", 1), ("H1 H9 S1", 1)]
)
def test_any_ranking_and_the_later_of_two_equals(trick, winner):
    assert play.trick_winner(PLAIN, PACK, 3, parse_cards(trick)) == winner


def test_a_card_cannot_be_in_a_pack_twice():
    with pytest.raises(InvalidValueError, match="twice"):
        Pack.from_order([[Card.TRUMP_2, cards("T2 T3")]], {})


@pytest.mark.parametrize(
    ("hand", "trick", "allowed"), [("EX H9", "", "H9"), ("EX", "", "EX"), ("EX H9", "HK", "EX H9")]
)
def test_an_excuse_that_waits_is_led_only_as_a_last_card(hand, trick, allowed):
    policy = PlayPolicy(PACK.strength, excuse=True, excuse_waits=True)
    assert play.playable(policy, PACK, 3, cards(hand), parse_cards(trick)) == cards(allowed)


class Odd(PlayPolicy):
    """The first lead is powerless, its seat leads again, and play stops when the 1 falls."""

    def __init__(self, strength=PACK.strength):
        super().__init__(strength, excuse=True)

    def before(self, card, trick):
        if trick.led != NONE or trick.number > 1:
            return self
        strength = bytearray(PACK.strength)
        strength[card] *= trick.number
        return Odd(bytes(strength))

    def next_leader(self, trick, winner):
        return NONE if has(trick.tabled, PAGAT) else trick.leader if trick.number == 0 else winner


class LayingAway(Discarding):
    """The dealer lays two cards away, and only then draws the first two of four."""

    def keeps(self, table):
        return 2

    def done(self, table, seat):
        table.draw(seat, 0, 2)
        table.look_at(table.setup.forehand, 2, 1)
        table.ask(Showing(), seat)


class Showing(Choosing):
    def __init__(self):
        super().__init__(Phase.CONFIRM, (Show,), time_to("it is time to show a card"), EVERY_SHOW)

    def apply(self, table, seat, move):
        table.open_play(Odd(), seat)


@attrs.frozen
class Tally:
    won: tuple[int, ...]


class Count(sheet.Count):
    def __init__(self, won):
        self.won = won

    def pay(self, sheet, rules):
        sheet.write("tricks", list(self.won))


class OddGame(Game):
    def begin(self, table):
        table.ask(LayingAway(), table.setup.dealer)

    def count(self, table):
        return Count(tuple(table.won(alone(seat)) for seat in range(3)))


class View(TrickView):
    _STORED = TrickView._keys(tally=Tally | None)

    def _policy(self):
        return Odd()

    def _learn(self, known):
        known.early[self.dealer] = 2

    def _rows(self, say):
        return ()


class State(TrickState):
    __slots__ = ()
    _VIEW = View

    def _shown_by_the_rules(self, seat):
        if self.turn is None:
            return self.deal.cards
        shown = [move.card for _, move in self.history if isinstance(move, Show)]
        seen = {self.deal.dealer: (0, 1), (self.deal.dealer + 1) % 3: (2,)}.get(seat, ())
        return shown + [self.deal.stock[place] for place in seen if len(self.history) > 1]


MOVES = (*(kind[card] for kind in (DISCARDS, SHOWS) for card in PACK.cards), *PACK.cards)


@attrs.frozen(slots=False)
class Rules(TrickRules):
    _FACTS = TrickFacts(
        name="odd",
        state=State,
        game=lambda rules: OddGame(rules, Setup()),
        tally=Tally,
        score=lambda count, rules: Itemised(**itemised(count, rules, 3)),
        moves=lambda rules: MOVES,
        vocabulary=play.Vocabulary("Odd", lambda: MOVES, "a card"),
        presets={},
    )
    players, hand_size, pack = 3, 4, PACK


@pytest.fixture
def rules():
    if COMPILED:
        pytest.skip("only compiled code can subclass the compiled engine")
    return Rules()


@pytest.fixture
def opening(rules):
    hands = map(cards, ("T1 S9 H9 H1", "T2 S10 H10 EX", "SK HK T3 T4"))
    deal = Deal(hands=hands, stock=parse_cards("SQ HQ T6 S1"), dealer=2)
    return play_all(rules.start(deal), ["discard T3", "discard T4", "show HQ"])


def test_a_game_with_every_hook_keeps_the_laws(rules):
    check_variant(rules, games=4)


def test_a_powerless_lead_loses_and_its_seat_leads_again(opening):
    state = play_all(opening, ["SK", "S9", "S10"])
    assert (state.tricks[0].winner, state.turn) == (1, 2)
    state = play_all(state, ["HK", "H9", "H10"])
    assert [trick.winner for trick in state.view(0).tricks] == [1, 2]


def test_a_policy_can_end_the_play(opening):
    state = play_all(opening, ["SK", "S9", "S10", "SQ", "T1", "T2"])
    assert (state.turn, state.scores) == (None, (0, 2, 0))


def test_one_card_of_a_hand_is_shown_and_one_of_the_talon_is_looked_at(opening):
    assert opening.view(1).shown == (cards(""), cards(""), cards("HQ"))
    assert opening.view(0).talon == (None, None, Card.TRUMP_6, None)
    assert opening.view(1).talon == (None,) * 4
    assert opening.view(1).unseen == PACK.cards - opening.hands[1] - cards("HQ")


def test_a_sample_lays_away_only_cards_that_were_dealt(opening):
    view, rng = opening.view(0), Random(0)
    for _ in range(30):
        sample = view.sample(rng)
        laid_away = CardSet(move.card for _, move in sample.history if isinstance(move, Discard))
        assert laid_away <= sample.deal.hands[2]
        assert Card.QUEEN_OF_HEARTS in sample.hands[2]
