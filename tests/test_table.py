"""The server of examples/table. ``nox -s browser`` tries its page."""

import functools
import json
import re
import runpy
from pathlib import Path

import pytest

from tarot import Card, bots, matches, names, variants

EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "table" / "server.py"))
GAME = "random-0123456789ab"
URL = f"/games/{GAME}/0"
NEW = {"name": "<b>Zoé", "variant": "french-4", "deals": "4", "level": "random"}


def client(folder):
    return EXAMPLE["create_app"](folder).test_client()


def seated(folder, variant="french-4"):
    rules = variants.get(variant)
    players = ["<b>Zoé", *EXAMPLE["BOTS"][: rules.players - 1]]
    matches.write(folder / f"{GAME}.json", matches.Match.start(rules, players, deals=1, seed=7))
    return client(folder)


def act(server, action, **more):
    return server.post(URL, json={"action": action, "at": server.get(URL).json["at"], **more})


def test_a_new_game_is_saved_and_a_name_stays_text(tmp_path):
    game = client(tmp_path).post("/games", json=NEW).json["game"]
    restarted = client(tmp_path)
    assert restarted.get("/games").json["saved"] == [game]
    picture = restarted.get(f"/games/{game}").json["picture"]
    assert "&lt;b&gt;Zoé" in picture
    assert "<b>" not in picture
    with restarted.get("/") as page:
        assert b"<title>Tarot" in page.data


def test_the_table_speaks_french(tmp_path):
    seated(tmp_path)
    server = EXAMPLE["create_app"](tmp_path, "fr").test_client()
    assert ">Choisir pour moi<" in server.get("/").text
    screen = server.get(URL).json
    assert (screen["title"], screen["log"][0]) == ("Donne 1 sur 1", "Donneur : Bot C")
    assert [each["label"] for each in screen["choices"][:2]] == ["passe", "prise"]
    assert act(server, "move", move="H3").json["error"] == "c'est le moment d'enchérir ou de passer"


@pytest.mark.parametrize("variant", ["french-5", "koenigrufen", "tarto-2"])
def test_no_hidden_card_is_sent(variant, tmp_path):
    server = seated(tmp_path, variant)
    screen = server.get(URL).json
    for _ in range(25):
        if screen["mine"]:
            move = screen["choices"][:2][-1]["move"]
            asked = {"action": "move", "move": move, "at": screen["at"]}
        else:
            asked = {"action": "bots", "at": screen["at"]}
        screen = server.post(URL, json=asked).json
        match = matches.read(tmp_path / f"{GAME}.json")
        view, sent = match.view("<b>Zoé"), json.dumps(screen)
        hidden = [card for card in view.unseen if not str(card).endswith("K")]  # Kings are called.
        drawn = re.findall(r'data-card="(\w+)"', screen["picture"])
        assert not set(map(Card.parse, drawn)) & view.unseen
        said = {word for line in screen["log"] for word in re.split(": |, ", line)}
        assert not said & set(map(names.ENGLISH.name, hidden))
        assert "seed" not in sent
        if view.turn is None:
            break


def test_undo_a_hint_and_a_refusal_after_a_restart(tmp_path):
    server = seated(tmp_path)
    first = server.get(URL).json
    act(server, "move", move="garde-contre")
    act(server, "bots")
    server = client(tmp_path)
    assert act(server, "undo").json == first
    assert server.get(f"{URL}/hint").json[0].startswith("pass: ")
    assert server.get(f"{URL}/card/HK").json == {"error": "it is time to bid or pass"}
    assert act(server, "auto").json["log"][-1] == "<b>Zoé passed"


def test_a_finished_deal_has_its_score_and_a_review(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "Search", functools.partial(bots.Search, samples=2))
    server, path = seated(tmp_path), tmp_path / f"{GAME}.json"
    act(server, "move", move="garde-contre")
    match = matches.read(path)
    while not match.over:
        match = match.play(match.legal_moves()[0], by=match.turn)
    matches.write(path, match)
    screen = server.get(f"/games/{GAME}").json
    assert screen["last"]
    assert ["contract", "-150"] in screen["score"]
    assert re.match(r"Move 1: garde-contre. \S+ was better", server.get(f"{URL}/review").json[0])
    assert act(server, "undo").status_code == 409


@pytest.mark.parametrize(
    ("url", "body", "status", "cause"),
    [
        ("/games", NEW | {"name": " "}, 400, "a name has"),
        ("/games", NEW | {"name": "Bot A"}, 400, "Bot A"),
        ("/games", NEW | {"deals": 4}, 400, "deals must be one of"),
        ("/games", NEW | {"variant": "cego", "level": "heuristic"}, 400, "level must be"),
        ("/games", [], 400, "variant must be"),
        ("/games", NEW | {"name": "x" * 2000}, 413, "limit"),
        (URL, {"action": "move", "move": "HK", "at": "0.0"}, 400, "time to bid"),
        (URL, {"action": "move", "move": "what", "at": "0.0"}, 400, "not a move"),
        (URL, {"action": "move", "move": "pass", "at": "0.1"}, 409, "moved on"),
        (URL, {"action": "bots", "at": "0.0"}, 409, "turn"),
        (URL, {"action": "undo", "at": "0.0"}, 400, "no move to take back"),
        (f"{URL}/review", None, 409, "once it is over"),
        (f"{URL}/card/T22", None, 400, "not a card"),
        (f"/games/{GAME}/1", None, 404, "no such deal"),
        ("/games/other/0", None, 404, "no such game"),
    ],
)
def test_a_bad_request_gets_a_clear_error_and_changes_nothing(url, body, status, cause, tmp_path):
    server = seated(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    answer = server.get(url) if body is None else server.post(url, json=body)
    assert answer.status_code == status
    assert cause in answer.json["error"]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
