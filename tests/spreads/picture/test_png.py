import functools
import io
import pickle
import struct
import sys

import pytest

from tarot import FormatError, InvalidValueError, MissingExtraError, WrongTypeError, spreads
from tarot.spreads import Deck, to_png, to_svg

READING = spreads.enter("one-card", ["The Sun"])


@pytest.fixture
def resvg():
    return pytest.importorskip("resvg_py")


def size(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def square(colour):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
        f'<rect width="9" height="9" fill="{colour}"/></svg>'
    )


def test_a_png_is_as_large_as_the_view_box_unless_asked(resvg):
    width, height = size(to_png(READING))
    assert f'viewBox="0 0 {width} {height}"' in to_svg(READING)
    assert size(to_png(READING, width=300)) == (300, pytest.approx(300 * height / width, abs=1))


def test_a_vast_spread_is_scaled_down(resvg):
    vast = spreads.Spread("vast", [spreads.Position("a", 0, -100), spreads.Position("b", 0, 100)])
    assert max(size(to_png(spreads.draw(vast, seed=1)))) <= 2400


def test_text_shows_on_a_machine_with_no_fonts(resvg, monkeypatch):
    bare = functools.partial(resvg.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg, "svg_to_bytes", bare)
    one, other = (spreads.draw("one-card", seed=1, question=word) for word in ("Où", "Chi"))
    assert to_png(one, width=200) != to_png(other, width=200)


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_the_pictures_of_a_deck_show(resvg, tmp_path, suffix):
    results = set()
    for colour in ("red", "blue"):
        svg = square(colour)
        content = svg.encode() if suffix == "svg" else resvg.svg_to_bytes(svg)
        (tmp_path / f"sun.{suffix}").write_bytes(content)
        results.add(to_png(READING, deck=Deck.load(tmp_path), width=100))
    assert len(results) == 2


def test_a_decks_svg_cannot_bring_in_another_file(resvg, tmp_path):
    other = tmp_path / "private.png"
    (tmp_path / "sun.svg").write_text(
        square("green").replace("</svg>", f'<image href="{other}" width="9" height="9"/></svg>')
    )
    deck = Deck.load(tmp_path)
    before = to_png(READING, deck=deck, width=100)
    other.write_bytes(resvg.svg_to_bytes(square("red")))
    assert to_png(READING, deck=deck, width=100) == before


@pytest.mark.parametrize(
    ("width", "error"),
    [
        (0, InvalidValueError),
        (20_000, InvalidValueError),
        pytest.param(10**400, InvalidValueError, id="huge"),
        (1.5, WrongTypeError),
        (True, WrongTypeError),
    ],
)
def test_a_bad_width_is_refused(resvg, width, error):
    with pytest.raises(error):
        to_png(READING, width=width)


@pytest.mark.parametrize("module", ["resvg_py", "font_source_serif_pro"])
def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(MissingExtraError, match=r'pip install "\.\[png\]"') as caught:
        to_png(READING)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert to_svg(READING)


def saved(colour, mode, **options):
    image = pytest.importorskip("PIL.Image")
    file = io.BytesIO()
    image.new("RGB", (110, 190), colour).convert(mode).save(file, "JPEG", **options)
    return file.getvalue()


def middle_of_the_card(folder):
    """Return the colours of a patch that the only card covers."""
    png = to_png(READING, deck=Deck.load(folder), width=200, legend=False)
    picture = pytest.importorskip("PIL.Image").open(io.BytesIO(png)).convert("RGB")
    return {picture.getpixel((x, y)) for x in range(90, 110) for y in range(110, 130)}


@pytest.mark.parametrize(
    ("mode", "options", "after"),
    [
        ("CMYK", {}, b""),
        ("CMYK", {"progressive": True}, b""),
        ("RGB", {}, b"a phone's video \xff\xda and more"),
        ("RGB", {"progressive": True}, b"\0" * 100 + b"\xff\xd8\xff\xda"),
    ],
)
def test_a_jpeg_for_print_or_with_data_after_its_end_shows(resvg, tmp_path, mode, options, after):
    (tmp_path / "sun.jpg").write_bytes(saved((200, 30, 30), mode, **options) + after)
    for colour in middle_of_the_card(tmp_path):
        assert colour == pytest.approx((200, 30, 30), abs=6)


def test_the_end_of_a_thumbnail_is_not_the_end_of_its_jpeg(tmp_path):
    whole = saved("red", "RGB", comment=saved("blue", "RGB"))
    (tmp_path / "sun.jpg").write_bytes(whole[:-10])
    with pytest.raises(FormatError, match="truncated"):
        to_svg(READING, deck=Deck.load(tmp_path))


@pytest.mark.parametrize(
    "content",
    [
        square("red").replace(' xmlns="http://www.w3.org/2000/svg"', "").encode(),
        b'<?xml version="1.0" encoding="ISO-8859-1"?>'
        + square("red").replace("<rect", "<desc>Étoile</desc><rect").encode("latin-1"),
    ],
    ids=["no namespace", "Latin-1"],
)
def test_an_svg_as_a_page_or_an_old_editor_has_it_shows(resvg, tmp_path, content):
    (tmp_path / "sun.svg").write_bytes(content)
    assert middle_of_the_card(tmp_path) == {(255, 0, 0)}


@pytest.mark.parametrize("fault", ["<text>You & I</text>", "&nbsp;", "<g>", "<use xlink:href=''/>"])
def test_an_svg_that_would_be_a_blank_is_refused(tmp_path, fault):
    (tmp_path / "sun.svg").write_text(square("red").replace("<rect", f"{fault}<rect"))
    with pytest.raises(FormatError, match=r"sun\.svg: the SVG is not valid XML .*line 1"):
        to_svg(READING, deck=Deck.load(tmp_path))
