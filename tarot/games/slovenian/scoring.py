"""A tally of Slovenian Tarok with its checks, its score, and what carries over. No state."""

import functools
import itertools
from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_seat, check_type
from tarot.cards import Card
from tarot.errors import InvalidValueError, quote
from tarot.games.slovenian import options
from tarot.games.slovenian.core.scoring import Count
from tarot.games.slovenian.options import PACK_POINTS, Bonus, Carry, Contract, Options, Pledge
from tarot.messages import Message, invalid, joined
from tarot.tricks.core.cards import whole_points
from tarot.tricks.core.partners import side_of
from tarot.tricks.scoring import Itemised, count_of, ensure
from tarot.tricks.types import Side

UNUSED_RADELC: Final = -100
# In thirds of a point. A king is worth as much as one of the trula.
_BLANK: Final = 1
_QUEEN: Final = 10
_KING: Final = 13


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted. The contract decides which of *points*, *made* and *klop* it needs."""

    contract: Contract
    taker: int | None = None
    """The taker's seat; ``None`` in klop."""
    partner: int | None = None
    """The seat that held the called king; ``None`` if the taker was alone."""
    points: int | None = None
    """The attack's card points, in a contract that is won with 36."""
    made: bool | None = None
    """Whether the taker won a berač or a valat, of either kind."""
    klop: tuple[int, ...] = ()
    """Each seat's card points in klop."""
    trula: Side | None = None
    """The side that took the Škis, the Mond and the Pagat."""
    kralji: Side | None = None
    """The side that took the four kings."""
    kralj_ultimo: Side | None = None
    """The side that won the last trick, if the called king was in it."""
    pagat_ultimo: Side | None = None
    """If the Pagat was in the last trick: its side if it won the trick, or else the other side."""
    valat: Side | None = None
    """The side that won every trick, where that is a bonus and not the contract."""
    pledges: tuple[Pledge, ...] = ()
    """The announcements with their doubles. The game may be left out unless it was doubled."""
    mond_lost: int | None = None
    """The seat that played the Mond to a trick with the Škis, or left it in the talon."""
    radelci: tuple[int, ...] = ()
    """How many radelci each seat had before the deal. It may be left empty if there were none."""
    skis_lost: int | None = None
    """With ``skis_penalty``, the seat whose Škis the Pagat took, or that left it in the talon."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        contract = self.contract
        if contract is Contract.KLOP:
            needed = {"klop"}
        else:
            needed = {"taker", "points" if contract in options.FOR_POINTS else "made"}
        given = {"taker": self.taker, "points": self.points, "made": self.made, "klop": self.klop}
        for name, value in given.items():
            if (value not in (None, ())) != (name in needed):
                template = (
                    "a tally of {contract} needs '{name}'"
                    if name in needed
                    else "a tally of {contract} has no '{name}'"
                )
                raise invalid(template, contract=contract, name=name)
        if self.partner is not None and self.partner == self.taker:
            raise invalid("the taker cannot be his own partner: alone is partner=None")
        for card, seat in (("Mond", self.mond_lost), ("Škis", self.skis_lost)):
            if seat is not None and contract not in options.FOR_POINTS:
                raise invalid(
                    "losing the {card} costs nothing in {contract}", card=card, contract=contract
                )
        both = self.skis_lost is not None and self.skis_lost == self.mond_lost
        if both and not (self.skis_lost == self.taker and contract.exchange):
            raise invalid(
                "one seat loses both the Mond and the Škis only as a taker who leaves them in the "
                "talon"
            )

    @property
    def feats(self) -> dict[Bonus, Side]:
        """The side that each bonus went to, announced or not."""
        sides = {
            Bonus.TRULA: self.trula,
            Bonus.KRALJI: self.kralji,
            Bonus.KRALJ_ULTIMO: self.kralj_ultimo,
            Bonus.PAGAT_ULTIMO: self.pagat_ultimo,
            Bonus.VALAT: self.valat,
        }
        return {bonus: side for bonus, side in sides.items() if side is not None}

    def side_of(self, seat: int) -> Side | None:
        """Return the side that *seat* played on; ``None`` in klop."""
        if self.taker is None:
            return None
        return side_of(seat, self.taker, self.partner)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. It does not sum to zero: the defence writes nothing but its penalties.

    Its items are the contract, ``razlika`` (the difference), each bonus, ``radelc``, ``mond`` and
    ``škis``.
    """

    _WORDS = options.GAME_WORDS

    made: bool | None
    """Whether the taker won the game, or the valat that replaced it; ``None`` in klop."""
    radelci: tuple[int, ...]
    """How many radelci each seat has after the deal."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes: 2 off each three, and 1 off any cards left over. The pack has 70.

    >>> card_points([Card.KING_OF_HEARTS, Card.TRUMP_21, Card.TRUMP_2, Card.JACK_OF_CLUBS])
    10
    """
    return whole_points(options.PACK.count(cards, 3))


def score(tally: Tally, rules: Options) -> Score:
    """Score a deal from its count.

    >>> from tarot.games.slovenian import Rules
    >>> score(Tally(contract=Contract.DVA, taker=0, partner=2, points=43), Rules()).scores
    (30, 0, 30, 0)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    check_tally(tally, rules)
    return score_of(count_of(tally, Count()), rules)


def score_of(count: Count, rules: Options) -> Score:
    """Return the itemised score of the engine's *count*, with no checks."""
    made = None if count.taker is None else count.winners() is Side.ATTACK
    return Score._of(count, rules, made=made, radelci=count.radelci_after(rules))


@functools.cache
def clean_sheet(players: int) -> Carry:
    """Return the carry of a first deal."""
    return Carry(radelci=(0,) * players, totals=(0,) * players)


def carry_after(carry: Carry, score: Score | None, rules: Options) -> Carry:
    """Return the carry once a deal has this *score*, or none because a hand had no trump."""
    if score is None:
        return attrs.evolve(carry, compulsory_klop=rules.compulsory_klop)
    totals = tuple(map(sum, zip(carry.totals, score.scores, strict=True)))
    # The total must have changed to 0: everyone starts at 0, and a defender may long stay there.
    zeroed = any(old and not new for old, new in zip(carry.totals, totals, strict=True))
    return Carry(
        radelci=score.radelci, totals=totals, compulsory_klop=zeroed and rules.compulsory_klop
    )


def check_under(carry: Carry, rules: Options) -> None:
    """Raise if *carry* has radelci or a compulsory klop, and *rules* do not."""
    check_radelci(carry.radelci, rules)
    if carry.compulsory_klop and not rules.compulsory_klop:
        raise InvalidValueError("these rules force no klop: see the option 'compulsory_klop'")


def check_tally(tally: Tally, rules: Options) -> None:
    """Raise if *tally* is impossible under *rules*."""
    contract, players = tally.contract, rules.players
    if contract not in rules.contracts:
        raise invalid("three players have no {contract}", contract=contract)
    seats = tally.taker, tally.partner, tally.mond_lost, tally.skis_lost
    for name, seat in zip(("taker", "partner", "mond_lost", "skis_lost"), seats, strict=True):
        if seat is not None:
            check_seat(name, seat, players)
    if tally.skis_lost is not None and not rules.skis_penalty:
        raise invalid("losing the Škis costs nothing here: see the option 'skis_penalty'")
    if tally.partner is not None and not options.calls_king(contract, players):
        raise invalid(
            "there is no partner in {contract} with {players} players",
            contract=contract,
            players=players,
        )
    named = [pledge.bonus for pledge in tally.pledges]
    for bonus in (*tally.feats, *named):
        if bonus is not Bonus.IGRA and bonus not in options.bonuses(contract, players):
            raise invalid(
                "there is no {bonus} in {contract} with {players} players",
                bonus=bonus,
                contract=contract,
                players=players,
            )
        if named.count(bonus) > 1:
            raise invalid("{bonus} is among the pledges twice", bonus=bonus)
    for pledge in tally.pledges:
        _check_pledge(pledge, tally, rules)
    if tally.radelci:
        check_radelci(tally.radelci, rules)
    if tally.klop:
        _check_klop(tally.klop, players)
    if tally.valat is not None:
        _check_valat(tally, tally.valat, players)
    if tally.points is not None:
        least, most = _range_of_points(tally, rules)
        if not least <= tally.points <= most:
            feats = [
                Message("{bonus} for the {side}", bonus=b, side=s) for b, s in tally.feats.items()
            ]
            bonuses = joined(", ", feats) if feats else Message("no bonus")
            raise invalid(
                "in {contract} with {bonuses}, the attack has from {least} to {most} points, "
                "not {value}",
                contract=contract,
                bonuses=bonuses,
                least=least,
                most=most,
                value=quote(tally.points),
            )


def check_radelci(radelci: tuple[int, ...], rules: Options) -> None:
    """Raise if these counts of *radelci* are impossible under *rules*."""
    if len(radelci) != rules.players or min(radelci) < 0:
        raise invalid(
            "radelci must be {players} counts, none of them below 0", players=rules.players
        )
    if any(radelci) and not rules.radelci:
        raise invalid("these rules have no radelci: see the option 'radelci'")


def _check_pledge(pledge: Pledge, tally: Tally, rules: Options) -> None:
    ensure(rules.announcements, "these rules have no pledges: see the option 'announcements'")
    if tally.taker is None:
        raise invalid("nothing is announced or doubled in klop")
    speakers = (pledge.seat, *pledge.doubled_by)
    for seat in speakers:
        check_seat(f"each speaker on {pledge.bonus}", seat, rules.players)
    holder = tally.taker if tally.partner is None else tally.partner
    owner = {Bonus.IGRA: tally.taker, Bonus.KRALJ_ULTIMO: holder}.get(pledge.bonus, pledge.seat)
    if pledge.seat != owner:
        raise invalid("only seat {seat} can have pledged {bonus}", seat=owner, bonus=pledge.bonus)
    if len(pledge.doubled_by) > len(options.Kontra):
        raise invalid("{bonus} cannot be doubled more than four times", bonus=pledge.bonus)
    for before, seat in itertools.pairwise(speakers):
        if tally.side_of(before) is tally.side_of(seat):
            raise invalid(
                "seat {seat} cannot double its own side on {bonus}", seat=seat, bonus=pledge.bonus
            )


def _check_klop(points: tuple[int, ...], players: int) -> None:
    if len(points) != players or min(points) < 0:
        raise invalid("klop must be {players} counts, none of them below 0", players=players)
    # Each pile is rounded by 1/3 at most, so the sum is off by 1 only with three piles or more.
    slack = (players - points.count(0)) // 3
    if abs(sum(points) - PACK_POINTS) > slack:
        template = (
            "the points add up to {total}, not {whole} or within one of it"
            if slack
            else "the points add up to {total}, not {whole}"
        )
        raise invalid(template, total=quote(sum(points)), whole=PACK_POINTS)


def _check_valat(tally: Tally, winners: Side, players: int) -> None:
    seats = [tally.side_of(seat) for seat in range(players)]
    for bonus, side in tally.feats.items():
        # A player can beat his partner's Pagat, and that gives the bonus to the other side.
        if side is not winners and not (bonus is Bonus.PAGAT_ULTIMO and seats.count(winners) > 1):
            raise invalid(
                "the {side} won no trick, so it cannot have {bonus}", side=side, bonus=bonus
            )


def _range_of_points(tally: Tally, rules: Options) -> tuple[int, int]:
    """Return bounds on the attack's points, from the cards that it must and cannot have."""
    discard, pack = tally.contract.exchange, 3 * PACK_POINTS
    players, left = rules.players, options.TALON_SIZE - discard

    def in_tricks(side: Side, more: int = 0) -> int:
        fives = 3 * (tally.trula is side) + 4 * (tally.kralji is side)
        # Solo brez has no valat, so its tally does not tell whether a side won a trick.
        trick = players if discard and tally.valat is not side.other else 0
        return fives * _KING + max(trick + more - fives, 0) * _BLANK

    may_win_talon = options.calls_king(tally.contract, players) and tally.partner is None
    least = discard * _BLANK + in_tricks(Side.ATTACK)
    rest = 0 if may_win_talon else left
    if rules.talon_bonuses:
        most = pack - in_tricks(Side.DEFENCE, rest)
    else:
        most = pack - in_tricks(Side.DEFENCE) - rest * _BLANK
    if tally.valat is Side.ATTACK:
        least = pack - left * _KING
    if tally.valat is Side.DEFENCE:
        most = discard * _QUEEN
    return whole_points(least), whole_points(most)
