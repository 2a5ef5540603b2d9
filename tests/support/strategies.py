"""Hypothesis strategies for French Tarot, and the bridge between the library and the referee."""

import random

import referee
import rigged
from hypothesis import strategies as st

from tarot import Card, CardSet, Deal, play_all, variants
from tarot.games import french

TABLE_SIZES = [3, 4, 5]
PRESETS = ["fft", "no-announcements", "booklet"]


def configured(**options):
    """Return the federation's rules with these options, given as plain data, changed."""
    return variants.configure(french.Rules(players=options.pop("players", 4)), options)


def start(rules, hands, dog, dealer):
    """Begin a game from cards given as codes."""
    hands = [CardSet(map(Card.parse, hand)) for hand in hands]
    return rules.start(Deal(hands=hands, stock=map(Card.parse, dog), dealer=dealer))


def state_of(table):
    """Bring the library to the point that a referee has reached."""
    state = start(configured(**table.options), table.dealt, table.dog, table.dealer)
    return play_all(state, [move for _, move in table.history])


def referee_of(state):
    """Bring a referee to the point that the library has reached. It checks every move."""
    hands = [list(map(str, hand)) for hand in state.deal.hands]
    dog = list(map(str, state.deal.stock))
    table = referee.Referee(hands, dog, state.deal.dealer, variants.options(state.rules))
    for seat, move in state.history:
        assert seat == table.turn
        table.play(str(move))
    return table


def legal(state):
    """Return the legal moves as a set of texts."""
    return set(map(str, state.legal_moves()))


def stops_by_phase(table):
    """Group the moments of a finished deal, as numbers of moves made, by what is to be done."""
    again = referee.Referee(table.dealt, table.dog, table.dealer, table.options)
    stops = {}
    for made, (_, move) in enumerate(table.history):
        phase = again.phase
        if phase == "play" and not again.tricks:
            phase = "first trick"
        elif phase == "play" and len(again.hands[again.turn]) <= 2:
            phase = "last tricks"
        stops.setdefault(phase, []).append(made)
        again.play(move)
    return stops | {"over": [len(table.history)]}


def rewound(table, made):
    """Return a referee that has seen only the first *made* moves of this deal."""
    again = referee.Referee(table.dealt, table.dog, table.dealer, table.options)
    for _, move in table.history[:made]:
        again.play(move)
    return again


seeds = st.integers(0, 2**32)
rngs = seeds.map(random.Random)


def preset_rules():
    return st.builds(
        french.Rules.preset, st.sampled_from(PRESETS), players=st.sampled_from(TABLE_SIZES)
    )


def house_rules(players=None):
    options = st.builds(
        rigged.house_rules, rngs, st.sampled_from([players] if players else TABLE_SIZES)
    )
    return options.map(lambda chosen: configured(**chosen))


def any_rules():
    return preset_rules() | house_rules()


@st.composite
def finished_tables(draw, rules=None):
    """Draw a referee that has seen a whole deal, random or rigged, at any contract."""
    options = variants.options(draw(any_rules() if rules is None else rules))
    # With the options in the seed, a test that is repeated for other rules meets other deals.
    rng = random.Random(f"{draw(seeds)} {options}")
    scenario = rng.choice(["ordinary", "ordinary", *rigged.SCENARIOS])
    return rigged.played(scenario, options, rng.getrandbits(32))


@st.composite
def reachable_tables(draw, rules=None):
    """Draw a referee in the middle of a deal, with short phases as likely as long ones."""
    table = draw(finished_tables(rules))
    rng = random.Random(f"{draw(seeds)} {table.dog}")
    stops = rng.choice(list(stops_by_phase(table).values()))
    return rewound(table, rng.choice(stops))


def finished_states(rules=None):
    return finished_tables(rules).map(state_of)


def reachable_states(rules=None):
    return reachable_tables(rules).map(state_of)


def position(held=None, dog="", moves="", **options):
    """Deal *held* by seat and *dog*, with the last seat dealing, and play *moves*.

    Moves are set apart by commas.
    """
    rules = configured(**options)
    hands, stock = rigged.deal(rules.players, held, dog)
    return after(start(rules, hands, stock, rules.players - 1), moves)


def after(state, moves):
    return play_all(state, [move.strip() for move in moves.split(",") if move.strip()])


def offered(state, verb):
    """Return what may follow *verb* in a legal move: the cards to call, say."""
    return {move.split()[1] for move in legal(state) if move.startswith(f"{verb} ")}


def trumps(low, high):
    return " ".join(f"T{number}" for number in range(low, high + 1))


def run_out(state, ending=""):
    """Play to the end: each seat its highest card, until the cards of *ending* are due."""
    ending = ending.replace(",", " ").split()
    left = sum(len(state.view(seat).hand) for seat in range(state.rules.players))
    for _ in range(left - len(ending)):
        cards = sorted(legal(state).intersection(referee.PACK).difference(ending))
        state = after(state, max(cards, key=rigged.strength))
    return play_all(state, ending)


def scored(contract, points, oudlers, options=None, **items):
    """Score a deal that seat 0 took, with the contract given as move text."""
    contract = french.Contract[contract.upper().replace("-", "_")]
    tally = french.Tally(contract=contract, taker=0, points=points, oudlers=oudlers, **items)
    return french.score(tally, configured(**(options or {})))
