"""The geometry of a reading's picture: where the cards lie, and where their numbers go."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

import attrs

from tarot.spreads.table import Drawn
from tarot.svg.shapes import HEIGHT, WIDTH

Point: TypeAlias = tuple[float, float]

BADGE: Final = 21
"""The radius of a badge: the disc with a card's number on it."""

# Positions are moved a little apart, so that a badge is plainly nearer to its own card.
_SPACING: Final = WIDTH * 1.1
_CLEARANCE: Final = 3
_FEWEST_IN_A_RING: Final = 8
_SPARSE: Final = 0.25
_SQUEEZES: Final = (0.67, 0.75, 0.85)
_CLOSE_UPS: Final = (2.6, 2, 1.5)
_CLARIFIER_SCALE: Final = 0.8


@attrs.frozen
class Place:
    """The rectangle that a card covers."""

    x: float
    y: float
    width: float
    height: float
    turn: float

    @classmethod
    def of(cls, drawn: Drawn, width: float, height: float) -> "Place":
        """Return the place of a card of this size."""
        position = drawn.position
        turn = ((0 if drawn.clarifier else position.rotation) + 180 * drawn.reversed) % 360
        return cls(position.x * _SPACING, position.y * _SPACING, width, height, turn)

    def point(self, across: float, down: float) -> Point:
        """Return the point at this offset from the centre, measured along the card's own axes."""
        x, y = _turned(across, down, self.turn)
        return self.x + x, self.y + y

    def corners(self) -> list[Point]:
        """Return the four corners."""
        signs = itertools.product((-0.5, 0.5), repeat=2)
        return [self.point(across * self.width, down * self.height) for across, down in signs]

    def nearest(self, point: Point) -> Point:
        """Return the point of the card that is nearest to *point*."""
        across, down = self._local(point)
        return self.point(_clamp(across, self.width / 2), _clamp(down, self.height / 2))

    def distance(self, point: Point) -> float:
        """Return how far *point* is from the card: 0 if it is on it."""
        across, down = self._local(point)
        return math.hypot(max(abs(across) - self.width / 2, 0), max(abs(down) - self.height / 2, 0))

    def overlaps(self, other: "Place") -> bool:
        """Say whether the two cards share more than an edge."""
        return not (self._has_separating_edge(other) or other._has_separating_edge(self))

    def _has_separating_edge(self, other: "Place") -> bool:
        axes = zip(*map(self._local, other.corners()), strict=True)
        return any(
            min(values) > size / 2 - 1 or max(values) < 1 - size / 2
            for values, size in zip(axes, (self.width, self.height), strict=True)
        )

    def _local(self, point: Point) -> Point:
        return _turned(point[0] - self.x, point[1] - self.y, -self.turn)


def _turned(x: float, y: float, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos - y * sin, x * sin + y * cos


def _clamp(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))


def tighten_ring(places: list[Place]) -> list[Place]:
    """If the cards form a ring, narrow it to an oval, and enlarge a last card at its centre.

    Cards are tall, so a circle large enough to keep them apart vertically has wide gaps sideways.
    """
    _, _, width, height = bounds(places, [])
    covered = sum(place.width * place.height for place in places) / (width * height)
    if len(places) < _FEWEST_IN_A_RING or covered > _SPARSE or not _apart(places):
        return places
    narrower = ([attrs.evolve(p, x=p.x * squeeze) for p in places] for squeeze in _SQUEEZES)
    ring = next(filter(_apart, narrower), places)
    *others, last = ring
    left, top, width, height = bounds(others, [])
    central = math.dist((last.x, last.y), (left + width / 2, top + height / 2)) < _SPACING
    for scale in _CLOSE_UPS if central else ():
        large = attrs.evolve(last, width=last.width * scale, height=last.height * scale)
        if _apart([*others, large]):
            return [*others, large]
    return ring


def place_clarifiers(
    spread: Sequence[Place], cards: Sequence[Place], clarified: Sequence[tuple[Place, int]]
) -> list[Place]:
    """Lay clarifiers below the *spread*, smaller, each as nearly under its card as there is room.

    For each of *cards*, *clarified* has the card that it clarifies, and its number from 1 there.
    """
    _, top, _, height = bounds(spread, [])
    across, tall = WIDTH * _CLARIFIER_SCALE + BADGE, HEIGHT * _CLARIFIER_SCALE
    down = tall + 3 * BADGE
    first_row = top + height + down - tall / 2
    # Cards are read rightwards and then down, so a step costs 1 to the right, 2 down and 3 left.
    reach = range(-len(cards), len(cards) + 1)
    steps = sorted(
        itertools.product(reach, range(len(cards))),
        key=lambda step: (max(step[0], -3 * step[0]) + 2 * step[1], step[1]),
    )
    taken: dict[int, Point] = {}
    for index in sorted(range(len(cards)), key=lambda index: clarified[index][1]):
        spots = ((clarified[index][0].x + x * across, first_row + y * down) for x, y in steps)
        taken[index] = next(
            (x, y)
            for x, y in spots
            if all(y != other[1] or abs(x - other[0]) > across - 1 for other in taken.values())
        )
    return [
        Place(*taken[index], c.width * _CLARIFIER_SCALE, c.height * _CLARIFIER_SCALE, c.turn)
        for index, c in enumerate(cards)
    ]


def _apart(places: Sequence[Place]) -> bool:
    """Say whether a badge would fit between the ends of any two cards."""
    roomy = [attrs.evolve(p, width=p.width + 10, height=p.height + 2 * BADGE) for p in places]
    return not any(one.overlaps(other) for one, other in itertools.combinations(roomy, 2))


def badges(places: Sequence[Place]) -> list[Point]:
    """Return the centre of each card's badge: the nearest spot that touches no card or badge."""
    found: list[Point] = []
    for place in places:
        free = (
            spot
            for spot in _spots(place)
            if all(math.dist(spot, taken) >= 2 * BADGE + _CLEARANCE for taken in found)
            and all(other.distance(spot) >= BADGE + _CLEARANCE / 2 for other in places)
        )
        found.append(next(free))
    return found


def _spots(place: Place) -> Iterator[Point]:
    """Yield points around a card, ever farther out, starting above the middle of its upper end."""
    for gap in itertools.count(BADGE + _CLEARANCE, 2 * BADGE + _CLEARANCE):
        across, down = place.width / 2 + gap, place.height / 2 + gap
        for slide in (0, -0.4, 0.4, -0.8, 0.8):
            ends = [place.point(slide * across, side * down) for side in (-1, 1)]
            sides = [place.point(side * across, slide * down) for side in (-1, 1)]
            for spots in (ends, sides):
                # Rounded, so that a badge keeps its place when its card is reversed.
                yield from sorted(spots, key=lambda spot: (round(spot[1]), round(spot[0])))


def bounds(places: Sequence[Place], spots: Sequence[Point]) -> tuple[float, float, float, float]:
    """Return the left, the top, the width and the height of all the cards and badges."""
    points = [corner for place in places for corner in place.corners()]
    points += [(x + reach, y + reach) for x, y in spots for reach in (-BADGE, BADGE)]
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
