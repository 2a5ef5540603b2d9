import io
import itertools
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import high_card
import pytest
import registry

import tarot
from tarot import PACK, Card, matches, names, records, variants
from tarot.cli import main, screen
from tarot.cli.move_text import MoveText, play_line
from tarot.cli.saves import Game, SaveFile

# Seed 0 leaves a garde to the person, who then holds, with the dog:
# T4 T5 T15 T16 T20 T21  S7 S9 SJ SQ SK  H5 H6 H8  D2 D5 D9 DQ DK  C2 C8 C9 CJ CQ
TAKER = "--seed 0"
DISCARD = "discard H5, discard H6, discard H8, discard D2, discard D5, discard C2"
FIRST_MOVES = ["1"] * 400


@pytest.fixture
def play(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("tarot.cli.play._best_level", lambda match: "random")

    def run(arguments, *lines, status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", *arguments.split()]) == status
        return "".join(capsys.readouterr())

    return run


def saved(path="tarot-game.json"):
    return matches.from_json(json.dumps(json.loads(Path(path).read_bytes())["match"]))


def own_moves(path="tarot-game.json"):
    return ", ".join(str(move) for seat, move in saved(path).state.history if seat == 0)


@pytest.mark.parametrize("variant", registry.NAMES)
def test_a_match_of_any_variant_ends_with_standings_a_winner_and_only_then_the_seed(play, variant):
    variant += " --target 9999" * (variant == "ottocento")  # One deal can reach its 800.
    out = play(f"--variant {variant} --deals 2 --seed secret --naming rws", *FIRST_MOVES)
    assert out.count("This deal    Total") == 2
    *game, winner, seed = out.splitlines()
    assert re.match("Winner|Joint winners", winner)
    assert seed == "The seed was secret"
    assert "secret" not in "".join(game)
    assert max(map(len, game)) < 80
    assert not os.listdir()


def test_ottocento_is_played_to_800_by_two_teams(play):
    assert "Ottocento, to 800. Opponents: Random play." in play(
        "--variant ottocento --seed 2", *FIRST_MOVES[:20]
    )
    assert (saved().target, saved().deals_played) == (800, 1)
    out = play("--resume tarot-game.json", *FIRST_MOVES)
    assert "-- Deal 2, to 800 --" in out
    total = re.search(r"Winners: (?:You and Bot B|Bot A and Bot C), with \+(\d+)\.", out)
    assert int(total[1]) >= 800


def test_a_target_and_a_number_of_deals_are_both_told(play):
    out = play("--variant cego --target 5000 --deals 2 --seed 1", *FIRST_MOVES)
    assert "Cego, to 5,000 or for 2 deals. Opponents" in out
    assert "-- Deal 2 of 2, to 5,000 --" in out
    assert out.count("This deal    Total") == 2


def test_a_table_of_eight_keeps_each_card_by_its_player_and_lists_its_winners(play):
    out = play("--variant troggu-8 --deals 1 --seed 5 --naming own", *FIRST_MOVES)
    assert not re.search(r"(You|Bot [A-G]):$", out, re.MULTILINE)
    assert out.splitlines()[-2].count(" and ") <= 1
    assert max(map(len, out.splitlines())) < 80


def test_a_variant_with_only_the_protocols_can_be_played_and_resumed(play, monkeypatch):
    monkeypatch.setattr(variants, "get", lambda name: high_card.Rules())
    monkeypatch.setattr(variants, "names", lambda: ("high-card",))
    assert "Best first" in play("--variant high-card --seed 1 --deals 1", "hint", "1")
    hidden = saved().state.hand(1)
    out = play("--resume tarot-game.json", "quit")
    assert "History" in out
    assert not set(re.findall(r"\w+", out)) & set(map(str, hidden))
    assert "Winner" in play("--resume tarot-game.json", "", "")


def test_the_screen_holds_no_card_that_the_seat_has_not_seen(play):
    out = play("--seed 7 --naming codes", "pass", "1", "1")
    view = saved().view("You")
    assert view.taker != 0
    assert view.contract.takes_dog
    shown = {card for card in PACK if re.search(rf"\b{card}\b", out)}
    assert shown == set(view.hand | view.dog | view.played)
    rest = play("--resume tarot-game.json", *FIRST_MOVES[:16])
    assert "End of deal 1" in rest
    assert "Discard" not in rest


def test_only_legal_cards_have_numbers_and_a_refusal_gives_the_rule_in_the_naming(play):
    out = play(f"{TAKER} --naming rws", "garde", "king of swords")
    assert re.search(r"\[4\] Queen of Swords\s+King of Swords", out)
    assert '"Discard King of Swords" is not allowed: a king may never be discarded.' in out


@pytest.mark.parametrize(
    ("naming", "line"),
    [
        ("english", DISCARD),
        ("english", "h5 h6 h8 d2 d5 c2"),
        ("english", "discard H5 H6 H8 D2 D5 C2"),
        ("english", "5 6 7 8 9 12"),
        ("french", "5 de coeur 6 de cœur 8 coeur, 8, 5 de carreau 2 de trèfle"),
        ("rws", "five of cups six of cups 8 of cups 2P 5P two of wands"),
    ],
)
def test_a_whole_discard_goes_on_one_line(play, naming, line):
    play(f"{TAKER} --naming {naming}", "garde", line)
    assert own_moves() == f"garde, {DISCARD}"


@pytest.mark.parametrize(
    ("arguments", "line", "cause"),
    [
        ("", "H5 H6 SK", "a king may never be discarded"),
        ("", "H5 H1", "you do not hold that card"),
        ("", "H5 kign of harts", "did you mean King of Hearts?"),
        ("", "21", "ends at 16 (the trump is T21)"),
        ("", "0", "not in the list"),
        ("", "5.", "neither a number on the screen nor a card"),
        ("", "H5 6", "neither a number on the screen nor a card"),
        ("", "discard", "say which card to discard"),
        ("", ",", "not a move"),
        ("", "9" * 5000, "too long"),
        ("", "\x1b[2J", "not a card"),
        ("--naming rws", "C8", "code of Eight of Wands, and short for Eight of Cups"),
        ("--preset no-announcements", "H5 H6 H8 D2 D5 C2 C8", "one card too many"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_line_is_explained_and_plays_nothing(play, arguments, line, cause):
    out = play(f"{TAKER} {arguments}", "garde", line)
    assert cause in out
    assert "\x1b" not in out
    assert own_moves() == "garde"


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("help", "hint"),
        ("hint", "Best first"),
        ("score", "You: 0, Bot A: 0"),
        ("save missing/game.json", "Not saved"),
        ("save mine.json", "--resume mine.json"),
    ],
)
def test_a_command_answers_and_plays_nothing(play, command, answer):
    assert answer in play(TAKER, command, "quit")
    (path,) = Path().glob("*.json")
    assert own_moves(path) == ""


def test_a_code_is_not_read_as_an_abbreviation(play):
    play(f"{TAKER} --naming rws", "garde", "C9")
    assert own_moves() == "garde, discard C9"


def test_a_line_cannot_probe_the_dog(play):
    out = play("--variant french-5 --seed 0", "garde", "call HK SJ", "call HK S1")
    assert out.count("you would take new cards") == 2


def test_a_handful_goes_on_one_line(play):
    play(
        "--seed 29", "garde-contre", "no-slam", "handful simple T1 T4 T5 T8 T10 T11 T17 T18 T19 T21"
    )
    assert len(saved().view("You").handfuls[0].cards) == 10


def test_enter_makes_the_whole_discard_and_says_what_it_was(play):
    out = play(f"{TAKER} --naming codes", "garde", "")
    told = re.search("The computer chose: Discard (.*)", out)[1]
    assert set(map(Card.parse, told.split(", "))) == set(saved().state.discard)
    assert len(saved().state.discard) == 6


@pytest.mark.parametrize(
    ("variant", "naming"),
    [
        *itertools.product(["french-5", "tarto-2"], [None, *(each.key for each in names.NAMINGS)]),
        *itertools.product(
            ["scarto", "slovenian-4", "koenigrufen", "hungarian"], [None, "codes", "french"]
        ),
        *itertools.product(
            ["cego", "taroky", "troggu-8", "ottocento", "sicilian", "mitigati"], [None, "codes"]
        ),
    ],
)
def test_every_move_can_be_typed_as_it_is_shown(variant, naming):
    state = variants.get(variant).deal(seed=3)
    words = MoveText(state.rules, naming)
    while (seat := state.turn) is not None and len(state.history) < 30:
        menu = screen.menu(state.view(seat), words)
        assert sorted(map(str, menu)) == sorted(map(str, state.legal_moves()))
        move = menu[len(state.history) % 2 % len(menu)]
        after = play_line(state, words.label(state.view(seat), move), menu, words)
        assert after == state.play(move)
        state = after


def test_a_hand_is_shown_in_the_order_of_its_game():
    order = " ".join(map(str, MoveText(variants.get("scarto"), None).order))
    assert "EX T1 T2" in order
    assert "T19 T21 T20 S1 S2" in order
    assert "SK H10 H9" in order
    assert "H2 H1 HJ" in order


def test_in_tarto_a_name_means_the_picture_whatever_its_number():
    words = MoveText(variants.get("tarto-2"), "marseille")
    assert words.card("La Force", PACK) is Card.TRUMP_8
    assert words.name(Card.TRUMP_8) == "La Force"


def test_a_resumed_game_goes_on_as_if_it_had_never_stopped(play):
    arguments = "--variant tarto-2 --deals 1 --seed 5 --naming thoth --option numbering=marseille"
    whole = play(arguments, *FIRST_MOVES)
    assert "--resume tarot-game.json" in play(arguments, "1", "1", "1", "quit")
    rest = play("--resume tarot-game.json", *FIRST_MOVES)
    assert whole.endswith(rest[rest.index("\n--") :])
    assert saved().over
    assert "Winner" in play("--resume tarot-game.json")


def test_no_game_is_written_over_another(play):
    play(TAKER, "garde")
    first = Path("tarot-game.json").read_bytes()
    out = play("--seed 1", "save tarot-game.json", "save no/where.json")
    assert out.count("Not saved") == 2
    assert "--resume tarot-game-2.json" in out
    assert "exists already" in play("--save tarot-game.json", status=2)
    assert "exists already" in play("--resume tarot-game-2.json --save tarot-game.json", status=2)
    assert Path("tarot-game.json").read_bytes() == first


def test_a_file_that_changed_during_play_is_left_alone(play, monkeypatch):
    def meddle(prompt):
        Path("mine.json").write_text("another game")
        return "quit"

    monkeypatch.setattr("builtins.input", meddle)
    assert "--resume tarot-game.json" in play("--save mine.json")
    assert Path("mine.json").read_text() == "another game"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--variant french-6", "unknown variant"),
        ("--naming klingon", "unknown naming"),
        ("--option misere", "NAME=VALUE"),
        ("--resume nowhere.json", "nowhere.json: No such file"),
        ("--resume notes.json", "this is not a game"),
        ("--resume notes.json --deals 8", "--deals does not go with --resume"),
        ("--save no/where.json", "No such file"),
    ],
)
def test_bad_arguments_get_one_line_and_status_2(play, arguments, cause):
    Path("notes.json").write_text("{}")
    out = play(arguments, status=2)
    assert out.count("\n") == 1
    assert cause in out


@pytest.mark.skipif(sys.platform == "win32", reason="no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_signal_saves_the_game(tmp_path, name):
    number = getattr(signal, name)
    with subprocess.Popen(
        [sys.executable, "-m", "tarot", "play", "--bots", "random", *TAKER.split()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(tarot.__file__).parent.parent)},
        text=True,
    ) as process:
        process.stdin.write("garde\nH5\n")
        process.stdin.flush()
        assert any("1 of 6 cards" in line for line in process.stdout)
        process.send_signal(number)
        assert "python -m tarot play --resume tarot-game.json" in process.stdout.read()
    assert process.returncode == 128 + number
    assert own_moves(tmp_path / "tarot-game.json") == "garde, discard H5"


def test_the_remaining_tricks_can_be_claimed_only_when_they_are_certain(play):
    assert "Cannot claim: you are not certain" in play(TAKER, "claim")
    match = matches.Match.start(variants.get("french-4"), ["You", *"ABC"], deals=1, seed=7)
    while not match.view(match.turn).can_claim:
        match = match.play(match.legal_moves()[-1], by=match.turn)
    SaveFile().write(Game(match=match, bots="random", naming=None, language="en"), "late.json")
    assert "The seed was 7" in play("--resume late.json", "claim").split("you may type claim.")[1]


def test_french_bids_and_undo_are_understood(play):
    output = play(f"{TAKER} --naming french --bots heuristic", "undo", "garde", "undo", "prise")
    assert "Cannot undo: there is no move to take back in this deal." in output
    assert own_moves() == "petite"
    assert "You chose: Pass" in play(f"{TAKER} --naming french", "passe")


def test_a_game_is_played_in_french(play):
    lines = (
        "aide",
        "garde",
        "SK",
        "roi de coer",
        "écart H5",
        "annuler",
        "",
        "pas de chelem",
        "quitter",
    )
    output = play(f"{TAKER} --language fr", *lines)
    for words in (
        "Donne 1 sur 4",
        "un roi ne s'écarte jamais",
        "vouliez-vous dire Roi de cœur",
        "Cœur",
    ):
        assert words in output
    assert own_moves().endswith("no-slam")
    assert not re.search(r"\b(the|You|Cannot|Card|chose|discard|Saved)\b", output)


def test_a_game_resumes_in_its_language_unless_another_is_given(play):
    play(f"{TAKER} --language fr", "quit")
    assert "Donne 1 sur 4" in play("--resume tarot-game.json", "quit")
    assert "Deal 1 of 4" in play("--resume tarot-game.json --language en", "quit")
    assert "Deal 1 of 4" in play("--resume tarot-game.json", "quit")


def test_a_game_in_progress_is_replayed_and_reviewed_without_its_secrets(play, capsys):
    play(TAKER, "garde", "quit")
    state = saved().state
    hidden = {str(card) for card in state.unseen(0)}

    def named(*arguments):
        assert main([*arguments, "tarot-game.json"]) == 0
        return set(re.findall(r"\w+", capsys.readouterr().out))

    assert named("replay") & hidden == set()
    assert named("replay", "--open-hands") >= hidden
    assert "choices" in named("review")
    Path("tarot-game.json").write_text(records.to_json(state))
    assert "unfinished" in named("review")
