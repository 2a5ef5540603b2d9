"""Play a five-player deal in which each player is given nothing but their own view."""

from random import Random

from tarot.games import french

BIDDING_TRUMPS = 6


def choose(view: french.View, rng: Random) -> french.Move:
    """Bid a garde on long trumps, announce no slam, and otherwise move at random."""
    moves = view.legal_moves()
    if view.phase is french.Phase.AUCTION:
        strong = sum(card.suit is None for card in view.hand) >= BIDDING_TRUMPS
        return french.Contract.GARDE if strong and french.Contract.GARDE in moves else french.PASS
    if view.phase is french.Phase.SLAM:
        return french.Slam.DECLINE
    return rng.choice(moves)


def main() -> None:
    rng = Random(1)
    state = french.Rules(players=5).deal(seed=7)
    while (seat := state.turn) is not None:
        state = state.play(choose(state.view(seat), rng))

    table = state.view(None)
    print(f"Seat {table.taker} took a {table.contract} and called {table.called}.")
    for number, trick in enumerate(table.tricks, 1):
        print(f"Trick {number}: {' '.join(map(str, trick.cards))}, won by seat {trick.winner}")
    print("Scores:", *table.scores or ())


if __name__ == "__main__":
    main()
