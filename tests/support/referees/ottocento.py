"""Ottocento for four, by Maurizio Barilli's tournament rules."""

from . import table
from .table import Plan, Table, follow_or_excuse, pack, some_options, steer, suit

PACK = pack("S1 C1 H1 D1 S6-10 C6-10 H6-10 D6-10")
CONTATORI = {"T1", "EX"}
TAROCCHI = {"T21", "T20", "T1", "EX"}
MOORS = {"T2", "T3", "T4", "T5"}
ACES = {"S1", "H1", "D1", "C1"}
CRICCHE = {
    "tarocchi": (TAROCCHI, 18),
    "kings": ({"SK", "HK", "DK", "CK"}, 17),
    "queens": ({"SQ", "HQ", "DQ", "CQ"}, 14),
    "knights": ({"SN", "HN", "DN", "CN"}, 13),
    "jacks": ({"SJ", "HJ", "DJ", "CJ"}, 12),
}

COMBINATIONS = {
    *CRICCHE,
    "grande",
    "moors",
    "aces",
    *(f"sequence in {letter}" for letter in "SHDC"),
    "four of a kind",
    "criccone",
    "sequences doubled",
    "sequence needs a contatore",
    "grande bridges a gap",
}
EVENTS = {f"{how} {name}" for how in ("declared", "won") for name in COMBINATIONS} | {
    # A run down to the moors takes sixteen cards, so nobody can declare one.
    "won grande reaches the moors",
    "won grande bridges T6 to the moors",
    "trump discarded",
    "declaration withheld",
    "both partners declare",
    "later moor wins",
    "fool led",
    "fool in the last trick",
    "fool led to the last trick",
    "every trick",
    "discard given up",
    "fool given up",
    "declaration kept without a trick",
    "goes out",
    "goes out with exactly 800",
    "goes out with both partners' declarations",
    "goes out after the other side declared",
    "declares short of 800",
}


def rank(card):
    return 2 if card in MOORS else table.rank(card)


def value(card):
    return table.value(card, fives=TAROCCHI)


def grande(held):
    """The real cards that count in the trump sequence, or none if there is no such sequence."""
    unspent = len(held & CONTATORI)
    run = held & {"T20", "T19", "T18"}
    if "T21" not in held or not run or len(run) + unspent < 2:
        return set()
    if len(run) == 1:
        unspent -= 1
    run.add("T21")
    bridged = False
    for number in range(17, 5, -1):
        if f"T{number}" in held:
            run.add(f"T{number}")
            bridged = False
        elif unspent and not bridged:
            unspent -= 1
            bridged = True
        else:
            return run
    return run | (held & MOORS)


def sequences(held):
    """The real cards of each sequence, by name."""
    needed = 2 if held & CONTATORI else 3
    found = {"grande": grande(held)}
    for letter in "SHDC":
        courts = held & {letter + court for court in "KQNJ"}
        if letter + "K" in courts and len(courts) >= needed:
            found[f"sequence in {letter}"] = courts | (held & {letter + "1"})
    for name, kind in [("moors", MOORS), ("aces", ACES)]:
        if len(held & kind) >= needed:
            found[name] = held & kind
    return {name: real for name, real in found.items() if real}


def cricche(held):
    """The cards of each cricca, by name."""
    return {name: held & kind for name, (kind, _) in CRICCHE.items() if len(held & kind) >= 3}


def combinations(cards):
    """The points for sequences and for cricche, doubling included."""
    held = set(cards)
    runs = [5 * (len(real) + len(held & CONTATORI) - 1) for real in sequences(held).values()]
    kinds = [CRICCHE[name][1] * (2 if len(k) == 4 else 1) for name, k in cricche(held).items()]
    return tuple(sum(points) * (2 if len(points) >= 3 else 1) for points in (runs, kinds))


def counting(cards):
    """The cards that count in a combination."""
    held = set(cards)
    runs = sequences(held)
    return set().union(*runs.values(), *cricche(held).values(), held & CONTATORI if runs else ())


def describe(held):
    """Labels for the combinations among these cards."""
    runs, kinds = sequences(held), cricche(held)
    trumps = runs.get("grande", set())
    lowest = min(map(rank, trumps), default=18)
    fits = {
        "four of a kind": any(len(kind) == 4 for kind in kinds.values()),
        "criccone": len(kinds) >= 3,
        "sequences doubled": len(runs) >= 3,
        "sequence needs a contatore": len(sequences(held - CONTATORI)) < len(runs),
        "grande bridges a gap": any(f"T{n}" not in held for n in range(max(lowest, 6), 18)),
        "grande reaches the moors": trumps & MOORS,
        "grande bridges T6 to the moors": trumps & MOORS and "T6" not in held,
    }
    return [*runs, *kinds, *(name for name in fits if fits[name])]


class Referee(Table):
    """The sides are 0 and 1: a seat's side is seat % 2."""

    def __init__(self, hands, stock, dealer, *, going_out="end-of-deal", totals=(0, 0, 0, 0)):
        self.declared = [0] * 4
        super().__init__(hands, stock, dealer, going_out=going_out, totals=totals)

    def run(self):
        hand = self.hands[self.dealer]
        hand.update(self.stock)
        for _ in range(2):
            card = yield from self.discard(self.dealer, {c for c in hand if value(c) < 5})
            self.note("trump discarded", suit(card) == "T")

        for seat in self.seats:
            worth = sum(combinations(self.hands[seat]))
            if (yield seat, {"pass", "declare"} if worth else {"pass"}) == "pass":
                self.note("declaration withheld", worth)
                continue
            self.declared[seat] = worth
            self.events.update(f"declared {name}" for name in describe(self.hands[seat]))
            self.note("both partners declare", self.declared[seat - 2])
            if self.options.going_out == "declaration" and self.goes_out(seat):
                return [self.declarations(0), self.declarations(1)] * 2

        leader = self.forehand
        for _ in range(15):
            trick = yield from self.trick(leader)
            leader = self.take_with_excuse(trick, rank)
            moors = [trick[card] for card in trick if card in MOORS]
            self.note("later moor wins", leader in moors[1:])
        return [self.score(side, last=leader % 2 == side) for side in (0, 1)] * 2

    def declarations(self, side):
        return sum(self.declared[side::2])

    def goes_out(self, seat):
        total = self.options.totals[seat] + self.declarations(seat % 2)
        self.note("goes out" if total >= 800 else "declares short of 800")
        if total >= 800:
            self.note("goes out with exactly 800", total == 800)
            self.note("goes out with both partners' declarations", self.declared[seat - 2])
            self.note("goes out after the other side declared", self.declarations(1 - seat % 2))
        return total >= 800

    def playable(self, seat, played):
        return follow_or_excuse(self.hands[seat], played)

    def score(self, side, last):
        tricks = sum(self.tricks[side::2])
        owned = {*self.piles[side], *self.piles[side + 2]}
        has_discard = self.dealer % 2 == side
        if tricks == 0:
            self.note("discard given up", has_discard)
            self.note("fool given up", "EX" in owned)
            self.note("declaration kept without a trick", self.declarations(side))
            return self.declarations(side)
        if tricks == 15:
            self.note("every trick")
            owned, has_discard = set(PACK), True
        else:
            self.events.update(f"won {name}" for name in describe(owned))
        points = 2 * tricks + has_discard + sum(value(card) - 1 for card in owned) + 6 * last
        return points + sum(combinations(owned)) + self.declarations(side)


DECLARE = {"says": ("declare",)}
OUT = {"says": ("declare",), "options": {"going_out": "declaration", "totals": [780] * 4}}
PLANS = [
    *[Plan(passing=0.2)] * 6,
    Plan(hands=("SK SQ SJ HK HQ HJ DK DQ DJ CK EX",), **DECLARE),
    Plan(hands=("CK CN SN HN T2-3 S1 H1 T1",), **DECLARE),
    Plan(hands=("T21 T19 EX T1 T16",), **DECLARE),
    Plan("won grande bridges T6 to the moors", hands=("T7-21", "T6", "EX T1-5")),
    Plan(hands=("T20-21 T18 T7-17 EX", "T19 T6"), plays="hr", **DECLARE),
    Plan(hands=("T7-21", "EX S1 H1 D1", "T1-6"), plays="hl", **DECLARE),
    Plan("fool led to the last trick", hands=("EX T12-21",), avoids="EX", passing=0.5),
    Plan("goes out with exactly 800", hands=("SK SQ SN SJ S1",), **OUT),
    Plan("goes out with both partners' declarations", hands=("SK SQ SN", "", "T2-4"), **OUT),
]


def steered(rng):
    plan = rng.choice(PLANS)
    options = some_options(rng, plan, going_out=["declaration"])
    if "going_out" in options and "totals" not in options:
        options["totals"] = [rng.choice([0, 400, 700, 750, 790]) for _ in range(2)] * 2
    return steer(rng, plan, Referee, options, PACK, 4, 15)
