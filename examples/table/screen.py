"""The JSON that the page draws. It is built from the person's view, so no hidden card leaks."""

import hashlib
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from offer import GameMatch, level_title
from saves import level_of
from sheet import progress, sheet
from wording import _, spoken

from tarot import Card, GameView, events
from tarot.games import tarto
from tarot.tricks import Phase, TrickView

# These kinds of move stay on show all through the deal.
_ANNOUNCING = ("announce", "double", "redouble", "tarokks", "slam", "handful", "misere")
# These are shown by moving cards, and get no speech bubble.
_WITH_CARDS = ("discard", "show", "call", "take", "talon", "look", "declare")
# These moves decline something, and are drawn in a fainter style.
_DECLINING = ("pass", "no-slam")


def view_of(match: GameMatch, deal: int) -> GameView:
    """Return the person's view of a deal. Deals count from 0, void ones included."""
    return (match.played[deal] if deal < len(match.played) else match).view(match.players[0])


def position(match: GameMatch, deal: int) -> str:
    """Return a digest of the position, by which the server detects a request from a stale tab."""
    moves = [(seat, str(move)) for seat, move in view_of(match, deal).history]
    return hashlib.sha256(repr((deal, moves)).encode()).hexdigest()[:16]


def screen(game: str, match: GameMatch, deal: int) -> dict[str, Any]:
    view, players = view_of(match, deal), match.players
    data = view.to_data(language=spoken(), players=players)
    log = [_event_data(event, players) for event in view.events()]
    table = _table(view, log)
    for seat, shown in enumerate(table["seats"]):
        shown |= {"name": players[seat], "dealer": seat == view.dealer}
        shown["total"] = match.totals[players[seat]] if match.deals_played else None
        _mark_teams(shown, match)
    return table | {
        "game": game,
        "deal": deal,
        "at": position(match, deal),
        "variant": view.rules.name,
        "title": view.rules.title(language=spoken()),
        "progress": f"{progress(match, deal)} · {level_title(level_of(game))}",
        "turn": view.turn,
        "mine": view.turn == view.seat,
        "over": view.turn is None,
        "fresh": not view.history,
        "prompt": data["prompt"],
        "hand": data["sorted_hand"],
        "choices": _choices(view, data["choices"], table["talon"]),
        "picking": data["choices"][0]["kind"] if view.to_pick else None,
        "forced": [choice["kind"] for choice in data["choices"]] in (["pass"], ["report"]),
        "can_claim": len(view.hand) > 1 and view.can_claim,
        "can_undo": any(seat == view.seat for seat, _move in view.history),
        "events": log,
        "lots": _lots(view, log, players),
        "working": data["working"],
        "sheet": sheet(match),
        "last": match.over and deal == len(match.played) - 1,
    }


def _event_data(event: events.Event, players: Sequence[str]) -> dict[str, Any]:
    """Return an event's text, with those of its facts that the page animates."""
    wanted = ("type", "seat", "move", "kind", "card", "cards", "places", "winner")
    facts = {key: value for key, value in event.to_data().items() if key in wanted}
    return facts | {"text": event.describe(players=players, language=spoken())}


def _codes(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _mark_teams(seat: dict[str, Any], match: GameMatch) -> None:
    """Where partners are fixed, colour the person's team and the other, not attack and defence."""
    person = match.players[0]
    ours = next(team for team in match.teams if person in team)
    if len(ours) > 1:
        seat["side"] = "defence" if seat["name"] in ours else "attack"
        partner = seat["name"] in ours and seat["name"] != person
        seat["role"] = _("Partner") if partner else None


def _choices(view: GameView, choices: list[Any], talon: list[Any]) -> list[dict[str, Any]]:
    """Where the choice is among packets of the talon, add the cards that each would bring."""
    choices = [choice | {"declines": choice["move"] in _DECLINING} for choice in choices]
    open_cards = {each["card"] for each in talon if each} - {None}
    if not (open_cards and choices and isinstance(view, TrickView) and view.phase == Phase.TALON):
        return [choice | {"brings": []} for choice in choices]
    world = view.sample(Random(0))
    hands = (world.play(move).view(view.seat).hand for move in view.legal_moves())
    packets = [[code for code in _codes(hand) if code in open_cards] for hand in hands]
    return [
        choice | {"brings": packet if all(packets) else []}
        for choice, packet in zip(choices, packets, strict=True)
    ]


def _table(view: object, log: list[dict[str, Any]]) -> dict[str, Any]:
    if isinstance(view, TrickView):
        return _tricks(view, log)
    assert isinstance(view, tarto.View)  # The only game without tricks.
    return _stacks(view)


def _tricks(view: TrickView, log: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the table of a trick game."""
    started = bool(view.plays) or view.turn is None
    talon = list(zip(view.talon, view.drawn_by, strict=True))
    won = [each["text"] for each in log if each["type"] == "trick-won"]
    last = view.tricks[-1] if view.tricks else None
    return {
        "seats": [_seat(view, seat, log) for seat in range(view.rules.players)],
        "terms": _terms(log),
        "talon": [
            {"card": card and str(card)} if by is None else None
            for card, by in ([] if started else talon)
        ],
        "drawn": [str(card) for card, by in talon if by == view.seat and not started],
        "trick": _played(view, view.leader or 0, view.trick),
        "last_trick": last
        and {
            "cards": _played(view, last.leader, last.cards),
            "winner": last.winner,
            "text": won[-1],
        },
        "stacks": None,
    }


def _played(view: TrickView, leader: int, cards: Sequence[Card]) -> list[dict[str, Any]]:
    players = view.rules.players
    return [{"seat": (leader + n) % players, "card": str(card)} for n, card in enumerate(cards)]


def _seat(view: TrickView, seat: int, log: list[dict[str, Any]]) -> dict[str, Any]:
    side, taker = view.sides[seat], seat == view.taker
    roles = {"attack": _("Partner"), "defence": _("Defence")}
    open_hand = view.open_hands[seat] if seat != view.seat else None
    return {
        "side": side and str(side),
        "taker": taker,
        "role": _("Taker") if taker else roles.get(str(side)) if view.taker is not None else None,
        "notes": [],
        "tricks": sum(trick.winner == seat for trick in view.tricks),
        "said": None if view.plays else _last_word(view, seat, log),
        "open": _codes(view.rules.sorted(open_hand or ())),
    }


def _last_word(view: TrickView, seat: int, log: list[dict[str, Any]]) -> dict[str, Any] | None:
    """Return what a seat said in its latest turn, unless a contract has been settled since."""
    turn: list[Any] = []
    for event in reversed(log):
        if event["type"] == "contract-settled" or (turn and event.get("seat", seat) != seat):
            break
        if event["type"] == "moved" and event["seat"] == seat and event["kind"] not in _WITH_CARDS:
            turn.append(event)
    said = next((event for event in turn if event["move"] not in _DECLINING), None)
    if said is None:
        passed = any(event["kind"] == "pass" for event in turn)
        return {"declines": True, "text": _("Pass")} if passed else None
    if said["kind"] in ("contract", "report"):  # Their labels are what a player says aloud.
        label = view.label(view.rules.parse_move(said["move"]), language=spoken())
        return {"declines": False, "text": label}
    return {"declines": False, "text": said["text"]}


def _terms(log: list[dict[str, Any]]) -> list[Any]:
    """Return the events of the contract, the call, the announcements and the declarations."""
    contract, terms = [], []
    for event in log:
        match event:
            case {"type": "contract-settled"}:
                contract = [event]
            case {"type": "card-called"} | {"type": "declared", "cards": []}:
                terms.append(event)
            case {"type": "moved", "kind": kind, "move": move} if kind in _ANNOUNCING:
                terms += [] if move in _DECLINING else [event]
    return contract + terms


def _stacks(view: tarto.View) -> dict[str, Any]:
    """Return the table of Tarto."""
    seats: list[dict[str, Any]] = [
        {"side": None, "taker": False, "role": None, "tricks": 0, "said": None, "open": []}
        | {"notes": [_("In hand: {count}", count=held), _("Stacked: {count}", count=stacked)]}
        for held, stacked in zip(view.hand_sizes, view.stacked, strict=True)
    ]
    stacks = [
        {"major": str(pile.major), "owner": pile.owner, "minors": _codes(pile.minors)}
        | {"caption": events.describe_move(view.rules.attribution(pile.major), language=spoken())}
        for pile in view.stacks
    ]
    return {
        "seats": seats,
        "terms": [{"text": _("Cards left to draw: {count}", count=view.stock_size)}],
        "talon": [],
        "drawn": _codes(view.draws[-1:]) if view.turn == view.seat else [],
        "trick": [],
        "last_trick": None,
        "stacks": stacks,
    }


def _lots(
    view: GameView, log: list[dict[str, Any]], players: Sequence[str]
) -> list[dict[str, Any]]:
    """Return each lot, or set of cards that has been shown, with the number of its latest event.

    A lot is ``news`` if another player showed it. The talon is not: the page draws it on the table.
    """
    lots: dict[str, dict[str, Any]] = {}
    for number, event in enumerate(log):
        match event:
            case {"type": "talon-shown"}:
                title = _("Turned up")
            case {"type": "discard-shown"} | {"kind": "discard"} if event["cards"]:
                title = _("Discarded by {player}", player=players[event["seat"]])
            case {"type": "hand-shown" | "declared"} | {"kind": "show"} if event["cards"]:
                title = _("Shown by {player}", player=players[event["seat"]])
            case _:
                continue
        lot = lots.setdefault(title, {"title": title, "cards": [], "notes": []})
        cards = {Card.parse(code) for code in (*lot["cards"], *event["cards"])}
        lot["cards"] = _codes(view.rules.sorted(cards))
        lot["notes"] += [event["text"]] if event["type"] == "declared" else []
        lot |= {"event": number, "news": event.get("seat", view.seat) != view.seat}
    return list(lots.values())
