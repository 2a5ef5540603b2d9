import base64
import re
from xml.etree import ElementTree

import pytest

from tarot import PACK, Card, FormatError, WrongTypeError, names, spreads
from tarot.names import Numbering
from tarot.spreads import Deck, to_svg

HEADER = '[deck]\nschema_version = "2.0"\nname = "Mine"\n'
FOOL = "h750/major_arcana/00.png"
SUN = spreads.enter("one-card", ["The Sun"])


@pytest.fixture
def folder(tmp_path):
    """Fill a folder with pictures, each of which holds its own name."""

    def fill(*files, manifest=None, names=None):
        contents = {name: f"<svg><!--{name}--></svg>" for name in files}
        for name, text in (contents | {"deck.toml": manifest, "names/fr.toml": names}).items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path

    return fill


def embedded(reading, deck):
    return list(ElementTree.fromstring(to_svg(reading, deck=deck)).iterfind(".//{*}image"))


def shown(name, deck, naming="rws"):
    (image,) = embedded(spreads.enter("one-card", [name], naming=naming), deck)
    return re.search("<!--(.*)-->", base64.b64decode(image.get("href").split(",")[1]).decode())[1]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("08-strength.jpg", "T8"),
        ("cups02.png", "H2"),
        ("RWS_Tarot_16_Tower.jpg", "T16"),
        ("RWS1909_-_00_Fool.jpeg", "EX"),
        ("Pents14.JPG", "DK"),
        ("Wands11.webp", "CJ"),
        ("TheHighPriestess.svg", "T2"),
        ("XVII L'Étoile.png", "T17"),
        ("regina_di_coppe.png", "HQ"),
        ("36-ace-of-cups.png", "H1"),
        ("01-ace-of-cups.png", "H1"),
        ("Knight of Cups.png", "HN"),
        ("smith_moon_600px.png", "T18"),
        ("07.png", "T7"),
        ("m13.jpg", "T13"),
        ("C2.png", "C2"),
    ],
)
def test_a_file_is_known_by_its_name(folder, file, code):
    assert Deck.load(folder(file)).file(Card.parse(code)).name == file


@pytest.mark.parametrize("naming", [*names.NAMINGS, None], ids=repr)
def test_a_whole_pack_in_any_naming_or_by_code(folder, naming):
    call = naming.name if naming else str
    numbering = naming.numbering if naming else None
    deck = Deck.load(folder(*(f"{call(card)}.png" for card in PACK)), numbering=numbering)
    assert [deck.file(card).stem for card in PACK] == [call(card) for card in PACK]
    assert deck.missing == deck.ignored == ()


def test_the_other_files_say_what_a_letter_stands_for(folder):
    deck = Deck.load(folder("c02.png", "w02.png", "p02.png", "s02.png"))
    assert deck.file(Card.TWO_OF_HEARTS).name == "c02.png"


def test_a_picture_of_no_card_is_listed(folder):
    strays = ("IMG_0012.jpg", "back 1.png", "cups15.png", "towr.png")
    deck = Deck.load(folder("sun.png", "._sun.png", "notes.txt", *strays))
    assert (deck.ignored, len(deck.missing)) == (strays, 77)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["tower.png", "La Torre.jpg"], "tower.png: La Torre.jpg is also The Tower"),
        (["c2.png", "tower.png"], "c2.png: this could be Two of Cups or Two of Wands"),
        (["05-cups-03.png"], "could be Three of Cups or Five of Cups"),
        (["1.png", "78.png"], "78.png: bare numbers"),
        (["08-strength.png", "08-justice.png"], "disagree"),
        (["holiday.png"], "no card's picture"),
    ],
)
def test_a_doubt_is_reported_and_not_guessed(folder, files, message):
    with pytest.raises(FormatError, match=message):
        Deck.load(folder(*files))


def test_one_numbered_name_settles_the_numbering(folder):
    deck = Deck.load(folder("VIII-la-justice.png", "11.png"))
    assert deck.numbering is Numbering.MARSEILLE
    assert shown("Strength", deck) == shown("Strength", deck, "marseille") == "11.png"


@pytest.mark.parametrize(
    ("manifest", "names", "numbering", "strength"),
    [
        ("", None, None, "08"),
        ("", None, Numbering.MARSEILLE, "11"),
        ('[cards."major_arcana.08"]\nname = "La Justice"', None, None, "11"),
        ('[cards."major_arcana.08"]\nname = "La Justice"', None, Numbering.RWS, "08"),
        ('[cards."major_arcana.08"]\nname = "The Lioness"', None, None, "08"),
        ("", '[major_arcana]\n11 = "La Force"', None, "11"),
        ("", '[name.card.major_arcana]\n08 = "Adjustment"', None, "11"),
        ('[remap_major_arcana]\n08 = "justice"\n11 = "strength"', None, None, "08"),
    ],
)
def test_strength_is_found_under_either_number(folder, manifest, names, numbering, strength):
    files = (f"h750/major_arcana/{slot}.png" for slot in ("08", "11"))
    deck = Deck.load(folder(*files, manifest=HEADER + manifest, names=names), numbering=numbering)
    assert shown("Strength", deck) == f"h750/major_arcana/{strength}.png"


@pytest.mark.parametrize(
    ("height", "roots", "chosen"),
    [
        (750, ["h300", "h750", "h1200"], "h750"),
        (751, ["h300", "h750", "h1200", "h2400", "scalable"], "h1200"),
        (2000, ["h300", "h1200"], "h1200"),
        (2000, ["h1200", "scalable"], "scalable"),
    ],
)
def test_the_smallest_picture_that_is_tall_enough_is_chosen(folder, height, roots, chosen):
    files = (f"{root}/minor_arcana/wands/ace.{end}" for root in roots for end in ("png", "svg"))
    deck = Deck.load(folder(*files, manifest=HEADER))
    assert deck.file(Card.ACE_OF_CLUBS, height=height).parents[2].name == chosen


def test_suffixes_have_an_order_and_case_does_not_matter(folder):
    files = (f"h750/minor_arcana/cups/King.{end}" for end in ("jpg", "WEBP", "avif"))
    assert Deck.load(folder(*files, manifest=HEADER)).file(Card.KING_OF_HEARTS).name == "King.WEBP"


def test_a_manifest_may_choose_a_variant_or_a_file(folder):
    manifest = (
        '[cards."major_arcana.06"]\ndefault_variant = "b"\n'
        '[cards."major_arcana.19"]\nimage = "art/bright.png"'
    )
    files = ("h750/major_arcana/06.a.png", "h750/major_arcana/06.b.png", "art/bright.png")
    deck = Deck.load(folder(*files, manifest=HEADER + manifest))
    assert (shown("Lovers", deck), shown("Sun", deck)) == files[1:]


@pytest.mark.parametrize("table", ["deck.excluded_cards", "excluded_cards"])
def test_an_excluded_card_is_not_missing_but_is_mentioned_when_drawn(folder, table):
    path = folder(FOOL, manifest=f'{HEADER}[{table}]\ncards = ["major_arcana.19"]')
    deck = Deck.load(path)
    assert (deck.excluded, len(deck.missing)) == ((Card.TRUMP_19,), 76)
    with pytest.warns(UserWarning, match="The Sun"):
        to_svg(SUN, deck=path)


@pytest.mark.parametrize("ratio", [0.5, 1])
def test_scaling_keeps_the_shape(folder, ratio):
    path = folder("h750/major_arcana/19.png", manifest=f"{HEADER}aspect_ratio = {ratio}")
    (image,) = embedded(SUN, Deck.load(path))
    assert float(image.get("width")) / float(image.get("height")) == ratio
    assert "preserveAspectRatio" not in image.attrib


@pytest.mark.parametrize(
    ("manifest", "place", "cause"),
    [
        ("[deck]\nname = Mine", "line 2, column 8", "not valid TOML"),
        ("", "", "empty"),
        ("deck = 3", "deck", "expected a table"),
        ("[deck]", "deck", "'name' is missing"),
        (HEADER.replace("2.0", "3.0"), "deck.schema_version", "reads versions"),
        (HEADER + "aspect_ratio = 0", "deck.aspect_ratio", "must be from"),
        (HEADER + 'aspect_ratio = "11:19"', "deck.aspect_ratio", "expected a number"),
        (HEADER + '[excluded_cards]\ncards = ["sun"]', "excluded_cards.cards[0]", "not an id"),
        *(
            (f"{HEADER}[cards.'a.b']\nimage = '{path}'", 'cards."a.b".image', "relative")
            for path in ("/a.png", "../a.png", "a/../../b.png", "C:/a.png", "..\\a.png")
        ),
    ],
)
def test_a_bad_manifest_is_named_with_the_place_and_the_cause(folder, manifest, place, cause):
    path = folder(FOOL, manifest=manifest)
    with pytest.raises(FormatError, match=cause) as caught:
        Deck.load(path)
    assert (caught.value.source, caught.value.place) == (str(path / "deck.toml"), place)


def test_a_bad_file_of_names_is_the_one_blamed(folder):
    with pytest.raises(FormatError, match=r"fr\.toml: major_arcana\.08: expected text"):
        Deck.load(folder(FOOL, manifest=HEADER, names="[major_arcana]\n08 = 8"))


def test_a_missing_picture_gets_our_face_and_does_not_pass_in_silence(folder):
    path = folder(*(f"{card}.png" for card in PACK if card is not Card.TRUMP_19))
    assert Deck.load(path).missing == (Card.TRUMP_19,)
    with pytest.warns(UserWarning, match="no picture of: The Sun$") as caught:
        assert to_svg(SUN, deck=path) == to_svg(SUN)
    assert caught[0].filename == __file__


def test_a_users_svg_is_only_an_image(folder):
    path = folder("sun.svg")
    (path / "sun.svg").write_text("<svg><script>f()</script></svg>")
    assert "script" not in to_svg(SUN, deck=Deck.load(path))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a PNG"),
        (b"<html><svg></svg>Not found</html>", "not a PNG"),
        (b"\x89PNG\r\n\x1a\n....", "truncated"),
        (b"\xff\xd8\xff\xda....", "truncated"),
        (b"RIFF\xff\0\0\0WEBP", "truncated"),
        pytest.param(bytes(101), "too large", id="large"),
    ],
)
def test_a_bad_picture_is_named(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr("tarot.svg.deck.MOST_BYTES", 100)
    (tmp_path / "sun.png").write_bytes(content)
    with pytest.raises(FormatError, match=rf"sun\.png: .*{cause}"):
        to_svg(SUN, deck=Deck.load(tmp_path))


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FormatError, match="nowhere: there is no such folder"):
        to_svg(SUN, deck=tmp_path / "nowhere")


def test_wrong_types(folder):
    path = folder("sun.png")
    for call in (
        lambda: Deck.load(None),
        lambda: Deck.load(path, numbering=8),
        lambda: Deck.load(path).file("sun"),
        lambda: to_svg(SUN, deck=3),
    ):
        with pytest.raises(WrongTypeError):
            call()


MAJORS = [card for card in PACK if card.suit is None]


def found(deck):
    return {path.name: str(card) for card in PACK if (path := deck.file(card))}


@pytest.mark.parametrize(
    ("original", "copy"),
    [
        ("trump_{n}.png", "trump_{n}_.png"),  # As in github.com/pionaiki/fz-tarot.
        ("{n:02}.jpg", "{n:02}r.jpg"),
        ("{n}.png", "r{n}.png"),
        ("{n}.png", "{n}_180.png"),
        ("trump {n}.png", "trump {n} (1).png"),
        ("{name}.png", "{name}-rev.png"),
        ("{name}.png", "{name}_R.png"),
        ("{name}.png", "{name} - Copy.png"),
        ("{name}.png", "{name}@2x.png"),
        ("{name}.png", "{name}.jpg"),
        ("{name} upright.png", "{name} inverted.png"),
    ],
)
def test_copies_are_listed_and_the_deck_is_loaded(folder, original, copy):
    def named(pattern):
        return {pattern.format(n=c.number, name=names.RWS.name(c)): str(c) for c in MAJORS}

    deck = Deck.load(folder(*named(original), *named(copy)))
    assert (found(deck), set(deck.ignored)) == (named(original), set(named(copy)))


def test_copies_take_no_place_in_an_order(folder):
    deck = Deck.load(folder("1.png", "1_.png", "2.png", "2r.png"), order="sun, moon")
    assert (found(deck), deck.ignored) == ({"1.png": "T19", "2.png": "T18"}, ("1_.png", "2r.png"))


def test_an_icon_gives_way_to_the_file_that_is_named_like_the_rest(folder):
    # File names from github.com/mapariel/tarot_confine.
    cards = {f"{n}.png": f"T{n}" for n in range(1, 22)}
    cards |= {"e.png": "EX", "dpi.png": "SQ", "7ca.png": "D7"}
    deck = Deck.load(folder(*cards, "mort.png", "dos.png"))
    assert (found(deck), deck.ignored) == (cards, ("dos.png", "mort.png"))


def test_among_files_named_in_words_the_number_is_the_stray(folder):
    deck = Deck.load(folder("fool.png", "death.png", "the-hanged-man.png", "13.png", "e.png"))
    assert deck.ignored == ("13.png", "e.png")


def test_a_king_is_no_copy_of_his_suits_icon(folder):
    deck = Deck.load(folder("pique.png", "pique_r.png", "pique_d.png", "pique_v.png", "7ca.png"))
    assert found(deck)["pique_r.png"] == "SK"
