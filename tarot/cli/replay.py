"""The commands that read stored deals: ``replay`` and ``review``."""

import argparse
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from tarot import matches, records
from tarot._engine import adapter
from tarot._support import files
from tarot.cli import shared
from tarot.cli.saves import PERSON, SaveFile, called
from tarot.cli.shared import show
from tarot.errors import FormatError, unknown_name
from tarot.messages import Message, Voice, invalid
from tarot.records.record import MOST_BYTES


class _StoredDeal(NamedTuple):
    """A record, with its players' names if it is from a match."""

    record: records.Record
    players: tuple[str, ...] = ()
    sitting_out: tuple[str, ...] = ()


def add_replay_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``tarot replay``."""
    add = parser.add_argument
    add("file", metavar="FILE", help="records in JSON or text, a match, or a saved game")
    add("--open-hands", action="store_true", help="use the hidden cards of an unfinished deal too")
    shared.add_naming(parser)
    shared.add_language(parser)


def replay(arguments: argparse.Namespace) -> int:
    """Print each deal of the file."""
    say = Voice(language := arguments.language)
    for number, (record, players, _) in enumerate(_deals_in(arguments.file), 1):
        state = record.replay()
        card_names = shared.card_names(record.rules, arguments.naming, language)
        if number > 1:
            print()
        if players:
            seated = shared.by_seat((called(player, say) for player in players), say)
            show(say("Deal {number}: {players}", number=number, players=seated))
        show(*(f"{name}: {text}" for name, text in record.tags.items()))
        if state.turn is not None and not arguments.open_hands:
            if table := adapter.describe(state.view(None), card_names, None, language):
                print(table)
            print(say("Unfinished: seat {seat} to move.", seat=state.turn))
            print(say("The hands are hidden: --open-hands shows them."))
            continue
        shared.print_deal(state, card_names, language)
        for place, comment in record.comments.items():
            if place:
                seat, move = record.moves[place - 1]
                sentence = "Move {number}, seat {seat} {move}: {text}"
                text = " ".join(comment.split())
                show(say(sentence, number=place, seat=seat, move=move, text=text))
    return 0


def add_review_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``tarot review``."""
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--seat", type=int, metavar="N", help="default: you, or else every seat")
    who.add_argument("--player", metavar="NAME", help="a player of a match")
    parser.add_argument("--deal", type=shared.count, metavar="N", help="default: every deal")
    parser.add_argument("--all", action="store_true", help="list the good moves too")
    add_replay_arguments(parser)


def review(arguments: argparse.Namespace) -> int:
    """Review the deals of the file."""
    say, number = Voice(arguments.language), 0
    for number, deal in enumerate(_deals_in(arguments.file), 1):
        if arguments.deal not in (None, number):
            continue
        seats = _seats_to_review(deal, arguments)
        # A review names the seat's cards, so reviewing every seat would show every hand.
        if len(seats) > 1 and deal.record.replay().turn is not None and not arguments.open_hands:
            sentence = "Deal {number} is unfinished: name a seat or a player, or give --open-hands."
            print(say(sentence, number=number))
        else:
            for seat in seats:
                _print_review(number, deal, seat, arguments)
        if arguments.deal is not None:
            return 0
    if arguments.deal is not None:
        template = "there is no deal {number}: the file has {deals}"
        raise invalid(template, number=arguments.deal, deals=number)
    return 0


def _seats_to_review(deal: _StoredDeal, arguments: argparse.Namespace) -> list[int]:
    if arguments.seat is not None:
        return [arguments.seat]
    if arguments.player is None and PERSON not in deal.players:
        return list(range(deal.record.rules.players))
    if not deal.players:
        raise invalid("a record has seats and no players: give --seat")
    name = PERSON if arguments.player is None else arguments.player
    if name == called(PERSON, Voice(arguments.language)) and PERSON in deal.players:
        name = PERSON
    if name not in deal.players + deal.sitting_out:
        raise unknown_name("player", name, deal.players + deal.sitting_out)
    return [seat for seat, player in enumerate(deal.players) if player == name]


def _print_review(number: int, deal: _StoredDeal, seat: int, arguments: argparse.Namespace) -> None:
    import tarot.review  # It loads the bots, which `replay` does not need.

    decisions = tarot.review.review(deal.record, seat, open_hands=arguments.open_hands)
    name = arguments.naming and shared.card_names(deal.record.rules, arguments.naming)
    say = Voice(arguments.language)
    who = say("seat {seat}", seat=seat)
    if deal.players:
        who += f" ({called(deal.players[seat], say)})"
    heading = say.counted(
        "Deal {number}, {player}: {count} mistake in {choices} choices",
        "Deal {number}, {player}: {count} mistakes in {choices} choices",
        sum(each.mistake for each in decisions),
        number=number,
        player=who,
        choices=len(decisions),
    )
    show(heading)
    for each in decisions:
        if arguments.all or each.mistake:
            print(" ", each.describe(name, language=arguments.language), flush=True)


def _deals_in(path: str) -> Iterator[_StoredDeal]:
    """Yield each deal of a file. A match's deal in progress counts once it has a move."""
    if (match := _match_in(path)) is None:
        record = None
        for record in records.read_all(path):
            yield _StoredDeal(record)
        if record is None:
            raise FormatError(Message("the record is empty"), source=path)
        return
    for played in match.played:
        yield _StoredDeal(records.Record.of(played.state), played.seats, played.sitting_out)
    if match.state is not None and (match.state.history or not match.played):
        yield _StoredDeal(records.Record.of(match.state), match.seats, match.sitting_out)


def _match_in(path: str) -> matches.Match | None:
    """Return the match or the saved game at *path*, or None if the file is neither."""
    with files.naming(path):
        if not os.path.isfile(path):  # A pipe can be read only once.
            return None
        with open(path, "rb") as raw, files.as_stream(raw) as file:
            head = file.read(MOST_BYTES).lstrip("\ufeff \t\n")
    kind = re.search(r'"format"\s*:\s*"tarot-(\w+)"', head) if head.startswith("{") else None
    if kind and kind[1] == "game":
        return SaveFile().read(path).match
    return matches.read(path) if kind and kind[1] == "match" else None
