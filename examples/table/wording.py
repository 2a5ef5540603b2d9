"""The table's own words, in the language of the request. The library has the games' words."""

import functools
import gettext
import re
import tomllib
from pathlib import Path
from typing import Any

import flask

HERE = Path(__file__).resolve().parent
LANGUAGES = ["en", *sorted(path.parent.name for path in HERE.glob("locale/*/LC_MESSAGES"))]


class RequestError(Exception):
    """A request that the table turns down, with an HTTP status and a sentence for the player."""

    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


def spoken() -> str:
    """Return the language that the request asks for, or else the server's."""
    asked = flask.request.args.get("language", "")
    return asked if asked in LANGUAGES else str(flask.current_app.config["LANGUAGE"])


@functools.cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("table", HERE / "locale", [language], fallback=True)


def _(text: str, language: str | None = None, /, **fields: object) -> str:
    """Translate *text*, and fill in its *fields*."""
    return _catalogue(language or spoken()).gettext(text).format(**fields)


def language_names() -> dict[str, str]:
    """Return each language's name for itself: a catalogue translates "English" as its own."""
    return {language: _("English", language) for language in LANGUAGES}


@functools.cache
def script_words(language: str) -> dict[str, str]:
    """Return the translation of each text that the page's scripts pass to ``_``."""
    source = "".join(path.read_text("utf-8") for path in HERE.glob("static/js/*.js"))
    texts = re.findall(r'\b_\(\s*"([^"]+)"', source)
    return {text: _catalogue(language).gettext(text) for text in texts}


@functools.cache
def guides(language: str) -> dict[str, Any]:
    """Return each game's "how to play", in English if *language* has none."""
    path = HERE / "guides" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else guides("en")


def sentence(text: str) -> str:
    """Give one of the library's refusals a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."
