"""What Königrufen adds to the round of announcements and doubles. Compiled."""

from typing import Any, Final, final

from tarot.cards import Card
from tarot.games.koenigrufen.moves import ANNOUNCES, DOUBLES, REDOUBLES
from tarot.games.koenigrufen.options import BIRD_OF, PLAYERS, Bonus, Contract, Kontra, Pledge
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.cards import Mover
from tarot.tricks.core.partners import Partnership
from tarot.tricks.core.round import Round, pledged
from tarot.tricks.core.talk import Talk, Words, not_the_holder
from tarot.tricks.packs import KINGS
from tarot.tricks.types import PASS

_VALAT_OR_DOUBLE: Final = Refusal(
    "valat-or-double", "in a colour game a defender may double or announce valat, but not both"
)

_GAME: Final = Bonus.GAME
_VALAT: Final = Bonus.VALAT
_KING_ULTIMO: Final = Bonus.KING_ULTIMO
_REKONTRA: Final = Kontra.REKONTRA
_LACKS_KING: Final = not_the_holder(_KING_ULTIMO)


@final
class _Game:
    """What a contract means for the round."""

    __slots__ = ("bonuses", "colour", "contract", "negative", "owes_bird", "words")

    def __init__(self, contract: Contract) -> None:
        self.contract: Final = contract
        self.bonuses: Final = contract.bonuses
        self.negative: Final = contract.negative
        self.colour: Final = contract.colour
        self.owes_bird: Final = contract is Contract.BESSERRUFER
        announces = [ANNOUNCES[bonus] for bonus in contract.bonuses]
        self.words: Final = Words(Pledge, announces, DOUBLES, BIRD_OF)


_GAMES: Final = {contract: _Game(contract) for contract in Contract}


@final
class _Talk(Talk):
    """The round. With the *fourth* king, no card was *named*."""

    __slots__ = ("fourth", "game")

    def __init__(
        self, game: _Game, named: Card | None, fourth: bool, partnership: Partnership, round: Round
    ) -> None:
        super().__init__(game.words, named, partnership, round)
        self.game: Final = game
        self.fourth: Final = fourth

    def fresh(self) -> Talk:
        return _Talk(self.game, self.called, self.fourth, self.partnership, self.round)

    def next_doubles(self, seat: int) -> list[Any]:
        if not self._plays_negative(seat):
            return super().next_doubles(seat)
        return [REDOUBLES[each] for each in range(PLAYERS) if self.level(self._game_of(each)) == 1]

    def against_word(self, word: Any, mover: Mover) -> Refusal | None:
        if type(word) is Announce:
            return self._against_announcing(word, mover)
        if word is not PASS:
            return self._against_doubling(word, mover)
        if self.round.turns or not self.game.owes_bird:
            return None
        if any(BIRD_OF.get(pledge.bonus) in mover.dealt for pledge in self.round.pledges):
            return None
        return Refusal("must-announce-bird", "a besserrufer must announce a bird that he was dealt")

    def pledge_of(self, bonus: Any, seat: int) -> int:
        if self.game.negative and bonus is _GAME:
            return self._game_of(seat)
        return self.round.index(bonus)

    def index_of(self, word: Any, seat: int) -> int:
        return (
            self.pledge_of(word.bonus, seat) if type(word) is Double else self._game_of(word.seat)
        )

    def has_called_card(self, mover: Mover) -> bool:
        if not self.fourth:
            return mover.holds(self.called)
        kings = mover.bits & KINGS.bits
        return kings == KINGS.bits if mover.seat == self.partnership.taker else kings != 0

    def reveals_partner(self, bonus: Any) -> bool:
        return bonus is _KING_ULTIMO

    def _game_of(self, defender: int) -> int:
        """Return the index of the pledge of a negative game against *defender*."""
        return (defender - self.partnership.taker - 1) % PLAYERS

    def _plays_negative(self, seat: int) -> bool:
        return self.game.negative and seat == self.partnership.taker

    def _defends_colour(self, seat: int) -> bool:
        return self.game.colour and seat != self.partnership.taker

    def _against_announcing(self, word: Any, mover: Mover) -> Refusal | None:
        bonus = word.bonus
        if bonus not in self.game.bonuses:
            sentence = "{bonus} is not a bonus in a {contract}"
            return Refusal("no-such-bonus", sentence, bonus=bonus, contract=self.game.contract)
        if (refusal := super().against_word(word, mover)) is not None:
            return refusal
        if bonus is _KING_ULTIMO and not self.has_called_card(mover):
            return _LACKS_KING
        if (
            bonus is _VALAT
            and self._defends_colour(mover.seat)
            and any(mover.seat in pledge.doubled_by for pledge in self.round.pledges)
        ):
            return _VALAT_OR_DOUBLE
        return None

    def _against_doubling(self, move: Any, mover: Mover) -> Refusal | None:
        seat, names_seat = mover.seat, type(move) is not Double
        if names_seat and not self._plays_negative(seat):
            return Refusal("wrong-double", "only the taker of a piccolo or a bettel names a seat")
        if not names_seat and self._plays_negative(seat) and move.word is _REKONTRA:
            sentence = "each defender doubles for himself: say 'rekontra seat N'"
            return Refusal("wrong-double", sentence)
        word, bonus = (_REKONTRA, _GAME) if names_seat else (move.word, move.bonus)
        refusal = self.against_double(word, bonus, self.index_of(move, seat), mover)
        if (
            refusal is None
            and self._defends_colour(seat)
            and any(p.bonus is _VALAT and p.seat == seat for p in self.round.pledges)
        ):
            return _VALAT_OR_DOUBLE
        return refusal


def open_talk(
    contract: Contract, named: Card | None, fourth: bool, partnership: Partnership
) -> Talk:
    """Return the talk at the taker's first turn."""
    game, taker = _GAMES[contract], partnership.taker
    # A negative game is a game against each seat in playing order. The taker's own stays unused.
    games = (pledged(Pledge, _GAME, taker),) * (PLAYERS if game.negative else 1)
    return _Talk(game, named, fourth, partnership, Round(PLAYERS, taker, games))
