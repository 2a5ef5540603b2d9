"""The server of examples/table. ``nox -s browser`` tries its page."""

import ast
import json
import re
import shutil
from pathlib import Path
from random import Random

import offer
import pytest
import server
import wording
from table_games import (
    GAME,
    GARDE,
    PERSON,
    TO_LEAD,
    first_match,
    may_claim,
    played_until,
    save,
    saved,
    started,
)

from tarot import Card, bots, matches, review, variants

URL = f"/games/{GAME}/0"
NEW = {"name": PERSON, "variant": "french-4", "deals": 4, "level": "club", "announcements": True}


class LastIsBest:
    def rank(self, view, rng):
        return [(move, -3.0 * place) for place, move in enumerate(reversed(view.legal_moves()))]


@pytest.fixture(autouse=True)
def _quick_advice(monkeypatch):
    monkeypatch.setattr(review, "adviser", lambda view: LastIsBest())


def client(folder, match=None, language="en"):
    if match is not None:
        save(folder, match)
    return server.create_app(folder, language).test_client()


def post(table, path="", **body):
    return table.post(URL + path, json={"at": table.get(URL).json["at"], **body})


def files(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


def test_every_variant_is_on_offer_with_a_guide_in_each_language(tmp_path):
    english, french = (client(tmp_path, language=each).get("/offer").json for each in ("en", "fr"))
    offered = [each["name"] for family in english["families"] for each in family["variants"]]
    assert sorted(offered) == sorted(variants.names())
    assert [title for _, title in english["levels"]] == ["Easy", "Medium", "Hard"]
    assert [length for length, _ in english["families"][0]["variants"][1]["lengths"]] == [1, 4, 8]
    for one, other in zip(english["families"], french["families"], strict=True):
        assert len(one["sections"]) == len(other["sections"]) >= 3
        assert one["summary"] != other["summary"]
        for (_, text), (_, translated) in zip(one["sections"], other["sections"], strict=True):
            assert re.findall(r"\d+", text) == re.findall(r"\d+", translated)


def test_new_games_are_all_listed_after_a_restart(tmp_path):
    table = client(tmp_path)
    games = [table.post("/games", json=NEW).json["game"] for _ in range(6)]
    race = table.post("/games", json=NEW | {"variant": "ottocento", "deals": 0}).json["game"]
    (tmp_path / f"{GAME}.json").write_text("{")
    listed = {line["game"]: line for line in client(tmp_path).get("/games").json}
    assert listed.keys() == {*games, race, GAME}
    line = listed[games[0]]
    assert (line["title"], line["score"]) == ("French Tarot for 4", 0)
    assert line["progress"] == "Deal 1 of 4 · Medium"
    assert listed[race]["progress"].startswith("Deal 1, playing to 800")
    assert listed[GAME]["progress"] == "Cannot be read"


def test_a_player_may_have_a_bots_name_and_do_without_announcements(tmp_path):
    asked = NEW | {"name": " ada ", "announcements": False}
    game = client(tmp_path).post("/games", json=asked).json["game"]
    match = matches.read(tmp_path / f"{game}.json")
    assert match.players == ("ada", "Bruno", "Clara", "Diego")
    assert match.rules == match.rules.preset("no-announcements", players=4)


def test_a_game_saved_by_an_earlier_release_goes_on(tmp_path):
    stored = Path(__file__).parent / "promises" / "version-1" / "match-tarto-2.json"
    shutil.copy(stored, tmp_path / "heuristic-0123456789ab.json")
    table = client(tmp_path)
    screen = table.get("/games/heuristic-0123456789ab").json
    asked = {"action": "auto" if screen["mine"] else "bots", "at": screen["at"]}
    after = table.post(f"/games/heuristic-0123456789ab/{screen['deal']}", json=asked).json
    assert len(after["events"]) > len(screen["events"])
    assert after["progress"].endswith(bots.title("heuristic"))


@pytest.mark.parametrize("variant", variants.names())
def test_no_hidden_card_is_sent(variant, tmp_path):
    table = client(tmp_path, started(variant))
    screen, pack = table.get(URL).json, table.get(f"/packs/{variant}").json["cards"]
    for _ in range(10):
        view = table.application.config["SAVES"].read(GAME).view(PERSON)
        calls = [
            each for each in (*screen["choices"], *screen["events"]) if each.get("kind") == "call"
        ]
        named = {code for each in calls for code in each["cards"]}  # One calls what one lacks.
        sent = set(re.findall(r'"(\w+)"', json.dumps(screen))) & pack.keys()
        assert set(map(str, view.hand)) <= sent
        named |= {each.get("card") for each in screen["events"] if each["type"] == "card-called"}
        assert not (sent - named) & set(map(str, view.unseen))
        asked = {"action": "bots", "at": screen["at"]}
        if screen["mine"]:
            asked |= {"action": "move", "moves": [screen["choices"][:2][-1]["move"]]}
        screen = table.post(URL, json=asked).json
        if screen["over"]:
            break


def test_the_table_speaks_the_language_of_the_request(tmp_path):
    table = client(tmp_path, started(), "fr")
    assert ">Choisir pour moi<" in table.get("/").text
    assert ">Choose for me<" in table.get("/?language=en").text
    screen = table.get(URL).json
    assert screen["progress"] == "Donne 1 sur 1 · Facile"
    assert [each["label"] for each in screen["choices"][:2]] == ["Passer", "Prise"]
    assert "enchérir" in post(table, action="move", moves=["H3"]).json["error"]
    assert table.get("/nowhere").json == {"error": "Il n'y a rien à cette adresse."}


def test_a_discard_is_picked_and_changed_before_anything_is_played(tmp_path):
    table = client(tmp_path, started(moves=GARDE))
    screen, before = table.get(URL).json, files(tmp_path)
    assert (screen["picking"], len(screen["drawn"])) == ("discard", 6)
    cards = [choice["cards"][0] for choice in screen["choices"]]
    assert post(table, "/picks", cards=cards[:2]).json["prompt"] == "Discard 6 cards (2 so far)"
    king = next(card for card in screen["hand"] if card.endswith("K"))
    assert "king" in post(table, "/picks", cards=[cards[0], king]).json["error"]
    assert "enough" in post(table, "/picks", cards=cards[:7]).json["error"]
    picked = post(table, "/picks", cards=cards[1:7]).json
    assert (picked["complete"], picked["picked"]) == (True, cards[1:7])
    assert files(tmp_path) == before
    after = post(table, action="move", moves=picked["moves"]).json
    assert set(screen["hand"]) - set(after["hand"]) == set(cards[1:7])
    assert post(table, action="undo").json == screen  # The whole discard comes back.


def test_picking_what_to_lay_away_shows_nothing_of_the_blind(tmp_path):
    match = started("cego", ["pass"] * 11 + ["cego"])
    table, view = client(tmp_path, match), match.view(PERSON)
    answer = post(table, "/picks", cards=list(map(str, view.hand))[: view.to_pick]).json
    assert answer["complete"]
    assert not set(re.findall(r"\w+", json.dumps(answer))) & set(map(str, view.unseen))


def test_a_hint_changes_nothing_and_the_computer_makes_a_whole_discard(tmp_path):
    table = client(tmp_path, started(moves=GARDE))
    before = files(tmp_path)
    assert len(post(table, "/hint").json["cards"]) == 6
    assert files(tmp_path) == before
    assert len(post(table, action="auto").json["hand"]) == 18
    assert post(table, "/hint").json["text"] == "Suggested: Announce a slam\nNo slam: costs about 3"


def test_a_position_is_not_mistaken_for_another_after_as_many_moves(tmp_path):
    table = client(tmp_path, started())
    stale = post(table, action="move", moves=["garde"]).json["at"]
    post(table, action="undo")
    post(table, action="move", moves=["pass"])
    assert table.post(URL, json={"action": "bots", "at": stale}).status_code == 409


def test_a_file_that_another_program_changes_is_read_again(tmp_path):
    table = client(tmp_path, started())
    assert len(table.get(URL).json["hand"]) == 18
    save(tmp_path, started(moves=GARDE))
    assert len(table.get(URL).json["hand"]) == 24


def test_a_claim_ends_the_deal(tmp_path):
    table = client(tmp_path, first_match(may_claim, "scarto"))
    assert table.get(URL).json["can_claim"]
    assert post(table, action="claim").json["over"]


def test_a_finished_match_has_a_working_a_sheet_a_winner_and_a_sequel(tmp_path):
    match = played_until(started(moves=["garde-contre"]), lambda _: False)
    table = client(tmp_path, match)
    screen = table.get(f"/games/{GAME}").json
    assert screen["last"]
    assert screen["working"]["lines"][0]["scores"] == [-450, 150, 150, 150]  # 25 * 6 to each.
    assert screen["sheet"]["rows"] == [{"deal": 0, "scores": screen["sheet"]["totals"]}]
    assert screen["sheet"]["verdict"] == "A tie: Ada, Bruno, Clara"
    assert table.get(f"/games/{GAME}/results").json == ["Garde contre failed."]
    assert post(table, action="undo").status_code == 409
    again = table.post(f"/games/{GAME}/again", json={}).json["game"]
    sequel = matches.read(tmp_path / f"{again}.json")
    assert (sequel.players, sequel.rules, sequel.played) == (match.players, match.rules, ())
    assert sequel.seed != match.seed


def test_a_review_tells_the_mistakes_in_the_games_words(tmp_path):
    table = client(tmp_path, played_until(started("troggu-8"), lambda _: False))
    assert table.get(f"{URL}/review").json[0].startswith("Move 1: pass. Better: Solo, by 6")


def test_the_sheet_adds_up_with_radelci(tmp_path):
    match = played_until(started("slovenian-4", ["pass"] * 3 + ["klop"]), lambda _: False)
    sheet = client(tmp_path, match).get(URL).json["sheet"]
    assert sheet["settlement"] == [-100] * 4  # A klop gives everyone a radelc.
    assert sheet["totals"] == [score - 100 for score in sheet["rows"][0]["scores"]]


@pytest.mark.parametrize("level", offer.LEVELS)
@pytest.mark.parametrize("variant", ["french-4", "tarto-2"])
def test_each_level_has_a_bot(level, variant):
    state = variants.get(variant).deal(seed=7)
    move = offer.bot_for(level, state.rules)(state.view(state.turn), Random(1))
    assert move in state.legal_moves()


def test_a_move_that_cannot_be_saved_is_not_made(tmp_path, monkeypatch):
    table = client(tmp_path, started())
    before = table.get(URL).json

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(matches, "write", full_disk)
    answer = post(table, action="move", moves=["pass"])
    assert answer.status_code == 500
    assert "cannot be read or written" in answer.json["error"]
    assert table.get(URL).json == before


@pytest.mark.parametrize(
    ("url", "body", "status", "cause"),
    [
        ("/games", NEW | {"name": " "}, 400, "A name has"),
        ("/games", NEW | {"deals": "4"}, 400, "needs deals, of type int"),
        ("/games", NEW | {"deals": 0}, 400, "deals must be one of"),
        ("/games", NEW | {"level": "../x"}, 400, "level must be"),
        ("/games", [], 400, "needs variant"),
        ("/games", NEW | {"name": "x" * 3000}, 413, "too long"),
        (URL, {"action": "move", "moves": ["garde"]}, 400, "time to play"),
        (URL, {"action": "move", "moves": ["what"]}, 400, "not a move"),
        (URL, {"action": "move", "moves": []}, 400, "needs one move"),
        (URL, {"action": "move", "moves": ["T8", "T15"]}, 400, "needs one move"),
        (URL, {"action": "move", "moves": ["T8"], "at": "0"}, 409, "moved on"),
        (URL, {"action": "claim"}, 400, "not certain"),
        (URL, {"action": "bots"}, 409, "turn"),
        (f"{URL}/picks", {"cards": ["T22"]}, 400, "not a card"),
        (f"{URL}/review", None, 409, "once it is over"),
        (f"/games/{GAME}/1", None, 404, "no such deal"),
        ("/games/other/0", None, 404, "no such game"),
        ("/packs/other", None, 404, "nothing at this address"),
    ],
)
def test_a_bad_request_gets_a_clear_error_and_changes_nothing(url, body, status, cause, tmp_path):
    table = client(tmp_path, started(moves=TO_LEAD))
    before, screen = files(tmp_path), table.get(URL).json
    if isinstance(body, dict):
        body = {"at": screen["at"]} | body
    answer = table.get(url) if body is None else table.post(url, json=body)
    assert (answer.status_code, files(tmp_path)) == (status, before)
    assert cause in answer.json["error"]
    assert table.get(URL).json == screen


def test_a_form_from_another_page_is_refused(tmp_path):
    table = client(tmp_path, started())
    assert table.post(f"/games/{GAME}/again", data="{}").status_code == 415
    assert saved(tmp_path) == started()
    assert len(files(tmp_path)) == 1


def test_the_table_uses_only_the_public_api_and_its_page_names_no_card():
    for path in wording.HERE.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert "._" not in (getattr(node, "module", None) or "")
            if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                assert ast.unparse(node.value) == "self" or node.attr.startswith("__"), path
    scripts = "".join(path.read_text("utf-8") for path in wording.HERE.glob("static/js/*.js"))
    assert not set(re.findall(r'"([\w-]+)"', scripts)) & {*map(str, Card), *variants.names()}
