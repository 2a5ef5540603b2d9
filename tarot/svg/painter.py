"""Drawing cards and fans in a chosen naming, style, deck and game."""

import os
import textwrap
from collections.abc import Collection, Sequence
from typing import Final, cast, final

import attrs

from tarot import names
from tarot._engine import adapter
from tarot._engine.base import GameRules
from tarot._support import files
from tarot._support.markup import escape
from tarot.cards import Card
from tarot.errors import CardNames, unknown_name, wrong_type
from tarot.game import Variant, check_rules
from tarot.messages import Voice
from tarot.names import Naming
from tarot.svg import faces
from tarot.svg.deck import Deck, deck_face
from tarot.svg.shapes import GOLD, HEIGHT, INK, WIDTH, Block, box, element, put
from tarot.tricks.names import CardNamer
from tarot.words import ARABIC

_STYLES: Final = ("playing", "reading")
_OUTLINE: Final = "#1e90ff"
_RAISE: Final = 26
# A row of a fan hides the lower part of the row behind it.
_ROW: Final = 215


@final
class Painter:
    """Draws cards. Its arguments are those of :func:`tarot.svg.card`."""

    def __init__(
        self,
        naming: CardNames | str | None,
        style: str,
        deck: Deck | files.FilePath | None,
        rules: Variant | None,
        language: str = "en",
    ) -> None:
        if style not in _STYLES:
            raise unknown_name("style", style, _STYLES)
        if not isinstance(deck, Deck | str | os.PathLike | None):
            raise wrong_type("deck", "a Deck or the path of a folder", deck)
        if rules is not None:
            check_rules(rules)
        self._style, self._rules, self._say = style, rules, Voice(language)
        self._deck = deck if deck is None or isinstance(deck, Deck) else Deck.load(deck)
        self._printing = rules._FACTS.printing if isinstance(rules, GameRules) else ARABIC
        # A game's own names go on its cards, unless the caller chose a naming.
        own = rules.naming() if naming is None and isinstance(rules, GameRules) else naming
        self._game_names = own if isinstance(own, CardNamer) else None
        self._has_chosen_naming = naming is not None and not isinstance(naming, CardNamer)
        # Only a game such as Tarto, which goes by the trumps' pictures, has a numbering.
        numbering = adapter.numbering(rules)
        self._by_picture = rules is None or numbering is not None
        if not self._has_chosen_naming:
            naming = names.for_language(language, by_number=numbering is None)
        self._naming = naming if isinstance(naming, Naming) else names.get(cast("str", naming))
        if numbering is not None:
            self._naming = attrs.evolve(self._naming, numbering=numbering)

    def name(self, card: Card) -> str:
        """Return what *card* is called: by the naming if one was given, else by the game."""
        if not self._has_chosen_naming and (own := adapter.card_name(self._rules)):
            return own(card)
        return self._naming.name(card)

    def card(self, card: Card, *marks: str, **attributes: str) -> str:
        """Draw *card* centred, with its name for a screen reader and its code for a script."""
        title = element("title", escape(self.name(card)))
        return element("g", title, self._face(card), *marks, data_card=str(card), **attributes)

    def _face(self, card: Card) -> str:
        naming, deck = self._naming, self._deck
        pictured = not naming.wording.by_number
        if deck is not None:
            # A trick game goes by a trump's number, so Strength and Justice are not exchanged.
            convert = self._by_picture and pictured
            own = naming.numbering.convert(card, deck.numbering) if convert else card
            if (picture := deck_face(deck, own, 2 * HEIGHT)) is not None:
                return picture.markup
        if self._by_picture:
            numeral = naming.numeral(card)
        else:
            numeral = self._printing.trumps[card.number - 1] if card.number else ""
        if self._style == "reading":
            return faces.reading_face(card, naming, None if self._by_picture else numeral)
        latin = pictured or self._printing.latin
        courts = () if self._game_names is None else self._game_names.courts
        caption = self._caption(card, numeral)
        return faces.playing_face(
            card, naming, numeral, courts, caption, latin=latin, pictured=pictured
        )

    def _caption(self, card: Card, numeral: str) -> Sequence[str]:
        """Return a Tarto card's sign and planet, or a trump's name if the game gives it one."""
        if isinstance(self._rules, GameRules) and (own := self._rules._caption(card, self._say)):
            return own
        if self._game_names is None or card.suit:
            return []
        name = self._game_names.name(card).partition(" (")[0]
        return textwrap.wrap(name, 14) if name.split()[-1] != numeral else []

    def fan(
        self,
        cards: Sequence[Card],
        columns: int,
        legal: Collection[Card] | None = None,
        outlined: Collection[Card] = (),
    ) -> Block:
        """Overlap *cards* in even rows of at most *columns*, from the top left corner."""
        rows = max(1, -(-len(cards) // columns))
        length = max(1, -(-len(cards) // rows))
        # Only faces with a corner index can overlap. A short row spreads out to use its room.
        indexed = self._style == "playing" and self._deck is None
        room = faces.INDEX * (min(columns, 12) - 1) / max(length - 1, 1)
        step = min(max(faces.INDEX, room), 0.7 * WIDTH) if indexed else WIDTH + 6
        drop, parts = _ROW if indexed else HEIGHT + _RAISE + 6, []
        for index, card in enumerate(cards):
            row, column = divmod(index, length)
            marks, attributes, lift = [], {}, 0
            if legal is not None:
                attributes["data_legal"] = str(card in legal).lower()
                lift = _RAISE * (card in legal)
                marks.append(rim(GOLD, 6) if lift else _veil())
            if card in outlined:
                attributes["data_outlined"] = "true"
                marks.append(rim(_OUTLINE, 11))
            x, y = WIDTH / 2 + column * step, HEIGHT / 2 + row * drop + _RAISE - lift
            parts.append(put(x, y, self.card(card, *marks, **attributes)))
        width, height = WIDTH + (length - 1) * step, HEIGHT + _RAISE + (rows - 1) * drop
        return Block("".join(parts), width, height)


def rim(colour: str, width: float) -> str:
    """Draw a line around a centred card."""
    edge = box(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, "none", 14)
    return element("g", edge, stroke=colour, stroke_width=width)


def _veil() -> str:
    return element("g", box(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, INK, 14), opacity=0.34)
