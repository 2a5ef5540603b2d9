"""A match between two deals: what was agreed, what has been played, and who deals next."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, Generic, Self, cast, final

import attrs

from tarot import chance, events, variants
from tarot._engine import adapter
from tarot._support.checks import check_count, check_digits, check_name, check_names
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.game import MoveT, State, Variant, check_rules, seat_fields
from tarot.matches.log import Entry, Played, seat_of
from tarot.messages import Voice, invalid
from tarot.words import carry_notes, signed

MOST_DEALS: Final = 1_000_000
_MOST_PLAYERS: Final = 1000
_MOST_REPLACED_IN_A_DEAL: Final = 200
_LONGEST_NEW_NAME: Final = 200
_TARGET_DIGITS: Final = 100


@final
@attrs.frozen(kw_only=True)
class Agreement(Generic[MoveT]):
    """All that is settled before the first deal."""

    rules: Variant[MoveT]
    players: tuple[str, ...]
    deals: int
    seed: str = attrs.field(repr=False)
    first_dealer: str
    target: int | None = None
    takebacks: bool = False

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """The players who score together all match; each alone, unless the rules pair them."""
        rules, players = self.rules, self.players
        if (sides := adapter.fixed_sides(rules)) and len(players) == rules.players:
            return tuple(tuple(players[seat] for seat in side) for side in sides)
        return tuple((player,) for player in players)


def agree(
    rules: Variant[MoveT],
    players: Iterable[str],
    deals: int | None,
    seed: chance.Seed | None,
    first_dealer: str | None,
    target: int | None = None,
    takebacks: bool = False,
) -> Agreement[MoveT]:
    """Check the terms of a match and fill in those left open."""
    check_rules(rules)
    table = check_names("players", players)
    if not isinstance(takebacks, bool):
        raise wrong_type("takebacks", "true or false", takebacks)
    if not rules.players <= len(table) <= _MOST_PLAYERS:
        raise InvalidValueError(
            f"{rules.name} needs {rules.players} players, or up to {_MOST_PLAYERS:,} who take "
            f"turns to sit out, not {len(table):,}"
        )
    if target is not None:
        target = check_count("target", target)
        check_digits("target", target, _TARGET_DIGITS)
        if adapter.target(rules) is not None:
            rules = variants.configure(rules, {"target": target})
    elif deals is None and (target := adapter.target(rules)) is None:
        raise InvalidValueError(f"a match of {rules.name} needs deals=, or a target=")
    deals = check_count("deals", MOST_DEALS if deals is None else deals)
    if deals > MOST_DEALS:
        raise InvalidValueError(f"deals must be at most {MOST_DEALS:,}, not {quote(deals)}")
    dealer = seat_of(first_dealer, table, ())
    return Agreement(
        rules=rules,
        players=table,
        deals=deals,
        seed=chance.fresh() if seed is None else chance.derive(seed),
        first_dealer=table[-1 if dealer is None else dealer],
        target=target,
        takebacks=takebacks,
    )


@final
@attrs.frozen
class Carried:
    """A game's carry, with its values for each seat filed under the players' names."""

    carry: Any
    """None in a game where nothing carries over."""
    by_player: Mapping[str, tuple[object, ...]]

    @classmethod
    def first(cls, rules: Variant, players: Sequence[str]) -> Self:
        """Return what a match starts with."""
        carry = adapter.first_carry(rules)
        return cls(carry, {} if carry is None else dict.fromkeys(players, _of_seat(carry, 0)))

    def leaving(self, carry: object, seats: Sequence[str]) -> Self:
        """Return the carry after a deal that left *carry*. Players who sat out keep theirs."""
        if carry is None:
            return self
        seated = {player: _of_seat(carry, seat) for seat, player in enumerate(seats)}
        return type(self)(carry, {**self.by_player, **seated})

    def seated(self, seats: Sequence[str]) -> object:
        """Return the carry for a deal with these players in its seats."""
        if self.carry is None:
            return None
        columns = zip(*(self.by_player[player] for player in seats), strict=True)
        return attrs.evolve(self.carry, **dict(zip(seat_fields(self.carry), columns, strict=True)))

    def settlement(self, rules: Variant, players: Sequence[str]) -> tuple[int, ...]:
        """Return what each of *players* scores for what is left when the match ends."""
        if self.carry is None:
            return (0,) * len(players)
        # The game settles by seat, and there may be more players: give each the first seat in turn.
        tables = ([*players, *players][n : n + rules.players] for n in range(len(players)))
        return tuple(adapter.settlement(rules, self.seated(seats))[0] for seats in tables)

    def radelci(self, players: Sequence[str]) -> dict[str, int]:
        """Return the radelci of each of *players*, in a game that has them."""
        if self.carry is None or "radelci" not in (fields := seat_fields(self.carry)):
            return {}
        index = list(fields).index("radelci")
        return {player: cast("int", self.by_player[player][index]) for player in players}

    def notes(
        self, rules: Variant, players: Sequence[str], over: bool, say: Voice
    ) -> Iterator[str]:
        """Tell *players* what is carried, and what it costs them when the match is *over*."""
        if not over:
            for note in carry_notes(self.seated(players), say):
                yield say("Carried over: {note}.", note=note)
        if any(due := self.settlement(rules, players)):
            sentence = "Unused radelci would cost this if the match ended now: {each}."
            if over:
                sentence = "The totals include the cost of unused radelci: {each}."
            yield say(sentence, each=say.each(map(signed, due)))


def _of_seat(carry: object, seat: int) -> tuple[object, ...]:
    return tuple(values[seat] for values in seat_fields(carry).values())


@final
@attrs.frozen(kw_only=True, eq=False, repr=False)
class Ledger(Generic[MoveT]):
    """A match's finished deals, totals and next dealer, under the players' present names."""

    agreement: Agreement[MoveT]
    dealer: str
    totals: tuple[int, ...]
    """The sums of the deals' scores."""
    carried: Carried
    seating: tuple[int, ...]
    """For each seat, the index of its player in the list of players."""
    filed: int = 0
    """The finished deals, void ones included."""
    counted: int = 0
    voids: int = 0
    """The void deals since the last that counted."""
    abandoned: State[MoveT] | None = None
    """The deal that was in progress, if the match was ended early."""
    log: Entry | None = None

    @classmethod
    def open(cls, agreement: Agreement[MoveT]) -> Self:
        """Return the ledger of a new match."""
        return cls(
            agreement=agreement,
            dealer=agreement.first_dealer,
            totals=(0,) * len(agreement.players),
            carried=Carried.first(agreement.rules, agreement.players),
            seating=_seating(agreement, agreement.first_dealer),
        )

    @property
    def over(self) -> bool:
        """Whether it was ended, its deals are played, or one team alone leads at the target."""
        if (target := self.agreement.target) is not None and max(self.totals) >= target:
            totals = dict(zip(self.agreement.players, self.totals, strict=True))
            if [totals[team[0]] for team in self.agreement.teams].count(max(self.totals)) == 1:
                return True
        return self.counted == self.agreement.deals or self.abandoned is not None

    @property
    def seats(self) -> tuple[str, ...]:
        """The players of the next deal, by seat."""
        players = self.agreement.players
        return tuple([players[place] for place in self.seating])

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """Who has no seat in the next deal."""
        players = self.agreement.players
        if len(players) == len(self.seating):
            return ()
        return tuple(name for place, name in enumerate(players) if place not in self.seating)

    @property
    def played(self) -> tuple[Played, ...]:
        """The finished deals, oldest first."""
        return tuple([self._renamed(each) for each in self.log or () if each.played][::-1])

    @property
    def latest(self) -> Played | None:
        """The last of :attr:`played`."""
        return next((self._renamed(each) for each in self.log or () if each.played), None)

    @property
    def this_deal(self) -> list[Entry]:
        """The entries of the deal in progress."""
        return self.log.since_deal(self.filed) if self.log else []

    @property
    def settlement(self) -> tuple[int, ...]:
        """What each player scores for what is still carried at the end; zeros until then."""
        rules, players = self.agreement.rules, self.agreement.players
        return self.carried.settlement(rules, players) if self.over else (0,) * len(players)

    def deal(self) -> tuple[Self, State[MoveT]]:
        """Return the ledger once the next deal has begun, and the first state of that deal."""
        seed, seats = chance.derive(self.agreement.seed, self.counted + 1, self.voids), self.seats
        # The last seat stands in for a dealer who sits out, so the player after him speaks first.
        seat = seats.index(self.dealer) if self.dealer in seats else len(seats) - 1
        state = self.agreement.rules.deal(seed=seed, dealer=seat)
        if (carry := self.carried.seated(seats)) is not None:
            state = adapter.start(state.rules, state.deal, carry)
        return self.note(None, events.Seated(self.counted + 1, seats), None), state

    def entry(
        self,
        state: State[MoveT] | None,
        event: events.Event | None = None,
        resumed: State[MoveT] | None = None,
        played: Played | None = None,
    ) -> Entry:
        """Return the next entry of the log, for a deal that has reached *state*."""
        players = self.agreement.players
        return Entry(self.log, self.filed, players, self.seating, state, event, resumed, played)

    def note(
        self, state: State[MoveT] | None, event: events.Event, resumed: State[MoveT] | None
    ) -> Self:
        """Return the ledger after an *event* at *state*, and the deal then *resumed*."""
        return attrs.evolve(self, log=self.entry(state, event, resumed))

    def file(self, state: State[MoveT]) -> Self:
        """Return the ledger once the deal has ended in *state*."""
        played: Played = Played(
            state=state, seats=self.seats, dealer=self.dealer, sitting_out=self.sitting_out
        )
        scores, players, rules = played.scores, self.agreement.players, state.rules
        redeals = played.sitting_out or adapter.same_dealer_redeals(rules)
        dealer = self.dealer
        if not (state.void and redeals):
            dealer = players[(players.index(dealer) + 1) % len(players)]
        return attrs.evolve(
            self,
            dealer=dealer,
            seating=_seating(self.agreement, dealer),
            carried=self.carried.leaving(adapter.carry_out(state), played.seats),
            totals=tuple(n + scores[name] for name, n in zip(players, self.totals, strict=True)),
            filed=self.filed + 1,
            counted=self.counted + (not state.void),
            voids=self.voids + 1 if state.void else 0,
            log=self.entry(state, played=played),
        )

    def end(self, state: State[MoveT]) -> Self:
        """Return the ledger of a match that is ended at *state*."""
        return attrs.evolve(self.note(state, events.MatchEnded(), state), abandoned=state)

    def replace(self, state: State[MoveT], old: str, new: str) -> Self:
        """Return the ledger once the player *new* has taken over from *old*, at *state*."""
        terms = self.agreement
        check_name("players", old)
        seat = seat_of(old, self.seats, self.sitting_out)
        if isinstance(new, str) and not (new.strip() and len(new) <= _LONGEST_NEW_NAME):
            template = "a name has from 1 to {most} characters"
            raise invalid(template, most=_LONGEST_NEW_NAME).because("bad-name")
        check_name("players", new)
        if new in terms.players:
            raise invalid("{name} is playing already", name=quote(new)).because("name-taken")
        replaced = sum(isinstance(each.event, events.Replaced) for each in self.this_deal)
        if replaced >= _MOST_REPLACED_IN_A_DEAL:
            raise invalid("too many players were replaced in this deal").because(
                "too-many-replacements"
            )
        now = {name: name for name in terms.players} | {old: new}
        by_player = {now[name]: each for name, each in self.carried.by_player.items()}
        return attrs.evolve(
            self.note(state, events.Replaced(old, new, seat), state),
            agreement=attrs.evolve(
                terms, players=tuple(now.values()), first_dealer=now[terms.first_dealer]
            ),
            dealer=now[self.dealer],
            carried=Carried(self.carried.carry, by_player),
        )

    def _renamed(self, entry: Entry) -> Played:
        played = entry.played
        assert played is not None
        if entry.players == self.agreement.players:
            return played
        now = dict(zip(entry.players, self.agreement.players, strict=True))
        return Played(
            state=played.state,
            seats=tuple([now[name] for name in played.seats]),
            dealer=now[played.dealer],
            sitting_out=tuple([now[name] for name in played.sitting_out]),
        )


def _seating(agreement: Agreement, dealer: str) -> tuple[int, ...]:
    """Return who has each seat. Those who sit out are spread evenly, from the dealer on."""
    players, seats = len(agreement.players), agreement.rules.players
    if not (spare := players - seats):
        return tuple(range(seats))
    out, first = {n * players // spare for n in range(spare)}, agreement.players.index(dealer)
    return tuple((first + step) % players for step in range(players) if step not in out)
