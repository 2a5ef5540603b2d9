"""A match: the ledger of its finished deals, and the deal in progress."""

from collections.abc import Iterable, Sequence
from typing import Final, Generic, Literal, TypeVar, cast, final

import attrs

from tarot._engine import adapter
from tarot._engine.base import GameView
from tarot._engine.view_data import ViewData
from tarot._support.checks import check_count
from tarot._support.json_data import JsonObject
from tarot._support.markup import html_table
from tarot.chance import Seed
from tarot.errors import IllegalMoveError, InvalidValueError, wrong_type
from tarot.events import Claimed, Event
from tarot.game import MoveT, State, StateT, Variant, View, ViewT, check_state
from tarot.matches import log
from tarot.matches.ledger import Ledger, agree
from tarot.matches.log import Played, seat_of
from tarot.matches.view_data import DealData, MatchData, schema
from tarot.messages import Message, Refusal, Voice, invalid
from tarot.tournaments import Ranking, rank
from tarot.tricks.claims import NOT_CERTAIN
from tarot.tricks.game import TrickState
from tarot.words import signed

_MOST_VOID_AS_DEALT: Final = 1000
_DEALS_SHOWN: Final = 20
_OVER: Final = Refusal("game-over", "the match is over")

# For start. With the class's own variables, pyright would take their defaults and infer nothing.
_MoveT = TypeVar("_MoveT")
_StateT = TypeVar("_StateT", bound=State)
_ViewT = TypeVar("_ViewT", bound=View)


def _identity(ledger: Ledger) -> object:
    return ledger.agreement, ledger.played, ledger.abandoned


@final
@attrs.frozen(repr=False)
class Match(Generic[MoveT, StateT, ViewT]):
    """A match at one moment. Make one with :meth:`start`. It never changes.

    It knows the seed and every card, so give a player a :meth:`view` instead. Two matches are
    equal if they have the same terms and moves; moves that were taken back do not count.
    """

    _ledger: Ledger[MoveT] = attrs.field(eq=_identity)
    state: StateT | None
    """The deal in progress; ``None`` at the end."""

    @staticmethod
    def start(
        rules: Variant[_MoveT, _StateT, _ViewT],
        players: Iterable[str],
        *,
        deals: int | None = None,
        seed: Seed | None = None,
        first_dealer: str | None = None,
        target: int | Literal["own"] | None = "own",
        takebacks: bool = False,
    ) -> "Match[_MoveT, _StateT, _ViewT]":
        """Begin a match of so many *deals*, not counting void ones, or up to a *target*.

        With both, it ends at whichever comes first. The target is the game's own, if it has one;
        give ``None`` to play all the deals. If the leaders are level there, another deal is played.

        *players* are names in playing order. With more players than seats, they take turns to sit
        out. The last deals first unless *first_dealer* names another. With no *seed*, one is drawn
        from the system's entropy. *takebacks* is for practice: see :meth:`undo`.

        >>> from tarot import variants
        >>> Match.start(variants.get("french-3"), ["Ana", "Bea", "Cy"], deals=6, seed=7)
        <Match of french-3, deal 1 of 6: Ana to move>
        """
        if target == "own":
            target = adapter.target(rules)
        agreement = agree(rules, players, deals, seed, first_dealer, target, takebacks)
        return _deal_next(Ledger.open(agreement))

    @property
    def rules(self) -> Variant[MoveT, StateT, ViewT]:
        """The rules in force."""
        return cast("Variant[MoveT, StateT, ViewT]", self._ledger.agreement.rules)

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone's name, in playing order."""
        return self._ledger.agreement.players

    @property
    def deals(self) -> int:
        """The agreed number of deals; the limit of 1,000,000, if only a target was agreed."""
        return self._ledger.agreement.deals

    @property
    def target(self) -> int | None:
        """The total that ends the match; ``None`` if there is none."""
        return self._ledger.agreement.target

    @property
    def takebacks(self) -> bool:
        """Whether :meth:`undo` may go back past other players' moves and cards that were seen."""
        return self._ledger.agreement.takebacks

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """The players who score together all match; each alone, unless the rules pair them."""
        return self._ledger.agreement.teams

    @property
    def seed(self) -> str:
        """The seed, as text. A secret: it gives the cards of every deal."""
        return self._ledger.agreement.seed

    @property
    def first_dealer(self) -> str:
        """Who dealt first."""
        return self._ledger.agreement.first_dealer

    @property
    def deals_left(self) -> int:
        """How many more deals can be played, the one in progress included."""
        return 0 if self.over else self.deals - self._ledger.counted

    @property
    def deals_played(self) -> int:
        """How many deals are finished, not counting void ones."""
        return self._ledger.counted

    @property
    def over(self) -> bool:
        """Whether the agreed deals have been played, the target reached, or the match ended."""
        return self.state is None

    @property
    def ended_early(self) -> bool:
        """Whether it is over because of :meth:`end`."""
        return self._ledger.abandoned is not None

    @property
    def winners(self) -> tuple[str, ...]:
        """Who has the highest total at the end: several if they are partners, or level.

        It is empty until the end, and if no deal has counted.
        """
        standings = self.standings if self.over and self.deals_played else ()
        return tuple(line.name for line in standings if line.rank == 1)

    @property
    def dealer(self) -> str | None:
        """Who dealt the deal in progress; ``None`` at the end."""
        return None if self.over else self._ledger.dealer

    @property
    def seats(self) -> tuple[str, ...]:
        """The players of the deal in progress, by seat; empty at the end."""
        return () if self.over else self._ledger.seats

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """Who has no seat in the deal in progress; empty at the end."""
        return () if self.over else self._ledger.sitting_out

    @property
    def turn(self) -> str | None:
        """The player to move; ``None`` at the end."""
        seat = None if self.state is None else self.state.turn
        return None if seat is None else self.players[self._ledger.seating[seat]]

    @property
    def played(self) -> tuple[Played[StateT, ViewT], ...]:
        """The finished deals, void ones included, oldest first."""
        return cast("tuple[Played[StateT, ViewT], ...]", self._ledger.played)

    @property
    def totals(self) -> dict[str, int]:
        """Each player's score over the finished deals, with his :attr:`settlement`."""
        settlement, totals = self.settlement, zip(self.players, self._ledger.totals, strict=True)
        return {player: total + settlement[player] for player, total in totals}

    @property
    def settlement(self) -> dict[str, int]:
        """What each player scores as the match ends, such as for unused radelci; 0 until then."""
        return dict(zip(self.players, self._ledger.settlement, strict=True))

    @property
    def standings(self) -> Ranking[int]:
        """The players, highest total first. Those who tie share a rank."""
        return rank(self.totals)

    @property
    def team_standings(self) -> Ranking[int]:
        """The :attr:`teams`, highest first. A pair is named ``"Ana & Cy"``, and has one total."""
        totals = self.totals
        return rank({" & ".join(team): totals[team[0]] for team in self.teams})

    def view(self, name: str | None) -> ViewT:
        """Return what that player knows of the deal in progress or, at the end, of the last.

        ``None`` is a spectator, and so is a player who sits out.
        """
        ledger = self._ledger
        if self.state is None and (last := ledger.latest):
            return cast("ViewT", last.view(name))
        state = self.state or ledger.abandoned
        assert state is not None
        return cast("ViewT", state.view(seat_of(name, ledger.seats, ledger.sitting_out)))

    def events(self, name: str | None, *, skip_deals: int = 0, since: int = 0) -> tuple[Event, ...]:
        """Return all that a player has seen happen in the match, oldest first.

        The list only grows, so a client that has *n* events asks for the rest with ``since=n``.
        After the first call, the time taken depends on the events returned and not on the length
        of the match. *skip_deals* first leaves out that many deals of :attr:`played`.
        """
        since, skipped = check_count("since", since, 0), check_count("skip_deals", skip_deals, 0)
        place, last = seat_of(name, self.players, ()), self._ledger.log
        if last is None or self.state is not None:
            last = self._ledger.entry(self.state)
        if not skipped:
            return last.events(place, since)
        later = last.since_deal(skipped)
        return tuple(event for entry in later for event in entry.own_events(place))[since:]

    @property
    def radelci(self) -> dict[str, int]:
        """How many radelci each player has yet to cancel; empty outside Slovenian Tarok."""
        return self._ledger.carried.radelci(self.players)

    def notes(
        self, *, language: str = "en", players: Sequence[str] | None = None
    ) -> tuple[str, ...]:
        """Say in *language* what the deals have carried over, and what it costs at the end.

        *players* are names to show in place of :attr:`players`.
        """
        say = Voice(language).at_table(len(self.players), players or self.players)
        return tuple(self._ledger.carried.notes(self.rules, self.players, self.over, say))

    def view_data(self, name: str | None, *, language: str = "en") -> MatchData:
        """Return all that a player may know of the match, as JSON values that are safe to send.

        Its text is in *language*, with the players' names.
        """

        def seated(seats: tuple[str, ...], view: View) -> DealData:
            if isinstance(view, GameView):
                return {
                    "seats": list(seats),
                    "view": view.to_data(language=language, players=seats),
                }
            # Another package's game has keys of its own.
            return {"seats": list(seats), "view": cast("ViewData", view.to_data())}

        last = self._ledger.latest
        data: MatchData = {
            "format": "tarot-match-view",
            "version": 1,
            "deals": self.deals,
            "deals_left": self.deals_left,
            "deals_played": self.deals_played,
            "players": list(self.players),
            "teams": [list(team) for team in self.teams],
            "dealer": self.dealer,
            "sitting_out": list(self.sitting_out),
            "turn": self.turn,
            "over": self.over,
            "ended_early": self.ended_early,
            "winners": list(self.winners),
            "standings": [
                {"rank": s.rank, "name": s.name, "score": s.score} for s in self.standings
            ],
            "radelci": self.radelci,
            "settlement": self.settlement,
            "notes": list(self.notes(language=language)),
            "last": None if last is None else seated(last.seats, last.view(name)),
            "current": None if self.over else seated(self.seats, self.view(name)),
            "takebacks": self.takebacks,
        }
        if self.target is not None:
            data["target"] = self.target
        return data

    def view_schema(self) -> JsonObject:
        """Return the JSON Schema of :meth:`view_data`, for any match of this variant."""
        return schema(adapter.view_schema(self.rules))

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Return the moves that :meth:`play` accepts. There are none only at the end."""
        return () if self.state is None else self.state.legal_moves()

    def play(self, move: MoveT, *, by: str) -> "Match[MoveT, StateT, ViewT]":
        """Return the match after the player named *by* makes *move*.

        Raise :class:`~tarot.IllegalMoveError` if it is not his turn, or the rules forbid it. If the
        move ends a deal, that deal joins :attr:`played` and the next is dealt.
        """
        return self._reach(self._on_turn(by, move).play(move))

    def claim(self, *, by: str) -> "Match[MoveT, StateT, ViewT]":
        """Return the match after the player named *by* claims the remaining tricks.

        His view's ``can_claim`` must be true; if not, this raises :class:`~tarot.IllegalMoveError`.
        The tricks are played out as ordinary moves, in the order that scores best for each
        side, and the next deal begins.
        """
        state = self._on_turn(by, "claim")
        if not isinstance(state, TrickState):
            raise NOT_CERTAIN.error("claim")
        last = state.claim()
        claimed = Claimed(self.seats.index(by), len(last.tricks) - len(state.tricks))
        return _deal_next(self._ledger.note(state, claimed, state).file(last))

    def undo(self, *, by: str) -> "Match[MoveT, StateT, ViewT]":
        """Return the match before the last move that the player named *by* made in this deal.

        Unless the match allows :attr:`takebacks`, nobody may have moved since, and the move may
        have shown no card or holding. A finished deal stays finished. A refusal is an
        :class:`~tarot.IllegalMoveError`, whose reason is ``nothing-to-undo``, ``already-answered``,
        ``already-seen`` or, after 200 in a deal, ``too-many-takebacks``.
        """
        state, seat = self._seated(by, "undo")
        history = state.history
        made = [number for number, (mover, _) in enumerate(history) if mover == seat]
        if not made:
            raise log.NOTHING_TO_UNDO.error("undo")
        wanted = log.Takeback(made[-1], history[made[-1] :])
        earlier = log.takebacks_in(self._ledger.this_deal)
        if refusal := log.objection_to_undo(state, earlier, wanted, practice=self.takebacks):
            raise refusal.error("undo")
        before = log.rewound(state, history[: wanted.kept])
        return Match(self._ledger.note(state, wanted.event, before), before)

    def allow_takebacks(self) -> "Match[MoveT, StateT, ViewT]":
        """Return the match with :attr:`takebacks` allowed from now on, if all the players agree."""
        agreement = attrs.evolve(self._ledger.agreement, takebacks=True)
        return Match(attrs.evolve(self._ledger, agreement=agreement), self.state)

    def replace(self, old: str, new: str) -> "Match[MoveT, StateT, ViewT]":
        """Return the match once the player *new* has taken over from *old*, at any point of a deal.

        The newcomer gets that player's cards, total, carry and events, and replaces him in
        :attr:`played`. Earlier events keep the old name.
        """
        if self.state is None:
            raise invalid("the match is over").because("game-over")
        return Match(self._ledger.replace(self.state, old, new), self.state)

    def end(self) -> "Match[MoveT, StateT, ViewT]":
        """Return the match ended early. The deal in progress is not scored; the settlement is."""
        return self if self.state is None else Match(self._ledger.end(self.state), None)

    def _on_turn(self, by: str, move: object) -> StateT:
        """Return the deal in progress, or refuse *move* if it is not that player's turn."""
        state, seat = self._seated(by, move)
        if seat != state.turn:
            sentence = Message("it is {player}'s turn", player=self.turn)
            raise IllegalMoveError(move, "out-of-turn", sentence)
        return state

    def _seated(self, by: str, move: object) -> tuple[StateT, int | None]:
        """Return the deal in which a player wants to make *move*, and his seat if he has one."""
        if not isinstance(by, str):
            raise wrong_type("by", "the name of the player who asks", by)
        if self.state is None:
            raise _OVER.error(move)
        return self.state, seat_of(by, self.seats, self.sitting_out)

    def advance(self, state: StateT) -> "Match[MoveT, StateT, ViewT]":
        """Return the match at a later *state* of the deal in progress, which may be its last."""
        check_state(state)
        if self.state is None:
            raise invalid("the match is over").because("game-over")
        if state.rules != self.rules:
            raise InvalidValueError("this state has other rules than the match")
        if state.deal != self.state.deal:
            raise InvalidValueError("this state has other cards or another dealer than the match")
        if adapter.carry_in(state) != adapter.carry_in(self.state):
            raise InvalidValueError("this state has another carry than the match")
        made = self.state.history
        if state.history[: len(made)] != made:
            raise InvalidValueError("this state does not follow from the moves already made")
        return self._reach(state)

    def _reach(self, state: StateT) -> "Match[MoveT, StateT, ViewT]":
        if state.turn is None:
            return _deal_next(self._ledger.file(state))
        return Match(self._ledger, state)

    def _progress(self) -> str:
        if self.over:
            return f"over after deal {self.deals_played}"
        end = f"of {self.deals}" if self.target is None else f"on the way to {self.target}"
        return f"deal {self.deals_played + 1} {end}: {self.turn} to move"

    def __repr__(self) -> str:
        return f"<Match of {self.rules.name}, {self._progress()}>"

    def _repr_html_(self) -> str:
        """Show the scores of the last deals and the totals. A spectator knows all of that."""
        rows, totals, number = [], self.totals, 0
        for deal in self.played:
            number += not deal.state.void
            scores = [signed(deal.scores[name]) if name in deal.seats else "" for name in totals]
            rows.append(["void" if deal.state.void else str(number), deal.dealer, *scores])
        rows = [["Deal", "Dealer", *self.players], *rows[-_DEALS_SHOWN:]]
        rows.append(["Total", "", *map(signed, totals.values())])
        caption = f"Match of {self.rules.name}, {self._progress()}"
        return html_table(rows, "<<", caption=caption, notes=self.notes())


def _deal_next(ledger: Ledger[MoveT]) -> Match[MoveT, StateT, ViewT]:
    """Deal until someone has a move to make: a petit sec is over as soon as it is dealt."""
    voids_before = ledger.voids
    while not ledger.over:
        ledger, state = ledger.deal()
        if state.turn is not None:
            return Match(ledger, cast("StateT", state))
        ledger = ledger.file(state)
        if ledger.voids - voids_before >= _MOST_VOID_AS_DEALT:
            raise InvalidValueError(
                f"{state.rules.name} dealt {_MOST_VOID_AS_DEALT:,} void deals running, "
                "with no move to make"
            )
    return Match(ledger, None)
