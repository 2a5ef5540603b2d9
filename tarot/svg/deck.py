"""A user's own card pictures: finding them in a folder, checking them, and embedding them."""

import base64
import contextlib
import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Final, TypeVar, final

import attrs

from tarot import names
from tarot._support import documents, files, json_data
from tarot._support.checks import check_count
from tarot.cards import PACK, SUIT_CARDS, Card
from tarot.errors import FormatError, ParseError, quote, wrong_type
from tarot.messages import Message
from tarot.names import Numbering
from tarot.names.arcana import check_card
from tarot.svg import named_files
from tarot.svg.named_files import RASTER, files_in
from tarot.svg.shapes import HEIGHT, WIDTH, Block, element

_T = TypeVar("_T")

MOST_BYTES: Final = 10_000_000

_ANY_HEIGHT: Final = math.inf  # The height of a scalable picture, or of a card's only picture.
_WIDEST: Final = 5
_EXIF_ORIENTATION: Final = 0x0112
_SVG: Final = "http://www.w3.org/2000/svg"

# Arcana Land decks, versions 1.0 and 2.0: github.com/arcanaland/specifications.
_MANIFEST: Final = "deck.toml"
_IDS: Final = {f"major_arcana.{number:02}": Card(number) for number in range(22)} | {
    "minor_arcana.{2}.{0}".format(*names.RWS.name(card).lower().split()): card
    for card in SUIT_CARDS
}
_STRENGTH_OR_JUSTICE: Final = {"08": Card.TRUMP_8, "11": Card.TRUMP_11}


@final
@attrs.frozen(kw_only=True, repr=False, eq=False)
class Deck:
    """A folder of card pictures, from :meth:`load`. A file is read when its card is shown."""

    name: str
    """The name in its ``deck.toml``, or else the folder's name."""
    numbering: Numbering
    """Where the deck puts Justice and Strength. Every card here is numbered this way."""
    aspect_ratio: float | None = None
    """A card's width divided by its height, if the deck states it."""
    excluded: tuple[Card, ...] = ()
    """The cards that its ``deck.toml`` leaves out on purpose, in pack order."""
    ignored: tuple[str, ...] = ()
    """In a folder of named files, the pictures that are not used: backs, copies and icons."""
    _files: Mapping[Card, Mapping[float, Path]]  # By card, then by height in pixels.

    @classmethod
    def load(
        cls,
        folder: files.FilePath,
        *,
        numbering: Numbering | None = None,
        order: Sequence[Card] | str | None = None,
    ) -> "Deck":
        """Find the pictures in *folder*: an Arcana Land deck, or files named after the cards.

        *numbering* says whether the deck's 8 is Strength or Justice. By default it is learnt from
        the deck's names, and failing that 8 is Strength.

        For files that only have numbers, such as 00 to 77, *order* lists their cards from the
        lowest number up. It may be text such as ``"majors, wands, cups, swords, pentacles"``. A
        card named in that text leaves its group: ``"majors, fool"`` puts the Fool last.
        """
        if not isinstance(numbering, Numbering | None):
            raise wrong_type("numbering", "a Numbering or None", numbering)
        with files.naming(folder):
            path = Path(folder).absolute()  # The working directory may change before a drawing.
            if not path.is_dir():
                raise FormatError(
                    Message("not a folder" if path.exists() else "there is no such folder")
                )
            if order is not None:
                deck = _deck(path, named_files.by_number(path, numbering or Numbering.RWS, order))
            elif (path / _MANIFEST).is_file():
                deck = _read_arcana_land(path, numbering)
            else:
                deck = _deck(path, named_files.by_name(path, numbering))
            if not deck._files:
                raise FormatError(
                    Message(
                        "no card's picture is here: expected PNG, JPEG, WebP or SVG files named "
                        "like the-fool.png, or a deck.toml and files like h750/major_arcana/00.png"
                    )
                )
        return deck

    @property
    def missing(self) -> tuple[Card, ...]:
        """The cards that have no picture and are not :attr:`excluded`, in pack order."""
        return tuple(card for card in PACK if card not in self._files and card not in self.excluded)

    def file(self, card: Card, *, height: int = 750) -> Path | None:
        """Return the file that shows *card* best at *height* pixels; ``None`` if it has none.

        That is the smallest that is tall enough, or else a scalable one, or else the tallest.
        """
        check_card(card)
        check_count("height", height)
        if not (sizes := self._files.get(card)):
            return None
        return sizes[min((size for size in sizes if size >= height), default=max(sizes))]

    def __repr__(self) -> str:
        return f"<Deck {self.name!r}: {len(self._files)} of {len(PACK)} cards>"


def _deck(folder: Path, found: named_files.Found) -> Deck:
    sizes = {card: {_ANY_HEIGHT: path} for card, path in found.files.items()}
    return Deck(name=folder.name, numbering=found.numbering, ignored=found.ignored, files=sizes)


def deck_face(deck: Deck, card: Card, pixels: int, *, for_png: bool = False) -> Block | None:
    """Return the deck's picture of *card*, centred, for a card *pixels* tall; or ``None``."""
    if (path := deck.file(card, height=pixels)) is None:
        return None
    with files.naming(path):
        kind, content = _checked(files.read_bytes(path, MOST_BYTES, "card's picture"), for_png)
    ratio = deck.aspect_ratio or WIDTH / HEIGHT
    width, height = min(WIDTH, HEIGHT * ratio), min(HEIGHT, WIDTH / ratio)
    # In an image element, a picture keeps its shape, and an SVG runs no script.
    place = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
    address = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return Block(element("image", **place, href=address), width, height)


def _checked(content: bytes, for_png: bool) -> tuple[str, bytes]:
    """Return a picture's type and content. A renderer would show a damaged picture as a blank.

    The type is told from the content, since a download often has the wrong suffix.
    """
    from PIL import Image, ImageOps, UnidentifiedImageError  # Most programs show no deck.

    try:
        picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP"))
        kind = "jpeg" if picture.format == "MPO" else str(picture.format).lower()
        if kind == "jpeg":  # Only decoding shows that a JPEG is whole. A small draft is quick.
            picture.draft(None, (1, 1))
            picture.load()
        else:
            picture.verify()
        if not for_png:
            return kind, content
        # The PNG renderer knows neither EXIF rotation nor CMYK.
        picture = Image.open(io.BytesIO(content))
        picture.load()
        if picture.getexif().get(_EXIF_ORIENTATION, 1) == 1 and picture.mode != "CMYK":
            return kind, content
        upright, saved = ImageOps.exif_transpose(picture), io.BytesIO()
        upright = upright.convert("RGB") if upright.mode == "CMYK" else upright
        upright.save(saved, kind, quality=95)
    except UnidentifiedImageError:
        return "svg+xml", _checked_svg(content)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        template = "the picture cannot be read: it is damaged or truncated ({detail})"
        raise FormatError(Message(template, detail=str(error))) from error
    return kind, saved.getvalue()


def _checked_svg(content: bytes) -> bytes:
    """Return an SVG as well-formed XML, in UTF-8 and with its namespace."""
    from xml.etree import ElementTree

    if not re.search(rb"<(\w+:)?svg[\s/>]", content) or re.search(rb"(?i)<html", content[:1000]):
        raise FormatError(
            Message("the picture cannot be read: it is truncated, or not a PNG, JPEG, WebP or SVG")
        )
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    with files.refusing_damage(
        lambda error: Message("the SVG is not valid XML ({detail})", detail=str(error))
    ):
        root = ElementTree.fromstring(content, parser)
        if root.tag not in ("svg", f"{{{_SVG}}}svg"):
            raise FormatError(Message("this is XML, but not an SVG picture"))
        if root.tag == "svg":  # As copied from a web page, which needs no namespace.
            root.set("xmlns", _SVG)
        elif content.decode(errors="ignore").encode() == content:
            return content
        return ElementTree.tostring(root, encoding="unicode").encode()


def _read_arcana_land(folder: Path, numbering: Numbering | None) -> Deck:
    with files.naming(folder / _MANIFEST):
        manifest = json_data.read_object(_load(folder / _MANIFEST), "", ["deck"])
        version = _get(manifest, str, "deck", "schema_version")
        if version is not None and not re.fullmatch(r"[12](\.\d+)*", version.strip()):
            cause = Message(
                "this release reads versions 1.0 and 2.0, not {version}", version=quote(version)
            )
            raise FormatError(cause, "deck.schema_version")
        # The specification leaves [app.*] to applications.
        _check_paths({key: table for key, table in manifest.items() if key != "app"}, "")
        name = json_data.read_object(manifest["deck"], "deck", ["name"])["name"]
        ratio = _get(manifest, float, "deck", "aspect_ratio")
        if ratio is not None and not 1 / _WIDEST <= ratio <= _WIDEST:
            template = "width over height must be from {least} to {most}, not {ratio}"
            cause = Message(template, least=1 / _WIDEST, most=_WIDEST, ratio=quote(ratio))
            raise FormatError(cause, "deck.aspect_ratio")
        excluded = set(_excluded(manifest))
        found = {card: _find_sizes(folder, manifest, key) for key, card in _IDS.items()}
        return Deck(
            name=json_data.from_data(str, name, "deck.name"),
            numbering=numbering or _numbering(folder, manifest),
            aspect_ratio=ratio,
            excluded=tuple(card for card in PACK if card in excluded),
            files={card: sizes for card, sizes in found.items() if sizes and card not in excluded},
        )


def _load(path: Path) -> object:
    return documents.read(path, "deck file", lambda content: documents.load(content, "deck file"))


def _get(data: object, kind: type[_T], *keys: str) -> _T | None:
    """Return the value that *keys* lead to in nested tables, checked to be of this *kind*."""
    place = ""
    for key in keys:
        if not isinstance(data, dict):
            raise FormatError(Message("expected a table, found {found}", found=quote(data)), place)
        if key not in data:
            return None
        data, place = data[key], _within(place, key)
    return json_data.from_data(kind, data, place)


def _within(place: str, key: str) -> str:
    return json_data.within(place, f'"{key}"' if "." in key else key)


def _check_paths(table: Mapping[str, object], place: str) -> None:
    """Refuse a path that leads out of the folder, even if it would not be opened."""
    for key, value in table.items():
        if isinstance(value, dict):
            _check_paths(value, _within(place, key))
        elif key in ("image", "icon", "license_files"):
            for path in value if isinstance(value, list) else [value]:
                text = json_data.from_data(str, path, _within(place, key))
                if re.search(r"^/|[\\:\0]", text) or ".." in text.split("/"):
                    template = "{path} must be a relative path, with '/' and without '..'"
                    cause = Message(template, path=quote(text))
                    raise FormatError(cause, _within(place, key))


def _excluded(manifest: object) -> Iterator[Card]:
    for keys in (("deck", "excluded_cards", "cards"), ("excluded_cards", "cards")):
        for index, key in enumerate(_get(manifest, tuple[str, ...], *keys) or ()):
            if key in _IDS:
                yield _IDS[key]
            # A deck may have cards of its own besides the 78.
            elif not re.fullmatch(r"major_arcana\.\w\w+|minor_arcana\.\w+\.\w+", key):
                cause = Message("{key} is not an id such as 'major_arcana.08'", key=quote(key))
                raise FormatError(cause, f"{'.'.join(keys)}[{index}]")


def _find_sizes(folder: Path, manifest: object, key: str) -> dict[float, Path]:
    """Return the files of the card whose id is *key*, by height."""
    variant = _get(manifest, str, "cards", key, "default_variant")
    for reference in (f"{key}:{variant}", key) if variant else (key,):
        if (image := _get(manifest, str, "cards", reference, "image")) is not None:
            return {_ANY_HEIGHT: folder / image} if (folder / image).is_file() else {}
    *parents, stem = key.split(".")
    stem = f"{stem}.{variant}".lower() if variant else stem
    sizes = {}
    for root, height, suffixes in _size_folders(folder):
        paths = [path for path in files_in(root.joinpath(*parents)) if path.stem.lower() == stem]
        for suffix in reversed(suffixes):
            if len(same := [path for path in paths if path.suffix.lower() == suffix]) > 1:
                template = "{one} and {other} differ only in case: keep one"
                cause = Message(template, one=same[0].name, other=same[1].name)
                raise FormatError(cause, source=str(same[0].parent))
            if same:
                sizes[height] = same[0]
    return sizes


def _size_folders(folder: Path) -> Iterator[tuple[Path, float, tuple[str, ...]]]:
    """Yield each folder such as h750, with its pictures' height and the suffixes read in it."""
    for root in sorted(folder.iterdir()):
        if root.name == "scalable":
            yield root, _ANY_HEIGHT, (".svg",)
        elif re.fullmatch(r"h[0-9]+", root.name):
            yield root, int(root.name[1:]), RASTER


def _numbering(folder: Path, manifest: object) -> Numbering:
    """Learn from the names of cards 08 and 11 where the deck puts Strength and Justice."""
    # Version 1.0 can remap the cards, which changes their order but not their files' names.
    if _get(manifest, str, "remap_major_arcana", "08") is not None:
        return Numbering.RWS
    evidence: dict[Numbering, str] = {}
    for source, slot, name in _names_of_8_and_11(folder, manifest):
        with contextlib.suppress(ParseError):  # A deck may call its cards anything.
            by_card = {each.parse(name): each.numbering for each in (names.RWS, names.MARSEILLE)}
            if len(by_card) == 2:
                numbering = by_card[_STRENGTH_OR_JUSTICE[slot]]
                evidence.setdefault(numbering, f"{slot} {quote(name)} in {source}")
    return named_files.agreed_numbering(evidence)


def _names_of_8_and_11(folder: Path, manifest: object) -> Iterator[tuple[str, str, str]]:
    """Yield the file, the number and the name, wherever card 08 or 11 is named."""
    for slot in _STRENGTH_OR_JUSTICE:
        if name := _get(manifest, str, "cards", f"major_arcana.{slot}", "name"):
            yield _MANIFEST, slot, name
    for path in files_in(folder / "names"):
        if path.suffix.lower() == ".toml":
            with files.naming(path):
                table = _load(path)
                for slot in _STRENGTH_OR_JUSTICE:
                    keys = ("major_arcana", slot)
                    if name := _get(table, str, *keys) or _get(table, str, "name", "card", *keys):
                        yield f"names/{path.name}", slot, name
