"""Fit the French heuristic's weights by self-play: ``tune_french.py PLAYERS ROUNDS FILE``.

It starts from the weights in FILE and writes them back. Use the compiled build. Each round fits the
hand evaluation by least squares, then improves each side's play against the other by SPSA: all its
weights are nudged at once, one way and the opposite, on the same deals.

A petite needs so little strength that at most about 19% of deals are passed out, and a garde a hand
that should show a profit. A garde sans or contre starts where it gains most on the contract below.
"""

import random
import sys
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from tarot import COMPILED, PACK, CardSet
from tarot.bots.french.core import bidding
from tarot.bots.french.core.table import Table
from tarot.bots.french.core.world import Place, World
from tarot.bots.french.heuristic import Weights
from tarot.games import french
from tarot.games.french import scoring
from tarot.tricks.core.masks import masks_of

# How far each weight is nudged.
STEPS = {
    "taker_lacks_trump": 0.05,
    "other_lacks_trump": 0.04,
    "lacks_suit_card": 0.03,
    "taker_made_void": 0.1,
    "friend_helps": 0.15,
    "each_card_to_come": 0.3,
    "the_lead": 0.5,
    "the_petit": 1.5,
    "trump": 0.7,
    "high_trump": 0.8,
    "master_trump": 1,
    "trump_early": 0.8,
    "petit_gets_home": 0.15,
    "petit_guards": 0.03,
    "petit_au_bout": 3,
    "excuse": 0.8,
    "excuse_early": 0.8,
    "excuse_for_trump": 0.6,
    "master": 0.15,
    "master_ruffed": 0.25,
    "master_trick": 0.6,
    "master_at_the_end": 0.8,
    "honour": 0.15,
    "honour_guarded": 0.15,
    "rank": 0.25,
    "length": 0.12,
    "guard": 0.4,
    "last_of_suit": 0.4,
    "lead_trump": 1,
    "draw_trumps": 0.3,
    "hunt_petit": 1,
    "hunt_from_the_top": 1.2,
    "hunt_when_long": 0.6,
    "draw_for_masters": 0.4,
    "draw_the_last": 2,
    "bare_own_petit": 1,
    "draw_from_friends": 1,
    "partner_leads_trump": 1,
    "lead_high_trump": 1,
    "lead_length": 0.15,
    "lead_opened": 0.5,
    "force_a_ruff": 0.8,
    "friend_ruffs": 0.8,
    "lead_under_king": 0.5,
    "lead_under_queen": 0.5,
    "open_to_the_taker": 0.5,
    "force_the_last": 0.7,
    "lead_called": 0.7,
    "lead_an_honour": 0.3,
    "bury_points": 0.2,
    "bury_under_king": 0.25,
    "shorten": 0.2,
    "empty_a_suit": 0.8,
    "bare_a_king": 0.8,
    "leave_king_suit": 0.7,
    "leave_called_suit": 1,
}
ATTACK_ONLY = [*list(STEPS)[-7:], "partner_leads_trump"]  # The last seven are the discard's.
DEALS, NUDGES, DEALS_A_NUDGE, RATE = 20_000, 1500, 40, 0.005
# A petite is bid so that this share of deals is passed out, and with any hand above that strength.
PASSED_OUT, BOLDEST_PASS = 0.19, -10.0

Layout = list[int]


class Tuner:
    def __init__(self, players: int, data: dict[str, Any], rng: random.Random) -> None:
        self.rules, self.data, self.rng = french.Rules(players=players), data, rng

    def deal(self) -> Layout:
        cards, size = self.rng.sample(range(len(PACK)), len(PACK)), self.rules.hand_size
        return [sum(1 << card for card in cards[n : n + size]) for n in range(0, len(cards), size)]

    def values(
        self, data: dict[str, Any], deals: list[Layout], contract: french.Contract
    ) -> list[int]:
        """Return each deal's value before the multiplier, with seat 0 as the taker."""
        rules, weights = self.rules, Weights.read(data)
        table = Table(rules.players, rules.hand_size, rules.last_excuse)
        table.lead_ban = rules.has_call
        places = [Place(0, 0, 0.0, 0.0) for _ in range(rules.players + 1)]
        world = World(table, places, 0, weights.styles, weights.hand, 1)
        wanted, counted = contract.takes_dog * rules.dog_size, contract.value != "garde-contre"
        values = []
        for layout in deals:
            world.set(layout, [])
            count = world.after_bid(0, layout[0] % 97 % rules.players, 0, wanted, 0, counted)
            made, margin = scoring.result(count[0] / 2, count[1])
            values.append((25 + margin) * (1 if made else -1) + 10 * count[2])
        return values

    def fit_hands(self) -> list[Layout]:
        """Fit the evaluation and the bids, and return the deals that seat 0 would take."""
        deals = [self.deal() for _ in range(DEALS)]
        units = np.eye(len(bidding.FEATURES)).tolist()
        hands = [masks_of(CardSet.from_bits(layout[0])) for layout in deals]
        features = np.array([[bidding.strength(*hand, unit) for unit in units] for hand in hands])
        garde = np.array(self.values(self.data, deals, french.Contract.GARDE))
        strengths = features @ np.linalg.lstsq(features, garde)[0]
        # Fit again on the hands that anyone would think of bidding.
        good = strengths > np.median(strengths)
        fitted = np.linalg.lstsq(features[good], garde[good])[0]
        strengths = features @ fitted
        self.data["hand"] = dict(zip(bidding.FEATURES, fitted.tolist(), strict=True))

        dealt = (map(CardSet.from_bits, layout[: self.rules.players]) for layout in deals)
        weights = fitted.tolist()
        tops = [max(bidding.strength(*masks_of(hand), weights) for hand in each) for each in dealt]
        petite = float(np.quantile(tops, PASSED_OUT))
        bids = {"petite": min(petite, BOLDEST_PASS), "pousse": 1.0, "garde": 2.0}
        best = np.argsort(strengths)[-DEALS // 25 :]
        below = 2 * garde[best]
        for contract, times in ((french.Contract.GARDE_SANS, 4), (french.Contract.GARDE_CONTRE, 6)):
            values = times * np.array(self.values(self.data, [deals[n] for n in best], contract))
            # The strength from which this contract gains the most over the one below.
            gains = np.cumsum((values - below)[::-1])[::-1]
            start = float(strengths[best][gains.argmax()]) if gains.max() > 0 else 999.0
            bids[contract.value], below = max(start, *bids.values()), values
        self.data["bids"] = bids
        taken = strengths >= bids["petite"]
        print(f"made {np.mean(garde[taken] > 0):.0%}, mean {garde[taken].mean():+.1f}", bids)
        return [layout for layout, takes in zip(deals, taken, strict=True) if takes]

    def matters(self, name: str, side: str) -> bool:
        needs_a_call = "called" in name or "partner" in name
        return (side == "attack" or name not in ATTACK_ONLY) and (
            self.rules.has_call or not needs_a_call
        )

    def improve(self, side: str, deals: list[Layout]) -> None:
        weights, sign = self.data[side], 1 if side == "attack" else -1
        steps = {name: step for name, step in STEPS.items() if self.matters(name, side)}
        for _ in range(NUDGES):
            batch = self.rng.sample(deals, DEALS_A_NUDGE)
            nudge = {name: step * self.rng.choice((-1, 1)) for name, step in steps.items()}
            totals = []
            for way in (1, -1):
                nudged = weights | {name: weights[name] + way * nudge[name] for name in nudge}
                totals.append(
                    sum(self.values(self.data | {side: nudged}, batch, french.Contract.GARDE))
                )
            slope = sign * (totals[0] - totals[1]) / DEALS_A_NUDGE
            for name in nudge:
                weights[name] += RATE * slope * nudge[name]


def save(path: Path, tables: dict[str, Any]) -> None:
    lines = [
        "# Fitted by self-play, with benchmarks/tune_french.py. A table for each number of players."
    ]
    for players, parts in tables.items():
        for part, weights in parts.items():
            lines += ["", f"[{players}.{part}]", *(f"{k} = {v:.3f}" for k, v in weights.items())]
    path.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    if not COMPILED:
        sys.exit("tuning takes hours on the pure build: install the compiled one")
    players, rounds, path = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
    tables = tomllib.loads(path.read_text())
    tuner = Tuner(int(players), tables[players], random.Random(f"tuning {tables[players]}"))
    for _ in range(rounds):
        taken = tuner.fit_hands()
        for side in ("attack", "defence"):
            tuner.improve(side, taken)
    tuner.fit_hands()
    save(path, tomllib.loads(path.read_text()) | {players: tuner.data})
