"""Keeping the translations. ``python -m catalogue`` updates each .po and compiles it.

``python -m catalogue de`` starts a new language.
"""

import ast
import errno
import functools
import os
import re
import sys
from pathlib import Path
from random import Random
from unittest import mock

from babel.messages import Catalog, mofile, pofile

from tarot import IllegalMoveError, Suit, cli, messages, sheets, variants
from tarot._engine.base import _kept_voice
from tarot._support import checks
from tarot.bots import TITLES
from tarot.cli import shared
from tarot.games import french, ottocento, tarto
from tarot.scorepad import facts, notation, scorer

SOURCE = Path(__file__).parents[2] / "tarot"
LOCALE = SOURCE / "locale"
TABLE = SOURCE.parent / "examples" / "table"
DOMAINS = {"tarot": LOCALE, "table": TABLE / "locale"}
# The argument that is the template, for each function that takes one.
TAKERS = dict.fromkeys(("say", "voice", "self", "text", "Message", "time_to", "joined"), 0)
TAKERS |= dict.fromkeys(("fact", "detail", "becomes", "line", "ledger", "invalid"), 0)
TAKERS |= {"Refusal": 1, "refused": 1, "start": 1, "doubt": 2, "times": 2}
TAKERS |= {"ensure": 1, "ensure_range": 0}
HOLDERS = {"sentence", "why", "template", "_SENTENCE", "_HELP"}

# What a user of the commands can misspell.
KINDS_OF_NAME = ("variant", "preset", "option", "naming", "language", "bot", "player", "spread")
KINDS_OF_NAME += ("topic", "key", "value")
# What argparse itself can say to a user, in any Python that we support.
ARGPARSE = (
    "usage: ",
    "positional arguments",
    "options",
    "show this help message and exit",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "unrecognized arguments: %s",
    "not allowed with argument %s",
    "ignored explicit argument %r",
    "the following arguments are required: %s",
    "one of the arguments %s is required",
    "expected one argument",
    "expected at least one argument",
    "ambiguous option: %(option)s could match %(matches)s",
    "invalid choice: %(value)r (choose from %(choices)s)",
    "invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)",
)


def texts(node):
    if isinstance(node, ast.IfExp):
        return [*texts(node.body), *texts(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def templates():
    """Yield the templates in the source; a pair is a singular and a plural."""
    for path in sorted(SOURCE.rglob("*.py")):
        source = path.read_text("utf-8")
        if not re.search(
            r"[Vv]oice|Refusal|Message|time_to|refused\(|invalid\(|ensure|teller", source
        ):
            continue
        for node in ast.walk(ast.parse(source)):
            target = getattr(node, "targets", [getattr(node, "target", None)])[0]
            if getattr(target, "id", "") in HOLDERS:
                yield from texts(node.value)
            elif isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if name == "counted":
                    yield (*texts(node.args[0]), *texts(node.args[1]))
                elif name in TAKERS and len(node.args) > TAKERS[name]:
                    yield from texts(node.args[TAKERS[name]])


class Listener:
    """Stands in for a catalogue, and notes what it is asked."""

    def __init__(self):
        self.asked = {}

    def gettext(self, text):
        self.asked[str(text)] = None
        return text

    def ngettext(self, one, many, count):
        return many


def item_names():
    """Yield the names that the source gives to lines of a score, some of which are rare."""
    for path in sorted([*SOURCE.glob("games/**/*.py"), *SOURCE.glob("tricks/**/*.py")]):
        line = r'sheet\.(?:pay|give|split|write)\(\s*"([\w-]+)"'
        yield from re.findall(line, path.read_text("utf-8"))


def game_words():
    """Yield the words that the games declare, and the titles of the bots."""
    yield from TITLES.values()
    for rules in map(variants.get, variants.names()):
        words = rules._FACTS.words
        yield from (words.title, words.talon, *words.terms.values(), *words.prompts.values())
        yield from (form for forms in words.moves.values() for form in forms)


def pad_words():
    """Yield what can be told to a score pad, in any game."""
    yield from (*notation.WORDS, *facts.SIDES, "sitting-out", "radelci")
    games = [variants.get(name) for name in variants.names() if not name.startswith("tarto")]
    games += [french.Rules(contracts=tuple(french.Contract))]
    games += [variants.configure(variants.get("slovenian-4"), {"skis_penalty": 100})]
    games += [variants.configure(variants.get("koenigrufen"), {"doubled_rounds": True})]
    games += [variants.configure(variants.get("ottocento"), {"going_out": "declaration"})]
    for rules in games:
        for fact in scorer(rules).facts.values():
            yield from (fact.name.replace("_", "-"), *fact.words, *fact.levels)


def file_words():
    """Yield what errors about files look up: the system's reasons, types and kinds of file."""
    codes = errno.ENOENT, errno.EACCES, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG
    yield from map(os.strerror, (*codes, errno.ENOSPC, errno.EROFS))
    yield from map(checks.describe_type, (bool, int, float, str))
    yield from ("record", "match", "scorepad", "scoresheet", "view", "reading", "spread", "journal")
    yield from ("table of keywords", "table of meanings", "deck file", "card's picture")


def heard(deals):
    """Return what is looked up in telling every move, and some deals, of every game."""
    listener, rng = Listener(), Random(1)
    with mock.patch.object(messages, "_catalogue", return_value=listener):
        say = messages.Voice("xx")
        for thing in (*Suit, *sheets.Column, *french.Handful):
            say.word(thing)
        for thing in (*tarto.Planet, *tarto.Sign, *tarto.Element):
            say.word(thing)
        for each in ottocento.combinations(ottocento.Rules().pack.cards):
            say.text(each.name)
        for command in cli._COMMANDS:
            for parser in cli._parsers(command):
                shared.translate(parser, "xx")
        for word in (*pad_words(), *ARGPARSE, *KINDS_OF_NAME):
            say.text(word)
        for rules in map(variants.get, variants.names()):
            for move in rules._every_move():
                say.word(move)
            for seed in range(deals):
                state = rules.deal(seed=seed)
                while moves := state.legal_moves():
                    state.view(state.turn).to_data(language="xx")
                    try:
                        state.play(rng.choice(rules.all_moves()))
                    except IllegalMoveError as error:
                        error.explain("xx")
                    state = state.play(rng.choice(moves[:2] if rng.random() < 0.7 else moves))
                state.narrate(language="xx")
                for event in state.view(0).events():
                    event.describe(language="xx")
    _kept_voice.cache_clear()
    return list(listener.asked)


@functools.cache
def wanted(deals=20):
    return list(
        dict.fromkeys(
            each
            for each in (*templates(), *item_names(), *game_words(), *file_words(), *heard(deals))
            if "".join(each).strip()
        )
    )


def of_the_table():
    paths = (path for kind in ("py", "html", "js") for path in sorted(TABLE.rglob(f"*.{kind}")))
    sources = (path.read_text("utf-8") for path in paths)
    return list(dict.fromkeys(re.findall(r'\b_\(\s*"([^"]+)"', "".join(sources))))


def read(language, domain="tarot"):
    with open(DOMAINS[domain] / language / "LC_MESSAGES" / f"{domain}.po", "rb") as file:
        return pofile.read_po(file)


def update(language, domain="tarot"):
    """Give a language's .po the present messages, keeping what is translated, and compile it."""
    folder = DOMAINS[domain] / language / "LC_MESSAGES"
    catalogue = read(language, domain) if folder.exists() else Catalog(language, header_comment="#")
    template = Catalog()
    for message in wanted() if domain == "tarot" else of_the_table():
        template.add(message)
    # The deals that are played to find messages can miss a rare word, such as a line of a score.
    source = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.py"))
    for known in catalogue if domain == "tarot" else ():
        if known.id and f'"{known.id}"' in source:
            template.add(known.id)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.fuzzy = False
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / f"{domain}.po", "wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, sort_output=True)
    with open(folder / f"{domain}.mo", "wb") as file:
        mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    for each in sys.argv[1:] or [path.parent.name for path in LOCALE.glob("*/LC_MESSAGES")]:
        for name in DOMAINS:
            update(each, name)
