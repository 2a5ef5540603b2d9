"""The eight suit signs, how pips are laid out, and the four court figures."""

from typing import Final

from tarot.cards import Rank, Suit
from tarot.svg.shapes import (
    BRONZE,
    GOLD,
    INK,
    LEAF,
    MIST,
    PAPER,
    PINE,
    RED,
    RUST,
    SKIN,
    SKY,
    SLATE,
    WINE,
    box,
    disc,
    hoop,
    line,
    pair,
    put,
    shape,
    star,
)

HEART: Final = "M0 24C-10 10-24 2-24-10C-24-26-4-28 0-12C4-28 24-26 24-10C24 2 10 10 0 24Z"
CROWN: Final = (
    shape("M-32 16L-38-14-18 0 0-22 18 0 38-14 32 16Z", GOLD)
    + pair(disc(38, -16, 4, PAPER))
    + disc(0, -23, 4, PAPER)
    + disc(0, 6, 4, RED)
)
CUP: Final = (
    shape("M-20-26H20Q21 0 4 5V17Q6 22 16 24V29H-16V24Q-6 22-4 17V5Q-21 0-20-26Z", GOLD)
    + box(-22, -29, 44, 7, PAPER, 3)
    + disc(0, 10, 5, BRONZE)
)
SWORD: Final = (
    shape("M0-44L6-33 5 20H-5L-6-33Z", PAPER)
    + shape("M0-44L6-33 5 20H0Z", SKY)
    + box(-3, 22, 6, 15, BRONZE)
    + box(-15, 18, 30, 6, GOLD, 3)
    + disc(0, 39, 5, GOLD)
)
_SPROUT: Final = shape("M0 0Q0-14 14-16Q14-2 0 0Z", LEAF)
_WAND: Final = (
    put(3, -16, _SPROUT)
    + put(-3, -2, _SPROUT, turn=-85)
    + put(2, 16, _SPROUT)
    + shape("M-6-38Q0-48 6-38L3 42Q0 45-3 42Z", GOLD)
)
_PENTACLE: Final = (
    disc(0, 0, 24, GOLD)
    + hoop(0, 0, 19, BRONZE, 1.5)
    + line("M0-18L10.6 14.6-17.1-5.6H17.1L-10.6 14.6Z", INK, 1.6)
)
_COIN: Final = disc(0, 0, 24, GOLD) + hoop(0, 0, 19, BRONZE, 1.5) + star(0, 0, 14, BRONZE, 8, 0.55)
_STEM: Final = shape("M0 0Q-1 18-10 25H10Q1 18 0 0Z", INK)

READING_SUITS: Final = {
    Suit.SPADES: (SLATE, SWORD),
    Suit.HEARTS: (WINE, CUP),
    Suit.DIAMONDS: (PINE, _PENTACLE),
    Suit.CLUBS: (RUST, _WAND),
}
"""Each suit's colour and sign."""
GAME_SUITS: Final = {
    Suit.SPADES: put(0, -4, shape(HEART, INK), turn=180, scale=0.9) + _STEM,
    Suit.HEARTS: shape(HEART, RED),
    Suit.DIAMONDS: shape("M0-27Q8-11 20 0Q8 11 0 27Q-8 11-20 0Q-8-11 0-27Z", RED),
    Suit.CLUBS: pair(disc(12, 5, 11, INK)) + disc(0, -13, 11, INK) + disc(0, 0, 5, INK) + _STEM,
}

_CORNERS: Final = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX: Final = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT: Final = (*_CORNERS, *((x, y / 3) for x, y in _CORNERS))
_PIPS: Final[dict[Rank, tuple[tuple[float, float], ...]]] = {
    Rank.ACE: ((0, 0),),
    Rank.TWO: ((0, -0.75), (0, 0.75)),
    Rank.THREE: ((0, -0.75), (-0.85, 0.7), (0.85, 0.7)),
    Rank.FOUR: tuple((x * 0.85, y * 0.75) for x, y in _CORNERS),
    Rank.FIVE: (*((x, y * 0.85) for x, y in _CORNERS), (0, 0)),
    Rank.SIX: _SIX,
    Rank.SEVEN: (*_SIX, (0, -0.5)),
    Rank.EIGHT: (*_SIX, (0, -0.5), (0, 0.5)),
    Rank.NINE: (*_EIGHT, (0, 0)),
    Rank.TEN: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


def _bust(robe: str) -> str:
    return (
        shape("M-62 120Q-62 50-16 40H16Q62 50 62 120Z", robe)
        + shape("M-9 20V42L0 54 9 42V20Z", SKIN)
        + pair(shape("M10 38L30 44 16 70 0 54Z", PAPER))
    )


_FACE: Final = (
    shape("M-23-20H23V4Q22 28 0 31Q-22 28-23 4Z", SKIN)
    + pair(disc(10, 0, 1.6, INK))
    + line("M0 3V11M-6 18q6 4 12 0", INK, 1.5)
)
_COURTS: Final = {
    Rank.JACK: (
        shape("M-27-16H27Q36 22 24 24H-24Q-36 22-27-16Z", BRONZE),
        _bust(LEAF),
        _FACE,
        shape("M-2-30Q-12-68-50-66Q-40-36-2-30Z", PAPER),
        shape("M-26-12Q-46-34-6-40Q48-42 26-12Z", RED),
        box(-27, -18, 54, 8, GOLD),
    ),
    Rank.KNIGHT: (
        shape("M-8-46Q-62-38-66 30L-58 24-68 70-58 64-64 120H-20Z", BRONZE),
        shape(
            "M-50 120Q-60-10-14-38L-12-62 4-42Q22-38 30-18L58 26Q60 42 44 46"
            "Q34 44 28 34Q10 32 2 20Q0 60 40 120Z",
            PAPER,
        ),
        line("M-8-36L4 20M30 34L46 10M38 23Q10 70-50 66", RED, 4),
        shape("M-52 94H24L40 120H-50Z", SKY),
        disc(16, -14, 3, INK),
        disc(49, 31, 1.5, INK),
    ),
    Rank.QUEEN: (
        shape("M-24-24H24Q36 0 36 30Q50 60 30 70H-30Q-50 60-36 30Q-36 0-24-24Z", BRONZE),
        _bust(SKY),
        _FACE,
        pair(shape("M0-20Q8-4 25 0V-20Z", BRONZE)),
        shape("M-25-18L-31-40Q-18-26-13-44Q-6-34 0-54Q6-34 13-44Q18-26 31-40L25-18Z", GOLD),
        disc(0, -55, 4, PAPER),
        *(disc(x, 94 - x * x / 40, 4, PAPER) for x in range(-24, 25, 8)),
    ),
    Rank.KING: (
        shape("M-27-18H27Q38 20 28 30H-28Q-38 20-27-18Z", MIST),
        _bust(RED),
        box(-11, 56, 22, 64, PAPER, 0),
        *(star(0, y, 4, INK) for y in (82, 96, 110)),
        _FACE,
        shape("M-23 8Q-12 20 0 12Q12 20 23 8Q26 46 0 66Q-26 46-23 8Z", MIST),
        line("M-5 24H5", INK, 1.5),
        shape("M-26-34Q-26-60 0-60T26-34Z", RED),
        line("M0-60V-76M-6-69H6", GOLD, 4),
        put(0, -29, CROWN, scale=0.9),
    ),
}


def latin(suit: Suit, name: str) -> tuple[str, str]:
    """Return the colour and the sign of a *suit* with that *name*: only pentacles have a star."""
    colour, sign = READING_SUITS[suit]
    return colour, _COIN if sign is _PENTACLE and not name.lower().startswith("pent") else sign


def suit_card(rank: Rank, sign: str) -> str:
    """Draw the pips or the figure of a card, around the origin."""
    tall = sign in (SWORD, _WAND)
    if rank in _COURTS:
        return put(-8, 0, *_COURTS[rank]) + put(52, -72 if tall else -86, sign, scale=0.95)
    count = rank.value
    if count == 1:
        return pair(star(56, -92, 10, GOLD), star(56, 92, 10, GOLD)) + put(0, 0, sign, scale=2.3)
    if tall:
        return _in_rows(count, sign)
    scale = 1.2 if count <= 4 else 1 if count <= 6 else 0.85
    reach = 76 if count <= 8 else 87
    return "".join(put(x * 47, y * reach, sign, scale=scale) for x, y in _PIPS[rank])


def _in_rows(count: int, sign: str) -> str:
    """Stand tall signs side by side: four above one another would be tiny."""
    rows = {0: count} if count <= 3 else {-56: count // 2, 56: count - count // 2}
    step = 152 / max(rows.values())
    scale = min(step / 35, 2.2 / len(rows))
    return "".join(
        put((place - (length - 1) / 2) * step, y, sign, scale=scale)
        for y, length in rows.items()
        for place in range(length)
    )
