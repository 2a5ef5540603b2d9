"""Tarto in play: its views, states and rules."""

import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final, Self, cast, final

from tarot import chance
from tarot._engine.base import Facts, GameRules, GameState, GameView, lazy
from tarot._engine.core import Dealt, wrapped
from tarot._engine.layout import (
    block,
    columns,
    ending,
    hand_rows,
    paragraphs,
    row_lines,
    teams_row,
    title,
)
from tarot.cards import PACK, Card, CardSet
from tarot.cards.card import CARDS
from tarot.errors import FormatError, wrong_type
from tarot.game import Deal
from tarot.games.tarto import moves, scoring
from tarot.games.tarto.core.board import HAND_SIZE, MAJORS, Board, Game, Sight, claimed_sight
from tarot.games.tarto.moves import chart
from tarot.games.tarto.options import END, GAME_WORDS, End, Move, Options, Stack, Table, Teams
from tarot.games.tarto.scoring import Pile, Score
from tarot.messages import Composed, Message, Refusal, Voice, not_a_move
from tarot.names import Naming, for_language
from tarot.tricks.core.masks import masks_of
from tarot.words import Teller

if TYPE_CHECKING:
    from random import Random

    from tarot.events import Event


@final
class View(GameView[Move, "Rules", "State"]):
    """What one seat knows, from :meth:`State.view`: its own cards, and what the table has seen.

    Other hands, a partner's too, and the stock stay hidden even at the end.
    """

    _STORED = {  # noqa: RUF012
        "seat": int | None,
        "dealer": int,
        "turn": int | None,
        "hand": CardSet,
        "draws": tuple[Card, ...],
        "hand_sizes": tuple[int, ...],
        "stock_size": int,
    }
    _DERIVED = ("stacks", "stacked", "went_out", "score", "scores", "winners", "teams")

    _position: Sight

    @property
    def rules(self) -> "Rules":
        """The rules in force."""
        return cast("Rules", self._position.game.rules)

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._position.game.dealer

    @property
    def draws(self) -> tuple[Card, ...]:
        """The cards that this seat has drawn, oldest first."""
        return self._position.draws

    @lazy
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(self._position.hand_sizes())

    @property
    def stock_size(self) -> int:
        """How many cards are still to be drawn."""
        return self._position.game.stock_size - self._position.drawn

    @lazy
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Every move so far with its seat."""
        return tuple(self._position.history())

    @lazy
    def stacks(self) -> tuple[Pile, ...]:
        """The stacks on the table, oldest first."""
        return tuple(
            [
                Pile(CARDS[major], seat, tuple([CARDS[minor] for minor in on]))
                for major, seat, on in self._position.stacks()
            ]
        )

    def owner(self, major: Card) -> int | None:
        """Return the seat that tabled *major*, or ``None`` if none has."""
        if not isinstance(major, Card):
            raise wrong_type("major", "a Card", major)
        return next((pile.owner for pile in self.stacks if pile.major is major), None)

    @property
    def tabled(self) -> CardSet:
        """The majors on the table."""
        return self.played & MAJORS

    @property
    def played(self) -> CardSet:
        """Every card on the table."""
        return self._position.played_cards()

    @property
    def unseen(self) -> CardSet:
        """The cards that this seat has not seen: the other hands and the stock."""
        return PACK - self.hand - self.played

    @lazy
    def stacked(self) -> tuple[int, ...]:
        """How many cards there are in each seat's own stacks, majors included."""
        return tuple(self._position.stacked())

    @property
    def went_out(self) -> int | None:
        """The seat that ended the game by playing its last card."""
        return self.hand_sizes.index(0) if 0 in self.hand_sizes else None

    @lazy
    def score(self) -> scoring.Score | None:
        """The itemised score; ``None`` until the end."""
        if self.turn is not None:
            return None
        return scoring.score(self.stacked, self.hand_sizes, self.rules)

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Every seat with the top score; ``None`` until the end."""
        return None if self.score is None else self.score.winners

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together: each alone, or the two teams."""
        return self.rules.sides

    def _ready_data(self) -> dict[str, Any]:
        return {"stacks": self._position.stacks_data()}

    def _picked(self, move: object) -> Card | None:
        return move.card if isinstance(move, (Table, Stack)) else None

    def _meant_by(self, card: Card) -> Move:
        meant = (move for move in self.rules.all_moves() if self._picked(move) is card)
        return next(meant, moves.table(card))

    def _events(self) -> list["Event"]:
        from tarot.events import Dealt, Drew, Moved, Scored

        rules, own = self.rules, iter(self.draws)
        players, stock, viewer = rules.players, rules.stock_size, self.seat

        def drew(seat: int) -> Drew:
            return Drew(seat, 1, (next(own),) if seat == viewer else ())

        dealt = Dealt(self.dealer, self._position.dealt_hand(), (HAND_SIZE,) * players, stock)
        found: list[Event] = [dealt, drew((self.dealer + 1) % players)]
        for seat, move in self.history:
            found.append(Moved(seat, move))
            if move is END and (stock := stock - 1) > 0:
                found.append(drew((seat + 1) % players))
        if (score := self.score) is not None:
            found.append(Scored(_result(score, rules), score.scores, score))
        return found

    def _prompt(self, say: Voice) -> str:
        kinds = set(map(type, self.legal_moves()))
        if Table in kinds and Stack in kinds:
            return say("Start a stack with a major, add a minor to a stack, or end your turn")
        if Table in kinds:
            return say("Start a stack with a major, or end your turn")
        if Stack in kinds:
            return say("Add a minor to a stack, or end your turn")
        return say("No card of yours fits a stack: end your turn")

    def _label(self, move: object, say: Voice) -> str:
        rules = self.rules
        if isinstance(move, Table):
            return say("Start a stack with {card}", card=self._label(move.card, say))
        if isinstance(move, Card):
            if (label := say.labels.get(code := str(move))) is None:
                kind = rules.attribution(move)
                label = say.labels[code] = say("{card} ({kind})", card=move, kind=kind)
            return label
        if not isinstance(move, Stack) or (owner := self.owner(move.onto)) is None:
            return super()._label(move, say)
        if move.onto not in moves.targets(move.card, rules):
            return super()._label(move, say)
        if owner == self.seat:
            stack = say("your stack")
        elif any(owner in side and self.seat in side for side in rules.sides):
            stack = say("your partner's stack")
        else:
            stack = say("{player}'s stack", player=say.players[owner])
        trait = rules.attribution(move.card)._shared_with(rules.attribution(move.onto), say)
        sentence = "Put {card} on {onto}, {stack}: {trait}"
        return say(sentence, card=move.card, onto=move.onto, stack=stack, trait=trait)

    def _result(self) -> str:
        assert self.score is not None
        return _result(self.score, self.rules)

    def _tell_score(self, teller: Teller) -> None:
        score = self.score
        assert score is not None
        if (out := self.went_out) is None:
            teller.fact("The stock ran out, and then everyone passed.")
        else:
            teller.fact("{players} had no card left, which ended the game.", 1 << out)
        teller.detail("1 for each card in your own stacks, whoever put it there")
        teller.line("stacks", score.stacked)
        teller.detail("1 off for each card left in your hand")
        teller.line("hand", [-count for count in score.held])
        if self.rules.teams is not Teams.NONE:
            teller.detail("Partners add their points together")
            teller.line("partner", list(map(operator.sub, score.scores, score.points)))

    def sample(self, rng: "Random") -> "State":
        """Return a full state that this seat could not tell from the real one.

        Every deal that fits what it has seen is equally likely.
        """
        board = self._position.sample(self.rules._dealing[0], chance.generator(rng).random)
        state: State = wrapped(State, board)
        return state

    def _describe(self, say: Voice) -> str:
        return _describe(self, self.rules, say)

    @classmethod
    def _from_stored(cls, rules: "Rules", facts: dict[str, Any]) -> Self:
        from random import Random

        from tarot._engine.view_data import DISAGREES

        if any(move is None for _, move in facts["history"]):
            raise FormatError(f"no move of {rules.name} is hidden", "history")
        _check_claims(rules, facts)
        layout = claimed_sight(rules._games[facts["dealer"]], facts).layout(Random(0).random)
        first = rules._start(rules._dealing[0].deal_out(layout, facts["dealer"]), None)
        view = first._replayed(facts["history"]).view(facts["seat"])
        for name, value in view._stored().items():
            if facts[name] != value:
                raise FormatError(DISAGREES, "legal_moves" if name == "legal" else name)
        return view


@final
class State(GameState[Move, "Rules", View, None]):
    """A moment in a game, from :meth:`Rules.deal` or :meth:`Rules.start`. It never changes.

    It knows every card, so give a player a :meth:`view` instead. The seat on turn has drawn, and
    goes on until it says ``end``.
    """

    __slots__ = ()

    _VIEW = View

    _position: Board

    @property
    def rules(self) -> "Rules":
        """The rules in force."""
        return cast("Rules", self._position.game.rules)

    @property
    def deal(self) -> Deal:
        """The cards as dealt."""
        return self._position.dealt.deal

    @property
    def carry_in(self) -> None:
        """Always ``None``: nothing carries over from one game to the next."""

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Every move so far, each with the seat that made it. A draw is not a move."""
        return tuple(self._position.history())

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""
        return tuple(map(self._position.hand_of, range(self.rules.players)))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, top card first."""
        return self._position.dealt.stock[self._position.drawn :]

    @property
    def stacks(self) -> tuple[Pile, ...]:
        """The stacks on the table, oldest first."""
        return self.view(None).stacks

    @property
    def went_out(self) -> int | None:
        """The seat that ended the game by playing its last card."""
        return self.view(None).went_out

    @property
    def void(self) -> bool:
        """Always false: Tarto is never dealt again."""
        return False

    @property
    def score(self) -> Score | None:
        """The itemised score; ``None`` until the end."""
        return self.view(None).score if self.turn is None else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end."""
        scores = self._position.scores()
        return None if scores is None else tuple(scores)

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Every seat with the top score; ``None`` until the end."""
        score = self.score
        return None if score is None else score.winners

    @property
    def result(self) -> str | None:
        """``"seat 1 won"``, ``"seats 0 and 2 won"`` or ``"shared win"``; ``None`` until the end."""
        score = self.score
        return None if score is None else _result(score, self.rules)

    def _objection(self, move: object) -> Refusal:
        if isinstance(move, Card):
            sentence = (
                "this Card is not a move of Tarto; "
                "a card is played with Table(card) or Stack(card, onto)"
            )
            return Refusal("not-a-move", sentence)
        if not isinstance(move, Table | Stack | End):
            return not_a_move(move, "Tarto")
        if self.turn is None or isinstance(move, End):  # Nothing else stops a turn from ending.
            return Refusal("game-over", "the game is over")
        return moves.objection(move, self.hands[self.turn], self.view(None).tabled, self.rules)

    def _narrate(self, say: Voice) -> str:
        return _narrate(self, self.view(None), self.rules, say)

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        yield from (move.card for _, move in self.history if move is not END)
        if seat is not None:
            yield from self.hands[seat]


@final
class Rules(Options, GameRules[Move, State, View, None]):
    """Tarto under some :class:`Options`.

    The seat after the dealer draws the stock's first card at once.

    >>> Rules(players=2).deal(seed=7).legal_moves()[-1]
    End.END
    """

    _FACTS = Facts(
        name="tarto-{players}",
        state=State,
        words=GAME_WORDS,
        presets={"mulcahy": {}},
    )

    @property
    def name(self) -> str:
        """The name in the registry, such as ``"tarto-2"`` or ``"tarto-teams"``."""
        return super().name if self.teams is Teams.NONE else "tarto-teams"

    def _title(self, say: Voice) -> str:
        return super()._title(say) if self.teams is Teams.NONE else say("Tarto in teams")

    def naming(self, *, language: str = "en") -> Naming:
        """Return the names that readers use in *language*, under this table's numbering."""
        return for_language(language, self.numbering)

    def _caption(self, card: Card, say: Voice) -> Sequence[str]:
        return self.attribution(card)._words(say)

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move under these rules: an action space.

        The order is: ``table`` for each major, ``stack`` for each minor and each major that it
        goes on, then ``end``; cards are in pack order.
        """
        return chart(self).moves(masks_of(PACK), masks_of(MAJORS))

    def parse_move(self, text: str) -> Move:
        """Invert ``str(move)``, whatever the letter case and spacing."""
        return moves.parse_move(text)

    @property
    def _cards(self) -> CardSet:
        return PACK

    @lazy
    def _games(self) -> list[Game]:
        """The compiled game for each dealer."""
        return [Game(self, chart(self), dealer) for dealer in range(self.players)]

    def _start(self, dealt: Dealt, carry: None) -> State:
        state: State = wrapped(State, self._games[dealt.dealer].start(dealt))
        return state


def _result(score: Score, rules: Options) -> str:
    return Composed(_won, score.winners) if score.winners in rules.sides else Message("shared win")


def _won(say: Voice, winners: tuple[int, ...]) -> str:
    if say.names_players:
        one, other = say.players[winners[0]], say.players[winners[-1]]
        template = "{one} and {other} won" if winners[1:] else "{one} won"
        return say(template, one=one, other=other)
    template = "seats {seat} and {other} won" if winners[1:] else "seat {seat} won"
    return say(template, seat=winners[0], other=winners[-1])


def _check_claims(rules: Options, facts: dict[str, Any]) -> None:
    """Raise a :class:`FormatError` unless a view's hand and draws agree with its history."""
    plays, draws = _follow_turns(rules, facts["dealer"], facts["history"])
    seat, hand = facts["seat"], facts["hand"]
    if both := hand & CardSet([card for cards in plays for card in cards]):
        raise FormatError(f"{both} cannot be both in the hand and on the table", "hand")
    played, dealt, drawn = ([], 0, 0) if seat is None else (plays[seat], HAND_SIZE, draws[seat])
    if len(hand) != (expected := dealt + drawn - len(played)):
        raise FormatError(f"expected {expected} cards", "hand")
    at_first = (hand | CardSet(played)) - CardSet(facts["draws"])
    if len(at_first) != dealt or len(facts["draws"]) != drawn:
        raise FormatError("does not agree with the history and the hand", "draws")


def _follow_turns(
    rules: Options, dealer: int, history: tuple[tuple[int, Move], ...]
) -> tuple[list[list[Card]], list[int]]:
    """Return the cards that each seat has played, and how many it has drawn."""
    plays: list[list[Card]] = [[] for _ in range(rules.players)]
    draws, played = [0] * rules.players, set[Card]()
    seat, stock = (dealer + 1) % rules.players, rules.stock_size - 1
    draws[seat] = 1
    for number, (mover, move) in enumerate(history):
        if mover != seat:
            raise FormatError(f"it is seat {seat}'s turn", f"history[{number}]")
        if move is END:
            seat, stock = (seat + 1) % rules.players, stock - 1
            draws[seat] += stock >= 0
        elif move.card in played:
            raise FormatError(f"{move.card} is played twice", f"history[{number}]")
        elif len(plays[seat]) == HAND_SIZE + draws[seat]:
            raise FormatError(f"seat {seat} has no card left", f"history[{number}]")
        else:
            played.add(move.card)
            plays[seat].append(move.card)
    return plays, draws


# The deal told in text.

_NARRATION_LABEL: Final = 9


def _narrate(state: State, view: View, rules: Options, say: Voice) -> str:
    """Tell the game of *state* so far. *view* is a spectator's."""
    stacks = [
        (say("Seat {seat}", seat=pile.owner), _stack(pile, "{major}: {minors}", rules, say))
        for pile in sorted(view.stacks, key=lambda pile: pile.owner)
    ]
    return paragraphs(
        [title(state, say), *row_lines(hand_rows(state.deal, say), _NARRATION_LABEL)],
        _turns(state, say),
        row_lines(stacks, _NARRATION_LABEL),
        ending(view, say),
    )


def _describe(view: View, rules: Options, say: Voice) -> str:
    """Tell what *view* sees on the table."""
    rows = list(teams_row(rules.sides, say))
    stacks = [
        say.said(pile.owner, _stack(pile, "{major} + {minors}", rules, say))
        for pile in sorted(view.stacks, key=lambda pile: pile.owner)
    ]
    rows += block(say("Stacks"), stacks or [say("none yet")])
    rows += block(say("Played"), _latest_turns(view, say))
    if view.score is None:
        held = say.by_seat(view.hand_sizes)
        rows.append((say("Cards"), say("{held}, stock: {stock}", held=held, stock=view.stock_size)))
        if view.draws:
            rows.append((say("Last draw"), say.name(view.draws[-1])))
    return paragraphs(row_lines(rows), ending(view, say))


def _stack(pile: Pile, layout: str, rules: Options, say: Voice) -> str:
    major = say("{card} ({kind})", card=pile.major, kind=rules.attribution(pile.major))
    return layout.format(major=major, minors=say.cards(pile.minors)) if pile.minors else major


def _stacking(move: Stack, say: Voice) -> str:
    return say("{card} on {major}", card=move.card, major=move.onto)


def _latest_turns(view: View, say: Voice) -> list[str]:
    """Return what has been played since this seat last ended a turn."""
    turns: dict[int, list[str]] = {}
    for seat, move in reversed(view.history):
        if move is END and (seat == view.seat or seat in turns):
            break
        plays = turns.setdefault(seat, [])
        if isinstance(move, Table):
            plays.insert(0, say.name(move.card))
        elif isinstance(move, Stack):
            plays.insert(0, _stacking(move, say))
    return [say.said(seat, ", ".join(turns[seat]) or say("pass")) for seat in reversed(turns)]


def _turns(state: State, say: Voice) -> list[str]:
    turns: list[list[str]] = [[]]
    for _, move in state.history:
        if isinstance(move, Table):
            turns[-1].append(say("tables {card}", card=move.card))
        elif isinstance(move, Stack):
            turns[-1].append(_stacking(move, say))
        else:
            turns[-1] = turns[-1] or [say("passes")]
            turns.append([])
    if state.turn is None and state.history[-1][1] is END:
        turns.pop()
    draws = itertools.chain(map(say.name, state.deal.stock), itertools.repeat("-"))
    rows = [[say("Turn"), say("Seat"), say("Draws"), say("Plays")]]
    for number, (plays, drawn) in enumerate(zip(turns, draws, strict=False), 1):
        seat = (state.deal.dealer + number) % state.rules.players
        rows.append([str(number), str(seat), drawn, ", ".join(plays)])
    return columns(rows, ">><<")
