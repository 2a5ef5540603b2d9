"""Cego for four, by the rules of the Black Forest championship."""

from itertools import combinations
from math import ceil

from .table import (
    Plan,
    Table,
    best,
    follow,
    of_suit,
    outcomes,
    pack,
    rank,
    some_options,
    steer,
    suit,
    value,
    with_most,
)

PACK = pack("S7-10 C7-10 H1-4 D1-4")
LADDER = ["cego", "halbe", "eine", "eine-leere", "zwei-leere", "zwei-verschiedene", "kleiner-mann"]
FIXED = {"ultimo": 80, "piccolo": 40, "bettel": 30}

EVENTS = outcomes(*LADDER, *FIXED, "solo", "gegensolo") | {
    "ultimo over solo",
    "ultimo barred after solo",
    "piccolo over bettel",
    "gegensolo raised",
    "selber",
    "holder gives way",
    "no cards to name the rung",
    "no cards to keep the rung",
    "challenger after the top rung",
    "raeuber barred",
    "court card shown",
    "no trump in the blind",
    "shown card kept back",
    "compulsory lead would have won",
    "ultimo stops early",
    "piccolo stops early",
    "bettel stops early",
    "piccolo without a trick",
    "no trick",
    "no trick with 40 points",
    "every trick",
    "39 points",
    "40 points",
    "value rounded up",
    "raeuber lost by forehand",
    "raeuber lost by another",
    "raeuber tied with forehand",
    "raeuber tied between others",
    "taker-only ledger",
    "taker-only ledger in raeuber",
}


def count(pile):
    return sum(map(value, pile)) - len(pile) // 2


def ways_to_show(hand, rung):
    """Every set of cards that the hand may show for the rung."""
    if rung in ("cego", "eine"):
        return [set()]
    if rung == "kleiner-mann":
        return [{"T1"}] if "T1" in hand else []
    plain = sorted(hand - of_suit(hand, "T"))
    if rung == "zwei-leere":
        ways = [{a, b} for a, b in combinations(plain, 2) if suit(a) == suit(b)]
    elif rung == "zwei-verschiedene":
        ways = [{a, b} for a, b in combinations(plain, 2) if suit(a) != suit(b)]
    else:
        ways = [{card} for card in plain]
    # Court cards serve only when the pips cannot.
    return [way for way in ways if all(value(card) == 1 for card in way)] or ways


class Referee(Table):
    def __init__(
        self, hands, stock, dealer, *, ledger="each-pays", ultimo_over_solo=True, raeuber=True
    ):
        self.gegensolo = False
        self.shown = set()
        super().__init__(
            hands, stock, dealer, ledger=ledger, ultimo_over_solo=ultimo_over_solo, raeuber=raeuber
        )

    def run(self):
        self.declarer, self.contract = yield from self.auction()
        if self.contract in LADDER:
            yield from self.exchange()
        elif self.contract == "solo":
            self.piles[self.declarer] += self.stock

        leader = self.declarer
        for number in range(1, 12):
            trick = yield from self.trick(leader)
            played = list(trick)
            top = best(played)
            if number <= len(self.shown):
                # A compulsory lead cannot win. If no card beats it, the next player does.
                self.note("compulsory lead would have won", top == played[0])
                self.note("shown card kept back", played[0] not in self.shown)
                rivals = [card for card in played[1:] if suit(card) in (suit(played[0]), "T")]
                top = best(rivals) if rivals else played[1]
            winner = self.take(trick[top], trick)
            leader = self.declarer if number < len(self.shown) else winner
            if number < 11 and self.has_failed(trick):
                self.note(f"{self.contract} stops early")
                return self.settle_fixed(False)

        if self.contract == "raeuber":
            return self.settle_raeuber()
        if self.contract in FIXED:
            tricks = self.tricks[self.declarer]
            self.note("piccolo without a trick", self.contract == "piccolo" and tricks == 0)
            made = {"ultimo": top == "T1", "piccolo": tricks == 1, "bettel": tricks == 0}
            return self.settle_fixed(made[self.contract])
        return self.settle_points()

    def auction(self):
        soloist = None
        for seat in self.seats:
            legal = {"pass", "solo"} if soloist is None else {"pass"}
            if "T1" in self.hands[seat]:
                if soloist is None or self.options.ultimo_over_solo:
                    legal.add("ultimo")
                else:
                    self.note("ultimo barred after solo")
            word = yield seat, legal
            if word == "ultimo":
                self.note("ultimo over solo", soloist is not None)
                return seat, word
            if word == "solo":
                soloist = seat

        if soloist is not None:
            waiting = self.after(soloist)[:3]
            while waiting:
                seat = waiting.pop(0)
                if (yield seat, {"pass", "gegensolo"}) == "gegensolo":
                    self.gegensolo = True
                    return (yield from self.climb(seat, waiting))
            return soloist, "solo"

        beggar = None
        for seat in self.seats:
            word = yield seat, {"pass", "piccolo"} | ({"bettel"} if beggar is None else set())
            if word == "piccolo":
                self.note("piccolo over bettel", beggar is not None)
                return seat, word
            if word == "bettel":
                beggar = seat
        if beggar is not None:
            return beggar, "bettel"

        holder, rung = yield from self.climb(self.forehand, self.seats[1:])
        if rung == "cego":
            self.note("raeuber barred", not self.options.raeuber)
            rung = yield holder, {"cego", "raeuber"} if self.options.raeuber else {"cego"}
        return holder, rung

    def climb(self, holder, challengers):
        rung, *higher = LADDER
        for seat in challengers:
            while True:
                can_name = higher and ways_to_show(self.hands[seat], higher[0])
                self.note("challenger after the top rung", not higher)
                self.note("no cards to name the rung", higher and not can_name)
                if (yield seat, {"pass", higher[0]} if can_name else {"pass"}) == "pass":
                    break
                rung = higher.pop(0)
                self.note("gegensolo raised", self.gegensolo)
                can_keep = ways_to_show(self.hands[holder], rung)
                self.note("no cards to keep the rung", not can_keep)
                if (yield holder, {"pass", "selber"} if can_keep else {"pass"}) == "pass":
                    self.note("holder gives way")
                    holder = seat
                    break
                self.note("selber")
        return holder, rung

    def exchange(self):
        seat, rung, hand = self.declarer, self.contract, self.hands[self.declarer]
        ways = ways_to_show(hand, rung)
        while self.shown not in ways:
            allowed = {card for way in ways if self.shown <= way for card in way} - self.shown
            card = yield from self.name_card(seat, "show", allowed)
            self.shown.add(card)
            self.note("court card shown", card != "T1" and value(card) > 1)

        kept = 1 if rung in ("eine", "eine-leere", "kleiner-mann") else 2
        while len(hand) > kept:
            yield from self.discard(seat, hand - self.shown)
        hand.update(self.stock)
        if rung in ("cego", "halbe"):
            yield from self.discard(seat, hand - self.shown)
        elif kept == 2:
            trumps = sorted(of_suit(hand, "T"), key=rank)
            self.note("no trump in the blind", not trumps)
            due = trumps[:1] if rung == "zwei-leere" else trumps[-1:]
            yield from self.discard(seat, due or self.stock)

    def playable(self, seat, played):
        hand = self.hands[seat]
        # There are as many compulsory leads as shown cards.
        if not played and sum(self.tricks) < len(self.shown):
            if self.contract in ("zwei-verschiedene", "kleiner-mann"):
                return hand & self.shown
            return of_suit(hand, suit(min(self.shown)))
        return follow(hand, played)

    def has_failed(self, trick):
        tricks = self.tricks[self.declarer]
        failed = {"ultimo": "T1" in trick, "piccolo": tricks > 1, "bettel": tricks > 0}
        return failed.get(self.contract, False)

    def settle_fixed(self, made):
        return self.settle(made, FIXED[self.contract])

    def settle_points(self):
        points, tricks = count(self.piles[self.declarer]), self.tricks[self.declarer]
        made = points >= 40 and tricks > 0
        steps = ceil((40 - (79 - points if made else points)) / 5) if tricks else 8
        if self.contract == "solo":
            factor = 2 if made else 1
        else:
            factor = LADDER.index(self.contract) + 1 + self.gegensolo
        self.note("no trick", tricks == 0)
        self.note("no trick with 40 points", tricks == 0 and points >= 40)
        self.note("every trick", tricks == 11)
        self.note(f"{points} points", tricks and points in (39, 40))
        self.note("value rounded up", steps * factor % 2)
        return self.settle(made, ceil(steps * 5 * factor / 10) * 10)

    def settle(self, made, worth):
        self.note_outcome(self.contract, made)
        if self.gegensolo:
            self.note_outcome("gegensolo", made)
        amount = worth if made else -worth
        if self.options.ledger == "taker-only":
            self.note("taker-only ledger")
            return [amount if seat == self.declarer else 0 for seat in range(4)]
        return self.against({self.declarer}, amount)

    def settle_raeuber(self):
        losers = with_most([count(pile) for pile in self.piles])
        tied = len(losers) > 1
        if self.forehand in losers:
            self.note("raeuber tied with forehand" if tied else "raeuber lost by forehand")
            losers, worth = [self.forehand], 80
        else:
            self.note("raeuber tied between others" if tied else "raeuber lost by another")
            worth = 40
        if self.options.ledger == "taker-only":
            self.note("taker-only ledger in raeuber")
            return [-worth if seat in losers else 0 for seat in range(4)]
        return self.payments(losers, lambda payer, payee: worth)


def up_to(rung):
    """The words with which every seat climbs to the rung."""
    return (", ".join([*LADDER[: LADDER.index(rung) + 1], "selber"]),)


STRONG = "EX T13-21"
WEAK = "S7-9 C7-9 H3-4 D3-4"
RAEUBER = {"says": ("raeuber",), "options": {"raeuber": True}}
PLANS = [
    Plan(passing=0.6),
    Plan(passing=0.8),
    *[Plan(passing=0.2, avoids="solo ultimo piccolo bettel")] * 3,
    *[Plan(passing=0.3, avoids="ultimo")] * 2,
    *[Plan(f"{rung} made", says=up_to(rung), stock=STRONG) for rung in LADDER[:-1]],
    Plan("kleiner-mann made", hero=2, hands=("T1",), says=up_to("kleiner-mann"), stock=STRONG),
    Plan("kleiner-mann failed", hero=3, hands=("T1",), says=up_to("kleiner-mann")),
    *[Plan(f"{rung} failed", says=up_to(rung)) for rung in LADDER[:4]],
    *[Plan("no trump in the blind", says=up_to(rung), stock=WEAK) for rung in LADDER[4:6]],
    *[
        Plan("court card shown", hero=1, hands=("T2-8 H1 HK SQ SJ",), says=up_to(rung))
        for rung in LADDER[4:6]
    ],
    Plan("compulsory lead would have won", hero=1, hands=("T2-10 HK SK",), says=up_to("halbe")),
    Plan("no cards to keep the rung", hero=1, hands=("T2-12",), says=up_to("eine-leere")),
    Plan("solo made", hands=(STRONG + " T12",), says=("solo", "")),
    Plan("gegensolo made", says=("solo", "gegensolo"), stock=STRONG),
    Plan(
        "solo failed",
        hero=1,
        hands=("", "T1"),
        says=("solo", ""),
        options={"ultimo_over_solo": False},
    ),
    Plan(
        "no trick with 40 points",
        hands=(WEAK + " S10",),
        says=("solo", ""),
        plays="lh",
        stock="EX T21 T1 SK HK DK CK SQ HQ DQ",
    ),
    Plan("39 points", says=("cego",), stock="T16-21"),
    Plan("40 points", says=("cego",), stock="T16-21"),
    Plan(
        "ultimo made",
        hero=0,
        hands=(STRONG + " T1",),
        says=("ultimo", "solo"),
        avoids="T1",
        options={"ultimo_over_solo": True},
    ),
    Plan("ultimo failed", hands=("T1-6",), says=("ultimo", ""), avoids="T1"),
    Plan("piccolo made", hands=(WEAK + " EX",), says=("piccolo", "bettel"), plays="lr"),
    Plan("piccolo without a trick", hands=(WEAK + " S10",), says=("piccolo", ""), plays="lr"),
    Plan("piccolo stops early", says=("piccolo", "")),
    Plan("bettel made", hands=(WEAK,), says=("bettel", ""), plays="lr"),
    Plan("bettel failed", says=("bettel", "")),
    Plan("raeuber lost by forehand", **RAEUBER),
    Plan(says=("raeuber",), options={"raeuber": True, "ledger": "taker-only"}),
    Plan("raeuber tied with forehand", hero=2, hands=(WEAK,), **RAEUBER),
    Plan("raeuber tied between others", hero=1, hands=(WEAK,), **RAEUBER),
]


def steered(rng):
    plan = rng.choice(PLANS)
    options = some_options(
        rng, plan, ledger=["taker-only"], ultimo_over_solo=[False], raeuber=[False]
    )
    return steer(rng, plan, Referee, options, PACK, 4, 11)
