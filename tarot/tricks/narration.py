"""A deal told in text: with every hand open, or as one seat sees it."""

import itertools
import textwrap
from collections.abc import Iterable, Iterator

from tarot._engine.base import GameState
from tarot._engine.layout import (
    LABEL,
    Row,
    block,
    columns,
    ending,
    hand_rows,
    paragraphs,
    row_lines,
    title,
)
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.messages import Voice
from tarot.tricks.announcing import Pledge
from tarot.tricks.core.partners import ALONE, Suspects, known_partner
from tarot.tricks.fields import ViewFields
from tarot.tricks.types import Discard
from tarot.words import carry_notes


def describe(view: ViewFields, own: Iterable[Row], say: Voice) -> str:
    """Tell what *view* sees on the table, with the game's *own* rows."""
    rows = _carried(view, say)
    if not view.tricks:
        rows += [(say("Dealer"), say.players[view.dealer]), *_said(view, say)]
    if seen := [card for card in view.talon if card is not None]:
        rows.append((_talon(view, say), say.cards(seen)))
    rows += _piles(say("Discard"), view.discards, say)
    if view.turn is not None or view.void:
        rows += _piles(say("Open hand"), view.open_hands, say)
    rows += [*_piles(say("Shown"), view.shown, say), *own, *trick_rows(view, say)]
    return paragraphs(row_lines(rows), ending(view, say))


def narrate(state: GameState, view: ViewFields, discards: Iterable[CardSet], say: Voice) -> str:
    """Tell the deal of *state* so far, with its secret *discards*. *view* is a spectator's."""
    rows = [*hand_rows(state.deal, say), (_talon(view, say), say.cards(state.deal.stock))]
    rows += [*_carried(view, say), *_said(view, say)]
    rows += [*_piles(say("Discard"), discards, say), *view._rows(say)]
    heading = [title(state, say), *row_lines(rows)]
    return paragraphs(heading, trick_table(view, say), ending(view, say))


def contract_row(contract: Term | None, taker: int | None, say: Voice) -> Iterator[Row]:
    """Yield the contract and who plays it, once the auction has ended."""
    if contract is not None and taker is not None:
        yield say("Contract"), say.said(taker, contract)
    elif contract is not None:
        yield say("Contract"), str(say.word(contract))


def call_row(called: Card | None, suspects: Suspects, say: Voice) -> Iterator[Row]:
    """Yield the card that was called, and what this seat knows of its holder."""
    if called is None:
        return
    if suspects == ALONE:
        yield say("Called"), say("{card}, so the taker is alone", card=called)
    elif (partner := known_partner(suspects)) is not None:
        yield (
            say("Called"),
            say("{card}, partner: {player}", card=called, player=say.players[partner]),
        )
    else:
        yield say("Called"), say.name(called)


def pledge_rows(pledges: Iterable[Pledge], words: Iterable[Term], say: Voice) -> Iterator[Row]:
    """Yield a line for each pledge, with its doubles."""
    ladder = tuple(words)
    for pledge in pledges:
        said = [(pledge.seat, pledge.bonus), *zip(pledge.doubled_by, ladder, strict=False)]
        yield say("Announced"), ", ".join(itertools.starmap(say.said, said))


def taken_row(view: ViewFields, say: Voice) -> Iterator[Row]:
    """Yield the cards that the taker has chosen from a talon that was shown."""
    drawn = zip(view.talon, view.drawn_by, strict=True)
    if taken := [card for card, by in drawn if card and by is not None]:
        yield say("Taken"), say.cards(taken)


def tricks_won(view: ViewFields, say: Voice) -> Iterator[Row]:
    """Yield how many tricks each seat has won, once there is one."""
    if won := [trick.winner for trick in view.tricks]:
        yield say("Tricks"), say.by_seat(map(won.count, range(view.rules.players)))


def trick_rows(view: ViewFields, say: Voice) -> Iterator[Row]:
    """Yield the last trick and the one in progress."""

    def played(leader: int, cards: tuple[Card, ...]) -> str:
        steps = enumerate(cards, leader)
        return ", ".join(say.said(seat % len(say.players), card) for seat, card in steps)

    number = len(view.tricks)
    if number:
        last = view.tricks[-1]
        cards, winner = played(last.leader, last.cards), say.players[last.winner]
        text = say("{cards} ({player} won)", cards=cards, player=winner)
        yield say("Trick {number}", number=number), text
    if view.leader is not None:
        to_lead = say("{player} to lead", player=say.players[view.leader])
        yield say("Trick {number}", number=number + 1), played(view.leader, view.trick) or to_lead


def trick_table(view: ViewFields, say: Voice) -> Iterator[str]:
    """Yield every trick so far, in columns."""
    tricks = [(each.leader, each.cards, say.players[each.winner]) for each in view.tricks]
    if view.turn is not None and view.trick:
        tricks.append(((view.turn - len(view.trick)) % len(say.players), view.trick, ""))
    if not tricks:
        return
    width = max(3, *(len(say.name(card)) for _, cards, _ in tricks for card in cards))
    cards_heading = say("Cards").ljust((width + 2) * len(say.players) - 2)
    rows = [[say("Trick"), say("Led by"), cards_heading, say("Won by")]]
    for number, (leader, cards, winner) in enumerate(tricks, 1):
        played = "  ".join(say.name(card).ljust(width) for card in cards)
        rows.append([str(number), say.players[leader], played, winner])
    yield from columns(rows, "><<<")


def _carried(view: ViewFields, say: Voice) -> list[Row]:
    return list(block(say("In force"), carry_notes(view._position.setup.carry, say)))


def _talon(view: ViewFields, say: Voice) -> str:
    return say.text(view.rules._FACTS.words.talon)


def _said(view: ViewFields, say: Voice) -> Iterator[Row]:
    told, steps = view.rules._FACTS.words.told, view.history
    turns = [told(*step, say) for step in steps if not isinstance(step[1], Card | Discard | None)]
    # A turn stays on one line: its own spaces are hidden from the wrapper.
    text = "; ".join(turn.replace(" ", "\0") for turn in turns)
    lines = textwrap.wrap(text, 79 - LABEL, break_long_words=False, break_on_hyphens=False)
    return block(say("Said"), [line.replace("\0", " ") for line in lines])


def _piles(label: str, piles: Iterable[CardSet | None], say: Voice) -> Iterator[Row]:
    return ((label, say.said(seat, pile)) for seat, pile in enumerate(piles) if pile)
