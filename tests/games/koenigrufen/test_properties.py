import json
from random import Random

import pytest
import sampling

from tarot import CardSet, IllegalMoveError, records
from tarot.errors import FormatError
from tarot.games import koenigrufen as k
from tarot.games.koenigrufen import Bonus, Contract
from tarot.testing.secrecy import Secrecy
from tarot.tricks import Phase, Side

RULES = k.Rules()
BIRDS = dict(zip((Bonus.PAGAT, Bonus.UHU, Bonus.KAKADU, Bonus.QUAPIL), k.BIRDS, strict=True))


def test_every_contract_ends_with_two_ledgers_that_sum_to_zero(games):
    assert {game[-1].contract for game in games} == set(Contract)
    for *_, end in games:
        score = end.score
        assert end.scores == score.scores
        assert not any(sum(item.scores) for item in score.items + score.money_items)
        assert score.money == score.scores or any(each.doubled_by for each in end.pledges)


def test_legal_moves_are_never_empty_and_keep_their_order(games):
    place = {move: number for number, move in enumerate(RULES.all_moves())}
    for game in games:
        for state in game[:-1]:
            places = [place[move] for move in state.legal_moves()]
            assert places
            assert places == sorted(set(places))


def test_the_tally_agrees_with_a_count_from_the_defences_side(games):
    for *_, end in games:
        if (tally := end.tally).thirds is None:
            continue
        theirs = [trick for trick in end.tricks if end.side_of(trick.winner) is Side.DEFENCE]
        talon = CardSet(end.deal.stock) - end.view(None).played - end.discards[end.taker]
        if end.contract is Contract.SOLORUFER and end.called in talon:
            talon = CardSet(
                end.deal.stock[3:] if end.called in end.deal.stock[:3] else end.deal.stock[:3]
            )
        pile = talon | CardSet(card for trick in theirs for card in trick.cards)
        assert tally.thirds + k.card_thirds(pile) == 210
        assert (Bonus.KINGS in tally.defence) == (CardSet.parse("SK HK DK CK") <= pile)
        last = end.tricks[-1]
        ultimo = end.called in last.cards and last not in theirs
        assert (Bonus.KING_ULTIMO in tally.attack) == ultimo
        for (bonus, bird), trick in zip(BIRDS.items(), end.tricks[::-1], strict=False):
            home = (
                trick.cards[(trick.winner - trick.leader) % 4] is bird and not end.contract.colour
            )
            assert tally.achiever(bonus) is (end.side_of(trick.winner) if home else None)


def test_the_legal_cards_follow_from_the_movers_own_view(games):
    for game in games:
        if not any(pledge.bonus in BIRDS for pledge in game[-1].pledges):
            continue
        for state in game[-40:-1:3]:
            if state.phase is not Phase.PLAY:
                continue
            view = state.view(state.turn)
            named = {**BIRDS, Bonus.KING_ULTIMO: view.called}
            mine = [named.get(each.bonus) for each in view.pledges if each.seat == view.seat]
            left = [c for c, by in zip(view.talon, view.drawn_by, strict=True) if c and by is None]
            gone = view.played | view.discards[view.taker] | CardSet(left)
            allowed = k.playable(
                view.hand, view.trick, view.contract, announced=filter(None, mine), gone=gone
            )
            assert allowed == CardSet(state.legal_moves())


def test_a_view_keeps_its_secrets_and_samples_with_few_rejections(games):
    rng, tries = Random(0), []
    for game in games:
        for state in rng.sample(game, 2):
            seat = rng.choice((0, 1, 2, 3, None))
            view = state.view(seat)
            assert all(view.side_of(n) in (None, state.side_of(n)) for n in range(4))
            assert view.called in (None, state.called)
            tries.append(next(n for n in range(1, 200) if sampling.fits(view, rng)))
        Secrecy(None).check(state, seat, rng, late=False)
    assert sum(tries) < 1.2 * len(tries)


def test_a_refusal_is_the_same_in_any_world_that_fits_the_movers_view(games):
    def answer(state, move):
        try:
            state.play(move)
        except IllegalMoveError as error:
            return error.reason, error.detail
        return None

    rng = Random(1)
    words = [move for move in RULES.all_moves() if str(move).startswith(("ann", "kon", "rek"))]
    for game in games:
        talk = [state for state in game if state.phase is Phase.ANNOUNCE]
        if talk and game[-1].contract.calls:
            state = rng.choice(talk)
            twin = state.view(state.turn).sample(rng)
            assert [answer(state, move) for move in words] == [answer(twin, move) for move in words]


def test_records_and_views_come_back_from_text(games):
    for game in games[:13]:
        for write in (records.to_json, records.to_text):
            assert records.parse(write(game[-1])).replay() == game[-1]
        for state in (game[2], game[len(game) // 3], game[-1]):
            view = state.view(1)
            assert RULES.view_from_data(json.loads(json.dumps(view.to_data()))) == view
            if state.result is not None:
                contract = view.label(state.contract).lower()
                assert contract in view.describe(RULES.card_name).lower()


@pytest.mark.parametrize(
    "edit",
    [{"taker": None}, {"taker": 9}, {"contract": None}, {"suspects": []}, {"called": "T5"}],
)
def test_an_edited_view_is_refused(games, edit):
    state = next(game[-9] for game in games if game[-1].partner is not None)
    with pytest.raises(FormatError):
        RULES.view_from_data(state.view(0).to_data() | edit)
