"""A trick game as text: the whole deal, the table as one seat sees it, and that seat's prompt."""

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
from tarot.cards.core import card_set
from tarot.messages import Voice
from tarot.tricks.announcing import Announce, Double, Pledge
from tarot.tricks.core.cards import KINGS
from tarot.tricks.core.partners import ALONE, Suspects, known_partner
from tarot.tricks.core.policy import following
from tarot.tricks.fields import ViewFields
from tarot.tricks.types import PASS, Call, Discard, Phase, Show
from tarot.words import carry_notes, kind_of


def describe(view: ViewFields, own: Iterable[Row], say: Voice) -> str:
    """Return what *view* sees on the table, with the game's *own* rows."""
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
    """Return the deal of *state* so far, with its secret *discards*. *view* is a spectator's."""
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
    return say.text(view.rules._words.talon)


def _said(view: ViewFields, say: Voice) -> Iterator[Row]:
    told, steps = view.rules._words.told, view.history
    turns = [told(*step, say) for step in steps if not isinstance(step[1], Card | Discard | None)]
    # A turn stays on one line: its own spaces are hidden from the wrapper.
    text = "; ".join(turn.replace(" ", "\0") for turn in turns)
    lines = textwrap.wrap(text, 79 - LABEL, break_long_words=False, break_on_hyphens=False)
    return block(say("Said"), [line.replace("\0", " ") for line in lines])


def _piles(label: str, piles: Iterable[CardSet | None], say: Voice) -> Iterator[Row]:
    return ((label, say.said(seat, pile)) for seat, pile in enumerate(piles) if pile)


def prompt(view: ViewFields, say: Voice) -> str:
    """Return what the seat of *view* must do, when it is on turn."""
    moves, own = view.legal_moves(), view.rules._words.prompts
    first, last = moves[0], moves[-1]
    for key in (f"{view.phase} {last}", kind_of(last)):
        if key in own:
            return say(own[key])
    if cards := [move for move in moves if type(move) is Card]:
        text = _to_play(view, CardSet(cards), say)
        if len(cards) < len(moves):
            return say("{prompt}, or first make a declaration", prompt=text)
        return text
    if isinstance(first, Discard | Show):
        return _to_pick(view, isinstance(first, Show), say)
    if isinstance(first, Call):
        if all(move.card in KINGS for move in moves if isinstance(move, Call)):
            return say("Call a king: whoever holds it is your partner")
        return say("Call a card: whoever holds it is your partner")
    if moves == (PASS,):
        return say("You can only pass")
    if view.phase == Phase.ANNOUNCE:
        return _to_announce(moves, say)
    return _to_bid(view, PASS in moves, say)


def _to_bid(view: ViewFields, may_pass: bool, say: Voice) -> str:
    if not may_pass:
        return say("Choose your bid")
    bids = [move for _, move in view.history if kind_of(move) == "contract"]
    return say("Bid or pass: the last bid is {bid}", bid=bids[-1]) if bids else say("Bid or pass")


def _to_announce(moves: tuple[object, ...], say: Voice) -> str:
    kinds = {type(move) for move in moves}
    if PASS not in moves:
        if Double in kinds:
            return say("You may not pass yet: you must first double")
        return say("You may not pass yet: you must first make an announcement")
    word = next((move.word for move in moves if isinstance(move, Double)), None)
    if word is None:
        return say("Make an announcement, or pass")
    if any(isinstance(move, Double) and move.word is not word for move in moves):
        return say("Announce, double or pass" if Announce in kinds else "Double or pass")
    if Announce in kinds:
        return say("Make an announcement, say {word}, or pass", word=word)
    return say("Say {word}, or pass", word=word)


def _to_pick(view: ViewFields, shows: bool, say: Voice) -> str:
    done, left = view._picking()
    if shows:
        text = say.counted("Show {count} card", "Show {count} cards", done + left)
    else:
        text = say.counted("Discard {count} card", "Discard {count} cards", done + left)
    return say("{prompt} ({done} so far)", prompt=text, done=done) if done else text


def _to_play(view: ViewFields, legal: CardSet, say: Voice) -> str:
    trick, hand = view._progress(), view.hand
    led = Card(trick.led) if trick.led >= 0 else None
    suits = {card.suit for card in legal if card is not Card.EXCUSE or not trick.policy.excuse}
    if led is None:
        text = say("Play a card: it sets the suit" if view.trick else "Lead a card")
    elif led.suit is not None and suits == {led.suit}:
        text = say("Follow with {suit}", suit=led.suit)
    elif suits != {None}:
        text = say("You may play any card" if legal == hand else "Play a card")
    elif led.suit is None:
        text = say("Follow with a trump")
    else:
        text = say("You have no {suit}: play a trump", suit=led.suit)
    # Some of the cards that follow suit may be barred by a further rule.
    for card in card_set(following(hand._masks, trick.led, trick.policy.excuse)) - legal:
        rule = view._against_play(card)
        return say("{prompt} ({rule})", prompt=text, rule=say(rule.template, **rule.params))
    return text
