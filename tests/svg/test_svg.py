from random import Random
from xml.etree import ElementTree

import pytest

import tarot
from tarot import PACK, Card, CardSet, play_all, svg, variants

FRENCH = variants.get("french-4")
DISCARDING = play_all(FRENCH.deal(seed=7), ["pass", "garde", "pass", "pass"])


def cards(markup, **marks):
    groups = [each.attrib for each in ElementTree.fromstring(markup).iter()]
    wanted = {f"data-{name}": value for name, value in marks.items()}.items()
    return [each["data-card"] for each in groups if "data-card" in each and each.items() >= wanted]


def texts(markup):
    return [each.text for each in ElementTree.fromstring(markup).iterfind(".//{*}text")]


@pytest.mark.parametrize("style", ["playing", "reading"])
@pytest.mark.parametrize("naming", ["french", "marseille"])
def test_every_card_has_a_face_of_its_own(style, naming):
    faces = [svg.card(card, style=style, naming=naming) for card in PACK]
    assert [cards(face) for face in faces] == [[str(card)] for card in PACK]
    assert len({face.partition("</title>")[2] for face in faces}) == 78


@pytest.mark.parametrize(
    ("game", "code", "index"),
    [
        ("french-4", "T19", "19"),
        ("koenigrufen", "T19", "XIX"),
        ("troccas", "T19", "XVIIII"),
        ("hungarian", "T4", "IIII"),
        ("sicilian", "T21", "20"),
        ("ottocento", "T6", "5"),
        ("ottocento", "T21", "Ang"),
        ("tarto-2", "T8", "VIII"),
    ],
)
def test_a_trump_has_the_number_that_its_pack_prints(game, code, index):
    assert texts(svg.card(Card.parse(code), rules=variants.get(game)))[-1] == index


def test_a_hand_is_sorted_by_its_game_and_marks_the_legal_cards():
    hand, rules = CardSet.parse("EX T1 H1 H4"), variants.get("cego")
    markup = svg.hand(hand, legal=[rules.parse_move("discard H4")], rules=rules)
    assert (cards(markup), cards(markup, legal="true")) == (["T1", "EX", "H4", "H1"], ["H4"])
    assert cards(svg.hand(tarot.parse_cards("HK T2"))) == ["HK", "T2"]
    assert cards(svg.hand(CardSet())) == []


@pytest.mark.parametrize("name", variants.names())
def test_a_table_shows_the_hand_and_no_hidden_card(name):
    state, rng = variants.get(name).deal(seed=1), Random(1)
    while True:
        if len(state.history) % 13 == 0 or state.turn is None:
            for view in (state.view(0), state.view(None)):
                drawn = CardSet(map(Card.parse, cards(svg.table(view))))
                assert drawn >= view.hand
                assert not drawn & view.unseen
        if state.turn is None:
            break
        state = state.play(rng.choice(state.legal_moves()))


def test_the_dog_is_outlined_during_the_discard():
    dog = cards(svg.table(DISCARDING.view(1)), outlined="true")
    assert CardSet(map(Card.parse, dog)) == CardSet(DISCARDING.deal.stock)


def test_a_name_stays_text():
    markup = svg.table(DISCARDING.view(1), players=["<b>&", "x" * 9000, "\0", "{0}"])
    assert {"<b>&", "{0}"} <= set(texts(markup))


def test_a_deck_supplies_its_own_pictures(tmp_path):
    (tmp_path / "the-tower.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert "<image" in svg.card(Card.TRUMP_16, deck=tmp_path)
    assert "<image" not in svg.card(Card.TRUMP_15, deck=tmp_path)


def test_values_show_themselves():
    assert cards(Card.TRUMP_1._repr_svg_()) == ["T1"]
    assert cards(CardSet.parse("T1 HK")._repr_svg_()) == ["T1", "HK"]
    assert DISCARDING.view(0)._repr_svg_() == svg.table(DISCARDING.view(0))
    assert len(cards(svg.table(DISCARDING, open_hands=True))) == 78
    assert str(DISCARDING.view(0)).endswith(f"Hand      {DISCARDING.hands[0]}")
    assert str(DISCARDING) == str(DISCARDING.view(None))


@pytest.mark.parametrize("name", ["french-4", "cego", "tarto-2", "tarto-teams"])
def test_a_score_is_a_table(name):
    state = variants.get(name).deal(seed=7)
    while state.turn is not None:
        state = state.play(state.legal_moves()[: 1 + (not state.history)][-1])
    table = ElementTree.XML(state.score._repr_html_()).find("table")
    rows = [[cell.text or "" for cell in row] for row in table]
    assert rows == state.score.table()
    assert str(state.score).split() == " ".join(map(" ".join, rows)).split()
    assert str(state.scores[-1]) in rows[-1][-1]


@pytest.mark.parametrize(
    "draw",
    [
        lambda: svg.card("T1"),
        lambda: svg.card(Card.TRUMP_1, style="modern"),
        lambda: svg.back(naming="klingon"),
        lambda: svg.hand("T1 T2"),
        lambda: svg.hand(PACK, columns=0),
        lambda: svg.hand(PACK, rules=variants.get("cego")),
        lambda: svg.table(FRENCH),
        lambda: svg.table(DISCARDING, players=["Ana"]),
        lambda: svg.table(DISCARDING, players=[1, 2, 3, 4]),
        lambda: DISCARDING.view(0).events()[0].describe(players=["Ana"]),
    ],
)
def test_bad_input_is_refused(draw):
    with pytest.raises(tarot.TarotError):
        draw()
