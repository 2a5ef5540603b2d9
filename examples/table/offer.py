"""What can be played: the games with their guides and packs, a match's terms, and the levels."""

import functools
from random import Random
from typing import Any

from wording import _, guides, spoken

from tarot import Card, GameRules, GameState, GameView, bots, events, svg, variants
from tarot.matches import Match
from tarot.tricks import TrickRules

GameMatch = Match[Any, GameState, GameView]

# A game from another package may lack words and pictures.
GAMES = {
    name: rules for name in variants.names() if isinstance(rules := variants.get(name), GameRules)
}
LEVELS = ("beginner", "club", "master")
MOST_DEALS = 16

_OPPONENTS = ("Ada", "Bruno", "Clara", "Diego", "Elsa", "Félix", "Greta", "Hugo")
_NO_ANNOUNCEMENTS = "no-announcements"
_CARELESSNESS = 0.4


def level_title(level: str) -> str:
    """Name a level. A game saved by release 1.1.0 has a bot's name for its level."""
    titles: dict[str, str] = dict(zip(LEVELS, (_("Easy"), _("Medium"), _("Hard")), strict=True))
    return titles.get(level) or bots.title(level, language=spoken())


def bot_for(level: str, rules: GameRules) -> bots.Bot:
    """Return the bot that plays at *level*."""
    installed = bots.names(rules)
    if level in installed:
        return bots.get(level)
    if level == "beginner":
        return functools.partial(_careless, bot_for("club", rules))
    if level == "club":
        quick = [name for name in ("learned", "heuristic") if name in installed]
        return bots.get(quick[0]) if quick else bots.Search(samples=8)
    return bots.get(installed[-1])


def _careless(bot: bots.Bot, view: GameView, rng: Random) -> object:
    """Bid as *bot* does, since random bids spoil a deal, but often play a card at random."""
    move = bot(view, rng)
    kind = events.kind_of(move)
    if kind in ("card", "stack") and rng.random() < _CARELESSNESS:
        return rng.choice([each for each in view.legal_moves() if events.kind_of(each) == kind])
    return move


def new_match(variant: str, name: str, deals: int, *, announcements: bool) -> GameMatch:
    """Seat *name* with the bots. With 0 *deals*, the match is a race to the game's own target."""
    rules = GAMES[variant]
    if not announcements and _NO_ANNOUNCEMENTS in rules.presets():
        size: dict[str, Any] = {"players": rules.players}  # Each game has its own options.
        rules = rules.preset(_NO_ANNOUNCEMENTS, **size)
    others = [each for each in _OPPONENTS if each.casefold() != name.casefold()]
    players = [name, *others[: rules.players - 1]]
    return Match.start(rules, players, deals=deals or None, takebacks=True)


def target_of(rules: GameRules) -> int | None:
    """Return the total that ends a match of this game, if it has one."""
    target = variants.options(rules).get("target")
    return target if isinstance(target, int) else None


def _family(variant: str) -> str:
    return variant.partition("-")[0]


def guide(variant: str) -> dict[str, Any]:
    """Return how to play *variant*."""
    found = guides(spoken()).get(_family(variant), {})
    return {
        "title": found.get("title") or GAMES[variant].title(language=spoken()),
        "origin": found.get("origin", ""),
        "summary": found.get("summary", ""),
        "sections": list(found.get("sections", {}).items()),
    }


def offer() -> dict[str, Any]:
    """Return the choices of the form for a new game."""
    families: dict[str, list[str]] = {key: [] for key in guides("en")}
    for name in GAMES:
        families.setdefault(_family(name), []).append(name)
    return {
        "families": [
            guide(members[0])
            | {
                "key": key,
                "variants": [_variant(name, members) for name in members],
                "usual": min(members, key=lambda name: abs(GAMES[name].players - 4)),
            }
            for key, members in families.items()
        ],
        "levels": [[level, level_title(level)] for level in LEVELS],
        "emblem": [
            svg.card(card, naming="marseille")
            for card in (Card.TRUMP_1, Card.TRUMP_21, Card.EXCUSE)
        ],
    }


def _variant(name: str, family: list[str]) -> dict[str, Any]:
    rules = GAMES[name]
    players, target = rules.players, target_of(rules)
    first_of_its_size = next(each for each in family if GAMES[each].players == players) == name
    lengths = [[deals, str(deals)] for deals in (1, players, 2 * players)]
    if target:
        lengths.append([0, _("To {target}", target=target)])
    return {
        "name": name,
        "label": str(players) if first_of_its_size else rules.title(language=spoken()),
        "lengths": lengths,
        "usual_length": 0 if target else players if isinstance(rules, TrickRules) else 1,
        "announcements_optional": _NO_ANNOUNCEMENTS in rules.presets(),
    }


@functools.cache
def pack(variant: str, language: str) -> dict[str, Any]:
    """Return the picture and the name of each card of a game."""
    rules = GAMES[variant]
    view = rules.deal(seed=0).view(None)
    cards = rules.pack.cards if isinstance(rules, TrickRules) else Card
    faces = {
        str(card): {
            "svg": svg.card(card, rules=rules, language=language),
            "name": view.label(card, language=language),
        }
        for card in cards
    }
    return {"cards": faces, "back": svg.back()}
