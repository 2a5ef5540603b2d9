"""The ``solve`` command."""

import argparse
import os

from tarot import Card, records
from tarot.cli import shared
from tarot.games import french
from tarot.games.french.ending import EXAMPLE
from tarot.messages import Message, Voice, invalid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    given = parser.add_mutually_exclusive_group(required=True)
    example = Message("in quotes: '{example}'", example=EXAMPLE)
    given.add_argument("ending", nargs="?", metavar="ENDING", help=example)
    given.add_argument("--record", metavar="FILE", help="take the ending from this record")
    parser.add_argument(
        "--tricks",
        type=shared.count,
        metavar="N",
        help="the tricks left (default: where the record stops, or 4 if it is finished)",
    )
    shared.add_naming(parser)
    shared.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the value of each card, and a line of best play."""
    if arguments.record is not None:
        ending = _ending_of(records.read(arguments.record), arguments.tricks)
    elif os.path.isfile(arguments.ending):
        raise invalid("{path} is a file: write --record before it", path=arguments.ending)
    elif arguments.tricks is None:
        ending = french.Ending.parse(arguments.ending)
    else:
        raise invalid("--tricks goes with --record")
    name = shared.card_names(ending.rules, arguments.naming, arguments.language)
    say, ranked = Voice(arguments.language, name).at_table(len(ending.hands)), _ranked(ending)
    print(ending, end="\n\n")
    sentence = "Seat {seat} to play. The deal's value for the attack, best card first:"
    print(say(sentence, seat=ending.turn))
    for card, value in ranked:
        print(f"{value:+6}  {name(card)}")
    print("", say("Best play:"), sep="\n")
    while ending.turn is not None:
        leader, cards = ending.leader, ending.trick
        while ending.turn is not None and len(cards) < ending.rules.players:
            cards = (*cards, _ranked(ending)[0][0])
            ending = ending.play(cards[-1])
        sentence = "seat {seat} leads {cards}; won by seat {winner}"
        print(" ", say(sentence, seat=leader, cards=say.cards(cards), winner=ending.leader))
    if (score := ending.score) is not None:
        print("", *score._lines(arguments.language), sep="\n")
    return 0


def _ranked(ending: french.Ending) -> list[tuple[Card, int]]:
    values = french.solve(ending)
    attacks = ending.side_of(ending.turn or 0) is french.Side.ATTACK
    return sorted(values.items(), key=lambda pair: -pair[1] if attacks else pair[1])


def _ending_of(record: records.Record, tricks: int | None) -> french.Ending:
    states = [state for state in record.states() if isinstance(state, french.State)]
    if not states:
        raise invalid("only French Tarot is solved, and this is {game}", game=record.rules.name)
    if tricks is None and states[-1].tally is None:
        return french.Ending.of(states[-1])
    for state in states:
        if state.phase is french.Phase.PLAY and max(map(len, state.hands)) == (tricks or 4):
            return french.Ending.of(state)
    raise invalid("the record has no position with {tricks} tricks left", tricks=tricks or 4)
