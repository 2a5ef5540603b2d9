"""A deal of Mitigati: the dealer discards, all declare, and each plays for himself. Compiled."""

from typing import Final, TypeAlias, final

from tarot._engine.core import unchecked
from tarot.cards.core import CardSet
from tarot.games.mitigati import options
from tarot.games.mitigati.options import PLAYERS, Bagatto, Declaration, Declare, Holding, Options
from tarot.messages import Refusal
from tarot.tricks import piedmont
from tarot.tricks.core import cards, sheet, table
from tarot.tricks.core.cards import Choice, count_among
from tarot.tricks.core.masks import alone
from tarot.tricks.core.no_auction import DeclaringSetup, FixedSides, Grouping
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import TIME_TO_DECLARE, Discarding
from tarot.tricks.core.table import Stage
from tarot.tricks.types import Pass, Phase

PACK_POINTS: Final = 78
_TARGET: Final = 26

POLICY: Final = PlayPolicy(options.PACK.strength, excuse=True)
IN_THREES: Final = Grouping(options.PACK._worth, size=3)

_BAGATTO: Final = piedmont.BAGATTO
_PASS: Final = Pass.PASS
_ONORI: Final = Holding.ONORI
_TRIONFI: Final = Holding.TRIONFI
_WON_LAST: Final = Bagatto.WON_LAST
_LOST_LAST: Final = Bagatto.LOST_LAST
_LOST_EARLY: Final = Bagatto.LOST_EARLY
_LOSSES: Final = {_LOST_LAST: -30, _LOST_EARLY: -5}

Setup: TypeAlias = DeclaringSetup[Options, None]
Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# The discard.

_THE_BAGATTO: Final = cards.just(_BAGATTO)
NEVER_DISCARDED: Final = options.HONOURS - _THE_BAGATTO
_NO_BAGATTO: Final = Refusal(
    "cannot-discard-bagatto",
    "the Bagatto may be discarded only by a dealer with no other trump and no Matto",
)


def bar_discards(choice: Choice, taken_up: CardSet) -> None:
    """Bar what the dealer may not discard, whose hand was *taken_up* once he had the talon."""
    choice.bar(cards.KINGS, cards.NO_KINGS)
    choice.bar(NEVER_DISCARDED, cards.NO_HONOURS)
    if count_among(taken_up, cards.TRUMPS_AND_FOOL) > 1:
        choice.bar(_THE_BAGATTO, _NO_BAGATTO)


@final
class _Discarding(Discarding[Setup]):
    def bar(self, mover: Mover, choice: Choice) -> None:
        bar_discards(choice, mover.hand | mover.own_discard)

    def done(self, table: Table, seat: int) -> None:
        setup = table.setup
        if setup.rules.optional_declarations:
            table.ask(_DECLARING, setup.forehand)
            return
        for step in range(PLAYERS):
            declarer = setup.after(setup.forehand, step)
            setup.declarations += declared_by(declarer, table.hand_of(declarer))
        table.open_play(POLICY, setup.forehand)


# The declarations.

WORDS: Final[tuple[Pass | Declare, ...]] = (_PASS, *[Declare(holding) for holding in Holding])
_NEEDS: Final = [(holding, wanted, least) for holding, (wanted, least) in options.NEEDS.items()]


def declared_by(seat: int, hand: CardSet, only: Holding | None = None) -> tuple[Declaration, ...]:
    """Return all that *hand* can declare, or *only* one holding."""
    found = []
    for holding, wanted, least in _NEEDS:
        count = count_among(hand, wanted)
        if count >= least and (only is None or only is holding):
            shown = cards.NOTHING if holding is _ONORI else hand & wanted
            facts = {"seat": seat, "holding": holding, "count": count, "shown": shown}
            found.append(unchecked(Declaration, facts))
    return tuple(found)


@final
class _Declaring(Stage[Setup, Pass | Declare]):
    def objection(self, mover: Mover, move: Pass | Declare) -> Refusal | None:
        if move is _PASS:
            return None
        wanted, least = options.NEEDS[move.holding]
        if count_among(mover.hand, wanted) < least:
            return _LACKS[move.holding]
        for each in mover.setup.declarations:
            if each.holding is move.holding and each.seat == mover.seat:
                return _REPEATED[move.holding]
        return None

    def apply(self, table: Table, seat: int, move: Pass | Declare) -> None:
        if move is not _PASS:
            table.setup.declarations += declared_by(seat, table.hand_of(seat), move.holding)
        elif seat != table.setup.dealer:
            table.ask(self, table.setup.after(seat))
        else:
            table.open_play(POLICY, table.setup.forehand)


_LACKS: Final = {
    each: Refusal("lacks-cards", "you do not hold the cards for {holding}", holding=each)
    for each in Holding
}
_REPEATED: Final = {
    each: Refusal("already-announced", "you have already declared {holding}", holding=each)
    for each in Holding
}
_DISCARDING: Final = _Discarding()
_DECLARING: Final = _Declaring(Phase.ANNOUNCE, (Pass, Declare), TIME_TO_DECLARE, WORDS)


# The count and the score.


def worth(declaration: Declaration, rules: Options) -> int:
    """Return what each opponent pays for a *declaration*."""
    if declaration.holding is _ONORI:
        return 5 * (declaration.count - 1)
    return declaration.count if declaration.holding is _TRIONFI else rules.mitigati_value


@final
class Count(sheet.Count[Options]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    points: tuple[int, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    bagatto: Bagatto | None = None
    bagatto_holder: int | None = None

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write each declaration, the game, and the Bagatto."""
        teller = sheet.teller
        for each in self.declarations:
            if teller is not None:
                sentence = "{players} declared it, with {count} cards"
                teller.detail(sentence, alone(each.seat), count=each.count)
            sheet.pay(each.holding, worth(each, rules), alone(each.seat))
        # Each seat under the target pays the stake to each that is not.
        winners, stake = len([each for each in self.points if each >= _TARGET]), rules.stake
        won, lost = stake * (PLAYERS - winners), -stake * winners
        if teller is not None:
            teller.piles(self.points)
            sentence = "Each player under {needed} points pays {stake} to each who is not"
            teller.detail(sentence, needed=_TARGET, stake=stake)
        sheet.write("game", [won if each >= _TARGET else lost for each in self.points])
        if self.bagatto is not None and self.bagatto_holder is not None:
            value = rules.bagatto_last if self.bagatto is _WON_LAST else _LOSSES[self.bagatto]
            sheet.whose(alone(self.bagatto_holder), self.bagatto is _WON_LAST)
            sheet.pay(self.bagatto, value, alone(self.bagatto_holder))


@final
class Mitigati(FixedSides[Options, None]):
    """Mitigati under some rules."""

    def begin(self, table: Table) -> None:
        _DISCARDING.after_drawing(table, table.setup.dealer)

    def count(self, table: Table) -> Count:
        count = Count()
        count.points = tuple([IN_THREES.count(pile) for pile in self.piles(table)])
        count.declarations = table.setup.declarations
        if (trick := table.trick_with(_BAGATTO)) is not None:
            won = trick.won_by(_BAGATTO)
            if trick is table.last:
                count.bagatto = _WON_LAST if won else _LOST_LAST
            elif not won:
                count.bagatto = _LOST_EARLY
            count.bagatto_holder = None if count.bagatto is None else trick.player_of(_BAGATTO)
        return count
