"""A match as a whole: how far it has got, its scoresheet, and its line among the saved games."""

from typing import Any

from offer import MOST_DEALS, GameMatch, level_title
from saves import level_of
from wording import _, spoken


def progress(match: GameMatch, deal: int) -> str:
    """Say which deal this is. A void one has the number of the next."""
    number = 1 + sum(not each.state.void for each in match.played[:deal])
    if _is_race(match):
        return _("Deal {number}, playing to {target}", number=number, target=match.target)
    return _("Deal {number} of {deals}", number=number, deals=match.deals)


def _is_race(match: GameMatch) -> bool:
    return match.target is not None and match.deals > MOST_DEALS


def sheet(match: GameMatch) -> dict[str, Any]:
    """Return the scoresheet, with a column for each player, or for each pair of fixed partners."""
    person, teams = match.players[0], match.teams
    names = [" & ".join(team) for team in teams]
    ours = next(name for name, team in zip(names, teams, strict=True) if person in team)

    def row(scores: dict[str, int]) -> list[int]:
        return [scores[team[0]] for team in teams]

    played = [(deal, each) for deal, each in enumerate(match.played) if not each.state.void]
    return {
        "columns": names,
        "rows": [{"deal": deal, "scores": row(each.scores)} for deal, each in played],
        "settlement": row(match.settlement) if any(match.settlement.values()) else None,
        "totals": row(match.totals),
        "standings": [
            {"rank": line.rank, "name": line.name, "score": line.score, "own": line.name == ours}
            for line in match.team_standings
        ],
        "notes": match.notes(language=spoken()),
        "verdict": _verdict(match) if match.over else None,
    }


def _verdict(match: GameMatch) -> str:
    first = [line.name for line in match.team_standings if line.rank == 1]
    if len(first) > 1:
        return _("A tie: {players}", players=", ".join(first))
    if match.players[0] in match.winners:
        return _("You win!")
    return _("Victory for {player}", player=first[0])


def summary(game: str, match: GameMatch) -> dict[str, Any]:
    """Return a saved game's line in the list."""
    state = _verdict(match) if match.over else progress(match, len(match.played))
    return {
        "title": match.view(None).rules.title(language=spoken()),
        "progress": f"{state} · {level_title(level_of(game))}",
        "score": match.totals[match.players[0]],
    }


def results(match: GameMatch) -> list[str]:
    """Say how each deal ended."""
    views = [each.view(match.players[0]) for each in match.played]
    workings = [view.working(language=spoken(), players=match.players) for view in views]
    return [working.result for working in workings if working is not None]
