"""Mitigati for three, by the Turin rules of 1787."""

from . import table
from .table import KINGS, Plan, Table, follow_or_excuse, of_suit, pack, some_options, steer, suit

PACK = pack("S1-10 C1-10 H1-10 D1-10")
MITIGATI = {"T20", "T1", "EX"}
HONOURS = MITIGATI | KINGS

EVENTS = {
    "bagatto discarded",
    "lone bagatto barred by the fool",
    "trump discarded",
    "onori",
    "onori above three",
    "trionfi",
    "trionfi thanks to the fool",
    "mitigati",
    "all three declarations",
    "declared by choice",
    "declaration withheld",
    "T20 beats T21",
    "fool led",
    "fool in the last trick",
    "fool led to the last trick",
    "fool kept without a trick",
    "discard kept without a trick",
    "bagatto wins the last trick",
    "bagatto beaten in the last trick",
    "bagatto wins early",
    "bagatto beaten early",
    "one wins the game",
    "two win the game",
    "26 each",
    "exactly 26",
    "other mitigati value",
    "other bagatto value",
    "other stake",
}


def rank(card):
    return {"T20": 21, "T21": 20}.get(card) or table.rank(card)


def value(card):
    return table.value(card, fives=MITIGATI)


def declarations(hand, mitigati_value):
    """What each opponent pays for each declaration that the hand can make."""
    honours, trumps = len(hand & HONOURS), len(of_suit(hand, "T"))
    found = {}
    if honours >= 3:
        found["onori"] = 10 + 5 * (honours - 3)
    if trumps >= 10:
        found["trionfi"] = trumps
    if hand >= MITIGATI:
        found["mitigati"] = mitigati_value
    return found


class Referee(Table):
    def __init__(
        self,
        hands,
        stock,
        dealer,
        *,
        optional_declarations=False,
        mitigati_value=10,
        bagatto_last=30,
        stake=10,
    ):
        self.items = []  # Each is a list of scores by seat.
        super().__init__(
            hands,
            stock,
            dealer,
            optional_declarations=optional_declarations,
            mitigati_value=mitigati_value,
            bagatto_last=bagatto_last,
            stake=stake,
        )

    def run(self):
        yield from self.exchange()
        for seat in self.seats:
            yield from self.declare(seat)
        leader = self.forehand
        for number in range(1, 26):
            trick = yield from self.trick(leader)
            leader = self.take_with_excuse(trick, rank)
            self.note("T20 beats T21", "T20" in trick and "T21" in trick)
            if "T1" in trick:
                self.pay_bagatto(trick["T1"], won=trick["T1"] == leader, last=number == 25)
        self.pay_game([self.points(seat) for seat in range(3)])
        return [sum(item[seat] for item in self.items) for seat in range(3)]

    def exchange(self):
        hand = self.hands[self.dealer]
        hand.update(self.stock)
        trumps = of_suit(hand, "T")  # With the Fool.
        barred = HONOURS - {"T1"} if trumps == {"T1"} else HONOURS
        self.note("lone bagatto barred by the fool", trumps == {"T1", "EX"})
        for _ in range(3):
            card = yield from self.discard(self.dealer, hand - barred)
            self.note("bagatto discarded" if card == "T1" else "trump discarded", suit(card) == "T")

    def declare(self, seat):
        hand = self.hands[seat]
        worth = declarations(hand, self.options.mitigati_value)
        made = list(worth)
        if self.options.optional_declarations:
            made = []
            while True:
                move = yield (
                    seat,
                    {"pass"} | {f"declare {name}" for name in worth if name not in made},
                )
                if move == "pass":
                    break
                made.append(move.split()[1])
            self.note("declared by choice", made)
            self.note("declaration withheld", len(made) < len(worth))
        for name in made:
            self.note(name)
            self.items.append(self.against({seat}, worth[name]))
        self.note("onori above three", "onori" in made and worth["onori"] > 10)
        self.note(
            "trionfi thanks to the fool",
            "trionfi" in made and worth["trionfi"] == 10 and "EX" in hand,
        )
        self.note("other mitigati value", "mitigati" in made and worth["mitigati"] != 10)
        self.note("all three declarations", len(made) == 3)

    def playable(self, seat, played):
        return follow_or_excuse(self.hands[seat], played)

    def pay_bagatto(self, holder, won, last):
        if last:
            self.note("bagatto wins the last trick" if won else "bagatto beaten in the last trick")
            self.note("other bagatto value", won and self.options.bagatto_last != 30)
            amount = self.options.bagatto_last if won else -30
        else:
            self.note("bagatto wins early" if won else "bagatto beaten early")
            amount = 0 if won else -5
        self.items.append(self.against({holder}, amount))

    def points(self, seat):
        pile, tricks = self.piles[seat], self.tricks[seat]
        self.note("fool kept without a trick", not tricks and "EX" in pile)
        self.note("discard kept without a trick", not tricks and seat == self.dealer)
        return tricks + (seat == self.dealer) + sum(value(card) - 1 for card in pile)

    def pay_game(self, points):
        losers = [seat for seat in self.seats if points[seat] < 26]
        self.note(["26 each", "two win the game", "one wins the game"][len(losers)])
        self.note("exactly 26", losers and 26 in points)
        self.note("other stake", losers and self.options.stake != 10)
        self.items.append(self.payments(losers, lambda payer, payee: self.options.stake))


WEAK = "S1-6 C1-6 H5-10 D5-10"
PLANS = [
    *[Plan(passing=0.3)] * 6,
    Plan(hands=("T1 EX T20 T2-8",), passing=0.2, options={"optional_declarations": True}),
    Plan(hands=("T1 EX T20 SK HK DK CK T12-19",), avoids="T1", plays="hr"),
    Plan(hands=("T1-10", "T11-19"), avoids="T1 T19 EX", passing=0.3),
    Plan("fool led to the last trick", hands=("EX T8-21",), avoids="EX", passing=0.3),
    Plan(hero=0, hands=("T1 " + WEAK,), stock="SQ HQ SK", says=("discard T1",), plays="lh"),
    Plan(hero=0, hands=("T1 " + WEAK,), stock="EX S7 C7", plays="lh"),
    Plan("fool kept without a trick", hands=("EX " + WEAK,), plays="lh"),
    # This deal ends with 26 each, which is too rare to wait for.
    Plan(
        hero=0,
        hands=(
            "T1-3 T7 T10 T15-16 T19-20 S8 SJ H5 H8 H10 HJ HQ D1 D4 D9 DJ C6 C8 C10 CN CQ",
            "EX T4 T6 T8-9 T18 T21 S10 SK H3-4 H6-7 H9 HN D2-3 D8 DN C2-4 C7 C9 CJ",
        ),
        stock="S1-3",
        says=("discard S1, discard S2, discard S3",),
        plays="h",
    ),
]


def steered(rng):
    plan = rng.choice(PLANS)
    options = some_options(
        rng,
        plan,
        optional_declarations=[True],
        mitigati_value=[30],
        bagatto_last=[15],
        stake=[1, 25],
    )
    return steer(rng, plan, Referee, options, PACK, 3, 25)
