"""Text for players is made from templates, so that it can be put in other words."""

import gettext
import pickle
import re

import effort
import pytest
import transcript

from tarot import (
    Card,
    IllegalMoveError,
    Suit,
    UnknownNameError,
    WrongTypeError,
    messages,
    names,
    play_all,
    variants,
)


def refusal(state, text):
    with pytest.raises(IllegalMoveError) as caught:
        state.play(state.rules.parse_move(text))
    return caught.value


@pytest.fixture
def revoke():
    state = variants.get("french-4").deal(seed=7)
    state = play_all(state, ["pass", "garde-sans", "pass", "pass", "no-slam", "H8"])
    return refusal(state, str(next(iter(state.hands[1].of_suit(Suit.SPADES)))))


def test_a_refusal_gives_its_facts(revoke):
    assert (revoke.reason, revoke.params) == ("must-follow-suit", {"suit": Suit.HEARTS})
    assert revoke.detail == "you must follow suit with hearts"
    assert revoke.explain() == "you must follow suit with Hearts"


@pytest.mark.parametrize("naming", [names.RWS, "rws"])
def test_a_refusal_takes_a_naming(revoke, naming):
    assert revoke.explain(naming=naming) == "you must follow suit with Cups"


def test_a_refusal_keeps_its_template_across_processes(revoke):
    copy = pickle.loads(pickle.dumps(revoke))
    assert (copy.params, copy.explain(naming="rws")) == (
        revoke.params,
        revoke.explain(naming="rws"),
    )


def test_another_packages_plain_sentence_stays_as_it_is():
    error = IllegalMoveError(Card.TRUMP_3, "too-low", "beat {T9}")
    assert (error.explain(naming="french"), error.params) == ("beat {T9}", {})


def test_an_unknown_language_is_refused(revoke):
    state = variants.get("tarto-2").deal(seed=1)
    for tell in (revoke.explain, state.narrate, state.view(0).describe):
        with pytest.raises(UnknownNameError, match=r"language 'xx'.*en"):
            tell(language="xx")
        with pytest.raises(WrongTypeError):
            tell(language=None)


class Numbers(gettext.NullTranslations):
    """A language with no letters: each word is its length. Placeholders stay."""

    def gettext(self, text):
        return re.sub(r"(\{[^}]*\})|[^\W\d]+", lambda word: word[1] or str(len(word[0])), text)

    def ngettext(self, one, many, count):
        return self.gettext(many)


class Naming:
    def name(self, card):
        return str(card.value)

    def suit_name(self, suit):
        return "0"


@pytest.mark.parametrize("table", transcript.TABLES)
def test_every_word_for_players_goes_through_the_catalogue(table, monkeypatch):
    monkeypatch.setattr(messages, "_catalogue", lambda language: Numbers())
    rules, naming, texts = transcript.rules_of(table), Naming(), set()
    for seed in range(effort.size(1, 3)):
        for number, state in enumerate(transcript.states(rules, seed)):
            if number < 12 or number % 10 == 0 or state.turn is None:
                errors = transcript.refusals(state, rules.all_moves()[number % 3 :: 3])
                texts |= {error.explain("xx", naming=naming) for error in errors}
                texts.add(state.view(0).describe(naming.name, language="xx"))
        texts.add(state.narrate(naming.name, language="xx").replace(rules.name, ""))
    # An x is a multiplier.
    assert set(re.findall(r"[^\W\d]+", " ".join(texts))) <= {"x"}
    assert len(texts) > 10
