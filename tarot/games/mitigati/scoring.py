"""The score of a deal of Mitigati from its tally. No state."""

from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_seat, check_type, require
from tarot._support.enums import Term
from tarot.cards import Card
from tarot.games.mitigati.moves import NEEDS, Declaration
from tarot.games.mitigati.options import PACK, PLAYERS, Holding, Options
from tarot.tricks.scoring import Item, Itemised, check_shares, count_with_excuse, paid_item, total

PACK_POINTS: Final = 78
TARGET: Final = PACK_POINTS // PLAYERS


@final
class Bagatto(Term):
    """A fate of the Bagatto that is paid for."""

    WON_LAST = "bagatto-ultimo"
    """It won the last trick."""
    LOST_LAST = "bagatto-lost-last"
    """It was beaten in the last trick."""
    LOST_EARLY = "bagatto-lost"
    """It was beaten in an earlier trick."""


_LOSSES: Final = {Bagatto.LOST_LAST: -30, Bagatto.LOST_EARLY: -5}


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count at the end of a deal."""

    points: tuple[int, ...]
    """Each seat's card points. They add up to 78."""
    declarations: tuple[Declaration, ...] = ()
    bagatto: Bagatto | None = None
    """``None`` if it won an earlier trick, or was discarded."""
    bagatto_holder: int | None = None
    """The seat that played it, where that is paid for."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_shares("points", self.points, PLAYERS, PACK_POINTS)
        together = (self.bagatto is None) == (self.bagatto_holder is None)
        require(together, "give both bagatto and bagatto_holder, or neither")
        if self.bagatto_holder is not None:
            check_seat("bagatto_holder", self.bagatto_holder, PLAYERS)
        for holding, (cards, _) in NEEDS.items():
            made = [each for each in self.declarations if each.holding is holding]
            require(len({each.seat for each in made}) == len(made), f"{holding} is declared twice")
            too_many = f"the pack has only {len(cards)} cards for {holding}"
            require(sum(each.count for each in made) <= len(cards), too_many)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero: each declaration, the game, and the Bagatto."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes: each three less 2. The Fool brings 4.

    >>> card_points([Card.TRUMP_21, Card.TRUMP_19, Card.THREE_OF_SPADES])
    1
    """
    return count_with_excuse(PACK, cards, PLAYERS)


def worth(declaration: Declaration, rules: Options) -> int:
    """Return what each opponent pays for a *declaration*.

    >>> worth(Declaration(seat=0, holding=Holding.ONORI, count=4), Options())
    15
    """
    check_type("declaration", declaration, Declaration)
    check_type("rules", rules, Options)
    if declaration.holding is Holding.ONORI:
        return 5 * (declaration.count - 1)
    return declaration.count if declaration.holding is Holding.TRIONFI else rules.mitigati_value


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> score(Tally(points=(30, 27, 21)), Options()).scores
    (10, 10, -20)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    items = [
        paid_item(each.holding, worth(each, rules), (each.seat,), PLAYERS)
        for each in tally.declarations
    ]
    winners = sum(points >= TARGET for points in tally.points)
    stakes = (PLAYERS - winners if points >= TARGET else -winners for points in tally.points)
    items.append(Item(name="game", scores=tuple([each * rules.stake for each in stakes])))
    if tally.bagatto is not None and tally.bagatto_holder is not None:
        value = _LOSSES.get(tally.bagatto, rules.bagatto_last)
        items.append(paid_item(tally.bagatto, value, (tally.bagatto_holder,), PLAYERS))
    return Score(items=tuple(items), scores=total(items, PLAYERS))
