"""Finding which card each picture of a folder shows, from the files' names."""

import functools
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Final, NamedTuple

import attrs

from tarot import names
from tarot.cards import PACK, Card, CardSet, Rank
from tarot.errors import FormatError, wrong_type
from tarot.messages import Message, joined
from tarot.names import AmbiguousCardError, Naming, Numbering, UnknownCardError
from tarot.names.lexicon import (
    ORIENTATIONS,
    ROMAN,
    TRUMP_WORDS,
    Words,
    fold,
    has_thoth_courts,
    lexicon,
    words,
)

RASTER: Final = (".png", ".webp", ".jpeg", ".jpg")
"""The suffixes of pictures made of pixels, in order of preference."""

_SUFFIXES: Final = (*RASTER, ".svg")
_MOST_FILES: Final = 500
_MAJORS: Final = 22
_CODES: Final = {words(str(card)) for card in PACK}
_FILLER: Final = frozenset(("card", "carta", "carte", "rws", "tarocchi", "tarot", "tdm"))
_NOT_FACES: Final = frozenset(("back", "backs", "dorso", "dos", "retro", "verso")).union(
    mark[0] for mark, upside_down in ORIENTATIONS.items() if upside_down and len(mark) == 1
)
# What people and systems add to the name of a copy: reversed, duplicated or resized.
_MARK: Final = r"r|rev|inv|flip|flipped|down|copy|copie|copia|kopie|thumb|small"
_MARK_AFTER: Final = re.compile(rf"(?i)(?:[ ._-]*(?:{_MARK}|\(\d+\)|@\dx|180)|[_-]+)$")
_MARK_BEFORE: Final = re.compile(rf"(?i)^(?:(?:{_MARK})[ ._-]*|[_-]+)")
_SHORT_FOR: Final = {"maj": "major", "pent": "pentacles", "pents": "pentacles"}
# These namings differ in their abbreviations: C2 is a club in the first, and a cup in the others.
_NAMINGS: Final = (names.ENGLISH, names.FRENCH, names.MARSEILLE, names.ITALIAN, names.RWS)


class Found(NamedTuple):
    """The numbering of a folder's pictures, each card's file, and the files that are not used."""

    numbering: Numbering
    files: dict[Card, Path]
    ignored: tuple[str, ...]


def files_in(folder: Path) -> list[Path]:
    """List the files of *folder* in a fixed order, without the hidden ones."""
    if not folder.is_dir():
        return []
    return sorted(path for path in folder.iterdir() if path.name[0] != "." and path.is_file())


def by_name(folder: Path, numbering: Numbering | None) -> Found:
    """Find the card of each picture in *folder*. With no *numbering*, learn it from the names."""
    typed = {path: _words(path.stem) for path in _pictures(folder)} or _in_subfolders(folder)
    if len(typed) > _MOST_FILES:
        template = "there are {count:,} pictures: the limit is {most}"
        raise FormatError(Message(template, count=len(typed), most=_MOST_FILES))
    copies = _copies(typed)
    originals = {path: name for path, name in typed.items() if path not in copies}
    _check_bare_numbers(originals)
    numbering = numbering or _numbering(originals)
    candidates = _add_numbered_majors(_candidates(originals, numbering), originals)
    claims: dict[Card, list[Path]] = {}
    for path, cards in _add_excuse(candidates, originals).items():
        if len(cards) > 1:
            listed = sorted(cards, key=lambda card: card.value)
            choices = " or ".join(_card_name(card, numbering) for card in listed)
            raise FormatError(
                Message("this could be {choices}: name it in full", choices=choices), path.name
            )
        for card in cards:
            claims.setdefault(card, []).append(path)
    chosen = {card: _choose(card, claims, numbering) for card in claims}
    ignored = tuple(path.name for path in typed if path not in chosen.values())
    return Found(numbering, chosen, ignored)


def _copies(paths: Collection[Path]) -> set[Path]:
    """Return the files that are copies of another, such as 07_r.png or 07.jpg beside 07.png."""
    by_stem: dict[tuple[Path, str], Path] = {}
    for path in sorted(paths, key=lambda path: _SUFFIXES.index(path.suffix.lower())):
        by_stem.setdefault((path.parent, path.stem), path)

    def is_marked(path: Path) -> bool:
        bare = (mark.sub("", path.stem) for mark in (_MARK_AFTER, _MARK_BEFORE))
        return any(
            stem != path.stem and (path.parent, stem) in by_stem and _may_be_a_card(stem)
            for stem in bare
        )

    return {path for path in paths if by_stem[path.parent, path.stem] != path or is_marked(path)}


def _may_be_a_card(stem: str) -> bool:
    """Tell a card from a suit's icon: beside pique.png, pique_r.png is the king, not a copy."""
    name = _words(stem)
    return any(map(str.isdecimal, name)) or any(_cards(name, n, Numbering.RWS) for n in _NAMINGS)


def _choose(card: Card, claims: dict[Card, list[Path]], numbering: Numbering) -> Path:
    """Of the files that name *card*, return the one whose name has the folder's usual pattern."""
    if len(paths := claims[card]) == 1:
        return paths[0]
    usual = Counter(
        _pattern(others[0])
        for other, others in claims.items()
        if len(others) == 1 and (other.suit is None) == (card.suit is None)
    )
    best, second, *_ = sorted(paths, key=lambda path: -usual[_pattern(path)])
    if usual[_pattern(best)] == usual[_pattern(second)]:
        template = "{file} is also {name}: keep one"
        raise FormatError(
            Message(template, file=best.name, name=_card_name(card, numbering)), second.name
        )
    return best


def _pattern(path: Path) -> tuple[str, str]:
    """Return the form of a file's name, with a 0 for each number and an a for each run of words."""
    numbered = re.sub(r"\d+", "0", path.stem)
    return re.sub(r"[^\W\d_](?:[^0]*[^\W\d_])?", "a", numbered), path.suffix.lower()


def _add_excuse(
    candidates: dict[Path, set[Card]], typed: dict[Path, Words]
) -> dict[Path, set[Card]]:
    """Take e.png for the Excuse, in a deck that has trumps and no other picture of it."""
    found = {card for cards in candidates.values() for card in cards}
    if Card.EXCUSE in found or all(card.suit for card in found):
        return candidates
    return candidates | {path: {Card.EXCUSE} for path, name in typed.items() if name == ("e",)}


def by_number(folder: Path, numbering: Numbering, order: Sequence[Card] | str) -> Found:
    """Match the numbered pictures in *folder*, from the lowest up, with the cards of *order*."""
    if isinstance(order, str):
        order = _parse_order(order, _numbered(names.RWS, numbering))
    if not isinstance(order, list | tuple) or len(CardSet(order)) < len(order):
        raise wrong_type("order", "a list of cards, each once", order)
    numbered: dict[int, Path] = {}
    ignored = []
    copies = _copies(pictures := _pictures(folder))
    for path in pictures:
        numbers = re.findall("[0-9]+", path.stem)
        if len(numbers) != 1 or path in copies or _is_back(_words(path.stem)):
            ignored.append(path.name)
        elif (other := numbered.setdefault(int(numbers[0]), path)) is not path:
            raise FormatError(
                Message("{file} has the same number: keep one", file=other.name), path.name
            )
    if len(numbered) != len(order):
        template = "{count} pictures are numbered, and the order has {listed}"
        raise FormatError(Message(template, count=len(numbered), listed=len(order)))
    paths = (numbered[number] for number in sorted(numbered))
    return Found(numbering, dict(zip(order, paths, strict=True)), tuple(ignored))


def _parse_order(text: str, naming: Naming) -> list[Card]:
    """Read a list of suits, ``majors`` and single cards. A single card leaves its group."""
    suits = lexicon(naming.wording, naming.numbering).suits
    groups: list[list[Card]] = []
    for part in text.split(",", len(PACK)):
        if (name := words(part)) in TRUMP_WORDS or name == ("majors",):
            groups.append([Card(number) for number in range(_MAJORS)])
        elif name in suits:
            groups.append([Card.of(suit, rank) for suit in suits[name] for rank in Rank])
        else:
            groups.append([naming.parse(part.strip())])
    singles = [group[0] for group in groups if len(group) == 1]
    return [card for group in groups for card in group if len(group) == 1 or card not in singles]


def _pictures(folder: Path) -> list[Path]:
    return [path for path in files_in(folder) if path.suffix.lower() in _SUFFIXES]


def _in_subfolders(folder: Path) -> dict[Path, Words]:
    """Return the words of each picture in the subfolders. Cups/2.png is read as "2 cups"."""
    suits, typed = lexicon(names.RWS.wording, Numbering.RWS).suits, {}
    for inner in sorted(folder.iterdir()):
        outer = _words(inner.name)
        for path in _pictures(inner) if inner.name[0] != "." else ():
            name = _words(path.stem)
            if outer in suits and not any((word,) in suits for word in name):
                name += outer
            elif _is_back(outer) or (outer not in TRUMP_WORDS and all(map(_is_number, name))):
                name = ()
            typed[path] = name
    return typed


def _add_numbered_majors(
    candidates: dict[Path, set[Card]], typed: dict[Path, Words]
) -> dict[Path, set[Card]]:
    """If no name is understood, but they start with the numbers 0 to 21, take them for majors."""
    numbers = {path: name[0] for path, name in typed.items() if name and name[0].isdecimal()}
    if any(candidates.values()) or sorted(map(int, numbers.values())) != list(range(_MAJORS)):
        return candidates
    return candidates | {path: {Card(int(number))} for path, number in numbers.items()}


def _is_back(name: Words) -> bool:
    # Dos is the French for a back, and the Spanish for two.
    spanish = {fold(suit) for suit in names.SPANISH.wording.suits}.intersection(name)
    return bool(_NOT_FACES.intersection(name) - ({"dos"} if spanish else set()))


def _card_name(card: Card, numbering: Numbering) -> str:
    return names.RWS.name(numbering.convert(card, Numbering.RWS))


def _words(stem: str) -> Words:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_+]|%20", " ", stem)  # TheFool, the_fool.
    return tuple(_SHORT_FOR.get(word, word) for word in words(spaced) if word not in _FILLER)


def _check_bare_numbers(typed: dict[Path, Words]) -> None:
    """Refuse a pack numbered straight through: its 1 may be the Fool, the Magician or an ace."""
    for path, name in typed.items():
        if len(name) == 1 and name[0].isdecimal() and _MAJORS <= int(name[0]) <= len(PACK):
            cause = Message(
                "bare numbers name only the majors, 0 to 21: rename the files, or give their order"
            )
            raise FormatError(cause, path.name)


def _numbering(typed: dict[Path, Words]) -> Numbering:
    """Learn from a name such as 08-strength where the deck puts Strength and Justice."""
    evidence: dict[Numbering, str] = {}
    for path, name in typed.items():
        numbers = {int(word) if word.isdecimal() else ROMAN.get(word) for word in name} & {8, 11}
        if len(numbers) != 1:
            continue
        rws, marseille = (
            _cards(name, names.RWS, each) for each in (Numbering.RWS, Numbering.MARSEILLE)
        )
        if rws != marseille:
            fits = {card.number for card in rws} == numbers
            evidence.setdefault(Numbering.RWS if fits else Numbering.MARSEILLE, path.name)
    return agreed_numbering(evidence)


def agreed_numbering(evidence: dict[Numbering, str]) -> Numbering:
    """Return the numbering that has a name as *evidence*. With none it is RWS; with both, raise."""
    if len(evidence) > 1:
        raise FormatError(
            Message(
                "{names} disagree on where Strength and Justice are: rename one, or give the "
                "numbering",
                names=joined(" and ", evidence.values()),
            )
        )
    return next(iter(evidence), Numbering.RWS)


def _candidates(typed: dict[Path, Words], numbering: Numbering) -> dict[Path, set[Card]]:
    """Return the cards that each file could be, in the namings that read the most files."""
    readings = [
        {path: _cards(name, naming, numbering) for path, name in typed.items()}
        for naming in _likely_namings(list(typed.values()))
    ]
    scores = [len({cards for cards in each.values() if len(cards) == 1}) for each in readings]
    best = [each for each, score in zip(readings, scores, strict=True) if score == max(scores)]
    return {path: {card for each in best for card in each[path]} for path in typed}


def _likely_namings(typed: Sequence[Words]) -> Sequence[Naming]:
    if has_thoth_courts(typed):
        return (names.THOTH,)
    if all(name in _CODES for name in typed if not _is_back(name)):
        return (names.ENGLISH,)
    # Whole words mean the same in every naming, so only abbreviations need several to be tried.
    return _NAMINGS if any(map(_is_abbreviated, typed)) else (names.RWS,)


def _is_abbreviated(name: Words) -> bool:
    return any(len(word) <= 3 and word.isalpha() and word not in _vocabulary() for word in name)


@functools.cache
def _vocabulary() -> frozenset[str]:
    known = lexicon(names.RWS.wording, Numbering.RWS)
    phrases = (*known.trumps, *known.suits, *known.ranks, *TRUMP_WORDS)
    return frozenset((*ROMAN, *(word for phrase in phrases for word in phrase)))


def _cards(name: Words, naming: Naming, numbering: Numbering) -> frozenset[Card]:
    """Return the cards that a file's *name* could mean, ignoring the extra words in it."""
    if _is_back(name) or not name:
        return frozenset()
    if name == ("e", "t"):  # The Excuse, in a deck whose trumps are 1-T to 21-T.
        return frozenset({Card.EXCUSE})
    naming = _numbered(naming, numbering)
    if len(name) == 1 and name[0].isdecimal():
        return _parse(("trump", *name), naming)
    kept = tuple(w for w in name if (int(w) < _MAJORS if w.isdecimal() else w in _vocabulary()))
    if cards := _parse(name, naming):
        return cards
    # A number among unknown words names no card: IMG_0012 is not the Hanged Man.
    if all(map(_is_number, kept)):
        return frozenset()
    # As a last resort, drop a number that may only sort the files, as in 01-ace-of-wands.
    shorter = (kept[:n] + kept[n + 1 :] for n, word in enumerate(kept) if word.isdecimal())
    return _parse(kept, naming) or frozenset(c for rest in shorter for c in _parse(rest, naming))


def _is_number(word: str) -> bool:
    return word.isdecimal() or word in ROMAN


@functools.cache
def _numbered(naming: Naming, numbering: Numbering) -> Naming:
    return attrs.evolve(naming, numbering=numbering)


def _parse(name: Words, naming: Naming) -> frozenset[Card]:
    """Read *name*, in which the court cards may be numbered from 11 to 14."""
    courts = {str(rank.value): naming.rank_name(rank) for rank in tuple(Rank)[10:]}
    for attempt in dict.fromkeys((name, tuple(courts.get(word, word) for word in name))):
        try:
            return frozenset({naming.parse(" ".join(attempt))})
        except AmbiguousCardError as error:
            return frozenset(error.candidates)
        except UnknownCardError:
            continue
    return frozenset()
