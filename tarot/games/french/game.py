"""French Tarot in play: its views, states and rules."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Final, Self, cast, final

from tarot._engine.base import lazy
from tarot._engine.layout import Row, ending, hand_rows, paragraphs, row_lines, title
from tarot._support import json_data
from tarot.cards import PACK, TRUMPS, Card, CardSet
from tarot.errors import FormatError
from tarot.games.french import moves, options, scoring
from tarot.games.french.core import deal
from tarot.games.french.core.deal import OUDLERS, PLAIN_DISCARDS, French, Setup, face_up
from tarot.games.french.core.play import ORDINARY_TRICK, keeps_last_excuse
from tarot.games.french.moves import Move
from tarot.games.french.options import Contract, Handful, Misere, Options, ShownHandful, Slam
from tarot.games.french.scoring import Score
from tarot.games.french.tally import Tally
from tarot.messages import Message, Refusal, Voice
from tarot.tricks.core.cards import KINGS, TRUMPS_AND_FOOL, just
from tarot.tricks.core.policy import PlayPolicy, Taken
from tarot.tricks.core.public import Sight
from tarot.tricks.game import TrickFacts, TrickRules, TrickState, TrickView
from tarot.tricks.narration import trick_rows, trick_table
from tarot.tricks.types import Call, Discard, Pass, Phase, Show
from tarot.words import Teller

if TYPE_CHECKING:
    from tarot.events import Event
    from tarot.tricks.core.sampling import Knowledge

_PRESETS: Final[dict[str, dict[str, object]]] = {
    "fft": {},
    "no-announcements": {
        "handfuls": options.Handfuls.NONE,
        "slams": options.Slams.NONE,
        "last_excuse": options.LastExcuse.NEVER_LOST,
    },
    "booklet": {
        "petit_sec": options.PetitSec.PLAYED,
        "call": options.Calling.KING_ONLY,
        "lead_ban": options.LeadBan.NONE,
        "trump_discard": options.TrumpDiscard.FREE,
        "first_lead": options.FirstLead.TAKER,
        "last_excuse": options.LastExcuse.TO_WINNER,
    },
}


@final
class View(TrickView[Move, "Rules", "State", Contract, Tally, Score]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen.

    Its :attr:`talon` is the :attr:`dog`, in pack order.
    """

    _STORED = {  # noqa: RUF012
        "seat": int | None,
        "dealer": int,
        "phase": Phase,
        "turn": int | None,
        "hand": CardSet,
        "dog": CardSet,
        "petit_sec": int | None,
        "tally": Tally | None,
    }
    _DERIVED = (
        *("hand_sizes", "bids", "taker", "contract", "called", "partner", "discard"),
        *("slam_announced", "handfuls", "miseres", "leader", "trick", "tricks", "void"),
        *("score", "scores", "sides"),
    )
    _IN_TRICK = (Phase.PLAY, Phase.SHOW)

    _position: Sight[Setup]

    @lazy
    def dog(self) -> CardSet:
        """The dog, once it has been turned up; in a garde sans or contre, not until the end."""
        return CardSet([card for card in self.talon if card is not None])

    @lazy
    def petit_sec(self) -> int | None:
        """The seat whose petit sec made the deal void."""
        return self._position.setup.petit_sec

    @lazy
    def bids(self) -> tuple[tuple[int, Pass | Contract], ...]:
        """What each seat that has spoken said."""
        opening = self.history[: self.rules.players]
        return tuple((seat, bid) for seat, bid in opening if isinstance(bid, Pass | Contract))

    @lazy
    def discard(self) -> CardSet:
        """The known part of the discard. Until the end, defenders see only its face-up trumps."""
        if self.taker is None:
            return CardSet()
        if self.turn is None and self.drawn_by[0] is not None:
            return PACK - self.played
        return self.discards[self.taker]

    @property
    def slam_announced(self) -> bool:
        """Whether the taker has announced a slam."""
        return self._position.setup.slam is Slam.ANNOUNCE

    @lazy
    def handfuls(self) -> tuple[ShownHandful, ...]:
        """The handfuls declared, with their cards."""
        declared = [(seat, move) for seat, move in self._said if type(move) is Handful]
        return tuple(ShownHandful(seat, handful, self.shown[seat]) for seat, handful in declared)

    @lazy
    def miseres(self) -> tuple[tuple[int, Misere], ...]:
        """The misères declared, with their seats."""
        return tuple([(seat, move) for seat, move in self._said if type(move) is Misere])

    @lazy
    def _said(self) -> tuple[tuple[int, object], ...]:
        """Moves with their seats. They include every handful and misère."""
        return self._position.setup.declared

    @property
    def _known_discards(self) -> tuple[CardSet, ...]:
        seats = range(self.rules.players)
        return tuple(self.discard if seat == self.taker else CardSet() for seat in seats)

    def _excuse_events(self, trick: Taken) -> Iterable["Event"]:
        from tarot.events import ExcuseKept, ExcuseLost

        if trick.number == self.rules.hand_size - 1 and (tally := self.tally) is not None:
            side = tally.side_of(trick.excused)
            won = tally.side_of(trick.winner) is side
            if not keeps_last_excuse(self.rules.last_excuse, won, tally.slam is side):
                return [ExcuseLost(trick.excused)]
        return [ExcuseKept(trick.excused)]

    def _picking(self) -> tuple[int, int]:
        if self.phase is not Phase.SHOW:
            return super()._picking()
        shown = self.handfuls[-1]
        return len(shown.cards), self.rules.handful_size(shown.handful) - len(shown.cards)

    def _tell_score(self, teller: Teller) -> None:
        super()._tell_score(teller)
        for each in self.handfuls:
            teller.fact("{players} showed a {handful}.", 1 << each.seat, handful=each.handful)

    def _policy(self) -> PlayPolicy:
        if self.taker is None:
            return ORDINARY_TRICK
        # The sides matter only for an Excuse led to the last trick.
        partner = self.partner if self._position.number >= self.rules.hand_size - 1 else None
        return cast("French", self.rules._game).policy(self.taker, partner, self.called)

    def _duties(self) -> PlayPolicy:
        return cast("French", self.rules._game).policy(self.taker or 0, self.partner, self.called)

    def _ultimos(self) -> CardSet:
        return CardSet([Card.TRUMP_1])

    def _against_card(self, card: Card) -> Refusal:
        return moves.against_card(self.trick, self.called)

    def _result(self) -> str:
        if self.void:
            return Message("all passed") if self.petit_sec is None else Message("petit sec")
        return super()._result()

    def _learn(self, known: "Knowledge") -> None:
        if self.petit_sec is not None:
            known.confine(just(Card.TRUMP_1), self.petit_sec)
            known.bar(self.petit_sec, TRUMPS_AND_FOOL - just(Card.TRUMP_1))
        if (taker := self.taker) is None:
            return
        if self.called is not None:
            known.confine(deal.shown_by_call(self.called, self.rules), taker, known.discard(taker))
        self._learn_from_discard(taker, known)
        for handful in self.handfuls:
            self._learn_from_handful(handful, known)
        for seat, misere in self.miseres:
            known.bar(seat, deal.MISERE_LACKS[misere])

    def _learn_from_discard(self, taker: int, known: "Knowledge") -> None:
        rules, place, seen = self.rules, known.discard(taker), self.discards[taker]
        known.bar(place, KINGS | OUDLERS | face_up(TRUMPS, rules))
        # A taker who has to discard a trump must be discarding all his suit cards below the king.
        if face_up(seen, rules):
            if left := rules.dog_size - known.sizes[place] - len(seen):
                known.limit(taker, PLAIN_DISCARDS, 0, left)
            else:
                known.bar(taker, PLAIN_DISCARDS)

    def _learn_from_handful(self, declared: ShownHandful, known: "Knowledge") -> None:
        seat, shown, size = declared.seat, declared.cards, self.rules.handful_size(declared.handful)
        forced = face_up(self.discards[seat], self.rules)
        known.confine(shown, seat)
        # The Excuse or a discarded trump shows that no trump stays hidden.
        shows_all = Card.EXCUSE in shown or bool(shown & forced)
        if len(shown) < size:
            most = size - len(shown & forced) if shows_all else len(TRUMPS_AND_FOOL)
            known.limit(seat, TRUMPS_AND_FOOL, size - len(forced), most)
        elif shows_all:
            known.bar(seat, TRUMPS_AND_FOOL - shown)

    def _rows(self, say: Voice) -> Iterator[Row]:
        return _rows(self, say)

    def _describe(self, say: Voice) -> str:
        lines = row_lines([*self._rows(say), *trick_rows(self, say)])
        if self.petit_sec is not None:
            lines.append(say("Void: a petit sec for {player}.", player=say.players[self.petit_sec]))
        return paragraphs(lines, ending(self, say))

    @classmethod
    def _claimed(cls, rules: "Rules", facts: dict[str, Any]) -> Self:
        history, dog = facts["history"], facts["dog"]
        if facts["petit_sec"] is not None:
            json_data.read_seat(facts["petit_sec"], rules.players, "petit_sec")
        if len(dog) not in (0, rules.dog_size):
            raise FormatError(f"expected no card, or {rules.dog_size}", "dog")
        bids = [step for step in history if type(step[1]) is Contract]
        taker, contract = bids[-1] if bids and len(history) >= rules.players else (None, None)
        drawer = taker if dog and contract is not None and contract.takes_dog else None
        implied = {
            "taker": taker,
            "called": next((move.card for _, move in history if type(move) is Call), None),
            "talon": tuple(dog) or (None,) * rules.dog_size,
            "drawn_by": (drawer,) * rules.dog_size,
            "open_hands": (None,) * rules.players,
            "_said": history,
        }
        return super()._claimed(rules, facts | implied)


@final
class State(TrickState[Move, "Rules", View, None, Contract, Tally, Score]):
    """A moment in a deal, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead. The deal's stock is the dog.
    """

    __slots__ = ()
    _VIEW = View

    @property
    def discard(self) -> CardSet:
        """What the taker has discarded. A secret."""
        return self._position.all_discards()

    def _against_timing(self, move: object) -> Refusal | None:
        in_options = isinstance(move, Contract | Slam | Handful | Misere)
        if in_options and move not in self.rules.all_moves():
            return Refusal("not-in-rules", "the house rules do not allow this move")
        if isinstance(move, Handful | Misere) and self._position.number:
            return Refusal("too-late", "it must be declared just before your first card")
        return super()._against_timing(move)

    def _narrate(self, say: Voice) -> str:
        view = self.view(None)
        opening = row_lines(_opening(self, view, self.partner, say), _NARRATION_LABEL)
        return paragraphs([title(self, say), *opening], trick_table(view, say), ending(view, say))

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        rules, contract = self.rules, self.contract
        if self.void and not self.history:
            yield Card.TRUMP_1
        waits = self.phase is Phase.CALL and rules.call_time is options.CallTime.BEFORE_DOG
        if contract is not None and (self.turn is None or (contract.takes_dog and not waits)):
            yield from self.deal.stock
        if rules.trump_discard is options.TrumpDiscard.FORCED:
            yield from self.discard & TRUMPS
        yield from (move.card for _, move in self.history if isinstance(move, Show))


# Not final: sheets.house_rules extends it with a bonus that only scoresheets have.
class Rules(Options, TrickRules[Move, State, View, None]):
    """French Tarot under some :class:`Options`.

    >>> Rules(players=5).deal(seed=7).legal_moves()[:2]
    (Pass.PASS, Contract.PETITE)
    """

    _FACTS = TrickFacts(
        name="french-{players}",
        state=State,
        game=French,
        tally=Tally,
        score=scoring.score_of,
        moves=moves.all_moves,
        vocabulary=moves.VOCABULARY,
        words=options.GAME_WORDS,
        presets=_PRESETS,
        contracts=tuple(Contract),
        calls=True,
    )

    def all_moves(self) -> tuple[moves.Move, ...]:
        """Return every move under these rules: an action space.

        The order is: pass, the contracts, calls, discards, ``no-slam``, ``slam``, cards, handfuls,
        shows, misères; moves that name a card are in pack order.
        """
        return moves.all_moves(self)


# The deal told in text.

_NARRATION_LABEL: Final = 9


def _rows(view: View, say: Voice) -> Iterator[Row]:
    """Yield the auction, the call, the dog, the discard and the declarations."""
    if not view.tricks:
        yield say("Dealer"), say.players[view.dealer]
        if view.bids:
            yield say("Auction"), ", ".join(say.said(seat, bid) for seat, bid in view.bids)
    if view.taker is None:
        return
    facts = {"player": say.players[view.taker], "contract": view.contract}
    if view.slam_announced:
        yield say("Taker"), say("{player}, {contract}, slam announced", **facts)
    else:
        yield say("Taker"), say("{player}, {contract}", **facts)
    if view.called is not None:
        yield say("Called"), _call(view, say)
    if dog := CardSet(filter(None, view.talon)):
        yield say("Dog"), say.cards(dog)
    seen = view.discards[view.taker]
    if view.phase is Phase.DISCARD:
        made = sum(isinstance(move, Discard | None) for _, move in view.history)
        so_far = say("{made} of {all} cards", made=made, all=len(dog))
        yield say("Discard"), say("{count}: {cards}", count=so_far, cards=seen) if seen else so_far
    elif seen:
        yield say("Discard"), say.cards(seen)
    for shown in view.handfuls:
        text = say(
            "{player}, {handful} ({trumps} trumps): {cards}",
            player=say.players[shown.seat],
            handful=say.text(shown.handful.value),
            trumps=view.rules.handful_size(shown.handful),
            cards=shown.cards,
        )
        yield say("Handful"), text.rstrip()
    yield from _miseres(view, say)


def _call(view: View, say: Voice) -> str:
    if view.partner is not None:
        return say("{card}, partner: {player}", card=view.called, player=say.players[view.partner])
    if all(view.sides):
        return say("{card}, the taker is alone", card=view.called)
    return say("{card}, partner not yet known", card=view.called)


def _miseres(view: View, say: Voice) -> Iterator[Row]:
    for seat, misere in view.miseres:
        if misere is Misere.TRUMPS:
            yield say("Misere"), say("{player}, no trumps", player=say.players[seat])
        else:
            yield say("Misere"), say("{player}, no courts", player=say.players[seat])


def _opening(state: State, view: View, partner: int | None, say: Voice) -> Iterator[Row]:
    yield from hand_rows(state.deal, say)
    yield say("Dog"), say.cards(state.deal.stock)
    if view.bids:
        bids = (say("{player} {bid}", player=say.players[seat], bid=bid) for seat, bid in view.bids)
        yield say("Auction"), ", ".join(bids)
    if view.taker is None:
        return
    if partner is not None:
        holder = say.players[partner]
        yield say("Call"), say("{card}, partner: {player}", card=view.called, player=holder)
    elif view.called is not None:
        yield say("Call"), say("{card}: the taker is alone", card=view.called)
    if discard := state.discards[view.taker]:
        yield say("Discard"), say.cards(discard)
    if view.slam_announced:
        yield say("Slam"), say.players[view.taker]
    for shown in view.handfuls:
        facts = {"player": say.players[shown.seat], "handful": say.text(shown.handful.value)}
        yield say("Handful"), say("{player}, {handful}: {cards}", **facts, cards=shown.cards)
    yield from _miseres(view, say)
