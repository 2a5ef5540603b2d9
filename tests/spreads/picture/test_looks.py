"""Themes, the legend, rings, and decks that need turning or an order."""

import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from tarot import Card, FormatError, TarotError, cli, spreads

READING = spreads.enter("three-card", ["fool", "tower reversed", "star"])


def picture(reading, **look):
    return Image.open(io.BytesIO(spreads.to_png(reading, width=400, **look))).convert("RGB")


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = [int(colour[n : n + 2], 16) / 255 for n in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize(("theme", "light"), [("dark", False), ("light", True)])
def test_the_words_stand_out_from_the_table(theme, light):
    ground = luminance(
        "#{:02x}{:02x}{:02x}".format(*picture(READING, theme=theme).getpixel((1, 1)))
    )
    assert (ground > 0.5) == light
    texts = ElementTree.fromstring(spreads.to_svg(READING, theme=theme)).iterfind(".//{*}text")
    starts = ("Three cards", "Past", "The Tower, reversed", READING[0].keywords[0])
    fills = [each.get("fill") for each in texts if each.text.startswith(starts)]
    assert len(fills) == len(starts)
    for fill in fills:
        low, high = sorted((luminance(fill), ground))
        assert (high + 0.05) / (low + 0.05) >= 4.5


@pytest.mark.parametrize("reading", [READING, spreads.enter("one-card", ["star"])])
def test_the_legend_can_be_left_out(reading):
    assert reading[0].keywords[0] in spreads.to_svg(reading)
    bare = spreads.to_svg(reading, legend=False)
    assert reading[0].keywords[0] not in bare
    assert f"{reading[0].label}: {reading[0].name}" in bare


@pytest.mark.parametrize("look", [{"theme": "sepia"}, {"theme": None}, {"legend": "no"}])
def test_an_unknown_look_is_refused(look):
    with pytest.raises(TarotError, match=next(iter(look))):
        spreads.to_svg(READING, **look)


def test_the_cards_of_the_year_ahead_cover_a_third_of_its_picture():
    image = picture(spreads.draw("year-ahead", seed=1), legend=False)
    bare = {colour: count for count, colour in image.getcolors(10**6)}[image.getpixel((1, 1))]
    assert bare < 2 / 3 * image.width * image.height


@pytest.mark.parametrize("ending", ["jpg", "png", "webp"])
def test_a_photograph_is_turned_upright(ending, tmp_path):
    # Orientation 6: the stored picture's left edge is the top.
    stored, exif = Image.new("RGB", (170, 100), "red"), Image.Exif()
    stored.paste("blue", (0, 0, 85, 100))
    exif[0x0112] = 6
    stored.save(tmp_path / f"the-fool.{ending}", exif=exif)
    image = picture(
        spreads.enter("one-card", ["fool"]), deck=spreads.Deck.load(tmp_path), legend=False
    )
    top, bottom = (image.getpixel((200, int(image.height * share))) for share in (0.3, 0.8))
    assert (top[2] > 200 > top[0], bottom[0] > 200 > bottom[2]) == (True, True)


def test_a_jpeg_that_cannot_be_decoded_is_an_error(tmp_path):
    (tmp_path / "the-fool.jpg").write_bytes(b"\xff\xd8\xff\xe0 no picture \xff\xd9")
    with pytest.raises(FormatError, match=r"the-fool\.jpg: the picture cannot be read"):
        spreads.to_png(READING, deck=spreads.Deck.load(tmp_path))


@pytest.fixture
def numbered(tmp_path):
    (folder := tmp_path / "deck").mkdir()
    for number in range(78):
        (folder / f"{number:02}.svg").write_text("<svg/>")
    return folder


def test_an_order_is_given_in_words(numbered):
    deck = spreads.Deck.load(numbered, order="majors, Fool, wands, coupes, swords, coins")
    cards = (
        Card.TRUMP_1,
        Card.EXCUSE,
        Card.ACE_OF_CLUBS,
        Card.ACE_OF_HEARTS,
        Card.KING_OF_DIAMONDS,
    )
    assert [deck.file(card).stem for card in cards] == ["00", "21", "22", "36", "77"]


@pytest.mark.parametrize(
    ("order", "status", "said"),
    [
        ("majors,wands,cups,swords,pentacles", 0, "^$"),
        ("majors,wands", 2, "78 pictures are numbered, and the order has 36"),
        ("majors,wands,wands,cups,swords", 2, "each once"),
    ],
)
def test_the_command_takes_an_order(order, status, said, numbered, capsys):
    output = ["-o", str(numbered.parent / "a.svg"), "--theme", "light", "--no-legend"]
    assert cli.main(["draw", "--deck", str(numbered), "--deck-order", order, *output]) == status
    assert re.search(said, capsys.readouterr().err)
