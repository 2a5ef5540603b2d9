"""Draw a reading, or enter one from a real table; print it, save it, or list a journal."""

import argparse
import contextlib
import datetime
import json
import os
import re
import shutil
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator
from typing import IO, Literal, TypedDict

import attrs

from tarot import chance, names, spreads
from tarot._support import files
from tarot.cards import Card, Suit
from tarot.cli import outputs, shared
from tarot.errors import InvalidValueError, ParseError, clip, quote
from tarot.messages import Message, columns, invalid
from tarot.names import Numbering
from tarot.spreads import Deck, Journal, Keywords, Language, Meanings, Reading, Spread
from tarot.spreads.language import choose_words
from tarot.spreads.narration import for_a_terminal, wrap
from tarot.spreads.spread import find_spread
from tarot.spreads.table import check_next_card
from tarot.spreads.text import find_date

_SUFFIXES = (".json", ".svg", ".png", ".txt")
_AHEAD = {"year-ahead": spreads.year_ahead, "week-ahead": spreads.week_ahead}
_WIDEST_TEXT = 100
# Groups of options. An option that would be ignored is refused.
_LISTING_ONLY = ("since", "until", "by")
_SEEDED_ONLY = ("seed", "reversals", "reversal_share")
_SHUFFLE_ONLY = ("majors", "exclude")
_NEW_ONLY = ("spread", "significator", "first", "optional", "sum_numbering", *_SHUFFLE_ONLY)
_PICTURE_ONLY = ("deck", "theme", "no_legend")
_DECK_ONLY = ("deck_numbering", "deck_order")
_READING_ONLY = (
    *("question", "date", "notes", "clarify", "keywords", "meanings", "topic", "astrology"),
    *("brief", "numbering", "json", "output", "width", "journal", "entry"),
    *(*_NEW_ONLY, *_SEEDED_ONLY, *_PICTURE_ONLY, *_DECK_ONLY),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    numberings = [numbering.value for numbering in Numbering]
    parser.add_argument(
        "spread", nargs="?", metavar="SPREAD", help="a name, a file or a count (default: one-card)"
    )
    parser.add_argument(
        "--first", metavar="NAME", help="the first month of year-ahead, or day of week-ahead"
    )
    parser.add_argument("--optional", action="store_true", help="fill optional positions too")
    parser.add_argument("--significator", metavar="CARD", help="a card to set aside")
    parser.add_argument("--sum-numbering", choices=numberings, help="a computed card's numbering")
    parser.add_argument(
        "--clarify",
        action="append",
        metavar="POSITION",
        help="draw one more card for a position, or give it as POSITION=CARD; may be repeated",
    )

    shuffle = parser.add_argument_group("the shuffle")
    shuffle.add_argument("--seed", help="a number or any text (default: a new one, printed)")
    shuffle.add_argument("--reversals", action="store_true", help="let cards lie upside down")
    shuffle.add_argument(
        "--reversal-share",
        type=float,
        metavar="SHARE",
        help="the chance that a card is reversed, such as 0.25",
    )
    shuffle.add_argument("--majors", action="store_true", help="use the 22 majors alone")
    shuffle.add_argument(
        "--exclude", action="append", metavar="CARD", help="leave a card out; may be repeated"
    )

    instead = parser.add_argument_group("instead of a shuffle").add_mutually_exclusive_group()
    instead.add_argument(
        "--cards",
        nargs="+",
        action="extend",
        metavar="CARD",
        help="the cards on a real table, in dealing order or each as POSITION=CARD",
    )
    instead.add_argument("--ask", action="store_true", help="ask for each position's card")
    instead.add_argument("--open", metavar="FILE", help="show a reading that was saved as JSON")
    instead.add_argument("--list", action="store_true", help="list the spreads")
    instead.add_argument("--history", metavar="FILE", help="list the readings of a journal")
    instead.add_argument("--counts", metavar="FILE", help="count a journal's cards and suits")

    words = parser.add_argument_group("the words")
    keys = ", ".join(naming.key for naming in names.NAMINGS)
    namings = Message("{choices} (default: {default})", choices=keys, default="rws")
    words.add_argument("--naming", metavar="NAME", help=namings)
    words.add_argument(
        "--language",
        metavar="CODE",
        help="en, fr, it, es, de, pt, or a file of your own (default: the naming's)",
    )
    words.add_argument(
        "--numbering", choices=numberings, help="of Strength and Justice (default: the naming's)"
    )
    words.add_argument("--question", metavar="TEXT", help="the question asked")
    words.add_argument("--keywords", metavar="FILE", help="your own keywords, in TOML or JSON")
    words.add_argument("--meanings", metavar="FILE", help="your own meanings, in TOML or JSON")
    words.add_argument(
        "--topic", help="general (the default), love, work or your own; a picture shows it too"
    )
    words.add_argument("--astrology", action="store_true", help="add elements, planets and signs")
    words.add_argument("--brief", action="store_true", help="give the names and keywords alone")
    words.add_argument("--date", help="the day of the reading, such as 2027-03-21")
    words.add_argument("--notes", metavar="TEXT", help="your notes on the reading")

    book = parser.add_argument_group("a journal")
    book.add_argument("--journal", metavar="FILE", help="add the reading to this journal")
    book.add_argument("--entry", type=shared.count, metavar="N", help="the entry to --open")
    book.add_argument("--since", metavar="DATE", help="the first day of --history or --counts")
    book.add_argument("--until", metavar="DATE", help="the last day of --history or --counts")
    book.add_argument("--by", choices=("day", "week", "month", "year"), help="split the --counts")

    output = parser.add_argument_group("the output")
    output.add_argument("--json", action="store_true", help="print JSON instead of text")
    output.add_argument("-o", "--output", metavar="FILE", help="write .json, .svg, .png or .txt")
    outputs.add_force(parser)
    output.add_argument("--width", type=shared.count, metavar="N", help="a PNG's width in pixels")
    output.add_argument(
        "--theme", choices=("dark", "light"), help="a picture's theme (default: dark)"
    )
    output.add_argument("--no-legend", action="store_true", help="picture the cards alone")
    output.add_argument("--deck", metavar="FOLDER", help="your own card pictures")
    output.add_argument("--deck-numbering", choices=numberings, help="how that deck is numbered")
    output.add_argument(
        "--deck-order", metavar="LIST", help="of files 00 to 77: majors,wands,cups,swords,pentacles"
    )


def run(arguments: Namespace) -> int:
    """Show a reading, or else a list."""
    if arguments.history is not None:
        _print_history(arguments)
    elif arguments.counts is not None:
        _print_counts(arguments)
    elif arguments.list:
        _print_spreads(arguments)
    else:
        _show_reading(arguments)
    return 0


def _show_reading(arguments: Namespace) -> None:
    _refuse(arguments, _LISTING_ONLY, Message("is for --history or --counts"))
    # Check the outputs first, before anybody types ten cards.
    _check_output(arguments)
    deck = _load_deck(arguments)
    written = {"--output": arguments.output}
    outputs.check(written, _inputs(arguments, deck), force=arguments.force, picture="reading")
    book = _open_journal(arguments)

    seed = chance.fresh()[:12] if arguments.seed is None else arguments.seed
    shuffles = not (arguments.open is not None or arguments.cards or arguments.ask)
    uses_seed = shuffles or any("=" not in typed for typed in arguments.clarify or ())
    if not uses_seed:
        _refuse(arguments, _SEEDED_ONLY, Message("is for a shuffle, and no card is drawn here"))
    reading = _clarified(_reading(arguments, seed), arguments, seed)
    if book is not None and reading.date is None:
        reading = attrs.evolve(reading, date=datetime.date.today())

    text = _shown(reading, arguments, _width())
    if deck is not None:
        _report_deck(deck, reading.naming)
    if arguments.output is not None:
        files.write(arguments.output, _file_content(reading, arguments, deck))
    if book is not None:
        book.add(reading)

    if arguments.json:
        data = reading.to_json(meanings=arguments.topic or not arguments.brief)
        # In ASCII, the JSON is valid in any encoding and has no control characters.
        print(re.sub(r"[^\n -~]", lambda c: json.dumps(c[0])[1:-1], data), end="")
    else:
        print(text)
        if uses_seed and arguments.seed is None:
            # A flag reads the same in every language.
            english = arguments.language is None or reading.language == "en"
            print(f"\nSeed: {seed}" if english else f"\n--seed {seed}")


def _reading(arguments: Namespace, seed: str) -> Reading:
    """Open, enter or draw the reading."""
    if arguments.open is not None:
        _refuse(arguments, _NEW_ONLY, _clashes("--open"))
        return _open(arguments)
    _refuse(arguments, ("entry",), Message("needs --open, with a journal"))
    if arguments.cards or arguments.ask:
        _refuse(
            arguments, _SHUFFLE_ONLY, Message("is for a shuffle, not for cards that are typed in")
        )
        return _enter(arguments)
    return spreads.draw(
        _spread(arguments),
        seed=seed,
        reversals=_reversals(arguments) or False,
        majors_only=arguments.majors,
        optional=arguments.optional,
        exclude=arguments.exclude or (),
        **_settings(arguments),
    )


def _reversals(arguments: Namespace) -> bool | float | None:
    share: float | None = arguments.reversal_share
    return (arguments.reversals or None) if share is None else share


def _clarified(reading: Reading, arguments: Namespace, seed: str) -> Reading:
    for typed in arguments.clarify or ():
        position, equals, card = typed.rpartition("=")
        if equals:
            reading = reading.clarify(position, card)
        else:
            reading = reading.clarify(typed, seed=seed, reversals=_reversals(arguments))
    return reading


def _shown(reading: Reading, arguments: Namespace, width: int) -> str:
    if arguments.brief:
        return for_a_terminal(str(reading))
    topic = "general" if arguments.topic is None else arguments.topic
    return reading.describe(topic, width=width, astrology=arguments.astrology)


def _width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST_TEXT)


def _file_content(reading: Reading, arguments: Namespace, deck: Deck | None) -> str | bytes:
    theme: Literal["dark", "light"] = arguments.theme or "dark"
    legend = not arguments.no_legend
    topic = legend and (arguments.topic or False)
    match os.path.splitext(arguments.output)[1].lower():
        case ".svg":
            return spreads.to_svg(reading, deck=deck, theme=theme, legend=legend, meanings=topic)
        case ".png":
            return spreads.to_png(
                reading,
                deck=deck,
                theme=theme,
                legend=legend,
                meanings=topic,
                width=arguments.width,
            )
        case ".txt":
            return files.printable(_shown(reading, arguments, 80)) + "\n"
    return reading.to_json()


def _open_journal(arguments: Namespace) -> Journal | None:
    if arguments.journal is None:
        return None
    with contextlib.suppress(OSError):  # Standard output may be no file.
        if files.is_same(arguments.journal, sys.stdout.fileno()):
            raise invalid("the journal is also standard output: name another file")
    book = Journal(arguments.journal)
    book.check()
    return book


def _refuse(arguments: Namespace, options: tuple[str, ...], why: str) -> None:
    """Raise if one of *options* is given where it would be ignored."""
    for option in options:
        if (given := getattr(arguments, option)) is not None and given is not False:
            flag = Message("a spread") if option == "spread" else f"--{option.replace('_', '-')}"
            raise invalid("{option} {objection}", option=flag, objection=why)


def _clashes(flag: str) -> str:
    return Message("does not go with {flag}", flag=flag)


def _check_output(arguments: Namespace) -> None:
    suffix = None
    if arguments.output is not None:
        suffix = os.path.splitext(arguments.output)[1].lower()
        if suffix not in _SUFFIXES:
            template = "--output must end in one of {endings}, not {path}"
            raise invalid(template, endings=", ".join(_SUFFIXES), path=quote(arguments.output))
    if suffix not in (".svg", ".png"):
        _refuse(
            arguments,
            _PICTURE_ONLY,
            Message("is for a picture: add --output with an .svg or .png file"),
        )
    if arguments.brief:
        _refuse(arguments, ("topic", "astrology"), _clashes("--brief"))
    if suffix != ".png":
        _refuse(arguments, ("width",), Message("is for a PNG: add --output with a .png file"))


def _inputs(
    arguments: Namespace, deck: Deck | None
) -> Iterator[tuple[str, files.FilePath | IO[str] | None]]:
    yield Message("the spread"), arguments.spread if _is_a_file(arguments.spread or "") else None
    yield Message("the reading that is opened"), arguments.open
    yield (
        Message("the language"),
        arguments.language if _is_a_file(arguments.language or "") else None,
    )
    yield Message("the keywords"), arguments.keywords
    yield Message("the meanings"), arguments.meanings
    yield Message("the journal"), arguments.journal
    yield Message("standard input"), sys.stdin if arguments.ask else None
    for sizes in () if deck is None else deck._files.values():
        yield from ((Message("a picture of the deck"), path) for path in sizes.values())


def _is_a_file(name: str) -> bool:
    # No built-in name has a dot or a slash, so a stray file never shadows one.
    return re.search(r"[./\\]", name) is not None


def _load_deck(arguments: Namespace) -> Deck | None:
    if arguments.deck is None:
        _refuse(arguments, _DECK_ONLY, Message("needs --deck"))
        return None
    numbering = arguments.deck_numbering and Numbering(arguments.deck_numbering)
    return Deck.load(arguments.deck, numbering=numbering, order=arguments.deck_order)


def _report_deck(deck: Deck, naming: names.Naming) -> None:
    if deck.missing:
        cards = (deck.numbering.convert(card, naming.numbering) for card in deck.missing)
        listed = ", ".join(map(naming.name, cards))
        shared.complain(f"the deck lacks {len(deck.missing)} of 78: {listed}")
    if deck.ignored:
        unused = clip(", ".join(deck.ignored), 300)
        shared.complain(f"{len(deck.ignored)} of the deck's files are not used: {unused}")


def _spread(arguments: Namespace) -> Spread:
    given = "one-card" if arguments.spread is None else arguments.spread
    if _is_a_file(given):
        spread = Spread.read(given)
    else:
        spread = find_spread(int(given) if re.fullmatch("[0-9]{1,9}", given) else given)
    if _is_a_file(given) or spread.name not in _AHEAD:
        _refuse(arguments, ("first",), Message("is only for year-ahead and week-ahead"))
    return spread if arguments.first is None else _AHEAD[spread.name](arguments.first)


def _language(given: str) -> Language | str:
    if not _is_a_file(given):
        return given
    language = Language.read(given)
    if missing := language.missing:
        shared.complain(
            f"{given} leaves {len(missing)} entries in English: {clip(', '.join(missing))}"
        )
    return language


class _Settings(TypedDict):
    """The arguments that ``spreads.draw`` and ``spreads.enter`` share."""

    significator: str | None
    naming: str | None
    language: Language | str | None
    numbering: Numbering | None
    sum_numbering: Numbering
    keywords: Keywords | None
    meanings: Meanings | None
    question: str
    date: str | None
    notes: str


def _settings(arguments: Namespace) -> _Settings:
    return {
        "significator": arguments.significator,
        "naming": arguments.naming,
        "language": arguments.language and _language(arguments.language),
        "numbering": arguments.numbering and Numbering(arguments.numbering),
        "sum_numbering": Numbering(arguments.sum_numbering or "marseille"),
        "keywords": None if arguments.keywords is None else Keywords.read(arguments.keywords),
        "meanings": None if arguments.meanings is None else Meanings.read(arguments.meanings),
        "question": arguments.question or "",
        "date": arguments.date,
        "notes": arguments.notes or "",
    }


def _open(arguments: Namespace) -> Reading:
    """Open a saved reading, with the changes that the options ask for."""
    if arguments.entry is None:
        reading = Reading.read(arguments.open)
    else:
        reading = _entry(arguments.open, arguments.entry)
    given, wording = _settings(arguments), reading.naming.wording
    language, meanings = given["language"], given["meanings"]
    if arguments.naming is not None:
        reading = reading.shown_in(arguments.naming)
    # A new language replaces the names that came with the old one, but not a chosen naming.
    elif language is not None and (
        wording.reversal_words or wording == names.for_language(reading.language).wording
    ):
        reading = reading.in_language(language)
    own = reading.keywords if meanings is None else reading.keywords | meanings.keywords
    words = choose_words(
        reading.spread,
        reading.naming,
        given["numbering"],
        language,
        given["keywords"] or own,
        meanings or reading.meanings,
    )
    if language is None:
        words = words._replace(language=reading.language, phrases=reading.phrases)
    texts = {"question": arguments.question, "date": arguments.date, "notes": arguments.notes}
    changes = {key: text for key, text in texts.items() if text is not None}
    return attrs.evolve(reading.shown_in(words.naming), **words._asdict(), **changes)


def _enter(arguments: Namespace) -> Reading:
    spread, settings = _spread(arguments), _settings(arguments)
    if arguments.ask:
        # A trial draw finds any fault in the settings before anybody types ten cards.
        sample = spreads.draw(spread, seed=0, optional=arguments.optional, **settings)
        _shown(sample, arguments, _WIDEST_TEXT)
        for typed in arguments.clarify or ():
            sample.at(typed.rpartition("=")[0] or typed)
        return spreads.enter(spread, _ask(sample), **settings)
    if not any("=" in typed for typed in arguments.cards):
        return spreads.enter(spread, arguments.cards, **settings)
    by_position: dict[str, str] = {}
    for typed in arguments.cards:
        position, equals, card = typed.rpartition("=")
        if not equals:
            raise invalid("{text} needs a position, as the others have", text=quote(typed))
        if position in by_position:
            raise invalid("two cards are given for position {position}", position=quote(position))
        by_position[position] = card
    return spreads.enter(spread, by_position, **settings)


def _ask(sample: Reading) -> list[tuple[Card, bool]]:
    """Ask for each card of *sample*'s spread by its label, since readers differ on the order."""
    laid: list[tuple[Card, bool]] = []
    for drawn in sample:
        if drawn.position.kind is spreads.Kind.DRAWN:
            laid.append(_ask_for_card(drawn.label, sample, [card for card, _ in laid]))
    return laid


def _ask_for_card(label: str, sample: Reading, laid: list[Card]) -> tuple[Card, bool]:
    while True:
        print(f"{files.shown(label)} > ", end="", file=sys.stderr, flush=True)
        try:
            line = "" if sys.stdin is None else sys.stdin.readline()
        except UnicodeDecodeError:
            raise invalid("the input is not in the terminal's encoding") from None
        if not line:
            raise invalid("the input ended with no card for {position}", position=quote(label))
        try:
            card, upside_down = sample.naming.parse_drawn(line.strip())
            check_next_card(sample, laid, card)
        except (ParseError, InvalidValueError) as error:
            # In a pipe, asking again would shift every later card by one position.
            if not sys.stdin.isatty():
                raise
            print(files.shown(str(error)), file=sys.stderr)
        else:
            return card, upside_down


def _print_spreads(arguments: Namespace) -> None:
    _refuse(arguments, (*_READING_ONLY, *_LISTING_ONLY), _clashes("--list"))
    settings, width = _settings(arguments), max(map(len, spreads.names()))
    for name in spreads.names():
        reading = spreads.draw(name, seed=0, **settings)
        print(files.shown(f"{name:{width}}  {len(reading):2}  {reading.title}"))


def _print_history(arguments: Namespace) -> None:
    """List a journal's readings, under the numbers that ``--entry`` takes."""
    _refuse(arguments, (*_READING_ONLY, "by", "naming", "language"), _clashes("--history"))
    since, until, width = find_date(arguments.since), find_date(arguments.until), _width()
    with _reporting_skipped_lines():
        for number, reading in enumerate(Journal(arguments.history), 1):
            if reading.date and (since or reading.date) <= reading.date <= (until or reading.date):
                turned = f" ({reading.reversed_word})"
                cards = ", ".join(drawn.name + turned * drawn.reversed for drawn in reading)
                lines = wrap(reading.title, width, f"{number:3}  {reading.date}  ")
                for text in (reading.question, cards, reading.notes):
                    lines += wrap(text, width, " " * 5)
                print(*lines, sep="\n")


def _print_counts(arguments: Namespace) -> None:
    """Print how often each suit and card came up; with ``--by``, the suits of each period."""
    _refuse(arguments, _READING_ONLY, _clashes("--counts"))
    words = spreads.draw(1, seed=0, **_settings(arguments))._words
    naming, journal = words.naming, Journal(arguments.counts)
    with _reporting_skipped_lines():
        if arguments.by is not None:
            periods = journal.counts_by(arguments.by, arguments.since, arguments.until)
        else:
            periods = {"": journal.counts(arguments.since, arguments.until)}
    keys = ("readings", "cards", "majors", "reversed")
    *totals, reversed_cards = (words.say(f"counts.{key}") for key in keys)
    header = ["", *totals, *map(naming.suit_name, Suit), reversed_cards]
    rows = [
        [period, *map(str, (c.readings, c.total, c.majors, *c.suits.values(), c.reversed))]
        for period, c in periods.items()
    ]
    first = 1 if arguments.by is None else 0  # Only --by has a column of periods.
    for line in columns([row[first:] for row in (header, *rows)], ">" * len(header)):
        print(files.shown(line))
    if arguments.by is None and periods[""].cards:
        print()
        for picture, times in periods[""].cards.items():
            card = picture if isinstance(picture, Card) else naming.card(picture)
            print(files.shown(f"{times:8}  {naming.name(card)}"))


def _entry(path: str, number: int) -> Reading:
    """Return the reading of a journal that has this *number*, from 1."""
    count = 0
    with _reporting_skipped_lines():
        for count, reading in enumerate(Journal(path), 1):
            if count == number:
                return reading
    raise invalid(
        "{path} has no entry {number}: it has {count}", path=path, number=number, count=count
    )


@contextlib.contextmanager
def _reporting_skipped_lines() -> Iterator[None]:
    """Print a journal's warnings as the command's own messages."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            yield
        finally:
            for warning in caught or ():
                shared.complain(str(warning.message))
