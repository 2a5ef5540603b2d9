"""The course of a game of Tarto: drawing, playing, the count and views. Compiled.

A :class:`Board` changes in place. A state's ``play`` is a copy and then :meth:`Board.apply`.
"""

from collections.abc import Callable
from typing import Any, Final, cast, final

from mypy_extensions import i64

from tarot._engine.core import Dealer, Dealt, Position, shuffle
from tarot._engine.observing.core import CARDS
from tarot.cards import Card
from tarot.cards.card import CODES
from tarot.cards.core import PACK, SUIT_CARDS, TRUMP_BITS, CardSet, card_set
from tarot.games.tarto import options
from tarot.games.tarto.options import Move, Options, Stack, Table
from tarot.tricks.core import masks
from tarot.tricks.core.masks import NONE, Masks, any_of, first, less, masks_of, only, with_card

HAND_SIZE: Final[int] = options.HAND_SIZE
MAJORS: Final = PACK - SUIT_CARDS
_END: Final = options.END
_ONLY_END: Final[tuple[Move, ...]] = (_END,)
_CODES: Final = CODES


@final
class Play:
    """A *move* of a card, and the major that it goes *onto*; NONE if it is a major itself."""

    def __init__(self, move: Table | Stack, onto: i64) -> None:
        self.move: Final = move
        self.onto: Final = onto


@final
class Chart:
    """Which minors go on which majors, in lists indexed by a card's value.

    *plays* has every way to play each card.
    """

    def __init__(self, plays: list[list[Play]]) -> None:
        self._plays: Final = plays
        self.targets: Final = [CardSet()] * len(plays)
        self.stackable: Final = [CardSet()] * len(plays)
        for card in range(len(plays)):
            for play in plays[card]:
                if play.onto != NONE:
                    self.targets[card] |= card_set(only(play.onto))
                    self.stackable[play.onto] |= card_set(only(card))

    def moves(self, cards: Masks, tabled: Masks) -> tuple[Move, ...]:
        """Return every way to play one of *cards*, and then the end of the turn."""
        if not any_of(cards):
            return _ONLY_END
        moves: list[Move] = []
        while any_of(cards):
            card = first(cards)
            cards = less(cards, only(card))
            for play in self._plays[card]:
                if play.onto == NONE or masks.has(tabled, play.onto):
                    moves.append(play.move)
        moves.append(_END)
        return tuple(moves)


@final
class Game:
    """Tarto under some *rules*, with one *dealer*."""

    def __init__(self, rules: Options, chart: Chart, dealer: i64) -> None:
        self.rules: Final = rules
        self.chart: Final = chart
        self.dealer: Final = dealer
        self.players: Final[i64] = rules.players
        self.stock_size: Final[i64] = CARDS - self.players * HAND_SIZE

    def drawer(self, place: i64) -> i64:
        """Return the seat that draws this *place* of the stock, counted from the top."""
        return (self.dealer + 1 + place) % self.players

    def first_draw(self, seat: i64) -> i64:
        """Return the place in the stock of the first card that *seat* draws."""
        return (seat + self.players - self.dealer - 1) % self.players

    def start(self, dealt: Dealt) -> "Board":
        """Return the board once the seat after the dealer has drawn, with its moves listed."""
        board = Board(self, Hands(self, dealt), None)
        board.begin_turn(self.drawer(0))
        board.list_moves()
        return board


@final
class Step:
    """One move in the public log, with a link to the one before.

    *card* and *onto* are the values of its cards, and NONE where it has none.
    """

    def __init__(
        self, previous: "Step | None", seat: i64, move: Move, card: i64, onto: i64
    ) -> None:
        self.previous: Final = previous
        self.seat: Final = seat
        self.move: Final = move
        self.card: Final = card
        self.onto: Final = onto


class Public(Position):
    """What the whole table has seen. With a *source*, it starts as a copy of that one."""

    def __init__(self, game: Game, source: "Public | None") -> None:
        self.game: Final = game
        self.legal = ()
        if source is None:
            self.turn = NONE
            self.last: Step | None = None
            # The cards on the table.
            self.played = masks.no_cards()
            # The cards with a place to go: every major, and the minors that fit a tabled one.
            self.placeable = masks_of(MAJORS)
            # How many cards have left the stock.
            self.drawn: i64 = 0
            # How many turns in a row, this one included, have had no draw and no play.
            self.idle: i64 = 0
        else:
            self.turn, self.last, self.played = source.turn, source.last, source.played
            self.placeable, self.drawn, self.idle = source.placeable, source.drawn, source.idle

    def steps(self) -> list[Step]:
        """Return the log, oldest first."""
        found: list[Step] = []
        step = self.last
        while step is not None:
            found.append(step)
            step = step.previous
        found.reverse()
        return found

    def history(self) -> list[Any]:
        """Return every move with its seat."""
        return [(step.seat, step.move) for step in self.steps()]

    def played_cards(self) -> CardSet:
        """Return the cards on the table."""
        return card_set(self.played)

    def hand_sizes(self) -> list[int]:
        """Return how many cards each seat holds."""
        sizes = [HAND_SIZE] * int(self.game.players)
        for place in range(self.drawn):
            sizes[self.game.drawer(place)] += 1
        step = self.last
        while step is not None:
            sizes[step.seat] -= int(step.card != NONE)
            step = step.previous
        return sizes

    def stacks(self) -> list[tuple[int, int, list[int]]]:
        """Return each tabled major with its owner and the minors on it, oldest first."""
        found: dict[int, tuple[int, int, list[int]]] = {}
        for step in self.steps():
            if step.onto != NONE:
                found[step.onto][2].append(step.card)
            elif step.card != NONE:
                found[step.card] = step.card, step.seat, []
        return list(found.values())

    def stacks_data(self) -> list[dict[str, object]]:
        """Return the :meth:`stacks` as JSON values."""
        return [
            {"major": _CODES[major], "owner": owner, "minors": [_CODES[minor] for minor in on]}
            for major, owner, on in self.stacks()
        ]

    def stacked(self) -> list[int]:
        """Return how many cards there are in each seat's own stacks, majors included."""
        counts, minors_on = [0] * int(self.game.players), [0] * TRUMP_BITS
        step = self.last  # Backwards, a major comes after all that lies on it.
        while step is not None:
            if step.onto != NONE:
                minors_on[step.onto] += 1
            elif step.card != NONE:
                counts[step.seat] += 1 + minors_on[step.card]
            step = step.previous
        return counts


def points_and_scores(
    stacked: list[int], held: list[int], sides: tuple[tuple[int, ...], ...]
) -> tuple[list[int], list[int]]:
    """Return each seat's points, stacked - held, and its score, which is its side's points."""
    points = [stacked[seat] - held[seat] for seat in range(len(held))]
    scores = [0] * len(points)
    for side in sides:
        for seat in side:
            for ally in side:
                scores[seat] += points[ally]
    return points, scores


@final
class Hands:
    """Every card that each seat was dealt or is to draw. It is a secret, and never changes."""

    def __init__(self, game: Game, dealt: Dealt) -> None:
        self.dealt: Final = dealt
        self._trumps: Final = dealt.trumps.copy()
        self._suits: Final = dealt.suits.copy()
        # The cards that were in the hands as dealt.
        self.at_first = masks_of(PACK)
        for place in range(game.stock_size):
            seat, card = game.drawer(place), only(dealt.stock[place]._value_)
            self._trumps[seat], self._suits[seat] = masks.union(self.of(seat), card)
            self.at_first = less(self.at_first, card)

    def of(self, seat: i64) -> Masks:
        """Return the cards of *seat*."""
        return self._trumps[seat], self._suits[seat]


@final
class Board(Public):
    """A position, with every card known. With a *source*, it starts as a copy of that one."""

    def __init__(self, game: Game, hands: Hands, source: Public | None) -> None:
        super().__init__(game, source)
        self._hands: Final = hands
        # The cards that have been dealt or drawn.
        self._taken = hands.at_first

    @property
    def dealt(self) -> Dealt:
        """The cards as dealt."""
        return self._hands.dealt

    def held_by(self, seat: i64) -> Masks:
        """Return what *seat* holds now."""
        return masks.common(self._hands.of(seat), less(self._taken, self.played))

    def hand_of(self, seat: i64) -> CardSet:
        """Return :meth:`held_by` as a set."""
        return card_set(self.held_by(seat))

    def apply(self, move: Move) -> None:
        """Make a legal *move*. The next moves are not listed yet."""
        seat, chart = self.turn, self.game.chart
        if move is _END:
            self.last = Step(self.last, seat, move, NONE, NONE)
            self.begin_turn((seat + 1) % self.game.players)
            return
        card: i64 = move.card._value_
        onto: i64 = NONE
        if masks.is_trump(card):
            self.placeable = masks.union(self.placeable, masks_of(chart.stackable[card]))
        else:
            onto = cast("Stack", move).onto._value_
        self.last = Step(self.last, seat, move, card, onto)
        self.played, self.idle = with_card(self.played, card), 0
        if not any_of(self.held_by(seat)):  # Playing one's last card ends the game.
            self.turn = NONE

    def begin_turn(self, seat: i64) -> None:
        """Have *seat* draw. With no stock, the game ends once every seat has passed in a row."""
        if self.drawn < self.game.stock_size:
            self.take_top(self.drawn)
            self.drawn += 1
        else:
            self.idle += 1
        self.turn = NONE if self.idle > self.game.players else seat

    def take_top(self, place: i64) -> None:
        """Put this *place* of the stock into the hand of its drawer."""
        self._taken = with_card(self._taken, self.dealt.stock[place]._value_)

    def list_moves(self) -> None:
        """Fill in :attr:`legal`."""
        if self.turn == NONE:
            self.legal = ()
        else:
            playable = masks.common(self.held_by(self.turn), self.placeable)
            self.legal = self.game.chart.moves(playable, self.played)

    def copy(self) -> "Board":
        """Return an independent copy. Its legal moves are not listed yet."""
        board = Board(self.game, self._hands, self)
        board._taken = self._taken
        return board

    def after(self, move: object) -> Position | None:
        """Return a copy that has made *move* and listed its moves; None if it is not legal."""
        listed = self._listed(move)
        if listed is None:
            return None
        board = self.copy()
        board.apply(listed)
        board.list_moves()
        return board

    def after_all(self, history: tuple[Any, ...]) -> Position | None:
        """Return a copy that has made these moves; None if one is illegal or out of turn."""
        board = self.copy()
        board.legal = self.legal
        for each in history:
            step: tuple[Any, ...] = each
            seat: i64 = step[0]
            listed = board._listed(step[1])
            if listed is None or seat != board.turn:
                return None
            board.apply(listed)
            board.list_moves()
        return board

    def outline(self) -> list[object]:
        """Return the hands as dealt, and the cards of each move."""
        found: list[object] = [*self.dealt.trumps, *self.dealt.suits]
        found += [step.card + CARDS * step.onto for step in self.steps()]
        return found

    def _listed(self, move: object) -> Move | None:
        """Return the legal move that equals *move*, or None."""
        for allowed in self.legal:
            if allowed is move:
                return cast("Move", move)
        if isinstance(move, Table | Stack) and move in self.legal:
            return move
        return None

    def scores(self) -> list[int] | None:
        """Return each seat's score; None until the end."""
        if self.turn != NONE:
            return None
        held = [int(masks.count(self.held_by(seat))) for seat in range(self.game.players)]
        return points_and_scores(self.stacked(), held, self.game.rules.sides)[1]

    def seen_by(self, seat: i64) -> Position | None:
        """Return the :meth:`sight` of *seat*, or None if there is no such seat."""
        return self.sight(seat) if seat < self.game.players else None

    def sight(self, seat: i64) -> "Sight":
        """Return what *seat* knows; NONE is a spectator. The legal moves are those listed."""
        game = self.game
        if seat == NONE:
            return Sight(self, seat, masks.no_cards(), (), ())
        draws = self.dealt.stock[game.first_draw(seat) : self.drawn : game.players]
        return Sight(self, seat, self.held_by(seat), draws, self.legal if seat == self.turn else ())


@final
class Sight(Public):
    """The content of a view: what is *public*, and the hand and the *draws* of one seat.

    It is built from those parts and has no link to the board, so it cannot hold a secret.
    """

    def __init__(
        self,
        public: Public,
        viewer: i64,
        held: Masks,
        draws: tuple[Card, ...],
        legal: tuple[object, ...],
    ) -> None:
        super().__init__(public.game, public)
        self.viewer: Final = viewer
        self.held: Final = held
        self.draws: Final = draws
        self.legal = legal

    def own_seat(self) -> i64:
        """Return the seat, or NONE for a spectator."""
        return self.viewer

    def own_hand(self) -> CardSet:
        """Return what this seat holds now."""
        return card_set(self.held)

    def dealt_hand(self) -> CardSet:
        """Return what this seat was dealt."""
        cards, step = self.held, self.last
        while step is not None:
            if step.seat == self.viewer and step.card != NONE:
                cards = with_card(cards, step.card)
            step = step.previous
        return card_set(cards) - CardSet(self.draws)

    def sample(self, cards: Dealer, random: Callable[[], float]) -> Board:
        """Return a board that this seat could not tell from the real one."""
        game = self.game
        dealt = cards.deal_out(self.layout(random), game.dealer)
        board = Board(game, Hands(game, dealt), self)
        for place in range(self.drawn):
            board.take_top(place)
        board.list_moves()
        return board

    def layout(self, random: Callable[[], float]) -> list[int]:
        """Return a random order of the pack that fits: each seat's hand, and then the stock.

        All that is known of another hand is that each card played from it had arrived by then.
        So each played card is put in a random free place among those that its seat had been dealt
        or had drawn. The number of free places does not depend on where the earlier cards went,
        so every deal is equally likely, and none has to be rejected.
        """
        game, order = self.game, [NONE] * CARDS
        top: i64 = game.players * HAND_SIZE
        if self.viewer != NONE:
            for n, card in enumerate(self.dealt_hand()):
                order[self.viewer * HAND_SIZE + n] = card._value_
            for n in range(len(self.draws)):
                order[top + game.first_draw(self.viewer) + n * game.players] = self.draws[n]._value_

        free = [
            [seat * HAND_SIZE + n for n in range(HAND_SIZE)] for seat in range(int(game.players))
        ]
        free[game.drawer(0)].append(top)
        for step in self.steps():
            if step.card == NONE:
                top += 1
                if top < CARDS:
                    free[(step.seat + 1) % game.players].append(top)
            elif step.seat != self.viewer:
                places = free[step.seat]
                chosen = int(random() * len(places))
                order[places[chosen]] = step.card
                places[chosen] = places[-1]
                places.pop()

        unseen: list[int] = []
        rest = less(masks_of(PACK), masks.union(self.held, self.played))
        while any_of(rest):
            unseen.append(first(rest))
            rest = less(rest, only(first(rest)))
        shuffle(unseen, random)
        return [unseen.pop() if value == NONE else value for value in order]


def claimed_sight(game: Game, facts: dict[str, Any]) -> Sight:
    """Return the sight that a view's data claims, with only the parts that ``layout`` needs."""
    public = Public(game, None)
    for seat, move in facts["history"]:
        card: i64 = NONE
        if move is not _END:
            card = move.card._value_
            public.played = with_card(public.played, card)
        public.last = Step(public.last, seat, move, card, NONE)
    viewer: i64 = NONE if facts["seat"] is None else facts["seat"]
    return Sight(public, viewer, masks_of(facts["hand"]), facts["draws"], ())
