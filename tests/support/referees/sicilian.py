"""Sicilian tarocchi for three, as played in Tortorici."""

from . import table
from .table import (
    Plan,
    Table,
    follow_or_excuse,
    last_resort,
    natural_rank,
    of_suit,
    outcomes,
    pack,
    some_options,
    steer,
    suit,
)

PACK = pack("S5-10 C5-10 H5-10 D4-10")

EVENTS = outcomes("solo", "chiamo") | {
    "solo at once",
    "second player's solo",
    "dealer's solo",
    "solo-io",
    "solo left standing",
    "trump discarded",
    "court card discarded",
    "only blanks may go",
    "too few blanks",
    "trumps barred from the discard",
    "trump as a last resort",
    "fool may not be led",
    "fool in the last trick",
    "fool led to the last trick",
    "fool kept without a trick",
    "declarer without a trick",
    "solo with exactly 55",
    "cappotto",
    "cappotto doubled",
    "every trick after chiamo",
}


def value(card):
    return 10 if card in ("T21", "T2", "EX") else table.value(card, ("T17", "T18", "T19", "T20"))


class Referee(Table):
    def __init__(self, hands, stock, dealer, *, double_cappotto=False, discard="free"):
        super().__init__(hands, stock, dealer, double_cappotto=double_cappotto, discard=discard)

    def run(self):
        self.declarer, contract = yield from self.auction()
        self.hands[self.declarer].update(self.stock)
        for left in (3, 2, 1):
            card = yield from self.discard(self.declarer, self.discardable(left))
            self.note("trump discarded", suit(card) == "T")
            self.note("court card discarded", value(card) > 1)

        leader = self.declarer if contract == "solo" else (self.declarer + 1) % 3
        for _ in range(20):
            trick = yield from self.trick(leader)
            leader = self.take_with_excuse(trick, natural_rank)
        points = [self.points(seat, last=seat == leader) for seat in range(3)]
        self.note("declarer without a trick", self.tricks[self.declarer] == 0)
        return self.settle_solo(points) if contract == "solo" else self.settle_chiamo(points)

    def auction(self):
        first = self.forehand
        if (yield first, {"chiamo", "solo"}) == "solo":
            self.note("solo at once")
            return first, "solo"
        for seat in self.seats[1:]:
            if (yield seat, {"pass", "solo"}) == "solo":
                self.note("dealer's solo" if seat == self.dealer else "second player's solo")
                if (yield first, {"pass", "solo-io"}) == "solo-io":
                    self.note("solo-io")
                    return first, "solo"
                self.note("solo left standing")
                return seat, "solo"
        return first, "chiamo"

    def discardable(self, left):
        free = {card for card in self.hands[self.declarer] if value(card) < 5}
        if self.options.discard == "blanks":
            # The rules do not foresee a hand with under three blanks. Courts make up the number.
            blanks = {card for card in free if value(card) == 1}
            self.note("too few blanks" if len(blanks) < left else "only blanks may go")
            return last_resort(blanks, free)
        if self.options.discard == "last-resort":
            plain = free - of_suit(free, "T")
            self.note("trump as a last resort", len(plain) < left)
            self.note("trumps barred from the discard", len(plain) >= left and plain != free)
            return last_resort(plain, free)
        return free

    def playable(self, seat, played):
        hand = self.hands[seat]
        if not played and len(hand) > 1:
            self.note("fool may not be led", "EX" in hand)
            return hand - {"EX"}
        return follow_or_excuse(hand, played)

    def points(self, seat, last):
        pile, tricks = self.piles[seat], self.tricks[seat]
        self.note(
            "fool kept without a trick", "EX" in pile and not tricks and 20 not in self.tricks
        )
        return tricks + (seat == self.declarer) + sum(value(card) - 1 for card in pile) + 5 * last

    def settle_solo(self, points):
        own, multiplier = points[self.declarer], 1
        if self.tricks[self.declarer] == 20:
            own, multiplier = 109, 2 if self.options.double_cappotto else 1
            self.note("cappotto doubled" if self.options.double_cappotto else "cappotto")
        self.note_outcome("solo", own >= 55)
        self.note("solo with exactly 55", own == 55)
        return self.against({self.declarer}, (own - 55) * multiplier)

    def settle_chiamo(self, points):
        self.note_outcome("chiamo", points[self.declarer] >= 37)
        self.note("every trick after chiamo", self.tricks[self.declarer] == 20)
        return [points[seat] - (37 if seat == self.declarer else 36) for seat in range(3)]


WEAK = "S5-9 C5-9 H5-9 D4-8"
COURTS = "SQ HQ DQ CQ SN HN DN CN SJ HJ DJ CJ"
SOLO, CHIAMO = ("solo", "chiamo"), ("chiamo",)
PLANS = [
    *[Plan(passing=0.4, says=CHIAMO)] * 4,
    *[Plan(passing=0.5)] * 2,
    Plan("solo with exactly 55", hands=("T17-21 T2",), says=SOLO),
    Plan(hands=("T2-21",), stock="S5-7", says=SOLO, options={"discard": "last-resort"}),
    Plan(hands=("T2-21",), stock="SK S5 H5", says=SOLO, options={"discard": "last-resort"}),
    Plan(hero=1, hands=("T2-21",), stock="S5-7", says=CHIAMO, options={"discard": "last-resort"}),
    Plan(
        hands=("T17-21 SK HK DK " + COURTS,),
        stock="EX T2 S5",
        says=SOLO,
        options={"discard": "blanks"},
    ),
    Plan("fool led to the last trick", hands=("EX T10-21",), avoids="EX", passing=0.5),
    Plan("declarer without a trick", hands=(WEAK,), stock="EX", says=SOLO, plays="lh"),
]


def steered(rng):
    plan = rng.choice(PLANS)
    options = some_options(rng, plan, double_cappotto=[True], discard=["blanks", "last-resort"])
    return steer(rng, plan, Referee, options, PACK, 3, 20)
