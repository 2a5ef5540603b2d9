"""What Königrufen adds to the round of announcements and doubles. Compiled."""

from typing import Any, Final, TypeAlias, final

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.games.koenigrufen.core.policy import Plan
from tarot.games.koenigrufen.options import (
    BIRD_OF,
    PLAYERS,
    Bonus,
    Contract,
    Kontra,
    Options,
    Redouble,
)
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core import table
from tarot.tricks.core.cards import KINGS, NOTHING, count_among, has_any, just
from tarot.tricks.core.partners import Partnership
from tarot.tricks.core.round import Pledged, pledge_of
from tarot.tricks.core.talk import Announcing, Talk, Topic
from tarot.tricks.types import Pass

GAME: Final = Bonus.GAME
VALAT: Final = Bonus.VALAT
KING_ULTIMO: Final = Bonus.KING_ULTIMO
TOPICS: Final = [Topic(bonus, tuple(Kontra), BIRD_OF.get(bonus)) for bonus in Bonus]
REDOUBLES: Final[tuple[Any, ...]] = tuple([Redouble(seat) for seat in range(PLAYERS)])

_BIRD_OF: Final = BIRD_OF
_ANNOUNCE: Final[Any] = Announce
_REDOUBLE: Final[Any] = Redouble
_VALAT_OR_DOUBLE: Final = Refusal(
    "valat-or-double", "in a colour game a defender may double or announce Valat, but not both"
)
_MUST_ANNOUNCE_BIRD: Final = Refusal(
    "must-announce-bird", "a Besserrufer must announce a bird that he was dealt"
)


@final
class Setup(Talk[Options, Contract]):
    """What the table knows to be settled. A king that is called as the fourth is not named here."""

    fourth_king: bool = False

    def copy(self) -> "Setup":
        new = Setup()
        new.fourth_king = self.fourth_king
        self.copy_talk(new)
        return new


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


def announced_cards(bonuses: list[Any], called: Card | None) -> CardSet:
    """Return the birds and the king that these *bonuses* name."""
    cards = NOTHING
    for bonus in bonuses:
        cards |= just(called if bonus is KING_ULTIMO else _BIRD_OF.get(bonus))
    return cards


class Announcements(Announcing[Setup]):
    """The round in the contract that has this *plan*."""

    def __init__(self, plan: Plan) -> None:
        offered = [topic for topic in TOPICS if topic.bonus in plan.bonuses]
        super().__init__(TOPICS, offered, (Pass, Announce, Double, Redouble))
        self.plan: Final = plan

    def open(self, table: Table, partnership: Partnership) -> None:
        """Give the taker his first turn."""
        # A negative game is a game against each seat in playing order. His own stays unused.
        games = [self.game] * (PLAYERS if self.plan.negative else 1)
        table.setup.open_round(partnership, games)
        table.ask(self, partnership.taker)

    def has_called_card(self, mover: Mover, hand: CardSet) -> bool:
        """Say whether the seat on turn has the called king, named or not."""
        if not mover.setup.fourth_king:
            return super().has_called_card(mover, hand)
        return count_among(hand, KINGS) == 4 if _is_taker(mover) else has_any(hand, KINGS)

    def against_passing(self, mover: Mover) -> Refusal | None:
        """Return the rule that makes a Besserrufer announce a bird, until he has."""
        round = mover.setup.so_far()
        if not self.plan.owes_bird or round.turns:
            return None
        birds = announced_cards([pledge.bonus for pledge in round.pledges], None)
        return None if has_any(mover.dealt_hand, birds) else _MUST_ANNOUNCE_BIRD

    def against_announcing(self, mover: Mover, hand: CardSet, topic: Topic) -> Refusal | None:
        """Return the rule against announcing a bonus of this contract."""
        if (refusal := super().against_announcing(mover, hand, topic)) is not None:
            return refusal
        if topic.bonus is KING_ULTIMO and not self.has_called_card(mover, hand):
            return topic.not_the_holder
        if topic.bonus is VALAT and self.plan.colour and not _is_taker(mover):
            for pledge in mover.setup.so_far().pledges:
                if mover.seat in pledge.doubled_by:
                    return _VALAT_OR_DOUBLE
        return None

    def against_doubling(self, mover: Mover, hand: CardSet, pledge: Pledged) -> Refusal | None:
        refusal = super().against_doubling(mover, hand, pledge)
        if refusal is None and self.plan.colour and not _is_taker(mover):
            valat = pledge_of(mover.setup.so_far().pledges, VALAT)
            if valat is not None and valat.seat == mover.seat:
                return _VALAT_OR_DOUBLE
        return refusal

    def index_of(self, setup: Setup, move: Any) -> int:
        """Return the index of the pledge that *move* doubles, or -1."""
        if type(move) is _REDOUBLE:
            return _game_against(move.seat, setup)
        if self.plan.negative and move.bonus is GAME:
            return _game_against(setup.so_far().turn, setup)
        return super().index_of(setup, move)

    def add_doubles(self, mover: Mover, hand: CardSet, moves: list[Any]) -> None:
        """Add the legal doubles. In a negative game, each defender doubles for himself."""
        pledges = mover.setup.so_far().pledges
        if not self.plan.negative:
            super().add_doubles(mover, hand, moves)
        elif _is_taker(mover):
            for defender in range(PLAYERS):
                pledge = pledges[_game_against(defender, mover.setup)]
                if pledge.doubles == 1 and self.may_double(mover, hand, self.game, pledge):
                    moves.append(REDOUBLES[defender])
        else:
            pledge = pledges[_game_against(mover.seat, mover.setup)]
            if self.may_double(mover, hand, self.game, pledge):
                moves.append(self.game.doubles[pledge.doubles])

    def objection(self, mover: Mover, move: Any) -> Refusal | None:
        names_seats = self.plan.negative and _is_taker(mover)
        if isinstance(move, Redouble):
            if not names_seats:
                sentence = "only the taker of a Piccolo or a Bettel answers one defender"
                return Refusal("wrong-double", sentence)
            index = self.index_of(mover.setup, move)
            return self.against_word(mover, self.game, Kontra.REKONTRA, index)
        if names_seats and isinstance(move, Double) and move.word is Kontra.REKONTRA:
            sentence = "each defender doubles for himself: say whose Kontra you answer"
            return Refusal("wrong-double", sentence)
        if isinstance(move, Announce) and move.bonus not in self.plan.bonuses:
            sentence = "{bonus} is not a bonus in {contract}"
            return Refusal("no-such-bonus", sentence, bonus=move.bonus, contract=self.plan.contract)
        return super().objection(mover, move)

    def apply(self, table: Table, seat: int, move: Any) -> None:
        """Take note of a legal *move*. Whoever announces the king shows that he holds it."""
        super().apply(table, seat, move)
        if type(move) is _ANNOUNCE and move.bonus is KING_ULTIMO:
            table.setup.partnership = table.setup.known().revealed(seat)


def _is_taker(mover: Mover) -> bool:
    # The bidder of a Solodreier may announce before the auction has made him the taker.
    return mover.seat == mover.setup.known().taker


def _game_against(defender: int, setup: Setup) -> int:
    """Return the index of the pledge of a negative game against *defender*."""
    return (defender - setup.declarer() - 1) % PLAYERS
