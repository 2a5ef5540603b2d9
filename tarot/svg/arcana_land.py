"""Decks in the Arcana Land layout, 1.0 and 2.0: github.com/arcanaland/specifications."""

import contextlib
import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from tarot import names
from tarot._support import documents, files, json_data
from tarot.cards import Card, Rank, Suit
from tarot.errors import FormatError, ParseError, quote
from tarot.names import Numbering
from tarot.svg import images
from tarot.svg.contents import ANY_HEIGHT, Contents, files_in

MANIFEST: Final = "deck.toml"

_IDS: Final = {f"major_arcana.{number:02}": Card(number) for number in range(22)} | {
    f"minor_arcana.{names.RWS.suit_name(suit)}.{names.RWS.rank_name(rank)}".lower(): Card.of(
        suit, rank
    )
    for suit in Suit
    for rank in Rank
}
_DISPUTED: Final = {"08": Card.TRUMP_8, "11": Card.TRUMP_11}
_WIDEST: Final = 5


def read(folder: Path, numbering: Numbering | None) -> Contents:
    """Find the pictures of the deck in *folder*, and its numbering unless that is given."""
    with files.naming(folder / MANIFEST):
        manifest = _load(folder / MANIFEST)
        json_data.read_object(manifest, "", ["deck"])
        _check_version(manifest)
        # The specification leaves [app.*] to applications.
        _check_paths({key: table for key, table in manifest.items() if key != "app"}, "")
        json_data.read_object(manifest["deck"], "deck", ["name"])
        excluded = _excluded(manifest)
        found = {card: _find(folder, manifest, key) for key, card in _IDS.items()}
        return Contents(
            numbering=numbering or _numbering(folder, manifest),
            files={card: sizes for card, sizes in found.items() if sizes and card not in excluded},
            name=_get(manifest, str, "deck", "name"),
            aspect_ratio=_aspect_ratio(manifest),
            excluded=excluded,
        )


def _load(path: Path) -> Any:
    return documents.read(path, "deck file", lambda content: documents.load(content, "deck file"))


def _get(data: Any, kind: Any, *keys: str) -> Any:
    """Return the value of this *kind* that *keys* lead to; None if there is none."""
    place = ""
    for key in keys:
        if not isinstance(data, dict):
            raise FormatError(f"expected a table, found {quote(data)}", place)
        if key not in data:
            return None
        data, place = data[key], _within(place, key)
    return json_data.from_data(kind, data, place)


def _within(place: str, key: str) -> str:
    return json_data.within(place, f'"{key}"' if "." in key else key)


def _check_version(manifest: Any) -> None:
    version = _get(manifest, str, "deck", "schema_version")
    if version is not None and not re.fullmatch(r"[12](\.\d+)*", version.strip()):
        cause = f"this release reads versions 1.0 and 2.0, not {quote(version)}"
        raise FormatError(cause, "deck.schema_version")


def _check_paths(table: dict[str, Any], place: str) -> None:
    """Refuse a path that leads out of the folder, even one that would not be opened."""
    for key, value in table.items():
        if isinstance(value, dict):
            _check_paths(value, _within(place, key))
        elif key in ("image", "icon", "license_files"):
            for path in value if isinstance(value, list) else [value]:
                text = json_data.from_data(str, path, _within(place, key))
                if re.search(r"^/|[\\:\0]", text) or ".." in text.split("/"):
                    cause = f"{quote(text)} must be a relative path, with '/' and without '..'"
                    raise FormatError(cause, _within(place, key))


def _aspect_ratio(manifest: Any) -> float | None:
    ratio: float | None = _get(manifest, float, "deck", "aspect_ratio")
    if ratio is not None and not 1 / _WIDEST <= ratio <= _WIDEST:
        cause = f"width over height must be from {1 / _WIDEST} to {_WIDEST}, not {quote(ratio)}"
        raise FormatError(cause, "deck.aspect_ratio")
    return ratio


def _excluded(manifest: Any) -> frozenset[Card]:
    cards = set()
    for keys in (("deck", "excluded_cards", "cards"), ("excluded_cards", "cards")):
        for index, key in enumerate(_get(manifest, tuple[str, ...], *keys) or ()):
            if key in _IDS:
                cards.add(_IDS[key])
            # A deck may have cards of its own besides the 78.
            elif not re.fullmatch(r"major_arcana\.\w\w+|minor_arcana\.\w+\.\w+", key):
                cause = f"{quote(key)} is not an id such as 'major_arcana.08'"
                raise FormatError(cause, f"{'.'.join(keys)}[{index}]")
    return frozenset(cards)


def _find(folder: Path, manifest: Any, key: str) -> dict[float, Path]:
    """Return the files of the card with this id, by height."""
    variant = _get(manifest, str, "cards", key, "default_variant")
    for reference in (f"{key}:{variant}", key) if variant else (key,):
        if (image := _get(manifest, str, "cards", reference, "image")) is not None:
            return {ANY_HEIGHT: folder / image} if (folder / image).is_file() else {}
    *parents, stem = key.split(".")
    stem = f"{stem}.{variant}".lower() if variant else stem
    sizes = {}
    for root, height, suffixes in _roots(folder):
        files = [p for p in files_in(root.joinpath(*parents)) if p.stem.lower() == stem]
        for suffix in reversed(suffixes):
            if len(same := [path for path in files if path.suffix.lower() == suffix]) > 1:
                cause = f"{same[0].name} and {same[1].name} differ only in case: keep one"
                raise FormatError(cause, source=str(same[0].parent))
            if same:
                sizes[height] = same[0]
    return sizes


def _roots(folder: Path) -> Iterator[tuple[Path, float, tuple[str, ...]]]:
    for root in sorted(folder.iterdir()):
        if root.name == "scalable":
            yield root, ANY_HEIGHT, (".svg",)
        elif re.fullmatch(r"h[0-9]+", root.name):
            yield root, int(root.name[1:]), images.RASTER


def _numbering(folder: Path, manifest: Any) -> Numbering:
    """Learn from the names of cards 08 and 11 where the deck puts Strength and Justice."""
    # With 1.0's remapping, the cards change places in the order but the files keep their names.
    if _get(manifest, str, "remap_major_arcana", "08") is not None:
        return Numbering.RWS
    witnesses: dict[Numbering, str] = {}
    for source, slot, name in _names(folder, manifest):
        with contextlib.suppress(ParseError):  # A deck may call its cards anything.
            meanings = {names.RWS.parse(name): Numbering.RWS}
            meanings[names.MARSEILLE.parse(name)] = Numbering.MARSEILLE
            if len(meanings) == 2:
                witnesses.setdefault(meanings[_DISPUTED[slot]], f"{slot} {quote(name)} in {source}")
    if len(witnesses) > 1:
        raise FormatError(
            f"the names {' and '.join(witnesses.values())} disagree on where Strength and "
            "Justice are: mend one, or give the numbering"
        )
    return next(iter(witnesses), Numbering.RWS)


def _names(folder: Path, manifest: Any) -> Iterator[tuple[str, str, str]]:
    """Yield the file, the slot and the name, wherever 08 or 11 is named."""
    for slot in _DISPUTED:
        if name := _get(manifest, str, "cards", f"major_arcana.{slot}", "name"):
            yield MANIFEST, slot, name
    for path in files_in(folder / "names"):
        if path.suffix.lower() != ".toml":
            continue
        with files.naming(path):
            get = functools.partial(_get, _load(path), str)
            for slot in _DISPUTED:
                if name := get("major_arcana", slot) or get("name", "card", "major_arcana", slot):
                    yield f"names/{path.name}", slot, name
