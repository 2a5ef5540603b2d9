"""Readings, typed names and folders of pictures in six languages."""

import pytest

from tarot import PACK, Card, FormatError, names, spreads, svg

LANGUAGES = {
    "fr": ("Le Pendu", "à l'envers"),
    "it": ("L'Appeso", "al rovescio"),
    "es": ("El Colgado", "invertida"),
    "de": ("Der Gehängte", "umgekehrt"),
    "pt-BR": ("O Enforcado", "invertida"),
}
DECKS = {
    # File names from github.com/crimsobot/crimsoBOT.
    "run-together": {
        "fool.jpg": "EX",
        "hangedman.jpg": "T12",
        "highpriestess.jpg": "T2",
        "wheeloffortune.jpg": "T10",
    },
    # File names from github.com/mmai/webtarot.
    "excuse-as-trump": {
        "E-T.svg": "EX",
        "1-T.svg": "T1",
        "21-T.svg": "T21",
        "K-H.svg": "HK",
        "Q-D.svg": "DQ",
    },
    # File names from github.com/thierry7100/Tarot.
    "subfolders": {
        "Atout/Atout_7.png": "T7",
        "Coeur/Coeur_As.png": "H1",
        "Trefle/Trefle_Dame.png": "CQ",
        "Dos/Dos_Rouge.png": None,
    },
    # File names from github.com/MinatoAquaCrews/nonebot_plugin_tarot.
    "number-and-foreign-name": {
        "00-愚者.png": "EX",
        "01-魔术师.png": "T1",
        "02-女祭司.png": "T2",
        "03-皇后.png": "T3",
        "04-皇帝.png": "T4",
        "05-教皇.png": "T5",
        "06-恋人.png": "T6",
        "07-战车.png": "T7",
        "08-力量.png": "T8",
        "09-隐士.png": "T9",
        "10-命运之轮.png": "T10",
        "11-正义.png": "T11",
        "12-倒吊人.png": "T12",
        "13-死神.png": "T13",
        "14-节制.png": "T14",
        "15-恶魔.png": "T15",
        "16-塔.png": "T16",
        "17-星星.png": "T17",
        "18-月亮.png": "T18",
        "19-太阳.png": "T19",
        "20-审判.png": "T20",
        "21-世界.png": "T21",
    },
    # File names from github.com/itstherealkerstl/website-2-semester-tarotkarten.
    "german": {"turm.jpg": "T16", "gerechtigkeit.jpg": "T11", "gehaengte.jpg": "T12"},
    "a folder for each suit": {"Cups/2.png": "H2", "Major/2.png": "T2", "scans/3.png": None},
    "spanish": {"dos-de-copas.png": "H2", "dos.png": None, "el-loco.png": "EX"},
}


@pytest.mark.parametrize(
    ("naming", "text", "code"),
    [
        ("rws", "El Loco", "EX"),
        ("rws", "La Emperatriz", "T3"),
        ("rws", "Los Enamorados", "T6"),
        ("rws", "El Ermitaño", "T9"),
        ("rws", "El Colgado", "T12"),
        ("rws", "El Diablo", "T15"),
        ("rws", "El Juicio", "T20"),
        ("rws", "Cinco de Bastos", "C5"),
        ("rws", "Dos de Copas", "H2"),
        ("rws", "Rey de Copas", "HK"),
        ("rws", "Sota de Espadas", "SJ"),
        ("rws", "Caballero de Oros", "DN"),
        ("rws", "Die Hohepriesterin", "T2"),
        ("rws", "Der Hierophant", "T5"),
        ("rws", "Die Kraft", "T8"),
        ("rws", "Die Gerechtigkeit", "T11"),
        ("rws", "Die Mäßigkeit", "T14"),
        ("rws", "Der Stern", "T17"),
        ("rws", "Das Gericht", "T20"),
        ("rws", "Fünf der Stäbe", "C5"),
        ("rws", "Zwei der Kelche", "H2"),
        ("rws", "König der Kelche", "HK"),
        ("rws", "Page der Schwerter", "SJ"),
        ("rws", "Ritter der Münzen", "DN"),
        ("rws", "A Sacerdotisa", "T2"),
        ("rws", "O Hierofante", "T5"),
        ("rws", "A Força", "T8"),
        ("rws", "A Justiça", "T11"),
        ("rws", "A Temperança", "T14"),
        ("rws", "A Estrela", "T17"),
        ("rws", "O Julgamento", "T20"),
        ("rws", "Cinco de Paus", "C5"),
        ("rws", "Dois de Copas", "H2"),
        ("rws", "Rei de Copas", "HK"),
        ("rws", "Pajem de Espadas", "SJ"),
        ("rws", "Cavaleiro de Ouros", "DN"),
        ("rws", "pageofpentacles", "DJ"),
        ("rws", "Caballo de Bastos", "CN"),
        ("rws", "hangedman", "T12"),
        ("italian", "ilmatto", "EX"),
        ("rws", "Koenigin der Staebe", "CQ"),
        ("rws", "Enforcado", "T12"),
        ("marseille", "Die Kraft", "T11"),
        ("spanish", "La Justicia", "T11"),
    ],
)
def test_a_name_is_read(naming, text, code):
    assert names.get(naming).parse(text) is Card.parse(code)


def test_at_a_game_table_the_mond_is_not_taken_for_the_moon():
    with pytest.raises(names.AmbiguousCardError, match="18 of Trumps or 21 of Trumps"):
        names.ENGLISH.parse("Mond")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_alone_gives_a_reading_wholly_in_it(language):
    name, word = LANGUAGES[language]
    reading = spreads.enter("one-card", [f"{name} {word}"], language=language)
    english = spreads.enter("one-card", ["hanged man reversed"])
    assert (reading[0].name, reading[0].reversed, reading.reversed_word) == (name, True, word)
    assert reading[0].label != english[0].label
    assert set(reading[0].keywords) != set(english[0].keywords)
    assert spreads.Reading.from_json(reading.to_json()) == reading
    drawn = spreads.draw("celtic-cross", seed=7, language=language)
    assert drawn.cards == spreads.draw("celtic-cross", seed=7).cards


def test_a_chosen_naming_stays_and_a_language_takes_either_numbering():
    assert spreads.enter("one-card", ["T12"], naming=names.RWS, language="de")[0].name.isascii()
    assert names.for_language("de").name(Card.TRUMP_8) == "Die Kraft"
    assert names.for_language("de", names.Numbering.MARSEILLE).name(Card.TRUMP_11) == "Die Kraft"


@pytest.mark.parametrize("kind", DECKS)
def test_a_folder_is_read(kind, tmp_path):
    for name in DECKS[kind]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    deck = spreads.Deck.load(tmp_path)
    found = {path: str(card) for card in PACK if (path := deck.file(card))}
    assert found == {tmp_path / name: code for name, code in DECKS[kind].items() if code}


def test_an_applications_own_table_in_a_deck_is_left_alone(tmp_path):
    manifest = '[deck]\nname = "Mine"\n[app.x]\nimage = "https://example.org/a.png"'
    (tmp_path / "deck.toml").write_text(manifest)
    (tmp_path / "h750" / "major_arcana").mkdir(parents=True)
    (tmp_path / "h750" / "major_arcana" / "00.png").touch()
    assert len(spreads.Deck.load(tmp_path).missing) == 77


def test_a_picture_sized_in_millimetres_is_drawn(tmp_path):
    def drawn(colour):
        size = 'width="70mm" height="120mm" viewBox="0 0 7 12"'
        body = f'<rect width="7" height="12" fill="{colour}"/>'
        (tmp_path / "fool.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'
        )
        deck = spreads.Deck.load(tmp_path)
        return spreads.to_png(spreads.enter("one-card", ["fool"]), deck=deck, width=100)

    assert drawn("red") != drawn("blue")


def test_files_that_are_only_numbered_take_an_order(tmp_path):
    for name in (*range(78), "back"):
        (tmp_path / f"{name}.png").touch()
    deck = spreads.Deck.load(tmp_path, order=list(reversed(PACK)))
    assert (deck.file(Card.EXCUSE).name, deck.ignored) == ("77.png", ("back.png",))
    with pytest.raises(FormatError, match="78 pictures are numbered, and the order has 1"):
        spreads.Deck.load(tmp_path, order=[Card.EXCUSE])


def test_a_png_that_is_damaged_in_the_middle_is_refused(tmp_path):
    reading = spreads.enter("one-card", ["fool"])
    content = bytearray(spreads.to_png(reading, width=40))
    content[len(content) // 2] ^= 1
    (tmp_path / "fool.png").write_bytes(content)
    with pytest.raises(FormatError, match="damaged"):
        spreads.to_svg(reading, deck=spreads.Deck.load(tmp_path))


def test_a_nine_is_marked_and_only_pentacles_have_a_star():
    def face(code, naming):
        return svg.card(Card.parse(code), naming=naming, style="reading")

    assert face("T9", "rws").count("<rect") - face("T9", "marseille").count("<rect") == 1
    pentagram = "M0-18L10.6 14.6"
    assert pentagram in face("D1", "rws")
    assert pentagram not in face("D1", "marseille")


@pytest.mark.parametrize(
    "courts",
    ["Prinzessin Prinz Königin Ritter/der Kelche", "Princesa Príncipe Reina Caballero/de Copas"],
)
def test_a_thoth_deck_has_its_horseman_at_the_top_in_any_language(courts, tmp_path):
    ranks, suit = courts.split("/")
    for rank in ranks.split():
        (tmp_path / f"{rank} {suit}.png").touch()
    deck = spreads.Deck.load(tmp_path)
    found = [deck.file(Card.parse(code)).stem.split()[0] for code in ("HJ", "HN", "HQ", "HK")]
    assert found == ranks.split()


@pytest.mark.parametrize(
    ("language", "readers", "players"),
    [("en", "rws", "english"), ("fr-CA", "marseille", "french"), ("de", "german", "english")],
)
def test_a_language_has_names_for_readers_and_for_the_card_table(language, readers, players):
    assert names.for_language(language).key == readers
    assert names.for_language(language, by_number=True).key == players
