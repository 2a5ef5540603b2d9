"""Drawing a game's table: the seats around the trick (or Tarto's stacks), then the hands."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final, cast, final

from tarot._engine.base import GameView
from tarot._support.markup import clean
from tarot.cards import Card, CardSet
from tarot.events import kind_of
from tarot.game import Side
from tarot.messages import Voice
from tarot.svg import faces
from tarot.svg.painter import Painter, rim
from tarot.svg.shapes import (
    GOLD,
    HEIGHT,
    INK,
    PAPER,
    SLATE,
    WIDTH,
    WINE,
    Block,
    box,
    element,
    measure,
    put,
    wrap,
    write,
)
from tarot.tricks.game import TrickView
from tarot.tricks.types import Phase

if TYPE_CHECKING:
    from tarot.games import tarto

_WIDTH: Final = 1000
_MARGIN: Final = 14
_INNER: Final = _WIDTH - 2 * _MARGIN
_CAPTION: Final = 56
_RING: Final = 740
_PLATE: Final = 236, 112
# By number of seats: how far a trick's cards lie from the middle (across, down), and their scale.
_TRICKS: Final = {4: (165, 125, 0.6), 5: (190, 160, 0.5), 6: (200, 190, 0.4)}
_FELT: Final = "#1d5741"
_GROUNDS: Final = {Side.ATTACK: WINE, Side.DEFENCE: SLATE, None: INK}


@final
class Felt:
    """Draws a *view*. *open_hands* are other seats' hands to show face up."""

    def __init__(
        self, view: GameView, painter: Painter, say: Voice, open_hands: Sequence[CardSet | None]
    ) -> None:
        self._view, self._painter, self._say, self._open = view, painter, say, open_hands
        self._players = view.rules.players

    def draw(self) -> Block:
        """Return the picture."""
        view = self._view
        if isinstance(view, TrickView):
            blocks = [self._ring(view)]
        else:
            blocks = list(self._stacks(cast("tarto.View", view)))
        blocks += [self._hand()] if view.hand else []
        blocks += self._face_up()
        parts, top = [], float(_MARGIN)
        for block in blocks:
            scale = min(1, _INNER / block.width)
            parts.append(put((_WIDTH - scale * block.width) / 2, top, block.markup, scale=scale))
            top += scale * block.height + _MARGIN
        return Block(box(0, 0, _WIDTH, top, _FELT, 24) + "".join(parts), _WIDTH, top)

    def _hand(self) -> Block:
        view = self._view
        legal = set(filter(None, map(view._picked, view.legal_moves())))
        drawn = view.talon if isinstance(view, TrickView) and view.phase == Phase.DISCARD else ()
        return self._painter.fan(
            view.rules.sorted(view.hand), 12, legal or None, set(filter(None, drawn))
        )

    def _ring(self, view: TrickView) -> Block:
        """Draw the seats in playing order, counter-clockwise from this seat at the bottom."""
        width = _INNER
        reach = (width - _PLATE[0]) / 2, (_RING - _PLATE[1]) / 2
        last = view.tricks[-1] if view.tricks and not view.trick else None
        leader, cards = (last.leader, last.cards) if last else (view.leader, view.trick)
        parts = [] if view.plays else [self._talon(view)]
        for seat in range(self._players):
            angle = 2 * math.pi * (seat - (view.seat or 0)) / self._players
            x, y = math.sin(angle), math.cos(angle)
            edge = max(abs(x), abs(y)) ** 0.75  # Toward the corners, where there is room.
            plate = self._plate(seat, *self._status(view, seat))
            parts.append(put(reach[0] * x / edge, reach[1] * y / edge, plate))
            if (
                cards
                and leader is not None
                and (place := (seat - leader) % self._players) < len(cards)
            ):
                marks = [rim(GOLD, 16)] if last and last.winner == seat else []
                face = self._painter.card(cards[place], *marks)
                inner = _TRICKS[min(max(self._players, 4), 6)]
                parts.append(put(inner[0] * x, inner[1] * y, face, scale=inner[2]))
        caption = put(width / 2, _CAPTION / 2 - 4, _text(self._caption(view), 34, width))
        ring = put(width / 2, _CAPTION + _RING / 2, *parts)
        return Block(caption + ring, width, _CAPTION + _RING)

    def _caption(self, view: TrickView) -> str:
        say = self._say
        parts = [view.rules._title(say)]
        if (contract := view.contract) is not None:
            parts = [say.term(contract) if view.taker is None else say.said(view.taker, contract)]
        if view.called is not None:
            parts.append(say("calling {card}", card=view.called))
        return ", ".join(parts)

    def _status(self, view: TrickView, seat: int) -> tuple[object, object]:
        """Return a seat's tricks, its last bid or its number of cards; and then its role."""
        say, side = self._say, view._sides[seat]
        if view.plays:
            won = sum(trick.winner == seat for trick in view.tricks)
            return say.counted("{count} trick", "{count} tricks", won), say.word(side or "")
        said = [move for by, move in view.history if by == seat and kind_of(move) != "discard"]
        first = view.rules._FACTS.words.label(said[-1], say) if said else self._card_count(seat)
        return first, say.word(side or (say("dealer") if seat == view.dealer else ""))

    def _card_count(self, seat: int) -> str:
        return self._say.counted("{count} card", "{count} cards", self._view.hand_sizes[seat])

    def _plate(self, seat: int, *lines: object) -> str:
        """Draw a seat's name and two *lines*, on its side's colour."""
        view, say = self._view, self._say
        side, (width, height) = view._sides[seat], _PLATE
        ground = box(-width / 2, -height / 2, width, height, _GROUNDS[side], 16)
        if seat == view.turn:
            ground = element("g", ground, stroke=GOLD, stroke_width=7)
        rows = [put(0, -33, _text(say.players[seat], 33, width - 16, bold=True))]
        rows += [
            put(0, 3 + 32 * n, _text(str(line), 28, width - 16)) for n, line in enumerate(lines)
        ]
        return element("g", ground, *rows, data_seat=str(seat))

    def _talon(self, view: TrickView) -> str:
        """Draw what is left of the talon. During the discard, add the cards drawn face up."""
        discarding = view.phase == Phase.DISCARD
        cards = [
            card
            for card, by in zip(view.talon, view.drawn_by, strict=True)
            if by is None or (discarding and card and by != view.seat)
        ]
        choosing = view.phase == Phase.TALON and view._packet_size < len(cards)
        size = view._packet_size if choosing else len(cards) or 1
        step = faces.INDEX + 8
        gap = (WIDTH - step + 20) if size > 1 else 70
        places = [n * step + n // size * gap for n in range(len(cards))]
        parts = [
            put(x, 0, faces.back() if card is None else self._painter.card(card))
            for x, card in zip(places, cards, strict=True)
        ]
        for number, first in enumerate(range(0, len(cards), size) if choosing else (), 1):
            middle = (places[first] + places[first + size - 1]) / 2
            parts.append(put(middle, HEIGHT / 2 + 44, _text(str(number), 70, WIDTH, bold=True)))
        span = places[-1] if places else 0
        return put(0, 0, put(-span / 2, 0, *parts), scale=min(0.7, 480 / (span + WIDTH)))

    def _stacks(self, view: "tarto.View") -> Iterator[Block]:
        """Draw a row for each seat of Tarto, this seat's last."""
        say, width = self._say, _INNER
        caption = say("{game}, stock: {stock}", game=view.rules._title(say), stock=view.stock_size)
        yield Block(put(width / 2, 24, _text(caption, 34, width)), width, _CAPTION - 10)
        for step in range(1, self._players + 1):
            seat = ((view.seat or 0) + step) % self._players
            piles = [pile for pile in view.stacks if pile.owner == seat]
            stacked = say("{count} stacked", count=view.stacked[seat])
            parts = [put(_PLATE[0] / 2, 90, self._plate(seat, self._card_count(seat), stacked))]
            for index, pile in enumerate(piles):
                row, column = divmod(index, 6)
                x, y = _PLATE[0] + 64 + 122 * column, 90 + 226 * row
                parts.append(put(x, y, self._pile(view, pile)))
            yield Block("".join(parts), width, 226 * max(1, -(-len(piles) // 6)) - 10)

    def _pile(self, view: "tarto.View", pile: "tarto.Pile") -> str:
        """Draw a Tarto stack: the major, its attribution, and the minors under it with a count."""
        under = [put(6 * n, 0, self._painter.card(card)) for n, card in enumerate(pile.minors, 1)]
        cards = put(0, 0, *reversed(under[-4:]), self._painter.card(pile.major), scale=0.5)
        label = str(self._say.word(view.rules.attribution(pile.major)))
        badge = box(-50, 44, 60, 42, INK, 10) + put(-20, 65, _text(f"+{len(under)}", 32, 58))
        return cards + (badge if under else "") + put(0, 106, _text(label, 25, 124))

    def _face_up(self) -> Iterator[Block]:
        """Draw the open hands, the shown cards and the known discards, each under its label."""
        view, say = self._view, self._say
        lots: list[tuple[str, Sequence[CardSet | None]]] = [(say("Hand"), self._open)]
        if isinstance(view, TrickView):
            shown = [cards - view.played for cards in view.shown]
            early = not view.plays or view.turn is None
            lots += [(say("Shown"), shown), (say("Discard"), view._known_discards * early)]
        for label, piles in lots:
            for seat, cards in enumerate(piles):
                if cards and (cards != view.hand or piles is not self._open):
                    yield self._lot(f"{label}, {say.players[seat]}", view.rules.sorted(cards))

    def _lot(self, label: str, cards: Sequence[Card]) -> Block:
        fan, width = self._painter.fan(cards, 24), _INNER
        scale = min(0.5, width / fan.width)
        markup = put(width / 2, 18, _text(label, 30, width))
        markup += put((width - scale * fan.width) / 2, 30, fan.markup, scale=scale)
        return Block(markup, width, 30 + scale * fan.height)


def _text(text: str, size: float, width: float, *, bold: bool = False) -> str:
    """Write a centred line, shrunk and if need be cut short to fit *width*."""
    text = clean(text[:200])
    if not text:
        return ""
    size = max(0.7 * size, min(size, 1.15 * size * width / (measure(text, size, bold=bold) or 1)))
    first, *rest = wrap(text, size, 1.16 * width, bold=bold)
    return write(first + "…" * bool(rest), 0, 0, size, PAPER, bold=bold, centred=True)
