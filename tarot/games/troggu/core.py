"""A deal of Troggu: its stages, its Fool, its count and its score. Compiled."""

from typing import Final, TypeAlias, final

from mypy_extensions import i64

from tarot._support.enums import Term
from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.games.troggu import options
from tarot.games.troggu.options import Alone, Contract, MisereLead, MisereLoser, Options, Tie
from tarot.messages import Refusal
from tarot.tricks.core import cards, masks, public, sheet, table
from tarot.tricks.core.masks import FOOL, NOBODY, NONE, Masks, Seats, among, only, same, team
from tarot.tricks.core.policy import PlayPolicy, Progress, following
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.core.stages import TIME_TO_BID, CalledTrump, Calling, Discarding, time_to
from tarot.tricks.core.table import Stage
from tarot.tricks.scoring import most_points_pay
from tarot.tricks.types import Call, Pass, Phase

PACK_POINTS: Final = 114
TARGET: Final = 58
_HEAVY_LOSS: Final = 30

# Nine trumps, so that a hand of seven or eight cards always lacks one.
CALLABLE: Final = CardSet([Card(number) for number in range(12, 21)])
# If seven or eight players all pass, the holder of the Fool must play; failing him, that of the 1.
FORCING: Final = (Card.EXCUSE, Card.TRUMP_1)

_PASS: Final = Pass.PASS
_TAPP: Final = Contract.TAPP
_SOLO: Final = Contract.SOLO
_MISERE: Final = Contract.MISERE
_ALONE: Final = Alone.ALONE
_CONTRACTS: Final[list[Contract]] = list(Contract)
_NOBODY_PAYS: Final = Tie.NOBODY_PAYS
_OVER_58: Final = MisereLoser.OVER_58
_STRENGTH: Final = options.PACK.strength
_WORTH: Final = options.PACK._worth


@final
class Setup(public.Setup[Options, Contract, None]):
    """The public facts of a deal."""

    forced_by: Card | None = None

    def copy(self) -> "Setup":
        new = Setup()
        new.forced_by = self.forced_by
        return new

    def agrees(self, other: object) -> bool:
        """Say whether the same card forced the taker to play."""
        return isinstance(other, Setup) and self.forced_by is other.forced_by


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


# The auction.

Bid: TypeAlias = Pass | Contract

BIDS: Final[tuple[Bid, ...]] = (_PASS, _TAPP, _SOLO)
_OVER_TAPP: Final[tuple[Bid, ...]] = (_PASS, _SOLO)
_TOO_LOW: Final = Refusal("bid-too-low", "only Solo overcalls Tapp")


def bids_after(said: tuple[Term, ...], players: int) -> tuple[Bid, ...]:
    """Return what may follow the legal bids *said*; nothing once the auction is over."""
    if len(said) == players or _SOLO in said:
        return ()
    return _OVER_TAPP if _TAPP in said else BIDS


@final
class _Bidding(Stage[Setup, Bid]):
    def __init__(self, rules: Options) -> None:
        super().__init__(Phase.AUCTION, (Pass, Contract), TIME_TO_BID)
        self._discarding: Final = _Discarding(rules.tapp_size)
        self._calling: Final = _Calling(self._discarding) if rules.has_call else None
        self._dealer_leads_misere: Final = rules.misere_lead is MisereLead.DEALER

    def legal(self, mover: Mover) -> tuple[Bid, ...]:
        return bids_after(mover.setup.bids, mover.setup.players)

    def objection(self, mover: Mover, move: Bid) -> Refusal | None:
        return None if move in self.legal(mover) else _TOO_LOW

    def apply(self, table: Table, seat: int, move: Bid) -> None:
        setup = table.setup
        said = setup.bids = setup.bids + (move,)  # noqa: RUF005
        if move is _SOLO:
            setup.contract, setup.taker = _SOLO, seat
            table.open_play(POLICY, seat)
        elif seat != setup.dealer:
            table.ask(self, setup.after(seat))
        elif _TAPP in said:
            self._tapp(table, setup.after(setup.forehand, said.index(_TAPP)))
        else:
            self._all_passed(table)

    def _all_passed(self, table: Table) -> None:
        setup = table.setup
        for card in FORCING:
            if self._calling is not None and (holder := table.holder(card)) is not None:
                setup.forced_by = card
                self._tapp(table, holder)
                return
        setup.contract = _MISERE
        table.open_play(POLICY, setup.dealer if self._dealer_leads_misere else setup.forehand)

    def _tapp(self, table: Table, taker: int) -> None:
        table.setup.contract, table.setup.taker = _TAPP, taker
        if self._calling is not None:
            table.ask(self._calling, taker)
        else:
            self._discarding.after_drawing(table, taker)


# The call.


def due_call(hand: CardSet) -> CardSet:
    """Return the highest trump from the 20 down that *hand* lacks."""
    return cards.highest_trump(CALLABLE - hand)


@final
class _Calling(Calling[Setup]):
    def __init__(self, discarding: "_Discarding") -> None:
        prompt = time_to("it is time to call a trump, or to choose to play alone")
        super().__init__(prompt, (Alone, Call))
        self._discarding: Final = discarding

    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        due = due_call(mover.hand)
        if choice.bars_asked(cards.ALL_CARDS - due):
            sentence = "you may call only {cards}, the highest trump from the XX down that you lack"
            choice.refusal = Refusal("must-call-highest", sentence, cards=due)

    def legal(self, mover: Mover) -> tuple[object, ...]:
        return _ALONE, *super().legal(mover)

    def objection(self, mover: Mover, move: Call | Alone) -> Refusal | None:
        return None if move is _ALONE else super().objection(mover, move)

    def apply(self, table: Table, seat: int, move: Call | Alone) -> None:
        table.setup.called = None if move is _ALONE else move.card
        self._discarding.after_drawing(table, seat)


# The discard.

_NOT_KINGS: Final = cards.ALL_CARDS - cards.KINGS
_NO_KINGS: Final = Refusal(
    "cannot-discard-king", "a king may be discarded only together with the other three"
)
_ONLY_KINGS: Final = Refusal(
    "must-discard-king", "you have discarded a king, so the others must go too"
)


def bar_discards(choice: cards.Choice, hand: CardSet, discard: CardSet, tapp_size: int) -> None:
    """Bar the discard of a card worth 5, except that all four kings may go together."""
    choice.bar(cards.TRULL, cards.NO_TRULL)
    kings, left = len(hand & cards.KINGS), tapp_size - len(discard)
    if cards.has_any(discard, cards.KINGS):
        if kings == left:
            choice.bar(_NOT_KINGS, _ONLY_KINGS)
    elif kings < len(cards.KINGS) or left < kings:
        choice.bar(cards.KINGS, _NO_KINGS)


@final
class _Discarding(Discarding[Setup]):
    def __init__(self, tapp_size: int) -> None:
        super().__init__()
        self._tapp_size: Final = tapp_size

    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        bar_discards(choice, mover.hand, mover.own_discard, self._tapp_size)

    def done(self, table: Table, seat: int) -> None:
        table.open_play(POLICY, seat)


# The play.


@final
class FoolPolicy(PlayPolicy):
    """The Fool is the top trump, but a player who has no other trump may withhold it.

    It then becomes an *excuse*, kept for the last trick. *failed* are the seats that have neither
    followed suit nor trumped in some trick. Everyone has seen that, so the policy holds no secret.
    """

    def __init__(self, failed: Seats, excuse: bool = False) -> None:
        super().__init__(_STRENGTH, excuse=excuse)
        self.failed: Final = failed

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        withheld = among(trick.turn, self.failed) and same(masks.trumps_in(hand), only(FOOL))
        if withheld and masks.any_of(masks.suit_cards_in(hand)):
            return following(masks.suit_cards_in(hand), trick.led, self.excuse)
        allowed = following(hand, trick.led, self.excuse)
        if same(allowed, only(FOOL)):
            return hand
        return allowed

    def before(self, card: i64, trick: Progress) -> PlayPolicy:
        if among(trick.turn, self.failed):
            return FoolPolicy(self.failed, excuse=True) if card == FOOL else self
        if trick.led != NONE and not masks.is_trump(card) and not masks.same_suit(card, trick.led):
            return FoolPolicy(masks.joined(self.failed, trick.turn), self.excuse)
        return self


POLICY: Final = FoolPolicy(NOBODY)


# The count and the score.


@final
class Count(sheet.Count[Options]):
    """A ``Tally`` as the engine holds it, and the formula of the score."""

    contract: Contract
    taker: int | None = None
    partner: int | None = None
    points: int | None = None
    trickless: bool = False
    piles: tuple[int, ...] | None = None

    def pay(self, sheet: Sheet, rules: Options) -> None:
        """Write the deal's one line."""
        stake = rules.stakes[_CONTRACTS.index(self.contract)]
        if self.taker is not None and self.points is not None:
            self._two_sides(sheet, rules, stake, self.taker, self.points)
        elif self.piles is not None:
            _misere(sheet, rules, stake, self.piles)

    def _two_sides(self, sheet: Sheet, rules: Options, stake: int, taker: int, points: int) -> None:
        """Each defender pays the stake. A partner gets one stake, and the taker the rest."""
        heavy = min(points, PACK_POINTS - points) < _HEAVY_LOSS
        factor = 1 if not rules.multipliers else 3 if self.trickless else 2 if heavy else 1
        why = "the losers won no trick" if self.trickless else "the losers had under 30 points"
        stake = sheet.times(stake, factor, why)
        won = stake if points >= TARGET else -stake
        sheet.whose(team(taker, self.partner), points >= TARGET)
        sheet.took(team(taker, self.partner), points, PACK_POINTS, TARGET)
        if 2 * points == PACK_POINTS and rules.tie is _NOBODY_PAYS:
            won = 0
            sheet.fact("Nobody pays for a tie.")
        gains = [-won] * int(sheet.players)
        if self.partner is not None:
            gains[self.partner] = won
        gains[taker] -= sum(gains)
        sheet.write(self.contract, gains, factor=factor)


def _misere(sheet: Sheet, rules: Options, stake: int, piles: tuple[int, ...]) -> None:
    """Each seat with the most points pays the stake to each with fewer."""
    most = max(piles)
    sheet.most_points(piles, masks.seats_with(piles, most))
    if rules.misere_loser is _OVER_58 and most <= TARGET:
        sheet.fact("Nobody pays, as nobody took more than 58 points.")
        sheet.write(_MISERE, [0] * len(piles))
        return
    factor = 2 if rules.multipliers and most >= TARGET else 1
    due = sheet.times(stake, factor, "more than half the points")
    gains = most_points_pay(piles, lambda loser, winner: due)
    sheet.write(_MISERE, list(gains), factor=factor)


@final
class Troggu(CalledTrump[Setup]):
    """Troggu under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup(), each_alone=_MISERE)
        self._bidding: Final = _Bidding(rules)
        self.blanks = CardSet([card for card in self.pack if not _WORTH.surplus(cards.just(card))])

    def begin(self, table: Table) -> None:
        table.ask(self._bidding, table.setup.forehand)

    def standing(self, table: Table) -> object:
        """Return the points so far, the attack's tricks, and whether the Fool is withheld."""
        policy, taker = table.policy, table.setup.taker
        assert isinstance(policy, FoolPolicy)
        if taker is None:
            return policy.failed, policy.excuse, self.count(table).piles
        attack = team(taker, table.partner())
        return policy.failed, policy.excuse, _WORTH.count(table.pile(attack)), table.won(attack)

    def count(self, table: Table) -> Count:
        count, taker = Count(), table.setup.taker
        count.contract, count.taker = table.setup.played_for(), taker
        if taker is None:
            count.piles = tuple([_WORTH.count(pile) for pile in table.piles()])
            return count
        count.partner = table.partner()
        attack = team(taker, count.partner)
        # The attack has the discard, or in a Solo the Tapp.
        points = _WORTH.count(table.pile(attack) | table.discard_of(taker) | table.left_in_talon())
        count.points = points
        count.trickless = table.won(attack) == (self.hand_size if points >= TARGET else 0)
        return count
