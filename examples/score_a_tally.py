"""Score a deal from what the scorekeeper wrote down, with no cards and no state."""

from tarot.games import french


def main() -> None:
    tally = french.Tally(
        contract=french.Contract.GARDE,
        taker=0,
        points=49,
        oudlers=2,
        petit_au_bout=french.Side.ATTACK,
        handfuls=(french.Handful.SIMPLE,),
    )
    score = french.score(tally, french.Rules(players=4))
    print(f"{'Made' if score.made else 'Failed'} by {score.margin}, needing {score.target}")
    for item in score.items:
        print(f"{item.name:14}{item.value:+4}")
    print(f"{'value':14}{score.value:+4}")
    print("Scores:", *score.scores)


if __name__ == "__main__":
    main()
