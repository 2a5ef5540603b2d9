"""Six games against their plain referees, on deals steered to every contract and rare rule.

The pure build plays a few deals. ``nox -s referees`` plays many, on the compiled build.
"""

import functools
import importlib
import os
from random import Random

import pytest

import tarot
from tarot import CardSet, Deal, IllegalMoveError, parse_cards, records, variants
from tarot.games import ottocento
from tarot.testing.secrecy import Secrecy

GAMES = ("cego", "taroky", "troggu", "ottocento", "sicilian", "mitigati")
ENOUGH = 300
DEALS = int(os.environ.get("TAROT_REFEREE_DEALS", ENOUGH if tarot.COMPILED else 20))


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
    assert met == set(module.EVENTS) or DEALS < ENOUGH


def moments(game, every):
    """Yield a state before the first card, one after it, and the last, of some of the deals."""
    rng = Random(2)
    for deal in steered(game)[1][::every]:
        course = list(states(game, *deal))
        early = sum(not state.view(None).plays for state in course)
        for state in (rng.choice(course[:early]), rng.choice(course[early - 1 :]), course[-1]):
            yield state, rng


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
def test_samples_fit_the_view_and_can_be_the_real_deal(game):
    for state, rng in moments(game, 2):
        view = state.view(rng.choice([None, *range(state.rules.players)]))
        assert allows_the_real_deal(view, state), records.to_text(state)
        for _ in range(3):
            sample = view.sample(rng)
            assert sample.view(view.seat) == view, records.to_text(state)
        assert records.parse(records.to_text(sample)).replay().view(view.seat) == view


@pytest.mark.parametrize("game", GAMES)
def test_views_keep_their_secrets_and_read_back(game):
    secrecy = Secrecy(None)
    for state, rng in moments(game, 7):
        view = state.view(rng.choice([None, *range(state.rules.players)]))
        secrecy.check(state, view.seat, rng, late=False)
        assert variants.view_from_data(view.to_data()) == view
        assert view.describe()
        assert state.narrate()


@pytest.mark.parametrize("game", GAMES)
def test_every_other_move_is_refused_with_a_reason(game):
    for state, _ in moments(game, 3):
        for move in set(state.rules.all_moves()) - set(state.legal_moves()):
            with pytest.raises(IllegalMoveError):
                state.play(move)
