"""Saved games of examples/table, with known cards and at known moments."""

from tarot import matches, variants

GAME = "beginner-0123456789ab"
PERSON = "<i>Zoé</i>"
_PLAYERS = [PERSON, "Ada", "Bruno", "Clara", "Diego", "Elsa", "Félix", "Greta"]

# With seed 7 the person speaks first at French Tarot, and may then have to discard.
GARDE = ["garde", "pass", "pass", "pass"]
TO_LEAD = ["garde-sans", "pass", "pass", "pass", "no-slam"]


def started(variant="french-4", moves=(), *, seed=7, deals=1, **terms):
    rules = variants.get(variant)
    players = _PLAYERS[: rules.players]
    match = matches.Match.start(rules, players, deals=deals, seed=seed, takebacks=True, **terms)
    for move in moves:
        match = match.play(rules.parse_move(move), by=match.turn)
    return match


def played_until(match, reached):
    """Make everyone's first legal move until the deal ends, or *reached* is true of the match."""
    deal = len(match.played)
    while len(match.played) == deal and not reached(match):
        match = match.play(match.legal_moves()[0], by=match.turn)
    return match


def first_match(reached, variant, moves=()):
    """Return the first seed's match in which that play comes to the moment wanted."""
    for seed in range(100):
        match = played_until(started(variant, moves, seed=seed), reached)
        if not match.played:
            return match
    raise AssertionError("no seed comes to that moment")


def may_claim(match):
    view = match.view(PERSON)
    return len(view.hand) > 1 and view.can_claim


def save(folder, match):
    matches.write(folder / f"{GAME}.json", match)
    return GAME


def saved(folder):
    return matches.read(folder / f"{GAME}.json")
