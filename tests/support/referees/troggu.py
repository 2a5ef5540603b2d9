"""Troggu for three to eight, by Board Game Arena's rules and the project's own tariff."""

from .table import (
    KINGS,
    Plan,
    Table,
    best,
    follow,
    of_suit,
    outcomes,
    pack,
    some_options,
    steer,
    suit,
    value,
    with_most,
)

PACK = pack("S5-10 C5-10 H1-6 D1-6")
HAND_SIZE = {3: 18, 4: 13, 5: 11, 6: 9, 7: 8, 8: 7}

EVENTS = (
    outcomes("tapp", "solo", "tapp with a partner")
    | {f"{players} players" for players in HAND_SIZE}
    | {
        "solo over tapp",
        "tapp forced on EX",
        "tapp forced on T1",
        "misere",
        "misere with seven or eight",
        "alone by choice",
        "call below T20",
        "called card in the tapp",
        "forced tappist calls",
        "four kings discarded",
        "four kings kept",
        "trump discarded",
        "fool withheld",
        "fool withheld in misere",
        "fool played when it could be withheld",
        "fool led to the last trick",
        "fool in the last trick",
        "fool wins the last trick",
        "fool kept without a trick",
        "57 each",
        "57 each and nobody pays",
        "doubled",
        "tripled",
        "multiplier off",
        "other stakes",
        "dealer leads in misere",
        "misere tied",
        "misere doubled",
        "misere multiplier off",
        "misere lost over 58",
        "misere with nobody over 58",
        "misere with exactly 58",
    }
)


class Referee(Table):
    def __init__(
        self,
        hands,
        stock,
        dealer,
        *,
        stakes=(1, 2, 1),
        multipliers=True,
        tie="taker-loses",
        misere_lead="forehand",
        misere_loser="most-points",
    ):
        self.withheld = False
        super().__init__(
            hands,
            stock,
            dealer,
            stakes=stakes,
            multipliers=multipliers,
            tie=tie,
            misere_lead=misere_lead,
            misere_loser=misere_loser,
        )

    def run(self):
        self.note(f"{self.players} players")
        self.note("other stakes", list(self.options.stakes) != [1, 2, 1])
        self.declarer, self.contract = yield from self.auction()
        self.partner = None
        leader = self.declarer
        if self.contract == "tapp":
            if self.players >= 7:
                yield from self.call()
            yield from self.exchange()
        elif self.contract == "solo":
            self.piles[self.declarer] += self.stock
        else:
            leader = self.forehand if self.options.misere_lead == "forehand" else self.dealer
            self.note("dealer leads in misere", leader == self.dealer)

        while self.hands[leader]:
            leader = yield from self.play_trick(leader)
        if self.withheld:
            self.note("fool withheld in misere", self.contract == "misere")
            self.note("fool kept without a trick", not self.tricks[self.holder("EX", self.piles)])
        return self.settle_misere() if self.contract == "misere" else self.settle()

    def holder(self, card, places):
        return next((seat for seat in self.seats if card in places[seat]), None)

    def auction(self):
        self.forced = False
        tappist = None
        for seat in self.seats:
            word = yield seat, {"pass", "tapp", "solo"} if tappist is None else {"pass", "solo"}
            if word == "solo":
                self.note("solo over tapp", tappist is not None)
                return seat, word
            if word == "tapp":
                tappist = seat
        if tappist is not None:
            return tappist, "tapp"
        if self.players >= 7:
            for card in ("EX", "T1"):
                if card not in self.stock:
                    self.note(f"tapp forced on {card}")
                    self.forced = True
                    return self.holder(card, self.hands), "tapp"
        self.note("misere with seven or eight" if self.players >= 7 else "misere")
        return None, "misere"

    def call(self):
        hand = self.hands[self.declarer]
        card = next(f"T{number}" for number in range(20, 0, -1) if f"T{number}" not in hand)
        if (yield self.declarer, {"alone", f"call {card}"}) == "alone":
            self.note("alone by choice")
            return
        self.partner = self.holder(card, self.hands)
        self.note("call below T20", card != "T20")
        self.note("called card in the tapp", self.partner is None)
        self.note("forced tappist calls", self.forced)

    def exchange(self):
        hand = self.hands[self.declarer]
        hand.update(self.stock)
        all_kings = hand >= KINGS
        for left in range(len(self.stock), 0, -1):
            kings = hand & KINGS
            allowed = {card for card in hand if value(card) < 5}
            # The kings go all together or not at all.
            if all_kings and len(kings) <= left:
                allowed |= kings
            if all_kings and len(kings) == left < 4:
                allowed = kings
            card = yield from self.discard(self.declarer, allowed)
            self.note("trump discarded", suit(card) == "T")
        self.note("four kings kept" if hand & KINGS else "four kings discarded", all_kings)

    def play_trick(self, leader):
        trick = {}
        for seat in self.starting_at(leader):
            hand, played = self.hands[seat], list(trick)
            if self.withheld:
                legal = follow(hand - {"EX"}, [card for card in played if card != "EX"]) or hand
            else:
                legal = follow(hand, played)
            may_withhold = legal == of_suit(hand, "T") == {"EX"} and len(hand) > 1
            card = yield seat, hand if may_withhold else legal
            if may_withhold:
                self.withheld = card != "EX"
                self.note("fool withheld", self.withheld)
                self.note("fool played when it could be withheld", not self.withheld)
            hand.remove(card)
            trick[card] = seat
        if self.withheld:
            return self.take_with_excuse(trick)
        self.note("fool wins the last trick", "EX" in trick and not self.hands[leader])
        return self.take(trick[best(list(trick))], trick)

    def points(self, seats):
        return sum(value(card) for seat in seats for card in self.piles[seat])

    def settle(self):
        side = [seat for seat in self.seats if seat in (self.declarer, self.partner)]
        defenders = [seat for seat in self.seats if seat not in side]
        made = self.points(side) >= 58
        if self.points(side) == 57:
            if self.options.tie == "nobody-pays":
                self.note("57 each and nobody pays")
                return [0] * self.players
            self.note("57 each")
        self.note_outcome(self.contract if self.partner is None else "tapp with a partner", made)

        stake = self.options.stakes[0 if self.contract == "tapp" else 1]
        losers = defenders if made else side
        trickless = not any(self.tricks[seat] for seat in losers)
        if trickless or self.points(losers) < 30:
            if self.options.multipliers:
                self.note("tripled" if trickless else "doubled")
                stake *= 3 if trickless else 2
            else:
                self.note("multiplier off")

        scores = self.against({self.declarer}, stake if made else -stake)
        if self.partner is not None:
            scores[self.partner] *= -1
            scores[self.declarer] -= 2 * scores[self.partner]
        return scores

    def settle_misere(self):
        points = [self.points([seat]) for seat in range(self.players)]
        losers, most = with_most(points), max(points)
        self.note("misere with exactly 58", most == 58)
        if self.options.misere_loser == "over-58":
            self.note("misere lost over 58" if most > 58 else "misere with nobody over 58")
            if most <= 58:
                return [0] * self.players
        self.note("misere tied", len(losers) > 1)
        stake = self.options.stakes[2]
        if most >= 58:
            self.note("misere doubled" if self.options.multipliers else "misere multiplier off")
            stake *= 2 if self.options.multipliers else 1
        return self.payments(losers, lambda payer, payee: stake)


STRONG = "T21 T20 T19 T18 T17 T16 T15 T14 T13 T12 T11 T10 T9 T8 T7 T6 T5 T4"
CALLS = ", ".join(f"call T{number}" for number in range(12, 21))
TAPP, SOLO = ("tapp", ""), ("solo", "")
PLANS = [
    *[Plan(passing=0.8)] * 3,
    Plan(),
    Plan(says=TAPP),
    Plan("solo over tapp", says=("solo", "tapp")),
    Plan("tapp made", hands=("EX T15-21",), says=TAPP),
    Plan("solo made", hands=(STRONG, "EX"), says=SOLO, plays="hl"),
    Plan("tripled", hands=("EX " + STRONG,), says=SOLO, options={"multipliers": True}),
    Plan("tapp with a partner made", hands=("EX T18-21",), says=(f"tapp, {CALLS}", ""), players=7),
    Plan("tapp with a partner failed", says=(f"tapp, {CALLS}", ""), players=8),
    Plan("called card in the tapp", stock="T20", says=(CALLS,), players=7),
    Plan(players=8),
    Plan(stock="EX", players=7),
    Plan(stock="EX T1", players=8),
    Plan("four kings kept", hands=("SK HK",), stock="DK CK", says=TAPP),
    Plan(hands=("SK HK DK CK",), says=("tapp, discard HK", "")),
    Plan(
        "fool led to the last trick",
        hands=("EX SK SQ SN SJ S5-10 HK HQ HN",),
        avoids="EX",
        players=4,
    ),
    Plan("fool kept without a trick", hands=("EX S5-7 C5-7 H4-6 D4-6",), avoids="EX", players=5),
    Plan("fool wins the last trick", hands=("EX T2-8",), avoids="EX", says=TAPP),
    *[
        Plan(goal, hands=("T18-21",), says=TAPP, options={"tie": tie}, players=5)
        for goal, tie in [("57 each", "taker-loses"), ("57 each and nobody pays", "nobody-pays")]
    ],
    Plan("misere tied", options={"misere_loser": "most-points"}, players=6),
    Plan("misere with exactly 58", hands=("T17-21",), players=5),
    Plan("misere doubled", hands=(STRONG,), options={"multipliers": True}, players=3),
    Plan(hands=(STRONG,), options={"multipliers": False, "misere_loser": "over-58"}, players=4),
]


def steered(rng):
    plan = rng.choice(PLANS)
    players = plan.players or rng.randint(3, 8)
    options = some_options(
        rng,
        plan,
        stakes=[[2, 5, 3], [10, 30, 7]],
        multipliers=[False],
        tie=["nobody-pays"],
        misere_lead=["dealer"],
        misere_loser=["over-58"],
    )
    return steer(rng, plan, Referee, options, PACK, players, HAND_SIZE[players])
