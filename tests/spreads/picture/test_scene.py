"""The geometry is read back from the finished SVG, not from the code that laid it out."""

import cmath
import itertools
import math
import random
import re
from xml.etree import ElementTree

import attrs
import pytest

from tarot import PACK, Card, WrongTypeError, names, spreads
from tarot.spreads import Position, Spread, to_svg
from tarot.svg.faces import reading_face
from tarot.svg.shapes import measure

SVG = "{http://www.w3.org/2000/svg}"


class Picture:
    """Points are complex numbers, so that a turn and a scale are one product."""

    def __init__(self, reading, **look):
        self.root = ElementTree.fromstring(to_svg(reading, **look))
        self.cards, self.turns, self.miniatures, self.badges, self.captions = [], [], [], [], []
        self.words = []
        self.walk(self.root, 0, 1)

    def walk(self, node, origin, unit):
        for step, values in re.findall(r"(\w+)\((.*?)\)", node.get("transform", "")):
            values = [float(value) for value in values.split()]
            if step == "translate":
                origin += unit * complex(*values)
            else:
                unit *= cmath.rect(1, math.radians(*values)) if step == "rotate" else values[0]

        def rectangle(x, y, width, height):
            steps = (complex(across * width, down * height) for across, down in CORNERS)
            return [origin + unit * (complex(x, y) + step) for step in steps]

        if node.find(f"{SVG}g/{SVG}rect[@height='346']") is not None:
            if node.find(f"{SVG}title") is None:
                self.miniatures.append(rectangle(0, 0, 200, 346))
            else:
                self.cards.append(rectangle(0, 0, 200, 346))
                self.turns.append(round(math.degrees(cmath.phase(unit))) % 360)
        elif node.find(f"{SVG}circle") is not None:
            self.badges.append([origin + cmath.rect(21, n * math.pi / 4) for n in range(8)])
        elif node.tag == f"{SVG}text":
            x, y, size = (float(node.get(name)) for name in ("x", "y", "font-size"))
            width = measure(node.text, size, bold="font-weight" in node.attrib)
            x += 0 if "text-anchor" in node.attrib else width / 2
            self.captions.append(rectangle(x, y - size / 3, width, size * 1.2))
            self.words.append(node.text)
        else:
            for child in node:
                self.walk(child, origin, unit)


CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))


def apart(one, other):
    """Two convex shapes are apart if one of their edges has them on opposite sides."""
    for shape in (one, other):
        for start, end in itertools.pairwise(shape):
            near, far = ([(p / (end - start)).imag for p in each] for each in (one, other))
            if max(near) <= min(far) or max(far) <= min(near):
                return True
    return False


def check_geometry(reading, **look):
    picture = Picture(reading, **look)
    count = len(reading) + (reading.significator is not None)
    assert len(picture.cards) == count
    assert len(picture.badges) == (2 * count if count > 1 else 0)
    marks = picture.captions + picture.badges + picture.miniatures
    assert all(itertools.starmap(apart, itertools.product(marks, picture.cards)))
    assert all(itertools.starmap(apart, itertools.combinations(marks, 2)))
    _, _, width, height = map(float, picture.root.get("viewBox").split())
    for point in itertools.chain(*marks, *picture.cards):
        assert 0 < point.real < width
        assert 0 < point.imag < height
    text = "".join(picture.words).replace(" ", "")
    for drawn in reading:
        for words in (drawn.label, drawn.name, *drawn.keywords):
            assert words.replace(" ", "") in text
    return picture


@pytest.mark.parametrize("naming", ["rws", "marseille", "italian"])
@pytest.mark.parametrize("name", spreads.names())
def test_no_caption_falls_on_a_card_in_a_built_in_spread(name, naming):
    extras = {"significator": "Le Mat", "optional": True} if naming == "italian" else {}
    reading = spreads.draw(name, seed=name, reversals=True, naming=naming, **extras)
    picture = check_geometry(reading)
    assert len(picture.miniatures) == (name == "celtic-cross")


@pytest.mark.parametrize("reach", [0, 0.5, 2, 4, 100])
def test_nor_in_a_heap_with_long_labels(reach):
    rng = random.Random(reach)
    positions = [
        Position(
            rng.choice(["W" * 150, "a long label " * 10, "愚者" * 40, "x"]),
            rng.uniform(-reach, reach),
            rng.uniform(-reach, reach),
            rotation=rng.uniform(-360, 360),
        )
        for _ in range(14)
    ]
    check_geometry(spreads.draw(Spread("heap", positions), seed=1, question="Why? " * 100))


def test_a_card_hemmed_in_on_every_side_still_gets_its_number():
    grid = [Position("x", x * 0.91, y * 1.58) for x in range(3) for y in range(3)]
    assert not check_geometry(spreads.draw(Spread("wall", grid), seed=1)).miniatures


def test_each_badge_is_nearest_to_its_own_card():
    picture = Picture(spreads.draw("three-rows-of-seven", seed=1))
    centres = [sum(card) / 4 for card in picture.cards]
    for centre, badge in zip(centres, picture.badges, strict=False):
        assert min(centres, key=lambda each: abs(each - sum(badge) / 8)) == centre


@pytest.mark.parametrize(("upside_down", "turns"), [(False, [0, 90, 0]), (True, [180, 270, 180])])
def test_crossing_and_reversed_cards_are_turned(upside_down, turns):
    reading = attrs.evolve(spreads.draw("celtic-cross", seed=1), reversals=(upside_down,) * 10)
    assert Picture(reading).turns[:3] == turns


@pytest.mark.parametrize("naming", ["rws", "marseille", "italian"])
def test_a_reversal_is_also_said_in_words(naming):
    reading = spreads.enter("one-card", ["sun reversed"], naming=naming)
    assert f"{reading[0].name}, {reading.reversed_word}" in Picture(reading).words


@pytest.mark.parametrize("text", ["<script>f()</script>", '"/><g a="', "&amp; ]]>", "<!--"])
def test_text_stays_text(text):
    wording = attrs.evolve(names.RWS.wording, pattern=f"{{rank}} {{suit}} {text}")
    reading = spreads.draw(
        Spread("mine", [Position(text, 0, 0), Position(text, 2, 0)], title=text),
        seed=1,
        question=text,
        naming=names.Naming(key="mine", wording=wording),
    )
    picture = Picture(attrs.evolve(reading, cards=(Card.ACE_OF_CLUBS, Card.TWO_OF_CLUBS)))
    assert "".join(picture.words).count(text) == 6  # Title, question, labels and names.
    tags = {node.tag.removeprefix(SVG) for node in picture.root.iter()}
    assert tags <= {"svg", "title", "g", "rect", "path", "circle", "text"}


def test_characters_that_xml_forbids_are_dropped():
    reading = spreads.draw("one-card", seed=1, question="a\0b\x1b\ud800\uffff\nc\x0bd")
    assert "ab c d" in Picture(reading).words


def test_pictures_on_one_page_have_nothing_to_share():
    svg = to_svg(spreads.draw("celtic-cross", seed=1))
    assert not re.search(r"\b(id|class|href)=|<style|url\(", svg)


@pytest.mark.parametrize("naming", names.NAMINGS, ids=lambda naming: naming.key)
def test_every_face_bears_its_name_and_a_drawing_of_its_own(naming):
    drawings = set()
    for card in PACK:
        root = ElementTree.fromstring(f"<g>{reading_face(card, naming)}</g>")
        words = " ".join(root.itertext())
        assert words.startswith(naming.numeral(card))
        assert words.endswith(naming.name(card))
        drawings.add(ElementTree.tostring(root[0]))
    assert len(drawings) == 78


def drawing(card, naming):
    return ElementTree.tostring(ElementTree.fromstring(f"<g>{reading_face(card, naming)}</g>")[0])


def test_an_emblem_follows_the_picture_and_not_the_number():
    assert drawing(Card.TRUMP_8, names.RWS) == drawing(Card.TRUMP_11, names.MARSEILLE)


def test_the_game_has_its_own_suit_signs():
    french, english, rws, italian = (
        drawing(Card.TWO_OF_HEARTS, names.get(key))
        for key in ("french", "english", "rws", "italian")
    )
    assert french == english != rws == italian


def test_only_a_reading_can_be_pictured():
    with pytest.raises(WrongTypeError, match="a Reading"):
        to_svg("celtic-cross")


@pytest.mark.parametrize("spread", ["one-card", "three-card", "celtic-cross", "year-ahead", 9])
def test_clarifiers_and_meanings_are_shown_and_cover_nothing(spread):
    reading = spreads.draw(spread, seed=1, reversals=True, significator="fool", date="2027-01-02")
    last = len(reading)
    for number in (1, last, 1, min(2, last), 1):
        reading = reading.clarify(number, seed=1)
    check_geometry(reading, meanings="love")
    picture = Picture(reading, meanings="love")
    assert all(apart(a, b) for a in picture.cards[-5:] for b in picture.cards if a is not b)
    assert picture.turns[-5:] == [180 * drawn.reversed for drawn in reading[-5:]]
    text = " ".join(picture.words)
    assert "2027-01-02" in text
    assert all(drawn.meaning("love") in text for drawn in reading)
    assert reading[0].meaning() not in " ".join(Picture(reading).words)
