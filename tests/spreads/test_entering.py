import pytest

from tarot import Card, CardSet, TarotError, names, spreads


def test_typed_names_cards_and_pairs_may_be_mixed():
    reading = spreads.enter("three-card", ["La Force renversée", Card.EXCUSE, (Card.TRUMP_1, True)])
    assert [(drawn.card, drawn.name, drawn.reversed) for drawn in reading] == [
        (Card.TRUMP_8, "Strength", True),
        (Card.EXCUSE, "The Fool", False),
        (Card.TRUMP_1, "The Magician", True),
    ]


def test_cards_may_be_given_by_position_in_any_order():
    spread = spreads.get("tirage-en-croix")
    typed = {"la reponse": "moon", spread.positions[2]: "sun", 2: "star", "FOR": "tower"}
    assert spreads.enter(spread, typed) == spreads.enter(spread, ["tower", "star", "sun", "moon"])


def test_one_more_card_fills_the_optional_position():
    cards = [f"{number} of cups" for number in range(1, 11)]
    assert len(spreads.enter("tree-of-life", cards)) == 10
    assert spreads.enter("tree-of-life", [*cards, "moon"])[10].label.startswith("Daath")


@pytest.mark.parametrize(
    ("spread", "cards", "message"),
    [
        ("three-card", ["sun", "moon"], r"takes 3 cards, not 2: nothing is at position 3 \('Fut"),
        ("one-card", ["sun", "moon"], "takes 1 card, not 2"),
        ("tree-of-life", [], "takes 10 to 11 cards, not 0"),
        ("tirage-en-croix", list("12345"), "not 5: a computed card is not entered"),
        (
            "three-card",
            ["sun", "moon", "Le Soleil rx"],
            "position 3 .*Sun is already at position 1",
        ),
        ("tirage-en-croix", ["1", "2", "ace of cups", "4"], "position 3 .*Ace of Cups is a suit"),
        ("three-card", {"past": "sun", "future": "moon"}, "nothing is at position 2"),
        ("three-card", {"past": "sun", 1: "moon"}, "two cards are given for position 1"),
        ("three-card", {"later": "sun"}, "no position 'later'.*'Past', 'Present', 'Future'"),
        ("three-card", {0: "sun"}, "no position 0: give a number from 1 to 3"),
        ("two-paths", {"first choice": "sun"}, "could be position 2 or 3"),
        ("tirage-en-croix", {5: "sun"}, "position 5 is computed"),
        ("three-card", "sun", "cards must be a list"),
        ("three-card", CardSet.parse("T1 T2 T3"), "cards must be a list"),
    ],
)
def test_a_table_that_cannot_be_is_refused(spread, cards, message):
    with pytest.raises(TarotError, match=message):
        spreads.enter(spread, cards)


def test_a_typo_names_its_position_and_keeps_its_suggestions():
    with pytest.raises(names.UnknownCardError, match=r"^position 2 \('Present'\): 'towr'") as info:
        spreads.enter("three-card", ["sun", "towr", "moon"])
    assert info.value.suggestions[0] is Card.TRUMP_16


def test_the_significator_is_upright_and_not_on_the_table_too():
    with pytest.raises(TarotError, match="The Sun is the significator"):
        spreads.enter("one-card", ["sun"], significator="Il Sole")
    with pytest.raises(TarotError, match=r"the significator: .*upright"):
        spreads.enter("one-card", ["sun"], significator="moon reversed")


def test_a_reading_prints_in_its_language():
    words = spreads.Keywords({"tower": {"reversed": ["a", "b"]}, "cups-queen": {"upright": []}})
    reading = spreads.enter(
        "one-card",
        ["tower reversed"],
        significator="queen of cups",
        naming="italian",
        question="E\npoi?",
        keywords=words,
    )
    assert str(reading).splitlines() == [
        *("Una carta", "E poi?", ""),
        *(" * Significatore", "   Regina di Coppe"),
        *("1. La risposta", "   La Torre, al rovescio (a, b)"),
    ]
