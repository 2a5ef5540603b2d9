"""Sides: who is against whom, and who can tell. Compiled."""

from typing import Final, TypeAlias, final

from mypy_extensions import i64

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.tricks.core.cards import has_any
from tarot.tricks.core.masks import NOBODY, Seats, all_but, alone, among, how_many, joined, team
from tarot.tricks.core.policy import Tricks
from tarot.tricks.core.public import SetupT, Sight
from tarot.tricks.core.round import NO_PLEDGES, Pledged
from tarot.tricks.core.sheet import Count, RulesT
from tarot.tricks.types import Side

# The seats that may be the taker's partner, with None if he may be alone.
Suspects: TypeAlias = tuple[int | None, ...]
Sides: TypeAlias = tuple[Side | None, ...]

ALONE: Final[Suspects] = (None,)

ATTACK: Final = Side.ATTACK
DEFENCE: Final = Side.DEFENCE


def seats_of(side: Side, taker: int, partner: int | None, players: i64) -> Seats:
    """Return the seats of a *side*."""
    attack = team(taker, partner)
    return attack if side is ATTACK else all_but(attack, players)


def side_of(seat: int | None, taker: int, partner: int | None) -> Side:
    """Return the side of *seat*."""
    return ATTACK if seat is not None and _attacks(seat, taker, partner) else DEFENCE


def _attacks(seat: int, taker: int, partner: int | None) -> bool:
    return seat == taker or (partner is not None and seat == partner)


def sides_of(players: int, taker: int, partner: int | None) -> tuple[Side, ...]:
    """Return the side of every seat."""
    return tuple([side_of(seat, taker, partner) for seat in range(players)])


def other_side(side: Side) -> Side:
    """Return the side that opposes *side*."""
    return DEFENCE if side is ATTACK else ATTACK


def side_with_all(cards: CardSet, attacks_pile: CardSet) -> Side | None:
    """Return the side that has taken all of *cards*, if one has. The defence has the rest."""
    if attacks_pile >= cards:
        return ATTACK
    return None if has_any(attacks_pile, cards) else DEFENCE


def side_with_every_trick(tricks: Tricks, attack: Seats) -> Side | None:
    """Return the side that has won all the finished *tricks*, if one has."""
    won = tricks.won(attack)
    return DEFENCE if won == 0 else ATTACK if won == tricks.number else None


def partner_of(taker: int, holder: int | None) -> int | None:
    """Return the partner, given the *holder* of the called card."""
    return None if holder == taker else holder


def known_partner(suspects: Suspects) -> int | None:
    """Return the partner, if there is one and the *suspects* leave no doubt."""
    return suspects[0] if len(suspects) == 1 else None


def known_sides(players: int, taker: int | None, suspects: Suspects) -> tuple[Side | None, ...]:
    """Return the side of each seat, where it is the same whichever suspect is the partner."""
    if taker is None or not suspects:
        return (None,) * players
    if len(suspects) == 1:
        return sides_of(players, taker, suspects[0])
    seats = range(players)
    return tuple([ATTACK if n == taker else None if n in suspects else DEFENCE for n in seats])


def doubles_that_count(speakers: tuple[int, ...], taker: int, partner: int | None) -> int:
    """Count the doubles of a pledge up to the first that is against one's own side.

    *speakers* are the seat that announced it, and those that doubled it.
    """
    for doubles in range(len(speakers) - 1):
        one, other = speakers[doubles], speakers[doubles + 1]
        if _attacks(one, taker, partner) == _attacks(other, taker, partner):
            return doubles
    return len(speakers) - 1


class TwoSides(Count[RulesT]):
    """The count of a deal in which a taker, perhaps with a partner, plays against the rest."""

    taker: int = 0
    partner: int | None = None
    pledges: list[Pledged] = NO_PLEDGES

    @property
    def attackers(self) -> Seats:
        """The taker and his partner."""
        return team(self.taker, self.partner)

    def side_of(self, seat: int | None) -> Side:
        """Return the side of *seat*."""
        return side_of(seat, self.taker, self.partner)

    def seats_of(self, side: Side, players: i64) -> Seats:
        """Return the seats of *side*."""
        return seats_of(side, self.taker, self.partner, players)

    def factor_of(self, pledge: Pledged | None) -> int:
        """Return what its doubles multiply *pledge* by. A double against a partner is void."""
        if pledge is None or not pledge.doubles:
            return 1
        speakers = (pledge.seat,) + pledge.doubled_by  # noqa: RUF005  Unpacking makes a list.
        return 1 << doubles_that_count(speakers, self.taker, self.partner)


@final
class Partnership:
    """Who may be the partner of the *taker*, as far as someone knows. It never changes.

    With *own_call*, the taker is alone only if he holds the called card, so he knows when he is.
    """

    __slots__ = ("_holders", "_order", "own_call", "taker")

    def __init__(self, taker: int, suspects: Suspects = ALONE, own_call: bool = False) -> None:
        self.taker: Final = taker
        self.own_call: Final = own_call
        self._order = suspects
        # The suspects as a set of seats. The taker's own seat means that he may be alone.
        self._holders: Seats = NOBODY
        for partner in suspects:
            self._holders = joined(self._holders, self._holder(partner))

    @property
    def suspects(self) -> Suspects:
        """The seats that may be the partner, with None if the taker may be alone."""
        return tuple([each for each in self._order if among(self._holder(each), self._holders)])

    def revealed(self, holder: int | None) -> "Partnership":
        """Return what is known once the called card is seen with *holder*, or out of play."""
        return Partnership(self.taker, (partner_of(self.taker, holder),), self.own_call)

    def cleared(self, seat: i64) -> "Partnership":
        """Return what is known once *seat* is seen to lack the called card."""
        return self._with(self._holders & ~alone(seat))

    def known_to(self, seat: int | None, *, holds: bool) -> "Partnership":
        """Return what *seat* knows, by whether it *holds* the called card."""
        if seat is None or how_many(self._holders) == 1:
            return self
        return self.revealed(seat) if holds else self._with(self._holders_for(seat, False))

    def seen_by(self, sight: Sight[SetupT], called: Card) -> "Partnership":
        """Return what one seat knows, from its hand and the cards played."""
        holder = sight.player_of(called)
        if holder is None:
            return self.known_to(sight.seat, holds=called in sight.hand)
        return self.revealed(holder)

    def lets_double(self, speakers: tuple[int, ...], *, holds: bool, surely: bool) -> bool:
        """Say whether *speakers* may be, or *surely* are, of alternate sides.

        It is judged by what the last speaker knows, who *holds* the called card or not.
        """
        return _fits(self._holders_for(speakers[-1], holds), self._opposed_with(speakers), surely)

    def after_double(self, speakers: tuple[int, ...], *, surely: bool) -> "Partnership":
        """Keep the suspects with whom the last of *speakers* would have been allowed to double."""
        return self._after(speakers[-1], self._opposed_with(speakers), surely)

    def lets_answer(self, pledge: Pledged, seat: i64, holds: bool) -> bool:
        """Say whether *seat*, for all that it knows, may be doubling an opponent on *pledge*."""
        opposed = self._opposed(joined(pledge.against_last, seat), pledge.with_last)
        return _fits(self._holders_for(seat, holds), opposed, False)

    def after_answer(self, pledge: Pledged, seat: i64) -> "Partnership":
        """Keep the suspects with whom :meth:`lets_answer` would have let *seat* double."""
        opposed = self._opposed(joined(pledge.against_last, seat), pledge.with_last)
        return self._after(seat, opposed, False)

    def _after(self, seat: i64, opposed: Seats, surely: bool) -> "Partnership":
        if how_many(self._holders) == 1:
            return self
        kept: Seats = NOBODY
        # Try both cases: the seat holds the called card, or lacks it. Lacking it tells a taker
        # nothing unless he could have called his own card.
        its_own: Seats = alone(seat) if self.own_call or seat != self.taker else i64(NOBODY)
        if _fits(its_own, opposed, surely):
            kept |= its_own
        if _fits(self._holders & ~its_own, opposed, surely):
            kept |= ~its_own
        return self._with(self._holders & kept)

    def _holder(self, partner: int | None) -> i64:
        return self.taker if partner is None else partner

    def _with(self, holders: Seats) -> "Partnership":
        known = Partnership(self.taker, (), self.own_call)
        known._order, known._holders = self._order, holders
        return known

    def _holders_for(self, seat: i64, holds: bool) -> Seats:
        """Return the suspects that are left for *seat*, by whether it *holds* the called card."""
        if how_many(self._holders) == 1:
            return self._holders
        if holds:
            return alone(seat)
        if seat == self.taker and not self.own_call:
            return self._holders
        return self._holders & ~alone(seat)

    def _opposed_with(self, speakers: tuple[int, ...]) -> Seats:
        """Return the partners that would put *speakers* on alternate sides."""
        ours: Seats = NOBODY
        theirs: Seats = NOBODY
        for seat in speakers:
            ours, theirs = joined(theirs, seat), ours
        return self._opposed(ours, theirs)

    def _opposed(self, ours: Seats, theirs: Seats) -> Seats:
        """Return the partners, suspected or not, that would put *ours* against *theirs*."""
        if ours & theirs:
            return NOBODY
        return _attacking_with(ours, theirs, self.taker) | _attacking_with(theirs, ours, self.taker)


def _attacking_with(attack: Seats, defence: Seats, taker: i64) -> Seats:
    """Return the partners that would put each seat of *attack* and *defence* on that side."""
    partners = attack & ~alone(taker)
    if among(taker, defence) or how_many(partners) > 1:
        return NOBODY
    return partners if partners else ~defence


def _fits(suspects: Seats, allowed: Seats, surely: bool) -> bool:
    """Say whether one of the *suspects* is *allowed*; if *surely*, whether all are."""
    return suspects & allowed != 0 and not (surely and suspects & ~allowed != 0)
