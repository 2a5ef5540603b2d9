"""Events, and the data that a client in another language is given."""

import functools
import json
from collections import Counter
from random import Random

import effort
import jsonschema
import pytest
import transcript

from tarot import Card, CardSet, IllegalMoveError, events, matches, play_all, records, variants
from tarot.games import french
from tarot.tricks import Side

TABLES = {name: (name, {}) for name in variants.names()} | transcript.TABLES
DEALS = effort.size(3, 6)
FRENCH = french.Rules()


@functools.cache
def games(table):
    name, options = TABLES[table]
    rules, rng, ends = variants.configure(variants.get(name), options), Random(table), []
    for seed in range(DEALS):
        states = [rules.deal(seed=seed)]
        while moves := states[-1].legal_moves():
            states.append(states[-1].play(rng.choice(moves[:2] if rng.random() < 0.8 else moves)))
        ends.append(states)
    return ends


def seat_for(number, rules):
    return [*range(rules.players), None][number % (rules.players + 1)]


@pytest.mark.parametrize("table", TABLES)
def test_events_only_grow_and_are_those_of_the_real_deal(table):
    for number, states in enumerate(games(table)):
        seat = seat_for(number, states[0].rules)
        whole = states[-1].view(seat).events()
        as_made = [events.Moved(*state.view(seat).history[-1]) for state in states[1:]]
        assert [each for each in whole if type(each) is events.Moved] == as_made
        for state in (*states[:24:2], states[len(states) // 2], states[-1]):
            so_far = state.view(seat).events()
            assert so_far == whole[: len(so_far)]
            assert sum(type(each) is events.Moved for each in so_far) == len(state.history)
        assert type(whole[-1]) is (events.ThrownIn if states[-1].void else events.Scored)
        assert all(str(each) and hash(each) is not None for each in whole)


@pytest.mark.parametrize("table", TABLES)
def test_a_client_that_knows_no_rule_can_follow_every_hand(table):
    for number, states in enumerate(games(table)):
        seat, state = number % states[0].rules.players, states[len(states) * 2 // 3]
        view, winners = state.view(seat), []
        for event in (each.to_data() for each in view.events()):
            match event:
                case {"type": "dealt"}:
                    hand, sizes = set(event["hand"]), event["hand_sizes"]
                case {"type": "drew"}:
                    sizes[event["seat"]] += event["count"]
                    hand |= set(event["cards"] * (event["seat"] == seat))
                case {"type": "moved", "kind": "card" | "discard" | "table" | "stack"}:
                    sizes[event["seat"]] -= 1
                    hand -= set(event["cards"][:1])
                case {"type": "trick-won"}:
                    winners.append(event["winner"])
        assert hand == set(map(str, state.hands[seat]))
        assert sizes == list(map(len, state.hands))
        assert winners == [trick.winner for trick in getattr(state, "tricks", ())]


def closed(schema):
    """Return a validator that also refuses a key that the schema does not list."""

    def close(part):
        return part | {"additionalProperties": False} if part.get("type") == "object" else part

    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(json.loads(json.dumps(schema), object_hook=close))


@pytest.mark.parametrize("table", TABLES)
def test_real_data_fits_the_schemas(table):
    rules = variants.get(TABLES[table][0])
    of_views, of_events = closed(rules.view_schema()), closed(rules.event_schema())
    for states in games(table)[: effort.size(1, 3)]:
        for state in (*states[:18:6], states[len(states) // 2], states[-1]):
            of_views.validate(data := state.view(state.turn).to_data())
        told = [each.to_data() for each in states[-1].view(0).events()]
        for each in {(each["type"], each.get("kind")): each for each in told}.values():
            of_events.validate(each)
    assert not of_views.is_valid(data | {"hand": ["T22"]})
    assert not of_events.is_valid({"type": "trick-won"})


def test_the_dog_is_shown_to_all_and_the_discard_only_at_the_end():
    state = play_all(FRENCH.deal(seed=7), ["pass", "garde", "pass", "pass", "discard S10"])
    dog = tuple(CardSet(state.deal.stock))
    assert state.view(0).events()[5:] == (
        events.ContractSettled(french.Contract.GARDE, 1),
        events.TalonShown(dog, (0, 1, 2, 3, 4, 5)),
        events.Drew(1, 6, dog),
        events.SidesRevealed((Side.DEFENCE, Side.ATTACK, Side.DEFENCE, Side.DEFENCE)),
        events.Moved(1, None),
    )
    while state.turn is not None:
        state = state.play(state.legal_moves()[0])
    assert state.view(0).events()[-2] == events.DiscardShown(1, state.discard)
    assert events.DiscardShown not in map(type, state.view(1).events())


@pytest.mark.parametrize(
    ("name", "options", "pick", "fate"),
    [
        ("french-4", {}, 0, events.ExcuseKept),
        ("french-4", {}, -1, events.ExcuseLost),
        ("french-4", {"last_excuse": "never-lost"}, -1, events.ExcuseKept),
        ("scarto", {}, 0, events.ExcuseKept),
        ("koenigrufen", {}, 0, None),
    ],
)
def test_what_becomes_of_the_excuse(name, options, pick, fate):
    state = variants.configure(variants.get(name), options).deal(seed=7)
    state = play_all(state, ["garde", "pass", "pass", "pass"] * name.startswith("french"))
    while moves := state.legal_moves():
        move = moves[pick if isinstance(moves[0], Card) else 0]
        state = state.play(moves[1] if str(move) == "discard EX" else move)
    (holder,) = [seat for seat, move in state.history if move is Card.EXCUSE]
    told = [each for each in state.view(None).events() if "Excuse" in type(each).__name__]
    assert told == ([fate(holder)] if fate else [])


def test_the_partner_is_revealed_to_the_others_when_the_called_card_falls():
    state = play_all(french.Rules(players=5).deal(seed=7), ["garde", *["pass"] * 4])
    king = next(m for m in state.legal_moves() if any(m.card in hand for hand in state.hands[1:]))
    state = state.play(king)
    while state.turn is not None:
        state = state.play(state.legal_moves()[0])
    told, revealed = state.view(0).events(), events.PartnerRevealed(state.partner)
    moves = [each for each in told[: told.index(revealed)] if type(each) is events.Moved]
    assert moves[-1] == events.Moved(state.partner, king.card)


def test_the_data_says_what_each_move_is_and_how_the_hand_is_sorted():
    data = (
        play_all(french.Rules(players=5).deal(seed=7), ["garde", *["pass"] * 4]).view(0).to_data()
    )
    call = {"move": "call SK", "kind": "call", "cards": ["SK"], "from_hand": False}
    assert data["choices"][0] == call | {"label": "Call King of Spades"}
    # The Sküs is the top trump, and the red pips run backwards.
    cards = CardSet.parse("EX T1 T21 S7 S10 H1 H4 HJ")
    order = variants.get("koenigrufen").sorted(cards)
    assert " ".join(map(str, order)) == "T1 T21 EX S7 S10 H4 H1 HJ"
    assert variants.get("tarto-teams").deal(seed=1).view(0).to_data()["teams"] == [[0, 2], [1, 3]]


@pytest.mark.parametrize("table", TABLES)
def test_picking_a_card_gives_its_moves_or_the_rule_against_it(table):
    reasons = Counter()
    for state in games(table)[0][:-1:11]:
        view = state.view(state.turn)
        for card in view.hand:
            try:
                moves = view.moves_with(card)
            except IllegalMoveError as error:
                reasons[error.reason] += 1
                assert card not in state.legal_moves()
            else:
                assert {events.cards_in(move)[0] for move in moves} == {card}
                assert set(moves) <= set(state.legal_moves())
    assert "not-a-move" not in reasons


def test_picking_a_king_for_the_discard_is_refused_as_a_discard():
    state = play_all(FRENCH.deal(seed=7), ["pass", "garde", "pass", "pass"])
    with pytest.raises(IllegalMoveError, match="a king may never be discarded"):
        state.view(1).moves_with(Card.KING_OF_CLUBS)
    with pytest.raises(IllegalMoveError, match="not your turn"):
        state.view(0).moves_with(Card.KING_OF_HEARTS)


def test_a_match_gives_the_end_of_a_deal_before_the_next():
    match = matches.Match.start(FRENCH, ["Ana", "Bea", "Cy", "Di"], deals=2, seed=7)
    for _ in range(4):
        before, match = match.events("Ana"), match.play(french.PASS, by=match.turn)
    told = match.events("Ana")
    assert told[: len(before)] == before
    kinds = [events.Moved, events.ThrownIn, events.Seated, events.Dealt]
    assert [type(each) for each in told[len(before) :]] == kinds
    assert match.events("Ana", skip_deals=1) == told[-2:]
    assert told[-2] == events.Seated(1, ("Ana", "Bea", "Cy", "Di"))


def test_a_record_gives_every_state():
    states = games("scarto")[0]
    assert records.Record.of(states[-1]).states() == tuple(states)
