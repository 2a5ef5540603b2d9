"""The artwork on the cards: suit signs, pips, court figures, and an emblem for each major.

Each piece is drawn around the origin. An emblem reaches at most 76 units across and 110 up or down.
"""

from typing import Final

from tarot.cards import Rank, Suit
from tarot.names import Arcanum
from tarot.svg.shapes import (
    BRONZE,
    GOLD,
    INK,
    LEAF,
    MIST,
    NIGHT,
    PAPER,
    PINE,
    PLUM,
    RED,
    ROSE,
    RUST,
    SKIN,
    SKY,
    SLATE,
    WINE,
    around,
    box,
    disc,
    hoop,
    line,
    pair,
    put,
    shape,
    star,
)

_HEART: Final = "M0 24C-10 10-24 2-24-10C-24-26-4-28 0-12C4-28 24-26 24-10C24 2 10 10 0 24Z"
_CROWN: Final = (
    shape("M-32 16L-38-14-18 0 0-22 18 0 38-14 32 16Z", GOLD)
    + pair(disc(38, -16, 4, PAPER))
    + disc(0, -23, 4, PAPER)
    + disc(0, 6, 4, RED)
)
_CUP: Final = (
    shape("M-20-26H20Q21 0 4 5V17Q6 22 16 24V29H-16V24Q-6 22-4 17V5Q-21 0-20-26Z", GOLD)
    + box(-22, -29, 44, 7, PAPER, 3)
    + disc(0, 10, 5, BRONZE)
)
_SWORD: Final = (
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

_LATIN_SUITS: Final = {
    Suit.SPADES: (SLATE, _SWORD),
    Suit.HEARTS: (WINE, _CUP),
    Suit.DIAMONDS: (PINE, _PENTACLE),
    Suit.CLUBS: (RUST, _WAND),
}
FRENCH_SUITS: Final = {
    Suit.SPADES: put(0, -4, shape(_HEART, INK), turn=180, scale=0.9) + _STEM,
    Suit.HEARTS: shape(_HEART, RED),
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
        put(0, -29, _CROWN, scale=0.9),
    ),
}


def latin_suit(suit: Suit, name: str) -> tuple[str, str]:
    """Return a suit's colour and sign. Coins bear a pentagram only if *name* says pentacles."""
    colour, sign = _LATIN_SUITS[suit]
    return colour, _COIN if sign is _PENTACLE and not name.lower().startswith("pent") else sign


def suit_card(rank: Rank, sign: str) -> str:
    """Draw the pips or the figure of a card, around the origin."""
    tall = sign in (_SWORD, _WAND)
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
    """Lay swords or wands in one or two rows: in columns of four they would be tiny."""
    rows = {0: count} if count <= 3 else {-56: count // 2, 56: count - count // 2}
    step = 152 / max(rows.values())
    scale = min(step / 35, 2.2 / len(rows))
    return "".join(
        put((place - (length - 1) / 2) * step, y, sign, scale=scale)
        for y, length in rows.items()
        for place in range(length)
    )


_INFINITY: Final = line("M0 0C14-22 42-20 42 0S14 22 0 0-42-20-42 0-14 22 0 0", GOLD, 6)
_DROP: Final = shape("M0-9C8 2 6 8 0 8S-8 2 0-9Z", GOLD)
_LEAF: Final = shape("M0 0Q-10-13 0-27Q10-13 0 0Z", LEAF)
_WAVE: Final = line("M-66 0q11-10 22 0t22 0 22 0 22 0 22 0 22 0", SKY, 4)
_CALM_FACE: Final = pair(line("M7-5q7 6 14 0", INK, 2.5)) + line("M-10 15q10 8 20 0", INK, 2.5)

_FOOL: Final = (
    pair(shape("M0 50L52 58 40 72 50 92 24 84 16 104 0 90Z", GOLD)),
    disc(0, 34, 36, SKIN),
    put(0, 36, _CALM_FACE),
    shape("M-20 10Q-22-50 14-84Q6-44 22 10Z", GOLD),
    shape("M-36 14Q-36-22-64-14Q-52-72 0 6Z", RED),
    shape("M36 14Q36-22 64-14Q52-72 0 6Z", SKY),
    shape("M-39 6Q0-8 39 6V20Q0 6-39 20Z", PAPER),
    pair(disc(65, -6, 8, GOLD)),
    disc(17, -88, 8, PAPER),
)
_MAGICIAN: Final = (
    put(0, -80, _INFINITY),
    put(0, -8, shape("M-4-24H4L2 44H-2Z", GOLD), star(0, -28, 17, PAPER, 5, 0.45), turn=20),
    star(42, -32, 12, GOLD),
    star(-34, -28, 9, GOLD),
    put(-44, 33, _CUP, scale=0.55),
    disc(44, 38, 14, GOLD),
    star(44, 38, 10, BRONZE, 5),
    pair(box(42, 60, 9, 44, BRONZE)),
    shape("M-68 54H68V74L51 84 34 74 17 84 0 74-17 84-34 74-51 84-68 74Z", RED),
)
_HIGH_PRIESTESS: Final = (
    box(-68, -66, 18, 160, MIST),
    box(50, -66, 18, 160, PAPER),
    pair(shape("M44-82H74L68-64H50Z", GOLD), box(45, 92, 28, 10, GOLD)),
    shape("M-34-56A34 34 0 1 0 34-56A37 30 0 0 1-34-56Z", GOLD),
    disc(0, -62, 19, PAPER),
    pair(
        shape("M0 30Q18 16 42 22V72H0Z", RED),
        shape("M0 24Q16 10 37 15V64Q16 60 0 72Z", PAPER),
        line("M8 32q10-7 22-5M8 43q10-7 22-5M8 54q10-7 22-5", BRONZE, 2),
    ),
)
_WHEAT: Final = line("M0 50V-34", GOLD) + "".join(
    put(0, height, pair(put(6, 0, _DROP, turn=35))) for height in (-32, -18, -4, 10)
)
_EMPRESS: Final = (
    *(put(0, -20, star(0, -76, 10, PAPER, 6, 0.5), turn=turn) for turn in range(-54, 55, 18)),
    put(0, -42, _CROWN, scale=0.9),
    pair(put(57, 50, _WHEAT, turn=8)),
    put(0, 40, shape(_HEART, RED), scale=1.7),
    hoop(0, 28, 12, PAPER, 4),
    line("M0 40V64M-9 53H9", PAPER, 4),
)
_EMPEROR: Final = (
    shape("M-40-56Q-44-88 0-88T40-56Z", RED),
    line("M0-88V-108M-8-100H8", GOLD, 5),
    put(0, -58, _CROWN, scale=1.2),
    shape("M-56-20H56V40Q56 82 0 106Q-56 82-56 40Z", GOLD),
    # An eagle, as on the Emperor's shield in Marseille packs.
    pair(shape("M0 24L44-6 44 12 32 18 42 28 28 32 34 44 10 46 26 68 8 62 12 80 0 88Z", INK)),
    shape("M-8 30V6Q-8-8 4-6L17 2 7 6 8 30Z", INK),
)
_KEY: Final = line("M0 38V-62M0-56H18M0-44H13M0-33H18", GOLD, 7) + hoop(0, 52, 13, GOLD, 7)
_HIEROPHANT: Final = (
    pair(put(0, 46, _KEY, turn=48)),
    shape("M-30-14Q-36-70 0-86Q36-70 30-14Z", PAPER),
    box(-34, -22, 68, 11, GOLD),
    box(-33, -44, 66, 9, GOLD),
    box(-26, -66, 52, 8, GOLD),
    line("M0-88V-108M-8-100H8", GOLD, 5),
    disc(0, -17, 4, RED),
)
_LOVERS: Final = (
    put(0, -70, star(0, 0, 36, GOLD, 12, 0.6), disc(0, 0, 16, PAPER)),
    line("M-66 78L58-6M-66 78l-4-12M-66 78l12 2M-58 72l-4-12M-58 72l12 2", GOLD, 4),
    shape("M72-16L50-12 60 4Z", GOLD),
    put(-22, 24, shape(_HEART, RED), scale=1.6, turn=-14),
    put(22, 52, shape(_HEART, ROSE), scale=1.6, turn=14),
)
_CHARIOT: Final = (
    pair(line("M42-60V14", GOLD, 5)),
    shape("M-58-56Q-50-96 0-100Q50-96 58-56q-14 14-29 0-14 14-29 0-14 14-29 0-14 14-29 0Z", SKY),
    pair(star(26, -72, 7, PAPER)),
    star(0, -80, 9, PAPER),
    put(0, -14, _CROWN, scale=0.7),
    shape("M-52 10H52L44 72H-44Z", PAPER),
    pair(shape("M4 28H38Q30 44 4 42Z", GOLD)),
    disc(0, 34, 9, RED),
    pair(put(46, 78, disc(0, 0, 25, BRONZE), around(8, line("M0 0V24", GOLD)))),
    pair(hoop(46, 78, 25, GOLD, 6), disc(46, 78, 6, RED)),
)
_JUSTICE: Final = (
    put(0, 0, _SWORD, scale=2.4),
    line("M-48-42Q-24-58 0-48Q24-58 48-42", GOLD, 6),
    pair(line("M26 18L48-42 70 18", GOLD, 2), shape("M22 18H74Q70 38 48 38T22 18Z", GOLD)),
    disc(0, -48, 8, RED),
)
_HERMIT: Final = (
    line("M-58 104V-76Q-58-102-30-102T0-80", BRONZE, 7),
    put(8, 6, around(12, line("M0-50V-60", GOLD))),
    line("M0-80L8-66", GOLD),
    hoop(8, -58, 8, GOLD, 4),
    shape("M-18-26H34L40 40H-24Z", PAPER),
    shape("M8-52L42-24H-26Z", GOLD),
    box(-28, 38, 72, 11, GOLD),
    star(8, 8, 22, BRONZE, 6, 0.58),
    shape("M-44 104L-14 76 2 88 30 68 70 104Z", MIST),
)
_WHEEL_OF_FORTUNE: Final = (
    shape("M0 0L44 104H-44Z", BRONZE),
    put(0, -86, _CROWN, scale=0.6),
    disc(0, 4, 58, RED),
    put(0, 4, around(8, line("M0 0V-66", PAPER, 5), disc(0, -68, 6, PAPER))),
    hoop(0, 4, 54, GOLD, 13),
    hoop(0, 4, 30, GOLD),
    disc(0, 4, 14, GOLD),
    disc(0, 4, 5, INK),
)
_STRENGTH: Final = (
    put(0, -84, _INFINITY, scale=0.85),
    put(0, 26, around(14, shape("M-17-42Q-16-64 4-74Q6-58 19-42Z", BRONZE)), disc(0, 0, 50, RED)),
    pair(disc(31, -8, 11, GOLD)),
    shape("M-38 8Q-34-16 0-16T38 8Q40 40 20 62Q0 76-20 62Q-40 40-38 8Z", GOLD),
    disc(0, 59, 10, PAPER),
    pair(disc(11, 48, 13, PAPER), shape("M10 18Q18 8 28 12Q22 22 10 18Z", INK)),
    shape("M-11 33H11L0 46Z", INK),
    pair(line("M10 18L8 33", INK, 1.5)),
)
_HANGED_MAN: Final = (
    pair(line("M60-84V102", BRONZE, 8), put(60, 10, _LEAF, turn=-40), put(60, 70, _LEAF, turn=-40)),
    line("M-62-82H62", BRONZE, 9),
    line("M0-86V-64", PAPER),
    line("M6-4L32-32-14-42", RED, 11),
    line("M-5-4L0-62", RED, 11),
    star(0, 72, 32, GOLD, 14, 0.72),
    pair(line("M14 44L30 22 10 6", SKY, 9)),
    shape("M-14-8H14L18 50H-18Z", SKY),
    disc(0, 68, 15, SKIN),
)
_DEATH: Final = (
    line("M58-92L50 104", BRONZE, 7),
    shape("M60-92Q-30-112-70-40Q-20-80 60-70Z", MIST),
    put(
        -10,
        16,
        shape("M-24 34Q-46 22-44-6Q-42-46 0-46T44-6Q46 22 24 34V54Q0 64-24 54Z", PAPER),
        pair(disc(18, 2, 12, INK)),
        shape("M0 16L7 31H-7Z", INK),
        line("M-12 42V56M0 42V58M12 42V56", INK, 2),
    ),
)
_TEMPERANCE: Final = (
    line("M-16-50C44-44-6 0 30 40", SKY, 12),
    line("M-16-50C44-44-6 0 30 40", PAPER, 2),
    put(-36, -64, _CUP, turn=110, scale=1.05),
    put(30, 68, _CUP, scale=1.15),
    line("M-42 26L-18 68H-66Z", GOLD, 4),
    star(48, -66, 14, PAPER),
)
_DEVIL: Final = (
    pair(shape("M14-34Q62-50 46-102Q86-52 36-16Z", GOLD), shape("M34-16L72-24 38 12Z", RED)),
    shape("M-14 56H14L0 104Z", MIST),
    shape("M-40-20Q0-56 40-20Q42 30 16 66Q0 76-16 66Q-42 30-40-20Z", RED),
    pair(shape("M8 12L32-2Q28 20 8 12Z", GOLD), shape("M7 46L15 43 10 56Z", PAPER)),
    line("M-20 38Q0 54 20 38", INK),
    put(0, -74, star(0, 0, 17, PAPER, 5), turn=180),
)
_TOWER: Final = (
    shape("M-28-36H28L36 98H-36Z", PAPER),
    put(-16, -60, shape("M-36 12V-16H-22V-6H-8V-16H8V-6H22V-16H36V12Z", GOLD), turn=-24),
    shape("M-4-36Q0-52 12-58Q12-46 22-46Q28-50 28-58Q40-44 28-36Z", RED),
    shape("M70-106L36-74 48-70 16-38 68-74 56-79Z", GOLD),
    line("M6-36L-2-20 8-8 2 4", INK, 2),
    pair(box(9, 12, 10, 20, INK, 5)),
    shape("M-11 98V72a11 11 0 0 1 22 0V98Z", INK),
    shape("M-66 106L-46 88-24 98H24L44 86 66 106Z", MIST),
    pair(put(54, -14, _DROP), put(62, 24, _DROP), put(52, 56, _DROP)),
)
_STAR: Final = (
    put(0, -28, star(0, 0, 44, PAPER, 8, 0.5), turn=22.5),
    star(0, -28, 64, GOLD, 8, 0.32),
    pair(*(star(x, y, 12, PAPER, 8, 0.45) for x, y in ((54, -90), (60, 12), (36, 44)))),
    star(0, 58, 10, PAPER, 8, 0.45),
    put(0, 84, _WAVE),
    put(0, 100, _WAVE),
)
_MOON: Final = (
    shape("M16-98A56 56 0 1 0 46-12Q12-6-4-30L6-36-10-52Q-12-82 16-98Z", PAPER),
    line("M-38-54q7 6 14 0M-24-24q8 6 17 3", INK, 2.5),
    star(38, -60, 14, GOLD),
    pair(shape("M44 86V36H51V43H56V36H62V43H67V36H73V86Z", MIST), box(54, 54, 9, 14, INK, 4)),
    pair(put(20, 34, _DROP)),
    put(0, 56, _DROP),
    put(0, 98, _WAVE),
)
_SUN: Final = (
    put(0, -26, star(0, 0, 72, RED, 12, 0.55), turn=15),
    star(0, -26, 75, GOLD, 12, 0.5),
    disc(0, -26, 39, GOLD),
    put(0, -28, _CALM_FACE),
    *(
        line(f"M{x} 80V106", LEAF, 4) + star(x, 76, 18, GOLD, 12, 0.6) + disc(x, 76, 7, BRONZE)
        for x in (-48, 0, 48)
    ),
)
_JUDGEMENT: Final = (
    pair(shape("M6-74Q30-108 74-96Q68-82 54-80Q60-74 42-66Q40-56 6-60Z", PAPER)),
    box(4, -46, 44, 42, PAPER),
    line("M26-43V-7M7-25H45", RED, 6),
    shape("M-9-90H9L4-80V-10Q6 26 32 40H-32Q-6 26-4-10V-80Z", GOLD),
    box(-34, 37, 68, 8, BRONZE, 4),
    line("M0 54V64M-22 54L-27 63M22 54L27 63", GOLD),
    *(
        put(x, 84, line("M-16-8L0 10 16-8M0 10V20", SKIN, 6), disc(0, -6, 7, SKIN))
        for x in (-48, 0, 48)
    ),
)
_WORLD: Final = (
    around(18, put(0, -58, put(0, 0, _LEAF, turn=68), put(0, 0, _LEAF, turn=125), scale=0.9)),
    disc(0, 0, 38, SKY),
    line("M0-38V38M-38 0H38M0-38C-30-22-30 22 0 38C30 22 30-22 0-38", PAPER, 2),
    line("M-30-22Q0-12 30-22M-30 22Q0 12 30 22", PAPER, 2),
    around(2, shape("M-14-72L14-50V-72L-14-50Z", RED)),
    pair(star(54, -88, 15, GOLD), star(54, 88, 15, GOLD)),
)

EMBLEMS: Final[dict[Arcanum, tuple[str, tuple[str, ...]]]] = {
    Arcanum.FOOL: (PINE, _FOOL),
    Arcanum.MAGICIAN: (PLUM, _MAGICIAN),
    Arcanum.HIGH_PRIESTESS: (NIGHT, _HIGH_PRIESTESS),
    Arcanum.EMPRESS: (PINE, _EMPRESS),
    Arcanum.EMPEROR: (WINE, _EMPEROR),
    Arcanum.HIEROPHANT: (PLUM, _HIEROPHANT),
    Arcanum.LOVERS: (SLATE, _LOVERS),
    Arcanum.CHARIOT: (NIGHT, _CHARIOT),
    Arcanum.JUSTICE: (WINE, _JUSTICE),
    Arcanum.HERMIT: (NIGHT, _HERMIT),
    Arcanum.WHEEL_OF_FORTUNE: (SLATE, _WHEEL_OF_FORTUNE),
    Arcanum.STRENGTH: (PINE, _STRENGTH),
    Arcanum.HANGED_MAN: (NIGHT, _HANGED_MAN),
    Arcanum.DEATH: (INK, _DEATH),
    Arcanum.TEMPERANCE: (PLUM, _TEMPERANCE),
    Arcanum.DEVIL: (INK, _DEVIL),
    Arcanum.TOWER: (NIGHT, _TOWER),
    Arcanum.STAR: (NIGHT, _STAR),
    Arcanum.MOON: (NIGHT, _MOON),
    Arcanum.SUN: (SLATE, _SUN),
    Arcanum.JUDGEMENT: (SLATE, _JUDGEMENT),
    Arcanum.WORLD: (PLUM, _WORLD),
}
"""Each major's background colour, and its parts from back to front."""
