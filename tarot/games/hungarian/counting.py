"""From the tricks of a finished deal to its tally."""

from tarot.cards import Card, CardSet
from tarot.games.hungarian.announcing import tarokks_in
from tarot.games.hungarian.options import HONOURS, PAGAT, SKIZ, XXI
from tarot.games.hungarian.scoring import card_points
from tarot.games.hungarian.stages import Setup
from tarot.games.hungarian.tally import Holding, Tally
from tarot.tricks import Side, Trick
from tarot.tricks.packs import KINGS
from tarot.tricks.play import won_by


def count(setup: Setup, tricks: tuple[Trick, ...]) -> Tally:
    """Return the tally of a deal that has been played out, or conceded before the call."""
    contract, rounds = setup.auction.bids[-1][1], len(setup.carry.doubled)
    if setup.talk is None:
        return Tally(contract=contract, taker=setup.taker, points=None, doubled_rounds=rounds)

    won = won_by(tricks, setup.taker, setup.partner)
    last = tricks[-1]
    pagat = last.seat_of(PAGAT)
    return Tally(
        contract=contract,
        taker=setup.taker,
        partner=setup.partner,
        # The partner's discard counts for the defence.
        points=card_points(won | setup.discard_of(setup.taker)),
        pledges=setup.talk.round.pledges,
        volat=_took_all(setup.deal.cards - setup.discards, won),
        trull=_took_all(HONOURS, won),
        four_kings=_took_all(KINGS, won),
        xxi_catch=_catcher(setup, tricks),
        ultimo=setup.side_of(pagat) if pagat == last.winner else None,
        ultimo_lost=None if pagat in (None, last.winner) else setup.side_of(pagat),
        holdings=tuple(
            Holding(seat, tarokks, declared is not None)
            for seat, declared in enumerate(setup.talk.declared)
            if (tarokks := tarokks_in(setup.hand(seat))) is not None
        ),
        doubled_rounds=rounds,
    )


def _took_all(cards: CardSet, won: CardSet) -> Side | None:
    if cards <= won:
        return Side.ATTACK
    return None if cards & won else Side.DEFENCE


def _catcher(setup: Setup, tricks: tuple[Trick, ...]) -> Side | None:
    def side(card: Card) -> Side:
        return setup.side_of(setup.holder(card))

    together = any(SKIZ in trick.cards and XXI in trick.cards for trick in tricks)
    return side(SKIZ) if together and side(SKIZ) is not side(XXI) else None
