"""The score of a deal of Slovenian Tarok, from what a scorekeeper writes down. No state."""

from collections.abc import Iterable, Iterator
from typing import Final, final

import attrs

from tarot.cards import Card
from tarot.errors import wrong_type
from tarot.games.slovenian.announcements import in_force
from tarot.games.slovenian.cards import HALF, PACK, whole_points
from tarot.games.slovenian.contracts import SILENT_WORTH, Bonus, Contract, Pledge
from tarot.games.slovenian.options import Options, Rounding, check_rules
from tarot.games.slovenian.tally import Tally, check_tally
from tarot.tricks.scoring import Item, Itemised, total
from tarot.tricks.types import Side

_MOND_PENALTY: Final = {3: 21, 4: 20}
# If one of these goes to the other side, that is the same failure, and not a feat of theirs.
_SCORED_ONCE: Final = (Bonus.KRALJ_ULTIMO, Bonus.PAGAT_ULTIMO, Bonus.VALAT)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. It does not sum to zero: the defence writes nothing but a lost Mond.

    Its items are the contract, ``razlika`` (the difference), each bonus, ``radelc`` and ``mond``.
    """

    made: bool | None
    """Whether the taker won the game, or the valat that replaced it; ``None`` in klop."""
    radelci: tuple[int, ...]
    """How many radelci each seat has after the deal."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes: each three less 2, and one or two odd cards less 1. The pack is 70.

    >>> card_points([Card.KING_OF_HEARTS, Card.TRUMP_21, Card.TRUMP_2, Card.JACK_OF_CLUBS])
    10
    """
    return whole_points(PACK.count(cards, 3))


def score(tally: Tally, rules: Options) -> Score:
    """Score a deal from its count.

    >>> from tarot.games.slovenian import Rules
    >>> score(Tally(contract=Contract.DVA, taker=0, partner=2, points=43), Rules()).scores
    (30, 0, 30, 0)
    """
    if not isinstance(tally, Tally):
        raise wrong_type("tally", "a slovenian.Tally", tally)
    check_rules(rules)
    check_tally(tally, rules)
    return work_out(tally, rules)


def work_out(tally: Tally, rules: Options) -> Score:
    """Apply the formula, without asking whether such a deal can be."""
    seats, taker = range(rules.players), tally.taker
    radelci = tally.radelci or (0,) * rules.players
    valat = tally.valat is not None or Bonus.VALAT in in_force(tally.pledges)
    if taker is None:
        items, made = [_klop(tally.klop, rules)], None
        winners = [seat for seat in seats if rules.radelci_in_klop and not tally.klop[seat]]
        doubled = [rules.radelci_in_klop and count > 0 for count in radelci]
    else:
        items = [*(() if valat else _game(tally, rules)), *_bonuses(tally, rules, valat)]
        made = items[0].scores[taker] > 0
        winners = [taker] if made else []
        doubled = [radelci[taker] > 0] * rules.players

    if any(again := [gain * doubled[n] for n, gain in enumerate(total(items, rules.players))]):
        items.append(Item(name="radelc", scores=tuple(again)))
    if tally.mond_lost is not None:
        cost = _MOND_PENALTY[rules.players] if rules.mond_penalty is None else rules.mond_penalty
        items.append(Item(name="mond", scores=tuple(-cost * (n == tally.mond_lost) for n in seats)))

    # It comes to klop, berač and higher, and any valat.
    new = rules.radelci and (valat or not tally.contract.exchange)
    return Score(
        items=tuple(items),
        scores=total(items, rules.players),
        made=made,
        radelci=tuple(max(radelci[seat] - (seat in winners), 0) + new for seat in seats),
    )


def _klop(points: tuple[int, ...], rules: Options) -> Item:
    if min(points) == 0 or max(points) > HALF:
        scores = [Contract.KLOP.worth * ((each == 0) - (each > HALF)) for each in points]
    else:
        scores = [-_rounded(each, rules) for each in points]
    return Item(name=str(Contract.KLOP), scores=tuple(scores))


def _game(tally: Tally, rules: Options) -> Iterator[Item]:
    contract, points = tally.contract, tally.points
    made = tally.made if points is None else points > HALF
    winners = Side.ATTACK if made else Side.DEFENCE
    pledge = in_force(tally.pledges).get(Bonus.IGRA)
    yield _item(tally, rules, str(contract), contract.worth, winners, pledge)
    if contract.exchange and points is not None and (gap := _rounded(abs(points - HALF), rules)):
        yield _item(tally, rules, "razlika", gap, winners, pledge)


def _bonuses(tally: Tally, rules: Options, valat: bool) -> Iterator[Item]:
    pledges, feats = in_force(tally.pledges), tally.feats
    for bonus in [Bonus.VALAT] if valat else SILENT_WORTH:
        worth, side = SILENT_WORTH[bonus], feats.get(bonus)
        if (pledge := pledges.get(bonus)) is not None:
            own = Side(tally.side_of(pledge.seat))
            yield _item(
                tally, rules, str(bonus), 2 * worth, own if side is own else own.other, pledge
            )
            if side is own or bonus in _SCORED_ONCE:
                continue
        if side is not None:
            yield _item(tally, rules, str(bonus), worth, side, None)


def _item(
    tally: Tally, rules: Options, name: str, worth: int, winners: Side, pledge: Pledge | None
) -> Item:
    """Return a line of the attack's score. What the defence wins is written against the attack."""
    factor = 1 if pledge is None else pledge.factor
    gain = worth * factor * (1 if winners is Side.ATTACK else -1)
    return Item(
        name=name,
        scores=tuple(gain * (tally.side_of(n) is Side.ATTACK) for n in range(rules.players)),
        announced=pledge is not None and pledge.bonus is not Bonus.IGRA,
        factor=factor,
    )


def _rounded(points: int, rules: Options) -> int:
    if rules.players == 4 and rules.rounding is Rounding.WITH_FOUR:
        return (points + 2) // 5 * 5
    return points
