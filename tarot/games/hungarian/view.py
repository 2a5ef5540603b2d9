"""What one seat knows of a deal of Hungarian Tarokk."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, final

import attrs

from tarot._support.checks import check_seat
from tarot.cards import Card
from tarot.games.hungarian import moves, scoring
from tarot.games.hungarian.actions import Move
from tarot.games.hungarian.announcing import sides_after, sides_of
from tarot.games.hungarian.carry import Carry
from tarot.games.hungarian.hearing import Heard, hear
from tarot.games.hungarian.options import PAGAT, PLAYERS
from tarot.games.hungarian.tally import PACK_POINTS, Tally
from tarot.games.hungarian.terms import Bonus, Contract, Kontra, Pledge, Tarokks
from tarot.tricks import Side
from tarot.tricks.core.policy import Play
from tarot.tricks.view import TrickView

if TYPE_CHECKING:
    from tarot.games.hungarian.rules import Rules  # noqa: F401
    from tarot.games.hungarian.state import State  # noqa: F401
    from tarot.tricks.knowledge import Knowledge


@final
@attrs.frozen(kw_only=True, repr=False)
class View(TrickView["Rules", Move, "State"]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen."""

    _DERIVED: ClassVar[tuple[str, ...]] = (
        *("taker", "contract", "promised", "called", "partner", "sides", "pledges", "declared"),
        *TrickView._DERIVED,
    )

    carry: Carry
    """The doubled rounds in force."""
    tally: Tally | None
    """The count, once the deal has been played or conceded."""

    @cached_property
    def _heard(self) -> Heard:
        return hear(self.history, self.dealer)

    @property
    def taker(self) -> int | None:
        """The seat that has won the auction."""
        return self._heard.auction.taker

    @property
    def contract(self) -> Contract | None:
        """The bid that has won the auction."""
        return self._heard.auction.contract

    @property
    def promised(self) -> Card | None:
        """The card that the taker must call, because of another seat's cue bid or yield."""
        return self._heard.auction.promised

    @property
    def called(self) -> Card | None:
        """The card that the taker has called."""
        talk = self._heard.talk
        return None if talk is None else talk.called

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        """From the call on, the game and then what has been announced, each with its doubles."""
        talk = self._heard.talk
        return () if talk is None else talk.round.pledges

    @property
    def declared(self) -> tuple[Tarokks | None, ...]:
        """The trumps that each seat has declared."""
        talk = self._heard.talk
        return (None,) * PLAYERS if talk is None else talk.declared

    @cached_property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side, or ``None`` where it is unsettled or still a secret from this seat."""
        if self.tally is not None:
            return sides_of(self.tally.taker, self.tally.partner)
        if (talk := self._heard.talk) is None:
            return sides_after(self._heard.auction)
        if (holder := self._holder(talk.called)) is not None:
            return sides_of(self.taker, holder)
        if self.seat is not None and talk.called in self.discards[self.seat]:
            return sides_of(self.taker)
        if self.seat is None:
            return talk.sides
        if self.seat == self.taker:
            # He alone knows that he has not called his own XX.
            talk = attrs.evolve(talk, partnered=not self._heard.free)
            return talk.sides_given(self.seat, Side.ATTACK)
        return talk.sides_given(self.seat, Side.DEFENCE)

    @property
    def partner(self) -> int | None:
        """The taker's partner, if there is one and this seat knows who."""
        attack = (seat for seat, side in enumerate(self.sides) if side is Side.ATTACK)
        return next((seat for seat in attack if seat != self.taker), None)

    def side_of(self, seat: int) -> Side | None:
        """Return the side that *seat* is on, or ``None`` if this seat has not seen which."""
        check_seat("seat", seat, PLAYERS)
        return self.sides[seat]

    @cached_property
    def score(self) -> scoring.Score | None:
        """The itemised score, once the deal has been played or conceded."""
        return None if self.tally is None else scoring.score(self.tally)

    def _holder(self, card: Card) -> int | None:
        """Return the seat that took *card* into the play, if this seat has seen which."""
        if card in self.hand:
            return self.seat
        return next((seat for seat, played in self.plays if played is card), None)

    def _play(self) -> Play:
        talk, holder = self._heard.talk, self._holder(PAGAT)
        if talk is None or holder is None:
            return moves.PLAY
        known = self.sides[holder]
        bound = all(talk.announced(Bonus.PAGATULTIMO, known or side) for side in Side)
        return moves.PLAY_FOR_ULTIMO if bound else moves.PLAY

    def _learn(self, known: "Knowledge") -> None:
        from tarot.games.hungarian.inference import learn

        learn(self, self._heard, known)

    def _rows(
        self, name: Callable[[Card], str], players: Sequence[str]
    ) -> Iterator[tuple[str, str]]:
        from tarot.tricks.narration import pledge_rows

        if self.carry.doubled:
            yield "Doubled", f"every score x{self.carry.factor}"
        if (promise := self._heard.auction.promise) is not None and self.called is None:
            yield "Promised", f"{players[promise.seat]}: {name(promise.card)}"
        if self.taker is None:
            return
        calling = "" if self.called is None else f", calling {name(self.called)}"
        yield "Contract", f"{self.contract} by {players[self.taker]}{calling}"
        sides = zip(players, self.sides, strict=True)
        yield "Sides", ", ".join(f"{player}: {side}" for player, side in sides if side)
        for seat, trumps in self._heard.reports.items():
            if trumps and seat != self.taker:
                yield "Skart", f"{players[seat]}: {trumps} trump{'s' * (trumps > 1)}"
        for player, tarokks in zip(players, self.declared, strict=True):
            if tarokks is not None:
                yield "Declared", f"{player}: {tarokks}"
        said = [p for p in self.pledges if p.doubled_by or p.bonus is not Bonus.JATEK]
        yield from pledge_rows(said, Kontra, players)
        if self.tricks:
            won = [trick.winner for trick in self.tricks]
            yield "Tricks", ", ".join(f"{who}: {won.count(n)}" for n, who in enumerate(players))
        if self.tally is not None and (points := self.tally.points) is not None:
            yield "Points", f"attack: {points}, defence: {PACK_POINTS - points}"
