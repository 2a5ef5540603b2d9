"""Taking a turn: a bot's step, the cards picked for a discard, and advice."""

from collections.abc import Sequence
from random import Random
from typing import Any

from offer import GameMatch
from wording import RequestError, _, spoken

from tarot import Card, GameView, bots, events, review

_ALTERNATIVES = 3


def play(match: GameMatch, moves: Sequence[str]) -> GameMatch:
    """Make the person's move, or all the moves of a discard or a handful."""
    person = match.players[0]
    if not 0 < len(moves) <= (match.view(person).to_pick or 1):
        raise RequestError(400, _("The request needs one move, or the cards of one discard."))
    for text in moves:
        match = match.play(match.rules.parse_move(text), by=person)
    return match


def take_back(match: GameMatch) -> GameMatch:
    """Go back to before the person's last move, or the first card of a discard or a handful."""
    person = match.players[0]
    match = match.undo(by=person)
    while (view := match.view(person)).to_pick and view.history and view.history[-1][0] == 0:
        earlier = match.undo(by=person)
        if earlier.view(person).to_pick != view.to_pick + 1:
            break
        match = earlier
    return match


def step(match: GameMatch, bot: bots.Bot) -> GameMatch:
    """Let *bot* move for the player on turn. A whole discard, or a whole handful, is one step."""
    player = match.turn or ""
    for _card in range(match.view(player).to_pick or 1):
        match = match.play(bot(match.view(player), Random()), by=player)
    return match


def picks(match: GameMatch, cards: Sequence[Card]) -> dict[str, Any]:
    """Try *cards* for the person's discard or handful, and say what may be picked next.

    Nothing is played. If the last card is illegal, its refusal is raised. An earlier card that is
    illegal is silently put back: it may have depended on a card that the person has put back.
    """
    person = match.players[0]
    view = match.view(person)
    wanted, left = view.to_pick, list(dict.fromkeys(cards))
    moves: list[object] = []
    if len(left) > wanted > 0:
        raise RequestError(400, _("You have picked enough cards. Tap one to put it back."))
    while len(moves) < wanted and (card := _first_legal(view, left)) is not None:
        left.remove(card)
        moves.append(view.moves_with(card)[0])
        if len(moves) < wanted:  # The view after the last could show cards that are yet to come.
            match = match.play(moves[-1], by=person)
            view = match.view(person)
    if cards and cards[-1] in left:
        view.moves_with(cards[-1])  # Raises the refusal.
    complete = 0 < wanted == len(moves)
    prompt = view.prompt(language=spoken(), players=match.players)
    return {
        "picked": [str(card) for move in moves for card in events.cards_in(move)],
        "moves": [str(move) for move in moves],
        "complete": complete,
        "playable": [] if complete else [str(card) for card in _pickable(view)],
        "prompt": _("Confirm, or tap a card to put it back") if complete else prompt,
    }


def _pickable(view: GameView) -> list[Card]:
    return [card for move in view.legal_moves() for card in events.cards_in(move)]


def _first_legal(view: GameView, cards: Sequence[Card]) -> Card | None:
    return next((card for card in cards if card in _pickable(view)), None)


def hint(match: GameMatch) -> dict[str, Any]:
    """Return the adviser's move, or its whole discard, with what the next best would cost."""
    person = match.players[0]
    view = match.view(person)

    def label(move: object) -> str:
        return view.label(move, language=spoken(), players=match.players)

    if view.to_pick:
        moves = [move for _seat, move in step(match, advised).view(person).history]
        moves = moves[len(view.history) :]
        cards = [card for move in moves for card in events.cards_in(move)]
        lines = [_("Suggested: {move}", move=", ".join(map(label, cards)))]
    else:
        (best, top), *others = review.adviser(view).rank(view, Random())[:_ALTERNATIVES]
        moves, cards = [best], list(events.cards_in(best))
        lines = [_("Suggested: {move}", move=label(best))]
        for move, value in others:
            cost = round(top - value)
            costly = _("{move}: costs about {cost}", move=label(move), cost=cost)
            lines.append(costly if cost else _("{move}: about as good", move=label(move)))
    return {
        "moves": list(map(str, moves)),
        "cards": list(map(str, cards)),
        "text": "\n".join(lines),
    }


def advised(view: GameView, rng: Random) -> object:
    """Choose as the adviser does."""
    moves = view.legal_moves()
    return review.adviser(view).rank(view, rng)[0][0] if moves[1:] else moves[0]


def mistakes(match: GameMatch, deal: int) -> list[str]:
    """Tell where the person lost points in a finished *deal*."""
    decisions = review.review(match.played[deal].state, 0, open_tricks=0)
    return [each.describe(language=spoken()) for each in decisions if each.mistake]
