"""A deal of Sicilian tarocchi: a short auction, the monte, the count and the score. Compiled."""

from typing import Final, TypeAlias, final

from tarot._support.enums import Term
from tarot.cards.core import CardSet
from tarot.games.sicilian import options
from tarot.games.sicilian.options import HONOURS, PLAYERS, Claim, Contract, DiscardRule, Options
from tarot.messages import Refusal
from tarot.tricks.core import public, sheet, table
from tarot.tricks.core.cards import KINGS, NO_HONOURS, NO_KINGS, Choice, bar_trumps_until_last
from tarot.tricks.core.masks import alone
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import TIME_TO_BID, Discarding
from tarot.tricks.core.table import Game, Stage
from tarot.tricks.packs import COURT_VALUES
from tarot.tricks.types import Pass, Phase

PACK_POINTS: Final = 109
TARGET: Final = 55
_LAST_TRICK: Final = 5
_PAR: Final = 36

POLICY: Final = PlayPolicy(options.PACK.strength, excuse=True, excuse_waits=True)

_PASS: Final = Pass.PASS
_CHIAMO: Final = Contract.CHIAMO
_SOLO: Final = Contract.SOLO
_SOLO_IO: Final = Claim.SOLO_IO
_BLANKS: Final = DiscardRule.BLANKS
_LAST_RESORT: Final = DiscardRule.LAST_RESORT
_WORTH: Final = options.PACK._worth

Bid: TypeAlias = Pass | Contract | Claim
Setup: TypeAlias = public.Setup[Options, Contract, None]
Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# The auction.


def bids_after(said: tuple[Term, ...]) -> tuple[Bid, ...]:
    """Return what may follow the legal bids *said*; nothing once the auction is over."""
    if not said:
        return _CHIAMO, _SOLO
    if said[0] is _SOLO or _SOLO in said[:-1]:
        return ()
    if said[-1] is _SOLO:
        return _PASS, _SOLO_IO
    return (_PASS, _SOLO) if len(said) < PLAYERS else ()


@final
class _Bidding(Stage[Setup, Bid]):
    def legal(self, mover: Mover) -> tuple[Bid, ...]:
        return bids_after(mover.setup.bids)

    def objection(self, mover: Mover, move: Bid) -> Refusal | None:
        if move in bids_after(said := mover.setup.bids):
            return None
        if not said:
            return Refusal("must-open", "the first player must say chiamo or solo")
        if said[-1] is _SOLO:
            return Refusal("must-answer", "you have been overcalled: say solo io, or pass")
        return Refusal("bid-too-low", "after chiamo you may only say solo, or pass")

    def apply(self, table: Table, seat: int, move: Bid) -> None:
        setup = table.setup
        said = setup.bids = setup.bids + (move,)  # noqa: RUF005
        if bids_after(said):
            table.ask(self, setup.forehand if move is _SOLO else setup.after(seat))
            return
        contract, taker = _SOLO if _SOLO in said else _CHIAMO, setup.forehand
        if contract is _SOLO and move is _PASS:
            taker = setup.after(taker, said.index(_SOLO))
        setup.contract, setup.taker = contract, taker
        _DISCARDING.after_drawing(table, taker)


# The discard.

_COURTS: Final = CardSet(COURT_VALUES)
_NO_COURTS: Final = Refusal("must-discard-blank", "only a card worth 1 may be discarded")


def bar_discards(choice: Choice, rules: Options) -> None:
    """Bar what the taker may not discard next."""
    choice.bar(KINGS, NO_KINGS)
    choice.bar(HONOURS, NO_HONOURS)
    if rules.discard is _LAST_RESORT:
        bar_trumps_until_last(choice)
    elif rules.discard is _BLANKS and choice.left - _COURTS:
        choice.bar(_COURTS, _NO_COURTS)


@final
class _Discarding(Discarding[Setup]):
    def bar(self, mover: Mover, choice: Choice) -> None:
        bar_discards(choice, mover.setup.rules)

    def done(self, table: Table, seat: int) -> None:
        table.open_play(POLICY, seat if table.setup.contract is _SOLO else table.setup.after(seat))


_BIDDING: Final = _Bidding(Phase.AUCTION, (Pass, Contract, Claim), TIME_TO_BID)
_DISCARDING: Final = _Discarding()


# The count and the score.


def card_points(pile: CardSet) -> int:
    """Count *pile* in threes."""
    return _WORTH.count_with_excuse(pile, PLAYERS)


@final
class Count(sheet.Count[Options]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    contract: Contract
    taker: int
    points: int | None = None
    piles: tuple[int, ...] | None = None

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write a solo's points - 55, or else each seat's points - 36."""
        taker = alone(self.taker)
        if self.points is not None:
            sheet.took(taker, self.points, PACK_POINTS, TARGET)
            sheet.start(abs(self.points - TARGET), "away from 55")
            sheet.whose(taker, self.points >= TARGET)
            sheet.pay(_SOLO, self.points - TARGET, taker)
            if self.points == PACK_POINTS and rules.double_cappotto:
                sheet.detail("{players} won every trick, which doubles the score", taker)
                sheet.pay("cappotto", self.points - TARGET, taker)
        elif self.piles is not None:
            sheet.write("points", list(self.piles))
            sheet.detail(
                "A third of the 109 card points: 37 for the caller, 36 for the others", taker
            )
            sheet.split("par", taker, -_PAR - 1, -_PAR)


@final
class Sicilian(Game[Setup]):
    """Sicilian tarocchi under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, public.Setup(), each_alone=_CHIAMO)

    def begin(self, table: Table) -> None:
        table.ask(_BIDDING, table.setup.forehand)

    def count(self, table: Table) -> Count:
        count, taker = Count(), table.setup.declarer()
        count.contract, count.taker = table.setup.played_for(), taker
        if count.contract is _CHIAMO:
            count.piles = tuple([_points(table, seat) for seat in range(PLAYERS)])
        else:
            # After a Cappotto the opponents give up the Fuggitivo.
            cappotto = table.won(alone(taker)) == self.hand_size
            count.points = PACK_POINTS if cappotto else _points(table, taker)
        return count


def _points(table: Table, seat: int) -> int:
    points, last = card_points(table.pile(alone(seat)) | table.discard_of(seat)), table.last
    return points + _LAST_TRICK if last is not None and last.winner == seat else points
