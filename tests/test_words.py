"""The words of a table, in every game: prompts, labels, the names of cards, and the working."""

import functools
import json
import math
import pickle
import re
from html import unescape
from pathlib import Path
from random import Random

import pytest
import registry
import soak
import transcript

from tarot import (
    PACK,
    Card,
    CardSet,
    Deal,
    IllegalMoveError,
    Rank,
    Suit,
    UnknownNameError,
    WrongTypeError,
    bots,
    play_all,
    records,
    svg,
    variants,
)
from tarot.events import Moved, cards_in, kind_of
from tarot.matches import Match

LANGUAGES = ("en", "fr")
PLAYERS = ["You", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
# The codes of cards, and of moves and lines that players write otherwise.
CODES = re.compile(
    r"\b(T\d+|[SHDC](10|[1-9JNQK])|EX|harom|ketto|szolo|jatek|negykiraly|volat|pagatultimo|igra"
    r"|raeuber|varsava|take \d|seat \d|(no|garde|solo|first|second|eine|zwei|petit|king)-\w+)\b"
)
TABLES = transcript.TABLES | {
    "five in equal shares": ("french-5", {"split": "equal", "rounding": "value-up-5"}),
    "doubled rounds": ("koenigrufen", {"doubled_rounds": True}),
}


def rules_of(table):
    name, options = TABLES[table]
    return variants.configure(variants.get(name), options)


@functools.cache
def states(name):
    return [state for seed in range(2) for state in transcript.states(variants.get(name), seed)]


def refusal(state, move):
    with pytest.raises(IllegalMoveError) as caught:
        play_all(state, [move])
    return caught.value


def on_the_face(card, rules, language):
    picture = svg.card(card, rules=rules, language=language)
    title = re.search("<title>(.*?)</title>", picture)[1]
    return unescape(title), list(map(unescape, re.findall(">([^<]+)</text>", picture)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", registry.NAMES)
def test_all_text_names_a_card_as_its_picture_does_and_has_no_code(name, language):
    rules = variants.get(name)
    words = {"language": language, "players": PLAYERS[: rules.players]}
    pictured = {card: on_the_face(card, rules, language)[0] for card in states(name)[0].deal.cards}
    texts = {rules.title(language=language)}
    for number, state in enumerate(states(name)):
        view = state.view(state.turn or 0)
        labels = {view.label(move, **words): move for move in view.legal_moves()}
        assert len(labels) == len(view.legal_moves())
        told = list(labels.items())
        if state.turn is None:
            moved = [each for each in view.events() if isinstance(each, Moved)]
            told += [(each.describe(**words), each.move) for each in moved]
            texts |= {each.describe(**words) for each in view.events()}
            texts.add(view.explain_score(**words))
        elif number < 30 or not number % 9:
            for error in transcript.refusals(state, rules.all_moves()[number % 7 :: 7]):
                texts.add(text := error.explain(language))
                cards = [each for each in error.params.values() if isinstance(each, Card)]
                assert all(pictured[card] in text for card in cards)
                if suit := error.params.get("suit"):
                    # Slovenian names a card's suit by an adjective: srce, srčev kralj.
                    assert text.split()[-1][:2] in pictured[Card.of(suit, Rank.KING)]
        assert all(pictured[card] in text for text, move in told for card in cards_in(move))
        texts |= {view.prompt(**words), *labels}
    assert [text for text in texts if CODES.search(text) or "{" in text or not text] == []
    assert not any(re.search(r"You: \w+s\b|by You", text) for text in texts)


@pytest.mark.parametrize("name", [each for each in registry.NAMES if "tarto" not in each])
def test_a_face_shows_what_is_in_the_cards_name(name):
    rules = variants.get(name)
    for card in rules.pack.cards:
        title, printed = on_the_face(card, rules, "fr")
        if card.suit is None and card is not Card.EXCUSE and title != "Petit":
            caption, index = " ".join(printed[1:-2]), printed[-1]
            assert title in (caption, f"{caption} ({index})") or (not caption and index in title)
        elif card.suit is not None and card.rank.value > 10:
            assert any(word[0] == printed[0][0] for word in re.split("[ -]", title.upper()))


@pytest.mark.parametrize(
    ("name", "code", "called"),
    [
        ("ottocento", "T9", "Giustizia (8)"),
        ("scarto", "HK", "Re di coppe"),
        ("koenigrufen", "EX", "Sküs"),
        ("tarto-2", "C2", "Two of Wands (Mars in Aries)"),
    ],
)
def test_a_card_has_its_players_name(name, code, called):
    assert variants.get(name).deal(seed=1).view(0).label(Card.parse(code)) == called


@pytest.mark.parametrize(
    ("name", "move", "label"),
    [
        ("hungarian", "announce negykiraly", "Announce négykirály"),
        ("hungarian", "kontra jatek", "Kontra on the game"),
        ("cego", "raeuber", "Räuber"),
        ("french-4", "no-slam", "No slam"),
    ],
)
def test_a_move_has_its_players_words(name, move, label):
    rules = variants.get(name)
    assert rules.deal(seed=1).view(0).label(rules.parse_move(move)) == label


def test_a_part_of_the_talon_is_labelled_by_its_cards():
    rules = variants.get("slovenian-3")
    state = rules.deal(seed=1)
    while kind_of(state.legal_moves()[0]) != "take":
        tri = [move for move in state.legal_moves() if str(move) == "tri"]
        state = state.play((tri or state.legal_moves())[0])
    second = ", ".join(map(rules.card_name, state.deal.stock[3:]))
    assert state.view(state.turn).label(state.legal_moves()[1]) == f"Take {second}"


def test_a_prompt_says_what_to_do_and_how_far_it_has_got():
    state = variants.get("french-4").deal(seed=7)
    assert state.view(0).prompt() == "Bid or pass"
    taking = play_all(state, ["pass", "garde", "pass", "pass", "discard S10", "discard SN"])
    assert taking.view(1).prompt() == "Discard 6 cards (2 so far)"
    assert taking.view(None).prompt(language="fr", players=PLAYERS[:4]) == "On attend Bo"
    playing = play_all(state, ["garde-sans", "pass", "pass", "pass", "no-slam", "H8"])
    assert playing.view(1).prompt() == "Follow with Hearts"


@pytest.mark.parametrize("name", ["troggu-7", "cego", "slovenian-4", "koenigrufen", "taroky"])
def test_only_an_auction_asks_for_a_bid(name):
    for seed in range(12):
        state, rng = variants.get(name).deal(seed=seed), Random(seed)
        while (moves := state.legal_moves()) and not state.trick:
            asks = re.match("Bid|Choose your bid", state.view(state.turn).prompt())
            assert not asks or str(state.phase) == "auction"
            state = state.play(moves[0] if seed % 2 else rng.choice(moves[:2]))


@pytest.mark.parametrize("table", [each for each in TABLES if "tarto" not in each])
def test_to_pick_counts_down_the_cards_of_a_discard_or_a_show(table):
    due = 0
    for seed in range(8 if table == "cego" else 2):
        for state in transcript.states(rules_of(table), seed):
            if state.turn is None or state.tricks:
                break
            left, kinds = state.view(state.turn).to_pick, set(map(kind_of, state.legal_moves()))
            assert bool(left) == (kinds <= {"discard", "show"})
            assert left == due or not due
            due = max(left - 1, 0)
    assert not due


@pytest.mark.parametrize("table", TABLES)
def test_the_lines_of_a_working_add_up_to_the_scores_and_each_formula_to_its_line(table):
    rules, carry = rules_of(table), None
    for seed in range(12 if rules.name in ("koenigrufen", "hungarian", "slovenian-4") else 4):
        end = soak.seeded_game(rules, seed)
        if carry is not None and not getattr(carry, "compulsory_klop", False):
            end = play_all(rules.start(end.deal, carry=carry), [move for _, move in end.history])
        working, carry = end.view(None).working(), end.carry_out
        assert working == end.view(0).working()
        ledgers = [(working.lines, working.total, end.scores)]
        if not end.void and end.scores != getattr(end.score, "money", end.scores):
            ledgers.append((working.money_lines, working.money, end.score.money))
        for lines, total, scores in ledgers:
            sums = tuple(sum(line.scores[seat] for line in lines) for seat in range(rules.players))
            assert sums == total.scores == scores
            for line in lines:
                check_formula(line, rules)
                if line.made is not None and any(line.scores) and "slovenian" not in rules.name:
                    assert (line.scores[line.seats[0]] > 0) == line.made


def check_formula(line, rules):
    value = None
    for step in filter(None, re.sub(r" \(.*?\)", "", line.formula).split(", ")):
        product, _, result = step.partition(" = ")
        value = math.prod(map(int, re.findall(r"\d+", product)))
        assert value == int(result or value)
    if value is not None and line.made is not None and rules.name != "sicilian":
        assert value in map(abs, line.scores)


def test_the_working_of_a_published_deal():
    """TAROTmag 16 prints a garde with 40 points and 2 oudlers, for a value of -52."""
    path = Path(__file__).parents[1] / "examples" / "records" / "tarotmag-16.txt"
    state = records.read(path).replay()
    working = state.view(None).working()
    assert "took 40 of the 91 card points, and needed 41 with 2 oudlers" in working.facts[0]
    assert "Each defender is paid 52." in working.facts
    contract, margin = working.lines
    assert (contract.label, contract.seats, contract.made) == ("Garde", (state.taker,), False)
    assert [re.findall(r"\d+", each.formula) for each in (contract, margin)] == [
        ["25", "2", "50"],
        ["1", "2", "2"],
    ]
    assert state.rules.deal(seed=1).view(0).explain_score() == ""


@pytest.mark.parametrize("name", ["french-5", "koenigrufen", "tarto-teams"])
def test_the_data_has_the_words_in_a_language_and_is_read_back_without_them(name):
    for state in states(name)[::23] + states(name)[-1:]:
        view = state.view(state.turn)
        data = json.loads(json.dumps(view.to_data(language="fr")))
        assert data["prompt"] == view.prompt(language="fr") != view.prompt()
        labels = [view.label(move, language="fr") for move in view.legal_moves()]
        assert [choice["label"] for choice in data["choices"]] == labels
        assert (data["working"] is None) == (state.turn is not None)
        assert variants.view_from_data(data) == view
        for choice in data["choices"]:
            del choice["label"]
        assert variants.view_from_data(data) == view


def test_an_event_and_a_refusal_keep_their_games_words_across_processes():
    state = next(each for each in states("scarto") if each.trick and each.trick[0].suit)
    event = pickle.loads(pickle.dumps(state.view(0).events()[-1]))
    assert event.describe().endswith(state.rules.card_name(state.trick[0]))
    revoke = next(transcript.refusals(state, state.hands[state.turn]))
    suits = dict(zip(Suit, ("spade", "coppe", "denari", "bastoni"), strict=True))
    assert pickle.loads(pickle.dumps(revoke)).explain().endswith(suits[state.trick[0].suit])


def test_in_tarto_a_move_says_whose_stack_and_why_and_a_refusal_names_every_target():
    """The Two of Wands is Mars in Aries: the Emperor is Aries, and the Tower is Mars."""
    rules = variants.get("tarto-2")
    hands = CardSet.parse("T4 C2 S1 S2 S3 S4 S5"), CardSet.parse("T16 H1 H2 H3 H4 H5 H6")
    state = rules.start(Deal(hands=hands, stock=PACK - hands[0] - hands[1], dealer=1))
    assert all(name in refusal(state, "stack C2 T4").explain() for name in ("Emperor", "Tower"))
    state = play_all(state, ["table T4", "end", "table T16", "end"])
    view, two = state.view(0), Card.TWO_OF_CLUBS
    assert [view.label(move, players=["Ana", "Bo"]) for move in view.moves_with(two)] == [
        "Put Two of Wands on The Emperor, your stack: same sign, Aries",
        "Put Two of Wands on The Tower, Bo's stack: same planet, Mars",
    ]
    assert on_the_face(two, rules, "fr")[1][:2] == ["Mars", "Bélier"]


def test_a_match_shows_its_radelci_and_what_they_cost():
    """Everyone gets a radelc after a klop, and an unused one costs 100."""
    players, rng = ["Ana", "Bo", "Cy"], Random(1)
    match = Match.start(variants.get("slovenian-3"), players, deals=2, seed=1)
    while not match.deals_played:
        passing = [move for move in match.legal_moves() if str(move) == "pass"]
        match = match.play(rng.choice(passing or match.legal_moves()), by=match.turn)
    data = match.view_data("Ana")
    assert data["radelci"] == dict.fromkeys(players, 1)
    assert data["last"]["view"]["working"]["carry"] == data["notes"][:1]
    assert "Ana 1, Bo 1, Cy 1" in data["notes"][0]
    data = match.end().view_data("Ana", language="fr")
    assert data["settlement"] == dict.fromkeys(players, -100)
    assert data["notes"][0].endswith("radelci restants : Ana -100, Bo -100, Cy -100.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_variant_and_each_bot_has_a_title_of_its_own(language):
    for kind, names in ((variants, registry.NAMES), (bots, bots.names())):
        titles = {kind.title(name, language=language) for name in names}
        assert len(titles - set(names)) == len(names)


def test_bad_arguments_are_named():
    view = variants.get("cego").deal(seed=1).view(0)
    for ask in (view.prompt, view.to_data, view.explain_score, view.rules.title):
        with pytest.raises(UnknownNameError, match="language 'zh'"):
            ask(language="zh")
    for players in (["Ana"], "Anna", [[]] * 3):
        with pytest.raises(WrongTypeError, match="a name for each seat"):
            view.prompt(players=players)
    with pytest.raises(WrongTypeError, match="parse_move"):
        view.label("pass")


@pytest.mark.parametrize("name", ["french-4", "troccas", "koenigrufen"])
def test_the_prompt_names_the_duty_whether_or_not_the_fool_or_the_petit_is_held(name):
    for seed in range(6):
        state = variants.get(name).deal(seed=seed)
        while state.turn is not None:
            view = state.view(state.turn)
            led = next(iter(view.trick), Card.EXCUSE)
            others = view.hand if name == "koenigrufen" else view.hand - CardSet([Card.EXCUSE])
            if led is not Card.EXCUSE and any(card.suit is led.suit for card in others):
                assert view.prompt().startswith("Follow with"), (seed, view.trick)
            state = state.play(state.legal_moves()[:2][-1])
