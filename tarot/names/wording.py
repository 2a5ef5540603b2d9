"""The words of a naming as plain data, and the ten built-in wordings."""

import string
from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.cards import Card, Rank, Suit
from tarot.errors import InvalidValueError, quote
from tarot.names.arcana import Arcanum

_LONGEST_WORDS: Final = 60
_SUITS: Final = tuple(Suit)
_ARCANA: Final = tuple(Arcanum)


def roman(number: int, *, additive: bool = False) -> str:
    """Write a number from 1 to 39; *additive* gives Marseille's IIII and VIIII."""
    tens, units = divmod(number, 10)
    last = "V" * (units // 5) + "I" * (units % 5)
    return "X" * tens + (last if additive else {4: "IV", 9: "IX"}.get(units, last))


@final
class Numerals(Term):
    """How the trumps' numbers are printed."""

    ARABIC = "arabic"
    ROMAN = "roman"
    """IV and IX, with 0 on the Fool."""
    ADDITIVE = "additive"
    """IIII and VIIII, with no number on the Fool, as in Marseille."""

    def write(self, number: int) -> str:
        """Return the numeral for a trump's *number*, the Fool's being 0."""
        if number == 0:
            return "0" if self is Numerals.ROMAN else ""
        if self is Numerals.ARABIC:
            return str(number)
        return roman(number, additive=self is Numerals.ADDITIVE)


@final
@attrs.frozen(kw_only=True)
class Wording:
    """What the cards are called. A :class:`Numbering` says which picture has which number."""

    language: str = "en"
    """The language's code, which chooses keywords and labels for a reading."""
    trumps: tuple[str, ...]
    """22 names, from the Fool on, in the order of :class:`Arcanum`: Justice before Strength."""
    by_number: bool = False
    """Whether :attr:`trumps` name numbers, as in the game ("8 of Trumps"), and not pictures."""
    suits: tuple[str, ...]
    """For spades (swords), hearts (cups), diamonds (pentacles) and clubs (wands)."""
    ranks: tuple[str, ...]
    """14 names, from the ace to the king."""
    pattern: str = "{rank} of {suit}"
    """How a suit card's name is built."""
    before_vowel: str | None = None
    """The pattern for a suit that starts with a vowel, if it differs."""
    numerals: Numerals = Numerals.ROMAN
    """How the trumps' numbers are printed."""
    suit_letters: tuple[str, ...] = ()
    """The abbreviation of each suit. Separate several for one suit with spaces."""
    court_letters: tuple[str, ...] = ()
    """The abbreviations of the jack, the knight, the queen and the king, in the same form."""
    trump_letters: str = "T"
    """The letters that may go with a trump's number, as T does in T8, separated by spaces."""
    reversal_words: tuple[str, ...] = ()
    """Further words for "reversed". A reading in this language writes the first."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        for name, words, size in (
            ("trumps", self.trumps, 22),
            ("suits", self.suits, 4),
            ("ranks", self.ranks, 14),
            ("suit_letters", self.suit_letters, 4),
            ("court_letters", self.court_letters, 4),
        ):
            if len(words) != size and (words or not name.endswith("_letters")):
                raise InvalidValueError(f"{name} needs {size} entries, not {len(words)}")
            for word in words:
                _check_words(f"each of {name}", word)
        for word in self.reversal_words:
            _check_words("each of reversal_words", word)
        _check_pattern("pattern", self.pattern)
        if self.before_vowel is not None:
            _check_pattern("before_vowel", self.before_vowel)

    def trump(self, number: int, arcanum: Arcanum) -> str:
        """Return the name of the trump with this number and picture."""
        return self.trumps[number if self.by_number else _ARCANA.index(arcanum)]

    def suit_card(self, suit: Suit, rank: Rank) -> str:
        """Return the name of a suit card."""
        Card.of(suit, rank)  # Checks both arguments.
        word = self.suits[_SUITS.index(suit)]
        elided = self.before_vowel if word[0].lower() in "aeiouyàâéèêëîïôù" else None
        return (elided or self.pattern).format(rank=self.ranks[rank.value - 1], suit=word)


def _check_words(what: str, words: str) -> None:
    if not words.strip() or len(words) > _LONGEST_WORDS:
        raise InvalidValueError(
            f"{what} must have from 1 to {_LONGEST_WORDS} characters, not {quote(words)}"
        )


def _check_pattern(what: str, pattern: str) -> None:
    _check_words(what, pattern)
    try:
        fields = [part[1:] for part in string.Formatter().parse(pattern) if part[1] is not None]
    except ValueError:
        fields = []
    # A pattern may come from a file, so it must not reach attributes or use format specifications.
    if len(fields) != 2 or set(fields) != {("rank", "", None), ("suit", "", None)}:
        raise InvalidValueError(
            f"{what} must have {{rank}} and {{suit}} once each, not {quote(pattern)}"
        )


def split(text: str) -> tuple[str, ...]:
    """Return the entries of a list that is written with commas."""
    return tuple(part.strip() for part in text.split(","))


_DIGITS: Final = tuple(str(number) for number in range(2, 11))
_ENGLISH_PIPS: Final = split("Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten")

ENGLISH: Final = Wording(
    trumps=("The Excuse", *(f"{number} of Trumps" for number in range(1, 22))),
    by_number=True,
    suits=split("Spades, Hearts, Diamonds, Clubs"),
    ranks=(*_ENGLISH_PIPS, "Jack", "Knight", "Queen", "King"),
    numerals=Numerals.ARABIC,
    suit_letters=split("S, H, D, C"),
    court_letters=split("J, N C Kn, Q, K"),
)

FRENCH: Final = Wording(
    language="fr",
    trumps=("Excuse", "Petit", *(f"{number} d'atout" for number in range(2, 22))),
    by_number=True,
    suits=split("pique, cœur, carreau, trèfle"),
    ranks=("As", *_DIGITS, "Valet", "Cavalier", "Dame", "Roi"),
    pattern="{rank} de {suit}",
    numerals=Numerals.ARABIC,
    suit_letters=split("P Pi, C Co, K D Ca, T Tr"),
    court_letters=split("V, C, D, R"),
    trump_letters="A T",
)

MARSEILLE: Final = Wording(
    language="fr",
    trumps=split(
        "Le Mat, Le Bateleur, La Papesse, L'Impératrice, L'Empereur, Le Pape, L'Amoureux, "
        "Le Chariot, La Justice, L'Hermite, La Roue de Fortune, La Force, Le Pendu, "
        "L'Arcane sans nom, Tempérance, Le Diable, La Maison Dieu, L'Étoile, La Lune, Le Soleil, "
        "Le Jugement, Le Monde"
    ),
    suits=split("Épée, Coupe, Deniers, Bâton"),
    ranks=split(
        "As, Deux, Trois, Quatre, Cinq, Six, Sept, Huit, Neuf, Dix, Valet, Cavalier, Reine, Roi"
    ),
    pattern="{rank} de {suit}",
    before_vowel="{rank} d'{suit}",
    numerals=Numerals.ADDITIVE,
    suit_letters=split("E, C, D, B"),
    court_letters=split("V, C, R, R"),
)

ITALIAN: Final = Wording(
    language="it",
    trumps=split(
        "Il Matto, Il Bagatto, La Papessa, L'Imperatrice, L'Imperatore, Il Papa, Gli Amanti, "
        "Il Carro, La Giustizia, L'Eremita, La Ruota della Fortuna, La Forza, L'Appeso, La Morte, "
        "La Temperanza, Il Diavolo, La Torre, La Stella, La Luna, Il Sole, Il Giudizio, Il Mondo"
    ),
    suits=split("Spade, Coppe, Denari, Bastoni"),
    ranks=split(
        "Asso, Due, Tre, Quattro, Cinque, Sei, Sette, Otto, Nove, Dieci, "
        "Fante, Cavaliere, Regina, Re"
    ),
    pattern="{rank} di {suit}",
    suit_letters=split("S, C, D, B"),
    court_letters=split("F, C, D R, R"),
)

SPANISH: Final = Wording(
    language="es",
    trumps=split(
        "El Loco, El Mago, La Sacerdotisa, La Emperatriz, El Emperador, El Hierofante, "
        "Los Enamorados, El Carro, La Justicia, El Ermitaño, La Rueda de la Fortuna, La Fuerza, "
        "El Colgado, La Muerte, La Templanza, El Diablo, La Torre, La Estrella, La Luna, El Sol, "
        "El Juicio, El Mundo"
    ),
    suits=split("Espadas, Copas, Oros, Bastos"),
    ranks=split(
        "As, Dos, Tres, Cuatro, Cinco, Seis, Siete, Ocho, Nueve, Diez, Sota, Caballero, Reina, Rey"
    ),
    pattern="{rank} de {suit}",
    suit_letters=split("E, C, O, B"),
    court_letters=split("S, C, R, R"),
)

GERMAN: Final = Wording(
    language="de",
    trumps=split(
        "Der Narr, Der Magier, Die Hohepriesterin, Die Herrscherin, Der Herrscher, "
        "Der Hierophant, Die Liebenden, Der Wagen, Die Gerechtigkeit, Der Eremit, "
        "Das Rad des Schicksals, Die Kraft, Der Gehängte, Der Tod, Die Mäßigkeit, Der Teufel, "
        "Der Turm, Der Stern, Der Mond, Die Sonne, Das Gericht, Die Welt"
    ),
    suits=split("Schwerter, Kelche, Münzen, Stäbe"),
    ranks=split(
        "Ass, Zwei, Drei, Vier, Fünf, Sechs, Sieben, Acht, Neun, Zehn, Bube, Ritter, Königin, König"
    ),
    pattern="{rank} der {suit}",
    suit_letters=split("S Sw, K, M, S St"),
    court_letters=split("B, R, K, K"),
)

PORTUGUESE: Final = Wording(
    language="pt",
    trumps=split(
        "O Louco, O Mago, A Sacerdotisa, A Imperatriz, O Imperador, O Hierofante, Os Enamorados, "
        "O Carro, A Justiça, O Eremita, A Roda da Fortuna, A Força, O Enforcado, A Morte, "
        "A Temperança, O Diabo, A Torre, A Estrela, A Lua, O Sol, O Julgamento, O Mundo"
    ),
    suits=split("Espadas, Copas, Ouros, Paus"),
    ranks=split(
        "Ás, Dois, Três, Quatro, Cinco, Seis, Sete, Oito, Nove, Dez, Pajem, Cavaleiro, Rainha, Rei"
    ),
    pattern="{rank} de {suit}",
    suit_letters=split("E, C, O, P"),
    court_letters=split("P V, C, R, R"),
)

RWS: Final = Wording(
    trumps=split(
        "The Fool, The Magician, The High Priestess, The Empress, The Emperor, The Hierophant, "
        "The Lovers, The Chariot, Justice, The Hermit, Wheel of Fortune, Strength, The Hanged Man, "
        "Death, Temperance, The Devil, The Tower, The Star, The Moon, The Sun, Judgement, The World"
    ),
    suits=split("Swords, Cups, Pentacles, Wands"),
    ranks=(*_ENGLISH_PIPS, "Page", "Knight", "Queen", "King"),
    suit_letters=split("S, C, P, W"),
    court_letters=split("P, N Kn, Q, K Ki"),
    trump_letters="M T",
)

PRINCESS: Final = attrs.evolve(
    RWS,
    trumps=tuple(f"The {name.removeprefix('The ')}" for name in RWS.trumps),
    ranks=(*_ENGLISH_PIPS, "Princess", "Knight", "Queen", "King"),
)

_THOTH_TRUMPS: Final = {
    "The Magician": "The Magus",
    "The High Priestess": "The Priestess",
    "Justice": "Adjustment",
    "Wheel of Fortune": "Fortune",
    "Strength": "Lust",
    "Temperance": "Art",
    "Judgement": "The Aeon",
    "The World": "The Universe",
}

# The courts are matched by rank, not by who rides a horse: Thoth's Knight is the king.
THOTH: Final = attrs.evolve(
    RWS,
    trumps=tuple(_THOTH_TRUMPS.get(name, name) for name in RWS.trumps),
    suits=split("Swords, Cups, Disks, Wands"),
    ranks=(*_ENGLISH_PIPS, "Princess", "Prince", "Queen", "Knight"),
    suit_letters=split("S, C, D, W"),
    court_letters=split("P Ps, P Pr, Q, K N Kn"),
)

# Where two wordings share a word, the earlier one wins: a Knight is the king only in Thoth.
ALL: Final = (
    ENGLISH,
    FRENCH,
    MARSEILLE,
    ITALIAN,
    RWS,
    PRINCESS,
    THOTH,
    SPANISH,
    GERMAN,
    PORTUGUESE,
)
