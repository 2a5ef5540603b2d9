"""Stacked French Tarot deals, and players with a purpose, for what random play never reaches.

Everything here is seeded and runs on the plain referee, so it owes nothing to the library. A plan
only makes its event likely under any house rules; `events` tells what really happened.
"""

import random
from dataclasses import dataclass, field

import referee
from referee import PACK, SUIT_CARDS, SUITS, TAKES_THE_DOG, TRUMPS

KINGS, QUEENS, KNIGHTS, JACKS = ([suit + rank for suit in SUITS] for rank in "KQNJ")
COURTS = KINGS + QUEENS + KNIGHTS + JACKS
PIPS = [card for card in SUIT_CARDS if card not in COURTS]


def deal(players, held=None, dog=(), rng=None, *, petit_sec=False):
    """Return hands and a dog that contain the given cards, with the rest dealt at random.

    *held* maps seats to cards. Cards are lists of codes, or codes in one string. Unless
    *petit_sec* is true, one is avoided where the given cards leave a way to.
    """
    rng = rng or random.Random(0)
    given = [(held or {}).get(seat, ()) for seat in range(players)] + [dog]
    given = [cards.split() if isinstance(cards, str) else list(cards) for cards in given]
    sizes = [referee.HAND_SIZE[players]] * players + [referee.DOG_SIZE[players]]
    placed = [card for cards in given for card in cards]
    assert len(placed) == len(set(placed)), "a card is given twice"
    assert all(len(cards) <= size for cards, size in zip(given, sizes, strict=True))
    for _ in range(100):
        rest = [card for card in PACK if card not in placed]
        rng.shuffle(rest)
        *hands, stock = (
            cards + [rest.pop() for _ in range(size - len(cards))]
            for cards, size in zip(given, sizes, strict=True)
        )
        if petit_sec or not any(map(referee.is_petit_sec, hands)):
            break
    return hands, stock


@dataclass
class Plan:
    """Where some cards lie, and what the players mean to do. All else is left to chance."""

    rng: random.Random
    options: dict
    taker: int | None
    contract: str
    held: dict = field(default_factory=dict)  # By seat; the dog is under "dog".
    wanted: list = field(default_factory=list)  # Moves made as soon as they are legal.
    saved: list = field(default_factory=list)  # Cards kept back, the last of them longest.
    strong: int | None = None  # This seat plays its highest card first.
    petit_sec: bool = False

    @property
    def players(self):
        return self.options["players"]

    def room(self, place):
        sizes = referee.DOG_SIZE if place == "dog" else referee.HAND_SIZE
        return sizes[self.players] - len(self.held.get(place, []))

    def give(self, place, cards, count=None):
        """Put the first *count* of *cards* that are still free in a hand or the dog."""
        placed = {card for cards in self.held.values() for card in cards}
        free = [card for card in dict.fromkeys(cards) if card not in placed][:count]
        self.held[place] = self.held.get(place, []) + free[: self.room(place)]

    def give_any(self, place, cards, count=None):
        self.give(place, self.rng.sample(cards, len(cards)), count)

    def others(self):
        seats = [seat for seat in range(self.players) if seat != self.taker]
        return self.rng.sample(seats, len(seats))

    def take_the_dog(self):
        contracts = [name for name in self.options["contracts"] if name in TAKES_THE_DOG]
        self.contract = self.rng.choice(contracts or self.options["contracts"])

    def handful_sizes(self):
        return self.options["handful_sizes"] or referee.HANDFUL_SIZES[self.players]

    def choose(self, table):
        moves = sorted(table.legal_moves())
        if table.phase == "bid":
            return self.bid(table, moves)
        for move in self.wanted:
            if move in moves:
                return move
        if table.phase == "slam":
            return "slam" if self.rng.random() < 0.2 else "no-slam"
        declarations = [move for move in moves if move.startswith(("handful", "misere"))]
        if declarations and self.rng.random() < 0.7:
            return self.rng.choice(declarations)
        moves = [move for move in moves if move not in declarations]
        free = [move for move in moves if move.split()[-1] not in self.saved]
        if not free:
            return min(moves, key=lambda move: self.saved.index(move.split()[-1]))
        if table.turn == self.strong and table.phase in ("play", "discard"):
            pick = max if table.phase == "play" else min
            return pick(free, key=lambda move: strength(move.split()[-1]))
        return self.rng.choice(free)

    def bid(self, table, moves):
        if table.turn == self.taker:
            return self.contract
        if self.taker is None:
            return "pass"
        lower = self.options["contracts"][: self.options["contracts"].index(self.contract)]
        return self.rng.choice(["pass", "pass", *(move for move in moves if move in lower)])


def strength(card):
    return -1 if card == "EX" else referee.height(card) + 20 * (card in TRUMPS)


def ordinary(plan):
    """Nothing is stacked, but a petite is as likely as a garde contre."""


def all_pass(plan):
    plan.taker = None


def petit_sec(plan):
    seat = plan.rng.randrange(plan.players)
    plan.give(seat, ["T1", *plan.rng.choice([[], [], ["EX"]])])
    plan.give_any(seat, SUIT_CARDS)
    plan.petit_sec = True


def sweep(plan, strong, other):
    """Give *strong* the cards to win every trick, and put the Excuse and the Petit anywhere."""
    rng = plan.rng
    plan.strong = strong
    if rng.random() < 0.6:
        plan.give(strong, ["T1"])
        plan.saved.append("T1")
    plan.give(rng.choice([strong, strong, other, other, plan.taker, plan.taker, "dog"]), ["EX"])
    if rng.random() < 0.6:
        plan.saved.append("EX")
    plan.give(strong, TRUMPS[:0:-1] + KINGS + QUEENS)


def attack_slam(plan):
    other = plan.others()[0]
    if plan.players == 5 and plan.rng.random() < 0.5:
        plan.give(other, ["HK"])
        plan.wanted.append("call HK")
    plan.wanted.append(plan.rng.choice(["slam", "no-slam"]))
    sweep(plan, plan.taker, other)


def defence_slam(plan):
    strong, other, *_ = plan.others()
    plan.give(plan.taker, ["CK"])
    plan.wanted.append("call CK")
    sweep(plan, strong, other)


def slam_finished_by_an_ally(plan):
    """The strong hand gives up the lead late, to an ally who has the Excuse left."""
    strong, ally, *_ = plan.others()
    if plan.players == 5 and plan.rng.random() < 0.7:
        strong = plan.taker
        plan.wanted.append("call HK")
    else:
        plan.give(plan.taker, ["CK"])
        plan.wanted.append("call CK")
    low_trump = plan.rng.choice(["T1", "T2"])
    plan.strong = strong
    plan.saved = [*plan.rng.sample(["H1", low_trump], 2), "HK", "EX"]
    plan.give(ally, ["HK", "EX"])
    plan.give(strong, ["H1", low_trump, *TRUMPS[::-1], *KINGS])


def forced_discard(plan):
    """Leave the taker too few plain cards for the discard."""
    plan.take_the_dog()
    plain = plan.rng.randrange(referee.DOG_SIZE[plan.players] + 1)
    unfit = KINGS + TRUMPS + ["EX"]
    total = plan.room(plan.taker) + plan.room("dog")
    cards = plan.rng.sample(unfit, min(len(unfit), total - plain))
    cards += plan.rng.sample(PIPS, total - len(cards))
    plan.give_any(plan.taker, cards)
    plan.give("dog", cards)


def handful_from_the_discard(plan):
    """Four kings, and so many trumps that some of the triple have to be put away."""
    plan.take_the_dog()
    total = plan.room(plan.taker) + plan.room("dog")
    count = min(22, total - 4 - plan.rng.randrange(referee.DOG_SIZE[plan.players]))
    cards = KINGS + plan.rng.sample([*TRUMPS, "EX"], count)
    cards += plan.rng.sample(PIPS, total - len(cards))
    plan.give_any(plan.taker, cards)
    plan.give("dog", cards)
    plan.wanted.append("handful triple")


def handful(plan):
    """One seat has the trumps for some size of handful, give or take one."""
    seat = plan.rng.randrange(plan.players)
    size = plan.rng.choice(plan.handful_sizes())
    plan.give(seat, plan.rng.choice([["EX"], []]))
    plan.give_any(seat, TRUMPS, max(2, size + plan.rng.choice([-1, -1, 0, 1])))
    plan.give_any(seat, SUIT_CARDS)


def two_handfuls(plan):
    for seat in plan.rng.sample(range(plan.players), 2):
        plan.give_any(seat, [*TRUMPS, "EX"], plan.handful_sizes()[0])
    plan.wanted.append("handful simple")


def low_call(plan):
    """The taker holds every card of the top one, two or three ranks."""
    ranks = plan.rng.randrange(1, 4)
    cards = COURTS[: 4 * ranks]
    if plan.rng.random() < 0.25:
        plan.give_any("dog", cards, 1)
    plan.give(plan.taker, cards)
    called = plan.rng.choice(COURTS[4 * ranks :][:4])
    if plan.rng.random() < 0.3:
        plan.take_the_dog()
        plan.give("dog", [called])
        plan.wanted.append(f"discard {called}")
    plan.wanted.append(f"call {called}")


def lone_call(plan):
    called = plan.rng.choice(KINGS)
    plan.give(plan.rng.choice(["dog", plan.taker]), [called])
    plan.wanted.append(f"call {called}")


def miseres(plan):
    first, second = plan.rng.sample(range(plan.players), 2)
    plan.give_any(first, plan.rng.choice([PIPS, SUIT_CARDS]))
    plan.give_any(second, TRUMPS, plan.rng.choice([2, plan.handful_sizes()[0]]))
    plan.give_any(second, PIPS)


def late_oudlers(plan):
    plan.saved = plan.rng.choice([["EX"], ["T1", "EX"], ["EX", "T1"]])


SCENARIOS = {
    scenario.__name__: scenario
    for scenario in [
        ordinary,
        late_oudlers,
        attack_slam,
        defence_slam,
        slam_finished_by_an_ally,
        forced_discard,
        handful_from_the_discard,
        handful,
        two_handfuls,
        low_call,
        lone_call,
        miseres,
        petit_sec,
        all_pass,
    ]
}


def played(scenario, options, seed):
    """Return a referee that has seen one whole deal of the named scenario."""
    rng = random.Random(f"{scenario} {seed}")
    options = referee.DEFAULTS | options
    players = options["players"]
    plan = Plan(rng, options, rng.randrange(players), rng.choice(options["contracts"]))
    SCENARIOS[scenario](plan)
    dog = plan.held.get("dog", ())
    hands, dog = deal(players, plan.held, dog, rng, petit_sec=plan.petit_sec)
    table = referee.Referee(hands, dog, rng.randrange(players), options)
    while table.turn is not None:
        table.play(plan.choose(table))
    return table


def house_rules(rng, players):
    """Return a full set of options, each drawn at random."""
    contracts = [
        name
        for name in referee.CONTRACTS
        if name not in ("petite", "pousse") or rng.random() < (0.8 if name == "petite" else 0.4)
    ]

    def rising(numbers, count):
        return sorted(rng.sample(numbers, count))

    roundings = [
        f"{what}-{way}-{step}"
        for what in ["margin", "value"]
        for way in ["nearest", "up"]
        for step in [5, 10]
    ]
    choices = {
        "multipliers": [None, rising(range(1, 13), len(contracts))],
        "bases": [None, rising(range(10, 330, 5), len(contracts))],
        "petit_au_bout": ["multiplied", "flat"],
        "handfuls": ["shown", "shown", "shown", "none"],
        "handful_sizes": [None, None, rising(range(6, referee.HAND_SIZE[players] - 2)[:16], 3)],
        "handful_values": [[20, 30, 40], rising(range(5, 65), 3)],
        "slams": ["scored", "scored", "none"],
        "misere": ["none", "each-pays", "to-side", "to-side-multiplied", "to-winners"],
        "misere_value": [10, 20, 7],
        "rounding": ["none", rng.choice(roundings)],
        "split": ["two-to-one", "equal"],
        "petit_sec": ["void", "played"],
        "trump_discard": ["forced", "forced", "free"],
        "call": ["king-first", "king-first", "king-only", "any-card"],
        "call_time": ["before-dog", "after-dog"],
        "lead_ban": ["called-suit", "none"],
        "first_lead": ["after-dealer", "taker"],
        "last_excuse": ["changes-sides", "to-winner", "never-lost"],
    }
    chosen = {option: rng.choice(values) for option, values in choices.items()}
    return {"players": players, "contracts": contracts} | chosen


def events(table):
    """Name the rare things that happened in a finished deal."""
    if table.void:
        return {"all passed" if table.history else "petit sec"}
    shown = [card for cards in table.shown.values() for card in cards]
    happened = {
        "petit sec played": any(map(referee.is_petit_sec, table.dealt)),
        "slam announced and made": table.slam_announced and table.slam == "attack",
        "slam announced and missed": table.slam_announced and table.slam is None,
        "slam announced and suffered": table.slam_announced and table.slam == "defence",
        "slam unannounced": not table.slam_announced and table.slam == "attack",
        "slam by the defence": table.slam == "defence",
        "trump in the discard": bool(referee.of_suit(table.discard, "T")),
        "two handfuls": len(table.handfuls) == 2,
        "Excuse in a handful": "EX" in shown,
        "handful completed from the discard": any(card in table.discard for card in shown),
        "called card in the dog": table.called in table.dog,
        "called card in the discard": table.called in table.discard,
        "called card in the taker's hand": table.called in table.dealt[table.taker],
        "called queen": table.called in QUEENS,
        "called knight": table.called in KNIGHTS,
        "called jack": table.called in JACKS,
        "Excuse in an unseen dog": "EX" in table.dog and table.contract not in TAKES_THE_DOG,
        "half point": table.points % 1 != 0,
        f"petit au bout for the {table.petit_au_bout}": table.petit_au_bout is not None,
    }
    for seat, name in table.handfuls.items():
        happened[f"{name} handful"] = happened[f"handful in the {table.side(seat)}"] = True
    for _, kind in table.miseres:
        happened[f"misere {kind}"] = True
    return {event for event, true in happened.items() if true} | excuse_events(table)


def excuse_events(table):
    found = set()
    for trick, winner in zip(table.tricks, table.winners, strict=True):
        for seat in (seat for seat, card in trick if card == "EX"):
            side = table.side(seat)
            if trick is not table.tricks[-1]:
                if table.slam not in (None, side):
                    found.add(f"Excuse kept by a trickless {side}")
            elif table.won_by_the_excuse:
                found.add(f"Excuse wins for the {side}")
                if seat == table.partner:
                    found.add("Excuse wins for the partner")
                if any(card == "T1" for _, card in table.tricks[-2]):
                    found.add("Petit just before a winning Excuse")
            elif table.slam is not None:
                found.add(f"last Excuse in {'its own' if table.slam == side else 'the other'} slam")
            else:
                fate = "won" if table.side(winner) == side else "lost"
                found.add(f"last Excuse in a trick {fate}")
    return found
