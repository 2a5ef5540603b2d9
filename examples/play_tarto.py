"""Play Tarto between two bots: one adds only to its own stacks, and one to any stack."""

from tarot import names
from tarot.games import tarto


def own_move(view: tarto.View) -> tarto.Move:
    """Table a major, or else add to one of this seat's stacks, or else end the turn."""
    return next(
        move
        for move in view.legal_moves()
        if not isinstance(move, tarto.Stack) or view.owner(move.onto) == view.seat
    )


def any_move(view: tarto.View) -> tarto.Move:
    """Play as own_move does, but add to another's stack rather than end the turn."""
    move = own_move(view)
    return view.legal_moves()[0] if move is tarto.END else move  # END is listed last.


def main() -> None:
    players = (own_move, any_move)
    state = tarto.Rules(players=2).deal(seed=7)
    while (seat := state.turn) is not None:
        state = state.play(players[seat](state.view(seat)))
    print(state.narrate(names.RWS.name))


if __name__ == "__main__":
    main()
