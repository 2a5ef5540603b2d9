"""Making a reading: from a shuffled pack, or from cards that were laid on a real table."""

import datetime
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

from tarot import chance
from tarot._support.checks import as_tuple
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, wrong_type
from tarot.names import Naming, Numbering
from tarot.spreads import pack
from tarot.spreads.language import Language, choose_words
from tarot.spreads.meanings import Keywords, Meanings
from tarot.spreads.reading import Reading
from tarot.spreads.spread import Kind, Position, Spread, daily, find_spread, number_of
from tarot.spreads.table import check_card_count, position_name
from tarot.spreads.text import check_argument, find_date

if TYPE_CHECKING:
    from random import Random

_KeyT = TypeVar("_KeyT", bound=Position | int | str)


def draw(
    spread: Spread | str | int,
    *,
    seed: chance.Seed | None = None,
    rng: "Random | None" = None,
    reversals: bool | float = False,
    majors_only: bool = False,
    optional: bool = False,
    significator: Card | str | None = None,
    naming: Naming | str | None = None,
    language: Language | str | None = None,
    question: str = "",
    keywords: Keywords | None = None,
    sum_numbering: Numbering = Numbering.MARSEILLE,
    numbering: Numbering | None = None,
    exclude: Iterable[Card | str] = (),
    meanings: Meanings | None = None,
    date: datetime.date | str | None = None,
    notes: str = "",
) -> Reading:
    """Shuffle the pack and lay a spread, or a number of cards in rows.

    :param seed: Gives the same pictures in every release and naming. By default, a random one.
    :param rng: A generator to use in place of a seed. It repeats only within a release.
    :param reversals: Each card's chance of being reversed, from 0 to 1; true is 0.5.
    :param majors_only: Use the 22 majors alone.
    :param optional: Fill the optional positions too. Like *reversals*, it changes no other card.
    :param significator: A card that leaves the pack before the shuffle, and lies apart.
    :param naming: A naming or its key. By default, that of the *language*, numbered as RWS.
    :param language: ``en``, ``fr``, ``it``, ``es``, ``de``, ``pt`` or a :class:`Language`; by
        default, the naming's. Another code works only if your spread or naming has words in it.
    :param numbering: Where Strength and Justice are; by default, as in the naming.
    :param exclude: Cards to leave out of the pack.

    The other arguments are kept as the attributes of the :class:`Reading`.

    >>> len(draw("celtic-cross", seed="any text", significator="queen of cups")), len(draw(4))
    (10, 4)
    """
    words = choose_words(find_spread(spread), naming, numbering, language, keywords, meanings)
    spread, naming = words.spread, words.naming
    check_argument("majors_only", majors_only, bool)
    check_argument("optional", optional, bool)
    seed, share = pack.settle_seed(seed, rng), pack.find_share(reversals)
    chosen = pack.find_significator(significator, naming)
    excluded = pack.find_excluded(exclude, naming)

    count = sum(optional or not position.optional for position in spread.drawn)
    majors, gone = majors_only or spread.majors_only, (chosen, *excluded)
    cards = pack.shuffled(seed, "reading", count, naming.numbering, majors, gone)
    if len(cards) < count:
        raise InvalidValueError(f"{len(cards)} cards cannot fill {count} positions")
    return Reading(
        **words._asdict(),
        cards=cards,
        reversals=pack.draw_reversals(seed, "reversals", count, share),
        chosen=chosen,
        question=question,
        sum_numbering=sum_numbering,
        date=date,
        notes=notes,
        excluded=excluded,
        majors_only=majors_only and not spread.majors_only,
        reversal_share=share,
    )


def card_of_the_day(
    user: chance.Seed,
    date: datetime.date | str | None = None,
    *,
    spread: Spread | str | int | None = None,
    reversals: bool | float = False,
    majors_only: bool = False,
    naming: Naming | str | None = None,
    language: Language | str | None = None,
    keywords: Keywords | None = None,
    numbering: Numbering | None = None,
    exclude: Iterable[Card | str] = (),
    meanings: Meanings | None = None,
    notes: str = "",
) -> Reading:
    """Return one card, or a whole *spread*, the same whenever this *user* asks on this *date*.

    *user* is a name or an id. *date* is a date, or text such as ``"2027-03-21"``; by default, today
    on this machine. A ``datetime`` stands for its date in its own time zone. The other arguments
    are those of :func:`draw`.
    """
    if isinstance(user, bool) or not isinstance(user, int | str):
        raise wrong_type("user", "an integer or text", user)
    if isinstance(user, str):  # Systems differ in how they store the accents of a name.
        user = unicodedata.normalize("NFC", user)
    day = find_date(date) or datetime.date.today()
    return draw(
        daily() if spread is None else spread,
        seed=chance.derive("card-of-the-day", day.isoformat(), user),
        reversals=reversals,
        majors_only=majors_only,
        naming=naming,
        language=language,
        keywords=keywords,
        numbering=numbering,
        exclude=exclude,
        meanings=meanings,
        date=day,
        notes=notes,
    )


def enter(
    spread: Spread | str | int,
    cards: Iterable[str | Card | tuple[Card, bool]]
    | Mapping[_KeyT, str | Card | tuple[Card, bool]],
    *,
    significator: Card | str | None = None,
    naming: Naming | str | None = None,
    language: Language | str | None = None,
    question: str = "",
    keywords: Keywords | None = None,
    sum_numbering: Numbering = Numbering.MARSEILLE,
    numbering: Numbering | None = None,
    meanings: Meanings | None = None,
    date: datetime.date | str | None = None,
    notes: str = "",
) -> Reading:
    """Make a reading of *cards* that were laid by hand.

    Each card is a typed name, which may be marked as reversed; a :class:`~tarot.Card`; or a pair of
    a card and whether it is reversed. Give a list in dealing order, or a mapping from positions.
    A key is a :class:`Position`, its number, or its label in any language (the words before a
    colon are enough). The other arguments are those of :func:`draw`.

    >>> enter("three-card", ["Le Bateleur", "tower reversed", "3 of swords"])
    <Reading 'three-card': T1 T16(r) S3>
    """
    words = choose_words(find_spread(spread), naming, numbering, language, keywords, meanings)
    spread, naming = words.spread, words.naming
    entries = _in_order(spread, cards) if isinstance(cards, Mapping) else as_tuple(cards)
    # A CardSet has an order, but not the one in which its cards were laid.
    if not isinstance(entries, tuple) or isinstance(cards, CardSet):
        raise wrong_type("cards", "a list, or a mapping from positions", cards)
    check_card_count(spread, len(entries))
    laid = []
    for index, typed in enumerate(entries):
        with pack.about(position_name(spread, index)):
            laid.append(pack.read_card(typed, naming))
    return Reading(
        **words._asdict(),
        cards=tuple(card for card, _ in laid),
        reversals=tuple(upside_down for _, upside_down in laid),
        chosen=pack.find_significator(significator, naming),
        question=question,
        sum_numbering=sum_numbering,
        date=date,
        notes=notes,
    )


def _in_order(spread: Spread, cards: Mapping[_KeyT, object]) -> tuple[object, ...]:
    by_index: dict[int, object] = {}
    for key, typed in cards.items():
        number = number_of(spread, key)
        if spread.dealt[number - 1].kind is Kind.COMPUTED:
            raise InvalidValueError(f"position {number} is computed, and its card is not entered")
        index = sum(position.kind is Kind.DRAWN for position in spread.dealt[: number - 1])
        if index in by_index:
            raise InvalidValueError(f"two cards are given for {position_name(spread, index)}")
        by_index[index] = typed
    for index in range(len(by_index)):
        if index not in by_index:
            raise InvalidValueError(f"nothing is at {position_name(spread, index)}")
    return tuple(by_index[index] for index in range(len(by_index)))
