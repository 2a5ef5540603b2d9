"""What a scorekeeper writes down about a deal, and the checks that it could have happened."""

import contextlib
import functools
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_seat
from tarot.errors import InvalidValueError, quote
from tarot.games.french.options import Contract, Handful, Handfuls, MiserePayment, Options, Slams
from tarot.messages import Message, invalid
from tarot.tricks.types import Side

PACK_POINTS: Final = 91
TARGETS: Final = (56, 51, 41, 36)

SIDE_NAMES: Final = {Side.ATTACK: Message("the attack"), Side.DEFENCE: Message("the defence")}

_OUDLERS: Final = (
    Message("no oudler"),
    Message("one oudler"),
    Message("two oudlers"),
    Message("three oudlers"),
)


@attrs.frozen(kw_only=True)
class Terms:
    """Everything that affects a score, except the card points and the oudlers."""

    contract: Contract
    taker: int
    """The taker's seat."""
    partner: int | None = None
    """The seat that held the called card, with five players; ``None`` if the taker was alone."""
    petit_au_bout: Side | None = None
    """The side that won the last trick with the Petit in it, whoever played the Petit."""
    handfuls: tuple[Handful, ...] = ()
    """Every handful shown. It does not matter who showed it."""
    slam: Side | None = None
    """The side that won every trick."""
    slam_announced: bool = False
    miseres: tuple[int, ...] = ()
    """The seat of each misère declared: twice, for a seat that declared both."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.partner == self.taker:
            raise InvalidValueError("the taker cannot be his own partner: alone is partner=None")
        if self.slam is not None and self.petit_au_bout is self.slam.other:
            raise invalid(
                "{side} won no trick, so it cannot have petit au bout",
                side=SIDE_NAMES[self.slam.other],
            )
        self._check_count()

    def _check_count(self) -> None:
        """Raise if the count is impossible under any rules."""

    def side_of(self, seat: int) -> Side:
        """Return the side that *seat* played on."""
        return Side.ATTACK if seat in (self.taker, self.partner) else Side.DEFENCE


@final
@attrs.frozen(kw_only=True)
class Tally(Terms):
    """A deal as counted. Only *contract*, *taker*, *points* and *oudlers* are required."""

    points: float
    """The attack's card points, a multiple of 0.5."""
    oudlers: int
    """The attack's oudlers."""

    def _check_count(self) -> None:
        if not 0 <= self.oudlers <= 3:
            raise invalid("oudlers must be from 0 to 3, not {oudlers}", oudlers=quote(self.oudlers))
        if not 0 <= self.points <= PACK_POINTS or self.points * 2 % 1:
            raise invalid(
                "points must be a multiple of 0.5 from 0 to {most}, not {points}",
                most=PACK_POINTS,
                points=quote(self.points),
            )
        for side, points, oudlers in _shares(self):
            # An oudler counts 4.5, but an Excuse that is exchanged for a low card adds only 4.
            if points < 4.5 * oudlers - 0.5:
                raise invalid(
                    "{points:g} points cannot go with {oudlers}: {side} would have "
                    "{their_oudlers} in {their_points:g} points",
                    points=self.points,
                    oudlers=_OUDLERS[self.oudlers],
                    side=SIDE_NAMES[side],
                    their_oudlers=_OUDLERS[oudlers],
                    their_points=points,
                )
            if self.petit_au_bout is side and not oudlers:
                raise invalid(
                    "{side} has no oudler, so it cannot have petit au bout", side=SIDE_NAMES[side]
                )


@final
@attrs.frozen(kw_only=True)
class Outcome(Terms):
    """A deal known only by its margin, as many scoresheets give it."""

    made: bool
    """Whether the attack reached its target."""
    margin: int
    """By how many whole points it beat or missed the target, with no sign."""

    def _check_count(self) -> None:
        low, high = (0, PACK_POINTS - min(TARGETS)) if self.made else (1, max(TARGETS))
        if not low <= self.margin <= high:
            template = (
                "a contract is made by {low} to {high} points, not {margin}"
                if self.made
                else "a contract is failed by {low} to {high} points, not {margin}"
            )
            raise invalid(template, low=low, high=high, margin=quote(self.margin))
        if self.slam is not None and self.made != (self.slam is Side.ATTACK):
            raise invalid(
                "{side} won every trick, so it won the contract", side=SIDE_NAMES[self.slam]
            )


def check_terms(terms: Terms, rules: Options) -> None:
    """Raise if *terms* are impossible under *rules*."""
    rules.level(terms.contract)
    check_seat("the taker", terms.taker, rules.players)
    if terms.partner is not None:
        if not rules.has_call:
            raise invalid("with {players} players the taker has no partner", players=rules.players)
        check_seat("the partner", terms.partner, rules.players)
    if terms.slam_announced and rules.slams is Slams.NONE:
        raise invalid("these rules have no slam announcement: see the option 'slams'")
    if terms.handfuls:
        if rules.handfuls is Handfuls.NONE:
            raise invalid("these rules have no handfuls: see the option 'handfuls'")
        if (shown := sum(map(rules.handful_size, terms.handfuls))) > 22:
            raise invalid("these handfuls show {shown} cards, and there are only 22", shown=shown)
    for seat in terms.miseres:
        if rules.misere is MiserePayment.NONE:
            raise invalid("these rules have no misère: see the option 'misere'")
        check_seat("a misère's declarer", seat, rules.players)
        if terms.miseres.count(seat) > 2:
            raise InvalidValueError(f"seat {seat} cannot declare more than two misères")


def check_points(tally: Tally, rules: Options) -> None:
    """Raise if the cards at this table cannot add up to *tally*."""
    if rules.players == 4 and tally.points % 1:
        raise invalid(
            "with four players each side's points are whole, so {points:g} is a miscount",
            points=tally.points,
        )
    dog_owner = Side.DEFENCE if tally.contract is Contract.GARDE_CONTRE else Side.ATTACK
    for side, points, oudlers in _shares(tally):
        dog = rules.dog_size if side is dog_owner else 0
        cannot = functools.partial(_cannot_have, side, points, oudlers)
        # Every card is worth half a point, and an oudler four more.
        least = 0.5 * dog + 4 * oudlers
        if points < least:
            raise invalid(
                "{cannot}: in a {contract} it counts the {dog} cards set aside too, "
                "which makes {least:g} at least",
                cannot=cannot(),
                contract=tally.contract,
                dog=dog,
                least=least,
            )
        trickless = points <= _most_with_no_trick(oudlers, dog, tally.contract)
        if tally.slam is side.other:
            if not trickless:
                raise invalid("{cannot}, having won no trick", cannot=cannot())
        elif points < least + 0.5 * rules.players:
            if not trickless or tally.petit_au_bout is side or tally.slam is side:
                raise invalid(
                    "{cannot}: that is too few for a side that won a trick", cannot=cannot()
                )
            if rules.slams is Slams.SCORED:
                raise invalid(
                    "{cannot} unless it won no trick: that is a slam by {side}",
                    cannot=cannot(),
                    side=SIDE_NAMES[side.other],
                )


def _cannot_have(side: Side, points: float, oudlers: int) -> str:
    return Message(
        "{side} cannot have {points:g} points with {oudlers}",
        side=SIDE_NAMES[side],
        points=points,
        oudlers=_OUDLERS[oudlers],
    )


def check_margin(outcome: Outcome, rules: Options) -> None:
    """Raise unless some count at this table gives *outcome*."""
    terms = attrs.asdict(outcome, recurse=False, filter=attrs.filters.exclude("made", "margin"))
    for short in (0, 0.5) if outcome.margin else (0,):
        for oudlers in (2, 3, 1, 0):
            points = TARGETS[oudlers] + (outcome.margin - short) * (1 if outcome.made else -1)
            with contextlib.suppress(InvalidValueError):
                return check_points(Tally(**terms, points=points, oudlers=oudlers), rules)
    bonuses = (
        Message("with a slam by {side}", side=SIDE_NAMES[outcome.slam])
        if outcome.slam
        else Message("without a slam")
    )
    if outcome.petit_au_bout:
        bonuses = Message(
            "{slam} and petit au bout for {side}",
            slam=bonuses,
            side=SIDE_NAMES[outcome.petit_au_bout],
        )
    template = (
        "a {contract} cannot be made by {margin} {bonuses}"
        if outcome.made
        else "a {contract} cannot be failed by {margin} {bonuses}"
    )
    raise invalid(template, contract=outcome.contract, margin=outcome.margin, bonuses=bonuses)


def _most_with_no_trick(oudlers: int, dog: int, contract: Contract) -> float:
    """Return the most that *dog* cards set aside, and perhaps a kept Excuse, can be worth."""
    # A discard has no king or oudler; the best of the rest are queens, then knights.
    best = [3.5] * 4 + [2.5] * 2 if contract.takes_dog else [4.5] * 4 + [3.5] * 2
    most = -1.0
    for kept in (0, 1):
        aside = oudlers - kept
        if 0 <= aside <= (0 if contract.takes_dog else dog):
            most = max(most, 4 * kept + 4.5 * aside + sum(best[: dog - aside]))
    return most


def _shares(tally: Tally) -> tuple[tuple[Side, float, int], ...]:
    return (
        (Side.ATTACK, tally.points, tally.oudlers),
        (Side.DEFENCE, PACK_POINTS - tally.points, 3 - tally.oudlers),
    )
