"""The round of announcements and doubles: who may say what. Compiled."""

from typing import Any, Final, final

from tarot.cards import Card
from tarot.games.koenigrufen.moves import ANNOUNCES, DOUBLES, REDOUBLES
from tarot.games.koenigrufen.options import BIRD_OF, PLAYERS, Bonus, Contract, Kontra, Pledge
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double, already_announced
from tarot.tricks.core.cards import Mover
from tarot.tricks.core.partners import Partnership
from tarot.tricks.core.round import Round, pledged, speakers_with
from tarot.tricks.packs import KINGS
from tarot.tricks.types import PASS

_VALAT_OR_DOUBLE: Final = Refusal(
    "valat-or-double", "in a colour game a defender may double or announce valat, but not both"
)

_ANNOUNCING_OVER: Final = Refusal("announcing-over", "you have had your one turn of announcing")
_OWN_SIDE: Final = Refusal("own-side", "a double counts only against the other side")
_TOO_LATE: Final = Refusal(
    "too-late", "a double must come at your first turn after the word that it answers"
)
_NOT_THE_HOLDER: Final = {
    bonus: Refusal(
        "not-the-holder", "only the holder of the card may announce {bonus}", bonus=bonus
    )
    for bonus in Bonus
}

_WORDS: Final = tuple(Kontra)
_GAME: Final = Bonus.GAME
_VALAT: Final = Bonus.VALAT
_KING_ULTIMO: Final = Bonus.KING_ULTIMO


@final
class _Game:
    """What was settled before the round. With the *fourth* king, no card was *named*."""

    __slots__ = ("bonuses", "colour", "contract", "fourth", "named", "negative", "owes_bird")

    def __init__(self, contract: Contract, named: Card | None, fourth: bool) -> None:
        self.contract: Final = contract
        self.named: Final = named
        self.fourth: Final = fourth
        self.bonuses: Final = contract.bonuses
        self.negative: Final = contract.negative
        self.colour: Final = contract.colour
        self.owes_bird: Final = contract is Contract.BESSERRUFER


@final
class Talk:
    """What the table has heard in the round. A double need only possibly be against an opponent."""

    __slots__ = ("announced_at", "game", "partnership", "round", "said_at")

    def __init__(
        self,
        game: _Game,
        partnership: Partnership,
        round: Round,
        said_at: list[int],
        announced_at: list[int],
    ) -> None:
        self.game: Final = game
        self.partnership: Final = partnership
        self.round: Final = round
        # The turn of the last word on each pledge, and each seat's one turn of announcing or -1.
        self.said_at: Final = said_at
        self.announced_at: Final = announced_at

    @property
    def said(self) -> tuple[Pledge, ...]:
        """The announcements, and the game once it is doubled."""
        return tuple([p for p in self.round.pledges if p.doubled_by or p.bonus is not _GAME])

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        """Return what the seat on turn may say."""
        words: list[Any] = [PASS]
        if self._may_announce():
            words += [ANNOUNCES[bonus] for bonus in self.game.bonuses]
        if self.game.negative and mover.seat == self.partnership.taker:
            words += [
                REDOUBLES[seat] for seat in range(PLAYERS) if self._level(self._game_of(seat)) == 1
            ]
        else:
            for bonus, doubles in DOUBLES.items():
                index = self._pledge_of(bonus, mover.seat)
                if index >= 0 and self._level(index) < len(doubles):
                    words.append(doubles[self._level(index)])
        return tuple([word for word in words if self.objection(word, mover) is None])

    def objection(self, word: Any, mover: Mover) -> Refusal | None:
        """Return the rule against *word*, if there is one."""
        if type(word) is Announce:
            return self._against_announcing(word.bonus, mover)
        if word is not PASS:
            return self._against_doubling(word, mover)
        if self.round.turns or not self.game.owes_bird:
            return None
        if any(BIRD_OF.get(pledge.bonus) in mover.dealt for pledge in self.round.pledges):
            return None
        return Refusal("must-announce-bird", "a besserrufer must announce a bird that he was dealt")

    def after(self, word: Any) -> "Talk":
        """Return the talk once the seat on turn has said a legal *word*."""
        partnership, before = self.partnership, self.round
        if word is PASS:
            return Talk(
                self.game, partnership, before.after_pass(), self.said_at, self.announced_at
            )
        seat, said_at, announced_at = before.turn, self.said_at.copy(), self.announced_at.copy()
        if type(word) is Announce:
            after = before.after_word(pledged(Pledge, word.bonus, seat))
            said_at.append(before.turns)
            announced_at[seat] = before.turns
            if word.bonus is _KING_ULTIMO:
                partnership = partnership.revealed(seat)
        else:
            index = self._doubled_by(word, seat)
            after = before.after_double(index)
            said_at[index] = before.turns
            speakers = speakers_with(before.pledges[index], seat)
            partnership = partnership.after_double(speakers, surely=False)
        return Talk(self.game, partnership, after, said_at, announced_at)

    def _may_announce(self) -> bool:
        return self.announced_at[self.round.turn] in (-1, self.round.turns)

    def _level(self, index: int) -> int:
        return len(self.round.pledges[index].doubled_by)

    def _game_of(self, defender: int) -> int:
        """Return the index of the pledge of a negative game against *defender*."""
        return (defender - self.partnership.taker - 1) % PLAYERS

    def _pledge_of(self, bonus: Any, seat: int) -> int:
        """Return the index of the pledge of *bonus* that *seat* would double, or -1."""
        return (
            self._game_of(seat)
            if self.game.negative and bonus is _GAME
            else self.round.index(bonus)
        )

    def _doubled_by(self, word: Any, seat: int) -> int:
        return (
            self._pledge_of(word.bonus, seat) if type(word) is Double else self._game_of(word.seat)
        )

    def _has_called_king(self, mover: Mover) -> bool:
        if not self.game.fourth:
            return mover.holds(self.game.named)
        kings = mover.bits & KINGS.bits
        return kings == KINGS.bits if mover.seat == self.partnership.taker else kings != 0

    def _defends_colour(self, seat: int) -> bool:
        return self.game.colour and seat != self.partnership.taker

    def _against_announcing(self, bonus: Any, mover: Mover) -> Refusal | None:
        if bonus not in self.game.bonuses:
            sentence = "{bonus} is not a bonus in a {contract}"
            return Refusal("no-such-bonus", sentence, bonus=bonus, contract=self.game.contract)
        if self.round.index(bonus) >= 0:
            return already_announced(bonus)
        lacks_bird = bonus in BIRD_OF and not mover.holds(BIRD_OF[bonus])
        if lacks_bird or (bonus is _KING_ULTIMO and not self._has_called_king(mover)):
            return _NOT_THE_HOLDER[bonus]
        if (
            bonus is _VALAT
            and self._defends_colour(mover.seat)
            and any(mover.seat in pledge.doubled_by for pledge in self.round.pledges)
        ):
            return _VALAT_OR_DOUBLE
        return None if self._may_announce() else _ANNOUNCING_OVER

    def _against_doubling(self, move: Any, mover: Mover) -> Refusal | None:
        seat, pledges, names_seat = mover.seat, self.round.pledges, type(move) is not Double
        plays_alone = self.game.negative and seat == self.partnership.taker
        word = _WORDS[1] if names_seat else move.word
        if names_seat and not plays_alone:
            return Refusal("wrong-double", "only the taker of a piccolo or a bettel names a seat")
        if plays_alone and not names_seat and word is Kontra.REKONTRA:
            sentence = "each defender doubles for himself: say 'rekontra seat N'"
            return Refusal("wrong-double", sentence)
        if (index := self._doubled_by(move, seat)) < 0:
            return Refusal("not-announced", "{bonus} has not been announced", bonus=move.bonus)
        if (level := self._level(index)) == len(_WORDS):
            return Refusal("wrong-double", "there is no double after subkontra")
        if word is not _WORDS[level]:
            sentence = "the next double there would be {word}"
            return Refusal("wrong-double", sentence, word=_WORDS[level])
        known = self.partnership.known_to(seat, holds=self._has_called_king(mover))
        if not known.may_double(speakers_with(pledges[index], seat), surely=False):
            return _OWN_SIDE
        if self._defends_colour(seat) and any(
            p.bonus is _VALAT and p.seat == seat for p in pledges
        ):
            return _VALAT_OR_DOUBLE
        return _TOO_LATE if self.round.turns - self.said_at[index] >= PLAYERS else None


def open_talk(
    contract: Contract, named: Card | None, fourth: bool, partnership: Partnership
) -> Talk:
    """Return the talk at the taker's first turn."""
    game, taker = _Game(contract, named, fourth), partnership.taker
    # A negative game is a game against each seat in playing order. The taker's own stays unused.
    games = (pledged(Pledge, _GAME, taker),) * (PLAYERS if game.negative else 1)
    announced_at = [0 if seat == taker else -1 for seat in range(PLAYERS)]
    return Talk(game, partnership, Round(PLAYERS, taker, games), [0] * len(games), announced_at)
