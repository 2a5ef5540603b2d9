"""What a server's calls cost in a short and in a long match, and how often claims are offered."""

import time
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from tarot import Card, bots, matches, variants
from tarot.tricks import TrickRules

DEALS = 200


def cost(work: Callable[[], object], times: int = 20) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - start) / times


def calls(deals: int) -> None:
    rng = Random(1)
    match: Any = matches.Match.start(
        variants.get("french-4"), ["A", "B", "C", "D"], deals=9999, seed=1
    )
    while match.deals_played < deals or len(match.state.tricks) < 9:
        match = match.play(rng.choice(match.legal_moves()), by=match.turn)
    seen, text = len(match.events("A")), matches.to_json(match)
    loaded = matches.from_json(text)
    costs = {
        "play": cost(lambda: match.play(match.legal_moves()[0], by=match.turn), 1000),
        "the last 5 events": cost(lambda: match.events("A", since=seen - 5)),
        "the same, first after reading": cost(lambda: loaded.events("A", since=seen - 5), 1),
        "view_data": cost(lambda: match.view_data(match.turn)),
        "replace": cost(lambda: match.replace("A", "E")),
        "end": cost(match.end),
        "to_json": cost(lambda: matches.to_json(match), 2),
        "from_json": cost(lambda: matches.from_json(text), 1),
    }
    print(f"After {deals:,} deals, in ms:", {key: round(ms, 3) for key, ms in costs.items()})


def claims(rules: Any, bot: Any) -> None:
    """Count the deals in which one seat takes the last three tricks, and could claim them."""
    rng, found, asking, claiming = Random(1), Counter[str](), [0.0], [0.0]
    for _ in range(DEALS):
        state, offers = rules.deal(rng=rng), []
        while state.turn is not None:
            view = state.view(state.turn)
            if type(state.legal_moves()[0]) is Card:
                asking.append(cost(lambda view=view: view.can_claim, 1))  # type: ignore[misc]
                if view.can_claim:
                    offers.append(len(view.hand))
                    claiming.append(cost(state.claim, 1))
            state = state.play(bot(view, rng))
        if state.tricks and not any(state.hands):
            swept = len({trick.winner for trick in state.tricks[-3:]}) == 1
            found.update(played=1, swept=swept, claimed=swept and max(offers, default=0) >= 3)
    times = (f"{sum(ms) / len(ms):.2f} ms, at most {max(ms):.1f}" for ms in (asking, claiming))
    print(rules.name, dict(found), "can_claim {}; claim {}".format(*times), flush=True)


def main() -> None:
    for deals in (1, 40, 400):
        calls(deals)
    for rules in map(variants.get, variants.names()):
        if isinstance(rules, TrickRules):
            claims(rules, bots.get("heuristic" if "french" in rules.name else "random"))


if __name__ == "__main__":
    main()
