"""All that a seeded game shows: its moves, reason codes, view data and scores, as one digest.

``python -m transcript`` prints the digests, under the first default of every option.
"""

import hashlib
import json

import registry
import soak

from tarot import IllegalMoveError, variants

GAMES = 12
# Beside the defaults, each of these tables changes the course of a deal.
TABLES = {name: (name, {}) for name in registry.NAMES} | {
    "french-5, house rules": (
        "french-5",
        {"call_time": "after-dog", "misere": "each-pays", "handful_sizes": [3, 5, 7]},
    ),
    "french-4, house rules": (
        "french-4",
        {"trump_discard": "free", "slams": "none", "first_lead": "taker", "petit_sec": "played"},
    ),
    "slovenian-3, house rules": (
        "slovenian-3",
        {"tri_bid": "forehand", "trump_discard": "last-resort", "announcements": False},
    ),
}
# The defaults that have changed, as they were. Views did not name these options then.
_SLOVENIAN = {"forehand_first": False, "talon_bonuses": False, "kontra_on_valat": False}
FORMER = {
    "slovenian-3": _SLOVENIAN,
    "slovenian-4": _SLOVENIAN,
    "koenigrufen": {"solodreier_at_once": False},
    "taroky": {"varsava_in_thirds": True},
}
# The options, and the fields of a tally, that views did not name then.
LATER = {
    "slovenian": ("trula_trick radelc_taker_only skis_penalty", "skis_lost"),
    "koenigrufen": ("doubled_rounds win_at_35_and_1 redeal_without_trump", "doubled_round"),
    "hungarian": (
        "keep_xx free_call_needs_xx lone_raise all_discards cue_needs_high_honour",
        "all_discards",
    ),
}


def rules_of(table):
    name, options = TABLES.get(table, (table, {}))
    return variants.configure(variants.get(name), options)


def as_first_released(table):
    rules = rules_of(table)
    return variants.configure(rules, FORMER.get(rules.name, {}))


def states(rules, seed):
    end = soak.seeded_game(rules, seed)
    state = rules.start(end.deal)
    yield state
    for _, move in end.history:
        yield (state := state.play(move))


def refusals(state, moves):
    for move in moves:
        try:
            state.play(move)
        except IllegalMoveError as error:
            yield error


def data_of_1_0(view):
    """Return a view's data without the keys that have been added since release 1.0.0."""
    later = {"choices", "sorted_hand", "teams", "can_claim"}
    later |= {"to_pick", "language", "prompt", "hand_labels", "working"}
    if view.rules.name.startswith(("tarto", "scarto", "slovenian", "koenigrufen", "mitigati")):
        later.add("sides")
    data = {key: value for key, value in view.to_data().items() if key not in later}
    for option in FORMER.get(view.rules.name, ()):
        del data["options"][option]
    options, counts = LATER.get(view.rules.name.partition("-")[0], ("", ""))
    data["options"] = {k: v for k, v in data["options"].items() if k not in options.split()}
    if data.get("tally"):
        data["tally"] = {k: v for k, v in data["tally"].items() if k not in counts.split()}
    if view.rules.name == "koenigrufen":
        assert data.pop("carry") is None
    return data


def digest(rules, seed):
    found, moves = hashlib.sha256(), rules.all_moves()
    for number, state in enumerate(states(rules, seed)):
        seats = [*range(rules.players), None]
        # Each position tries a seventh of the moves, and shows one seat.
        reasons = [(str(e.move), e.reason) for e in refusals(state, moves[number % 7 :: 7])]
        data = data_of_1_0(state.view(seats[number % len(seats)]))
        legal = list(map(str, state.legal_moves()))
        found.update(json.dumps([legal, reasons, data, state.scores, state.result]).encode())
    return found.hexdigest()[:12]


def digests(table):
    return [digest(as_first_released(table), f"transcript/{number}") for number in range(GAMES)]


if __name__ == "__main__":
    lines = (f" {json.dumps(table)}: {json.dumps(digests(table))}" for table in TABLES)
    print("{", ",\n".join(lines), "}", sep="\n")
