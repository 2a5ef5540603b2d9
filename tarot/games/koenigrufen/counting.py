"""From the end of a deal to its tally."""

from collections.abc import Iterator, Sequence

from tarot.cards import CardSet
from tarot.games.koenigrufen.contracts import BIRD_OF, Bonus, Contract, Pledge, due_trick
from tarot.games.koenigrufen.options import PLAYERS
from tarot.games.koenigrufen.scoring import card_thirds
from tarot.games.koenigrufen.settled import Setup
from tarot.games.koenigrufen.tally import COLLECTIONS, Tally
from tarot.tricks.play import won_by
from tarot.tricks.types import Trick


def count(setup: Setup, tricks: Sequence[Trick]) -> Tally:
    """Return the tally of a finished deal. With no *tricks*, it was given up."""
    contract, taker = setup.declared
    if not tricks:
        return Tally(contract=contract, taker=taker, given_up=True, pledges=_forfeit(setup))
    if contract is Contract.TRISCHAKEN:
        piles = [won_by(tricks, seat) for seat in range(PLAYERS)]
        piles[tricks[-1].winner] |= CardSet(setup.deal.stock)
        return Tally(contract=contract, taker=taker, piles=tuple(map(card_thirds, piles)))
    if contract.negative:
        won = sum(trick.winner == taker for trick in tricks)
        return Tally(contract=contract, taker=taker, tricks=won, pledges=setup.pledges)

    attack = [seat for seat in range(PLAYERS) if seat in (taker, setup.partner)]
    defence = [seat for seat in range(PLAYERS) if seat not in attack]
    pile = won_by(tricks, *attack) | setup.discards
    if contract.solo:
        pile |= next((half for half in setup.halves if setup.called in half), CardSet())
    ours = set(_achieved(tricks, attack, pile))
    if setup.called in tricks[-1].cards and tricks[-1].winner in attack:
        ours.add(Bonus.KING_ULTIMO)
    theirs = set(_achieved(tricks, defence, setup.deal.cards - pile))
    return Tally(
        contract=contract,
        taker=taker,
        partner=setup.partner,
        thirds=card_thirds(pile),
        attack=tuple(bonus for bonus in contract.bonuses if bonus in ours),
        defence=tuple(bonus for bonus in contract.bonuses if bonus in theirs),
        pledges=setup.pledges,
    )


def _forfeit(setup: Setup) -> tuple[Pledge, ...]:
    """Return the bird that a Besserrufer pays for on giving up: his cheapest."""
    contract, taker = setup.declared
    if contract is not Contract.BESSERRUFER:
        return ()
    hand = setup.deal.hands[taker]
    return (Pledge(next(bonus for bonus, bird in BIRD_OF.items() if bird in hand), taker),)


def _achieved(tricks: Sequence[Trick], seats: list[int], pile: CardSet) -> Iterator[Bonus]:
    yield from (bonus for bonus, cards in COLLECTIONS.items() if cards <= pile)
    for bonus, bird in BIRD_OF.items():
        trick = tricks[due_trick(bird) - 1]
        if trick.winner in seats and trick.seat_of(bird) == trick.winner:
            yield bonus
    if all(trick.winner in seats for trick in tricks):
        yield Bonus.VALAT
