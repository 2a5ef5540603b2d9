import datetime
import io
import runpy
from pathlib import Path

BOT = Path(__file__).resolve().parents[2] / "examples" / "card_of_the_day.py"


def test_the_bot_answers_in_the_naming_asked_for():
    reply = runpy.run_path(BOT)["reply"]
    day = datetime.date(2027, 3, 21)
    assert reply("ada", "!card", day).startswith("@ada Card of the day: Seven of Swords (")
    assert reply("ada", "!card marseille", day).startswith("@ada Carte du jour: Sept d'Épée (")
    assert "did you mean 'thoth'" in reply("ada", "!card toth", day)


def test_the_bot_answers_only_its_command(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("ada: hello\nluc: !card\n"))
    monkeypatch.setattr("sys.argv", [BOT, str(tmp_path)])
    runpy.run_path(BOT, run_name="__main__")
    assert list(tmp_path.glob("*.svg"))
    (answer,) = capsys.readouterr().out.splitlines()
    assert answer.startswith("@luc Card of the day: ")
