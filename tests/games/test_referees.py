"""Six games against their plain referees, on deals steered to every contract and rare rule.

``nox -s referees`` plays many more deals.
"""

import functools
import importlib
import os
from random import Random

import effort
import pytest

from tarot import CardSet, Deal, parse_cards, records, variants
from tarot.games import ottocento
from tarot.testing import laws
from tarot.testing.secrecy import Secrecy

GAMES = ("cego", "taroky", "troggu", "ottocento", "sicilian", "mitigati")
# With fewer than 300, some rare rule is never met, and the first test fails.
DEALS = int(os.environ.get("TAROT_REFEREE_DEALS", "300"))


@functools.cache
def steered(game):
    module, rng = importlib.import_module(f"referees.{game}"), Random(1)
    return module, [module.steered(rng) for _ in range(DEALS)]


def states(game, hands, stock, dealer, options, moves):
    options = dict(options)
    totals = options.pop("totals", None)
    rules = variants.get(f"troggu-{len(hands)}" if game == "troggu" else game)
    rules = variants.configure(rules, options)
    cards = [CardSet.parse(" ".join(hand)) for hand in hands]
    deal = Deal(hands=cards, stock=parse_cards(" ".join(stock)), dealer=dealer)
    carry = ottocento.Carry(totals=totals) if totals and rules.first_carry else None
    yield (state := rules.start(deal, carry=carry))
    for text in moves:
        yield (state := state.play(rules.parse_move(text)))


@pytest.mark.parametrize("game", GAMES)
def test_they_agree_on_every_turn_move_and_score(game):
    module, deals = steered(game)
    met = set()
    for number, (hands, stock, dealer, options, moves) in enumerate(deals):
        referee = module.Referee(hands, stock, dealer, **options)
        for made, state in enumerate(states(game, *deals[number])):
            ours = state.turn, set(map(str, state.legal_moves())), state.scores
            theirs = referee.turn, referee.legal, referee.scores
            assert ours == theirs, (number, options, moves[:made])
            if made < len(moves):
                referee.play(moves[made])
        met |= referee.events
    assert met == set(module.EVENTS)


def moments(game, every):
    """Yield a state, a seat and a generator before the first card, after it, and at the end."""
    rng = Random(2)
    for deal in steered(game)[1][::every]:
        course = list(states(game, *deal))
        early = sum(not state.view(None).plays for state in course)
        for state in (rng.choice(course[:early]), rng.choice(course[early - 1 :]), course[-1]):
            yield state, rng.choice([None, *range(state.rules.players)]), rng


def allows_the_real_deal(view, state):
    """Say whether the inference of *view* leaves room for the cards as they really lie."""
    known = view._knowledge
    drawn = CardSet(
        c for c, by in zip(state.deal.stock, view.drawn_by, strict=True) if by is not None
    )
    piles = (*state.hands, *state.discards, CardSet(state.deal.stock) - drawn)
    layout = [(pile & known.hidden).bits for pile in piles]
    return all(
        not cards & ~may.bits for cards, may in zip(layout, known.allowed, strict=True)
    ) and all(
        limit.least
        <= sum((c & limit.cards).bit_count() for n, c in enumerate(layout) if limit.places >> n & 1)
        <= limit.most
        for limit in known.limits
    )


@pytest.mark.parametrize("game", GAMES)
def test_what_a_view_infers_is_true_of_the_real_deal(game):
    for state, seat, _ in moments(game, effort.size(4, 2)):
        assert allows_the_real_deal(state.view(seat), state), records.to_text(state)


@pytest.mark.parametrize("game", GAMES)
def test_the_laws_of_every_variant_hold_in_rare_positions(game):
    for state, seat, rng in moments(game, effort.size(20, 3)):
        laws.check_acceptance(state)
        laws.check_view(state, seat)
        laws.check_sample(state, seat, rng)
        Secrecy(None).check(state, seat, rng, late=False)
        assert state.view(seat).describe()
        assert state.narrate()
