"""Scores printed by the federation and by other authorities. Each row of the data names its own."""

import json
from pathlib import Path

import pytest

from tarot.games import french

ROWS = json.loads((Path(__file__).parent / "data" / "published-scores.json").read_text("utf-8"))
SIDES = {"taker": french.Side.ATTACK, "defence": french.Side.DEFENCE, None: None}


@pytest.mark.parametrize("row", ROWS, ids=[row["source"] for row in ROWS])
def test_a_published_score_is_reproduced(row):
    tally = french.Tally(
        contract=french.Contract[row["contract"].upper()],
        taker=0,
        partner=1 if row["partner"] else None,
        points=row["points"],
        oudlers=row["oudlers"],
        petit_au_bout=SIDES[row["petit_au_bout"]],
        handfuls=tuple(french.Handful[size.upper()] for size in row["handfuls"]),
        slam=french.Side.ATTACK if row["slam"] in ("made", "announced_made") else None,
        slam_announced=row["slam"] == "announced_made",
    )
    score = french.score(tally, french.Rules(players=row["players"]))

    attack = [row["taker"], row["value"]] if row["partner"] else [row["taker"]]
    assert score.value == row["value"]
    assert score.scores == (*attack, *[-row["value"]] * (row["players"] - len(attack)))
