"""The events of a trick game, found by comparing one seat's view with its earlier views."""

from collections.abc import Iterator

from tarot import events
from tarot._engine.core import wrapped
from tarot.cards import Card, CardSet
from tarot.tricks.core.masks import NONE
from tarot.tricks.core.policy import Taken
from tarot.tricks.fields import ViewFields
from tarot.tricks.types import Discard, Phase


def follow(view: ViewFields) -> Iterator[events.Event]:
    """Yield all that the seat of *view* has seen happen."""
    sight, game, history = view._position, view._game, view.history
    setups, tricks, players = sight.setup.chain(), sight.finished(), game.players
    telling = game.telling(sight)
    uncovers = sight.setup.gifts or sight.setup.ouvert
    setup, said, cards = setups[0], 0, 0

    def after(moves: int, phase: Phase) -> ViewFields:
        if moves == len(history):
            return view
        position = sight.earlier(setup, cards, history[moves][0], phase)
        earlier: ViewFields = wrapped(type(view), position)
        return earlier

    known = after(0, setup.phase)
    hand = known.hand - CardSet(filter(None, known.talon))
    yield events.Dealt(view.dealer, hand, (game.hand_size,) * players, game.talon_size)
    yield from _between(None, known, None)
    for number, (seat, move) in enumerate(history, 1):
        phase, reveals = Phase.PLAY, True
        if type(move) is Card:
            cards += 1
            yield events.Moved(seat, move)
            if not cards % players:
                yield from _trick(view, tricks[cards // players - 1])
            reveals = (
                move in telling or (uncovers and not cards % players) or number == len(history)
            )
        else:
            said += 1
            setup = setups[said]
            phase = setup.phase
            # A discard that has come to light since was not seen when it was made.
            if type(move) is Discard and seat != view.seat and not setup.last_discard_is_face_up():
                move = None
            yield events.Moved(seat, move)
        if reveals:
            before, known = known, after(number, phase)
            yield from _between(before, known, move)
    if view.void:
        yield events.ThrownIn(view._result())
    elif (score := view.score) is not None:
        yield events.Scored(view._result(), score.scores, score)


def _trick(view: ViewFields, trick: Taken) -> Iterator[events.Event]:
    yield events.TrickWon(trick.number + 1, trick.leader, trick.listed(), trick.winner)
    if trick.excused != NONE:
        yield from view._excuse_events(trick)


def _between(before: ViewFields | None, view: ViewFields, move: object) -> Iterator[events.Event]:
    """Yield what *view* knows and the view *before* did not. That is None for the first view."""
    contract, taker, called, sides = view.contract, view.taker, view.called, view.sides
    if contract is not None and (
        not before or (contract, taker) != (before.contract, before.taker)
    ):
        yield events.ContractSettled(contract, taker)
    if called is not None and (not before or called is not before.called):
        yield events.CardCalled(called)
    if not before or view._position.exchange_differs(before._position):
        yield from _talon(before, view)
        yield from _shown(before, view, move) if before else ()
    for each in view.declarations[len(before.declarations) if before else 0 :]:
        yield view._declared(each)
    if not before or sides != before.sides:
        if any(sides):
            yield events.SidesRevealed(sides)
        if view.partner is not None and (not before or view.partner != before.partner):
            yield events.PartnerRevealed(view.partner)


def _talon(before: ViewFields | None, view: ViewFields) -> Iterator[events.Event]:
    talon, drawn_by, nothing = view.talon, view.drawn_by, (None,) * len(view.talon)
    was_seen, was_drawn = (before.talon, before.drawn_by) if before else (nothing, nothing)
    if seen := {n: card for n, card in enumerate(talon) if card and card is not was_seen[n]}:
        yield events.TalonShown(tuple(seen.values()), tuple(seen))
    drawn: dict[int, list[Card | None]] = {}
    for card, seat, then in zip(talon, drawn_by, was_drawn, strict=True):
        if seat is not None and seat != then:
            drawn.setdefault(seat, []).append(card)
    for seat, cards in drawn.items():
        yield events.Drew(seat, len(cards), tuple(filter(None, cards)))


def _shown(before: ViewFields, view: ViewFields, move: object) -> Iterator[events.Event]:
    just_named = CardSet(events.cards_in(move))
    discards = zip(before._known_discards, view._known_discards, strict=True)
    for seat, (then, now) in enumerate(discards):
        if now != then and (cards := now - then - just_named):
            yield events.DiscardShown(seat, cards)
    for seat, hand in enumerate(view.open_hands):
        if hand and before.open_hands[seat] is None:
            yield events.HandShown(seat, hand)
