import json
import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarot import FormatError, IllegalMoveError, TarotError, play_all, records, simulation
from tarot.games import french

RULES = french.Rules(multipliers=(1, 2, 4, 5))
TAKEN = play_all(RULES.deal(seed=7), ["pass", "garde", "pass", "pass"])
STATE = simulation.play_out(TAKEN, Random(1))
TEXT = records.to_text(STATE)
JSON = records.to_json(STATE)


@pytest.mark.parametrize(
    "retype",
    [
        pytest.param(str.upper, id="upper case"),
        pytest.param(lambda text: "\ufeff" + text.replace("\n", "\r\n"), id="BOM and CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="CR"),
        pytest.param(lambda text: text.replace("\n", " \n\n\t"), id="blank lines"),
        pytest.param(lambda text: text.replace(" ", "  \xa0").replace(":", " : "), id="spaces"),
        pytest.param(lambda text: text.replace(", ", "\n"), id="a move a line"),
        pytest.param(lambda text: text.replace("\n", " # note\n# more\n"), id="comments"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(lambda text: f"# été\n{text}".encode("cp1252"), id="Windows-1252"),
        pytest.param(str.rstrip, id="no last newline"),
    ],
)
def test_a_record_as_people_type_it_reads_like_a_clean_one(retype):
    assert records.parse(retype(TEXT)).replay() == STATE


@given(st.dictionaries(st.text(st.characters()), st.text(st.characters()), max_size=3))
def test_tags_come_back_whole(tags):
    for write in (records.to_text, records.to_json):
        assert records.parse(write(TAKEN, tags).encode()).tags == tags


def test_a_record_is_a_value():
    record = records.Record.of(STATE, {"club": "Brest"})
    assert pickle.loads(pickle.dumps(record)) == record == records.parse(records.to_text(record))
    assert len({record, records.Record.of(record)}) == 1


@pytest.mark.parametrize("text", [TEXT, JSON], ids=["text", "json"])
def test_a_record_cut_anywhere_is_refused(text):
    for length in range(len(text.rstrip())):
        with pytest.raises(FormatError):
            records.parse(text[:length])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("record 1", "record 2", "line 1: .* version 2, newer"),
        ("french-4", "frensh-4", "line 2: unknown variant"),
        ("french-4", "os:system", "line 2: unknown variant"),
        ("players: 4", "players: 5", "french-5, not of french-4"),
        ("1 2 4 5", "1 2 4", "line 5, options: multipliers needs"),
        ("20 30 40", "[20,30 40]", "line 16: this is not valid JSON"),
        ("option split", "option spilt", "line 22, options: unknown key 'spilt'"),
        ("dealer: 3", "dealer: 3\ndealer: 2", "line 25: 'dealer' is already given, on line 24"),
        ("dealer: 3\n", "", "'dealer: ...' is missing"),
        ("hand 2:", "hand 2: Z9", "line 27: 'z9' is not a card"),
        ("stock:", "hand 4: H2\nstock:", "line 29: french-4 has no hand 4"),
        ("hand 2:", "hand 2: EX", "EX is dealt twice: in hand 2 and in the stock"),
        ("1: garde", "garde", "line 31: cannot read 'garde'"),
        ("1: garde", "1: guard", "line 31, move 2: 'guard' is not a move"),
        ("1: garde", "7: garde", "line 31, move 2: .* from 0 to 3"),
        ("1: garde", "2: garde", "line 31, move 2: seat 2 .* seat 1's turn"),
        ("2: pass", "2: petite", "line 31, move 3: .* higher than garde"),
        ("\nend", "\n0: pass\nend", "move 84: .* the deal is over"),
        ("\nend", "\nend\n0: pass", "more after 'end'"),
    ],
)
def test_an_edited_text_record_names_the_place_and_the_cause(old, new, message):
    with pytest.raises(FormatError, match=message):
        records.parse(TEXT.replace(old, new, 1)).replay()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "version: .* newer"),
        ('"version": 1', '"version": true', "version: expected an integer"),
        ('"version": 1', '"version": 1, "version": 1', "'version' is there twice"),
        ('"version": 1', '"version": ' + "9" * 5000, "too long"),
        ("tarot-record", "tarot-view", "not a record"),
        ('"tags"', '"tag"', "unknown key 'tag'"),
        ('"tags": {}', '"tags": {"a": 1}', "tags: .* text to text"),
        ('"EX"', '"E"', r"deal.stock\[4\]: 'E' is not a card"),
        ('[1, "garde"]', '[1, "garde", 2]', "move 2: expected a seat and a move"),
        ('[1, "garde"]', '[true, "garde"]', "move 2: .* seat number"),
    ],
    ids=range(10),
)
def test_an_edited_json_record_names_the_place_and_the_cause(old, new, message):
    with pytest.raises(FormatError, match=message):
        records.parse(JSON.replace(old, new, 1))


@pytest.mark.parametrize(
    ("old", "new", "option", "value"),
    [
        ("20 30 40", "[20, 40, 60] # was [20, 30, 40]", "handful_values", (20, 40, 60)),
        ("petite garde garde-sans garde-contre", "garde", "contracts", (french.Contract.GARDE,)),
        ("bases: null", "bases: None", "bases", None),
    ],
)
def test_an_option_may_be_typed_loosely(old, new, option, value):
    text = records.to_text(french.Rules().deal(seed=7)).replace(old, new)
    assert getattr(records.parse(text).rules, option) == value


@pytest.mark.parametrize("step", [(9, french.PASS), (0, "pass"), (0, None)])
def test_a_record_that_could_not_be_read_back_cannot_be_made(step):
    with pytest.raises(TarotError):
        records.Record(rules=RULES, deal=STATE.deal, moves=[step])


def test_an_option_left_out_keeps_its_default():
    data = json.loads(records.to_json(french.Rules().deal(seed=1))) | {"options": {}}
    assert records.parse(json.dumps(data)).rules == french.Rules()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[" * 17, "16 levels"),
        (" " * 262_145, "262,144"),
        (" \n", "empty"),
        (b"\0\0\0\0", "not text"),
    ],
    ids=range(4),
)
def test_what_is_past_a_limit_is_refused(content, message):
    with pytest.raises(FormatError, match=message):
        records.parse(content)


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(FormatError, match="too large"):
        records.to_json(STATE, {"note": "x" * 300_000})


@settings(max_examples=300)
@given(st.sampled_from([TEXT, JSON]), st.data())
def test_damage_raises_only_our_errors(text, data):
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('0123456789 \n:,"[]{}#-eETHx\\', max_size=4))
    try:
        record = records.parse(text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :])
        state = record.replay()
    except TarotError:
        return
    assert state.history == record.moves


@pytest.mark.parametrize("name", ["deal.json", "deal.txt"])
def test_a_file_round_trips_and_leaves_nothing_beside_it(tmp_path, name):
    records.write(tmp_path / name, STATE)
    assert records.read(tmp_path / name).replay() == STATE
    assert (tmp_path / name).read_text() == (JSON if name.endswith("json") else TEXT)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_errors_name_the_file(tmp_path):
    path = tmp_path / "deal.txt"
    with pytest.raises(FormatError, match=r"deal\.txt: No such file"):
        records.read(path)
    path.write_text(TEXT.replace("2: pass", "2: petite"))
    with pytest.raises(FormatError, match=r"deal\.txt: line 31, move 3") as caught:
        records.read(path).replay()
    assert isinstance(caught.value.__cause__, IllegalMoveError)
    assert caught.value.__cause__.reason == "bid-too-low"


def test_an_option_left_out_does_not_take_the_value_of_the_callers_rules():
    data = json.loads(records.to_json(french.Rules().deal(seed=1))) | {"options": {}}
    assert records.parse(json.dumps(data), variant=RULES).rules == french.Rules()
