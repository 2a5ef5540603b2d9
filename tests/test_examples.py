import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import tarot
from tarot import records

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
LIBRARY = str(Path(tarot.__file__).resolve().parents[1])
ENVIRONMENT = os.environ | {"PYTHONPATH": LIBRARY, "PYTHONIOENCODING": "utf-8"}


def run(folder, *arguments):
    """Return the lines that Python prints, run in *folder* with the build under test."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=ENVIRONMENT,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_a_deal_is_played_to_its_score_through_views(tmp_path):
    opening, *tricks, ending = run(tmp_path, EXAMPLES / "play_through_views.py")
    taker = re.fullmatch(r"Seat (\d) took a garde and called [SHDC]K\.", opening)[1]
    cards = [re.fullmatch(r"Trick \d+: (.+), won by seat \d", line)[1] for line in tricks]
    assert len(tricks) == 15
    assert len(tarot.parse_cards(" ".join(cards))) == 75
    scores = [int(word) for word in ending.split()[1:]]
    assert (len(scores), sum(scores)) == (5, 0)
    assert abs(scores[int(taker)]) == max(map(abs, scores)) > 0


def test_real_cards_are_scored_saved_and_replayed(tmp_path):
    assert run(tmp_path, EXAMPLES / "enter_real_cards.py") == [
        "garde failed: (52, -156, 52, 52)",
        "deal.txt replays to (52, -156, 52, 52)",
    ]
    saved = records.read(tmp_path / "deal.txt")
    assert saved.tags == {"source": "TAROTmag 16"}
    assert saved.replay() == records.read(EXAMPLES / "records" / "tarotmag-16.txt").replay()


def test_a_tally_is_scored_item_by_item(tmp_path):
    assert run(tmp_path, EXAMPLES / "score_a_tally.py") == [
        "Made by 8, needing 41",
        "contract       +50",
        "margin         +16",
        "petit-au-bout  +20",
        "handful        +20",
        "value         +106",
        "Scores: 318 -106 -106 -106",
    ]


@pytest.mark.parametrize(
    ("number", "taker", "count", "value"),
    [
        (16, 1, "40 of the 91 card points, and needed 41 with 2 oudlers", -52),
        (17, 1, "42 of the 91 card points, and needed 51 with 1 oudler", -34),
        (18, 0, "43 of the 91 card points, and needed 41 with 2 oudlers", 54),
    ],
)
def test_a_magazine_deal_replays_to_its_printed_score(tmp_path, number, taker, count, value):
    lines = run(tmp_path, "-m", "tarot", "replay", EXAMPLES / "records" / f"tarotmag-{number}.txt")
    assert f"Seat {taker} took {count}." in lines
    scores = [f"seat {seat} {3 * value if seat == taker else -value:+}" for seat in range(4)]
    assert lines[-1] == f"Scores: {', '.join(scores)}"


def test_a_game_in_its_own_package_joins_the_registry_and_obeys_the_laws(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=EXAMPLES / "high-trump", capture_output=True, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    program = (
        "import site; site.addsitedir('site');"
        "from tarot import testing, variants;"
        "testing.check_variant(variants.get('high-trump'));"
        "print(variants.names()[-1])"
    )
    assert run(tmp_path, "-c", program) == ["high-trump"]


def test_a_season_is_checked_and_summed_across_spellings(tmp_path):
    (tmp_path / "1.csv").write_text("Zoé,Bo,Cy\n100,-50,-50\n-30,60,-30\n", "utf-8")
    (tmp_path / "2.csv").write_text("ZOE,Bo,Di,Cy\n-40,120,-40,-40\n-30,-30,90,-20\n", "utf-8")
    lines = run(tmp_path, EXAMPLES / "check_season.py", "1.csv", "2.csv", "3.csv")
    assert "Deal 2, line 3 [not-zero-sum]" in lines
    assert lines[-5].startswith("Left out: 3.csv")
    ranking = [" ".join(line.split()) for line in lines[-4:]]
    assert ranking == ["1. Bo +100", "2. Di +50", "3. Zoé +0", "4. Cy -150"]


def test_an_example_does_not_replace_a_file(tmp_path):
    (tmp_path / "deal.txt").write_text("mine")
    with pytest.raises(AssertionError, match="replace it"):
        run(tmp_path, EXAMPLES / "enter_real_cards.py")
    assert (tmp_path / "deal.txt").read_text() == "mine"
