"""Say where a player lost points, and what was better."""

import argparse

from tarot import review
from tarot._support import files
from tarot.cli import shared, stored
from tarot.cli.playing.saving import PERSON
from tarot.cli.playing.screen import called
from tarot.errors import InvalidValueError, unknown_name
from tarot.messages import Voice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", metavar="FILE", help=stored.HELP)
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--seat", type=int, metavar="N", help="default: you, or else every seat")
    who.add_argument("--player", metavar="NAME", help="a player of a match")
    parser.add_argument("--deal", type=shared.count, metavar="N", help="default: every deal")
    parser.add_argument("--all", action="store_true", help="list the good moves too")
    stored.add_open_hands(parser)
    shared.add_naming(parser)
    shared.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    """Review the file."""
    number = 0
    for number, deal in enumerate(stored.deals_in(arguments.file), 1):
        if arguments.deal in (None, number):
            _review(number, deal, arguments)
        if arguments.deal == number:
            return 0
    if arguments.deal is not None:
        raise InvalidValueError(f"there is no deal {arguments.deal}: the file has {number}")
    return 0


def _review(number: int, deal: stored.Stored, arguments: argparse.Namespace) -> None:
    seats = _seats(deal, arguments)
    # A review names cards of the reviewed hand, so that of every seat would give the deal away.
    if len(seats) > 1 and deal.record.replay().turn is not None and not arguments.open_hands:
        sentence = "Deal {number} is unfinished: name a seat or a player, or give --open-hands."
        print(Voice(arguments.language)(sentence, number=number))
        return
    for seat in seats:
        decisions = review.review(deal.record, seat, open_hands=arguments.open_hands)
        _report(number, deal, seat, decisions, arguments)


def _seats(deal: stored.Stored, arguments: argparse.Namespace) -> list[int]:
    if arguments.seat is not None:
        return [arguments.seat]
    if arguments.player is None and PERSON not in deal.players:
        return list(range(deal.record.rules.players))
    if not deal.players:
        raise InvalidValueError("a record has seats and no players: give --seat")
    name = PERSON if arguments.player is None else arguments.player
    if name == called(PERSON, Voice(arguments.language)) and PERSON in deal.players:
        name = PERSON
    if name not in deal.players + deal.sitting_out:
        raise unknown_name("player", name, deal.players + deal.sitting_out)
    return [seat for seat, player in enumerate(deal.players) if player == name]


def _report(
    number: int,
    deal: stored.Stored,
    seat: int,
    decisions: tuple[review.Decision, ...],
    arguments: argparse.Namespace,
) -> None:
    name = arguments.naming and shared.card_names(deal.record.rules, arguments.naming)
    say = Voice(arguments.language)
    who = say("seat {seat}", seat=seat) + (
        f" ({called(deal.players[seat], say)})" if deal.players else ""
    )
    heading = say.counted(
        "Deal {number}, {player}: {count} mistake in {choices} choices",
        "Deal {number}, {player}: {count} mistakes in {choices} choices",
        sum(each.mistake for each in decisions),
        number=number,
        player=who,
        choices=len(decisions),
    )
    print(files.shown(heading))
    for each in decisions:
        if arguments.all or each.mistake:
            print(" ", each.describe(name, language=arguments.language), flush=True)
