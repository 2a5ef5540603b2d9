"""Why one move did better than another: what changed most in the deals that were played out."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Final, TypeAlias, final

import attrs

from tarot._support.enums import Term
from tarot.cards import Card
from tarot.messages import Message, Phrase, Voice
from tarot.tricks.fields import contract_made
from tarot.tricks.game import TrickState

# The final states of some deals.
Ends: TypeAlias = Sequence[TrickState]

# An outcome is given as a reason if its share of the deals changes by _LEAST_CHANGE or more, and
# it accounts for _LEAST_PART of the loss or more.
_LEAST_CHANGE: Final = 0.2
_LEAST_PART: Final = 0.25
# The contract's odds are given if they change by this many deals in 100.
_LEAST_PERCENT: Final = 5
# A bid is judged by its contract if the bidder plays one in this share of the deals.
_OFTEN: Final = 0.15


@final
@attrs.frozen
class _Bonus(Phrase):
    """The label of one line in the working of a deal's score."""

    end: TrickState
    index: int

    def _in_words(self, say: Voice) -> str:
        working = self.end.view(None)._working(say)
        assert working is not None
        return working.lines[self.index].label


def reasons(seat: int, better: Ends, played: Ends, gains: Sequence[float]) -> list[Message]:
    """Return a sentence or two on why one move does better than another.

    *better* and *played* are the final states of the same deals after each move, and *gains* the
    differences in score.
    """
    if _usual_contract(better) != _usual_contract(played):
        return _bids(seat, better, played)
    cause = _bonus(seat, better, played, gains) or _card(seat, better, played, gains)
    found = list(filter(None, (cause, _contract(better, played))))
    return found or _points(seat, better, played) or _odds(played)


def _usual_contract(ends: Ends) -> object:
    """Return the contract that a move most often leads to, with its taker."""
    return Counter((end.contract, end.taker) for end in ends).most_common(1)[0][0]


def _made(end: TrickState) -> bool | None:
    """Say whether the contract was made; None if the deal had none to make."""
    return None if end.taker is None else contract_made(end.score)


def _share(flags: Sequence[object], of: int) -> int:
    return round(of * sum(map(bool, flags)) / len(flags))


def _bids(seat: int, better: Ends, played: Ends) -> list[Message]:
    """For each move, say how often *seat* makes the contract that it usually leads to."""
    shares: dict[Term | None, int] = {}
    for ends in (played, better):
        own = [end for end in ends if end.taker == seat and _made(end) is not None]
        if len(own) >= _OFTEN * len(ends):
            contract = Counter(end.contract for end in own).most_common(1)[0][0]
            shares[contract] = _share([_made(end) for end in own if end.contract is contract], 100)
    match list(shares.items()):
        case [(contract, made)]:
            sentence = "With this hand, {contract} is made in {made} of 100 deals."
            return [Message(sentence, contract=contract, made=made)]
        case [(contract, made), (other, too)]:
            sentence = (
                "With this hand, {contract} is made in {made} of 100 deals, and {other} in {too}."
            )
            return [Message(sentence, contract=contract, made=made, other=other, too=too)]
    return []


def _contract(better: Ends, played: Ends) -> Message | None:
    """Say how often the contract is made after each move, if that differs."""
    decided = [[end for end in ends if _made(end) is not None] for ends in (played, better)]
    if not all(decided):
        return None
    bad, good = (_share(list(map(_made, ends)), 100) for ends in decided)
    sentence = (
        "After the move played, the contract is made in {bad} of 100 deals, instead of {good}."
    )
    return Message(sentence, bad=bad, good=good) if abs(bad - good) >= _LEAST_PERCENT else None


def _odds(ends: Ends) -> list[Message]:
    """Say how often the contract is made, which is the reason for or against a double."""
    decided = [made for end in ends if (made := _made(end)) is not None]
    sentence = "The contract is made in {made} of 100 deals."
    return [Message(sentence, made=_share(decided, 100))] if decided else []


def _accounts_for(changes: Sequence[int], gains: Sequence[float]) -> float:
    """Return the part of the mean gain that goes with a fact that *changes* by -1, 0 or 1."""
    if abs(change := statistics.fmean(changes)) < _LEAST_CHANGE:
        return 0
    slope = sum(c * gain for c, gain in zip(changes, gains, strict=True)) / sum(map(abs, changes))
    return slope * change / max(statistics.fmean(gains), 1e-9)


def _is_ours(end: TrickState, seat: int, other: int) -> bool:
    sides = end.sides
    return other == seat or (sides[seat] is not None and sides[seat] is sides[other])


def _card(seat: int, better: Ends, played: Ends, gains: Sequence[float]) -> Message | None:
    """Name the counting card that the other side takes more often, if one explains the loss."""
    pack = played[0].rules.pack

    def lost(end: TrickState) -> set[Card]:
        theirs = [trick for trick in end.tricks if not _is_ours(end, seat, trick.winner)]
        kept = {Card.EXCUSE} if end._position.policy.excuse else set()
        return {card for trick in theirs for card in trick.cards} - kept

    bad, good = list(map(lost, played)), list(map(lost, better))
    parts: dict[Card, float] = {}
    for card in pack.cards:
        changes = [(card in one) - (card in other) for one, other in zip(bad, good, strict=True)]
        if sum(changes) > 0 and (worth := pack.count([card])) > 1:
            parts[card] = _accounts_for(changes, gains) * worth
    lost_card = max(parts, key=parts.__getitem__, default=None)
    if lost_card is None or parts[lost_card] < _LEAST_PART * pack.count([lost_card]):
        return None
    return Message(
        "The move played loses {card} in {bad} of 10 deals, instead of {good}.",
        card=lost_card,
        bad=_share([lost_card in each for each in bad], 10),
        good=_share([lost_card in each for each in good], 10),
    )


def _bonus(seat: int, better: Ends, played: Ends, gains: Sequence[float]) -> Message | None:
    """Name the bonus that is won less often or lost more often, if one explains the loss."""
    labels: dict[str, _Bonus] = {}
    # What each line of the score gave the seat in each deal, after each move.
    scores: defaultdict[str, list[list[int]]] = defaultdict(
        lambda: [[0] * len(gains) for _ in "bg"]
    )
    workings = [[end.view(None).working() for end in ends] for ends in (played, better)]
    # The first line is the contract's own, unless a bonus such as a volát has taken its place.
    firsts = [
        Counter(each.lines[0].label for each in side if each and each.lines) for side in workings
    ]
    same_first = len({label for each in firsts for label, _ in each.most_common(1)}) < 2
    for side, ends in enumerate((played, better)):
        for deal, (end, working) in enumerate(zip(ends, workings[side], strict=True)):
            for index, item in enumerate(working.lines if working else ()):
                if (index or not same_first) and item.made is not None:
                    labels.setdefault(item.label, _Bonus(end, index))
                    lead = item.scores[seat] * len(item.scores) - sum(item.scores)
                    scores[item.label][side][deal] += lead

    def loss(label: str) -> float:
        bad, good = scores[label]
        return (sum(good) - sum(bad)) / len(played[0].hands)

    # A line that every deal has, such as the margin, is part of the contract.
    bonuses = [label for label, (bad, good) in scores.items() if 0 in bad or 0 in good]
    label = max(bonuses, key=loss, default=None)
    if label is None or loss(label) < 2 * _LEAST_PART * sum(gains):
        return None
    won, lost = (
        [_share([s * sign > 0 for s in each], 10) for each in scores[label]] for sign in (1, -1)
    )
    if lost[0] - lost[1] > max(won[1] - won[0], 0):
        sentence = "{bonus}: the move played pays for it in {bad} of 10 deals, instead of {good}."
        return Message(sentence, bad=lost[0], good=lost[1], bonus=labels[label])
    if won[1] > won[0]:
        sentence = "{bonus}: the move played scores it in {bad} of 10 deals, instead of {good}."
        return Message(sentence, bad=won[0], good=won[1], bonus=labels[label])
    return None


def _points(seat: int, better: Ends, played: Ends) -> list[Message]:
    """Say how often the seat's side ends with fewer card points, and how often with more."""

    def points(end: TrickState) -> int:
        ours = [trick for trick in end.tricks if _is_ours(end, seat, trick.winner)]
        return int(end.rules.pack.count([card for trick in ours for card in trick.cards], 2))

    changes = [points(a) - points(b) for a, b in zip(played, better, strict=True)]
    fewer, more = _share([n < 0 for n in changes], 10), _share([n > 0 for n in changes], 10)
    sentence = "The move played takes fewer card points in {fewer} of 10 deals, and more in {more}."
    return [Message(sentence, fewer=fewer, more=more)] if fewer != more else []
