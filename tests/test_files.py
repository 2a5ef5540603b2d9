"""Every writer respects a protected file, and every reader of streams reads to the end."""

import gzip
import io
import pickle
import re
import shutil
from pathlib import Path

import pytest

from tarot import FileError, FormatError, matches, messages, records, sheets, spreads, variants

STATE = variants.get("french-3").deal(seed=7)
MATCH = matches.Match.start(STATE.rules, ["Ada", "Bo", "Cy"], deals=1, seed=7)
WRITERS = {
    "record": lambda path: records.write(path, STATE),
    "records": lambda path: records.write_all(path, [STATE]),
    "match": lambda path: matches.write(path, MATCH),
    "sheet": lambda path: sheets.write(path, MATCH),
    "reading": lambda path: spreads.draw("one-card", seed=1).write(path),
}
SHEET = "Ada,Bo,Cy\n" + "100,-50,-50\n" * 30


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_write_protected_file_is_left_alone(write, tmp_path):
    (path := tmp_path / "old.txt").write_text("keep")
    path.chmod(0o444)
    with pytest.raises(FileError, match=r"old\.txt.*write-protected"):
        write(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("keep", [path])


@pytest.mark.parametrize("length", [249, 255])
@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_the_longest_names_are_written(write, length, tmp_path):
    write(path := tmp_path / ".txt".rjust(length, "x"))
    assert (path.stat().st_size > 0, list(tmp_path.iterdir())) == (True, [path])


class Trickle(io.RawIOBase):
    """An unbuffered pipe: each read gives what has come so far, and then gives *end*."""

    def __init__(self, text, end=b""):
        self.lines, self.end = iter(text.encode().splitlines(keepends=True)), end

    def read(self, size):
        return next(self.lines, self.end)


def test_a_stream_is_read_to_its_end():
    assert sheets.check(Trickle(SHEET), running=False).totals["Ada"] == 3000


@pytest.mark.parametrize(
    ("end", "cause"), [(None, "does not block"), (b"x" * 2**20, "too large")], ids=range(2)
)
def test_a_stream_with_no_end_is_refused(end, cause):
    with pytest.raises(FormatError, match=cause):
        sheets.check(Trickle(SHEET, end))


@pytest.mark.parametrize("mode", ["rb", "rt"])
def test_a_compressed_stream_is_read_whole_or_refused(mode):
    packed = gzip.compress(SHEET.encode())
    with gzip.open(io.BytesIO(packed), mode) as file:
        assert sheets.check(file, running=False).totals["Ada"] == 3000
    with gzip.open(io.BytesIO(packed[:-12]), mode) as file, pytest.raises(FormatError):
        sheets.check(file)


@pytest.mark.parametrize(
    ("content", "french"),
    [
        (None, "fichier ou dossier introuvable"),
        (b" " * 300_000, "262.144 octets"),
        (b"\n", "vide"),
        (b'{"format": ', "ligne 1, colonne 12: le JSON s'arrête"),
        (b'{"format": "tarot-record", "version": "1"}', "un entier"),
        (b'{"format": "tarot-record", "version": 9}', "mettez tarot-rules à jour"),
        (b"\x81", "enregistrez-le en UTF-8"),
    ],
    ids=range(7),
)
def test_errors_about_files_speak_french(content, french, tmp_path):
    if content is not None:
        (tmp_path / "donne").write_bytes(content)
    with pytest.raises(FormatError) as caught:
        records.read(tmp_path / "donne")
    assert re.search(french, pickle.loads(pickle.dumps(caught.value)).explain("fr"))


@pytest.mark.parametrize("padding", [1, 2, 301])
@pytest.mark.parametrize("read", [records.parse, lambda content: list(records.parse_all(content))])
def test_a_nul_byte_is_not_taken_for_utf_16(read, padding):
    text = records.to_text(STATE).replace("dealer", "\0" * padding + "dealer")
    with pytest.raises(FormatError, match="holds a NUL byte"):
        read(text.encode())


def test_stray_files_among_the_translations_are_no_languages(tmp_path, monkeypatch):
    locale = Path(shutil.copytree(messages.LOCALE, tmp_path / "locale"))
    (locale / ".DS_Store").touch()
    (locale / "__pycache__").mkdir()
    (locale / "de" / "LC_MESSAGES").mkdir(parents=True)
    shutil.copytree(locale / "fr", locale / "fr copy")
    monkeypatch.setattr(messages, "LOCALE", str(locale))
    assert messages.languages() == ["en", "fr"]
