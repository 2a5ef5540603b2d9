"""Whatever a parser is given, only a TarotError comes out, with no hang and no runaway memory.

What it does accept must be fit to use. ``nox -s fuzz`` runs these for longer, and unseeded.
"""

import contextlib
import functools
import io
import json
import os
import random
import signal
import sys
import tempfile
import warnings
import zipfile
from importlib import resources
from pathlib import Path

import effort
import mangling
import numpy as np
import pytest
import registry
from hypothesis import given, note, settings
from hypothesis import strategies as st

from tarot import (
    PACK,
    Card,
    CardSet,
    TarotError,
    bots,
    matches,
    names,
    parse_cards,
    records,
    sheets,
    spreads,
    variants,
)
from tarot.arena import program
from tarot.games import french
from tarot.sheets.reader import MOST_LISTED

resource = pytest.importorskip("resource", reason="the guards need POSIX")

EXAMPLES = int(os.environ.get("TAROT_FUZZ_EXAMPLES", effort.size(6, 100)))
SHEETS = sorted(Path(__file__).parents[1].glob("sheets/data/*.*"))
SPREADS = resources.files("tarot.spreads") / "data"
# Far beyond any honest input here, so that only a runaway trips them.
MOST_SECONDS, MOST_MEGABYTES = 30, 500

rngs = st.integers(0, 2**64).map(random.Random)


def fuzzed(test):
    return settings(max_examples=EXAMPLES)(given(rng=rngs)(test))


def peak_megabytes():
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


@contextlib.contextmanager
def guarded(given):
    note(repr(given)[:3000])
    before, message = peak_megabytes(), "accepted"
    old = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("the parser hangs"))
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        yield given
    except TarotError as error:
        message = str(error)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, old)
    # A sheet's error has a line for each unreadable cell.
    assert 0 < max(map(len, message.split("\n"))) < 2000
    assert message.count("\n") <= MOST_LISTED
    assert peak_megabytes() - before < MOST_MEGABYTES


@functools.cache
def moments(name):
    """Return matches at every move of two deals. The first moves listed keep the bids low."""
    rules, rng = variants.get(name), random.Random(name)
    found = [matches.Match.start(rules, list("ABCDEFGH"[: rules.players]), deals=2, seed=1)]
    while moves := found[-1].legal_moves():
        found.append(found[-1].play(rng.choice(moves[:3]), by=found[-1].turn))
    return found


def some_state(name, rng):
    every = moments(name)
    match = rng.choice(rng.choice([every, every[:20], every[-1:]]))
    return match.state or rng.choice(match.played).state


@pytest.mark.parametrize("parse", [Card.parse, CardSet.parse, parse_cards])
@settings(max_examples=EXAMPLES)
@given(rng=rngs, noise=st.text())
def test_cards(parse, rng, noise):
    codes = " ".join(map(str, rng.sample(list(PACK), rng.choice([1, 5]))))
    for text in (noise, mangling.text(codes, rng)):
        with guarded(text):
            parse(text)


@pytest.mark.parametrize("naming", names.NAMINGS, ids=lambda naming: naming.key)
@settings(max_examples=EXAMPLES)
@given(rng=rngs, noise=st.text())
def test_names(naming, rng, noise):
    name = rng.choice(names.NAMINGS).name(rng.choice(list(PACK)))
    for text in (noise, mangling.text(name, rng)):
        with guarded(text):
            assert naming.parse(text, among=rng.choice([None, CardSet.parse("T5 C5")])) in PACK
        with guarded(text):
            assert naming.parse_drawn(text)[0] in PACK


@pytest.mark.parametrize("name", registry.NAMES)
@settings(max_examples=EXAMPLES)
@given(rng=rngs, noise=st.text())
def test_moves(name, rng, noise):
    state = some_state(name, rng)
    move = str(rng.choice(state.rules.all_moves()))
    for text in (noise, move, mangling.text(move, rng)):
        with guarded(text):
            state.play(state.rules.parse_move(text))


@pytest.mark.parametrize("name", ["french-3", "french-4", "french-5"])
@fuzzed
def test_endings(name, rng):
    state = rng.choice([each.state for each in moments(name)[:-1] if each.state.trick])
    with guarded(mangling.text(str(french.Ending.of(state)), rng)) as text:
        ending = french.Ending.parse(text)
        assert french.Ending.parse(str(ending)) == ending
        french.rollouts(ending, 3, rng)
        while ending.turn is not None:
            ending = ending.play(ending.legal_moves()[0])
        assert sum(ending.scores) == 0


@pytest.mark.parametrize("write", [records.to_text, records.to_json])
@fuzzed
def test_files_of_records(write, rng):
    parts = [write(some_state("french-4", rng)) for _ in range(3)]
    text = "".join(parts) if write is records.to_text else f"[{','.join(parts)}]"
    with guarded(mangling.file(text, rng)) as content:
        for record in records.parse_all(content):
            record.replay()


@pytest.mark.parametrize("write", [records.to_text, records.to_json])
@pytest.mark.parametrize("name", registry.NAMES)
@fuzzed
def test_records(name, write, rng):
    with guarded(mangling.file(write(some_state(name, rng), {"place": "Lyon"}), rng)) as content:
        record = records.parse(content)
        assert records.parse(write(record)) == record
        state = record.replay()
        assert state.narrate()


@pytest.mark.parametrize("name", registry.NAMES)
@fuzzed
def test_views(name, rng):
    state = some_state(name, rng)
    view = state.view(rng.choice([None, state.turn, 0]))
    with guarded(mangling.data(view.to_data(), rng)) as data:
        view = state.rules.view_from_data(data)
        assert json.dumps(view.to_data())
        assert view.describe()
        assert view.sample(rng).view(view.seat) == view


@pytest.mark.parametrize("name", registry.NAMES)
@fuzzed
def test_matches(name, rng):
    with guarded(mangling.file(matches.to_json(rng.choice(moments(name))), rng)) as content:
        match = matches.from_json(content)
        assert len(match.standings) == len(match.players)


@pytest.mark.parametrize("form", ["toml", "json"])
@fuzzed
def test_spreads(form, rng):
    name = rng.choice(spreads.names())
    toml = (SPREADS / "spreads" / f"{name}.toml").read_text("utf-8")
    good = toml if form == "toml" else spreads.get(name).to_json()
    with guarded(mangling.file(good, rng)) as content:
        assert spreads.to_svg(spreads.draw(spreads.Spread.parse(content), seed=1))


@pytest.mark.parametrize("form", ["toml", "json"])
@fuzzed
def test_keywords(form, rng):
    toml = (SPREADS / "keywords" / "en.toml").read_text("utf-8")
    good = toml if form == "toml" else json.dumps(spreads.Keywords.builtin().to_data())
    with guarded(mangling.file(good, rng)) as content:
        assert spreads.draw("three-card", seed=1, keywords=spreads.Keywords.parse(content))


@pytest.mark.parametrize("form", ["table", "list"])
@fuzzed
def test_meanings(form, rng):
    sides = {"upright": {"love": "Warm.", "yes_no": "yes", "keywords": ["joy"]}, "reversed": "Dim."}
    listed = {"cards": [{"name": name, "meaning_up": "Up.", **sides} for name in ("Sun", "Moon")]}
    good = json.dumps({"sun": sides, "cups-2": sides} if form == "table" else listed, indent=1)
    with guarded(mangling.file(good, rng)) as content:
        reading = spreads.enter(1, ["sun"], meanings=spreads.Meanings.parse(content))
        assert spreads.Reading.from_json(reading.to_json()) == reading
        assert spreads.to_svg(reading, meanings=True)


@fuzzed
def test_journals(rng):
    good = (Path(__file__).parents[1] / "promises/release-2.0/journal.jsonl").read_text("utf-8")
    lines = good.encode().splitlines()
    victim = rng.randrange(len(lines))
    lines[victim] = mangling.file(lines[victim].decode(), rng)
    with guarded(b"\n".join(lines)) as content, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "journal.jsonl")
        path.write_bytes(content)
        with warnings.catch_warnings(action="ignore"):
            assert spreads.Journal(path).counts().readings <= 2 * len(lines)


@fuzzed
def test_readings(rng):
    good = spreads.draw(
        rng.choice(spreads.names()),
        seed=1,
        reversals=True,
        naming=rng.choice(names.NAMINGS),
        question="Now?",
    )
    with guarded(mangling.file(good.to_json(), rng)) as content:
        reading = spreads.Reading.from_json(content)
        assert spreads.Reading.from_json(reading.to_json()) == reading
        assert spreads.to_svg(reading)


@pytest.mark.parametrize(
    "path", [path for path in SHEETS if path.stem != "expected"], ids=lambda path: path.stem
)
@fuzzed
def test_sheets(path, rng):
    good = path.read_bytes()
    if path.suffix == ".xlsx":
        damaged = mangling.workbook(good, rng)
    else:
        damaged = mangling.file(good.decode("cp1252" if "1252" in path.name else "utf-8"), rng)
    with guarded(damaged) as content:
        report = sheets.check(io.BytesIO(content))
        assert json.dumps(report.to_data())
        assert sheets.to_table(report)
        assert report.describe(language="fr")


SEATS = [{"id": n, "name": name} for n, name in enumerate(["Ada", "Bo", "Cy"], 1)]
DEAL = {"contract": "garde", "takerId": 1, "points": 49, "oudlers": 2, "scores": [132, -66, -66]}
NAMED = {"Ada": 132, "Bo": -66, "Cy": -66}
EXPORTS = {
    "app": json.loads(SHEETS[0].with_name("app-export.json").read_bytes()),
    "ids": {
        "players": SEATS,
        "date": "2027-01-05",
        "rounds": [DEAL, DEAL | {"petit": {"side": "attack"}}],
    },
    "evenings": [{"players": [*NAMED], "deals": [{"scores": NAMED}] * 2, "totals": NAMED}] * 2,
    "seats": [
        {
            "players": [
                {"name": k, "score": v, "role": "taker" if v > 0 else "defender"}
                for k, v in NAMED.items()
            ],
            "contract": "garde",
        }
    ]
    * 2,
    "members": {"players": [{"name": k, "scores": [v, -v], "total": 0} for k, v in NAMED.items()]},
    "columns": {name: [score, -score] for name, score in NAMED.items()},
    "split": {"columns": [*NAMED], "data": [[*NAMED.values()]] * 2},
}


@pytest.mark.parametrize("shape", EXPORTS)
@fuzzed
def test_json_sheets(shape, rng):
    with guarded(json.dumps(mangling.data(EXPORTS[shape], rng))) as text:
        report = sheets.check(io.StringIO(text))
        assert json.dumps(report.to_data(language="fr"))
        assert sheets.to_table(report)


@pytest.mark.parametrize("form", ["toml", "json"])
@fuzzed
def test_languages(form, rng):
    toml = (Path(__file__).parents[2] / "examples" / "dutch.toml").read_text("utf-8")
    good = toml if form == "toml" else spreads.Language.parse(toml).to_json()
    with guarded(mangling.file(good, rng)) as content:
        reading = spreads.draw("three-card", seed=1, language=spreads.Language.parse(content))
        assert spreads.Reading.from_json(reading.to_json()) == reading
        assert spreads.to_svg(reading)


@pytest.mark.parametrize("name", ["french-5", "koenigrufen", "tarto-2"])
@fuzzed
def test_answers_of_programs(name, rng):
    state = some_state(name, rng)
    good = json.dumps({"id": 1, "move": str(rng.choice(state.rules.all_moves()))})
    with guarded(mangling.file(good, rng)) as line:
        line = line if isinstance(line, bytes) else line.encode(errors="surrogatepass")
        state.play(program._read(line, 1, state.view(state.turn)))


@functools.cache
def trained(name):
    return (resources.files("tarot.bots.learning") / "data" / f"{name}.npz").read_bytes()


def unpacked(content):
    with np.load(io.BytesIO(content)) as arrays:
        return json.loads(arrays["header"].tobytes()), arrays["weights"]


def packed(header, weights):
    text = np.frombuffer(json.dumps(header).encode(), np.uint8)
    np.savez(file := io.BytesIO(), header=text, weights=weights)
    return file.getvalue()


def damaged_weights(good, rng):
    header, weights = unpacked(good)
    match rng.randrange(5):
        case 0:
            at = rng.choice([rng.randrange(400), len(good) - rng.randrange(1, 200)])
            return good[:at] + rng.randbytes(2) + rng.choice([good[at + 2 :], b""])
        case 1:
            odd = (weights[:-1], weights[None], weights.astype(int), weights * 0, weights + 60000)
            weights = rng.choice([*odd, np.full_like(weights, np.nan), np.array([None])])
        case _:
            header = mangling.data(header, rng)
    return packed(header, weights)


@pytest.mark.parametrize("name", ["french-4", "taroky"])
@fuzzed
def test_weights(name, rng):
    state = rng.choice(moments(name)[:40]).state
    view = state.view(state.turn)
    with guarded(damaged_weights(trained(name), rng)) as content:
        assert bots.Learned(weights=content)(view, rng) in view.legal_moves()
        assert bots.Expert(weights=content, samples=2).rank(view, rng)[0][0] in view.legal_moves()


def test_a_stake_too_large_to_work_out_does_not_overflow():
    header, weights = unpacked(trained("french-4"))
    content = packed(header | {"stakes": [1e6] * len(header["stakes"])}, weights)
    view = variants.get("french-4").deal(seed=7).view(0)
    ranked = bots.Expert(weights=content, samples=2).rank(view, random.Random(1))
    assert all(np.isfinite(value) for _, value in ranked)


def test_weights_that_claim_to_be_huge_are_refused_unread(tmp_path):
    path = tmp_path / "huge.npz"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("weights.npy", bytes(5 * 2**20))
    with pytest.raises(TarotError, match="too large"):
        bots.load(path)
    with zipfile.ZipFile(path, "w") as archive, archive.open("header.npy", "w") as member:
        claim = {"descr": "|u1", "fortran_order": False, "shape": (2**50,)}
        np.lib.format.write_array_header_1_0(member, claim)
    with pytest.raises(TarotError, match="not a file of weights"):
        bots.load(path)
