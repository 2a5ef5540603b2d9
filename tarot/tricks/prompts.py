"""What a trick game asks of the seat on turn."""

from typing import Any

from tarot.cards import Card, CardSet
from tarot.cards.core import card_set
from tarot.events import kind_of
from tarot.messages import Voice
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.cards import KINGS
from tarot.tricks.core.policy import following
from tarot.tricks.types import PASS, Call, Discard, Phase, Show


def prompt(view: Any, say: Voice) -> str:
    """Say what the seat of *view*, which is on turn, must do."""
    moves, own = view.legal_moves(), view.rules._FACTS.words.prompts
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


def _to_bid(view: Any, may_pass: bool, say: Voice) -> str:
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


def _to_pick(view: Any, shows: bool, say: Voice) -> str:
    done, left = view._picking()
    if shows:
        text = say.counted("Show {count} card", "Show {count} cards", done + left)
    else:
        text = say.counted("Discard {count} card", "Discard {count} cards", done + left)
    return say("{prompt} ({done} so far)", prompt=text, done=done) if done else text


def _to_play(view: Any, legal: CardSet, say: Voice) -> str:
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
