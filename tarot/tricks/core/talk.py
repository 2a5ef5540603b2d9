"""A round of announcements in which a seat may double anyone not known to be its partner.

Each seat may announce in one turn only, and the taker only in his first. A double must come at
the seat's first turn after the announcement or double that it answers. If that turns out to have
been a partner's, the double is void. Compiled.
"""

from typing import Final, TypeAlias, TypeVar, final

from mypy_extensions import i64

from tarot._support.enums import Term
from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double, already_announced
from tarot.tricks.core.cards import has_any, just
from tarot.tricks.core.masks import NOBODY, Seats, alone, among, joined
from tarot.tricks.core.partners import Partnership
from tarot.tricks.core.public import CarryT, ContractT, RulesT, Setup
from tarot.tricks.core.round import Pledged, Round
from tarot.tricks.core.stages import TIME_TO_ANNOUNCE
from tarot.tricks.core.table import Mover, Stage, Table
from tarot.tricks.types import Pass, Phase

TalkT = TypeVar("TalkT", bound="Talk[object, object, object]")
Word: TypeAlias = Pass | Announce | Double

# The index of each topic's pledge is packed in one word, plus 1.
_INDEX_BITS: Final = 4
_ONE_INDEX: Final = (1 << _INDEX_BITS) - 1
_PASS: Final = Pass.PASS
_DOUBLE: Final[type[Double]] = Double
_ANNOUNCING_OVER: Final = Refusal("announcing-over", "you have had your one turn of announcing")
_OWN_SIDE: Final = Refusal("own-side", "a double counts only against the other side")
_TOO_LATE: Final = Refusal("too-late", "it is too late: you had to double at your first chance")


@final
class Topic:
    """The game or a *bonus*, with its moves. *words* are the doubles, in order.

    If it has a *card*, only the holder of that card may announce it.
    """

    def __init__(self, bonus: Term, words: tuple[Term, ...], card: Card | None = None) -> None:
        self.bonus: Final = bonus
        self.number: Final[i64] = list(bonus.__class__).index(bonus)
        self.words: Final = words
        self.card: Final = None if card is None else just(card)
        self.announce: Final = Announce(bonus)
        self.doubles: Final = tuple([Double(word, bonus) for word in words])
        self.already_announced: Final = already_announced(bonus)
        sentence = "only the holder of the card may announce {bonus}"
        self.not_the_holder: Final = Refusal("not-the-holder", sentence, bonus=bonus)


class Talk(Setup[RulesT, ContractT, CarryT]):
    """The setup of a game that has this round."""

    round: Round | None = None
    # Who may be the partner, as far as the whole table knows.
    partnership: Partnership | None = None
    # The taker and the seats that have announced; and those of them who may announce no more.
    announcers: Seats = NOBODY
    finished: Seats = NOBODY
    indexes: i64 = 0

    def copy_talk(self, new: "Talk[object, object, object]") -> None:
        """Copy the facts of this class to the *new* setup."""
        new.round, new.partnership = self.round, self.partnership
        new.announcers, new.finished, new.indexes = self.announcers, self.finished, self.indexes

    def open_round(self, partnership: Partnership, topics: list[Topic]) -> None:
        """Start the round with the taker. His contract pledges these *topics*, the game first."""
        pledges = [Pledged(topic.bonus, partnership.taker) for topic in topics]
        self.round, self.partnership = Round(self.players, partnership.taker, pledges), partnership
        self.announcers, self.finished, self.indexes = alone(partnership.taker), NOBODY, 0
        for index in range(len(topics)):
            self.note_pledge(topics[index], index)

    def index(self, topic: Topic) -> i64:
        """Return the index of the first pledge of *topic*, or -1 if it has none."""
        return (self.indexes >> _INDEX_BITS * topic.number & _ONE_INDEX) - 1

    def note_pledge(self, topic: Topic, index: i64) -> None:
        """Note that the pledge at *index* is of *topic*."""
        if self.index(topic) < 0:
            self.indexes |= index + 1 << _INDEX_BITS * topic.number

    def so_far(self) -> Round:
        """Return the round, once it is open."""
        assert self.round is not None
        return self.round

    def known(self) -> Partnership:
        """Return the partnership, once there is one."""
        assert self.partnership is not None
        return self.partnership

    def said(self) -> list[Pledged]:
        """Return the announcements, and the game once it is doubled."""
        if self.round is None:
            return []
        game = self.round.pledges[0].bonus
        return [each for each in self.round.pledges if each.doubles or each.bonus is not game]


class Announcing(Stage[TalkT, Word]):
    """The round in one contract. A game adds rules of its own in a subclass.

    *topics* are the game and then every bonus. Only those *offered* exist in this contract.
    Unless it is *timed*, an announcement or a double may come at any turn.
    """

    def __init__(
        self,
        topics: list[Topic],
        offered: list[Topic],
        kinds: tuple[type, ...] = (Pass, Announce, Double),
        timed: bool = True,
    ) -> None:
        super().__init__(Phase.ANNOUNCE, kinds, TIME_TO_ANNOUNCE)
        self.game: Final = topics[0]
        self.offered: Final = offered
        self._timed: Final = timed
        self._topics: Final[dict[object, Topic]] = {topic.bonus: topic for topic in topics}

    def done(self, table: Table[TalkT]) -> None:
        """Go on from the end of the round."""

    def has_called_card(self, mover: Mover[TalkT], hand: CardSet) -> bool:
        """Say whether the seat on turn, which holds *hand*, has the called card."""
        return has_any(hand, just(mover.setup.called))

    def against_passing(self, mover: Mover[TalkT]) -> Refusal | None:
        """Return the rule against ending the turn, if there is one."""
        return None

    def against_announcing(
        self, mover: Mover[TalkT], hand: CardSet, topic: Topic
    ) -> Refusal | None:
        """Return the rule against an announcement, leaving aside whether it comes too late."""
        if mover.setup.index(topic) >= 0:
            return topic.already_announced
        return None if topic.card is None or has_any(hand, topic.card) else topic.not_the_holder

    def against_doubling(
        self, mover: Mover[TalkT], hand: CardSet, pledge: Pledged
    ) -> Refusal | None:
        """Return the rule against the next double of *pledge*, leaving aside its timing."""
        holds = self.has_called_card(mover, hand)
        return None if mover.setup.known().lets_answer(pledge, mover.turn, holds) else _OWN_SIDE

    def index_of(self, setup: TalkT, move: Double) -> int:
        """Return the index of the pledge that the seat on turn doubles by *move*, or -1."""
        return setup.index(self._topics[move.bonus])

    def may_double(self, mover: Mover[TalkT], hand: CardSet, topic: Topic, pledge: Pledged) -> bool:
        """Say whether the seat on turn may say the next double of *pledge*."""
        if pledge.doubles == len(topic.words) or self._too_late(mover.setup.so_far(), pledge):
            return False
        return self.against_doubling(mover, hand, pledge) is None

    def add_doubles(self, mover: Mover[TalkT], hand: CardSet, moves: list[object]) -> None:
        """Add the legal doubles to *moves*."""
        round = mover.setup.so_far()
        if self.may_double(mover, hand, self.game, round.pledges[0]):
            moves.append(self.game.doubles[round.pledges[0].doubles])
        if len(round.pledges) > 1:
            for topic in self.offered:
                index = mover.setup.index(topic)
                if index >= 0 and self.may_double(mover, hand, topic, round.pledges[index]):
                    moves.append(topic.doubles[round.pledges[index].doubles])

    def legal(self, mover: Mover[TalkT]) -> tuple[object, ...]:
        """Return what the seat on turn may say."""
        moves: list[object] = [_PASS] if self.against_passing(mover) is None else []
        hand = mover.hand
        if not among(mover.turn, mover.setup.finished):
            for topic in self.offered:
                if self.against_announcing(mover, hand, topic) is None:
                    moves.append(topic.announce)
        self.add_doubles(mover, hand, moves)
        return tuple(moves)

    def objection(self, mover: Mover[TalkT], move: Word) -> Refusal | None:
        """Return the rule against *move*, if there is one."""
        if move is _PASS:
            return self.against_passing(mover)
        topic = self._topics[move.bonus]
        if type(move) is _DOUBLE:
            return self.against_word(mover, topic, move.word, self.index_of(mover.setup, move))
        late = _ANNOUNCING_OVER if among(mover.turn, mover.setup.finished) else None
        return self.against_announcing(mover, mover.hand, topic) or late

    def against_word(
        self, mover: Mover[TalkT], topic: Topic, word: object, index: int
    ) -> Refusal | None:
        """Return the rule against doubling with *word* the pledge that is at *index*."""
        if index < 0:
            return Refusal("not-announced", "{bonus} has not been announced", bonus=topic.bonus)
        round = mover.setup.so_far()
        pledge = round.pledges[index]
        if pledge.doubles == len(topic.words):
            return Refusal("wrong-double", "there is no double after {word}", word=topic.words[-1])
        if word is not (due := topic.words[pledge.doubles]):
            return Refusal("wrong-double", "the next double there would be {word}", word=due)
        late = _TOO_LATE if self._too_late(round, pledge) else None
        return self.against_doubling(mover, mover.hand, pledge) or late

    def apply(self, table: Table[TalkT], seat: int, move: Word) -> None:
        """Take note of a legal *move*."""
        setup = table.setup
        round = setup.so_far()
        if move is _PASS:
            setup.round = round.after_pass()
            if self._timed:
                setup.finished = setup.announcers
            self.after_turn(table, seat)
        elif type(move) is _DOUBLE:
            self.double(setup, seat, self.index_of(setup, move))
        else:
            topic = self._topics[move.bonus]
            setup.note_pledge(topic, len(round.pledges))
            setup.round = round.after_pledge(topic.bonus)
            setup.announcers = joined(setup.announcers, seat)

    def double(self, setup: TalkT, seat: int, index: int) -> None:
        """Note that *seat* doubles the pledge at *index*."""
        round = setup.so_far()
        setup.round = round.after_double(index)
        setup.partnership = setup.known().after_answer(round.pledges[index], seat)

    def after_turn(self, table: Table[TalkT], seat: int) -> None:
        """Go on from the pass that ends the turn of *seat*."""
        round = table.setup.so_far()
        if round.over:
            self.done(table)
        else:
            table.ask(self, round.turn)

    def _too_late(self, round: Round, pledge: Pledged) -> bool:
        return self._timed and round.turns - pledge.said_at >= round.players
