"""Starting a game's networks from those of another game, or of other rules."""

from tarot.bots.learning.core.features import move_names, state_names, suit_names
from tarot.bots.learning.core.overview import overview_names
from tarot.bots.learning.model import Model
from tarot.bots.learning.networks import Floats


def transfer(teacher: Model, pupil: Model) -> None:
    """Give *pupil* the weights of *teacher*. An input that only it has starts with none."""
    theirs, ours = _inputs(teacher, teacher), _inputs(pupil, teacher)
    networks = zip(teacher.networks.values(), pupil.networks.values(), theirs, ours, strict=True)
    for source, target, old, new in networks:
        for index, (layer, copy) in enumerate(zip(source.weights, target.weights, strict=True)):
            if index in old:
                _copy_rows(layer, old[index], copy, new[index])
            elif layer is teacher.critic.weights[-1]:
                _copy_rows(layer.T, _seats(teacher, teacher), copy.T, _seats(pupil, teacher))
            elif layer.shape == copy.shape:
                copy[:] = layer
    if pupil.rules.name == teacher.rules.name:
        # The same game has about the same stakes, and needs no warming up.
        _copy_rows(teacher.stakes[:, None], _terms(teacher), pupil.stakes[:, None], _terms(pupil))
        pupil.units[:], pupil.deals, pupil.seconds = teacher.units, teacher.deals, teacher.seconds


def _terms(model: Model) -> list[str]:
    """Name the terms of a model's stakes."""
    return ["", *(f"contract {each}" for each in model.lexicon.contracts), *model.lexicon.words]


def _seats(model: Model, teacher: Model) -> list[str]:
    """Name each seat, from the first, for the one of the *teacher* that plays most like it."""
    players, known = model.rules.players, teacher.rules.players
    if players <= known:
        return [*map(str, range(players - 1)), str(known - 1)]
    return [*map(str, range(known - 1)), *["new"] * (players - known), str(known - 1)]


def _inputs(model: Model, teacher: Model) -> list[dict[int, list[str]]]:
    """Return, for each network, the names of the rows of each layer that reads inputs."""
    seats = _seats(model, teacher)
    words, contracts = list(model.lexicon.words), list(model.lexicon.contracts)
    state = state_names(seats, words, contracts)
    return [
        {0: state, 2: move_names(seats, words, False)},
        {0: state, 2: move_names(seats, words, True)},
        {0: overview_names(seats, words, contracts)},
        {0: state, 2: suit_names(0, seats)},
    ]


def _copy_rows(source: Floats, old: list[str], target: Floats, new: list[str]) -> None:
    rows = dict(zip(old, source, strict=True))
    for name, row in zip(new, target, strict=True):
        row[:] = rows.get(name, 0)
