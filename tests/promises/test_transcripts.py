"""Seeded games go as they did in release 1.0.0, which wrote transcripts-1.0.json."""

import json
from pathlib import Path

import pytest
import transcript

RECORDED = json.loads(Path(__file__).with_name("transcripts-1.0.json").read_text("utf-8"))


@pytest.mark.parametrize("table", RECORDED)
def test_the_moves_reason_codes_view_data_and_scores_are_the_same(table):
    assert transcript.digests(table) == RECORDED[table]
