"""A duplicate board, played with the engine."""

from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_seat
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import Deal
from tarot.games import french

_RULES: Final = french.Rules(players=4)
_CONTRACTS: Final = (
    french.Contract.GARDE,
    french.Contract.GARDE_SANS,
    french.Contract.GARDE_CONTRE,
)


@final
@attrs.frozen(kw_only=True)
class Board:
    """An *étui*: what is the same at every table. It is for four players, and has no petit sec."""

    deal: Deal
    """The hands, the dog and the dealer."""
    taker: int
    """The seat that takes."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("the taker", self.taker, _RULES.players)
        if (seat := _RULES.start(self.deal).view(None).petit_sec) is not None:
            raise InvalidValueError(f"a board may have no petit sec, and seat {seat} holds one")

    def start(self, contract: french.Contract = french.Contract.GARDE) -> french.State:
        """Return the deal with its auction behind it: the taker has bid and the others passed.

        Only in a team match may the *contract* be a garde sans or a garde contre.
        """
        check_contract(contract)
        state = _RULES.start(self.deal)
        while state.phase is french.Phase.AUCTION:
            state = state.play(contract if state.turn == self.taker else french.Pass.PASS)
        return state

    def value(self, state: french.State) -> int:
        """Return the figure to record once the board is played: what one defender pays."""
        if not isinstance(state, french.State):
            raise wrong_type("state", "a french.State", state)
        same_board = (state.rules, state.deal, state.taker) == (_RULES, self.deal, self.taker)
        if not same_board or state.contract not in _CONTRACTS:
            raise InvalidValueError("this state does not come from this board's start()")
        if (score := state.score) is None:
            raise InvalidValueError("the board has no value until its last trick is played")
        return score.value


def check_contract(contract: french.Contract) -> None:
    """Raise unless a board can be played in *contract*."""
    if not isinstance(contract, french.Contract):
        raise wrong_type("contract", "a french.Contract", contract)
    if contract not in _CONTRACTS:
        raise InvalidValueError(
            f"a board is played as a garde, a garde sans or a garde contre, not as a {contract}"
        )
