import pickle
import re
from pathlib import Path

import pytest

from tarot import Card, TarotError, cli, matches, play_all, records, review, variants
from tarot.games import french

EXAMPLE = Path(__file__).parents[1] / "examples" / "records" / "tarotmag-16.txt"
STORED = Path(__file__).with_name("promises") / "version-1"


class LastIsBest:
    def __init__(self):
        self.views = []

    def rank(self, view, rng):
        self.views.append(view)
        return [(move, float(n)) for n, move in enumerate(view.legal_moves())][::-1]


def test_each_choice_is_judged_from_that_seats_view():
    record, bot = records.read(EXAMPLE), LastIsBest()
    states, decisions = record.states(), review.review(record, 2, bot=bot)
    free = [n for n, state in enumerate(states, 1) if state.turn == 2 and state.legal_moves()[1:]]
    assert [each.number for each in decisions] == free
    assert set(bot.views) == {states[number - 1].view(2) for number in free}
    mistakes = [each for each in decisions if each.mistake]
    assert len(mistakes) > 3
    for each in mistakes:
        moves = states[each.number - 1].legal_moves()
        assert (each.best, each.cost) == (moves[-1], len(moves) - 1 - moves.index(each.move))
    assert all((each.best, each.cost) == (each.move, 0) for each in decisions if not each.mistake)


def test_a_loss_within_its_error_is_no_mistake():
    class Noisy(LastIsBest):
        def rank(self, view, rng):
            return [(move, value + rng.gauss(0, 50)) for move, value in super().rank(view, rng)]

    decisions = review.review(records.read(EXAMPLE), 2, bot=Noisy())
    assert sum(each.mistake for each in decisions) <= 1
    assert all(each.cost > each.error for each in decisions if each.mistake)


def test_a_card_that_is_kept_trick_after_trick_is_blamed_once():
    class ExcuseAtOnce:
        def rank(self, view, rng):
            values = [(move, 9.0 * (move is Card.EXCUSE)) for move in view.legal_moves()]
            return sorted(values, key=lambda pair: -pair[1])

    state = play_all(french.Rules().deal(seed=3), ["garde-sans", "pass", "pass", "pass"])
    seat = next(seat for seat, hand in enumerate(state.hands) if Card.EXCUSE in hand)
    while moves := state.legal_moves():
        state = state.play(next((move for move in moves if move is not Card.EXCUSE), moves[0]))
    (mistake,) = [each for each in review.review(state, seat, bot=ExcuseAtOnce()) if each.mistake]
    assert (mistake.trick, mistake.best, mistake.cost) == (17, Card.EXCUSE, 9)


def test_a_french_endgame_is_also_solved_with_open_hands():
    state = play_all(french.Rules().deal(seed=7), ["garde", "pass", "pass", "pass"])
    while len(state.tricks) < 14:
        state = state.play(state.legal_moves()[0])
    values = french.solve(state)
    state = state.play(Card.parse("D5"))
    *_, last = review.review(state, 3, bot=LastIsBest(), open_tricks=4, open_hands=True)
    assert (last.trick, last.open_cost) == (15, max(values.values()) - min(values.values()))
    assert str(last).endswith("With every hand open, HJ scores 14 points more.")


def test_the_order_of_a_discard_is_no_fault():
    state = play_all(french.Rules().deal(seed=7), ["pass", "garde", "pass", "pass"])
    state = play_all(state, state.legal_moves()[-6:])
    assert [each.cost for each in review.review(state, 1, bot=LastIsBest())[1:]] == [0] * 6


def test_a_card_left_out_of_a_discard_is_one_fault():
    state = play_all(french.Rules().deal(seed=7), ["pass", "garde", "pass", "pass"])
    state = play_all(state, state.legal_moves()[:6])
    faults = [each.number for each in review.review(state, 1, bot=LastIsBest())[1:] if each.cost]
    assert faults == [10]


def test_a_hopeless_bid_is_found_by_the_usual_adviser():
    state = play_all(french.Rules().deal(seed=7), ["garde-contre"])
    (decision,) = review.review(state, 0)
    assert decision.best is french.PASS
    assert decision.cost > 300 > decision.error > 0
    assert re.fullmatch(
        r"Better: pass, by \d+ ± \d+ points. "
        r"With this hand, garde contre is made in \d+ of 100 deals.",
        decision.explain(),
    )
    assert "donnes sur 100" in decision.explain(language="fr")
    assert pickle.loads(pickle.dumps(decision)).describe() == decision.describe()


@pytest.mark.parametrize("bad", [{"seat": 4}, {"bot": len}, {"open_tricks": 9}, {"state": "x"}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(TarotError):
        review.review(**{"state": french.Rules().deal(seed=7), "seat": 0} | bad)


def test_the_command_reviews_a_player_of_a_match(tmp_path, capsys):
    match = matches.Match.start(variants.get("french-4"), ["Ana", "B", "C", "D"], deals=1, seed=7)
    matches.write(
        path := str(tmp_path / "match.json"),
        match.play(french.Contract.GARDE_CONTRE, by=match.turn),
    )
    assert cli.main(["review", path, "--player", "Ana"]) == 0
    assert "Move 1: garde contre. Better: pass" in capsys.readouterr().out
    assert cli.main(["review", path, "--player", "Anna"]) == 2
    assert cli.main(["review", path, "--deal", "2"]) == 2
    assert "the file has 1" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["game.json", "match-french-4.json"])
def test_replay_opens_a_saved_game_and_a_match(name, capsys):
    assert cli.main(["replay", str(STORED / name)]) == 0
    assert capsys.readouterr().out.startswith("Deal 1: seat 0 ")


def test_solve_takes_a_line_or_a_record(capsys):
    assert cli.main(["solve", "--record", str(EXAMPLE), "--tricks", "3"]) == 0
    from_record = capsys.readouterr().out
    assert cli.main(["solve", from_record.splitlines()[0]]) == 0
    assert capsys.readouterr().out == from_record
    assert from_record.count(" leads ") == 3
    assert cli.main(["solve", "garde by 0"]) == 2
