"""The end of a deal as a magazine prints it: open hands and the count so far, with no history."""

import re
from typing import Any, Final, Self, final

import attrs

from tarot._engine.core import unchecked
from tarot._engine.options import as_stored, former_defaults
from tarot._support import json_data
from tarot._support.checks import check_fields, check_range, check_seat, require
from tarot._support.documents import read_value, write_value
from tarot.cards import PACK, SUIT_CARDS, Card, CardSet, parse_cards
from tarot.errors import FormatError, InvalidValueError, quote, wrong_type
from tarot.games.french import moves, scoring
from tarot.games.french.core.deal import COURTS, OUDLERS, aside
from tarot.games.french.core.play import HALF_POINTS, ORDINARY_TRICK, excuse_wins, keeps_last_excuse
from tarot.games.french.game import Rules, State
from tarot.games.french.options import Contract, Handful, LeadBan, Options
from tarot.games.french.scoring import Score
from tarot.games.french.tally import PACK_POINTS, Tally, Terms, check_terms
from tarot.messages import NOT_IN_HAND, Refusal
from tarot.tricks.core.cards import KINGS
from tarot.tricks.core.policy import Progress
from tarot.tricks.game import GAME_OVER
from tarot.tricks.moves import against_revoke, progress
from tarot.tricks.types import Phase, Side


@final
@attrs.frozen(kw_only=True, repr=False)
class Ending:
    """A position in trick play, from :meth:`parse` or :meth:`of`. It never changes.

    An impossible position raises :class:`~tarot.InvalidValueError`. The last three fields are
    reset when they cannot affect the play or the score, so that equivalent positions are equal.

    >>> ending = Ending.parse("garde by 0; 61 points; 3 oudlers; SK | SQ | H2 | S5; lead 0")
    >>> for card in ("SK", "SQ", "H2", "S5"):
    ...     ending = ending.play(Card.parse(card))
    >>> ending.points, ending.scores
    (70.0, (354, -118, -118, -118))
    """

    rules: Rules
    contract: Contract
    taker: int
    partner: int | None = None
    hands: tuple[CardSet, ...]
    """What each seat holds now."""
    leader: int
    """The seat that led, or is to lead, the trick in progress; at the end, the last winner."""
    trick: tuple[Card, ...] = ()
    """The cards of the trick in progress, from the leader's on."""
    points: float
    """The attack's card points in finished tricks, with its discard or dog."""
    oudlers: int
    """The attack's oudlers among those cards."""
    handfuls: tuple[Handful, ...] = ()
    slam_announced: bool = False
    miseres: tuple[int, ...] = ()
    """The seat of each misère declared."""
    called: Card | None = None
    """The called card, until the opening lead, which it restricts."""
    unbeaten: bool = False
    """Whether the leader's side has won every trick so far."""
    petit_fell: bool = False
    """Whether the Petit was in the latest trick, if that can still give petit au bout."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        _check_table(self)
        self._reset_idle_facts()
        _check_count(self)
        object.__setattr__(self, "points", float(self.points))

    @classmethod
    def parse(cls, text: str) -> "Ending":
        """Invert ``str(ending)``, or raise a :class:`~tarot.FormatError` that names the fault."""
        facts, options = _read(text)
        with json_data.at("the ending"):
            if len(facts["hands"]) not in (3, 4, 5):
                raise FormatError(f"it needs 3, 4 or 5 hands, not {len(facts['hands'])}")
            stored = as_stored(Rules, options)
            rules = json_data.changed(Rules(players=len(facts["hands"])), stored, "options")
            return cls(rules=rules, **facts)

    @classmethod
    def of(cls, state: State) -> "Ending":
        """Return the position of a *state* that is in trick play, or has been played out."""
        if not isinstance(state, State):
            raise wrong_type("state", "a french.State (view.sample makes one from a view)", state)
        if state.phase is not Phase.PLAY and state.tally is None:
            now = "is void" if state.void else f"is in the phase '{state.phase}'"
            raise InvalidValueError(f"an ending needs a deal in trick play, and this deal {now}")
        rules, view, pile = state.rules, state.view(None), aside(state._position)
        facts = {
            "rules": rules,
            "contract": state.contract,
            "taker": state.taker,
            "partner": state.partner,
            "hands": tuple(map(state._position.hand_before_play, range(rules.players))),
            "leader": view.plays[0][0] if view.plays else state.turn,
            "points": scoring.card_points(pile),
            "oudlers": len(pile & OUDLERS),
            "handfuls": tuple(shown.handful for shown in view.handfuls),
            "slam_announced": view.slam_announced,
            "miseres": tuple(seat for seat, _ in view.miseres),
            "called": state.called if rules.lead_ban is LeadBan.CALLED_SUIT else None,
            "unbeaten": True,
        }
        ending: Ending = unchecked(cls, facts)
        for _, card in view.plays:
            ending = ending._after(card)
        return ending

    @property
    def turn(self) -> int | None:
        """The seat to play; ``None`` at the end."""
        return (self.leader + len(self.trick)) % len(self.hands) if any(self.hands) else None

    @property
    def tricks_left(self) -> int:
        """How many tricks are left, with the one in progress."""
        return max(map(len, self.hands))

    def side_of(self, seat: int) -> Side:
        """Return the side that *seat* plays on."""
        return Side.ATTACK if seat in (self.taker, self.partner) else Side.DEFENCE

    def legal_moves(self) -> tuple[Card, ...]:
        """Return the cards that :meth:`play` accepts, in pack order."""
        if self.turn is None:
            return ()
        return tuple(moves.playable(self.hands[self.turn], self.trick, opening_call=self.called))

    def play(self, move: Card) -> "Ending":
        """Return the ending after that card, or raise :class:`~tarot.IllegalMoveError`."""
        if not isinstance(move, Card) or move not in self.legal_moves():
            raise self._objection(move).error(move)
        return self._after(move)

    @property
    def tally(self) -> Tally | None:
        """The count, once the last trick is played."""
        if self.turn is not None:
            return None
        side = self.side_of(self.leader)
        facts = self._terms() | {"points": self.points, "oudlers": self.oudlers}
        facts["petit_au_bout"] = side if self.petit_fell else None
        facts["slam"] = side if self.unbeaten else None
        tally: Tally = unchecked(Tally, facts)
        return tally

    @property
    def score(self) -> Score | None:
        """The itemised score, once the last trick is played."""
        tally = self.tally
        return None if tally is None else scoring.score_unchecked(tally, self.rules)

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end."""
        return None if (score := self.score) is None else score.scores

    def _terms(self) -> dict[str, Any]:
        names = ("contract", "taker", "partner", "handfuls", "slam_announced", "miseres")
        return attrs.asdict(self, recurse=False, filter=attrs.filters.include(*names))

    def _hands_before_the_trick(self) -> list[CardSet]:
        hands = list(self.hands)
        for seat, card in enumerate(self.trick, self.leader):
            hands[seat % len(hands)] |= {card}
        return hands

    def _progress(self) -> Progress:
        """Return the trick in progress, as the engine holds it."""
        return progress(ORDINARY_TRICK, len(self.hands), self.trick, leader=self.leader)

    def _objection(self, move: object) -> Refusal:
        if not isinstance(move, Card):
            return Refusal("not-a-move", "an ending takes a Card; Card.parse reads a code")
        if self.turn is None:
            return GAME_OVER
        hand = self.hands[self.turn]
        if move not in hand:
            return NOT_IN_HAND
        revoke = against_revoke(self._progress(), hand, move)
        return revoke or moves.against_card(self.trick, self.called)

    def _after(self, card: Card) -> Self:
        trick = (*self.trick, card)
        facts = attrs.asdict(self, recurse=False)
        facts |= {"hands": tuple(hand - {card} for hand in self.hands), "trick": trick}
        if len(trick) == len(self.hands):
            facts |= self._gathered(trick)
        after: Self = unchecked(Ending, facts)
        after._reset_idle_facts()
        return after

    def _gathered(self, trick: tuple[Card, ...]) -> dict[str, object]:
        """Return the facts that change when *trick* is complete."""
        players, rule, last = len(self.hands), self.rules.last_excuse, self.tricks_left == 1
        place = moves.trick_winner(trick, excuse_wins=last and excuse_wins(rule, self.unbeaten))
        winner = (self.leader + place) % players
        winners, first = self.side_of(winner), self.tricks_left == self.rules.hand_size
        unbeaten = first or (self.unbeaten and winners is self.side_of(self.leader))
        taken = CardSet(trick if winners is Side.ATTACK else ())
        cards = len(taken)
        if Card.EXCUSE in trick:
            side = self.side_of((self.leader + trick.index(Card.EXCUSE)) % players)
            won = side is winners
            if won != (not last or keeps_last_excuse(rule, won, won and unbeaten)):
                taken ^= {Card.EXCUSE}
        return {
            "trick": (),
            "leader": winner,
            # An Excuse that does not go with its trick is exchanged for a low card.
            "points": self.points + scoring.card_points(taken) + (cards - len(taken)) / 2,
            "oudlers": self.oudlers + len(taken & OUDLERS),
            "unbeaten": unbeaten,
            "petit_fell": Card.TRUMP_1 in trick
            or (self.petit_fell and trick[place] is Card.EXCUSE),
        }

    def _reset_idle_facts(self) -> None:
        left, played = self.tricks_left, self.rules.hand_size - self.tricks_left
        unbeaten = self.unbeaten or played < 2
        petit_fell = self.petit_fell and (not left or (left == 1 and unbeaten))
        object.__setattr__(self, "called", None if played or self.trick else self.called)
        object.__setattr__(self, "unbeaten", unbeaten)
        object.__setattr__(self, "petit_fell", petit_fell)

    def __str__(self) -> str:
        return _write(self)

    def __repr__(self) -> str:
        return f"Ending.parse({str(self)!r})"


# The checks that an ending could have come from a deal.


def _check_table(ending: Ending) -> None:
    """Raise if the seats, the declarations or the cards on the table are impossible."""
    rules, hands, trick = ending.rules, ending.hands, ending.trick
    players = rules.players
    require(len(hands) == players, f"there are {len(hands)} hands for {players} players")
    check_seat("the leader", ending.leader, players)
    require(ending.partner != ending.taker, "a taker who is alone has no partner: leave it out")
    check_terms(Terms(**ending._terms()), rules)
    require(len(trick) < players, f"a trick in progress has at most {players - 1} cards")
    cards = [*(card for hand in hands for card in hand), *trick]
    if twice := CardSet(card for card in cards if cards.count(card) > 1):
        raise InvalidValueError(f"a card cannot be in two places: {twice}")
    require(not (ending.petit_fell and Card.TRUMP_1 in cards), "the Petit is still in play")
    whole = ending._hands_before_the_trick()
    sizes = [len(hand) for hand in whole]
    counts = ", ".join(map(str, sizes))
    require(len(set(sizes)) == 1, f"with the cards of the trick, the hands are unequal: {counts}")
    require(sizes[0] <= rules.hand_size, f"a hand has at most {rules.hand_size} cards")
    if ending.called is not None:
        binds = rules.has_call and rules.lead_ban is LeadBan.CALLED_SUIT
        require(
            binds and ending.called in SUIT_CARDS, f"these rules have no call of {ending.called}"
        )
        for seat in (seat for seat, hand in enumerate(whole) if ending.called in hand):
            fits = ending.partner == (None if seat == ending.taker else seat)
            require(fits, f"seat {seat} holds the called card, so the partner is wrongly given")
    for place, card in enumerate(trick):
        seat = (ending.leader + place) % players
        allowed = moves.playable(whole[seat], trick[:place])
        require(card in allowed, f"seat {seat} cannot have played {card}, but only {allowed}")
    if sizes[0] == rules.hand_size and ending.slam_announced:
        require(ending.leader == ending.taker, "the taker leads after announcing a slam")


def _check_count(ending: Ending) -> None:
    """Raise unless the cards that are gone can be split between the sides to give the count."""
    rules, points, oudlers = ending.rules, ending.points, ending.oudlers
    require(0 <= points <= PACK_POINTS, f"points must be from 0 to {PACK_POINTS}")
    require(not points * 2 % 1, "points must be a multiple of 0.5")
    check_range("oudlers", oudlers, len(OUDLERS))
    gone = PACK - CardSet(card for hand in ending._hands_before_the_trick() for card in hand)
    out = len(gone & OUDLERS)
    require(oudlers <= out, f"the attack cannot have won {oudlers} oudlers: {3 - out} in play")
    attack_leads = ending.leader in (ending.taker, ending.partner)
    if ending.petit_fell:
        won = oudlers if attack_leads else out - oudlers
        require(won, "the side on lead has just won the Petit, so it has an oudler")

    played = rules.hand_size - ending.tricks_left
    tricks = [played if attack_leads else 0] if ending.unbeaten else range(1, played)
    possible = set().union(*(_counts(ending, gone, won) for won in tricks))
    if points * 2 not in possible:
        nearest = sorted(sorted(possible, key=lambda each: abs(each - 2 * points))[:2])
        counts = " or ".join(f"{each / 2:g}" for each in nearest)
        raise InvalidValueError(
            f"the attack cannot have {points:g} points with {oudlers} of the oudlers, "
            "given the cards that are gone"
            + ("" if ending.unbeaten else " and a trick to each side (else say 'unbeaten')")
            + (f": the nearest is {counts}" if counts else "")
        )


def _counts(ending: Ending, gone: CardSet, won: int) -> set[int]:
    """Return each number of half points that the attack can have after *won* tricks."""
    rules, contre = ending.rules, ending.contract is Contract.GARDE_CONTRE
    size = won * rules.players + (0 if contre else rules.dog_size)
    # Each way is (the attack's courts and oudlers, their half points less 1 each, its oudlers).
    ways, good = {(0, 0, 0)}, gone & (COURTS | OUDLERS) - {Card.EXCUSE}
    for card in good:
        extra, oudler = HALF_POINTS[card.value] - 1, card in OUDLERS
        barred = not won and ending.contract.takes_dog and card in KINGS | OUDLERS
        if not barred:
            ways |= {(cards + 1, total + extra, held + oudler) for cards, total, held in ways}
    if Card.EXCUSE in gone:  # It is paid for with a blank, so it needs no room in a pile.
        extra = HALF_POINTS[Card.EXCUSE.value] - 1
        ways |= {(cards, total + extra, held + 1) for cards, total, held in ways}
    room = len(gone) - size
    return {
        size + total
        for cards, total, held in ways
        if held == ending.oudlers and cards <= size and len(good) - cards <= room
    }


# An ending in one line. The manual's page on analysis is the specification.

EXAMPLE: Final = "garde by 0; 61 points; 3 oudlers; S2 SK | S3 SQ | H2 H3 | T2 T5; lead 0"

_LONGEST: Final = 2000
_SEAT: Final = "(?:seat )?([0-9])"
_CLAUSES: Final = {
    "option": r"([a-z_-]+) ?= ?(.*)",
    "contract": rf"([a-z -]+?) by {_SEAT}(?: with {_SEAT})?",
    "points": r"([0-9]{1,3}(?:[.,][0-9])?) (?:points?|pts)",
    "oudlers": r"([0-9]) (?:oudlers?|bouts?)",
    "lead": rf"lead {_SEAT}(?:[ :]+(.*))?",
    "handful": r"handful (\w+)",
    "misere": rf"mis[eè]re {_SEAT}",
    "called": r"called (\w+)",
    "slam_announced": r"slam announced",
    "unbeaten": r"unbeaten",
    "petit_fell": r"petit fell",
    "hands": r"(.*[|/].*)",
}
_NEEDED: Final = {
    "contract": "the contract, as in 'garde by 0'",
    "hands": "the hands, as in 'S2 SK | S3 SQ | H2 H3 | T2 T5'",
    "points": "the attack's points so far, as in '38 points'",
    "oudlers": "the attack's oudlers so far, as in '2 oudlers'",
    "lead": "the lead, as in 'lead 0'",
}


def _write(ending: Ending) -> str:
    """Return the line for *ending*."""
    flags = {
        "slam announced": ending.slam_announced,
        "unbeaten": ending.unbeaten,
        "petit fell": ending.petit_fell,
    }
    ally = "" if ending.partner is None else f" with {ending.partner}"
    usual = json_data.to_data(Options(players=ending.rules.players)) | former_defaults(Options)
    clauses = [
        f"{ending.contract} by {ending.taker}{ally}",
        f"{ending.points:g} points",
        f"{ending.oudlers} oudler{'s' * (ending.oudlers != 1)}",
        " | ".join(str(hand) or "-" for hand in ending.hands),
        " ".join(map(str, ("lead", ending.leader, *ending.trick))),
        *map(str, ending.handfuls),
        *(f"misere {seat}" for seat in ending.miseres),
        *([] if ending.called is None else [f"called {ending.called}"]),
        *(flag for flag, is_set in flags.items() if is_set),
        *(
            f"{name}={write_value(value)}"
            for name, value in json_data.to_data(ending.rules).items()
            if value != usual.get(name)
        ),
    ]
    return "; ".join(clauses)


def _read(text: str) -> tuple[dict[str, Any], dict[str, object]]:
    """Return the facts of a line, as the arguments of an ending, and its options as data."""
    if not isinstance(text, str):
        raise wrong_type("an ending", "text", text)
    if len(text) > _LONGEST:
        raise FormatError(f"too long: the limit for an ending is {_LONGEST:,} characters")
    facts: dict[str, Any] = {"handfuls": (), "miseres": ()}
    options: dict[str, object] = {}
    seen = set()
    # A comma can also separate cards, so it ends a clause only after "points".
    for part in re.split(r"[;\r\n]|(?<=points),", text.lstrip("\ufeff").lower()):
        if clause := " ".join(part.split()).removesuffix("."):
            with json_data.at(quote(clause)):
                kind, groups = _recognise(clause)
                name = groups[0].replace("-", "_") if kind == "option" else ""
                key = f"{name}=" if name else kind
                if key in seen and kind not in ("handful", "misere"):
                    raise FormatError("this is said twice")
                seen.add(key)
                if kind == "option":
                    options[name] = read_value(groups[1])
                else:
                    facts |= _understand(kind, groups, facts)
    if missing := [words for kind, words in _NEEDED.items() if kind not in seen]:
        raise FormatError(f"the ending lacks {'; '.join(missing)}")
    return facts, options


def _recognise(clause: str) -> tuple[str, tuple[str, ...]]:
    for kind, pattern in _CLAUSES.items():
        if found := re.fullmatch(pattern, clause):
            return kind, found.groups("")
    raise FormatError(f"this is not part of an ending, which reads like '{EXAMPLE}'")


def _understand(kind: str, groups: tuple[str, ...], facts: dict[str, Any]) -> dict[str, object]:
    match kind:
        case "contract":
            word, taker, partner = groups
            return {
                "contract": Contract("petite" if word == "prise" else word.replace(" ", "-")),
                "taker": int(taker),
                "partner": int(partner) if partner else None,
            }
        case "points":
            return {"points": float(groups[0].replace(",", "."))}
        case "oudlers":
            return {"oudlers": int(groups[0])}
        case "lead":
            return {"leader": int(groups[0]), "trick": parse_cards(groups[1])}
        case "handful":
            return {"handfuls": (*facts["handfuls"], Handful(groups[0]))}
        case "misere":
            return {"miseres": (*facts["miseres"], int(groups[0]))}
        case "called":
            return {"called": Card.parse(groups[0])}
        case "hands":
            hands = re.split("[|/]", groups[0])
            return {"hands": tuple(CardSet.parse(hand.strip(" -")) for hand in hands)}
    return {kind: True}
