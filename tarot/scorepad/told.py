"""What has been told of one deal."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import cast, final

from tarot.errors import InvalidValueError
from tarot.game import Side
from tarot.messages import invalid
from tarot.scorepad.facts import GAME, Claim, Fact, Value, Who, Words, missing, write_number


@final
class Told:
    """The values of a deal's facts. It notes which are read, so that none is ignored."""

    __slots__ = ("attack", "facts", "players", "quiet", "unread", "values")

    def __init__(self, facts: Mapping[str, Fact], values: dict[str, Value], players: int) -> None:
        self.facts, self.values, self.players = facts, values, players
        self.unread = dict(values)
        self.attack: tuple[int, ...] = ()
        """The taker and any partner, once :meth:`sides` has read them."""
        self.quiet: Collection[int] = ()
        """The seats that should not be taken to speak for their side."""

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def need(self, name: str, *instead: str) -> None:
        """Raise unless the fact *name* was told."""
        if name not in self.values:
            raise missing(self.facts[name], *(self.facts[other] for other in instead))

    def _get(self, name: str) -> Value:
        self.unread.pop(name, None)
        return self.values.get(name)

    def contract(self) -> str:
        """Return the word for the contract."""
        self.need("contract")
        return cast("str", self._get("contract"))

    def sides(self, *, calls: bool = False) -> tuple[int, int | None]:
        """Return the seats of the taker and the partner. A taker who *calls* needs one told."""
        taker, partner = self.needed("taker"), None
        if calls:
            self.need("partner")
        if calls or self.values.get("partner") == taker:
            partner = self.number("partner")
        self.attack = (taker,) if partner is None or partner == taker else (taker, partner)
        return taker, None if partner == taker else partner

    def number(self, name: str) -> int | None:
        """Return a number or a seat, if it was told."""
        return cast("int | None", self._get(name))

    def needed(self, name: str, *instead: str) -> int:
        """Return a number or a seat that must be told."""
        if (number := self.number(name)) is None:
            raise missing(self.facts[name], *(self.facts[other] for other in instead))
        return number

    def flag(self, name: str) -> bool:
        """Return a flag, which is false unless it was told."""
        return bool(self._get(name))

    def made(self, *instead: str) -> bool:
        """Return whether the taker won, which must be told."""
        self.need("made", *instead)
        return self.flag("made")

    def words(self, name: str) -> tuple[str, ...]:
        """Return a list of words."""
        return cast("tuple[str, ...]", self._get(name) or ())

    def seats(self, name: str) -> tuple[int, ...]:
        """Return a list of players."""
        return cast("tuple[int, ...]", self._get(name) or ())

    def claims(self, name: str) -> tuple[Claim, ...]:
        """Return what was announced, doubled or declared."""
        return cast("tuple[Claim, ...]", self._get(name) or ())

    def counts(self, name: str) -> dict[int, int]:
        """Return the numbers that were told, by seat."""
        return cast("dict[int, int]", self._get(name) or {})

    def side(self, name: str) -> Side | None:
        """Return the side that a bonus went to."""
        who = cast("Who | None", self._get(name))
        return None if who is None else self.side_of(who)

    def side_of(self, who: Who) -> Side:
        """Return the side of a seat."""
        if isinstance(who, Side):
            return who
        return Side.ATTACK if who in self.attack else Side.DEFENCE

    def _speaker(self, who: Who, busy: Collection[Who | None]) -> int:
        """Return the seat of *who*. For a side, prefer a seat that is neither quiet nor *busy*."""
        if not isinstance(who, Side):
            return who
        defenders = (seat for seat in range(self.players) if seat not in self.attack)
        seats = self.attack if who is Side.ATTACK else defenders
        return min(seats, key=lambda seat: (seat in self.quiet, seat in busy))

    def declarers(self, name: str) -> Iterator[tuple[str, int, int | None]]:
        """Yield each word that a player declared for himself, with his seat and its number."""
        for word, who, number in self.claims(name):
            if not isinstance(who, int):
                template = "{fact}: name the player who had {word}"
                raise invalid(template, fact=self.facts[name], word=word)
            yield word, who, number

    def shares(self, name: str, whole: int, slack: int = 0) -> tuple[int, ...]:
        """Return each seat's part of a pack of *whole*. One may be left out, to have the rest."""
        counts, fact = self.counts(name), self.facts[name]
        if len(counts) < self.players - 1:
            raise missing(fact)
        rest = whole - sum(counts.values())
        if rest < -slack or (rest > slack and len(counts) == self.players):
            raise wrong_sum(fact, whole - rest, whole)
        return tuple([counts.get(seat, max(rest, 0)) for seat in range(self.players)])

    def pledges(
        self, settled: Iterable[str] = (), *, implied: Iterable[Claim] = (), holder: str = ""
    ) -> list[tuple[str, int, tuple[int, ...]]]:
        """Return the word, the announcer and the doublers of each announcement and of the game.

        What became of an announced bonus must be told, unless other facts have *settled* it. The
        contract makes the *implied* announcements, and only the called player can make *holder*.
        """
        said = [*self.claims("announced")]
        said += [each for each in implied if all(each.word != claim.word for claim in said)]
        doublers = [claim.who for claim in self.claims("doubled")]
        standing: list[tuple[str, int]] = []
        for word, who, _ in said:
            if word not in settled:
                self.need(word.replace("-", "_"))
            seat = self._speaker(cast("Who", who), doublers if who is Side.DEFENCE else ())
            standing.append(
                (word, self.attack[-1] if word == holder and seat in self.attack else seat)
            )
        doubled = [
            self._doubled(claim, standing) for claim in self.claims("doubled") if claim.number
        ]
        answered = [pledge[:2] for pledge in doubled]
        return doubled + [(*pledge, ()) for pledge in standing if pledge not in answered]

    def _doubled(
        self, claim: Claim, standing: Sequence[tuple[str, int]]
    ) -> tuple[str, int, tuple[int, ...]]:
        word, who, times = claim.word, claim.who, claim.number or 0
        if times > len(levels := self.facts["doubled"].levels):
            raise invalid("there is no double after {last}", last=Words(levels[-1:]))
        seats = [self.attack[0]] if word == GAME else [n for said, n in standing if said == word]
        if not seats:
            raise invalid("{bonus} was doubled, so tell who announced it", bonus=Words([word]))
        if who is not None:
            seats = [seat for seat in seats if self.side_of(seat) is not self.side_of(who)]
        if len(seats) != 1:
            template = "name the opponent who was the first to double {bonus}"
            raise invalid(template, bonus=Words([word]))
        # Only the number of doubles is told, so any seat of the right side can have said them.
        side, announcers = self.side_of(seats[0]), [seat for _, seat in standing]
        turns = (
            self._speaker(side.other if who is None else who, announcers),
            self._speaker(side, announcers),
        )
        return word, seats[0], (turns * times)[:times]

    def possible_piles(
        self, losers: Sequence[int], whole: int, sizes: Iterable[int], gap: int = 1
    ) -> tuple[int, ...]:
        """Share *whole* so that *losers* lead by *gap*, with the first of *sizes* that can."""
        empty = self.seats("no_tricks") if "no_tricks" in self.facts else ()
        others = [seat for seat in range(self.players) if seat not in (*losers, *empty)]
        for size in sizes if set(losers).isdisjoint(empty) else ():
            piles = [size * (seat in losers) for seat in range(self.players)]
            rest = whole - sum(piles)
            for place, seat in enumerate(others):
                piles[seat] = (rest + place) // len(others)
            # A trick has a card from each player.
            if sum(piles) == whole and all(self.players <= piles[n] <= size - gap for n in others):
                return tuple(piles)
        raise invalid("the cards cannot fall that way: give each player's points")

    def losers_piles(self, whole: int, half: int, gap: int = 1) -> tuple[int, ...]:
        """Return piles that agree with the losers told, who have a majority if over *half*."""
        if not (losers := self.seats("losers")):
            raise missing(self.facts["losers"], self.facts["piles"])
        under, over = range(half, 0, -1), range(half + 1, whole + 1)
        if "majority" not in self:
            return self.possible_piles(losers, whole, (*under, *over), gap)
        return self.possible_piles(losers, whole, over if self.flag("majority") else under, gap)


def wrong_sum(fact: Fact, total: int, whole: int) -> InvalidValueError:
    """Build the error for counts that do not make up the pack."""
    return invalid(
        "the points add up to {total}, not {whole}",
        total=write_number(total, fact.parts),
        whole=write_number(whole, fact.parts),
    )


def disagreement(fact: Fact, told: int, counted: int) -> InvalidValueError:
    """Build the error for a number that the count contradicts."""
    template = "{fact} is {counted} by the count, not {told}"
    return invalid(template, fact=fact, counted=counted, told=told)
