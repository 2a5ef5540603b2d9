"""A deal of French Tarot told in text: with every hand open, or as one seat sees it."""

from collections.abc import Iterable, Iterator
from typing import Final, Protocol

from tarot._engine.layout import Row, ending, hand_rows, paragraphs, row_lines, title
from tarot.cards import Card, CardSet
from tarot.games.french.options import Contract, Misere, Options, Phase, ShownHandful
from tarot.messages import Voice
from tarot.tricks.narration import trick_rows, trick_table
from tarot.tricks.protocols import TrickState, TrickView
from tarot.tricks.types import Discard, Pass

_NARRATION_LABEL: Final = 9


class _View(TrickView, Protocol):
    """What is told of a view, beyond what every trick game has."""

    @property
    def bids(self) -> tuple[tuple[int, Pass | Contract], ...]: ...
    @property
    def taker(self) -> int | None: ...
    @property
    def contract(self) -> Contract | None: ...
    @property
    def called(self) -> Card | None: ...
    @property
    def partner(self) -> int | None: ...
    @property
    def slam_announced(self) -> bool: ...
    @property
    def handfuls(self) -> tuple[ShownHandful, ...]: ...
    @property
    def miseres(self) -> tuple[tuple[int, Misere], ...]: ...
    @property
    def petit_sec(self) -> int | None: ...


def narrate(state: TrickState, view: _View, partner: int | None, say: Voice) -> str:
    """Tell the deal of *state* so far. *view* is a spectator's."""
    opening = [title(state, say), *row_lines(_opening(state, view, partner, say), _NARRATION_LABEL)]
    return paragraphs(opening, trick_table(state, say), ending(view, say))


def describe(view: _View, rows: Iterable[Row], say: Voice) -> str:
    """Tell what *view* sees on the table, which starts with its *rows*."""
    lines = row_lines([*rows, *trick_rows(view, say)])
    if view.petit_sec is not None:
        lines.append(say("Void: a petit sec for {player}.", player=say.players[view.petit_sec]))
    return paragraphs(lines, ending(view, say))


def rows(view: _View, rules: Options, say: Voice) -> Iterator[Row]:
    """Yield the auction, the call, the dog, the discard and the declarations."""
    if not view.tricks:
        yield say("Dealer"), say.players[view.dealer]
        if view.bids:
            yield say("Auction"), ", ".join(say.said(seat, bid) for seat, bid in view.bids)
    if view.taker is None:
        return
    facts = {"player": say.players[view.taker], "contract": view.contract}
    if view.slam_announced:
        yield say("Taker"), say("{player}, {contract}, slam announced", **facts)
    else:
        yield say("Taker"), say("{player}, {contract}", **facts)
    if view.called is not None:
        yield say("Called"), _call(view, say)
    if dog := CardSet(filter(None, view.talon)):
        yield say("Dog"), say.cards(dog)
    seen = view.discards[view.taker]
    if view.phase is Phase.DISCARD:
        made = sum(isinstance(move, Discard | None) for _, move in view.history)
        so_far = say("{made} of {all} cards", made=made, all=len(dog))
        yield say("Discard"), say("{count}: {cards}", count=so_far, cards=seen) if seen else so_far
    elif seen:
        yield say("Discard"), say.cards(seen)
    for shown in view.handfuls:
        text = say(
            "{player}, {handful} ({trumps} trumps): {cards}",
            player=say.players[shown.seat],
            handful=say.text(shown.handful.value),
            trumps=rules.handful_size(shown.handful),
            cards=shown.cards,
        )
        yield say("Handful"), text.rstrip()
    yield from _miseres(view, say)


def _call(view: _View, say: Voice) -> str:
    if view.partner is not None:
        return say("{card}, partner: {player}", card=view.called, player=say.players[view.partner])
    if all(view.sides):
        return say("{card}, the taker is alone", card=view.called)
    return say("{card}, partner not yet known", card=view.called)


def _miseres(view: _View, say: Voice) -> Iterator[Row]:
    for seat, misere in view.miseres:
        if misere is Misere.TRUMPS:
            yield say("Misere"), say("{player}, no trumps", player=say.players[seat])
        else:
            yield say("Misere"), say("{player}, no courts", player=say.players[seat])


def _opening(state: TrickState, view: _View, partner: int | None, say: Voice) -> Iterator[Row]:
    yield from hand_rows(state.deal, say)
    yield say("Dog"), say.cards(state.deal.stock)
    if view.bids:
        bids = (say("{player} {bid}", player=say.players[seat], bid=bid) for seat, bid in view.bids)
        yield say("Auction"), ", ".join(bids)
    if view.taker is None:
        return
    if partner is not None:
        holder = say.players[partner]
        yield say("Call"), say("{card}, partner: {player}", card=view.called, player=holder)
    elif view.called is not None:
        yield say("Call"), say("{card}: the taker is alone", card=view.called)
    if discard := state.discards[view.taker]:
        yield say("Discard"), say.cards(discard)
    if view.slam_announced:
        yield say("Slam"), say.players[view.taker]
    for shown in view.handfuls:
        facts = {"player": say.players[shown.seat], "handful": say.text(shown.handful.value)}
        yield say("Handful"), say("{player}, {handful}: {cards}", **facts, cards=shown.cards)
    yield from _miseres(view, say)
