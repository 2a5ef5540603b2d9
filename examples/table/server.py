"""A table in the browser: one person against the bots, at any of the library's games.

python -m pip install ".[bots]" flask
python examples/table/server.py [--language fr]
"""

import argparse
import logging
import threading
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

import flask
import offer
import turns
from offer import GameMatch
from saves import Saves, level_of
from screen import position, screen
from sheet import results, summary
from werkzeug.exceptions import HTTPException
from wording import HERE, LANGUAGES, RequestError, _, language_names, script_words, sentence, spoken

import tarot
from tarot.matches import Match

T = TypeVar("T")

routes = flask.Blueprint("table", __name__)
move_lock = threading.Lock()


def create_app(folder: Path, language: str = "en") -> flask.Flask:
    """Return the server. Each game is a match in *folder*, saved before every answer."""
    app = flask.Flask(__name__, root_path=str(HERE))
    app.config.update(
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
        MAX_CONTENT_LENGTH=2000,
        LANGUAGE=language,
        SAVES=Saves(folder),
    )
    app.register_blueprint(routes)
    return app


@routes.get("/")
def page() -> tuple[str, dict[str, str]]:
    facts = {"language": spoken(), "languages": language_names(), "words": script_words(spoken())}
    policy = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
    return flask.render_template("page.html", _=_, **facts), {"Content-Security-Policy": policy}


@routes.get("/offer")
def games_on_offer() -> dict[str, Any]:
    return offer.offer()


@routes.get("/guides/<variant>")
def guide(variant: str) -> dict[str, Any]:
    return offer.guide(variant) if variant in offer.GAMES else flask.abort(404)


@routes.get("/packs/<variant>")
def pack(variant: str) -> dict[str, Any]:
    return offer.pack(variant, spoken()) if variant in offer.GAMES else flask.abort(404)


@routes.get("/games")
def saved_games() -> list[dict[str, Any]]:
    lines = []
    for game in saves().names():
        try:
            line = summary(game, saves().read(game))
        except tarot.TarotError:
            line = {"title": f"{game}.json", "progress": _("Cannot be read"), "score": None}
        lines.append(line | {"game": game, "saved": saves().saved_at(game)})
    return lines


@routes.post("/games")
def start() -> dict[str, str]:
    variant, level = field("variant", str, offer.GAMES), field("level", str, offer.LEVELS)
    fewest = 0 if offer.target_of(offer.GAMES[variant]) else 1
    deals = field("deals", int, range(fewest, offer.MOST_DEALS + 1))
    name = " ".join(field("name", str).split())
    if not 0 < len(name) <= 40:
        raise RequestError(400, _("A name has from 1 to 40 characters."))
    match = offer.new_match(variant, name, deals, announcements=field("announcements", bool))
    return {"game": saves().add(level, match)}


@routes.post("/games/<game>/again")
def start_again(game: str) -> dict[str, str]:
    flask.request.get_json()  # Another site's page can post a form here, but not JSON.
    old = load(game)
    match = Match.start(old.rules, old.players, deals=old.deals, target=old.target, takebacks=True)
    return {"game": saves().add(level_of(game), match)}


@routes.get("/games/<game>")
def resume(game: str) -> dict[str, Any]:
    match = load(game)
    return screen(game, match, len(match.played) - match.over)


@routes.get("/games/<game>/<int:deal>")
def show(game: str, deal: int) -> dict[str, Any]:
    match = load(game)
    if deal > len(match.played) - match.over:
        raise RequestError(404, _("There is no such deal."))
    return screen(game, match, deal)


@routes.get("/games/<game>/results")
def list_results(game: str) -> list[str]:
    return results(load(game))


@routes.post("/games/<game>/<int:deal>")
def act(game: str, deal: int) -> dict[str, Any]:
    action = field("action", str, ("move", "claim", "auto", "undo", "bots"))
    with move_lock:
        match = current(game, deal)
        person = match.players[0]
        if action != "undo":
            check_turn(match, of_person=action != "bots")
        if action == "move":
            match = turns.play(match, texts("moves"))
        elif action == "claim":
            match = match.claim(by=person)
        elif action == "undo":
            match = turns.take_back(match)
        elif action == "auto":
            match = turns.step(match, turns.advised)
        else:
            match = turns.step(match, offer.bot_for(level_of(game), match.view(None).rules))
        saves().write(game, match)
    return screen(game, match, deal)


@routes.post("/games/<game>/<int:deal>/picks")
def picks(game: str, deal: int) -> dict[str, Any]:
    check_turn(match := current(game, deal), of_person=True)
    return turns.picks(match, [tarot.Card.parse(code) for code in texts("cards")])


@routes.post("/games/<game>/<int:deal>/hint")
def hint(game: str, deal: int) -> dict[str, Any]:
    check_turn(match := current(game, deal), of_person=True)
    return turns.hint(match)


@routes.get("/games/<game>/<int:deal>/review")
def look_back(game: str, deal: int) -> list[str]:
    match = load(game)
    if deal >= len(match.played):
        raise RequestError(409, _("A deal is reviewed once it is over."))
    return turns.mistakes(match, deal)


def saves() -> Saves:
    found: Saves = flask.current_app.config["SAVES"]
    return found


def load(game: str) -> GameMatch:
    if game not in saves():
        raise RequestError(404, _("There is no such game."))
    return saves().read(game)


def current(game: str, deal: int) -> GameMatch:
    """Load a game, unless the request was made in another position, as by a stale tab."""
    match, seen = load(game), field("at", str)
    if match.over or deal != len(match.played) or seen != position(match, deal):
        raise RequestError(
            409, _("The game had moved on, perhaps in another tab. It is now up to date.")
        )
    return match


def check_turn(match: GameMatch, *, of_person: bool) -> None:
    if (match.turn == match.players[0]) != of_person:
        raise RequestError(409, _("It is {player}'s turn.", player=match.turn))


def field(key: str, kind: type[T], choices: Collection[T] | None = None) -> T:
    """Return one value of the request's JSON object."""
    body = flask.request.get_json()
    value = body.get(key) if isinstance(body, dict) else None
    if not isinstance(value, kind) or type(value) is not kind:  # True is an int too.
        raise RequestError(
            400, _("The request needs {key}, of type {kind}.", key=key, kind=kind.__name__)
        )
    if choices is not None and value not in choices:
        listed = ", ".join(map(str, choices))
        raise RequestError(
            400, _("In the request, {key} must be one of: {listed}.", key=key, listed=listed)
        )
    return value


def texts(key: str) -> list[str]:
    return [str(each) for each in field(key, list)]


@routes.app_errorhandler(tarot.TarotError)
@routes.app_errorhandler(OSError)
def refuse(error: tarot.TarotError | OSError) -> tuple[dict[str, str], int]:
    if isinstance(error, tarot.FormatError | OSError):  # Its text could quote the hands.
        flask.current_app.logger.error("%s", error)
        return {"error": _("The game's file cannot be read or written: see the server's log.")}, 500
    return {"error": sentence(error.explain(spoken())), "reason": error.reason}, 400


@routes.app_errorhandler(RequestError)
def decline(error: RequestError) -> tuple[dict[str, str], int]:
    return {"error": str(error)}, error.status


@routes.app_errorhandler(HTTPException)
def fail(error: HTTPException) -> tuple[dict[str, str], int]:
    """Put Flask's own errors in the language of the request."""
    status = error.code or 500
    causes = {
        404: _("There is nothing at this address."),
        413: _("The request is too long."),
        500: _("The server has failed: see its log. The game is saved."),
    }
    return {"error": causes.get(status, _("The server cannot read this request."))}, status


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve a tarot table to this machine's browser.")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--folder", type=Path, default=Path("tarot-table"), help="for saved games")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    arguments = parser.parse_args()
    logging.getLogger("werkzeug").addFilter(lambda record: "HTTP/1." not in record.getMessage())
    create_app(arguments.folder, arguments.language).run("127.0.0.1", arguments.port)
