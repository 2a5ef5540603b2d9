"""Every word that the parser understands: the wordings' own, and the aliases that people use."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Final, TypeAlias, TypeVar

from tarot.cards import Card, Rank, Suit
from tarot.names.arcana import Arcanum, Numbering
from tarot.names.wording import ALL, ENGLISH, FRENCH, Wording, roman, split

Words: TypeAlias = tuple[str, ...]
_T = TypeVar("_T")

_SUIT_SIGNS: Final = {Suit.SPADES: "♠♤", Suit.HEARTS: "♥♡", Suit.DIAMONDS: "♦♢", Suit.CLUBS: "♣♧"}

_PICTURE_ALIASES: Final = {
    Arcanum.FOOL: split("Le Fou, Le Fol, Il Folle, Il Pazzo, Der Tor"),
    Arcanum.MAGICIAN: split(
        "Il Mago, Mage, Le Magicien, Juggler, Bagat, Pagat, Il Bagattino, Il Bagatello, "
        "Der Gaukler, Der Zauberer, O Mágico"
    ),
    Arcanum.HIGH_PRIESTESS: split(
        "La Sacerdotessa, Popess, Papess, La Grande Prêtresse, La Papisa, A Papisa, "
        "La Suma Sacerdotisa, A Alta Sacerdotisa, Die Hohe Priesterin, Die Päpstin, "
        "Die Priesterin, La Prêtresse, La Gran Sacerdotisa, La Alta Sacerdotisa, Female Pope"
    ),
    # Marseille cards are printed with no apostrophe.
    Arcanum.EMPRESS: split("Limpératrice, Die Kaiserin"),
    Arcanum.EMPEROR: split("Lempereur, Der Kaiser"),
    Arcanum.HIEROPHANT: split(
        "The Pope, Le Hiérophante, Lo Ierofante, High Priest, El Sumo Sacerdote, "
        "O Papa, Der Hohepriester, Der Papst, Der Hohe Priester, Le Grand Prêtre, Il Gerofante"
    ),
    Arcanum.LOVERS: split(
        "L'Innamorato, Les Amoureux, The Lover, Gli Innamorati, Lamoureux, "
        "Los Amantes, Os Amantes, El Enamorado, Les Amants, Die Liebe, Os Namorados"
    ),
    Arcanum.HERMIT: split("L'Ermite, Lermite, Lhermite, Der Einsiedler, O Ermitão"),
    Arcanum.WHEEL_OF_FORTUNE: split(
        "La Ruota, La Roue de la Fortune, Wheel, La Roue, "
        "La Rueda, A Roda, Das Schicksalsrad, Das Glücksrad, Das Rad, La Fortuna"
    ),
    Arcanum.STRENGTH: split("Fortitude, La Fortezza, Die Stärke"),
    Arcanum.HANGED_MAN: split(
        "Hanging Man, L'Impiccato, El Ahorcado, O Pendurado, Der Erhängte, Hanged One"
    ),
    Arcanum.DEATH: split(
        "La Mort, L'Arcano senza nome, El Arcano sin nombre, O Arcano sem nome, Sans nom"
    ),
    Arcanum.CHARIOT: split("A Carruagem, Der Streitwagen, Der Triumphwagen, Le Char"),
    Arcanum.JUSTICE: split("Die Ausgleichung, Ajustement, El Ajuste"),
    Arcanum.TEMPERANCE: split("Die Mäßigung, Die Kunst"),
    Arcanum.TOWER: split(
        "La Tour, La Casa Dio, La Casa di Dio, La Casa de Dios, A Casa de Deus, House of God, "
        "Blasted Tower, Das Haus Gottes"
    ),
    Arcanum.STAR: split("Le Toille, Le Stelle, Les Étoiles, Létoile, Lestoile"),
    Arcanum.JUDGEMENT: split(
        "Judgment, L'Angelo, The Last Judgment, Last Judgement, Le Iugement, "
        "Le Jugement dernier, Il Giudizio universale, El Juicio Final, O Juízo, O Juízo Final, "
        "Das Jüngste Gericht, Das Äon"
    ),
    Arcanum.WORLD: split("Das Universum, L'Univers, El Universo"),
}

_SUIT_ALIASES: Final = {
    Suit.SPADES: split("Sword, Blades, Épées, piques, Spada, picche, Espada, Schwert"),
    Suit.HEARTS: split("Cup, Heart, Chalices, Coupes, cœurs, Coppa, cuori, Copa, Taças, Kelch"),
    Suit.DIAMONDS: split(
        "Pentacle, Diamond, Coins, Coin, Discs, Disk, Disc, Denier, carreaux, Ori, Danari, "
        "Denaro, Oro, Pentacoli, Pents, quadri, Pentáculos, Monedas, Moedas, Münze, Pentakel, "
        "Scheiben"
    ),
    Suit.CLUBS: split(
        "Wand, Club, Batons, Baston, Bastons, Bastone, Rods, Staves, Staffs, Sceptres, "
        "trèfles, fiori, Basto, Varas, Bastões, Stab"
    ),
}

_RANK_ALIASES: Final = {
    Rank.ACE: split("One, Un, Uno, Eins"),
    Rank.TWO: split("Deuce"),
    Rank.JACK: split("Knave, Paje, Valete, Princesa, Prinzessin"),
    Rank.KNIGHT: split("Chevalier, Cavallo, Caballo, Príncipe, Prinz"),
    Rank.QUEEN: split("Reyne, Donna, Dama"),
    Rank.KING: split("Roy"),
}

# A pack with a prince and no king, as Thoth is, has its horseman at the top.
_PRINCES: Final = split("Prince, Príncipe, Prinz")
_HORSEMEN: Final = split("Caballero, Cavaleiro, Ritter")
_KINGS: Final = split("King, Rey, Rei, König")

_TRUMP_WORDS: Final = split(
    "trump, trumps, atout, atouts, arcane, arcane majeur, arcano, arcano maggiore, arcanum, "
    "arcana, major, major arcana, key, lame, trionfo, trionfi, arcano mayor, arcano maior, Trumpf"
)
# From 11 to 21. The words for 1 to 10 are those of the ranks.
_NUMBER_WORDS: Final = (
    split(
        "eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, "
        "twenty, twenty-one"
    ),
    split(
        "onze, douze, treize, quatorze, quinze, seize, dix-sept, dix-huit, dix-neuf, vingt, "
        "vingt et un"
    ),
    split(
        "undici, dodici, tredici, quattordici, quindici, sedici, diciassette, diciotto, "
        "diciannove, venti, ventuno"
    ),
    split(
        "once, doce, trece, catorce, quince, dieciséis, diecisiete, dieciocho, diecinueve, "
        "veinte, veintiuno"
    ),
    split(
        "elf, zwölf, dreizehn, vierzehn, fünfzehn, sechzehn, siebzehn, achtzehn, neunzehn, "
        "zwanzig, einundzwanzig"
    ),
    split(
        "onze, doze, treze, catorze, quinze, dezesseis, dezessete, dezoito, dezenove, vinte, "
        "vinte e um"
    ),
)
_NUMBER_MARKS: Final = split("#, n°, no, n, number, numéro")
_REVERSAL_WORDS: Final = split(
    "reversed, reverse, reversal, rev, rx, inverted, upside down, à l'envers, à lenvers, "
    "renversé, renversée, renversés, renversées, inversé, inversée, inversés, inversées, "
    "retourné, retournée, retournés, retournées, al rovescio, a rovescio, al contrario, "
    "rovesciato, rovesciata, rovesciati, rovesciate, capovolto, capovolta, capovolti, capovolte, "
    "invertito, invertita, invertiti, invertite, invertido, invertida, invertidos, invertidas, "
    "al revés, umgekehrt, umgedreht, auf dem Kopf, de cabeça para baixo"
)
_UPRIGHT_WORDS: Final = split(
    "upright, à l'endroit, à lendroit, droit, droite, droits, droites, al dritto, al diritto, "
    "dritto, dritta, dritti, dritte, diritto, diritta, diritti, diritte, "
    "al derecho, derecho, derecha, aufrecht, em pé"
)

_SMALL_WORDS: Final = frozenset(
    ("the", "of", "le", "la", "les", "de", "du", "des", "il", "lo", "gli", "di", "del", "della")
).union(("el", "los", "las", "der", "die", "das"))
_SIGNS: Final = "".join(_SUIT_SIGNS.values())
_UMLAUTS: Final = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_COURTS: Final = tuple(Rank)[10:]


def fold(text: str) -> str:
    """Remove case, accents and the marks that chat apps add."""
    plain = unicodedata.normalize("NFKD", text.replace("\N{ACUTE ACCENT}", "'")).casefold()
    kept = "".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    # NFKD changes neither quotation marks nor œ.
    kept = re.sub("[«»\u201c-\u201f]", '"', kept)
    return re.sub("[\u2018\u2019\u02bc`]", "'", kept.replace("œ", "oe"))


def words(text: str) -> Words:
    """Cut *text* into words, numbers and signs, without articles or words for "of"."""
    # A bare "d" or "l" may be a letter of a code, so drop one only before an apostrophe.
    folded = re.sub(r"\b(?:d|l|dell)\s*'", " ", fold(text))
    found = re.findall(rf"[{_SIGNS}]|[0-9]+|[^\W\d_]+|[^\w\s.,:;!?()\[\]'\"\u2010-\u2015-]", folded)
    kept: list[str] = []
    for word, following in zip(found, [*found[1:], ""], strict=False):
        lost_apostrophe = word in ("d", "l") and len(following) > 3 and following[0] in "aeiouh"
        if word not in _SMALL_WORDS and not lost_apostrophe:
            kept.append(word.lstrip("0") or "0" if word.isdecimal() else word)
    return tuple(kept or found)


class Lexicon:
    """The tables that the parser reads. A naming's own words win over those of the others."""

    def __init__(self, own: Wording, numbering: Numbering) -> None:
        self.trumps: dict[Words, set[Card]] = {}
        self.suits: dict[Words, set[Suit]] = {}
        self.ranks: dict[Words, set[Rank]] = {}
        for arcanum, aliases in _PICTURE_ALIASES.items():
            _learn(self.trumps, ((alias, numbering.card(arcanum)) for alias in aliases))
        for suit, aliases in _SUIT_ALIASES.items():
            _learn(self.suits, ((alias, suit) for alias in (*aliases, *_SUIT_SIGNS[suit])))
        for rank, aliases in _RANK_ALIASES.items():
            _learn(self.ranks, ((alias, rank) for alias in aliases))
        _learn(self.ranks, ((str(rank.value), rank) for rank in tuple(Rank)[:10]))
        for wording in (*reversed(ALL), own):
            cards = [
                Card(number) if wording.by_number else numbering.card(arcanum)
                for number, arcanum in enumerate(Arcanum)
            ]
            _learn(self.trumps, zip(wording.trumps, cards, strict=True))
            _learn(self.suits, zip(wording.suits, Suit, strict=True))
            _learn(self.ranks, zip(wording.ranks, Rank, strict=True))

        if own.by_number:  # To Tarock players, the Mond is trump 21.
            self.trumps["mond",] |= {Card.TRUMP_21}

        # In Thoth the top court card is the Knight, so "King" could be the Knight or the Prince.
        self.has_no_king = self.ranks["knight",] == {Rank.KING}
        if self.has_no_king and "king" not in map(fold, own.ranks):
            del self.ranks["king",]
            _learn(self.ranks, ((word, Rank.KING) for word in _HORSEMEN))

        self.suit_letters = _letters(own.suit_letters, Suit)
        self.court_letters = _letters(own.court_letters, _COURTS)
        self.foreign_court_letters = _letters(ENGLISH.court_letters, _COURTS) | _letters(
            FRENCH.court_letters, _COURTS
        )
        self.trump_letters = set(fold(own.trump_letters).split())
        self.whole_names: dict[Words, set[Card]] = {}
        _learn(
            self.whole_names,
            ((own.suit_card(suit, rank), Card.of(suit, rank)) for suit in Suit for rank in Rank),
        )


def _learn(table: dict[Words, set[_T]], entries: Iterable[tuple[str, _T]]) -> None:
    """Add one wording's *entries*, in place of whatever the same words meant before."""
    meanings: defaultdict[Words, set[_T]] = defaultdict(set)
    for text, meaning in entries:
        for spelling in _spellings(text):
            meanings[words(spelling)].add(meaning)
    table.update(meanings)


def _spellings(name: str) -> set[str]:
    """Return *name* as it is, with ae for ä, and without a Portuguese article (A, O or Os)."""
    return {name, name.translate(_UMLAUTS), re.sub(r"^(?:A|O|Os) (?=\w{3})", "", name)}


@functools.lru_cache(maxsize=32)
def run_together(own: Wording) -> dict[str, Words]:
    """Map each name written without spaces, such as "pageofpentacles", to its words."""
    table = {}
    for wording in (*ALL, own):
        cards = (wording.suit_card(suit, rank) for suit in Suit for rank in Rank)
        for name in (*(() if wording.by_number else wording.trumps), *cards):
            parts = re.findall(r"\w+", fold(name))
            no_article = parts[parts[0] in _SMALL_WORDS :]
            for spelling in (parts, no_article, words(name)):
                table["".join(spelling)] = words(name)
    return table


def has_thoth_courts(names: Iterable[Words]) -> bool:
    """Say whether a pack's *names* have princes and no kings, so that its Knight is the king."""
    used = {word for name in names for word in name}
    kings = {"koenig", *map(fold, _KINGS)}
    return bool(used.intersection(map(fold, _PRINCES))) and not used & kings


def _letters(letters: tuple[str, ...], meanings: Iterable[_T]) -> dict[str, set[_T]]:
    table: defaultdict[str, set[_T]] = defaultdict(set)
    for choices, meaning in zip(letters, meanings, strict=False):
        for letter in fold(choices).split():
            table[letter].add(meaning)
    return dict(table)


@functools.lru_cache(maxsize=32)
def lexicon(wording: Wording, numbering: Numbering) -> Lexicon:
    """Return the tables for a naming, built at its first use."""
    return Lexicon(wording, numbering)


ROMAN: Final = {
    roman(number, additive=additive).lower(): number
    for number in range(1, 40)
    for additive in (False, True)
}
NUMBERS: Final = {
    words(word): number for language in _NUMBER_WORDS for number, word in enumerate(language, 11)
}
NUMBER_MARKS: Final = frozenset(map(words, _NUMBER_MARKS))
TRUMP_WORDS: Final = frozenset(map(words, _TRUMP_WORDS))
ORIENTATIONS: Final = {
    **dict.fromkeys(map(words, _UPRIGHT_WORDS), False),
    **dict.fromkeys(map(words, _REVERSAL_WORDS), True),
}
