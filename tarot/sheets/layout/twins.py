"""Deals that a file has twice: as scores on one worksheet and running totals on another, say."""

import attrs

from tarot.sheets.rows import Row, Total

_Entries = list[Row | Total]


def merged(earlier: _Entries, later: _Entries) -> _Entries | None:
    """Return two tables as one, or None if they hold different deals."""
    one, other = _rows(earlier), _rows(later)
    if not one or len(one) != len(other):
        return None
    has_scores = [any(row.scores for row in rows) for rows in (one, other)]
    if has_scores[0] == has_scores[1]:
        copies = (
            attrs.evolve(a, line=b.line, worksheet=b.worksheet) == b
            for a, b in zip(one, other, strict=True)
        )
        return earlier if len(one) > 2 and all(copies) else None
    scored, running = (earlier, other) if has_scores[0] else (later, one)
    if not _mostly_follows(_rows(scored), running):
        return None
    twins = iter(running)
    return [
        attrs.evolve(entry, running=next(twins).running) if isinstance(entry, Row) else entry
        for entry in scored
    ]


def _rows(entries: _Entries) -> list[Row]:
    return [entry for entry in entries if isinstance(entry, Row)]


def _mostly_follows(scored: list[Row], running: list[Row]) -> bool:
    alike = 0
    before: dict[str, float] = {}
    for row, twin in zip(scored, running, strict=True):
        steps = {name: total - before.get(name, 0) for name, total in twin.running.items()}
        alike += any(
            all(each.get(name, 0) == figure for name, figure in row.scores.items())
            for each in (steps, twin.running)
        )
        before |= twin.running
    return 2 * alike > len(scored)
